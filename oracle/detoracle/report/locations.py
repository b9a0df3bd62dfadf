"""The lines that `--locate` found, in words. They are plain text, which each view escapes."""

from collections.abc import Sequence
from textwrap import dedent

from detoracle.checking.check import Check
from detoracle.diagnosis.location import Fix, Line, Location
from detoracle.report.text import clip, one_line
from detoracle.wording import count_noun

WIDEST = 110  # Of a line of source.
BRIEF = 3  # Lines of source under a proof, unless all are asked for.


def align_source(labels: Sequence[str], texts: Sequence[str]) -> list[str]:
    """Each text after its label, without the indentation that they share."""
    code = dedent("\n".join(one_line(text.expandtabs(4)) for text in texts)).split("\n")
    width = max(map(len, labels), default=0)
    return [f"  {label:{width}}  {clip(text, WIDEST)}" for label, text in zip(labels, code, strict=False)]


def quote_lines(lines: Sequence[Line]) -> list[str]:
    return align_source([*map(str, lines)], [line.text.strip() for line in lines])


def name_place(location: Location) -> str:
    """For a table: the likeliest line, or what the code lacks."""
    return str(location.lines[0]) + (" (fix)" if location.fix else "") if location.lines else location.lacks


def describe_fix(fix: Fix, verbose: bool) -> list[str]:
    """The fix as a diff. In brief, a long one shows only its first line, before and after."""
    says, changes = f"One edit mends it, and spoils none of {count_noun(fix.inputs, 'input')}.", fix.changes
    if not verbose and sum(len(old) + len(new) for old, new in changes) > BRIEF:
        says, changes = f"{says} --verbose shows all of it.", [(old[:1], new[:1]) for old, new in changes[:1]]
    rows = []
    for old, new in changes:
        rows += [*((f"- {line}", line.text) for line in old), *(("+", text) for text in new)]
    return [says, *align_source(*zip(*rows, strict=True))]


def describe_location(location: Location, verbose: bool = True) -> list[str]:
    if location.fix:
        return describe_fix(location.fix, verbose)
    if location.lacks:
        return [f"The code lacks the rule: {location.lacks}."]
    lines = location.lines if verbose else location.lines[:BRIEF]
    return ["The likeliest lines:", *quote_lines(lines)] if lines else []


def describe_unreached(check: Check, most: int | None = None) -> list[str]:
    """A sentence on the lines that no input reached, then at most so many of them."""
    if check.unreached is None:
        return ["Nothing is located: no source file of the target's own ran."] if check.scope.locate else []
    if not (lines := check.unreached):
        return ["The inputs reached every line of the functions that ran."]
    says = f"No input reached {count_noun(len(lines), 'line')}, so the verdict does not cover that code"
    if most is None or most >= len(lines):
        return [f"{says}:", *quote_lines(lines)]
    return [f"{says}. --verbose lists every line.", *quote_lines(lines[:most])]
