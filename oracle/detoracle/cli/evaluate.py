import gc
from pathlib import Path
from typing import Any

import click
from click import option

from detoracle.cli import options as o
from detoracle.cli.output import guard_files, note_config, publish, show_progress
from detoracle.errors import InputError


@click.command("eval")
@click.argument("gt", type=Path)
@click.argument("dt", type=Path)
@o.VARIANT
@option("--score-threshold", metavar="S", type=float, help="Also count TP, FP and FN from this score.")
@o.repeatable("--show", metavar="PART", help="errors, f1, confusion, images, classes, protocols or all.")
@o.repeatable("--why", metavar="WHAT", help="Explain image=NAME or detection=NUMBER.")
@option("--split", metavar="NAME", help="Name the data in the signature.")
@o.combine(o.READING, o.ANGLE, o.JSON, o.HTML)
@option("--csv", metavar="FOLDER", type=o.PATH, help="Write each table as CSV.")
@option("--plots", metavar="FOLDER", type=o.PATH, help="Write each chart as PNG and SVG.")
def evaluate(score_threshold: float | None, split: str | None, **given: Any) -> None:
    """Score detections with the exact oracle, and explain the score.

    GT is the ground truth and DT the detections, each a file or a folder.
    """
    from detoracle.formats.saved import json_text
    from detoracle.report.score_charts import CHARTS, build_charts
    from detoracle.report.scores import build_json, write_csv_files, write_text
    from detoracle.scoring.score import collector_paused, score
    from detoracle.scoring.tables import FOR_FILES, Explanation, parse_parts, parse_question
    from detoracle.tasks import find_evaluate

    gt, dt, why, csv, plots = (given[name] for name in ("gt", "dt", "why", "csv", "plots"))
    guard_files(given)
    variant, asked = o.read_variant(given), parse_parts(given["show"])
    parts = asked or (FOR_FILES if given["html"] or csv else [*CHARTS] if plots else [])
    if not (task := find_evaluate(variant.protocol)).is_matched:
        if why or plots or asked not in ([], ["classes"], parse_parts(["all"])):
            raise InputError(f"{variant.base} has no one matching to explain. It has only --show classes.")
        asked = ["classes"] if asked or task.is_by_class else []
        parts = ["classes"] if parts else asked
    if plots and not CHARTS.keys() & parts:
        raise InputError(f"--plots needs a part that has a chart: --show {', '.join(CHARTS)} or all.")

    def write_page() -> str:
        from detoracle.report.html.scores import write_html

        return write_html(result, f"{dt.name or dt} on {split or gt.name or gt}")

    with collector_paused():
        with show_progress() as progress:
            progress("Reading", 0, 0)
            loaded = o.load_data(given)
            assert loaded
            questions = [parse_question(text, loaded.problem.scene) for text in why]
            evaluation = score(loaded, variant, score_threshold, progress, split)
            result = Explanation(loaded, variant, evaluation, score_threshold, questions, parts, progress)
            text = write_text(result, [*asked, "why"])
        gc.freeze()  # Or the collector, once it is back on, would walk the whole data set.
    files = [(csv / name, content) for name, content in write_csv_files(result)] if csv else []
    if plots:
        from detoracle.report.plots import write_plot_files

        drawn = write_plot_files(build_charts(result, *parts), evaluation.signature)
        files += [(plots / name, content) for name, content in drawn]
    publish(given, text, files, json=lambda: json_text(build_json(result)), html=write_page)
    note_config()
