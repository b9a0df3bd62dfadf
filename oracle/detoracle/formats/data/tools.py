"""The files of labelling tools (LabelMe, CVAT, Label Studio), and darknet's result.json."""

import re
from collections import Counter
from collections.abc import Iterable
from math import cos, dist, hypot, radians, sin
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from msgspec import Meta, Struct, field
from msgspec.structs import astuple

from detoracle.errors import InputError
from detoracle.formats.data import box_set
from detoracle.formats.data.box_set import SWAPPED_HINT, BoxFormat, BoxSet, Request, Row, build_image
from detoracle.formats.data.documents import parse_json
from detoracle.formats.data.image_names import PICTURES, split_name
from detoracle.formats.data.numbers import parse_flag
from detoracle.reference.scene import Id, Image
from detoracle.wording import count_noun, quote, quote_some

Number = Annotated[float, Meta(ge=-1e100, le=1e100)]
Point = tuple[Number, Number]
Frame = Annotated[int, Meta(ge=0, le=10**9)]
MOST_FRAMES = 1_000_000  # Of a video, whose frames without objects are declared by their range.


class Region(NamedTuple):
    """Something drawn on an image. Lines and points have no outline."""

    place: str
    image: str
    label: str
    kind: str  # "box" if it is an upright one.
    outline: list[Point]
    score: float | None
    difficult: bool = False


def rotate_box(corner: Point, opposite: Point, degrees: float, at: Point) -> list[Point]:
    """The corners of a box that is turned clockwise on screen, about a point."""
    corners = [(x, y) for x in (corner[0], opposite[0]) for y in (corner[1], opposite[1])]
    (px, py), c, s = at, cos(radians(degrees)), sin(radians(degrees))
    return [(px + (x - px) * c - (y - py) * s, py + (x - px) * s + (y - py) * c) for x, y in corners]


def bound_ellipse(centre: Point, rx: float, ry: float, degrees: float = 0) -> list[Point]:
    """Two opposite corners of the box around an ellipse."""
    (x, y), c, s = centre, cos(radians(degrees)), sin(radians(degrees))
    dx, dy = hypot(rx * c, ry * s), hypot(rx * s, ry * c)
    return [(x - dx, y - dy), (x + dx, y + dy)]


def bound_regions(regions: list[Region], images: dict[Id, Image], request: Request, format: str) -> BoxSet:
    """The boxes around the regions that have an outline."""
    rows = []
    for place, image, label, _, outline, score, difficult in filter(lambda region: region.outline, regions):
        if score is None and request.role == "dt":
            raise InputError(f"{place}: it has no score. {SWAPPED_HINT}")
        xs, ys = zip(*outline, strict=True)
        rows.append(Row(place, image, label, (min(xs), min(ys), max(xs), max(ys)), score or 0, difficult))
    if others := Counter(region.kind for region in regions if not region.outline):
        count, kinds = count_noun(others.total(), "shape"), quote_some(others)
        request.reading.note(f"Left out {count} of a kind that has no box in {request.name}: {kinds}.")
    box_set.note_outlines(sum(region.kind != "box" for region in regions if region.outline), request)
    boxes = BoxFormat("xyxy", normalised=True) if format == "label-studio" else request.choose_corner_format()
    return box_set.build_box_set(rows, images, request, format, boxes)


class LabelMeShape(Struct):
    label: str | int
    points: list[Point]
    shape_type: str | None = None
    group_id: int | str | None = None
    score: float | None = None
    difficult: bool | None = None
    flags: dict[str, Any] | None = None

    def is_difficult(self) -> bool:
        return bool(self.difficult or (self.flags or {}).get("difficult"))

    def list_outline(self) -> list[Point]:
        if self.shape_type == "circle" and len(self.points) == 2:
            return bound_ellipse(self.points[0], dist(*self.points), dist(*self.points))
        return [] if self.shape_type in ("point", "points", "line", "linestrip") else self.points


class LabelMeFile(Struct, rename="camel"):
    shapes: list[LabelMeShape]
    image_path: str = ""
    image_width: float | None = None
    image_height: float | None = None


def read_labelme(files: Iterable[tuple[Path, bytes]], request: Request) -> BoxSet:
    """The boxes of one file an image. As in LabelMe's export, shapes of one label and group_id are one."""
    regions, images = dict[object, Region](), dict[Id, Image]()
    for path, data in files:
        file: LabelMeFile = parse_json(data, str(path), LabelMeFile)
        stated = file.image_path.replace("\\", "/").rpartition("/")[2]
        is_current = stated and (split_name(stated)[1] == path.stem or not request.is_folder)
        name = stated if is_current else path.stem
        images[path.stem] = build_image(file.image_width, file.image_height, name, str(path))
        for number, shape in enumerate(file.shapes):
            kind = "box" if shape.shape_type == "rectangle" else shape.shape_type or "polygon"
            place, label = f"{path}, shape {number}", str(shape.label)
            region = Region(place, path.stem, label, kind, [], shape.score, shape.is_difficult())
            key = path, number if shape.group_id is None else (shape.label, shape.group_id)
            regions.setdefault(key, region).outline.extend(shape.list_outline())
    return bound_regions([*regions.values()], images, request, "labelme")


