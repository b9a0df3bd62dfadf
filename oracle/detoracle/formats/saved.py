"""Saved reports: JSON that is the same from run to run, with one line for each case."""

import json
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.formats.files import read_bytes
from detoracle.problem import TaskName
from detoracle.tasks import TASKS
from detoracle.wording import quote, shorten

FORMAT = 1
LARGEST_FILE = 256 << 20
LINE = 100
Number = Annotated[float, Meta(ge=-1e301, le=1e301)]
# Any other name in an answer is a figure.
RESULTS: dict[str, Any] = {
    "per_class": dict[str, Number | None],
    "iou": list[list[Number | None]],
    "scores": list[Number | None],
    "matched": list[bool],
    "kept": list[Number],
}


class Departure(Struct, omit_defaults=True):
    """A case that was not answered as the oracle does: only the figures that differ, or the error."""

    input: str
    expected: dict[str, Any] = {}
    actual: dict[str, Any] = {}
    error: str | None = None
    allowed: bool = False  # The protocol leaves it free.
    use: str = ""  # How the target was used, if not in the plain way: a name such as `reset`, or a setting.


class SavedDiagnosis(Struct):
    complete: bool
    settings: list[str]


class SavedTask(Struct):
    variant: str = msgspec.field(name="rules")
    figures: list[str]
    tolerance: Annotated[float, Meta(ge=0, le=1)]
    results: dict[str, str | Departure]  # By case. A right answer is just its input's digest.
    diagnosis: SavedDiagnosis | None = None


class SavedData(Struct):
    checksum: str
    status: str
    expected: dict[str, Any]
    actual: dict[str, Any] | None
    error: str | None = None


class Saved(Struct):
    """The part of a check's report that `diff` reads."""

    target: str
    signature: str
    tasks: dict[TaskName, SavedTask]
    data: SavedData | None = None


def check_values(saved: Saved) -> None:
    """Raise ValueError for what the types of its fields leave open."""
    Variant.parse(saved.signature)
    answers = [("data", saved.data.expected, saved.data.actual or {})] if saved.data else []
    if saved.data and not any(TASKS[name].is_data_set for name in saved.tasks):
        raise ValueError("it has `data`, but not the task evaluate")
    for task in saved.tasks.values():
        Variant.parse(task.variant, task.diagnosis.settings if task.diagnosis else ())
        answers += [(k, r.expected, r.actual) for k, r in task.results.items() if isinstance(r, Departure)]
    for place, expected, actual in answers:
        for name, value in [*expected.items(), *actual.items()]:
            try:
                msgspec.convert(value, RESULTS.get(name, Number) | None)
            except msgspec.ValidationError:
                raise ValueError(f"{quote(name)} of {quote(place)} cannot be {quote(value)}") from None


def read_saved(path: Path) -> Saved:
    data = read_bytes(path, LARGEST_FILE)
    try:
        document = json.loads(data)
        if not isinstance(document, dict) or document.get("command") != "check":
            raise ValueError("it is not from `detoracle check --json`")
        if document.get("format") != FORMAT:
            raise ValueError(f"its format is {quote(document.get('format'))}; this release reads {FORMAT}")
        if document.get("quick"):
            raise ValueError("a quick check is no baseline, so save one without --quick")
        check_values(saved := msgspec.convert(document, Saved))
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        reason = shorten(str(error).removesuffix("."), 400)
        raise InputError(f"{path}: not a report that can be read: {reason}.") from None
    return saved


def json_text(value: Any, indent: str = "", one_line: bool = False) -> str:
    """Whatever fits goes on one line, and so does each of the `results`."""
    flat = json.dumps(value, allow_nan=False)
    if one_line or len(flat) <= LINE or not isinstance(value, dict | list):
        return flat
    inner = indent + " "
    if isinstance(value, list):
        if not any(isinstance(item, dict | list) for item in value):
            return flat
        return (
            "[\n"
            + ",\n".join(inner + json_text(item, inner, "bbox" in flat[:200]) for item in value)
            + f"\n{indent}]"
        )
    rows = (
        f"{inner}{json.dumps(str(k))}: {json_text(v, inner, isinstance(v, dict) and 'input' in v)}"
        for k, v in value.items()
    )
    return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
