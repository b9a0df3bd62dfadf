"""Rotated boxes: the exact area that two quadrilaterals share, and DOTA's protocol."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import radians, tan
from typing import Any

from gmpy2 import mpq

from ..curves import Figures
from ..evaluate import Protocol
from ..overlap import Overlaps, exact
from ..protocols import VOC2007
from ..scene import Box, Detection, Number, Object, Scene

Point = tuple[mpq, mpq]
Polygon = Sequence[Point]


def find_corners(cx: Number, cy: Number, width: Number, height: Number, angle: float) -> Polygon:
    """Q2: the corners of a rectangle whose width points along (cos angle, sin angle), in radians."""
    # These are rational and their squares sum to 1, so the sides are exact. The angle is within 1e-15.
    t = exact(tan(angle / 2))
    cos, sin = (1 - t * t) / (1 + t * t), 2 * t / (1 + t * t)
    x, y, across, down = exact(cx), exact(cy), exact(width) / 2, exact(height) / 2
    offsets = [(-across, -down), (across, -down), (across, down), (-across, down)]
    return [(x + dx * cos - dy * sin, y + dx * sin + dy * cos) for dx, dy in offsets]


def list_edges(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, [*polygon[1:], *polygon[:1]], strict=True)


def measure_turn(a: Point, b: Point, c: Point) -> mpq:
    """Twice the area of a triangle: positive if its corners run clockwise on screen, and else negative."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def list_turns(quadrilateral: Polygon) -> list[mpq]:
    a, b, c, d = quadrilateral
    return [measure_turn(d, a, b), measure_turn(a, b, c), measure_turn(b, c, d), measure_turn(c, d, a)]


def measure_signed_area(polygon: Polygon) -> mpq:
    """The shoelace formula: positive if the corners run clockwise on screen."""
    return sum((x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in list_edges(polygon)), mpq(0)) / 2


def measure_area(polygon: Polygon) -> mpq:
    """Q1: the area, whichever way the corners run."""
    return abs(measure_signed_area(polygon))


def clip_polygon(polygon: Polygon, start: Point, end: Point) -> Polygon:
    """The part of a polygon that is on the line from `start` to `end`, or to its right on screen."""
    sides = [measure_turn(start, end, point) for point in polygon]
    kept = []
    for k, (point, side) in enumerate(zip(polygon, sides, strict=True)):
        (x, y), side_before = polygon[k - 1], sides[k - 1]
        if side_before < 0 < side or side < 0 < side_before:
            share = side_before / (side_before - side)
            kept.append((x + share * (point[0] - x), y + share * (point[1] - y)))
        if side >= 0:
            kept.append(point)
    return kept


def split_convex(quadrilateral: Polygon) -> list[Polygon]:
    """Its convex parts, each clockwise: itself, or the triangles on either side of its hollow corner."""
    corners = list(quadrilateral if measure_signed_area(quadrilateral) > 0 else reversed(quadrilateral))
    for k in range(4):
        before, corner, after, opposite = corners[k:] + corners[:k]
        if measure_turn(before, corner, after) < 0:
            return [[corner, after, opposite], [corner, opposite, before]]
    return [corners]


def intersect_quadrilaterals(a: Polygon, b: Polygon) -> mpq:
    """Q3: the area in both. It is what remains of one when all outside the other's edges is cut off."""
    shared = mpq(0)
    for part in split_convex(b) if measure_area(b) else []:
        inside = a
        for start, end in list_edges(part):
            inside = clip_polygon(inside, start, end)
        shared += measure_area(inside)
    return shared


@dataclass(frozen=True)
class RotatedBox:
    """Eight numbers, the x and y of each corner; or five: cx, cy, width, height and clockwise degrees."""

    values: tuple[Number, ...]

    @cached_property
    def corners(self) -> Polygon:
        if len(self.values) == 8:
            numbers = [*map(exact, self.values)]
            return list(zip(numbers[0::2], numbers[1::2], strict=True))
        cx, cy, width, height, degrees = self.values
        quarters, rest = divmod(degrees, 90)  # Q2: a quarter turn only swaps the sides, so it is exact.
        sides, first = ((height, width) if quarters % 2 else (width, height)), int(quarters % 4)
        corners = find_corners(cx, cy, *sides, radians(rest))
        return [*corners[first:], *corners[:first]]

    @cached_property
    def area(self) -> mpq:
        return measure_area(self.corners)

    @cached_property
    def hull(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of the upright box around it."""
        numbers = self.values if len(self.values) == 8 else [v for point in self.corners for v in point]
        xs, ys = numbers[0::2], numbers[1::2]
        return float(min(xs)), float(min(ys)), float(max(xs)), float(max(ys))

    @property
    def bounds(self) -> Box:
        left, top, right, bottom = self.hull
        return Box(left, top, right - left, bottom - top)

    def crosses_itself(self) -> bool:
        """Q1: whether it is a bow tie, which turns one way at two corners and the other way at two."""
        turns = sorted(list_turns(self.corners))
        return turns[1] < 0 < turns[2]


def find_rotated_box(thing: Object | Detection) -> RotatedBox:
    """Its rotated box. An upright box is one at the angle 0."""
    if isinstance(thing.shape, RotatedBox):
        return thing.shape
    x, y, width, height = map(exact, thing.box)
    return RotatedBox((x, y, x + width, y, x + width, y + height, x, y + height))


class Rotated(Protocol):
    def find_region(self, thing: Object | Detection) -> Any:
        return find_rotated_box(thing)

    def measure_area(self, region: Any) -> mpq:
        return mpq(region.area)

    def intersect(self, a: Any, b: Any) -> mpq:
        """Q3: the area in both rotated boxes. IoU follows from it as for upright ones."""
        return intersect_quadrilaterals(a.corners, b.corners)

    def measure_size(self, thing: Object | Detection) -> mpq | float:
        """Q4: its `area` field, or else the area of the rotated box, and not of the box around it."""
        return find_rotated_box(thing).area if thing.area is None else thing.area


@dataclass(frozen=True, eq=False, kw_only=True)
class Dota(Rotated):
    must_exceed: bool = True  # Q5
    zero_if_detected: bool = True  # Q6

    def rank(self, detections: Sequence[Detection]) -> list[Detection]:
        """R2: the devkit's sort is unstable, so any order of ties will do. Ours is as listed."""
        if self.score_tie == "any":
            return sorted(detections, key=lambda d: d.score, reverse=True)
        return super().rank(detections)

    def find_candidates(self, overlaps: Overlaps, threshold: mpq) -> Overlaps:
        """Q5: for each detection, the objects whose overlap exceeds the threshold."""
        if self.must_exceed:
            overlaps = {d: {o: v for o, v in row.items() if v != threshold} for d, row in overlaps.items()}
        return super().find_candidates(overlaps, threshold)

    def score_class(self, scene: Scene, places: dict[Detection, int], score_threshold: float) -> Figures:
        """Q6: a class with detections and nothing to find scores 0, and stays in the mean."""
        figures = super().score_class(scene, places, score_threshold)
        if self.zero_if_detected and scene.detections and not (figures["TP"] or figures["FN"]):
            thresholds = (None, *self.iou_thresholds)
            return figures | {name: mpq(0) for name, f in self.figures.items() if f.threshold in thresholds}
        return figures


DOTA = replace(
    Dota(**vars(VOC2007)),
    geometry="rotated",
    pixel_offset=0,
    score_tie="any",
    unspecified=("Q6",),
    hazards=(),
)
