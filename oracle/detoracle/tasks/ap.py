"""The task ap: recalls and precisions go in, and their AP comes out."""

from collections.abc import Collection, Iterator
from random import Random
from typing import Any

from detoracle.departures.numbers import to_fraction
from detoracle.departures.setting import Oracle
from detoracle.departures.variant import Variant
from detoracle.problem import Answer, Problem, find_curve, make_ranked_scene
from detoracle.reference.protocols import VOC2007
from detoracle.reference.scene import Scene
from detoracle.wording import count_noun

from .derivation import derive_integral, summarise_outcomes
from .figures import read_figure
from .task import Call, Task


def list_free_grids(variant: Variant) -> dict[str, list[str]]:
    """P5: the known roundings of VOC's eleven recall points, unless the user has chosen a grid."""
    is_free = "P5" in variant.protocol.unspecified and variant.protocol.integration == VOC2007.integration
    return {"strict_recall_points": ["0.3,0.6,0.7", "0.3", "none"]} if is_free else {}


class Ap(Task):
    name = "ap"
    inputs = plain_inputs = ("recall", "precision")
    result = "AP"
    is_curve = True

    def pose_scene(self, scene: Scene, rng: Random) -> Problem:
        objects = {(obj.image, obj.label, obj.box) for obj in scene.objects}
        ranking = sorted(scene.detections, key=lambda d: -d.score)
        hits = [(d.image, d.label, d.box) in objects or rng.random() < 0.2 for d in ranking]
        outcomes = "".join("T" if hit else "F" for hit in hits)
        return Problem(self.name, make_ranked_scene(outcomes, max(sum(hits), len(scene.objects))))

    def list_free_settings(self, variant: Variant) -> dict[str, list[str]]:
        return list_free_grids(variant)

    def compute_answer(self, problem: Problem, oracle: Oracle, names: Collection[str]) -> Answer:
        return {self.result: to_fraction(oracle.integrate(find_curve(problem)))}

    def parse_result(self, result: Any, call: Call) -> Answer:
        return {self.result: read_figure(self.result, result, call.wiring)}

    def describe_scene(self, problem: Problem) -> list[str]:
        curve = find_curve(problem)
        return [f"ranks {summarise_outcomes(curve)}, with {count_noun(curve.objects, 'object')} to find"]

    def derive_answer(self, problem: Problem, variant: Variant) -> Iterator[str]:
        curve = find_curve(problem)
        integral = derive_integral(curve, variant.protocol)
        yield f"{summarise_outcomes(curve)}, with {curve.objects} objects: {integral} (P4)."
