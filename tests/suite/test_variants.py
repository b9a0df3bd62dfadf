"""GIoU, DIoU, CIoU and Soft-NMS: outside confirmation, seeded faults, and each command."""

from fractions import Fraction

import pytest

import detoracle
from benchmarks.libraries import LISTING
from detoracle.formats.cases import read_cases
from detoracle.harness.environments import find_environment
from detoracle.resources import shipped
from detoracle.suite.corpus import list_disagreements
from tests.conftest import ROOT
from tests.seeded.variants import IOU_FAULTS, NMS_FAULTS, make_iou, make_nms

# A diagnosis also tries other layouts, in which a box may have no area.
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

SEEDED = {"iou_variant": (make_iou, IOU_FAULTS), "soft_nms": (make_nms, NMS_FAULTS)}
CLAIMS = [("iou_variant", kind) for kind in ("giou", "diou", "ciou")] + [
    ("soft_nms", "linear"),
    ("soft_nms", "gaussian"),
]
OWN_CASES = "--cases", shipped("cases") / "variants"
OPENCV = """
    import cv2, numpy as np

    def method(number):
        def nms(boxes, scores, labels, iou_threshold, score_threshold):
            final = np.zeros(len(scores))
            for label in set(labels):  # OpenCV has no classes here.
                own = np.flatnonzero(labels == label)
                given = boxes[own].astype(int).tolist(), scores[own].tolist(), score_threshold, iou_threshold
                lowered, kept = cv2.dnn.softNMSBoxes(*given, 0, 0.5, number)
                final[own[kept]] = lowered
            return final
        return nms

    linear, gaussian = method(1), method(2)
"""


@pytest.mark.torch
@pytest.mark.parametrize("kind", ["giou", "diou", "ciou"])
def test_torchvision_confirms_the_cases(shell, kind):
    python = find_environment(LISTING.with_torch, None)
    report = shell.json(
        "check", "torchvision", "--python", python, "--set", f"iou_variant={kind}", *OWN_CASES
    )
    assert report["cases"] == {"passed": 10, "failed": 0, "skipped": 0}


@pytest.mark.libraries
@pytest.mark.parametrize("kind", ["linear", "gaussian"])
def test_opencv_confirms_the_cases(shell, kind):
    shell.write("glue.py", OPENCV)
    wiring = "--with", "opencv-python-headless==5.1.0.95", "--boxes", "xywh"
    report = shell.json("check", f"glue.py:{kind}", *wiring, "--set", f"soft_nms={kind}", *OWN_CASES)
    assert report["cases"] == {"passed": 9, "failed": 0, "skipped": 0}


@pytest.mark.parametrize(("name", "kind"), CLAIMS)
def test_the_fault_free_function_conforms(name, kind):
    report = detoracle.check(SEEDED[name][0](kind), settings={name: kind})
    assert report.verdict == "conforms" and report.cases["passed"] > 200


@pytest.mark.parametrize(
    ("name", "fault"), [(name, f) for name, (_, faults) in SEEDED.items() for f in faults]
)
def test_a_fault_is_caught_and_if_coherent_named(name, fault):
    make, faults = SEEDED[name]
    kind, setting = faults[fault]
    report = detoracle.check(make(kind, fault), settings={name: kind}, scenes=0)
    assert report.verdict == "differs"
    assert report.diagnosis["complete"] == bool(setting)
    assert not setting or report.diagnosis["settings"] == [setting]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "claim", "fault"),
    [("iou", "iou_variant=ciou", "no_shape_term"), ("nms", "soft_nms=gaussian", "twice_sigma")],
)
def test_generate_diff_and_the_report_serve_a_variant(shell, task, claim, fault):
    assert shell("generate", "pack", "--task", task, "--set", claim, "--count", 2).returncode == 0
    assert not any(map(list_disagreements, read_cases(shell.folder / "pack")))
    head = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n"
    head += f"from tests.seeded.variants import make_{task} as make\n"
    kind, options = claim.partition("=")[2], ("--set", claim, *OWN_CASES)
    shell.write("both.py", f"{head}old, new = make({kind!r}), make({kind!r}, {fault!r})\n")
    assert shell.json("diff", "both.py:old", "both.py:new", *options)["broken"]
    assert shell("check", "both.py:new", *options, "--html", "page.html").returncode == 1


def test_the_python_functions_take_a_variant_and_evaluation_refuses_one():
    assert detoracle.iou([0, 0, 2, 2], [1, 1, 5, 3], "coco iou_variant=giou") == Fraction(-29, 165)
    boxes = [[0, 0, 10, 10], [0, 0, 10, 20], [0, 10, 10, 20]]
    assert detoracle.nms(boxes, [0.9, 0.8, 0.7], 0.25, protocol="coco soft_nms=linear") == [0, 2, 1]
    with pytest.raises(detoracle.InputError, match="is for the task iou"):
        detoracle.check("pycocotools", task="evaluate", settings={"iou_variant": "giou"})
