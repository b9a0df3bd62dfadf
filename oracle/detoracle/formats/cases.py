"""Reading case files. docs/cases.md describes the format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from math import isfinite
from pathlib import Path
from typing import Any

import msgspec

from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.formats import strict_yaml
from detoracle.formats.case_schema import (
    FARTHEST,
    FORMAT,
    MOST_BOXES,
    MOST_PAIRS,
    CaseFile,
    Conversions,
    DetectionRow,
    ObjectRow,
    Row,
    Value,
    read_scalar,
)
from detoracle.formats.case_shapes import MOST_PARTS, most_parts, shapes_in
from detoracle.formats.files import read_bytes
from detoracle.formats.forms import in_form
from detoracle.formats.pack_folder import MANIFEST
from detoracle.formats.problem import Answer, Dtype, Problem, Shape, ranked_scene, scene_of
from detoracle.formats.wording import shortened
from detoracle.layouts import to_layout
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.boxes import Box, from_layout
from detoracle.reference.scene import Detection, Id, Image, Object, Scene
from detoracle.spec import spec

LARGEST_FILE = 16 << 20
INTEGER_RANGES = {
    **{f"int{bits}": range(-(2 ** (bits - 1)), 2 ** (bits - 1)) for bits in (16, 32, 64)},
    **{f"uint{bits}": range(2**bits) for bits in (8, 16)},
}


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    problem: Problem
    title: str = ""
    rules: Sequence[str] = ()
    derivation: str = ""
    expect: dict[Variant, Answer] = field(default_factory=dict)
    confirmed: dict[str, str] = field(default_factory=dict)  # By protocol, the official tool that agreed.
    generated: bool = False
    conversions: Conversions | None = None  # Such a case is for the oracle alone.
    path: Path | None = None

    def __str__(self) -> str:
        return self.name


@contextmanager
def at(place: str) -> Iterator[None]:
    """Name the place of an error, as msgspec does for its own."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{str(error).removesuffix('.')} - at `{place}`") from None


class Classes(dict[str, int]):
    """Class ids by name. Unless they are listed, a number is its own id and a name gets a free one."""

    closed = False

    def __missing__(self, name: str) -> int:
        if name.isascii() and name.isdigit() and (not self.closed or int(name) in self.values()):
            return int(name)
        raise InputError(f"the class {name} is not in `classes`.")


def classes_of(file: CaseFile) -> Classes:
    classes = Classes(file.classes or {})
    classes.closed = file.classes is not None
    if not classes.closed:
        names = dict.fromkeys(row.label for row in (*file.objects, *file.detections))
        numbers = [int(name) for name in names if name.isascii() and name.isdigit()]
        words = [str(name) for name in names if not (name.isascii() and name.isdigit())]
        classes.update({name: k for k, name in enumerate(words, max(numbers, default=0) + 1)})
    elif len(set(classes.values())) < len(classes):
        raise InputError("two `classes` have the same id.")
    return classes


def corners_of(row: Row, shape: Shape | None) -> list[float]:
    """Without a `box`, those of the box around its shape."""
    if row.box:
        return [float(value) for value in row.box]
    if shape:
        return [float(value) for value in to_layout(shape.bounds, "xyxy")]
    raise InputError("a row needs a `box`, a `mask` or `keypoints`.")


def check_row(row: Row, box: list[float], dtype: Dtype | None) -> None:
    x1, y1, x2, y2 = box
    if x2 < x1 or y2 < y1:
        raise InputError(f"the box {box} has a negative size; it must be [x1, y1, x2, y2].")
    # A step is linear, so the extremes are in the first copy and the last.
    last = row.repeat - 1
    moves = (last * row.step.x, last * row.step.y) * 2
    corners = [*box, *(corner + move for corner, move in zip(box, moves, strict=True))]
    if max(map(abs, corners)) > FARTHEST:
        raise InputError(f"a corner is beyond the limit of {FARTHEST}.")
    if isinstance(row, DetectionRow) and not isfinite(row.score + last * row.step.score):
        raise InputError("the score is too large for a double.")
    if dtype in INTEGER_RANGES:
        held = INTEGER_RANGES[dtype]
        if row.step.x % 1 or row.step.y % 1 or any(value % 1 or int(value) not in held for value in corners):
            raise InputError(f"the box does not fit `dtype: {dtype}`.")
    if isinstance(row, ObjectRow) and (row.area or 0) < 0:
        raise InputError("the `area` is negative.")


