from pathlib import Path
from typing import Any

import click
from click import option

from detoracle.cli import options as o
from detoracle.cli.output import note_config, say, show_progress
from detoracle.errors import InputError


@click.command()
@click.argument("folder", type=Path)
@option("--count", metavar="N", type=click.IntRange(1, 100_000), help="How many cases (default 40).")
@option("--seed", metavar="N", default=0, help="The same seed gives the same inputs.")
@option(
    "--format", metavar="NAME", default="yaml", help="yaml (default), coco, voc, yolo, dota, kitti or json."
)
@o.SCOPE
@o.repeatable("--rule", "aims", metavar="RULE", help="Aim at this rule or setting.")
@o.repeatable("--cases", metavar="PATH", type=o.PATH, help="Copy these case files, with answers filled in.")
@option("--corpus", is_flag=True, help="Export the shipped cases.")
@o.combine(o.add_own_data("to cut small cases from"), o.ANGLE)
def generate(folder: Path, count: int | None, seed: int, format: str, corpus: bool, **given: Any) -> None:
    """Write golden cases with exact answers, for use in any language."""
    from detoracle.formats.pack_folder import read_checksums, write_pack
    from detoracle.packs import choose, sources
    from detoracle.packs.request import PackRequest, parse_aims
    from detoracle.report.pack import build_manifest, describe_pack, pack_files
    from detoracle.suite.features import parse_features
    from detoracle.tasks import parse_task

    cases, task = given["cases"], parse_task(given["task"])
    if sum(map(bool, (cases, corpus, given["gt"] or given["dt"]))) > 1:
        raise InputError("Give only one of --cases, --corpus and --gt.")
    if count and (cases or corpus):
        raise InputError("--cases and --corpus write every case, so they take no --count.")
    without, aims = parse_features(given["without"]), parse_aims(given["aims"])
    request = PackRequest(o.read_variant(given), task or "evaluate", format.lower(), seed, without, aims)
    read_checksums(folder)  # A folder that will be refused is refused before the work.
    left_out: dict[str, str] = {}
    with show_progress() as progress:
        if cases:
            own = [case for case in o.gather_cases(cases) if task in (None, case.problem.task)]
            entries, left_out = sources.copy_cases(own, request)
        elif corpus:
            entries, left_out = sources.export_corpus(request)
        elif data := o.load_data(given):
            entries = sources.cut_cases(data, request, count, progress)
        else:
            entries = choose.choose_cases(request, count or choose.COUNT, progress)
        write_pack(folder, pack_files(entries, request, progress), build_manifest(entries, request, left_out))
    say(describe_pack(entries, request, left_out, folder))
    note_config()
