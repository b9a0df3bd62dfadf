"""From the text that names a target to a running evaluator for each of its tasks."""

import os
import re
import shlex
import shutil
import sys
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from detoracle.departures import SETTINGS
from detoracle.departures.variant import Variant
from detoracle.errors import Failure, InputError, refuse_unknown
from detoracle.geometry import GEOMETRIES, find_geometry
from detoracle.harness.adapters import Adapter, adapters
from detoracle.harness.channels import (
    STARTUP_SECONDS,
    Asks,
    Channel,
    Command,
    InProcess,
    Served,
    Server,
)
from detoracle.harness.evaluator import DEFAULT_TIMEOUT, Evaluator
from detoracle.harness.process import MARK, kill_marked
from detoracle.problem import TaskName
from detoracle.resources import shipped
from detoracle.tasks import EVALUATE, TASKS, parse_task, require_task
from detoracle.tasks.wiring import Wiring
from detoracle.wording import quote, quote_some

KINDS = "A target is an adapter, file.py:function, file.py:Class, module:function, 'cmd:...' or 'serve:...'"
Inputs = dict[TaskName, tuple[str, ...]]  # For each task, the names of the inputs to give.


@dataclass(frozen=True)
class Target:
    source: str | Callable[..., Any]
    task: TaskName | None = None
    wiring: Wiring = field(default_factory=Wiring)
    python: str | None = None
    packages: Sequence[str] = ()
    pattern: str | None = None
    timeout: float | None = None
    worker: str = "worker.py"  # The file in adapters/ that runs a Python target.

    OPTIONS = ("python", "packages", "pattern", "timeout")

    def __post_init__(self) -> None:
        if self.timeout is not None and not self.timeout > 0:
            raise InputError(f"The timeout must be above 0 seconds, not {self.timeout}.")

    def __str__(self) -> str:
        return self.source if isinstance(self.source, str) else getattr(self.source, "__name__", "function")

    def is_command(self) -> bool:
        return isinstance(self.source, str) and self.source.startswith(("cmd:", "serve:"))

    def adapter(self) -> Adapter | None:
        return (
            adapters().get(self.source.partition("==")[0].lower()) if isinstance(self.source, str) else None
        )

    def list_requirements(self) -> tuple[list[str], str]:
        """What to install for it, if anything, and the name of its adapter's library."""
        _, pinned, version = str(self).partition("==")
        if not ((adapter := self.adapter()) and (pinned or self.packages)):
            return list(self.packages), ""
        library, *others = adapter.packages
        return [*self.packages, library + pinned + version, *others], library

    def adapter_file(self) -> Path | None:
        name = str(self).partition("==")[0].lower().replace("-", "_")
        return shipped("adapters") / f"{name}_adapter.py" if self.adapter() else None


@contextmanager
def connect_target(target: Target, variant: Variant) -> Iterator[list[Evaluator]]:
    """An evaluator for each of the target's tasks. Its processes and files end with the block."""
    if variants := variant.list_other_functions():
        target = replace(target, task=target.task or parse_task(SETTINGS[variants[0]].tasks[0]))
    require_task(target.task or "evaluate", variant)
    adapter = target.adapter()
    if adapter and not (adapter := adapter.fit_protocol(variant.base)):
        served = " or ".join(cast(Adapter, target.adapter()).list_protocols())
        raise InputError(f"The adapter {target} cannot be given {variant.base}. Use --protocol {served}.")
    if not adapter:
        target.wiring.find_layout(find_geometry(variant.protocol))  # Refuses it before the target starts.
    if adapter and variant.protocol.decay:
        raise InputError(
            f"The adapter {target} has no Soft-NMS. Check a function that returns the final scores."
        )
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="detoracle-")))
        channel: Channel
        if isinstance(target.source, str):
            python = stack.enter_context(open_interpreter(target))
            mark = uuid.uuid4().hex
            stack.callback(kill_marked, mark)
            variables = make_variables(target, scratch) | {MARK: mark}
            channel = (open_channel := partial(make_channel, target, variant, python, variables))()
            if adapter and target.worker == Target.worker:  # A tracer must see every call.
                channel.open_spare = open_channel
        else:
            channel = InProcess(target.source)
        stack.callback(channel.kill)
        if isinstance(channel, Served):
            start_channel(channel, target)
        tasks = keep_possible_tasks(choose_tasks(channel, target), target, variant)
        yield [
            Evaluator(
                channel,
                task,
                names,
                variant,
                adapter.wiring(task, target.wiring) if adapter else target.wiring,
                scratch,
                target.timeout,
                tuple(adapter.without if adapter else ()),
                asks=list_offers(channel).get(task) or list_offers(channel)["*"],
                adapter=str(target) if adapter else "",
            )
            for task, names in tasks.items()
        ]
        channel.stop()


def keep_possible_tasks(tasks: Inputs, target: Target, variant: Variant) -> Inputs:
    """The tasks that the protocol has. Raises InputError if the inputs cannot carry its geometry."""
    geometry, names = find_geometry(variant.protocol), set(tasks.get(EVALUATE.name, ()))
    for other in GEOMETRIES.values():
        if other is not geometry and (asked := ", ".join(sorted(names & other.own_inputs))):
            raise InputError(f"{target} asks for inputs that need --protocol {other.own_protocol}: {asked}.")
    if not geometry.takes_inputs(names):
        raise InputError(f"Under {variant.base}, {target} must ask for {geometry.wanted_inputs}.")
    require_task(next((task for task in tasks if geometry.has_task(task)), next(iter(tasks))), variant)
    return {task: inputs for task, inputs in tasks.items() if geometry.has_task(task)}


