"""A rule that changes only past some size is caught, from one figure at three decimals."""

import pytest

from detoracle.departures.variant import Variant
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import run_cases
from detoracle.tasks.wiring import Wiring
from tests.seeded import beyond
from tests.seeded.evaluator import make
from tests.seeded.scale import SIZES, in_chunks, switch, through_an_index
from tests.suite.catching import is_caught, list_cases

EVERYWHERE = ["ignored_compete", "no_second_choice", "overlap_tie_first", "first_over_threshold"]
SWITCHES = [
    *(("coco", fault, size, 100) for fault in EVERYWHERE for size in SIZES),
    *(("coco", fault, "objects", 1000) for fault in [*EVERYWHERE, "strict_threshold", "crowd_absorbs_one"]),
    *(("coco", "unstable_sort", size, 1000) for size in ("detections", "ranks", "images")),
    ("coco", "cap_before_sort", "detections", 1000),
    ("coco", "skip_images_without_detections", "images", 1000),
    ("coco", "undetected_class_skipped", "classes", 1000),
    *(
        ("voc2007", fault, "objects", 1000)
        for fault in ("second_choice", "ordinary_preferred", "no_plus_one")
    ),
    ("voc2007", "overlap_tie_last", "classes", 1000),
]


def is_caught_past(evaluate, protocol, size, limit):
    """Only the scenes past the limit are run: on the others the evaluator is right."""

    def is_past(case):
        counted = getattr(case.problem.scene, "detections" if size == "ranks" else size)
        return "-among-" in case.name and len(counted) > limit

    return is_caught(evaluate, protocol, cases=[*filter(is_past, list_cases(protocol))], decimals=3)


def rounded(evaluate):
    return lambda gt, dt: round(evaluate(gt, dt)["AP"], 3)


@pytest.mark.parametrize(("protocol", "fault", "size", "limit"), SWITCHES)
def test_a_rule_that_switches_is_caught(protocol, fault, size, limit):
    evaluate = switch(make(protocol=protocol), make(fault, protocol=protocol), size, limit)
    assert is_caught_past(rounded(evaluate), protocol, size, limit)


@pytest.mark.parametrize("limit", [100, 128, 512, 1000, 1024])
@pytest.mark.parametrize("rewrite", [through_an_index, in_chunks])
def test_an_index_or_a_chunk_is_caught(rewrite, limit):
    assert is_caught_past(rounded(rewrite(make(), limit)), "coco", "objects", limit)


@pytest.mark.slow
@pytest.mark.parametrize("size", ["objects", "images", "classes"])
@pytest.mark.parametrize(
    ("protocol", "fault"),
    [
        ("lvis", "crowds_ignored"),
        ("openimages", "second_choice"),
        ("coco-segm", "by_boxes"),
        ("coco-keypoints", "oks_53"),
    ],
)
def test_a_rule_that_switches_is_caught_beyond_boxes(protocol, fault, size):
    either = switch(beyond.make(protocol), beyond.make(protocol, fault), size, 100)

    def evaluate(gt, dt, sigmas):
        return round(either(gt, dt, sigmas=sigmas)["AP"], 3)

    assert is_caught_past(evaluate, protocol, size, 100)


def test_the_right_evaluator_passes_those_scenes():
    cases = [case for case in list_cases() if "-among-" in case.name]
    with connect_target(Target(rounded(make()), None, Wiring(decimals=3)), Variant("coco")) as (evaluator,):
        assert {trial.status for trial in run_cases(evaluator, cases).trials} == {"passed"}


def test_a_scenes_masks_fit_a_dense_array():
    pixels = []

    def evaluate(gt, dt):
        sizes = (row["segmentation"]["size"] for row in (*gt["annotations"], *dt))
        pixels.append(sum(height * width for height, width in sizes))
        return 0

    with connect_target(Target(evaluate), Variant("coco-segm")) as (evaluator,):
        for problem in filter(None, (evaluator.admit(case.problem) for case in list_cases("coco-segm"))):
            evaluator.ask(problem)
    assert len(pixels) > 300 and max(pixels) < 1.5e8
