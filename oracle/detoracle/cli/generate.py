from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from detoracle.cli import options as o
from detoracle.cli import reading
from detoracle.cli.output import note_config, progress_bar, say
from detoracle.errors import InputError


@click.command()
@click.argument("folder", type=Path)
@click.option("--count", metavar="N", type=click.IntRange(1, 100_000), help="How many cases (default 40).")
@click.option("--seed", metavar="N", default=0, help="The same seed gives the same inputs.")
@click.option("--format", metavar="NAME", default="yaml", help="yaml (default), coco, voc, yolo or json.")
@o.SCOPE
@click.option(
    "--rule", "aims", metavar="RULE", multiple=True, help="Aim at this rule or setting. Repeatable."
)
@click.option(
    "--cases",
    metavar="PATH",
    type=o.PATH,
    multiple=True,
    help="Copy these case files, with answers filled in. Repeatable.",
)
@click.option("--corpus", is_flag=True, help="Export the shipped cases.")
@reading.own_data("to cut small cases from")
def generate(
    folder: Path,
    count: int | None,
    seed: int,
    format: str,
    aims: Sequence[str],
    cases: Sequence[Path],
    corpus: bool,
    **given: Any,
) -> None:
    """Write golden cases with exact answers, for use in any language."""
    from detoracle.formats.pack_folder import read_checksums, write_pack
    from detoracle.packs import choose, sources
    from detoracle.packs.order import Order, checked_aims
    from detoracle.report.pack import manifest_json, pack_files, pack_text
    from detoracle.suite.features import checked_features

    if sum(map(bool, (cases, corpus, given["gt"] or given["dt"]))) > 1:
        raise InputError("Give only one of --cases, --corpus and --gt.")
    if count and (cases or corpus):
        raise InputError("--cases and --corpus write every case, so they take no --count.")
    task = o.task_from(given)
    order = Order(
        o.rules_from(given),
        task or "evaluate",
        format.lower(),
        seed,
        checked_features(given["without"]),
        checked_aims(aims),
    )
    read_checksums(folder)  # A folder that will be refused is refused before the work.
    left_out: dict[str, str] = {}
    with progress_bar() as progress:
        if cases:
            own = [case for case in o.gather_cases(cases) if task in (None, case.problem.task)]
            entries, left_out = sources.copied(own, order)
        elif corpus:
            entries, left_out = sources.shipped(order)
        elif data := reading.data_from(given):
            entries = sources.cut(data, order, count, progress)
        else:
            entries = choose.chosen(order, count or choose.COUNT, progress)
        write_pack(folder, pack_files(entries, order, progress), manifest_json(entries, order, left_out))
    say(pack_text(entries, order, left_out, folder))
    note_config()
