"""What lies behind a score. Everything here is read from the oracle's trace at the lowest IoU threshold."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, compress
from operator import attrgetter
from typing import NamedTuple

from detoracle.departures.variant import COUNTS, Figures, Variant, convert_figures
from detoracle.grouping import group_by
from detoracle.reference.curves import Curve, derive_counts
from detoracle.reference.matching import FALSE_POSITIVE, TRUE_POSITIVE
from detoracle.reference.scene import Detection, Id, Object, Scene
from detoracle.tasks.trace import Trace, Traced, number_detections, trace_scene


def object_numbers(given: Scene, scene: Scene) -> dict[Object, int]:
    """Places in the input, which a setting may have rewritten. What a setting invented has none."""
    if len(given.objects) == len(scene.objects):
        return {obj: k for k, obj in enumerate(scene.objects)}
    by_box = {(obj.image, obj.box): k for k, obj in enumerate(given.objects)}
    same = {obj: k for k, obj in enumerate(given.objects)}
    return {o: same.get(o, by_box[o.image, o.box]) for o in scene.objects if (o.image, o.box) in by_box}


def beyond_matching(variant: Variant) -> list[str]:
    """The settings that act around the oracle's run, so that no single trace shows them."""
    return [
        f"{n}={v}"
        for (n, v), option in zip(variant.settings, variant.options, strict=True)
        if option.follows_matching
    ]


class Sweep:
    """P1 at any score threshold."""

    def __init__(self, curves: Collection[Curve]) -> None:
        def scores(outcome: str) -> list[float]:
            chosen = (compress(curve.scores, map(outcome.__eq__, curve.outcomes)) for curve in curves)
            return sorted(chain.from_iterable(chosen))

        self.objects, self.hits, self.misses = (
            sum(c.objects for c in curves),
            scores(TRUE_POSITIVE),
            scores(FALSE_POSITIVE),
        )

    def tally(self, threshold: float) -> tuple[int, int, int]:
        hits, misses = (len(scores) - bisect_left(scores, threshold) for scores in (self.hits, self.misses))
        return hits, misses, self.objects - hits

    def at(self, threshold: float) -> Figures:
        return convert_figures(derive_counts(*self.tally(threshold)), COUNTS)

    @cached_property
    def best(self) -> float | None:
        """The highest threshold with the best F1. Only a hit raises F1, so it is the score of one."""

        def half_f1(threshold: float) -> float:
            hits, misses, unfound = self.tally(threshold)
            return hits / (2 * hits + misses + unfound)

        return max(reversed(self.hits), key=half_f1, default=None)


class Outcomes(NamedTuple):
    hits: list[Detection]
    misses: list[Detection]
    unfound: list[Object]

    def tally(self) -> tuple[int, int, int]:
        return len(self.hits), len(self.misses), len(self.unfound)


class Breakdown:
    """Each part is worked out when it is first asked for."""

    def __init__(self, given: Scene, variant: Variant, score_threshold: float | None) -> None:
        oracle = variant.protocol
        self.given = number_detections(given)
        self.scene, self.iou_threshold = oracle.prepare(self.given), oracle.iou_thresholds[0]
        self.protocol = replace(oracle, iou_thresholds=(self.iou_threshold,))
        self.chosen_threshold = None if score_threshold is None else oracle.find_least_score(score_threshold)

    def wanted_in(self, size: str) -> list[Object]:
        classes = self.protocol.split_classes(self.scene, ()).values()
        objects = {obj for one_class in classes for obj in one_class.objects}
        ignored = self.protocol.find_ignored(self.scene.objects, self.protocol.find_outside(objects)[size])
        return [obj for obj in self.scene.objects if obj in objects and obj not in ignored]

    @cached_property
    def wanted(self) -> dict[Id, list[Object]]:
        """The objects to find, by image."""
        return group_by(self.wanted_in("all"), attrgetter("image"))

    @cached_property
    def trace(self) -> Trace:
        return trace_scene(self.scene, self.protocol)

    @cached_property
    def by_image(self) -> dict[Id, list[Traced]]:
        return group_by(self.trace.decisions, attrgetter("detection.image"))

    @cached_property
    def numbers(self) -> dict[Object, int]:
        return object_numbers(self.given, self.scene)

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(self.trace.curves.values())

    @cached_property
    def score_threshold(self) -> float:
        """The user's; else that of the best F1; without any hit, one that every detection reaches."""
        choices = (self.chosen_threshold, self.sweep.best, *self.sweep.misses[:1], 0.0)
        return next(threshold for threshold in choices if threshold is not None)

    def confident(self, image: Id) -> list[Traced]:
        threshold = self.score_threshold
        return [d for d in self.by_image[image] if d.detection.score >= threshold]

    def unfound(self, image: Id, decisions: Sequence[Traced]) -> list[Object]:
        found = {decision.object for decision in decisions if decision.outcome == "TP"}
        return [obj for obj in self.wanted[image] if obj not in found]

    @cached_property
    def outcomes(self) -> dict[Id, Outcomes]:
        """By image, at the score threshold."""
        found = {}
        for image in self.scene.images:
            decisions = self.confident(image)
            hits, misses = ([d.detection for d in decisions if d.outcome == o] for o in ("TP", "FP"))
            found[image] = Outcomes(hits, misses, self.unfound(image, decisions))
        return found

    @cached_property
    def worst_images(self) -> list[Id]:
        """Those with any mistake at the score threshold, the most first."""
        mistakes = {image: len(fp) + len(fn) for image, (_, fp, fn) in self.outcomes.items() if fp or fn}
        return sorted(mistakes, key=lambda image: -mistakes[image])

    @cached_property
    def confusion(self) -> Counter[tuple[Id | None, Id | None]]:
        """By the object's class and the detection's; None is the background.

        True positives stand. What is left is matched once more, this time across classes.
        """
        cells = Counter[tuple[Id | None, Id | None]]()
        for hits, misses, unfound in self.outcomes.values():
            overlaps = self.protocol.measure_overlaps(sorted(misses, key=lambda d: -d.score), unfound)
            across = {d: {o: v for o, v in row.items() if o.label != d.label} for d, row in overlaps.items()}
            decisions = self.protocol.match(self.protocol.find_candidates(across, self.iou_threshold), {})
            taken = {d: decision.taken for d, decision in decisions.items() if decision.taken}
            confused = set(taken.values())
            cells.update((hit.label, hit.label) for hit in hits)
            cells.update((taken[miss].label if miss in taken else None, miss.label) for miss in misses)
            cells.update((obj.label, None) for obj in unfound if obj not in confused)
        return cells
