"""What a check tries: golden cases, generated scenes, and variations of those."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import cycle, islice, product
from random import Random
from typing import Any

from detoracle.departures.variant import Variant
from detoracle.formats.cases import Case
from detoracle.formats.extras import EXTRAS
from detoracle.formats.forms import in_form
from detoracle.formats.problem import Problem, Task, ranked_scene, scene_of
from detoracle.reference.evaluate import Protocol
from detoracle.reference.scene import Object, Scene
from detoracle.suite.close_calls import close_calls
from detoracle.suite.corpus import corpus
from detoracle.suite.features import hazards
from detoracle.suite.invariants import INVARIANTS, renumber_ids
from detoracle.suite.scenes.adorning import adorned, at_the_cap
from detoracle.suite.scenes.large import LARGE
from detoracle.suite.scenes.maps import LARGE_MAPS, SMALL_MAPS
from detoracle.suite.scenes.mosaics import medley, unkempt
from detoracle.suite.scenes.parts import Builder
from detoracle.suite.scenes.small import SMALL

SCENES = 112
COSTLY_WITH_SHAPES = ("city", "town", "ladder", "knots", "nests", "ties-1400", "classes-1203")  # Prefixes.
MEDLEYS = {"medley": partial(medley, flags=False), "medley-flagged": partial(medley, flags=True)}
THRESHOLDS: dict[Task, tuple[str, ...]] = {
    "matching": ("0.5", "0.5", "0.75", "0.6", "0.25", "0.9"),
    "nms": ("0.5", "0.5", "0.25", "0.75", "0.125", "0.625"),
}


@dataclass(frozen=True, eq=False)
class Variation(Case):
    invariant: str = ""
    original: str = ""


def list_golden_cases(task: Task, variant: Variant) -> list[Case]:
    """The cases about variants are only for rules that have one."""
    return [
        c
        for c in corpus()
        if c.problem.task == task
        and any(
            r.base == variant.base and (variant.list_other_functions() or not r.list_other_functions())
            for r in c.expect
        )
    ]


def builders(protocol: Protocol) -> tuple[list[Builder], dict[str, Builder]]:
    if protocol.geometry in ("masks", "poses"):
        return SMALL, {
            name: build for name, build in LARGE.items() if not name.startswith(COSTLY_WITH_SHAPES)
        }
    return (SMALL_MAPS, LARGE_MAPS) if protocol.geometry == "maps" else (SMALL, LARGE)


def problem_for_task(task: Task, scene: Scene, rng: Random) -> Problem:
    """A problem of any task, from a scene made for `evaluate`."""
    if task == "evaluate":
        scores = [d.score for d in scene.detections]
        return Problem(task, scene, score_threshold=rng.choice([None, *scores[:3]]))
    if task == "ap":
        wanted = {(o.image, o.label, o.box) for o in scene.objects}
        best_first = sorted(scene.detections, key=lambda d: -d.score)
        outcomes = "".join(
            "T" if (d.image, d.label, d.box) in wanted or rng.random() < 0.2 else "F" for d in best_first
        )
        return Problem(task, ranked_scene(outcomes, max(outcomes.count("T"), len(scene.objects))))
    images = scene.images if len(scene.images) < 4 else {obj.image for obj in scene.objects[:1]}
    objects = [Object(1, 1, obj.box) for obj in scene.objects if obj.image in images]
    detections = [replace(d, image=1) for d in scene.detections if d.image in images]
    if task != "nms":
        detections = [replace(d, label=1) for d in detections]
    if task == "iou":
        # A box without area is a hazard here.
        objects = [obj for obj in objects if obj.box.width and obj.box.height][:6]
        detections = [d for d in detections if d.box.width and d.box.height][:8]
    if task == "matching" and len(detections) > 100:  # Whether matching alone has a cap is nobody's rule.
        detections = detections[-100:]
    threshold = Fraction(rng.choice(THRESHOLDS.get(task, ("0.5",))))
    classes = dict(scene.classes) if task == "nms" else None
    return Problem(
        task, scene_of([] if task == "nms" else objects, detections[:1200], None, classes), threshold
    )


def is_fair(problem: Problem, variant: Variant) -> bool:
    return not hazards(problem, variant) and not close_calls(problem, variant.protocol)


@lru_cache(maxsize=2000)
def drawn(task: Task, build: Builder, seed: str, variant: Variant) -> Problem:
    """The same seed gives the same problem. Settings have no say, so that reports stay comparable."""
    rng, base = Random(seed), Variant(variant.base)
    for _ in range(1000):
        problem = problem_for_task(task, adorned(build(rng), base.protocol, rng), rng)
        if is_fair(formed := in_form(problem, base.protocol) or problem, base):
            return formed
    raise AssertionError(f"{seed} has no fair problem for {task}")


def variation(case: Case, name: str, amount: Any, variant: Variant, suffix: str = "") -> Iterator[Variation]:
    """None if the change brings a close call, or takes the scene out of the protocol's form."""
    problem = INVARIANTS[name].change(case.problem, amount, Random(case.name))
    protocol = Variant(variant.base).protocol
    if not close_calls(problem, protocol) and in_form(problem, protocol):
        title = f"{case.name}/{name}{suffix}"
        yield Variation(title, problem, generated=True, invariant=name, original=case.name)


