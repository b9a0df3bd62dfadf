"""Each stage is measured apart: what real code does is named, and one unknown stage hides no other."""

from functools import partial
from math import inf
from random import Random

import numpy as np
import pytest

import detoracle
from tests.conftest import sample
from tests.seeded import evaluator as seeded
from tests.seeded import in_house
from tests.suite.catching import check_cases, list_cases

check_golden = partial(detoracle.check, scenes=0)

HABITS = [
    ({"pixel": 2}, ["pixel_offset=2"]),
    ({"pixel": 0.5}, ["pixel_offset=0.5"]),
    ({"pixel": 1e-5}, ["pixel_offset=1e-05"]),
    ({"skips_undetected": True}, ["images_without_detections=skipped-per-class-or-zero"]),
    ({"pixel": 0, "shift": -1}, ["pixel_offset=0", "object_shift=-1,-1"]),
    ({"shift": 3}, ["object_shift=3,3"]),
    ({"sides": "gap-tested-first"}, ["intersection=zero-if-apart"]),
    ({"sides": "touch-tested-first"}, ["intersection=zero-if-touching"]),
    ({"sides": "clamped-first"}, ["intersection=clamped-first"]),
    ({"pixel": 0, "floor": 1e-6}, ["pixel_offset=0", "iou_epsilon=floor:1e-06"]),
    ({"ordinary_first": True}, ["iou_tie=counted-first"]),
    ({"any_class": True}, ["labels=checked-after"]),
    ({"curve": "ends-after-a-hundredth"}, ["integration=101-trapezoid", "curve_end=0.01"]),
    ({"curve": "score-grid"}, ["curve_points=11"]),
    ({"curve": "missed-as-hits"}, ["curve_end=missed-as-hits"]),
    ({"curve": "threat-score"}, ["integration=threat-score"]),
    ({"epsilon": 1e-5}, ["precision_epsilon=1e-05", "recall_epsilon=1e-05"]),
    ({"batch": 1, "pooled": True}, ["mean=images-pooled"]),
    ({"batch": 4}, ["mean=batches-of-4"]),
]


@pytest.mark.parametrize(
    ("habits", "settings"),
    [
        pytest.param(*row, id=row[1][-1], marks=[pytest.mark.slow] if k % 4 else [])
        for k, row in enumerate(HABITS)
    ],
)
def test_a_habit_of_public_code_is_measured_and_named(habits, settings):
    cases = [case for case in list_cases("voc2010") if not case.generated]
    if "sides" in habits:  # Under VOC, thin boxes come with the generated scenes.
        cases = [case for case in list_cases("voc2010") if case.problem.size() < 10]
    diagnosis = check_cases(in_house.make(**habits), cases, "voc2010").diagnosis
    assert (diagnosis["settings"], diagnosis["complete"]) == (settings, True)
    assert all(finding["example"] for finding in diagnosis["findings"])


def test_the_evaluator_without_habits_conforms():
    assert check_golden(in_house.make(), "voc2010")


@pytest.mark.slow
def test_an_unknown_curve_is_measured_and_hides_no_other_stage():
    report = check_golden(in_house.make(curve="squared", pixel=2, shift=-1, ordinary_first=True), "voc2010")
    assert report.diagnosis["settings"] == ["pixel_offset=2", "object_shift=-1,-1", "iou_tie=counted-first"]
    assert report.diagnosis["stages"] == {
        "overlap": "named",
        "matching": "named",
        "selection": "agrees",
        "curve": "unknown",
        "mean": "agrees",
    }
    assert not report.diagnosis["complete"] and "ranks FT, with 1 to find: AP is 0.25, not 0.5" in str(report)


@pytest.mark.slow
def test_a_rule_of_one_figure_is_told_from_the_others():
    def evaluate(gt, dt):
        own = seeded.make("empty_class_zero", "eleven_point")(gt, dt, -inf)
        return {"AP": own["AP"], "AR100": seeded.make()(gt, dt, -inf)["AR100"]}

    alone = check_golden(lambda gt, dt: evaluate(gt, dt)["AP"]).diagnosis["settings"]
    both = check_golden(evaluate).diagnosis
    assert alone == ["integration=11-point", "class_without_objects=zero"]
    assert both["complete"] and both["settings"] == [*alone, "recall_without_objects=skipped,skipped"]


