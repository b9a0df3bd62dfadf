"""What lies behind a score. Everything here is read from the oracle's trace at the lowest IoU threshold."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from operator import attrgetter
from typing import Any

from detoracle.departures.variant import COUNTS, Figures, Variant, convert_figures
from detoracle.grouping import group_by
from detoracle.reference.curves import Curve, derive_counts
from detoracle.reference.matching import FALSE_POSITIVE, TRUE_POSITIVE
from detoracle.reference.scene import Id, Object, Scene
from detoracle.tasks.trace import Trace, Traced, number_detections, trace_scene

Outcomes = tuple[list[Any], list[Any], list[Any]]  # The true and false positives, and the unfound objects.


def number_objects(given: Scene, scene: Scene) -> dict[Object, int]:
    """Each object's place in the input, which a setting may have rewritten. An invented one has none."""
    if len(given.objects) == len(scene.objects):
        return {obj: k for k, obj in enumerate(scene.objects)}
    by_box = {(obj.image, obj.box): k for k, obj in enumerate(given.objects)}
    same = {obj: k for k, obj in enumerate(given.objects)}
    return {o: same.get(o, by_box[o.image, o.box]) for o in scene.objects if (o.image, o.box) in by_box}


def list_untraced(variant: Variant) -> list[str]:
    """The settings that act on the figures, so that no single trace shows them."""
    pairs = zip(variant.settings, variant.options, strict=True)
    return ["=".join(setting) for setting, option in pairs if option.follows_matching]


class Sweep:
    """The counts, precision, recall and F1 of some curves, at any score threshold (P1)."""

    def __init__(self, curves: Collection[Curve]) -> None:
        def sort_scores(outcome: str) -> list[float]:
            return sorted(s for c in curves for s in compress(c.scores, map(outcome.__eq__, c.outcomes)))

        self.objects = sum(curve.objects for curve in curves)
        self.true_scores, self.false_scores = sort_scores(TRUE_POSITIVE), sort_scores(FALSE_POSITIVE)

    def count_outcomes(self, threshold: float) -> tuple[int, int, int]:
        tp, fp = (len(s) - bisect_left(s, threshold) for s in (self.true_scores, self.false_scores))
        return tp, fp, self.objects - tp

    def compute_figures(self, threshold: float) -> Figures:
        return convert_figures(derive_counts(*self.count_outcomes(threshold)), COUNTS)

    @cached_property
    def best(self) -> float | None:
        """The highest threshold with the best F1. It is the score of a true positive: only those raise F1."""

        def compute_f1(threshold: float) -> float:
            tp, fp, fn = self.count_outcomes(threshold)
            return 2 * tp / (2 * tp + fp + fn)

        return max(reversed(self.true_scores), key=compute_f1, default=None)


class Breakdown:
    """The outcomes of one matching. Each view of them is worked out when it is first asked for."""

    def __init__(self, given: Scene, variant: Variant, score_threshold: float | None) -> None:
        oracle = variant.protocol
        self.given = number_detections(given)
        self.scene, self.iou_threshold = oracle.prepare(self.given), oracle.iou_thresholds[0]
        self.protocol = replace(oracle, iou_thresholds=(self.iou_threshold,))
        self.chosen_threshold = None if score_threshold is None else oracle.find_least_score(score_threshold)

    def list_wanted(self, size: str) -> list[Object]:
        """The objects to find in a size range."""
        classes = self.protocol.split_classes(self.scene, ()).values()
        objects = {obj for one_class in classes for obj in one_class.objects}
        ignored = self.protocol.find_ignored(self.scene.objects, self.protocol.find_outside(objects)[size])
        return [obj for obj in self.scene.objects if obj in objects and obj not in ignored]

    @cached_property
    def wanted(self) -> dict[Id, list[Object]]:
        """The objects to find, by image."""
        return group_by(self.list_wanted("all"), attrgetter("image"))

    @cached_property
    def trace(self) -> Trace:
        return trace_scene(self.scene, self.protocol)

    @cached_property
    def by_image(self) -> dict[Id, list[Traced]]:
        return group_by(self.trace.decisions, attrgetter("detection.image"))

    @cached_property
    def numbers(self) -> dict[Object, int]:
        return number_objects(self.given, self.scene)

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(self.trace.curves.values())

    @cached_property
    def score_threshold(self) -> float:
        """The user's; else that of the best F1; without a true positive, one that every detection reaches."""
        choices = (self.chosen_threshold, self.sweep.best, *self.sweep.false_scores[:1], 0.0)
        return next(threshold for threshold in choices if threshold is not None)

    def list_confident(self, image: Id) -> list[Traced]:
        return [d for d in self.by_image[image] if d.detection.score >= self.score_threshold]

    def list_unfound(self, image: Id, decisions: Sequence[Traced]) -> list[Object]:
        found = {decision.object for decision in decisions if decision.outcome == TRUE_POSITIVE}
        return [obj for obj in self.wanted[image] if obj not in found]

    @cached_property
    def outcomes(self) -> dict[Id, Outcomes]:
        """The outcomes of each image at the score threshold."""
        found: dict[Id, Outcomes] = {}
        for image in self.scene.images:
            decisions = self.list_confident(image)
            tp = [d.detection for d in decisions if d.outcome == TRUE_POSITIVE]
            fp = [d.detection for d in decisions if d.outcome == FALSE_POSITIVE]
            found[image] = tp, fp, self.list_unfound(image, decisions)
        return found

    @cached_property
    def worst_images(self) -> list[Id]:
        """Those with any mistake at the score threshold, the most first."""
        mistakes = {image: len(fp) + len(fn) for image, (_, fp, fn) in self.outcomes.items() if fp or fn}
        return sorted(mistakes, key=lambda image: -mistakes[image])

    @cached_property
    def confusion(self) -> Counter[tuple[Id | None, Id | None]]:
        """Counts by the object's class and the detection's; None is the background.

        True positives stand. What is left is matched once more, this time across classes.
        """
        cells = Counter[tuple[Id | None, Id | None]]()
        for tp, fp, fn in self.outcomes.values():
            overlaps = self.protocol.measure_overlaps(sorted(fp, key=lambda d: -d.score), fn)
            across = {d: {o: v for o, v in row.items() if o.label != d.label} for d, row in overlaps.items()}
            decisions = self.protocol.match(self.protocol.find_candidates(across, self.iou_threshold), {})
            taken = {d: decision.taken for d, decision in decisions.items() if decision.taken}
            confused = set(taken.values())
            cells.update((d.label, d.label) for d in tp)
            cells.update((taken[d].label if d in taken else None, d.label) for d in fp)
            cells.update((obj.label, None) for obj in fn if obj not in confused)
        return cells
