"""Numbers in settings, from text and back."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from math import inf, isfinite

MOST_THRESHOLDS = 1000


def number(text: str, low: float = -inf, high: float = inf) -> float:
    value = float(text)
    if not (isfinite(value) and low <= value <= high):
        raise ValueError(text)
    return value


def whole(text: str, low: int = 1, high: int = 10**9) -> int:
    value = int(text)
    if not low <= value <= high:
        raise ValueError(text)
    return value


def decimal(value: float) -> Fraction:
    """A threshold is the decimal that it prints as: 0.55 is 11/20, which the nearest double is not."""
    return Fraction(repr(float(value)))


def fractions(text: str) -> tuple[Fraction, ...]:
    """Decimals in (0, 1], in rising order: "0.5,0.75", or "0.5:0.05:0.95" for first, step and last."""
    if ":" in text:
        first, step, last = (decimal(number(part, 1 / MOST_THRESHOLDS, 1)) for part in text.split(":"))
        values = {first + step * k for k in range((last - first) // step + 1)}
    else:
        values = {decimal(number(part, 0, 1)) for part in text.split(",")}
    if not 0 < len(values) <= MOST_THRESHOLDS or 0 in values:
        raise ValueError(text)
    return tuple(sorted(values))


def fraction(text: str) -> Fraction:
    (only,) = fractions(text)
    return only


def written(value: float | Fraction) -> str:
    return repr(float(value)).removesuffix(".0")


def written_list(values: Iterable[Fraction]) -> str:
    """The inverse of `fractions`."""
    values = sorted(values)
    steps = {b - a for a, b in pairwise(values)}
    if len(values) > 3 and len(steps) == 1:
        return ":".join(map(written, (values[0], steps.pop(), values[-1])))
    return ",".join(map(written, values))
