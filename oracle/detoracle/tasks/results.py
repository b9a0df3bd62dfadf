"""Reading the numbers and lists that a target returns."""

from math import isnan
from typing import Any

from detoracle.errors import Failure
from detoracle.wording import quote


def refuse_result(result: Any, wanted: str) -> Failure:
    return Failure(f"returned {quote(result)}, not {wanted}")


def read_number(value: Any) -> float | None:
    """The number, even inside lists of one item. NaN is None."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    if value is None:
        return None
    if not isinstance(value, int | float) or abs(value) > 1e300:
        raise refuse_result(value, "a finite number")
    return None if isnan(value) else float(value)


def spell_undefined(results: list[Any]) -> str:
    """How these results write an undefined figure. NaN and None both reach us as null."""
    values = [
        v for r in results for v in (r.values() if isinstance(r, dict) else r if isinstance(r, list) else [r])
    ]
    spellings = {"NaN or None" if v is None else f"{v:g}" for v in values if v in (None, -1, -100)}
    return spellings.pop() if len(spellings) == 1 else "undefined"


def read_list(result: Any, wanted: str, length: int | None = None) -> list[Any]:
    if not isinstance(result, list) or length not in (None, len(result)):
        raise refuse_result(result, wanted)
    return result


def read_integers(result: Any, wanted: str, allowed: range, length: int | None = None) -> list[int]:
    values = [read_number(value) for value in read_list(result, wanted, length)]
    if not all(value is not None and value.is_integer() and int(value) in allowed for value in values):
        raise refuse_result(result, wanted)
    return [int(value or 0) for value in values]
