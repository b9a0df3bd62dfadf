"""A pack's cases against plain bugs, which no setting describes: shipped, extreme and large scenes.

Small ones are bundled into one case. Each keeps its own images and classes, so each shows in the mean.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from detoracle.formats.cases import Case
from detoracle.grouping import group_by
from detoracle.packs.request import PackRequest
from detoracle.problem import Problem
from detoracle.reference.scene import Id
from detoracle.suite.drawing import draw_problem
from detoracle.suite.features import list_hazards
from detoracle.suite.invariants import INVARIANTS, list_changes
from detoracle.suite.plan import build_problem, fit_and_crop, list_large_recipes
from detoracle.suite.scenes.joining import join_apart
from detoracle.tasks import compute_answer, list_decisions

MOST_PARTS = 14
DRAWS = 300  # For an extreme scene, of which most are too dull.
LARGE_DRAWS = 5  # For a large scene, of which some turn on the rounding of the recall grid.
LARGE_NAMES = (  # The first is the only one for the other tasks, which have one image and class.
    "matches-after-1100-detections",
    "matches-among-1030-objects",
    "matches-after-8000-detections",
    "matches-among-1203-classes",
    "matches-among-5100-images",
)


class Bundle(NamedTuple):
    problem: Problem
    parts: list[tuple[Case, list[Id]]]  # Each with its classes.


def draw_large_cases(request: PackRequest) -> Iterator[Case]:
    """Some of a check's large scenes."""
    protocol = request.variant.protocol
    recipes = list_large_recipes(protocol)
    names = [name for name in LARGE_NAMES if name in recipes] or list(recipes)
    for name in names if request.record.is_data_set else names[:1]:
        rng = request.seed_random(name)
        for _ in range(LARGE_DRAWS):
            formed = fit_and_crop(build_problem(request.task, recipes[name], rng, protocol), protocol)
            if formed and (held := request.admit(formed)):
                yield Case(name, held, "No rule changes with the size of the input")
                break


def can_join(request: PackRequest) -> bool:
    """Whether its scenes can lie side by side, and each still show in the mean."""
    return request.record.is_data_set and request.record.is_matched


def is_telling(problem: Problem, request: PackRequest) -> bool:
    """Whether it is small, and has enough in it that to lose or confuse anything changes the answer."""
    scene = problem.scene
    if not can_join(request):
        return 4 <= problem.size() <= 14
    if not (problem.size() <= 14 and len(scene.images) > 1 and len(scene.classes) > 1):
        return False
    found = list_decisions(problem, request.variant)
    hits = [decision.detection for decision in found if decision.outcome == "TP"]
    spread = len({d.image for d in hits}) > 1 and len({d.label for d in hits}) > 1
    return spread and any(decision.outcome == "FP" for decision in found)


def draw_extreme_cases(request: PackRequest) -> Iterator[Case]:
    """Each invariant at each of its amounts, on a scene of its own."""
    for name, _, amount in list_changes():
        invariant, rng = INVARIANTS[name], request.seed_random(f"{name} {amount}")
        drawn = (draw_problem(request.task, rng, request.variant.protocol) for _ in range(DRAWS))
        for problem in (problem for problem in drawn if is_telling(problem, request)):
            changed = invariant.change(problem, amount, rng)
            if changed is problem:  # It is about state, which a file cannot show.
                break
            if held := request.admit(changed):
                by = "" if amount is None else f", with the amount {amount},"
                yield Case(f"{name}/extreme", held, f"{invariant.says}{by} changes no rule")
                break


def find_topic(case: Case) -> str:
    return case.name.partition("/")[0]


def join_cases(parts: Sequence[Case], request: PackRequest) -> Bundle | None:
    scenes = [part.problem.scene for part in parts]
    if request.untied:  # The parts mostly have the same few scores.
        scenes = [
            replace(scene, detections=[replace(d, score=d.score * (1 - k / 1024)) for d in scene.detections])
            for k, scene in enumerate(scenes)
        ]
    if not (joined := join_apart(scenes)):
        return None
    thresholds = (part.problem.score_threshold for part in parts if part.problem.score_threshold is not None)
    problem = Problem("evaluate", joined[0], score_threshold=next(thresholds, None))
    return Bundle(problem, list(zip(parts, joined[1], strict=True)))


def group_parts(parts: Sequence[Case], places: int, request: PackRequest) -> list[list[Case]]:
    """The parts in so many groups, as far as they fit. A topic is spread, as its errors could cancel."""

    def fits(group: Sequence[Case]) -> bool:
        joined = join_cases(group, request)
        return bool(
            joined
            and request.keep_if_untied(joined.problem)
            and not list_hazards(joined.problem, request.variant)
        )

    groups: list[list[Case]] = [[] for _ in range(min(places, len(parts)))]
    most = MOST_PARTS if can_join(request) else 1
    for part in parts:
        roomy, topic = (group for group in groups if len(group) < most), find_topic(part)
        for group in sorted(roomy, key=lambda group: (list(map(find_topic, group)).count(topic), len(group))):
            if not group or fits([*group, part]):
                group.append(part)
                break
    return groups


def bundle_group(group: Sequence[Case], request: PackRequest) -> Bundle:
    """As many of the first cases as make a fair bundle."""
    for count in range(len(group), 1, -1):
        if (bundle := join_cases(group[:count], request)) and (held := request.admit(bundle.problem)):
            return bundle._replace(problem=held)
    return Bundle(group[0].problem, [(group[0], [])])


def bundle_cases(request: PackRequest, shipped: Sequence[Case], places: int) -> Iterator[Bundle]:
    """The shipped, extreme and large scenes in so many places, bundled if there are more of them."""

    headline = next(iter(request.variant.protocol.figures))

    def has_nothing_to_average(case: Case) -> bool:  # In a bundle it would have something.
        return None in compute_answer(case.problem, request.variant, [headline]).values()

    empty = list(islice(filter(has_nothing_to_average, shipped), places // 10))
    large = [] if request.aims else list(islice(draw_large_cases(request), places // 6))
    parts = [case for case in shipped if case not in empty]
    parts += [] if request.aims else draw_extreme_cases(request)
    if request.record.is_data_set:  # Topics take turns, so that a small pack has some of each.
        parts = [case for turn in zip_longest(*group_by(parts, find_topic).values()) for case in turn if case]
    groups = group_parts(parts, places - len(empty) - len(large), request)
    for group in chain(([case] for case in empty), groups, ([case] for case in large)):
        yield bundle_group(group, request)
