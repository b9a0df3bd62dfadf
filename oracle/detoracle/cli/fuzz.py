from math import isfinite
from pathlib import Path
from typing import Annotated

import typer

from detoracle.cli import options as o
from detoracle.cli.check import TARGET
from detoracle.cli.output import guard_inputs, progress_bar, publish
from detoracle.errors import InputError

Seconds = Annotated[float, o.option("--seconds", "N", "How long to search (default 60).")]
Seed = Annotated[int | None, o.option("--seed", "N", "Draw the same inputs again (default: a new seed).")]
Save = Annotated[Path, o.option("--save", "FOLDER", "Where finds go, as cases (default detoracle-finds).")]


def fuzz(
    target: Annotated[str, typer.Argument(help=TARGET, show_default=False)],
    seconds: Seconds = 60,
    seed: Seed = None,
    protocol: o.Protocol = "coco",
    settings: o.Set = None,
    task: o.Task = None,
    without: o.Without = None,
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
    json: o.Json = None,
    save: Save = Path("detoracle-finds"),
) -> None:
    """Search for an input on which an evaluator is wrong."""
    given = dict(locals())
    from secrets import randbelow

    from detoracle.analysis import fuzz as analysis
    from detoracle.analysis.check import Scope
    from detoracle.formats.files import write_beside
    from detoracle.formats.saved import json_text
    from detoracle.report.fuzz import found_files, fuzz_json, fuzz_text
    from detoracle.suite.features import checked_features

    if not (isfinite(seconds) and seconds > 0):
        raise InputError("--seconds must be a number above 0.")
    if any(path.exists() and not path.is_dir() for path in (save, *save.parents)):
        raise InputError(f"--save {save}: not a folder.")
    guard_inputs(given)
    scope = Scope(o.rules_from(given), checked_features(without or ()))
    with progress_bar() as progress:
        start = randbelow(10**6) if seed is None else seed
        result = analysis.fuzz(o.target_from(given, target), scope, seconds, start, progress)
    saved = write_beside(save, found_files(result))
    publish(given, fuzz_text(result, saved), json=lambda: json_text(fuzz_json(result, saved)))
    raise typer.Exit(result.verdict != "conforms")