def test_float32_is_one_finding():
    function = seeded.make("float32_scores", "float32_overlap", "float32_recall_grid")
    diagnosis = check_golden(lambda gt, dt: function(gt, dt, -inf)["AP"]).diagnosis
    assert [finding["says"] for finding in diagnosis["findings"]] == ["It computes in float32."]
    assert len(diagnosis["settings"]) == 3


@pytest.mark.filterwarnings("ignore:overflow")
def test_boxes_that_lie_apart_and_overlap_are_shown_with_ordinary_boxes():
    def iou(a, b):
        shared = np.prod(np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2]))
        return shared / (np.prod(a[2:] - a[:2]) + np.prod(b[2:] - b[:2]) - shared + 1e-5)

    findings = detoracle.check(iou).diagnosis["findings"]
    assert [finding["setting"] for finding in findings] == ["intersection=unclamped", "iou_epsilon=1e-05"]


@pytest.mark.filterwarnings("ignore:overflow")
def test_wiring_is_not_advised_where_it_only_hides_a_fault():
    def iou(a, b):
        """Normalised boxes would not reach the NaN, but the epsilon would spoil them."""
        shared = np.prod(np.clip(np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2]), 0, None))
        union = np.prod(a[2:] - a[:2]) + np.prod(b[2:] - b[:2]) - shared
        return np.nan if (a == b).all() and union >= 1 else shared / (union + 1e-9)

    assert detoracle.check(iou).diagnosis["wiring"] == []


def test_a_crash_is_no_broken_invariant():
    def evaluate(gt, dt):
        if any(row["id"] > 90 for row in gt["categories"]):
            raise IndexError("no such class")
        return seeded.make()(gt, dt, -inf)["AP"]

    diagnosis = check_cases(
        evaluate, [case for case in list_cases() if "mixed-crowds" in case.name]
    ).diagnosis
    assert diagnosis["crashes"] and not diagnosis["broken_invariants"]


# Faults that no setting expresses, by the stage that they are in.
UNKNOWN = {
    "overlap": ["width_for_height", "overlap_to_2_decimals", "int16_areas"],
    "curve": ["envelope_from_left", "envelope_one_step", "divided_by_100"],
    "matching": ["taken_across_thresholds", "equal_boxes_merged"],
    "selection": ["last_batch_dropped", "unsorted_groupby", "fifty_objects_an_image"],
    "mean": ["zero_as_undefined", "last_class_skipped"],
}
# By stage, the groups of seeded rules that AP shows.
KNOWN = {
    "overlap": ["plus_one_pixel", "clip_to_image", "strict_threshold", "nine_thresholds"],
    "curve": ["no_envelope"],
    "matching": [
        "match_in_input_order",
        "first_over_threshold",
        "no_second_choice",
        "crowd_ordinary",
        "ties_reversed",
    ],
    "selection": ["score_floor_005", "skip_images_without_objects", "cap_50"],
    "mean": ["empty_class_zero"],
}


def draw_combination(seed):
    """An unknown fault, and one to three known ones from other stages."""
    rng = Random(seed)
    stage = rng.choice(sorted(UNKNOWN))
    firsts = [first for other, each in KNOWN.items() if other != stage for first in each]
    groups = [
        group for first in rng.sample(firsts, rng.randint(1, 3)) for group in seeded.GROUPS if first in group
    ]
    return rng.choice(UNKNOWN[stage]), [rng.choice(group) for group in groups]


def compare_names(unknown, known):
    """The settings of the known faults that are not named, and the other settings that are."""
    function = seeded.make(unknown, *known)
    diagnosis = check_golden(lambda gt, dt: function(gt, dt, -inf)["AP"]).diagnosis
    assert all(finding["example"] for finding in diagnosis["findings"])
    named = {setting.partition("=")[0] for setting in diagnosis["settings"]}
    wanted = [seeded.SETTINGS[fault].split() for fault in known]
    allowed = {setting.partition("=")[0] for each in wanted for setting in each}
    return {each[-1].partition("=")[0] for each in wanted} - named, named - allowed


@pytest.mark.parametrize("seed", sample(range(4), 3))
def test_known_faults_are_named_beside_an_unknown_one(seed):
    assert compare_names(*draw_combination(seed)) == (set(), set())


@pytest.mark.exhaustive
def test_they_are_in_95_of_100_combinations():
    missed = [faults for faults in map(draw_combination, range(100)) if compare_names(*faults)[0]]
    assert len(missed) <= 5, missed
