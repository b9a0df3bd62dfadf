"""A problem as a target sees it, through the inputs that it asks for."""

from collections.abc import Collection
from dataclasses import replace
from math import ceil, log2
from operator import attrgetter
from typing import Any

from detoracle.departures.numbers import to_float32
from detoracle.formats.cases import INTEGER_RANGES
from detoracle.formats.problem import Problem
from detoracle.harness.wiring import DOCUMENTS, Wiring
from detoracle.layouts import to_layout
from detoracle.reference.boxes import Box, from_layout
from detoracle.reference.scene import Image
from detoracle.suite.features import has_odd_ids, repeats

ARRAYS = {"gt_boxes", "dt_boxes", "boxes", "boxes_a", "boxes_b", "a", "b"}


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

    def box(thing: Any) -> Box:
        return from_layout(
            [to_float32(value) for value in to_layout(thing.box, wiring.layout)], wiring.layout
        )

    threshold = None if problem.score_threshold is None else to_float32(problem.score_threshold)
    return replace(problem, dtype=dtype, score_threshold=threshold).with_scene(
        objects=[replace(obj, box=box(obj)) for obj in scene.objects],
        detections=[replace(d, box=box(d), score=to_float32(d.score)) for d in scene.detections],
    )
