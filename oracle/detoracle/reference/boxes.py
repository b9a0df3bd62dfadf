"""Boxes and their layouts. Every conversion is exact when it is given fractions."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

Number = float | Fraction
Layout = Literal["xyxy", "xywh", "cxcywh", "yxyx", "xxyy"]


class Box(NamedTuple):
    x: Number
    y: Number
    width: Number
    height: Number

    @property
    def area(self) -> Number:
        return self.width * self.height


def from_layout(values: Sequence[Number], layout: Layout) -> Box:
    """B1: the box that four numbers mean in this layout."""
    match layout:
        case "xywh":
            return Box(*values)
        case "cxcywh":
            cx, cy, width, height = values
            return Box(cx - width / 2, cy - height / 2, width, height)
        case "xyxy":
            x1, y1, x2, y2 = values
        case "yxyx":
            y1, x1, y2, x2 = values
        case "xxyy":
            x1, x2, y1, y2 = values
    return Box(x1, y1, x2 - x1, y2 - y1)


def normalise(box: Box, width: Number, height: Number) -> Box:
    """B2: the box in units of its image's width and height."""
    return Box(box.x / width, box.y / height, box.width / width, box.height / height)


def letterbox(box: Box, image: tuple[int, int], canvas: tuple[int, int]) -> Box:
    """B3: the box after its image is scaled to fit the canvas, and centred on it."""
    scale = min(Fraction(canvas[0], image[0]), Fraction(canvas[1], image[1]))
    left, top = (canvas[0] - image[0] * scale) / 2, (canvas[1] - image[1] * scale) / 2
    return Box(left + box.x * scale, top + box.y * scale, box.width * scale, box.height * scale)
