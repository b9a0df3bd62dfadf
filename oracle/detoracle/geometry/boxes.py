"""Boxes: the record of a geometry, in which each of the others overrides what differs."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from math import inf, lcm
from random import Random
from typing import Any, NamedTuple, cast, get_args

from detoracle.departures.setting import Oracle
from detoracle.layouts import to_layout
from detoracle.problem import Problem, Skipped, TaskName, Thing
from detoracle.reference.scene import Box, Layout, Object, Scene, normalise

FEW_BOXES = 60  # A larger scene is about counts, and its boxes stand for their shapes.
EXACT_BELOW = 2**20


class Picture(NamedTuple):
    """A shape as a report draws it."""

    areas: list[Box]
    points: list[Box]
    outline: Sequence[Box] = ()  # The corners of what is drawn in place of its box.


def is_exact_in_doubles(boxes: Iterable[Box]) -> bool:
    """Whether the coordinates are small integers or dyadic, so that only the last division rounds."""
    boxes = list(boxes)
    scale = lcm(*{value.as_integer_ratio()[1] for box in boxes for value in box})
    corners = (value for x, y, width, height in boxes for value in (x, y, x + width, y + height))
    farthest = max((abs(float(value)) for value in corners), default=0)
    return scale < 2**1000 and farthest * scale < EXACT_BELOW


class Geometry:
    """A `protocol` here is one of this geometry, and a `shape` one of its type."""

    name = "boxes"
    shape: type | None = None
    row_key = ""  # The key of its shape in a case file's row.
    iou_type = "bbox"  # What pycocotools calls it.
    overlap_name = "IoU"
    overlap_note = ""  # What a derivation says first.
    is_plain = True  # Whether an input is boxes alone, which every task and every file format can take.
    has_instances = True  # Whether it has objects to find, and detections with scores.
    has_coverage = False
    has_masks = False  # Whether a target can be given its shapes as dense arrays.
    is_costly = False  # Whether a target is too slow on it for the largest scenes.
    most_pixels = inf  # Over our own input's shapes, the sum of their images' sizes. A target may decode all.
    is_resizable = True  # Whether its images may grow without a change to its shapes' files.
    sizes_objects = False  # Z2: whether an object without an `area` has that of its shape.
    pack_formats: tuple[str, ...] = ("yaml", "json", "coco", "voc", "yolo")
    plain_inputs: tuple[str, ...] = ()  # The inputs that carry it in a report, if the task's own do not.
    own_inputs: Set[str] = frozenset()  # Those that carry no other geometry,
    own_protocol = ""  # and the protocol that a target which asks for them needs.
    wanted_inputs = "anything but dota_dir"  # What `takes_inputs` asks of a target, in words.
    layouts: tuple[str, ...] = get_args(Layout)  # Those of `--boxes`, the default first.
    yolo_layout = "cxcywh"
    layout_hint = ""  # For a target that fails on every input in the default one.
    least_side = 1e-4  # H9
    replaces_box = False  # Whether a shape stands in place of a box, and not beside one.
    families: tuple[Callable[[Random], Scene], ...] = ()  # Builders of scenes with its shapes.

    def has_task(self, task: TaskName) -> bool:
        return self.is_plain or task == "evaluate"

    def takes_inputs(self, names: Set[str]) -> bool:
        """Whether these inputs of the task evaluate can carry it."""
        return "dota_dir" not in names

    def fit_problem(self, problem: Problem, protocol: Any, own: bool) -> Problem | Skipped:
        """The problem with all that the geometry needs filled in. Our `own` are held to small images."""
        return problem

    def fit_arrays(self, problem: Problem) -> Problem:
        """The problem as arrays carry it, if they say less than COCO's documents."""
        return problem

    def add_shapes(self, scene: Scene, protocol: Any, rng: Random) -> Scene:
        """A scene of boxes with random shapes added, if it is small."""
        is_small = len(scene.objects) + len(scene.detections) <= FEW_BOXES
        return self.invent_shapes(scene, protocol, rng) if is_small else scene

    def invent_shapes(self, scene: Scene, protocol: Any, rng: Random) -> Scene:
        return scene

    def is_exact(self, things: Iterable[Thing]) -> bool:
        """Whether floating point gets the overlaps of these things right."""
        return is_exact_in_doubles(thing.box for thing in things)

    def find_tolerance(self, a: Thing, b: Thing, oracle: Oracle) -> float:
        """How far a sound overlap of these two may be off, if that is further than one of upright boxes."""
        return 0

    def move_thing(self, thing: Thing, change: Callable[[Box], Box]) -> Thing:
        """The thing after its box is moved, scaled or transposed, with its shape."""
        return replace(thing, box=change(thing.box))

    def list_simplifications(self) -> list[Callable[[Problem], Problem]]:
        """Changes that make its shapes plainer."""
        return []

    def write_box(self, thing: Thing, layout: str, angle: str, unit: Sequence[float] | None) -> list[float]:
        """The numbers of its box in one of `layouts`, with x and y in these units."""
        box = normalise(thing.box, *unit) if unit else thing.box
        return [float(value) for value in to_layout(box, cast(Layout, layout))]

    def can_write(self, thing: Thing, layout: str) -> bool:
        return True

    def find_measured(self, obj: Object) -> Hashable:
        """What an overlap reads of an object. Two objects that are equal in it tie in any arithmetic."""
        return obj.box, obj.shape

    def list_sigmas(self, protocol: Any) -> list[float]:
        return []

    def find_frequency(self, protocol: Any, figure: str) -> str:
        """The frequency of the classes that a figure is about, as a printed summary labels it."""
        return "all"

    def count_parts(self, row: Any) -> int:
        """At least the number of keypoints or runs of pixels in one copy of a case file's row."""
        return 0

    def read_shapes(self, row: Any, moves: Iterable[tuple[float, float]]) -> Iterator[Any]:
        """The shape of a case file's row, moved by each amount."""
        return (None for _ in moves)

    def write_row(self, thing: Thing, keeps_box: bool) -> dict[str, Any]:
        """The keys of a case file's row for its shape. None are needed if a kept box stands for the shape."""
        return {}

    def write_coco(self, thing: Thing, scene: Scene) -> dict[str, Any]:
        """The keys of COCO's documents for its shape."""
        return {}

    def describe_row(self, row: Mapping[str, Any]) -> str:
        return f"{self.row_key} {row[self.row_key]}"

    def describe_scene(self, scene: Scene) -> list[str]:
        """The scene in words, if a list of its rows would not show it."""
        return []

    def draw_shape(self, shape: Any, is_object: bool) -> Picture:
        return Picture([], [])


class InDocuments(Geometry):
    """A geometry that only COCO's documents can carry to a target."""

    is_plain = False
    pack_formats = ("yaml", "coco")
    wanted_inputs = "gt and dt, or gt_file and dt_file"

    def takes_inputs(self, names: Set[str]) -> bool:
        return bool(names & {"gt", "gt_file"} and names & {"dt", "dt_file"})
