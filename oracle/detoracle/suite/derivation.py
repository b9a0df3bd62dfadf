"""The oracle's working, in words: rank by rank, then curve by curve."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, groupby
from operator import attrgetter, itemgetter

from detoracle.departures.numbers import write_number
from detoracle.departures.variant import COUNTS, Variant
from detoracle.formats.case_writer import writable
from detoracle.formats.cases import Case
from detoracle.formats.problem import Problem, curve_of, write_outcomes
from detoracle.grouping import group_by
from detoracle.reference.beyond.label_maps import count_pixels
from detoracle.reference.beyond.variants import enclose
from detoracle.reference.curves import Curve, Grid, find_points, integrate_all_points, take_envelope
from detoracle.reference.evaluate import Protocol
from detoracle.reference.matching import TRUE_POSITIVE
from detoracle.reference.overlap import Corners, area
from detoracle.reference.scene import Detection, Scene
from detoracle.suite.answers import answer, fates, list_picks, prepared
from detoracle.suite.corpus import shown
from detoracle.suite.trace import Traced, trace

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


def short(value: Fraction) -> str:
    """Exact while that is readable."""
    return str(value) if value.denominator < 10**7 else f"{float(value):.6f}"


def reason(decision: Traced, scene: Scene) -> str:
    """Objects are numbered from 0, in the order of the input."""
    obj = next((k for k, each in enumerate(scene.objects) if each is decision.object), "?")
    return f"{REASONS[decision.rule].format(obj=obj, overlap=short(decision.overlap))} ({decision.rule})"


def ranks(found: list[Traced], scene: Scene) -> Iterator[str]:
    """A long run of one fate takes one line."""
    for _, run in groupby(
        enumerate(found, 1), key=lambda pair: (pair[1].outcome, pair[1].rule, pair[1].overlap)
    ):
        alike = list(run)
        for rank, decision in alike if len(alike) <= 4 else alike[:1]:
            who = f"detection {decision.detection.id} (score {write_number(decision.detection.score)})"
            yield f"  Rank {rank}: {decision.outcome}, {who} {reason(decision, scene)}."
        if len(alike) > 4:
            yield f"  Ranks {alike[1][0]} to {alike[-1][0]}: {alike[0][1].outcome} likewise."


def integral(curve: Curve, protocol: Protocol) -> str:
    """The sum that gives AP: each step of the envelope, times its share of recall points or objects."""
    grid, ap = protocol.integration, short(protocol.integrate(curve))
    recalls, precisions = find_points(curve)
    envelope = take_envelope(precisions)
    if not (isinstance(grid, Grid) or grid is integrate_all_points) or not 0 < len(set(envelope)) < 9:
        return f"AP = {ap}"
    read_at = grid.find_first(recalls) if isinstance(grid, Grid) else range(curve.objects)
    readings = Counter(envelope[k] for k in read_at if k < len(envelope))
    terms = [f"{readings[precision]} * {precision}" for precision in dict.fromkeys(envelope)]
    return f"AP = ({' + '.join(terms)}) / {len(read_at)} = {ap}"


def outcomes(curve: Curve) -> str:
    runs = [(mark, len(list(run))) for mark, run in groupby(write_outcomes(curve))]
    return (
        " ".join(mark * count if count < 6 else f"{mark}x{count}" for mark, count in runs) or "no detections"
    )


def folded(blocks: Iterable[tuple[str, Hashable, Iterable[str]]]) -> Iterator[str]:
    """Each class's name, what happens in it, and its lines. A long run of classes alike is told once."""
    for _, run in groupby(blocks, key=itemgetter(1)):
        alike = list(run)
        for _, _, lines in alike if len(alike) <= 4 else alike[:1]:
            yield from lines
        if len(alike) > 4:
            yield f"  Likewise {alike[1][0]} to {alike[-1][0]}."


def class_curves(scene: Scene, protocol: Protocol) -> Iterator[str]:
    for (size, curve), group in groupby(protocol.match_class(scene), key=attrgetter("size", "curve")):
        if curve.objects:
            span = [write_number(matching.threshold) for matching in group]
            where = f"IoU {' to '.join(dict.fromkeys([span[0], span[-1]]))}"
            found = f"{curve.outcomes.count(TRUE_POSITIVE)} of {curve.objects} found"
            prefix = "" if size == "all" else f"{size}, "
            yield f"{prefix}{where}: {outcomes(curve)}; {found}; {integral(curve, protocol)}."


def curves(scene: Scene, protocol: Protocol) -> Iterator[str]:
    classes = protocol.split_classes(scene, protocol.apply_cap(scene.detections))
    lines = {scene.classes[label]: [*class_curves(one, protocol)] for label, one in classes.items()}
    return folded(
        (name, (*own,), [f"  {name}, {line}" for line in own]) for name, own in lines.items() if own
    )


