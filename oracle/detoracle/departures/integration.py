"""Other ways to turn a curve into one number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from math import inf, nextafter
from typing import Any

from gmpy2 import mpq

from detoracle.departures.numbers import parse_thresholds, parse_whole, to_float32, write_list
from detoracle.departures.setting import FreeValue, Option, Oracle, Setting, choose, override
from detoracle.errors import InputError
from detoracle.reference.curves import Curve, Grid, find_points, integrate_all_points, take_envelope
from detoracle.reference.matching import FALSE_POSITIVE, IGNORED, TRUE_POSITIVE
from detoracle.reference.protocols import COCO, VOC2007

INTEGRATING = ("evaluate", "ap")
Integration = Callable[[Curve], mpq]
PAST_EACH_POINT = Grid(range(101), 100, strict=frozenset(range(101)))


def list_counted(curve: Curve) -> list[str]:
    return [outcome for outcome in curve.outcomes if outcome != IGNORED]


def trace_every_rank(curve: Curve) -> tuple[list[mpq], list[mpq]]:
    """The recall and the precision after each rank that counts, hit or not."""
    found = list(accumulate(int(outcome == TRUE_POSITIVE) for outcome in list_counted(curve)))
    return [mpq(hits, curve.objects) for hits in found], [mpq(hits, k) for k, hits in enumerate(found, 1)]


def read_grid(grid: Grid, recalls: Sequence[mpq], precisions: Sequence[mpq]) -> list[mpq]:
    """The precision at each recall point, and 0 at one that is never reached."""
    return [precisions[k] if k < len(precisions) else mpq(0) for k in grid.find_first(recalls)]


def average_at_hits(curve: Curve) -> mpq:
    return sum(find_points(curve)[1], mpq(0)) / curve.objects


def integrate_101_trapezoids(curve: Curve) -> mpq:
    """The envelope is read just past each of 101 points, and the readings are joined by lines."""
    recalls, precisions = find_points(curve)
    readings = read_grid(PAST_EACH_POINT, recalls, take_envelope(precisions))
    return (sum(readings, mpq(0)) - (readings[0] + readings[-1]) / 2) / 100


@dataclass(frozen=True)
class Trapezoids:
    """Straight lines between the curve's points, and from `start` at recall 0 to the first of them."""

    start: int | None = None
    enveloped: bool = False

    def __call__(self, curve: Curve) -> mpq:
        recalls, precisions = trace_every_rank(curve)
        if self.start is not None:
            recalls, precisions = [mpq(0), *recalls], [mpq(self.start), *precisions]
        sides = pairwise(
            zip(recalls, take_envelope(precisions) if self.enveloped else precisions, strict=True)
        )
        return sum(((r2 - r1) * (p1 + p2) / 2 for (r1, p1), (r2, p2) in sides if r2 > r1), mpq(0))


def use_grid(text: str) -> Option:
    count, _, kind = text.partition("-")
    n = parse_whole(count, 2, 10_001)
    shapes = {
        "point": (range(n), n - 1, "from 0 to 1"),
        "point-no-zero": (range(1, n + 1), n, "that leave out 0"),
        "point-no-one": (range(n), n, "that leave out 1"),
    }
    if kind not in shapes:
        raise ValueError(text)
    points, steps, span = shapes[kind]
    # numpy builds a grid by multiplying one step, and a point that lands too high is strict.
    strict = frozenset(k for k in points if k * (1 / steps) > k / steps and k < steps)
    return choose(f"AP is the mean at {n} recall points {span}.", integration=Grid(points, steps, strict))


