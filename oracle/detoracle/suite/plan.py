"""What a check tries: golden cases, generated scenes, and variations of those."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import cycle, islice, product, repeat
from random import Random

from detoracle.departures.variant import Variant
from detoracle.formats.cases import Case
from detoracle.formats.extras import EXTRAS
from detoracle.tasks import fit_problem
from detoracle.problem import Problem
from detoracle.problem import TaskName
from detoracle.problem import make_ranked_scene
from detoracle.problem import make_scene
from detoracle.reference.evaluate import Protocol
from detoracle.reference.scene import Object, Scene
from detoracle.tasks import find_close_calls
from detoracle.suite.corpus import load_corpus
from detoracle.suite.features import list_hazards
from detoracle.problem import list_things
from detoracle.suite.invariants import INVARIANTS, list_changes, renumber_ids, resize_images
from detoracle.suite.scenes.adorning import adorned
from detoracle.suite.scenes.contested import draw_mixed_scene
from detoracle.suite.scenes.large import LARGE, Recipe, build_hits_at_cap
from detoracle.suite.scenes.maps import LARGE_MAPS, SMALL_MAPS
from detoracle.suite.scenes.parts import Builder
from detoracle.suite.scenes.scale import add_filler
from detoracle.suite.scenes.small import SMALL

SCENES = 56
MOST_MASK_PIXELS = 2**27  # Each mask times its image's size, summed: a target may decode them all at once.
THRESHOLDS: dict[TaskName, tuple[str, ...]] = {
    "matching": ("0.5", "0.5", "0.75", "0.6", "0.25", "0.9"),
    "nms": ("0.5", "0.5", "0.25", "0.75", "0.125", "0.625"),
}


@dataclass(frozen=True, eq=False)
class SceneCase(Case):
    generated: bool = True
    is_copy: bool = False  # One of the dozens of versions of a mixed scene.


@dataclass(frozen=True, eq=False)
class Variation(SceneCase):
    invariant: str = ""
    original: str = ""


def list_golden_cases(task: TaskName, variant: Variant) -> list[Case]:
    """The shipped cases of this task and protocol. Those of GIoU or Soft-NMS need a setting for it."""
    return [
        c
        for c in load_corpus()
        if c.problem.task == task
        and any(
            r.base == variant.base and (variant.list_other_functions() or not r.list_other_functions())
            for r in c.expect
        )
    ]


def list_small_builders(protocol: Protocol) -> list[Builder]:
    return SMALL_MAPS if protocol.geometry == "maps" else SMALL


def list_large_recipes(protocol: Protocol) -> dict[str, Recipe]:
    if protocol.geometry == "maps":
        return {name: Recipe(build) for name, build in LARGE_MAPS.items()}
    shaped = protocol.geometry in ("masks", "poses")
    return {name: recipe for name, recipe in LARGE.items() if not (shaped and recipe.costly)}


def problem_for_task(task: TaskName, scene: Scene, rng: Random) -> Problem:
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
        return Problem(task, make_ranked_scene(outcomes, max(outcomes.count("T"), len(scene.objects))))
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
        task, make_scene([] if task == "nms" else objects, detections[:1200], None, classes), threshold
    )


def is_fair(problem: Problem, variant: Variant) -> bool:
    return not list_hazards(problem, variant) and not find_close_calls(problem, variant.protocol)


def count_mask_pixels(problem: Problem) -> float:
    images = problem.scene.images
    return sum((images[t.image].width or 0) * (images[t.image].height or 0) for t in list_things(problem.scene))


def fit_to_protocol(problem: Problem, protocol: Protocol) -> Problem | None:
    """The problem in the protocol's form, if it has one. Images shrink where masks would fill the memory."""
    if protocol.geometry == "masks" and count_mask_pixels(problem) > MOST_MASK_PIXELS:
        problem = resize_images(problem, (1, 1), Random(0))
        if count_mask_pixels(problem) > MOST_MASK_PIXELS:
            return None
    return fit_problem(problem, protocol)


def build_problem(task: TaskName, recipe: Recipe, rng: Random, protocol: Protocol) -> Problem:
    scene = adorned(recipe.build(rng), protocol, rng)
    return problem_for_task(task, add_filler(scene, recipe.scale, rng) if recipe.scale else scene, rng)


def draw_case(name: str, task: TaskName, recipe: Recipe, seed: str, base: Variant) -> Iterator[SceneCase]:
    """The first fair problem from this seed, as a case. Nothing, if the protocol cannot take that problem."""
    rng = Random(seed)
    for _ in range(1000):
        if not (problem := fit_to_protocol(build_problem(task, recipe, rng, base.protocol), base.protocol)):
            return
        if is_fair(problem, base):
            yield SceneCase(f"scene/{name}", problem)
            return
    raise AssertionError(f"{seed} has no fair problem for {task}")


