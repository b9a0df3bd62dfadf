"""Why each detection got its outcome."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from .curves import HIT, IGNORED, MISS, Curve
from .evaluate import Judged, Ranking, rankings
from .flags import exemption, is_flagged
from .overlap import Overlaps
from .protocols import Protocol
from .ranking import capped
from .scene import Detection, Id, Object, Scene

OUTCOMES = {HIT: "TP", MISS: "FP", IGNORED: "ignored"}


class Decision(NamedTuple):
    detection: Detection
    outcome: str  # TP, FP, ignored, or capped
    rule: str
    object: Object | None = None  # The one it took; otherwise the one it would have preferred.
    overlap: Fraction = Fraction(0)
    matched: bool = False


class Trace(NamedTuple):
    decisions: list[Decision]  # Class by class in rank order, then those that the cap cut off.
    curves: dict[Id, Curve]


def original(taken: Object, objects: Collection[Object]) -> Object | None:
    """A matching may hand out a copy of an object (G2), or ignore a duplicate by handing out a stranger.

    A copy holds its original's very box. Another object may have an equal one.
    """
    return taken if taken in objects else next((obj for obj in objects if obj.box is taken.box), None)


def why_matched(mark: str, obj: Object | None, protocol: Protocol) -> str:
    if mark == HIT:
        return "M3"
    if obj is None:
        return "M4"
    return exemption(obj, protocol) or ("G2" if is_flagged(obj, protocol) else "Z3")


def why_unmatched(mark: str, overlaps_any: bool, reaches_any: bool) -> str:
    if mark == IGNORED:
        return "Z4"
    if reaches_any:
        return "M4"
    return "M2" if overlaps_any else "M1"


def decide(ranking: Ranking, judged: Judged, choices: Overlaps) -> Iterator[Decision]:
    protocol = ranking.protocol
    for rank, (detection, mark) in enumerate(zip(ranking.detections, judged.curve.outcomes, strict=True)):
        overlaps, taken = ranking.overlaps.get(detection, {}), judged.matches.get(detection)
        obj = taken and original(taken, overlaps)
        if taken:
            rule = why_matched(mark, obj, protocol)
        else:
            rule = ranking.excuses.get(rank) or why_unmatched(mark, bool(overlaps), detection in choices)
        if overlaps:
            obj = obj or next(iter(protocol.preference(overlaps)))
            yield Decision(detection, OUTCOMES[mark], rule, obj, overlaps[obj], taken is not None)
        else:
            yield Decision(detection, OUTCOMES[mark], rule)


def trace(scene: Scene, protocol: Protocol, threshold: Fraction | None = None, size: str = "all") -> Trace:
    """The decisions at one of the protocol's IoU thresholds, by default the lowest."""
    level = protocol.iou_thresholds.index(threshold) if threshold else 0
    places = capped(scene.detections, protocol)
    decisions: list[Decision] = []
    curves = {}
    for label, ranking in rankings(scene, places, protocol):
        judged = next(islice(ranking.judge(size), level, None))
        curves[label] = judged.curve
        decisions += decide(ranking, judged, ranking.choices[level])
    cut_off = [Decision(d, "capped", "S2") for d in scene.detections if d not in places]
    return Trace(decisions + cut_off, curves)
