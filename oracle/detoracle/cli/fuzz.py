from math import isfinite
from typing import Any

import click

from detoracle.cli import options as o
from detoracle.cli.output import guard_files, progress_bar, publish, say
from detoracle.errors import InputError


@click.command()
@click.argument("target")
@click.option("--seconds", metavar="N", default=60.0, help="How long to search (default 60).")
@click.option("--seed", metavar="N", type=int, help="Draw the same inputs again (default: a new seed).")
@o.together(o.SCOPE, o.TARGET, o.JSON)
@click.option(
    "--save",
    metavar="FOLDER",
    type=o.PATH,
    default="detoracle-finds",
    help="Where finds go, as cases (default detoracle-finds).",
)
def fuzz(seconds: float, seed: int | None, **given: Any) -> bool:
    """Search for an input on which an evaluator is wrong.

    TARGET is as for check.
    """
    from secrets import randbelow

    from detoracle.checking import fuzz as analysis
    from detoracle.formats.files import beside, write_files
    from detoracle.formats.saved import json_text
    from detoracle.report.fuzz import found_files, fuzz_json, fuzz_text

    if not (isfinite(seconds) and seconds > 0):
        raise InputError("--seconds must be a number above 0.")
    guard_files(given)
    target, scope = o.target_from(given, given["target"]), o.scope_from(given)
    with progress_bar() as progress:
        result = analysis.fuzz(target, scope, seconds, randbelow(10**6) if seed is None else seed, progress)
    try:
        write_files(finds := beside(given["save"], found_files(result)))
    except InputError:
        say(fuzz_text(result, []), err=True)  # Or the find would be lost, and its seed with it.
        raise
    publish(given, fuzz_text(result, [*finds]), json=lambda: json_text(fuzz_json(result, [*finds])))
    return result.verdict != "conforms"
