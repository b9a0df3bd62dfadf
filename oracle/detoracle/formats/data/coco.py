"""COCO's two documents: the ground truth, and the list of results."""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from detoracle.errors import InputError
from detoracle.formats.files import read_bytes
from detoracle.formats.problem import OptionalKey, Problem
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Detection, Id, Image, Object, Scene

LARGEST_FILE = 4 << 30
Document = TypeVar("Document")
ROWS = {"": "detection", "annotations": "annotation", "images": "image", "categories": "category"}


class ImageRow(Struct):
    id: int | str
    width: float | None = None
    height: float | None = None
    file_name: str | None = None


class CategoryRow(Struct):
    id: int | str
    name: str | int | None = None


class BoxRow(Struct, gc=False):
    image_id: int | str
    category_id: int | str
    bbox: tuple[float, float, float, float]


class AnnotationRow(BoxRow, gc=False):
    id: int | str | None = None
    area: float | None = None
    iscrowd: int | bool | None = None
    difficult: int | bool | None = None
    ignore: int | bool | None = None


class ResultRow(BoxRow, gc=False):
    score: float


class Truth(Struct):
    images: list[ImageRow]
    categories: list[CategoryRow]
    annotations: list[AnnotationRow]


class ResultSet(Struct):
    """Results saved as a whole data set."""

    annotations: list[ResultRow]


class Loaded(NamedTuple):
    problem: Problem
    notes: list[str]  # What the user should know about the files.


def parsed(source: Any, name: str, shape: Any) -> Any:
    """A file, or a document already in memory, as the given shape. Rows are counted from 0."""
    try:
        if not isinstance(source, Path):
            return msgspec.convert(msgspec.to_builtins(source, enc_hook=as_plain), shape, strict=False)
        data = read_bytes(source, LARGEST_FILE)
        try:
            return msgspec.json.decode(data, type=shape, strict=False)
        except msgspec.ValidationError:
            raise
        except msgspec.DecodeError:
            # Python's own dialect has NaN, which is then refused with its row, if it is in a box at all.
            return msgspec.convert(json.loads(data), shape, strict=False)
    except msgspec.ValidationError as error:
        what, _, path = str(error).partition(" - at `$")
        row = re.fullmatch(r"\.?(\w*)\[(\d+)\]\.?(.*)`", path)
        place = f", {ROWS[row[1]]} {row[2]}" + (f", {row[3]}" if row[3] else "") if row else ""
        hint = " The ground truth comes first, then the results." if shape is Truth and not path else ""
        raise InputError(f"{name}{place or path.rstrip('`').replace('.', ', ')}: {what}.{hint}") from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}, column {error.colno}: not JSON: {error.msg}."
        ) from None
    except RecursionError:
        raise InputError(f"{name}: nested too deeply to be a COCO document.") from None
    except (ValueError, TypeError) as error:
        raise error if isinstance(error, InputError) else InputError(f"{name}: {error}.") from None


def as_plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} cannot be part of a COCO document")
    return value.tolist()


def checked_box(row: BoxRow, index: int, place: str) -> Box:
    x, y, width, height = row.bbox
    if not (width >= 0 and height >= 0 and isfinite(x + y + width + height + width * height)):
        fault = "a negative size" if width < 0 or height < 0 else "a value that is NaN, infinite or too large"
        raise InputError(
            f"{place} {index}: bbox {list(row.bbox)} has {fault}. It must be [x, y, width, height]."
        )
    return Box(x, y, width, height)


def by_id(rows: Sequence[ImageRow | CategoryRow], name: str, kind: str) -> None:
    if len({type(row.id) for row in rows}) > 1:
        raise InputError(f"{name}: some {kind} ids are numbers and some are text.")


def read_truth(source: Any, name: str) -> Loaded:
    truth: Truth = parsed(source, name, Truth)
    by_id(truth.images, name, "image")
    by_id(truth.categories, name, "category")
    images = {row.id: Image(row.width, row.height, row.file_name) for row in truth.images}
    classes = {row.id: str(row.id if row.name is None else row.name) for row in truth.categories}
    objects = []
    for index, row in enumerate(truth.annotations):
        box = checked_box(row, index, f"{name}, annotation")
        if row.area is not None and not 0 <= row.area < float("inf"):
            raise InputError(f"{name}, annotation {index}: area {row.area} is not a size.")
        flags = bool(row.iscrowd), bool(row.difficult), bool(row.ignore)
        objects.append(Object(row.image_id, row.category_id, box, row.area, *flags, row.id))
    optional: tuple[OptionalKey, ...] = ("area", "iscrowd")
    omit = {
        key for key in optional if objects and all(getattr(row, key) is None for row in truth.annotations)
    }
    notes: list[str] = []
    objects = listed(objects, "image", images, f"annotations in {name}", name, notes)
    objects = listed(objects, "label", classes, f"annotations in {name}", name, notes)
    return Loaded(Problem("evaluate", Scene(images, classes, objects, []), omit=frozenset(omit)), notes)


Thing = TypeVar("Thing", Object, Detection)


def listed(
    things: list[Thing], key: str, known: Collection[Id], what: str, truth: str, notes: list[str]
) -> list[Thing]:
    """As in pycocotools, what names an unlisted image or category is left out; but here it is said."""
    strays = Counter(value for thing in things if (value := getattr(thing, key)) not in known)
    if not strays:
        return things
    field = "image_id" if key == "image" else "category_id"
    ids = ", ".join(map(repr, list(strays)[:5])) + (", ..." if len(strays) > 5 else "")
    if strays.total() == len(things):
        raise InputError(f"None of the {what} has a {field} that {truth} lists. They have {ids}.")
    notes.append(f"{strays.total()} {what} are left out: {truth} does not list their {field} ({ids}).")
    return [thing for thing in things if getattr(thing, key) in known]


def read_results(source: Any, name: str, truth: Loaded, truth_name: str) -> Loaded:
    scene = truth.problem.scene
    results = parsed(source, name, list[ResultRow] | ResultSet)
    rows: list[ResultRow] = results if isinstance(results, list) else results.annotations
    place, detections = f"{name}, detection", []
    for index, row in enumerate(rows):
        if row.image_id not in scene.images:
            raise InputError(f"{place} {index}: image_id {row.image_id!r} is not in {truth_name}.")
        if not isfinite(row.score):
            raise InputError(f"{place} {index}: the score is {row.score}.")
        detections.append(Detection(row.image_id, row.category_id, checked_box(row, index, place), row.score))
    notes = list(truth.notes)
    detections = listed(detections, "label", scene.classes, f"detections in {name}", truth_name, notes)
    return Loaded(truth.problem.with_scene(detections=detections), notes)


def read_coco(gt: Any, dt: Any) -> Loaded:
    """Each side is a Path, or the document itself."""
    gt_name, dt_name = (
        str(side) if isinstance(side, Path) else name for side, name in ((gt, "gt"), (dt, "dt"))
    )
    return read_results(dt, dt_name, read_truth(gt, gt_name), gt_name)
