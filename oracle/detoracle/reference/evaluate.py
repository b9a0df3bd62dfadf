"""The one path from a scene to its figures: cap, rank, measure, match, integrate, average."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple, cast

from gmpy2 import mpq

from ..grouping import group_by
from .curves import Curve, Figures, derive_counts, find_points, mean
from .matching import FALSE_POSITIVE, IGNORED, TRUE_POSITIVE, Decision, Decisions, MatchingRules
from .nms import NmsRules
from .overlap import Overlaps, exact
from .ranking import RankingRules
from .scene import Detection, Id, Object, Scene


class Figure(NamedTuple):
    kind: str  # AP or AR
    size: str = "all"
    threshold: mpq | None = None  # A4: one IoU threshold, instead of the mean over all.
    cap: int | None = None  # A5: a lower cap than the protocol's.


class Matching(NamedTuple):  # Of one class, in one size range, at one IoU threshold.
    size: str
    threshold: mpq
    unmatched: Decisions  # For every detection, in rank order: what becomes of it if it takes nothing.
    matched: Decisions  # For those that take an object, or are duplicates. These overrule `unmatched`.
    curve: Curve


@dataclass(frozen=True, eq=False, kw_only=True)
class Protocol(RankingRules, MatchingRules, NmsRules):
    iou_thresholds: tuple[mpq, ...]  # A4, in rising order.
    size_ranges: Mapping[str, tuple[float, float]]  # Z1: the least and the greatest area of each.
    integration: Callable[[Sequence[mpq], Sequence[mpq]], mpq]  # P4: AP from recalls and precisions.
    figures: Mapping[str, Figure]
    geometry: str = "boxes"  # This and the next two are for the checks, and have no part in a figure.
    unspecified: tuple[str, ...] = ()  # The rules that this protocol alone leaves open,
    hazards: tuple[str, ...] = ()  # and those that are hazards under it alone.

    def split_classes(self, scene: Scene, scored: Collection[Detection]) -> dict[Id, Scene]:
        """M1, P2: a scene for each class, with its objects and scored detections. S4: from every image."""
        objects = group_by(scene.objects, attrgetter("label"))  # A key that nothing has gives an empty list.
        detections = group_by((d for d in scene.detections if d in scored), attrgetter("label"))
        return {c: replace(scene, objects=objects[c], detections=detections[c]) for c in scene.classes}

    def measure_by_image(self, ranking: Sequence[Detection], objects: Sequence[Object]) -> Overlaps:
        """M1: each detection's overlaps with the objects of its own image, in rank order within the image."""
        detections = group_by(ranking, attrgetter("image"))
        overlaps: Overlaps = {}
        for image, its_objects in group_by(objects, attrgetter("image")).items():
            overlaps |= self.measure_overlaps(detections[image], its_objects)
        return overlaps

    def measure_size(self, thing: Object | Detection) -> mpq | float:
        """Z2: its `area` field, or else its width times its height."""
        return exact(thing.box.width) * exact(thing.box.height) if thing.area is None else thing.area

    def find_outside(self, things: Iterable[Object | Detection]) -> dict[str, set[Object | Detection]]:
        """Z1: for each size range, the objects and detections outside it. A range includes its limits."""
        areas = {thing: self.measure_size(thing) for thing in things}
        return {
            size: {thing for thing, area in areas.items() if not low <= area <= high}
            for size, (low, high) in self.size_ranges.items()
        }

    def find_excused(self, scene: Scene, outside: Set[Object | Detection]) -> Decisions:
        """Z4: the detections that are ignored if they take nothing, which are those outside the range."""
        return dict.fromkeys([d for d in scene.detections if d in outside], Decision(IGNORED, "Z4"))

    def list_outcomes(self, unmatched: Decisions, matched: Decisions) -> list[str]:
        return [matched.get(detection, otherwise).outcome for detection, otherwise in unmatched.items()]

    def match_class(self, scene: Scene) -> Iterator[Matching]:
        """M7: one class's matching, made afresh for each size range and IoU threshold."""
        ranking = self.rank(scene.detections)
        scores = [detection.score for detection in ranking]
        overlaps = self.measure_by_image(ranking, scene.objects)
        candidates = {t: self.find_candidates(overlaps, t) for t in self.iou_thresholds}
        false_positives = dict.fromkeys(ranking, Decision(FALSE_POSITIVE, "M1"))  # M1: no overlap at all.
        false_positives |= dict.fromkeys(overlaps, Decision(FALSE_POSITIVE, "M2"))  # M2: too little overlap.
        for size, outside in self.find_outside([*scene.objects, *ranking]).items():
            ignored, excused = self.find_ignored(scene.objects, outside), self.find_excused(scene, outside)
            unmatched = false_positives | excused
            for threshold in self.iou_thresholds:
                decisions = self.match(candidates[threshold], ignored).items()
                # Z4: a duplicate takes nothing, so it is ignored too if it is outside the range.
                matched = {d: decision for d, decision in decisions if decision.taken or d not in excused}
                outcomes, to_find = self.list_outcomes(unmatched, matched), len(scene.objects) - len(ignored)
                yield Matching(size, threshold, unmatched, matched, Curve(outcomes, to_find, scores))

    def integrate(self, curve: Curve) -> mpq:
        return self.integration(*find_points(curve))

    def read_figure(self, figure: Figure, matching: Matching, places: dict[Detection, int]) -> mpq:
        """AP or AR at one threshold. A3: both are 0 without hits. A5: AR is the recall of the best few."""
        if figure.kind == "AP":
            return self.integrate(matching.curve)
        hits = [d for d, decision in matching.matched.items() if decision.outcome == TRUE_POSITIVE]
        counted = [d for d in hits if places[d] <= figure.cap] if figure.cap else hits
        return mpq(len(counted), matching.curve.objects)

    def score_class(self, scene: Scene, places: dict[Detection, int], score_threshold: float) -> Figures:
        """A4: one class's figures, as means over thresholds. A2: undefined without objects to find."""
        by_size = group_by(self.match_class(scene), attrgetter("size"))
        figures = {}
        for name, figure in self.figures.items():
            matchings = [m for m in by_size[figure.size] if figure.threshold in (None, m.threshold)]
            figures[name] = mean(self.read_figure(figure, m, places) for m in matchings if m.curve.objects)
        curve = by_size["all"][0].curve  # P1: the counts are over all sizes, at the lowest IoU threshold.
        ranks = zip(curve.outcomes, curve.scores, strict=True)
        outcomes = [outcome for outcome, score in ranks if score >= score_threshold]
        tp, fp = outcomes.count(TRUE_POSITIVE), outcomes.count(FALSE_POSITIVE)
        return figures | derive_counts(tp, fp, curve.objects - tp)

    def evaluate(self, scene: Scene, score_threshold: float) -> tuple[Figures, dict[Id, Figures]]:
        """The figures as means over classes (A1), with the summed counts (P1); and each class's own."""
        places = self.apply_cap(scene.detections)  # S2: the cap comes before matching.
        classes = self.split_classes(scene, places.keys())
        rows = {label: self.score_class(one, places, score_threshold) for label, one in classes.items()}
        means = {name: mean(row[name] for row in rows.values()) for name in self.figures}
        tp, fp, fn = (sum(cast(int, row[name]) for row in rows.values()) for name in ("TP", "FP", "FN"))
        return means | derive_counts(tp, fp, fn), rows
