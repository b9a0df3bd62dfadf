import gc
from collections.abc import Iterable, Mapping
from os.path import realpath
from pathlib import Path
from typing import Annotated

import typer

from detoracle.cli import options as o
from detoracle.cli.output import guard_inputs, progress_bar, publish
from detoracle.errors import InputError

SHOW = "errors, f1, confusion, images, classes, protocols or all. Repeatable."


def write_into(folder: Path, files: Iterable[tuple[str, bytes]], paths: Mapping[str, Path]) -> None:
    from detoracle.formats.files import write_atomically

    contents, in_use = dict(files), {realpath(path) for path in paths.values()}
    if clash := next((name for name in contents if realpath(folder / name) in in_use), None):
        raise InputError(f"{folder / clash} would overwrite another file of this run.")
    for name, content in contents.items():
        write_atomically(folder / name, content)


def evaluate(
    gt: Annotated[Path, typer.Argument(help="The ground truth: a file or a folder.", show_default=False)],
    dt: Annotated[Path, typer.Argument(help="The detections.", show_default=False)],
    protocol: o.Protocol = "coco",
    settings: o.Set = None,
    score_threshold: Annotated[
        float | None, o.option("--score-threshold", "S", "Also count TP, FP and FN from this score.")
    ] = None,
    show: Annotated[list[str] | None, o.option("--show", "PART", SHOW)] = None,
    why: Annotated[
        list[str] | None, o.option("--why", "WHAT", "Explain image=NAME or detection=NUMBER. Repeatable.")
    ] = None,
    split: Annotated[str | None, o.option("--split", "NAME", "Name the data in the signature.")] = None,
    gt_boxes: o.GtBoxes = None,
    dt_boxes: o.DtBoxes = None,
    gt_names: o.GtNames = None,
    dt_names: o.DtNames = None,
    images: o.Images = None,
    sizes: o.Sizes = None,
    json: o.Json = None,
    html: o.Html = None,
    csv: Annotated[Path | None, o.option("--csv", "FOLDER", "Write each table as CSV.")] = None,
    plots: Annotated[Path | None, o.option("--plots", "FOLDER", "Write each chart as PNG and SVG.")] = None,
) -> None:
    """Score detections with the exact oracle, and explain the score."""
    given = dict(locals())
    from detoracle.analysis.score_tables import FOR_FILES, Explanation, checked_parts, question
    from detoracle.analysis.scoring import collector_paused, score
    from detoracle.formats.saved import json_text
    from detoracle.report.score_charts import CHARTS, charts
    from detoracle.report.scores import csv_files, scores_json, scores_text

    paths = {name: path for name, path in given.items() if isinstance(path, Path) and name != "plots"}
    if Path("-") in (csv, plots):
        raise InputError("--csv and --plots each take a folder.")
    guard_inputs(paths)
    rules, asked = o.rules_from(given), checked_parts(show or ())
    parts = asked or (FOR_FILES if html or csv else [*CHARTS] if plots else [])
    if rules.protocol.form == "maps":
        if why or plots or asked not in ([], ["classes"], checked_parts(["all"])):
            raise InputError("Label maps have no detections to explain. They have only --show classes.")
        asked, parts = ["classes"] * bool(asked), ["classes"] * bool(parts)
    if plots and not CHARTS.keys() & parts:
        raise InputError(f"--plots needs a part that has a chart: --show {', '.join(CHARTS)} or all.")

    def page() -> str:
        from detoracle.report.html.scores import scores_html

        return scores_html(result, f"{dt.name or dt} on {split or gt.name or gt}")

    with collector_paused():
        with progress_bar() as progress:
            progress("Reading", 0, 0)
            loaded = o.data_from(given)
            assert loaded
            questions = [question(text, loaded.problem.scene) for text in why or ()]
            evaluation = score(loaded, rules, score_threshold, progress, split)
            result = Explanation(loaded, rules, evaluation, score_threshold, questions)
            result.add(parts, progress)
        gc.freeze()  # Or the collector, once it is back on, would walk the whole data set.
    if csv:
        write_into(csv, csv_files(result), paths)
    if plots:
        from detoracle.report.plots import plot_files

        write_into(plots, plot_files(charts(result, *parts), evaluation.signature), paths)
    text = scores_text(result, [*asked, "why"])
    publish(given, text, json=lambda: json_text(scores_json(result)), html=page)
