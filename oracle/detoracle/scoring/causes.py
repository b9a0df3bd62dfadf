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


def find_cause(detection: Detection, overlaps: Mapping[Object, Fraction], breakdown: Breakdown) -> Cause:
    """The first cause that fits, by the nearest object of the detection's class and that of any other."""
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


def find_causes(breakdown: Breakdown, image: Id) -> dict[Detection, Cause]:
    """The causes of the false positives that overlap an object to find. The others are background."""
    protocol, objects = breakdown.protocol, breakdown.wanted[image]
    wrong = [decision.detection for decision in breakdown.by_image[image] if decision.outcome == "FP"]
    overlaps = protocol.measure_overlaps(wrong, objects) if wrong and objects else {}
    return {d: find_cause(d, row, breakdown) for d, row in overlaps.items()}


class Errors:
    """The cause of every error in a matching, and the AP without each kind."""

    def __init__(self, breakdown: Breakdown) -> None:
        self.breakdown = breakdown
        self.missed: list[Object] = []  # Not found, and no mended detection would find them.
        self.mended: dict[Detection, Object] = {}  # For each other unfound object, its best claimant.
        self.kinds: dict[Detection, str] = {}
        for image in breakdown.scene.images:
            causes = find_causes(breakdown, image)
            claims = [d for d, cause in causes.items() if cause.kind in ("localisation", "class")]
            claimants = {causes[d].object: d for d in sorted(claims, key=attrgetter("score"))}
            unfound = breakdown.list_unfound(image, breakdown.by_image[image])
            self.missed += [obj for obj in unfound if obj not in claimants]
            self.mended |= {claimants[obj]: obj for obj in unfound if obj in claimants}
            self.kinds |= {detection: cause.kind for detection, cause in causes.items()}
        decisions = breakdown.trace.decisions  # Class by class, as the curves are.
        ranked = (self.kinds.get(d.detection, "background") if d.outcome == "FP" else "" for d in decisions)
        curves = breakdown.trace.curves.items()
        self.ranked_kinds = {label: [*islice(ranked, len(curve.outcomes))] for label, curve in curves}

    def count_kinds(self) -> Counter[str]:
        return Counter(chain(*self.ranked_kinds.values(), [MISSED] * len(self.missed)))

    def mend_curves(self, kind: str | None) -> Iterator[Curve]:
        """The curves without this kind of error. One that claims an unfound object finds it, in its class."""
        gained = group_by((d for d in self.mended if self.kinds[d] == kind), lambda d: self.mended[d].label)
        excused = Counter(obj.label for obj in self.missed if kind == MISSED)
        for label, curve in self.breakdown.trace.curves.items():
            pairs = zip(self.ranked_kinds[label], curve.outcomes, strict=True)
            marks, scores = [IGNORED if own == kind else mark for own, mark in pairs], list(curve.scores)
            for detection in gained[label]:
                rank = bisect_right(scores, -detection.score, key=neg)
                marks.insert(rank, TRUE_POSITIVE)
                scores.insert(rank, detection.score)
            yield Curve(marks, curve.objects - excused[label], scores)

    def compute_ap(self, kind: str | None) -> Fraction | None:
        """AP without this kind of error."""
        ap = mean(self.breakdown.protocol.integrate(c) for c in self.mend_curves(kind) if c.objects)
        return None if ap is None else to_fraction(ap)
