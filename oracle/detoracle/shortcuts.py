"""What only skips work. It holds no rule, and a property test holds it to the plain oracle."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any, Self, TypeVar

from gmpy2 import mpq

from detoracle.grouping import group_by
from detoracle.reference.beyond.keypoints import Keypoints
from detoracle.reference.beyond.kitti import Kitti
from detoracle.reference.beyond.masks import Masks
from detoracle.reference.curves import Curve, find_points
from detoracle.reference.evaluate import Matching, Protocol
from detoracle.reference.matching import Decisions, Ignored
from detoracle.reference.overlap import Corners, Overlaps
from detoracle.reference.scene import Detection, Object, Scene

AnyProtocol = TypeVar("AnyProtocol", bound=Protocol)
FEW_PAIRS = 64  # Up to this many, trying every pair is quicker than building an index.
PILE = 3  # Past this many overlaps for each detection, a matching is worth the memory to keep it.
MARGIN = 1e-9  # Far more than a product of two floats is off, as a share of it.
SHORT_CURVE = 64  # Longer curves seldom come up twice.


def copy_with(protocol: AnyProtocol, **fields: Any) -> AnyProtocol:
    """As `dataclasses.replace`, which takes a tenth of the time of a small scene."""
    copy = object.__new__(type(protocol))
    vars(copy).update(vars(protocol), **fields)
    return copy


def keep_figures(protocol: AnyProtocol, names: Collection[str]) -> AnyProtocol:
    """The protocol with these figures alone, and the size ranges that they and the counts need."""
    figures = {name: figure for name, figure in protocol.figures.items() if name in names}
    if len(figures) == len(protocol.figures):
        return protocol
    sizes = {"all", *(figure.size for figure in figures.values())}
    ranges = {size: limits for size, limits in protocol.size_ranges.items() if size in sizes}
    return copy_with(protocol, figures=figures, size_ranges=ranges)


class BoxIndex:
    """Boxes from left to right, so that those which may overlap a box are found without trying all."""

    def __init__(self, regions: Sequence[Corners]) -> None:
        # Rounding to floats can make boxes touch, but never parts them.
        self.rows = sorted(
            (float(a), float(b), float(c), float(d), k) for k, (a, b, c, d) in enumerate(regions)
        )
        self.widest = 2 * max((right - left for left, _, right, _, _ in self.rows), default=0)
        self.empty = [
            k for k, (left, top, right, bottom) in enumerate(regions) if left == right or top == bottom
        ]

    def find_near(self, region: Corners) -> list[int]:
        """The indices of the boxes that touch this one. Two boxes without area count as near anywhere."""
        left, top, right, bottom = map(float, region)
        rows = self.rows[
            bisect_left(self.rows, (left - self.widest,)) : bisect_right(self.rows, (right, inf))
        ]
        near = [index for _, y1, x2, y2, index in rows if left <= x2 and top <= y2 and y1 <= bottom]
        return sorted({*near, *self.empty} if left == right or top == bottom else near)

    def find_alike(self, region: Corners, least: mpq) -> list[int]:
        """The indices of the boxes whose edges lie near enough to this one's for an IoU of `least`."""

        def list_limits(start: mpq, end: mpq) -> Iterator[float]:
            """The other box covers that share of this side, and is at most 1 / `least` times as long."""
            shared, beyond = least * (end - start), (1 / least - 1) * (end - start)
            return map(float, (start - beyond, end - shared, start + shared, end + beyond))

        x1_from, x1_to, x2_from, x2_to = list_limits(region[0], region[2])
        y1_from, y1_to, y2_from, y2_to = list_limits(region[1], region[3])
        rows = self.rows[bisect_left(self.rows, (x1_from,)) : bisect_right(self.rows, (x1_to, inf))]
        rows = [row for row in rows if y1_from <= row[1] <= y1_to]
        return sorted(k for _, _, x2, y2, k in rows if x2_from <= x2 <= x2_to and y2_from <= y2 <= y2_to)


