"""Any problem as one of a protocol's own form: with coverage, masks, poses or label maps."""

from dataclasses import replace
from math import inf
from typing import Any

from detoracle.departures import SETTINGS
from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.formats.problem import Problem, renamed_coverage
from detoracle.formats.rle import LONGEST_SIDE
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.beyond.keypoints import Pose, find_pose
from detoracle.reference.beyond.masks import Mask, find_mask
from detoracle.reference.evaluate import Protocol
from detoracle.reference.scene import Detection, Object, Scene

SMALL_SIDE = 2048  # Of our own images with masks, which a target may well decode.
MOST_PIXELS = 400_000  # In all the label maps of one case.
IGNORE_LABEL = 255


def check_task(task: str, variant: Variant) -> None:
    if strays := [name for name in variant.list_other_functions() if task not in SETTINGS[name].tasks]:
        raise InputError(f"{strays[0]} is for the task {SETTINGS[strays[0]].tasks[0]}, not {task}.")
    if task != "evaluate" and variant.protocol.geometry != "boxes":
        raise InputError(
            f"{variant.base} has only the task evaluate. For the task {task}, use --protocol coco."
        )


def covered(scene: Scene) -> Coverage:
    """Where nothing is said, a class is absent from the images that have no object of it."""
    listed = renamed_coverage(scene, {i: i for i in scene.images}, {c: c for c in scene.classes})
    absent = {(d.image, d.label) for d in scene.detections} - {(o.image, o.label) for o in scene.objects}
    return listed or Coverage(frozenset(absent), frozenset(), {})


def has_pixels(thing: Object | Detection, scene: Scene, longest: int) -> bool:
    x, y, width, height = box = thing.shape.bounds if thing.shape else thing.box
    right, bottom = (side or 0 for side in scene.images[thing.image][:2])
    inside = x >= 0 and y >= 0 and x + width <= right <= longest and y + height <= bottom <= longest
    return inside and not any(value % 1 for value in box)


def sized_alike(detections: list[Detection]) -> list[Detection]:
    """I3: the first detection decides whether all go by their boxes or by their shapes."""
    if not detections or detections[0].area is None:
        return [d if d.area is None else replace(d, area=None) for d in detections]
    shapes = [d.shape or find_mask(d) for d in detections]
    return [replace(d, box=s.bounds, area=s.area, shape=s) for d, s in zip(detections, shapes, strict=True)]


def suits_variants(problem: Problem, protocol: Protocol) -> bool:
    """V1, V6: the variants take boxes with area, and scores above 0, up to 1."""
    scene = problem.scene
    if not getattr(protocol, {"iou": "iou_variant", "nms": "decay"}.get(problem.task, ""), None):
        return True
    boxes = [obj.box for obj in scene.objects] + [d.box for d in scene.detections]
    scored = problem.task == "iou" or all(0 < d.score <= 1 for d in scene.detections)
    return scored and all(box.width and box.height for box in boxes)


def in_form(problem: Problem, protocol: Protocol, own: bool = True) -> Problem | None:
    """None if the protocol cannot take it. Only our `own` problems are held to small images."""
    scene, form = problem.scene, protocol.geometry
    sides: tuple[Any, Any] = scene.objects, scene.detections
    shape = {"masks": Mask, "poses": Pose, "maps": Mask}.get(form, ())
    if any(t.shape and not isinstance(t.shape, shape) for side in sides for t in side):
        return None
    if scene.coverage and form != "federated":
        return None
    if form == "boxes":
        return problem if suits_variants(problem, protocol) else None
    if (
        problem.task != "evaluate"
        or problem.extras
        or any(d.score <= getattr(protocol, "scores_above", -inf) for d in scene.detections)
    ):
        return None
    problem = replace(problem, form=form)
    if form == "federated":
        return problem.with_scene(coverage=covered(scene))
    if form == "maps":
        pixels = sum((image.width or 0) * (image.height or 0) for image in scene.images.values())
        small = 0 < pixels <= MOST_PIXELS and len(scene.classes) < IGNORE_LABEL
        fits = small and all(has_pixels(t, scene, SMALL_SIDE) for side in sides for t in side)
        return replace(problem, score_threshold=None) if fits else None
    if form == "masks":
        fits = all(has_pixels(t, scene, SMALL_SIDE if own else LONGEST_SIDE) for side in sides for t in side)
        return problem.with_scene(detections=sized_alike(list(scene.detections))) if fits else None
    objects, detections = (
        [replace(t, shape=find_pose(t, len(getattr(protocol, "sigmas", ())))) for t in side] for side in sides
    )
    return problem.with_scene(objects=objects, detections=sized_alike(detections))
