"""The task nms: boxes with scores go in, and those that stay come out. A scene holds them as detections."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from gmpy2 import mpq

from detoracle.departures.numbers import write_number
from detoracle.departures.setting import Oracle
from detoracle.departures.variant import Variant
from detoracle.problem import Answer, Problem, Skipped, has_empty_box, make_scene
from detoracle.reference.beyond.variants import pick_softly
from detoracle.reference.overlap import Corners
from detoracle.reference.scene import Detection, Object, Scene
from detoracle.shortcuts import Shortcuts

from .close_calls import MARGIN, CloseCall, find_close_overlaps, find_margin
from .derivation import write_fraction
from .results import read_integers, read_list, read_number
from .task import Call, Task, merge_images

MOST_BOXES = 1200
Pick = tuple[Detection, float, dict[Detection, float]]


class Nms(Task):
    name = "nms"
    inputs = ("boxes", "scores", "labels", "iou_threshold", "score_threshold", "class_agnostic")
    plain_inputs = inputs[:4]
    result = "kept"
    result_source = "np.flatnonzero(result) if np.ravel(result).dtype == bool else np.sort(result, None)"
    headline = "share kept"
    nouns = ("", "box")
    has_objects = False
    has_classes = True
    has_free_ties = True
    thresholds = ("0.5", "0.5", "0.25", "0.75", "0.125", "0.625")
    least_threshold = Fraction(0)

    def pose_scene(self, scene: Scene, rng: Random) -> Problem:
        objects, boxes = merge_images(scene)
        if objects and objects[0].shape:  # It is pairs that break a clipper, so the objects come too.
            boxes += [
                Detection(1, min(scene.classes), o.box, 1 - (k + 1) / 1024, shape=o.shape)
                for k, o in enumerate(objects)
            ]
        return self.pose_boxes(make_scene([], boxes[:MOST_BOXES], None, dict(scene.classes)), rng)

    def restrict_input(self, problem: Problem, names: Collection[str]) -> Problem | Skipped:
        if problem.score_threshold is not None and "score_threshold" not in names:
            return Skipped("a score threshold, which the target does not take")
        if "labels" in names:
            return problem
        unlabelled = [replace(detection, label=1) for detection in problem.scene.detections]
        return problem.with_scene(detections=unlabelled, classes={1: "class1"})

    def list_free_settings(self, variant: Variant) -> dict[str, list[str]]:
        is_free = variant.value("score_compare") == "inclusive"  # N4
        return {"score_compare": ["inclusive", "strict"]} if is_free else {}

    def find_close_calls(self, problem: Problem, oracle: Oracle) -> list[CloseCall]:
        objects = [Object(d.image, d.label, d.box, shape=d.shape) for d in problem.scene.detections]
        calls = find_close_overlaps(problem.with_scene(objects=objects), oracle, [problem.iou_threshold])
        return [call for call in calls if call.kind == "threshold"]

    def suppress_boxes(self, problem: Problem, oracle: Oracle) -> dict[int, float]:
        """The boxes that stay, best first: their places in the input, with their final scores."""
        scene, _, least_score = self.prepare_problem(problem, oracle)
        kept = oracle.run_nms(scene.detections, mpq(problem.iou_threshold), least_score)
        return {detection.id or 0: detection.score for detection in kept}

    def compute_answer(self, problem: Problem, oracle: Oracle, names: Collection[str]) -> Answer:
        return {self.result: sorted(self.suppress_boxes(problem, oracle))}

    def expect_answer(
        self, problem: Problem, oracle: Oracle, names: Collection[str], actual: Answer
    ) -> Answer:
        """N5: if any order of tied scores gives the kept boxes, then the order that puts them first does."""
        if not (self.has_free_ties and isinstance(listed := actual.get(self.result), list)):
            return self.compute_answer(problem, oracle, names)
        boxes, kept = problem.scene.detections, set(listed)
        order = sorted(range(len(boxes)), key=lambda index: index not in kept)
        reordered = problem.with_scene(detections=[boxes[index] for index in order])
        return {self.result: sorted(order[index] for index in self.suppress_boxes(reordered, oracle))}

    def list_headline(self, problem: Problem, result: Any) -> list[Any]:
        return [index in result for index in range(len(problem.scene.detections))]

    def sort_answer(self, answer: Answer) -> Answer:
        kept = answer.get(Nms.result)
        return answer | {Nms.result: sorted(kept)} if isinstance(kept, list) else answer

    def parse_result(self, result: Any, call: Call) -> Answer:
        count = len(call.problem.scene.detections)
        if isinstance(result, list) and len(result) == count and all(isinstance(v, bool) for v in result):
            return {self.result: [index for index, stays in enumerate(result) if stays]}
        return {self.result: sorted(read_integers(result, "indices of the boxes", range(count)))}

    def describe_kept(self, score: float) -> str:
        return "kept"

    def derive_answer(self, problem: Problem, variant: Variant) -> Iterator[str]:
        scene, oracle, _ = self.prepare_problem(problem, variant.protocol)
        kept, earlier = self.suppress_boxes(problem, oracle), dict[Detection, Corners]()
        for box in sorted(scene.detections, key=lambda d: -d.score):
            region = oracle.find_region(box)
            rivals = [
                (oracle.measure_iou(r, region), d.id) for d, r in earlier.items() if d.label == box.label
            ]
            overlap, rival = max(rivals, default=(mpq(0), None))
            if problem.score_threshold is not None and box.score < problem.score_threshold:
                reason = "below the score threshold"
            elif overlap:
                reason = f"IoU {write_fraction(overlap)} with box {rival}"
            else:
                reason = "no overlap with a kept box of its class"
            outcome = "kept" if box.id in kept else "dropped"
            yield f"Box {box.id} (score {write_number(box.score)}): {outcome}, {reason} (N1)."
            if box.id in kept:
                earlier[box] = region


def list_picks(scene: Scene, oracle: Oracle, iou: Fraction) -> Iterator[Pick]:
    """Soft-NMS's picks, as `pick_softly` gives them."""
    assert oracle.decay and isinstance(oracle, Shortcuts)
    return pick_softly(oracle.index_boxes(scene.detections), oracle.decay, scene.detections, mpq(iou))


