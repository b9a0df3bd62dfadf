"""What a check tries: golden cases, generated scenes, and variations of those."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import cycle, islice, product, repeat
from math import inf
from random import Random

from detoracle.departures.setting import Oracle
from detoracle.departures.variant import Variant
from detoracle.formats.cases import Case
from detoracle.formats.extras import EXTRAS
from detoracle.geometry import find_geometry
from detoracle.problem import Problem, Skipped, TaskName, list_things
from detoracle.reference.beyond import ALL_PROTOCOLS, PROTOCOLS
from detoracle.reference.evaluate import Protocol
from detoracle.reference.scene import Scene
from detoracle.suite.admission import keep_if_fair
from detoracle.suite.corpus import load_corpus
from detoracle.suite.invariants import INVARIANTS, list_changes, renumber_ids, resize_images
from detoracle.suite.scenes.contested import draw_mixed_scene
from detoracle.suite.scenes.large import LARGE, Recipe, build_hits_at_cap
from detoracle.suite.scenes.own import OwnScenes, find_own_scenes
from detoracle.suite.scenes.parts import Builder
from detoracle.suite.scenes.scale import add_filler
from detoracle.suite.scenes.small import SMALL
from detoracle.tasks import TASKS, find_close_calls, fit_problem

SCENES = 56  # Four turns of the small builders, which gives each invariant a scene for each amount.
SMALL_SCENE = 30  # Boxes. Only smaller scenes are worth asking again in variations.
MOST_DRAWS = 1000  # A draw is seldom unfair, so only a builder that is at fault needs so many.
FAMILY_SCENES = 10  # Of each of a geometry's own families. Their faults show in a few pairs in a hundred.


@dataclass(frozen=True, eq=False)
class SceneCase(Case):
    generated: bool = True
    is_copy: bool = False  # One of the dozens of versions of a mixed scene.


@dataclass(frozen=True, eq=False)
class Variation(SceneCase):
    invariant: str = ""
    original: str = ""


def list_case_bases(base: str) -> list[str]:
    """The protocols whose cases are run under this one. One that --geometry makes has its geometry's."""
    geometry = ALL_PROTOCOLS[base].geometry
    return [base] if base in PROTOCOLS else [n for n, p in ALL_PROTOCOLS.items() if p.geometry == geometry]


def list_golden_cases(task: TaskName, variant: Variant) -> list[Case]:
    """The shipped cases of this task and protocol. Those of GIoU or Soft-NMS need a setting for it."""
    bases = list_case_bases(variant.base)
    return [
        c
        for c in load_corpus()
        if c.problem.task == task
        and any(
            r.base in bases and (variant.list_other_functions() or not r.list_other_functions())
            for r in c.expect
        )
    ]


def list_small_builders(protocol: Protocol) -> list[Builder]:
    own = find_own_scenes(protocol)
    return [*own.small] if own else [*SMALL, *find_geometry(protocol).families]


def list_large_recipes(protocol: Protocol) -> dict[str, Recipe]:
    geometry = find_geometry(protocol)
    if own := find_own_scenes(protocol):
        return {name: Recipe(build) for name, build in own.large.items()}
    return {name: recipe for name, recipe in LARGE.items() if not (geometry.is_costly and recipe.costly)}


def count_pixels(scene: Scene) -> float:
    """The size of dense masks for all its objects and detections."""
    images = (scene.images[thing.image] for thing in list_things(scene))
    return sum((image.width or 0) * (image.height or 0) for image in images)


def fit_and_crop(problem: Problem, protocol: Oracle) -> Problem | Skipped:
    """The problem in the protocol's geometry. Its images are cropped if its masks would be too large."""
    most = find_geometry(protocol).most_pixels
    if most < inf and count_pixels(problem.scene) > most:
        problem = resize_images(problem, (1, 1), Random(0))
        if count_pixels(problem.scene) > most:
            return Skipped("more pixels than a dense array holds")
    return fit_problem(problem, protocol)


def build_problem(task: TaskName, recipe: Recipe, rng: Random, protocol: Protocol) -> Problem:
    scene = find_geometry(protocol).add_shapes(recipe.build(rng), protocol, rng)
    return TASKS[task].pose_scene(add_filler(scene, recipe.scale, rng) if recipe.scale else scene, rng)


def drop_close_calls(problem: Problem, protocol: Oracle) -> Problem:
    close = {call.detection for call in find_close_calls(problem, protocol)}
    return problem.with_scene(detections=[d for d in problem.scene.detections if d not in close])


def draw_case(name: str, task: TaskName, recipe: Recipe, seed: str, base: Variant) -> Iterator[SceneCase]:
    """The first fair problem from this seed, as a case. Nothing, if the protocol cannot take that problem."""
    rng = Random(seed)
    for _ in range(MOST_DRAWS):
        if not (problem := fit_and_crop(build_problem(task, recipe, rng, base.protocol), base.protocol)):
            return
        if find_geometry(base.protocol).replaces_box:  # Scenes are dense in ties, and a clipper rounds those.
            problem = drop_close_calls(problem, base.protocol)
            if not problem.scene.detections:
                return
        if keep_if_fair(problem, base):
            yield SceneCase(f"scene/{name}", problem)
            return
    raise AssertionError(f"{seed} has no fair problem for {task}")


