"""The golden cases against the official tools, so that the oracle is not its own witness."""

from dataclasses import replace
from fractions import Fraction
from importlib.metadata import version

import numpy as np
import pytest
from pycocotools import mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from detoracle.checking.records import digest
from detoracle.departures.variant import Variant
from detoracle.formats.export import make_documents
from detoracle.suite.corpus import load_corpus
from detoracle.tasks import compute_answer

PLAIN = Variant("coco")
TWELVE = ["AP", "AP50", "AP75", "APs", "APm", "APl", "AR1", "AR10", "AR100", "ARs", "ARm", "ARl"]
CURVE_TASKS = ("evaluate", "matching", "ap")
CASES = {case.name: case for case in load_corpus() if PLAIN in case.expect and case.problem.task != "nms"}

# What pycocotools does on a hazard: the error that it raises, or its wrong AP.
FAILURES = {
    "hazards/annotation-id-zero": 0,
    "hazards/duplicate-annotation-ids": 51 / 202,
    "hazards/no-detections": IndexError,
    "hazards/no-boxes-at-all": IndexError,
    "hazards/matching-no-detections": IndexError,
    "hazards/no-area": KeyError,
    "hazards/no-iscrowd": KeyError,
    **({"hazards/no-info": KeyError} if version("pycocotools") in ("2.0.9", "2.0.10") else {}),
}


def indexed(document):
    coco = COCO()
    coco.dataset = document
    coco.createIndex()
    return coco


def evaluated(problem, thresholds=None, load=COCO.loadRes):
    gt, dt = make_documents(problem)
    truth = indexed(gt)
    run = COCOeval(truth, load(truth, dt), "bbox")
    if thresholds:
        run.params.iouThrs = np.array([float(threshold) for threshold in thresholds])
    run.evaluate()
    run.accumulate()
    run.summarize()
    return run


def without_hazard(problem, thresholds):
    """Annotations renumbered and complete, and an empty index in place of an empty result list."""
    cured = replace(problem, omit=frozenset())
    cured = cured.with_scene(objects=[replace(obj, id=None) for obj in problem.scene.objects])
    return evaluated(cured, thresholds, lambda truth, results: truth.loadRes(results) if results else COCO())


def official(problem, variant, evaluate=evaluated):
    """All that pycocotools has to say, under the names that cases use."""
    scene = problem.scene
    if problem.task == "iou":
        rows, columns = ([list(t.box) for t in things] for things in (scene.objects, scene.detections))
        return {"iou": mask.iou(columns, rows, [0] * len(rows)).T.tolist()}
    thresholds = None if variant == PLAIN else variant.protocol.iou_thresholds
    run = evaluate(problem, [problem.iou_threshold] if problem.task == "matching" else thresholds)

    outcomes, objects = ["capped"] * len(scene.detections), 0
    unlisted = len(scene.objects) if "unlisted-class" in problem.extras else 0  # They are listed first.
    for cell in run.evalImgs:
        if cell and cell["aRng"] == run.params.areaRng[0]:
            objects += sum(cell["gtIgnore"] == 0)
            rows = zip(cell["dtIds"], cell["dtMatches"][0], cell["dtIgnore"][0], strict=True)
            for number, match, ignored in rows:
                outcomes[number - 1 - unlisted] = "ignored" if ignored else "TP" if match else "FP"

    floor = -np.inf if problem.score_threshold is None else problem.score_threshold
    counted = [outcome for outcome, d in zip(outcomes, scene.detections, strict=True) if d.score >= floor]
    hits, misses = counted.count("TP"), counted.count("FP")
    per_class = run.eval["precision"][..., 0, -1].mean(axis=(0, 1))
    return {
        **dict(zip(TWELVE, run.stats, strict=True)),
        "per_class": dict(zip(run.params.catIds, per_class, strict=True)),
        "outcomes": outcomes,
        "matched": [outcome == "TP" for outcome in outcomes],
        "TP": hits,
        "FP": misses,
        "FN": objects - hits,
        "precision": hits / (hits + misses) if hits + misses else -1,
        "recall": hits / objects if objects else -1,
        "F1": 2 * hits / (hits + misses + objects) if hits + misses + objects else -1,
    }


def nearly(value):
    if isinstance(value, dict):
        return {key: nearly(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(nearly, value))
    if isinstance(value, Fraction):
        return pytest.approx(float(value), abs=1e-12)
    return -1 if value is None else value


@pytest.mark.parametrize(
    ("case", "variant"),
    [
        (case, variant)
        for case in CASES.values()
        for variant in case.expect
        if variant.unset("iou_thresholds") == PLAIN
    ],
    ids=str,
)
def test_pycocotools_confirms_the_written_values_and_the_oracles_others(case, variant):
    found = official(case.problem, variant, without_hazard if case.name in FAILURES else evaluated)
    for expected in (case.expect[variant], compute_answer(case.problem, variant)):
        assert {name: found[name] for name in expected} == nearly(expected)


@pytest.mark.parametrize(("name", "failure"), FAILURES.items(), ids=list(FAILURES))
def test_pycocotools_fails_on_a_hazard_in_the_known_way(name, failure):
    case = CASES[name]
    if isinstance(failure, type):
        with pytest.raises(failure):
            evaluated(case.problem)
    else:
        assert evaluated(case.problem).stats[0] == pytest.approx(failure)
        assert case.expect[PLAIN]["AP"] != pytest.approx(failure)


def list_confirmed(protocol, tool):
    """The cases that this tool has run, with the very input that they have now."""
    return {
        c.name for c in load_corpus() if c.confirmed.get(protocol) == f"{tool}, input {digest(c.problem)}"
    }


@pytest.mark.parametrize(("protocol", "release"), [("voc2007", "2007"), ("voc2010", "2012")])
def test_the_devkit_has_confirmed_every_voc_case_that_it_can_run(protocol, release):
    """The devkit has no function for IoU or NMS, and that of 2007 fails on H5."""
    runnable = {
        case.name
        for case in CASES.values()
        if case.problem.task in CURVE_TASKS
        and Variant(protocol) in case.expect
        and not (protocol == "voc2007" and "H5" in case.rules)
    }
    assert list_confirmed(protocol, f"VOC devkit {release} in Octave 7.3") == runnable


@pytest.mark.parametrize(
    ("protocol", "tool"), [("dota", "DOTA_devkit 9938855"), ("kitti", "KITTI devkit 4ac9f78")]
)
def test_its_devkit_has_confirmed_every_case(protocol, tool):
    cases = {case.name for case in load_corpus() if Variant(protocol) in case.expect}
    assert list_confirmed(protocol, tool) == cases
