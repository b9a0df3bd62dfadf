"""The adapters that need PyTorch, against their real libraries. .ci/torch runs these."""

import subprocess
from pathlib import Path

import pytest
from pytest import approx
from uv import find_uv_bin

from benchmarks.libraries import LISTING
from detoracle.harness.environments import find_environment
from detoracle.resources import shipped
from tests.adapters.checking import GOLDEN_ONLY, answer, check, departures, only_on_hazards

pytestmark = pytest.mark.torch


@pytest.fixture(scope="module")
def python():
    return find_environment(LISTING.with_torch, None)


def site_packages(python):
    script = "import sysconfig; print(sysconfig.get_path('purelib'))"
    return Path(subprocess.check_output([python, "-c", script], text=True).strip())


def with_release(python, folder, requirement):
    """An environment that holds only this release, and borrows everything else."""
    uv, interpreter = [find_uv_bin(), "--quiet"], str(folder / "bin" / "python")
    subprocess.run([*uv, "venv", "--no-project", f"--python={python}", folder], check=True)
    # Old releases of torchmetrics import pkg_resources, and those of ultralytics SciPy.
    packages = [requirement, "setuptools<80", "scipy"]
    subprocess.run([*uv, "pip", "install", f"--python={interpreter}", "--no-deps", *packages], check=True)
    (site_packages(interpreter) / "borrowed.pth").write_text(str(site_packages(python)))
    return interpreter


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
def test_older_releases_show_their_faults(python, tmp_path, release, case, figure, value):
    older, path = with_release(python, tmp_path / "environment", release), shipped("cases") / f"{case}.yaml"
    report = check(release.partition("==")[0], f"--python={older}", f"--cases={path}")
    assert answer(report, path.stem, figure) == approx(value)
