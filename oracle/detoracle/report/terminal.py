"""A check on one screen: the answer first, then the proof, then what to do next."""

from collections.abc import Iterator

from detoracle.checking.check import Check, TaskCheck
from detoracle.diagnosis.diagnose import Diagnosis
from detoracle.report import findings, words
from detoracle.report.text import indent, paragraphs


def list_findings(task: TaskCheck, diagnosis: Diagnosis) -> Iterator[str]:
    yield from filter(None, [findings.summarise_findings(diagnosis)])
    for finding in diagnosis.findings:
        yield f"  {finding.rule}  {findings.describe_finding(finding)}"
        yield from (f"      {note}" for note in findings.list_finding_notes(task, finding))


def blocks(task: TaskCheck) -> Iterator[list[str]]:
    def block(part: words.Part) -> list[str]:
        lines = [*part.lines, *(words.example_lines(part.example, task.run) if part.example else ())]
        return [f"{part.heading}:", *indent(lines)] if lines else []

    diagnosis = task.diagnosis
    yield [
        words.headline(task),
        *filter(None, [findings.describe_resemblance(diagnosis) if diagnosis else ""]),
    ]
    if diagnosis:
        yield from map(block, findings.list_parts_before(diagnosis))
        yield [*list_findings(task, diagnosis)]
        for finding in diagnosis.findings:
            yield block(words.Part(f"Reduced example for {finding.rule}, {finding}", example=finding.example))
    yield from map(block, findings.list_parts_after(task))
    yield words.data_lines(task.data) if task.data else []
    yield [f"{label + ':':12} {command}" for label, command in words.next_steps(task)]
    yield words.scope_lines(task)


def early_verdict(task: TaskCheck) -> str:
    wait = "Looking for the cause. The whole report follows."
    return paragraphs([[words.headline(task), wait]]) + "\n"


def check_text(check: Check) -> str:
    parts = [block for task in check.tasks for block in blocks(task)]
    if len(check.tasks) > 1:
        tasks = [f"{task.run.evaluator.task} {task.verdict}" for task in check.tasks]
        parts.insert(0, [f"{check.verdict.upper()}: {', '.join(tasks)}."])
    parts[-1] += [*words.config_lines(check.scope.config), f"Signature: {check.signature}"]
    return paragraphs(parts)
