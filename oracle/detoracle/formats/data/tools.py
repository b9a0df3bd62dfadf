"""The files of labelling tools (LabelMe, CVAT, Label Studio), and darknet's result.json."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import cos, dist, hypot, radians, sin
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from msgspec import Meta, Struct, field
from msgspec.structs import astuple

from detoracle.errors import InputError
from detoracle.formats.data.box_set import (
    SWAPPED_HINT,
    BoxFormat,
    BoxSet,
    Format,
    Request,
    Row,
    build_box_set,
    build_image,
    note_outlines,
)
from detoracle.formats.data.documents import parse_json
from detoracle.formats.data.image_names import split_name
from detoracle.formats.data.reading import Reading
from detoracle.formats.wording import counted, some
from detoracle.grouping import group_by
from detoracle.reference.scene import Id, Image

Number = Annotated[float, Meta(ge=-1e100, le=1e100)]
Point = tuple[Number, Number]


class Region(NamedTuple):
    """Something drawn on an image. Lines and points have no outline."""

    place: str
    number: int
    image: str
    label: str
    kind: str
    outline: Sequence[Point]
    score: float | None
    is_box: bool


def rotate_box(
    left: float, top: float, width: float, height: float, degrees: float, pivot: Point
) -> list[Point]:
    """The corners of a box that is turned clockwise on screen."""
    corners = [(x, y) for x in (left, left + width) for y in (top, top + height)]
    (px, py), c, s = pivot, cos(radians(degrees)), sin(radians(degrees))
    return [(px + (x - px) * c - (y - py) * s, py + (x - px) * s + (y - py) * c) for x, y in corners]


def bound_ellipse(centre: Point, rx: float, ry: float, degrees: float = 0) -> list[Point]:
    """Two opposite corners of the box around an ellipse."""
    (x, y), c, s = centre, cos(radians(degrees)), sin(radians(degrees))
    dx, dy = hypot(rx * c, ry * s), hypot(rx * s, ry * c)
    return [(x - dx, y - dy), (x + dx, y + dy)]


def build_regions(
    regions: list[Region], images: dict[Id, Image], request: Request, format: Format, reading: Reading
) -> BoxSet:
    """The boxes around the regions that have an outline."""
    rows = []
    for place, number, image, label, _, outline, score, _ in filter(lambda region: region.outline, regions):
        if score is None and request.role == "dt":
            raise InputError(f"{place}{number}: it has no score. {SWAPPED_HINT}")
        xs, ys = zip(*outline, strict=True)
        rows.append(Row(place, number, image, label, (min(xs), min(ys), max(xs), max(ys)), score or 0))
    if others := Counter(region.kind for region in regions if not region.outline):
        count = counted(others.total(), "shape")
        reading.notes.append(f"Left out {count} of a kind that has no box in {request.name}: {some(others)}.")
    note_outlines(
        sum(bool(region.outline) and not region.is_box for region in regions), request.name, reading
    )
    boxes = BoxFormat("xyxy", normalised=True) if format == "label-studio" else request.corner_format()
    return build_box_set(rows, images, request, format, boxes)


class LabelMeShape(Struct):
    label: str | int
    points: list[Point]
    shape_type: str | None = None
    group_id: int | str | None = None
    score: float | None = None


class LabelMeFile(Struct, rename="camel"):
    shapes: list[LabelMeShape]
    image_path: str = ""
    image_width: float | None = None
    image_height: float | None = None


def labelme_outline(shape: LabelMeShape) -> list[Point]:
    if shape.shape_type == "circle" and len(shape.points) == 2:
        return bound_ellipse(shape.points[0], dist(*shape.points), dist(*shape.points))
    return [] if shape.shape_type in ("point", "points", "line", "linestrip") else shape.points


def read_labelme(files: Iterable[tuple[Path, bytes]], request: Request, reading: Reading) -> BoxSet:
    """One file an image. As in LabelMe's own export, shapes of one label and group_id are one object."""
    regions, images = [], dict[Id, Image]()
    for path, data in files:
        file: LabelMeFile = parse_json(data, str(path), LabelMeFile, reading)
        stated = file.image_path.replace("\\", "/").rpartition("/")[2]
        is_current = stated and (split_name(stated)[1] == path.stem or not request.is_folder)
        images[path.stem] = build_image(
            file.image_width, file.image_height, stated if is_current else path.stem, str(path)
        )
        numbered = list(enumerate(file.shapes))
        objects = group_by(
            numbered, lambda at: at[0] if at[1].group_id is None else (at[1].label, at[1].group_id)
        )
        for parts in objects.values():
            (number, first), outline = (
                parts[0],
                [point for _, part in parts for point in labelme_outline(part)],
            )
            kind = first.shape_type or "polygon"
            found = path.stem, str(first.label), kind, outline, first.score, kind == "rectangle"
            regions.append(Region(f"{path}, shape ", number, *found))
    return build_regions(regions, images, request, "labelme", reading)


