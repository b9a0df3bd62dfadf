"""The one path from a scene to its figures: select, rank, match, curve, integrate, average."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, takewhile
from operator import attrgetter
from typing import NamedTuple

from .curves import HIT, IGNORED, MISS, Curve, counts, total
from .federated import excuses, existing, takes_part
from .matching import Matches, ignored_objects, in_preference, measured, reaching
from .protocols import Figure, Protocol
from .ranking import capped, ranked
from .scene import Detection, Id, Object, Scene, grouped
from .sizes import areas

Figures = dict[str, Fraction | None]  # None is undefined.
COUNTS = ("TP", "FP", "FN", "precision", "recall", "F1")


class Result(NamedTuple):
    figures: Figures
    per_class: dict[Id, Figures]


class Judged(NamedTuple):
    """One class at one IoU threshold, in one size range."""

    matches: Matches
    hits: list[Detection]
    curve: Curve


class Ranking:
    """One class's objects, and its scored detections in rank order."""

    def __init__(
        self, objects: Sequence[Object], detections: Sequence[Detection], protocol: Protocol, scene: Scene
    ) -> None:
        self.objects, self.detections, self.protocol = objects, detections, protocol
        self.scores = [detection.score for detection in detections]
        self.areas = areas(detections, protocol)
        self.excuses = excuses(detections, objects, scene.coverage, protocol)
        self.overlaps = measured(detections, objects, protocol)
        self.ranks = {d: rank for rank, d in enumerate(detections) if d in self.overlaps}
        # For each threshold, the objects that each detection may take.
        lowest, *higher = protocol.iou_thresholds
        self.choices = [in_preference(reaching(self.overlaps, lowest, protocol), protocol)]
        for threshold in higher:  # What misses one threshold misses the higher ones.
            self.choices.append(reaching(self.choices[-1], threshold, protocol))

    def judge(self, size: str) -> Iterator[Judged]:
        """M7: matching starts afresh for each size range and IoU threshold."""
        size_range = self.protocol.area_ranges[size]
        ignored = ignored_objects(self.objects, size_range, self.protocol)
        wanted = set(self.objects) - ignored
        # Z4: a detection that takes nothing is a false positive, unless it is outside the size range.
        unmatched = [MISS if size_range.holds(area) else IGNORED for area in self.areas]
        for rank in self.excuses:  # F1 to F3
            unmatched[rank] = IGNORED
        for choices, alike in groupby(self.choices):  # The same choices end the same way.
            matches = self.protocol.matching(choices, ignored, self.protocol)
            outcomes = unmatched.copy()
            for detection, obj in matches.items():
                outcomes[self.ranks[detection]] = HIT if obj in wanted else IGNORED
            hits = [detection for detection, obj in matches.items() if obj in wanted]
            judged = Judged(matches, hits, Curve("".join(outcomes), len(wanted), self.scores))
            yield from (judged for _ in alike)


def rankings(scene: Scene, scored: Container[Detection], protocol: Protocol) -> Iterator[tuple[Id, Ranking]]:
    """P2: each class is ranked on its own, over all images."""
    objects = grouped(existing(scene.objects, protocol), attrgetter("label"))
    detections = grouped((d for d in scene.detections if d in scored), attrgetter("label"))
    for label in scene.classes:
        yield label, Ranking(objects[label], ranked(detections[label], protocol), protocol, scene)


def mean(values: Iterable[Fraction | None]) -> Fraction | None:
    """A1: a plain mean. A2: what is undefined leaves it. A6: a mean of nothing is undefined."""
    defined = [value.as_integer_ratio() for value in values if value is not None]
    return total((part, whole * len(defined)) for part, whole in defined) if defined else None


def with_objects(judged: Iterable[Judged]) -> list[Judged]:
    """A2: a class without objects to find has no figures, so its other thresholds are not tried."""
    return list(takewhile(attrgetter("curve.objects"), judged))


def class_figure(
    figure: Figure, judged: Sequence[Judged], places: Mapping[Detection, int], protocol: Protocol
) -> Fraction | None:
    """A4: the mean over IoU thresholds. A3: it is 0 without detections."""
    if judged and figure.threshold is not None:
        judged = [j for t, j in zip(protocol.iou_thresholds, judged, strict=True) if t == figure.threshold]
    if not judged:
        return None
    if figure.kind == "AP":
        runs = ((protocol.integration(curve), alike) for curve, alike in groupby(j.curve for j in judged))
        return mean(ap for ap, alike in runs for _ in alike)
    # A5: AR is the final recall. A lower cap cuts off later choosers, so the same matches stand.
    hits = [hit for j in judged for hit in j.hits if figure.cap is None or places[hit] <= figure.cap]
    return Fraction(len(hits), judged[0].curve.objects * len(judged))


def tally(ranking: Ranking, score_threshold: float) -> tuple[int, int, int]:
    """P1: TP, FP and FN at the lowest IoU threshold, of the detections at or above the score threshold."""
    judged = next(ranking.judge("all"))
    outcomes = judged.curve.outcomes[: sum(score >= score_threshold for score in ranking.scores)]
    return outcomes.count(HIT), outcomes.count(MISS), judged.curve.objects - outcomes.count(HIT)


def evaluate(
    scene: Scene,
    protocol: Protocol,
    names: Collection[str],
    score_threshold: float,
    progress: Callable[[], object],
) -> Result:
    """The named figures, of the protocol's own and COUNTS. `progress` is called after each class."""
    figures = {name: figure for name, figure in protocol.figures.items() if name in names}
    sizes = {figure.size for figure in figures.values()}
    places = capped(scene.detections, protocol)
    per_class: dict[Id, Figures] = {}
    tallies = [(0, 0, 0)]
    for label, ranking in rankings(scene, places, protocol):
        judged = {size: with_objects(ranking.judge(size)) for size in sizes}
        per_class[label] = dict.fromkeys(figures)
        for name, figure in figures.items():
            if takes_part(label, figure, scene):
                per_class[label][name] = class_figure(figure, judged[figure.size], places, protocol)
        if any(name in names for name in COUNTS):
            tallies.append(tally(ranking, score_threshold))
            per_class[label] |= counts(*tallies[-1])
        progress()
    overall = {name: mean(of_class[name] for of_class in per_class.values()) for name in figures}
    summed = counts(*map(sum, zip(*tallies, strict=True)))
    return Result(overall | {name: summed[name] for name in COUNTS if name in names}, per_class)
