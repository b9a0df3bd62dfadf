"""Size ranges, and where a size comes from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from .boxes import Number
from .scene import Detection, Object

if TYPE_CHECKING:
    from .protocols import Protocol


@dataclass(frozen=True)
class SizeRange:
    low: float
    high: float

    def holds(self, area: Number) -> bool:
        """Z1: a range includes both its limits."""
        return self.low <= area <= self.high


def areas(things: Iterable[Object | Detection], protocol: Protocol) -> list[Number]:
    """Z2: an annotated area stands, whatever the box. Otherwise it is width times height."""
    limits = {limit for size in protocol.area_ranges.values() for limit in (size.low, size.high)}

    def box_area(width: Number, height: Number) -> Number:
        # Rounding can bring a product onto a limit, but never across one.
        return Fraction(width) * Fraction(height) if (rounded := width * height) in limits else rounded

    return [box_area(t.box.width, t.box.height) if t.area is None else t.area for t in things]


def annotated_area(thing: Object | Detection) -> float:
    """Z2 as a double, for what is taken in floats."""
    return float(thing.box.area if thing.area is None else thing.area)
