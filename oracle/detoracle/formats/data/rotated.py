"""Rotated boxes: DOTA's labels and results, YOLO's oriented boxes, other text, and COCO's documents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import tau
from pathlib import Path
from typing import Any

from msgspec import structs

from detoracle.errors import InputError
from detoracle.formats.data import box_set, coco
from detoracle.formats.data.box_set import SWAPPED_HINT, BoxFormat, BoxSet, Request, Role, Row
from detoracle.formats.data.documents import parse_json
from detoracle.formats.data.lines import Line, parse_lines, read_entries, read_lines
from detoracle.formats.data.numbers import Numbers, is_number, parse_index
from detoracle.formats.data.text import SCORED_TRUTH, find_devkit_classes, refuse_track_ids
from detoracle.geometry.rotated_layouts import ANGLES, LAYOUTS, read_rotated_box
from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.scene import Id, Image
from detoracle.wording import quote

FORMATS = "DOTA's or YOLO's text files, or from COCO's JSON, without a list of columns"
CORNERS = BoxFormat("xyxy", rotated="corners")
YOLO = CORNERS._replace(normalised=True, yolo=True)
HEADERS = ("imagesource:", "gsd:", "acquisition dates:")
DOTA_START = re.compile(rb"(\xef\xbb\xbf)?\s*(imagesource:|([-\d.]+[ \t]+){8}[A-Za-z][\w-]*([ \t]+\d)?\s*\n)")


def parse_layout(text: str, role: Role) -> BoxFormat:
    named = {layout: CORNERS._replace(rotated=layout) for layout in LAYOUTS}
    named |= {"normalised-corners": CORNERS._replace(normalised=True), "yolo": YOLO}
    if (boxes := named.get(text.lower().replace("normalized", "normalised"))) is None:
        raise InputError(
            f"--{role}-boxes {quote(text)} is not for rotated boxes. Choose from: {', '.join(named)}."
        )
    return boxes


def looks_like_dota(path: Path) -> bool:
    if not path.is_file():  # A pipe can be read only once.
        return False
    with path.open("rb") as file:
        return bool(DOTA_START.match(file.read(1000) + b"\n"))


def read_shape(values: Sequence[float], layout: str, request: Request, place: str) -> RotatedBox:
    """The box. Unless --angle says otherwise, its angle is in radians, and so less than a whole turn."""
    angle = request.reading.options.angle
    if not angle and len(values) == 5 and layout != "corners" and abs(values[4]) > tau + 0.01:
        raise InputError(f"{place}: the angle {values[4]:g} seems to be in degrees. Give --angle.")
    try:
        return read_rotated_box(values, layout, angle or ANGLES[0])
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def build_side(
    rows: list[Row], images: Sequence[str], request: Request, format: str, boxes: BoxFormat
) -> BoxSet:
    shapes = [read_shape(row.values, boxes.rotated, request, row.place) for row in rows]
    hulls = [
        Row(row.place, row.image, row.label, shape.hull, row.score, row.difficult)
        for row, shape in zip(rows, shapes, strict=True)
    ]
    listed: dict[Id, Image] = {name: Image(name=name) for name in images}
    side = box_set.build_box_set(hulls, listed, request, format, boxes)
    for item, shape in zip(side.annotations, shapes, strict=True):
        item.shape = shape
    return side


def refuse_line(place: str, form: str, hint: str = "") -> InputError:
    return InputError(f"{place}: the line is not of the form `{form}`. {hint}".strip())


def read_dota_labels(entries: list[tuple[str, str, str]]) -> Iterator[Row]:
    """The rows of each place, image and text. As in the devkit, any flag but 0 means difficult."""
    numbers = Numbers()
    for place, image, text in entries:
        if text.lower().startswith(HEADERS):
            continue
        fields = text.split()
        flag = parse_index(fields[9]) if len(fields) == 10 else 0
        if len(fields) not in (9, 10) or flag is None:
            hint = SCORED_TRUTH if len(fields) == 10 and is_number(fields[9]) else ""
            raise refuse_line(place, "x1 y1 x2 y2 x3 y3 x4 y4 class [difficult]", hint)
        yield Row(place, image, fields[8], numbers.read(fields[:8], place), difficult=bool(flag))
    numbers.finish()


def read_dota_results(files: list[Path], classes: dict[str, str], request: Request) -> BoxSet:
    """The detections, from one file a class. An empty file still says that the model knows its class."""
    lines = read_lines(files, (), request.reading)
    rows = [Row(n.place, n.name, classes[n.stem], n.values[1:], n.values[0]) for n in lines]
    images = [*dict.fromkeys([row.image for row in rows])]
    side = build_side(rows, images, request, "dota", request.boxes or CORNERS)
    return replace(side, classes=side.classes and {name: name for name in classes.values()} | side.classes)


def read_row(line: Line, role: Role, boxes: BoxFormat) -> Row:
    """A line that starts with its class. In YOLO's the score comes last, or before the id of a track."""
    count, values = 8 if boxes.rotated == "corners" else 5, line.values
    if role == "gt":
        if values[count:] not in ((), (0,), (1,)) or (boxes.yolo and values[count:]):
            raise refuse_line(line.place, f"class {boxes.rotated}", SCORED_TRUTH)
        difficult = line.difficult or values[count:] == (1,)
        return Row(line.place, line.stem, line.name, values[:count], difficult=difficult)
    if not boxes.yolo:
        return Row(line.place, line.stem, line.name, values[1:], values[0])
    if len(values) not in (9, 10) or (values[9:] and values[9] % 1):
        hint = "There are no scores; in Ultralytics, save with save_conf=True." if len(values) == 8 else ""
        raise refuse_line(line.place, "class corners score", hint)
    return Row(line.place, line.stem, line.name, values[:8], values[8])