def evaluation(problem: Problem, variant: Variant) -> Iterator[str]:
    scene, protocol, *_ = prepared(problem, variant)
    found = group_by(trace(scene, protocol).decisions, lambda decision: decision.detection.label)
    if protocol.geometry == "poses":
        yield "OKS takes the place of IoU (K1)."
    if dropped := len(problem.scene.detections) - len(scene.detections):
        yield f"Detections that the settings drop first: {dropped}."
    yield from folded(
        (
            name,
            (*((d.outcome, d.rule, d.overlap) for d in found[label]),),
            chain([f"{name} at IoU {write_number(protocol.iou_thresholds[0])}:"], ranks(found[label], scene)),
        )
        for label, name in scene.classes.items()
        if found[label]
    )
    if problem.task == "evaluate":
        yield "Curves (T a hit, F a false positive, - ignored):"
        yield from list(curves(scene, protocol)) or ["  None: there is nothing to find (A6)."]
        yield from (f"Then: {option.says}" for option in variant.options if option.follows_matching)
        figures = answer(problem, variant, protocol.figures)
        yield (
            "Means (A1, A4, A5): "
            + (", ".join(f"{n} {short(v)}" for n, v in figures.items() if v is not None) or "undefined")
            + "."
        )
    if problem.score_threshold is not None:
        counts = ", ".join(
            f"{name} {shown(value)}" for name, value in answer(problem, variant, COUNTS).items()
        )
        yield f"At scores from {write_number(problem.score_threshold)} (P1): {counts}."


def overlaps(problem: Problem, variant: Variant) -> Iterator[str]:
    scene, protocol, *_ = prepared(problem, variant)
    for i, (obj, row) in enumerate(zip(scene.objects, answer(problem, variant)["iou"], strict=True)):
        for j, detection in enumerate(scene.detections):
            a, b = protocol.find_region(obj), protocol.find_region(detection)
            sizes = [short(size) for size in (area(a), area(b), protocol.intersect(a, b))]
            if protocol.iou_variant:
                around = short(area(enclose(a, b)))
                yield "Boxes {} and {} have areas {} and {}, share {}, and lie in a box of {}: {} {}.".format(
                    i, j, *sizes, around, variant.value("iou_variant"), short(row[j])
                )
                continue
            yield "Boxes {} and {} have areas {} and {}, and share {}: IoU {} (O1).".format(
                i, j, *sizes, short(row[j])
            )


def decay(problem: Problem, variant: Variant) -> Iterator[str]:
    scene, protocol, least = prepared(problem, variant)
    for detection, score, rivals in list_picks(scene, protocol, problem.iou_threshold):
        others = ", ".join(str(rival.id) for rival in rivals)
        fate = "dropped" if score < least else f"picked, and overlaps {others}" if others else "picked"
        yield f"Box {detection.id}, now at {score:.6g}: {fate} (V6)."


def suppression(problem: Problem, variant: Variant) -> Iterator[str]:
    if variant.protocol.decay:
        yield from decay(problem, variant)
        return
    scene, protocol, *_ = prepared(problem, variant)
    kept = answer(problem, variant)["kept"]
    corners = map(protocol.find_region, scene.detections)
    winners: list[tuple[Corners, Detection]] = []
    for box, detection in sorted(
        zip(corners, scene.detections, strict=True), key=lambda pair: -pair[1].score
    ):
        rivals = [
            (protocol.measure_iou(other, box), w.id) for other, w in winners if w.label == detection.label
        ]
        overlap, winner = max(rivals, default=(Fraction(0), None))
        against = (
            f"IoU {short(overlap)} with box {winner}"
            if overlap
            else "no overlap with a kept box of its class"
        )
        if problem.score_threshold is not None and detection.score < problem.score_threshold:
            against = "below the score threshold"
        fate = "kept" if detection.id in kept else "dropped"
        yield f"Box {detection.id} (score {write_number(detection.score)}): {fate}, {against} (N1)."
        if detection.id in kept:
            winners.append((box, detection))


def pixel_counts(problem: Problem, variant: Variant) -> Iterator[str]:
    right, true, predicted = count_pixels(variant.protocol.prepare(problem.scene))
    for label, name in problem.scene.classes.items():
        if union := true[label] + predicted[label] - right[label]:
            counts = f"{true[label]} true pixels, {predicted[label]} predicted, {right[label]} both"
            yield f"{name}: {counts}; IoU {Fraction(right[label], union)} (L1)."
    yield from (f"Then: {option.says}" for option in variant.options if option.follows_matching)
    yield (
        ", ".join(f"{n} {shown(v)}" for n, v in answer(problem, variant, variant.protocol.figures).items())
        + "."
    )


def derivation(problem: Problem, variant: Variant) -> str:
    if variant.protocol.geometry == "maps":
        lines = list(pixel_counts(problem, variant))
    elif problem.task == "ap":
        curve = curve_of(problem)
        lines = [
            f"{outcomes(curve)}, with {curve.objects} objects: {integral(curve, variant.protocol)} (P4)."
        ]
    else:
        lines = list({"iou": overlaps, "nms": suppression}.get(problem.task, evaluation)(problem, variant))
    return "".join(f"{line}\n" for line in lines)


def answered(case: Case, variant: Variant) -> Case:
    """The case, ready to write, with the oracle's answer and working. It is marked as generated."""
    problem = writable(case.problem)
    expected = answer(problem, variant)
    if problem.task == "evaluate" and variant.protocol.geometry != "maps":
        expected["outcomes"] = fates(problem, variant)
    working = derivation(problem, variant)
    return replace(
        case, problem=problem, expect={variant: expected}, derivation=working, generated=True, confirmed={}
    )
