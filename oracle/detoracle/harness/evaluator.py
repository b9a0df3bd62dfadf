"""One task of a target: a problem goes in, an answer or an error comes out."""

import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from detoracle.departures.variant import COUNTS, Variant
from detoracle.formats.forms import in_form
from detoracle.formats.problem import Answer, Problem, Task
from detoracle.harness.channels import Channel, Failure
from detoracle.harness.inputs import INPUTS, View
from detoracle.harness.results import mean_of, read_result
from detoracle.harness.seen import as_seen
from detoracle.harness.wiring import Wiring, tolerance_at

DEFAULT_TIMEOUT = 30.0
MOST_KEYS = 100


class Reply(NamedTuple):
    answer: Answer
    failure: Failure | None = None


@dataclass(frozen=True)
class Evaluator:
    channel: Channel
    task: Task
    names: tuple[str, ...]  # The inputs that it asks for.
    variant: Variant  # What it claims to compute.
    wiring: Wiring
    scratch: Path
    timeout: float | None = None
    without: tuple[str, ...] = ()  # The features that it is not to be given.
    counts: bool = True  # False if it is known to return none.
    keys: dict[str, None] = field(default_factory=dict, compare=False)  # The first few of its results.

    @property
    def tolerance(self) -> float:
        decimals = self.channel.decimals if self.wiring.decimals is None else self.wiring.decimals
        return tolerance_at(decimals, self.wiring.percent)

    @property
    def takes_thresholds(self) -> bool:
        return self.task == "evaluate" and "iou_threshold" in self.names

    def seen(self, problem: Problem, own: bool = True) -> Problem | None:
        if self.task in ("nms", "matching") and "iou_threshold" not in self.names:
            problem = replace(problem, iou_threshold=self.variant.protocol.iou_thresholds[0])
        if not self.counts:
            problem = replace(problem, score_threshold=None)
        formed = in_form(problem, self.variant.protocol, own)
        return formed and as_seen(formed, self.names, self.wiring, own)

    def ask(self, problem: Problem) -> Reply:
        """The problem must be as `seen`."""
        try:
            if self.takes_thresholds:
                return Reply(self.at_each_threshold(problem))
            if "a" in self.names or "b" in self.names:
                return Reply(self.pair_by_pair(problem))
            return Reply(self.call(problem))
        except Failure as failure:
            return Reply({}, failure)

    def ask_all(self, problems: Sequence[Problem]) -> Iterator[Reply]:
        if self.channel.jobs == 1:
            yield from map(self.ask, problems)
            return
        pool = ThreadPoolExecutor(self.channel.jobs)
        try:
            yield from pool.map(self.ask, problems)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def call(self, problem: Problem) -> Answer:
        view = View(problem, self.wiring, self.scratch, self.variant)
        # Without --timeout, each box, and each class in each image, adds a millisecond.
        scene = problem.scene
        timeout = (
            self.timeout
            or DEFAULT_TIMEOUT + (problem.size() + len(scene.images) * len(scene.classes)) // 1000
        )
        try:
            inputs = {name: INPUTS[self.task][name](view) for name in self.names}
            request = {"task": self.task, "inputs": inputs, "dtype": problem.dtype or "float64"}
            result = self.channel.call(request, timeout)
            if isinstance(result, dict) and len(self.keys) < MOST_KEYS:
                self.keys.update(dict.fromkeys(islice(result, MOST_KEYS)))
            return read_result(result, problem, self.names, self.wiring, self.variant)
        except Failure as failure:
            if view.has_files:  # Reports must not vary from run to run.
                failure.args = (str(failure).replace(str(view.folder), "..."),)
            raise
        finally:
            if view.has_files:
                shutil.rmtree(view.folder, ignore_errors=True)

    def at_each_threshold(self, problem: Problem) -> Answer:
        protocol = self.variant.protocol
        at = {t: self.call(replace(problem, iou_threshold=t)) for t in protocol.iou_thresholds}
        answer: Answer = {}
        for name in dict.fromkeys(name for figures in at.values() for name in figures):
            values = [figures.get(name) for figures in at.values()]
            answer[name] = values[0] if name in COUNTS else mean_of(values)
        for name, figure in protocol.figures.items():
            if figure.threshold in at and (name in answer or (figure.kind in answer and len(at) > 1)):
                answer[name] = at[figure.threshold].get(name if name in answer else figure.kind)
        return answer

    def pair_by_pair(self, problem: Problem) -> Answer:
        pairs = [
            [problem.with_scene(objects=[obj], detections=[d]) for d in problem.scene.detections]
            for obj in problem.scene.objects
        ]
        return {"iou": [[self.call(pair)["iou"][0][0] for pair in row] for row in pairs]}