GRIDS = (
    *(f"{n}-point" for n in (21, 41, 51, 100, 201, 1001, 1000)),
    *(f"{n}-point-no-{end}" for n in (10, 100) for end in ("zero", "one")),
)
INTEGRATION = Setting(
    "integration",
    "P4",
    {
        "non-interpolated": choose(
            "AP is the mean precision at the hits, with no envelope.", integration=average_at_hits
        ),
        "all-point": choose("AP is the area under the envelope.", integration=integrate_all_points),
        "11-point": choose("AP is the mean at 11 recall points.", integration=VOC2007.integration),
        "40-point": choose(
            "AP is the mean at 40 recall points that leave out 0.", integration=Grid(range(1, 41), 40)
        ),
        "101-point": choose("AP is the mean at 101 recall points.", integration=COCO.integration),
        "101-trapezoid": choose(
            "AP is by trapezoids over 101 points, so a perfect result is 0.995.",
            integration=integrate_101_trapezoids,
        ),
        "trapezoid": choose(
            "AP is the area under the envelope, from the first detection's recall on.",
            integration=Trapezoids(enveloped=True),
        ),
        "raw-trapezoid": choose(
            "AP is by trapezoids under the raw curve, from the first detection on.", integration=Trapezoids()
        ),
        "raw-trapezoid-from-one": choose(
            "AP is by trapezoids under the raw curve, from precision 1 at recall 0.",
            integration=Trapezoids(start=1),
        ),
        "raw-trapezoid-from-zero": choose(
            "AP is by trapezoids under the raw curve, from precision 0 at recall 0.",
            integration=Trapezoids(start=0),
        ),
    },
    FreeValue("N-point, N-point-no-zero or N-point-no-one", str, use_grid, GRIDS),
    tasks=INTEGRATING,
)


def change_integration(says: str, change: Callable[[Any], Integration]) -> Option:
    return Option(says, derive=lambda oracle: {"integration": change(oracle.integration)})


def make_strict(says: str, find_strict: Callable[[Grid], Sequence[int]]) -> Option:
    def change(grid: Integration) -> Grid:
        if not isinstance(grid, Grid):
            raise InputError("strict_recall_points needs an integration at recall points, such as 11-point.")
        return replace(grid, strict=frozenset(find_strict(grid)))

    return change_integration(says, change)


def make_recalls_strict(recalls: tuple[mpq, ...]) -> Option:
    def find_strict(grid: Grid) -> list[int]:
        found = [k for k in grid.points if k / grid.steps in map(float, recalls)]
        if len(found) < len(recalls):
            raise InputError("strict_recall_points names a recall that is not a point of the grid.")
        return found

    return make_strict(f"A recall of exactly {write_list(recalls)} misses that grid point.", find_strict)


def read_strict_points(oracle: Oracle) -> str:
    grid = oracle.integration
    return write_list([mpq(k, grid.steps) for k in grid.strict] if isinstance(grid, Grid) else []) or "none"


STRICT_RECALL_POINTS = Setting(
    "strict_recall_points",
    "P5",
    {
        "none": make_strict("A recall that equals a grid point reaches it.", lambda grid: []),
        "all": make_strict("Recall must pass a grid point, not just reach it.", lambda grid: grid.points),
        "all-but-zero": make_strict(
            "Recall must pass each grid point but 0.", lambda grid: [k for k in grid.points if k]
        ),
        "float32": make_strict(
            "The recall grid is rounded to float32.",
            lambda grid: [k for k in grid.points if to_float32(k / grid.steps) > k / grid.steps],
        ),
    },
    FreeValue("recalls such as 0.3,0.6", parse_thresholds, make_recalls_strict, ("0.3",)),
    tasks=INTEGRATING,
    read=read_strict_points,
)


@dataclass(frozen=True)
class RawGrid:
    """The precision itself at the first rank that reaches each recall point."""

    grid: Grid
    from_ignored: bool  # Recall 0 is read at the very first rank, where an ignored detection gives 0.
    raised: bool  # The envelope is taken afterwards, over the readings.

    def __call__(self, curve: Curve) -> mpq:
        recalls, precisions = find_points(curve)
        first = curve.outcomes if self.from_ignored else list_counted(curve)
        start = mpq(1 if TRUE_POSITIVE in first[:1] else 0)
        readings = read_grid(self.grid, [mpq(0), *recalls], [start, *precisions])
        return sum(take_envelope(readings) if self.raised else readings, mpq(0)) / len(readings)


def drop_envelope(says: str, from_ignored: bool = False, raised: bool = False) -> Option:
    def change(integration: Integration) -> Integration:
        if isinstance(integration, Grid):
            return RawGrid(integration, from_ignored, raised)
        if integration in (integrate_all_points, average_at_hits) and not raised:
            return average_at_hits
        raise InputError("This integration has no form without the envelope.")

    return change_integration(says, change)