def is_dota_label(text: str) -> bool:
    fields = text.split()
    is_object = len(fields) > 8 and is_number(fields[0]) and not is_number(fields[8])
    return is_object or text.lower().startswith(HEADERS)


def read_text(files: list[Path], request: Request, truth: BoxSet | None) -> BoxSet:
    """The boxes of one file an image, or of one a class. DOTA's and YOLO's need no option."""
    name, role, reading, stems = request.name, request.role, request.reading, [path.stem for path in files]
    if truth and files and (classes := find_devkit_classes(files, truth)):
        return read_dota_results(files, classes, request)
    entries = list(read_entries(files, reading))
    if entries and is_dota_label(entries[0][2]):
        if truth:
            raise InputError(f"{name} has the form of DOTA's labels. Its results are files Task1_CLASS.txt.")
        return build_side([*read_dota_labels(entries)], stems, request, "dota", request.boxes or CORNERS)
    lines = list(parse_lines(entries, (), reading))
    are_indices = all(parse_index(label) is not None for label in {line.name for line in lines})
    is_yolo = are_indices and box_set.look_normalised(line.values[:8] for line in lines)
    if lines and not request.boxes and not (is_yolo and len(lines[0].values) >= 8):
        if not truth and all(stem.startswith("Task1_") for stem in stems):
            raise InputError(f"{name} holds DOTA's results. {SWAPPED_HINT}")
        raise InputError(
            f"{name}: the files are not DOTA's, nor YOLO's oriented boxes. For lines of a class"
            f"{', a score' if truth else ''} and a box, give --{role}-boxes: {', '.join(LAYOUTS)}."
        )
    boxes = request.boxes or YOLO
    rows = [read_row(line, role, boxes) for line in lines]
    refuse_track_ids(rows, request)
    return build_side(rows, stems, request, "yolo" if boxes.yolo else "text", boxes)


class Annotation(coco.AnnotationRow, kw_only=True, gc=False):
    bbox: Any = ()
    obb: tuple[float, ...] = ()


class Result(coco.ResultRow, kw_only=True, gc=False):
    obb: tuple[float, ...] = ()


class Truth(coco.Truth):
    annotations: Sequence[Annotation]


def read_json_shape(row: Annotation | Result, request: Request, place: str) -> RotatedBox:
    """The box of its `obb`, as hotcoco has it; or else that of a `bbox` of five numbers, or of eight."""
    values = row.obb or parse_json(row.bbox or (), place, tuple[float, ...])
    if len(values) not in (5, 8):
        raise InputError(f"{place}: it needs an obb, or a bbox, of five numbers or of eight.")
    if not (row.obb or len(values) == 8 or request.reading.options.angle):
        raise InputError(f"{place}: give --angle for a bbox of five numbers. detectron2's is degrees-ccw.")
    usual = "corners" if len(values) == 8 else "cxcywha"
    return read_shape(values, request.boxes.rotated if request.boxes else usual, request, place)


def read_coco(source: Any, request: Request) -> BoxSet:
    name, data = request.name, request.reading.read_json(source)
    if request.boxes and request.boxes.normalised:
        raise InputError(f"{name}: in COCO's JSON, rotated boxes must be in pixels.")
    plain = request._replace(boxes=coco.PIXELS)
    if request.role == "gt":
        truth = parse_json(data, name, Truth, SWAPPED_HINT)
        rows = truth.annotations
        shapes = [read_json_shape(row, request, f"{name}, annotation {k}") for k, row in enumerate(rows)]
        truth.annotations = [structs.replace(row, bbox=s.bounds) for row, s in zip(rows, shapes, strict=True)]
        side = coco.build_truth(truth, plain)
    else:
        rows = parse_json(data, name, list[Result], "The results must be a list.", "detection")
        shapes = [read_json_shape(row, request, f"{name}, detection {k}") for k, row in enumerate(rows)]
        side = coco.build_results(coco.ResultSet(rows), plain)
    for item, shape in zip(side.annotations, shapes, strict=True):
        item.box, item.shape = shape.bounds, shape
    is_corners = any(len(shape.values) == 8 for shape in shapes[:1])
    return replace(
        side, boxes=request.boxes or (CORNERS if is_corners else CORNERS._replace(rotated="cxcywha"))
    )
