from __future__ import annotations

from typing import TYPE_CHECKING, Any, NoReturn

import click

from detoracle.cli import options as o
from detoracle.cli.output import STANDARD_OUTPUT, guard_files, publish, say, say_error, show_progress
from detoracle.errors import InputError
from detoracle.report.text import one_line, paragraphs
from detoracle.wording import count_noun

if TYPE_CHECKING:
    from detoracle.checking.check import Check, Scope, TaskCheck
    from detoracle.harness.targets import Target


@click.command()
@click.argument("target")
@o.SCOPE
@click.option("--strict", is_flag=True, help="Fail on hazards too.")
@click.option("--quick", is_flag=True, help="Small cases and probes alone. It certifies nothing.")
@click.option("--locate", is_flag=True, help="Point at the lines of a Python target that differ.")
@click.option("--watch", is_flag=True, help="Check again each time that the target's files are saved.")
@o.combine(o.SUITE, o.TARGET, o.add_own_data(), o.REPORTS)
@click.option("--verbose", "-v", is_flag=True, help="Show every finding's proof, not only the first.")
@click.option("--save", metavar="FOLDER", type=o.PATH, help="Save each example as a case and a test.")
def check(**given: Any) -> bool:
    """Say whether an evaluator computes a protocol, and which rules differ.

    TARGET is an adapter, adapter==version, file.py:function, module:function, 'cmd:...' or 'serve:...'.
    In place of a function it may name a class with update and compute.
    """
    guard_files(given)
    if given["watch"] and given["save"]:
        raise InputError("--save would add files at each check. Leave it out, or --watch.")
    with show_progress():
        target, scope = o.read_target(given, given["target"]), o.read_scope(given)
    if given["watch"]:
        watch_target(given, target, scope)
    return publish_check(given, target, scope).verdict == "differs"


def publish_check(given: o.Given, target: Target, scope: Scope) -> Check:
    """One check, once its reports are printed and written."""
    from detoracle.checking import check as analysis
    from detoracle.formats.files import beside, write_files
    from detoracle.formats.saved import json_text
    from detoracle.report.as_json import build_json
    from detoracle.report.html.check import write_html
    from detoracle.report.junit import write_junit
    from detoracle.report.repro import write_proofs
    from detoracle.report.terminal import write_early_verdict, write_text

    def announce(task: TaskCheck) -> None:
        say(write_early_verdict(task), err=STANDARD_OUTPUT in given.values())

    with show_progress() as progress:
        result = analysis.check(target, scope, progress, announce)
    publish(
        given,
        write_text(result, given["verbose"]),
        json=lambda: json_text(build_json(result)),
        junit=lambda: write_junit(result),
        html=lambda: write_html(result),
    )
    if given["save"]:
        write_files(proofs := beside(given["save"], write_proofs(result)))
        for path in proofs:
            say(one_line(f"Saved {path}"), err=True)
    return result


def watch_target(given: o.Given, target: Target, scope: Scope) -> NoReturn:
    """Check after each save, until a signal ends it. Only the first check's error does that too."""
    from detoracle.checking.watch import list_files, stamp_files, wait_for_change
    from detoracle.report.rounds import compare_rounds

    aside = STANDARD_OUTPUT in given.values()
    stamps = stamp_files(files := list_files(target, scope.variant))
    last = publish_check(given, target, scope)
    while True:
        if not files:
            raise InputError(f"--watch finds no file of {target} to watch.")
        say(f"\nWatching {count_noun(len(stamps), 'file')}. Ctrl-C ends it.", aside)
        wait_for_change(files, stamps)
        stamps = stamp_files(files)
        say(f"\n{'=' * 40}\n", aside)
        try:
            result = publish_check(given, target, scope)
        except InputError as error:
            say_error(error)
        else:
            say("\n" + paragraphs([compare_rounds(last, result)]), aside)
            last = result
        files |= list_files(target, scope.variant)
        stamps = stamp_files(files) | stamps
