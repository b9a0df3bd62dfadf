"""The three ways to put a request to a target: JSON lines, a command, or a call in this process."""

import importlib.util
import json
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from functools import cache
from io import StringIO
from types import ModuleType
from typing import Any

import msgspec

from detoracle.errors import InputError
from detoracle.formats.export import as_json
from detoracle.formats.wording import quoted
from detoracle.harness.process import Child, Tail
from detoracle.resources import shipped

PROTOCOL = 1
STARTUP_SECONDS = 120
LONGEST_REPLY = 64 << 20
KEPT_OUTPUT = 4 << 20
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


class Asks(msgspec.Struct):
    inputs: list[str] = []
    optional: list[str] = []  # Given only if we know them.


class Hello(Asks):
    protocol: int = 0
    tasks: dict[str, Asks] = {}  # "*" is whichever task the names fit.
    versions: dict[str, str] = {}

    def __post_init__(self) -> None:
        if not all(text.isprintable() for pair in self.versions.items() for text in pair):
            raise ValueError("a version must be one line of printable text")


class Failure(Exception):
    """The target gave no result. It is fatal if its process did not survive."""

    def __init__(self, message: str, fatal: bool = False, hang: bool = False) -> None:
        super().__init__(re.sub(r"0x[0-9a-f]{6,}", "0x...", message))  # Addresses vary from run to run.
        self.fatal, self.hang = fatal or hang, hang


class Ambiguous(Failure):
    """The result can be read in two ways, through no fault of the target's."""


def hang(timeout: float | None) -> Failure:
    return Failure(f"no answer within {timeout:g} s", hang=True)


def error_in(reply: Mapping[str, Any]) -> str:
    return reply["error"][:1200] if isinstance(reply["error"], str) else quoted(reply["error"])


def result_of(reply: Mapping[str, Any]) -> Any:
    if reply.get("error") is not None:
        raise Failure(error_in(reply))
    return reply["result"]


class Channel(ABC):
    hello: Hello
    jobs = 1  # How many requests it takes at once.
    decimals: int | None = None  # If its output shows how it is rounded.

    @abstractmethod
    def call(self, request: dict[str, Any], timeout: float | None) -> Any:
        """The target's result, or Failure."""

    def stop(self) -> None:  # noqa: B027
        """End its processes. The next call meets a fresh one."""


class Served(Channel):
    def __init__(self, command: Sequence[str], env: Mapping[str, str], timeout: float) -> None:
        self.command, self.env, self.startup = command, env, timeout
        self.child: Child | None = None

    def broken(self, message: str) -> Failure:
        """What it says next could belong to this request, so it is not asked again."""
        self.stop()
        return Failure(message, fatal=True)

    def start(self) -> None:
        self.child = Child(self.command, self.env)
        first = self.exchange(b"", self.startup)
        if "error" in first:
            raise self.broken(error_in(first))
        try:
            self.hello = msgspec.convert(first, Hello)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise self.broken(f"its first line is no greeting: {error}") from None
        if self.hello.protocol != PROTOCOL:
            raise self.broken(f'its first line must be a greeting with "protocol": {PROTOCOL}')

    def exchange(self, request: bytes, timeout: float | None) -> dict[str, Any]:
        child, line = self.child, b""
        assert child
        with child.deadline(timeout), suppress(OSError):
            child.stdin.write(request)
            child.stdin.flush()
            line = child.stdout.readline(LONGEST_REPLY)
        if len(line) == LONGEST_REPLY:
            raise self.broken(f"its reply reaches the limit of {LONGEST_REPLY >> 20} MiB")
        with suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(line), dict):
                return reply
        ending = child.end(patience=0 if line else 2)
        garbage = f"printed {line[:200].decode(errors='replace').strip()!r} in place of a JSON object"
        failure = self.broken(garbage if line else ending)
        raise hang(timeout) if child.timed_out else failure

    def call(self, request: dict[str, Any], timeout: float | None) -> Any:
        if self.child is None:
            self.start()
        reply = self.exchange(as_json(request), timeout)
        if "result" not in reply and reply.get("error") is None:
            raise self.broken(f"printed {quoted(reply)}, which has neither `result` nor `error`")
        return result_of(reply)

    def stop(self) -> None:
        if child := self.child:
            self.child = None
            child.kill()
            child.end()
            child.stdout.close()


class Command(Channel):
    def __init__(self, words: Sequence[str], env: Mapping[str, str], pattern: str | None) -> None:
        self.words, self.env = words, env
        self.hello = Hello(list(dict.fromkeys(name for word in words for name in PLACEHOLDER.findall(word))))
        self.jobs = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.running: set[Child] = set()
        try:
            self.pattern = re.compile(pattern, re.MULTILINE) if pattern else None
        except (re.error, OverflowError, RecursionError) as error:
            raise InputError(f"--pattern: {error}.") from None

    def call(self, request: dict[str, Any], timeout: float | None) -> Any:
        texts = {k: v if isinstance(v, str) else json.dumps(v) for k, v in request["inputs"].items()}
        child = Child([PLACEHOLDER.sub(lambda name: texts[name[1]], word) for word in self.words], self.env)
        self.running.add(child)
        child.stdin.close()
        output = Tail(child.stdout, KEPT_OUTPUT)
        with child.deadline(timeout):
            code = child.process.wait()
        ending = child.end()
        self.running.discard(child)
        if child.timed_out:
            raise hang(timeout)
        if code:
            raise Failure(ending)
        return self.read(output.text())

    def read(self, text: str) -> Any:
        """By the user's pattern; else pycocotools' summary; else JSON, alone or after other lines."""
        if self.pattern and (found := list(self.pattern.finditer(text))):
            named = {name: figure(value) for name, value in found[-1].groupdict().items()}
            return named or figure(found[-1][min(1, self.pattern.groups)])
        if not self.pattern:
            summary = re.findall(r"Average (?:Precision|Recall) +\(A[PR]\) @\[.{0,80}\] = (\S+)", text)
            if len(summary) == 10 or len(summary) >= 12:  # Keypoints have ten lines, and LVIS thirteen.
                self.decimals = len(summary[0].partition(".")[2]) or self.decimals
                return [figure(value) for value in summary[: 13 if len(summary) == 13 else 12]]
            for start in [0, *[line.start() for line in re.finditer(r"^\S", text, re.MULTILINE)][-50:]]:
                with suppress(ValueError, RecursionError):
                    return json.loads(text[start:])
        wanted = "--pattern finds nothing" if self.pattern else "no JSON (--pattern picks a figure from text)"
        raise Failure(f"{wanted} in its output: {text.strip()[-200:]!r}")

    def stop(self) -> None:
        for child in list(self.running):
            child.kill()


def figure(text: str | None) -> float | str | None:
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
    """For `detoracle.check(function)`: no timeout, and no fresh process."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = worker().Function(function)
        self.hello = Hello(**self.function.asks())

    def call(self, request: dict[str, Any], timeout: float | None) -> Any:
        copy = msgspec.json.decode(as_json(request))
        with redirect_stdout(StringIO()):
            return result_of(self.function.reply(copy, passing=KeyboardInterrupt))
