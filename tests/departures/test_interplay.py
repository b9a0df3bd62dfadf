"""Settings do not cancel each other, and the shortcuts change no answer."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

import detoracle
from detoracle.departures import SETTINGS
from detoracle.departures.variant import COUNTS, Variant, build_oracle, evaluate_with
from detoracle.reference.protocols import COCO
from detoracle.reference.scene import Box, Detection, Image, Object, Scene
from tests.documents import documents

VALUES = [
    (name, value)
    for name, setting in SETTINGS.items()
    for value in setting.named
    if setting.suits(COCO) and "evaluate" in setting.tasks and value != Variant("coco").value(name)
]


def draw_scene(rng):
    """Contested boxes of medium size, some marked `ignore`, without crowds, ties or round overlaps."""

    def draw_box():
        return Box(*(rng.uniform(low, high) for low, high in ((9, 30), (9, 30), (50, 80), (50, 80))))

    places = [(1, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (2, 2)]
    truth = [Object(*place, draw_box(), ignore=k == 0) for k, place in enumerate(places)]
    scores = [k / 20 for k in rng.sample(range(1, 20), 2 * len(places))]
    found = [Detection(*place, draw_box(), score) for place, score in zip(places * 2, scores, strict=True)]
    return Scene(dict.fromkeys((1, 2), Image(640, 640)), {1: "cat", 2: "dog", 3: "bird"}, truth, found)


def score(scene, *settings):
    try:
        return Variant("coco").set(dict(settings)).evaluate(scene, ["AP", "APm"]).figures
    except detoracle.InputError:  # Such as strict points without a grid.
        return None


# Where one setting makes the very thing that another is about, the two rightly act together.
MAKES = {
    ("ignore_field", "crowd"): ("crowd", "crowd_overlap", "crowd_scope", "flag_priority", "flag_reusable"),
    ("ignore_field", "honoured"): ("flag_priority",),
    ("class_without_objects", None): ("class_without_detections", "undefined"),
    ("labels", None): ("strict_recall_points",),  # Another number of objects has other recalls.
    ("mean", None): ("strict_recall_points",),
    ("duplicates", "true-positive"): ("envelope",),  # Recall then passes 1.
}


@pytest.mark.parametrize(
    "most", [pytest.param(20, marks=pytest.mark.slow), pytest.param(None, marks=pytest.mark.exhaustive)]
)
def test_a_setting_without_effect_leaves_the_effect_of_every_other_alone(most):
    """Without effect on a dozen scenes of one kind: on a single one, it may be idle by chance."""
    scenes = [draw_scene(Random(seed)) for seed in range(12)]
    plain = [score(scene) for scene in scenes]
    idle = [v for v in VALUES if all(score(s, v) == p for s, p in zip(scenes, plain, strict=True))]
    failures, compared = [], 0
    for active in [value for value in VALUES if value not in idle]:
        scene, alone = next(
            (s, a) for s, p in zip(scenes, plain, strict=True) if (a := score(s, active)) != p
        )
        related = (active[0], *MAKES.get(active, ()), *MAKES.get((active[0], None), ()))
        others = [other for other in idle if other[0] not in related]
        others = Random(str(active)).sample(others, most or len(others))
        failures += [(active, other) for other in others if score(scene, active, other) not in (alone, None)]
        compared += len(others)
    assert compared > 1000 and failures == []


def test_reusable_objects_outside_a_range_leave_one_matching_alone():
    """The first detection has IoU 0.6 and holds the object, so AP is 1 at three thresholds and 0 at seven."""
    gt, dt = documents(
        [(1, 1, [0, 0, 100, 100], {})], [(1, 1, [0, 0, 100, 60], 0.9), (1, 1, [0, 0, 100, 100], 0.8)]
    )
    assert detoracle.evaluate(gt, dt, "coco rematch=no objects_outside=reusable").figures["AP"] == Fraction(
        3, 10
    )


@pytest.mark.parametrize("other", ["size_measure=height", "objects_outside=dropped", "object_area=box"])
def test_settings_about_size_leave_the_ignore_key_alone(other):
    objects = [(1, 1, [50 * k, 0, 20, 20], {"ignore": int(k > 0)}) for k in range(3)]
    gt, dt = documents(objects, [(1, 1, [50, 0, 20, 20], 0.9), (1, 1, [0, 0, 20, 20], 0.8)])
    assert detoracle.evaluate(gt, dt, f"coco ignore_field=honoured {other}").figures["AP"] == 1


def test_the_functions_take_the_settings_that_check_does():
    apart = [[0, 0, 1, 1], [5, 5, 6, 6]]
    assert detoracle.nms(apart, [0.9, 0.01], 0.5, protocol="coco score_floor=0.5") == [0]
    assert detoracle.iou([0, 0, 4.9, 4.9], [1, 1, 5, 5], "coco coordinates=truncated") == Fraction(9, 23)
    claim = "coco overlap=ioa"
    assert detoracle.check(lambda a, b: float(detoracle.iou(a, b, claim)), claim).verdict == "conforms"


def draw_crowded_scene(rng, is_pile=False):
    """Enough boxes for an index, on a coarse grid: many touch, tie, or have no area."""

    def draw_box():
        if is_pile:
            return Box(*(least + rng.randrange(8) for least in (0, 0, 20, 20)))
        return Box(*(rng.randrange(top) * rng.choice([4, 4, 4, 0.1]) for top in (12, 3, 12, 12)))

    truth = [Object(rng.randint(1, 2), 1, draw_box(), crowd=rng.random() < 0.1) for _ in range(25)]
    found = [Detection(o.image, 1, rng.choice([o.box, draw_box()]), rng.randrange(9)) for o in truth * 2]
    on_limit = [Box(0, 0, 32, 32), Box(0, 0, 25.6, 40), Box(0, 0, 1024 / 3, 3)]  # On it, above and below.
    found += [Detection(1, 1, box, 9) for box in on_limit]
    return Scene(dict.fromkeys((1, 2), Image(64, 64)), {1: "cat"}, truth, found)


@pytest.mark.parametrize("seed", range(40))
def test_the_shortcuts_give_what_the_plain_oracle_gives(seed):
    rng = Random(seed)
    settings = dict(rng.sample([value for value in VALUES if SETTINGS[value[0]].rule[0] != "P"], seed % 4))
    variant = Variant("coco").set(settings | ({"empty_overlap": "one"} if seed % 5 == 0 else {}))
    scene, plain = draw_crowded_scene(rng, is_pile=seed % 7 == 0), build_oracle(COCO)
    for option in variant.options:
        plain = option.apply(plain)
    names = [*plain.figures, *COUNTS]
    assert variant.evaluate(scene, names, 4) == evaluate_with(plain, scene, names, 4)
    boxes, threshold = [replace(d, label=d.image) for d in scene.detections], Fraction(seed % 3, 4)
    assert variant.protocol.run_nms(boxes, threshold, 1) == plain.run_nms(boxes, threshold, 1)


@pytest.mark.parametrize("setting", ["min_area=100", "images_without_objects=skipped", "nms=0.1"])
def test_a_setting_of_the_task_evaluate_drops_no_box_from_another_task(setting):
    a, b = [0, 0, 4, 4], [1, 1, 5, 5]
    assert detoracle.iou(a, b, f"coco {setting}") == Fraction(9, 23)
    assert detoracle.nms([a, b], [0.9, 0.8], 0.5, protocol=f"coco {setting}") == [0, 1]


def test_a_detection_that_a_setting_drops_keeps_its_flag_in_a_matching(tmp_path):
    def match(gt_boxes, dt_boxes, dt_scores):
        return [bool(score) for score in dt_scores]

    case = tmp_path / "zero.yaml"
    case.write_text(
        "format: 1\ntitle: A score of 0\ntask: matching\nobjects: [{box: [0, 0, 9, 9]}]\n"
        "detections: [{box: [0, 0, 9, 9], score: 0}, {box: [0, 0, 9, 9], score: 0.5}]\n"
        "expect: {coco: {matched: [false, true]}}\n"
    )
    report = detoracle.check(match, "coco scores=zero-dropped", task="matching", cases=case)
    assert report.verdict == "conforms"


@pytest.mark.parametrize("setting", ["coordinates=truncated", "clip=both", "object_shift=0,-1", "canvas=8"])
def test_an_object_keeps_its_size_when_a_setting_changes_its_box(setting):
    """The box has an area of 1047.8, so it is medium. Each setting would take that below 1024."""
    gt, dt = documents([(1, 1, [0, 0, 31.9, 32.847], {})], [])
    gt["images"][0].update(width=30, height=30)
    del gt["annotations"][0]["area"]
    figures = detoracle.evaluate(gt, dt, f"coco {setting}").figures
    assert (figures["APs"], figures["APm"]) == (None, 0)
