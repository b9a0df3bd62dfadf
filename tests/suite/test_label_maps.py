"""mIoU: outside confirmation, seeded faults, PNG files, and each command."""

import json

import numpy as np
import pytest
from PIL import Image

import detoracle
from benchmarks.libraries import LISTING
from detoracle.formats.cases import read_cases
from detoracle.harness.environments import find_environment
from detoracle.suite.corpus import list_disagreements
from tests.conftest import ROOT
from tests.seeded.semantic import FAULTS, make

MIOU = "--protocol", "miou"
SCIKIT_LEARN = """
    import numpy as np
    from sklearn.metrics import accuracy_score, jaccard_score

    def evaluate(gt_maps, dt_maps, ignore_label):
        true, predicted = (np.concatenate([each.ravel() for each in maps]) for maps in (gt_maps, dt_maps))
        true, predicted = true[true != ignore_label], predicted[true != ignore_label]
        if not len(true):  # It refuses an empty input.
            return [None, None]
        return [jaccard_score(true, predicted, average="macro"), accuracy_score(true, predicted)]
"""


@pytest.mark.libraries
def test_scikit_learn_confirms_every_case_and_scene(shell):
    shell.write("glue.py", SCIKIT_LEARN)
    report = shell.json("check", "glue.py:evaluate", *MIOU, "--with", "scikit-learn")
    assert (report["verdict"], report["cases"]["skipped"]) == ("conforms", 0)


@pytest.mark.torch
def test_torchmetrics_conforms(shell):
    python = find_environment(LISTING.with_torch, None)
    report = shell.json("check", "torchmetrics", *MIOU, "--python", python, "--scenes", 0)
    assert report["verdict"] == "conforms"


def test_the_fault_free_evaluator_conforms():
    report = detoracle.check(make(), "miou", strict=True)
    assert report.verdict == "conforms" and report.cases["passed"] > 100


@pytest.mark.parametrize(("fault", "setting"), FAULTS.items())
def test_a_fault_is_caught_and_if_coherent_named(fault, setting):
    report = detoracle.check(make(fault), "miou", scenes=20)
    assert report.verdict == "differs"
    assert (report.diagnosis["settings"], report.diagnosis["complete"]) == (
        [setting] if setting else [],
        bool(setting),
    )


@pytest.mark.slow
def test_generate_diff_explain_and_the_report_serve_label_maps(shell):
    for format in ("yaml", "json"):
        assert shell("generate", format, *MIOU, "--count", 8, "--format", format).returncode == 0
    assert not any(map(list_disagreements, read_cases(shell.folder / "yaml")))
    for path in (shell.folder / "json").glob("*/input.json"):
        given, expected = (json.loads(file.read_text()) for file in (path, path.with_name("expected.json")))
        found = make()(
            *([*map(np.array, given[side])] for side in ("gt_maps", "dt_maps")), given["num_classes"]
        )
        assert {n: None if np.isnan(v) else v for n, v in found.items()} == pytest.approx(expected["figures"])
    head = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\nfrom tests.seeded.semantic import make\n"
    shell.write("both.py", f"{head}old, new = make(), make('absent_zero')\n")
    options = *MIOU, "--scenes", 0
    assert shell.json("diff", "both.py:old", "both.py:new", *options, "--html", "diff.html")["broken"]
    assert "true | predicted" in shell("check", "both.py:new", *options, "--html", "page.html").stdout
    assert ' mask"' in (shell.folder / "page.html").read_text("utf-8")
    assert "mIoU 12/25" in shell("explain", "all-background").stdout
    assert "need --protocol miou" in shell.error("check", "both.py:old")


def saved(path, rows, palette=False, dtype=np.uint8):
    path.parent.mkdir(exist_ok=True)
    picture = Image.fromarray(np.array(rows, dtype))
    if palette:
        picture.putpalette([255 - value % 256 for value in range(768)])
    picture.save(path)


@pytest.fixture
def folders(tmp_path):
    saved(tmp_path / "gt/a.png", [[1, 1, 0, 0, 255, 255]], palette=True)
    saved(tmp_path / "dt/a.png", [[1, 0, 0, 0, 1, 1]])
    saved(tmp_path / "gt/b.png", [[3], [3]], dtype=np.uint16)
    saved(tmp_path / "dt/b.png", [[3], [255]], palette=True)
    return tmp_path / "gt", tmp_path / "dt"


def test_eval_reads_grey_and_palette_files(shell, folders):
    report = shell.json("eval", *folders, *MIOU, "--show", "all", "--html", "page.html", "--csv", "tables")
    assert report["figures"] == pytest.approx({"mIoU": (2 / 3 + 1 / 2 + 1 / 2) / 3, "pixel_accuracy": 4 / 6})
    assert report["per_class"]["2"]["mIoU"] is None
    assert "only --show classes" in shell.error("eval", *folders, *MIOU, "--show", "errors")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.unlink(), "dt lacks 1 map: 'b'"),
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "b.png: not a PNG"),
        (lambda path: saved(path, [[3, 3]]), "b.png: it is not 1 x 2"),
        (lambda path: saved(path, [[[3, 3, 3]]] * 2), "b.png: its pixels are RGB"),
        (lambda path: saved(path, [[300], [3]], dtype=np.uint16), "b.png: has the label 300"),
        (lambda path: saved(path.with_name("c.png"), [[0]]), "c.png: .* has no map of that name"),
        (lambda path: Image.new("1", (12_000, 12_000)).save(path), "b.png: has more than the limit"),
    ],
)
def test_a_bad_map_is_refused_with_its_file(folders, spoil, message):
    spoil(folders[1] / "b.png")
    with pytest.raises(detoracle.InputError, match=message):
        detoracle.evaluate(*folders, "miou")
