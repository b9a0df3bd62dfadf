"""Why each detection got its outcome."""

from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from .curves import HIT, IGNORED, Curve
from .evaluate import Ranking, rankings
from .matching import is_flagged, is_optional
from .protocols import Protocol
from .ranking import capped, ranked
from .scene import Detection, Id, Object, Scene

NO_OVERLAP = Fraction(0)


class Decision(NamedTuple):
    detection: Detection
    outcome: str  # TP, FP, ignored, or capped
    rule: str
    object: Object | None = None  # The one it took; otherwise the one it would have preferred.
    overlap: Fraction = NO_OVERLAP
    matched: bool = False


class Trace(NamedTuple):
    decisions: list[Decision]  # Class by class in rank order, then those that the cap cut off.
    curves: dict[Id, Curve]


def decide(ranking: Ranking, rank: int, mark: str, taken: Object | None, able: bool) -> Decision:
    detection, protocol = ranking.detections[rank], ranking.protocol
    overlaps = ranking.overlaps.get(detection, {})
    obj = taken if taken in overlaps else next(iter(overlaps), None)
    if mark == HIT:
        outcome, rule = "TP", "M3"
    elif taken and is_flagged(taken, protocol):
        obj = next((o for o in overlaps if o is taken or (taken not in overlaps and o.box == taken.box)), obj)
        crowd_rule = "G2" if protocol.flag_credit else "C1"
        outcome, rule = "ignored", crowd_rule if taken.crowd and protocol.ignore_crowd else "C2"
    elif taken and is_optional(taken, protocol):
        outcome, rule = "ignored", "C5" if protocol.ignore_key else "K3"
    elif not taken and rank in ranking.excuses:
        outcome, rule = "ignored", ranking.excuses[rank]
    elif mark == IGNORED:
        outcome, rule = "ignored", "Z4" if not taken else "Z3" if taken in overlaps else "M4"
    else:
        outcome, rule = "FP", "M4" if able else "M2" if obj else "M1"
    overlap = overlaps[obj] if obj else NO_OVERLAP
    return Decision(detection, outcome, rule, obj, overlap, taken is not None)


def trace(scene: Scene, protocol: Protocol, threshold: Fraction | None = None, size: str = "all") -> Trace:
    """The decisions at one of the protocol's IoU thresholds, by default the lowest."""
    level = protocol.iou_thresholds.index(threshold) if threshold else 0
    places = capped(ranked(scene.detections, protocol), protocol)
    decisions, curves = [], {}
    for label, ranking in rankings(scene, places, protocol):
        judged = next(islice(ranking.judge(size), level, None))
        curves[label] = judged.curve
        for rank, (detection, mark) in enumerate(zip(ranking.detections, judged.curve.outcomes, strict=True)):
            able = detection in ranking.choices[level]
            decisions.append(decide(ranking, rank, mark, judged.matches.get(detection), able))
    cut_off = [Decision(d, "capped", "S2") for d in scene.detections if d not in places]
    return Trace(decisions + cut_off, curves)
