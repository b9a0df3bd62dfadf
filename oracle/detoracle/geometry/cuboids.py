"""KITTI's labels: a box in the image, with a cuboid in space."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from detoracle.departures.rewrites import BOTH, map_scene
from detoracle.errors import InputError
from detoracle.grouping import group_by
from detoracle.layouts import to_layout
from detoracle.problem import FARTHEST, Problem, Skipped, Thing, list_things, simplify_number
from detoracle.reference.beyond.kitti import CLASSES, NO_CUBOID, Cuboid
from detoracle.reference.scene import Detection, Id, Scene

from .boxes import Geometry

TYPES = {*CLASSES, "van", "truck", "person_sitting", "tram", "misc", "dontcare"}
LINES = {"gt_lines", "dt_lines"}
MOST_LINES = 16  # That a report prints.
FLAGS = ("truncation", "occlusion", "alpha")


def check_cuboid(cuboid: Cuboid) -> Cuboid:
    """The cuboid, if the devkit gives its numbers a meaning."""
    if not all(abs(value) < FARTHEST for value in cuboid.values):
        raise InputError("a value is NaN, infinite or too large.")
    if any(side < 0 and side != -1 for side in (cuboid.height, cuboid.width, cuboid.length)):
        raise InputError(
            "a height, width or length is negative, and is not the -1 that says it is not given."
        )
    return cuboid


def number_types(scene: Scene) -> Scene:
    """The scene with Car, Pedestrian and Cyclist as its classes 1 to 3, and its other types after them."""
    names = dict.fromkeys([*map(str.title, CLASSES), *scene.classes.values()])
    classes: dict[Id, str] = dict(enumerate(names, 1))
    if classes == scene.classes:
        return scene
    numbers = {name: label for label, name in classes.items()}
    labels = {old: numbers[name] for old, name in scene.classes.items()}
    objects = [replace(obj, label=labels[obj.label]) for obj in scene.objects]
    detections = [replace(d, label=labels[d.label]) for d in scene.detections]
    return replace(scene, classes=classes, objects=objects, detections=detections)


def change_cuboids(problem: Problem, changes: Mapping[str, float]) -> Problem:
    def change(thing: Thing) -> Thing:
        return replace(thing, shape=replace(thing.shape, **changes))

    return replace(problem, scene=map_scene(problem.scene, change, *BOTH))


def write_line(thing: Thing, scene: Scene) -> str:
    values, score = thing.shape.values, [thing.score] if isinstance(thing, Detection) else []
    numbers = [*values[:3], *to_layout(thing.box, "xyxy"), *values[3:], *score]
    return " ".join([scene.classes[thing.label], *(str(simplify_number(value)) for value in numbers)])


def write_frames(things: Iterable[Thing], scene: Scene) -> list[list[str]]:
    """The lines of each frame's file, in order of image."""
    in_image = group_by(things, attrgetter("image"))
    return [[write_line(thing, scene) for thing in in_image[image]] for image in sorted(scene.images)]


class Cuboids(Geometry):
    name = "cuboids"
    shape = Cuboid
    row_key = "kitti"
    is_plain = False
    pack_formats = ("yaml", "json", "kitti")
    plain_inputs = ("gt_lines", "dt_lines")
    own_inputs = frozenset({"kitti_dir", *LINES})
    own_protocol = "kitti"
    wanted_inputs = "kitti_dir, or for gt_lines and dt_lines"

    def takes_inputs(self, names: Set[str]) -> bool:
        return "kitti_dir" in names or names >= LINES

    def fit_problem(self, problem: Problem, protocol: Any, own: bool) -> Problem | Skipped:
        scene = problem.scene
        if not all(thing.shape for thing in list_things(scene)):
            return Skipped("boxes without KITTI's fields")
        if any(name.split() != [name] for name in scene.classes.values()):
            return Skipped("a type that is not one word")
        if TYPES.isdisjoint(map(str.lower, scene.classes.values())):
            return Skipped("none of KITTI's types")
        lefts = group_by(scene.detections, attrgetter("label")).values()
        if own and not (lefts and all(any(d.box.x >= 0 for d in detections) for detections in lefts)):
            return Skipped("no detection that starts in the image")  # U6: what is scored then is open.
        return replace(problem, score_threshold=None, scene=number_types(scene))

    def list_simplifications(self) -> list[Callable[[Problem], Problem]]:
        zeros = [{name: 0} for name in (*FLAGS, "rotation")]
        return [partial(change_cuboids, changes=changes) for changes in zeros]

    def read_shapes(self, row: Any, moves: Iterable[tuple[float, float]]) -> Iterator[Cuboid]:
        """A step moves only the box in the image."""
        if not row.box:
            raise InputError("a row with `kitti` needs a `box`.")
        given = (*(getattr(row.kitti, name) for name in FLAGS), *(row.kitti.cuboid or NO_CUBOID))
        cuboid = check_cuboid(Cuboid(*map(float, given)))
        return (cuboid for _ in moves)

    def write_row(self, thing: Thing, keeps_box: bool) -> dict[str, Any]:
        values = [*map(simplify_number, thing.shape.values)]
        cuboid = {} if tuple(values[3:]) == NO_CUBOID else {"cuboid": values[3:]}
        return {"kitti": cuboid | {name: value for name, value in zip(FLAGS, values, strict=False) if value}}

    def describe_scene(self, scene: Scene) -> list[str]:
        """The lines of its files."""
        lines = [
            f"{side} {frame:06}: {line}"
            for side, things in (("label ", scene.objects), ("result", scene.detections))
            for frame, its_lines in enumerate(write_frames(things, scene))
            for line in its_lines
        ]
        if len(lines) > MOST_LINES:
            lines[3:-3] = [f"... ({len(scene.objects):,} objects and {len(scene.detections):,} detections)"]
        return lines if scene.detections else [*lines, "no detections"]
