"""The figures and tables of `eval`, for the terminal, as JSON and as CSV."""

import csv
from collections.abc import Collection, Iterator
from fractions import Fraction
from io import StringIO
from typing import Any

from detoracle.departures.variant import Figures
from detoracle.formats.saved import FORMAT
from detoracle.report.score_charts import confusion
from detoracle.report.text import clipped, one_line, paragraphs, table
from detoracle.scoring.score import Evaluation
from detoracle.scoring.tables import Cell, Explanation, Table, cells

CONDITIONS = {"iou_threshold": "IoU", "score_threshold": "scores from"}
WIDEST_MATRIX = 10


def written(cell: Cell, decimals: int = 4) -> str:
    """A score keeps every digit, so that it works as --score-threshold."""
    return (
        "undefined"
        if cell is None
        else f"{float(cell):.{decimals}f}"
        if type(cell) is Fraction
        else str(cell)
    )


def plain(cell: Cell) -> str | float | None:
    return float(cell) if isinstance(cell, Fraction) else cell


def floats(figures: Figures) -> dict[str, str | float | None]:
    return dict(zip(figures, map(plain, cells(figures)), strict=True))


def figure_rows(evaluation: Evaluation) -> list[tuple[str, str]]:
    figures = evaluation.figures
    return [(name, written(cell, 6)) for name, cell in zip(figures, cells(figures), strict=True)]


def text_rows(shown: Table) -> list[list[str]]:
    header = [column if " " in column else column.replace("_", " ") for column in shown.columns]
    return [header, *([*map(written, row)] for row in shown.rows[: shown.most])]


def remarks(shown: Table, cut: bool = True) -> list[str]:
    conditions = " and ".join(f"{CONDITIONS[name]} {value}" for name, value in shown.conditions.items())
    said = [f"At {conditions}."] if conditions else []
    if cut and shown.most and len(shown.rows) > shown.most:
        said.append(
            f"The table has the first {shown.most} of {len(shown.rows):,} rows; --csv and --json have all."
        )
    return [" ".join(said)] if said else []


def table_lines(e: Explanation, shown: Table) -> list[str]:
    if shown.name == "confusion" and len(e.names) <= WIDEST_MATRIX:
        matrix = confusion(e)
        names = [clipped(name, 16) for name in matrix.names]
        grid = [[name, *map(str, row)] for name, row in zip(names, matrix.counts, strict=True)]
        heading = " ".join([f"{shown.title}.", *remarks(shown, cut=False)])
        return [heading, *table([["actual \\ predicted", *names], *grid], right=1)]
    last_text = max(
        (k for row in shown.rows for k, cell in enumerate(row) if isinstance(cell, str)), default=0
    )
    rows = [[clipped(cell, 120) for cell in row] for row in text_rows(shown)]
    return [" ".join([f"{shown.title}.", *remarks(shown)]), *table(rows, right=last_text + 1)]


def scores_text(e: Explanation, parts: Collection[str] = ()) -> str:
    blocks = [table(figure_rows(e.evaluation), right=1)]
    blocks += [table_lines(e, shown) for part in parts for shown in e.parts.get(part, ())]
    blocks.append([e.evaluation.read_as, *e.evaluation.notes, f"Signature: {e.evaluation.signature}"])
    return paragraphs(blocks)


def scores_json(e: Explanation) -> dict[str, Any]:
    tables = {
        t.name: {
            **t.conditions,
            "rows": [dict(zip(t.columns, map(plain, row), strict=True)) for row in t.rows],
        }
        for t in e.tables()
    }
    return {
        "format": FORMAT,
        "command": "eval",
        "signature": e.evaluation.signature,
        "figures": floats(e.evaluation.figures),
        "per_class": {name: floats(figures) for name, figures in e.evaluation.per_class.items()},
        **tables,
        "notes": e.evaluation.notes,
    }


def inert(cell: Cell) -> str | float | None:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return plain(cell)
    # Where semicolons separate cells, one in a name would start a new cell.
    return ";".join(
        "'" * part.lstrip(' "').startswith(("=", "+", "-", "@")) + part for part in one_line(cell).split(";")
    )


def csv_files(e: Explanation) -> Iterator[tuple[str, bytes]]:
    """Every row ends with its table's conditions and the signature, so that files can be stacked."""
    figures = e.evaluation.figures
    for each in [Table("figures", "", [*figures], [cells(figures)]), *e.tables()]:
        file = StringIO()
        writer = csv.writer(file)
        writer.writerow(map(inert, [*each.columns, *each.conditions, "signature"]))
        ending: list[Cell] = [*each.conditions.values(), e.evaluation.signature]
        writer.writerows([*map(inert, row), *map(inert, ending)] for row in each.rows)
        yield f"{each.name}.csv", file.getvalue().encode()
