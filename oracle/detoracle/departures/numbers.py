"""Numbers in settings, from text and back."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from math import frexp, inf, isfinite, ldexp
from struct import pack, unpack

from gmpy2 import mpq

MOST_THRESHOLDS = 1000


def parse_number(text: str, low: float = -inf, high: float = inf) -> float:
    value = float(text)
    if not (isfinite(value) and low <= value <= high):
        raise ValueError(text)
    return value


def parse_whole(text: str, low: int = 1, high: int = 10**9) -> int:
    value = int(text)
    if not low <= value <= high:
        raise ValueError(text)
    return value


def as_decimal(value: float) -> Fraction:
    """The decimal that a number prints as: 0.55 is 11/20, which the nearest double is not."""
    return Fraction(repr(float(value)))


def parse_thresholds(text: str) -> tuple[Fraction, ...]:
    """Decimals in (0, 1], in rising order: "0.5,0.75", or "0.5:0.05:0.95" for first, step and last."""
    if ":" in text:
        first, step, last = (
            as_decimal(parse_number(part, 1 / MOST_THRESHOLDS, 1)) for part in text.split(":")
        )
        values = {first + step * k for k in range((last - first) // step + 1)}
    else:
        values = {as_decimal(parse_number(part, 0, 1)) for part in text.split(",")}
    if not 0 < len(values) <= MOST_THRESHOLDS or 0 in values:
        raise ValueError(text)
    return tuple(sorted(map(mpq, values)))


def parse_threshold(text: str) -> Fraction:
    (only,) = parse_thresholds(text)
    return only


def write_number(value: float | Fraction) -> str:
    return repr(float(value)).removesuffix(".0")


def write_list(values: Iterable[Fraction]) -> str:
    """The inverse of `parse_thresholds`."""
    values = sorted(values)
    steps = {b - a for a, b in pairwise(values)}
    if len(values) > 3 and len(steps) == 1:
        return ":".join(map(write_number, (values[0], steps.pop(), values[-1])))
    return ",".join(map(write_number, values))


def to_fraction(value: mpq) -> Fraction:
    """The standard library's fraction for one of the oracle's."""
    return Fraction(int(value.numerator), int(value.denominator))


def to_float32(value: float | Fraction) -> float:
    """The nearest float32. What is too large for one stays as it is."""
    return float(unpack("f", pack("f", value))[0] if abs(float(value)) <= 3e38 else value)


def to_float16(value: float | Fraction) -> float:
    """The nearest float16. What is too large for one stays as it is."""
    return float(unpack("e", pack("e", value))[0] if abs(float(value)) <= 65504 else value)


def to_bfloat16(value: float | Fraction) -> float:
    """The nearest number with bfloat16's eight significant bits."""
    mantissa, exponent = frexp(to_float32(value))
    return ldexp(round(mantissa * 256), exponent - 8)
