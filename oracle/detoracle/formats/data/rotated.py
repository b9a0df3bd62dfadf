"""Rotated boxes: DOTA's labels and results, YOLO's oriented boxes, other text, and COCO's documents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import structs

from detoracle.errors import InputError
from detoracle.formats.data import box_set, coco, text
from detoracle.formats.data.box_set import SWAPPED_HINT, BoxFormat, BoxSet, Request, Role, Row
from detoracle.formats.data.documents import parse_json
from detoracle.formats.data.lines import DOTA_HEADERS, Line, is_dota_label, parse_lines, read_entries
from detoracle.formats.data.numbers import Numbers, is_number, parse_index
from detoracle.geometry.rotated_layouts import LAYOUTS
from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.scene import Id, Image
from detoracle.wording import quote

FORMATS = "DOTA's or YOLO's text files, or from COCO's JSON, without a list of columns"
CORNERS = BoxFormat("xyxy", rotated="corners")
YOLO = CORNERS._replace(normalised=True, yolo=True)


def parse_layout(option: str, role: Role) -> BoxFormat:
    named = {layout: CORNERS._replace(rotated=layout) for layout in LAYOUTS}
    named |= {"normalised-corners": CORNERS._replace(normalised=True), "yolo": YOLO}
    if (boxes := named.get(option.lower().replace("normalized", "normalised"))) is None:
        raise InputError(
            f"--{role}-boxes {quote(option)} is not for rotated boxes. Choose from: {', '.join(named)}."
        )
    return boxes


def read_dota_labels(entries: list[tuple[str, str, str]]) -> Iterator[Row]:
    """The rows of each place, image and line. As in the devkit, any flag but 0 means difficult."""
    numbers = Numbers()
    for place, image, line in entries:
        if line.lower().startswith(DOTA_HEADERS):
            continue
        fields = line.split()
        flag = parse_index(fields[9]) if len(fields) == 10 else 0
        if len(fields) not in (9, 10) or flag is None:
            fault = f"{place}: the line is not of the form `x1 y1 x2 y2 x3 y3 x4 y4 class [difficult]`."
            hint = text.SCORED_TRUTH if is_number("".join(fields[9:])) else "A class is one word."
            raise InputError(f"{fault} {hint}" if fields[9:] else fault)
        yield Row(place, image, fields[8], numbers.read(fields[:8], place), difficult=bool(flag))
    numbers.finish()


def read_yolo_row(line: Line, role: Role) -> Row:
    """The line's corners. A detection's score follows them, and then perhaps the id of a track."""
    corners, rest = line.values[:8], line.values[8:]
    if role == "gt":
        if len(corners) < 8 or rest:
            raise text.refuse_line(line, role, YOLO, "class {box}", text.SCORED_TRUTH if rest else "")
        return Row(line.place, line.stem, line.name, corners, difficult=line.difficult)
    if len(rest) not in (1, 2) or (rest[1:] and rest[1] % 1):
        hint = text.NO_YOLO_SCORES if len(line.values) == 8 else ""
        raise text.refuse_line(line, role, YOLO, "class {box} score", hint)
    return Row(line.place, line.stem, line.name, corners, rest[0])


def check_score_place(rows: list[Row], name: str) -> None:
    """Refuse detections in which most scores are above 1, and every last number could be a score."""
    if 2 * sum(row.score > 1 for row in rows) > len(rows) and all(0 < row.values[-1] <= 1 for row in rows):
        raise InputError(
            f"{name}: the scores seem to come last. Put them after the class, as numbers up to 1."
        )


def read_text(files: list[Path], request: Request, truth: BoxSet | None) -> BoxSet:
    """The boxes of one file an image, or of one a class. DOTA's and YOLO's need no option."""
    name, role, reading = request.name, request.role, request.reading
    if truth and files and (classes := text.find_devkit_classes(files, truth)):
        return text.read_devkit(files, classes, request, request.boxes or CORNERS)
    entries = list(read_entries(files, reading))
    images: dict[Id, Image] = {path.stem: Image(name=path.stem) for path in files}
    if entries and is_dota_label(entries[0][2]):
        if truth:
            raise InputError(f"{name} has the form of DOTA's labels. Its results are files Task1_CLASS.txt.")
        rows = [*read_dota_labels(entries)]
        return box_set.build_box_set(rows, images, request, "dota", request.boxes or CORNERS)
    lines = list(parse_lines(entries, (), reading))
    are_indices = all(parse_index(label) is not None for label in {line.name for line in lines})
    is_yolo = are_indices and box_set.look_normalised(line.values[:8] for line in lines)
    if lines and not request.boxes and not (is_yolo and len(lines[0].values) >= 8):
        if not truth and all(path.stem.startswith("Task1_") for path in files):
            raise InputError(f"{name} holds DOTA's results. {SWAPPED_HINT}")
        raise InputError(
            f"{name}: the files are not DOTA's, nor YOLO's oriented boxes. For lines that start with a class"
            f"{', then a score' if truth else ''}, then a box, give --{role}-boxes: {', '.join(LAYOUTS)}."
        )
    if request.boxes and not request.boxes.yolo:
        rows = [text.read_plain_row(line, role, request.boxes) for line in lines]
        check_score_place(rows, name)
        return box_set.build_box_set(rows, images, request, "text", request.boxes)
    rows = [read_yolo_row(line, role) for line in lines]
    text.refuse_track_ids(rows, request)
    return box_set.build_box_set(rows, images, request, "yolo", YOLO)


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
    return box_set.parse_rotated_box(
        values, request.boxes.rotated if request.boxes else usual, request, place
    )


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
