"""Exit codes: 0 conforms or same, 1 differs or changed, 2 could not run or compared nothing."""

import io
import signal
import sys
from typing import Annotated, Any

import typer

from detoracle.cli import browse, check, config, diff, evaluate, fuzz, generate
from detoracle.cli.output import say
from detoracle.errors import InputError
from detoracle.version import __version__

app = typer.Typer(
    add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)
app.command("check")(check.check)
app.command("diff")(diff.diff)
app.command("fuzz")(fuzz.fuzz)
app.command("generate")(generate.generate)
app.command("eval")(evaluate.evaluate)
app.command("explain")(browse.explain)
app.command("list")(browse.listing)
app.command("init")(browse.init)


def show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"detoracle {__version__}")
        raise typer.Exit


@app.callback()
def detoracle(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, help="Print the version.")
    ] = False,
) -> None:
    """A conformance suite and exact reference oracle for object-detection evaluation."""
    group: Any = context.command
    context.default_map = config.defaults(group.commands)


def main() -> None:
    # Leaving by an exception lets every child process be ended on the way out.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="detoracle")
    except (InputError, OSError, MemoryError) as error:
        say(str(error) or "Out of memory.", err=True)
        sys.exit(2)
    except Exception:  # Python's own exit code for this is 1, which would read as a verdict.
        import traceback

        say(f"{traceback.format_exc()}This is a fault in detoracle, not a verdict.", err=True)
        sys.exit(2)
