"""The ways to write a rotated box as numbers: its corners, or a point, two sides and an angle."""

from cmath import phase, rect
from collections.abc import Sequence
from math import atan2, degrees, dist, radians

from detoracle.errors import InputError, refuse_unknown
from detoracle.problem import FARTHEST
from detoracle.reference.beyond.rotated import RotatedBox, list_turns, measure_signed_area
from detoracle.rotated_shortcuts import list_plain_turns

# After `corners`, the point is the centre; the top left before a turn about the centre; or the first corner.
LAYOUTS = ("corners", "cxcywha", "xywha", "pivot-xywha")
ANGLES = ("radians", "degrees", "radians-ccw", "degrees-ccw")


def check_angle(name: str) -> str:
    if name.lower() not in ANGLES:
        raise refuse_unknown("angle", name, ANGLES)
    return name.lower()


def is_rectangle(box: RotatedBox) -> bool:
    if len(box.values) == 5:
        return True
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = box.corners
    return (ax + cx, ay + cy) == (bx + dx, by + dy) and (bx - ax) * (dx - ax) + (by - ay) * (dy - ay) == 0


def is_concave(box: RotatedBox) -> bool:
    if len(box.values) == 5:
        return False
    turns = list_turns(box.corners)
    return min(turns) < 0 < max(turns)


def is_anticlockwise(box: RotatedBox) -> bool:
    return len(box.values) == 8 and measure_signed_area(box.corners) < 0


def list_sides(box: RotatedBox) -> list[float]:
    """The lengths of its sides, the width and the height first."""
    if len(box.values) == 5:
        return [float(side) for side in box.values[2:4]]
    points = [*zip(box.values[0::2], box.values[1::2], strict=True)]
    return [dist(points[k], points[k - 3]) for k in range(4)]


def list_lines(box: RotatedBox) -> set[tuple[float, float]]:
    """The lines of its edges, each as a rounded direction and distance from the origin."""
    points, lines = [complex(float(x), float(y)) for x, y in box.corners], set()
    for start, end in zip(points, points[1:] + points[:1], strict=True):
        turn = phase(end - start)
        lines.add((round(degrees(turn) % 180, 3) % 180, round(abs((start * rect(1, -turn)).imag), 4)))
    return lines


def describe_rectangle(box: RotatedBox) -> list[float]:
    """A rectangle's centre, width, height and clockwise degrees."""
    if len(box.values) == 5:
        return [*map(float, box.values)]
    (ax, ay), (bx, by), (cx, cy), _ = box.corners
    angle = degrees(atan2(by - ay, bx - ax))
    return [float((ax + cx) / 2), float((ay + cy) / 2), *list_sides(box)[:2], angle]


def write_rotated_box(box: RotatedBox, layout: str, angle: str = ANGLES[0]) -> list[float]:
    """Its numbers in this layout. For any but `corners` it must be a rectangle."""
    if layout == "corners":
        return [float(value) for corner in box.corners for value in corner]
    x, y, width, height, turn = describe_rectangle(box)
    if layout == "xywha":
        x, y = x - width / 2, y - height / 2
    elif layout == "pivot-xywha":
        x, y = map(float, RotatedBox((x, y, width, height, turn)).corners[0])
    turn = 0 - turn if angle.endswith("-ccw") else turn
    return [x, y, width, height, radians(turn) if angle.startswith("radians") else turn]


def read_rotated_box(values: Sequence[float], layout: str, angle: str = ANGLES[0]) -> RotatedBox:
    """The box that these numbers mean. Raises InputError, without a place, if they mean none."""

    def refuse(fault: str) -> InputError:
        return InputError(f"the box {list(values)} {fault}")

    if len(values) != (count := 8 if layout == "corners" else 5):
        raise refuse(f"has {len(values)} numbers, and the layout {layout} has {count}.")
    if not sum(map(abs, values)) <= 8 * FARTHEST:
        raise refuse("has a value that is NaN, infinite or too large.")
    if layout == "corners":
        box, turns = RotatedBox(tuple(values)), list_plain_turns(values)  # Floats spare most the exact test.
        if min(turns) <= 0 <= max(turns) and box.crosses_itself():
            raise refuse("crosses itself. Its corners must go round it in order.")
        return box
    x, y, width, height, turn = values
    if min(width, height) < 0:
        raise refuse("has a negative size.")
    turn = degrees(turn) if angle.startswith("radians") else turn
    turn = 0 - turn if angle.endswith("-ccw") else turn
    if layout == "xywha":
        x, y = x + width / 2, y + height / 2
    elif layout == "pivot-xywha":
        x, y = map(float, RotatedBox((x, y, width, height, turn)).corners[2])
    return RotatedBox((x, y, width, height, turn))
