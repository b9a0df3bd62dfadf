"""Match: which object each detection takes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from fractions import Fraction
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING

from .flags import exemption, is_reusable
from .overlap import Overlaps
from .scene import Detection, Object, grouped
from .sizes import SizeRange, areas

if TYPE_CHECKING:
    from .protocols import Protocol

Matches = dict[Detection, Object]


def measured(ranking: Sequence[Detection], objects: Sequence[Object], protocol: Protocol) -> Overlaps:
    """M1: a detection meets only the objects of its image and class. Each image keeps its rank order."""
    objects_in = grouped(objects, attrgetter("image"))
    detections_in = grouped((d for d in ranking if d.image in objects_in), attrgetter("image"))
    overlaps: Overlaps = {}
    for image, its_objects in objects_in.items():
        if detections := detections_in.get(image):
            found = protocol.measure(detections, its_objects, protocol)
            overlaps |= {detection: found[detection] for detection in detections if detection in found}
    return overlaps


def reaching(overlaps: Overlaps, threshold: Fraction, protocol: Protocol) -> Overlaps:
    """M2: a detection may take only an object whose overlap reaches the threshold."""
    choices: Overlaps = {}
    for detection, objects in overlaps.items():
        for obj, overlap in objects.items():
            if protocol.iou_compare(overlap, threshold):
                choices.setdefault(detection, {})[obj] = overlap
    return choices


def in_preference(choices: Overlaps, protocol: Protocol) -> Overlaps:
    """Each detection's objects, its favourite first."""
    return {detection: protocol.preference(objects) for detection, objects in choices.items()}


def best_then_first(overlaps: dict[Object, Fraction]) -> dict[Object, Fraction]:
    """M3: a detection prefers the object that it overlaps most. M6, VOC: of equals, the first listed."""
    return dict(sorted(overlaps.items(), key=itemgetter(1), reverse=True))


def best_then_last(overlaps: dict[Object, Fraction]) -> dict[Object, Fraction]:
    """M3, and M6 for COCO: of equals, the last listed."""
    return best_then_first(dict(reversed(overlaps.items())))


def ignored_objects(objects: Sequence[Object], size: SizeRange, protocol: Protocol) -> set[Object]:
    """Nobody has to find an exempt object, or (Z3) one outside the size range."""
    sized = zip(objects, areas(objects, protocol), strict=True)
    return {obj for obj, area in sized if exemption(obj, protocol) or not size.holds(area)}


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
    """R1: detections choose in rank order. M4: an object is taken once."""
    matches: Matches = {}
    taken: set[Object] = set()
    for detection, objects in choices.items():
        obj = protocol.candidates(protocol.flag_priority(objects, ignored), taken)
        if obj is not None:
            matches[detection] = obj
            if not is_reusable(obj, protocol):
                taken.add(obj)
    return matches
