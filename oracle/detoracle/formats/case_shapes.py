"""Masks and poses as case files write them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import gcd
from operator import itemgetter
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.case_schema import FARTHEST, Row
from detoracle.formats.problem import Shape, plain
from detoracle.formats.rle import LONGEST_SIDE
from detoracle.reference.beyond.keypoints import Pose, find_pose
from detoracle.reference.beyond.masks import Mask, PixelRun, fill_box
from detoracle.reference.scene import Detection, Object

MOST_PARTS = 2_000_000  # Keypoints, and runs of pixels down a column, in one case.


def drawn_runs(lines: Sequence[str], x: int, y: int, zoom: int) -> Iterator[PixelRun]:
    for k, column in enumerate(zip(*lines, strict=True)):
        for run in re.finditer("#+", "".join(column)):
            yield from ((x + k * zoom + n, y + run.start() * zoom, y + run.end() * zoom) for n in range(zoom))


def most_parts(row: Row) -> int:
    """Of all its copies."""
    return row.repeat * (
        row.zoom * sum(line.count("#") for line in row.mask or ()) + len(row.keypoints or ())
    )


def moves_of(row: Row) -> list[tuple[float, float]]:
    """How far each copy is from the first."""
    return [(k * row.step.x, k * row.step.y) for k in range(row.repeat)]


def poses_in(row: Row, points: Sequence[Sequence[float]]) -> Iterator[Pose]:
    seen = tuple(float(point[2]) if point[2:] else 2 for point in points)
    for move in moves_of(row):
        xs, ys = (tuple(point[axis] + by for point in points) for axis, by in enumerate(move))
        if not set(seen) <= {0, 1, 2} or max(map(abs, xs + ys)) > FARTHEST:
            raise InputError("a keypoint is too far out, or its visibility is not 0, 1 or 2.")
        yield Pose(xs, ys, seen)


def masks_in(row: Row, lines: Sequence[str]) -> Iterator[Mask]:
    if len(set(map(len, lines))) > 1:
        raise InputError("the lines of the `mask` differ in length.")
    runs = list(drawn_runs(lines, 0, 0, row.zoom))
    for dx, dy in moves_of(row):
        x, y = row.at[0] + dx, row.at[1] + dy
        far = max(x + len(lines[0]) * row.zoom, y + len(lines) * row.zoom)
        if x % 1 or y % 1 or min(x, y) < 0 or far > LONGEST_SIDE:
            raise InputError(f"a `mask` must lie on whole pixels, from 0 to {LONGEST_SIDE}.")
        yield Mask.of((column + int(x), top + int(y), bottom + int(y)) for column, top, bottom in runs)


def shapes_in(row: Row) -> Sequence[Shape | None]:
    """One for each copy of the row."""
    if row.mask and row.keypoints:
        raise InputError("a row has a `mask` or `keypoints`, not both.")
    if row.keypoints:
        return list(poses_in(row, row.keypoints))
    return list(masks_in(row, row.mask)) if row.mask else [None] * row.repeat


def mask_keys(mask: Mask) -> dict[str, Any]:
    """At the largest zoom that loses nothing."""
    left, top, width, height = map(int, mask.bounds)
    spans = {
        x - left: [(a - top, b - top) for _, a, b in runs] for x, runs in groupby(mask.runs(), itemgetter(0))
    }
    changes = [x for x in range(1, width) if spans.get(x) != spans.get(x - 1)]
    zoom = gcd(width, *changes, *(row for column in spans.values() for span in column for row in span)) or 1
    lines = [
        "".join(".#"[any(a <= y < b for a, b in spans.get(x, ()))] for x in range(0, width, zoom))
        for y in range(0, height, zoom)
    ]
    return {"mask": lines or ["."], "at": [left, top]} | ({"zoom": zoom} if zoom > 1 else {})


def shape_keys(thing: Object | Detection) -> dict[str, Any]:
    """Nothing, if the box alone stands for the shape."""
    shape, boxed = thing.shape, isinstance(thing, Object) or thing.area is None
    if isinstance(shape, Mask):
        return {} if boxed and shape == fill_box(thing.box) else mask_keys(shape)
    if shape is None or (boxed and shape == find_pose(Object(0, 0, thing.box), len(shape.xs))):
        return {}
    points = [[*map(plain, point)] for point in zip(*shape, strict=True)]
    while len(points) > 1 and points[-1] == [*points[0][:2], 0]:
        points.pop()
    return {"keypoints": [point[:2] if point[2] == 2 else point for point in points]}
