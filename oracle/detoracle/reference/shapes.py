"""What an object or a detection may have besides its box."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .boxes import Box

COLUMN = 2**16  # The pixel (x, y) has the number x * COLUMN + y, whatever the size of its image.
Run = tuple[int, int, int]  # A column, the first row in it, and the row after the last.


class Mask(NamedTuple):
    """Runs of pixels down the columns, in order. Their numbers are packed, since real masks have hundreds."""

    starts: bytes
    ends: bytes
    area: int
    bounds: Box

    @classmethod
    def of(cls, runs: Iterable[Run]) -> "Mask":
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

    def runs(self) -> Iterator[Run]:
        for start, end in zip(array("I", self.starts), array("I", self.ends), strict=True):
            yield start // COLUMN, start % COLUMN, end % COLUMN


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


Shape = Mask | Pose
