"""A check on one screen: the answer first, then the proof, then what to do next."""

from collections.abc import Iterable, Iterator

from detoracle.analysis.check import Check, TaskCheck
from detoracle.analysis.diagnose import Diagnosis
from detoracle.analysis.examples import Example
from detoracle.report import words


def indented(lines: Iterable[str], depth: int = 2) -> list[str]:
    return [" " * depth + line for line in lines]


def findings(task: TaskCheck, diagnosis: Diagnosis) -> Iterator[str]:
    effects = words.effects(task.data) if task.data else {}
    yield from filter(None, [words.summary(diagnosis)])
    for finding in diagnosis.findings:
        yield f"  {finding.rule}  {words.finding_text(finding)}"
        yield f"      In {task.run.rules.base}: {finding.instead}"
        if str(finding) in effects:
            yield f"      On your data: {effects[str(finding)]}"
        if finding.twins:
            yield f"      These figures cannot tell {finding} from {words.listing(finding.twins)}."


def blocks(task: TaskCheck) -> Iterator[list[str]]:
    def shown(title: str, example: Example) -> list[str]:
        return [title, *indented(words.example_lines(example, task.run))]

    diagnosis = task.diagnosis
    yield [words.headline(task), *filter(None, [words.resemblance(diagnosis) if diagnosis else ""])]
    if diagnosis:
        if diagnosis.wiring:
            yield ["First, the wiring:", *(f"  {says} Add {flag}" for flag, says in diagnosis.wiring.items())]
        yield [
            f"Perhaps it is the wiring: {says} If so, add {flag}" for flag, says in diagnosis.hints.items()
        ]
        yield list(findings(task, diagnosis))
        for finding in diagnosis.findings:
            if finding.example:
                yield shown(f"Reduced example for {finding.rule}, {finding}:", finding.example)
        if left := diagnosis.unexplained:
            yield shown(f"{words.unexplained_text(left)} The smallest:", left)
        yield words.invariant_lines(task)
    for crash in task.crashes:
        yield shown(f"It fails on {words.counted(crash.cases, 'valid input')} like this:", crash)
    if task.data:
        yield words.data_lines(task.data)
    if hazards := words.hazard_lines(task):
        yield ["Hazards, which fail only with --strict:", *indented(hazards)]
    yield [f"{label + ':':13}{command}" for label, command in words.next_steps(task)]
    yield words.scope_lines(task)


def paragraphs(parts: Iterable[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def check_text(check: Check) -> str:
    parts = [block for task in check.tasks for block in blocks(task)]
    if len(check.tasks) > 1:
        tasks = [
            f"{task.run.evaluator.task} {'conforms' if task.conforms else 'differs'}" for task in check.tasks
        ]
        parts.insert(0, [f"{check.verdict.upper()}: {', '.join(tasks)}."])
    return f"{paragraphs(parts)}\nSignature: {check.signature}"
