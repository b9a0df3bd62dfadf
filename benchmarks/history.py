"""Walks the releases of the libraries in HISTORIES, and writes that section of docs/libraries.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from libraries import HISTORY_HEADING, LISTING, PAGE, install_beside_torch, split_page, table
from msgspec import structs
from packaging.version import Version

from detoracle.checking.check import Scope
from detoracle.departures.variant import Variant
from detoracle.diff.diff import Diff
from detoracle.diff.groups import Group
from detoracle.diff.history import walk_releases
from detoracle.diff.release_reports import Reporter
from detoracle.formats.saved import Saved
from detoracle.harness.adapters import adapters
from detoracle.harness.releases import list_versions
from detoracle.harness.targets import Target
from detoracle.progress import silent
from detoracle.report.diff import count_kinds, describe_shifts, find_version

HISTORIES = {"supervision": 1, "ultralytics": 16}  # Each with its `--step`.
INTRODUCTION = """\
The releases at which a library's answers to the golden cases changed, as
[`diff --each-release --scenes 0`](diff.md#every-release) finds them. Each row names the largest groups of
changes, with a figure from an example of each.
"""
MOST_GROUPS = 3


def walk_library(name: str) -> Diff:
    adapter, scope = adapters()[name], Scope(Variant("coco"), scenes=0)
    newest = next(library.release for library in LISTING.libraries if library.name == name)
    versions, reporter = (
        list_versions(name, Version(adapter.oldest), Version(newest), silent),
        Reporter(scope),
    )

    def check_release(release: str) -> Saved:
        print(release, file=sys.stderr)
        if not adapter.torch:
            return reporter.find_report(Target(release))
        with TemporaryDirectory() as folder:  # The PyTorch of each date would take 5 GB.
            target = Target(name, python=install_beside_torch(release, Path(folder, "environment")))
            return structs.replace(reporter.find_report(target), target=release)

    releases = [f"{name}=={version}" for version in versions]
    return walk_releases(releases, check_release, scope, HISTORIES[name], silent)


def describe_group(group: Group) -> str:
    assert group.shown
    says = group.says[-1].removeprefix("Now: ").rstrip(".")
    shift = re.sub(r"(error: \w+)[^;]*?(?=, is |; the oracle)", r"\1", next(describe_shifts(group.shown, 1)))
    rule = f"{group.rule}: {says}" if group.rule else f"as in `{group.shown.case or group.changes[0].case}`"
    return f"**{group.kind}** in {group.task}, {rule}. `{shift}`"


def write_row(step: Diff) -> list[str]:
    groups = sorted((group for group in step.groups if group.shown), key=lambda group: -len(group.changes))
    lines = [*map(describe_group, groups[:MOST_GROUPS]), *step.notes]
    return [find_version(step), count_kinds(step), "<br>".join(lines)]


def write_history(name: str, diff: Diff) -> Iterator[str]:
    tried = len(diff.releases) + 1 + len(diff.unchecked)
    total = tried + sum(step.passed_over for step in diff.releases)
    yield f"### The releases of {name}\n"
    facts = [f"Of the {total} releases from {diff.old.target} to {diff.new.target}, {tried} were tried."]
    if HISTORIES[name] > 1:
        facts.append(
            f"With `--step {HISTORIES[name]}`, a change that came and went within one step is missed."
        )
    if adapters()[name].torch:
        facts.append("All ran on the same PyTorch and numpy, not on those of their dates.")
    if diff.unchecked:
        facts.append(f"These did not run: {', '.join(diff.unchecked)}.")
    yield "\n".join(facts) + "\n"
    yield table(
        ["Release", "Cases", "What changed"], (write_row(step) for step in diff.releases if step.changes)
    )


def main() -> None:
    parts = [part for name in HISTORIES for part in write_history(name, walk_library(name))]
    comparison, _ = split_page()
    PAGE.write_text(comparison + "\n".join([HISTORY_HEADING, INTRODUCTION, *parts]), "utf-8")


if __name__ == "__main__":
    main()
