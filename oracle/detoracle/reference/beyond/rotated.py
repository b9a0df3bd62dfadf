"""Rotated boxes: quadrilaterals, and the exact area that two of them share."""

from collections.abc import Iterator, Sequence
from math import tan

from gmpy2 import mpq

from ..boxes import Number
from ..overlap import exact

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
