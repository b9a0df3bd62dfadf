"""Reading case files. docs/cases.md describes the format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from math import isfinite
from pathlib import Path
from typing import Any, cast

import msgspec

from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.formats import strict_yaml
from detoracle.formats.case_schema import (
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
from detoracle.formats.files import read_bytes
from detoracle.formats.pack_folder import MANIFEST
from detoracle.geometry import BY_SHAPE
from detoracle.geometry.boxes import Geometry
from detoracle.layouts import to_layout
from detoracle.problem import (
    FARTHEST,
    INTEGER_RANGES,
    Answer,
    Dtype,
    Problem,
    Shape,
    make_ranked_scene,
    make_scene,
)
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.scene import Box, Detection, Id, Image, Object, Scene, from_layout
from detoracle.spec import spec
from detoracle.tasks import TASKS, fit_problem
from detoracle.wording import shorten

LARGEST_FILE = 16 << 20
MOST_PARTS = 2_000_000  # Keypoints, and runs of pixels down a column, in one case.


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
def locate_errors(place: str) -> Iterator[None]:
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


def read_classes(file: CaseFile) -> Classes:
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


def find_row_geometry(row: Row) -> Geometry:
    found = [geometry for geometry in BY_SHAPE.values() if getattr(row, geometry.row_key)]
    if len(found) > 1:
        raise InputError(f"a row has `{found[0].row_key}` or `{found[1].row_key}`, not both.")
    return found[0] if found else Geometry()


def read_corners(row: Row, shape: Shape | None) -> list[float]:
    """The corners of its `box`, or else those of the box around its shape."""
    if row.box:
        return [float(value) for value in row.box]
    if shape:
        return [float(value) for value in to_layout(shape.bounds, "xyxy")]
    raise InputError("a row needs a `box`, a `mask`, `keypoints` or `rotated`.")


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


def read_area(row: Row, shape: Shape | None) -> float | None:
    """Z2, I3: an object's `area`, or else its mask's. For a detection without a box, its shape's."""
    if isinstance(row, ObjectRow) and row.area is not None:
        return float(row.area)
    geometry = find_row_geometry(row)
    is_sized = (
        geometry.sizes_objects if isinstance(row, ObjectRow) else not (row.box or geometry.replaces_box)
    )
    return cast(float, shape.area) if shape and is_sized else None


def repeat_row(row: ObjectRow | DetectionRow, classes: Classes, dtype: Dtype | None) -> Iterator[Any]:
    label, step, geometry = classes[row.label], row.step, find_row_geometry(row)
    shapes = [*geometry.read_shapes(row, ((k * step.x, k * step.y) for k in range(row.repeat)))]
    check_row(row, corners := read_corners(row, shapes[0]), dtype)
    x, y, width, height = from_layout(corners, "xyxy")
    for k, shape in enumerate(shapes):
        box, area = Box(x + k * step.x, y + k * step.y, width, height), read_area(row, shape)
        box = shape.bounds if geometry.replaces_box else box
        place = row.image + k * step.image, label + k * step.label, box
        if isinstance(row, ObjectRow):
            yield Object(*place, area, row.crowd, row.difficult, row.ignore, row.id, shape)
        else:
            yield Detection(*place, row.score + k * step.score, area, None, shape)


def read_things(file: CaseFile, classes: Classes) -> tuple[list[Object], list[Detection]]:
    rows = *file.objects, *file.detections
    if sum(row.repeat for row in rows) > MOST_BOXES:
        raise InputError(f"`objects` and `detections` hold more than the limit of {MOST_BOXES:,} boxes.")
    shapes = [(row, each) for row in rows for each in BY_SHAPE.values() if getattr(row, each.row_key)]
    if sum(row.repeat * geometry.count_parts(row) for row, geometry in shapes) > MOST_PARTS:
        raise InputError(
            f"the shapes hold more than the limit of {MOST_PARTS:,} keypoints or runs of pixels."
        )
    if len({not (row.box or row.rotated) for row in file.detections}) > 1:
        raise InputError("give every one of `detections` a `box`, or none of them (I3).")
    sides: dict[str, list[Any]] = {"objects": [], "detections": []}
    for side, things in sides.items():
        for index, row in enumerate(getattr(file, side)):
            with locate_errors(f"{side}[{index}]"):
                things += repeat_row(row, classes, file.dtype)
    objects, detections = sides.values()
    in_image = Counter(obj.image for obj in objects)
    if sum(in_image[detection.image] for detection in detections) > MOST_PAIRS:
        raise InputError(f"`objects` and `detections` form more than the limit of {MOST_PAIRS:,} pairs.")
    return objects, detections


def read_coverage(file: CaseFile, classes: Classes) -> Coverage | None:
    images = file.images or []
    if not (file.frequencies or any(row.negative is not None or row.not_exhaustive for row in images)):
        return None
    return Coverage(
        frozenset((row.id, classes[name]) for row in images for name in row.negative or ()),
        frozenset((row.id, classes[name]) for row in images for name in row.not_exhaustive),
        {classes[name]: frequency for name, frequency in file.frequencies.items()},
    )