class SoftNms(Nms):
    """Soft-NMS, whose answer is the final score of each box."""

    result = "scores"
    result_source = "np.ravel(result)"
    headline = "mean score"
    list_headline = Task.list_headline
    has_free_ties = False

    def check_input(self, problem: Problem) -> Problem | Skipped:
        if not all(0 < detection.score <= 1 for detection in problem.scene.detections):  # V6
            return Skipped("a score that is not above 0 and at most 1")
        return Skipped("a box without area") if has_empty_box(problem.scene) else problem

    def list_free_settings(self, variant: Variant) -> dict[str, list[str]]:
        is_free = variant.value("soft_nms") in ("linear", "hard") and variant.value("nms_compare") == "strict"
        at_threshold = {"nms_compare": ["strict", "inclusive"]} if is_free else {}  # V4
        return super().list_free_settings(variant) | at_threshold

    def find_close_calls(self, problem: Problem, oracle: Oracle) -> list[CloseCall]:
        """Overlapping boxes whose scores tie, and lowered scores at the threshold; or else as in NMS."""
        calls, least, margin = [], problem.score_threshold, find_margin(problem)
        for detection, score, rivals in list_picks(problem.scene, oracle, problem.iou_threshold):
            if any(MARGIN / 100 < other > score * (1 - margin) for other in rivals.values()):
                calls.append(CloseCall("rival", detection, None, score, max(rivals.values())))
            if least and score != detection.score and abs(score - least) < margin:
                calls.append(CloseCall("threshold", detection, None, score, least))
        return calls or super().find_close_calls(problem, oracle)

    def suppress_boxes(self, problem: Problem, oracle: Oracle) -> dict[int, float]:
        scene, _, least_score = self.prepare_problem(problem, oracle)
        picks = list_picks(scene, oracle, problem.iou_threshold)
        return {d.id or 0: score for d, score, _ in picks if score and score >= least_score}  # V6

    def compute_answer(self, problem: Problem, oracle: Oracle, names: Collection[str]) -> Answer:
        final = self.suppress_boxes(problem, oracle)
        return {self.result: [round(final.get(k, 0.0), 12) for k in range(len(problem.scene.detections))]}

    def find_slack(self, oracle: Oracle) -> float:
        return 1e-6

    def parse_result(self, result: Any, call: Call) -> Answer:
        count = len(call.problem.scene.detections)
        return {self.result: [*map(read_number, read_list(result, f"{count} scores, as listed", count))]}

    def describe_kept(self, score: float) -> str:
        return f"kept at {score:.4g}"

    def derive_answer(self, problem: Problem, variant: Variant) -> Iterator[str]:
        scene, oracle, least_score = self.prepare_problem(problem, variant.protocol)
        for detection, score, rivals in list_picks(scene, oracle, problem.iou_threshold):
            picked = f"picked, and overlaps {', '.join(str(r.id) for r in rivals)}" if rivals else "picked"
            outcome = "dropped" if score < least_score else picked
            yield f"Box {detection.id}, now at {score:.6g}: {outcome} (V6)."


def find_nms(oracle: Oracle) -> Nms:
    return SoftNms() if oracle.decay else Nms()
