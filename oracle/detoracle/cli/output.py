"""Printing, progress bars and report files."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from os.path import realpath
from pathlib import Path
from typing import Any

import typer

from detoracle.errors import InputError
from detoracle.progress import Progress, silent

COLOURS = {"CONFORMS": "green", "SAME": "green", "DIFFERS": "red", "CHANGED": "red"}
REPORTS = ("json", "junit", "html", "markdown", "csv")


def say(text: str, err: bool = False) -> None:
    from detoracle.report.text import printable

    for line in printable(text).split("\n"):
        word = next((word for word in COLOURS if line.startswith(word)), "")
        typer.echo(
            (typer.style(word, fg=COLOURS[word], bold=True) if word else "") + line[len(word) :], err=err
        )


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On a terminal only. It leaves nothing behind."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}"), progress.BarColumn(), progress.TimeElapsedColumn()
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=5
    ) as bar:
        row = bar.add_task("Starting", total=None)

        def show(doing: str, done: int, total: int) -> None:
            bar.tasks[row].total = total or None
            bar.update(row, description=doing, completed=done)

        yield show


def guard_inputs(given: Mapping[str, Any]) -> None:
    """A report never replaces an input, or another report."""
    paths = {name: realpath(v) for name, v in given.items() if isinstance(v, Path) and str(v) != "-"}
    for name in given.keys() & {"target", "old", "new"}:
        paths[name] = realpath(re.sub(r"(?<=\.py):[^:]*$", "", given[name]))
    for report in REPORTS:
        if report in paths and sum(path == paths[report] for path in paths.values()) > 1:
            raise InputError(f"--{report} {given[report]} would overwrite another file of this run.")
    if sum(str(given.get(report)) == "-" for report in REPORTS) > 1:
        raise InputError("Only one report can go to standard output.")


def publish(given: Mapping[str, Any], text: str, **views: Callable[[], str]) -> None:
    """Each report that was asked for; then the text, unless a report goes to standard output."""
    from detoracle.formats.files import write_atomically

    asked = {name: Path(given[name]) for name in views if given.get(name)}
    printed = [name for name, path in asked.items() if path == Path("-")]
    try:
        for name, path in asked.items():  # Files first: whoever reads the output may close it early.
            if name not in printed:
                write_atomically(path, views[name]().rstrip("\n") + "\n")
    finally:
        if printed:
            typer.echo(views[printed[0]]().rstrip("\n"))
        else:
            say(text)
