"""A problem as a target sees it, through the inputs that it asks for."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from math import ceil, log2
from operator import attrgetter
from typing import Any, cast

from detoracle.departures.numbers import to_bfloat16, to_float16, to_float32
from detoracle.geometry import GEOMETRIES
from detoracle.layouts import to_pixels
from detoracle.problem import HALF_EPSILONS, INTEGER_RANGES, LARGEST_FLOAT16, Problem, Skipped, list_things
from detoracle.reference.scene import Box, Image, Layout, from_layout
from detoracle.suite.features import has_odd_ids, has_repeats
from detoracle.tasks import TASKS
from detoracle.tasks.wiring import DICTS, DOCUMENTS, TABLES, Wiring

ARRAYS = {"gt_boxes", "dt_boxes", "boxes", "boxes_a", "boxes_b", "a", "b", *TABLES, *DICTS}
ROUNDINGS = {"float32": to_float32, "float16": to_float16, "bfloat16": to_bfloat16}
FOLDERS = {"voc_dir", "yolo_dir", "dota_dir"}


def view_problem(
    problem: Problem, names: Collection[str], wiring: Wiring, own: bool = True
) -> Problem | Skipped:
    """The problem as far as these inputs carry it. The oracle is asked the same.

    Unless the problem is our `own`, its images keep their sizes.
    """
    task = TASKS[problem.task]
    if not (restricted := task.restrict_input(problem, names)):
        return restricted
    problem, scene = restricted, restricted.scene
    if problem.dtype and not ARRAYS & set(names):
        return Skipped("a type of array, where the target takes none")
    if (
        TABLES & set(names)
        and (len(scene.classes) + wiring.first_label) * HALF_EPSILONS.get(wiring.dtype, 0) > 2
    ):
        return Skipped(f"more labels than a table of {wiring.dtype} holds")
    geometry = GEOMETRIES[problem.geometry]
    layout = "cxcywha" if DOCUMENTS & set(names) and not wiring.boxes else wiring.find_layout(geometry)
    if not all(geometry.can_write(thing, layout) for thing in list_things(scene)):
        return Skipped("quadrilaterals, where the target takes rectangles")
    if (
        own
        and "dota_dir" in names
        and not all(re.fullmatch(r"[a-z][\w-]*", n) for n in scene.classes.values())
    ):
        return Skipped("a class's name that is not one word in lower case")
    if own and {*FOLDERS, "class_names"} & set(names) and has_repeats([*scene.classes.values()]):
        return Skipped("two classes of one name")
    if own and "voc_dir" in names and any("_" in name for name in scene.classes.values()):
        return Skipped("an underscore in a class's name")  # In a result file's name, it follows the last one.
    if not DOCUMENTS & set(names):
        carried = {"details"} if "voc_dir" in names else set()
        if own and (problem.omit or has_odd_ids(scene) or problem.extras - carried):
            return Skipped("ids or keys that only COCO's documents carry")
        by_class = {"voc_dir", "dota_dir"} & set(names)
        listed = scene.detections if by_class else sorted(scene.detections, key=attrgetter("image"))
        objects = [obj if obj.id is None else replace(obj, id=None) for obj in scene.objects]
        images = dict(sorted(scene.images.items()))
        problem = replace(problem, omit=frozenset()).with_scene(
            images=images, objects=objects, detections=listed
        )
        problem = GEOMETRIES[problem.geometry].fit_arrays(problem)
    if wiring.best_first and task.is_matched:
        problem = problem.with_scene(
            detections=sorted(problem.scene.detections, key=lambda d: (d.image, -d.score))
        )
    if own and geometry.is_resizable and (wiring.normalised or "yolo_dir" in names):
        # Division by a power of two is exact, so an IoU that equals a threshold still does.
        sides = {
            i: [2 ** ceil(log2(side or 1)) for side in image[:2]] for i, image in problem.scene.images.items()
        }
        problem = problem.with_scene(images={i: Image(*size) for i, size in sides.items()})
    return convert_dtype(problem, wiring) if ARRAYS & set(names) else problem


def convert_dtype(problem: Problem, wiring: Wiring) -> Problem | Skipped:
    """The problem with the numbers that the target's arrays hold."""
    scene, dtype, geometry = problem.scene, problem.dtype or wiring.dtype, GEOMETRIES[problem.geometry]
    if dtype in ("float64", "strided"):
        return replace(problem, dtype=dtype) if dtype == "strided" else problem
    values = (v for t in list_things(scene) for v in wiring.write_box(t, scene.images[t.image], geometry))
    if dtype in INTEGER_RANGES:
        fits = all(value.is_integer() and int(value) in INTEGER_RANGES[dtype] for value in values)
        return replace(problem, dtype=dtype) if fits else Skipped(f"boxes that do not fit {dtype}")
    if dtype in HALF_EPSILONS:
        if dtype != wiring.dtype:  # The tolerance would not fit it.
            return Skipped(f"{dtype}, which takes --dtype {dtype}")
        if geometry.replaces_box:
            return Skipped("rotated boxes, which are not checked in half precision")
        numbers = [*values, *(d.score for d in scene.detections)]
        if dtype == "float16" and max(map(abs, numbers), default=0) > LARGEST_FLOAT16:
            return Skipped(f"numbers that do not fit {dtype}")
    return round_problem(replace(problem, dtype=dtype), wiring, ROUNDINGS[dtype])


def round_problem(problem: Problem, wiring: Wiring, round_number: Callable[[Any], float]) -> Problem:
    """The problem with its scores rounded, and its boxes as the target gets them."""
    scene, geometry = problem.scene, GEOMETRIES[problem.geometry]

    def round_box(thing: Any) -> Box:
        if geometry.replaces_box or geometry.has_masks:  # Q7 allows for the rounding; I1 reads no box.
            return cast(Box, thing.box)
        layout, image = cast(Layout, wiring.find_layout(geometry)), scene.images[thing.image]
        box = from_layout([*map(round_number, wiring.write_box(thing, image, geometry))], layout)
        return to_pixels(box, image.width or 1, image.height or 1) if wiring.normalised else box

    threshold = None if problem.score_threshold is None else round_number(problem.score_threshold)
    return replace(problem, score_threshold=threshold).with_scene(
        objects=[replace(obj, box=round_box(obj)) for obj in scene.objects],
        detections=[replace(d, box=round_box(d), score=round_number(d.score)) for d in scene.detections],
    )
