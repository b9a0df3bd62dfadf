"""Instance masks: COCO's rules, with overlaps counted in pixels."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from gmpy2 import mpq

from ..evaluate import Protocol
from ..protocols import COCO
from ..scene import Box, Detection, Object

COLUMN = 2**16  # The pixel (x, y) has the number x * COLUMN + y, whatever the size of its image.
PixelRun = tuple[int, int, int]  # A column, the first row in it, and the row after the last.


class Mask(NamedTuple):
    """Runs of pixels down the columns, in order. Their numbers are packed, since real masks have hundreds."""

    starts: bytes
    ends: bytes
    area: int
    bounds: Box

    @classmethod
    def of(cls, runs: Iterable[PixelRun]) -> "Mask":
        runs = sorted(runs)
        if not runs:
            return cls(b"", b"", 0, Box(0.0, 0.0, 0.0, 0.0))
        xs, tops, bottoms = zip(*runs, strict=True)
        return cls(
            array("I", [x * COLUMN + top for x, top, _ in runs]).tobytes(),
            array("I", [x * COLUMN + bottom for x, _, bottom in runs]).tobytes(),
            sum(bottoms) - sum(tops),
            Box(*map(float, (xs[0], min(tops), xs[-1] + 1 - xs[0], max(bottoms) - min(tops)))),
        )

    def runs(self) -> Iterator[PixelRun]:
        for start, end in zip(array("I", self.starts), array("I", self.ends), strict=True):
            yield start // COLUMN, start % COLUMN, end % COLUMN


@lru_cache(maxsize=4096)
def fill_box(box: Box) -> Mask:
    """The mask of all the pixels in a box."""
    x, y, width, height = box
    left, top, right, bottom = (min(max(round(v), 0), COLUMN - 1) for v in (x, y, x + width, y + height))
    return Mask.of((column, top, bottom) for column in range(left, right) if top < bottom)


def find_mask(thing: Object | Detection) -> Mask:
    """Its mask. A box without one stands for all its pixels."""
    return thing.shape if isinstance(thing.shape, Mask) else fill_box(thing.box)


def count_shared(a: Mask, b: Mask) -> int:
    """The number of pixels in both masks: wherever a second run starts before the first has ended."""
    (ax, ay, a_width, a_height), (bx, by, b_width, b_height) = a.bounds, b.bounds
    if ax + a_width <= bx or bx + b_width <= ax or ay + a_height <= by or by + b_height <= ay:
        return 0
    starts, ends = sorted(array("I", a.starts + b.starts)), sorted(array("I", a.ends + b.ends))
    return sum([end - start for start, end in zip(starts[1:], ends, strict=False) if start < end])


class Masks(Protocol):
    def find_region(self, thing: Object | Detection) -> Any:
        return find_mask(thing)

    def measure_area(self, region: Any) -> mpq:
        return mpq(region.area)

    def intersect(self, a: Any, b: Any) -> mpq:
        """I1, I2: the pixels in both masks. The overlaps follow from it as for boxes."""
        return mpq(count_shared(a, b))


COCO_SEGM = replace(Masks(**vars(COCO)), geometry="masks")
