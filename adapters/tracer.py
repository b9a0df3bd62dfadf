"""The worker, for `check --locate` and `--watch`: it also tells which lines ran, and tries edits in memory.

It has the worker's arguments and requests. A request has one more key:
  "trace": "all", or "new" to pass over the functions whose every line has run. The result has their `steps`.
  "edit": definitions to use in place of the target's own, for this call. The process is confined first.
  "files": nothing is called. The result lists the target's own modules.
"""

from __future__ import annotations

import dis
import gc
import os
import signal
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import confinement
import worker

HERE = os.path.dirname(os.path.abspath(__file__))
LIBRARIES = {"site-packages", "dist-packages"}


class OutOfTime(BaseException):
    """Not an Exception, which the altered code might catch."""


def interrupt(number: int, frame: object) -> None:
    raise OutOfTime


@contextmanager
def limit_time(seconds: float) -> Iterator[None]:
    """End the block after so much CPU time. On Windows, the host's timeout has to."""
    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def define(source: str, namespace: dict[str, Any]) -> dict[str, Any]:
    """What a definition binds. The module's namespace stays as it is."""
    bound: dict[str, Any] = {}
    exec(compile(source, "<altered>", "exec"), namespace, bound)  # As here, annotations are not evaluated.
    return bound


class Tracer:
    def __init__(self, source: str) -> None:
        name = os.path.basename(source)
        # An installed package is the target's own code only if the target is that package.
        self.package = name[: -len("_adapter.py")] if os.path.dirname(source) == HERE else name.split(".")[0]
        self.paths: dict[str, str] = {}
        self.unseen: dict[CodeType, set[int | None]] = {}
        self.functions: list[FunctionType] = []

    def find_own_path(self, filename: str) -> str:
        """The path of a file of the target's own, and "" for any other."""
        if filename not in self.paths:
            path = os.path.abspath(filename)
            folders = path.split(os.sep)
            installed = [inner for outer, inner in zip(folders, folders[1:]) if outer in LIBRARIES]
            is_foreign = path.startswith((HERE + os.sep, sysconfig.get_path("stdlib") + os.sep))
            is_own = installed[-1] in (self.package, self.package + ".py") if installed else not is_foreign
            self.paths[filename] = path if is_own and os.path.isfile(path) else ""
        return self.paths[filename]

    @contextmanager
    def trace(self, only_new: bool) -> Iterator[dict[str, set[tuple[int, int]]]]:
        """By file, each step from one line to the next. A function starts from 0, and returns to 0."""
        steps: dict[str, set[tuple[int, int]]] = {}

        def enter(frame: FrameType, event: str, argument: object) -> Any:
            code = frame.f_code
            if not (path := self.find_own_path(code.co_filename)):
                return None
            if code not in self.unseen:
                lines = {line for _, line in dis.findlinestarts(code) if line}
                self.unseen[code] = {*(lines - {code.co_firstlineno} or lines)}
            if only_new and not self.unseen[code]:
                return None
            taken, unseen, last = steps.setdefault(path, set()), self.unseen[code], 0

            def follow(frame: FrameType, event: str, argument: object) -> Any:
                nonlocal last
                line = frame.f_lineno if event == "line" else 0
                if not only_new or line in unseen:
                    taken.add((last, line))
                    unseen.discard(line)
                last = line
                return follow

            return follow

        threading.settrace(enter)
        sys.settrace(enter)
        try:
            yield steps
        finally:
            sys.settrace(None)

    def swap_definition(self, undo: ExitStack, path: str, name: str, line: int, source: str) -> None:
        """Use another definition of a function, or else of a module's constant, until `undo` ends."""
        in_file = [f for f in self.functions if self.find_own_path(f.__code__.co_filename) == path]
        namespace = in_file[0].__globals__
        ((bound, new),) = define(source, namespace).items()
        if not name:
            undo.callback(namespace.__setitem__, bound, namespace[bound])
            namespace[bound] = new
            return
        if isinstance(new, type):
            new = next(value for value in vars(new).values() if isinstance(value, FunctionType))
        for old in [f for f in in_file if (f.__code__.co_name, f.__code__.co_firstlineno) == (name, line)]:
            for part in ("__code__", "__defaults__", "__kwdefaults__"):
                undo.callback(setattr, old, part, getattr(old, part))
                setattr(old, part, getattr(new, part))

    def answer(self, function: worker.Function, request: dict[str, Any]) -> dict[str, Any]:
        if "files" in request:
            modules = [each for each in list(sys.modules.values()) if type(each) is ModuleType]
            paths = (self.find_own_path(str(vars(module).get("__file__"))) for module in modules)
            return {"result": [path for path in paths if path]}
        if "trace" in request:
            with self.trace(request["trace"] == "new") as steps:
                reply = function.reply(request)
            return {"result": {"reply": reply, "steps": {path: [*each] for path, each in steps.items()}}}
        if not self.functions:
            confinement.confine_process(request["scratch"])
            everything = (each for each in gc.get_objects() if type(each) is FunctionType)
            self.functions = [each for each in everything if self.find_own_path(each.__code__.co_filename)]
        try:
            with ExitStack() as undo, limit_time(request["seconds"]):
                self.swap_definition(undo, **request["edit"])
                return function.reply(request)
        except (Exception, OutOfTime) as error:
            return {"error": repr(error)}


if __name__ == "__main__":
    del sys.modules["worker"], sys.modules["confinement"]  # The target may have modules of these names.
    worker.main(*sys.argv[1:], answer=Tracer(sys.argv[1]).answer)
