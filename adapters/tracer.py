"""The worker, for `check --locate` and `--watch`: it also tells which lines ran, and tries edits in memory.

It has the worker's arguments and requests. A request has one more key:
  "trace": "all", or "new" to pass over the functions whose every line has run. The result has their `steps`.
  "edit": a definition to use in place of the target's own, for this call. The process is confined first.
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


def list_code(code: CodeType) -> Iterator[CodeType]:
    """The code of each function and class in it, the outer before the inner."""
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from list_code(inner)


class Tracer:
    def __init__(self, source: str) -> None:
        name = os.path.basename(source)
        # An installed package is the target's own code only if the target is that package.
        self.package = name[: -len("_adapter.py")] if os.path.dirname(source) == HERE else name.split(".")[0]
        self.paths: dict[str, str] = {}
        self.unseen: dict[CodeType, set[int]] = {}  # The lines that have not run yet.
        self.steps: set[tuple[str, int, int]] = set()  # A path, and two lines in turn. 0 is outside.
        self.only_new = self.is_confined = False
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

    def enter_frame(self, frame: FrameType, event: str, argument: object) -> Any:
        """The function that follows this frame from line to line, if it is to be followed."""
        code = frame.f_code
        if not (path := self.find_own_path(code.co_filename)):
            return None
        if code not in self.unseen:
            lines = {line for _, line in dis.findlinestarts(code) if line}
            self.unseen[code] = lines - {code.co_firstlineno} or lines
        unseen, only_new, last = self.unseen[code], self.only_new, 0

        def follow(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal last
            line = frame.f_lineno if event == "line" else 0
            if not only_new or line in unseen:
                self.steps.add((path, last, line))
                unseen.discard(line)
            last = line
            return follow

        return None if only_new and not unseen else follow

    def call_traced(self, function: worker.Function, request: dict[str, Any]) -> dict[str, Any]:
        self.steps, self.only_new = set(), request["trace"] == "new"
        threading.settrace(self.enter_frame)
        sys.settrace(self.enter_frame)
        reply = function.reply(request)
        sys.settrace(None)
        return {"result": {"reply": reply, "steps": list(self.steps)}}

    def swap_definition(
        self, undo: ExitStack, path: str, name: str, line: int, part: str, source: str
    ) -> None:
        """Until `undo` ends, use this source for the body or defaults of a function, or for a constant."""
        in_file = [f for f in self.functions if self.find_own_path(f.__code__.co_filename) == path]
        code = compile(source, "<altered>", "exec")  # As in this file, annotations are not evaluated.
        namespace = in_file[0].__globals__
        bound: dict[str, Any] = {}
        if part == "body":
            changes: dict[str, Any] = {"__code__": next(c for c in list_code(code) if c.co_name == name)}
        else:
            exec(code, namespace, bound)
            ((key, new),) = bound.items()
            if part == "constant":
                undo.callback(namespace.__setitem__, key, namespace[key])
                namespace[key] = new
                return
            new = vars(new)[name] if isinstance(new, type) else new
            changes = {"__defaults__": new.__defaults__, "__kwdefaults__": new.__kwdefaults__}
        for old in [f for f in in_file if (f.__code__.co_name, f.__code__.co_firstlineno) == (name, line)]:
            for attribute, value in changes.items():
                undo.callback(setattr, old, attribute, getattr(old, attribute))
                setattr(old, attribute, value)

    def call_altered(self, function: worker.Function, request: dict[str, Any]) -> dict[str, Any]:
        if not self.is_confined:
            function.reply(request)  # Unaltered, so that it loads what it imports late.
            confinement.confine_process(request["scratch"])
            everything = (each for each in gc.get_objects() if type(each) is FunctionType)
            self.functions = [each for each in everything if self.find_own_path(each.__code__.co_filename)]
            self.is_confined = True
        try:
            with ExitStack() as undo, limit_time(request["seconds"]):
                self.swap_definition(undo, **request["edit"])
                return function.reply(request)
        except (Exception, OutOfTime) as error:
            return {"error": repr(error)}

    def list_files(self) -> list[str]:
        modules = [each for each in list(sys.modules.values()) if type(each) is ModuleType]
        return [path for each in modules if (path := self.find_own_path(str(vars(each).get("__file__"))))]

    def answer(self, function: worker.Function, request: dict[str, Any]) -> dict[str, Any]:
        if "files" in request:
            return {"result": self.list_files()}
        return (
            self.call_altered(function, request) if "edit" in request else self.call_traced(function, request)
        )


if __name__ == "__main__":
    del sys.modules["worker"], sys.modules["confinement"]  # The target may have modules of these names.
    worker.main(*sys.argv[1:], answer=Tracer(sys.argv[1]).answer)
