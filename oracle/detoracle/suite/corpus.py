"""Golden cases: the shipped ones, and holding the oracle to any."""

from functools import cache

from detoracle.formats.cases import Case, read_cases
from detoracle.resources import shipped
from detoracle.suite.answers import answer, fates


@cache
def corpus() -> list[Case]:
    return read_cases(shipped("cases"))


def disagreements(case: Case) -> list[str]:
    """Where a case's own `expect` is not exactly what the oracle computes."""
    found = []
    for rules, expected in case.expect.items():
        right = answer(case.problem, rules)
        if "outcomes" in expected:
            right["outcomes"] = fates(case.problem, rules)
        for name, value in expected.items():
            if name not in right:
                found.append(f"{rules} has no {name} for the task {case.problem.task}")
            elif (sorted(value) if name == "kept" else value) != right[name]:
                found.append(
                    f"under {rules} it expects {name} {shown(value)}; the oracle gives {shown(right[name])}"
                )
    return found


def shown(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {shown(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(shown, value)) + "]"
    return "undefined" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
