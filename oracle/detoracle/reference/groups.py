"""Boxes around a whole group of objects. A scene holds them as crowds."""

from __future__ import annotations

from collections.abc import Set
from dataclasses import replace
from typing import TYPE_CHECKING

from .flags import is_flagged
from .matching import Matches, match
from .overlap import Overlaps
from .scene import Object

if TYPE_CHECKING:
    from .protocols import Protocol


def match_then_groups(choices: Overlaps, ignored: Set[Object], protocol: Protocol) -> Matches:
    """G1: single objects are matched first. A detection left over falls to the group that covers it most."""
    singles = {d: {o: v for o, v in row.items() if not is_flagged(o, protocol)} for d, row in choices.items()}
    matches = match({d: row for d, row in singles.items() if row}, ignored, protocol)
    credited = set()
    for detection, row in choices.items():
        group = next((obj for obj in row if is_flagged(obj, protocol)), None)
        if group and detection not in matches:
            # G2: a group gives one hit. Later detections take a copy, which nobody wants, and so are ignored.
            matches[detection] = replace(group) if group in credited else group
            credited.add(group)
    return matches
