"""Keypoints: COCO's rules, with OKS in place of IoU. OKS is irrational, so it is taken in floats."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from math import exp
from sys import float_info
from typing import Any, NamedTuple

from gmpy2 import mpq

from ..evaluate import Protocol
from ..matching import Ignored
from ..protocols import COCO
from ..scene import Box, Detection, Object

SIGMAS = tuple(k / 1000 for k in (26, 25, 25, 35, 35, 79, 79, 72, 72, 62, 62, 107, 107, 87, 87, 89, 89))
NEGLIGIBLE = 1e-12  # A similarity below this counts as none, which spares fractions of hundreds of digits.


class Pose(NamedTuple):
    """Keypoints. A visibility is 0 for unlabelled, 1 for hidden and 2 for visible."""

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    visibilities: tuple[float, ...]

    @property
    def bounds(self) -> Box:
        return Box(min(self.xs), min(self.ys), max(self.xs) - min(self.xs), max(self.ys) - min(self.ys))

    @property
    def area(self) -> float:
        return float(self.bounds.area)


def find_pose(thing: Object | Detection, count: int) -> Pose:
    """Its keypoints. A box without any has them on its corners in turn, and a short list is filled up."""
    if not isinstance(thing.shape, Pose):
        x, y, width, height = map(float, thing.box)
        across, down = (x, x + width, x + width, x) * count, (y, y + height, y, y + height) * count
        return Pose(across[:count], down[:count], (2,) * count)
    xs, ys, seen = thing.shape
    if len(xs) == count:
        return thing.shape
    return Pose((xs + xs[:1] * count)[:count], (ys + ys[:1] * count)[:count], (seen + (0,) * count)[:count])


def is_unlabelled(obj: Object) -> bool:
    return bool(obj.shape) and not any(obj.shape.visibilities)


def measure_distances(found: Pose, obj: Object) -> dict[int, float]:
    """K2: the squared distance to each labelled keypoint. K3: without any, to the box grown by its size."""
    points = list(zip(found.xs, found.ys, strict=True))
    if is_unlabelled(obj):
        x, y, width, height = map(float, obj.box)
        across = [max(0, x - width - px, px - x - 2 * width) for px, _ in points]
        down = [max(0, y - height - py, py - y - 2 * height) for _, py in points]
        return {k: across[k] ** 2 + down[k] ** 2 for k in range(len(points))}
    xs, ys, labelled = obj.shape
    return {k: (px - xs[k]) ** 2 + (py - ys[k]) ** 2 for k, (px, py) in enumerate(points) if labelled[k]}


@dataclass(frozen=True, eq=False, kw_only=True)
class Keypoints(Protocol):
    sigmas: tuple[float, ...] = SIGMAS  # K1

    def find_region(self, thing: Object | Detection) -> Any:
        """The thing with all its keypoints. OKS reads those, and an object's area and box."""
        pose = find_pose(thing, len(self.sigmas))
        return thing if pose is thing.shape else replace(thing, shape=pose)

    def measure_iou(self, detection: Any, obj: Any) -> mpq:
        """K1: OKS, the mean of exp(-d^2 / (2 * area * (2 * sigma)^2))."""
        area = float(obj.box.area if obj.area is None else obj.area) + float_info.epsilon
        distances = measure_distances(detection.shape, obj)
        terms = [exp(-squared / (2 * area * (2 * self.sigmas[k]) ** 2)) for k, squared in distances.items()]
        similarity = sum(terms) / len(terms)
        return mpq(similarity if similarity > NEGLIGIBLE else 0)

    def measure_on_crowd(self, detection: Any, crowd: Any) -> mpq:
        return self.measure_iou(detection, crowd)

    def find_ignored(self, objects: Sequence[Object], outside: Set[Object | Detection]) -> Ignored:
        """K3: nobody has to find an object without a labelled keypoint either."""
        ignored = super().find_ignored(objects, outside)
        unlabelled = [obj for obj in objects if is_unlabelled(obj) and ignored.get(obj) in (None, "Z3")]
        return {**ignored, **dict.fromkeys(unlabelled, "K3")}


COCO_KEYPOINTS = replace(  # K4
    Keypoints(**vars(COCO)),
    geometry="poses",
    max_dets=20,
    size_ranges={size: COCO.size_ranges[size] for size in ("all", "medium", "large")},
    figures={
        **{name: COCO.figures[name] for name in ("AP", "AP50", "AP75", "APm", "APl")},
        **{f"AR{end}": COCO.figures[f"AP{end}"]._replace(kind="AR") for end in ("", "50", "75", "m", "l")},
    },
)