def start_channel(channel: Served, target: Target) -> None:
    try:
        channel.start()
    except Failure as failure:
        message = f"{target} does not start: {str(failure).rstrip('.')}."
        adapter = target.adapter()
        if adapter and "ModuleNotFoundError" in message and "==" not in str(target) and not target.packages:
            install = shlex.join([target.python or "python", "-m", "pip", "install", *adapter.packages])
            message += (
                f"\nInstall it with: {install}\nOr use a cached environment: --with {adapter.packages[0]}"
            )
        elif adapter:
            message += f"\nThe oldest release that the adapter is tested with is {adapter.oldest}."
        raise InputError(message) from None


@contextmanager
def open_interpreter(target: Target) -> Iterator[str | None]:
    """The Python that the target asks for, by `python`, `packages` or a pinned release; else None."""
    packages, library = target.list_requirements()
    if packages:
        from detoracle.harness.environments import open_environment

        with open_environment(packages, target.python, library) as python:
            yield python
    elif not target.python:
        yield None
    elif found := shutil.which(target.python):
        yield os.path.abspath(found)  # Following its symlink would leave the virtual environment.
    else:
        raise InputError(f"{target.python}: cannot be run: there is no such program.")


def make_variables(target: Target, scratch: Path) -> dict[str, str]:
    """The environment variables of the target's processes. We read their output as UTF-8 on every system."""
    own = adapter.env if (adapter := target.adapter()) else {}
    variables = {name: value.format(scratch=scratch) for name, value in own.items()}
    return {**os.environ, "PYTHONIOENCODING": "utf-8:backslashreplace", **variables}


def make_channel(target: Target, variant: Variant, python: str | None, env: dict[str, str]) -> Channel:
    kind, _, rest = str(target).partition(":")
    if target.pattern and kind != "cmd":
        raise InputError("--pattern is for a 'cmd:' target.")
    if python:  # These would load this environment's packages into that one.
        env = {name: value for name, value in env.items() if name not in ("PYTHONPATH", "PYTHONHOME")}
    if kind not in ("cmd", "serve"):
        command = [python or sys.executable, *list_worker_arguments(target, variant)]
        return Served(command, env, max(STARTUP_SECONDS, target.timeout or 0))
    try:
        program, *arguments = split_command(rest)
    except ValueError as error:
        raise InputError(f"{target}: {error}.") from None
    if python:
        env["PATH"] = f"{Path(python).parent}{os.pathsep}{env.get('PATH', '')}"
        # Windows looks for a program on our PATH, not on the child's.
        is_python = program.removesuffix(".exe") in ("python", "python3")
        program = python if is_python else shutil.which(program, path=env["PATH"]) or program
    if kind == "cmd":
        return Command([program, *arguments], env, target.pattern, variant.protocol)
    return Server([program, *arguments], env, max(target.timeout or DEFAULT_TIMEOUT, 5))


def split_command(text: str) -> list[str]:
    """The words of a command, without their quotes. On Windows a backslash is no escape."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", "" if os.name == "nt" else "\\"
    if not (words := list(lexer)):
        raise ValueError("it names no program")
    return words


def list_worker_arguments(target: Target, variant: Variant) -> list[str]:
    """The worker's file, what it is to load, and the packages whose versions it reports."""
    if adapter := target.adapter():
        source = str(target.adapter_file())
        tasks = (adapter.fit_protocol(variant.base) or adapter).tasks
        functions = [f"{task}={adapter.find_function(task, variant.base)}" for task in tasks]
        reported = [*adapter.packages[:1], *target.packages]
    else:
        source, colon, function = str(target).rpartition(":")
        if not colon and function.endswith(".py"):
            raise InputError(f"{target}: name the function or class too, as in {target}:evaluate.")
        if not colon:
            raise refuse_unknown("adapter", function.partition("==")[0], adapters(), KINDS)
        if source.endswith(".py") and not Path(source).is_file():
            raise InputError(f"{source}: no such file.")
        functions, reported = [f"*={function}"], list(target.packages)
    names = [found[0] for text in reported if (found := re.match(r"\w[\w.-]*", text))]
    return [str(shipped("adapters") / target.worker), source, *functions, *names]


def list_offers(channel: Channel) -> dict[str, Asks]:
    return channel.hello.tasks or {"*": channel.hello}


def choose_tasks(channel: Channel, target: Target) -> Inputs:
    """Each task to check, with the inputs to give. A lone function has the task that it fits."""
    offered = list_offers(channel)
    if "*" in offered:
        asks = offered["*"]
        fitting = [
            task
            for task in TASKS
            if set(asks.inputs) <= set(TASKS[task].inputs) and list_known_inputs(task, asks)
        ]
        fitting.sort(key=lambda task: str(target).rpartition(":")[2] != task)
        offered = {target.task or next(iter(fitting), "evaluate"): asks}
    tasks = [task for task in TASKS if task in offered and target.task in (None, task)]
    if not tasks:
        raise InputError(
            f"{target} has no task {target.task or 'that is known'}. It has: {quote_some(offered)}."
        )
    for task in tasks:
        strays = [name for name in offered[task].inputs if name not in TASKS[task].inputs]
        if strays or not list_known_inputs(task, offered[task]):
            asked = f"asks for {quote(strays[0])}, which is not an input" if strays else "asks for no input"
            raise InputError(
                f"{target} {asked} of the task {task}. The names are: {', '.join(TASKS[task].inputs)}."
            )
    return {task: list_known_inputs(task, offered[task]) for task in tasks}


def list_known_inputs(task: TaskName, asks: Asks) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys([*asks.inputs, *asks.optional]) if name in TASKS[task].inputs)
