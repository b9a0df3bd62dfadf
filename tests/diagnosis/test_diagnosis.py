"""A diagnosis names what differs, predicts the evaluator, and declines when it cannot."""

import copy
from functools import partial
from math import inf
from random import Random
from statistics import median

import pytest

import detoracle
from detoracle.departures.variant import Variant
from detoracle.suite.plan import SCENES, draw_small_cases
from tests.conftest import sample
from tests.diagnosis.imitating import imitate
from tests.documents import dense_documents, documents
from tests.seeded import evaluator as seeded
from tests.seeded import geometry
from tests.suite.catching import check_cases, list_cases

TWELVE = list(seeded.make()(*dense_documents(Random(0))))[:12]
check_golden = partial(detoracle.check, scenes=0)


def twelve(*faults, protocol="coco"):
    inner = seeded.make(*faults, protocol=protocol)
    return lambda gt, dt: {name: v for name, v in inner(gt, dt, -inf).items() if name in TWELVE}


def predicts(settings, function):
    """On scenes that the diagnosis never saw."""
    rng = Random(1)
    for _ in range(40):
        gt, dt = dense_documents(rng, tied=rng.random() < 0.3 and "score_tie=any" not in settings)
        figures = detoracle.evaluate(gt, dt, settings=settings).figures
        for name, value in function(copy.deepcopy(gt), copy.deepcopy(dt)).items():
            if name in figures and abs((-1 if figures[name] is None else figures[name]) - value) > 1e-6:
                return False
    return True


def combination(seed):
    rng = Random(seed)
    return [rng.choice(sorted(group)) for group in rng.sample(list(seeded.GROUPS), rng.randint(2, 5))]


@pytest.mark.parametrize("fault", sample(seeded.RULES, 9))
def test_each_coherent_rule_is_named_exactly(fault):
    diagnosis = detoracle.check(seeded.make(fault), strict=fault in seeded.HAZARDS).diagnosis
    assert diagnosis["complete"] and set(diagnosis["settings"]) == set(seeded.SETTINGS[fault].split())
    assert predicts(diagnosis["settings"], twelve(fault))


@pytest.mark.exhaustive
@pytest.mark.parametrize("fault", sorted(set(seeded.BUGS) - set(seeded.HAZARDS) - set(seeded.EDITS_INPUT)))
def test_a_plain_bug_gets_no_complete_diagnosis_that_mispredicts(fault):
    diagnosis = detoracle.check(seeded.make(fault)).diagnosis
    assert diagnosis["crashes"] or not diagnosis["complete"] or predicts(diagnosis["settings"], twelve(fault))


@pytest.mark.exhaustive
def test_combinations_of_rules_are_named_exactly():
    diagnoses = {
        (*faults,): detoracle.check(twelve(*faults)).diagnosis for faults in map(combination, range(100))
    }
    missed = [f for f, d in diagnoses.items() if not (d["complete"] and predicts(d["settings"], twelve(*f)))]
    assert len(missed) <= 5, missed


def test_several_rules_and_their_numbers_are_named_with_small_examples():
    faults = "crowd_dropped", "trapezoid_101", "cap_50", "score_floor_005", "nine_thresholds"
    report = check_golden(twelve(*faults))
    assert report.diagnosis["complete"] and report.diagnosis["fresh_scenes"] > 50
    assert set(report.diagnosis["settings"]) == {
        *("crowd=dropped", "integration=101-trapezoid", "max_dets=50"),
        *("score_floor=0.05", "iou_thresholds=0.5:0.05:0.9"),
    }
    cases = [finding["example"]["case"] for finding in report.diagnosis["findings"]]
    boxes = [
        sum(row.get("repeat", 1) for side in ("objects", "detections") for row in c.get(side, []))
        for c in cases
    ]
    assert median(boxes) <= 4
    assert detoracle.check(twelve(*faults), settings=report.diagnosis["settings"], scenes=0)


def test_nothing_can_be_removed_from_a_counterexample():
    wrong, right = twelve("no_second_choice"), twelve()
    example = check_golden(wrong).counterexample
    gt, dt = example["gt"], example["dt"]
    assert wrong(gt, dt) == pytest.approx({k: -1 if v is None else v for k, v in example["actual"].items()})
    assert wrong(gt, dt) != right(gt, dt)
    smaller = [(gt, dt[:k] + dt[k + 1 :]) for k in range(len(dt))]
    smaller += [
        (gt | {"annotations": [a for a in gt["annotations"] if a is not b]}, dt) for b in gt["annotations"]
    ]
    assert len(smaller) == 4 and all(wrong(*scene) == right(*scene) for scene in smaller)


def test_another_protocol_is_named_first():
    report = check_golden(twelve("strict_threshold", protocol="voc2010"))
    assert str(report).splitlines()[1] == "This is voc2010, except iou_compare=strict."


def test_a_finding_quotes_the_claimed_rule_whatever_else_differs():
    report = detoracle.check(imitate("integration=11-point", "strict_recall_points=0.7"), quick=True)
    assert "In coco: A recall of exactly 0.35,0.41," in report.details


@pytest.mark.slow
@pytest.mark.parametrize("settings", [["max_dets=1"], ["max_dets=5", "integration=11-point"]], ids=" ".join)
def test_a_cap_that_cuts_the_shortest_rankings_is_not_taken_for_a_curve(settings):
    diagnosis = detoracle.check(imitate(*settings), quick=True).diagnosis
    assert (diagnosis["settings"], diagnosis["complete"]) == (settings, True)


