"""Match: which object each detection takes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING

from .boxes import Number
from .overlap import Overlaps
from .poses import is_unlabelled
from .scene import Detection, Object, grouped

if TYPE_CHECKING:
    from .protocols import Protocol

Matches = dict[Detection, Object]


def measured(ranking: Sequence[Detection], objects: Sequence[Object], protocol: Protocol) -> Overlaps:
    """M1: a detection meets only the objects of its image and class. The result is in rank order."""
    objects_in = grouped(objects, attrgetter("image"))
    detections_in = grouped((d for d in ranking if d.image in objects_in), attrgetter("image"))
    overlaps: Overlaps = {}
    for image, detections in detections_in.items():
        overlaps |= protocol.measure(detections, objects_in[image], protocol)
    return {d: protocol.preference(overlaps[d]) for d in ranking if d in overlaps}


def best_then_first(overlaps: dict[Object, Fraction]) -> dict[Object, Fraction]:
    """M3: a detection prefers the object that it overlaps most. M6, VOC: of equals, the first listed."""
    return dict(sorted(overlaps.items(), key=itemgetter(1), reverse=True))


def best_then_last(overlaps: dict[Object, Fraction]) -> dict[Object, Fraction]:
    """M3, and M6 for COCO: of equals, the last listed."""
    return best_then_first(dict(reversed(overlaps.items())))


def reaching(overlaps: Overlaps, threshold: Fraction, protocol: Protocol) -> Overlaps:
    """M2: a detection may take only an object whose overlap reaches the threshold."""
    choices: Overlaps = {}
    for detection, objects in overlaps.items():
        for obj, overlap in objects.items():
            if protocol.iou_compare(overlap, threshold):
                choices.setdefault(detection, {})[obj] = overlap
    return choices


def is_flagged(obj: Object, protocol: Protocol) -> bool:
    """C1, C2: a protocol knows only its own flag."""
    return (obj.crowd and protocol.ignore_crowd) or (obj.difficult and protocol.ignore_difficult)


@dataclass(frozen=True)
class SizeRange:
    low: float
    high: float

    def holds(self, area: Number) -> bool:
        """Z1: a range includes both its limits."""
        return self.low <= area <= self.high


def areas(things: Iterable[Object | Detection], protocol: Protocol) -> list[Number]:
    """Z2: an annotated area stands, whatever the box. Otherwise it is width times height."""
    limits = {limit for size in protocol.area_ranges.values() for limit in (size.low, size.high)}

    def box_area(width: Number, height: Number) -> Number:
        # Rounding can bring a product onto a limit, but never across one.
        return Fraction(width) * Fraction(height) if (rounded := width * height) in limits else rounded

    return [box_area(t.box.width, t.box.height) if t.area is None else t.area for t in things]


def is_optional(obj: Object, protocol: Protocol) -> bool:
    """C1, C2: a flagged object, unless (G2) it earns credit. C5, K3: what the protocol marks as ignored."""
    if is_flagged(obj, protocol):
        return not protocol.flag_credit
    return (protocol.ignore_key and obj.ignore) or (protocol.ignore_unlabelled and is_unlabelled(obj))


def ignored_objects(objects: Sequence[Object], size: SizeRange, protocol: Protocol) -> set[Object]:
    """Nobody has to find an optional object, or (Z3) one outside the size range."""
    sized = zip(objects, areas(objects, protocol), strict=True)
    return {obj for obj, area in sized if is_optional(obj, protocol) or not size.holds(area)}


def ignored_last(objects: Iterable[Object], ignored: Set[Object]) -> Iterable[Object]:
    """C3, COCO: any object that counts comes before every ignored one."""
    return sorted(objects, key=ignored.__contains__)


def ignored_alike(objects: Iterable[Object], ignored: Set[Object]) -> Iterable[Object]:
    """C3, VOC: an ignored object competes like any other."""
    return objects


def first_free(objects: Iterable[Object], taken: Set[Object]) -> Object | None:
    """M5, COCO: if its favourite is taken, a detection has a second choice."""
    for obj in objects:
        if obj not in taken:
            return obj
    return None


def first_if_free(objects: Iterable[Object], taken: Set[Object]) -> Object | None:
    """M5, VOC: there is no second choice."""
    favourite = next(iter(objects))
    return None if favourite in taken else favourite


def match(choices: Overlaps, ignored: Set[Object], protocol: Protocol) -> Matches:
    """R1: detections choose in rank order. M4: an object is taken once, unless (C4) it is flagged."""
    matches: Matches = {}
    taken: set[Object] = set()
    for detection, objects in choices.items():
        obj = protocol.candidates(protocol.flag_priority(objects, ignored), taken)
        if obj is not None:
            matches[detection] = obj
            if not (protocol.flag_reusable and is_flagged(obj, protocol)):
                taken.add(obj)
    return matches
