import re

import pytest

import detoracle
from tests.conftest import ROOT
from tests.documents import documents
from tests.seeded.evaluator import make

FEW = "--cases", ROOT / "cases" / "crowds"


@pytest.fixture
def real(shared_data):
    folder = shared_data / "coco-val2017-yolov8n"
    return "--gt", folder / "gt.json", "--dt", folder / "dt.json"


def files(shell, gt, dt):
    return "--gt", shell.write("gt.json", gt), "--dt", shell.write("dt.json", dt)


def test_pycocotools_conforms_on_real_data(shell, real):
    report = shell.json("check", "pycocotools", *FEW, *real)
    assert (
        report["verdict"] == "conforms" and report["diagnosis"] is None and report["counterexample"] is None
    )
    assert report["data"]["actual"]["AP"] == pytest.approx(0.32978134937446313, abs=1e-9)


def test_a_disagreement_that_only_real_data_shows_is_reduced(shell, real):
    planted = "return seeded(gt, [d for d in dt if d['category_id'] != 22 or not 150 < d['bbox'][2] < 250])"
    planted += "['AP']"
    report = shell.json("check", shell.glue(planted), *FEW, *real)
    example = report["counterexample"]
    assert (report["verdict"], report["cases"]["failed"], report["diagnosis"]["complete"]) == (
        "differs",
        0,
        False,
    )
    assert (
        len(example["gt"]["annotations"]) + len(example["dt"]) == 2 and example["dt"][0]["category_id"] == 22
    )


def test_each_rule_is_priced_on_the_data():
    objects = [(1, 1, [0, 0, 10, 10], {}), (1, 1, [100, 100, 50, 50], {"iscrowd": 1})]
    gt, dt = documents(objects, [(1, 1, [110, 110, 9, 9], 0.9), (1, 1, [0, 0, 10, 10], 0.8)])
    text = str(detoracle.check(make("crowd_dropped", "cap_50"), gt=gt, dt=dt, scenes=0))
    assert re.search(r"AP on your data\n  C1 .* -0.5000\n  S2 .* 0\n", text)
    assert "The findings explain all of it." in text


HALF = [(1, 1, [184.7, 0, 47.78, 10], {})], [(1, 1, [184.7, 0, 23.89, 10], 0.9)]
ON_THE_LIMIT = [(1, 1, [0, 0, 9, 9], {})], [(1, 1, [50, 50, 25.6, 40], 0.9), (1, 1, [0, 0, 9, 9], 0.8)]


@pytest.mark.parametrize(("scene", "listed"), [(HALF, "IoU 0.5 is at"), (ON_THE_LIMIT, "area 1024.0 is at")])
def test_a_gap_that_rounding_explains_is_listed_and_passes(shell, scene, listed):
    data = shell.json("check", "pycocotools", *FEW, *files(shell, *documents(*scene)))["data"]
    assert (
        data["status"] == "rounding"
        and data["expected"] != data["actual"]
        and listed in data["close_calls"][0]
    )


def test_a_close_call_excuses_no_other_gap(shell):
    target = shell.glue("return seeded(gt, dt)['AP'] + 0.2 * (dt[0]['bbox'][0] == 184.7)")
    assert shell.json("check", target, *FEW, *files(shell, *documents(*HALF)))["verdict"] == "differs"


@pytest.mark.slow
def test_no_hazard_is_excused_on_the_data(shell):
    gt, dt = documents([(1, 1, [0, 0, 9, 9], {"id": 0})], [(1, 1, [0, 0, 9, 9], 0.9)])
    report = shell.json("check", "pycocotools", "--cases", ROOT / "cases" / "hazards", *files(shell, gt, dt))
    assert report["verdict"] == "differs" and report["diagnosis"]["settings"] == [
        "annotation_ids=pycocotools"
    ]
