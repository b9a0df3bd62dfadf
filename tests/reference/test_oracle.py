"""The oracle through the Python functions, and against pycocotools."""

from fractions import Fraction
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import detoracle
from tests.documents import dense_documents, documents


def official(gt, dt):
    truth = COCO()
    truth.dataset = gt
    truth.createIndex()
    run = COCOeval(truth, truth.loadRes(dt), "bbox")
    run.evaluate()
    run.accumulate()
    run.summarize()
    return list(run.stats)


@pytest.mark.slow
@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.booleans())
def test_all_twelve_figures_are_those_of_pycocotools(seed, tied):
    gt, dt = dense_documents(Random(seed), tied)
    ours = [-1 if value is None else float(value) for value in detoracle.evaluate(gt, dt).figures.values()]
    assert ours == pytest.approx(official(gt, dt), abs=1e-12)


def test_iou_is_exact_for_any_kind_of_number():
    assert detoracle.iou([0, 0, 4, 4], [1, 1, 5, 5]) == Fraction(9, 23)
    assert detoracle.iou(np.array([0, 0, 4, 4], "uint8"), np.array([1, 1, 5, 5], "float32")) == Fraction(
        9, 23
    )
    assert detoracle.iou([0, 0, 4, 4], [1, 1, 5, 5], "voc2010") == Fraction(8, 17)
    assert detoracle.iou([0, 0, 0.1, 1], [0, 0, 0.3, 1]) == Fraction(0.1) / Fraction(0.3) != Fraction(1, 3)


@pytest.mark.parametrize(
    "box", [[0, 0, 4], [0, 0, 0, 4], [4, 4, 0, 0], [0, 0, float("nan"), 1], "0044", None]
)
def test_iou_refuses_what_is_no_box(box):
    with pytest.raises(ValueError, match="b must"):
        detoracle.iou([0, 0, 4, 4], box)


def test_nms_by_class_agnostic_and_with_a_score_threshold():
    boxes, scores = [[0, 0, 10, 10], [1, 0, 11, 10], [0, 0, 10, 3]], [0.8, 0.9, 0.3]
    assert detoracle.nms(boxes, scores, 0.3) == [1, 2]
    assert detoracle.nms(np.array(boxes), np.array(scores), 0.3, labels=[0, 1, 0]) == [1, 0, 2]
    assert detoracle.nms(boxes, scores, 0.29, labels=[0, 1, 0]) == [1, 0]
    assert detoracle.nms(boxes, scores, 0.9, score_threshold=0.8) == [1, 0]
    assert detoracle.nms([], [], 0.5) == []
    with pytest.raises(detoracle.InputError, match="3 boxes, 1 scores"):
        detoracle.nms(boxes, [1], 0.5)


def scattered(seed):
    """Boxes of very unequal widths, two classes, and tied scores."""
    rng = Random(seed)
    corners = [(rng.randrange(60), rng.randrange(12), rng.choice([1, 3, 9, 50])) for _ in range(60)]
    boxes = [[x, y, x + width, y + rng.randint(1, 9)] for x, y, width in corners]
    return boxes, [rng.randint(1, 20) / 20 for _ in boxes], [rng.randrange(2) for _ in boxes]


@pytest.mark.parametrize("protocol", ["coco", "voc2010", "coco soft_nms=hard"])
@pytest.mark.parametrize("threshold", [0, 0.25])
def test_nms_keeps_what_trying_every_pair_keeps(protocol, threshold):
    for seed in range(3):
        (boxes, scores, labels), kept = scattered(seed), []
        for k in sorted(range(len(boxes)), key=lambda k: -scores[k]):
            rivals = (boxes[other] for other in kept if labels[other] == labels[k])
            if all(detoracle.iou(boxes[k], rival, protocol.split()[0]) <= threshold for rival in rivals):
                kept.append(k)
        assert detoracle.nms(boxes, scores, threshold, labels, protocol=protocol) == kept


def test_an_inclusive_threshold_of_zero_suppresses_a_whole_class():
    boxes = [[0, 0, 1, 1], [5, 5, 6, 6], [9, 9, 10, 10]]
    assert detoracle.nms(boxes, [3, 2, 1], 0, [0, 0, 1], protocol="coco nms_compare=inclusive") == [0, 2]


def test_ap_stays_exact_over_many_hits():
    """Hit k has rank 2k - 1, so every hit is a step of the envelope."""
    boxes = [[20 * k, 0, 9, 9] for k in range(301)]
    found = [(1, 1, box, 0.5) for box in boxes for _ in range(2)]
    result = detoracle.evaluate(*documents([(1, 1, box, {}) for box in boxes], found), "voc2010")
    assert result.figures["AP"] == sum(Fraction(k, 2 * k - 1) for k in range(1, 302)) / 301


def test_an_empty_result_list_scores_zero():
    figures = detoracle.evaluate(*documents([(1, 1, [0, 0, 9, 9], {})], []), score_threshold=0.5).figures
    assert (figures["AP"], figures["APl"], figures["recall"], figures["precision"]) == (0, None, 0, None)


@pytest.mark.parametrize(("ids", "why"), [((0, 1), "id 0"), ((7, 7), "share an id")])
def test_ids_that_mislead_pycocotools_change_nothing_and_are_pointed_out(ids, why):
    boxes = [0, 0, 9, 9], [20, 0, 9, 9]
    objects = [(1, 1, box, {"id": k}) for box, k in zip(boxes, ids, strict=True)]
    gt, dt = documents(objects, [(1, 1, box, 0.9) for box in boxes])
    result = detoracle.evaluate(gt, dt)
    assert result.figures["AP"] == 1
    assert why in result.notes[0] and f"AP {official(gt, dt)[0]:.6f}" in result.notes[0]
