"""Without faults the seeded evaluator must be right, or catching it would prove nothing."""

import copy
import random

import numpy as np
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from . import geometry
from .evaluator import BUGS, RULES, VOC, VOC_ONLY, make

TWELVE = ["AP", "AP50", "AP75", "APs", "APm", "APl", "AR1", "AR10", "AR100", "ARs", "ARm", "ARl"]


def random_scene(seed):
    """Few places, sizes and scores, so that overlaps tie, scores tie and areas lie on the size limits."""
    rng = random.Random(seed)
    images, labels = rng.sample(range(1, 12), rng.randint(1, 3)), rng.sample(range(1, 6), rng.randint(1, 3))
    unit = rng.choice([8, 24])

    def entry():
        bbox = [unit * rng.randint(0, 2), 0, unit * rng.randint(3, 5), unit * rng.choice([4, 4, 5])]
        return {"image_id": rng.choice(images), "category_id": rng.choice(labels), "bbox": bbox}

    objects = [entry() for _ in range(rng.choice([0, 2, 5, 10, 20]))]
    for number, obj in enumerate(objects, 1):
        area = rng.choice([obj["bbox"][2] * obj["bbox"][3]] * 3 + [32**2, 96**2, 500])
        obj.update(id=number, area=area, iscrowd=int(rng.random() < 0.2), difficult=int(rng.random() < 0.2))
    dt = [entry() | {"score": rng.randint(0, 5) / 5} for _ in range(rng.choice([1, 4, 8, 15, 30, 130]))]
    gt = {
        "info": {},
        "images": [{"id": image, "width": 640, "height": 640} for image in images],
        "categories": [{"id": label, "name": str(label)} for label in labels],
        "annotations": objects,
    }
    return gt, dt


def run_pycocotools(gt, dt):
    truth = COCO()
    truth.dataset = copy.deepcopy(gt)
    truth.createIndex()
    run = COCOeval(truth, truth.loadRes(copy.deepcopy(dt)), "bbox")
    run.evaluate()
    run.accumulate()
    run.summarize()
    return run


def official_counts(run, score_threshold):
    tp = fp = objects = 0
    for cell in run.evalImgs:
        if cell and cell["aRng"] == run.params.areaRng[0]:
            counted = (cell["dtIgnore"][0] == 0) & (np.array(cell["dtScores"]) >= score_threshold)
            tp += (counted & (cell["dtMatches"][0] > 0)).sum()
            fp += (counted & (cell["dtMatches"][0] == 0)).sum()
            objects += (cell["gtIgnore"] == 0).sum()
    return tp, fp, objects - tp


def one_image(objects, detections):
    """Objects are (bbox, difficult), and detections are boxes, best first."""
    place = {"image_id": 1, "category_id": 1}
    annotations = [place | {"bbox": bbox, "difficult": difficult} for bbox, difficult in objects]
    gt = {"images": [{"id": 1}], "categories": [{"id": 1}], "annotations": annotations}
    return gt, [place | {"bbox": bbox, "score": 1 / rank} for rank, bbox in enumerate(detections, 1)]


@pytest.mark.parametrize("seed", range(60))
def test_equals_pycocotools(seed):
    gt, dt = random_scene(seed)
    result, run = make()(gt, dt, score_threshold=0.4), run_pycocotools(gt, dt)
    by_class = run.eval["precision"][:, :, :, 0, 2].mean(axis=(0, 1))
    assert [result[name] for name in TWELVE] == pytest.approx(run.stats, abs=1e-12)
    assert result["per_class"] == pytest.approx(dict(zip(run.params.catIds, by_class, strict=True)))
    assert (result["TP"], result["FP"], result["FN"]) == official_counts(run, 0.4)


def test_no_detections_and_no_optional_keys():
    result = make()(*one_image([([0, 0, 10, 10], 0)], []))
    assert (result["AP"], result["APl"], result["FN"], result["precision"]) == (0, -1, 1, -1)


@pytest.mark.parametrize(("protocol", "expected"), [("voc2007", 6 / 11), ("voc2010", 5 / 9)])
def test_voc(protocol, expected):
    first, beside, difficult, far = [0, 0, 9, 9], [1, 0, 9, 9], [50, 0, 9, 9], [90, 0, 9, 9]
    objects = [(first, 0), (beside, 0), (difficult, 1), (far, 0)]
    # Ignored twice, a hit, a duplicate with no second choice, and a hit at IoU 50/100.
    gt, dt = one_image(objects, [difficult, difficult, first, first, [90, 0, 9, 4]])
    result = make(protocol=protocol)(gt, dt)
    assert result["AP"] == pytest.approx(expected)
    assert (result["TP"], result["FP"], result["FN"]) == (2, 1, 1)


def test_geometry():
    chain = [[0, 0, 10, 10], [3, 0, 13, 10], [6, 0, 16, 10]]
    assert geometry.make_iou()(chain[:1], chain).tolist() == [[1, 7 / 13, 4 / 16]]
    assert geometry.make_nms()(chain, [0.7, 0.8, 0.9], [0, 0, 0], 0.5) == [2, 0]
    assert geometry.make_matching()(chain[:2], chain[:1] * 3, [0.7, 0.8, 0.9], 0.5) == [False, True, True]
    assert geometry.make_ap()([0.5, 0.5, 1], [1, 1 / 2, 2 / 3]) == pytest.approx(253 / 303)


def test_only_faults_of_the_protocol_are_accepted():
    assert len(RULES | BUGS | VOC_ONLY) == len(RULES) + len(BUGS) + len(VOC_ONLY)
    assert VOC.issuperset(VOC_ONLY)
    for fault, protocol in [("no_such_fault", "coco"), ("no_plus_one", "coco"), ("area_from_box", "voc2007")]:
        with pytest.raises(ValueError, match=fault):
            make(fault, protocol=protocol)
