"""A pass means what it says, a failure is no false alarm, and every run ends."""

import json
from collections import Counter
from contextlib import suppress
from random import Random
from time import monotonic
from unittest import SkipTest

import numpy as np
import pytest

import detoracle
from detoracle.checking import check as analysis
from tests.conftest import ROOT
from tests.documents import documents
from tests.seeded import variants
from tests.seeded.evaluator import make

FEW = "--cases", ROOT / "cases" / "crowds"


def failing(cases, function):
    """The names of the cases that fail under pytest."""
    names = set()
    for case in cases:
        try:
            with suppress(SkipTest):
                case.check(function)
        except AssertionError:
            names.add(str(case))
    return names


@pytest.mark.parametrize("decimals", [1, 0, -1])
def test_a_wide_tolerance_is_refused_in_python(decimals):
    with pytest.raises(detoracle.InputError, match="cannot tell"):
        detoracle.check(lambda gt, dt: 0.5, decimals=decimals)
    with pytest.raises(detoracle.InputError, match="cannot tell"):
        detoracle.load_cases(cases=FEW[1])[0].check(lambda gt, dt: 0.5, decimals=decimals)


def test_a_wide_tolerance_is_refused_as_an_option_and_in_a_baseline(shell):
    target = shell.glue("return round(100 * seeded(gt, dt)['AP'], 1)")
    for command in (["check", target], ["fuzz", target], ["diff", target, target]):
        assert "cannot tell" in shell.error(*command, "--decimals", 1)
    report = shell.json("check", target, "--percent", "--decimals", 1, *FEW)
    assert report["verdict"] == "conforms"
    report["tasks"]["evaluate"]["tolerance"] = 0.5
    assert "tolerance 0.5" in shell.error("diff", shell.write("old.json", report), target, *FEW)


@pytest.mark.slow
def test_a_wide_tolerance_is_never_advised():
    curves = ROOT / "cases" / "curves"
    report = detoracle.check(lambda gt, dt: round(make()(gt, dt)["AP"] * 20), cases=curves, quick=True)
    assert report.verdict == "differs" and "--decimals 1" not in report.diagnosis["wiring"]


def test_pytest_fails_a_figure_that_is_sometimes_left_out():
    def evaluate(gt, dt):
        return {
            name: value
            for name, value in make()(gt, dt).items()
            if name == "AP" or (name == "AP50" and value)
        }

    folder = ROOT / "cases" / "thresholds"
    results = detoracle.check(evaluate, cases=folder).tasks["evaluate"]["results"]
    wrong = {name for name, result in results.items() if isinstance(result, dict)}
    assert wrong and failing(detoracle.load_cases(cases=folder), evaluate) == wrong


def test_pytest_holds_an_evaluator_to_one_free_choice(shell):
    for count in (1, 2):
        spare = "".join(f", {{box: [{20 * k}, 50, {20 * k + 9}, 59], class: 2}}" for k in range(count))
        boxes = f"objects: [{{box: [0, 0, 9, 9]}}]\ndetections: [{{box: [0, 0, 9, 9]}}{spare}]"
        shell.write(f"cases/{count}.yaml", f"format: 1\n{boxes}\n")
    cases = detoracle.load_cases("voc2010", cases=shell.folder / "cases")
    assert not failing(cases, lambda gt, dt: 1.0) and not failing(cases, lambda gt, dt: 0.5)
    assert failing(cases, lambda gt, dt: 1.0 if len(dt) == 2 else 0.5) == {"2"}


def test_a_renamed_class_or_file_is_another_input_though_a_digest_without_names_still_compares(shell):
    def report(name, file):
        names = f"classes: {{{name}: 1}}\nimages: [{{id: 1, name: {file}}}]"
        rows = f"[{{box: [0, 0, 9, 9], class: {name}}}]"
        case = shell.write("one.yaml", f"format: 1\n{names}\nobjects: {rows}\ndetections: {rows}\n")
        return shell.json("check", shell.glue("return 1.0"), "--cases", case)

    reports = [report("cat", "a.jpg"), report("background", "a.jpg"), report("cat", "b.jpg")]
    digests = [each["tasks"]["evaluate"]["results"]["one"] for each in reports]
    assert len(set(digests)) == 3
    old, new = shell.write("old.json", reports[0]), shell.write("new.json", reports[1])
    assert "share no input" in shell.error("diff", old, new)
    reports[0]["tasks"]["evaluate"]["results"]["one"] = digests[0][:8]
    assert shell.json("diff", shell.write("old.json", reports[0]), new)["shared"] == 1


