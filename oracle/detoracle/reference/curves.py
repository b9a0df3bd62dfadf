"""Curve and integrate: from ranked outcomes to precision, recall and AP."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import lcm

HIT, MISS, IGNORED = "T", "F", "-"  # A true positive, a false positive, and neither.


@dataclass(frozen=True)
class Curve:
    """P2: one class's outcomes by rank over all images, such as "TF-T", and its objects to find."""

    outcomes: str
    objects: int
    scores: Sequence[float] = field(default=(), compare=False)

    def counted(self) -> str:
        return self.outcomes.replace(IGNORED, "")

    def points(self) -> list[tuple[Fraction, Fraction]]:
        """Recall and precision after each rank that counts."""
        found = accumulate(int(outcome == HIT) for outcome in self.counted())
        return [(Fraction(hits, self.objects), Fraction(hits, rank)) for rank, hits in enumerate(found, 1)]

    def hit_ranks(self) -> list[int]:
        return list(accumulate(len(misses) + 1 for misses in self.counted().split(HIT)[:-1]))


def ratio(part: int, whole: int) -> Fraction | None:
    """A6: a ratio of nothing is undefined."""
    return Fraction(part, whole) if whole else None


def counts(hits: int, misses: int, unfound: int) -> dict[str, Fraction | None]:
    """P1: the counts, and precision, recall and F1. There are no true negatives."""
    return {
        "TP": Fraction(hits),
        "FP": Fraction(misses),
        "FN": Fraction(unfound),
        "precision": ratio(hits, hits + misses),
        "recall": ratio(hits, hits + unfound),
        "F1": ratio(2 * hits, 2 * hits + misses + unfound),
    }


def total(terms: Iterable[tuple[int, int]]) -> Fraction:
    """The sum of (numerator, denominator) pairs, reduced once instead of at every step."""
    terms = list(terms)
    if len(terms) > 128:  # Half the terms have a common denominator of half the digits.
        return total(terms[: len(terms) // 2]) + total(terms[len(terms) // 2 :])
    common = lcm(*(denominator for _, denominator in terms))
    return Fraction(sum(numerator * (common // denominator) for numerator, denominator in terms), common)


def envelope(curve: Curve) -> list[tuple[int, int]]:
    """P3: each precision is raised to the best at that rank or later.

    What remains is a staircase. Each step ends at a hit, given as (hits, rank): its precision is hits / rank.
    """
    steps: list[tuple[int, int]] = []
    for hits, rank in enumerate(curve.hit_ranks(), 1):
        while steps and steps[-1][0] * rank <= hits * steps[-1][1]:  # That step is no higher than this one.
            steps.pop()
        steps.append((hits, rank))
    return steps


def envelope_sum(curve: Curve, needed: Sequence[int]) -> Fraction:
    """The sum of the envelope where each needed number of hits is reached. P6: 0 where it never is."""
    terms, read = [], 0
    for hits, rank in envelope(curve):
        reached = bisect_right(needed, hits)
        terms.append(((reached - read) * hits, rank))
        read = reached
    return total(terms)


def non_interpolated(curve: Curve) -> Fraction:
    """P4: the mean, over objects, of the precision at which each was found."""
    return total(enumerate(curve.hit_ranks(), 1)) / curve.objects


def all_point(curve: Curve) -> Fraction:
    """P4: the area under the envelope."""
    return envelope_sum(curve, range(1, curve.outcomes.count(HIT) + 1)) / curve.objects


@dataclass(frozen=True)
class Grid:
    """P4: the mean of the envelope at the recall points k / steps, for each k in `points`."""

    points: range
    steps: int
    strict: frozenset[int] = frozenset()

    def __call__(self, curve: Curve) -> Fraction:
        return envelope_sum(curve, hits_needed(self, curve.objects)) / len(self.points)


@lru_cache(maxsize=1024)
def hits_needed(grid: Grid, objects: int) -> list[int]:
    """P5: recall must reach a point, but pass a strict one, which the official tool's floats set too high."""
    needed = []
    for k in grid.points:
        whole, rest = divmod(k * objects, grid.steps)
        needed.append(whole + 1 if rest or k in grid.strict else whole)
    return needed


ELEVEN_POINT = Grid(range(11), 10, strict=frozenset({3, 6, 7}))
FORTY_POINT = Grid(range(1, 41), 40)
HUNDRED_AND_ONE_POINT = Grid(range(101), 100, strict=frozenset({35, 41, 47, 57, 69, 70, 82, 83, 94, 95}))
PAST_EACH_POINT = Grid(range(101), 100, strict=frozenset(range(101)))


def trapezoids_101(curve: Curve) -> Fraction:
    """P4: the envelope is read just past each of 101 points, and the readings are joined by lines."""
    needed = hits_needed(PAST_EACH_POINT, curve.objects)
    ends = [needed[0], needed[-1]]
    return (envelope_sum(curve, needed) - envelope_sum(curve, ends) / 2) / 100
