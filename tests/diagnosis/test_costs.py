"""Findings come costliest first, on one screen, and typical data prices them as real data does."""

from itertools import combinations

import pytest

import detoracle
from detoracle.api import load_data
from detoracle.departures.variant import Variant
from detoracle.diagnosis.costs import Sample, build_typical_problems
from detoracle.reference.beyond import PROTOCOLS
from detoracle.tasks import EVALUATE, find_task
from tests.diagnosis.imitating import imitate
from tests.documents import documents
from tests.seeded import in_house
from tests.seeded.evaluator import make

HABITS = [
    *("mean=images", "mean=images-per-class", "mean=weighted", "mean=pooled", "curve_end=missed-as-hits"),
    *("images_without_objects=skipped-per-class", "images_without_detections=skipped", "envelope=no"),
    *("class_without_detections=skipped", "class_without_objects=zero", "max_dets=10", "duplicates=ignored"),
    *("integration=11-point", "integration=101-point", "integration=all-point", "integration=101-trapezoid"),
    *("pixel_offset=0", "pixel_offset=1", "coordinates=truncated", "iou_compare=strict", "score_floor=0.05"),
    *("crowd=ordinary", "crowd_overlap=iou", "difficult=ordinary", "difficult=dropped", "candidates=all"),
]
REAL = {
    "coco": ("coco-val2017-yolov8n", "gt.json", "dt.json"),
    "voc2010": ("voc2007-yolov2", "Annotations", "results"),
}


@pytest.mark.slow
@pytest.mark.parametrize("protocol", REAL)
def test_typical_data_orders_common_faults_as_real_data_does(shared_data, protocol):
    folder, gt, dt = REAL[protocol]
    claim = Variant(protocol)
    real = load_data(shared_data / folder / gt, shared_data / folder / dt, {}, claim).problem
    samples = [
        Sample(claim, EVALUATE, each, "AP") for each in ([real], build_typical_problems(EVALUATE, claim))
    ]
    costs = [[abs(sample.measure_cost(dict([habit.split("=")]))) for sample in samples] for habit in HABITS]
    agree = [(a > b) == (c > d) for (a, c), (b, d) in combinations(costs, 2) if max(a, b) > 2 * min(a, b) > 0]
    print(f"{protocol}: {sum(agree)} of {len(agree)}; AP {samples[0].claimed:.3f}, {samples[1].claimed:.3f}")
    assert len(agree) > 100 and sum(agree) >= 0.85 * len(agree)
    assert samples[1].claimed == pytest.approx(samples[0].claimed, abs=0.05)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_every_protocol_has_typical_data_with_a_middling_figure(protocol):
    claim = Variant(protocol)
    task = find_task("evaluate", claim.protocol)
    sample = Sample(claim, task, build_typical_problems(task, claim), next(iter(claim.protocol.figures)))
    assert 0.1 < sample.claimed < 0.95


@pytest.mark.slow
def test_one_screen_leads_with_the_costliest_and_folds_what_costs_nothing():
    settings = ("iou_compare=strict", "iou_tie=first", "pixel_offset=1", "mean=images")
    report = detoracle.check(imitate(*settings), scenes=0)
    costs = {finding["setting"]: finding["cost"] for finding in report.diagnosis["findings"]}
    assert list(costs) == list(settings[::-1][:2] + settings[:2])
    assert costs["mean=images"] > 0.05 > costs["pixel_offset=1"] > 0 == costs["iou_tie=first"]
    text = str(report)
    assert "AP on typical data" in text and f"{costs['mean=images']:+.4f}" in text
    assert "2 more cost nothing there: M2 iou_compare=strict and M6 iou_tie=first." in text
    assert len(text.splitlines()) <= 30
    assert (text.count("Reduced example"), report.details.count("Reduced example")) == (1, 4)


def test_on_your_data_the_cost_is_the_change_in_your_figure():
    # The detection's IoU is 1/2, so AP is 1/10, and 0 where a match needs more.
    gt, dt = documents([(1, 1, [0, 0, 100, 10], {})], [(1, 1, [0, 0, 50, 10], 0.9)])
    report = detoracle.check(imitate("iou_compare=strict", "mean=images"), quick=True, gt=gt, dt=dt)
    costs = [(finding["setting"], finding["cost"]) for finding in report.diagnosis["findings"]]
    assert costs == [("iou_compare=strict", -0.1), ("mean=images", 0)]
    assert "AP on your data" in str(report)


@pytest.mark.slow
def test_rounding_is_no_cost_of_what_is_left_unexplained():
    def evaluate(gt, dt):
        return 0.37 if len(dt) == 7 else round(make()(gt, dt)["AP"], 2)

    report = detoracle.check(evaluate, decimals=2, quick=True)
    assert report.diagnosis["leftovers"] and report.tasks["evaluate"]["costs"]["leftovers"] == 0


def test_a_proof_shows_what_the_evaluator_returned_and_its_own_overlap():
    assert "got -1\n" in str(detoracle.check(imitate("images_without_detections=skipped"), scenes=0))
    assert "(the target's own is " in str(detoracle.check(in_house.make(pixel=0), "voc2010", scenes=0))


def test_a_fault_of_nms_is_priced_by_the_boxes_that_stay():
    def nms(boxes, scores, labels, iou_threshold):
        return detoracle.nms(boxes.tolist(), scores.tolist(), iou_threshold)

    report = detoracle.check(nms, task="nms", scenes=0)
    assert report.diagnosis["findings"][0]["cost"] < 0 and "share kept on typical data" in str(report)
