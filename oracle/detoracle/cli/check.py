from pathlib import Path
from typing import Annotated

import typer

from detoracle.cli import options as o
from detoracle.cli.output import guard_inputs, progress_bar, publish, say

TARGET = "An adapter, adapter==version, file.py:function, module:function, 'cmd:...' or 'serve:...'."


def check(
    target: Annotated[str, typer.Argument(help=TARGET, show_default=False)],
    protocol: o.Protocol = "coco",
    settings: o.Set = None,
    task: o.Task = None,
    without: o.Without = None,
    strict: o.Strict = False,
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
    save: Annotated[
        Path | None, o.option("--save", "FOLDER", "Save each example as a case and a test.")
    ] = None,
) -> None:
    """Say whether an evaluator computes the protocol, and which rules differ."""
    given = dict(locals())
    from detoracle.analysis import check as analysis
    from detoracle.formats.saved import json_text
    from detoracle.report.as_json import check_json
    from detoracle.report.html.check import check_html
    from detoracle.report.junit import check_junit
    from detoracle.report.terminal import check_text

    guard_inputs(given)
    with progress_bar() as progress:
        result = analysis.check(o.target_from(given, target), o.scope_from(given), progress)
    publish(
        given,
        check_text(result),
        json=lambda: json_text(check_json(result)),
        junit=lambda: check_junit(result),
        html=lambda: check_html(result),
    )
    if save:
        from detoracle.formats.files import write_beside
        from detoracle.report.repro import repro_files

        for path in write_beside(save, repro_files(result)):
            say(f"Saved {path}", err=True)
    raise typer.Exit(result.verdict != "conforms")
