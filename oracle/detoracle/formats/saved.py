"""Saved reports: JSON that is the same from run to run, with one line for each case."""

import json
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from detoracle.errors import InputError
from detoracle.formats.files import read_bytes
from detoracle.formats.problem import Answer, Task

FORMAT = 1
LARGEST_FILE = 256 << 20
LINE = 100


class Departure(Struct, omit_defaults=True):
    """A case that was not answered as the oracle does: only the figures that differ, or the error."""

    input: str
    expected: Answer = {}
    actual: Answer = {}
    error: str | None = None
    allowed: bool = False  # The protocol leaves it free.


class SavedDiagnosis(Struct):
    complete: bool
    settings: list[str]


class SavedTask(Struct):
    rules: str
    figures: list[str]
    tolerance: float
    results: dict[str, str | Departure]  # By case. A right answer is just its input's digest.
    diagnosis: SavedDiagnosis | None = None


class SavedData(Struct):
    checksum: str
    status: str
    expected: Answer
    actual: Answer | None
    error: str | None = None


class Saved(Struct):
    """The part of a check's report that `diff` reads."""

    target: str
    signature: str
    tasks: dict[Task, SavedTask]
    data: SavedData | None = None


def read_saved(path: Path) -> Saved:
    try:
        document = json.loads(read_bytes(path, LARGEST_FILE))
        if not isinstance(document, dict) or document.get("command") != "check":
            raise InputError(f"{path}: not a report of `detoracle check --json`.")
        if document.get("format") != FORMAT:
            raise InputError(
                f"{path}: its format is {document.get('format')!r:.20}; this release reads {FORMAT}."
            )
        return msgspec.convert(document, Saved)
    except InputError:
        raise
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: not a report that can be read: {error}.") from None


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
