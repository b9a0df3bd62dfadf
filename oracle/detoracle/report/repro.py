"""A reduced example as files to pass on: a case, and a test that needs nothing of ours."""

import re
from collections.abc import Iterator
from pathlib import Path
from pprint import pformat
from tempfile import TemporaryDirectory
from textwrap import indent

from detoracle.checking.check import Check, TaskCheck
from detoracle.checking.records import as_numbers
from detoracle.departures.variant import COUNTS
from detoracle.diagnosis.examples import Example
from detoracle.formats.case_writer import write_case
from detoracle.formats.cases import Case
from detoracle.harness.channels import worker
from detoracle.harness.evaluator import Evaluator
from detoracle.harness.inputs import InputWriter
from detoracle.harness.targets import Target
from detoracle.suite.corpus import solve_case
from detoracle.tasks.figures import list_in_order
from detoracle.tasks.wiring import spell_figure


def examples_of(task: TaskCheck) -> Iterator[tuple[str, str, list[str], Example]]:
    """Each one's name, title and rules."""
    diagnosis = task.diagnosis
    for finding in diagnosis.findings if diagnosis else ():
        if finding.example:
            yield finding.setting, finding.instead.rstrip("."), [finding.rule], finding.example
    if diagnosis and diagnosis.unexplained:
        yield "unexplained", "An input that no known rule accounts for", [], diagnosis.unexplained
    for number, crash in enumerate(task.crashes, 1):
        yield f"crash_{number}", "A valid input on which the target fails", [], crash


def literal(name: str, value: object, example: Example) -> str:
    """An input as Python source."""
    kind, width = worker().ARRAYS.get(name, (None, 0))
    if kind is None:
        return pformat(value, width=100, sort_dicts=False, compact=True)
    dtype = worker().dtype_of(kind, example.problem.dtype or "float64")
    array = f"np.array(%s, dtype={dtype!r})" + (f".reshape(-1, {width})" if width else "")
    if example.problem.dtype == "strided":
        array = f"np.repeat({array}[..., None], 2, axis=-1)[..., 0]"
    if example.problem.task == "evaluate" and not name.endswith("_rows"):
        return f"[{array % 'each'} for each in {pformat(value, width=100, compact=True)}]"
    return array % pformat(value, width=100, compact=True)


def arguments(evaluator: Evaluator, example: Example) -> Iterator[str]:
    with TemporaryDirectory() as scratch:
        view = InputWriter(example.problem, evaluator.wiring, Path(scratch), evaluator.variant)
        for name in evaluator.names:
            value = view.write_input(name)
            if name.endswith(("_file", "_dir")):
                found = [path for path in (Path(value), *Path(value).rglob("*")) if path.is_file()]
                files = {
                    path.relative_to(view.folder).as_posix(): path.read_text("utf-8")
                    for path in sorted(found)
                }
                yield f"for name, text in {pformat(files, width=100)}.items():"
                yield "    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)"
                yield '    (tmp_path / name).write_text(text, "utf-8")'
                yield f"{name} = str(tmp_path / {Path(value).name!r})"
            elif not (name == "iou_threshold" and evaluator.takes_thresholds):
                yield f"{name} = {literal(name, value, example)}"


def assertion(evaluator: Evaluator, example: Example) -> Iterator[str]:
    call = f"target({', '.join(f'{name}={name}' for name in evaluator.names)})"
    name = next((name for name in example.differing if name != "per_class"), None)
    if name is None:
        yield f"print({call})  # Expected: {as_numbers(example.expected)!r}"
        return
    expected = as_numbers(example.expected[name])
    if name == "scores":
        yield f"assert np.ravel({call}) == pytest.approx({expected}, abs=1e-6)"
        return
    if not spell_figure(name):
        found = {"kept": "sorted(map(int, %s))", "matched": "[*map(bool, %s)]", "iou": "np.ravel(%s)"}[
            name
        ] % call
        yield f"assert {found} == " + (
            f"pytest.approx(np.ravel({expected}), abs=1e-6)" if name == "iou" else f"{expected}"
        )
        return
    protocol, scale = (
        evaluator.variant.protocol,
        100 if evaluator.wiring.percent and name not in COUNTS[:3] else 1,
    )
    thresholds = [None]
    if evaluator.takes_thresholds:
        own = protocol.iou_thresholds[0] if name in COUNTS else protocol.figures[name].threshold
        thresholds = as_numbers([own] if own else [*protocol.iou_thresholds])
    yield f"results = [{call}{f' for iou_threshold in {thresholds}' * evaluator.takes_thresholds}]"
    order = list_in_order(evaluator.variant)
    place = f"np.ravel(r)[{order.index(name) if name in order else 0} if np.size(r) == {len(order)} else 0]"
    yield f"values = [r.get({name!r}, r.get('AP')) if isinstance(r, dict) else {place} for r in results]"
    yield "figure = np.mean([np.nan if value in (None, -1) else float(value) for value in values])"
    wanted = "np.nan" if expected is None else repr(expected * scale)
    yield f"assert figure == pytest.approx({wanted}, abs={evaluator.tolerance * scale:.2g}, nan_ok=True)"


def imports(target: str, task: str, protocol: str) -> str | None:
    """Source that binds the name `target`. An adapter is short enough to be copied in."""
    adapter, file = Target(target).adapter(), Target(target).adapter_file()
    if adapter and file:

        def sibling(line: re.Match[str]) -> str:
            path = file.with_name(f"{line[1]}.py")
            return path.read_text("utf-8") if path.is_file() else line[0]

        future = "from __future__ import annotations\n"
        code = re.sub(r"(?m)^from (\w+) import .*$", sibling, file.read_text("utf-8")).replace(future, "")
        env = {key: value.format(scratch=".") for key, value in adapter.env.items()}
        offline = f"import os\n\nos.environ.update({env!r})\n" * bool(env)
        function = adapter.functions.get(protocol, task) if task == "evaluate" else task
        return f"{future}\n{offline}{code}\n\ntarget = {function}\n"
    source, _, function = target.rpartition(":")
    if target.startswith(("cmd:", "serve:")):
        return None
    path = f"sys.path.insert(0, {str(Path(source).parent)!r})\n" if source.endswith(".py") else ""
    load = f"attrgetter({function!r})(import_module({Path(source).stem if path else source!r}))"
    head = "import sys\nfrom importlib import import_module\nfrom operator import attrgetter\n"
    return f"{head}\n{path}target = {load}\n"


def repro_files(check: Check) -> dict[str, str]:
    files = {}
    for task in check.tasks:
        run = task.run
        for name, title, variant, example in examples_of(task):
            stem = f"{run.evaluator.task}_{name}"
            files[f"{stem}.yaml"] = write_case(
                solve_case(Case(stem, example.problem, title, variant), run.variant)
            )
            if not example.before and (head := imports(check.target, run.evaluator.task, run.variant.base)):
                body = [
                    repr(f"{title}."),
                    *arguments(run.evaluator, example),
                    *assertion(run.evaluator, example),
                ]
                test = f"def test_{name}(tmp_path):\n" + indent("\n".join(body), "    ")
                files[f"test_{stem}.py"] = f"{head}\nimport numpy as np\nimport pytest\n\n\n{test}\n"
    return files
