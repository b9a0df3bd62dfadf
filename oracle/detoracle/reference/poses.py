"""How alike two poses are. The measure is irrational, so it is taken in floats."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import exp
from sys import float_info
from typing import TYPE_CHECKING

from .scene import Detection, Object
from .shapes import Pose
from .sizes import annotated_area

if TYPE_CHECKING:
    from .overlap import Overlaps
    from .protocols import Protocol

SIGMAS = tuple(k / 1000 for k in (26, 25, 25, 35, 35, 79, 79, 72, 72, 62, 62, 107, 107, 87, 87, 89, 89))
NEGLIGIBLE = 1e-12


def pose_of(thing: Object | Detection, count: int) -> Pose:
    """In a case, a box without keypoints has them on its corners in turn, and a short list is filled up."""
    if not isinstance(thing.shape, Pose):
        x, y, width, height = map(float, thing.box)
        across, down = (x, x + width, x + width, x) * count, (y, y + height, y, y + height) * count
        return Pose(across[:count], down[:count], (2,) * count)
    xs, ys, seen = thing.shape
    if len(xs) == count:
        return thing.shape
    return Pose((xs + xs[:1] * count)[:count], (ys + ys[:1] * count)[:count], (seen + (0,) * count)[:count])


def is_unlabelled(obj: Object) -> bool:
    """K3: nobody has to find an object that has no labelled keypoint."""
    return isinstance(obj.shape, Pose) and not any(obj.shape.visibilities)


def squared_distances_to_region(found: Pose, obj: Object) -> list[float]:
    """K3: without keypoints to aim at, the aim is the box, grown by its own size on every side."""
    x, y, width, height = map(float, obj.box)
    return [
        max(0, x - width - px, px - x - 2 * width) ** 2 + max(0, y - height - py, py - y - 2 * height) ** 2
        for px, py in zip(found.xs, found.ys, strict=True)
    ]


@dataclass(frozen=True)
class Similarities:
    """K1: OKS is the mean of exp(-d^2 / (2 * area * (2 * sigma)^2)). K2: over the labelled keypoints."""

    area: Callable[[Object], float] = annotated_area
    spread: float = 2
    least_visibility: int = 1

    def __call__(
        self, detections: Sequence[Detection], objects: Sequence[Object], protocol: Protocol
    ) -> Overlaps:
        overlaps: Overlaps = {}
        poses = [pose_of(detection, len(protocol.sigmas)) for detection in detections]
        for obj in objects:
            xs, ys, visibilities = pose_of(obj, len(protocol.sigmas))
            counted = [k for k, visibility in enumerate(visibilities) if visibility >= self.least_visibility]
            area = self.area(obj) + float_info.epsilon
            scales = [2 * area * (self.spread * sigma) ** 2 for sigma in protocol.sigmas]
            aims = [(k, xs[k], ys[k], scales[k]) for k in counted]
            for detection, found in zip(detections, poses, strict=True):
                at_x, at_y, _ = found
                terms = [exp(-((at_x[k] - x) ** 2 + (at_y[k] - y) ** 2) / scale) for k, x, y, scale in aims]
                if not terms:
                    distances = zip(squared_distances_to_region(found, obj), scales, strict=True)
                    terms = [exp(-squared / scale) for squared, scale in distances]
                if (similarity := sum(terms) / len(terms)) > NEGLIGIBLE:
                    overlaps.setdefault(detection, {})[obj] = Fraction(similarity)
        return overlaps
