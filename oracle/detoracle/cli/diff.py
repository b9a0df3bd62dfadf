from pathlib import Path
from typing import Any

import click

from detoracle.cli import options as o
from detoracle.cli.output import guard_files, publish, show_progress
from detoracle.errors import InputError


@click.command()
@click.argument("old")
@click.argument("new")
@o.combine(o.SCOPE, o.SUITE, o.TARGET, o.add_own_data(), o.REPORTS)
@click.option(
    "--each-release", is_flag=True, help="Check each release from OLD to NEW, and tell the history."
)
@click.option(
    "--step", metavar="N", type=click.IntRange(1), help="Only every Nth release, and bisect each change."
)
@click.option("--markdown", metavar="FILE", type=o.PATH, help="Write the report for a pull request.")
def diff(**given: Any) -> bool:
    """Show what changed between two evaluators, and which is right.

    OLD and NEW are each a target, as for check, or a report that check --json saved.
    """
    from detoracle.diff.diff import compare
    from detoracle.diff.history import compare_each_release
    from detoracle.formats.saved import Saved, json_text, read_saved
    from detoracle.report import diff as report
    from detoracle.tasks import parse_task

    guard_files(given)
    if given["step"] and not given["each_release"]:
        raise InputError("--step goes with --each-release.")
    old, new = (
        read_saved(Path(side)) if is_report(side) else o.read_target(given, side)
        for side in (given["old"], given["new"])
    )
    if not given["protocol"]:  # A baseline brings its own rules.
        given["protocol"] = next((side.signature for side in (old, new) if isinstance(side, Saved)), None)
    with show_progress() as progress:
        if given["each_release"]:
            result = compare_each_release(old, new, o.read_scope(given), given["step"] or 1, progress)
        else:
            result = compare(old, new, o.read_scope(given), parse_task(given["task"]), progress)
    publish(
        given,
        report.write_text(result),
        json=lambda: json_text(report.build_json(result)),
        junit=lambda: report.write_junit(result),
        html=lambda: report.write_html(result),
        markdown=lambda: report.write_markdown(result),
    )
    if result.verdict == "same" and given["new"] in result.unchecked:
        raise InputError(f"{given['new']} could not be checked, so it is not known to be the same.")
    return result.verdict != "same"


def is_report(side: str) -> bool:
    """Whether a side names a saved report. A Python file is a target that lacks its function."""
    if side.startswith(("cmd:", "serve:")) or side.endswith(".py"):
        return False
    return side.lower().endswith(".json") or Path(side).is_file()
