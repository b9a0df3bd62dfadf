"""How much two masks overlap."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from .boxes import Box
from .flags import is_crowd
from .overlap import Overlaps
from .scene import Detection, Object
from .shapes import COLUMN, Mask

if TYPE_CHECKING:
    from .protocols import Protocol


@lru_cache(maxsize=4096)
def filled(box: Box) -> Mask:
    x, y, width, height = box
    left, top, right, bottom = (min(max(round(v), 0), COLUMN - 1) for v in (x, y, x + width, y + height))
    return Mask.of((column, top, bottom) for column in range(left, right) if top < bottom)


def mask_of(thing: Object | Detection) -> Mask:
    """In a case, a box without a mask stands for all its pixels."""
    return thing.shape if isinstance(thing.shape, Mask) else filled(thing.box)


def shared_pixels(a: Mask, b: Mask) -> int:
    """A pixel is in both masks wherever a second run starts before the first has ended."""
    (ax, ay, a_width, a_height), (bx, by, b_width, b_height) = a.bounds, b.bounds
    if ax + a_width <= bx or bx + b_width <= ax or ay + a_height <= by or by + b_height <= ay:
        return 0
    starts, ends = sorted(array("I", a.starts + b.starts)), sorted(array("I", a.ends + b.ends))
    return sum([end - start for start, end in zip(starts[1:], ends, strict=False) if start < end])


def union(detection: int, obj: int, shared: int) -> int:
    """I1: the pixels in both masks count over the pixels in either."""
    return detection + obj - shared


def detection_alone(detection: int, obj: int, shared: int) -> int:
    """I2: on a crowd, they count over the detection's own."""
    return detection


@dataclass(frozen=True)
class MaskOverlaps:
    """Every overlap above zero between the detections and the objects of one image and class."""

    whole: Callable[[int, int, int], int | Fraction] = union
    whole_on_crowd: Callable[[int, int, int], int | Fraction] = detection_alone
    mask: Callable[[Object | Detection], Mask] = mask_of

    def __call__(
        self, detections: Sequence[Detection], objects: Sequence[Object], protocol: Protocol
    ) -> Overlaps:
        overlaps: Overlaps = {}
        masks = [self.mask(detection) for detection in detections]
        for obj in objects:
            whole = self.whole_on_crowd if is_crowd(obj, protocol) else self.whole
            wanted = self.mask(obj)
            for detection, found in zip(detections, masks, strict=True):
                if shared := shared_pixels(found, wanted):
                    overlaps.setdefault(detection, {})[obj] = Fraction(
                        shared, whole(found.area, wanted.area, shared)
                    )
        return overlaps
