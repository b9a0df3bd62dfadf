"""The one page that every report fills."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from detoracle.departures.variant import Variant
from detoracle.problem import Problem
from detoracle.report.charts import COLOURS
from detoracle.report.html.panels import Panel, draw_panels
from detoracle.report.text import clip, one_line

TONES = {"conforms": "good", "same": "good", "differs": "bad", "changed": "bad"}


@dataclass(frozen=True)
class Section:
    """All text is plain, and is escaped. A line that starts with a space is set as code."""

    heading: str
    lines: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()  # A table. The first row is its header.
    problem: Problem | None = None  # Drawn once under each of `variant`, which are by caption.
    variant: Mapping[str, Variant] = field(default_factory=dict)
    panels: Sequence[Panel] = ()


def write_value(value: object) -> object:
    """What a template prints of any value, before it is escaped."""
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return one_line(value) if isinstance(value, str) and not hasattr(value, "__html__") else value


def find_numeric(rows: Sequence[Sequence[str]]) -> list[bool]:
    return [
        all(cell in ("", "undefined", "…") or not cell.strip("0123456789+-.,e\N{EN DASH}") for cell in column)
        for column in zip(*rows[1:], strict=True)
    ] or [False] * len(rows[0])


def write_page(
    title: str, verdict_word: str, lead: Sequence[str], sections: Sequence[Section], signature: str
) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__name__.rpartition(".")[0]),
        autoescape=True,
        finalize=write_value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"clipped": clip, "numeric": find_numeric, "kind": lambda x: type(x).__name__}
    templates.globals["colours"] = COLOURS
    return templates.get_template("page.html").render(
        title=title,
        verdict=verdict_word,
        tone=TONES.get(verdict_word.lower(), "plain"),
        lead=lead,
        sections=[
            replace(s, panels=[*draw_panels(s.problem, s.variant), *s.panels])
            if s.problem and s.variant
            else s
            for s in sections
        ],
        signature=signature,
    )
