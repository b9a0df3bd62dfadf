from math import isfinite
from random import randrange
from typing import Any

import click
from click import option

from detoracle.cli import options as o
from detoracle.cli.output import guard_files, publish, say, show_progress
from detoracle.errors import InputError

FINDS = "detoracle-finds"


@click.command()
@click.argument("target")
@option("--seconds", metavar="N", default=60.0, help="How long to search (default 60).")
@option("--seed", metavar="N", type=int, help="Draw the same inputs again (default: a new seed).")
@o.combine(o.SCOPE, o.TARGET, o.JSON)
@option("--save", metavar="FOLDER", type=o.PATH, default=FINDS, help=f"Where finds go (default {FINDS}).")
def fuzz(seconds: float, seed: int | None, **given: Any) -> bool:
    """Search for an input on which an evaluator is wrong.

    TARGET is as for check.
    """
    from detoracle.checking import fuzz as analysis
    from detoracle.formats.files import beside, write_files
    from detoracle.formats.saved import json_text
    from detoracle.report.fuzz import build_json, write_finds, write_text

    if not (isfinite(seconds) and seconds > 0):
        raise InputError("--seconds must be a number above 0.")
    guard_files(given)
    target, scope = o.read_target(given, given["target"]), o.read_scope(given)
    with show_progress() as progress:
        result = analysis.fuzz(target, scope, seconds, randrange(10**6) if seed is None else seed, progress)
    try:
        write_files(finds := beside(given["save"], write_finds(result)))
    except InputError:
        say(write_text(result, []), err=True)  # Or the find would be lost, and its seed with it.
        raise
    publish(given, write_text(result, [*finds]), json=lambda: json_text(build_json(result, [*finds])))
    return result.verdict != "conforms"
