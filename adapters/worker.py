"""Runs a Python evaluator in its own environment, and speaks JSON lines with the host (docs/targets.md).

Usage: worker.py FILE_OR_MODULE TASK=FUNCTION... [PACKAGE...]. The packages' versions are reported.
It needs Python 3.8, and numpy only for a function that asks for arrays.
"""

from __future__ import annotations

import importlib
import inspect
import json
import math
import os
import sys
import traceback
import types
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, Callable

PROTOCOL = 1
BOXES = ("gt_boxes", "dt_boxes", "boxes", "boxes_a", "boxes_b", "a", "b")
# Each array's type, and its width if it is a table.
ARRAYS: dict[str, tuple[str, int]] = {
    **dict.fromkeys(BOXES, ("boxes", 4)),
    **dict.fromkeys(("a", "b"), ("boxes", 0)),
    **dict.fromkeys(("dt_scores", "scores"), ("scores", 0)),
    **dict.fromkeys(("gt_labels", "dt_labels", "labels"), ("int64", 0)),
    **dict.fromkeys(("gt_crowd", "gt_difficult"), ("bool", 0)),
    **dict.fromkeys(("gt_areas", "recall", "precision"), ("float64", 0)),
    **dict.fromkeys(("gt_maps", "dt_maps"), ("int64", 0)),
    "gt_rows": ("float64", 6),
    "dt_rows": ("float64", 7),
}


def dtype_of(kind: str, dtype: str) -> str:
    dtype = "float64" if dtype == "strided" else dtype
    return {"boxes": dtype, "scores": dtype if dtype == "float32" else "float64"}.get(kind, kind)


def as_argument(name: str, value: Any, task: str, dtype: str) -> Any:
    if name not in ARRAYS:
        return [tuple(size) for size in value] if name == "image_sizes" else value
    import numpy as np

    kind, width = ARRAYS[name]

    def array(rows: Any) -> Any:
        made = np.array(rows, dtype=dtype_of(kind, dtype))
        made = made.reshape(-1, width) if width else made
        return np.stack([made, made * 0], axis=-1)[..., 0] if dtype == "strided" and kind != "bool" else made

    one_an_image = task == "evaluate" and not name.endswith("_rows")
    return [array(rows) for rows in value] if one_an_image else array(value)


def as_json(value: Any) -> Any:
    """Arrays and tensors become lists. NaN becomes null, and what JSON cannot hold becomes text."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, int) and value.bit_length() > 1000:
        return "<a huge int>"
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, Mapping):
        return {str(as_json(key)): as_json(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [as_json(item) for item in value]
    if not hasattr(value, "__float__"):
        return f"<{type(value).__name__}>"
    number = float(value)
    return number if math.isfinite(number) else None if math.isnan(number) else str(number)


def described(error: BaseException) -> str:
    """The error, and the last place in the target's own code that it passed."""
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename not in (__file__, "<string>")
    ]
    frames = [frame for frame in frames if "importlib" not in frame.filename]
    place = f" ({os.path.basename(frames[-1].filename)}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {str(error)[:1000]}{place}"


class Function:
    """A function that asks for its inputs by parameter name."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        everything = inspect.signature(function).parameters.values()
        self.parameters = [p for p in everything if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]

    def asks(self) -> dict[str, list[str]]:
        # A list of caps, as pycocotools has, is not our `max_dets`.
        ours = [p for p in self.parameters if p.name != "max_dets" or not isinstance(p.default, Iterable)]
        return {
            "inputs": [p.name for p in ours if p.default is p.empty],
            "optional": [p.name for p in ours if p.default is not p.empty],
            "nullable": [p.name for p in ours if p.default is None],
        }

    def reply(self, request: dict[str, Any], passing: Any = ()) -> dict[str, Any]:
        """A Rust panic and `sys.exit` are BaseExceptions, and are results like any other error."""
        try:
            task, dtype = request["task"], request["dtype"]
            named = {name: as_argument(name, value, task, dtype) for name, value in request["inputs"].items()}
            first = [named.pop(p.name, p.default) for p in self.parameters if p.kind is p.POSITIONAL_ONLY]
            return {"result": as_json(self.function(*first, **named))}
        except passing:
            raise
        except BaseException as error:
            return {"error": described(error)}


def load(source: str) -> types.ModuleType:
    if not source.endswith(".py"):
        return importlib.import_module(source)
    path = os.path.abspath(source)
    if os.path.dirname(path) == os.path.dirname(os.path.abspath(__file__)):
        sys.path[0] = os.path.dirname(path)  # An adapter must find its library, not a file of the user's.
    else:
        sys.path.insert(0, os.path.dirname(path))
    module = types.ModuleType(os.path.basename(path)[:-3])
    module.__file__ = path
    if module.__name__ in sys.modules:
        module.__name__ = "detoracle_target"
    sys.modules[module.__name__] = module
    # Compiled afresh: cached bytecode can outlive an edit made within the same second.
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), module.__dict__)
    return module


def versions(packages: Iterable[str]) -> dict[str, str]:
    from importlib import metadata

    return {
        name: found.version for name in packages for found in islice(metadata.distributions(name=name), 1)
    }


def main(source: str, *arguments: str) -> None:
    # Libraries print, also below Python: replies get a descriptor of their own, and the rest goes to stderr.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # Under PYTHONUNBUFFERED, each piece of a print would wake the host.
    sys.stdout.reconfigure(write_through=False)  # type: ignore[union-attr]
    sys.path[0], sys.argv[:] = os.getcwd(), [source]

    def send(message: dict[str, Any]) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    try:
        module, functions = load(source), {}
        for task, name in (argument.split("=") for argument in arguments if "=" in argument):
            if task == name and not hasattr(module, name):
                continue  # This release of the adapter's library lacks the task.
            found: Any = module
            for part in name.split("."):
                found = getattr(found, part)
            functions[task] = Function(found)
        packages = [argument for argument in arguments if "=" not in argument]
        tasks = {task: function.asks() for task, function in functions.items()}
        send({"protocol": PROTOCOL, "tasks": tasks, "versions": versions(packages) if packages else {}})
    except BaseException as error:
        send({"error": described(error)})
        return
    for line in requests:
        request = json.loads(line)
        send((functions.get(request["task"]) or functions["*"]).reply(request))


if __name__ == "__main__":
    main(*sys.argv[1:])
