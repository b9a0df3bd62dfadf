"""What a fuzz found: on the screen, as JSON, and as case files."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from detoracle.checking.fuzz import Fuzz, TaskFuzz
from detoracle.checking.records import digest
from detoracle.formats.case_writer import write_case
from detoracle.formats.cases import Case
from detoracle.formats.saved import FORMAT
from detoracle.report import words
from detoracle.report.as_json import Json, build_config_json, write_example, write_named_inputs, write_outcome
from detoracle.report.text import indent, paragraphs
from detoracle.suite.corpus import solve_case
from detoracle.wording import count_noun


def write_finds(fuzz: Fuzz) -> dict[str, str]:
    """A case file for each find. One that needs an earlier call sorts after that call's input."""
    files: dict[str, str] = {}
    for task in fuzz.tasks:
        for find in task.finds:
            stem = f"{find.problem.task}-{digest(find.problem)}"
            title = f"A valid input on which the target {'fails' if find.error else 'is wrong'}"
            cases = [Case(stem, find.problem, title)]
            if find.before:
                cases.insert(0, Case(f"{stem}-before", find.before, "The call that comes first"))
            files |= {f"{case.name}.yaml": write_case(solve_case(case, task.run.variant)) for case in cases}
    return files


def describe_task(task: TaskFuzz) -> Iterator[list[str]]:
    run, evaluator = task.run, task.run.evaluator
    claim = words.write_claim(evaluator)
    passed = count_noun(task.passed, "drawn input")
    verdict = f"DIFFERS from {claim}, after {passed}" if task.finds else f"CONFORMS to {claim} on {passed}"
    yield [f"{verdict}. Task {evaluator.task}; compared {words.describe_figures(run.judge.names)}."]
    for find in task.finds:
        heading = "It fails on this valid input:" if find.error else "Example:"
        yield [heading, *indent(words.describe_example(find, run))]


def write_text(fuzz: Fuzz, saved: Sequence[Path]) -> str:
    last = [f"Saved {path}" for path in saved]
    if saved:
        folder = shlex.quote(str(saved[0].parent))
        last.append(f"To name the rule, run `detoracle check` with --cases {folder} --scenes 150.")
    last += [f"Seed: {fuzz.seed}", *words.describe_config(fuzz.config), f"Signature: {fuzz.signature}"]
    return paragraphs([*(block for task in fuzz.tasks for block in describe_task(task)), last])


def build_json(fuzz: Fuzz, saved: Sequence[Path]) -> Json:
    proofs = (
        write_named_inputs(find.problem, task.run.evaluator.names) | write_outcome(find)
        for task in fuzz.tasks
        for find in task.finds
    )
    return {
        "format": FORMAT,
        "command": "fuzz",
        "target": fuzz.target,
        "signature": fuzz.signature,
        **build_config_json(fuzz.config),
        "verdict": fuzz.verdict,
        "seed": fuzz.seed,
        "counterexample": next(proofs, None),
        "saved": [path.as_posix() for path in saved],
        "tasks": {
            task.run.evaluator.task: {
                "passed": task.passed,
                "figures": list(task.run.judge.names),
                "tolerance": task.run.judge.tolerance,
                "without": list(task.run.evaluator.without),
                "finds": [*map(write_example, task.finds)],
            }
            for task in fuzz.tasks
        },
    }
