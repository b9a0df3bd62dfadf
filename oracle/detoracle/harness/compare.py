"""Whether an answer is right."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from detoracle.departures.variant import Variant
from detoracle.formats.problem import Answer, Problem
from detoracle.suite.answers import answer


def same(a: Any, b: Any, tolerance: float) -> bool:
    """A figure or a class that is absent is undefined."""
    if isinstance(a, dict) or isinstance(b, dict):
        a, b = a or {}, b or {}
        return all(same(a.get(key), b.get(key), tolerance) for key in {*a, *b})
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(same(x, y, tolerance) for x, y in zip(a, b, strict=True))
    if a is None or b is None:
        return a in (None, -1) and b in (None, -1)
    return bool(abs(float(a) - float(b)) <= tolerance)


def flat(answer: Answer, names: Collection[str]) -> dict[str, Any]:
    """The named figures, with one for each class in place of `per_class`."""
    figures = {name: value for name, value in answer.items() if name in names}
    classes = figures.pop("per_class", None) or {}
    return figures | {f"AP of class {label}": value for label, value in classes.items()}


@dataclass(frozen=True)
class Judge:
    names: tuple[str, ...]  # The figures that are compared.
    tolerance: float

    def expected(
        self, problem: Problem, variant: Variant, actual: Answer, names: Collection[str] = ()
    ) -> Answer:
        if problem.task == "nms" and "kept" in actual:
            # N5: if any order of tied scores gives the kept boxes, then the order that puts them first does.
            detections, kept = problem.scene.detections, set(actual["kept"])
            order = sorted(range(len(detections)), key=lambda index: index not in kept)
            reordered = answer(problem.with_scene(detections=[detections[index] for index in order]), variant)
            return {"kept": sorted(order[index] for index in reordered["kept"])}
        return answer(problem, variant, names or self.names)

    def differing(self, expected: Answer, actual: Answer) -> list[str]:
        counted = ("TP", "FP", "FN", "kept", "matched")
        return [
            name
            for name in self.names
            if name in expected
            and not same(expected[name], actual.get(name), 0 if name in counted else self.tolerance)
        ]

    def wrong(
        self, problem: Problem, variant: Variant, actual: Answer, names: Collection[str] = ()
    ) -> list[str]:
        return self.differing(self.expected(problem, variant, actual, names), actual)
