"""A reduced example as files to pass on: a case, and a test that needs nothing of ours."""

import re
from collections.abc import Iterator
from functools import partial
from inspect import getsource
from pathlib import Path
from pprint import pformat
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import Any

from detoracle.checking.check import Check, TaskCheck
from detoracle.checking.records import as_numbers
from detoracle.departures.variant import COUNTS
from detoracle.diagnosis.examples import Example
from detoracle.formats.case_writer import write_case
from detoracle.formats.cases import Case
from detoracle.geometry import find_geometry
from detoracle.harness.channels import worker
from detoracle.harness.evaluator import Evaluator
from detoracle.harness.inputs import InputWriter
from detoracle.harness.targets import Target
from detoracle.harness.trials import Run
from detoracle.problem import Problem
from detoracle.suite.corpus import solve_case
from detoracle.tasks import TASKS
from detoracle.tasks.figures import list_in_order

write_literal = partial(pformat, width=100, sort_dicts=False, compact=True)


def list_examples(task: TaskCheck) -> Iterator[tuple[str, str, list[str], Example]]:
    """Each example with its name, title and rules."""
    diagnosis = task.diagnosis
    for finding in diagnosis.findings if diagnosis else ():
        if finding.example:
            yield finding.setting, finding.instead.rstrip("."), [finding.rule], finding.example
    if diagnosis and diagnosis.unexplained:
        yield "unexplained", "An input that no known rule accounts for", [], diagnosis.unexplained
    for number, crash in enumerate(task.crashes, 1):
        yield f"crash_{number}", "A valid input on which the target fails", [], crash


class Source(str):
    """Python source, which stays so inside a literal."""

    __repr__ = str.__str__


def write_array(name: str, rows: Any, request: dict[str, Any]) -> Source:
    """The source for the array that the worker makes."""
    kind, width, dtype = worker().describe_array(name, request)
    if kind == "masks":
        array = f"decode_masks(**{write_literal(rows)})"
    else:
        array = f"np.array({write_literal(rows)}, dtype={dtype.replace('bfloat16', 'float32')!r})"
        array += f".reshape(-1, {width})" if width else ""
    if request["dtype"] == "strided":
        array = f"np.repeat({array}[..., None], 2, axis=-1)[..., 0]"
    if "arrays" in request:
        array = f"torch.from_numpy({array})" + (".bfloat16()" if dtype == "bfloat16" else "")
    return Source(array)


def write_call(function: str, inputs: dict[str, Any], request: dict[str, Any], writer: InputWriter) -> str:
    """The source for a call with these inputs."""

    def write_argument(name: str, value: Any) -> str:
        if name.endswith(("_file", "_dir")):
            return f"str(tmp_path / {Path(value).relative_to(writer.folder).as_posix()!r})"
        if name == "iou_threshold" and TASKS[writer.problem.task].is_data_set:
            return name
        return write_literal(worker().as_argument(name, value, request, write_array))

    arguments = "".join(f"\n{name}={write_argument(name, value)}," for name, value in inputs.items())
    return f"{function}({indent(arguments, '    ')}\n)" if inputs else f"{function}()"


def write_step(
    step: dict[str, Any], evaluator: Evaluator, request: dict[str, Any], writer: InputWriter
) -> str:
    metric, method = f"metric{step['metric']}", evaluator.asks.methods[step["call"]].name
    if "other" in step:
        other = f"[metric{step['other']}]" if step["in_list"] else f"metric{step['other']}"
        merged = f"merged = {metric}.{method}({other})"
        return f"{merged}\n{metric} = merged if isinstance(merged, type({metric})) else {metric}"
    function = f"{metric}.{method}" if method else f"{metric} = under_test"
    return write_call(function, step["inputs"], request, writer)


def describe_inputs(evaluator: Evaluator, problem: Problem) -> dict[str, Any]:
    """For the template: the source of each call, the last of which gives the result; and the files."""
    with TemporaryDirectory() as scratch:
        writer = InputWriter(problem, evaluator.wiring, Path(scratch), evaluator.variant)
        request = evaluator.write_request(writer)
        calls = [write_step(step, evaluator, request, writer) for step in request.get("steps", ())]
        calls = calls or [write_call("under_test", request["inputs"], request, writer)]
        paths = [path for path in sorted(writer.folder.rglob("*")) if path.is_file()]
        files = {path.relative_to(writer.folder).as_posix(): path.read_text("utf-8") for path in paths}
    decoder = getsource(worker().decode_masks) if "decode_masks(" in "".join(calls) else ""
    threshold = evaluator.takes_thresholds and float(evaluator.variant.protocol.iou_thresholds[0])
    return {
        "calls": calls,
        "threshold": threshold,
        "files": files,
        "torch": "arrays" in request,
        "decoder": decoder,
    }


