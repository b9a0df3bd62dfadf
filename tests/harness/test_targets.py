"""Every kind of target, and every input name."""

import json
import shutil
import subprocess
import sys
from math import inf
from pathlib import Path

import numpy as np
import pytest

import detoracle
from tests.conftest import ROOT
from tests.documents import documents
from tests.seeded.evaluator import make

SCRIPT = (
    "import json, sys, glue\nfigures = glue.evaluate(*(json.load(open(name)) for name in sys.argv[1:3]))\n"
)
TO_XYWH = {
    "xyxy": lambda a, b, c, d: [a, b, c - a, d - b],
    "cxcywh": lambda a, b, c, d: [a - c / 2, b - d / 2, c, d],
    "yxyx": lambda a, b, c, d: [b, a, d - b, c - a],
    "xxyy": lambda a, b, c, d: [a, c, b - a, d - c],
}


@pytest.mark.parametrize(
    "wiring",
    [
        {},
        {"boxes": "cxcywh", "normalised": True},
        {"boxes": "yxyx", "first_label": 1},
        {"boxes": "xxyy", "dtype": "float32"},
    ],
    ids=str,
)
def test_arrays_carry_the_whole_problem(wiring):
    def evaluate(
        gt_boxes,
        gt_labels,
        gt_crowd,
        gt_areas,
        dt_boxes,
        dt_labels,
        dt_scores,
        image_sizes,
        class_names,
        verbose=7,
    ):
        def box(image, values):
            assert values.dtype == wiring.get("dtype", "float64") and verbose == 7
            scale = image_sizes[image] * 2 if wiring.get("normalised") else (1,) * 4
            return [
                v * s
                for v, s in zip(TO_XYWH[wiring.get("boxes", "xyxy")](*values.tolist()), scale, strict=True)
            ]

        images, first = range(len(gt_boxes)), wiring.get("first_label", 0)
        objects = [
            (i, c, box(i, b), {"iscrowd": crowd, "area": area})
            for i in images
            for b, c, crowd, area in zip(gt_boxes[i], gt_labels[i], gt_crowd[i], gt_areas[i], strict=True)
        ]
        found = [
            (i, c, box(i, b), s)
            for i in images
            for b, c, s in zip(dt_boxes[i], dt_labels[i], dt_scores[i], strict=True)
        ]
        return make()(*documents(objects, found, images, range(first, first + len(class_names))), -inf)

    assert detoracle.check(evaluate, scenes=48, **wiring).verdict == "conforms"


def test_rows_and_one_call_a_threshold():
    asked = set()

    def evaluate(gt_rows, dt_rows, num_classes, iou_threshold):
        asked.add(iou_threshold)
        objects = [(int(i), int(c), TO_XYWH["xyxy"](*box), {}) for i, c, *box in gt_rows]
        found = [(int(i), int(c), TO_XYWH["xyxy"](*box), s) for i, c, s, *box in dt_rows]
        images = {row[0] for row in objects + found}
        return make()(*documents(objects, found, images, range(num_classes)))[f"AP{iou_threshold * 100:.0f}"]

    report = detoracle.check(
        evaluate, settings={"iou_thresholds": [0.5, 0.75]}, without=["crowd", "area"], scenes=0
    )
    assert asked == {0.5, 0.75} and "CONFORMS to coco iou_thresholds=0.5,0.75 --without crowd" in str(report)


def test_a_function_that_does_not_ask_for_crowds_is_still_given_them():
    def evaluate(gt, dt):
        return make()(gt | {"annotations": [row | {"iscrowd": 0} for row in gt["annotations"]]}, dt)["AP"]

    assert detoracle.check(evaluate, scenes=0).diagnosis["settings"] == ["crowd=ordinary"]


def test_an_evaluator_that_relies_on_sorted_input_can_be_given_that():
    assert detoracle.check(make("match_in_input_order"), scenes=0, best_first=True).verdict == "conforms"


def test_native_folders_are_read_back_as_the_same_data():
    def voc(voc_dir):
        return detoracle.evaluate(f"{voc_dir}/Annotations", f"{voc_dir}/results", "voc2010").figures

    def yolo(yolo_dir):
        names = {"gt_names": f"{yolo_dir}/data.yaml", "dt_names": f"{yolo_dir}/data.yaml"}
        sides = f"{yolo_dir}/labels", f"{yolo_dir}/predictions"
        return detoracle.evaluate(
            *sides, sizes=f"{yolo_dir}/sizes.json", gt_boxes="yolo", dt_boxes="yolo", **names
        ).figures

    assert detoracle.check(voc, "voc2010", cases=ROOT / "cases" / "difficult").verdict == "conforms"
    assert detoracle.check(yolo, cases=ROOT / "cases" / "matching").verdict == "conforms"


@pytest.mark.parametrize("task", ["evaluate", "iou", "matching", "nms", "ap"])
def test_starter_glue_runs_and_is_never_overwritten(shell, task):
    command = shell("init", "--task", task).stdout.splitlines()[-1].split()[1:]
    assert shell.json(*command, "--scenes", 0)["verdict"] == "conforms"
    assert "exists already" in shell.error("init")


def test_a_function_in_a_package(shell, few):
    shell.glue("return seeded(gt, dt)", name="team/metrics.py")
    assert shell.json("check", "team.metrics:evaluate", *few)["verdict"] == "conforms"


