"""COCO's two documents: the ground truth, and the results as a list or as a whole data set."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import Any

import msgspec
from msgspec import Struct

from detoracle.errors import InputError
from detoracle.formats.data.documents import parsed
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.side import (
    ORDER,
    Boxes,
    Request,
    Side,
    checked_box,
    checked_score,
    extent,
    stated_image,
    tidy,
)
from detoracle.formats.problem import OptionalKey
from detoracle.formats.wording import counted, some
from detoracle.reference.scene import Detection, Id, Image, Object

PIXELS = Boxes("xywh")


class ImageRow(Struct):
    id: int | str
    width: float | None = None
    height: float | None = None
    file_name: str | None = None


class CategoryRow(Struct):
    id: int | str
    name: str | int | None = None


class AnnotationRow(Struct, gc=False):
    image_id: int | str
    category_id: int | str
    bbox: tuple[float, float, float, float]
    id: int | str | None = None
    area: float | None = None
    iscrowd: int | bool | None = None
    difficult: int | bool | None = None
    ignore: int | bool | None = None


class ResultRow(Struct, gc=False):
    image_id: int | str
    category_id: int | str
    score: float
    bbox: tuple[float, float, float, float] | None = None
    keypoints: Any = None


class Truth(Struct):
    images: Sequence[ImageRow]
    categories: Sequence[CategoryRow]
    annotations: Sequence[AnnotationRow]


class ResultSet(Struct):
    annotations: list[ResultRow]
    images: list[ImageRow] = []
    categories: list[CategoryRow] = []


def check_ids(rows: Sequence[ImageRow | CategoryRow], name: str, kind: str, reading: Reading) -> None:
    if len({type(row.id) for row in rows}) > 1:
        raise InputError(f"{name}: some {kind} ids are numbers and some are text.")
    last = {row.id: row for row in rows}
    if clashes := dict.fromkeys(row.id for row in rows if row != last[row.id]):
        reading.notes.append(
            f"{name} gives one {kind} id to different entries; the last counts: {some(clashes)}."
        )


def listed_in(
    document: Truth | ResultSet, name: str, reading: Reading
) -> tuple[dict[Id, Image], dict[Id, str], list[Id]]:
    check_ids(document.images, name, "image", reading)
    check_ids(document.categories, name, "category", reading)
    images = {
        row.id: stated_image(row.width, row.height, row.file_name, f"{name}, image {index}")
        for index, row in enumerate(document.images)
    }
    classes = {row.id: tidy(str(row.name)) for row in document.categories if row.name is not None}
    return images, classes, list(dict.fromkeys(row.id for row in document.categories))


def read_truth(source: Any, request: Request, reading: Reading) -> Side:
    return truth_side(parsed(source, request.name, Truth, reading, ORDER), request, reading)


def truth_side(truth: Truth, request: Request, reading: Reading) -> Side:
    name, boxes = request.name, request.boxes or PIXELS
    images, classes, labels = listed_in(truth, name, reading)
    place, objects = f"{name}, annotation ", []
    for index, row in enumerate(truth.annotations):
        box = checked_box(row.bbox, boxes, "gt", place, index)
        if row.area is not None and not 0 <= row.area < inf:
            raise InputError(f"{place}{index}: area {row.area} is not a size.")
        area = None if boxes.normalised else row.area
        flags = bool(row.iscrowd), bool(row.difficult), bool(row.ignore)
        objects.append(Object(row.image_id, row.category_id, box, area, *flags, row.id))
    for key, field, known in (("image", "image_id", set(images)), ("label", "category_id", set(labels))):
        # As in pycocotools, what names an unlisted image or category is left out; but here it is said.
        if strays := Counter(value for obj in objects if (value := getattr(obj, key)) not in known):
            if strays.total() == len(objects):
                raise InputError(f"{name} lists the {field} of none of its annotations: {some(strays)}.")
            count = counted(strays.total(), "annotation")
            reading.notes.append(f"Left out {count} whose {field} is not listed in {name}: {some(strays)}.")
    optional: tuple[OptionalKey, ...] = ("area", "iscrowd")
    rows = truth.annotations
    omit = frozenset(key for key in optional if rows and all(getattr(row, key) is None for row in rows))
    return Side(name, "gt", "coco", boxes, objects, lambda k: f"{place}{k}", images, classes, labels, omit)


def around_keypoints(row: ResultRow, place: str) -> tuple[float, ...]:
    """As pycocotools does for a pose."""
    try:
        points = msgspec.convert(row.keypoints, list[float])
        xs, ys, _ = zip(*zip(points[0::3], points[1::3], points[2::3], strict=True), strict=True)
        return tuple(map(float, extent(xs, ys)))
    except (msgspec.ValidationError, ValueError):
        raise InputError(f"{place}: it has no bbox, and no keypoints in threes.") from None


def read_results(source: Any, request: Request, reading: Reading) -> Side:
    name, boxes = request.name, request.boxes or PIXELS
    document = parsed(source, name, list[ResultRow] | ResultSet, reading, row="detection")
    results: ResultSet = ResultSet(document) if isinstance(document, list) else document
    images, classes, categories = listed_in(results, name, reading)
    rows, place, detections, poses = results.annotations, f"{name}, detection ", [], 0
    rows.reverse()
    for index in range(len(rows)):
        row = rows.pop()  # Its memory serves the next detection.
        if row.bbox:
            box = checked_box(row.bbox, boxes, "dt", place, index)
        else:
            box = checked_box(around_keypoints(row, f"{place}{index}"), PIXELS, "dt", place, index)
            poses += 1
        detections.append(
            Detection(row.image_id, row.category_id, box, checked_score(row.score, place, index))
        )
    if poses:
        reading.notes.append(f"{name}: took the box around the keypoints of {counted(poses, 'detection')}.")
    return Side(name, "dt", "coco", boxes, detections, lambda k: f"{place}{k}", images, classes, categories)
