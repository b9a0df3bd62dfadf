"""Other points for the curve, and other ends."""

from bisect import bisect_right
from collections.abc import Callable, Hashable
from functools import lru_cache
from math import inf, nextafter
from operator import itemgetter
from typing import Any

from gmpy2 import mpq

from detoracle.reference.curves import Curve, Grid
from detoracle.reference.matching import FALSE_POSITIVE, IGNORED, TRUE_POSITIVE

from .integration import INTEGRATING, GridTrapezoids
from .numbers import parse_number, parse_threshold, parse_whole
from .setting import FreeValue, Inner, Option, Oracle, Points, Setting, Wrapper, override


def change_points(says: str, list_points: Wrapper) -> Option:
    return Option(says, {"every_rank": True}, wrappers={"list_points": list_points})


def merge_points(says: str, find_step: Callable[[float], Hashable]) -> Option:
    """An option under which the scores on one step make one point. Those on no step make none."""

    def list_points(inner: Inner, oracle: Oracle, curve: Curve) -> Points:
        ranks = zip(curve.scores, curve.outcomes, strict=True)
        steps = [find_step(score) for score, outcome in ranks if outcome != IGNORED]
        recalls, precisions = (values[len(values) - len(steps) :] for values in inner(oracle, curve))
        last = {step: rank for rank, step in enumerate(steps) if step is not None}
        return [recalls[k] for k in last.values()], [precisions[k] for k in last.values()]

    return change_points(says, list_points)


def use_score_grid(count: int) -> Option:
    thresholds = [k * (1 / (count - 1)) for k in range(count)]  # As numpy's linspace rounds them.
    says = f"The curve has a point at each of {count} score thresholds from 0 to 1, not at each detection."
    return merge_points(says, lambda score: bisect_right(thresholds, score) or None)


CURVE_POINTS = Setting(
    "curve_points",
    "P2",
    {
        "ranks": Option("The curve has a point for each detection."),
        "scores": merge_points("The curve has one point for each distinct score.", lambda score: score),
    },
    FreeValue(
        "a number of score thresholds",
        lambda text: parse_whole(text, 2, 10_001),
        use_score_grid,
        ("11", "21", "51", "100", "101", "1000", "1001"),
    ),
)


def add_to_precision(epsilon: float, inner: Inner, oracle: Oracle, curve: Curve) -> Points:
    recalls, precisions = inner(oracle, curve)
    ranks = [float(r * curve.objects / p) if p else 1.0 for r, p in zip(recalls, precisions, strict=True)]
    return recalls, [p * mpq(n) / mpq(n + epsilon) for p, n in zip(precisions, ranks, strict=True)]


def add_to_recall(epsilon: float, inner: Inner, oracle: Oracle, curve: Curve) -> Points:
    recalls, precisions = inner(oracle, curve)
    return [recall * curve.objects / mpq(curve.objects + epsilon) for recall in recalls], precisions


def add_epsilon(ratio: str, add: Wrapper) -> Setting:
    """The sum is rounded to a double, so a large count swallows a small epsilon."""

    def option(epsilon: float) -> Option:
        says = f"{epsilon:g} is added to the denominator of {ratio}."
        return change_points(says, lambda *arguments: add(epsilon, *arguments))

    named = {"none": Option(f"Nothing is added to the denominator of {ratio}.")}
    other = FreeValue("a small number", lambda text: parse_number(text, 0, 1), option, ("1e-05",))
    return Setting(f"{ratio}_epsilon", "P2", named, other)


def start_at_one(inner: Inner, oracle: Oracle, curve: Curve) -> Points:
    recalls, precisions = inner(oracle, curve)
    return ([mpq(0), *recalls], [mpq(1), *precisions]) if recalls else ([], [])


CURVE_START = Setting(
    "curve_start",
    "P2",
    {
        "first": Option("The curve starts at the first detection."),
        "one": change_points("The curve starts at precision 1, even before a false positive.", start_at_one),
    },
    tasks=INTEGRATING,
)


