"""What a chart shows. The HTML report draws it as SVG, and `plots` as an image file."""

from collections.abc import Sequence
from typing import NamedTuple

from detoracle.reference.curves import Curve, find_points, take_envelope

Point = tuple[float, float]


class Series(NamedTuple):
    name: str
    points: Sequence[Point]  # Joined by a line.
    dots: Sequence[Point] = ()
    faint: bool = False  # One of many in the background, without a place in the legend.


class Lines(NamedTuple):
    """Every y lies between 0 and 1."""

    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    x_range: Point = (0, 1)


class Bars(NamedTuple):
    title: str
    bars: Sequence[tuple[str, float, str]]  # Name, length, and the text at its end.


class Matrix(NamedTuple):
    title: str
    x_label: str
    y_label: str
    names: Sequence[str]
    counts: Sequence[Sequence[int]]

    def shades(self) -> list[list[float]]:
        """Each count as a share of its row."""
        return [[count / (sum(row) or 1) for count in row] for row in self.counts]


Chart = Lines | Bars | Matrix
COLOURS = ("#0b63b6", "#d9730d", "#16855a", "#b0489a", "#7a5c2e", "#1a9db5", "#6d55c4")


def trace_staircase(curve: Curve) -> list[Point]:
    """The envelope's corners, from recall 0 down to precision 0."""
    recalls, precisions = find_points(curve)
    steps = dict(zip(map(float, take_envelope(precisions)), map(float, recalls), strict=True))
    corners, reached = [], 0.0
    for precision, recall in steps.items():
        corners += [(reached, precision), (reached := recall, precision)]
    return [*corners, (reached, 0.0)]
