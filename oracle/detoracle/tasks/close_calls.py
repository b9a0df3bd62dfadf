"""Decisions so close that floating point may take them either way. Nobody is blamed for those."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from operator import attrgetter
from typing import Literal, NamedTuple

from detoracle.departures.setting import Oracle
from detoracle.geometry import find_geometry
from detoracle.geometry.boxes import is_exact_in_doubles
from detoracle.grouping import group_by
from detoracle.problem import HALF_EPSILONS, Problem, Thing, find_area, list_things
from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.scene import Detection, Object

MARGIN = 1e-5


class CloseCall(NamedTuple):
    kind: Literal["threshold", "rival", "size"]
    detection: Detection
    object: Object | None
    value: float  # The overlap, or the detection's area,
    limit: float  # and what it is too close to.
    margin: float = MARGIN  # How far floating point may move it.


def find_margin(problem: Problem) -> float:
    """How near a decision is too near, in the type that the target is given."""
    return max(MARGIN, 2 * HALF_EPSILONS.get(problem.dtype, 0))


def survives_half(problem: Problem, things: Sequence[Thing], value: float, limit: float) -> bool:
    """Whether the two are equal in the problem's half precision too, if it has that: the areas fit it."""
    if not (epsilon := HALF_EPSILONS.get(problem.dtype)):
        return True
    are_whole = not any(number % 1 for thing in things for number in thing.box)
    are_small = sum(thing.box.area for thing in things) * epsilon <= 2
    return are_whole and are_small and value == limit and not limit % epsilon


def find_close_overlaps(
    problem: Problem, oracle: Oracle, thresholds: Sequence[Fraction]
) -> Iterator[CloseCall]:
    """The overlaps that are next to a threshold, or to a rival's."""
    scene, geometry, cell = problem.scene, find_geometry(oracle), attrgetter("image", "label")
    everything, margin = list_things(scene), find_margin(problem)
    if margin == MARGIN and len(everything) < 5000 and geometry.is_exact(everything):
        return  # Larger scenes are seldom exact.

    def is_binding(value: float, limit: float, *things: Thing) -> bool:
        return geometry.is_exact(things) and survives_half(problem, things, value, limit)

    def are_rivals(a: Object, b: Object) -> bool:
        """Whether it can matter which is taken. Twins tie in any arithmetic, and a flagged one is ignored."""
        are_twins = geometry.find_measured(a) == geometry.find_measured(b)
        return not are_twins and not (oracle.is_flagged(a) and oracle.is_flagged(b))

    objects, limits = group_by(scene.objects, cell), [float(threshold) for threshold in thresholds]
    for place, detections in group_by((d for d in scene.detections if cell(d) in objects), cell).items():
        for detection, exact in oracle.measure_overlaps(detections, objects[place]).items():
            margins = {obj: max(margin, geometry.find_tolerance(detection, obj, oracle)) for obj in exact}
            row = {o: value for o, iou in exact.items() if (value := float(iou)) > limits[0] - margins[o]}
            for obj, value in row.items():
                for limit in limits:
                    if abs(value - limit) < margins[obj] and not is_binding(value, limit, detection, obj):
                        yield CloseCall("threshold", detection, obj, value, limit, margins[obj])
            for a, b in combinations(row, 2):
                are_close = abs(row[a] - row[b]) < max(margins[a], margins[b])
                if are_close and are_rivals(a, b) and not is_binding(row[a], row[b], detection, a, b):
                    yield CloseCall("rival", detection, a, row[a], row[b], margins[a])
                    yield CloseCall("rival", detection, b, row[b], row[a], margins[b])


def has_exact_size(detection: Detection) -> bool:
    return not isinstance(detection.shape, RotatedBox) and is_exact_in_doubles([detection.box])


def find_close_sizes(problem: Problem, oracle: Oracle) -> Iterator[CloseCall]:
    """The detections whose area is next to the limit of a size range."""
    areas = {detection: find_area(detection) for detection in problem.scene.detections}
    margin = find_margin(problem)
    for limit in sorted({limit for size in oracle.size_ranges.values() for limit in size}):
        for detection, area in areas.items():
            if abs(area - limit) < margin * limit and not (
                has_exact_size(detection) and (margin == MARGIN or area == limit)
            ):
                yield CloseCall("size", detection, None, area, limit)
