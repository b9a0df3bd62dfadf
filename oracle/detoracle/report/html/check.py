"""A check as a page, in the order and the words of the terminal."""

from collections.abc import Iterator, Sequence

from detoracle.checking.check import Check, TaskCheck
from detoracle.report import findings, words
from detoracle.report.entries import Entry, list_entries, write_rows
from detoracle.report.html.layout import Section, write_page
from detoracle.report.locations import describe_location, describe_unreached
from detoracle.report.text import indent


def list_parts(task: TaskCheck, entries: Sequence[Entry]) -> Iterator[words.Part]:
    yield from findings.list_parts_before(task.diagnosis) if task.diagnosis else ()
    for entry in entries:
        source = describe_location(entry.location)
        if entry.setting:
            lines = [*entry.proof.lines, *source, f"{entry.proof.heading}:"]
            yield entry.proof._replace(heading=f"{entry.rule}: {entry.says}", lines=lines)
        else:
            yield entry.proof._replace(lines=[*entry.proof.lines, *source])
    yield from findings.list_parts_after(task)
    yield words.Part("Your data", words.describe_own_data(task.data) if task.data else [])
    steps = [line for label, command in words.list_next_steps(task) for line in (f"{label}:", f"  {command}")]
    yield words.Part("What to do next", steps)


def list_sections(task: TaskCheck, prefix: str) -> Iterator[Section]:
    if entries := list_entries(task):
        yield Section(f"{prefix}Findings", rows=write_rows(task, entries))
    for heading, lines, example, found in list_parts(task, entries):
        if example:
            variant = {"Expected": task.run.variant}
            fitted = task.diagnosis.variant if task.diagnosis and task.diagnosis.findings else None
            # Rules that give another answer, as where ties go in no known order, do not show the evaluator.
            if fitted and not (
                example.error or task.run.judge.wrong(example.problem, fitted, example.actual)
            ):
                variant["With the findings"] = fitted
            shown = indent(words.describe_example(example, task.run, found))
            yield Section(prefix + heading, [*lines, *shown], problem=example.problem, variant=variant)
        elif lines:
            yield Section(prefix + heading, lines)


def write_html(check: Check) -> str:
    body, lines = list[Section](), list[str]()
    for task in check.tasks:
        body += list_sections(task, f"[{task.run.evaluator.task}] " if check.tasks[1:] else "")
        lines += [*findings.list_lead(task), *words.describe_scope(task)]
    if unreached := describe_unreached(check):
        body.append(Section("What was not tried", unreached))
    lines += words.describe_config(check.scope.config)
    return write_page(check.target, check.verdict, lines, body, check.signature)