def test_a_constant_is_given_no_rules():
    diagnosis = detoracle.check(lambda gt, dt: 0.5, quick=True).diagnosis
    assert diagnosis["settings"] == [] and diagnosis["stages"]["curve"] == "unknown"


def test_an_unstable_sort_is_a_finding_and_the_rest_is_still_fitted():
    diagnosis = check_golden(twelve("unstable_sort", "crowd_ordinary")).diagnosis
    assert diagnosis["complete"] and set(diagnosis["settings"]) == {"score_tie=any", "crowd=ordinary"}


@pytest.mark.slow
def test_it_declines_and_names_the_broken_invariant():
    report = check_cases(
        twelve("class_ids_up_to_90", "crowd_dropped"),
        draw_small_cases("evaluate", Variant("coco"), SCENES, "check"),
    )
    assert not report.diagnosis["complete"] and report.diagnosis["settings"] == ["crowd=dropped"]
    assert "Renaming ids changes the result" in str(report)


def test_crashes_are_listed_apart():
    diagnosis = check_golden(twelve("crash_on_background_image", "eleven_point")).diagnosis
    assert diagnosis["complete"] and diagnosis["settings"] == ["integration=11-point"]
    assert len(diagnosis["crashes"]) == 1 and diagnosis["crashes"][0]["error"]


def test_explanations_that_cannot_be_told_apart_are_both_given():
    report = check_golden(lambda gt, dt: twelve("first_over_threshold")(gt, dt)["AP"])
    assert "cannot tell object_choice=first from match_order=objects-by-score" in str(report)


def test_state_is_shown_with_the_earlier_call(shell):
    done = shell("check", shell.glue("return seeded(gt, dt)", "stale_ground_truth"), "--scenes", 0)
    assert "keeps state" in done.stdout and "after an earlier call with" in done.stdout
    assert "--set" not in done.stdout


@pytest.mark.parametrize(
    ("glue", "options"),
    [
        (lambda gt, dt: round(100 * twelve()(gt, dt)["AP"], 2), ["--percent", "--decimals 2"]),
        (lambda gt, dt: twelve()(gt, dt)["AP50"], ["--figure AP50"]),
        (lambda gt, dt: twelve()(gt, dt)["AR100"], ["--figure AR100"]),
    ],
)
def test_a_mistake_in_the_output_is_named_with_its_option(glue, options):
    assert check_golden(glue).diagnosis["wiring"] == options


def test_a_wrong_layout_and_first_label_are_named_before_the_rule():
    def evaluate(gt_boxes, gt_labels, dt_boxes, dt_labels, dt_scores, num_classes):
        """It wants xywh, and takes label 0 for background."""
        objects = [
            (i, int(c), b.tolist(), {})
            for i, bs in enumerate(gt_boxes)
            for b, c in zip(bs, gt_labels[i], strict=True)
        ]
        found = [
            (i, int(c), b.tolist(), s)
            for i, bs in enumerate(dt_boxes)
            for b, c, s in zip(bs, dt_labels[i], dt_scores[i], strict=True)
        ]
        return twelve("all_point")(
            *documents(objects, found, range(len(gt_boxes)), range(1, num_classes + 1))
        )["AP"]

    diagnosis = check_golden(evaluate, without=["crowd", "area"]).diagnosis
    assert diagnosis["wiring"] == ["--boxes xywh", "--first-label 1"]
    assert diagnosis["settings"] == ["integration=all-point"] and not diagnosis["complete"]


def test_another_task_is_diagnosed_too():
    def nms(boxes, scores, iou_threshold):
        return geometry.make_nms()(boxes + [0, 0, 1, 1], scores, 0 * scores.astype(int), iou_threshold)  # noqa: RUF005

    report = check_golden(nms)
    assert report.diagnosis["settings"] == ["pixel_offset=1"] and len(report.counterexample["boxes"]) == 2


def test_a_saved_proof_convicts_whatever_voc_leaves_free(shell):
    shell.glue(
        """
        plain = gt | {"annotations": [row | {"difficult": 0} for row in gt["annotations"]]}
        return make(protocol="voc2010")(plain, dt)["AP"]
        """
    )
    shell("check", "glue.py:evaluate", "--protocol", "voc2010", "--scenes", 0, "--save", "proofs")
    report = shell.json("check", "glue.py:evaluate", "--cases", "proofs/evaluate_difficult.yaml")
    assert (report["verdict"], report["diagnosis"]["settings"]) == ("differs", ["difficult=ordinary"])


def test_a_function_that_returns_nothing_gets_no_diagnosis():
    with pytest.raises(detoracle.InputError, match="returns None"):
        detoracle.check(lambda gt, dt: None, scenes=0)


def test_a_key_that_names_no_figure_is_reported():
    report = detoracle.check(lambda gt, dt: {"AP": seeded.make()(gt, dt)["AP"], "AP_half": 7}, scenes=0)
    assert report.verdict == "conforms" and "no figure of that name: 'AP_half'" in str(report)


def test_an_exporters_rounding_is_named():
    def evaluate(gt, dt):
        return seeded.make()(gt, [row | {"bbox": [round(v, 3) for v in row["bbox"]]} for row in dt])["AP"]

    diagnosis = check_cases(evaluate, [case for case in list_cases() if "scaled" in case.name]).diagnosis
    assert (diagnosis["settings"], diagnosis["complete"]) == (["coordinates=3"], True)


def test_a_feature_that_every_failure_shares_is_offered():
    def evaluate(gt, dt):
        return seeded.make()(gt, [row for row in dt if row["score"] <= 1])["AP"]

    assert "--without raw-scores" in str(detoracle.check(evaluate, scenes=0))
