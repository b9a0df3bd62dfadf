"""The oracle's working, in words: rank by rank, then curve by curve."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import TypeVar

from detoracle.departures.numbers import write_number
from detoracle.geometry import find_geometry
from detoracle.grouping import group_by
from detoracle.problem import Problem, write_outcomes
from detoracle.reference.curves import Curve, Grid, find_points, integrate_all_points, take_envelope
from detoracle.reference.evaluate import Protocol
from detoracle.reference.matching import TRUE_POSITIVE
from detoracle.reference.scene import Object, Scene

from .trace import Prepared, Traced, trace_scene

T = TypeVar("T")
list_facts = attrgetter("outcome", "rule", "overlap")
REASONS = {
    "M3": "takes object {obj} at IoU {overlap}",
    "M4": "finds object {obj} taken",
    "M2": "has IoU {overlap} at best, with object {obj}",
    "M1": "overlaps no object of its image and class",
    "C1": "lies on crowd {obj}, overlap {overlap}",
    "C2": "takes difficult object {obj} at IoU {overlap}",
    "C5": "takes object {obj}, which is marked `ignore`",
    "F1": "is of a class that is not verified in its image",
    "F2": "takes nothing, where its class is not exhaustively annotated",
    "F3": "has no area",
    "G2": "lies in group {obj}, which is found already",
    "K3": "takes object {obj}, which has no labelled keypoint",
    "S3": "takes the object with id 0, which is read as no match",
    "Z3": "takes object {obj}, which is outside the size range",
    "Z4": "takes nothing, and is outside the size range",
    "S2": "is past the cap",
}


def write_value(value: object) -> str:
    """A result as a case file spells it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {write_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(write_value, value)) + "]"
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) > 10**30:
        return f"about {Decimal(value.numerator) / value.denominator:.12g}"
    return "undefined" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def write_fraction(value: Fraction) -> str:
    """The exact fraction while that is readable, and otherwise six decimals."""
    return str(value) if value.denominator < 10**7 else f"{float(value):.6f}"


def write_reason(decision: Traced, numbers: Mapping[Object, int], overlap: object) -> str:
    """Why a detection has its outcome, given the objects' numbers and the overlap as it is to be shown."""
    obj = numbers.get(decision.object, "?") if decision.object else ""
    return f"{REASONS[decision.rule].format(obj=obj, overlap=overlap)} ({decision.rule})"


def fold_runs(items: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[tuple[list[T], list[T]]]:
    """For each run of equal keys, the items to show and those to sum up. Of a long run, one is shown."""
    for _, run in groupby(items, key):
        alike = list(run)
        yield (alike, []) if len(alike) <= 4 else (alike[:1], alike[1:])


def write_ranks(decisions: list[Traced], numbers: Mapping[Object, int]) -> Iterator[str]:
    for shown, rest in fold_runs(enumerate(decisions, 1), lambda pair: list_facts(pair[1])):
        for rank, each in shown:
            who = f"detection {each.detection.id} (score {write_number(each.detection.score)})"
            reason = write_reason(each, numbers, write_fraction(each.overlap))
            yield f"  Rank {rank}: {each.outcome}, {who} {reason}."
        if rest:
            yield f"  Ranks {rest[0][0]} to {rest[-1][0]}: {rest[0][1].outcome} likewise."


def derive_integral(curve: Curve, protocol: Protocol) -> str:
    """The sum that gives AP: each step of the envelope, times its share of recall points or objects."""
    grid, ap = protocol.integration, write_fraction(protocol.integrate(curve))
    recalls, precisions = find_points(curve)
    envelope = take_envelope(precisions)
    if not (isinstance(grid, Grid) or grid is integrate_all_points) or not 0 < len(set(envelope)) < 9:
        return f"AP = {ap}"
    read_at = grid.find_first(recalls) if isinstance(grid, Grid) else range(curve.objects)
    readings = Counter(envelope[k] for k in read_at if k < len(envelope))
    terms = [f"{readings[precision]} * {precision}" for precision in dict.fromkeys(envelope)]
    return f"AP = ({' + '.join(terms)}) / {len(read_at)} = {ap}"


def summarise_outcomes(curve: Curve) -> str:
    runs = [(mark, len(list(run))) for mark, run in groupby(write_outcomes(curve))]
    return (
        " ".join(mark * count if count < 6 else f"{mark}x{count}" for mark, count in runs) or "no detections"
    )


def fold_classes(blocks: Iterable[tuple[str, Hashable, Iterable[str]]]) -> Iterator[str]:
    """The lines of each (class name, facts, lines). A long run of equal facts is told once."""
    for shown, rest in fold_runs(blocks, itemgetter(1)):
        for _, _, lines in shown:
            yield from lines
        if rest:
            yield f"  Likewise {rest[0][0]} to {rest[-1][0]}."


def derive_class_curves(scene: Scene, protocol: Protocol) -> Iterator[str]:
    for (size, curve), group in groupby(protocol.match_class(scene), key=attrgetter("size", "curve")):
        if curve.objects:
            span = [write_number(matching.threshold) for matching in group]
            where = f"IoU {' to '.join(dict.fromkeys([span[0], span[-1]]))}"
            found = f"{curve.outcomes.count(TRUE_POSITIVE)} of {curve.objects} found"
            prefix = "" if size == "all" else f"{size}, "
            integral = derive_integral(curve, protocol)
            yield f"{prefix}{where}: {summarise_outcomes(curve)}; {found}; {integral}."


def derive_curves(scene: Scene, protocol: Protocol) -> Iterator[str]:
    classes = protocol.split_classes(scene, protocol.apply_cap(scene.detections))
    lines = {scene.classes[label]: [*derive_class_curves(one, protocol)] for label, one in classes.items()}
    return fold_classes(
        (name, (*own,), [f"  {name}, {line}" for line in own]) for name, own in lines.items() if own
    )


def derive_ranks(problem: Problem, prepared: Prepared) -> Iterator[str]:
    """The lines on each detection's outcome at the lowest IoU threshold, class by class."""
    scene, oracle, _ = prepared
    if note := find_geometry(oracle).overlap_note:
        yield note
    if dropped := len(problem.scene.detections) - len(scene.detections):
        yield f"Detections that the settings drop first: {dropped}."
    blocks, numbers = [], {obj: k for k, obj in enumerate(scene.objects)}
    by_class = group_by(trace_scene(scene, oracle).decisions, lambda decision: decision.detection.label)
    for label, name in scene.classes.items():
        if decisions := by_class[label]:
            heading = f"{name} at IoU {write_number(oracle.iou_thresholds[0])}:"
            facts = tuple(map(list_facts, decisions))
            blocks.append((name, facts, chain([heading], write_ranks(decisions, numbers))))
    yield from fold_classes(blocks)
