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
from detoracle.problem import find_area, list_things
from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.scene import Detection, Object, Scene

MARGIN = 1e-5


class CloseCall(NamedTuple):
    kind: Literal["threshold", "rival", "size"]
    detection: Detection
    object: Object | None
    value: float  # The overlap, or the detection's area,
    limit: float  # and what it is too close to.
    margin: float = MARGIN  # How far floating point may move it.


def find_close_overlaps(scene: Scene, oracle: Oracle, thresholds: Sequence[Fraction]) -> Iterator[CloseCall]:
    """The overlaps that are next to a threshold, or to a rival's."""
    geometry, cell = find_geometry(oracle), attrgetter("image", "label")
    if len(things := list_things(scene)) < 5000 and geometry.is_exact(things):  # Larger ones seldom are.
        return
    objects, limits = group_by(scene.objects, cell), [float(threshold) for threshold in thresholds]
    for place, detections in group_by((d for d in scene.detections if cell(d) in objects), cell).items():
        for detection, exact in oracle.measure_overlaps(detections, objects[place]).items():
            margins = {obj: max(MARGIN, geometry.find_tolerance(detection, obj, oracle)) for obj in exact}
            row = {o: value for o, iou in exact.items() if (value := float(iou)) > limits[0] - margins[o]}
            for obj, value in row.items():
                for limit in limits:
                    if abs(value - limit) < margins[obj] and not geometry.is_exact([detection, obj]):
                        yield CloseCall("threshold", detection, obj, value, limit, margins[obj])
            for a, b in combinations(row, 2):
                are_twins = geometry.find_measured(a) == geometry.find_measured(b)
                are_rivals = not are_twins and not (oracle.is_flagged(a) and oracle.is_flagged(b))
                are_close = abs(row[a] - row[b]) < max(margins[a], margins[b])
                if are_close and are_rivals and not geometry.is_exact([detection, a, b]):
                    yield CloseCall("rival", detection, a, row[a], row[b], margins[a])
                    yield CloseCall("rival", detection, b, row[b], row[a], margins[b])


def has_exact_size(detection: Detection) -> bool:
    return not isinstance(detection.shape, RotatedBox) and is_exact_in_doubles([detection.box])


def find_close_sizes(scene: Scene, oracle: Oracle) -> Iterator[CloseCall]:
    """The detections whose area is next to the limit of a size range."""
    areas = {detection: find_area(detection) for detection in scene.detections}
    for limit in sorted({limit for size in oracle.size_ranges.values() for limit in size}):
        for detection, area in areas.items():
            if abs(area - limit) < MARGIN * limit and not has_exact_size(detection):
                yield CloseCall("size", detection, None, area, limit)
