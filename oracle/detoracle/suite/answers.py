"""The oracle's answer to a problem, for each task."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple
from weakref import WeakKeyDictionary

from gmpy2 import mpq

from detoracle.departures.numbers import to_fraction
from detoracle.departures.setting import Oracle
from detoracle.departures.variant import COUNTS, Scores, Variant, evaluate_with
from detoracle.errors import InputError
from detoracle.formats.problem import Answer, Problem, curve_of
from detoracle.reference.beyond.variants import pick_softly
from detoracle.reference.overlap import area
from detoracle.reference.protocols import COCO, VOC2010
from detoracle.reference.scene import Detection, Object, Scene
from detoracle.shortcuts import Shortcuts
from detoracle.suite.trace import Traced, trace

LATEST = WeakKeyDictionary[Scene, tuple[object, Scores]]()  # The two sides of a diff ask the same.


def figure_names(variant: Variant) -> list[str]:
    """All that an evaluator may return for the `evaluate` task."""
    return [*variant.protocol.figures, "per_class", *(() if variant.protocol.geometry == "maps" else COUNTS)]


def headline(variant: Variant) -> str:
    return next(iter(variant.protocol.figures))


def usable_figures(variant: Variant, in_pixels: bool) -> list[str]:
    """Boxes that are still normalised have no size, and no pixel can be added to them."""
    if in_pixels:
        return figure_names(variant)
    if variant.protocol.pixel_offset:
        raise InputError("Inclusive pixels need the image sizes: give --sizes, or --set pixel_offset=0.")
    sized = [name for name, figure in variant.protocol.figures.items() if figure.size != "all"]
    return [name for name in figure_names(variant) if name not in sized]


def numbered(scene: Scene) -> Scene:
    return replace(
        scene,
        detections=[
            Detection(d.image, d.label, d.box, d.score, d.area, k, d.shape)
            for k, d in enumerate(scene.detections)
        ],
    )


def score_threshold(problem: Problem) -> float:
    return -inf if problem.score_threshold is None else problem.score_threshold


class Prepared(NamedTuple):
    scene: Scene  # A detection's id is its place in the input.
    protocol: Oracle
    least_score: float


def prepared(problem: Problem, variant: Variant) -> Prepared:
    """The problem as one step of the oracle takes it."""
    oracle = variant.protocol
    scene, least_score = (
        oracle.prepare(numbered(problem.scene)),
        oracle.find_least_score(score_threshold(problem)),
    )
    if problem.task == "matching":  # Matching alone has one threshold, no cap and no sizes.
        threshold = mpq(problem.iou_threshold)
        oracle = replace(oracle, iou_thresholds=(threshold,), max_dets=None, size_ranges=VOC2010.size_ranges)
    return Prepared(scene, oracle, least_score)


def decisions(problem: Problem, variant: Variant) -> list[Traced]:
    """In the order of the input, at the lowest IoU threshold."""
    job = prepared(problem, variant)
    return sorted(trace(job.scene, job.protocol).decisions, key=lambda decision: decision.detection.id or 0)


def fates(problem: Problem, variant: Variant) -> list[str]:
    """The outcome of each detection, as listed. One that a setting removes beforehand is "dropped"."""
    found = {decision.detection.id: decision.outcome for decision in decisions(problem, variant)}
    return [found.get(index, "dropped") for index in range(len(problem.scene.detections))]


def measure_matrix(problem: Problem, variant: Variant) -> list[list[Fraction]]:
    """The answer to the task iou. For a box that a setting has flattened, a variant of IoU is plain IoU."""
    scene, oracle, _ = prepared(problem, variant)
    overlaps = oracle.measure_overlaps(scene.detections, scene.objects)

    def measure(obj: Object, detection: Detection) -> mpq:
        if not oracle.iou_variant:
            return overlaps.get(detection, {}).get(obj, mpq(0))
        a, b = oracle.find_region(obj), oracle.find_region(detection)
        return (oracle.iou_variant if area(a) and area(b) else COCO.measure_iou)(a, b)

    return [[to_fraction(measure(obj, d)) for d in scene.detections] for obj in scene.objects]


def list_picks(
    scene: Scene, oracle: Oracle, iou: Fraction
) -> Iterator[tuple[Detection, float, dict[Detection, float]]]:
    """Soft-NMS's picks, as `pick_softly` gives them."""
    assert oracle.decay and isinstance(oracle, Shortcuts)
    return pick_softly(oracle.index_boxes(scene.detections), oracle.decay, scene.detections, mpq(iou))


def suppress(problem: Problem, variant: Variant) -> dict[int, float]:
    """The boxes that NMS or Soft-NMS keeps, best first: their places in the input, with final scores."""
    scene, oracle, least = prepared(problem, variant)
    if not oracle.decay:
        return {
            d.id or 0: d.score for d in oracle.run_nms(scene.detections, mpq(problem.iou_threshold), least)
        }
    picks = list_picks(scene, oracle, problem.iou_threshold)
    return {d.id or 0: score for d, score, _ in picks if score and score >= least}  # V6


def answer(problem: Problem, variant: Variant, names: Collection[str] | None = None) -> Answer:
    """For `evaluate`, the named figures, by default all."""
    match problem.task:
        case "evaluate":
            return figures(problem, variant, figure_names(variant) if names is None else names)
        case "matching":
            return {"matched": [decision.outcome == "TP" for decision in decisions(problem, variant)]}
        case "ap":
            return {"AP": to_fraction(variant.protocol.integrate(curve_of(problem)))}
        case "nms" if variant.protocol.decay:
            final = suppress(problem, variant)
            return {"scores": [round(final.get(k, 0.0), 12) for k in range(len(problem.scene.detections))]}
        case "nms":
            return {"kept": sorted(suppress(problem, variant))}
        case "iou":
            return {"iou": measure_matrix(problem, variant)}


def figures(
    problem: Problem, variant: Variant, names: Collection[str], protocol: Oracle | None = None
) -> Answer:
    needed = dict.fromkeys(headline(variant) if name == "per_class" else name for name in names)
    question = variant, protocol, *needed, score_threshold(problem)
    asked, result = LATEST.get(problem.scene, (None, None))
    if result is None or asked != question:
        result = evaluate_with(protocol or variant.protocol, problem.scene, needed, score_threshold(problem))
        LATEST[problem.scene] = question, result
    return {
        name: {label: row[headline(variant)] for label, row in result.per_class.items()}
        if name == "per_class"
        else result.figures[name]
        for name in names
    }
