"""Tables with named columns, as spreadsheets save them."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.numbers import Numbers
from detoracle.formats.data.reading import Reading

LAST_HEADER_LINE = 50
MOST_COLUMNS = 1000

# What a column may be called, in lower case and without punctuation. Of several, the earliest here is read.
SPELLINGS = {
    "image": "filename imagename imagepath imagefile filepath file path image img imageid imgid frame",
    "class": "classname categoryname labelname class category label name classid categoryid labelid cls",
    "score": "score confidence conf probability prob",
    "difficult": "difficult isdifficult",
    "crowd": "iscrowd crowd isgroupof",
    "left": "xmin x1 left minx xtl bboxleft",
    "top": "ymin y1 top miny ytl bboxtop",
    "right": "xmax x2 right maxx xbr",
    "bottom": "ymax y2 bottom maxy ybr",
    "cx": "cx xc xcenter xcentre centerx centrex",
    "cy": "cy yc ycenter ycentre centery centrey",
    "x": "x bboxx",
    "y": "y bboxy",
    "width": "bboxwidth boxwidth bboxw w width",
    "height": "bboxheight boxheight bboxh h height",
    "image width": "imagewidth imgwidth imgw",
    "image height": "imageheight imgheight imgh",
}
Columns = dict[str, int]


class Table(NamedTuple):
    header: list[str]
    columns: Columns
    numbers: Numbers
    rows: Iterator[tuple[int, list[str]]]  # With their line numbers.


def plain(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def open_table(path: Path, suffices: Callable[[Columns], object], reading: Reading) -> Table | None:
    """The header is the first line that, with some separator, names enough columns."""
    lines = reading.lines(path)
    start = list(islice(lines, LAST_HEADER_LINE))
    for number, line in enumerate(start, 1):
        for separator in ",;\t| ":
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            except csv.Error:
                continue
            header = [plain(cell) for cell in cells[:MOST_COLUMNS]]
            spelt = {
                key: [word for word in words.split() if word in header] for key, words in SPELLINGS.items()
            }
            columns = {key: header.index(words[0]) for key, words in spelt.items() if words}
            if not suffices(columns):
                continue
            if len(cells) > MOST_COLUMNS:
                raise InputError(f"{path}, line {number}: more than the limit of {MOST_COLUMNS} columns.")
            for index in columns.values():
                if header.count(header[index]) > 1:
                    raise InputError(f"{path}, line {number}: two columns are called {cells[index]}.")
            rows = body(chain(start[number:], lines), separator, cells, path, number)
            return Table(header, columns, Numbers(semicolons=separator == ";"), rows)
    return None


def body(
    lines: Iterator[str], separator: str, header: list[str], path: Path, above: int
) -> Iterator[tuple[int, list[str]]]:
    """Blank rows are skipped, and so is the header where joined files repeat it."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    width = len(header)
    try:
        for cells in reader:
            if cells == header or not "".join(cells).strip():
                continue
            if len(cells) > width and "".join(cells[width:]).strip():
                raise csv.Error(f"{len(cells)} cells stand under a header of {width}")
            yield above + reader.line_num, cells + [""] * (width - len(cells))
    except csv.Error as error:
        raise InputError(f"{path}, line {above + reader.line_num}: {error}.") from None
