"""Runs a Python evaluator in its own environment, and speaks JSON lines with the host (docs/targets.md).

Usage: worker.py FILE_OR_MODULE TASK=FUNCTION... [PACKAGE...]. The packages' versions are reported.
It needs Python 3.8, and numpy only for a target that asks for arrays.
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
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, Callable

PROTOCOL = 1
METHODS = ("update", "compute", "reset", "merge")
BOXES = ("gt_boxes", "dt_boxes", "boxes", "boxes_a", "boxes_b", "a", "b")
# Each array's type, and its width if it is a table.
ARRAYS: dict[str, tuple[str, int]] = {
    **dict.fromkeys(BOXES, ("boxes", 4)),
    **dict.fromkeys(("a", "b"), ("boxes", 0)),
    **dict.fromkeys(("dt_scores", "scores"), ("scores", 0)),
    **dict.fromkeys(("gt_labels", "dt_labels", "labels", "iscrowd"), ("int64", 0)),
    **dict.fromkeys(("gt_crowd", "gt_difficult", "difficult"), ("bool", 0)),
    **dict.fromkeys(("gt_areas", "area", "recall", "precision"), ("float64", 0)),
    **dict.fromkeys(("gt_maps", "dt_maps"), ("int64", 0)),
    **dict.fromkeys(("gt_masks", "dt_masks", "masks"), ("masks", 0)),
    "gt_tables": ("scores", 5),
    "dt_tables": ("scores", 6),
    "gt_rows": ("float64", 6),
    "dt_rows": ("float64", 7),
}
DICTS = {"preds": "dt", "target": "gt", "targets": "gt"}  # For each image, a dict of arrays of that side.


def dtype_of(kind: str, dtype: str) -> str:
    dtype = "float64" if dtype == "strided" else dtype
    return {"boxes": dtype, "scores": dtype if "float" in dtype else "float64"}.get(kind, kind)


def describe_array(name: str, request: dict[str, Any]) -> tuple[str, int, str]:
    """Its kind, its width if it is a table, and its type. A rotated box has more columns than four."""
    kind, width = ARRAYS[name]
    return kind, width and width - 4 + request.get("box_columns", 4), dtype_of(kind, request["dtype"])


def decode_masks(size: list[int], counts: list[list[int]]) -> Any:
    """An N x H x W array, from run lengths down the columns."""
    import numpy as np

    flat = np.array([np.repeat(np.arange(len(runs)) % 2 == 1, runs) for runs in counts], dtype=bool)
    return np.ascontiguousarray(flat.reshape(len(counts), size[1], size[0]).transpose(0, 2, 1))


def make_array(name: str, rows: Any, request: dict[str, Any]) -> Any:
    import numpy as np

    kind, width, dtype = describe_array(name, request)
    if kind == "masks":
        made = decode_masks(**rows)
    else:
        made = np.array(rows, dtype="float32" if dtype == "bfloat16" else dtype)  # numpy has no bfloat16.
        made = made.reshape(-1, width) if width else made
    if request["dtype"] == "strided" and made.dtype != bool:
        made = np.stack([made, made * 0], axis=-1)[..., 0]
    if request.get("arrays") != "torch":
        return made
    import torch

    return torch.from_numpy(made).bfloat16() if dtype == "bfloat16" else torch.from_numpy(made)


def as_argument(name: str, value: Any, request: dict[str, Any], make: Callable[..., Any] = make_array) -> Any:
    if name in DICTS:
        return [{key: make(key, rows, request) for key, rows in image.items()} for image in value]
    if name not in ARRAYS:
        return [tuple(size) for size in value] if name == "image_sizes" else value
    one_an_image = request["task"] == "evaluate" and not name.endswith("_rows")
    return [make(name, rows, request) for rows in value] if one_an_image else make(name, value, request)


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


def describe_error(error: BaseException) -> str:
    """The error, and the last place in the target's own code that it passed."""
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename not in (__file__, "<string>")
    ]
    frames = [frame for frame in frames if "importlib" not in frame.filename]
    place = f" ({os.path.basename(frames[-1].filename)}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {str(error)[:1000]}{place}"


