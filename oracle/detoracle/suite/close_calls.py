"""Decisions so close that floating point may take them either way. Nobody is blamed for those."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from operator import attrgetter
from typing import Literal, NamedTuple

from detoracle.formats.problem import Problem
from detoracle.reference.boxes import Box
from detoracle.reference.flags import is_flagged
from detoracle.reference.overlap import on_one_grid
from detoracle.reference.protocols import Protocol
from detoracle.reference.scene import Detection, Object, Scene, grouped
from detoracle.reference.sizes import annotated_area
from detoracle.reference.variants import picks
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
    return all(-SMALL < value < SMALL for corners in on_one_grid(boxes, 0) for value in corners)


def settled(protocol: Protocol, *measured: Object | Detection) -> bool:
    """Whether floats get their overlaps right. Pixels are counted exactly, and OKS never is exact."""
    return protocol.form == "masks" or (protocol.form != "poses" and binding(t.box for t in measured))


def near_thresholds(scene: Scene, protocol: Protocol, thresholds: Sequence[Fraction]) -> Iterator[CloseCall]:
    cell = attrgetter("image", "label")
    objects, limits = grouped(scene.objects, cell), [float(threshold) for threshold in thresholds]
    for place, detections in grouped((d for d in scene.detections if cell(d) in objects), cell).items():
        for detection, exact in protocol.measure(detections, objects[place], protocol).items():
            row = {
                obj: value for obj, overlap in exact.items() if (value := float(overlap)) > limits[0] - MARGIN
            }
            for obj, value in row.items():
                for limit in limits:
                    if abs(value - limit) < MARGIN and not settled(protocol, detection, obj):
                        yield CloseCall("threshold", detection, obj, value, limit)
            for a, b in combinations(row, 2):
                twins = (a.box, a.shape) == (b.box, b.shape) and (
                    protocol.form != "poses" or a.area == b.area
                )
                rivals = not twins and not (is_flagged(a, protocol) and is_flagged(b, protocol))
                if abs(row[a] - row[b]) < MARGIN and rivals and not settled(protocol, detection, a, b):
                    yield CloseCall("rival", detection, a, row[a], row[b])
                    yield CloseCall("rival", detection, b, row[b], row[a])


def near_size_limits(scene: Scene, protocol: Protocol) -> Iterator[CloseCall]:
    limits = {limit for size in protocol.area_ranges.values() for limit in (size.low, size.high)}
    for limit in sorted(limits):
        for detection in scene.detections:
            area = annotated_area(detection)
            if abs(area - limit) < MARGIN * limit and not binding([detection.box]):
                yield CloseCall("size", detection, None, area, limit)


def near_scores(problem: Problem, protocol: Protocol) -> Iterator[CloseCall]:
    """In Soft-NMS: overlapping boxes whose scores tie, or a lowered score at the score threshold."""
    detections, least = problem.scene.detections, problem.score_threshold
    for index, score, rivals in picks(detections, problem.iou_threshold, protocol):
        if any(MARGIN / 100 < other > score * (1 - MARGIN) for other in rivals.values()):
            yield CloseCall("rival", detections[index], None, score, max(rivals.values()))
        if least and score != detections[index].score and abs(score - least) < MARGIN:
            yield CloseCall("threshold", detections[index], None, score, least)


def close_calls(problem: Problem, protocol: Protocol) -> list[CloseCall]:
    scene = problem.scene
    if protocol.form == "maps":
        return []
    if problem.task == "nms" and protocol.decay and (close := list(near_scores(problem, protocol))):
        return close
    if problem.task in ("iou", "ap") or (
        problem.size() < 5000 and protocol.form != "poses" and binding(t.box for t in things(scene))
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
