"""Exit codes: 0 conforms or same, 1 differs or changed, 2 could not run or compared nothing."""

from collections import Counter
from collections.abc import Sequence
from io import StringIO
from typing import Any

import click

from detoracle.cli import browse, check, config, diff, evaluate, fuzz, generate
from detoracle.cli.output import say, say_error
from detoracle.errors import InputError
from detoracle.version import __version__

ELSEWHERE = {  # How other tools' options start.
    "--iou": "For one IoU threshold, give --set iou_thresholds=0.5.",
    "--conf": "To count TP, FP and FN from a score, give --score-threshold 0.25.",
}


def parse_typed(command: click.Command, words: list[str]) -> dict[str, Any]:
    """The arguments on the command line, by parameter. An option with one value may not be repeated."""
    parser = command.make_parser(click.Context(command, resilient_parsing=True))
    values, _, order = parser.parse_args([*words])
    for option, count in Counter(order).items():
        if count > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            raise InputError(f"{option.opts[0]} is given {count} times, but takes one value.")
    return {name: value for name, value in values.items() if isinstance(value, str | list | bool)}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """The commands in the order given, not by name."""
        return [*self.commands]

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[Any, Any, list[str]]:
        """The command to run, with its defaults from pyproject.toml put into the context."""
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            ctx.obj = config.read_config(self.commands)
            ctx.default_map = {name or "": ctx.obj.list_defaults(command, parse_typed(command, rest))}
        return name, command, rest

    def invoke(self, ctx: click.Context) -> object:
        """The command's result. An error names pyproject.toml, since an untyped option may be its cause."""
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:
            for start, ours in ELSEWHERE.items() if ctx.invoked_subcommand == "eval" else ():
                if error.option_name.startswith(start):
                    raise click.UsageError(f"eval has no {error.option_name}. {ours}", error.ctx) from None
            raise
        except InputError as error:
            if (ctx.default_map or {}).get(ctx.invoked_subcommand or ""):
                raise InputError(f"{error}\nSome options came from {ctx.obj.path}.") from None
            raise


JOBS = [check.check, diff.diff, fuzz.fuzz, generate.generate, evaluate.evaluate]


@click.group(cls=Commands, commands=[*JOBS, browse.explain, browse.list_known, browse.init])
@click.version_option(__version__, message="%(prog)s %(version)s", help="Print the version.")
def app() -> None:
    """A conformance suite and exact reference oracle for object-detection evaluation."""


def run(arguments: Sequence[str]) -> int:
    """The exit code. A command returns whether its verdict is a failure."""
    try:
        return int(app(arguments, "detoracle", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show(usage := StringIO())
        say(usage.getvalue().rstrip(), err=True)
    except (InputError, OSError, MemoryError) as error:
        say_error(error)
    except Exception:  # Python's own exit code for this is 1, which would read as a verdict.
        import traceback

        say(f"{traceback.format_exc()}This is a fault in detoracle, not a verdict.", err=True)
    return 2
