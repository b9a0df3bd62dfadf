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
    from detoracle.packs.request import PackRequest, parse_aims
    from detoracle.report.pack import manifest_json, pack_files, pack_text
    from detoracle.suite.features import parse_features

    if sum(map(bool, (cases, corpus, given["gt"] or given["dt"]))) > 1:
        raise InputError("Give only one of --cases, --corpus and --gt.")
    if count and (cases or corpus):
        raise InputError("--cases and --corpus write every case, so they take no --count.")
    task = o.task_from(given)
    request = PackRequest(
        o.rules_from(given),
        task or "evaluate",
        format.lower(),
        seed,
        parse_features(given["without"]),
        parse_aims(aims),
    )
    read_checksums(folder)  # A folder that will be refused is refused before the work.
    left_out: dict[str, str] = {}
    with progress_bar() as progress:
        if cases:
            own = [case for case in o.gather_cases(cases) if task in (None, case.problem.task)]
            entries, left_out = sources.copy_cases(own, request)
        elif corpus:
            entries, left_out = sources.export_corpus(request)
        elif data := reading.data_from(given):
            entries = sources.cut_cases(data, request, count, progress)
        else:
            entries = choose.choose_cases(request, count or choose.COUNT, progress)
        write_pack(folder, pack_files(entries, request, progress), manifest_json(entries, request, left_out))
    say(pack_text(entries, request, left_out, folder))
    note_config()
