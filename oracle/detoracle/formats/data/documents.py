"""JSON files, and documents in memory, as typed values."""

import json
import re
from codecs import BOM_UTF8
from pathlib import Path
from typing import Any

import msgspec

from detoracle.errors import InputError
from detoracle.formats.data.reading import Reading

LARGEST_JSON = 4 << 30
ROWS = {"": "detection", "annotations": "annotation", "images": "image", "categories": "category"}


def parsed(source: Any, name: str, shape: Any, reading: Reading, hint: str = "") -> Any:
    """Rows are counted from 0. The hint is for a document that is of another kind altogether."""
    try:
        if not isinstance(source, Path):
            return msgspec.convert(msgspec.to_builtins(source, enc_hook=as_plain), shape, strict=False)
        data = reading.data(source, LARGEST_JSON).removeprefix(BOM_UTF8)
        try:
            return msgspec.json.decode(data, type=shape, strict=False)
        except msgspec.ValidationError:
            raise
        except msgspec.DecodeError:
            # Python's own dialect has NaN, which is then refused with its row, if it is in a box at all.
            return msgspec.convert(json.loads(data), shape, strict=False)
    except msgspec.ValidationError as error:
        what, _, path = str(error).partition(" - at `$")
        place = path.rstrip("`").replace(".", ", ")
        if (row := re.fullmatch(r"\.?(\w*)\[(\d+)\]\.?(.*)`", path)) and row[1] in ROWS:
            place = f", {ROWS[row[1]]} {row[2]}" + (f", {row[3]}" if row[3] else "")
        raise InputError(f"{name}{place}: {what}. {'' if path else hint}".rstrip()) from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}, column {error.colno}: not JSON: {error.msg}."
        ) from None
    except UnicodeDecodeError:
        raise InputError(f"{name}: not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise InputError(f"{name}: nested too deeply.") from None
    except (ValueError, TypeError, OverflowError) as error:
        raise error if isinstance(error, InputError) else InputError(f"{name}: {error}.") from None


def as_plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} cannot be part of a COCO document")
    return value.tolist()
