"""JSON files, and documents in memory, as typed values."""

import json
import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

import msgspec

from detoracle.errors import InputError
from detoracle.formats.data.reading import Reading
from detoracle.formats.wording import shortened

LARGEST_JSON = 4 << 30
ROWS = {"annotations": "annotation", "images": "image", "categories": "category"}


def decoded(data: bytes, shape: Any) -> Any:
    try:
        return msgspec.json.decode(data.removeprefix(BOM_UTF8), type=shape, strict=False)
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError:
        # Python's own dialect has NaN, which is then refused with its row, if it is in a box at all.
        return msgspec.convert(json.loads(data), shape, strict=False)


def place_of(path: str, rows: dict[str, str]) -> str:
    """msgspec's `.images[3].width` as ", image 3, width"."""
    if (row := re.fullmatch(r"\.?(\w*)\[(\d+)\]\.?(.*)", path)) and row[1] in rows:
        return f", {rows[row[1]]} {row[2]}" + (f", {row[3]}" if row[3] else "")
    return re.sub(r"\.(?=\w)|^(?=\[)", ", ", path)


def parsed(source: Any, name: str, shape: Any, reading: Reading, hint: str = "", row: str = "item") -> Any:
    """The hint is for a document of another kind altogether. `row` is what a bare list holds."""
    data = reading.data(source, LARGEST_JSON) if isinstance(source, Path) else None
    try:
        if data is not None:
            return decoded(data, shape)
        return msgspec.convert(msgspec.to_builtins(source, enc_hook=as_plain), shape, strict=False)
    except msgspec.ValidationError as error:
        what, _, path = str(error).partition(" - at `$")
        place = place_of(path.rstrip("`"), ROWS | {"": row})
        fault = f"{place}: {shortened(what)}. {'' if path else hint}".rstrip()
    except json.JSONDecodeError as error:
        fault = f", line {error.lineno}, column {error.colno}: not JSON: {error.msg}."
    except UnicodeDecodeError:
        fault = ": not UTF-8 text. Save it as UTF-8."
    except RecursionError:
        fault = ": nested too deeply."
    except (ValueError, TypeError, OverflowError) as error:
        fault = f": {error}."
    raise InputError(name + fault)


def as_plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} cannot be part of a COCO document")
    return value.tolist()
