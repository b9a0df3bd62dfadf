"""Real upgrades that changed a result, each found by the suite's general cases."""

import pytest

from benchmarks.libraries import LISTING
from detoracle.harness.adapters import adapters
from tests.adapters.checking import pinned, select_cases

pytestmark = pytest.mark.libraries
LARGE = ("fiftyone", "mmdet")  # They take long to install.
LONG = pytest.mark.exhaustive  # Both sides take long to diagnose.


@pytest.mark.parametrize(
    ("library", "old", "new", "case", "figure"),
    [
        ("faster-coco-eval", "1.5.6", "1.5.7", "crowds/", "AP"),
        ("faster-coco-eval", "1.7.2", "1.8.0", "hazards/no-detections", "AP"),
        ("pycocotools", "2.0.10", "2.0.11", "hazards/no-info", "AP"),
        pytest.param("supervision", "0.23.0", "0.24.0", "curves/", "AP", marks=LONG),
        pytest.param("supervision", "0.24.0", "0.25.0", "boxes/corner-is-not-centre", "AP", marks=LONG),
        pytest.param("supervision", "0.26.0", "0.26.1", "boxes/corner-is-not-centre", "AP", marks=LONG),
        pytest.param("supervision", "0.26.0", "0.26.1", "hazards/no-detections", "AP", marks=LONG),
        pytest.param("supervision", "0.29.1", "0.30.0", "matching/second-choice", "AR", marks=LONG),
        pytest.param("supervision", "0.29.1", "0.30.0", "sizes/pair-across-a-limit", "AR", marks=LONG),
        ("supervision", "0.29.1", "0.30.0", "hazards/int32-areas", "iou"),
        ("powerboxes", "0.1.3", "0.1.4", "iou/apart", "iou"),
        ("powerboxes", "0.2.2", "0.2.3", "nms/areas-follow-their-boxes", "kept"),
    ],
)
def test_an_upgrade_shows_its_fix(shell, library, old, new, case, figure):
    task = {"iou": "iou", "kept": "nms"}.get(figure, "evaluate")
    cases = select_cases("founding/", case)
    report = shell.json("diff", f"{library}=={old}", f"{library}=={new}", "--task", task, *cases)
    changes = [*report["fixed"], *report["moved"]]
    assert report["verdict"] == "changed"
    assert any(
        c["case"].startswith(case) and any(f.startswith(figure) for f in c["expected"]) for c in changes
    )


def test_pycocotools_broke_files_without_info_for_two_releases(shell):
    ends, cases = ("pycocotools==2.0.8", "pycocotools==2.0.11"), select_cases("hazards/no-info", "founding/")
    steps = shell.json("diff", *ends, "--each-release", *cases)["releases"]
    assert [(s["new"], len(s["broken"]), len(s["fixed"])) for s in steps] == [
        ("pycocotools==2.0.9", 1, 0),
        ("pycocotools==2.0.10", 0, 0),
        ("pycocotools==2.0.11", 0, 1),
    ]
    assert "KeyError: 'info'" in steps[0]["broken"][0]["new"]


@pytest.mark.parametrize(
    "name", [n for n, adapter in adapters().items() if not adapter.torch and n not in LARGE]
)
def test_a_release_against_itself_is_the_same(shell, name):
    release, *pins = pinned(name)
    protocol = next(library.protocol for library in LISTING.libraries if library.name == name)
    unsteady = select_cases("ranking/", "hazards/", "iou/", "nms/")  # Ties, crashes, and each task.
    report = shell.json("diff", release, release, *pins, "--protocol", protocol, *unsteady)
    assert report["verdict"] == "same"
