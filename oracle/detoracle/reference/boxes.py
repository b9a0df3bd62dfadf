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
    """B1: four numbers mean a box only together with their layout."""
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


def to_layout(box: Box, layout: Layout) -> list[Number]:
    """B1, the other way."""
    x, y, width, height = box
    match layout:
        case "xywh":
            return [x, y, width, height]
        case "cxcywh":
            return [x + width / 2, y + height / 2, width, height]
        case "xyxy":
            return [x, y, x + width, y + height]
        case "yxyx":
            return [y, x, y + height, x + width]
        case "xxyy":
            return [x, x + width, y, y + height]


def normalised(box: Box, width: Number, height: Number) -> Box:
    """B2: a normalised box is in units of its image's width and height."""
    return Box(box.x / width, box.y / height, box.width / width, box.height / height)


def in_pixels(box: Box, width: Number, height: Number) -> Box:
    """B2, the other way."""
    return Box(box.x * width, box.y * height, box.width * width, box.height * height)


class Letterbox(NamedTuple):
    """B3: an image is scaled to fit a canvas, keeping its shape, and centred on it."""

    scale: Fraction
    left: Fraction
    top: Fraction

    @classmethod
    def fitting(cls, image: tuple[int, int], canvas: tuple[int, int]) -> "Letterbox":
        scale = min(Fraction(canvas[0], image[0]), Fraction(canvas[1], image[1]))
        return cls(scale, (canvas[0] - image[0] * scale) / 2, (canvas[1] - image[1] * scale) / 2)

    def apply(self, box: Box) -> Box:
        x, y, width, height = (value * self.scale for value in box)
        return Box(x + self.left, y + self.top, width, height)

    def undo(self, box: Box) -> Box:
        moved = (box.x - self.left, box.y - self.top, box.width, box.height)
        return Box(*(value / self.scale for value in moved))
