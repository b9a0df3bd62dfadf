"""A diff for the terminal, a pull request, a browser and programs. All come from the same sections."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from detoracle.checking.records import as_numbers
from detoracle.diff.changes import KINDS, Change
from detoracle.diff.diff import Diff
from detoracle.diff.groups import Group
from detoracle.formats.case_writer import write_inputs
from detoracle.formats.saved import FORMAT
from detoracle.report.as_json import build_config_json
from detoracle.report.junit import Test, write_suites
from detoracle.report.phrases import join_words, number
from detoracle.report.scenes import describe_problem
from detoracle.report.text import clip, indent, paragraphs, table
from detoracle.report.words import describe_config
from detoracle.wording import count_noun


def describe_shifts(change: Change, most: int = 2) -> Iterator[str]:
    failed = isinstance(change.old, str) or isinstance(change.new, str)
    for name in list(change.expected)[: 1 if failed else most]:
        old, new = (s if isinstance(s, str) else number(s[name]) for s in (change.old, change.new))
        yield f"{name}: was {old}, is {new}; the oracle gives {number(change.expected[name])}"


def count_kinds(diff: Diff) -> str:
    tally = Counter(change.kind for change in diff.changes)
    return join_words(f"{tally[kind]:,} {kind}" for kind in KINDS if tally[kind])


def describe_data(diff: Diff) -> list[str]:
    if diff.data:
        return [f"On your data, {shift}." for shift in describe_shifts(diff.data, 1)]
    return ["On your data nothing changes."] if diff.new.data else []


def write_lead(diff: Diff) -> list[str]:
    sides, inputs = f"{diff.old.target} to {diff.new.target}", count_noun(diff.shared, "input")
    if diff.verdict == "same":
        verdict = f"SAME from {sides}, on {inputs}."
    elif diff.changes:
        verdict = f"CHANGED from {sides}: of {inputs}, {count_kinds(diff)}."
    else:
        verdict = f"CHANGED on the way from {sides}, though these two agree on {inputs}."
    return [verdict, *describe_data(diff), *indent(write_history(diff))]


def write_history(diff: Diff) -> list[str]:
    """A line for each release that changed something, and one for each stretch of the others."""
    rows = []
    for verdict, stretch in groupby(diff.releases, lambda step: step.verdict):
        steps = list(stretch)
        if verdict == "same":
            ends = dict.fromkeys(find_version(step) for step in (steps[0], steps[-1]))
            rows.append([" to ".join(ends), "the same"])
            continue
        for step in steps:
            rules = ", ".join(dict.fromkeys(group.rule for group in step.groups if group.rule))
            summary = f"{count_kinds(step)} ({rules})." if rules else f"{count_kinds(step)}."
            rows.append([find_version(step), " ".join([summary, *describe_data(step)])])
    return table(rows) if rows else []


def find_version(step: Diff) -> str:
    return step.new.target.partition("==")[2]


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


def list_remarks(diff: Diff) -> list[str]:
    rest = [f"{g.rule or 'other'} ({len(g.changes)} {g.kind})" for g in diff.groups if not g.problem]
    return [f"Further changes: {join_words(rest, 40)}.", *diff.notes] if rest else diff.notes


def write_closing(diff: Diff) -> list[str]:
    unchecked = [f"Not checked: {clip(' '.join(why.split()), 400)}" for why in diff.unchecked.values()]
    remarks = [f"{find_version(step)}: {remark}" for step in diff.releases for remark in list_remarks(step)]
    signatures = [f"Old: {diff.old.signature}", f"New: {diff.new.signature}"]
    return [*unchecked, *remarks, *list_remarks(diff), *describe_config(diff.config), *signatures]


def list_examples(diff: Diff) -> list[tuple[str, list[str], Group]]:
    """The heading and the lines of each group that has an example. A history has those of its releases."""
    if diff.releases:
        return [
            (f"{find_version(step)}: {heading}", lines, group)
            for step in diff.releases
            for heading, lines, group in list_examples(step)
        ]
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

    def write_section(heading: str, lines: list[str]) -> str:
        """A heading that is more than plain words, as a saved report can make it, goes into the block."""
        if re.fullmatch(r"[\w .,:=-]*", heading):
            return f"#### {heading}\n\n{fence_lines(lines)}"
        return fence_lines([heading, *indent(lines)])

    groups = [write_section(heading, lines) for heading, lines, _ in list_examples(diff)]
    lead, closing = fence_lines(write_lead(diff)), fence_lines(write_closing(diff))
    return "\n\n".join([f"### detoracle: {diff.verdict}", lead, *groups, closing])


def write_html(diff: Diff) -> str:
    from detoracle.report.html.layout import Section, write_page

    sections = [Section(head, lines, (), g.problem, g.variant) for head, lines, g in list_examples(diff)]
    title, scope = f"{diff.old.target} to {diff.new.target}", Section("Scope", write_closing(diff))
    return write_page(title, diff.verdict, write_lead(diff), [*sections, scope], diff.new.signature)


def list_tests(diff: Diff) -> list[Test]:
    tests = [
        Test("verdict", None if diff.verdict == "same" else "failure", write_lead(diff)[0], write_text(diff))
    ]
    for c in diff.changes:
        tests.append(Test(f"{c.task}/{c.case}", "failure", c.kind, paragraphs([[*describe_shifts(c, 20)]])))
    return [*tests, *(Test(release, "skipped", why) for release, why in diff.unchecked.items())]


def write_junit(diff: Diff) -> str:
    suites = {"diff": diff} | {step.new.target: step for step in diff.releases}
    return write_suites({name: list_tests(each) for name, each in suites.items()}, diff.new.signature)


def convert_change(change: Change) -> dict[str, Any]:
    return {key: getattr(change, key) for key in ("case", "task", "expected", "old", "new")}


def convert_group(group: Group) -> dict[str, Any]:
    example = None
    if group.problem and group.shown:
        example = convert_change(group.shown) | {"input": as_numbers(write_inputs(group.problem))}
    named = {"task": group.task, "kind": group.kind, "rule": group.rule or None}
    return named | {"says": group.says, "cases": len(group.changes), "example": example}


def convert_diff(diff: Diff) -> dict[str, Any]:
    data = None
    if (old := diff.old.data) and (new := diff.new.data):
        data = {"expected": new.expected, "old": old.actual or old.error, "new": new.actual or new.error}
    return {
        "verdict": diff.verdict,
        "shared": diff.shared,
        "data": data,
        "notes": diff.notes,
        "groups": [convert_group(group) for group in diff.groups],
        **{kind: [convert_change(c) for c in diff.changes if c.kind == kind] for kind in KINDS},
    }


def build_json(diff: Diff) -> dict[str, Any]:
    signatures = {"signature": diff.new.signature, "old_signature": diff.old.signature}
    report = {
        "format": FORMAT,
        "command": "diff",
        **signatures,
        **build_config_json(diff.config),
        **convert_diff(diff),
    }
    if diff.releases:
        report["releases"] = [
            {"old": step.old.target, "new": step.new.target, "passed_over": step.passed_over}
            | convert_diff(step)
            for step in diff.releases
        ]
        report["unchecked"] = [{"release": name, "error": why} for name, why in diff.unchecked.items()]
    return report
