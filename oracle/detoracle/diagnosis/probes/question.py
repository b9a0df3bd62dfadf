"""What a question is, and the tools with which it makes its probes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from detoracle.departures import SETTINGS
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import Evidence, Observation
from detoracle.formats.cases import Case
from detoracle.problem import Problem
from detoracle.reference.scene import Scene
from detoracle.tasks.task import Task

Change = dict[str, str]  # Values, by setting.
MOST_ASKED = 130  # In one bisection: enough for twenty thresholds, and an end to one that never settles.


@dataclass
class Bench:
    """One question's view of the evaluator: one figure, under the findings so far."""

    evidence: Evidence
    variant: Variant
    name: str
    observations: list[Observation] = field(default_factory=list)  # What an answer must explain.

    @property
    def task(self) -> Task:
        return self.evidence.run.evaluator.record

    @property
    def threshold(self) -> float:
        """The lowest IoU threshold."""
        return float(self.variant.protocol.iou_thresholds[0])

    def pose(self, scene: Scene) -> Problem:
        return Problem(self.evidence.run.evaluator.task, scene, self.variant.protocol.iou_thresholds[0])

    def ask(self, scene: Scene, caption: str = "") -> Observation | None:
        """The evaluator's answer, which the question must then explain."""
        if seen := self.evidence.ask(self.pose(scene), caption):
            self.observations.append(seen)
        return seen

    def explains(self, variant: Variant, seen: Observation) -> bool:
        return not self.evidence.list_wrong(variant, seen, [self.name])

    def find_steps(
        self,
        ladder: Sequence[Any],
        build: Callable[[Any], Scene],
        caption: str = "",
        respond: Callable[[Observation], object] | None = None,
        first_only: bool = False,
    ) -> list[tuple[Any, Any]]:
        """The neighbouring rungs between which the response changes. The question must explain their answers.

        `build` makes the scene for a rung of the ladder. The response is the figure, or what `respond` reads
        from an answer. The evaluator is spared the bisection if it steps where the findings say that it will.
        """
        evidence, asked = self.evidence, dict[int, Observation | None]()
        read = respond or (lambda seen: seen.actual.get(self.name))

        def observe(rung: int) -> object:
            if rung not in asked:
                asked[rung] = evidence.ask(self.pose(build(ladder[rung])), caption.format(ladder[rung]))
            return (seen := asked[rung]) and read(seen)

        @cache
        def predict(rung: int) -> object:
            problem = self.pose(build(ladder[rung]))
            answer = evidence.compute(self.variant, problem, {}, evidence.names if respond else [self.name])
            return read(Observation(Case("probe", problem), problem, answer))

        def is_as_predicted(rung: int) -> bool:
            response, seen = observe(rung), asked[rung]
            return bool(
                seen and (response == predict(rung) if respond else self.explains(self.variant, seen))
            )

        steps = bisect_steps(predict, len(ladder), first_only)
        rungs = [0, len(ladder) - 1, *(rung for step in steps for rung in step)]
        if [rung for rung in rungs if not is_as_predicted(rung)]:
            steps = bisect_steps(observe, len(ladder), first_only)
        kept = [asked[rung] for rung in (*rungs, *(rung for step in steps for rung in step))]
        self.observations += [seen for seen in kept if seen]
        return [(ladder[low], ladder[high]) for low, high in steps if asked[low] and asked[high]]


def bisect_steps(respond: Callable[[int], object], rungs: int, first_only: bool) -> list[tuple[int, int]]:
    """The neighbouring rungs between which the response changes, as far as halving finds them."""
    responses: dict[int, object] = {}
    steps, spans = list[tuple[int, int]](), [(0, rungs - 1)]
    while spans and len(responses) < MOST_ASKED and not (first_only and steps):
        low, high = spans.pop()
        responses |= {rung: respond(rung) for rung in (low, high) if rung not in responses}
        if responses[low] != responses[high]:
            middle = (low + high) // 2
            steps += [(low, high)] if middle == low else []
            spans += [] if middle == low else [(middle, high), (low, middle)]
    return steps


def list_values(name: str) -> list[str]:
    return SETTINGS[name].list_known_values()


def combine(*names: str, most: int = 3, **values: Iterable[str]) -> Iterator[Change]:
    """Every change of up to `most` settings, smallest first. A bare name stands for all its known values."""
    choices: Mapping[str, Iterable[str]] = values | {name: list_values(name) for name in names}
    rows = product(*([None, *dict.fromkeys(each)] for each in choices.values()))
    changes = ({name: value for name, value in zip(choices, row, strict=True) if value} for row in rows)
    return iter(sorted((change for change in changes if 0 < len(change) <= most), key=len))


class Question(NamedTuple):
    """One decision of one stage. `probe` asks the evaluator, and returns the changes worth trying."""

    stage: str
    about: str  # It ends the sentence "No known rule explains ...".
    probe: Callable[[Bench], Iterable[Change]]
    setting: str  # The question is asked where this setting has a meaning.
    every_figure: bool = False  # Whether it also concerns the figures by size and by cap.
