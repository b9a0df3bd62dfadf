"""The sentences about a diagnosis that every view of a check shares."""

from collections.abc import Iterator

from detoracle.checking.check import TaskCheck
from detoracle.diagnosis.diagnose import Diagnosis
from detoracle.diagnosis.findings import Finding
from detoracle.diagnosis.leftovers import Leftover
from detoracle.grouping import group_by
from detoracle.harness.compare import is_close
from detoracle.report.phrases import join_words, number
from detoracle.report.words import Part, describe_hazards, write_verdict
from detoracle.spec import spec
from detoracle.suite.features import FEATURES
from detoracle.suite.invariants import INVARIANTS
from detoracle.wording import count_noun


def summarise_findings(diagnosis: Diagnosis) -> str:
    """What the findings amount to."""
    count = len(diagnosis.findings)
    rules = count_noun(count, "rule")
    if not count:
        return "With that, no rule differs." if diagnosis.wiring and not diagnosis.leftovers else ""
    differ = f"{rules} {'differs' if count == 1 else 'differ'}"
    if diagnosis.leftovers:
        return f"{differ}, and something else does too."
    if uses := len(diagnosis.uses):
        return f"{differ}, and {count_noun(uses, 'way')} to use it {'fails' if uses == 1 else 'fail'}."
    explain, them = ("explains", "it") if count == 1 else ("explain", "them")
    confirmed = f", and {diagnosis.fresh} fresh scenes confirm {them}" if diagnosis.fresh else ""
    return f"{rules} {explain} every result{confirmed}."


def describe_stages(diagnosis: Diagnosis) -> list[str]:
    """How far each stage is understood, if something is left."""
    by_status = group_by(diagnosis.stages, diagnosis.stages.__getitem__)
    words = {"agrees": "Its probes agree", "named": "Explained", "unknown": "Unknown"}
    parts = [
        f"{says}: {join_words(by_status[status])}." for status, says in words.items() if by_status[status]
    ]
    return [" ".join(parts)] if parts and diagnosis.leftovers else []


def describe_leftover(left: Leftover) -> Part:
    example, count = left.example, count_noun(left.example.cases, "result")
    lines = [
        f"For {r.caption}: {r.name} is {number(r.actual)}, not {number(r.predicted)}" for r in left.readings
    ]
    if not is_close(left.predicted, {name: example.expected[name] for name in left.predicted}, 0):
        figures = [f"{name} {number(value)}" for name, value in left.predicted.items() if name != "per_class"]
        lines += [f"With the findings, the example would give {join_words(figures[:2])}."] if figures else []
    if example.before:
        return Part(
            f"No known rule explains {count}. It depends on an earlier call, so the target keeps state",
            lines,
            example,
        )
    if left.question:
        return Part(f"No known rule explains {left.question.about} ({left.question.stage})", lines, example)
    special = f" with {join_words([FEATURES[name].means for name in left.features])}" if left.features else ""
    return Part(f"No known rule explains {count}{special}", lines, example)


def describe_resemblance(diagnosis: Diagnosis) -> str:
    if not diagnosis.resembles:
        return ""
    base, settings = (
        diagnosis.resembles.base,
        [f"{name}={value}" for name, value in diagnosis.resembles.settings],
    )
    return f"This is {base}" + (
        f", except {join_words(settings)}." if settings else f": check it with --protocol {base}."
    )


def list_lead(task: TaskCheck) -> list[str]:
    """The verdict, and what the findings amount to."""
    diagnosis = task.diagnosis
    found = [describe_resemblance(diagnosis), summarise_findings(diagnosis)] if diagnosis else []
    return [write_verdict(task), *filter(None, found)]


def describe_finding(finding: Finding) -> str:
    mark = spec().rules[finding.rule].mark
    return finding.says + (
        f" (Only {mark} show this.)" if mark == "ties" else " (This is rounding.)" if mark else ""
    )


def list_finding_notes(task: TaskCheck, finding: Finding) -> Iterator[str]:
    yield f"In {task.run.variant.base}: {finding.instead}"
    if finding.otherwise:
        figures = [
            f"{name} {number(value)}" for name, value in finding.otherwise.items() if name != "per_class"
        ]
        yield from (f"With the other findings alone, its example would give {figure}." for figure in figures)
    if finding.others:
        yield f"As settings: {join_words([str(each) for each in (finding, *finding.others)])}."
    if finding.twins:
        yield f"These figures cannot tell {finding} from {join_words(finding.twins)}."


def list_parts_before(diagnosis: Diagnosis) -> Iterator[Part]:
    yield Part("First, the wiring", [f"{says} Add {flag}" for flag, says in diagnosis.wiring.items()])
    yield Part(
        "Perhaps it is the wiring", [f"{says} If so, add {flag}" for flag, says in diagnosis.hints.items()]
    )


def list_parts_after(task: TaskCheck) -> Iterator[Part]:
    yield Part("Stage by stage", describe_stages(task.diagnosis) if task.diagnosis else [])
    broken = [
        f"{INVARIANTS[name].says} changes the result ({case})." for name, case in task.invariants.items()
    ]
    yield Part("Changes that should not matter", broken)
    yield Part("Hazards, which fail only with --strict", describe_hazards(task))
