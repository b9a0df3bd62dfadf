"""The three ways to put a request to a target: JSON lines, a command, or a call in this process."""

import importlib.util
import json
import os
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from functools import cache
from io import StringIO
from types import ModuleType
from typing import Any

import msgspec

from detoracle.errors import Failure, InputError, Unsupported
from detoracle.formats.export import as_json
from detoracle.harness.process import LONGEST_LINE, Child, LineChild, Tail
from detoracle.harness.summaries import read_summary, summary_lines
from detoracle.reference.evaluate import Protocol
from detoracle.resources import shipped
from detoracle.wording import quote

PROTOCOL = 1
STARTUP_SECONDS = 120
SHORTEST_SUMMARY = 10  # That of keypoints, in lines.
KEPT_OUTPUT = 4 << 20
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


class Method(msgspec.Struct):
    name: str
    parameters: list[str]


class Asks(msgspec.Struct):
    inputs: list[str] = []
    optional: list[str] = []  # Given only if we know them.
    nullable: list[str] = []  # Those of them whose default is None.
    methods: dict[str, Method] = {}  # If it is a class, by the step that calls each.


class Hello(Asks):
    protocol: int = 0
    tasks: dict[str, Asks] = {}  # "*" is whichever task the names fit.
    versions: dict[str, str] = {}

    def __post_init__(self) -> None:
        if not all(text.isprintable() for pair in self.versions.items() for text in pair):
            raise ValueError("a version must be one line of printable text")


def timeout_failure(timeout: float) -> Failure:
    return Failure(f"no answer within {timeout:g} s", hang=True)


def read_error(reply: Mapping[str, Any]) -> str:
    return reply["error"][:1200] if isinstance(reply["error"], str) else quote(reply["error"])


def read_result(reply: Mapping[str, Any]) -> Any:
    if reply.get("error") is not None:
        raise (Unsupported if reply.get("unsupported") else Failure)(read_error(reply))
    return reply["result"]


class Channel(ABC):
    hello: Hello
    jobs = 1  # How many requests it takes at once.
    decimals: int | None = None  # If its output shows how it is rounded.
    open_spare: Callable[[], "Channel"] | None = None  # If two of its processes are known not to clash.
    meanwhile: Callable[[], None] | None = None  # Work that the host can do while it waits for a reply.

    @abstractmethod
    def call(self, request: dict[str, Any], timeout: float) -> Any:
        """The target's result, or Failure."""

    def kill(self) -> None:  # noqa: B027
        """End its processes at once."""

    def stop(self) -> None:
        """End its processes between two calls. The next call meets a fresh one."""
        self.kill()

    def run_singly(self) -> None:
        """Take one request at a time from now on."""
        self.jobs = 1


class Served(Channel):
    """A process that stays up, and answers each request with one line of JSON."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str], timeout: float) -> None:
        self.command, self.env, self.startup = command, env, timeout
        self.child: LineChild | None = None

    def kill(self) -> None:
        if child := self.child:
            self.child = None
            child.kill()

    def abandon(self, message: str) -> Failure:
        """A fatal failure, with the process ended: what it says next could belong to this request."""
        self.kill()
        return Failure(message, fatal=True)

    def start(self) -> None:
        self.child = LineChild(self.command, self.env)
        first = self.receive(self.startup)
        if "error" in first:
            raise self.abandon(read_error(first))
        try:
            self.hello = msgspec.convert(first, Hello)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise self.abandon(f"its first line is no greeting: {error}") from None
        if self.hello.protocol != PROTOCOL:
            raise self.abandon(f'its first line must be a greeting with "protocol": {PROTOCOL}')

    def receive(self, timeout: float) -> dict[str, Any]:
        """The JSON object on its next line."""
        child = self.child
        assert child
        if (line := child.receive(timeout)) is None:
            self.kill()
            raise timeout_failure(timeout)
        if not line:
            child.wait(2)
            self.kill()
            raise Failure(child.describe_end(), fatal=True)
        if len(line) == LONGEST_LINE:
            raise self.abandon(f"its reply reaches the limit of {LONGEST_LINE >> 20} MiB")
        if (message := parse_object(line)) is None:
            raise self.abandon(
                f"printed {line[:200].decode(errors='replace').strip()!r} in place of a JSON object"
            )
        return message

    def call(self, request: dict[str, Any], timeout: float) -> Any:
        if self.child is None:
            self.start()
        assert self.child
        is_unasked = self.child.has_output()
        self.child.send(as_json(request))
        if self.meanwhile:
            self.child.written.wait(0.1)  # Or that work would hold up the thread that writes.
            self.meanwhile()
        if not is_reply(reply := self.receive(timeout)):
            raise self.abandon(f"printed {quote(reply)}, which has neither `result` nor `error`")
        if is_unasked:
            raise extra_reply_error(reply)
        return read_result(reply)


class Server(Served):
    """The user's own server. Its answers count only once it is known to have sent no reply too many."""

    slowest = 0.0  # Of its calls, in seconds.

    def call(self, request: dict[str, Any], timeout: float) -> Any:
        started = time.monotonic()
        result = super().call(request, timeout)
        self.slowest = max(self.slowest, time.monotonic() - started)
        return result

    def stop(self) -> None:
        """Close its input first: after an extra reply that came late, the last true one is still to come."""
        last = None
        if self.child:
            self.child.send(b"")
            last = parse_object(self.child.receive(1 + 2 * self.slowest) or b"")
        self.kill()
        if last and is_reply(last):
            raise extra_reply_error(last)


