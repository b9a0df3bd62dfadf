"""A check as a page, in the order and the words of the terminal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from detoracle.analysis.check import Check, TaskCheck
from detoracle.analysis.diagnose import Diagnosis
from detoracle.analysis.examples import Example
from detoracle.report import words
from detoracle.report.html.layout import Section, page
from detoracle.report.terminal import indented


def lead(task: TaskCheck) -> list[str]:
    found = [words.resemblance(task.diagnosis), words.summary(task.diagnosis)] if task.diagnosis else []
    return [words.headline(task), *filter(None, found), *words.scope_lines(task)]


def proof(task: TaskCheck, heading: str, lines: Iterable[str], example: Example | None) -> Section:
    if example is None:
        return Section(heading, [*lines])
    rules = {"Expected": task.run.rules}
    if task.diagnosis and task.diagnosis.findings and not example.error:
        rules["With the findings"] = task.diagnosis.rules
    lines = [*lines, *indented(words.example_lines(example, task.run))]
    return Section(heading, lines, problem=example.problem, rules=rules)


def findings(task: TaskCheck, diagnosis: Diagnosis) -> Iterator[Section]:
    wiring = [f"{says} Add {flag}" for flag, says in diagnosis.wiring.items()]
    yield Section("First, the wiring", wiring)
    hints = [f"{says} If so, add {flag}" for flag, says in diagnosis.hints.items()]
    yield Section("Perhaps it is the wiring", hints)
    effects = words.effects(task.data) if task.data else {}
    for finding in diagnosis.findings:
        lines = [f"In {task.run.rules.base}: {finding.instead}"]
        if str(finding) in effects:
            lines.append(f"On your data: {effects[str(finding)]}")
        if finding.twins:
            lines.append(f"These figures cannot tell {finding} from {words.listing(finding.twins)}.")
        lines.append(f"Reduced example for {finding}:" if finding.example else f"As a setting: {finding}")
        yield proof(task, f"{finding.rule}: {words.finding_text(finding)}", lines, finding.example)
    if left := diagnosis.unexplained:
        yield proof(task, words.unexplained_text(left), [*words.invariant_lines(task), "The smallest:"], left)


def sections(task: TaskCheck) -> Iterator[Section]:
    if task.diagnosis:
        yield from findings(task, task.diagnosis)
    for crash in task.crashes:
        yield proof(task, f"It fails on {words.counted(crash.cases, 'valid input')} like this", [], crash)
    yield Section("Your data", words.data_lines(task.data) if task.data else [])
    yield Section("Hazards, which fail only with --strict", words.hazard_lines(task))
    steps = [line for label, command in words.next_steps(task) for line in (f"{label}:", f"  {command}")]
    yield Section("What to do next", steps)


def check_html(check: Check) -> str:
    parts = [
        replace(part, heading=f"[{task.run.evaluator.task}] {part.heading}") if len(check.tasks) > 1 else part
        for task in check.tasks
        for part in sections(task)
        if part.lines
    ]
    lines = [line for task in check.tasks for line in lead(task)]
    return page(check.target, check.verdict, lines, parts, check.signature)
