"""Boxes in a federated data set, which says for each image which classes were looked for."""

from collections.abc import Set
from dataclasses import replace
from random import Random
from typing import Any

from detoracle.problem import Problem, Skipped, rename_coverage
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.scene import Scene

from .boxes import InDocuments


def find_coverage(scene: Scene) -> Coverage:
    """The scene's coverage. If it has none, a class is absent from the images that have no object of it."""
    listed = rename_coverage(scene, {i: i for i in scene.images}, {c: c for c in scene.classes})
    absent = {(d.image, d.label) for d in scene.detections} - {(o.image, o.label) for o in scene.objects}
    return listed or Coverage(frozenset(absent), frozenset(), {})


class Federated(InDocuments):
    name = "federated"
    has_coverage = True

    def takes_inputs(self, names: Set[str]) -> bool:
        return bool(names & {"gt", "gt_file"})

    def fit_problem(self, problem: Problem, protocol: Any, own: bool) -> Problem | Skipped:
        if any(d.score <= protocol.scores_above for d in problem.scene.detections):
            return Skipped(f"a score that is not above {protocol.scores_above}")
        return problem.with_scene(coverage=find_coverage(problem.scene))

    def invent_shapes(self, scene: Scene, protocol: Any, rng: Random) -> Scene:
        present = {(o.image, o.label) for o in scene.objects}
        absent = {(d.image, d.label) for d in scene.detections} - present
        negative = frozenset(pair for pair in sorted(absent) if rng.random() < 0.5)
        partial = frozenset(pair for pair in sorted(present) if rng.random() < 0.25)
        frequencies = {label: rng.choice("rcf") for label in scene.classes}
        return replace(scene, coverage=Coverage(negative, partial, frequencies))

    def find_frequency(self, protocol: Any, figure: str) -> str:
        return str(protocol.frequencies.get(figure, "all"))
