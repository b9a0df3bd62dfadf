"""Other ways to turn a curve's points into one number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from gmpy2 import mpq

from detoracle.errors import InputError
from detoracle.reference.curves import Curve, Grid, integrate_all_points, take_envelope
from detoracle.reference.matching import IGNORED
from detoracle.reference.protocols import COCO, VOC2007

from .numbers import parse_thresholds, parse_whole, to_float32, write_list
from .setting import ON_SHAPES, FreeValue, Inner, Option, Oracle, Points, Setting, choose

INTEGRATING = ("evaluate", "ap")
Integration = Callable[[Sequence[mpq], Sequence[mpq]], mpq]


def read_grid(grid: Grid, recalls: Sequence[mpq], precisions: Sequence[mpq]) -> list[mpq]:
    """The precision at each recall point, and 0 at one that is never reached."""
    return [precisions[k] if k < len(precisions) else mpq(0) for k in grid.find_first(recalls)]


def integrate_steps(recalls: Sequence[mpq], precisions: Sequence[mpq]) -> mpq:
    steps = zip(pairwise([mpq(0), *recalls]), precisions, strict=True)
    return sum(((after - before) * precision for (before, after), precision in steps), mpq(0))


@dataclass(frozen=True)
class GridTrapezoids:
    """The envelope is read just past each point of the grid, and the readings are joined by lines."""

    steps: int

    @cached_property
    def grid(self) -> Grid:
        return Grid(range(self.steps + 1), self.steps, strict=frozenset(range(self.steps + 1)))

    def __call__(self, recalls: Sequence[mpq], precisions: Sequence[mpq]) -> mpq:
        readings = read_grid(self.grid, recalls, take_envelope(precisions))
        return (sum(readings, mpq(0)) - (readings[0] + readings[-1]) / 2) / self.steps


def use_trapezoids(says: str, start: int | None = None, enveloped: bool = False) -> Option:
    """An option that joins the curve's points by lines, the first of them to `start` at recall 0."""

    def integrate(recalls: Sequence[mpq], precisions: Sequence[mpq]) -> mpq:
        if start is not None:
            recalls, precisions = [mpq(0), *recalls], [mpq(start), *precisions]
        sides = pairwise(zip(recalls, take_envelope(precisions) if enveloped else precisions, strict=True))
        return sum(((r2 - r1) * (p1 + p2) / 2 for (r1, p1), (r2, p2) in sides if r2 > r1), mpq(0))

    return choose(says, integration=integrate, every_rank=True)


def use_last_point(says: str, formula: Callable[[mpq, mpq], mpq]) -> Option:
    def integrate(recalls: Sequence[mpq], precisions: Sequence[mpq]) -> mpq:
        return formula(recalls[-1], precisions[-1]) if any(recalls) else mpq(0)

    return choose(f"There is no curve: the figure is {says}.", integration=integrate, every_rank=True)


def use_grid(text: str) -> Option:
    count, _, kind = text.partition("-")
    n = parse_whole(count, 2, 10_001)
    if kind == "trapezoid":
        return choose(f"AP is by trapezoids over {n} points.", integration=GridTrapezoids(n - 1))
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
            "AP is the mean precision at the hits, with no envelope.", integration=integrate_steps
        ),
        "all-point": choose("AP is the area under the envelope.", integration=integrate_all_points),
        "11-point": choose("AP is the mean at 11 recall points.", integration=VOC2007.integration),
        "40-point": choose(
            "AP is the mean at 40 recall points that leave out 0.", integration=Grid(range(1, 41), 40)
        ),
        "101-point": choose("AP is the mean at 101 recall points.", integration=COCO.integration),
        "101-trapezoid": choose(
            "AP is by trapezoids over 101 points, so a perfect result is 0.995.",
            integration=GridTrapezoids(100),
        ),
        "trapezoid": use_trapezoids(
            "AP is the area under the envelope, from the first detection's recall on.", enveloped=True
        ),
        "raw-trapezoid": use_trapezoids(
            "AP is by trapezoids under the raw curve, from the first detection on."
        ),
        "raw-trapezoid-from-one": use_trapezoids(
            "AP is by trapezoids under the raw curve, from precision 1 at recall 0.", start=1
        ),
        "raw-trapezoid-from-zero": use_trapezoids(
            "AP is by trapezoids under the raw curve, from precision 0 at recall 0.", start=0
        ),
        "threat-score": use_last_point("TP / (TP + FP + FN)", lambda r, p: 1 / (1 / r + 1 / p - 1)),
        "precision": use_last_point("the precision of all detections", lambda r, p: p),
        "precision-times-recall": use_last_point("precision times recall", lambda r, p: r * p),
    },
    FreeValue("N-point, N-point-no-zero, N-point-no-one or N-trapezoid", str, use_grid, GRIDS),
    tasks=INTEGRATING,
    geometries=(*ON_SHAPES, "cuboids"),
)


def make_strict(says: str, find_strict: Callable[[Grid], Sequence[int]]) -> Option:
    def derive(oracle: Oracle) -> dict[str, Grid]:
        if not isinstance(grid := oracle.integration, Grid):
            raise InputError("strict_recall_points needs an integration at recall points, such as 11-point.")
        return {"integration": replace(grid, strict=frozenset(find_strict(grid)))}

    return Option(says, derive=derive)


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
        "float32-recall": make_strict(
            "Recall is rounded to float32, though the grid is not.",
            lambda grid: [k for k in grid.points if to_float32(k / grid.steps) < k * (1 / grid.steps)],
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
    raised: bool  # The envelope is taken afterwards, over the readings.

    def __call__(self, recalls: Sequence[mpq], precisions: Sequence[mpq]) -> mpq:
        readings = read_grid(self.grid, recalls, precisions)
        return sum(take_envelope(readings) if self.raised else readings, mpq(0)) / len(readings)


def start_at_ignored(inner: Inner, oracle: Oracle, curve: Curve) -> Points:
    recalls, precisions = inner(oracle, curve)
    start = [mpq(0)] if IGNORED in curve.outcomes[:1] else []
    return start + recalls, start + precisions


def drop_envelope(says: str, from_ignored: bool = False, raised: bool = False) -> Option:
    def derive(oracle: Oracle) -> dict[str, Integration]:
        if isinstance(oracle.integration, Grid):
            return {"integration": RawGrid(oracle.integration, raised)}
        if oracle.integration in (integrate_all_points, integrate_steps) and not raised:
            return {"integration": integrate_steps}
        raise InputError("This integration has no form without the envelope.")

    return Option(
        says, {"every_rank": True}, derive, {"list_points": start_at_ignored} if from_ignored else {}
    )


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


SETTINGS = [INTEGRATION, STRICT_RECALL_POINTS, ENVELOPE]