ENVELOPE = Setting(
    "envelope",
    "P3",
    {
        "yes": Option("Each precision is raised to the best at that rank or later."),
        "no": drop_envelope("Precision is read with no envelope."),
        "after-sampling": drop_envelope(
            "The envelope is taken over the readings at the recall points, not over the curve.", raised=True
        ),
        "no-with-ignored": drop_envelope(
            "Precision is read with no envelope, and is 0 at a leading ignored detection.", from_ignored=True
        ),
    },
    tasks=INTEGRATING,
)


@dataclass(frozen=True)
class WithTail:
    """The curve goes on from its last point to recall 1: level, or down to precision 0."""

    base: Integration
    level: bool

    def __call__(self, curve: Curve) -> mpq:
        hits = curve.outcomes.count(TRUE_POSITIVE)
        if not 0 < hits < curve.objects:
            return self.base(curve)
        return self.base(curve) + mpq(hits, len(list_counted(curve))) * self.weigh(mpq(hits, curve.objects))

    def weigh(self, recall: mpq) -> mpq:
        """What the base integration makes of a tail that starts at this recall, at height 1."""
        trapezoids = self.base is integrate_101_trapezoids
        grid = PAST_EACH_POINT if trapezoids else getattr(self.base, "grid", self.base)
        if not isinstance(grid, Grid):
            return 1 - recall if self.level else (1 - recall) / 2
        unreached = [
            mpq(k, grid.steps) for k, past in zip(grid.points, grid.find_first([recall]), strict=True) if past
        ]
        heights = sum((mpq(1) if self.level else (1 - point) / (1 - recall) for point in unreached), mpq(0))
        return (heights - mpq(int(self.level), 2)) / 100 if trapezoids else heights / len(grid.points)


def integrate_reached(base: Integration) -> Integration:
    def integrate(curve: Curve) -> mpq:
        reached = base(Curve([TRUE_POSITIVE] * curve.outcomes.count(TRUE_POSITIVE), curve.objects))
        return reached and base(curve) / reached

    return integrate


CURVE_END = Setting(
    "curve_end",
    "P6",
    {
        "drop": Option("Recall that is never reached earns nothing."),
        "slope": change_integration(
            "A line is drawn from the last point down to recall 1.", lambda base: WithTail(base, level=False)
        ),
        "left-out": change_integration(
            "Recall that is never reached is left out of the mean.", integrate_reached
        ),
        "level": change_integration(
            "The last precision is carried on to recall 1.", lambda base: WithTail(base, level=True)
        ),
    },
    tasks=INTEGRATING,
)


def sort_ties(says: str, hits_first: bool) -> Option:
    def sort_outcomes(curve: Curve) -> Curve:
        order = (
            [TRUE_POSITIVE, FALSE_POSITIVE, IGNORED]
            if hits_first
            else [IGNORED, FALSE_POSITIVE, TRUE_POSITIVE]
        )
        ranks = sorted(
            zip(curve.scores, curve.outcomes, strict=True), key=lambda r: (-r[0], order.index(r[1]))
        )
        return curve._replace(outcomes=[outcome for _, outcome in ranks])

    return change_integration(says, lambda base: lambda curve: base(sort_outcomes(curve)))


TIED_RANKS = Setting(
    "tied_ranks",
    "R2",
    {
        "one-by-one": Option("Tied detections enter the curve one by one."),
        "block": sort_ties(
            "Tied detections enter the curve as one block, as if the misses came first.", False
        ),
        "hits-first": sort_ties("Of tied detections, the hits enter the curve first.", True),
    },
)

SCORE_COMPARE = Setting(
    "score_compare",
    "P1",
    {
        "inclusive": Option("A score at the score threshold counts."),
        "strict": override(
            "A score must pass the score threshold.", find_least_score=lambda _, oracle, t: nextafter(t, inf)
        ),
    },
    tasks=("evaluate", "nms"),
)

SETTINGS = [INTEGRATION, STRICT_RECALL_POINTS, ENVELOPE, CURVE_END, TIED_RANKS, SCORE_COMPARE]
