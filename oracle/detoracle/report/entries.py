"""The table with which every view of a check opens: each thing that is wrong, and what it costs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from detoracle.checking.check import TaskCheck
from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import list_departures
from detoracle.diagnosis.costs import NOTHING
from detoracle.report.findings import describe_finding, describe_leftover, list_finding_notes
from detoracle.report.phrases import join_words
from detoracle.report.text import clip
from detoracle.report.words import Part
from detoracle.wording import count_noun

MOST_ROWS = 8  # Of findings. With the rest of the report, they fill a screen.
WIDEST = 88


class Entry(NamedTuple):
    says: str
    proof: Part
    cost: float | None = None  # None if it is not known.
    rule: str = ""
    setting: str = ""  # Only a finding has one.


def list_findings(task: TaskCheck) -> Iterator[Entry]:
    found = task.diagnosis.variant if task.diagnosis else None
    for finding in task.diagnosis.findings if task.diagnosis else ():
        heading = f"Reduced example for {finding.rule}, {finding}"
        proof = Part(heading, [*list_finding_notes(task, finding)], finding.example, found)
        yield Entry(describe_finding(finding), proof, finding.cost, finding.rule, str(finding))


def list_free_choices(task: TaskCheck) -> Iterator[Entry]:
    """Those that move the figure."""
    for name, value in list_departures(task.chosen, task.run.evaluator.variant).items():
        if abs(cost := task.costs.free_choices.get(f"{name}={value}", 0)) >= NOTHING:
            says = f"{SETTINGS[name].find_option(value).says} (A free choice: it fails nothing.)"
            yield Entry(says, Part(""), cost, SETTINGS[name].rule)


def list_entries(task: TaskCheck) -> list[Entry]:
    """Uses that fail; findings, free choices and what nothing explains, costliest first; then crashes."""
    entries = sorted([*list_findings(task), *list_free_choices(task)], key=lambda e: -abs(e.cost or 0))
    parts = [*map(describe_leftover, task.diagnosis.leftovers if task.diagnosis else ())]
    cost = task.costs.leftovers
    place = sum(abs(entry.cost or 0) >= abs(cost or 0) for entry in entries)
    entries[place:place] = [Entry(f"{p.heading}.", p, None if k else cost) for k, p in enumerate(parts)]
    uses = task.diagnosis.uses if task.diagnosis else ()
    entries[:0] = [
        Entry(f"{use.says}.", Part(f"Reduced example for {use.name}", example=use.example)) for use in uses
    ]
    for crash in task.crashes:
        heading = f"It fails on {count_noun(crash.cases, 'valid input')}"
        entries.append(Entry(f"{heading}: {crash.error}", Part(f"{heading} like this", example=crash)))
    return entries


def write_cost(cost: float | None) -> str:
    return "" if cost is None else f"{cost:+.4f}" if abs(cost) >= NOTHING else "0"


def write_rows(task: TaskCheck, entries: Sequence[Entry]) -> list[list[str]]:
    """The table, under its header."""
    header = f"{task.costs.figure} on {'your' if task.costs.on_own_data else 'typical'} data"
    rows = [[entry.rule, clip(entry.says, WIDEST) if entry.cost is None else entry.says] for entry in entries]
    if all(entry.cost is None for entry in entries):
        return [["", ""], *rows]
    return [["", "", header], *([*row, write_cost(e.cost)] for row, e in zip(rows, entries, strict=True))]


def fold_entries(entries: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
    """The entries that get a row on one screen, and a line for the other findings, if there are several."""
    findings = [entry for entry in entries if entry.setting]
    costly = sum(abs(entry.cost or 0) >= NOTHING for entry in findings)
    folded = findings[max(1, min(costly, MOST_ROWS)) :]
    if len(folded) < 2:
        return list(entries), []
    cost = "less" if costly > MOST_ROWS else "nothing there"
    line = f"{len(folded)} more cost {cost}: {join_words(f'{e.rule} {e.setting}' for e in folded)}."
    return [entry for entry in entries if entry not in folded], [line]
