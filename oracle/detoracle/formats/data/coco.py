"""COCO's two documents: the ground truth, and the results as a list or as a whole data set."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import Struct

from detoracle.errors import InputError
from detoracle.formats.data.box_set import (
    SWAPPED_HINT,
    BoxFormat,
    BoxSet,
    Request,
    box_around,
    build_image,
    check_score,
    normalise_name,
    parse_box,
)
from detoracle.formats.data.coco_masks import Encoding, read_masks
from detoracle.formats.data.documents import parse_json
from detoracle.formats.data.reading import Reading
from detoracle.formats.problem import OptionalKey
from detoracle.formats.wording import counted, some
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Detection, Id, Image, Object

PIXELS = BoxFormat("xywh")
NO_BOX = Box(0, 0, 0, 0)


class ImageRow(Struct):
    id: int | str
    width: float | None = None
    height: float | None = None
    file_name: str | None = None


class CategoryRow(Struct):
    id: int | str
    name: str | int | None = None
    supercategory: Any = None
    keypoints: Any = None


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
    bbox: tuple[float, ...] | None = None
    file_name: str | int | None = None
    category_name: str | int | None = None
    keypoints: Any = None
    segmentation: Any = None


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


def list_images_and_classes(
    document: Truth | ResultSet, name: str, reading: Reading
) -> tuple[dict[Id, Image], dict[Id, str], list[Id]]:
    check_ids(document.images, name, "image", reading)
    check_ids(document.categories, name, "category", reading)
    images = {
        row.id: build_image(row.width, row.height, row.file_name, f"{name}, image {index}")
        for index, row in enumerate(document.images)
    }
    classes = {row.id: normalise_name(str(row.name)) for row in document.categories if row.name is not None}
    return images, classes, list(dict.fromkeys(row.id for row in document.categories))


def read_truth(source: Any, request: Request, reading: Reading) -> BoxSet:
    return build_truth(parse_json(source, request.name, Truth, reading, SWAPPED_HINT), request, reading)


def build_truth(truth: Truth, request: Request, reading: Reading) -> BoxSet:
    name, boxes = request.name, request.boxes or PIXELS
    images, classes, labels = list_images_and_classes(truth, name, reading)
    place, objects = f"{name}, annotation ", []
    for index, row in enumerate(truth.annotations):
        box = parse_box(row.bbox, boxes, "gt", place, index)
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
    side = BoxSet(name, "gt", "coco", boxes, objects, lambda k: f"{place}{k}", images, classes, labels, omit)
    above = Counter(str(row.supercategory) for row in truth.categories)
    named_above = {c.id for c in truth.categories if above[str(c.name)] > (c.name == c.supercategory)}
    side.parents = frozenset(named_above - side.labels().keys())
    side.keypoints = max((len(c.keypoints) for c in truth.categories if type(c.keypoints) is list), default=0)
    return side


def box_around_keypoints(row: ResultRow, place: str) -> tuple[float, ...]:
    """The box that pycocotools gives a pose."""
    try:
        points = msgspec.convert(row.keypoints, list[float])
        xs, ys, _ = zip(*zip(points[0::3], points[1::3], points[2::3], strict=True), strict=True)
        return tuple(map(float, box_around(xs, ys)))
    except (msgspec.ValidationError, ValueError):
        raise InputError(f"{place}: it has no bbox, and no keypoints in threes.") from None


def stated_names(rows: Sequence[ResultRow], id_field: str, name_field: str) -> dict[Id, str] | None:
    """The name that the rows give each id, or None if they give one id several."""
    if not any(map(attrgetter(name_field), rows)):
        return {}
    pairs = dict.fromkeys(map(attrgetter(id_field, name_field), rows))
    named = [(key, str(name)) for key, name in pairs if name]
    return dict(named) if len(dict(named)) == len(named) else None


def build_results(results: ResultSet, request: Request, reading: Reading) -> BoxSet:
    """The detections, as yet without boxes. Names in the rows join those that the document lists."""
    name, rows, options = request.name, results.annotations, reading.options
    place = f"{name}, detection "
    images, classes, categories = list_images_and_classes(results, name, reading)
    files = stated_names(rows, "image_id", "file_name") if options.match_images != "id" else {}
    labels = stated_names(rows, "category_id", "category_name") if options.class_offset is None else {}
    images |= {key: images.get(key, Image())._replace(name=file) for key, file in (files or {}).items()}
    # A model without names has its numbers written as names.
    classes |= {key: normalise_name(label) for key, label in (labels or {}).items() if not label.isdecimal()}
    detections = [
        Detection(
            str(row.file_name) if files is None and row.file_name else row.image_id,
            str(row.category_name) if labels is None and row.category_name else row.category_id,
            NO_BOX,
            check_score(row.score, place, index),
        )
        for index, row in enumerate(rows)
    ]
    boxes = request.boxes or PIXELS
    return BoxSet(name, "dt", "coco", boxes, detections, lambda k: f"{place}{k}", images, classes, categories)


def read_bbox(row: ResultRow, boxes: BoxFormat, place: str, index: int) -> Box:
    if not row.bbox or len(row.bbox) != 4:
        raise InputError(f"{place}{index}: it needs a bbox of four numbers.")
    return parse_box(row.bbox, boxes, "dt", place, index)


def read_results(source: Any, request: Request, reading: Reading) -> BoxSet:
    """The detections. As in pycocotools, one without a bbox has the box around its mask or keypoints."""
    name = request.name
    document = parse_json(source, name, list[ResultRow] | ResultSet, reading, row="detection")
    results: ResultSet = ResultSet(document) if isinstance(document, list) else document
    side, rows, place = build_results(results, request, reading), results.annotations, f"{name}, detection "
    if rows and not rows[0].bbox and rows[0].segmentation:
        given = parse_json([row.segmentation for row in rows], name, list[Encoding], reading, row="detection")
        masks = read_masks(given, [Image(*encoding.size[::-1]) for encoding in given], place)
        for detection, mask in zip(side.annotations, masks, strict=True):
            detection.box, detection.area = mask.bounds, mask.area
        reading.notes.append(f"{name}: took the box around each mask.")
        return side
    poses = sum(not row.bbox for row in rows)
    rows.reverse()
    for index, detection in enumerate(side.annotations):
        row = rows.pop()  # Its memory serves the next box.
        if row.bbox:
            detection.box = read_bbox(row, side.boxes, place, index)
        else:
            detection.box = parse_box(
                box_around_keypoints(row, f"{place}{index}"), PIXELS, "dt", place, index
            )
    if poses:
        reading.notes.append(f"{name}: took the box around the keypoints of {counted(poses, 'detection')}.")
    return side
