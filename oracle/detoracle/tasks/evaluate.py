"""The task evaluate: a data set goes in, and figures come out."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf
from random import Random
from typing import Any

from detoracle.departures.numbers import write_number
from detoracle.departures.setting import Oracle
from detoracle.departures.variant import COUNTS, Variant, evaluate_with
from detoracle.problem import Answer, Problem
from detoracle.reference.beyond.label_maps import count_pixels
from detoracle.reference.scene import Scene

from .ap import list_free_grids
from .close_calls import CloseCall, find_close_overlaps, find_close_sizes
from .derivation import derive_curves, derive_ranks, write_fraction, write_value
from .figures import average_results, read_figures
from .options import OPTIONS
from .task import Call, Task

ABSENT_CLASS = ["skipped", "zero", "nan-or-zero", "nan", "zero-if-undetected", "zero-if-detected"]


class Evaluate(Task):
    name = "evaluate"
    inputs = (
        "gt", "dt", "gt_file", "dt_file", "voc_dir", "yolo_dir", "dota_dir", "kitti_dir",
        "gt_boxes", "gt_labels", "gt_crowd", "gt_difficult", "gt_areas", "dt_boxes", "dt_labels", "dt_scores",
        "gt_rows", "dt_rows", "num_classes", "class_names", "image_sizes", "iou_threshold", "score_threshold",
        "gt_maps", "dt_maps", "ignore_label", "iou_type", "sigmas", "gt_lines", "dt_lines",
        "preds", "target", "targets", "gt_tables", "dt_tables", "gt_masks", "dt_masks", *OPTIONS,
    )  # fmt: skip
    plain_inputs = ("gt", "dt")
    is_data_set = True
    half_roundings = 1
    has_classes = True
    is_matched = True

    def list_results(self, oracle: Oracle) -> list[str]:
        return [*oracle.figures, "per_class", *COUNTS]

    def pose_scene(self, scene: Scene, rng: Random) -> Problem:
        scores = [detection.score for detection in scene.detections[:3]]
        return Problem(self.name, scene, score_threshold=rng.choice([None, *scores]))

    def list_free_settings(self, variant: Variant) -> dict[str, list[str]]:
        is_free = "A2" in variant.protocol.unspecified and variant.value("class_without_objects") == "skipped"
        listed = list(dict.fromkeys([variant.value("per_class_undefined"), "zero"]))
        absent = {"class_without_objects": ABSENT_CLASS, "per_class_undefined": listed}
        if "Q6" in variant.protocol.unspecified and variant.protocol.zero_if_detected:
            return absent | {"class_without_objects": ["zero-if-detected", "zero"]}
        return list_free_grids(variant) | (absent if is_free else {})

    def find_close_calls(self, problem: Problem, oracle: Oracle) -> list[CloseCall]:
        return [
            *find_close_overlaps(problem, oracle, oracle.iou_thresholds),
            *find_close_sizes(problem, oracle),
        ]

    def compute_answer(self, problem: Problem, oracle: Oracle, names: Collection[str]) -> Answer:
        """The named figures. `per_class` is the protocol's first figure for each class."""
        first = next(iter(oracle.figures))
        needed = dict.fromkeys(first if name == "per_class" else name for name in names)
        threshold = -inf if problem.score_threshold is None else problem.score_threshold
        figures, rows = evaluate_with(oracle, problem.scene, needed, threshold)
        return {
            name: {label: row[first] for label, row in rows.items()} if name == "per_class" else figures[name]
            for name in names
        }

    def ask_target(self, call: Call, ask: Callable[[Problem], Answer]) -> Answer:
        """The figures. A target that takes one IoU threshold is asked at each, and its figures averaged."""
        if "iou_threshold" not in call.names:
            return ask(call.problem)
        oracle = call.variant.protocol
        at = {t: ask(replace(call.problem, iou_threshold=t)) for t in oracle.iou_thresholds}
        answer: Answer = {}
        for name in dict.fromkeys(name for figures in at.values() for name in figures):
            values = [figures.get(name) for figures in at.values()]
            answer[name] = values[0] if name in COUNTS else average_results(values)
        for name, figure in oracle.figures.items():
            if figure.threshold in at and (name in answer or (figure.kind in answer and len(at) > 1)):
                answer[name] = at[figure.threshold].get(name if name in answer else figure.kind)
        return answer

    def parse_result(self, result: Any, call: Call) -> Answer:
        return read_figures(result, call)

    def derive_answer(self, problem: Problem, variant: Variant) -> Iterator[str]:
        scene, oracle, _ = prepared = self.prepare_problem(problem, variant.protocol)
        yield from derive_ranks(problem, prepared)
        yield "Curves (T a hit, F a false positive, - ignored):"
        yield from list(derive_curves(scene, oracle)) or ["  None: there is nothing to find (A6)."]
        yield from (f"Then: {option.says}" for option in variant.options if option.follows_matching)
        figures = self.compute_answer(problem, oracle, oracle.figures).items()
        means = [f"{name} {write_fraction(value)}" for name, value in figures if isinstance(value, Fraction)]
        yield f"Means (A1, A4, A5): {', '.join(means) or 'undefined'}."
        if problem.score_threshold is not None:
            counts = [
                f"{n} {write_value(v)}" for n, v in self.compute_answer(problem, oracle, COUNTS).items()
            ]
            yield f"At scores from {write_number(problem.score_threshold)} (P1): {', '.join(counts)}."


class EvaluateMaps(Evaluate):
    """Semantic segmentation, in which nothing is ranked or matched."""

    class_figure = "IoU"
    has_scores = False
    has_hazards = False
    is_matched = False

    def list_results(self, oracle: Oracle) -> list[str]:
        return [*oracle.figures, "per_class"]

    def find_close_calls(self, problem: Problem, oracle: Oracle) -> list[CloseCall]:
        return []

    def derive_answer(self, problem: Problem, variant: Variant) -> Iterator[str]:
        oracle = variant.protocol
        right, true, predicted = count_pixels(oracle.prepare(problem.scene))
        for label, name in problem.scene.classes.items():
            if union := true[label] + predicted[label] - right[label]:
                counts = f"{true[label]} true pixels, {predicted[label]} predicted, {right[label]} both"
                yield f"{name}: {counts}; IoU {Fraction(right[label], union)} (L1)."
        yield from (f"Then: {option.says}" for option in variant.options if option.follows_matching)
        figures = self.compute_answer(problem, oracle, oracle.figures)
        yield ", ".join(f"{name} {write_value(value)}" for name, value in figures.items()) + "."
