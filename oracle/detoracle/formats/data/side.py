"""What every reader yields: one side of the comparison, with images and classes as its files name them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import isfinite
from typing import Literal, NamedTuple, get_args
from unicodedata import normalize

from detoracle.errors import InputError
from detoracle.formats.data.numbers import index_in
from detoracle.formats.problem import OptionalKey
from detoracle.formats.wording import quoted
from detoracle.reference.boxes import Box, Layout, from_layout
from detoracle.reference.scene import Coverage, Detection, Id, Image, Object

Role = Literal["gt", "dt"]
Format = Literal["coco", "voc", "yolo", "text", "table"]
Thing = Object | Detection
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
LARGEST_COORDINATE = 1e100
LARGEST_SIDE = 1e9  # Of an image.
LARGEST_NORMALISED = 2  # A box may reach out of its image, but not this far.
ORDER = "Are the arguments swapped? The ground truth comes first, then the results."


class Boxes(NamedTuple):
    """How a side writes its boxes."""

    layout: Layout
    normalised: bool = False
    yolo: bool = False  # The score comes last, and a longer line is a polygon.

    def __str__(self) -> str:
        return "yolo" if self.yolo else "normalised-" * self.normalised + self.layout


YOLO = Boxes("cxcywh", normalised=True, yolo=True)


def parse_boxes(text: str, role: Role) -> Boxes:
    prefix, _, layout = text.lower().rpartition("-")
    if text.lower() == "yolo":
        return YOLO
    if layout not in LAYOUTS or prefix not in ("", "normalised", "normalized"):
        raise InputError(
            f"--{role}-boxes {quoted(text)} is not a layout. Choose from: {', '.join(LAYOUTS)}, "
            "any of them after normalised-, or yolo."
        )
    return Boxes(layout, bool(prefix))


class Request(NamedTuple):
    """What a reader knows before it opens a file."""

    name: str
    role: Role
    boxes: Boxes | None

    def named_corners(self) -> Boxes:
        """Where the file names each corner, the option can only add that they are normalised."""
        if self.boxes and self.boxes.layout in ("xywh", "cxcywh"):
            raise InputError(
                f"{self.name} holds corners, so --{self.role}-boxes {self.boxes} does not fit it."
            )
        return Boxes("xyxy", bool(self.boxes and self.boxes.normalised))


class Row(NamedTuple):
    place: str  # Such as "a.txt, line ", which `number` completes.
    number: int
    image: str
    label: str
    values: Sequence[float]
    score: float = 1.0
    difficult: bool = False
    crowd: bool = False


@dataclass
class Side:
    name: str
    role: Role
    format: Format
    boxes: Boxes
    things: Sequence[Thing]
    place: Callable[[int], str]  # Where each thing stands in the files.
    images: dict[Id, Image]
    classes: dict[Id, str]  # Empty if the classes are bare numbers.
    categories: list[Id] = field(default_factory=list)  # Those that a COCO file lists, named or not.
    omit: frozenset[OptionalKey] = frozenset()
    coverage: Coverage | None = None

    def labels(self) -> dict[Id, None]:
        return dict.fromkeys([thing.label for thing in self.things])

    def first(self, key: Literal["image", "label"], value: Id) -> str:
        places = (
            self.place(index) for index, thing in enumerate(self.things) if getattr(thing, key) == value
        )
        return next(places, self.name)


def checked_box(values: Sequence[float], boxes: Boxes, role: Role, place: str, number: int) -> Box:
    x, y, width, height = box = from_layout(values, boxes.layout)
    limit = LARGEST_NORMALISED if boxes.normalised else LARGEST_COORDINATE
    if 0 <= width <= limit and 0 <= height <= limit and -limit <= x <= limit and -limit <= y <= limit:
        return box
    start = f"{place}{number}: the box {list(values)} has"
    if not all(abs(value) < LARGEST_COORDINATE for value in values):
        raise InputError(f"{start} a value that is NaN, infinite or too large.")
    fault = "a negative size" if width < 0 or height < 0 else "a value that is too large"
    raise InputError(f"{start} {fault}, read as {boxes}. --{role}-boxes sets the layout.")


def checked_score(score: float, place: str, number: int) -> float:
    if not isfinite(score):
        raise InputError(f"{place}{number}: the score is {score}.")
    return score


def stated_image(width: float | None, height: float | None, name: str | None, place: str) -> Image:
    """Tools write 0 or -1 for a side that they do not know."""
    sides = [None if side in (0, -1) else side for side in (width, height)]
    if not all(side is None or 1 <= side <= LARGEST_SIDE for side in sides):
        raise InputError(f"{place}: {width} x {height} is not a size in pixels, from 1 to 1e9.")
    return Image(sides[0], sides[1], name)


def extent(xs: Sequence[float], ys: Sequence[float]) -> Box:
    """The box around some points. A NaN among them, which min and max may pass over, spoils it."""
    spoiled = 0 * (sum(xs) + sum(ys))
    return Box(min(xs) + spoiled, min(ys), max(xs) - min(xs), max(ys) - min(ys))


def look_normalised(boxes: Iterable[Sequence[float]]) -> bool:
    """All the numbers are near the range from 0 to 1, and not all are whole."""
    fractional = False
    for values in boxes:
        if min(values) < -0.5 or max(values) > 1.5:
            return False
        fractional = fractional or any(value % 1 for value in values)
    return fractional


def tidy(name: str) -> str:
    """One spelling for class names that look the same."""
    return " ".join(normalize("NFC", name).split())


def side_of(rows: list[Row], images: dict[Id, Image], request: Request, format: Format, boxes: Boxes) -> Side:
    """Checks the rows of any format but COCO's. Classes that are all whole numbers are indices."""
    name, role, _ = request
    if not boxes.normalised and look_normalised(row.values for row in rows):
        raise InputError(
            f"{name}: no box is larger than a pixel or so. "
            f"If they are fractions of the image, give --{role}-boxes normalised-{boxes.layout}."
        )
    written = dict.fromkeys([row.label for row in rows])
    indices = {text: index for text in written if (index := index_in(text)) is not None}
    named = len(indices) < len(written)
    labels: dict[str, Id] = {text: tidy(text) if named else indices[text] for text in written}
    things: list[Thing] = []
    for place, number, image, label, values, score, difficult, crowd in rows:
        if not image or labels[label] == "":
            raise InputError(f"{place}{number}: the {'class' if image else 'image'} has no name.")
        box = checked_box(values, boxes, role, place, number)
        if role == "gt":
            things.append(Object(image, labels[label], box, crowd=crowd, difficult=difficult))
        else:
            things.append(Detection(image, labels[label], box, checked_score(score, place, number)))
    places, numbers = [row.place for row in rows], [row.number for row in rows]
    classes: dict[Id, str] = {label: str(label) for label in labels.values() if named}
    return Side(name, role, format, boxes, things, lambda k: f"{places[k]}{numbers[k]}", images, classes)
