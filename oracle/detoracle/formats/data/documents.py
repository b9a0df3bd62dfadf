"""JSON files and documents in memory as typed values, and XML files as trees."""

import io
import json
import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import msgspec

from detoracle.errors import InputError
from detoracle.formats.data.reading import NOT_UNICODE, Reading
from detoracle.wording import shorten

DEEPEST_XML = 20
ROWS = {"annotations": "annotation", "images": "image", "categories": "category"}


def decode_json(data: bytes, shape: Any) -> Any:
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except msgspec.ValidationError:
        raise
    except msgspec.DecodeError:
        # Python's own dialect has NaN, which is then refused with its row, if it is in a box at all.
        return msgspec.convert(json.loads(data), shape, strict=False)


def describe_place(path: str, rows: dict[str, str]) -> str:
    """msgspec's `.images[3].width` as ", image 3, width"."""
    if (row := re.fullmatch(r"\.?(\w*)\[(\d+)\]\.?(.*)", path)) and row[1] in rows:
        return f", {rows[row[1]]} {row[2]}" + (f", {row[3]}" if row[3] else "")
    return re.sub(r"\.(?=\w)|^(?=\[)", ", ", path)


def parse_json(data: Any, name: str, shape: Any, hint: str = "", row: str = "item") -> Any:
    """JSON's bytes, or a document in memory, as a value of that shape.

    The hint is for a document of another kind altogether. `row` is what a bare list holds.
    """
    try:
        if isinstance(data, bytes):
            return decode_json(data, shape)
        return msgspec.convert(msgspec.to_builtins(data, enc_hook=convert_array), shape, strict=False)
    except msgspec.ValidationError as error:
        what, _, path = str(error).partition(" - at `$")
        place = describe_place(path.rstrip("`"), ROWS | {"": row})
        fault = f"{place}: {shorten(what)}. {'' if path else hint}".rstrip()
    except json.JSONDecodeError as error:
        fault = f", line {error.lineno}, column {error.colno}: not JSON: {error.msg}."
    except UnicodeDecodeError:
        fault = f": {NOT_UNICODE}"
    except RecursionError:
        fault = ": nested too deeply."
    except (ValueError, TypeError, OverflowError) as error:
        fault = f": {error}."
    raise InputError(name + fault)


def convert_array(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"a {type(value).__name__} cannot be part of a COCO document")
    return value.tolist()


def parse_xml(path: Path, limit: int, reading: Reading) -> Element:
    """The root, with every tag in lower case and without its namespace."""
    from lxml import etree  # Unlike Python's own parser, it reads encodings such as GBK and Shift JIS.

    data, depth = io.BytesIO(reading.read_bytes(path, limit)), 0
    events = etree.iterparse(
        data, ("start", "end"), resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        for event, element in events:
            if depth == 0 and (dtd := element.getroottree().docinfo.internalDTD) and dtd.entities():
                raise InputError(f"{path}: XML entities are not allowed.")
            if (depth := depth + (1 if event == "start" else -1)) > DEEPEST_XML:
                raise InputError(f"{path}: nested more than {DEEPEST_XML} deep.")
            if event == "end":
                element.tag = element.tag.rpartition("}")[2].rpartition(":")[2].lower()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: not XML: {shorten(error.msg)}.") from None
    root: Element = events.root
    return root
