"""Real upgrades that changed a result, each found by the suite's general cases."""

import pytest

from benchmarks.libraries import LISTING
from detoracle.harness.adapters import adapters
from tests.adapters.checking import GOLDEN_ONLY, ON_OLD_PYTHON, pinned

pytestmark = pytest.mark.libraries


@pytest.mark.parametrize(
    ("library", "old", "new", "task", "case", "figure"),
    [
        ("faster-coco-eval", "1.5.6", "1.5.7", "evaluate", "crowds/", "AP"),
        ("faster-coco-eval", "1.7.2", "1.8.0", "evaluate", "hazards/no-detections", "AP"),
        ("pycocotools", "2.0.10", "2.0.11", "evaluate", "hazards/no-info", "AP"),
        ("supervision", "0.23.0", "0.24.0", "evaluate", "curves/", "AP"),
        ("supervision", "0.24.0", "0.25.0", "evaluate", "boxes/corner-is-not-centre", "AP"),
        (
            "supervision",
            "0.26.0",
            "0.26.1",
            "evaluate",
            "boxes/corner-is-not-centre hazards/no-detections",
            "AP",
        ),
        (
            "supervision",
            "0.29.1",
            "0.30.0",
            "evaluate",
            "matching/second-choice sizes/pair-across-a-limit",
            "AR",
        ),
        ("supervision", "0.29.1", "0.30.0", "iou", "hazards/int32-areas", "iou"),
        ("powerboxes", "0.1.3", "0.1.4", "iou", "iou/apart", "iou"),
        ("powerboxes", "0.2.2", "0.2.3", "nms", "nms/areas-follow-their-boxes", "kept"),
    ],
)
def test_an_upgrade_shows_its_fix(shell, library, old, new, task, case, figure):
    pins = ["--with", "numpy<2"] if old == "0.23.0" else []
    pins += ON_OLD_PYTHON
    report = shell.json("diff", f"{library}=={old}", f"{library}=={new}", "--task", task, *GOLDEN_ONLY, *pins)
    changes = [*report["fixed"], *report["moved"]]
    assert report["verdict"] == "changed"
    for name in case.split():
        assert any(
            c["case"].startswith(name) and any(f.startswith(figure) for f in c["expected"]) for c in changes
        )


@pytest.mark.parametrize("name", [name for name, adapter in adapters().items() if not adapter.torch])
def test_a_release_against_itself_is_the_same(shell, name):
    release, *pins = pinned(name)
    pins += ON_OLD_PYTHON if name == "lvis" else ()
    protocol = next(library.protocol for library in LISTING.libraries if library.name == name)
    report = shell.json("diff", release, release, *pins, "--protocol", protocol, *GOLDEN_ONLY)
    assert report["verdict"] == "same"
