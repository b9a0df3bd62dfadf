"""Lines of text that hold a name and then numbers."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.numbers import Numbers, is_number
from detoracle.formats.data.reading import Reading
from detoracle.wording import count_noun, quote

DOTA_HEADERS = ("imagesource:", "gsd:", "acquisition dates:")


class Line(NamedTuple):
    place: str
    stem: str  # Of its file.
    name: str
    values: tuple[float, ...]
    difficult: bool


def split_fields(text: str, names: Collection[str]) -> list[str]:
    """The name, which may hold spaces, and the rest.

    The name ends at the first number, unless quotes, a separator or the list of names say otherwise.
    """
    if text[0] == '"' and (match := re.match(r'"([^"]*)"', text)):
        return [match[1], *split_fields("_" + text[match.end() :], ())[1:]]
    for separator in ";\t":
        if separator in text:
            fields = [field for part in text.split(separator) if (field := part.strip())]
            if len(fields) > 4:
                return fields
    fields = text.split()
    if "," in text and (len(fields) < 5 or fields[-2].endswith(",")):
        return [field.strip() for field in text.strip(",").split(",")]
    end = 1
    while end < len(fields) and not is_number(fields[end]):
        end += 1
    if names and len(fields) > end + 4 and " ".join(fields[: end + 1]) in names:
        end += 1
    return fields if end == 1 else [" ".join(fields[:end]), *fields[end:]]


def is_dota_label(text: str) -> bool:
    """Whether the line is one of DOTA's headers, or has eight numbers and then a word."""
    fields = text.split()
    is_object = len(fields) > 8 and all(map(is_number, fields[:8])) and not is_number(fields[8])
    return (is_object and any(map(str.isalpha, fields[8]))) or text.lower().startswith(DOTA_HEADERS)


def read_entries(files: list[Path], reading: Reading) -> Iterator[tuple[str, str, str]]:
    """The place, the file's stem and the text of each line that is not blank."""
    for path in files:
        stem = path.stem
        yield from ((place, stem, text) for place, text in reading.read_entries(path))


def parse_lines(
    entries: Iterable[tuple[str, str, str]], names: Collection[str], reading: Reading
) -> Iterator[Line]:
    """Each entry's name and numbers. Comments are skipped, with a note if some look like boxes."""
    numbers, comments = Numbers(), []
    for place, stem, text in entries:
        name, *cells = split_fields(text, names)
        difficult = bool(cells) and cells[-1].lower() == "difficult"
        if text[0] == "#" and name not in names:
            if len(cells) >= 4:
                comments.append(place)
            continue
        if len(cells) - difficult < 4:
            raise InputError(f"{place}: {quote(text)} is not a name followed by a box.")
        values = numbers.read(cells[:-1] if difficult else cells, place)
        yield Line(place, stem, name, values, difficult)
    numbers.finish()
    if comments:
        count = count_noun(len(comments), "line")
        reading.note(f"Left out {count} with # at the start, as comments. The first is {comments[0]}.")


def read_lines(files: list[Path], names: Collection[str], reading: Reading) -> Iterator[Line]:
    return parse_lines(read_entries(files, reading), names, reading)
