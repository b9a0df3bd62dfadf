"""Golden cases: the shipped ones, and holding the oracle to any."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

from detoracle.departures.variant import Variant
from detoracle.formats.case_writer import make_writable
from detoracle.formats.cases import Case, read_cases
from detoracle.problem import Result
from detoracle.reference.scene import Number
from detoracle.resources import shipped
from detoracle.tasks import compute_answer, find_task, list_outcomes, write_derivation
from detoracle.tasks.derivation import write_value


@cache
def load_corpus() -> tuple[Case, ...]:
    return tuple(read_cases(shipped("cases")))


def agrees(written: Result, right: Result, slack: float) -> bool:
    if slack and isinstance(written, list) and isinstance(right, list) and len(written) == len(right):
        return all(agrees(a, b, slack) for a, b in zip(written, right, strict=True))
    if slack and isinstance(written, Number) and isinstance(right, Number):
        return abs(Fraction(written) - Fraction(right)) <= slack
    return written == right


def list_disagreements(case: Case) -> list[str]:
    """Where a case's own `expect` is not exactly what the oracle computes."""
    found = []
    for variant, expected in case.expect.items():
        task, right = find_task(case.problem.task, variant.protocol), compute_answer(case.problem, variant)
        if "outcomes" in expected:
            right["outcomes"] = list_outcomes(case.problem, variant)
        for name, value in task.sort_answer(expected).items():
            if name not in right:
                found.append(f"{variant} has no {name} for the task {task.name}")
            elif not agrees(value, right[name], task.find_slack(variant.protocol)):
                claim = f"under {variant} it expects {name} {write_value(expected[name])}"
                found.append(f"{claim}; the oracle gives {write_value(right[name])}")
    return found


def solve_case(case: Case, variant: Variant) -> Case:
    """The case, ready to write, with the oracle's answer and working. It is marked as generated."""
    problem, task = make_writable(case.problem), find_task(case.problem.task, variant.protocol)
    expected = compute_answer(problem, variant)
    if task.is_data_set and task.is_matched:
        expected["outcomes"] = list_outcomes(problem, variant)
    working = write_derivation(problem, variant)
    return replace(
        case, problem=problem, expect={variant: expected}, derivation=working, generated=True, confirmed={}
    )
