"""The oracle's working, in words: rank by rank, then curve by curve."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, groupby
from operator import itemgetter

from detoracle.formats.case_writer import writable
from detoracle.formats.cases import Case
from detoracle.formats.problem import Problem
from detoracle.reference.curves import HIT, Curve, Grid, all_point, envelope, hits_needed
from detoracle.reference.evaluate import COUNTS, Ranking, rankings
from detoracle.reference.overlap import Corners, area, intersection, on_one_grid
from detoracle.reference.protocols import Protocol
from detoracle.reference.ranking import capped
from detoracle.reference.scene import Detection, Scene, grouped
from detoracle.reference.semantic import confusions, totals
from detoracle.reference.trace import Decision, trace
from detoracle.reference.variants import enclosing, picks
from detoracle.rules.numbers import written
from detoracle.rules.ruleset import Rules
from detoracle.suite.answers import answer, curve_of, fates, prepared
from detoracle.suite.corpus import shown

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
    "Z3": "takes object {obj}, which is outside the size range",
    "Z4": "takes nothing, and is outside the size range",
    "S2": "is past the cap",
}


def short(value: Fraction) -> str:
    """Exact while that is readable."""
    return str(value) if value.denominator < 10**7 else f"{float(value):.6f}"


def reason(decision: Decision, scene: Scene) -> str:
    """Objects are numbered from 0, in the order of the input."""
    obj = next((k for k, each in enumerate(scene.objects) if each is decision.object), "?")
    return f"{REASONS[decision.rule].format(obj=obj, overlap=short(decision.overlap))} ({decision.rule})"


def ranks(found: list[Decision], scene: Scene) -> Iterator[str]:
    """A long run of one fate takes one line."""
    for _, run in groupby(
        enumerate(found, 1), key=lambda pair: (pair[1].outcome, pair[1].rule, pair[1].overlap)
    ):
        alike = list(run)
        for rank, decision in alike if len(alike) <= 4 else alike[:1]:
            who = f"detection {decision.detection.id} (score {written(decision.detection.score)})"
            yield f"  Rank {rank}: {decision.outcome}, {who} {reason(decision, scene)}."
        if len(alike) > 4:
            yield f"  Ranks {alike[1][0]} to {alike[-1][0]}: {alike[0][1].outcome} likewise."


def integral(curve: Curve, protocol: Protocol) -> str:
    """The sum that gives AP: each step of the envelope, times its share of recall points or objects."""
    grid, ap = protocol.integration, short(protocol.integration(curve))
    needed = hits_needed(grid, curve.objects) if isinstance(grid, Grid) else range(1, curve.objects + 1)
    steps = envelope(curve)
    if not (isinstance(grid, Grid) or grid is all_point) or not 0 < len(steps) < 9:
        return f"AP = {ap}"
    reached = [0, *(bisect_right(needed, hits) for hits, _ in steps)]
    terms = [f"{reached[k + 1] - reached[k]} * {Fraction(*step)}" for k, step in enumerate(steps)]
    return f"AP = ({' + '.join(terms)}) / {len(needed)} = {ap}"


def outcomes(curve: Curve) -> str:
    runs = [(mark, len(list(run))) for mark, run in groupby(curve.outcomes)]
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


def class_curves(ranking: Ranking, protocol: Protocol) -> Iterator[str]:
    for size in protocol.area_ranges:
        judged = zip(protocol.iou_thresholds, ranking.judge(size), strict=True)
        for curve, group in groupby(judged, key=lambda pair: pair[1].curve):
            if not curve.objects:
                break
            span = [written(t) for t, _ in group]
            where = [*[size] * (size != "all"), f"IoU {' to '.join(dict.fromkeys([span[0], span[-1]]))}"]
            found = f"{curve.outcomes.count(HIT)} of {curve.objects} found"
            yield f"{', '.join(where)}: {outcomes(curve)}; {found}; {integral(curve, protocol)}."


def curves(scene: Scene, protocol: Protocol) -> Iterator[str]:
    scored = capped(scene.detections, protocol)
    lines = {
        scene.classes[label]: [*class_curves(ranking, protocol)]
        for label, ranking in rankings(scene, scored, protocol)
    }
    return folded(
        (name, (*own,), [f"  {name}, {line}" for line in own]) for name, own in lines.items() if own
    )


def evaluation(problem: Problem, rules: Rules) -> Iterator[str]:
    scene, protocol, *_ = prepared(problem, rules)
    found = grouped(trace(scene, protocol).decisions, lambda decision: decision.detection.label)
    if protocol.form == "poses":
        yield "OKS takes the place of IoU (K1)."
    if dropped := len(problem.scene.detections) - len(scene.detections):
        yield f"Detections that the settings drop first: {dropped}."
    yield from folded(
        (
            name,
            (*((d.outcome, d.rule, d.overlap) for d in found[label]),),
            chain([f"{name} at IoU {written(protocol.iou_thresholds[0])}:"], ranks(found[label], scene)),
        )
        for label, name in scene.classes.items()
        if found[label]
    )
    if problem.task == "evaluate":
        yield "Curves (T a hit, F a false positive, - ignored):"
        yield from list(curves(scene, protocol)) or ["  None: there is nothing to find (A6)."]
        yield from (f"Then: {option.says}" for option in rules.options if option.around)
        figures = answer(problem, rules, protocol.figures)
        yield (
            "Means (A1, A4, A5): "
            + (", ".join(f"{n} {short(v)}" for n, v in figures.items() if v is not None) or "undefined")
            + "."
        )
    if problem.score_threshold is not None:
        counts = ", ".join(f"{name} {shown(value)}" for name, value in answer(problem, rules, COUNTS).items())
        yield f"At scores from {written(problem.score_threshold)} (P1): {counts}."


def overlaps(problem: Problem, rules: Rules) -> Iterator[str]:
    scene, protocol, *_ = prepared(problem, rules)
    for i, (obj, row) in enumerate(zip(scene.objects, answer(problem, rules)["iou"], strict=True)):
        for j, detection in enumerate(scene.detections):
            a, b, unit = on_one_grid(
                [obj.box, detection.box, obj.box._replace(width=1, height=1)], protocol.pixel_offset
            )
            pixel = Fraction(area(unit), (1 + protocol.pixel_offset) ** 2)
            sizes = [short(size / pixel) for size in (area(a), area(b), intersection(a, b))]
            if protocol.iou_variant:
                around = short(area(enclosing(a, b)) / pixel)
                yield "Boxes {} and {} have areas {} and {}, share {}, and lie in a box of {}: {} {}.".format(
                    i, j, *sizes, around, rules.value("iou_variant"), short(row[j])
                )
                continue
            yield "Boxes {} and {} have areas {} and {}, and share {}: IoU {} (O1).".format(
                i, j, *sizes, short(row[j])
            )


def decay(problem: Problem, rules: Rules) -> Iterator[str]:
    scene, protocol, _, least, _ = prepared(problem, rules)
    for index, score, rivals in picks(scene.detections, problem.iou_threshold, protocol):
        others = ", ".join(str(scene.detections[k].id) for k in rivals)
        fate = "dropped" if score < least else f"picked, and overlaps {others}" if others else "picked"
        yield f"Box {scene.detections[index].id}, now at {score:.6g}: {fate} (V6)."


def suppression(problem: Problem, rules: Rules) -> Iterator[str]:
    if rules.protocol.decay:
        yield from decay(problem, rules)
        return
    scene, protocol, *_ = prepared(problem, rules)
    kept = answer(problem, rules)["kept"]
    corners = on_one_grid((d.box for d in scene.detections), protocol.pixel_offset)
    winners: list[tuple[Corners, Detection]] = []
    for box, detection in sorted(
        zip(corners, scene.detections, strict=True), key=lambda pair: -pair[1].score
    ):
        rivals = [(protocol.overlap(other, box), w.id) for other, w in winners if w.label == detection.label]
        overlap, winner = max(rivals, default=(Fraction(0), None))
        against = (
            f"IoU {short(overlap)} with box {winner}"
            if overlap
            else "no overlap with a kept box of its class"
        )
        if problem.score_threshold is not None and detection.score < problem.score_threshold:
            against = "below the score threshold"
        fate = "kept" if detection.id in kept else "dropped"
        yield f"Box {detection.id} (score {written(detection.score)}): {fate}, {against} (N1)."
        if detection.id in kept:
            winners.append((box, detection))


def pixel_counts(problem: Problem, rules: Rules) -> Iterator[str]:
    right, true, predicted = totals(confusions(rules.prepared(problem.scene).scene).values())
    for label, name in problem.scene.classes.items():
        if union := true[label] + predicted[label] - right[label]:
            counts = f"{true[label]} true pixels, {predicted[label]} predicted, {right[label]} both"
            yield f"{name}: {counts}; IoU {Fraction(right[label], union)} (L1)."
    yield from (f"Then: {option.says}" for option in rules.options if option.around)
    yield (
        ", ".join(f"{n} {shown(v)}" for n, v in answer(problem, rules, rules.protocol.figures).items()) + "."
    )


def derivation(problem: Problem, rules: Rules) -> str:
    if rules.protocol.form == "maps":
        lines = list(pixel_counts(problem, rules))
    elif problem.task == "ap":
        curve = curve_of(problem)
        lines = [f"{outcomes(curve)}, with {curve.objects} objects: {integral(curve, rules.protocol)} (P4)."]
    else:
        lines = list({"iou": overlaps, "nms": suppression}.get(problem.task, evaluation)(problem, rules))
    return "".join(f"{line}\n" for line in lines)


def answered(case: Case, rules: Rules) -> Case:
    """The case, ready to write, with the oracle's answer and working. It is marked as generated."""
    problem = writable(case.problem)
    expected = answer(problem, rules)
    if problem.task == "evaluate" and rules.protocol.form != "maps":
        expected["outcomes"] = fates(problem, rules)
    working = derivation(problem, rules)
    return replace(
        case, problem=problem, expect={rules: expected}, derivation=working, generated=True, confirmed={}
    )