def in_turn(cases: Iterable[Case], variant: Variant) -> Iterator[Variation]:
    """One variation of each case. Over the turns, every invariant comes up with each of its amounts."""
    for turn, (case, name) in enumerate(zip(cases, cycle(INVARIANTS))):
        amounts = INVARIANTS[name].amounts
        yield from variation(case, name, amounts[turn // len(INVARIANTS) % len(amounts)], variant)


def medleys(task: Task, variant: Variant) -> Iterator[Case]:
    """Scenes with a little of everything: both with each extra, and the richer one under every invariant."""
    if variant.protocol.geometry != "boxes":
        return
    both = [
        Case(f"scene/{n}", drawn(task, build, n, variant), generated=True) for n, build in MEDLEYS.items()
    ]
    yield from (*both, *siblings(both[-1]))
    for name, invariant in INVARIANTS.items():
        for k, amount in enumerate(invariant.amounts):
            yield from variation(both[-1], name, amount, variant, f"-{k}")
    if task == "evaluate":
        harmless = [name for name, extra in EXTRAS.items() if not extra.hazard]
        for case, name in product(both, harmless):
            yield Case(f"{case}/with-{name}", replace(case.problem, extras=frozenset([name])), generated=True)
        # An extra may matter only beside something rare, which a mosaic has.
        mosaic = replace(drawn(task, unkempt, "with-extras", variant), extras=frozenset(harmless))
        yield Case("scene/knots-with-extras", mosaic, generated=True)


def is_copy(case: Case) -> bool:
    """Whether it is one of the dozens of versions of a medley."""
    return case.name.startswith(tuple(f"scene/{name}/" for name in MEDLEYS))


def siblings(case: Case) -> Iterator[Case]:
    """The same boxes with one other thing changed each time, for caches that are keyed on too little."""
    scene, task = case.problem.scene, case.problem.task
    scores = sorted(d.score for d in scene.detections)
    mirrored = dict(zip(scores, reversed(scores), strict=True))
    changes: dict[str, dict[str, Any]] = {
        "scores": {"detections": [replace(d, score=mirrored[d.score]) for d in scene.detections]}
    }
    if task == "evaluate":
        first, *rest = scene.objects
        changes["results"] = {"detections": [d for d in scene.detections if d.image != first.image]}
        flipped = replace(first, crowd=not first.crowd, difficult=not first.difficult)
        objects = {
            "flags": [flipped, *rest],
            "areas": [replace(o, area=5000.0) for o in scene.objects],
            "objects": rest,
        }
        changes |= {name: {"objects": changed} for name, changed in objects.items()}
    for name, parts in changes.items():
        yield Case(f"{case.name}/other-{name}", case.problem.with_scene(**parts), generated=True)
    if task == "evaluate":  # The ids start where they ended.
        shifted = renumber_ids(case.problem, (len(scene.images), 1), Random(0))
        yield Case(f"{case.name}/other-ids", shifted, generated=True)
    if task in THRESHOLDS:
        yield Case(
            f"{case.name}/other-threshold",
            replace(case.problem, iou_threshold=Fraction(3, 8)),
            generated=True,
        )


def borrowed(task: Task, variant: Variant) -> list[Case]:
    """Under another protocol, COCO's cases serve as scenes too: most of their rules still hold."""
    protocol = Variant(variant.base).protocol
    if task != "evaluate" or protocol.geometry == "maps" or variant.base == "coco":
        return []
    own = list_golden_cases("evaluate", Variant(variant.base))
    problems = {
        case.name: case.problem for case in list_golden_cases("evaluate", Variant("coco")) if case not in own
    }
    problems |= {
        f"cap-{cap}-{n}": Problem("evaluate", at_the_cap(cap, n)) for cap in (20, 300) for n in (1, 2)
    }
    formed = {name: in_form(problem, protocol) for name, problem in problems.items()}
    return [
        Case(f"scene/{n}", p, generated=True)
        for n, p in formed.items()
        if p and is_fair(p, Variant(variant.base))
    ]


@lru_cache(maxsize=1)
def generated(task: Task, variant: Variant, scenes: int, seed: str = "check") -> Sequence[Case]:
    """Small scenes, then their variations, none of which follows its original; and a check's large ones."""
    cases, (little, big) = [], builders(variant.protocol)
    for number, build in enumerate(islice(cycle(little), scenes)):
        name = f"scene/{build.__name__.replace('_', '-')}-{number}"
        cases.append(Case(name, drawn(task, build, f"{seed} {name}", variant), generated=True))
    small = [case for case in cases if case.problem.size() < 30]
    followed = {case.name for case in small[1:14:3]} if task != "ap" else set()
    cases = [each for case in cases for each in (case, *(siblings(case) if case.name in followed else ()))]
    large = big.items() if scenes and seed == "check" else ()
    cases += [
        *in_turn(small, variant),
        *(Case(f"scene/{n}", drawn(task, build, n, variant), generated=True) for n, build in large),
        *((*medleys(task, variant), *borrowed(task, variant)) if large else ()),
    ]
    return [
        case for case in cases if "/other-" not in case.name or is_fair(case.problem, Variant(variant.base))
    ]
