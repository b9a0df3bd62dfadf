from typing import Any

import click

from detoracle.cli import options as o
from detoracle.cli.output import STANDARD_OUTPUT, guard_files, publish, say, show_progress
from detoracle.report.text import one_line


@click.command()
@click.argument("target")
@o.SCOPE
@click.option("--strict", is_flag=True, help="Fail on hazards too.")
@click.option("--quick", is_flag=True, help="Small cases and probes alone. It certifies nothing.")
@o.combine(o.SUITE, o.TARGET, o.add_own_data(), o.REPORTS)
@click.option("--verbose", "-v", is_flag=True, help="Show every finding's proof, not only the first.")
@click.option("--save", metavar="FOLDER", type=o.PATH, help="Save each example as a case and a test.")
def check(**given: Any) -> bool:
    """Say whether an evaluator computes a protocol, and which rules differ.

    TARGET is an adapter, adapter==version, file.py:function, module:function, 'cmd:...' or 'serve:...'.
    In place of a function it may name a class with update and compute.
    """
    from detoracle.checking import check as analysis
    from detoracle.formats.files import beside, write_files
    from detoracle.formats.saved import json_text
    from detoracle.report.as_json import check_json
    from detoracle.report.html.check import check_html
    from detoracle.report.junit import check_junit
    from detoracle.report.repro import repro_files
    from detoracle.report.terminal import check_text, early_verdict

    def announce(task: analysis.TaskCheck) -> None:
        say(early_verdict(task), err=STANDARD_OUTPUT in given.values())

    guard_files(given)
    with show_progress() as progress:
        target, scope = o.read_target(given, given["target"]), o.read_scope(given)
        result = analysis.check(target, scope, progress, announce)
    publish(
        given,
        check_text(result, given["verbose"]),
        json=lambda: json_text(check_json(result)),
        junit=lambda: check_junit(result),
        html=lambda: check_html(result),
    )
    if given["save"]:
        write_files(proofs := beside(given["save"], repro_files(result)))
        for path in proofs:
            say(one_line(f"Saved {path}"), err=True)
    return result.verdict == "differs"
