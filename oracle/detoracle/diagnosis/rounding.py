"""The answers that floating point could give, by taking close calls either way."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from gmpy2 import mpq

from detoracle.departures.setting import Inner, Oracle, wrap
from detoracle.departures.variant import Variant
from detoracle.problem import Answer, Problem
from detoracle.reference.overlap import Overlaps
from detoracle.reference.scene import Detection, Object
from detoracle.tasks import compute_answer
from detoracle.tasks.close_calls import MARGIN, CloseCall

STEPS = (-2, -1, 1, 2)  # In margins: below or above a threshold, and in either order on each side.
MOST_TRIES = 64  # Every way to take three close calls.
MOST_BOXES_SCORED = 50_000  # In all tries together: about a second.


def pair_key(detection: Detection, obj: Object, overlap: float) -> Hashable:
    """What tells one overlap from another. Under KITTI a pair has one in each view."""
    return detection.image, detection.label, detection.box, obj.box, overlap


def float_overlap(call: CloseCall, protocol: Oracle, dtype: str, from_corners: bool) -> float:
    """The overlap in this type of float, with areas from the corners or from the sides as written."""
    import numpy as np

    assert call.object
    boxes = np.array([call.detection.box, call.object.box], dtype)
    near, far, pixel = boxes[:, :2], boxes[:, :2] + boxes[:, 2:], protocol.pixel_offset
    areas = ((far - near if from_corners else boxes[:, 2:]) + pixel).prod(axis=1)
    shared = (far.min(axis=0) - near.max(axis=0) + pixel).prod()
    whole = areas[0] if call.object.crowd and protocol.knows_crowds else areas.sum() - shared
    # Under another measure, such as OKS, this is not the overlap at all.
    return value if whole and abs((value := float(str(shared / whole))) - call.value) < MARGIN else call.value


def with_overlaps(protocol: Oracle, values: Mapping[Hashable, float]) -> Oracle:
    """The protocol, but with these overlaps for these pairs."""
    exact = {key: mpq(Fraction(str(value))) for key, value in values.items()}

    def measure(inner: Inner, *arguments: Any) -> Overlaps:
        return {
            d: {obj: exact.get(pair_key(d, obj, float(overlap)), overlap) for obj, overlap in row.items()}
            for d, row in inner(*arguments).items()
        }

    return wrap(protocol, measure_overlaps=measure)


class Roundings:
    """The close calls of one problem. One decision changes what the next is about, so all move at once."""

    def __init__(
        self, problem: Problem, variant: Variant, calls: Sequence[CloseCall], names: Sequence[str]
    ) -> None:
        self.problem, self.variant, self.names = problem, variant, names
        self.pairs = {pair_key(c.detection, c.object, c.value): c for c in calls if c.object}
        self.sizes = [call for call in calls if call.kind == "size"]
        self.tries = min(MOST_TRIES, MOST_BOXES_SCORED // max(1, problem.size()))
        # Whether `of_overlaps` gives every answer that rounding can.
        self.exhaustive = len(STEPS) ** len(self.pairs) <= self.tries and not self.sizes

    def overlaps(self) -> Iterator[list[float]]:
        """Values for the close pairs: as the usual formulas round them, then moved by steps."""
        calls, rng = self.pairs.values(), Random(0)
        for way in (("float64", False), ("float64", True), ("float32", True)):
            yield [float_overlap(call, self.variant.protocol, *way) for call in calls]
        sides = [(1, 2), (-1, -2), *[STEPS] * self.tries]
        drawn = ([rng.choice(side) for _ in calls] for side in sides)
        for steps in product(STEPS, repeat=len(calls)) if self.exhaustive else drawn:
            yield [call.value + step * call.margin for call, step in zip(calls, steps, strict=True)]

    def of_overlaps(self) -> Iterator[Answer]:
        for values in self.overlaps() if self.pairs else ():
            protocol = with_overlaps(self.variant.protocol, dict(zip(self.pairs, values, strict=True)))
            yield compute_answer(self.problem, protocol, self.names)

    def of_sizes(self) -> Iterator[list[Answer]]:
        """For each size limit, the answers with the detections that are close to it above it, and below."""
        detections = self.problem.scene.detections
        for limit in {call.limit for call in self.sizes}:
            close = {call.detection for call in self.sizes if call.limit == limit}
            areas = limit * (1 + MARGIN), limit * (1 - MARGIN)
            sides = ([replace(d, area=area) if d in close else d for d in detections] for area in areas)
            yield [
                compute_answer(self.problem.with_scene(detections=side), self.variant, self.names)
                for side in sides
            ]
