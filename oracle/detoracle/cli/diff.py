from pathlib import Path
from typing import Any

import click

from detoracle.cli import options as o
from detoracle.cli import reading
from detoracle.cli.output import guard_files, progress_bar, publish


@click.command()
@click.argument("old")
@click.argument("new")
@o.together(o.SCOPE, o.SUITE, o.TARGET, reading.own_data(), o.REPORTS)
@click.option("--markdown", metavar="FILE", type=o.PATH, help="Write the report for a pull request.")
def diff(**given: Any) -> bool:
    """Show what changed between two evaluators, and which is right.

    OLD and NEW are each a target, as for check, or a report that check --json saved.
    """
    from detoracle.diff import diff as analysis
    from detoracle.formats.saved import Saved, json_text, read_saved
    from detoracle.report import diff as report

    guard_files(given)
    old, new = (
        read_saved(Path(side)) if is_report(side) else o.target_from(given, side)
        for side in (given["old"], given["new"])
    )
    if not given["protocol"]:  # A baseline brings its own rules.
        given["protocol"] = next((side.signature for side in (old, new) if isinstance(side, Saved)), None)
    with progress_bar() as progress:
        result = analysis.diff(old, new, o.scope_from(given), o.task_from(given), progress)
    publish(
        given,
        report.diff_text(result),
        json=lambda: json_text(report.diff_json(result)),
        junit=lambda: report.diff_junit(result),
        html=lambda: report.diff_html(result),
        markdown=lambda: report.diff_markdown(result),
    )
    return result.verdict != "same"


def is_report(side: str) -> bool:
    return not side.startswith(("cmd:", "serve:")) and (
        side.lower().endswith(".json") or Path(side).is_file()
    )