def list_parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    everything = inspect.signature(function).parameters.values()
    return [p for p in everything if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def call_by_name(function: Callable[..., Any], inputs: dict[str, Any], request: dict[str, Any]) -> Any:
    named = {name: as_argument(name, value, request) for name, value in inputs.items()}
    first = [named.pop(p.name, p.default) for p in list_parameters(function) if p.kind is p.POSITIONAL_ONLY]
    return function(*first, **named)


class Function:
    """A function that asks for its inputs by parameter name."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.parameters = function, list_parameters(function)

    def asks(self) -> dict[str, Any]:
        # A list of caps, as pycocotools has, is not our `max_dets`.
        ours = [p for p in self.parameters if p.name != "max_dets" or not isinstance(p.default, Iterable)]
        return {
            "inputs": [p.name for p in ours if p.default is p.empty],
            "optional": [p.name for p in ours if p.default is not p.empty],
            "nullable": [p.name for p in ours if p.default is None],
        }

    def run(self, request: dict[str, Any]) -> Any:
        return call_by_name(self.function, request["inputs"], request)

    def reply(self, request: dict[str, Any], passing: Any = ()) -> dict[str, Any]:
        """A Rust panic and `sys.exit` are BaseExceptions, and are results like any other error."""
        try:
            return {"result": as_json(self.run(request))}
        except passing:
            raise
        except BaseException as error:
            return {"error": describe_error(error), "unsupported": isinstance(error, NotImplementedError)}


def find_side(name: str) -> str:
    """Which part of the images an input carries: gt, dt or image_sizes. It is empty for any other input."""
    prefix = DICTS.get(name, name).partition("_")[0]
    return prefix if prefix in ("gt", "dt") else name if name == "image_sizes" else ""


def can_merge(method: Any, metric: Any) -> bool:
    """Whether this is a method of the object itself, and takes one more."""
    with suppress(TypeError):
        inspect.signature(method).bind(metric)
        return getattr(method, "__self__", None) is metric
    return False


class Metric(Function):
    """A class with `update` and `compute`. A request lists the calls to make, as its `steps`."""

    def __init__(self, function: Callable[..., Any], kind: type) -> None:
        self.function, self.kind = function, kind
        self.methods = {"new": ("", list_parameters(function))}  # By step, a method and its parameters.
        for step, name in (*((name, name) for name in METHODS), ("merge", "merge_state")):
            if step not in self.methods and has_method(kind, name):
                method = getattr(kind, name)
                is_static = isinstance(inspect.getattr_static(kind, name), staticmethod)
                method = method if is_static or inspect.ismethod(method) else partial(method, None)
                self.methods[step] = name, list_parameters(method)
        if not self.methods.keys() >= {"update", "compute"}:
            raise TypeError(f"the class {kind.__name__} needs the methods update and compute")
        # A dataclass takes its own lists as arguments. Given what `update` gets, it would hold that twice.
        fed = {find_side(p.name) for p in self.methods["update"][1]} - {""}
        for step in ("new", "compute"):
            parameters = self.methods[step][1]
            parameters[:] = [p for p in parameters if p.default is p.empty or find_side(p.name) not in fed]
        self.parameters = [p for step in ("new", "update", "compute") for p in self.methods[step][1]]

    def asks(self) -> dict[str, Any]:
        methods = {
            step: {"name": name, "parameters": [p.name for p in parameters]}
            for step, (name, parameters) in self.methods.items()
        }
        return {**super().asks(), "methods": methods}

    def take_step(self, step: dict[str, Any], metrics: dict[int, Any], request: dict[str, Any]) -> Any:
        if step["call"] == "new":
            metrics[step["metric"]] = call_by_name(self.function, step["inputs"], request)
            return None
        method = getattr(metrics[step["metric"]], self.methods[step["call"]][0])
        if step["call"] != "merge":
            return call_by_name(method, step["inputs"], request)
        if not can_merge(method, metrics[step["metric"]]):
            raise NotImplementedError("it is not of the form merge(self, other)")
        other = metrics[step["other"]]
        merged = method([other] if step["in_list"] else other)
        if isinstance(merged, self.kind):
            metrics[step["metric"]] = merged
        return None

    def run(self, request: dict[str, Any]) -> Any:
        metrics: dict[int, Any] = {}
        for step in request["steps"]:
            with suppress(*([Exception] if step["may_fail"] else [])):
                result = self.take_step(step, metrics, request)
        return result


def has_method(kind: type, name: str) -> bool:
    """Whether the class has it. torchmetrics' own `merge_state` is only for a class that opts in."""
    method = getattr(kind, name, None)
    if name == "merge_state" and getattr(method, "__module__", "") == "torchmetrics.metric":
        return getattr(kind, "full_state_update", None) is False
    return callable(method)


def wrap_target(target: Any) -> Function:
    """A function or a class, either of which may be inside a `partial`."""
    inner = target.func if isinstance(target, partial) else target
    if isinstance(inner, type):
        return Metric(target, inner)
    if has_method(type(inner), "compute") and not (callable(target) and list_parameters(target)):
        raise TypeError("a metric is checked by its class, or a functools.partial of that, not by an object")
    return Function(target)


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


def main(source: str, *arguments: str, answer: Callable[..., dict[str, Any]] = Function.reply) -> None:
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
            functions[task] = wrap_target(found)
        packages = [argument for argument in arguments if "=" not in argument]
        tasks = {task: function.asks() for task, function in functions.items()}
        send({"protocol": PROTOCOL, "tasks": tasks, "versions": versions(packages) if packages else {}})
    except BaseException as error:
        send({"error": describe_error(error)})
        return
    for line in requests:
        request = json.loads(line)
        send(answer(functions.get(request["task"]) or functions["*"], request))


if __name__ == "__main__":
    main(*sys.argv[1:])