def cvat_region(shape: Element, label: str, image: str, place: str, number: int, reading: Reading) -> Region:
    def read(kind: Any, value: Any, name: str) -> Any:
        return parse_json(value, f"{place}{number}, {name}", kind, reading)

    def numbers(*names: str) -> list[float]:
        return [read(Number, shape.get(name), name) for name in names]

    outline: list[Point] = []
    degrees = read(Number, shape.get("rotation", 0), "rotation")
    if shape.tag == "box":
        left, top, right, bottom = numbers("xtl", "ytl", "xbr", "ybr")
        centre, outline = ((left + right) / 2, (top + bottom) / 2), [(left, top), (right, bottom)]
        outline = rotate_box(left, top, right - left, bottom - top, degrees, centre) if degrees else outline
    elif shape.tag == "mask":
        left, top, width, height = numbers("left", "top", "width", "height")
        outline = [(left, top), (left + width, top + height)]
    elif shape.tag == "ellipse":
        cx, cy, rx, ry = numbers("cx", "cy", "rx", "ry")
        outline = bound_ellipse((cx, cy), rx, ry, degrees)
    elif shape.tag == "polygon":
        outline = read(
            list[Point], [pair.split(",") for pair in shape.get("points", "").split(";")], "points"
        )
    stated = {child.get("name"): child.text for child in shape.findall("attribute")}
    score = read(float | None, stated.get("score") or stated.get("confidence") or shape.get("score"), "score")
    return Region(place, number, image, label, shape.tag, outline, score, shape.tag == "box" and not degrees)


def read_cvat(root: Element, request: Request, reading: Reading) -> BoxSet:
    """CVAT for images, and CVAT for video, whose frames have the names that CVAT exports them under."""
    images, shapes = dict[Id, Image](), list[tuple[Element, str, str]]()

    def add_image(name: str, *size: str | None) -> None:
        place = f"{request.name}, image {name!r:.80}"
        width, height = parse_json(size, place, list[float | None], reading)
        images[name] = build_image(width, height, name, place)

    for element in root.findall("image"):
        if (name := element.get("name", "")) in images:
            raise InputError(f"{request.name}: two images are called {some([name])}. Export each task alone.")
        add_image(name, element.get("width"), element.get("height"))
        shapes += [(shape, shape.get("label", ""), name) for shape in element if shape.tag != "tag"]
    if len({track.get("task_id") for track in root.findall("track")}) > 1:
        raise InputError(f"{request.name} holds the tracks of several videos. Export each task alone.")
    size = [root.findtext(f"meta//original_size/{side}") for side in ("width", "height")]
    for track in root.findall("track"):
        for shape in track.findall("*[@frame]"):
            add_image(name := f"frame_{shape.attrib['frame']:0>6}", *size)
            if shape.get("outside") != "1":
                shapes.append((shape, track.get("label", ""), name))
    regions = [
        cvat_region(*found, f"{request.name}, shape ", k, reading) for k, found in enumerate(shapes, 1)
    ]
    return build_regions(regions, images, request, "cvat", reading)


class StudioValue(Struct):
    x: Number = 0
    y: Number = 0
    width: Number | None = None
    height: Number | None = None
    rotation: Number = 0
    points: list[Point] = []
    rectanglelabels: list[str] | None = None
    polygonlabels: list[str] | None = None
    labels: list[str] | None = None  # Where the labels are a control of their own.
    score: float | None = None

    def names(self) -> list[str]:
        return self.rectanglelabels or self.polygonlabels or self.labels or []


