"""Tables, as spreadsheets and trackers save them: with a header, or with columns that the user lists."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.numbers import Numbers, is_number
from detoracle.wording import quote

LAST_HEADER_LINE = 50
MOST_COLUMNS = 1000
SEPARATORS = ",;\t| "

Columns = dict[str, int]
Test = Callable[[Columns], object]


class Table(NamedTuple):
    header: list[str]
    columns: Columns
    numbers: Numbers
    rows: Iterator[tuple[str, list[str]]]  # Each after its place.


def normalise_header(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def split_cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def check_width(cells: list[str], path: Path, number: int) -> None:
    if len(cells) > MOST_COLUMNS:
        raise InputError(f"{path}, line {number}: more than the limit of {MOST_COLUMNS} columns.")


def count_numbers(line: str, separators: str) -> int:
    return sum(map(is_number, re.split(separators, line)))


def open_listed_table(path: Path, lines: Iterator[str], columns: Columns, numeric: list[int]) -> Table:
    """The table from the first line whose numeric columns, with some separator, hold numbers or nothing.

    Only a title or a header may stand above it: at most one number between separators, and no box.
    """
    for number, line in enumerate(lines, 1):
        for separator in SEPARATORS:
            cells = split_cells(line, separator)
            if len(cells) > max(columns.values()) and any(cells):
                given = [cells[k] for k in numeric]
                if all(map(is_number, given)) or not "".join(given).strip():
                    check_width(cells, path, number)
                    rows = read_rows(chain([line], lines), separator, [""] * len(cells), path, number - 1)
                    return Table([], columns, Numbers(semicolons=separator == ";"), rows)
        if count_numbers(line, r"[,;|\s]") > 1 or count_numbers(line, r"[^\w.-]") >= len(numeric):
            raise InputError(f"{path}, line {number}: {quote(line.strip())} does not fit the columns given.")
    return Table([], columns, Numbers(), iter(()))


def open_table(
    path: Path, lines: Iterator[str], spellings: Mapping[str, str], suffices: Test | None = None
) -> Table | None:
    """The table under the first line that, with some separator, names enough columns: by default, all.

    A column's spellings are in lower case and without punctuation. Of several, the earliest is read.
    """
    start = list(islice(lines, LAST_HEADER_LINE))
    for number, line in enumerate(start, 1):
        for separator in SEPARATORS:
            cells = split_cells(line, separator)
            header = [normalise_header(cell) for cell in cells[:MOST_COLUMNS]]
            spelt = {key: [w for w in words.split() if w in header] for key, words in spellings.items()}
            columns = {key: header.index(words[0]) for key, words in spelt.items() if words}
            if not (suffices(columns) if suffices else len(columns) == len(spellings)):
                continue
            check_width(cells, path, number)
            for index in columns.values():
                if header.count(header[index]) > 1:
                    raise InputError(f"{path}, line {number}: two columns are called {cells[index]}.")
            rows = read_rows(chain(start[number:], lines), separator, cells, path, number)
            return Table(header, columns, Numbers(semicolons=separator == ";"), rows)
    return None


def read_rows(
    lines: Iterable[str], separator: str, header: list[str], path: Path, above: int
) -> Iterator[tuple[str, list[str]]]:
    """The rows after their places, without blank ones, or the header where joined files repeat it."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    width, start = len(header), f"{path}, line "
    try:
        for cells in reader:
            if cells == header or not "".join(cells).strip():
                continue
            if len(cells) > width and "".join(cells[width:]).strip():
                raise csv.Error(f"it has {len(cells)} cells, and the table {width} columns")
            yield f"{start}{above + reader.line_num}", cells + [""] * (width - len(cells))
    except csv.Error as error:
        raise InputError(f"{start}{above + reader.line_num}: {error}.") from None
