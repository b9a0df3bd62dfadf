"""The figures of `eval`, for the terminal and as JSON."""

from fractions import Fraction
from typing import Any

from detoracle.analysis.scoring import Evaluation
from detoracle.formats.saved import FORMAT
from detoracle.reference.evaluate import Figures
from detoracle.report.text import table


def cell(name: str, value: Fraction | None) -> str:
    return (
        "undefined" if value is None else str(value) if name in ("TP", "FP", "FN") else f"{float(value):.6f}"
    )


def floats(figures: Figures) -> dict[str, float | None]:
    return {
        name: None if v is None else int(v) if name in ("TP", "FP", "FN") else float(v)
        for name, v in figures.items()
    }


def scores_text(evaluation: Evaluation) -> str:
    figures = table([(name, cell(name, value)) for name, value in evaluation.figures.items()], right=1)
    return "\n".join([*figures, "", *evaluation.notes, f"Signature: {evaluation.signature}"])


def scores_json(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "command": "eval",
        "signature": evaluation.signature,
        "figures": floats(evaluation.figures),
        "per_class": {name: floats(figures) for name, figures in evaluation.per_class.items()},
        "notes": evaluation.notes,
    }
