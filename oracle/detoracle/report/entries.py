"""The table with which every view of a check opens: each thing that is wrong, and what it costs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from detoracle.checking.check import TaskCheck
from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import list_departures
from detoracle.diagnosis.costs import NOTHING
from detoracle.diagnosis.location import NOWHERE, Location
from detoracle.report.findings import describe_finding, describe_leftover, list_finding_notes
from detoracle.report.locations import name_place
from detoracle.report.phrases import join_words
from detoracle.report.text import clip
from detoracle.report.words import Part
from detoracle.wording import count_noun

MOST_ROWS = 8  # Of findings. With the rest of the report, they fill a screen.
WIDEST = 110  # Of a row's sentence. A proof has an error or a setting whole.


class Entry(NamedTuple):
    """A row of the table, with the proof that goes with it."""

    says: str
    proof: Part
    cost: float | None = None  # None if it is not known.
    rule: str = ""
    setting: str = ""  # Only a finding has one.
    name: str = ""  # A few words, without figures. A free choice has none.
    location: Location = NOWHERE


def list_findings(task: TaskCheck) -> Iterator[Entry]:
    found = task.diagnosis.variant if task.diagnosis else None
    for finding in task.diagnosis.findings if task.diagnosis else ():
        heading = f"{'Example' if task.run.quick else 'Reduced example'} for {finding.rule}, {finding}"
        proof = Part(heading, [*list_finding_notes(task, finding)], finding.example, found)
        yield Entry(
            describe_finding(finding),
            proof,
            finding.cost,
            finding.rule,
            str(finding),
            f"{finding.rule} {finding}",
            finding.location,
        )


def list_free_choices(task: TaskCheck) -> Iterator[Entry]:
    """Those that move the figure."""
    for name, value in list_departures(task.chosen, task.run.evaluator.variant).items():
        if abs(cost := task.costs.free_choices.get(f"{name}={value}", 0)) >= NOTHING:
            says = f"{SETTINGS[name].find_option(value).says} (A free choice: it fails nothing.)"
            yield Entry(says, Part(""), cost, SETTINGS[name].rule)


def list_leftovers(task: TaskCheck) -> Iterator[Entry]:
    """The first has the cost of them all."""
    for number, left in enumerate(task.diagnosis.leftovers if task.diagnosis else ()):
        part, cost = describe_leftover(left), None if number else task.costs.leftovers
        name = left.question.about if left.question else "results that no rule explains"
        yield Entry(f"{part.heading}.", part, cost, name=name, location=left.location)


def list_entries(task: TaskCheck) -> list[Entry]:
    """Uses that fail; findings, free choices and what nothing explains, costliest first; then crashes."""
    entries = sorted([*list_findings(task), *list_free_choices(task)], key=lambda e: -abs(e.cost or 0))
    place = sum(abs(entry.cost or 0) >= abs(task.costs.leftovers or 0) for entry in entries)
    entries[place:place] = list_leftovers(task)
    uses = task.diagnosis.uses if task.diagnosis else ()
    entries[:0] = [
        Entry(
            f"{use.says}.",
            Part(f"Reduced example for {use.name}", example=use.example),
            name=use.name,
            location=use.location,
        )
        for use in uses
    ]
    for crash in task.crashes:
        heading = f"It fails on {count_noun(crash.cases, 'valid input')}"
        name = f"a crash with {clip(str(crash.error).partition(':')[0], 40)}"
        entries.append(
            Entry(f"{heading}: {crash.error}", Part(f"{heading} like this", example=crash), name=name)
        )
    return entries


def write_cost(cost: float | None) -> str:
    return "" if cost is None else f"{cost:+.4f}" if abs(cost) >= NOTHING else "0"


def write_rows(task: TaskCheck, entries: Sequence[Entry]) -> list[list[str]]:
    """The table, under its header."""
    header = f"{task.costs.figure} on {'your' if task.costs.on_own_data else 'typical'} data"
    rows = [[entry.rule, clip(entry.says, WIDEST)] for entry in entries]
    columns = {
        header: [write_cost(entry.cost) for entry in entries],
        "Where": [name_place(entry.location) for entry in entries],
    }
    used = [[name, *cells] for name, cells in columns.items() if any(cells)]
    return [[*row, *more] for row, *more in zip([["Rule", "What differs"], *rows], *used, strict=True)]


def fold_entries(entries: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
    """The entries that get a row on one screen, and a line for the other findings, if there are several."""
    findings = [entry for entry in entries if entry.setting]
    costly = sum(abs(entry.cost or 0) >= NOTHING for entry in findings)
    folded = findings[max(1, min(costly, MOST_ROWS)) :]
    if len(folded) < 2:
        return list(entries), []
    cost = "less" if costly > MOST_ROWS else "nothing there"
    names = [
        f"{e.name} ({place})" if (place := name_place(e.location._replace(fix=None))) else e.name
        for e in folded
    ]
    line = f"{len(folded)} more cost {cost}: {join_words(names)}."
    return [entry for entry in entries if entry not in folded], [line]