def own_area(row: Row, shape: Shape | None) -> float | None:
    """Z2, I3: an object's is given, or its mask's. A detection's is its shape's, unless it has a box."""
    if isinstance(row, ObjectRow):
        return float(row.area) if row.area is not None else shape.area if isinstance(shape, Mask) else None
    return shape.area if shape and not row.box else None


def copies(row: ObjectRow | DetectionRow, classes: Classes, dtype: Dtype | None) -> Iterator[Any]:
    shapes, label, step = shapes_in(row), classes[row.label], row.step
    check_row(row, corners := corners_of(row, shapes[0]), dtype)
    x, y, width, height = from_layout(corners, "xyxy")
    for k, shape in enumerate(shapes):
        box, area = Box(x + k * step.x, y + k * step.y, width, height), own_area(row, shape)
        place = row.image + k * step.image, label + k * step.label, box
        if isinstance(row, ObjectRow):
            yield Object(*place, area, row.crowd, row.difficult, row.ignore, row.id, shape)
        else:
            yield Detection(*place, row.score + k * step.score, area, None, shape)


def things_in(file: CaseFile, classes: Classes) -> tuple[list[Object], list[Detection]]:
    rows = *file.objects, *file.detections
    if sum(row.repeat for row in rows) > MOST_BOXES:
        raise InputError(f"`objects` and `detections` hold more than the limit of {MOST_BOXES:,} boxes.")
    if sum(map(most_parts, rows)) > MOST_PARTS:
        raise InputError(
            f"the shapes hold more than the limit of {MOST_PARTS:,} keypoints or runs of pixels."
        )
    if len({row.box is None for row in file.detections}) > 1:
        raise InputError("give every one of `detections` a `box`, or none of them (I3).")
    sides: dict[str, list[Any]] = {"objects": [], "detections": []}
    for side, things in sides.items():
        for index, row in enumerate(getattr(file, side)):
            with at(f"{side}[{index}]"):
                things += copies(row, classes, file.dtype)
    objects, detections = sides.values()
    in_image = Counter(obj.image for obj in objects)
    if sum(in_image[detection.image] for detection in detections) > MOST_PAIRS:
        raise InputError(f"`objects` and `detections` form more than the limit of {MOST_PAIRS:,} pairs.")
    return objects, detections


def coverage_in(file: CaseFile, classes: Classes) -> Coverage | None:
    images = file.images or []
    if not (file.frequencies or any(row.negative is not None or row.not_exhaustive for row in images)):
        return None
    return Coverage(
        frozenset((row.id, classes[name]) for row in images for name in row.negative or ()),
        frozenset((row.id, classes[name]) for row in images for name in row.not_exhaustive),
        {classes[name]: frequency for name, frequency in file.frequencies.items()},
    )


def scene_in(file: CaseFile, classes: Classes) -> Scene:
    if file.ranking:
        if file.objects or file.detections:
            raise InputError("`ranking` stands in for `objects` and `detections`; give one or the other.")
        with at("ranking"):
            return ranked_scene(file.ranking.outcomes.replace(" ", ""), file.ranking.objects)
    if file.images and len({row.id for row in file.images}) < len(file.images):
        raise InputError("two `images` have the same id.")
    if any(max(row.size) > 2 * FARTHEST for row in file.images or ()):
        raise InputError(f"one of `images` has a side beyond the limit of {2 * FARTHEST}.")
    objects, detections = things_in(file, classes)
    used = scene_of(objects, detections)
    images = {row.id: Image(*row.size, row.name) for row in file.images} if file.images else used.images
    names: dict[Id, str] = {} if classes.closed else dict(used.classes)
    names.update((label, name) for name, label in classes.items())
    for kind, key, stray in (
        ("image", "images", used.images.keys() - images.keys()),
        ("class", "classes", used.classes.keys() - names.keys()),
    ):
        if stray and (objects or detections):
            raise InputError(f"the {kind} {min(stray)} is not in `{key}`.")
    return Scene(dict(images.items()), names, objects, detections, coverage_in(file, classes))


