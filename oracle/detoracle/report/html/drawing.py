"""Boxes of any size, placed on a small canvas."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from detoracle.reference.beyond.keypoints import Pose
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Image

WIDTH, TALLEST, MARGIN = 360, 250, 18
SMALLEST = 3  # A box that would be thinner than this is widened, so that it can be seen.
LETTER, LINE = 6.2, 12
MOST_MARKS, MOST_LABELS = 120, 14
MOST_COLUMNS, MOST_STRIPS = 40, 400


class Mark(NamedTuple):
    box: Box
    style: str  # object, missed or flagged; a detection's outcome; or box.
    label: str
    tip: str = ""
    took: Box | None = None
    shape: Mask | Pose | None = None


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def meets(self, other: "Rect") -> bool:
        sides = zip(self.centre, other.centre, self[2:], other[2:], strict=True)
        return all(abs(a - b) < (size_a + size_b) / 2 for a, b, size_a, size_b in sides)


class Shape(NamedTuple):
    mark: Mark
    rect: Rect
    label: Rect | None
    took: Rect | None
    pixels: Sequence[Rect] = ()
    keypoints: Sequence[Rect] = ()


class Drawing(NamedTuple):
    title: str
    canvas: Rect
    frame: Rect | None
    shapes: list[Shape]


def upright(box: Box) -> Rect:
    x, y, width, height = map(float, box)
    return Rect(x + min(width, 0), y + min(height, 0), abs(width), abs(height))


def label_place(text: str, rect: Rect, canvas: Rect, taken: Sequence[Rect]) -> Rect | None:
    """The first free place around the box."""
    width, bottom, right = len(text) * LETTER + 2, rect.y + rect.height, rect.x + rect.width
    corners = [
        (rect.x, rect.y - LINE - 1),
        (rect.x, bottom + 1),
        (right + 3, rect.y),
        (rect.x + 3, rect.y + 1),
    ]
    for x, y in [*corners, (rect.x, bottom + LINE + 2), (right + 3, rect.y + LINE + 1)]:
        place = Rect(max(1, min(x, canvas.width - width - 1)), y, width, LINE)
        if 0 <= y <= canvas.height - LINE and not any(map(place.meets, taken)):
            return place
    return None


def strips(mask: Mask) -> list[Box]:
    """Equal runs in neighbouring columns are one strip. Of a wide mask, only some columns are read."""
    step = max(1, int(mask.bounds.width) // MOST_COLUMNS)
    ending: dict[tuple[int, int, int], int] = {}  # By a strip's right edge and its rows, its left edge.
    for x, top, bottom in mask.runs():
        if (x - mask.bounds.x) % step == 0:
            ending[x + step, top, bottom] = ending.pop((x, top, bottom), x)
    return [Box(left, top, right - left, bottom - top) for (right, top, bottom), left in ending.items()]


def parts(mark: Mark) -> list[Box]:
    """Its mask's strips, or its keypoints. Those of an object that are not labelled are left out."""
    if isinstance(mark.shape, Pose):
        every = mark.style not in ("object", "missed", "flagged")
        return [Box(x, y, 0, 0) for x, y, seen in zip(*mark.shape, strict=True) if seen or every]
    return strips(mark.shape)[:MOST_STRIPS] if mark.shape else []


def drawn(title: str, marks: Sequence[Mark], image: Image | None = None) -> Drawing:
    """The marks that matter most come first. Given an image with a size, its frame is drawn too."""
    if len(marks) > MOST_MARKS:
        title, marks = f"{title} ({MOST_MARKS} of {len(marks):,} boxes)".strip(), marks[:MOST_MARKS]
    frame = Box(0, 0, image.width, image.height) if image and image.width and image.height else None
    inner = [parts(mark) for mark in marks]
    rects = [upright(box) for box in [*(mark.box for mark in marks), *chain(*inner), frame] if box] or [
        Rect(0, 0, 0, 0)
    ]
    left, top = min(r.x for r in rects), min(r.y for r in rects)
    wide, tall = max(r.x - left + r.width for r in rects), max(r.y - top + r.height for r in rects)
    room = WIDTH - 2 * MARGIN
    unit = max(wide / room, tall / (TALLEST if len(rects) > 2 or frame else TALLEST / 2)) or 1
    canvas = Rect(0, 0, WIDTH, max(tall / unit, SMALLEST) + 2 * MARGIN + LINE)

    def placed(box: Box, least: float = SMALLEST) -> Rect:
        x, y, width, height = upright(box)
        x, y = (WIDTH - wide / unit) / 2 + (x - left) / unit, MARGIN + (y - top) / unit
        return Rect(x, y, max(width / unit, least), max(height / unit, least))

    shapes, labels = [], list[Rect]()
    for mark, boxes in zip(marks, inner, strict=True):
        rect = placed(mark.box)
        wanted = mark.label and len(labels) < MOST_LABELS
        label = label_place(mark.label, rect, canvas, labels) if wanted else None
        labels += [label] if label else []
        within = [placed(box, 0) for box in boxes]
        pixels, keypoints = ([], within) if isinstance(mark.shape, Pose) else (within, [])
        shapes.append(Shape(mark, rect, label, mark.took and placed(mark.took), pixels, keypoints))
    # Small boxes go on top, where the pointer can reach them; of equal ones, those that matter most.
    shapes = sorted(shapes, key=lambda shape: shape.rect.width * shape.rect.height)[::-1]
    return Drawing(title, canvas, frame and placed(frame), shapes)
