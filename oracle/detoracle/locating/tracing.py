"""The host's side of adapters/tracer.py."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.harness.channels import Channel, read_result
from detoracle.harness.evaluator import DEFAULT_TIMEOUT, Evaluator, Reply
from detoracle.harness.targets import Target, connect_target
from detoracle.problem import Problem

SLOWDOWN = 5  # Of traced code, at worst. The timeout grows by as much.
Place = tuple[str, int]  # An absolute path, and a line.
Step = tuple[str, int, int]  # A path, and two lines that ran in turn. 0 is a function's entry or exit.


class Traced(Channel):
    """The tracer's channel. It adds its keys to each request, and gathers the steps that come back."""

    def __init__(self, inner: Channel, keys: Mapping[str, Any]) -> None:
        self.inner: Channel = inner.inner if isinstance(inner, Traced) else inner
        self.hello, self.keys, self.steps = inner.hello, keys, set[Step]()

    def call(self, request: dict[str, Any], timeout: float) -> Any:
        if "edit" in self.keys:
            return self.inner.call({**request, **self.keys}, timeout)
        result = self.inner.call({**request, **self.keys}, timeout * SLOWDOWN)
        self.steps.update(map(tuple, result["steps"]))
        return read_result(result["reply"])

    def kill(self) -> None:
        self.inner.kill()


def list_places(steps: set[Step]) -> set[Place]:
    return {(path, line) for path, _, line in steps if line}


def trace_problem(evaluator: Evaluator, problem: Problem) -> tuple[Reply, set[Step]]:
    channel = Traced(evaluator.channel, {"trace": "all"})
    return replace(evaluator, channel=channel).ask(problem), channel.steps


def list_own_files(evaluator: Evaluator) -> list[str]:
    assert isinstance(evaluator.channel, Traced)
    return list(evaluator.channel.inner.call({"task": evaluator.task, "files": True}, DEFAULT_TIMEOUT))


@contextmanager
def connect_traced(target: Target, variant: Variant) -> Iterator[list[Evaluator]]:
    """As `connect_target`, but the evaluators share a `Traced` channel, which learns each line that runs."""
    if target.is_command():
        raise InputError("--locate needs a Python target, such as file.py:function.")
    with TemporaryDirectory(prefix="detoracle-") as folder:
        if not isinstance(source := target.source, str):
            from detoracle.locating.shipping import ship_function

            source = ship_function(source, Path(folder))
        with connect_target(replace(target, source=source, worker="tracer.py"), variant) as evaluators:
            channel = Traced(evaluators[0].channel, {"trace": "new"})
            yield [replace(evaluator, channel=channel) for evaluator in evaluators]
