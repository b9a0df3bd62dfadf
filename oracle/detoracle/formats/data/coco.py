"""COCO's two documents: the ground truth, and the results as a list or as a whole data set."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf, isfinite
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import Struct

from detoracle.errors import InputError
from detoracle.formats.data import box_set
from detoracle.formats.data.box_set import SWAPPED_HINT, BoxFormat, BoxSet, Request, normalise_name, parse_box
from detoracle.formats.data.coco_masks import Encoding, read_masks
from detoracle.formats.data.documents import parse_json
from detoracle.problem import OptionalKey
from detoracle.reference.scene import Box, Detection, Id, Image, Object
from detoracle.wording import count_noun, quote_some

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


def build_catalogue(document: Truth | ResultSet, request: Request, row_name: str) -> BoxSet:
    """The document's images and classes, as a side without boxes."""
    name = request.name
    for kind, rows in (("image", document.images), ("category", document.categories)):
        if len({type(row.id) for row in rows}) > 1:
            raise InputError(f"{name}: some {kind} ids are numbers and some are text.")
        last = {row.id: row for row in rows}
        if clashes := quote_some(dict.fromkeys(row.id for row in rows if row != last[row.id])):
            request.reading.note(f"{name} repeats {kind} ids, and the last entry counts: {clashes}.")
    images = {
        row.id: box_set.build_image(row.width, row.height, row.file_name, f"{name}, image {index}")
        for index, row in enumerate(document.images)
    }
    classes = {row.id: normalise_name(str(row.name)) for row in document.categories if row.name is not None}
    ids = list(dict.fromkeys(row.id for row in document.categories))
    boxes, place = request.boxes or PIXELS, f"{name}, {row_name} "
    return BoxSet(name, request.role, "coco", boxes, [], lambda k: f"{place}{k}", images, classes, ids)


def read_truth(source: Any, request: Request) -> BoxSet:
    return build_truth(parse_json(source, request.name, Truth, SWAPPED_HINT), request)


def build_truth(truth: Truth, request: Request) -> BoxSet:
    """The objects. As in pycocotools, one of an unlisted image or category is left out, here with a note."""
    side, objects = build_catalogue(truth, request, "annotation"), []
    name, rows = request.name, truth.annotations
    for index, row in enumerate(rows):
        box = parse_box(row.bbox, side.boxes, "gt", side.place(index))
        if row.area is not None and not 0 <= row.area < inf:
            raise InputError(f"{side.place(index)}: area {row.area} is not a size.")
        area = None if side.boxes.normalised else row.area
        flags = bool(row.iscrowd), bool(row.difficult), bool(row.ignore)
        objects.append(Object(row.image_id, row.category_id, box, area, *flags, row.id))
    for key, known in (("image_id", set(side.images)), ("category_id", set(side.categories))):
        if strays := Counter(value for value in map(attrgetter(key), rows) if value not in known):
            if strays.total() == len(rows):
                raise InputError(f"{name} lists the {key} of none of its annotations: {quote_some(strays)}.")
            count, values = count_noun(strays.total(), "annotation"), quote_some(strays)
            request.reading.note(f"Left out {count} whose {key} is not listed in {name}: {values}.")
    optional: tuple[OptionalKey, ...] = ("area", "iscrowd")
    omit = frozenset(key for key in optional if rows and all(getattr(row, key) is None for row in rows))
    above = Counter(str(row.supercategory) for row in truth.categories)
    parents = frozenset(c.id for c in truth.categories if above[str(c.name)] > (c.name == c.supercategory))
    keypoints = max((len(c.keypoints) for c in truth.categories if type(c.keypoints) is list), default=0)
    return replace(side, annotations=objects, omit=omit, parents=parents, keypoints=keypoints)


def bound_keypoints(row: ResultRow, place: str) -> Box:
    """The box that pycocotools gives a pose."""
    try:
        points = msgspec.convert(row.keypoints, list[float])
        xs, ys, _ = zip(*zip(points[0::3], points[1::3], points[2::3], strict=True), strict=True)
    except (msgspec.ValidationError, ValueError):
        raise InputError(f"{place}: it has no bbox, and no keypoints in threes.") from None
    return parse_box([*map(float, box_set.bound_points(xs, ys))], PIXELS, "dt", place)


def find_stated_names(rows: Sequence[ResultRow], id_field: str, name_field: str) -> dict[Id, str] | None:
    """The name that the rows give each id, or None if they give one id several."""
    if not any(map(attrgetter(name_field), rows)):
        return {}
    pairs = dict.fromkeys(map(attrgetter(id_field, name_field), rows))
    named = [(key, str(name)) for key, name in pairs if name]
    return dict(named) if len(dict(named)) == len(named) else None


def build_results(results: ResultSet, request: Request) -> BoxSet:
    """The detections, as yet without boxes. Names in the rows join those that the document lists."""
    rows, options = results.annotations, request.reading.options
    side = build_catalogue(results, request, "detection")
    files = find_stated_names(rows, "image_id", "file_name") if options.match_images != "id" else {}
    labels = find_stated_names(rows, "category_id", "category_name") if options.class_offset is None else {}
    images = {key: side.images.get(key, Image())._replace(name=file) for key, file in (files or {}).items()}
    # A model without names has its numbers written as names.
    classes = {key: normalise_name(label) for key, label in (labels or {}).items() if not label.isdecimal()}
    detections = [
        Detection(
            str(row.file_name) if files is None and row.file_name else row.image_id,
            str(row.category_name) if labels is None and row.category_name else row.category_id,
            NO_BOX,
            row.score if isfinite(row.score) else box_set.check_score(row.score, side.place(index)),
        )
        for index, row in enumerate(rows)
    ]
    return replace(side, annotations=detections, images=side.images | images, classes=side.classes | classes)


def read_bbox(row: ResultRow, boxes: BoxFormat, place: str) -> Box:
    if not row.bbox or len(row.bbox) != 4:
        raise InputError(f"{place}: it needs a bbox of four numbers.")
    return parse_box(row.bbox, boxes, "dt", place)


def read_results(source: Any, request: Request) -> BoxSet:
    """The detections. As in pycocotools, one without a bbox has the box around its mask or keypoints."""
    name = request.name
    document = parse_json(source, name, list[ResultRow] | ResultSet, row="detection")
    results: ResultSet = ResultSet(document) if isinstance(document, list) else document
    side, rows = build_results(results, request), results.annotations
    if boxless := sum(not row.bbox for row in rows):
        request.reading.note(f"{name}: took the box around the shape of {count_noun(boxless, 'detection')}.")
    if rows and not rows[0].bbox and rows[0].segmentation:
        given = parse_json([row.segmentation for row in rows], name, list[Encoding], row="detection")
        masks = read_masks(given, [Image(*encoding.size[::-1]) for encoding in given], f"{name}, detection ")
        for detection, mask in zip(side.annotations, masks, strict=True):
            detection.box, detection.area = mask.bounds, mask.area
        return side
    rows.reverse()
    for index, detection in enumerate(side.annotations):
        row, place = rows.pop(), side.place(index)  # The row's memory serves the next box.
        detection.box = read_bbox(row, side.boxes, place) if row.bbox else bound_keypoints(row, place)
    return side
