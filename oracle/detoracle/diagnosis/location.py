"""Where a difference lies in the target's own code."""

from collections.abc import Sequence
from typing import NamedTuple


class Line(NamedTuple):
    path: str  # From the current folder, if the file is below it.
    number: int
    text: str

    def __str__(self) -> str:
        return f"{self.path}:{self.number}"


class Fix(NamedTuple):
    """An edit that was tried in memory. It mends the difference, and spoils no answer."""

    changes: Sequence[tuple[Sequence[Line], Sequence[str]]]  # Each run of lines, and what takes its place.
    patch: str  # The same as a unified diff.
    inputs: int  # On how many it was tried.


class Location(NamedTuple):
    lines: Sequence[Line] = ()  # The likeliest first.
    lacks: str = ""  # What the code never does, if it has no line for the rule.
    fix: Fix | None = None


NOWHERE = Location()  # Without --locate.
