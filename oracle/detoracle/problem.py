"""One question for an evaluator. Every task's input is held as a scene."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import Any, Literal, TypeAlias, final

from detoracle.departures.variant import find_oracle
from detoracle.errors import InputError
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.beyond.keypoints import Pose
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.curves import Curve
from detoracle.reference.matching import FALSE_POSITIVE, IGNORED, TRUE_POSITIVE
from detoracle.reference.scene import Box, Detection, Id, Image, Number, Object, Scene

Thing = Object | Detection
Shape = Mask | Pose | RotatedBox
TaskName = Literal["evaluate", "iou", "matching", "nms", "ap"]
OptionalKey = Literal["info", "area", "iscrowd", "width", "height", "file_name", "name"]
ExtraName = Literal[
    "polygons", "run-lengths", "empty-masks", "keypoints", "details", "lvis-keys", "integers",
    "result-keys", "float-ids", "booleans", "long-ids", "unlisted-class", "object-scores",
]  # fmt: skip
# "strided" is float64, as a slice of a wider table.
Dtype = Literal[
    "float64", "strided", "float32", "float16", "bfloat16", "int64", "int32", "int16", "uint16", "uint8"
]
HALF_EPSILONS: dict[str | None, float] = {"float16": 2.0**-10, "bfloat16": 2.0**-7}  # The gap above 1.
LARGEST_FLOAT16 = 65504

INTEGER_RANGES = {
    **{f"int{bits}": range(-(2 ** (bits - 1)), 2 ** (bits - 1)) for bits in (16, 32, 64)},
    **{f"uint{bits}": range(2**bits) for bits in (8, 16)},
}
FARTHEST = 1e100  # Of a coordinate in a case file.

# A figure, which None leaves undefined; a figure for each class; or a list or a matrix.
Result: TypeAlias = "Number | Mapping[Id, Number | None] | Sequence[Result | str] | None"
Answer = dict[str, Result]  # By the names that its task declares.


@dataclass(frozen=True)
class Skipped:
    """Why an input is left out. It is false, so that `if admitted := ...` tells it from a problem."""

    reason: str  # What the input has, such as "tied scores".

    def __bool__(self) -> Literal[False]:
        return False


@final
@dataclass(frozen=True, eq=False)
class Problem:
    """The module of each task says how the scene holds its input."""

    task: TaskName
    scene: Scene
    iou_threshold: Fraction = Fraction(1, 2)  # For `matching` and `nms`.
    score_threshold: float | None = None
    omit: frozenset[OptionalKey] = frozenset()  # Keys left out of the ground truth's document.
    dtype: Dtype | None = None  # For arrays of boxes.
    geometry: str = "boxes"  # What its documents hold, once it is fitted to a protocol.
    extras: frozenset[ExtraName] = frozenset()  # What else they hold; see formats/extras.py.

    def with_scene(self, **parts: Any) -> "Problem":
        return replace(self, scene=replace(self.scene, **parts))

    def size(self) -> int:
        return len(self.scene.objects) + len(self.scene.detections)


def list_things(scene: Scene) -> list[Thing]:
    return [*scene.objects, *scene.detections]


def find_number(result: object) -> Number | None:
    """A result that is one figure. Any other has none."""
    return result if isinstance(result, Number | int) else None


def find_table(result: object) -> Mapping[Any, Any]:
    """A result that has a value for each class. An undefined one has none."""
    return result if isinstance(result, Mapping) else {}


def has_empty_box(scene: Scene) -> bool:
    return not all(thing.box.width and thing.box.height for thing in list_things(scene))


def simplify_number(value: Number) -> float:
    """The number as a double, or as an int if it is whole, which is how annotation tools write it."""
    return int(value) if value == int(value) and abs(float(value)) < 2**53 else float(value)


def find_area(thing: Thing) -> float:
    """Its size by Z2 and Q4, as a double."""
    box = thing.shape if isinstance(thing.shape, RotatedBox) else thing.box
    return float(box.area if thing.area is None else thing.area)


def write_outcomes(curve: Curve) -> str:
    """The ranking as case files spell it, such as TF-T."""
    return "".join(
        {TRUE_POSITIVE: "T", FALSE_POSITIVE: "F", IGNORED: "-"}[outcome] for outcome in curve.outcomes
    )


def make_scene(
    objects: list[Object],
    detections: list[Detection],
    images: dict[Id, Image] | None = None,
    classes: dict[Id, str] | None = None,
) -> Scene:
    """A scene with, unless they are given, just the images and classes that its boxes use."""
    things: list[Thing] = [*objects, *detections]
    if images is None:
        far = max((max(t.box.x + t.box.width, t.box.y + t.box.height) for t in things), default=0)
        side = 640 * max(1, ceil(far / 640))
        images = dict.fromkeys(sorted({t.image for t in things}) or [1], Image(side, side))
    if classes is None:
        classes = {label: f"class{label}" for label in sorted({t.label for t in things}) or [1]}
    return Scene(images, classes, objects, detections)


def rename_coverage(scene: Scene, image: Mapping[Id, Id], label: Mapping[Id, Id]) -> Coverage | None:
    """The coverage under new ids. What it says of an image or a class that has none is left out."""
    if not (old := scene.coverage):
        return None
    negative, partial = (
        frozenset((image[i], label[c]) for i, c in pairs if i in image and c in label) for pairs in old[:2]
    )
    return Coverage(negative, partial, {label[c]: f for c, f in old.frequencies.items() if c in label})


def place_box(index: int) -> Box:
    """One of the disjoint 10 x 10 boxes that stand in rows of 32."""
    return Box(index % 32 * 20.0, index // 32 * 20.0, 10.0, 10.0)


def make_ranked_scene(outcomes: str, objects: int) -> Scene:
    """A scene whose curve has these outcomes at every threshold. Each hundred ranks have their own image."""
    if outcomes.count("T") > objects:
        raise InputError(f"{outcomes.count('T')} hits cannot come from {objects} objects.")
    step = 2.0 ** -len(outcomes).bit_length()
    detections = [
        Detection(1 + k // 100, 1, place_box(k % 100), 1 - step * (k + 1)) for k in range(len(outcomes))
    ]
    found = [Object(d.image, 1, d.box) for d, mark in zip(detections, outcomes, strict=True) if mark == "T"]
    return make_scene(
        found + [Object(1, 1, place_box(100 + k)) for k in range(objects - len(found))], detections
    )


def find_curve(problem: Problem) -> Curve:
    """The input of the `ap` task, which is the same under every protocol."""
    return next(find_oracle("voc2010").match_class(problem.scene)).curve