def describe_assertion(run: Run, example: Example) -> dict[str, Any]:
    """For the template: the source that takes one wrong value out of `result`, and what it should be."""
    evaluator, protocol = run.evaluator, run.variant.protocol
    if not (name := next((name for name in example.differing if name != "per_class"), None)):
        return {"expected": as_numbers(example.expected)}
    expected = as_numbers(example.expected[name])
    if source := evaluator.record.result_source:
        scene, geometry = example.problem.scene, find_geometry(protocol)
        more = (geometry.find_tolerance(a, b, protocol) for a in scene.objects for b in scene.detections)
        tolerance = max([evaluator.tolerance, *more])
        return {"actual": source, "expected": f"np.ravel({expected})", "tolerance": tolerance}
    thresholds, order, scale = [], list_in_order(evaluator.variant), evaluator.wiring.find_scale(name)
    if evaluator.takes_thresholds:
        own = protocol.iou_thresholds[0] if name in COUNTS else protocol.figures[name].threshold
        thresholds = [*map(float, [own] if own else protocol.iou_thresholds)]
    if keys := {figure: key for trial in run.trials for key, figure in trial.reply.keys}:
        *outer, last = keys.get(name) or keys.get(protocol.figures[name].kind) or [name]
        source = f"result{''.join(f'[{key!r}]' for key in outer)}.get({last!r})"
    else:
        source = f"np.ravel(result)[{order.index(name) if name in order else 0} % np.size(result)]"
    return {
        "actual": f"np.array({source}, dtype=float).item()",
        "expected": expected and expected * scale,
        "tolerance": evaluator.tolerance * scale,
        "thresholds": thresholds,
    }


def describe_target(target: Target, run: Run) -> dict[str, Any]:
    """For the template: how to get at the target. An adapter is short enough to be copied in."""
    if not ((adapter := target.adapter()) and (file := target.adapter_file())):
        source, _, function = str(target).rpartition(":")
        if source.endswith(".py"):
            return {"function": function, "file": source, "folder": str(Path(source).parent)}
        return {"function": function, "module": source}

    def read_sibling(line: re.Match[str]) -> str:
        path = file.with_name(f"{line[1]}.py")
        return path.read_text("utf-8") if path.is_file() else line[0]

    code = re.sub(r"(?m)^from (\w+) import .*$", read_sibling, file.read_text("utf-8"))
    return {
        "adapter": code.replace("from __future__ import annotations\n", ""),
        "env": {key: value.format(scratch=".") for key, value in adapter.env.items()},
        "function": adapter.find_function(run.evaluator.task, run.variant.base),
    }


def write_test(target: str, run: Run, example: Example, name: str, title: str) -> str:
    """The source of a pytest file that fails while the target is wrong on the example."""
    from jinja2 import Environment, PackageLoader

    templates = Environment(loader=PackageLoader(__package__), trim_blocks=True, lstrip_blocks=True)
    templates.filters["literal"] = write_literal
    parts = describe_target(Target(target), run) | describe_inputs(run.evaluator, example.problem)
    parts |= describe_assertion(run, example)
    return templates.get_template("repro.py.j2").render(parts, name=name, title=title)


def write_proof(
    target: str, run: Run, name: str, title: str, rules: list[str], example: Example
) -> dict[str, str]:
    case = Case(f"{run.evaluator.task}_{name}", example.problem, title, rules)
    files = {f"{case}.yaml": write_case(solve_case(case, run.variant))}
    if not (example.before or target.startswith(("cmd:", "serve:"))):
        files[f"test_{case}.py"] = write_test(target, run, example, name, title)
    return files


def write_proofs(check: Check) -> dict[str, str]:
    """By file name, each example as a case and, for a Python target, as a test."""
    files: dict[str, str] = {}
    for task in check.tasks:
        for name, title, rules, example in list_examples(task):
            files |= write_proof(check.target, task.run, name, title, rules, example)
        for use in task.diagnosis.uses if task.diagnosis else ():
            assert use.example
            files |= write_proof(
                check.target, use.run, re.sub(r"\W", "_", use.name), use.says, [], use.example
            )
    return files
