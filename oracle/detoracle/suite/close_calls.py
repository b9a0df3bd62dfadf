"""Decisions so close that floating point may take them either way. Nobody is blamed for those."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from math import lcm
from operator import attrgetter
from typing import Literal, NamedTuple

from detoracle.departures.setting import Oracle
from detoracle.formats.problem import Problem, find_area
from detoracle.grouping import group_by
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Detection, Object, Scene
from detoracle.suite.answers import list_picks
from detoracle.suite.features import things

MARGIN = 1e-5
SMALL = 2**20


class CloseCall(NamedTuple):
    kind: Literal["threshold", "rival", "size"]
    detection: Detection
    object: Object | None
    value: float  # The overlap, or the detection's area,
    limit: float  # and what it is too close to.


def binding(boxes: Iterable[Box]) -> bool:
    """On small integer or dyadic coordinates, doubles are exact up to the one division."""
    boxes = list(boxes)
    scale = lcm(*{value.as_integer_ratio()[1] for box in boxes for value in box})
    far = max(
        (abs(float(v)) for x, y, width, height in boxes for v in (x, y, x + width, y + height)), default=0
    )
    return scale < 2**1000 and far * scale < SMALL


def settled(protocol: Oracle, *measured: Object | Detection) -> bool:
    """Whether floats get their overlaps right. Pixels are counted exactly, and OKS never is exact."""
    return protocol.geometry == "masks" or (protocol.geometry != "poses" and binding(t.box for t in measured))


def near_thresholds(scene: Scene, protocol: Oracle, thresholds: Sequence[Fraction]) -> Iterator[CloseCall]:
    cell = attrgetter("image", "label")
    objects, limits = group_by(scene.objects, cell), [float(threshold) for threshold in thresholds]
    for place, detections in group_by((d for d in scene.detections if cell(d) in objects), cell).items():
        for detection, exact in protocol.measure_overlaps(detections, objects[place]).items():
            row = {
                obj: value for obj, overlap in exact.items() if (value := float(overlap)) > limits[0] - MARGIN
            }
            for obj, value in row.items():
                for limit in limits:
                    if abs(value - limit) < MARGIN and not settled(protocol, detection, obj):
                        yield CloseCall("threshold", detection, obj, value, limit)
            for a, b in combinations(row, 2):
                twins = (a.box, a.shape) == (b.box, b.shape) and (
                    protocol.geometry != "poses" or a.area == b.area
                )
                rivals = not twins and not (protocol.is_flagged(a) and protocol.is_flagged(b))
                if abs(row[a] - row[b]) < MARGIN and rivals and not settled(protocol, detection, a, b):
                    yield CloseCall("rival", detection, a, row[a], row[b])
                    yield CloseCall("rival", detection, b, row[b], row[a])


def near_size_limits(scene: Scene, protocol: Oracle) -> Iterator[CloseCall]:
    limits = {limit for size in protocol.size_ranges.values() for limit in size}
    for limit in sorted(limits):
        for detection in scene.detections:
            area = find_area(detection)
            if abs(area - limit) < MARGIN * limit and not binding([detection.box]):
                yield CloseCall("size", detection, None, area, limit)


def near_scores(problem: Problem, protocol: Oracle) -> Iterator[CloseCall]:
    """In Soft-NMS: overlapping boxes whose scores tie, or a lowered score at the score threshold."""
    least = problem.score_threshold
    for detection, score, rivals in list_picks(problem.scene, protocol, problem.iou_threshold):
        if any(MARGIN / 100 < other > score * (1 - MARGIN) for other in rivals.values()):
            yield CloseCall("rival", detection, None, score, max(rivals.values()))
        if least and score != detection.score and abs(score - least) < MARGIN:
            yield CloseCall("threshold", detection, None, score, least)


def close_calls(problem: Problem, protocol: Oracle) -> list[CloseCall]:
    scene = problem.scene
    if protocol.geometry == "maps":
        return []
    if problem.task == "nms" and protocol.decay and (close := list(near_scores(problem, protocol))):
        return close
    if problem.task in ("iou", "ap") or (
        problem.size() < 5000 and protocol.geometry != "poses" and binding(t.box for t in things(scene))
    ):
        return []
    if problem.task == "evaluate":
        return [
            *near_thresholds(scene, protocol, protocol.iou_thresholds),
            *near_size_limits(scene, protocol),
        ]
    if problem.task == "matching":
        return list(near_thresholds(scene, protocol, [problem.iou_threshold]))
    mirrored = problem.with_scene(objects=[Object(d.image, d.label, d.box) for d in scene.detections]).scene
    calls = near_thresholds(mirrored, protocol, [problem.iou_threshold])
    return [call for call in calls if call.kind == "threshold"]