def read_cvat_region(shape: Element, label: str, image: str, place: str) -> Region:
    def read_numbers(*names: str) -> list[float]:
        return [parse_json(shape.get(name), f"{place}, {name}", Number) for name in names]

    outline: list[Point] = []
    (degrees,) = read_numbers("rotation") if "rotation" in shape.attrib else (0,)
    if shape.tag == "box":
        left, top, right, bottom = read_numbers("xtl", "ytl", "xbr", "ybr")
        centre, outline = ((left + right) / 2, (top + bottom) / 2), [(left, top), (right, bottom)]
        outline = rotate_box((left, top), (right, bottom), degrees, centre) if degrees else outline
    elif shape.tag == "mask":
        left, top, width, height = read_numbers("left", "top", "width", "height")
        outline = [(left, top), (left + width, top + height)]
    elif shape.tag == "ellipse":
        cx, cy, rx, ry = read_numbers("cx", "cy", "rx", "ry")
        outline = bound_ellipse((cx, cy), rx, ry, degrees)
    elif shape.tag == "polygon":
        pairs = [pair.split(",") for pair in shape.get("points", "").split(";")]
        outline = parse_json(pairs, f"{place}, points", list[Point])
    stated = {child.get("name"): child.text for child in shape.findall("attribute")}
    text = stated.get("score") or stated.get("confidence") or shape.get("score")
    kind = f"rotated {shape.tag}" if degrees else shape.tag
    score = parse_json(text, f"{place}, score", float | None)
    return Region(place, image, label, kind, outline, score, parse_flag(stated.get("difficult") or "", place))


def read_frame_range(root: Element, name: str) -> range:
    """The numbers of a video's frames. It is empty if the file does not state them."""
    ends = [root.findtext(f"meta/*/{end}_frame") for end in ("start", "stop")]
    start, stop = parse_json(ends, f"{name}, range of frames", list[Frame | None])
    if len(frames := range(start or 0, 0 if stop is None else stop + 1)) > MOST_FRAMES:
        raise InputError(f"{name}: the video has more than the limit of {MOST_FRAMES:,} frames.")
    return frames


def read_cvat(root: Element, request: Request) -> BoxSet:
    """The boxes of CVAT for images, or for video, whose frames are named as CVAT exports them."""
    name, images, shapes = request.name, dict[Id, Image](), list[tuple[Element, str, str]]()

    def read_image(key: str, *size: str | None) -> Image:
        width, height = parse_json(size, place := f"{name}, image {quote(key)}", list[float | None])
        return build_image(width, height, key, place)

    for element in root.findall("image"):
        if (key := element.get("name", "")) in images:
            raise InputError(f"{name}: two images are called {quote(key)}. Export each task alone.")
        images[key] = read_image(key, element.get("width"), element.get("height"))
        shapes += [(shape, shape.get("label", ""), key) for shape in element if shape.tag != "tag"]
    if len({track.get("task_id") for track in root.findall("track")}) > 1:
        raise InputError(f"{name} holds the tracks of several videos. Export each task alone.")
    frames = [shape.attrib["frame"] for shape in root.findall("track/*[@frame]")]
    if not images:
        frames += map(str, read_frame_range(root, name))
    frame = read_image("", *(root.findtext(f"meta//original_size/{side}") for side in ("width", "height")))
    images |= {key: frame._replace(name=key) for key in (f"frame_{number:0>6}" for number in frames)}
    for track in root.findall("track"):
        visible = (shape for shape in track.findall("*[@frame]") if shape.get("outside") != "1")
        shapes += [(shape, track.get("label", ""), f"frame_{shape.attrib['frame']:0>6}") for shape in visible]
    regions = [read_cvat_region(*found, f"{name}, shape {k}") for k, found in enumerate(shapes, 1)]
    return bound_regions(regions, images, request, "cvat")


class StudioValue(Struct):
    x: Number = 0
    y: Number = 0
    width: Number | None = None
    height: Number | None = None
    rotation: Number = 0
    points: list[Point] = []
    rx: Number = field(default=0, name="radiusX")
    ry: Number = field(default=0, name="radiusY")
    rectanglelabels: list[str] | None = None
    polygonlabels: list[str] | None = None
    ellipselabels: list[str] | None = None
    labels: list[str] | None = None  # Where the labels are a control of their own.
    score: float | None = None

    def list_labels(self) -> list[str]:
        return self.rectanglelabels or self.polygonlabels or self.ellipselabels or self.labels or []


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


