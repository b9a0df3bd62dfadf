import gc
from pathlib import Path
from typing import Any

import click

from detoracle.cli import options as o
from detoracle.cli import reading
from detoracle.cli.output import guard_files, note_config, progress_bar, publish
from detoracle.errors import InputError


@click.command("eval")
@click.argument("gt", type=Path)
@click.argument("dt", type=Path)
@o.RULES
@click.option("--score-threshold", metavar="S", type=float, help="Also count TP, FP and FN from this score.")
@click.option(
    "--show",
    metavar="PART",
    multiple=True,
    help="errors, f1, confusion, images, classes, protocols or all. Repeatable.",
)
@click.option(
    "--why", metavar="WHAT", multiple=True, help="Explain image=NAME or detection=NUMBER. Repeatable."
)
@click.option("--split", metavar="NAME", help="Name the data in the signature.")
@o.together(reading.READING, o.JSON, o.HTML)
@click.option("--csv", metavar="FOLDER", type=o.PATH, help="Write each table as CSV.")
@click.option("--plots", metavar="FOLDER", type=o.PATH, help="Write each chart as PNG and SVG.")
def evaluate(score_threshold: float | None, split: str | None, **given: Any) -> None:
    """Score detections with the exact oracle, and explain the score.

    GT is the ground truth and DT the detections, each a file or a folder.
    """
    from detoracle.formats.saved import json_text
    from detoracle.report.score_charts import CHARTS, charts
    from detoracle.report.scores import csv_files, scores_json, scores_text
    from detoracle.scoring.score import collector_paused, score
    from detoracle.scoring.tables import FOR_FILES, Explanation, checked_parts, question

    gt, dt, why, csv, plots = (given[name] for name in ("gt", "dt", "why", "csv", "plots"))
    guard_files(given)
    variant, asked = o.rules_from(given), checked_parts(given["show"])
    parts = asked or (FOR_FILES if given["html"] or csv else [*CHARTS] if plots else [])
    if variant.protocol.geometry == "maps":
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
            loaded = reading.data_from(given)
            assert loaded
            questions = [question(text, loaded.problem.scene) for text in why]
            evaluation = score(loaded, variant, score_threshold, progress, split)
            result = Explanation(loaded, variant, evaluation, score_threshold, questions)
            result.add(parts, progress)
        gc.freeze()  # Or the collector, once it is back on, would walk the whole data set.
    files = [(csv / name, content) for name, content in csv_files(result)] if csv else []
    if plots:
        from detoracle.report.plots import plot_files

        drawn = plot_files(charts(result, *parts), evaluation.signature)
        files += [(plots / name, content) for name, content in drawn]
    text = scores_text(result, [*asked, "why"])
    publish(given, text, files, json=lambda: json_text(scores_json(result)), html=page)
    note_config()
