"""Metric objects on tensors, against torchmetrics itself. .ci/torch runs these."""

import pytest

from detoracle.resources import shipped
from tests.adapters.checking import GOLDEN_ONLY, check
from tests.adapters.test_torch import python

__all__ = ["python"]
pytestmark = pytest.mark.torch
CLASS = "torchmetrics.detection:MeanAveragePrecision"
GLUE = """
import numpy as np
import torch
from torchmetrics.detection import MeanAveragePrecision

class Mergeable(MeanAveragePrecision):
    full_state_update = False

class Forgetful(Mergeable):
    def merge_state(self, other):
        other.groundtruth_labels = [labels * 0 + 7 for labels in other.groundtruth_labels]
        super().merge_state(other)

class InDoubles(MeanAveragePrecision):
    def __init__(self, iou_type):
        grids = np.linspace(0.5, 0.95, 10).tolist(), np.linspace(0, 1, 101).tolist()
        super().__init__("xyxy", iou_type, *grids, class_metrics=True)

def iou(a, b):
    assert a.dtype in (torch.bfloat16, torch.float32)
    shared = (torch.minimum(a[2:], b[2:]) - torch.maximum(a[:2], b[:2])).clamp(0).prod()
    return shared / ((a[2:] - a[:2]).prod() + (b[2:] - b[:2]).prod() - shared)
"""


@pytest.fixture
def options(python, tmp_path, monkeypatch):
    (tmp_path / "glue.py").write_text(GLUE)
    monkeypatch.chdir(tmp_path)
    return f"--python={python}", "--arrays=torch"


def test_the_class_as_it_stands_gets_the_adapters_diagnosis(options):
    plain, adapted = (
        check(target, *options, *GOLDEN_ONLY)["diagnosis"] for target in (CLASS, "torchmetrics")
    )
    assert plain["settings"] == adapted["settings"] != [] and plain["uses"] == []


def test_merge_state_is_tried_on_a_class_that_opts_in(options):
    cases = f"--cases={shipped('cases') / 'selection'}"
    results = check("glue.py:Mergeable", *options, cases)["tasks"]["evaluate"]["results"]
    assert {type(result) for name, result in results.items() if name.endswith("/merge")} == {str}
    assert [use["use"] for use in check("glue.py:Forgetful", *options, cases)["diagnosis"]["uses"]] == [
        "merge"
    ]


def test_dense_masks_as_tensors(options):
    report = check(
        "glue.py:InDoubles", *options, "--protocol=coco-segm", f"--cases={shipped('cases') / 'masks'}"
    )
    assert report["verdict"] == "conforms" and "per_class" in report["tasks"]["evaluate"]["figures"]


def test_bfloat16_holds_any_area(options):
    assert (
        check("glue.py:iou", *options, "--dtype=bfloat16", "--without=empty-boxes")["verdict"] == "conforms"
    )
