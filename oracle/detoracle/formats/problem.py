"""One question for an evaluator. Every task's input is held as a scene."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import Any, Literal, get_args

from detoracle.departures.variant import ORACLES
from detoracle.errors import InputError, refuse_unknown
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.beyond.keypoints import Pose
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.boxes import Box, Number
from detoracle.reference.curves import Curve
from detoracle.reference.matching import FALSE_POSITIVE, IGNORED, TRUE_POSITIVE
from detoracle.reference.scene import Detection, Id, Image, Object, Scene

Shape = Mask | Pose
Task = Literal["evaluate", "iou", "matching", "nms", "ap"]
TASKS: tuple[Task, ...] = get_args(Task)
OptionalKey = Literal["info", "area", "iscrowd", "width", "height", "file_name", "name"]
ExtraName = Literal[
    "polygons", "run-lengths", "empty-masks", "keypoints", "details", "lvis-keys", "integers",
    "result-keys", "float-ids", "booleans", "long-ids", "unlisted-class", "object-scores",
]  # fmt: skip
# "strided" is float64, as a slice of a wider table.
Dtype = Literal["float64", "strided", "float32", "int64", "int32", "int16", "uint16", "uint8"]

# Figures by name, or a task's one result: "iou" (a matrix), "matched" (flags), "kept" (indices)
# or, for Soft-NMS, "scores".
Answer = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Problem:
    """For `iou`, the objects are the rows of the matrix and the detections its columns.

    For `ap`, the scene's curve is the input.
    """

    task: Task
    scene: Scene
    iou_threshold: Fraction = Fraction(1, 2)  # For `matching` and `nms`.
    score_threshold: float | None = None
    omit: frozenset[OptionalKey] = frozenset()  # Keys left out of the ground truth's document.
    dtype: Dtype | None = None  # For arrays of boxes.
    form: str = "boxes"  # What its documents hold.
    extras: frozenset[ExtraName] = frozenset()  # What else they hold; see extras.py.

    def with_scene(self, **parts: Any) -> "Problem":
        return replace(self, scene=replace(self.scene, **parts))

    def size(self) -> int:
        return len(self.scene.objects) + len(self.scene.detections)


def plain(value: Number) -> float:
    """Whole numbers are written without a point, as annotation tools do."""
    return int(value) if value == int(value) and abs(float(value)) < 2**53 else float(value)


def find_area(thing: Object | Detection) -> float:
    """Its size by Z2, as a double."""
    return float(thing.box.area if thing.area is None else thing.area)


def write_outcomes(curve: Curve) -> str:
    """The ranking as case files spell it, such as TF-T."""
    return "".join(
        {TRUE_POSITIVE: "T", FALSE_POSITIVE: "F", IGNORED: "-"}[outcome] for outcome in curve.outcomes
    )


def checked_task(name: str | None) -> Task | None:
    found = next((task for task in TASKS if task == (name or "").lower()), None)
    if name and not found:
        raise refuse_unknown("task", name, TASKS)
    return found


def scene_of(
    objects: list[Object],
    detections: list[Detection],
    images: dict[Id, Image] | None = None,
    classes: dict[Id, str] | None = None,
) -> Scene:
    """A scene with, unless they are given, just the images and classes that its boxes use."""
    things: list[Object | Detection] = [*objects, *detections]
    if images is None:
        far = max((max(t.box.x + t.box.width, t.box.y + t.box.height) for t in things), default=0)
        side = 640 * max(1, ceil(far / 640))
        images = dict.fromkeys(sorted({t.image for t in things}) or [1], Image(side, side))
    if classes is None:
        classes = {label: f"class{label}" for label in sorted({t.label for t in things}) or [1]}
    return Scene(images, classes, objects, detections)


def renamed_coverage(scene: Scene, image: Mapping[Id, Id], label: Mapping[Id, Id]) -> Coverage | None:
    """Under new ids. What it says of an image or a class that has none is left out."""
    if not (old := scene.coverage):
        return None
    negative, partial = (
        frozenset((image[i], label[c]) for i, c in pairs if i in image and c in label) for pairs in old[:2]
    )
    return Coverage(negative, partial, {label[c]: f for c, f in old.frequencies.items() if c in label})


def slot(index: int) -> Box:
    """Disjoint 10 x 10 boxes, in rows of 32."""
    return Box(index % 32 * 20.0, index // 32 * 20.0, 10.0, 10.0)


def ranked_scene(outcomes: str, objects: int) -> Scene:
    """A scene whose curve has these outcomes at every threshold. Each hundred ranks have their own image."""
    if outcomes.count("T") > objects:
        raise InputError(f"{outcomes.count('T')} hits cannot come from {objects} objects.")
    step = 2.0 ** -len(outcomes).bit_length()
    detections = [Detection(1 + k // 100, 1, slot(k % 100), 1 - step * (k + 1)) for k in range(len(outcomes))]
    found = [Object(d.image, 1, d.box) for d, mark in zip(detections, outcomes, strict=True) if mark == "T"]
    return scene_of(found + [Object(1, 1, slot(100 + k)) for k in range(objects - len(found))], detections)


def curve_of(problem: Problem) -> Curve:
    """The input of the `ap` task, which is the same under every protocol."""
    return next(ORACLES["voc2010"].match_class(problem.scene)).curve
