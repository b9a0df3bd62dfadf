"""Which detections are scored, and in what order."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from ..grouping import group_by
from .scene import Detection


@dataclass(frozen=True, eq=False, kw_only=True)
class RankingRules:
    score_tie: Literal["image", "input", "any"]  # R2: for "any", the oracle takes the order of "image".
    max_dets: int | None = None  # S2
    cap_scope: tuple[str, ...] = ("image", "label")  # S2: what the detections under one cap have in common.

    def rank(self, detections: Sequence[Detection]) -> list[Detection]:
        """R1: the detections by falling score. S1: all of them, however low."""
        if self.score_tie != "input":  # R2: the sort is stable, so ties go by image id and then as listed.
            detections = sorted(detections, key=attrgetter("image"))
        return sorted(detections, key=attrgetter("score"), reverse=True)

    def apply_cap(self, detections: Sequence[Detection]) -> dict[Detection, int]:
        """S2: the detections that are scored, each with its place under its cap, from 1."""
        groups = group_by(detections, attrgetter(*self.cap_scope)).values()
        return {d: place for group in groups for place, d in enumerate(self.rank(group)[: self.max_dets], 1)}
