"""One task of a target: a problem goes in, an answer or an error comes out."""

import shutil
from collections.abc import Hashable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from detoracle.departures.variant import Variant
from detoracle.errors import Failure
from detoracle.harness.channels import Asks, Channel
from detoracle.harness.inputs import InputWriter
from detoracle.harness.target_view import view_problem
from detoracle.problem import Answer, Problem, Skipped, TaskName
from detoracle.suite.admission import admit_problem
from detoracle.tasks import find_task, fit_problem
from detoracle.tasks.options import OPTIONS, is_class_agnostic
from detoracle.tasks.results import spell_undefined
from detoracle.tasks.task import Call, Task
from detoracle.tasks.wiring import Wiring, find_tolerance

DEFAULT_TIMEOUT = 30.0
MOST_KEYS = 100


class Reply(NamedTuple):
    answer: Answer
    failure: Failure | None = None
    keys: tuple[str, ...] = ()  # The first few of the result, if that was a dict, as the target spells them.
    undefined: str = "undefined"  # How it wrote the figures that are None in the answer.


@dataclass(frozen=True)
class Evaluator:
    channel: Channel
    task: TaskName
    names: tuple[str, ...]  # The inputs that it asks for.
    variant: Variant  # What it claims to compute.
    wiring: Wiring
    scratch: Path
    timeout: float | None = None
    without: tuple[str, ...] = ()  # The features that it is not to be given.
    counts: bool = True  # False if it is known to return none.
    known: Mapping[Hashable, Answer] = field(default_factory=dict, compare=False)  # From `Run.list_answers`.
    asks: Asks = field(default_factory=Asks, compare=False)  # As its greeting has them.
    adapter: str = ""  # Its name, if it is a built-in one.

    @property
    def record(self) -> Task:
        return find_task(self.task, self.variant.protocol)

    @property
    def tolerance(self) -> float:
        decimals = self.channel.decimals if self.wiring.decimals is None else self.wiring.decimals
        return find_tolerance(decimals, self.wiring.percent)

    @property
    def takes_thresholds(self) -> bool:
        """Whether it is asked for its figures at each IoU threshold in turn."""
        return self.record.is_data_set and "iou_threshold" in self.names

    def is_given(self, name: str) -> bool:
        """Whether it gets this input. Until `--set` changes an option, None leaves the target its default."""
        if name not in OPTIONS or name not in self.asks.optional:
            return name in self.names
        option = OPTIONS[name]
        is_none = name in self.asks.nullable or option.read(self.variant) is None
        return option.setting in dict(self.variant.settings) or not is_none

    def view(self, problem: Problem, own: bool = True) -> Problem | Skipped:
        """The problem as far as its inputs carry it. Unless it is our `own`, its images keep their sizes."""
        if self.record.thresholds and "iou_threshold" not in self.names:
            problem = replace(problem, iou_threshold=self.variant.protocol.iou_thresholds[0])
        if not self.counts:
            problem = replace(problem, score_threshold=None)
        if "class_agnostic" in self.names and is_class_agnostic(self.variant):
            # Some libraries merge class by class, and some as listed. In this order, ties go alike in both.
            scene, label = problem.scene, attrgetter("label")
            problem = problem.with_scene(
                objects=sorted(scene.objects, key=label), detections=sorted(scene.detections, key=label)
            )
        fitted = fit_problem(problem, self.variant.protocol, own)
        return fitted and view_problem(fitted, self.names, self.wiring, own)

    def admit(self, problem: Problem, own: bool = True) -> Problem | Skipped:
        """Its view of the problem, if it may be judged on that."""
        return admit_problem(problem, self.variant, self.without, partial(self.view, own=own))

    def ask(self, problem: Problem) -> Reply:
        """Its reply to a problem, which must come from `view` or `admit`."""
        call, keys, results = Call(problem, self.variant, self.names, self.wiring), list[str](), list[Any]()

        def ask_once(part: Problem) -> Answer:
            results.append(result := self.call_target(part))
            keys.extend(islice(result, MOST_KEYS) if isinstance(result, dict) else ())
            return self.record.parse_result(result, call._replace(problem=part))

        try:
            answer = self.record.ask_target(call, ask_once)
        except Failure as failure:
            return Reply({}, failure)
        return Reply(answer, None, tuple(dict.fromkeys(keys)), spell_undefined(results))

    def ask_all(self, problems: Sequence[Problem]) -> Iterator[Reply]:
        if self.channel.jobs == 1:
            yield from map(self.ask, problems)
            return
        pool = ThreadPoolExecutor(self.channel.jobs)
        try:
            yield from pool.map(self.ask, problems)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def call_target(self, problem: Problem) -> Any:
        """The target's result as it comes, or Failure."""
        writer, scene = InputWriter(problem, self.wiring, self.scratch, self.variant), problem.scene
        # Without --timeout, each box, and each class in each image, adds a millisecond.
        timeout = DEFAULT_TIMEOUT + (problem.size() + len(scene.images) * len(scene.classes)) // 1000
        try:
            inputs = {name: writer.write_input(name) for name in self.names if self.is_given(name)}
            request = {"task": self.task, "inputs": inputs, "dtype": problem.dtype or "float64"}
            return self.channel.call(request, self.timeout or timeout)
        except Failure as failure:
            if writer.has_files:  # Reports must not vary from run to run.
                failure.args = (str(failure).replace(str(writer.folder), "..."),)
            raise
        finally:
            if writer.has_files:
                shutil.rmtree(writer.folder, ignore_errors=True)
