"""Boxes of any size, placed on a small canvas."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from detoracle.geometry import find_shape_geometry
from detoracle.geometry.boxes import Picture
from detoracle.reference.scene import Box, Image

WIDTH, TALLEST, MARGIN = 360, 250, 18
SMALLEST = 3  # A box that would be thinner than this is widened, so that it can be seen.
LETTER, LINE = 6.2, 12
MOST_MARKS, MOST_LABELS = 120, 14


class Mark(NamedTuple):
    box: Box
    style: str  # object, missed or flagged; a detection's outcome; or box.
    label: str
    tip: str = ""
    took: Box | None = None
    shape: Any = None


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
    outline: Sequence[Rect] = ()


class Drawing(NamedTuple):
    title: str
    canvas: Rect
    frame: Rect | None
    shapes: list[Shape]


def make_rect(box: Box) -> Rect:
    x, y, width, height = map(float, box)
    return Rect(x + min(width, 0), y + min(height, 0), abs(width), abs(height))


def place_label(text: str, rect: Rect, canvas: Rect, taken: Sequence[Rect]) -> Rect | None:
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


def draw_shape(mark: Mark) -> Picture:
    geometry = find_shape_geometry(mark.shape)
    return geometry.draw_shape(mark.shape, mark.style in ("object", "missed", "flagged"))


def draw_marks(title: str, marks: Sequence[Mark], image: Image | None = None) -> Drawing:
    """The marks on a canvas, those that matter most first, in the frame of the image if it has a size."""
    if len(marks) > MOST_MARKS:
        title, marks = f"{title} ({MOST_MARKS} of {len(marks):,} boxes)".strip(), marks[:MOST_MARKS]
    frame = Box(0, 0, image.width, image.height) if image and image.width and image.height else None
    pictures = [*map(draw_shape, marks)]
    parts = [box for picture in pictures for box in (*picture.areas, *picture.points)]
    rects = [make_rect(box) for box in [*(mark.box for mark in marks), *parts, frame] if box] or [
        Rect(0, 0, 0, 0)
    ]
    left, top = min(r.x for r in rects), min(r.y for r in rects)
    wide, tall = max(r.x - left + r.width for r in rects), max(r.y - top + r.height for r in rects)
    room = WIDTH - 2 * MARGIN
    unit = max(wide / room, tall / (TALLEST if len(rects) > 2 or frame else TALLEST / 2)) or 1
    canvas = Rect(0, 0, WIDTH, max(tall / unit, SMALLEST) + 2 * MARGIN + LINE)

    def place_box(box: Box, least: float = SMALLEST) -> Rect:
        x, y, width, height = make_rect(box)
        x, y = (WIDTH - wide / unit) / 2 + (x - left) / unit, MARGIN + (y - top) / unit
        return Rect(x, y, max(width / unit, least), max(height / unit, least))

    shapes, labels = [], list[Rect]()
    for mark, picture in zip(marks, pictures, strict=True):
        rect = place_box(mark.box)
        wanted = mark.label and len(labels) < MOST_LABELS
        label = place_label(mark.label, rect, canvas, labels) if wanted else None
        labels += [label] if label else []
        drawn = ([place_box(box, 0) for box in boxes] for boxes in picture)
        shapes.append(Shape(mark, rect, label, mark.took and place_box(mark.took), *drawn))
    # Small boxes go on top, where the pointer can reach them; of equal ones, those that matter most.
    shapes = sorted(shapes, key=lambda shape: shape.rect.width * shape.rect.height)[::-1]
    return Drawing(title, canvas, frame and place_box(frame), shapes)
