"""Printing, progress bars and report files."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from os.path import realpath
from pathlib import Path

import click

from detoracle.cli.config import find_file_in_use
from detoracle.cli.options import Given
from detoracle.errors import InputError
from detoracle.formats.files import encode_text, write_files
from detoracle.progress import Progress, silent
from detoracle.report.text import printable

COLOURS = {"CONFORMS": "green", "SAME": "green", "DIFFERS": "red", "CHANGED": "red"}
VERDICT = re.compile(f"^({'|'.join(COLOURS)})", re.MULTILINE)
REPORTS = ("json", "junit", "html", "markdown")
FOLDERS = ("csv", "plots", "save")
STANDARD_OUTPUT = Path("-")
View = Callable[[], str]  # Writes a report, if it is asked for.


def emit(content: str | bytes, err: bool = False) -> None:
    """Print the content. A closed pipe changes no verdict; any other loss of the output is an error."""
    if isinstance(content, str):
        encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
        content = content.encode(encoding, "backslashreplace").decode(encoding)
    try:
        click.echo(content, err=err)
    except OSError as error:
        if not (err or isinstance(error, BrokenPipeError)):
            raise InputError(f"The output cannot be written: {error.strerror}.") from None


def say(text: str, err: bool = False) -> None:
    emit(VERDICT.sub(lambda word: click.style(word[0], COLOURS[word[1]], bold=True), printable(text)), err)


def say_error(error: Exception) -> None:
    """Print an error. Its later lines are indented, so that a name with a line break forges no verdict."""
    say(str(error).replace("\n", "\n  ") or "Out of memory.", err=True)


def note_config() -> None:
    """Name the pyproject.toml that options came from, for a command whose report does not."""
    if path := find_file_in_use():
        say(f"Options from {path}.", err=True)


@contextmanager
def show_progress() -> Iterator[Progress]:
    """A callback that draws a bar, on a terminal only. It leaves nothing behind."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}"), progress.BarColumn(), progress.TimeElapsedColumn()
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, refresh_per_second=5) as bar:
        row = bar.add_task("Starting", total=None)

        def show(doing: str, done: int, total: int) -> None:
            bar.tasks[row].total = total or None
            bar.update(row, description=doing, completed=done)

        yield show


def list_paths(given: Given) -> list[str]:
    """The files that this run reads, and its reports."""
    paths = [path for name, path in given.items() if isinstance(path, Path) and name not in FOLDERS]
    paths += given.get("cases", ())
    for name in given.keys() & {"target", "old", "new"}:
        paths.append(Path(re.sub(r"(?<=\.py):[^:]*$", "", given[name])))
    return [realpath(path) for path in paths if path != STANDARD_OUTPUT]


def guard_files(given: Given) -> None:
    """Refuse, before the work, an output that has no place or would replace an input or another report."""
    outputs = {name: given[name] for name in (*REPORTS, *FOLDERS) if given.get(name)}
    taken = list_paths(given)
    for name, path in outputs.items():
        if name in FOLDERS and path == STANDARD_OUTPUT:
            raise InputError(f"--{name} takes a folder.")
        for folder in [path, *path.parents] if name in FOLDERS else path.parents:
            if folder.exists() and not folder.is_dir():
                raise InputError(f"--{name} {path}: {folder} is not a folder.")
        # A table among the data would be read as data the next time.
        if taken.count(realpath(path)) > (name in REPORTS) and name in (*REPORTS, "csv"):
            raise InputError(f"--{name} {path} would overwrite another file of this run.")
    if [*outputs.values()].count(STANDARD_OUTPUT) > 1:
        raise InputError("Only one report can go to standard output.")


def publish(given: Given, text: str, files: Iterable[tuple[Path, bytes]] = (), **views: View) -> None:
    """Write the files and the reports asked for; then print the text, unless a report takes its place."""
    asked = {given[name]: view for name, view in views.items() if given[name]}
    printed, taken, contents = asked.pop(STANDARD_OUTPUT, None), list_paths(given), dict(files)
    if clash := next((path for path in contents if realpath(path) in taken), None):
        raise InputError(f"{clash} would overwrite another file of this run.")
    try:
        write_files(contents | {path: view().rstrip("\n") + "\n" for path, view in asked.items()})
    finally:
        if printed:
            emit(encode_text(printed().rstrip("\n")))
        else:
            say(text)