@lru_cache(maxsize=1024)
def weigh_tail(integration: Any, recall: mpq, length: mpq | None) -> mpq:
    """The area under a tail from this recall: it falls from 1 to 0 over this length, or stays level."""
    grid = getattr(integration, "grid", integration)
    if not isinstance(grid, Grid):
        return 1 - recall if length is None else length / 2
    past = [
        mpq(k, grid.steps) for k, index in zip(grid.points, grid.find_first([recall]), strict=True) if index
    ]
    heights = [mpq(1) if length is None else max(mpq(0), 1 - (point - recall) / length) for point in past]
    if isinstance(integration, GridTrapezoids):
        return (sum(heights, mpq(0)) - sum(heights[-1:], mpq(0)) / 2) / grid.steps
    return sum(heights, mpq(0)) / len(grid.points)


def add_tail(says: str, find_length: Callable[[mpq], mpq | None], past_one: bool = False) -> Option:
    def integrate(inner: Inner, oracle: Oracle, curve: Curve) -> mpq:
        recalls, precisions = oracle.list_points(curve)
        area: mpq = inner(oracle, curve)
        if not any(recalls) or (recalls[-1] >= 1 and not past_one):
            return area
        return area + precisions[-1] * weigh_tail(oracle.integration, recalls[-1], find_length(recalls[-1]))

    return override(says, integrate=integrate)


def end_after(length: mpq) -> Option:
    says = f"A line is drawn from the last point down to precision 0, at {float(length):g} more recall."
    return add_tail(says, lambda recall: length, past_one=True)


def integrate_reached(inner: Inner, oracle: Oracle, curve: Curve) -> Any:
    hits = curve.outcomes.count(TRUE_POSITIVE)
    reached = inner(oracle, Curve([TRUE_POSITIVE] * hits, curve.objects, [1.0] * hits))
    return reached and inner(oracle, curve) / reached


def add_missed_as_hits(inner: Inner, oracle: Oracle, curve: Curve) -> Any:
    missed = [(0.0, TRUE_POSITIVE)] * (curve.objects - curve.outcomes.count(TRUE_POSITIVE))
    ranks = sorted(
        [*zip(curve.scores, curve.outcomes, strict=True), *missed], key=itemgetter(0), reverse=True
    )
    return inner(
        oracle, Curve([outcome for _, outcome in ranks], curve.objects, [score for score, _ in ranks])
    )


CURVE_END = Setting(
    "curve_end",
    "P6",
    {
        "drop": Option("Recall that is never reached earns nothing."),
        "slope": add_tail("A line is drawn from the last point down to recall 1.", lambda recall: 1 - recall),
        "left-out": override(
            "Recall that is never reached is left out of the mean.", integrate=integrate_reached
        ),
        "level": add_tail("The last precision is carried on to recall 1.", lambda recall: None),
        "missed-as-hits": override(
            "Each missed object joins the curve as a hit with score 0.", integrate=add_missed_as_hits
        ),
    },
    FreeValue("a step of recall", parse_threshold, end_after, ("0.01",)),
    tasks=INTEGRATING,
)


def sort_ties(says: str, *order: str) -> Option:
    def integrate(inner: Inner, oracle: Oracle, curve: Curve) -> Any:
        ranks = sorted(
            zip(curve.scores, curve.outcomes, strict=True), key=lambda r: (-r[0], order.index(r[1]))
        )
        return inner(oracle, curve._replace(outcomes=[outcome for _, outcome in ranks]))

    return override(says, integrate=integrate)


TIED_RANKS = Setting(
    "tied_ranks",
    "R2",
    {
        "one-by-one": Option("Tied detections enter the curve one by one."),
        "block": sort_ties(
            "Tied detections enter the curve as one block, as if the misses came first.",
            IGNORED,
            FALSE_POSITIVE,
            TRUE_POSITIVE,
        ),
        "hits-first": sort_ties(
            "Of tied detections, the hits enter the curve first.", TRUE_POSITIVE, FALSE_POSITIVE, IGNORED
        ),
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

SETTINGS = [
    CURVE_POINTS,
    add_epsilon("precision", add_to_precision),
    add_epsilon("recall", add_to_recall),
    CURVE_START,
    CURVE_END,
    TIED_RANKS,
    SCORE_COMPARE,
]
