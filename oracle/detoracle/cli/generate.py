from pathlib import Path
from typing import Annotated

import typer

from detoracle.cli import options as o
from detoracle.cli.output import progress_bar, say
from detoracle.errors import InputError

Count = Annotated[int | None, o.option("--count", "N", "How many cases (default 40).", min=1, max=100_000)]
Format = Annotated[str, o.option("--format", "NAME", "yaml (default), coco, voc, yolo or json.")]
Aims = Annotated[list[str] | None, o.option("--rule", "RULE", "Aim at this rule or setting. Repeatable.")]
Cases = Annotated[Path | None, o.option("--cases", "PATH", "Copy these case files, with answers filled in.")]
Corpus = Annotated[bool, o.option("--corpus", None, "Export the shipped cases.")]
Gt = Annotated[Path | None, o.option("--gt", "PATH", "Your ground truth, to cut small cases from.")]


def generate(
    folder: Annotated[Path, typer.Argument(help="Where to write the cases.", show_default=False)],
    count: Count = None,
    seed: o.Seed = 0,
    format: Format = "yaml",
    protocol: o.Protocol = "coco",
    settings: o.Set = None,
    task: o.Task = None,
    without: o.Without = None,
    aims: Aims = None,
    cases: Cases = None,
    corpus: Corpus = False,
    gt: Gt = None,
    dt: o.Dt = None,
    gt_boxes: o.GtBoxes = None,
    dt_boxes: o.DtBoxes = None,
    gt_names: o.GtNames = None,
    dt_names: o.DtNames = None,
    images: o.Images = None,
    sizes: o.Sizes = None,
) -> None:
    """Write golden cases with exact answers, for use in any language."""
    given = dict(locals())
    from detoracle.analysis.packs import choose, sources
    from detoracle.analysis.packs.order import Order, checked_aims
    from detoracle.formats.cases import read_cases
    from detoracle.formats.owned import write_owned, written_before
    from detoracle.report.pack import manifest_json, pack_files, pack_text
    from detoracle.suite.features import checked_features

    if sum(map(bool, (cases, corpus, gt or dt))) > 1:
        raise InputError("Give only one of --cases, --corpus and --gt.")
    if count and (cases or corpus):
        raise InputError("--cases and --corpus write every case, so they take no --count.")
    order = Order(
        o.rules_from(given),
        o.task_from(given) or "evaluate",
        format.lower(),
        seed,
        checked_features(without or ()),
        checked_aims(aims or ()),
    )
    written_before(folder)  # A folder that will be refused is refused before the work.
    left_out: dict[str, str] = {}
    with progress_bar() as progress:
        if cases:
            own = [case for case in read_cases(cases) if not task or case.problem.task == order.task]
            entries, left_out = sources.copied(own, order)
        elif corpus:
            entries, left_out = sources.shipped(order)
        elif data := o.data_from(given):
            entries = sources.cut(data, order, count, progress)
        else:
            entries = choose.chosen(order, count or choose.COUNT, progress)
        write_owned(folder, pack_files(entries, order, progress), manifest_json(entries, order, left_out))
    say(pack_text(entries, order, left_out, folder))
