"""The task matching: the boxes of one image and class go in, and a flag for each detection comes out."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from gmpy2 import mpq

from detoracle.departures.setting import Oracle
from detoracle.departures.variant import Variant
from detoracle.problem import Answer, Problem, make_scene
from detoracle.reference.matching import TRUE_POSITIVE
from detoracle.reference.protocols import VOC2010
from detoracle.reference.scene import Scene

from .close_calls import CloseCall, find_close_overlaps
from .derivation import derive_ranks
from .results import read_integers
from .task import Call, Task, merge_images
from .trace import Prepared

MOST_DETECTIONS = 100  # Whether matching alone has a cap is nobody's rule.


class Matching(Task):
    name = "matching"
    inputs = plain_inputs = ("gt_boxes", "dt_boxes", "dt_scores", "iou_threshold")
    result = "matched"
    result_source = "np.ravel(result).astype(bool)"
    is_matched = True
    thresholds = ("0.5", "0.5", "0.75", "0.6", "0.25", "0.9")

    def pose_scene(self, scene: Scene, rng: Random) -> Problem:
        objects, detections = merge_images(scene)
        scene = make_scene(objects, [replace(d, label=1) for d in detections[-MOST_DETECTIONS:]])
        return self.pose_boxes(scene, rng)

    def find_close_calls(self, problem: Problem, oracle: Oracle) -> list[CloseCall]:
        return list(find_close_overlaps(problem, oracle, [problem.iou_threshold]))

    def prepare_problem(self, problem: Problem, oracle: Oracle) -> Prepared:
        """The problem under an oracle with its one threshold, no cap and no sizes."""
        thresholds = (mpq(problem.iou_threshold),)
        bare = replace(oracle, iou_thresholds=thresholds, max_dets=None, size_ranges=VOC2010.size_ranges)
        return super().prepare_problem(problem, oracle)._replace(protocol=bare)

    def compute_answer(self, problem: Problem, oracle: Oracle, names: Collection[str]) -> Answer:
        decisions = self.prepare_problem(problem, oracle).list_decisions()
        hits = {decision.detection.id for decision in decisions if decision.outcome == TRUE_POSITIVE}
        return {self.result: [index in hits for index in range(len(problem.scene.detections))]}

    def parse_result(self, result: Any, call: Call) -> Answer:
        count = len(call.problem.scene.detections)
        return {self.result: [*map(bool, read_integers(result, f"{count} flags", range(2), count))]}

    def derive_answer(self, problem: Problem, variant: Variant) -> Iterator[str]:
        return derive_ranks(problem, self.prepare_problem(problem, variant.protocol))