class StudioResult(Struct):
    id: str | int | None = None
    type: str = ""
    value: StudioValue = field(default_factory=StudioValue)
    original_width: float | None = None
    original_height: float | None = None
    score: float | None = None


class StudioAnnotation(Struct):
    result: list[StudioResult]
    was_cancelled: bool = False
    ground_truth: bool = False


class StudioTask(Struct):
    data: dict[str, Any]
    annotations: list[StudioAnnotation] = []
    predictions: list[StudioAnnotation | int] = []  # An export may hold only their ids.


def studio_regions(result: StudioResult, image: str, place: str, number: int) -> Iterator[Region]:
    """One region a label, in fractions of the image. A box turns about its top left corner."""
    value, width, height = result.value, result.original_width or 1, result.original_height or 1
    outline = value.points
    if value.width is not None and value.height is not None:
        pivot = value.x * width, value.y * height
        corners = rotate_box(*pivot, value.width * width, value.height * height, value.rotation, pivot)
        outline = [(x / width, y / height) for x, y in corners]
    outline, score = (
        [(x / 100, y / 100) for x, y in outline],
        value.score if result.score is None else result.score,
    )
    is_box = not (value.points or value.rotation)
    if outline or result.type.endswith("labels"):
        for label in value.names() or [""]:
            yield Region(place, number, image, label, result.type, outline, score, is_box)


def read_label_studio(data: bytes, request: Request, reading: Reading) -> BoxSet:
    """The tasks' annotations as ground truth, or their predictions as detections."""
    regions, images = list[Region](), dict[Id, Image]()
    for index, task in enumerate(parse_json(data, request.name, list[StudioTask], reading, row="task")):
        place, given = (
            f"{request.name}, task {index}",
            task.annotations if request.role == "gt" else task.predictions,
        )
        if any(isinstance(each, int) for each in given):
            raise InputError(f"{place}: the export holds only the ids of its predictions.")
        done = [each for each in given if not each.was_cancelled]
        if len(done := [each for each in done if each.ground_truth] or done) > 1:
            raise InputError(
                f"{place}: it is labelled {len(done)} times. Keep one, or mark one as ground_truth."
            )
        url = unquote(str(task.data.get("image") or next(iter(task.data.values()), "")))
        # A local file stands in the query. An upload gets a random prefix, and is known with or without it.
        key = re.sub(r".*/upload/\d+/|.*\?d=|\?.*", "", url)
        name = re.sub(r"^[0-9a-f]{8}-", "", key) if "/upload/" in url else key
        for annotation in done:
            images.setdefault(key, Image(name=name))
            labelled = {result.id for result in annotation.result if result.value.names()} - {None}
            for number, result in enumerate(annotation.result):
                if result.id in labelled and not result.value.names():
                    continue  # Each control repeats the region that it describes.
                if result.original_width:
                    images[key] = build_image(result.original_width, result.original_height, name, place)
                regions += studio_regions(result, key, f"{place}, result ", number)
    if not images:
        raise InputError(
            f"{request.name}: no task has {'annotations' if request.role == 'gt' else 'predictions'}."
        )
    return build_regions(regions, images, request, "label-studio", reading)


class DarknetBox(Struct):
    center_x: float
    center_y: float
    width: float
    height: float


class DarknetObject(Struct):
    name: str
    relative_coordinates: DarknetBox
    confidence: float


class DarknetFrame(Struct):
    objects: list[DarknetObject]
    frame_id: int = 0
    filename: str = ""


def read_darknet(data: bytes, request: Request, reading: Reading) -> BoxSet:
    """The detections in result.json. A video's frames have a number and no file name."""
    if request.role == "gt":
        raise InputError(f"{request.name} holds darknet's detections. {SWAPPED_HINT}")
    rows, images = [], dict[Id, Image]()
    for index, frame in enumerate(parse_json(data, request.name, list[DarknetFrame], reading, row="frame")):
        name, place = frame.filename or str(frame.frame_id), f"{request.name}, frame {index}, object "
        images[name] = Image(name=name)
        for number, obj in enumerate(frame.objects):
            rows.append(Row(place, number, name, obj.name, astuple(obj.relative_coordinates), obj.confidence))
    return build_box_set(rows, images, request, "darknet", BoxFormat("cxcywh", normalised=True))
