"""The oracle's decisions in one matching, each beside its detection and overlap."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from gmpy2 import mpq

from detoracle.departures.numbers import to_fraction
from detoracle.departures.setting import Oracle
from detoracle.reference.curves import Curve
from detoracle.reference.evaluate import Matching, Protocol
from detoracle.reference.scene import Detection, Id, Object, Scene

NO_OVERLAP = Fraction(0)


class Prepared(NamedTuple):
    scene: Scene  # A detection's id is its place in the input.
    protocol: Oracle
    least_score: float

    def list_decisions(self) -> list["Traced"]:
        """The decision on each detection at the lowest IoU threshold, in the order of the input."""
        return sorted(trace_scene(self.scene, self.protocol).decisions, key=lambda d: d.detection.id or 0)


class Traced(NamedTuple):
    detection: Detection
    outcome: str  # TP, FP, ignored, or capped
    rule: str
    object: Object | None = None  # The one it took; otherwise the one it would have preferred.
    overlap: Fraction = NO_OVERLAP
    matched: bool = False


class Trace(NamedTuple):
    decisions: list[Traced]  # Class by class in rank order, then those that the cap cut off.
    curves: dict[Id, Curve]


def number_detections(scene: Scene) -> Scene:
    """The scene with each detection's place in the input as its id."""
    rows = enumerate(scene.detections)
    return replace(
        scene, detections=[Detection(d.image, d.label, d.box, d.score, d.area, k, d.shape) for k, d in rows]
    )


def trace_class(scene: Scene, protocol: Protocol, matching: Matching) -> Iterator[Traced]:
    overlaps = protocol.measure_by_image(scene.detections, scene.objects)
    for detection, decision in (matching.unmatched | matching.matched).items():
        if detection in overlaps:
            obj = decision.taken or protocol.choose_object(detection, overlaps, {}, set())
            assert obj
            overlap = to_fraction(overlaps[detection][obj])
            yield Traced(detection, decision.outcome, decision.rule, obj, overlap, obj is decision.taken)
        else:
            yield Traced(detection, decision.outcome, decision.rule)


def trace_scene(scene: Scene, protocol: Protocol, threshold: mpq | None = None, size: str = "all") -> Trace:
    """The decisions at one of the protocol's IoU thresholds, by default the lowest."""
    thresholds = protocol.iou_thresholds[:1] if threshold is None else (protocol.iou_thresholds[0], threshold)
    ranges = {name: protocol.size_ranges[name] for name in ("all", size)}
    protocol = replace(protocol, iou_thresholds=tuple(dict.fromkeys(thresholds)), size_ranges=ranges)
    places = protocol.apply_cap(scene.detections)
    decisions: list[Traced] = []
    curves = {}
    for label, one_class in protocol.split_classes(scene, places).items():
        *_, matching = protocol.match_class(one_class)
        curves[label] = matching.curve
        decisions += trace_class(one_class, protocol, matching)
    cut_off = [Traced(d, "capped", "S2") for d in scene.detections if d not in places]
    return Trace(decisions + cut_off, curves)
