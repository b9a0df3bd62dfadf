from pathlib import Path
from typing import Annotated

import typer

from detoracle.cli import options as o
from detoracle.cli.output import guard_inputs, progress_bar, publish


def evaluate(
    gt: Annotated[Path, typer.Argument(help="The ground truth: a file or a folder.", show_default=False)],
    dt: Annotated[Path, typer.Argument(help="The detections.", show_default=False)],
    protocol: o.Protocol = "coco",
    settings: o.Set = None,
    score_threshold: Annotated[
        float | None, o.option("--score-threshold", "S", "Also count TP, FP and FN from this score.")
    ] = None,
    gt_boxes: o.GtBoxes = None,
    dt_boxes: o.DtBoxes = None,
    gt_names: o.GtNames = None,
    dt_names: o.DtNames = None,
    images: o.Images = None,
    sizes: o.Sizes = None,
    json: o.Json = None,
) -> None:
    """Score detections with the exact oracle."""
    given = dict(locals())
    from detoracle.analysis.scoring import collector_paused, score
    from detoracle.formats.saved import json_text
    from detoracle.report.scores import scores_json, scores_text

    guard_inputs(given)
    rules = o.rules_from(given)
    with collector_paused(), progress_bar() as progress:
        progress("Reading", 0, 0)
        loaded = o.data_from(given)
        assert loaded
        result = score(loaded, rules, score_threshold, progress)
    publish(given, scores_text(result), json=lambda: json_text(scores_json(result)))
