"""The adapters that need PyTorch, against their real libraries. .ci/torch runs these."""

import pytest
from pytest import approx

from benchmarks.libraries import LISTING, install_beside_torch
from detoracle.harness.environments import find_environment
from detoracle.resources import shipped
from tests.adapters.checking import GOLDEN_ONLY, answer, check, departures, only_on_hazards

pytestmark = pytest.mark.torch


@pytest.fixture(scope="module")
def python():
    return find_environment(LISTING.with_torch, None)


def test_torchmetrics_builds_its_grids_in_float32(python):
    report = check("torchmetrics", f"--python={python}", *GOLDEN_ONLY)
    assert len(report["tasks"]["evaluate"]["figures"]) == 12
    assert {"M2", "P5"} <= {finding["rule"] for finding in report["diagnosis"]["findings"]}
    assert answer(report, "curves/recall-of-3-in-5") == approx(60 / 101)
    assert answer(report, "crowds/crowd-absorbs-many") is None
    assert answer(report, "sizes/area-field-decides", "APs") is None


def test_ultralytics_gives_a_perfect_result_0995(python, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    report = check("ultralytics", f"--python={python}", *GOLDEN_ONLY)
    assert "integration=101-trapezoid" in report["diagnosis"]["settings"]
    assert answer(report, "curves/perfect-result") == approx(0.995)
    assert departures(report, "iou").keys() == {"iou/minute"}
    assert answer(report, "nms/classes-far-apart", "kept", "nms") == [0, 1]
    assert answer(report, "nms/within-classes", "kept", "nms") is None
    assert not [*tmp_path.iterdir()]


def test_monai_counts_a_class_without_objects_as_minus_one(python):
    report = check("monai", f"--python={python}", f"--cases={shipped('cases') / 'means'}")
    assert "class_without_objects=minus-one" in report["diagnosis"]["settings"]
    assert answer(report, "class-with-nothing") == approx((1 + 1 / 2 - 1) / 3)


def test_torchvision_suppresses_across_classes_at_negative_corners(python):
    report = check("torchvision", f"--python={python}", *GOLDEN_ONLY)
    assert only_on_hazards(report, "iou")
    assert "hazards/uint8-differences" in departures(report, "iou")
    assert departures(report, "nms").keys() == {"nms/classes-at-negative-corners", "hazards/int16-nms"}


@pytest.mark.parametrize(
    ("release", "case", "figure", "value"),
    [
        ("torchmetrics==1.0.0", "boxes/corner-is-not-centre", "AP", 0.3),
        ("torchmetrics==1.0.1", "boxes/corner-is-not-centre", "AP", None),
        ("ultralytics==8.4.36", "boxes/object-without-area", "AP", 0.75),
        ("ultralytics==8.4.37", "boxes/object-without-area", "AP", 0.495),
        ("ultralytics==8.4.175", "matching/second-choice", "AP50", 0.495),
        ("ultralytics==8.4.176", "matching/second-choice", "AP50", 0.995),
    ],
)
def test_older_releases_show_their_faults(tmp_path, release, case, figure, value):
    older, path = install_beside_torch(release, tmp_path / "environment"), shipped("cases") / f"{case}.yaml"
    report = check(release.partition("==")[0], f"--python={older}", f"--cases={path}")
    assert answer(report, path.stem, figure) == approx(value)
