"""Instance masks."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import groupby
from math import gcd
from operator import itemgetter
from random import Random
from typing import Any

from detoracle.errors import InputError
from detoracle.problem import Problem, Skipped, Thing, list_things
from detoracle.reference.beyond.masks import Mask, PixelRun, fill_box, find_mask
from detoracle.reference.scene import Box, Detection, Object, Scene

from .boxes import InDocuments, Picture
from .rle import LONGEST_SIDE, encode_counts, write_counts

SMALL_SIDE = 2048  # Of our own images with masks, which a target may well decode.
OFF_THE_PIXELS = Skipped("boxes that are not whole pixels inside a small image")
PATTERNS = [("#",), ("#.", "##"), ("###", "#.#", "###"), ("#.#", "###"), ("#.", ".#"), (".#.", "###", ".#.")]
MOST_COLUMNS, MOST_STRIPS = 40, 400  # That a report draws of one mask.


def is_on_pixels(scene: Scene, longest_side: int) -> bool:
    """Whether everything covers whole pixels inside its image, and no such image is larger than this."""
    for thing in list_things(scene):
        x, y, width, height = box = thing.shape.bounds if thing.shape else thing.box
        right, bottom = (side or 0 for side in scene.images[thing.image][:2])
        if any(value % 1 for value in box) or max(right, bottom) > longest_side:
            return False
        if x < 0 or y < 0 or x + width > right or y + height > bottom:
            return False
    return True


def size_alike(detections: Sequence[Detection]) -> list[Detection]:
    """I3: the detections, all sized by their boxes or all by their shapes, as the first one is."""
    if not detections or detections[0].area is None:
        return [d if d.area is None else replace(d, area=None) for d in detections]
    return size_by_mask(detections)


def size_by_mask(detections: Sequence[Detection]) -> list[Detection]:
    shapes = [d.shape or find_mask(d) for d in detections]
    return [replace(d, box=s.bounds, area=s.area, shape=s) for d, s in zip(detections, shapes, strict=True)]


def read_runs(lines: Sequence[str], zoom: int = 1) -> Iterator[PixelRun]:
    """The runs of a mask that is drawn in text, with `#` for a square of `zoom` pixels a side."""
    for k, column in enumerate(zip(*lines, strict=True)):
        for run in re.finditer("#+", "".join(column)):
            yield from ((k * zoom + n, run.start() * zoom, run.end() * zoom) for n in range(zoom))


def stretch_pattern(pattern: Sequence[str], box: Box) -> Mask:
    x, y, width, height = map(int, fill_box(box).bounds)
    across, down = len(pattern[0]), len(pattern)
    runs = (
        (x + k, y + top * height // down, y + bottom * height // down)
        for column, top, bottom in read_runs(pattern)
        for k in range(column * width // across, (column + 1) * width // across)
    )
    return Mask.of(run for run in runs if run[1] < run[2])


class Masks(InDocuments):
    name = "masks"
    shape = Mask
    row_key = "mask"
    iou_type = "segm"
    is_costly = True
    most_pixels = 2**27
    is_resizable = False
    sizes_objects = True
    has_masks = True
    wanted_inputs = "gt and dt, gt_file and dt_file, gt_masks and dt_masks, or preds and target"

    def takes_inputs(self, names: Set[str]) -> bool:
        truth, found = {"gt_masks", "target", "targets"}, {"dt_masks", "preds"}
        return super().takes_inputs(names) or bool(names & truth and names & found)

    def fit_arrays(self, problem: Problem) -> Problem:
        """A dense mask is sized by its pixels."""
        return problem.with_scene(detections=size_by_mask(problem.scene.detections))

    def fit_problem(self, problem: Problem, protocol: Any, own: bool) -> Problem | Skipped:
        if not is_on_pixels(problem.scene, SMALL_SIDE if own else LONGEST_SIDE):
            return OFF_THE_PIXELS
        return problem.with_scene(detections=size_alike(problem.scene.detections))

    def invent_shapes(self, scene: Scene, protocol: Any, rng: Random) -> Scene:
        """Most shapes in a scene are alike, so that they match. Half the scenes' results have no boxes."""
        usual, keeps_boxes = rng.choice(PATTERNS), rng.random() < 0.5

        def add_mask(thing: Any) -> Any:
            box = fill_box(thing.box).bounds
            mask = stretch_pattern(usual if rng.random() < 0.75 else rng.choice(PATTERNS), box)
            if isinstance(thing, Object):
                area = mask.area if thing.area is None else thing.area
                return replace(thing, box=mask.bounds, shape=mask, area=area)
            return replace(thing, box=box, shape=mask, area=None if keeps_boxes else mask.area)

        objects = [*map(add_mask, scene.objects)]
        return replace(scene, objects=objects, detections=[*map(add_mask, scene.detections)])

    def is_exact(self, things: Iterable[Thing]) -> bool:
        return True

    def count_parts(self, row: Any) -> int:
        return int(row.zoom * sum(line.count("#") for line in row.mask))

    def read_shapes(self, row: Any, moves: Iterable[tuple[float, float]]) -> Iterator[Mask]:
        if len(set(map(len, row.mask))) > 1:
            raise InputError("the lines of the `mask` differ in length.")
        runs = list(read_runs(row.mask, row.zoom))
        for dx, dy in moves:
            x, y = row.at[0] + dx, row.at[1] + dy
            far = max(x + len(row.mask[0]) * row.zoom, y + len(row.mask) * row.zoom)
            if x % 1 or y % 1 or min(x, y) < 0 or far > LONGEST_SIDE:
                raise InputError(f"a `mask` must lie on whole pixels, from 0 to {LONGEST_SIDE}.")
            yield Mask.of((column + int(x), top + int(y), bottom + int(y)) for column, top, bottom in runs)

    def write_row(self, thing: Thing, keeps_box: bool) -> dict[str, Any]:
        """The mask drawn in text, at the largest zoom that loses nothing."""
        if keeps_box and thing.shape == fill_box(thing.box):
            return {}
        left, top, width, height = map(int, thing.shape.bounds)
        columns = groupby(thing.shape.runs(), itemgetter(0))
        spans = {x - left: [(a - top, b - top) for _, a, b in runs] for x, runs in columns}
        changes = [x for x in range(1, width) if spans.get(x) != spans.get(x - 1)]
        zoom = gcd(width, *changes, *(y for column in spans.values() for span in column for y in span)) or 1
        lines = [
            "".join(
                "#" if any(a <= y < b for a, b in spans.get(x, ())) else "." for x in range(0, width, zoom)
            )
            for y in range(0, height, zoom)
        ]
        return {"mask": lines or ["."], "at": [left, top]} | ({"zoom": zoom} if zoom > 1 else {})

    def write_coco(self, thing: Thing, scene: Scene) -> dict[str, Any]:
        """Its run lengths. As in COCO's own files, a crowd's are a list, and any others are text."""
        width, height = (int(side or 0) for side in scene.images[thing.image][:2])
        counts = encode_counts(find_mask(thing), height, width)
        written = list(counts) if isinstance(thing, Object) and thing.crowd else write_counts(counts)
        return {"segmentation": {"size": [height, width], "counts": written}}

    def describe_row(self, row: Mapping[str, Any]) -> str:
        lines, zoom = row["mask"], row.get("zoom", 1)
        if set("".join(lines)) == {"#"}:
            return f"mask of {len(lines[0]) * zoom} x {len(lines) * zoom} pixels at {row['at']}"
        pixels = sum(line.count("#") for line in lines) * zoom**2
        text = "/".join(lines) + (f" x{zoom}" if zoom > 1 else "")
        return f"mask {text if len(text) <= 60 else f'of {pixels} pixels'} at {row['at']}"

    def draw_shape(self, shape: Any, is_object: bool) -> Picture:
        """Strips, each of equal runs in neighbouring columns. Of a wide mask, only some columns are read."""
        step = max(1, int(shape.bounds.width) // MOST_COLUMNS)
        lefts: dict[PixelRun, int] = {}  # By a strip's right edge and its rows, its left edge.
        for x, top, bottom in shape.runs():
            if (x - shape.bounds.x) % step == 0:
                lefts[x + step, top, bottom] = lefts.pop((x, top, bottom), x)
        strips = [Box(left, top, right - left, bottom - top) for (right, top, bottom), left in lefts.items()]
        return Picture(strips[:MOST_STRIPS], [])
