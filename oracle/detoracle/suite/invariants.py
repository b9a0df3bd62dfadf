"""Changes to a problem that must not change its answer. They also carry scenes to extreme, valid values."""

from collections.abc import Callable, Collection
from dataclasses import replace
from math import ceil
from operator import attrgetter, itemgetter
from random import Random
from typing import Any, NamedTuple

from detoracle.geometry import find_shape_geometry
from detoracle.grouping import group_by
from detoracle.problem import Problem, list_things
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.scene import Box, Id, Image
from detoracle.suite.scenes.joining import renumber


class Invariant(NamedTuple):
    says: str
    change: Callable[[Problem, Any, Random], Problem]
    amounts: tuple[Any, ...] = (None,)


def map_boxes(problem: Problem, change: Callable[[Box], Box], area: float = 1) -> Problem:
    """The problem with each box and shape changed, and images that still hold them. Masks stay put."""
    scene = problem.scene
    if any(isinstance(thing.shape, Mask) for thing in list_things(scene)):
        return problem

    def change_thing(thing: Any) -> Any:
        moved = find_shape_geometry(thing.shape).move_thing(thing, change)
        return replace(moved, area=thing.area * area) if thing.area else moved

    def grow_image(image: Image) -> Image:
        x, y, width, height = change(Box(0, 0, image.width or 640, image.height or 640))
        return Image(ceil(max(x, 0) + width), ceil(max(y, 0) + height))

    return problem.with_scene(
        images={image_id: grow_image(image) for image_id, image in scene.images.items()},
        objects=[*map(change_thing, scene.objects)],
        detections=[*map(change_thing, scene.detections)],
    )


def move_scene(problem: Problem, by: tuple[float, float], rng: Random) -> Problem:
    return map_boxes(problem, lambda b: Box(b.x + by[0], b.y + by[1], b.width, b.height))


def scale_scene(problem: Problem, factor: float, rng: Random) -> Problem:
    return map_boxes(problem, lambda b: Box(*(value * factor for value in b)), factor**2)


def swap_axes(problem: Problem, _: None, rng: Random) -> Problem:
    return map_boxes(problem, lambda b: Box(b.y, b.x, b.height, b.width))


def resize_images(problem: Problem, factors: tuple[float, float], rng: Random) -> Problem:
    """The problem with each image's sides at these multiples of what its boxes need."""
    boxes = group_by(list_things(problem.scene), attrgetter("image"))

    def side(image: Id, axis: int) -> int:
        far = max((t.box[axis] + t.box[axis + 2] for t in boxes[image]), default=0)
        return max(1, ceil(far * factors[axis]))

    images = problem.scene.images
    return problem.with_scene(images={i: Image(side(i, 0), side(i, 1), images[i].name) for i in images})


def rescale_scores(problem: Problem, span: tuple[float, float], rng: Random) -> Problem:
    """The problem with its scores and score threshold spread evenly over the span, in the same order."""
    threshold = [] if problem.score_threshold is None else [problem.score_threshold]
    old = sorted({*threshold, *(d.score for d in problem.scene.detections)})
    new = {score: span[0] + (span[1] - span[0]) * k / max(1, len(old) - 1) for k, score in enumerate(old)}
    changed = problem.with_scene(
        detections=[replace(d, score=new[d.score]) for d in problem.scene.detections]
    )
    return replace(changed, score_threshold=new[threshold[0]] if threshold else None)


def renumber_ids(problem: Problem, first_and_step: tuple[int, int], rng: Random) -> Problem:
    """The problem with other ids. Those of images keep their order, which decides ties."""
    first, step = first_and_step

    def names(ids: Collection[Id], start: int, stride: int) -> dict[Id, Id]:
        return {old: start + stride * k for k, old in enumerate(sorted(ids))}

    scene = problem.scene
    image = names(scene.images, first, step)
    label = names(scene.classes, min(first, 10**6), step if step < 10**6 else 1)
    ids = rng.sample(range(1, 4 * len(scene.objects) + 1), len(scene.objects))
    objects = [replace(obj, id=first + k) for obj, k in zip(scene.objects, ids, strict=True)]
    return replace(problem, scene=renumber(replace(scene, objects=objects), image, label))


def change_names(problem: Problem, style: str, rng: Random) -> Problem:
    """The problem with names of files and classes that are alike, sort against the ids, or are other ids."""
    scene, endings = problem.scene, ("jpg", "png", "jpeg", "bmp")

    def names(k: int) -> tuple[str, str]:
        return {
            "alike": (f"part{k}/0.jpg", "crane"),
            "falling": (f"{900 - k} copy.v2.PNG", f"{900 - k} traffic light"),
            "numbers": (f"{k // len(endings)}.{endings[k % len(endings)]}", str(k ^ 1)),
        }[style]

    return problem.with_scene(
        images={i: size._replace(name=names(k)[0]) for k, (i, size) in enumerate(scene.images.items())},
        classes={label: names(k)[1] for k, label in enumerate(scene.classes)},
    )


def shuffle_rows(problem: Problem, _: None, rng: Random) -> Problem:
    def shuffle(items: Collection[Any]) -> list[Any]:
        return rng.sample(list(items), len(items))

    scene = problem.scene
    return problem.with_scene(
        images=dict(shuffle(scene.images.items())),
        classes=dict(shuffle(scene.classes.items())),
        objects=shuffle(scene.objects),
        detections=shuffle(scene.detections),
    )


INVARIANTS = {
    "renamed": Invariant(
        "Renaming ids",
        renumber_ids,
        ((0, 1), (9, 1), (1, 10), (89, 45), (255, 256), (2**24, 1), (2**31 - 1, 1), (20_180_000_001, 2**32)),
    ),
    "moved": Invariant(
        "Moving a scene",
        move_scene,
        (
            (-130, -110),
            (-5000, -7000),
            (0.5, 0.25),
            (600, 300),
            (4101, 2051),
            (70_001, 33_001),
            (2**25 + 1, 0),
        ),
    ),
    "scaled": Invariant("Scaling a scene", scale_scene, (2**-9, 2**-3, 2, 8, 64, 2**-14, 2**-20, 512)),
    "reframed": Invariant(
        "Changing the sizes of the images", resize_images, ((1, 1), (0.5, 0.125), (64, 1), (32, 64))
    ),
    "rescored": Invariant(
        "Rescaling scores",
        rescale_scores,
        (
            (0, 1),
            (1e-12, 1e-9),
            (0.5, 0.5 + 1e-9),
            (-9, 9),
            (0.0002, 0.04),
            (1, 100),
            (0.9991, 1),
            (-1e6, -2),
            (100, 1e12),
            (1e-30, 1e-20),
        ),
    ),
    "retitled": Invariant(
        "Changing the names of classes and files", change_names, ("alike", "falling", "numbers")
    ),
    "reordered": Invariant("Reordering untied rows", shuffle_rows),
    "transposed": Invariant("Swapping x and y", swap_axes),
    "again": Invariant("Asking again", lambda problem, _, rng: problem),
}


def list_changes() -> list[tuple[str, int, Any]]:
    """Each invariant's name with the number and value of each of its amounts. The invariants take turns."""
    changes = [
        (name, *each) for name, invariant in INVARIANTS.items() for each in enumerate(invariant.amounts)
    ]
    return sorted(changes, key=itemgetter(1))
