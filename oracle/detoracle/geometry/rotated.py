"""Rotated boxes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import partial
from math import cos, frexp, radians, sin
from random import Random
from typing import Any

from detoracle.departures.rewrites import BOTH, map_scene
from detoracle.departures.setting import Oracle
from detoracle.errors import InputError
from detoracle.problem import Problem, Skipped, TaskName, Thing, find_area, list_things, simplify_number
from detoracle.reference.beyond.rotated import RotatedBox, find_rotated_box
from detoracle.reference.scene import Box, Scene

from .boxes import Geometry, Picture
from .rotated_families import FAMILIES
from .rotated_layouts import LAYOUTS, is_rectangle, list_sides, read_rotated_box, write_rotated_box

ROUNDING = 1e-6  # Q7
MOST_PAIRS = 6000  # In one input of our own. A target may clip every pair, and in Python.
DECIMALS = 3  # Of the boxes of a scene that is turned.


def with_box(thing: Thing, values: Iterable[float]) -> Thing:
    shape = RotatedBox(tuple(values))
    return replace(thing, box=shape.bounds, shape=shape)


def measure_sides(thing: Thing) -> list[float]:
    return list_sides(thing.shape) if thing.shape else [float(thing.box.width), float(thing.box.height)]


def count_pairs(scene: Scene) -> int:
    """The pairs of a detection and an object of its image and class. For NMS, those of two detections."""
    objects = Counter((obj.image, obj.label) for obj in scene.objects)
    if not objects:
        return len(scene.detections) ** 2 // 2
    return sum(objects[d.image, d.label] for d in scene.detections)


def has_size_at_limit(scene: Scene, protocol: Any) -> bool:
    """Whether an object is so near a size limit that its area, taken from its corners, may cross it."""
    limits = {limit for size in protocol.size_ranges.values() for limit in size}
    areas = [find_area(obj) for obj in scene.objects if obj.shape and obj.area is None]
    return any(abs(area - limit) < limit / 10**4 for area in areas for limit in limits)


def is_on_powers_of_two(thing: Thing) -> bool:
    """Whether it is upright, with a corner at the origin and sides that are powers of two."""
    x, y, *sides = thing.box
    return not (thing.shape or x or y) and all(frexp(side)[0] == 1 / 2 for side in sides)


def turn_point(x: float, y: float, degrees: float) -> tuple[float, float]:
    """The point after a turn about the middle of a usual image."""
    dx, dy, c, s = x - 320, y - 320, cos(radians(degrees)), sin(radians(degrees))
    return round(320 + dx * c - dy * s, DECIMALS), round(320 + dx * s + dy * c, DECIMALS)


def turn_rectangle(thing: Thing, degrees: int, rng: Random) -> Thing:
    """The thing, turned with its scene. It is written in any of the ways that mean one rectangle."""
    x, y, width, height = map(float, thing.box)
    quarters = rng.choice((0, 0, 0, 1, -1, 2))
    sides = (height, width) if quarters % 2 else (width, height)
    return with_box(
        thing, (*turn_point(x + width / 2, y + height / 2, degrees), *sides, degrees + 90 * quarters)
    )


def turn_further(thing: Thing, degrees: int) -> Thing:
    *rest, angle = thing.shape.values
    return with_box(thing, (*rest, angle + degrees))


def turn_trapezium(thing: Thing, degrees: int, rng: Random) -> Thing:
    """The thing with a shorter top, turned with its scene. Its corners start anywhere, and run either way."""
    x, y, width, height = map(float, thing.box)
    corners = [(x + width / 8, y), (x + width, y), (x + width, y + height), (x, y + height)]
    first, step = rng.randrange(4), rng.choice((1, 1, -1))
    return with_box(
        thing, (v for k in range(4) for v in turn_point(*corners[(first + step * k) % 4], degrees))
    )


def round_boxes(decimals: int, problem: Problem) -> Problem:
    """The problem with rounded numbers, in each rotated box that stays one."""

    def round_box(thing: Thing) -> Thing:
        rounded = thing.shape and with_box(thing, (round(float(v), decimals) for v in thing.shape.values))
        return rounded if rounded and rounded.shape.area and not rounded.shape.crosses_itself() else thing

    return replace(problem, scene=map_scene(problem.scene, round_box, *BOTH))


class RotatedBoxes(Geometry):
    name = "rotated"
    shape = RotatedBox
    row_key = "rotated"
    iou_type = "obb"
    is_plain = False
    is_costly = True
    pack_formats = ("yaml", "json", "coco", "dota", "yolo")
    wanted_inputs = "anything but voc_dir"
    layouts = LAYOUTS
    yolo_layout = "corners"
    layout_hint = "It was given eight numbers a box. For centre, size and angle, give --boxes cxcywha."
    least_side = 1e-3  # DOTA's devkit takes an area under 1e-8 for none.
    replaces_box = True
    families = FAMILIES

    def has_task(self, task: TaskName) -> bool:
        return task in ("evaluate", "iou", "nms")

    def takes_inputs(self, names: Set[str]) -> bool:
        return "voc_dir" not in names

    def fit_problem(self, problem: Problem, protocol: Any, own: bool) -> Problem | Skipped:
        scene = problem.scene
        if own and count_pairs(scene) > MOST_PAIRS:
            return Skipped("more pairs than a clipper in Python has time for")
        if own and not all(min(measure_sides(thing)) for thing in list_things(scene)):
            return Skipped("a box without area")  # DOTA's devkit gives NaN.
        return Skipped("a size at a limit") if own and has_size_at_limit(scene, protocol) else problem

    def invent_shapes(self, scene: Scene, protocol: Any, rng: Random) -> Scene:
        """Each image is turned whole, which keeps its overlaps. In some, detections turn a little more."""
        if any(thing.shape for thing in list_things(scene)):
            return scene
        turn = rng.choice((turn_rectangle, turn_rectangle, turn_trapezium))
        degrees = {image: rng.randint(-89, 90) for image in scene.images}
        scene = map_scene(scene, lambda thing: turn(thing, degrees[thing.image], rng), *BOTH)
        if turn is turn_trapezium or rng.random() < 0.5:
            return scene
        return map_scene(scene, lambda d: turn_further(d, rng.randint(-9, 9)), "detections")

    def is_exact(self, things: Iterable[Thing]) -> bool:
        """A clipper divides to find where two edges meet, so few boxes come through it unrounded."""
        return all(map(is_on_powers_of_two, things))

    def find_tolerance(self, a: Thing, b: Thing, oracle: Oracle) -> float:
        """Q7: float32's error in a corner, over the shortest side. A sliver cannot move a large union."""
        boxes, sides = [*map(find_rotated_box, (a, b))], [*measure_sides(a), *measure_sides(b)]
        farthest = max(abs(box.hull[k] + box.hull[k + 2]) / 2 for box in boxes for k in (0, 1))
        error, area = ROUNDING * (farthest + max(sides)), float(max(box.area for box in boxes))
        if not (area and min(sides)):
            return oracle.overlap_slack
        return oracle.overlap_slack + min(error / min(sides), 0.01 + 4 * error * max(sides) / area)

    def move_thing(self, thing: Thing, change: Callable[[Box], Box]) -> Thing:
        if len(values := thing.shape.values) == 8:
            points = (change(Box(x, y, 0, 0))[:2] for x, y in zip(values[0::2], values[1::2], strict=True))
            return with_box(thing, (float(value) for point in points for value in point))
        is_transposed = not change(Box(0, 0, 1, 0)).width
        return with_box(
            thing, (*map(float, change(Box(*values[:4]))), -values[4] if is_transposed else values[4])
        )

    def move_to_origin(self, problem: Problem) -> Problem:
        """The problem with its first rotated box at the origin."""
        things = list_things(problem.scene)
        x, y = next((thing.shape.values[:2] for thing in things if thing.shape), (0, 0))

        def shift(box: Box) -> Box:
            return box._replace(x=box.x - x, y=box.y - y)

        def move(thing: Thing) -> Thing:
            return self.move_thing(thing, shift) if thing.shape else replace(thing, box=shift(thing.box))

        return replace(problem, scene=map_scene(problem.scene, move, *BOTH))

    def list_simplifications(self) -> list[Callable[[Problem], Problem]]:
        return [self.move_to_origin, *(partial(round_boxes, decimals) for decimals in (6, 4, 2, 1, 0, -1))]

    def write_box(self, thing: Thing, layout: str, angle: str, unit: Sequence[float] | None) -> list[float]:
        values = write_rotated_box(find_rotated_box(thing), layout, angle)
        return [value / unit[k % 2] for k, value in enumerate(values)] if unit else values

    def can_write(self, thing: Thing, layout: str) -> bool:
        return layout == "corners" or not thing.shape or is_rectangle(thing.shape)

    def read_shapes(self, row: Any, moves: Iterable[tuple[float, float]]) -> Iterator[RotatedBox]:
        if row.box:
            raise InputError("a row has a `box` or is `rotated`, not both.")
        layout, coordinates = ("cxcywha", 2) if len(row.rotated) <= 5 else ("corners", 8)
        for move in moves:
            values = [v + move[k % 2] if k < coordinates else float(v) for k, v in enumerate(row.rotated)]
            yield read_rotated_box(values, layout, "degrees")

    def write_row(self, thing: Thing, keeps_box: bool) -> dict[str, Any]:
        return {"rotated": [*map(simplify_number, thing.shape.values)]}

    def write_coco(self, thing: Thing, scene: Scene) -> dict[str, Any]:
        """The key `obb`, as hotcoco has it. Only a rectangle can have one."""
        is_possible = self.can_write(thing, "cxcywha")
        return {"obb": write_rotated_box(find_rotated_box(thing), "cxcywha")} if is_possible else {}

    def describe_row(self, row: Any) -> str:
        if len(values := row["rotated"]) == 8:
            return f"with corners {values}"
        return "{2} x {3} at ({0}, {1}), {4} degrees clockwise".format(*values)

    def draw_shape(self, shape: Any, is_object: bool) -> Picture:
        return Picture([], [], [Box(float(x), float(y), 0, 0) for x, y in shape.corners])
