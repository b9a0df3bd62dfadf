"""The suite catches every seeded fault, and raises no false alarm."""

from math import nan

import numpy as np
import pytest

import detoracle
from detoracle.formats.export import make_documents
from tests.seeded import evaluator as seeded
from tests.seeded import geometry
from tests.suite.catching import check_cases, is_caught, list_cases

# A target is given a copy of its input, so editing it is harmless.
FAULTS = sorted({*seeded.RULES, *seeded.BUGS} - set(seeded.EDITS_INPUT))
GEOMETRY = {
    "iou": (geometry.make_iou, geometry.IOU_FAULTS),
    "nms": (geometry.make_nms, geometry.NMS_FAULTS),
    "matching": (geometry.make_matching, geometry.MATCHING_FAULTS),
    "ap": (geometry.make_ap, geometry.AP_FAULTS),
}
CRASHES = {
    "crash_without_boxes": "ValueError: attempt to get argmax",
    "crash_without_objects": "ValueError: attempt to get argmax",
    "crash_without_info": "KeyError: 'info'",
    "crash_without_iscrowd": "KeyError: 'iscrowd'",
    "crash_without_detections": "IndexError",
    "crash_on_undetected_class": "ValueError: need at least one array",
    "crash_on_background_image": "ValueError: attempt to get argmax",
    "crash_on_ignored_top": "ZeroDivisionError",
    "crash_on_empty_union": "ZeroDivisionError",
}


def expecting(fault):
    return {"strict": fault in seeded.HAZARDS | geometry.HAZARDS, "raises": CRASHES.get(fault)}


def only(figure, function, change=lambda value: value):
    return lambda gt, dt: change(function(gt, dt, -np.inf)[figure])


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught(fault):
    assert is_caught(seeded.make(fault), **expecting(fault))


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("fault", "figure"), [(f, figure) for f in FAULTS for figure in sorted(seeded.MOVES[f])]
)
def test_a_fault_is_caught_by_one_figure_even_at_three_decimals(fault, figure):
    if fault == "score_threshold_cuts_curve":
        pytest.skip("an evaluator without counts is given no score threshold")
    if (fault, figure) == ("float32_overlap", "AP50"):
        pytest.skip("it takes an IoU within 1e-7 of 1/2, which the suite holds against nobody")
    assert is_caught(only(figure, seeded.make(fault)), figure=figure, **expecting(fault))
    if fault not in seeded.FAINT:
        rounded = only(figure, seeded.make(fault), lambda value: round(value, 3))
        assert is_caught(rounded, figure=figure, decimals=3, **expecting(fault))


@pytest.mark.parametrize(
    "protocol",
    [pytest.param("voc2007", marks=pytest.mark.slow), pytest.param("voc2010", marks=pytest.mark.exhaustive)],
)
@pytest.mark.parametrize("fault", sorted(set(seeded.VOC) - set(seeded.EDITS_INPUT)))
def test_a_fault_is_caught_under_voc(fault, protocol):
    assert is_caught(seeded.make(fault, protocol=protocol), protocol, **expecting(fault))


@pytest.mark.parametrize(
    ("task", "fault"), [(task, f) for task, (_, faults) in GEOMETRY.items() for f in faults]
)
def test_a_fault_in_another_task_is_caught(task, fault):
    assert is_caught(GEOMETRY[task][0](fault), task=task, **expecting(fault))


@pytest.mark.slow
@pytest.mark.parametrize("protocol", ["coco", "voc2007", "voc2010"])
def test_the_fault_free_evaluator_conforms_strictly(protocol):
    assert detoracle.check(seeded.make(protocol=protocol), protocol, strict=True).verdict == "conforms"


@pytest.mark.parametrize("task", GEOMETRY)
def test_the_fault_free_functions_conform(task):
    report = detoracle.check(GEOMETRY[task][0](), task=task)
    assert report.verdict == "conforms" and report.cases["passed"] > 100


@pytest.mark.parametrize(
    ("written", "wiring"),
    [
        (np.float32, {}),
        (lambda value: nan if value == -1 else value, {}),
        (lambda value: None if value == -1 else np.array([value]), {}),
        (lambda value: round(value, 3), {"decimals": 3}),
        (lambda value: round(100 * value, 2), {"decimals": 2, "percent": True}),
    ],
)
def test_no_false_alarm_from_how_figures_are_written(written, wiring):
    def evaluate(gt, dt):
        return {name: written(value) for name, value in seeded.make()(gt, dt).items() if name[0] == "A"}

    assert detoracle.check(evaluate, scenes=0, **wiring).verdict == "conforms"


@pytest.mark.parametrize("key", ["id", "name"])
def test_no_false_alarm_from_classes_that_are_named_by_numbers(key):
    def evaluate(gt, dt):
        table = seeded.make()(gt, dt)["per_class"]
        return {"per_class": {row[key]: table[row["id"]] for row in gt["categories"]}}

    cases = [case for case in list_cases() if any(map(str.isdigit, case.problem.scene.classes.values()))]
    assert len(cases) > 1 and check_cases(evaluate, cases).verdict == "conforms"


@pytest.mark.parametrize(
    ("listed", "is_lost", "shown", "feature"),
    [
        ("annotations", lambda row: row.get("segmentation") == [], "`segmentation: []`", "extra-keys"),
        ("annotations", lambda row: row.get("occluded"), "occluded", "extra-keys"),
        ("categories", lambda row: row.get("name") == "DontCare", "is named DontCare", "odd-names"),
    ],
)
def test_a_fault_that_turns_on_an_unread_key_is_shown_with_that_key(listed, is_lost, shown, feature):
    def evaluate(gt, dt):
        return seeded.make()(gt | {listed: [row for row in gt[listed] if not is_lost(row)]}, dt)["AP"]

    # On all other cases it is right.
    cases = [case for case in list_cases() if any(map(is_lost, make_documents(case.problem)[0][listed]))]
    report = check_cases(evaluate, cases)
    assert report.verdict == "differs" and shown in str(report)
    assert check_cases(evaluate, [list_cases()[0], *cases], without=[feature]).verdict == "conforms"
