"""Other ways to turn a curve into one number."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from operator import itemgetter

from detoracle.errors import InputError
from detoracle.reference import curves
from detoracle.reference.curves import HIT, IGNORED, Curve, Grid, hits_needed, total
from detoracle.reference.protocols import Protocol
from detoracle.rules.habits.inputs import narrowed
from detoracle.rules.options import Tune

Integration = Callable[[Curve], Fraction]


def float_grid(points: range, steps: int) -> Grid:
    """A grid as numpy builds it, by multiplying one step: a point that lands too high is strict."""
    return Grid(points, steps, frozenset(k for k in points if k * (1 / steps) > k / steps and k < steps))


def with_strict_points(points: Callable[[Grid], frozenset[int]]) -> Tune:
    def tune(protocol: Protocol) -> Protocol:
        grid = protocol.integration
        if not isinstance(grid, Grid):
            raise InputError("strict_recall_points needs an integration at recall points, such as 11-point.")
        return replace(protocol, integration=replace(grid, strict=points(grid)))

    return tune


def positions(recalls: tuple[Fraction, ...], grid: Grid) -> frozenset[int]:
    found = frozenset(k for k in grid.points if float(Fraction(k, grid.steps)) in map(float, recalls))
    if len(found) < len(recalls):
        raise InputError("strict_recall_points names a recall that is not a point of the grid.")
    return found


def high_in_float32(grid: Grid) -> frozenset[int]:
    return frozenset(k for k in grid.points if narrowed("f")(k / grid.steps) > k / grid.steps)


@dataclass(frozen=True)
class Trapezoids:
    """Straight lines between the curve's points, and from `start` at recall 0 to the first of them."""

    start: int | None = None
    enveloped: bool = False

    def __call__(self, curve: Curve) -> Fraction:
        points = curve.points()
        if not points:
            return Fraction(0)
        recalls, precisions = map(list, zip(*points, strict=True))
        if self.start is not None:
            recalls, precisions = [Fraction(0), *recalls], [Fraction(self.start), *precisions]
        if self.enveloped:
            precisions = list(accumulate(reversed(precisions), max))[::-1]
        sides = pairwise(zip(recalls, precisions, strict=True))
        return total(
            ((r2 - r1) * (p1 + p2) / 2).as_integer_ratio() for (r1, p1), (r2, p2) in sides if r2 > r1
        )


@dataclass(frozen=True)
class RawGrid:
    """The precision itself at the first rank that reaches each recall point."""

    grid: Grid
    from_ignored: bool  # Recall 0 is read at the very first rank, where an ignored detection gives 0.
    raised: bool = False  # The envelope is taken afterwards, over the readings.

    def __call__(self, curve: Curve) -> Fraction:
        outcomes = curve.outcomes if self.from_ignored else curve.outcomes.lstrip(IGNORED)
        precisions = [(int(outcomes[:1] == HIT), 1), *enumerate(curve.hit_ranks(), 1)]
        needed = hits_needed(self.grid, curve.objects)
        readings = [precisions[hits] for hits in needed if hits < len(precisions)]
        if self.raised:
            raised = accumulate((Fraction(*reading) for reading in reversed(readings)), max)
            readings = [precision.as_integer_ratio() for precision in raised]
        return total(readings) / len(needed)


def without_envelope(from_ignored: bool, raised: bool = False) -> Tune:
    def tune(protocol: Protocol) -> Protocol:
        raw: Integration
        match protocol.integration:
            case Grid() as grid:
                raw = RawGrid(grid, from_ignored, raised)
            case curves.all_point | curves.non_interpolated if not raised:
                raw = curves.non_interpolated
            case _:
                raise InputError("This integration has no form without the envelope.")
        return replace(protocol, integration=raw)

    return tune


@dataclass(frozen=True)
class WithTail:
    """The curve goes on from its last point to recall 1: level, or down to precision 0."""

    base: Integration
    level: bool

    def __call__(self, curve: Curve) -> Fraction:
        hits = curve.outcomes.count(HIT)
        if not 0 < hits < curve.objects:
            return self.base(curve)
        rest = 1 - Fraction(hits, curve.objects)
        return self.base(curve) + Fraction(hits, len(curve.counted())) * self.tail(hits, curve.objects, rest)

    def tail(self, hits: int, objects: int, rest: Fraction) -> Fraction:
        """What the base integration makes of a tail that starts at height 1."""
        trapezoids = self.base is curves.trapezoids_101
        grid = curves.PAST_EACH_POINT if trapezoids else getattr(self.base, "grid", self.base)
        if not isinstance(grid, Grid):
            return rest if self.level else rest / 2
        unreached = [
            k for k, needed in zip(grid.points, hits_needed(grid, objects), strict=True) if needed > hits
        ]
        heights = (
            len(unreached)
            if self.level
            else Fraction(sum(grid.steps - k for k in unreached), grid.steps) / rest
        )
        return (
            (heights - Fraction(self.level, 2)) / 100 if trapezoids else heights / Fraction(len(grid.points))
        )


@dataclass(frozen=True)
class OverReached:
    """The mean is over the recall that is reached, not over all of it."""

    base: Integration

    def __call__(self, curve: Curve) -> Fraction:
        reached = self.base(Curve(HIT * curve.outcomes.count(HIT), curve.objects))
        return reached and self.base(curve) / reached


@dataclass(frozen=True)
class SortedTies:
    """Within a run of tied scores, the misses come first, or the hits do."""

    base: Integration
    hits_first: bool

    def __call__(self, curve: Curve) -> Fraction:
        runs = groupby(zip(curve.scores, curve.outcomes, strict=True), key=itemgetter(0))
        marks = [mark for _, run in runs for _, mark in sorted(run, reverse=self.hits_first)]
        return self.base(Curve("".join(marks), curve.objects))
