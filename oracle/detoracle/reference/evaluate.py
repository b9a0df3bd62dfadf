"""The one path from a scene to its figures: cap, rank, measure, match, integrate, average."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple

from gmpy2 import mpq

from ..grouping import group_by
from .curves import Curve, Figures, derive_counts, mean
from .matching import FALSE_POSITIVE, IGNORED, TRUE_POSITIVE, Decision, Decisions, MatchingRules
from .nms import NmsRules
from .overlap import Overlaps, exact
from .ranking import Places, RankingRules
from .scene import Detection, Id, Object, Scene


class Figure(NamedTuple):
    kind: str  # AP or AR
    size: str = "all"
    threshold: mpq | None = None  # A4: one IoU threshold, instead of the mean over all.
    cap: int | None = None  # A5: a lower cap than the protocol's.


class Matching(NamedTuple):  # Of one class, in one size range, at one IoU threshold.
    size: str
    threshold: mpq
    matched: Decisions  # On the detections that had an object to choose.
    otherwise: Decisions  # On any other, in rank order.
    curve: Curve


@dataclass(frozen=True, eq=False, kw_only=True)
class Protocol(RankingRules, MatchingRules, NmsRules):
    iou_thresholds: tuple[mpq, ...]  # A4, in rising order.
    size_ranges: Mapping[str, tuple[float, float]]  # Z1
    integration: Callable[[Curve], mpq]  # P4
    figures: Mapping[str, Figure]
    geometry: str = "boxes"
    unspecified: tuple[str, ...] = ()  # The rules that this protocol alone leaves open,
    hazards: tuple[str, ...] = ()  # and those that are hazards under it alone.

    def split_classes(self, scene: Scene, scored: Collection[Detection]) -> dict[Id, Scene]:
        """M1, P2: a scene for each class, with its objects and scored detections. S4: from every image."""
        objects = group_by(scene.objects, attrgetter("label"))
        detections = group_by((d for d in scene.detections if d in scored), attrgetter("label"))
        return {
            c: replace(scene, classes={c: name}, objects=objects[c], detections=detections[c])
            for c, name in scene.classes.items()
        }

    def measure_by_image(self, ranking: Sequence[Detection], objects: Sequence[Object]) -> Overlaps:
        """M1: each detection's overlaps with the objects of its own image, in rank order within the image."""
        detections = group_by(ranking, attrgetter("image"))
        overlaps: Overlaps = {}
        for image, its_objects in group_by(objects, attrgetter("image")).items():
            overlaps |= self.measure_overlaps(detections[image], its_objects)
        return overlaps

    def find_outside(self, things: Iterable[Object | Detection]) -> dict[str, set[Object | Detection]]:
        """Z1: for each size range, what is outside it. Z2: a size is `area`, or else width times height."""
        sizes = {t: exact(t.box.width) * exact(t.box.height) if t.area is None else t.area for t in things}
        ranges = self.size_ranges.items()
        return {name: {t for t, size in sizes.items() if not a <= size <= b} for name, (a, b) in ranges}

    def find_excused(self, scene: Scene, outside: Set[Object | Detection]) -> Decisions:
        """Z4: the detections that are ignored if they take nothing."""
        return dict.fromkeys(filter(outside.__contains__, scene.detections), Decision(IGNORED, "Z4"))

    def match_class(self, scene: Scene) -> Iterator[Matching]:
        """M7: one class's matching, made afresh for each size range and IoU threshold."""
        ranking = self.rank(scene.detections)
        ranks, scores = {d: rank for rank, d in enumerate(ranking)}, [d.score for d in ranking]
        overlaps = self.measure_by_image(ranking, scene.objects)
        candidates = {t: self.find_candidates(overlaps, t) for t in self.iou_thresholds}
        unmatched = dict.fromkeys(ranking, Decision(FALSE_POSITIVE, "M1"))  # It overlaps nothing,
        unmatched |= dict.fromkeys(overlaps, Decision(FALSE_POSITIVE, "M2"))  # or too little.
        for size, outside in self.find_outside([*scene.objects, *ranking]).items():
            ignored, excused = self.find_ignored(scene.objects, outside), self.find_excused(scene, outside)
            otherwise, to_find = unmatched | excused, len(scene.objects) - len(ignored)
            outcomes_otherwise = [decision.outcome for decision in otherwise.values()]
            for threshold in self.iou_thresholds:
                matched, outcomes = self.match(candidates[threshold], ignored), outcomes_otherwise.copy()
                matched = {d: each for d, each in matched.items() if each.taken or d not in excused}  # Z4
                for detection, decision in matched.items():
                    outcomes[ranks[detection]] = decision.outcome
                yield Matching(size, threshold, matched, otherwise, Curve(outcomes, to_find, scores))

    def read_figure(self, figure: Figure, matching: Matching, places: Places) -> mpq:
        """A figure at one threshold. A3: it is 0 without hits. A5: AR is the recall of the best few."""
        if figure.kind == "AP":
            return self.integration(matching.curve)
        hits = [d for d, decision in matching.matched.items() if decision.outcome == TRUE_POSITIVE]
        return mpq(
            len([d for d in hits if not figure.cap or places[d] <= figure.cap]), matching.curve.objects
        )

    def score_class(self, scene: Scene, places: Places, least_score: float) -> Figures:
        """A4: one class's figures, as means over thresholds. A2: undefined without objects to find."""
        by_size = group_by(self.match_class(scene), attrgetter("size"))
        figures = {}
        for name, figure in self.figures.items():
            matchings = [m for m in by_size[figure.size] if figure.threshold in (None, m.threshold)]
            figures[name] = mean(self.read_figure(figure, m, places) for m in matchings if m.curve.objects)
        outcomes, objects, scores = by_size["all"][0].curve  # P1: the counts are at the lowest threshold.
        confident = outcomes[: sum(score >= least_score for score in scores)]
        tp, fp = confident.count(TRUE_POSITIVE), confident.count(FALSE_POSITIVE)
        return figures | derive_counts(tp, fp, objects - tp)

    def evaluate(self, scene: Scene, least_score: float) -> tuple[Figures, dict[Id, Figures]]:
        """The figures as means over classes (A1), with the summed counts (P1); and each class's own."""
        places = self.apply_cap(scene.detections)
        classes = self.split_classes(scene, places)
        rows = {label: self.score_class(one, places, least_score) for label, one in classes.items()}
        means = {name: mean(row[name] for row in rows.values()) for name in self.figures}
        tp, fp, fn = (sum(int(row[name] or 0) for row in rows.values()) for name in ("TP", "FP", "FN"))
        return means | derive_counts(tp, fp, fn), rows
