"""The oracle's answer to a problem, for each task."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from math import inf
from weakref import WeakKeyDictionary

from detoracle.errors import InputError
from detoracle.formats.problem import Answer, Problem
from detoracle.reference.boxes import Box
from detoracle.reference.curves import Curve
from detoracle.reference.evaluate import COUNTS, Result
from detoracle.reference.nms import nms
from detoracle.reference.overlap import area, iou, on_one_grid
from detoracle.reference.protocols import VOC2010, Protocol
from detoracle.reference.scene import Scene
from detoracle.reference.trace import Decision, trace
from detoracle.reference.variants import soft_nms
from detoracle.rules.options import Job
from detoracle.rules.ruleset import Rules

LATEST = WeakKeyDictionary[Scene, tuple[object, Result]]()  # The two sides of a diff ask the same.


def figure_names(rules: Rules) -> list[str]:
    """All that an evaluator may return for the `evaluate` task."""
    return [*rules.protocol.figures, "per_class", *(() if rules.protocol.form == "maps" else COUNTS)]


def headline(rules: Rules) -> str:
    return next(iter(rules.protocol.figures))


def usable_figures(rules: Rules, in_pixels: bool) -> list[str]:
    """Boxes that are still normalised have no size, and no pixel can be added to them."""
    if in_pixels:
        return figure_names(rules)
    if rules.protocol.pixel_offset:
        raise InputError("Inclusive pixels need the image sizes: give --sizes, or --set pixel_offset=0.")
    sized = [name for name, figure in rules.protocol.figures.items() if figure.size != "all"]
    return [name for name in figure_names(rules) if name not in sized]


def numbered(scene: Scene) -> Scene:
    return replace(scene, detections=[replace(d, id=index) for index, d in enumerate(scene.detections)])


def score_threshold(problem: Problem) -> float:
    return -inf if problem.score_threshold is None else problem.score_threshold


def prepared(problem: Problem, rules: Rules) -> Job:
    """The problem as one step of the oracle takes it. A detection's id is its place in the input."""
    job = rules.prepared(numbered(problem.scene), score_threshold(problem))
    if problem.task != "matching":
        return job
    # Matching alone has one threshold, no cap and no sizes.
    alone = {"iou_thresholds": (problem.iou_threshold,), "max_dets": None, "area_ranges": VOC2010.area_ranges}
    return job._replace(protocol=replace(job.protocol, **alone))  # type: ignore[arg-type]


def decisions(problem: Problem, rules: Rules) -> list[Decision]:
    """In the order of the input, at the lowest IoU threshold."""
    job = prepared(problem, rules)
    return sorted(trace(job.scene, job.protocol).decisions, key=lambda decision: decision.detection.id or 0)


def fates(problem: Problem, rules: Rules) -> list[str]:
    """The outcome of each detection, as listed. One that a setting removes beforehand is "dropped"."""
    found = {decision.detection.id: decision.outcome for decision in decisions(problem, rules)}
    return [found.get(index, "dropped") for index in range(len(problem.scene.detections))]


def curve_of(problem: Problem) -> Curve:
    """The input of the `ap` task, which is the same under every protocol."""
    (curve,) = trace(problem.scene, VOC2010).curves.values()
    return curve


def variant_matrix(job: Job) -> list[list[Fraction]]:
    """A box that a setting has flattened falls back on plain IoU."""

    def value(*boxes: Box) -> Fraction:
        a, b = on_one_grid(boxes, job.protocol.pixel_offset)
        return (job.protocol.iou_variant or iou)(a, b) if area(a) and area(b) else iou(a, b)

    return [[value(obj.box, d.box) for d in job.scene.detections] for obj in job.scene.objects]


def answer(problem: Problem, rules: Rules, names: Collection[str] | None = None) -> Answer:
    """For `evaluate`, the named figures, by default all."""
    match problem.task:
        case "evaluate":
            return figures(problem, rules, figure_names(rules) if names is None else names)
        case "matching":
            return {"matched": [decision.outcome == "TP" for decision in decisions(problem, rules)]}
        case "ap":
            return {"AP": rules.protocol.integration(curve_of(problem))}
        case "nms" if rules.protocol.decay:
            scene, protocol, _, least, _ = prepared(problem, rules)
            lowered = soft_nms(scene.detections, problem.iou_threshold, protocol, least)
            final = {d.id: round(score, 12) for d, score in zip(scene.detections, lowered, strict=True)}
            return {"scores": [final.get(k, 0.0) for k in range(len(problem.scene.detections))]}
        case "iou" if rules.protocol.iou_variant:
            return {"iou": variant_matrix(prepared(problem, rules))}
        case "nms":
            job = prepared(problem, rules)
            kept = nms(job.scene.detections, problem.iou_threshold, job.protocol, job.score_threshold)
            return {"kept": sorted(job.scene.detections[index].id or 0 for index in kept)}
        case "iou":
            scene, protocol, *_ = prepared(problem, rules)
            overlaps = protocol.measure(scene.detections, scene.objects, protocol)
            return {
                "iou": [
                    [overlaps.get(d, {}).get(o, Fraction(0)) for d in scene.detections] for o in scene.objects
                ]
            }


def figures(
    problem: Problem, rules: Rules, names: Collection[str], protocol: Protocol | None = None
) -> Answer:
    needed = dict.fromkeys(headline(rules) if name == "per_class" else name for name in names)
    question = rules, protocol, *needed, score_threshold(problem)
    asked, result = LATEST.get(problem.scene, (None, None))
    if result is None or asked != question:
        result = rules.run(Job(problem.scene, protocol or rules.protocol, needed, score_threshold(problem)))
        LATEST[problem.scene] = question, result
    return {
        name: {label: row[headline(rules)] for label, row in result.per_class.items()}
        if name == "per_class"
        else result.figures[name]
        for name in names
    }
