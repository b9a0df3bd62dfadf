"""Each adapter that needs no PyTorch, against its real library."""

import pytest
from pytest import approx

from detoracle.harness.targets import Target
from detoracle.resources import shipped
from tests.adapters.checking import (
    GOLDEN_ONLY,
    answer,
    check,
    departures,
    only_on_hazards,
    pinned,
    select_cases,
)

pytestmark = pytest.mark.libraries

ID_ZERO, SAME_IDS = "hazards/annotation-id-zero", "hazards/duplicate-annotation-ids"
NO_DETECTIONS, NO_AREA, NO_ISCROWD = "hazards/no-detections", "hazards/no-area", "hazards/no-iscrowd"
HAZARDS = {ID_ZERO, SAME_IDS, NO_DETECTIONS, NO_AREA, NO_ISCROWD}


@pytest.mark.parametrize(
    ("name", "hazards"),
    [
        ("pycocotools", HAZARDS),
        ("hotcoco", {SAME_IDS}),
        ("ultrafast-pycocotools", {SAME_IDS}),
        ("vernier", {NO_DETECTIONS, NO_AREA}),
    ],
)
def test_coco_evaluators_conform_but_for_hazards(name, hazards):
    report = check(*pinned(name))
    assert report["verdict"] == "conforms"
    assert len(report["tasks"]["evaluate"]["figures"]) == 12
    assert departures(report).keys() & HAZARDS == hazards


def test_faster_coco_eval_takes_a_missing_area_for_zero():
    report = check(*pinned("faster-coco-eval"))
    assert report["verdict"] == "conforms"
    assert departures(report).keys() & HAZARDS == {ID_ZERO, NO_AREA}
    assert answer(report, NO_AREA, "APs") == approx(1)


def test_supervision_conforms_but_for_rounding_in_nms():
    report = check(*pinned("supervision"), *GOLDEN_ONLY)
    verdicts = {name: task["verdict"] for name, task in report["tasks"].items()}
    assert verdicts == {"evaluate": "conforms", "iou": "conforms", "nms": "differs"}
    assert {"AP", "APs", "AR1", "ARl", "per_class"} <= set(report["tasks"]["evaluate"]["figures"])
    assert departures(report, "nms").keys() == {"nms/decimal-threshold"}


def test_globox_matches_points_and_loses_a_pair_across_a_size_limit():
    report = check(*pinned("globox"), *GOLDEN_ONLY)
    assert report["verdict"] == "differs"
    assert "empty_overlap=one-if-touching" in report["diagnosis"]["settings"]
    assert answer(report, "sizes/pair-across-a-limit", "APs") == approx(0.5)
    assert answer(report, "founding/textbook-scene") is None


def test_mean_average_precision_counts_absent_classes_and_adds_a_pixel():
    report = check(*pinned("mean-average-precision"), "--quick", *select_cases("means/", "curves/"))
    assert report["verdict"] == "differs"
    assert {"pixel_offset=1", "class_without_objects=zero"} <= set(report["diagnosis"]["settings"])
    assert answer(report, "means/class-with-nothing") == approx(0.5)
    assert answer(report, "curves/perfect-result") is None


def test_mean_average_precision_misplaces_difficult_flags():
    target = f"{Target('mean-average-precision').adapter_file()}:evaluate_voc2010"
    cases = shipped("cases") / "difficult"
    report = check(
        target, "--with", *pinned("mean-average-precision"), "--protocol=voc2010", f"--cases={cases}"
    )
    assert answer(report, "measured-by-iou") == 0


def test_object_detection_metrics_is_voc_without_the_pixel():
    report = check(*pinned("object-detection-metrics"), "--protocol=voc2010", *GOLDEN_ONLY)
    assert report["diagnosis"]["settings"] == ["pixel_offset=0"]
    assert "ZeroDivisionError" in answer(report, "boxes/two-equal-points")


def test_opencv_suppresses_across_classes_and_between_points():
    report = check(*pinned("opencv"), *GOLDEN_ONLY)
    assert {case: each["actual"]["kept"] for case, each in departures(report, "nms").items()} == {
        "nms/classes-at-negative-corners": [0],
        "nms/boxes-without-area": [0],
    }
    assert "score_compare=strict" in report["tasks"]["nms"]["free_choices"]


def test_onnxruntime_drops_a_score_at_the_threshold_as_it_is_free_to():
    report = check(*pinned("onnxruntime"))
    assert (
        report["verdict"] == "conforms" and "score_compare=strict" in report["tasks"]["nms"]["free_choices"]
    )


def test_powerboxes_overflows_int16_and_panics_on_nothing():
    report = check(*pinned("powerboxes"), *GOLDEN_ONLY)
    assert report["tasks"]["nms"]["verdict"] == "conforms"
    assert only_on_hazards(report, "iou")
    assert answer(report, "hazards/int16-areas", "iou", "iou") == [[approx(-0.295635, abs=1e-6)]]
    assert "PanicException" in answer(report, "hazards/nms-no-boxes", task="nms")


def test_mmdet_is_voc_but_for_ties():
    cases = "--cases", str(shipped("cases") / "difficult")
    report = check(*pinned("mmdet"), "--protocol=voc2007", *cases)
    assert departures(report).keys() == {"tied-with-ordinary"}


@pytest.mark.exhaustive
def test_fiftyone_ranks_tied_hits_first_and_lets_a_crowd_take_hits_among_many_objects():
    report = check(*pinned("fiftyone"))
    assert ["crowd"] in [leftover["features"] for leftover in report["diagnosis"]["leftovers"]]
    assert report["diagnosis"]["settings"] == ["tied_ranks=hits-first"]
    assert answer(report, "ranking/tie-miss-listed-first") == approx(1)


def test_a_release_without_nms_is_checked_on_iou():
    report = check("powerboxes==0.1.4", *GOLDEN_ONLY)
    assert [*report["tasks"]] == ["iou"]
    assert only_on_hazards(report, "iou")


@pytest.mark.exhaustive
def test_a_release_without_recall_is_checked_on_precision():
    case = shipped("cases") / "curves" / "perfect-result.yaml"
    report = check("supervision==0.24.0", f"--cases={case}")
    assert "AR100" not in report["tasks"]["evaluate"]["figures"]
    assert answer(report, "perfect-result") == approx(1.01)
