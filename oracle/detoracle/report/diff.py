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
from detoracle.report.phrases import listing, number
from detoracle.report.scenes import describe_problem
from detoracle.report.text import indented, paragraphs
from detoracle.report.words import config_lines
from detoracle.wording import count_noun


def shifts(change: Change, most: int = 2) -> Iterator[str]:
    failed = isinstance(change.old, str) or isinstance(change.new, str)
    for name in list(change.expected)[: 1 if failed else most]:
        old, new = (
            side if isinstance(side, str) else number(side[name]) for side in (change.old, change.new)
        )
        yield f"{name}: was {old}, is {new}; the oracle gives {number(change.expected[name])}"


def lead(diff: Diff) -> list[str]:
    sides = f"{diff.old.target} to {diff.new.target}"
    tally = Counter(change.kind for change in diff.changes)
    kinds = listing(f"{tally[kind]:,} {kind}" for kind in KINDS if tally[kind])
    inputs = count_noun(diff.shared, "input")
    lines = [
        f"CHANGED from {sides}: of {inputs}, {kinds}." if diff.changes else f"SAME from {sides}, on {inputs}."
    ]
    if diff.data:
        lines += [f"On your data, {shift}." for shift in shifts(diff.data, 1)]
    elif diff.new.data:
        lines.append("On your data nothing changes.")
    return lines


def heading(group: Group, diff: Diff) -> str:
    task = f" in {group.task}" if len(diff.new.tasks) > 1 else ""
    cases = count_noun(len(group.changes), "case")
    return f"{group.kind.capitalize()}{task}: {group.rule or 'other'}, {cases}"


def details(group: Group) -> list[str]:
    if not (group.problem and group.shown):
        return group.says
    source = group.shown.case or "reduced" + ", a saved side as its diagnosis predicts" * group.predicted
    return [
        *group.says,
        f"Example ({source}):",
        *indented([*describe_problem(group.problem), *shifts(group.shown)]),
    ]


def closing(diff: Diff) -> list[str]:
    rest = [f"{g.rule or 'other'} ({len(g.changes)} {g.kind})" for g in diff.groups if not g.problem]
    more = [f"Further changes: {listing(rest, 40)}."] if rest else []
    signatures = [f"Old: {diff.old.signature}", f"New: {diff.new.signature}"]
    return [*more, *diff.notes, *config_lines(diff.config), *signatures]


def diff_text(diff: Diff) -> str:
    groups = [[heading(group, diff), *indented(details(group))] for group in diff.groups if group.problem]
    return paragraphs([lead(diff), *groups, closing(diff)])


def diff_markdown(diff: Diff) -> str:
    """Everything that others wrote stands in code blocks, where it stays text."""

    def block(lines: list[str]) -> str:
        text = paragraphs([lines])
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return f"{fence}text\n{text}\n{fence}"

    groups = [f"#### {heading(g, diff)}\n\n{block(details(g))}" for g in diff.groups if g.problem]
    return "\n\n".join([f"### detoracle: {diff.verdict}", block(lead(diff)), *groups, block(closing(diff))])


def diff_html(diff: Diff) -> str:
    from detoracle.report.html.layout import Section, page

    sections = [
        Section(heading(group, diff), details(group), problem=group.problem, variant=group.variant)
        for group in diff.groups
        if group.problem
    ]
    title = f"{diff.old.target} to {diff.new.target}"
    return page(
        title, diff.verdict, lead(diff), [*sections, Section("Scope", closing(diff))], diff.new.signature
    )


def diff_junit(diff: Diff) -> str:
    verdict = Test("verdict", "failure" if diff.changes else None, lead(diff)[0], diff_text(diff))
    changed = [
        Test(f"{c.task}/{c.case}", "failure", c.kind, paragraphs([[*shifts(c, 20)]])) for c in diff.changes
    ]
    return junit({"diff": [verdict, *changed]}, diff.new.signature)


def entry(change: Change) -> dict[str, Any]:
    return {
        "case": change.case,
        "task": change.task,
        "expected": change.expected,
        "old": change.old,
        "new": change.new,
    }


def diff_json(diff: Diff) -> dict[str, Any]:
    def example(group: Group) -> dict[str, Any] | None:
        return (
            entry(group.shown) | {"input": as_numbers(write_inputs(group.problem))}
            if group.problem and group.shown
            else None
        )

    old, new = diff.old.data, diff.new.data
    return {
        "format": FORMAT,
        "command": "diff",
        "signature": diff.new.signature,
        "old_signature": diff.old.signature,
        **config_json(diff.config),
        "verdict": diff.verdict,
        "shared": diff.shared,
        "data": old
        and new
        and {"expected": new.expected, "old": old.actual or old.error, "new": new.actual or new.error},
        "notes": diff.notes,
        "groups": [
            {
                "task": g.task,
                "kind": g.kind,
                "rule": g.rule or None,
                "says": g.says,
                "cases": len(g.changes),
                "example": example(g),
            }
            for g in diff.groups
        ],
        **{kind: [entry(change) for change in diff.changes if change.kind == kind] for kind in KINDS},
    }
