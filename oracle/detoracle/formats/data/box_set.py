"""What every reader yields, and the checks that all formats share."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import isfinite, isnan, nan, tau
from typing import Literal, NamedTuple, get_args
from unicodedata import normalize

from detoracle.errors import InputError
from detoracle.formats.data.numbers import parse_index
from detoracle.formats.data.reading import Reading
from detoracle.geometry.rotated_layouts import ANGLES, read_rotated_box
from detoracle.problem import OptionalKey
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.scene import Box, Detection, Id, Image, Layout, Object, from_layout
from detoracle.wording import count_noun, quote

Role = Literal["gt", "dt"]
Annotation = Object | Detection
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
LARGEST_COORDINATE = 1e100
LARGEST_SIDE = 1e9  # Of an image.
LARGEST_NORMALISED = 2  # A box may reach out of its image, but not this far.
SWAPPED_HINT = "Are the arguments swapped? The ground truth comes first, then the results."
POSE_HINT = "Give --{role}-names a YAML file that has kpt_shape, or --{role}-boxes yolo if they are polygons."


class BoxFormat(NamedTuple):
    """How a side writes its boxes."""

    layout: Layout
    normalised: bool = False
    yolo: bool = False  # The score comes last, and a longer line is a polygon.
    rotated: str = ""  # The layout of rotated boxes. `layout` is then that of the boxes around them.

    @property
    def length(self) -> int:
        """How many numbers a box has."""
        return 8 if self.rotated == "corners" else 5 if self.rotated else 4

    def __str__(self) -> str:
        if self.rotated:
            return f"normalised-{self.rotated}" if self.normalised else self.rotated
        return "yolo" if self.yolo else f"normalised-{self.layout}" if self.normalised else self.layout


YOLO = BoxFormat("cxcywh", normalised=True, yolo=True)


def parse_boxes(text: str, role: Role) -> BoxFormat:
    prefix, _, layout = text.lower().rpartition("-")
    if text.lower() == "yolo":
        return YOLO
    if layout not in LAYOUTS or prefix not in ("", "normalised", "normalized"):
        raise InputError(
            f"--{role}-boxes {quote(text)} is not a layout. Choose from: {', '.join(LAYOUTS)}, "
            "any of them after normalised-, or yolo."
        )
    return BoxFormat(layout, bool(prefix))


class Request(NamedTuple):
    """What a reader knows of its side before it opens a file."""

    name: str
    role: Role
    boxes: BoxFormat | None
    columns: str | None
    is_folder: bool
    reading: Reading

    def choose_corner_format(self) -> BoxFormat:
        """The format of a file that names each corner. The option can only add that they are normalised."""
        if self.boxes and self.boxes.layout in ("xywh", "cxcywh"):
            raise InputError(f"{self.name} holds corners, which --{self.role}-boxes {self.boxes} is not.")
        return BoxFormat("xyxy", bool(self.boxes and self.boxes.normalised))


class Row(NamedTuple):
    place: str  # Such as "a.txt, line 3".
    image: str
    label: str
    values: Sequence[float]
    score: float = 1.0
    difficult: bool = False
    crowd: bool = False


@dataclass(frozen=True)
class BoxSet:
    """The objects or the detections, with images and classes as their files name them."""

    name: str
    role: Role
    format: str  # Such as coco, voc, devkit, yolo, text or table.
    boxes: BoxFormat
    annotations: Sequence[Annotation]
    place: Callable[[int], str]  # Where each item stands in the files.
    images: dict[Id, Image]
    classes: dict[Id, str]  # Empty if the classes are bare numbers.
    categories: list[Id] = field(default_factory=list)  # Those that a COCO file lists, named or not.
    omit: frozenset[OptionalKey] = frozenset()
    coverage: Coverage | None = None
    parents: frozenset[Id] = frozenset()  # Categories that are the supercategory of others.
    keypoints: int = 0  # How many each object has, if the file says.
    pose_boxes: Mapping[Annotation, Box] = field(default_factory=dict)  # If YOLO's polygons may be poses.
    # Each value in a table's image or class column, with what a rival column says in its rows.
    rivals: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)

    @cached_property
    def labels(self) -> Counter[Id]:
        """How often each class is used, in order of first use."""
        return Counter([item.label for item in self.annotations])

    def get_name(self, label: Id) -> Id:
        return self.classes.get(label, label)

    def find_place(self, key: Literal["image", "label"], value: Id) -> str:
        """Where the image or class first occurs in the files."""
        indices = (k for k, item in enumerate(self.annotations) if getattr(item, key) == value)
        return next(map(self.place, indices), self.name)


def parse_box(values: Sequence[float], boxes: BoxFormat, role: Role, place: str) -> Box:
    x, y, width, height = box = from_layout(values, boxes.layout)
    limit = LARGEST_NORMALISED if boxes.normalised else LARGEST_COORDINATE
    if 0 <= width <= limit and 0 <= height <= limit and -limit <= x <= limit and -limit <= y <= limit:
        return box
    start = f"{place}: the box {list(values)} has"
    if not all(abs(value) < LARGEST_COORDINATE for value in values):
        raise InputError(f"{start} a value that is NaN, infinite or too large.")
    fault = "a negative size" if width < 0 or height < 0 else "a value that is too large"
    raise InputError(f"{start} {fault}, read as {boxes}. --{role}-boxes sets the layout.")


def parse_rotated_box(values: Sequence[float], layout: str, request: Request, place: str) -> RotatedBox:
    """The box. Unless --angle says otherwise, its angle is in radians, and so less than a whole turn."""
    angle = request.reading.options.angle
    if not angle and len(values) == 5 and layout != "corners" and abs(values[4]) > tau + 0.01:
        raise InputError(f"{place}: the angle {values[4]:g} seems to be in degrees. Give --angle.")
    try:
        return read_rotated_box(values, layout, angle or ANGLES[0])
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def check_score(score: float, place: str) -> float:
    if not isfinite(score):
        raise InputError(f"{place}: the score is {score}.")
    return score


def build_image(width: float | None, height: float | None, name: str | None, place: str) -> Image:
    """The image, with a checked size. Tools write 0 or -1 for a side that they do not know."""
    sides = [None if side in (0, -1) else side for side in (width, height)]
    if not all(side is None or 1 <= side <= LARGEST_SIDE for side in sides):
        raise InputError(f"{place}: {width} x {height} is not a size in pixels, from 1 to 1e9.")
    return Image(sides[0], sides[1], name)


def bound_points(xs: Sequence[float], ys: Sequence[float]) -> Box:
    """The box around some points. It has a NaN if they do, which min and max may pass over."""
    left = nan if isnan(sum(xs) + sum(ys)) else min(xs)
    return Box(left, min(ys), max(xs) - min(xs), max(ys) - min(ys))


def note_outlines(count: int, request: Request, advice: str = "") -> None:
    if count:
        shapes = count_noun(count, "polygon or rotated shape")
        request.reading.note(
            f"{request.name}: took the upright box around {shapes}, for overlaps too.{advice}"
        )


def look_normalised(boxes: Iterable[Sequence[float]]) -> bool:
    """Whether all the numbers are near the range from 0 to 1, and not all are whole."""
    fractional = False
    for values in boxes:
        if min(values) < -0.5 or max(values) > 1.5:
            return False
        fractional = fractional or any(value % 1 for value in values)
    return fractional


def normalise_name(name: str) -> str:
    """One spelling for class names that look the same."""
    return " ".join(normalize("NFC", name).split())


def build_box_set(
    rows: list[Row], images: dict[Id, Image], request: Request, format: str, boxes: BoxFormat
) -> BoxSet:
    """The checked rows of any format but COCO's. Classes that are all whole numbers are indices."""
    written = dict.fromkeys([row.label for row in rows])
    indices = {text: index for text in written if (index := parse_index(text)) is not None}
    named = len(indices) < len(written)
    labels: dict[str, Id] = {text: normalise_name(text) if named else indices[text] for text in written}
    annotations: list[Annotation] = []
    for place, image, label, values, score, difficult, crowd in rows:
        if not image or labels[label] == "":
            raise InputError(f"{place}: the {'class' if image else 'image'} has no name.")
        shape = parse_rotated_box(values, boxes.rotated, request, place) if boxes.rotated else None
        box = parse_box(shape.hull if shape else values, boxes, request.role, place)
        if request.role == "gt":
            annotations.append(Object(image, labels[label], box, None, crowd, difficult, shape=shape))
        else:
            annotations.append(Detection(image, labels[label], box, check_score(score, place), shape=shape))
    find_place = [row.place for row in rows].__getitem__
    classes: dict[Id, str] = {label: str(label) for label in labels.values() if named}
    return BoxSet(request.name, request.role, format, boxes, annotations, find_place, images, classes)
