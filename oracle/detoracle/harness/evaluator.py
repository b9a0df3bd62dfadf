"""One task of a target: a problem goes in, an answer or an error comes out."""

import shutil
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from detoracle.departures.variant import Variant
from detoracle.errors import Failure
from detoracle.harness.channels import Asks, Channel
from detoracle.harness.inputs import InputWriter
from detoracle.harness.target_view import ARRAYS, view_problem
from detoracle.harness.uses import AT_ONCE, Step, Use
from detoracle.problem import HALF_EPSILONS, Answer, Problem, Skipped, TaskName
from detoracle.suite.admission import admit_problem
from detoracle.tasks import find_task, fit_problem
from detoracle.tasks.keys import Key, name_keys
from detoracle.tasks.options import OPTIONS, is_class_agnostic
from detoracle.tasks.results import spell_undefined
from detoracle.tasks.task import Call, Task
from detoracle.tasks.wiring import Wiring, find_tolerance

DEFAULT_TIMEOUT = 30.0
MOST_KEYS = 100
LARGE = 100  # By `estimate_work`. A whole suite's inputs from this size take about half of its time.
FEW_LARGE = 20  # Up to this many take less time than a spare process needs to start.


class Reply(NamedTuple):
    answer: Answer
    failure: Failure | None = None
    keys: tuple[tuple[Key, str | None], ...] = ()  # The first few of a dict, each with its figure.
    undefined: str = "undefined"  # How it wrote the figures that are None in the answer.


def estimate_work(problem: Problem) -> int:
    """The number of its boxes, and of its pairs of an image and a class."""
    return problem.size() + len(problem.scene.images) * len(problem.scene.classes)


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
    use: Use = AT_ONCE  # How it is called, if it is a class.
    is_widened: bool = False  # Whether it gets numbers of half precision in arrays of float32.

    @property
    def record(self) -> Task:
        return find_task(self.task, self.variant.protocol)

    @property
    def tolerance(self) -> float:
        decimals = self.channel.decimals if self.wiring.decimals is None else self.wiring.decimals
        epsilon = HALF_EPSILONS.get(self.wiring.dtype, 0) if ARRAYS.intersection(self.names) else 0
        return find_tolerance(decimals, self.wiring.percent) + self.record.half_roundings * epsilon

    @property
    def takes_thresholds(self) -> bool:
        """Whether it is asked for its figures at each IoU threshold in turn."""
        return self.record.is_data_set and "iou_threshold" in self.names

    def is_given(self, name: str) -> bool:
        """Whether it gets this input. Until `--set` changes an option, None leaves the target its default."""
        if name not in OPTIONS or name not in self.asks.optional:
            return name in self.names
        option = OPTIONS[name]
        if option.setting in self.variant.list_unsuited():
            return False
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
        call, results = Call(problem, self.variant, self.names, self.wiring), list[Any]()

        def ask_once(part: Problem) -> Answer:
            results.append(result := self.call_target(part))
            return self.record.parse_result(result, call._replace(problem=part))

        try:
            answer = self.record.ask_target(call, ask_once)
        except Failure as failure:
            return Reply({}, failure)
        keys = (name_keys(result, call).items() for result in results if isinstance(result, dict))
        return Reply(
            answer, None, tuple(islice(dict(chain(*keys)).items(), MOST_KEYS)), spell_undefined(results)
        )

    def choose_parallel(self, problems: Sequence[Problem]) -> tuple["Evaluator", Sequence[int]]:
        """Who answers in the background, and the indices of its problems. No number of cores changes them."""
        if self.channel.jobs > 1:
            return self, range(len(problems))
        large = [index for index, problem in enumerate(problems) if estimate_work(problem) >= LARGE]
        if self.channel.open_spare and len(large) > FEW_LARGE:
            return replace(self, channel=self.channel.open_spare()), large
        return self, []

    def ask_all(
        self, problems: Sequence[Problem], meanwhile: Callable[[Problem], None] = lambda problem: None
    ) -> Iterator[Reply]:
        """The replies in order. `meanwhile` may be called on a problem while the target works on it."""
        (other, indices), pool = self.choose_parallel(problems), ThreadPoolExecutor(self.channel.jobs)
        futures = {index: pool.submit(other.ask, problems[index]) for index in indices}
        try:
            for index, problem in enumerate(problems):
                self.channel.meanwhile = partial(meanwhile, problem)
                if index in futures:
                    meanwhile(problem)
                yield futures[index].result() if index in futures else self.ask(problem)
        finally:
            self.channel.meanwhile = None
            pool.shutdown(wait=False, cancel_futures=True)
            if other is not self:
                other.channel.kill()

    def write_inputs(self, writer: InputWriter, names: Iterable[str]) -> dict[str, Any]:
        return {name: writer.write_input(name) for name in names if self.is_given(name)}

    def write_step(self, writer: InputWriter, step: Step) -> dict[str, Any]:
        parameters = self.asks.methods[step.call].parameters
        written = {"call": step.call, "metric": step.metric, "may_fail": step.may_fail}
        if step.other is not None:  # Keras and TorchEval merge a list of `metrics`.
            return written | {"other": step.other, "in_list": parameters[:1] in (["metrics"], ["others"])}
        select = writer.copy_images if step.has_new_ids else writer.select_images
        batch = writer if step.images is None else select(step.images)
        return written | {"inputs": self.write_inputs(batch, parameters)}

    def write_request(self, writer: InputWriter) -> dict[str, Any]:
        request: dict[str, Any] = {"task": self.task}
        if self.asks.methods:
            request["steps"] = [
                self.write_step(writer, step) for step in self.use.list_steps([*writer.images])
            ]
        else:
            request["inputs"] = self.write_inputs(writer, self.names)
        dtype = writer.problem.dtype or "float64"
        request["dtype"] = "float32" if self.is_widened and dtype in HALF_EPSILONS else dtype
        if writer.geometry.replaces_box:
            request["box_columns"] = writer.count_box_columns()
        return request if self.wiring.arrays == "numpy" else request | {"arrays": self.wiring.arrays}

    def call_target(self, problem: Problem) -> Any:
        """The target's result as it comes, or Failure."""
        writer = InputWriter(problem, self.wiring, self.scratch, self.variant)
        timeout = DEFAULT_TIMEOUT + estimate_work(problem) // 1000
        try:
            return self.channel.call(self.write_request(writer), self.timeout or timeout)
        except Failure as failure:
            if writer.has_files:  # Reports must not vary from run to run.
                failure.args = (str(failure).replace(str(writer.folder), "..."),)
            raise
        finally:
            if writer.has_files:
                shutil.rmtree(writer.folder, ignore_errors=True)