def parse_object(line: bytes) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(line), dict):
            return message
    return None


def is_reply(message: Mapping[str, Any]) -> bool:
    return "result" in message or message.get("error") is not None


def extra_reply_error(reply: Mapping[str, Any]) -> InputError:
    return InputError(
        f"The server sent an extra reply, so its answers do not line up with the cases."
        f" Left over: {quote(reply)}. It must print one line for each request."
    )


class Command(Channel):
    """A program that is started for each request, and prints its result."""

    def __init__(
        self, words: Sequence[str], env: Mapping[str, str], pattern: str | None, protocol: Protocol
    ) -> None:
        self.words, self.env, self.protocol = words, env, protocol
        self.hello = Hello(list(dict.fromkeys(name for word in words for name in PLACEHOLDER.findall(word))))
        self.jobs = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.running: set[Child] = set()
        try:
            self.pattern = re.compile(pattern, re.MULTILINE) if pattern else None
        except (re.error, OverflowError, RecursionError) as error:
            raise InputError(f"--pattern: {error}.") from None

    def call(self, request: dict[str, Any], timeout: float) -> Any:
        texts = {k: v if isinstance(v, str) else json.dumps(v) for k, v in request["inputs"].items()}
        child = Child([PLACEHOLDER.sub(lambda name: texts[name[1]], word) for word in self.words], self.env)
        self.running.add(child)
        output = Tail(child.stdout, KEPT_OUTPUT)
        code = child.wait(timeout)
        child.kill()
        self.running.discard(child)
        if code is None:
            raise timeout_failure(timeout)
        if code:
            raise Failure(child.describe_end())
        return self.read_output(output.text())

    def read_output(self, text: str) -> Any:
        """The result: by the user's pattern; else a whole summary; else JSON; else part of a summary."""
        if self.pattern and (found := list(self.pattern.finditer(text))):
            named = {name: parse_figure(value) for name, value in found[-1].groupdict().items()}
            return named or parse_figure(found[-1][min(1, self.pattern.groups)])
        if not self.pattern:
            if len(lines := summary_lines(text)) < SHORTEST_SUMMARY:
                for start in [0, *[line.start() for line in re.finditer(r"^\S", text, re.MULTILINE)][-50:]]:
                    with suppress(ValueError, RecursionError):
                        return json.loads(text[start:])
            if lines:
                figures = read_summary(lines, self.protocol)
                self.decimals = len(lines[0].value.partition(".")[2]) or self.decimals
                return {name: parse_figure(value) for name, value in figures.items()}
        wanted = "--pattern finds nothing" if self.pattern else "no JSON (--pattern picks a figure from text)"
        raise Failure(f"{wanted} in its output: {text.strip()[-200:]!r}")

    def kill(self) -> None:
        for child in list(self.running):
            child.kill()


def parse_figure(text: str | None) -> float | str | None:
    try:
        return None if text is None else float(text)
    except ValueError:
        return text


@cache
def worker() -> ModuleType:
    """The worker's own module, for what the host must do in just the same way."""
    spec = importlib.util.spec_from_file_location("detoracle_worker", shipped("adapters") / "worker.py")
    assert spec and spec.loader
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


class InProcess(Channel):
    """For `detoracle.check(function)` and a class: no timeout, and no fresh process."""

    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            self.function = worker().wrap_target(function)
        except TypeError as error:
            raise InputError(f"The target cannot be checked: {error}.") from None
        self.hello = msgspec.convert(self.function.asks(), Hello)

    def call(self, request: dict[str, Any], timeout: float) -> Any:
        copy = msgspec.json.decode(as_json(request))
        with redirect_stdout(StringIO()):
            return read_result(self.function.reply(copy, passing=KeyboardInterrupt))