@lru_cache(maxsize=4096)
def integrate_once(integration: Callable[..., mpq], outcomes: tuple[str, ...], objects: int) -> mpq:
    return integration(*find_points(Curve(outcomes, objects)))


@dataclass(frozen=True, eq=False, kw_only=True)
class Shortcuts(Protocol):
    apart_is_zero: bool = (
        True  # Whether boxes that do not touch have no overlap. Only then is there an index.
    )
    measured: Overlaps | None = None  # The overlaps of the class in hand.
    listed: dict[str, Any] | None = None  # Its outcomes in the size range in hand, before any match.
    decided: dict[int, list[tuple[Overlaps, Ignored, Decisions]]] | None = None  # Its matches, in a pile.
    indexed: tuple[Sequence[Detection], BoxIndex] | None = None  # The boxes of the NMS in hand,
    least_rival: mpq | None = None  # and the IoU below which none of them suppresses another.

    def is_unchanged(self, *methods: str) -> bool:
        """Whether no geometry and no setting has replaced these methods."""
        return all(getattr(type(self), name) is getattr(Shortcuts, name) for name in methods)

    @property
    def can_index(self) -> bool:
        return self.apart_is_zero and not isinstance(self, Masks | Keypoints | Kitti)

    def find_hull(self, thing: Object | Detection) -> Corners:
        """The corners of the upright box around what it covers."""
        return self.find_region(thing)

    def measure_by_image(self, ranking: Sequence[Detection], objects: Sequence[Object]) -> Overlaps:
        if self.measured is None:
            return super().measure_by_image(ranking, objects)
        return {detection: self.measured[detection] for detection in ranking if detection in self.measured}

    def match_class(self, scene: Scene) -> Iterator[Matching]:
        """Thresholds with no overlap at or between them share one matching."""
        measured = self.measure_by_image(scene.detections, scene.objects)
        # Floats sort far faster, and rounding to them keeps every order or makes a tie.
        values = sorted({float(overlap) for row in measured.values() for overlap in row.values()})
        gaps = group_by(
            self.iou_thresholds, lambda t: (bisect_left(values, float(t)), bisect_right(values, float(t)))
        )
        alike = {thresholds[0]: thresholds for thresholds in gaps.values()}
        is_pile = sum(map(len, measured.values())) > PILE * len(measured)
        fewer = copy_with(
            self, iou_thresholds=tuple(alike), measured=measured, listed={}, decided={} if is_pile else None
        )
        for size, first, unmatched, matched, curve in super(Shortcuts, fewer).match_class(scene):
            for threshold in alike[first]:
                yield Matching(size, threshold, unmatched, matched, curve)

    def find_outside(self, things: Iterable[Object | Detection]) -> dict[str, set[Object | Detection]]:
        """Of the boxes whose sizes lie well between the same two limits, one stands for all."""
        limits = sorted({limit for pair in self.size_ranges.values() for limit in pair} - {inf})
        margins = [limit + side * MARGIN * (1 + limit) for limit in limits for side in (-1, 1)]
        if margins != sorted(margins) or not self.is_unchanged("measure_size"):
            return super().find_outside(things)
        gaps = group_by(things, lambda t: bisect_left(margins, t.box.area if t.area is None else t.area))
        groups = [group for k, each in gaps.items() for group in ([[t] for t in each] if k % 2 else [each])]
        return {
            size: set().union(*(group for group in groups if group[0] in outside))
            for size, outside in super().find_outside([group[0] for group in groups]).items()
        }

    def find_candidates(self, overlaps: Overlaps, threshold: mpq) -> Overlaps:
        """What fell short of the last threshold need not be tried at a higher one."""
        if self.listed is None:
            return super().find_candidates(overlaps, threshold)
        given, last, left = self.listed.get("candidates", (None, threshold, overlaps))
        found = super().find_candidates(
            left if given is overlaps and last < threshold else overlaps, threshold
        )
        self.listed["candidates"] = overlaps, threshold, found
        return found

    def match(self, candidates: Overlaps, ignored: Ignored) -> Decisions:
        """Size ranges that ignore the same objects share their decisions."""
        if self.decided is None or not self.is_unchanged("match", "choose_object", "is_reusable"):
            return super().match(candidates, ignored)
        made = self.decided.setdefault(id(candidates), [])
        for _, its_ignored, decisions in made:  # The candidates are kept, so that their id stays theirs.
            if its_ignored == ignored:
                return decisions
        made.append((candidates, ignored, decisions := super().match(candidates, ignored)))
        return decisions

    def list_outcomes(self, unmatched: Decisions, matched: Decisions) -> list[str]:
        """Few detections are matched, so the list is made once for each size range, and patched."""
        assert self.listed is not None
        if self.listed.get("unmatched") is not unmatched:
            ranks = self.listed.get("ranks") or {detection: rank for rank, detection in enumerate(unmatched)}
            self.listed.update(
                unmatched=unmatched, ranks=ranks, outcomes=[each.outcome for each in unmatched.values()]
            )
        outcomes, ranks = list(self.listed["outcomes"]), self.listed["ranks"]
        for detection, decision in matched.items():
            outcomes[ranks[detection]] = decision.outcome
        return outcomes

    def choose_object(
        self, detection: Detection, candidates: Overlaps, ignored: Ignored, taken: Set[Object]
    ) -> Object | None:
        """A lone candidate leaves nothing to choose."""
        if len(candidates[detection]) != 1:
            return super().choose_object(detection, candidates, ignored, taken)
        (only,) = candidates[detection]
        return None if only in taken else only

    def integrate(self, curve: Curve) -> mpq:
        if len(curve.outcomes) <= SHORT_CURVE:
            return integrate_once(self.integration, tuple(curve.outcomes), curve.objects)
        return super().integrate(curve)

    def measure_overlaps(self, detections: Sequence[Detection], objects: Sequence[Object]) -> Overlaps:
        """Among many boxes, each object is measured only against the detections near it."""
        if len(detections) * len(objects) <= FEW_PAIRS or not self.can_index:
            return super().measure_overlaps(detections, objects)
        index = BoxIndex([self.find_hull(detection) for detection in detections])
        near = {obj: index.find_near(self.find_hull(obj)) for obj in objects}
        if 2 * sum(map(len, near.values())) > len(detections) * len(objects):  # They lie in a pile.
            return super().measure_overlaps(detections, objects)
        rows: Overlaps = {detection: {} for detection in detections}
        for obj, indices in near.items():
            for detection, row in super().measure_overlaps([detections[k] for k in indices], [obj]).items():
                rows[detection] |= row
        return {detection: row for detection, row in rows.items() if row}

    def index_boxes(self, boxes: Sequence[Detection]) -> Self:
        """The protocol for an NMS of these boxes, in which a box meets only those near it."""
        return copy_with(
            self, indexed=(boxes, BoxIndex([*map(self.find_hull, boxes)])) if self.can_index else None
        )

    def run_nms(self, boxes: Sequence[Detection], threshold: mpq, score_threshold: float) -> list[Detection]:
        rules = self if self.suppresses(mpq(0), threshold) else self.index_boxes(boxes)
        if threshold > MARGIN and self.is_unchanged(
            "intersect", "measure_area", "measure_iou", "measure_rivals", "suppresses"
        ):
            rules = copy_with(rules, least_rival=mpq(threshold))
        return super(Shortcuts, rules).run_nms(boxes, threshold, score_threshold)

    def measure_rivals(self, best: Detection, waiting: Mapping[Detection, Corners]) -> dict[Detection, mpq]:
        if self.indexed:
            (boxes, index), hull, least = self.indexed, self.find_hull(best), self.least_rival
            near = (boxes[k] for k in (index.find_alike(hull, least) if least else index.find_near(hull)))
            waiting = {box: waiting[box] for box in near if box in waiting}
        return super().measure_rivals(best, waiting)
