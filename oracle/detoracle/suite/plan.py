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
from detoracle.geometry import find_geometry
from detoracle.problem import Problem, TaskName
from detoracle.reference.evaluate import Protocol
from detoracle.suite.admission import keep_if_fair
from detoracle.suite.corpus import load_corpus
from detoracle.suite.invariants import INVARIANTS, renumber_ids
from detoracle.suite.scenes.adorning import at_the_cap
from detoracle.suite.scenes.large import LARGE
from detoracle.suite.scenes.maps import LARGE_MAPS, SMALL_MAPS
from detoracle.suite.scenes.mosaics import medley, unkempt
from detoracle.suite.scenes.parts import Builder
from detoracle.suite.scenes.small import SMALL
from detoracle.tasks import TASKS, find_close_calls, fit_problem

SCENES = 112
COSTLY_WITH_SHAPES = ("city", "town", "ladder", "knots", "nests", "ties-1400", "classes-1203")  # Prefixes.
MEDLEYS = {"medley": partial(medley, flags=False), "medley-flagged": partial(medley, flags=True)}


@dataclass(frozen=True, eq=False)
class Variation(Case):
    invariant: str = ""
    original: str = ""


def list_golden_cases(task: TaskName, variant: Variant) -> list[Case]:
    """The cases about variants are only for rules that have one."""
    return [
        c
        for c in load_corpus()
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


@lru_cache(maxsize=2000)
def drawn(task: TaskName, build: Builder, seed: str, variant: Variant) -> Problem:
    """The same seed gives the same problem. Settings have no say, so that reports stay comparable."""
    rng, base = Random(seed), Variant(variant.base)
    for _ in range(1000):
        problem = TASKS[task].pose_scene(
            find_geometry(base.protocol).add_shapes(build(rng), base.protocol, rng), rng
        )
        if keep_if_fair(formed := fit_problem(problem, base.protocol) or problem, base):
            return formed
    raise AssertionError(f"{seed} has no fair problem for {task}")


def variation(case: Case, name: str, amount: Any, variant: Variant, suffix: str = "") -> Iterator[Variation]:
    """None if the change brings a close call, or takes the scene out of the protocol's form."""
    problem = INVARIANTS[name].change(case.problem, amount, Random(case.name))
    protocol = Variant(variant.base).protocol
    if not find_close_calls(problem, protocol) and fit_problem(problem, protocol):
        title = f"{case.name}/{name}{suffix}"
        yield Variation(title, problem, generated=True, invariant=name, original=case.name)


def in_turn(cases: Iterable[Case], variant: Variant) -> Iterator[Variation]:
    """One variation of each case. Over the turns, every invariant comes up with each of its amounts."""
    for turn, (case, name) in enumerate(zip(cases, cycle(INVARIANTS))):
        amounts = INVARIANTS[name].amounts
        yield from variation(case, name, amounts[turn // len(INVARIANTS) % len(amounts)], variant)


def medleys(task: TaskName, variant: Variant) -> Iterator[Case]:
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
    if TASKS[task].thresholds:
        yield Case(
            f"{case.name}/other-threshold",
            replace(case.problem, iou_threshold=Fraction(3, 8)),
            generated=True,
        )


def borrowed(task: TaskName, variant: Variant) -> list[Case]:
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
    formed = {name: fit_problem(problem, protocol) for name, problem in problems.items()}
    return [
        Case(f"scene/{n}", p, generated=True)
        for n, p in formed.items()
        if p and keep_if_fair(p, Variant(variant.base))
    ]


@lru_cache(maxsize=1)
def generated(task: TaskName, variant: Variant, scenes: int, seed: str = "check") -> Sequence[Case]:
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
        case
        for case in cases
        if "/other-" not in case.name or keep_if_fair(case.problem, Variant(variant.base))
    ]
