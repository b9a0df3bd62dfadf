"""The task evaluate under KITTI, in which objects choose, and no detection has one outcome."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import hypot
from typing import Any

from detoracle.departures import SETTINGS
from detoracle.departures.numbers import write_number
from detoracle.departures.variant import Variant
from detoracle.geometry.boxes import is_exact_in_doubles
from detoracle.grouping import group_by
from detoracle.problem import Problem, Thing
from detoracle.reference.beyond.kitti import LEVELS, VIEWS, Kitti, Selection
from detoracle.reference.scene import Scene
from detoracle.wording import count_noun

from .close_calls import MARGIN, CloseCall
from .derivation import write_fraction
from .evaluate import Evaluate

ROUNDING = 1e-6  # What float32 does to an overlap, for each shortest side that a box lies from the camera.
WIDEST_MARGIN = 0.01  # Or a sliver would excuse anything.
MOST_SHOWN = 12  # Pairs, and scores, in one line of a derivation.


def find_margin(view: str, *things: Thing) -> float:
    """How far a sound overlap of these things may be off. In the image, small whole numbers are exact."""
    if view == "2d":
        return 0 if is_exact_in_doubles(thing.box for thing in things) else MARGIN
    cuboids = [thing.shape for thing in things]
    sides = [side for c in cuboids for side in (c.height, c.width, c.length) if side > 0] or [1]
    reach = max(hypot(c.x, c.z) for c in cuboids) + max(sides)
    return min(WIDEST_MARGIN, max(MARGIN, ROUNDING * reach / min(sides)))


def find_close_overlaps(scene: Scene, oracle: Kitti, view: str) -> Iterator[CloseCall]:
    """The overlaps that are next to their class's threshold, or to that of a rival detection."""
    kinds = {other: kind for kind, other in oracle.neighbours.items()}
    above, find_region = [], oracle.look_at(view).find_region
    for detection, row in oracle.measure_view(scene, view).items():
        for obj, overlap in row.items():
            kind = str(detection.label if obj.crowd else kinds.get(str(obj.label), obj.label))
            takes_part = detection.label == kind or oracle.is_short(detection, LEVELS["easy"])
            if kind in oracle.classes and takes_part:
                value, limit = float(overlap), float(oracle.min_overlaps[view, kind])
                call = CloseCall("threshold", detection, obj, value, limit, find_margin(view, detection, obj))
                if abs(value - limit) < call.margin:
                    yield call
                above += [call] if value > limit and detection.label == kind and not obj.crowd else []
    for calls in group_by(above, lambda call: call.object).values():
        for a, b in pairwise(sorted(calls, key=lambda call: call.value)):
            are_twins = find_region(a.detection) == find_region(b.detection)
            if not are_twins and b.value - a.value < max(a.margin, b.margin):
                yield from (a._replace(kind="rival", limit=b.value), b._replace(kind="rival", limit=a.value))


def join_some(texts: Sequence[str]) -> str:
    shown = texts if len(texts) <= MOST_SHOWN else [*texts[:4], "...", *texts[-4:]]
    return ", ".join(shown) or "none"


def derive_selection(scene: Scene, oracle: Kitti, selection: Selection) -> tuple[str, ...]:
    """The working behind one figure, before its slots are averaged."""
    objects, detections = (
        {thing: k for k, thing in enumerate(side)} for side in (scene.objects, scene.detections)
    )
    pairs = [
        f"{'' if obj in selection.objects else 'ignored '}object {objects[obj]} and "
        f"{'' if d in selection.detections else 'ignored '}detection {detections[d]}"
        for obj, row in selection.candidates.items()
        for d in row
    ]
    absorbed = [*map(str, sorted(detections[d] for d in selection.absorbed & selection.detections))]
    precisions = [
        f"{len(hits)}/{len(hits) + false_positives} at {write_number(score)}"
        for score, hits, false_positives in oracle.count_outcomes(selection)
    ]
    return (
        f"{count_noun(len(selection.objects), 'object')} to find (D2).",
        f"Enough overlap (T2): {join_some(pairs)}.",
        *([f"Detections on DontCare (D4): {join_some(absorbed)}."] if absorbed else []),
        f"Recorded scores (U1): {join_some([*map(write_number, oracle.record_scores(selection))])}.",
        f"Precision at the kept scores (U2, U3): {join_some(precisions)}.",
    )


class EvaluateKitti(Evaluate):
    class_figure = "2d_easy"
    main_figure = "3d_moderate"
    is_matched = False
    is_by_class = True

    def list_results(self, oracle: Any) -> list[str]:
        return [*oracle.figures, "per_class"]

    def list_free_settings(self, variant: Variant) -> dict[str, list[str]]:
        is_free = variant.value("scored_classes") == "detected"  # U6
        return {"scored_classes": [*SETTINGS["scored_classes"].named]} if is_free else {}

    def find_close_calls(self, problem: Problem, oracle: Any) -> list[CloseCall]:
        scene = oracle.label_by_type(oracle.prepare(problem.scene))
        return [call for view in VIEWS for call in find_close_overlaps(scene, oracle, view)]

    def derive_answer(self, problem: Problem, variant: Variant) -> Iterator[str]:
        oracle: Any = variant.protocol
        scene = oracle.label_by_type(oracle.prepare(problem.scene))
        selections = oracle.list_selections(scene)
        alike = group_by(selections, lambda row: (row[0], derive_selection(scene, oracle, row[-1])))
        for (kind, lines), rows in alike.items():
            yield f"{kind.title()}, in {', '.join(f'{view}_{level}' for _, view, level, _ in rows)}:"
            yield from (f"  {line}" for line in lines)
        figures = self.compute_answer(problem, oracle, oracle.figures)
        written = (
            f"{name} {write_fraction(v) if isinstance(v, Fraction) else 'undefined'}"
            for name, v in figures.items()
        )
        yield f"Means of the slots (U4, U5) and of the classes (U6): {', '.join(written)}."
