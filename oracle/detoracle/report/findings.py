"""The sentences about a diagnosis that every view of a check shares."""

from collections.abc import Iterator

from detoracle.checking.check import TaskCheck
from detoracle.diagnosis.diagnose import Diagnosis, Finding
from detoracle.report.phrases import join_words
from detoracle.report.words import Part, effects, free_choice_lines, hazard_lines
from detoracle.spec import spec
from detoracle.suite.invariants import INVARIANTS
from detoracle.wording import count_noun


def summary(diagnosis: Diagnosis) -> str:
    """What the findings amount to."""
    count, left = len(diagnosis.findings), diagnosis.unexplained
    variant = count_noun(count, "rule")
    if left:
        fit, it = ("fits", "it") if count == 1 else ("fit", "them")
        return f"{variant} {fit} many results but not all, so the cause may only resemble {it}." * bool(count)
    if not count:
        return "With that, no rule differs." if diagnosis.wiring else ""
    confirmed = (
        f", and {diagnosis.fresh} fresh scenes confirm {'it' if count == 1 else 'them'}"
        if diagnosis.fresh
        else ""
    )
    return f"{variant} {'explains' if count == 1 else 'explain'} every result{confirmed}."


def resemblance(diagnosis: Diagnosis) -> str:
    if not diagnosis.resembles:
        return ""
    base, settings = (
        diagnosis.resembles.base,
        [f"{name}={value}" for name, value in diagnosis.resembles.settings],
    )
    return f"This is {base}" + (
        f", except {join_words(settings)}." if settings else f": check it with --protocol {base}."
    )


def finding_text(finding: Finding) -> str:
    mark = spec().rules[finding.rule].mark
    return finding.says + (
        f" (Only {mark} show this.)" if mark == "ties" else " (This is rounding.)" if mark else ""
    )


def finding_notes(task: TaskCheck, finding: Finding) -> Iterator[str]:
    yield f"In {task.run.variant.base}: {finding.instead}"
    if (data := task.data) and (
        effect := effects(data.headline(), data.expected, data.effects).get(str(finding))
    ):
        yield f"On your data: {effect}"
    if finding.twins:
        yield f"These figures cannot tell {finding} from {join_words(finding.twins)}."


def before_findings(diagnosis: Diagnosis) -> Iterator[Part]:
    yield Part("First, the wiring", [f"{says} Add {flag}" for flag, says in diagnosis.wiring.items()])
    yield Part(
        "Perhaps it is the wiring", [f"{says} If so, add {flag}" for flag, says in diagnosis.hints.items()]
    )


def after_findings(task: TaskCheck) -> Iterator[Part]:
    yield Part("Free choices, which move results but fail nothing", [*free_choice_lines(task)])
    if left := task.diagnosis and task.diagnosis.unexplained:
        state = " It depends on an earlier call, so the target keeps state." if left.before else ""
        yield Part(
            f"No known rule explains {count_noun(left.cases, 'result')}.{state} The smallest", example=left
        )
    broken = [
        f"{INVARIANTS[name].says} changes the result ({case})." for name, case in task.invariants.items()
    ]
    yield Part("Changes that should not matter", broken)
    for crash in task.crashes:
        yield Part(f"It fails on {count_noun(crash.cases, 'valid input')} like this", example=crash)
    yield Part("Hazards, which fail only with --strict", hazard_lines(task))
