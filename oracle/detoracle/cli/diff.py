from pathlib import Path
from typing import Annotated

import typer

from detoracle.cli import options as o
from detoracle.cli.output import guard_inputs, progress_bar, publish

SIDE = "A target, as for check, or a report that check --json saved."


def diff(
    old: Annotated[str, typer.Argument(help=SIDE, show_default=False)],
    new: Annotated[str, typer.Argument(help="The same.", show_default=False)],
    protocol: o.Protocol = "",
    settings: o.Set = None,
    task: o.Task = None,
    without: o.Without = None,
    scenes: o.Scenes = None,
    cases: o.Cases = None,
    boxes: o.Boxes = None,
    normalised: o.Normalised = False,
    first_label: o.FirstLabel = 0,
    dtype: o.Dtype = "float64",
    best_first: o.BestFirst = False,
    figure: o.Figure = "AP",
    percent: o.Percent = False,
    decimals: o.Decimals = None,
    pattern: o.Pattern = None,
    python: o.Python = None,
    packages: o.With = None,
    timeout: o.Timeout = None,
    gt: o.Gt = None,
    dt: o.Dt = None,
    gt_boxes: o.GtBoxes = None,
    dt_boxes: o.DtBoxes = None,
    gt_names: o.GtNames = None,
    dt_names: o.DtNames = None,
    images: o.Images = None,
    sizes: o.Sizes = None,
    json: o.Json = None,
    junit: o.Junit = None,
    html: o.Html = None,
    markdown: Annotated[
        Path | None, o.option("--markdown", "FILE", "Write the report for a pull request.")
    ] = None,
) -> None:
    """Show what changed between two evaluators, and which of them is right."""
    given = dict(locals())
    from detoracle.analysis import diff as analysis
    from detoracle.formats.saved import Saved, json_text, read_saved
    from detoracle.report import diff as report

    guard_inputs(given)
    before, after = (
        read_saved(Path(side)) if is_report(side) else o.target_from(given, side) for side in (old, new)
    )
    if not protocol:  # A baseline brings its own rules.
        signatures = [side.signature for side in (before, after) if isinstance(side, Saved)]
        given["protocol"] = [*signatures, "coco"][0]
    with progress_bar() as progress:
        result = analysis.diff(before, after, o.scope_from(given), o.task_from(given), progress)
    publish(
        given,
        report.diff_text(result),
        json=lambda: json_text(report.diff_json(result)),
        junit=lambda: report.diff_junit(result),
        html=lambda: report.diff_html(result),
        markdown=lambda: report.diff_markdown(result),
    )
    raise typer.Exit(result.verdict != "same")


def is_report(side: str) -> bool:
    return not side.startswith(("cmd:", "serve:")) and (
        side.lower().endswith(".json") or Path(side).is_file()
    )
