"""Exit codes: 0 conforms or same, 1 differs or changed, 2 could not run or compared nothing."""

from collections.abc import Sequence
from io import StringIO

import click

from detoracle.cli import browse, check, config, diff, evaluate, fuzz, generate
from detoracle.cli.output import say
from detoracle.errors import InputError
from detoracle.version import __version__

ELSEWHERE = {  # How other tools' options start.
    "--iou": "For one IoU threshold, give --set iou_thresholds=0.5.",
    "--conf": "To count TP, FP and FN from a score, give --score-threshold 0.25.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """As given, not by name."""
        return [*self.commands]

    def invoke(self, ctx: click.Context) -> object:
        """An option that was never typed may be the cause of an error."""
        try:
            return super().invoke(ctx)
        except click.NoSuchOption as error:
            for start, ours in ELSEWHERE.items() if ctx.invoked_subcommand == "eval" else ():
                if error.option_name.startswith(start):
                    raise click.UsageError(f"eval has no {error.option_name}. {ours}", error.ctx) from None
            raise
        except InputError as error:
            if (ctx.default_map or {}).get(ctx.invoked_subcommand or ""):
                raise InputError(f"{error}\nSome options came from {config.nearest()}.") from None
            raise


JOBS = [check.check, diff.diff, fuzz.fuzz, generate.generate, evaluate.evaluate]


@click.group(cls=Commands, commands=[*JOBS, browse.explain, browse.listing, browse.init])
@click.version_option(__version__, message="%(prog)s %(version)s", help="Print the version.")
@click.pass_context
def app(context: click.Context) -> None:
    """A conformance suite and exact reference oracle for object-detection evaluation."""
    context.default_map = config.defaults(app.commands)


def run(arguments: Sequence[str]) -> int:
    """A command returns whether its verdict is a failure."""
    try:
        return int(app(arguments, "detoracle", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show(usage := StringIO())
        message = usage.getvalue().rstrip()
    except (InputError, OSError, MemoryError) as error:
        message = str(error) or "Out of memory."
    except Exception:  # Python's own exit code for this is 1, which would read as a verdict.
        import traceback

        message = f"{traceback.format_exc()}This is a fault in detoracle, not a verdict."
    say(message, err=True)
    return 2
