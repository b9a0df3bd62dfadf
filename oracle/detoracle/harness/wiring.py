"""How a target wants its input, and how it writes its output."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from math import ceil, log2
from operator import attrgetter
from typing import Any, cast, get_args

from detoracle.errors import InputError
from detoracle.formats.cases import INTEGER_RANGES
from detoracle.formats.problem import Dtype, Problem
from detoracle.reference.boxes import Box, Layout, from_layout, normalised, to_layout
from detoracle.reference.evaluate import COUNTS
from detoracle.reference.protocols import PROTOCOLS
from detoracle.reference.scene import Image
from detoracle.rules.habits.inputs import narrowed
from detoracle.rules.ruleset import unknown
from detoracle.suite.features import has_odd_ids, repeats

LAYOUTS = [prefix + layout for prefix in ("", "normalised-") for layout in get_args(Layout)]
DOCUMENTS = {"gt", "dt", "gt_file", "dt_file"}
ARRAYS = {"gt_boxes", "dt_boxes", "boxes", "boxes_a", "boxes_b", "a", "b"}
TOLERANCE = 1e-6
AVERAGES = list(dict.fromkeys(name for protocol in PROTOCOLS.values() for name in protocol.figures))


@dataclass(frozen=True)
class Wiring:
    boxes: str | None = None  # Unless given: xyxy in arrays, xywh in COCO's documents.
    first_label: int = 0
    dtype: Dtype = "float64"
    best_first: bool = False  # It wants each image's detections in order of score.
    figure: str = "AP"
    percent: bool = False
    decimals: int | None = None

    OPTIONS = ("boxes", "normalised", "first_label", "dtype", "best_first", "figure", "percent", "decimals")

    @classmethod
    def of(
        cls, boxes: str | None = None, normalised: bool = False, figure: str = "AP", **more: Any
    ) -> "Wiring":
        """From the options as users give them."""
        if normalised:
            boxes = "normalised-" + (boxes or "xyxy").lower().removeprefix("normalised-")
        names = {name.lower(): name for name in (*AVERAGES, *COUNTS)}
        if figure.lower() not in names:
            raise unknown("figure", figure, names.values())
        return cls(boxes and boxes.lower(), figure=names[figure.lower()], **more)

    def __post_init__(self) -> None:
        if self.boxes not in (None, *LAYOUTS):
            raise unknown("box layout", str(self.boxes), LAYOUTS)
        if self.dtype not in get_args(Dtype):
            raise unknown("dtype", self.dtype, get_args(Dtype))

    @property
    def normalised(self) -> bool:
        return (self.boxes or "").startswith("normalised-")

    @property
    def layout(self) -> Layout:
        return cast(Layout, (self.boxes or "xyxy").removeprefix("normalised-"))

    def written(self, box: Box, image: Image) -> list[Any]:
        if self.normalised:
            if not (image.width and image.height):
                raise InputError("The target wants normalised boxes, but an image has no size.")
            box = normalised(box, image.width, image.height)
        return [float(value) for value in to_layout(box, self.layout)]


def as_seen(problem: Problem, names: Collection[str], wiring: Wiring, own: bool = True) -> Problem | None:
    """The problem as far as these inputs carry it, or None if they cannot. The oracle is asked the same.

    Unless the problem is our `own`, its images keep their sizes.
    """
    scene = problem.scene
    if problem.dtype and not ARRAYS & set(names):
        return None
    if problem.task == "nms" and problem.score_threshold is not None and "score_threshold" not in names:
        return None
    if own and {"voc_dir", "yolo_dir", "class_names"} & set(names) and repeats([*scene.classes.values()]):
        return None
    if own and "voc_dir" in names and any("_" in name for name in scene.classes.values()):
        return None  # A result file's name has its class after the last underscore.
    if not DOCUMENTS & set(names):
        carried = {"details"} if "voc_dir" in names else set()
        if own and (problem.omit or has_odd_ids(scene) or problem.extras - carried):
            return None
        listed = scene.detections if "voc_dir" in names else sorted(scene.detections, key=attrgetter("image"))
        objects = [obj if obj.id is None else replace(obj, id=None) for obj in scene.objects]
        images = dict(sorted(scene.images.items()))
        problem = replace(problem, omit=frozenset()).with_scene(
            images=images, objects=objects, detections=listed
        )
    if wiring.best_first and problem.task in ("evaluate", "matching"):
        problem = problem.with_scene(
            detections=sorted(problem.scene.detections, key=lambda d: (d.image, -d.score))
        )
    if "score_threshold" not in names:
        problem = replace(problem, score_threshold=None)
    if problem.task == "nms" and "labels" not in names:
        unlabelled = [replace(d, label=1) for d in problem.scene.detections]
        problem = problem.with_scene(detections=unlabelled, classes={1: "class1"})
    if own and problem.form != "masks" and (wiring.normalised or "yolo_dir" in names):
        # Division by a power of two is exact, so an IoU that equals a threshold still does.
        sides = {
            i: [2 ** ceil(log2(side or 1)) for side in image[:2]] for i, image in problem.scene.images.items()
        }
        problem = problem.with_scene(images={i: Image(*size) for i, size in sides.items()})
    return in_dtype(problem, wiring) if ARRAYS & set(names) else problem


def in_dtype(problem: Problem, wiring: Wiring) -> Problem | None:
    scene, dtype = problem.scene, problem.dtype or wiring.dtype
    if dtype in ("float64", "strided"):
        return replace(problem, dtype=dtype) if dtype == "strided" else problem
    if dtype != "float32":
        things: list[Any] = [*scene.objects, *scene.detections]
        values = {value for thing in things for value in wiring.written(thing.box, scene.images[thing.image])}
        fits = all(value.is_integer() and int(value) in INTEGER_RANGES[dtype] for value in values)
        return replace(problem, dtype=dtype) if fits else None
    narrow = narrowed("f")

    def box(thing: Any) -> Box:
        return from_layout([narrow(value) for value in to_layout(thing.box, wiring.layout)], wiring.layout)

    threshold = None if problem.score_threshold is None else narrow(problem.score_threshold)
    return replace(problem, dtype=dtype, score_threshold=threshold).with_scene(
        objects=[replace(obj, box=box(obj)) for obj in scene.objects],
        detections=[replace(d, box=box(d), score=narrow(d.score)) for d in scene.detections],
    )
