"""A diff for the terminal, a pull request, a browser and programs. All come from the same sections."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from detoracle.checking.records import as_numbers
from detoracle.diff.changes import KINDS, Change
from detoracle.diff.diff import Diff
from detoracle.diff.groups import Group
from detoracle.formats.case_writer import write_inputs
from detoracle.formats.saved import FORMAT
from detoracle.report.as_json import config_json
from detoracle.report.junit import Test, junit
from detoracle.report.phrases import join_words, number
from detoracle.report.scenes import describe_problem
from detoracle.report.text import indent, paragraphs
from detoracle.report.words import config_lines
from detoracle.wording import count_noun


def describe_shifts(change: Change, most: int = 2) -> Iterator[str]:
    failed = isinstance(change.old, str) or isinstance(change.new, str)
    for name in list(change.expected)[: 1 if failed else most]:
        old, new = (s if isinstance(s, str) else number(s[name]) for s in (change.old, change.new))
        yield f"{name}: was {old}, is {new}; the oracle gives {number(change.expected[name])}"


def write_lead(diff: Diff) -> list[str]:
    sides = f"{diff.old.target} to {diff.new.target}"
    tally = Counter(change.kind for change in diff.changes)
    kinds = join_words(f"{tally[kind]:,} {kind}" for kind in KINDS if tally[kind])
    inputs = count_noun(diff.shared, "input")
    verdict = f"CHANGED from {sides}: of {inputs}, {kinds}." if tally else f"SAME from {sides}, on {inputs}."
    if diff.data:
        return [verdict, *(f"On your data, {shift}." for shift in describe_shifts(diff.data, 1))]
    return [verdict, "On your data nothing changes."] if diff.new.data else [verdict]


def write_heading(group: Group, diff: Diff) -> str:
    task = f" in {group.task}" if len(diff.new.tasks) > 1 else ""
    cases = count_noun(len(group.changes), "case")
    return f"{group.kind.capitalize()}{task}: {group.rule or 'other'}, {cases}"


def describe_group(group: Group) -> list[str]:
    if not (group.problem and group.shown):
        return group.says
    predicted = ", a saved side as its diagnosis predicts" if group.predicted else ""
    example = indent([*describe_problem(group.problem), *describe_shifts(group.shown)])
    return [*group.says, f"Example ({group.shown.case or 'reduced'}{predicted}):", *example]


def write_closing(diff: Diff) -> list[str]:
    rest = [f"{g.rule or 'other'} ({len(g.changes)} {g.kind})" for g in diff.groups if not g.problem]
    more = [f"Further changes: {join_words(rest, 40)}."] if rest else []
    signatures = [f"Old: {diff.old.signature}", f"New: {diff.new.signature}"]
    return [*more, *diff.notes, *config_lines(diff.config), *signatures]


def list_examples(diff: Diff) -> list[tuple[str, list[str], Group]]:
    """The heading and the lines of each group that has an example."""
    return [(write_heading(g, diff), describe_group(g), g) for g in diff.groups if g.problem]


def write_text(diff: Diff) -> str:
    groups = [[heading, *indent(lines)] for heading, lines, _ in list_examples(diff)]
    return paragraphs([write_lead(diff), *groups, write_closing(diff)])


def write_markdown(diff: Diff) -> str:
    """The report, with everything that others wrote in code blocks, where it stays text."""

    def fence_lines(lines: list[str]) -> str:
        text = paragraphs([lines])
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return f"{fence}text\n{text}\n{fence}"

    groups = [f"#### {heading}\n\n{fence_lines(lines)}" for heading, lines, _ in list_examples(diff)]
    lead, closing = fence_lines(write_lead(diff)), fence_lines(write_closing(diff))
    return "\n\n".join([f"### detoracle: {diff.verdict}", lead, *groups, closing])


def write_html(diff: Diff) -> str:
    from detoracle.report.html.layout import Section, page

    sections = [Section(head, lines, (), g.problem, g.variant) for head, lines, g in list_examples(diff)]
    title, scope = f"{diff.old.target} to {diff.new.target}", Section("Scope", write_closing(diff))
    return page(title, diff.verdict, write_lead(diff), [*sections, scope], diff.new.signature)


def write_junit(diff: Diff) -> str:
    tests = [Test("verdict", "failure" if diff.changes else None, write_lead(diff)[0], write_text(diff))]
    for c in diff.changes:
        tests.append(Test(f"{c.task}/{c.case}", "failure", c.kind, paragraphs([[*describe_shifts(c, 20)]])))
    return junit({"diff": tests}, diff.new.signature)


def convert_change(change: Change) -> dict[str, Any]:
    return {key: getattr(change, key) for key in ("case", "task", "expected", "old", "new")}


def convert_group(group: Group) -> dict[str, Any]:
    example = None
    if group.problem and group.shown:
        example = convert_change(group.shown) | {"input": as_numbers(write_inputs(group.problem))}
    named = {"task": group.task, "kind": group.kind, "rule": group.rule or None}
    return named | {"says": group.says, "cases": len(group.changes), "example": example}


def build_json(diff: Diff) -> dict[str, Any]:
    data = None
    if (old := diff.old.data) and (new := diff.new.data):
        data = {"expected": new.expected, "old": old.actual or old.error, "new": new.actual or new.error}
    return {
        "format": FORMAT,
        "command": "diff",
        "signature": diff.new.signature,
        "old_signature": diff.old.signature,
        **config_json(diff.config),
        "verdict": diff.verdict,
        "shared": diff.shared,
        "data": data,
        "notes": diff.notes,
        "groups": [convert_group(group) for group in diff.groups],
        **{kind: [convert_change(c) for c in diff.changes if c.kind == kind] for kind in KINDS},
    }
