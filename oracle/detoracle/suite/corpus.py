"""Golden cases: the shipped ones, and holding the oracle to any."""

from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

from detoracle.departures.variant import Variant
from detoracle.formats.cases import Case, read_cases
from detoracle.reference.beyond.variants import measure_ciou
from detoracle.resources import shipped
from detoracle.suite.answers import answer, fates


@cache
def corpus() -> list[Case]:
    return read_cases(shipped("cases"))


def slack(variant: Variant) -> float:
    """CIoU and decayed scores cannot be written exactly."""
    return 1e-6 if variant.protocol.decay or variant.protocol.iou_variant is measure_ciou else 0


def agrees(written: Any, right: Any, slack: float) -> bool:
    if not slack or written is None or isinstance(right, dict):
        return bool(written == right)
    if isinstance(right, list):
        return len(written) == len(right) and all(
            agrees(a, b, slack) for a, b in zip(written, right, strict=True)
        )
    return bool(written == right or (isinstance(right, float | Fraction) and abs(written - right) <= slack))


def disagreements(case: Case) -> list[str]:
    """Where a case's own `expect` is not exactly what the oracle computes."""
    found = []
    for variant, expected in case.expect.items():
        right = answer(case.problem, variant)
        if "outcomes" in expected:
            right["outcomes"] = fates(case.problem, variant)
        for name, value in expected.items():
            if name not in right:
                found.append(f"{variant} has no {name} for the task {case.problem.task}")
            elif not agrees(sorted(value) if name == "kept" else value, right[name], slack(variant)):
                found.append(
                    f"under {variant} it expects {name} {shown(value)}; the oracle gives {shown(right[name])}"
                )
    return found


def shown(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {shown(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(shown, value)) + "]"
    if isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) > 10**30:
        return f"about {Decimal(value.numerator) / value.denominator:.12g}"
    return "undefined" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