def vary_cases(cases: Iterable[Case], base: Variant) -> Iterator[Variation]:
    """Each invariant at each of its amounts, on the next case. Those that bring a close call are left out."""
    for case, (name, number, amount) in zip(cases, list_changes(), strict=False):
        problem = INVARIANTS[name].change(case.problem, amount, Random(case.name))
        if not find_close_calls(problem, base.protocol) and (formed := fit_to_protocol(problem, base.protocol)):
            yield Variation(f"{case}/{name}-{number}", formed, invariant=name, original=case.name)


def list_siblings(case: Case, base: Variant) -> list[SceneCase]:
    """The same boxes with one other thing changed each time, for caches that are keyed on too little."""
    problem, scene = case.problem, case.problem.scene
    scores = sorted(d.score for d in scene.detections)
    mirrored = dict(zip(scores, reversed(scores), strict=True))
    others = {
        "scores": problem.with_scene(
            detections=[replace(d, score=mirrored[d.score]) for d in scene.detections]
        )
    }
    if problem.task == "evaluate" and scene.objects:
        first, *rest = scene.objects
        flipped = replace(first, crowd=not first.crowd, difficult=not first.difficult)
        others |= {
            "results": problem.with_scene(detections=[d for d in scene.detections if d.image != first.image]),
            "flags": problem.with_scene(objects=[flipped, *rest]),
            "areas": problem.with_scene(objects=[replace(o, area=5000.0) for o in scene.objects]),
            "objects": problem.with_scene(objects=rest),
            "ids": renumber_ids(problem, (len(scene.images), 1), Random(0)),  # They start where they ended.
        }
    if problem.task in THRESHOLDS:
        others["threshold"] = replace(problem, iou_threshold=Fraction(3, 8))
    return [
        SceneCase(f"{case}/other-{name}", other) for name, other in others.items() if is_fair(other, base)
    ]


def draw_small_cases(task: TaskName, variant: Variant, scenes: int, seed: str) -> list[SceneCase]:
    """So many small scenes, a few followed by their siblings, and then their variations.

    The same seed gives the same cases. Settings have no say, so that reports stay comparable.
    """
    base, originals = Variant(variant.base), list[SceneCase]()
    for number, build in enumerate(islice(cycle(list_small_builders(base.protocol)), scenes)):
        name = f"{build.__name__.removeprefix('draw_').replace('_', '-')}-{number}"
        originals += draw_case(name, task, Recipe(build), f"{seed} scene/{name}", base)
    smallest = [case for case in originals if case.problem.size() < 30]
    cases = []
    for case in originals:
        cases += [case, *list_siblings(case, base)] if task != "ap" and case in smallest[1:8:3] else [case]
    return [*cases, *vary_cases(smallest, base)]


def draw_mixed_cases(task: TaskName, base: Variant) -> Iterator[SceneCase]:
    """Two scenes with a little of everything: the richer under every invariant, the other with each extra."""
    (plain,), (rich,) = (
        draw_case(name, task, Recipe(partial(draw_mixed_scene, flags=flags)), name, base)
        for name, flags in (("mixed", False), ("mixed-crowds", True))
    )
    copies = [*list_siblings(rich, base), *vary_cases(repeat(rich), base)]
    harmless = [name for name, extra in EXTRAS.items() if task == "evaluate" and not extra.hazard]
    for name in harmless:
        copies.append(SceneCase(f"{plain}/with-{name}", replace(plain.problem, extras=frozenset([name]))))
    yield from (plain, rich, *(replace(case, is_copy=True) for case in copies))
    if harmless:  # An extra may matter only beside something rare.
        (case,) = draw_case("all-extras", task, LARGE["all-transforms"], "all-extras", base)
        yield replace(case, problem=replace(case.problem, extras=frozenset(harmless)))


def borrow_coco_cases(task: TaskName, base: Variant) -> Iterator[SceneCase]:
    """COCO's golden cases as scenes for another protocol, where most of their rules still hold."""
    own = list_golden_cases(task, base)
    problems = {c.name: c.problem for c in list_golden_cases(task, Variant("coco")) if c not in own}
    if problems:
        for cap, classes in product((20, 300), (1, 2)):
            problems[f"cap-{cap}-{classes}"] = Problem(task, build_hits_at_cap(cap, classes))
    for name, problem in problems.items():
        if (formed := fit_to_protocol(problem, base.protocol)) and is_fair(formed, base):
            yield SceneCase(f"scene/{name}", formed)


def build_suite(task: TaskName, variant: Variant, scenes: int = SCENES) -> list[SceneCase]:
    """A check's generated cases: so many small scenes and, unless that is none, all the large ones."""
    if not scenes:
        return []
    base, cases = Variant(variant.base), draw_small_cases(task, variant, scenes, "check")
    for name, recipe in list_large_recipes(base.protocol).items():
        cases += draw_case(name, task, recipe, name, base)
    if base.protocol.geometry == "boxes":
        cases += draw_mixed_cases(task, base)
    if task == "evaluate" and base.protocol.geometry != "maps":
        cases += borrow_coco_cases(task, base)
    return cases
