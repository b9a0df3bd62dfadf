"""What is scored. Objects and detections compare by identity: two equal boxes are still two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple

Id = int | str  # S3: only a name.
Number = float | Fraction  # Every conversion of a box is exact when it is given fractions.
Layout = Literal["xyxy", "xywh", "cxcywh", "yxyx", "xxyy"]


class Box(NamedTuple):
    x: Number
    y: Number
    width: Number
    height: Number

    @property
    def area(self) -> Number:
        return self.width * self.height


class Image(NamedTuple):
    width: float | None = None
    height: float | None = None
    name: str | None = None


@dataclass(eq=False, slots=True)
class Object:
    image: Id
    label: Id
    box: Box
    area: float | None = None  # Z2: its size, if the file gives one.
    crowd: bool = False
    difficult: bool = False
    ignore: bool = False
    id: Id | None = None  # S3: no rule reads it.
    shape: Any = None  # A mask or keypoints. S5: no box rule reads it.


@dataclass(eq=False, slots=True)
class Detection:
    image: Id
    label: Id
    box: Box
    score: float
    area: float | None = None  # I3: only a mask or a pose has one.
    id: int | None = None  # Its place in the input, for reports.
    shape: Any = None


@dataclass(frozen=True, eq=False)
class Scene:
    """A data set with its detections. Everything keeps the order of its file."""

    images: Mapping[Id, Image]
    classes: Mapping[Id, str]
    objects: Sequence[Object]
    detections: Sequence[Detection]
    coverage: Any = None  # Which classes were looked for in each image, in beyond/federated.py.
    confusions: Any = None  # The pixel counts of label maps, in beyond/label_maps.py.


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