def read_studio_regions(result: StudioResult, image: str, place: str) -> list[Region]:
    """One region a label, in fractions of the image. A box turns about its top left corner."""
    value, width, height = result.value, result.original_width or 1, result.original_height or 1
    if value.rotation and not (result.original_width and result.original_height):
        raise InputError(f"{place}: a rotated shape needs original_width and original_height.")
    pivot, outline = (value.x * width, value.y * height), [(x * width, y * height) for x, y in value.points]
    if value.rx:
        outline = bound_ellipse(pivot, value.rx * width, value.ry * height, value.rotation)
    elif value.width is not None and value.height is not None:
        far = pivot[0] + value.width * width, pivot[1] + value.height * height
        outline = rotate_box(pivot, far, value.rotation, pivot)
    if outline:
        xs, ys = zip(*outline, strict=True)
        outline = [(pick(xs) / width / 100, pick(ys) / height / 100) for pick in (min, max)]
    kind = "box" if outline and not (value.points or value.rx or value.rotation) else result.type
    labels = value.list_labels() or ([""] if outline or result.type.endswith("labels") else [])
    score = value.score if result.score is None else result.score
    return [Region(place, image, label, kind, outline, score) for label in labels]


def name_studio_image(data: dict[str, Any]) -> tuple[str, str]:
    """The name of a task's picture, with and without the random prefix that an upload gets.

    It is the value of `image`, or else the first that names a picture, or else the first of all.
    """
    urls = [unquote(str(url)) for url in ([data["image"]] if data.get("image") else data.values())] or [""]
    names = {url: re.sub(r"^.*/upload/\d+/|^.*\?d=|\?.*", "", url) for url in urls}  # A local file is in ?d=.
    url = next((url for url in urls if names[url].rpartition(".")[2].lower() in PICTURES), urls[0])
    return names[url], re.sub(r"^[0-9a-f]{8}-", "", names[url]) if "/upload/" in url else names[url]


def read_label_studio(data: bytes, request: Request) -> BoxSet:
    """The tasks' annotations as ground truth, or their predictions as detections."""
    regions, images = list[Region](), dict[Id, Image]()
    wanted = "annotations" if request.role == "gt" else "predictions"
    for index, task in enumerate(parse_json(data, request.name, list[StudioTask], row="task")):
        place, given = f"{request.name}, task {index}", getattr(task, wanted)
        if any(isinstance(each, int) for each in given):
            raise InputError(f"{place}: the export holds only the ids of its predictions.")
        done = [each for each in given if not each.was_cancelled]
        if len(done := [each for each in done if each.ground_truth] or done) > 1:
            raise InputError(f"{place}: it is labelled {len(done)} times. Keep one, or mark it ground_truth.")
        if not done:
            continue
        key, name = name_studio_image(task.data)
        if key in images:
            raise InputError(f"{place}: an earlier task has the same image, {quote(key)}. Keep one of them.")
        images[key], results = Image(name=name), done[0].result
        labelled = {result.id for result in results if result.value.list_labels()} - {None}
        for number, result in enumerate(results):
            if result.original_width:
                images[key] = build_image(result.original_width, result.original_height, name, place)
            # Each control repeats the region that it describes.
            if result.value.list_labels() or result.id not in labelled:
                regions += read_studio_regions(result, key, f"{place}, result {number}")
    if not images:
        raise InputError(f"{request.name}: no task has {wanted}.")
    return bound_regions(regions, images, request, "label-studio")


class DarknetBox(Struct):
    center_x: float
    center_y: float
    width: float
    height: float


class DarknetObject(Struct):
    name: str
    confidence: float
    box: DarknetBox = field(name="relative_coordinates")


class DarknetFrame(Struct):
    objects: list[DarknetObject]
    frame_id: int = 0
    filename: str = ""


def read_darknet(data: bytes, request: Request) -> BoxSet:
    """The detections in result.json. A video's frames have a number and no file name."""
    if request.role == "gt":
        raise InputError(f"{request.name} holds darknet's detections. {SWAPPED_HINT}")
    rows, images = [], dict[Id, Image]()
    for index, frame in enumerate(parse_json(data, request.name, list[DarknetFrame], row="frame")):
        name, place = frame.filename or str(frame.frame_id), f"{request.name}, frame {index}, object "
        images[name] = Image(name=name)
        for number, obj in enumerate(frame.objects):
            rows.append(Row(f"{place}{number}", name, obj.name, astuple(obj.box), obj.confidence))
    return box_set.build_box_set(rows, images, request, "darknet", BoxFormat("cxcywh", normalised=True))


def refuse_json_min(data: bytes, request: Request) -> BoxSet:
    raise InputError(f"{request.name} seems to be Label Studio's JSON-MIN. Export the full JSON instead.")


LIST_READERS = {  # For a list that has one of these keys. The first that fits reads it.
    rb"frame_id|relative_coordinates": read_darknet,
    rb"data": read_label_studio,
    rb"rectanglelabels|polygonlabels|ellipselabels": refuse_json_min,
}