@pytest.mark.parametrize(
    ("printing", "options"),
    [
        ("print('Loading {...}'); print(json.dumps(figures, indent=2))", []),
        ("print(figures['AP50'])", ["--figure", "AP50"]),
        (
            "print(f\"mAP = {100 * figures['AP']:.2f}%\")",
            ["--pattern", r"mAP = (\S+)%", "--percent", "--decimals", 2],
        ),
        ("print('all', figures['AP50'], figures['AP'])", ["--pattern", r"all (?P<AP50>\S+) (?P<AP>\S+)"]),
    ],
)
def test_a_command_is_read_as_json_or_by_pattern(shell, few, printing, options):
    shell.glue("return seeded(gt, dt)")
    shell.write("run.py", SCRIPT + printing)
    target = f"cmd:{sys.executable} run.py {{gt_file}} {{dt_file}} '; touch shell-ran'"
    assert shell.json("check", target, *few, *options)["verdict"] == "conforms"
    assert not (shell.folder / "shell-ran").exists()


def test_the_summary_of_pycocotools_is_read_at_its_decimals(shell, few):
    shell("init")
    script = "import sys, detoracle_glue as glue; glue.evaluate(*sys.argv[1:])"
    command = f"cmd:{sys.executable} -c '{script}' {{gt_file}} {{dt_file}}"
    task = shell.json("check", command, *few)["tasks"]["evaluate"]
    assert (task["verdict"], len(task["figures"])) == ("conforms", 12) and task["tolerance"] == pytest.approx(
        0.000501
    )


@pytest.mark.slow
def test_a_command_with_a_fixed_scratch_file_gets_no_false_alarm(shell):
    few = "--cases", ROOT / "cases" / "crowds"
    shell.glue("return seeded(gt, dt)['AP']")
    shell.write(
        "run.py",
        SCRIPT
        + "import time\nopen('out', 'w').write(str(figures))\ntime.sleep(0.1)\nprint(open('out').read())",
    )
    assert (
        shell.json("check", f"cmd:{sys.executable} run.py {{gt_file}} {{dt_file}}", *few)["verdict"]
        == "conforms"
    )


def test_a_document_too_long_for_a_command_line_is_told_to_be_a_file(shell):
    case = shell.write("many.yaml", "format: 1\nobjects: [{box: [0, 0, 9, 9], repeat: 3000, step: {x: 10}}]")
    assert "{gt_file}" in shell.error("check", "cmd:echo {gt} {dt}", "--cases", case)


@pytest.mark.libraries
def test_python_3_8_without_detoracle(shell, few):
    versions = sorted(Path.home().glob(".pyenv/versions/3.8*/bin/python"))
    python = str(versions[0]) if versions else shutil.which("python3.8")
    if not python:
        pytest.skip("no Python 3.8 is installed")
    subprocess.run([python, "-m", "venv", "--without-pip", shell.folder / "old"], check=True)
    shell.write(
        "bare.py", "import sys\nassert sys.version_info < (3, 9)\ndef evaluate(gt, dt):\n    return 1.0"
    )
    assert shell.json("check", "bare.py:evaluate", "--python", "old/bin/python", *few)["cases"]["passed"]
    assert "pip install pycocotools" in shell.error("check", "pycocotools", "--python", "old/bin/python")
    shell("init", "--task", "nms")
    report = shell.json("check", "detoracle_glue.py:nms", "--python", python, "--with", "pycocotools==2.0.7")
    assert report["verdict"] == "conforms" and "pycocotools 2.0.7" in report["signature"]


@pytest.mark.slow
def test_voc_leaves_its_grid_and_empty_classes_free_but_one_answer_must_hold():
    def answering(*choices):
        return lambda gt, dt: (
            detoracle.evaluate(gt, dt, "voc2007", settings=choices[len(dt) % len(choices)]).figures
        )

    free = ["strict_recall_points=none", "class_without_objects=zero"]
    report = detoracle.check(answering(free), "voc2007", scenes=48)
    assert report.verdict == "conforms" and report.tasks["evaluate"]["free_choices"] == free
    assert detoracle.check(answering(free, []), "voc2007", scenes=48).verdict == "differs"


def test_nms_may_order_ties_in_any_way():
    def nms(boxes, scores, iou_threshold):
        return len(boxes) - 1 - np.array(detoracle.nms(boxes[::-1], scores[::-1], iou_threshold), int)

    report = detoracle.check(nms, scenes=0)
    assert report.verdict == "conforms" and "do not go as listed" in str(report)


@pytest.mark.slow
def test_a_hazard_is_shown_and_fails_only_if_strict_or_answered_in_a_new_wrong_way(shell):
    hazards = "--cases", ROOT / "cases" / "hazards", "--task", "evaluate"
    report = shell.json("check", "pycocotools", *hazards)
    assert report["verdict"] == "conforms" and "H2" in json.dumps(report["tasks"]["evaluate"]["hazards"])
    assert shell.json("check", "pycocotools", *hazards, "--strict")["verdict"] == "differs"
    assert (
        shell.json("check", shell.glue("return seeded(gt, dt)['AP'] if dt else 1"), *hazards)["verdict"]
        == "differs"
    )


def test_the_report_says_why_each_case_is_left_out(tmp_path):
    for name in ("nms/score-threshold", "nms/tied-scores", "nms/shifted-pair"):
        shutil.copy(ROOT / "cases" / f"{name}.yaml", tmp_path)

    def nms(boxes, scores, iou_threshold):
        return detoracle.nms(boxes, scores, iou_threshold)

    report = detoracle.check(nms, cases=tmp_path, without=["ties"])
    assert report.cases == {"passed": 1, "failed": 0, "skipped": 2}
    assert "Left out: 1 with a score threshold, which the target does not take; 1 with tied scores." in str(
        report
    )
    with pytest.raises(detoracle.InputError, match=r"can be given \(1 with tied scores\)"):
        detoracle.check(nms, cases=tmp_path / "tied-scores.yaml", without=["ties"])