def vary_cases(cases: Iterable[Case], base: Variant) -> Iterator[Variation]:
    """Each invariant at each of its amounts, on the next case. Those that bring a close call are left out."""
    for case, (name, number, amount) in zip(cases, list_changes(), strict=False):
        problem = INVARIANTS[name].change(case.problem, amount, Random(case.name))
        formed = fit_and_crop(problem, base.protocol)
        if formed and not find_close_calls(formed, base.protocol):
            yield Variation(f"{case}/{name}-{number}", formed, invariant=name, original=case.name)


def list_siblings(case: Case, base: Variant) -> list[SceneCase]:
    """The same boxes with one other thing changed each time, for caches that are keyed on too little."""
    problem, scene = case.problem, case.problem.scene
    scores = sorted(d.score for d in scene.detections)
    mirrored = dict(zip(scores, reversed(scores), strict=True))
    reranked = [replace(d, score=mirrored[d.score]) for d in scene.detections]
    others = {"scores": problem.with_scene(detections=reranked)}
    if TASKS[problem.task].is_data_set and scene.objects:
        first, *rest = scene.objects
        flipped = replace(first, crowd=not first.crowd, difficult=not first.difficult)
        others |= {
            "results": problem.with_scene(detections=[d for d in scene.detections if d.image != first.image]),
            "flags": problem.with_scene(objects=[flipped, *rest]),
            "areas": problem.with_scene(objects=[replace(o, area=5000.0) for o in scene.objects]),
            "objects": problem.with_scene(objects=rest),
            "ids": renumber_ids(problem, (len(scene.images), 1), Random(0)),  # They start where they ended.
        }
    if TASKS[problem.task].thresholds:
        others["threshold"] = replace(problem, iou_threshold=Fraction(3, 8))
    return [
        SceneCase(f"{case}/other-{name}", other)
        for name, other in others.items()
        if keep_if_fair(other, base)
    ]


def draw_small_cases(task: TaskName, variant: Variant, scenes: int, seed: str) -> list[SceneCase]:
    """So many small scenes, a few followed by their siblings, and then their variations.

    The same seed gives the same cases. Settings have no say, so that reports stay comparable.
    """
    base, originals = Variant(variant.base), list[SceneCase]()
    for number, build in enumerate(islice(cycle(list_small_builders(base.protocol)), scenes)):
        name = f"{build.__name__.removeprefix('draw_').replace('_', '-')}-{number}"
        originals += draw_case(name, task, Recipe(build), f"{seed} scene/{name}", base)
    smallest = [case for case in originals if case.problem.size() < SMALL_SCENE]
    cases = []
    for case in originals:
        cases.append(case)
        if case in smallest[1:8:3] and not TASKS[task].is_curve:
            cases += list_siblings(case, base)
    return [*cases, *vary_cases(smallest, base)]


def draw_mixed_cases(task: TaskName, base: Variant) -> Iterator[SceneCase]:
    """Two scenes with a little of everything: the richer under every invariant, the other with each extra."""
    (plain,), (rich,) = (
        draw_case(name, task, Recipe(partial(draw_mixed_scene, flags=flags)), name, base)
        for name, flags in (("mixed", False), ("mixed-crowds", True))
    )
    copies = [*list_siblings(rich, base), *vary_cases(repeat(rich), base)]
    harmless = [name for name, extra in EXTRAS.items() if TASKS[task].is_data_set and not extra.hazard]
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
        if (formed := fit_and_crop(problem, base.protocol)) and keep_if_fair(formed, base):
            yield SceneCase(f"scene/{name}", formed)


def vary_golden_cases(task: TaskName, base: Variant, own: OwnScenes) -> Iterator[SceneCase]:
    for case in (case for case in list_golden_cases(task, base) if case.problem.size() < SMALL_SCENE):
        for number, scene in enumerate(own.vary_case(case.problem.scene)):
            yield SceneCase(f"scene/{case}/{number}", Problem(task, scene), rules=case.rules)


def build_suite(task: TaskName, variant: Variant, scenes: int = SCENES) -> list[SceneCase]:
    """A check's generated cases: so many small scenes and, unless that is none, all the large ones."""
    if not scenes:
        return []
    base, cases = Variant(variant.base), draw_small_cases(task, variant, scenes, "check")
    for name, recipe in list_large_recipes(base.protocol).items():
        cases += draw_case(name, task, recipe, name, base)
    for build, number in product(find_geometry(base.protocol).families, range(FAMILY_SCENES)):
        name = f"pairs/{build.__name__.replace('_', '-')}-{number}"
        cases += draw_case(name, task, Recipe(build), name, base)
    if find_geometry(base.protocol).is_plain:
        cases += draw_mixed_cases(task, base)
    if own := find_own_scenes(base.protocol):
        cases += vary_golden_cases(task, base, own)
    elif TASKS[task].is_data_set:
        cases += borrow_coco_cases(task, base)
    return cases
