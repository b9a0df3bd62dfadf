"""Counts, lists and figures, as a sentence has them."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any


def join_words(items: Iterable[object], most: int = 20) -> str:
    *first, last = [str(item) for item in items] or ["nothing"]
    if len(first) >= most:
        first, last = first[:most], f"{len(first) + 1 - most} more"
    return f"{', '.join(first)} and {last}" if first else last


def number(value: Any) -> str:
    """A figure or a whole result, briefly. An exact one keeps its fraction while that is short."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {number(item)}" for key, item in list(value.items())[:8]) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(number, value[:24])) + (", ...]" if len(value) > 24 else "]")
    if value is None or isinstance(value, bool):
        return "undefined" if value is None else "TP" if value else "FP"
    decimal = f"{float(value):.6g}"
    if isinstance(value, Fraction) and 1 < value.denominator < 10_000 and Fraction(decimal) != value:
        return f"{value} = {decimal}"
    return decimal
