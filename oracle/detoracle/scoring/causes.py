"""False positives by cause, misses, and the AP that each costs. The kinds are TIDE's (Bolya et al., 2020)."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import chain, islice
from operator import attrgetter, neg
from typing import NamedTuple

from detoracle.departures.numbers import to_fraction
from detoracle.grouping import group_by
from detoracle.reference.curves import Curve, mean
from detoracle.reference.matching import IGNORED, TRUE_POSITIVE
from detoracle.reference.scene import Detection, Id, Object
from detoracle.scoring.breakdown import Breakdown

NEAR = Fraction(1, 10)  # With less overlap than this, a detection is not about an object at all.
CAUSES = ("localisation", "class", "both", "duplicate", "background")
MISSED = "missed"


class Cause(NamedTuple):
    kind: str
    object: Object | None = None
    overlap: Fraction = Fraction(0)


BACKGROUND = Cause("background")


def cause_of(detection: Detection, overlaps: Mapping[Object, Fraction], breakdown: Breakdown) -> Cause:
    """The first that fits."""
    best: dict[bool, tuple[Object, Fraction]] = {}
    for obj, overlap in overlaps.items():
        if (side := obj.label == detection.label) not in best or overlap > best[side][1]:
            best[side] = obj, overlap
    own, other = best.get(True), best.get(False)
    enough = breakdown.protocol.find_candidates({detection: dict(best.values())}, breakdown.iou_threshold)
    duplicate = own and own[0] in enough.get(detection, ())
    if own and not duplicate and own[1] >= NEAR:
        return Cause("localisation", *own)
    if other and other[0] in enough.get(detection, ()):
        return Cause("class", *other)
    if own and duplicate:
        return Cause("duplicate", *own)
    return Cause("both", *other) if other and other[1] > NEAR else BACKGROUND


def causes_in(breakdown: Breakdown, image: Id) -> dict[Detection, Cause]:
    """Of the false positives that overlap an object to find, of any class. The others are background."""
    protocol, objects = breakdown.protocol, breakdown.wanted[image]
    wrong = [decision.detection for decision in breakdown.by_image[image] if decision.outcome == "FP"]
    overlaps = protocol.measure_overlaps(wrong, objects) if wrong and objects else {}
    return {d: cause_of(d, row, breakdown) for d, row in overlaps.items()}


class Errors:
    def __init__(self, breakdown: Breakdown) -> None:
        self.breakdown = breakdown
        self.missed: list[Object] = []  # Not found, and no mended detection would find them.
        self.mended: dict[Detection, Object] = {}  # For each other unfound object, its best claimant.
        self.kinds: dict[Detection, str] = {}
        for image in breakdown.scene.images:
            causes = causes_in(breakdown, image)
            claims = [d for d, cause in causes.items() if cause.kind in ("localisation", "class")]
            claimants = {causes[d].object: d for d in sorted(claims, key=attrgetter("score"))}
            unfound = breakdown.unfound(image, breakdown.by_image[image])
            self.missed += [obj for obj in unfound if obj not in claimants]
            self.mended |= {claimants[obj]: obj for obj in unfound if obj in claimants}
            self.kinds |= {detection: cause.kind for detection, cause in causes.items()}
        decisions = breakdown.trace.decisions  # Class by class, as the curves are.
        ranked = (
            self.kinds.get(d.detection, BACKGROUND.kind) if d.outcome == "FP" else "" for d in decisions
        )
        curves = breakdown.trace.curves.items()
        self.ranked_kinds = {label: [*islice(ranked, len(curve.outcomes))] for label, curve in curves}

    def counts(self) -> Counter[str]:
        return Counter(chain(*self.ranked_kinds.values(), [MISSED] * len(self.missed)))

    def curves_without(self, kind: str | None) -> Iterator[Curve]:
        """Errors of this kind go. One that claims an unfound object becomes a hit in that object's class."""
        gained = group_by((d for d in self.mended if self.kinds[d] == kind), lambda d: self.mended[d].label)
        excused = Counter(obj.label for obj in self.missed if kind == MISSED)
        for label, curve in self.breakdown.trace.curves.items():
            marks, scores = list(curve.outcomes), list(curve.scores)
            if kind in CAUSES:
                marks = [
                    IGNORED if k == kind else m for k, m in zip(self.ranked_kinds[label], marks, strict=True)
                ]
            for detection in gained[label]:
                rank = bisect_right(scores, -detection.score, key=neg)
                marks.insert(rank, TRUE_POSITIVE)
                scores.insert(rank, detection.score)
            yield Curve(marks, curve.objects - excused[label], scores)

    def ap_without(self, kind: str | None) -> Fraction | None:
        ap = mean(self.breakdown.protocol.integrate(c) for c in self.curves_without(kind) if c.objects)
        return None if ap is None else to_fraction(ap)