def test_an_example_is_shown_though_a_setting_removes_its_detection(shell):
    for name, score in (("faint", 0.1), ("sure", 0.8)):
        rows = f"objects: [{{box: [0, 0, 8, 8]}}]\ndetections: [{{box: [0, 0, 8, 8], score: {score}}}]"
        shell.write(f"cases/{name}.yaml", f"format: 1\n{rows}\n")
    target = shell.glue("assert not gt['annotations'] or dt[0]['score'] > 0.2\nreturn 1.0")
    done = shell("check", target, "--set", "score_above=0.2", "--cases", "cases", "--html", "report.html")
    assert done.returncode == 1 and "AssertionError" in done.stdout


@pytest.mark.parametrize("fault", ["return 0.125", "raise MemoryError"])
def test_the_verdict_comes_before_a_reduction_that_ends_on_time(shell, monkeypatch, fault):
    monkeypatch.setattr(analysis, "REDUCTION_SECONDS", 0.5)
    rows = [(1, 1, [20 * (k % 20), 20 * (k // 20), 10, 10]) for k in range(300)]
    gt, dt = documents([(*row, {}) for row in rows], [(*row, 0.5) for row in rows])
    body = f"if len(dt) > 250:\n    time.sleep(0.3)\n    {fault}\nreturn seeded(gt, dt)['AP']"
    data, start = ("--gt", shell.write("gt.json", gt), "--dt", shell.write("dt.json", dt)), monotonic()
    verdict, wait, *rest = shell("check", shell.glue(body), *FEW, *data, "--json", "out.json").stdout.split(
        "\n"
    )
    assert verdict.startswith("DIFFERS") and wait.startswith("Looking") and verdict in rest
    assert len(json.loads((shell.folder / "out.json").read_text())["counterexample"]["dt"]) > 250
    assert monotonic() - start < 20


def on_a_decimal_grid(rng):
    """Boxes in steps of 3.3, whose overlaps often lie on a threshold or tie."""

    def box():
        return [round(3.3 * rng.randint(*span), 1) for span in ((0, 2), (0, 1), (2, 8), (8, 10))]

    objects = [(1, 1, box(), {}) for _ in range(4)]
    return documents(objects, [(1, 1, box(), rng.random()) for _ in range(6)])


def test_close_calls_that_interact_are_rounding():
    case = ROOT / "cases" / "thresholds" / "exactly-50.yaml"
    gt, dt = on_a_decimal_grid(Random(248))  # Neither its thresholds nor its rivals alone explain the gap.
    assert detoracle.check(make(), cases=case, gt=gt, dt=dt).data["status"] == "rounding"


def test_a_figure_between_the_two_sides_of_a_close_call_is_no_rounding():
    def evaluate(gt, dt):
        return 0.05 if dt and dt[0]["bbox"][0] == 0.3 else make()(gt, dt)["AP"]

    gt, dt = documents([(1, 1, [0.3, 0, 20.2, 10], {})], [(1, 1, [0.3, 0, 10.1, 10], 0.9)])
    data = detoracle.check(evaluate, cases=FEW[1], gt=gt, dt=dt).data
    assert data["close_calls"] and data["status"] == "differs"


def matcher(epsilon=0.0, number=float):
    def matching(gt_boxes, dt_boxes, dt_scores, iou_threshold):
        def iou(a, b):
            a, b = [*map(number, a)], [*map(number, b)]
            width, height = (max(0, min(a[k + 2], b[k + 2]) - max(a[k], b[k])) for k in (0, 1))
            areas = sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b))
            return width * height and width * height / (areas - width * height + epsilon)

        free, hits = list(range(len(gt_boxes))), [False] * len(dt_boxes)
        for k in sorted(range(len(dt_boxes)), key=lambda k: -dt_scores[k]):
            best, index = max(((iou(gt_boxes[j], dt_boxes[k]), j) for j in free), default=(0, 0))
            if best >= number(iou_threshold):
                hits[k] = True
                free.remove(index)
        return hits

    return matching


@pytest.mark.parametrize("how", [{"epsilon": 1e-16}, {"epsilon": 2.0**-52}, {"number": np.float32}])
def test_what_harms_no_real_data_conforms(how):
    assert detoracle.check(matcher(**how), task="matching").verdict == "conforms"


def test_an_epsilon_that_harms_normalised_boxes_differs():
    assert detoracle.check(matcher(1e-7), task="matching", scenes=0).verdict == "differs"


@pytest.mark.parametrize("row", ["[2000000, 0, 2000009, 9]", "[0, 0, 0.00005, 9]", "[0, 0, 200000, 200000]"])
def test_extreme_input_is_shown_and_fails_only_if_strict(shell, row):
    for name, box in (("plain", "[0, 0, 9, 9]"), ("extreme", row)):
        shell.write(
            f"cases/{name}.yaml", f"format: 1\nobjects: [{{box: {box}}}]\ndetections: [{{box: {box}}}]"
        )
    x1, y1, x2, y2 = json.loads(row)
    is_extreme = f"dt and dt[0]['bbox'] == {[x1, y1, x2 - x1, y2 - y1]}"
    target = shell.glue(f"return 0.3 if {is_extreme} else seeded(gt, dt)['AP']")
    done = shell("check", target, "--cases", "cases")
    assert done.returncode == 0 and "H9" in done.stdout
    assert shell("check", target, "--cases", "cases", "--strict", "--quick").returncode == 1


def test_soft_nms_may_lower_a_score_at_the_threshold():
    report = detoracle.check(variants.make_nms("linear", "inclusive"), settings=["soft_nms=linear"], scenes=0)
    assert report.verdict == "conforms" and "nms_compare=inclusive" in str(report)


def test_a_free_choice_is_shown_with_its_cost():
    def evaluate(gt, dt):
        return detoracle.evaluate(gt, dt, "voc2010", settings=["class_without_objects=zero"]).figures

    gt, dt = documents([(1, 1, [0, 0, 9, 9], {})], [(1, 1, [0, 0, 9, 9], 0.9)], classes=(1, 2))
    report = detoracle.check(evaluate, "voc2010", scenes=0, gt=gt, dt=dt)
    assert report.verdict == "conforms" and "(A free choice: it fails nothing.)  -0.5000" in str(report)
    assert report.tasks["evaluate"]["costs"]["free_choices"] == {"class_without_objects=zero": -0.5}


CROWDED = [(1, 1, [20 * (k % 20), 20 * (k // 20), 10, 10]) for k in range(160)]


@pytest.mark.parametrize(
    ("settings", "recalls"),
    [
        (["max_dets=1000"], {"AR1": 1, "AR10": 10, "AR1000": 160}),
        (["max_dets=5"], {"AR1": 1, "AR5": 5}),
        (["max_dets=none"], {"AR1": 1, "AR10": 10, "AR": 160}),
        (["max_dets=150", "recall_caps=10,100"], {"AR10": 10, "AR100": 100, "AR150": 150}),
    ],
)
def test_a_recall_is_named_by_its_cap(settings, recalls):
    gt, dt = documents([(*row, {}) for row in CROWDED], [(*row, 0.5) for row in CROWDED])
    figures = detoracle.evaluate(gt, dt, settings=settings).figures
    found = {name: 160 * v for name, v in figures.items() if name.rstrip("0123456789") == "AR"}
    assert found == recalls


def test_a_target_is_compared_under_the_true_name(shell):
    def check(result):
        glue = shell.glue(f"figures = seeded(gt, dt)\nreturn {result}", "cap_50")
        return shell.json("check", glue, "--set", "max_dets=50", "--cases", ROOT / "cases" / "caps")

    assert check("{'ar50': figures['AR100']}")["verdict"] == "conforms"
    assert check("{'AR50': figures['AR10']}")["verdict"] == "differs"
    report = check("{'AP': figures['AP'], 'AR100': 0.123}")
    assert report["verdict"] == "conforms" and report["tasks"]["evaluate"]["figures"] == ["AP"]


@pytest.mark.parametrize("name", ["AR300", "AR100"])
def test_a_case_file_may_use_the_true_name_or_the_protocols(shell, name):
    rows = "objects: [{box: [0, 0, 9, 9]}]\ndetections: [{box: [0, 0, 9, 9]}]"
    path = shell.write("one.yaml", f"format: 1\n{rows}\nexpect: {{coco max_dets=300: {{{name}: 1}}}}")
    (loaded,) = detoracle.load_cases(cases=path)
    assert [*loaded.case.expect.values()] == [{"AR300": 1}]


def test_leaving_out_a_feature_is_not_advised_if_the_data_has_it():
    gt, dt = documents([(*row, {}) for row in CROWDED], [(*row, 0.5) for row in CROWDED])

    def evaluate(gt, dt):
        assert max(Counter(row["image_id"] for row in dt).values(), default=0) <= 100
        return make()(gt, dt)["AP"]

    assert "--without cap" in str(detoracle.check(evaluate, scenes=0))
    assert "--without cap" not in str(detoracle.check(evaluate, scenes=0, gt=gt, dt=dt))
