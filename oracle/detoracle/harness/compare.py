"""Whether an answer is right."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from detoracle.departures.variant import COUNTS, Variant
from detoracle.problem import Answer, Problem, find_table
from detoracle.reference.scene import Number
from detoracle.suite.reduce import fingerprint
from detoracle.tasks import find_task


def is_close(a: object, b: object, tolerance: float) -> bool:
    """Whether two results or answers agree. A figure or a class that is absent is undefined."""
    if isinstance(a, Mapping) or isinstance(b, Mapping):
        a, b = find_table(a), find_table(b)
        return all(is_close(a.get(key), b.get(key), tolerance) for key in {*a, *b})
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(is_close(x, y, tolerance) for x, y in zip(a, b, strict=True))
    if isinstance(a, Number | int) and isinstance(b, Number | int):
        return abs(float(a) - float(b)) <= tolerance
    return a in (None, -1) and b in (None, -1)


def flatten_answer(answer: Answer, names: Collection[str]) -> dict[str, Any]:
    """The named figures, with one for each class in place of `per_class`."""
    figures = {name: value for name, value in answer.items() if name in names}
    classes = find_table(figures.pop("per_class", None))
    return figures | {f"AP of class {label}": value for label, value in classes.items()}


def name_question(problem: Problem, variant: Variant, names: Collection[str]) -> Hashable:
    """All that the figures of a data set depend on."""
    return fingerprint(problem), variant, *names


@dataclass(frozen=True)
class Judge:
    names: tuple[str, ...]  # The results that are compared.
    tolerance: float
    known: Mapping[Hashable, Answer] = field(default_factory=dict, compare=False)  # By `name_question`.
    ahead: Mapping[Hashable, Answer] = field(default_factory=dict, compare=False)  # By the very problem.

    def expected(
        self, problem: Problem, variant: Variant, actual: Answer, names: Collection[str] = ()
    ) -> Answer:
        """The right answer to hold this actual one to."""
        names = names or self.names
        if answer := self.ahead.get((problem, variant, *names)):
            return answer
        if self.known and (answer := self.known.get(name_question(problem, variant, names))):
            return answer
        oracle = variant.protocol
        return find_task(problem.task, oracle).expect_answer(problem, oracle, names, actual)

    def differing(self, expected: Answer, actual: Answer) -> list[str]:
        """The names of the results that differ. Counts must be equal."""
        return [
            name
            for name in self.names
            if name in expected
            and not is_close(expected[name], actual.get(name), 0 if name in COUNTS[:3] else self.tolerance)
        ]

    def wrong(
        self, problem: Problem, variant: Variant, actual: Answer, names: Collection[str] = ()
    ) -> list[str]:
        """The names of the results that are not the oracle's."""
        return self.differing(self.expected(problem, variant, actual, names), actual)