def read_scene(file: CaseFile, classes: Classes) -> Scene:
    if file.ranking:
        if file.objects or file.detections:
            raise InputError("`ranking` stands in for `objects` and `detections`; give one or the other.")
        with locate_errors("ranking"):
            return make_ranked_scene(file.ranking.outcomes.replace(" ", ""), file.ranking.objects)
    if file.images and len({row.id for row in file.images}) < len(file.images):
        raise InputError("two `images` have the same id.")
    if any(max(row.size) > 2 * FARTHEST for row in file.images or ()):
        raise InputError(f"one of `images` has a side beyond the limit of {2 * FARTHEST}.")
    objects, detections = read_things(file, classes)
    used = make_scene(objects, detections)
    images = {row.id: Image(*row.size, row.name) for row in file.images} if file.images else used.images
    names: dict[Id, str] = {} if classes.closed else dict(used.classes)
    names.update((label, name) for name, label in classes.items())
    for kind, key, stray in (
        ("image", "images", used.images.keys() - images.keys()),
        ("class", "classes", used.classes.keys() - names.keys()),
    ):
        if stray and (objects or detections):
            raise InputError(f"the {kind} {min(stray)} is not in `{key}`.")
    return Scene(dict(images.items()), names, objects, detections, read_coverage(file, classes))


def read_problem(file: CaseFile, classes: Classes) -> Problem:
    scene, task = read_scene(file, classes), TASKS[file.task]
    if not task.is_data_set and len(scene.images) > 1 and not file.ranking:
        raise InputError(f"a case for `{file.task}` has one image.")
    if not task.has_classes and len(scene.classes) > 1:
        raise InputError(f"a case for `{file.task}` has one class.")
    if not task.is_data_set and any(o.crowd or o.difficult for o in scene.objects):
        raise InputError(f"a case for `{file.task}` has no crowd or difficult object.")
    if task.is_curve and not scene.objects:
        raise InputError(f"a case for `{file.task}` needs an object to find.")
    if not task.least_threshold <= file.iou_threshold <= 1:
        raise InputError("`iou_threshold` must lie between 0 and 1.")
    if not task.thresholds and file.iou_threshold != Fraction(1, 2):
        raise InputError(
            "`iou_threshold` is for `matching` and `nms`. Otherwise write it in a key of `expect`, "
            "such as `coco iou_thresholds=0.3`."
        )
    score_threshold = None if file.score_threshold is None else float(file.score_threshold)
    documents: dict[str, Any] = {"omit": frozenset(file.omit), "extras": frozenset(file.extras)}
    return Problem(
        file.task, scene, Fraction(file.iou_threshold), score_threshold, dtype=file.dtype, **documents
    )


def read_result(value: Any, classes: Classes) -> Any:
    if isinstance(value, dict):
        return {classes[name]: figure.value for name, figure in value.items()}
    if isinstance(value, list):
        return [read_result(item, classes) for item in value]
    return value.value if isinstance(value, Value) else value


def read_expectations(file: CaseFile, classes: Classes) -> dict[Variant, Answer]:
    expect = {}
    for text, expected in file.expect.items():
        with locate_errors(f"expect[{text[:80]}]"):
            variant = Variant.parse(text)
            if variant in expect:
                raise InputError(f"an earlier key also means {variant}.")
            given = zip(expected.__struct_encode_fields__, msgspec.structs.astuple(expected), strict=True)
            values = {name: read_result(value, classes) for name, value in given if value is not None}
            expect[variant] = {dict(variant.renamed).get(name, name): value for name, value in values.items()}
    return expect


def use_schema_names(expect: Any) -> Any:
    """A file's `expect`, with each figure that is named by a changed cap under the schema's name for it."""
    if not isinstance(expect, dict):
        return expect
    found = dict(expect)
    for text, figures in expect.items():
        with locate_errors(f"expect[{text[:80]}]"):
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
        document = document | {"expect": use_schema_names(document.get("expect", {}))}
        file = msgspec.convert(document, CaseFile, strict=False, dec_hook=read_scalar)
        if strays := [rule for rule in file.rules if rule not in spec().rules]:
            raise InputError(f"there is no rule {strays[0][:40]} - at `rules`")
        classes = read_classes(file)
        expect = read_expectations(file, classes)
        problem = read_problem(file, classes)
        for variant in expect:
            if not fit_problem(problem, variant.protocol, own=False):
                raise InputError(f"{variant.base} cannot take this case's input - at `expect`")
    except (msgspec.ValidationError, InputError) as error:
        what, marker, place = str(error).replace("`$.", "`").partition(" - at ")
        raise InputError(f"{path}: {shorten(what, 400)}{marker}{place}") from None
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
    """The cases of one file, or of all below a folder, each named by its path there without the suffix."""
    if not path.is_dir():
        return [read_case(path, path.stem)]
    files = sorted(file for file in path.rglob("*") if file.suffix.lower() in (".yaml", ".yml"))
    if not files:
        hint = " It seems to be a pack in another format: generate it with --format yaml."
        raise InputError(
            f"{path}: holds no case files (*.yaml).{hint if (path / MANIFEST).is_file() else ''}"
        )
    return [read_case(file, file.relative_to(path).with_suffix("").as_posix()) for file in files]
