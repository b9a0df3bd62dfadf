"""The adapters' rotated functions, against their real libraries."""

import pytest
from pytest import approx

from benchmarks.libraries import LISTING
from detoracle.harness.environments import find_environment
from tests.adapters.checking import GOLDEN_ONLY, answer, check, pinned

pytestmark = pytest.mark.libraries
DOTA = ("--protocol", "dota", *GOLDEN_ONLY)


@pytest.mark.parametrize("name", ["hotcoco", "supervision"])
def test_a_sound_library_conforms(name):
    assert check(*pinned(name), "--geometry", "rotated", *GOLDEN_ONLY)["verdict"] == "conforms"


def test_opencv_drops_a_box_inside_another():
    report = check(*pinned("opencv"), *DOTA, "--task", "nms")
    assert "containment=one-if-clear" in report["diagnosis"]["settings"]
    assert len(report["counterexample"]["boxes"]) == 2


def test_powerboxes_fails_on_identical_boxes():
    report = check(*pinned("powerboxes"), *DOTA)
    assert answer(report, "rotated/identical-at-25", "iou", "iou") == [[0]]
    assert answer(report, "rotated/sense-of-the-angle", "iou", "iou") is None
    assert answer(report, "rotated/nms-duplicate", "kept", "nms") == [0, 1]


@pytest.mark.torch
def test_torchvision_fails_on_a_half_turn():
    report = check("torchvision", "--python", find_environment(LISTING.with_torch, None), *DOTA)
    assert answer(report, "rotated/half-turn-upright", "iou", "iou") == [[approx(0.6)]]
    assert answer(report, "rotated/sense-of-the-angle", "iou", "iou") is None


@pytest.mark.torch
def test_ultralytics_measures_by_probiou():
    python = find_environment(LISTING.with_torch, None)
    report = check("ultralytics", "--python", python, *DOTA, "--task", "iou")
    assert report["diagnosis"]["settings"] == ["rotated_overlap=probiou"]
