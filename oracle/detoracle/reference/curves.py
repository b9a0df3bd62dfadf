"""From ranked outcomes to precision, recall and AP, and their means."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from gmpy2 import mpq

from .matching import IGNORED, TRUE_POSITIVE

Figures = dict[str, mpq | None]  # None is undefined.


class Curve(NamedTuple):
    outcomes: Sequence[str]  # Of one class's detections, in rank order.
    objects: int  # How many there are to find.
    scores: Sequence[float] = ()


def mean(values: Iterable[mpq | None]) -> mpq | None:
    """A1: the plain mean. A2: what is undefined leaves it. A6: a mean of nothing is undefined."""
    defined = [value for value in values if value is not None]
    return sum(defined, mpq(0)) / len(defined) if defined else None


def derive_counts(tp: int, fp: int, fn: int) -> Figures:
    """P1: the counts, with precision, recall and F1. A6: a ratio of nothing is undefined."""
    counts: Figures = {"TP": mpq(tp), "FP": mpq(fp), "FN": mpq(fn)}
    ratios = {"precision": (tp, tp + fp), "recall": (tp, tp + fn), "F1": (2 * tp, 2 * tp + fp + fn)}
    return counts | {name: mpq(part, whole) if whole else None for name, (part, whole) in ratios.items()}


def find_points(curve: Curve) -> tuple[list[mpq], list[mpq]]:
    """P2: the recall and the precision after each hit. The envelope erases the points between hits."""
    counted = [outcome for outcome in curve.outcomes if outcome != IGNORED]
    ranks = [rank for rank, outcome in enumerate(counted, 1) if outcome == TRUE_POSITIVE]
    recalls = [mpq(hits, curve.objects) for hits in range(1, len(ranks) + 1)]
    precisions = [mpq(hits, rank) for hits, rank in enumerate(ranks, 1)]
    return recalls, precisions


def take_envelope(precisions: Sequence[mpq]) -> list[mpq]:
    """P3: for each precision, the highest at that rank or any later one."""
    return list(accumulate(reversed(precisions), max))[::-1]


def integrate_all_points(recalls: Sequence[mpq], precisions: Sequence[mpq]) -> mpq:
    """P4: the area under the envelope."""
    steps = zip(pairwise([mpq(0), *recalls]), take_envelope(precisions), strict=True)
    return sum(((after - before) * precision for (before, after), precision in steps), mpq(0))


@dataclass(frozen=True)
class Grid:
    """The recall points k / steps, for each k in `points`."""

    points: range
    steps: int
    strict: frozenset[int] = frozenset()  # P5: each k whose point recall must pass, and not only reach.

    def find_first(self, recalls: Sequence[mpq]) -> list[int]:
        """P5: for each point, the index of the first recall that reaches it, or passes a strict one."""
        searches = [(bisect_right if k in self.strict else bisect_left, k) for k in self.points]
        return [search(recalls, mpq(k, self.steps)) for search, k in searches]

    def __call__(self, recalls: Sequence[mpq], precisions: Sequence[mpq]) -> mpq:
        """P4: the mean of the envelope at the recall points."""
        envelope = [*take_envelope(precisions), mpq(0)]  # P6: 0 at a recall that is never reached.
        return sum((envelope[k] for k in self.find_first(recalls)), mpq(0)) / len(self.points)
