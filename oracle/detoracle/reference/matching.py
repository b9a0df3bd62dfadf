"""Which object each detection takes, and what that makes of the detection."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

from gmpy2 import mpq

from .overlap import OverlapRules, Overlaps
from .scene import Detection, Object

TRUE_POSITIVE, FALSE_POSITIVE, IGNORED = "TP", "FP", "ignored"


@dataclass(slots=True)
class Decision:
    outcome: str
    rule: str
    taken: Object | None = None  # The object that the detection took.


Decisions = dict[Detection, Decision]
Ignored = Mapping[Object, str]  # The objects that nobody has to find, each with the rule that says so.


@dataclass(frozen=True, eq=False, kw_only=True)
class MatchingRules(OverlapRules):
    second_choice: bool  # M5: whether a detection whose best object is taken may take another.
    last_of_equals: bool  # M6: whether a tie in overlap goes to the last listed object, or to the first.
    knows_difficult: bool  # C2: if not, a difficult object is an ordinary one.
    ignored_last: bool  # C3: whether any object that counts goes before an ignored one.
    reads_ignore_key: bool = False  # C5: whether an annotation's `ignore` key has an effect.

    def find_ignored(self, objects: Sequence[Object], outside: Set[Object | Detection]) -> Ignored:
        """C1, C2, C5, Z3: the objects that nobody has to find, given what is outside the size range."""
        ignored = {}
        for obj in objects:
            if obj.crowd and self.knows_crowds:
                ignored[obj] = "C1"
            elif obj.difficult and self.knows_difficult:
                ignored[obj] = "C2"
            elif obj.ignore and self.reads_ignore_key:
                ignored[obj] = "C5"
            elif obj in outside:
                ignored[obj] = "Z3"
        return ignored

    def is_reusable(self, obj: Object, ignored: Ignored) -> bool:
        """C4: whether it absorbs any number of detections. Z3: other ignored objects absorb only one."""
        return ignored.get(obj) in ("C1", "C2")  # It is ignored as a crowd, or as difficult.

    def find_candidates(self, overlaps: Overlaps, threshold: mpq) -> Overlaps:
        """M2: for each detection, the objects whose overlap reaches the threshold."""
        rows = {d: {obj: iou for obj, iou in row.items() if iou >= threshold} for d, row in overlaps.items()}
        return {detection: row for detection, row in rows.items() if row}

    def choose_object(
        self, detection: Detection, candidates: Overlaps, ignored: Ignored, taken: Set[Object]
    ) -> Object | None:
        """M3: the object that a detection takes, which is the one that it overlaps most."""
        overlaps = candidates[detection]
        objects = list(overlaps)
        if self.second_choice:  # M5: it chooses among the free objects, not among all.
            objects = [obj for obj in objects if obj not in taken]
        if self.ignored_last:  # C3: an ignored object will do only if there is no other.
            objects = [obj for obj in objects if obj not in ignored] or objects
        if self.last_of_equals:  # M6: max keeps the first of equals, so turn them round to get the last.
            objects.reverse()
        best = max(objects, key=lambda obj: overlaps[obj], default=None)
        return None if best in taken else best  # M5: without a second choice, its best may be taken.

    def match(self, candidates: Overlaps, ignored: Ignored) -> Decisions:
        """R1: the decision on each detection that has candidates. They come, and choose, in rank order."""
        decisions = {}
        taken: set[Object] = set()
        for detection in candidates:
            obj = self.choose_object(detection, candidates, ignored, taken)
            if obj is None:  # M4: it is a duplicate, since what it could take is taken.
                decisions[detection] = Decision(FALSE_POSITIVE, "M4")
            elif obj in ignored:
                decisions[detection] = Decision(IGNORED, ignored[obj], obj)
            else:
                decisions[detection] = Decision(TRUE_POSITIVE, "M3", obj)
            if obj and not self.is_reusable(obj, ignored):  # M4: an object is taken once.
                taken.add(obj)
        return decisions
