"""What only skips work on rotated boxes. A property test holds it to the plain clipper."""

from collections.abc import Iterable, Sequence
from math import inf, lcm
from typing import Any, NamedTuple

from gmpy2 import mpq

from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.scene import Detection, Object
from detoracle.shortcuts import Shortcuts

Points = list[tuple[int, int]]


class Outline(NamedTuple):
    """A box's corners as whole numbers, whose arithmetic needs no common divisors."""

    points: Points  # Clockwise. There are none unless it is convex, with four true corners.
    scale: int  # What they were multiplied by.
    shared: dict[tuple[Any, ...], mpq]  # The area that it shares with each box so far, by that one's values.


def list_plain_turns(values: Sequence[Any]) -> tuple[Any, Any, Any, Any]:
    """As `list_turns`, for eight numbers of any type, and without a call for each corner."""
    ax, ay, bx, by, cx, cy, dx, dy = values
    px, py, qx, qy, rx, ry, sx, sy = bx - ax, by - ay, cx - bx, cy - by, dx - cx, dy - cy, ax - dx, ay - dy
    return sx * py - sy * px, px * qy - py * qx, qx * ry - qy * rx, rx * sy - ry * sx


def find_outline(box: RotatedBox) -> Outline:
    """Its outline, which is kept with it. So is its area, which the whole numbers give sooner."""
    if (outline := vars(box).get("outline")) is None:
        values = box.values if len(box.values) == 8 else [value for point in box.corners for value in point]
        ratios = [value.as_integer_ratio() for value in values]
        scale = lcm(*[denominator for _, denominator in ratios])
        numbers = [numerator * (scale // denominator) for numerator, denominator in ratios]
        points, turns = list(zip(numbers[0::2], numbers[1::2], strict=True)), list_plain_turns(numbers)
        outline = Outline(points if min(turns) > 0 else points[::-1] if max(turns) < 0 else [], scale, {})
        vars(box).update(outline=outline, area=mpq(abs(turns[0] + turns[2]), 2 * scale**2))
    return outline


def measure_sides(polygon: Points, points: Points) -> list[list[int]]:
    """For the edge that ends at each corner, how far each point is on its inner side, times its length."""
    rows, (px, py) = [], polygon[-1]
    for x, y in polygon:
        dx, dy, offset = x - px, y - py, x * py - y * px
        rows.append([dx * b - dy * a - offset for a, b in points])
        px, py = x, y
    return rows


def sum_inner_edges(polygon: Points, sides: list[list[int]], with_common: bool) -> mpq:
    """The shoelace terms of the parts of a polygon's edges that lie in the other, or `with_common` on it."""
    total = mpq(0)
    for k, (x, y) in enumerate(polygon):
        enters: Any = 0
        leaves: Any = 1
        for row in sides:
            start, end = row[k - 1], row[k]
            if start <= 0 and end <= 0 and (start or end or not with_common):
                break
            if start < 0:
                enters = max(enters, mpq(start, start - end))
            elif end < 0:
                leaves = min(leaves, mpq(start, start - end))
        else:
            if enters < leaves:
                total += (leaves - enters) * (polygon[k - 1][0] * y - x * polygon[k - 1][1])
    return total


def intersect_outlines(a: Outline, b: Outline) -> mpq:
    """The area in two convex outlines. Its edge is made of the parts of theirs that lie in the other."""
    scale = lcm(a.scale, b.scale)
    first, second = (
        each.points
        if (factor := scale // each.scale) == 1
        else [(x * factor, y * factor) for x, y in each.points]
        for each in (a, b)
    )
    if min(map(max, in_first := measure_sides(first, second))) <= 0:
        return mpq(0)  # An edge parts them. So edges that lie on one line now run the same way.
    in_second = measure_sides(second, first)
    return (sum_inner_edges(first, in_second, True) + sum_inner_edges(second, in_first, False)) / (
        2 * scale**2
    )


class RotatedShortcuts(Shortcuts):
    def find_hull(self, thing: Object | Detection) -> Any:
        region: Any = self.find_region(thing)
        return region.hull

    def find_outside(self, things: Iterable[Object | Detection]) -> dict[str, set[Object | Detection]]:
        """Without limits of size, no area is needed."""
        if all(limits == (0, inf) for limits in self.size_ranges.values()):
            return {size: set() for size in self.size_ranges}
        return super().find_outside(things)

    def intersect(self, a: Any, b: Any) -> mpq:
        (left, top, right, bottom), other = a.hull, b.hull
        if right < other[0] or other[2] < left or bottom < other[1] or other[3] < top:
            return mpq(0)
        first, second = find_outline(a), find_outline(b)
        if not (first.points and second.points):
            return super().intersect(a, b)
        if (shared := first.shared.get(b.values, second.shared.get(a.values))) is None:
            shared = first.shared[b.values] = intersect_outlines(first, second)
        return shared
