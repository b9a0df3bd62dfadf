"""The task iou: two lists of boxes go in, and a matrix comes out. The objects are its rows."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from gmpy2 import mpq

from detoracle.departures.numbers import to_fraction
from detoracle.departures.setting import Oracle
from detoracle.departures.variant import Variant
from detoracle.geometry import find_geometry
from detoracle.problem import Answer, Problem, Skipped, has_empty_box, make_scene
from detoracle.reference.beyond.rotated import Rotated
from detoracle.reference.beyond.variants import enclose, measure_ciou
from detoracle.reference.overlap import Corners
from detoracle.reference.protocols import COCO
from detoracle.reference.scene import Scene

from .derivation import write_fraction
from .results import read_list, read_number
from .task import Call, Task, merge_images
from .wiring import TOLERANCE

ONE_PAIR = {"a", "b"}


class Iou(Task):
    name = "iou"
    inputs = ("a", "b", "boxes_a", "boxes_b", "iou_variant")
    plain_inputs = ("boxes_a", "boxes_b")
    result = "iou"
    result_source = "np.ravel(result)"
    headline = "mean best overlap"
    nouns = ("a =", "b =")
    has_scores = False

    def pose_scene(self, scene: Scene, rng: Random) -> Problem:
        """A small matrix, without the boxes that have no area, which are a hazard here."""
        objects, detections = merge_images(scene)
        rows = [obj for obj in objects if obj.box.width and obj.box.height]
        columns = [replace(d, label=1) for d in detections if d.box.width and d.box.height]
        return self.pose_boxes(make_scene(rows[:6], columns[:8]), rng)

    def list_hazards(self, problem: Problem) -> list[str]:
        hazards = {"H2": not problem.scene.objects, "H6": has_empty_box(problem.scene)}
        return [rule for rule, occurs in hazards.items() if occurs]

    def measure_matrix(self, problem: Problem, oracle: Oracle) -> list[list[Fraction]]:
        scene = self.prepare_problem(problem, oracle).scene
        overlaps = oracle.measure_overlaps(scene.detections, scene.objects)
        columns = [overlaps.get(detection, {}) for detection in scene.detections]
        return [[to_fraction(column.get(obj, mpq(0))) for column in columns] for obj in scene.objects]

    def compute_answer(self, problem: Problem, oracle: Oracle, names: Collection[str]) -> Answer:
        return {self.result: self.measure_matrix(problem, oracle)}

    def list_headline(self, problem: Problem, result: Any) -> list[Any]:
        return [max(row) for row in result if row]

    def ask_target(self, call: Call, ask: Callable[[Problem], Answer]) -> Answer:
        """The matrix. A target that takes one pair is asked for each."""
        problem, scene = call.problem, call.problem.scene
        if ONE_PAIR.isdisjoint(call.names):
            return ask(problem)
        pairs = [
            [problem.with_scene(objects=[a], detections=[b]) for b in scene.detections] for a in scene.objects
        ]
        return {self.result: [[ask(pair)[self.result] for pair in row] for row in pairs]}

    def parse_result(self, result: Any, call: Call) -> Answer:
        if not ONE_PAIR.isdisjoint(call.names):
            return {self.result: read_number(result)}
        rows, columns = len(call.problem.scene.objects), len(call.problem.scene.detections)
        if not (rows and columns) and result == []:
            result = [[]] * rows
        wanted = f"a matrix of {rows} x {columns}"
        matrix = [read_list(row, wanted, columns) for row in read_list(result, wanted, rows)]
        return {self.result: [[*map(read_number, row)] for row in matrix]}

    def derive_answer(self, problem: Problem, variant: Variant) -> Iterator[str]:
        scene, oracle, _ = self.prepare_problem(problem, variant.protocol)
        matrix = self.measure_matrix(problem, oracle)
        for (i, obj), (j, detection) in product(enumerate(scene.objects), enumerate(scene.detections)):
            a, b = oracle.find_region(obj), oracle.find_region(detection)
            areas = " and ".join(write_fraction(oracle.measure_area(region)) for region in (a, b))
            overlap = self.derive_overlap(a, b, write_fraction(matrix[i][j]), variant)
            yield f"Boxes {i} and {j} have areas {areas}, {overlap}."

    def derive_overlap(self, a: Corners, b: Corners, overlap: str, variant: Variant) -> str:
        return f"and share {write_fraction(variant.protocol.intersect(a, b))}: IoU {overlap} (O1)"


class IouVariant(Iou):
    """GIoU, DIoU and CIoU."""

    def check_input(self, problem: Problem) -> Problem | Skipped:
        return Skipped("a box without area") if has_empty_box(problem.scene) else problem  # V1

    def measure_matrix(self, problem: Problem, oracle: Oracle) -> list[list[Fraction]]:
        """The variant's matrix. For a box that a setting has flattened, the value is plain IoU."""
        scene = self.prepare_problem(problem, oracle).scene

        def measure(a: Corners, b: Corners) -> Fraction:
            assert oracle.iou_variant
            have_area = oracle.measure_area(a) and oracle.measure_area(b)
            return to_fraction(oracle.iou_variant(a, b) if have_area else COCO.measure_iou(a, b))

        columns = [*map(oracle.find_region, scene.detections)]
        return [[measure(a, b) for b in columns] for a in map(oracle.find_region, scene.objects)]

    def find_slack(self, oracle: Oracle) -> float:
        return 1e-6 if oracle.iou_variant is measure_ciou else 0

    def derive_overlap(self, a: Corners, b: Corners, overlap: str, variant: Variant) -> str:
        shared = write_fraction(variant.protocol.intersect(a, b))
        around = write_fraction(variant.protocol.measure_area(enclose(a, b)))
        return f"share {shared}, and lie in a box of {around}: {variant.value('iou_variant')} {overlap}"


class RotatedIou(Iou):
    """The IoU of rotated boxes, in which each pair has a tolerance of its own."""

    def expect_answer(
        self, problem: Problem, oracle: Oracle, names: Collection[str], actual: Answer
    ) -> Answer:
        """Q7: the exact matrix, with the actual value wherever that is within its pair's tolerance."""
        matrix: Any = self.measure_matrix(problem, oracle)
        given: Any = actual.get(self.result)
        scene, geometry = problem.scene, find_geometry(oracle)
        for (i, a), (j, b) in product(enumerate(scene.objects), enumerate(scene.detections)) if given else ():
            error = abs(given[i][j] - float(matrix[i][j])) if given[i][j] is not None else 0
            if TOLERANCE < error <= geometry.find_tolerance(a, b, oracle):
                matrix[i][j] = given[i][j]
        return {self.result: matrix}

    def find_slack(self, oracle: Oracle) -> float:
        return 1e-6


def find_iou(oracle: Oracle) -> Iou:
    if isinstance(oracle, Rotated):
        return RotatedIou()
    return IouVariant() if oracle.iou_variant else Iou()
