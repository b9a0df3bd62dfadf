"""How much two boxes overlap."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING

from .boxes import Box
from .flags import is_crowd
from .scene import Detection, Object

if TYPE_CHECKING:
    from .protocols import Protocol

Corners = tuple[int, int, int, int]  # left, top, right, bottom
Overlaps = dict[Detection, dict[Object, Fraction]]


def on_one_grid(boxes: Iterable[Box], pixel_offset: int) -> list[Corners]:
    """B4: continuous boxes end at their far corner; inclusive ones cover that pixel too.

    An overlap does not change with scale, so the boxes are scaled until every coordinate is an integer.
    """
    ratios = [value.as_integer_ratio() for box in boxes for value in box]
    scale = lcm(*{denominator for _, denominator in ratios})
    scaled = [numerator * (scale // denominator) for numerator, denominator in ratios]
    pixel = pixel_offset * scale
    sides = zip(scaled[0::4], scaled[1::4], scaled[2::4], scaled[3::4], strict=True)
    return [(x, y, x + width + pixel, y + height + pixel) for x, y, width, height in sides]


def area(box: Corners) -> int:
    left, top, right, bottom = box
    return (right - left) * (bottom - top)


def intersection(a: Corners, b: Corners) -> int:
    """B5: boxes that only touch share nothing, and neither does a box without area."""
    if a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]:
        return 0
    return (min(a[2], b[2]) - max(a[0], b[0])) * (min(a[3], b[3]) - max(a[1], b[1]))


def iou(a: Corners, b: Corners) -> Fraction:
    """O1: the intersection over the union."""
    shared = intersection(a, b)
    return Fraction(shared, area(a) + area(b) - shared) if shared else Fraction(0)


def ioa(detection: Corners, crowd: Corners) -> Fraction:
    """O2: the share of the detection that lies on the crowd."""
    shared = intersection(detection, crowd)
    return Fraction(shared, area(detection)) if shared else Fraction(0)


class BoxIndex:
    """Numbered boxes from left to right, so that those which intersect a box are found without trying all."""

    def __init__(self, boxes: Iterable[tuple[int, Corners]]) -> None:
        self.rows = sorted([(*box, number) for number, box in boxes if area(box)])
        self.widest = max([right - left for left, _, right, _, _ in self.rows], default=0)

    def intersecting(self, box: Corners) -> list[int]:
        left, top, right, bottom = box
        near = self.rows[bisect_left(self.rows, (left - self.widest,)) : bisect_left(self.rows, (right,))]
        return [k for _, y1, x2, y2, k in near if left < x2 and top < y2 and y1 < bottom] if area(box) else []


def box_overlaps(detections: Sequence[Detection], objects: Sequence[Object], protocol: Protocol) -> Overlaps:
    """Every overlap above zero between the detections and the objects of one image and class."""
    boxes = [detection.box for detection in detections] + [obj.box for obj in objects]
    corners = on_one_grid(boxes, protocol.pixel_offset)
    found = BoxIndex(enumerate(corners[: len(detections)]))
    overlaps: Overlaps = {}
    for obj, box in zip(objects, corners[len(detections) :], strict=True):
        measure = protocol.crowd_overlap if is_crowd(obj, protocol) else protocol.overlap
        for k in found.intersecting(box):
            overlaps.setdefault(detections[k], {})[obj] = measure(corners[k], box)
    return overlaps
