"""A check as a page, in the order and the words of the terminal."""

from collections.abc import Iterator

from detoracle.checking.check import Check, TaskCheck
from detoracle.report import findings, words
from detoracle.report.html.layout import Section, page
from detoracle.report.text import indent


def lead(task: TaskCheck) -> list[str]:
    found = (
        [findings.describe_resemblance(task.diagnosis), findings.summarise_findings(task.diagnosis)]
        if task.diagnosis
        else []
    )
    return [words.headline(task), *filter(None, found), *words.scope_lines(task)]


def parts(task: TaskCheck) -> Iterator[words.Part]:
    if diagnosis := task.diagnosis:
        yield from findings.list_parts_before(diagnosis)
        for finding in diagnosis.findings:
            last = f"Reduced example for {finding}:" if finding.example else f"As a setting: {finding}"
            lines = [*findings.list_finding_notes(task, finding), last]
            yield words.Part(f"{finding.rule}: {findings.describe_finding(finding)}", lines, finding.example)
    yield from findings.list_parts_after(task)
    yield words.Part("Your data", words.data_lines(task.data) if task.data else [])
    steps = [line for label, command in words.next_steps(task) for line in (f"{label}:", f"  {command}")]
    yield words.Part("What to do next", steps)


def sections(task: TaskCheck, prefix: str) -> Iterator[Section]:
    for heading, lines, example in parts(task):
        if example:
            variant = {"Expected": task.run.variant}
            fitted = task.diagnosis.variant if task.diagnosis and task.diagnosis.findings else None
            # Rules that give another answer, as where ties go in no known order, do not show the evaluator.
            if fitted and not (
                example.error or task.run.judge.wrong(example.problem, fitted, example.actual)
            ):
                variant["With the findings"] = fitted
            shown = indent(words.example_lines(example, task.run))
            yield Section(prefix + heading, [*lines, *shown], problem=example.problem, variant=variant)
        elif lines:
            yield Section(prefix + heading, lines)


def check_html(check: Check) -> str:
    several = len(check.tasks) > 1
    body = [
        each for task in check.tasks for each in sections(task, f"[{task.run.evaluator.task}] " * several)
    ]
    lines = [line for task in check.tasks for line in lead(task)] + words.config_lines(check.scope.config)
    return page(check.target, check.verdict, lines, body, check.signature)