def problem_in(file: CaseFile, classes: Classes) -> Problem:
    scene = scene_in(file, classes)
    if file.task != "evaluate" and (len(scene.images) > 1 and not file.ranking):
        raise InputError(f"a case for `{file.task}` has one image.")
    if file.task not in ("evaluate", "nms") and len(scene.classes) > 1:
        raise InputError(f"a case for `{file.task}` has one class.")
    if file.task != "evaluate" and any(o.crowd or o.difficult for o in scene.objects):
        raise InputError(f"a case for `{file.task}` has no crowd or difficult object.")
    if file.task == "ap" and not scene.objects:
        raise InputError("a case for `ap` needs an object to find.")
    if not (0 if file.task == "nms" else Fraction(1, 10**9)) <= file.iou_threshold <= 1:
        raise InputError("`iou_threshold` must lie between 0 and 1.")
    if file.task not in ("matching", "nms") and file.iou_threshold != Fraction(1, 2):
        raise InputError(
            "`iou_threshold` is for `matching` and `nms`. Otherwise write it in a key of `expect`, "
            "such as `coco iou_thresholds=0.3`."
        )
    score_threshold = None if file.score_threshold is None else float(file.score_threshold)
    documents: dict[str, Any] = {"omit": frozenset(file.omit), "extras": frozenset(file.extras)}
    return Problem(
        file.task, scene, Fraction(file.iou_threshold), score_threshold, dtype=file.dtype, **documents
    )


def unwrapped(value: Any, classes: Classes) -> Any:
    if isinstance(value, dict):
        return {classes[name]: figure.value for name, figure in value.items()}
    if isinstance(value, list):
        return [unwrapped(item, classes) for item in value]
    return value.value if isinstance(value, Value) else value


def expectations(file: CaseFile, classes: Classes) -> dict[Variant, Answer]:
    expect = {}
    for text, expected in file.expect.items():
        with at(f"expect[{text[:80]}]"):
            variant = Variant.parse(text)
            if variant in expect:
                raise InputError(f"an earlier key also means {variant}.")
            given = zip(expected.__struct_encode_fields__, msgspec.structs.astuple(expected), strict=True)
            values = {name: unwrapped(value, classes) for name, value in given if value is not None}
            expect[variant] = {dict(variant.renamed).get(name, name): value for name, value in values.items()}
    return expect


def with_schema_names(expect: Any) -> Any:
    """A file's `expect`, with each figure that is named by a changed cap under the schema's name for it."""
    if not isinstance(expect, dict):
        return expect
    found = dict(expect)
    for text, figures in expect.items():
        with at(f"expect[{text[:80]}]"):
            variant = Variant.parse(text)
        if isinstance(figures, dict) and not variant.find_true_names(figures):
            names = {new: old for old, new in variant.renamed}
            found[text] = {names.get(name, name): value for name, value in figures.items()}
    return found


def read_case(path: Path, name: str) -> Case:
    document = strict_yaml.load(read_bytes(path, LARGEST_FILE), str(path))
    try:
        if not isinstance(document, dict) or document.get("format") != str(FORMAT):
            raise InputError(f"not a case file that this release reads: it must say `format: {FORMAT}`.")
        document = document | {"expect": with_schema_names(document.get("expect", {}))}
        file = msgspec.convert(document, CaseFile, strict=False, dec_hook=read_scalar)
        if strays := [rule for rule in file.rules if rule not in spec().rules]:
            raise InputError(f"there is no rule {strays[0][:40]} - at `rules`")
        classes = classes_of(file)
        expect = expectations(file, classes)
        problem = problem_in(file, classes)
        for variant in expect:
            if not in_form(problem, variant.protocol, own=False):
                raise InputError(f"{variant.base} cannot take this case's input - at `expect`")
    except (msgspec.ValidationError, InputError) as error:
        what, marker, place = str(error).replace("`$.", "`").partition(" - at ")
        raise InputError(f"{path}: {shortened(what, 400)}{marker}{place}") from None
    return Case(
        name,
        problem,
        file.title,
        file.rules,
        file.derivation,
        expect,
        file.confirmed,
        file.generated,
        file.conversions,
        path,
    )


def read_cases(path: Path) -> list[Case]:
    """One file, or every YAML file below a folder. A case's name is its path there, without the suffix."""
    if not path.is_dir():
        return [read_case(path, path.stem)]
    files = sorted(file for file in path.rglob("*") if file.suffix.lower() in (".yaml", ".yml"))
    if not files:
        hint = " It seems to be a pack in another format: generate it with --format yaml."
        raise InputError(f"{path}: holds no case files (*.yaml).{hint * (path / MANIFEST).is_file()}")
    return [read_case(file, file.relative_to(path).with_suffix("").as_posix()) for file in files]
