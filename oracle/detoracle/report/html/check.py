"""A check as a page, in the order and the words of the terminal."""

from collections.abc import Iterator, Sequence

from detoracle.checking.check import Check, TaskCheck
from detoracle.report import findings, words
from detoracle.report.entries import Entry, list_entries, write_rows
from detoracle.report.html.layout import Section, page
from detoracle.report.locations import describe_location, describe_unreached
from detoracle.report.text import indent


def parts(task: TaskCheck, entries: Sequence[Entry]) -> Iterator[words.Part]:
    yield from findings.list_parts_before(task.diagnosis) if task.diagnosis else ()
    for entry in entries:
        source = describe_location(entry.location)
        if entry.setting:
            lines = [*entry.proof.lines, *source, f"{entry.proof.heading}:"]
            yield entry.proof._replace(heading=f"{entry.rule}: {entry.says}", lines=lines)
        else:
            yield entry.proof._replace(lines=[*entry.proof.lines, *source])
    yield from findings.list_parts_after(task)
    yield words.Part("Your data", words.data_lines(task.data) if task.data else [])
    steps = [line for label, command in words.next_steps(task) for line in (f"{label}:", f"  {command}")]
    yield words.Part("What to do next", steps)


def sections(task: TaskCheck, prefix: str) -> Iterator[Section]:
    if entries := list_entries(task):
        yield Section(f"{prefix}Findings", rows=write_rows(task, entries))
    for heading, lines, example, found in parts(task, entries):
        if example:
            variant = {"Expected": task.run.variant}
            fitted = task.diagnosis.variant if task.diagnosis and task.diagnosis.findings else None
            # Rules that give another answer, as where ties go in no known order, do not show the evaluator.
            if fitted and not (
                example.error or task.run.judge.wrong(example.problem, fitted, example.actual)
            ):
                variant["With the findings"] = fitted
            shown = indent(words.example_lines(example, task.run, found))
            yield Section(prefix + heading, [*lines, *shown], problem=example.problem, variant=variant)
        elif lines:
            yield Section(prefix + heading, lines)


def check_html(check: Check) -> str:
    prefixes = [f"[{task.run.evaluator.task}] " for task in check.tasks] if check.tasks[1:] else [""]
    body = [
        each for task, prefix in zip(check.tasks, prefixes, strict=True) for each in sections(task, prefix)
    ]
    if unreached := describe_unreached(check):
        body.append(Section("What was not tried", unreached))
    lines = [line for task in check.tasks for line in (*findings.list_lead(task), *words.scope_lines(task))]
    lines += words.config_lines(check.scope.config)
    return page(check.target, check.verdict, lines, body, check.signature)
