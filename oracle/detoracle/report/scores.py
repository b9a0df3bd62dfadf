"""The figures and tables of `eval`, for the terminal, as JSON and as CSV."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from io import StringIO
from typing import Any

from detoracle.formats.saved import FORMAT
from detoracle.report.score_charts import chart_confusion
from detoracle.report.text import clip, one_line, paragraphs, table
from detoracle.scoring.tables import Cell, Explanation, Table, list_cells

WIDEST_MATRIX = 10


def write_cell(e: Explanation, cell: Cell, decimals: int = 4) -> str:
    if isinstance(cell, Fraction):
        return f"{float(cell):.{decimals}f}"
    return "undefined" if cell is None else e.write_score(cell) if isinstance(cell, float) else str(cell)


def convert_cell(cell: Cell) -> str | float | None:
    return float(cell) if isinstance(cell, Fraction) else cell


def write_figures(e: Explanation) -> list[tuple[str, str]]:
    figures = e.evaluation.figures
    return [(name, write_cell(e, cell, 6)) for name, cell in zip(figures, list_cells(figures), strict=True)]


def write_rows(e: Explanation, shown: Table) -> list[list[str]]:
    header = [column if " " in column else column.replace("_", " ") for column in shown.columns]
    return [header, *([write_cell(e, cell) for cell in row] for row in shown.rows[: shown.most])]


def describe_table(e: Explanation, shown: Table) -> str:
    """Its thresholds, and how much of it is left out."""
    iou, score = (shown.conditions.get(name) for name in ("iou_threshold", "score_threshold"))
    scores = "" if score is None else f" and scores from {e.write_score(score)}"
    said = "" if iou is None else f"At IoU {iou:g}{scores}."
    if shown.most and len(shown.rows) > shown.most:
        said += f" These are the first {shown.most} of {len(shown.rows):,} rows; --csv and --json have all."
    return said


def write_table(e: Explanation, shown: Table) -> list[str]:
    if shown.name == "confusion" and len(e.names) <= WIDEST_MATRIX:
        matrix, shown = chart_confusion(e), shown._replace(most=None)
        names = [clip(name, 16) for name in matrix.names]
        grid = [[name, *map(str, row)] for name, row in zip(names, matrix.counts, strict=True)]
        lines = table([["actual \\ predicted", *names], *grid], right=1)
    else:
        texts = (k for row in shown.rows for k, cell in enumerate(row) if isinstance(cell, str))
        rows = [[clip(cell, 120) for cell in row] for row in write_rows(e, shown)]
        lines = table(rows, right=max(texts, default=0) + 1)
    return [f"{shown.title}. {describe_table(e, shown)}".strip(), *lines]


def write_text(e: Explanation, parts: Collection[str] = ()) -> str:
    tables = [write_table(e, shown) for part in parts for shown in e.parts.get(part, ())]
    closing = [e.evaluation.read_as, *e.list_notes(), f"Signature: {e.evaluation.signature}"]
    return paragraphs([table(write_figures(e), right=1), *tables, closing])


def build_json(e: Explanation) -> dict[str, Any]:
    def name_cells(names: Iterable[str], cells: Iterable[Cell]) -> dict[str, Any]:
        return dict(zip(names, map(convert_cell, cells), strict=True))

    figures, tables = e.evaluation.figures, e.list_tables()
    return {
        "format": FORMAT,
        "command": "eval",
        "signature": e.evaluation.signature,
        "figures": name_cells(figures, list_cells(figures)),
        "per_class": {name: name_cells(row, list_cells(row)) for name, row in e.evaluation.per_class.items()},
        **{t.name: {**t.conditions, "rows": [name_cells(t.columns, row) for row in t.rows]} for t in tables},
        "notes": e.list_notes(),
    }


def escape_formula(cell: Cell) -> str | float | None:
    """The cell, with an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return convert_cell(cell)
    # Where semicolons separate cells, one in a name would start a new cell.
    return re.sub(r'(^|;)(?=[ "]*[-=+@])', r"\1'", one_line(cell))


def write_csv_files(e: Explanation) -> Iterator[tuple[str, bytes]]:
    """Each table's file. A row ends with the conditions and the signature, so that files can be stacked."""
    figures = e.evaluation.figures
    for each in [Table("figures", "", [*figures], [list_cells(figures)]), *e.list_tables()]:
        ending: list[Cell] = [*each.conditions.values(), e.evaluation.signature]
        header: list[Cell] = [*each.columns, *each.conditions, "signature"]
        rows = [header, *([*row, *ending] for row in each.rows)]
        csv.writer(file := StringIO()).writerows(map(escape_formula, row) for row in rows)
        yield f"{each.name}.csv", file.getvalue().encode()
