"""A command's printed summary is read by its labels."""

import sys

import pytest

SCRIPT = """
    import numpy, sys
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval
    truth = COCO(sys.argv[1])
    def run(kind, **params):
        evaluation = COCOeval(truth, truth.loadRes(sys.argv[2]), kind)
        vars(evaluation.params).update(params)
        evaluation.evaluate(); evaluation.accumulate(); evaluation.summarize()
"""
CASE = """
    format: 1
    title: A hit, a loose hit and an object that is not found
    objects: [{box: [0, 0, 40, 40]}, {box: [50, 0, 90, 40]}, {box: [0, 50, 20, 70]}]
    detections: [{box: [0, 0, 40, 40], score: 0.9}, {box: [50, 0, 90, 29], score: 0.8}]
"""


@pytest.fixture
def check(shell):
    def arguments(calls, *options):
        shell.write("run.py", f"{SCRIPT}    {calls}")
        command = f"cmd:{sys.executable} run.py {{gt_file}} {{dt_file}}"
        return "check", command, "--cases", shell.write("case.yaml", CASE), *options

    return arguments


@pytest.mark.parametrize(
    ("calls", "options", "count"),
    [
        ("run('bbox', catIds=[99]); run('segm')", "--protocol coco-segm", 12),
        ("run('bbox', maxDets=[100, 300, 1000])", "", 2),
        ("run('bbox', maxDets=[1, 10, 300])", "--set max_dets=300", 11),
    ],
)
def test_only_the_lines_that_are_the_protocols_figures_are_compared(shell, check, calls, options, count):
    task = shell.json(*check(calls, *options.split()))["tasks"]["evaluate"]
    assert (task["verdict"], len(task["figures"])) == ("conforms", count)


@pytest.mark.parametrize(
    ("calls", "options", "says"),
    [
        ("run('bbox')", "--protocol coco-segm", "has no segm AP"),
        ("run('bbox', iouThrs=numpy.array([.5, .75]))", "", "starts with bbox AP at IoU=0.50:0.75"),
        ("run('bbox')", "--set max_dets=300", "no bbox AP at IoU=0.50:0.95, area=all, maxDets=300"),
        ("run('bbox'); run('bbox', catIds=[99])", "", "prints two values for AP"),
    ],
)
def test_a_summary_of_something_else_is_refused(shell, check, calls, options, says):
    assert says in shell.error(*check(calls, *options.split()))


def test_the_labels_of_lvis_in_any_order(shell, check):
    line = " Average {} @[ IoU=0.50:0.95 | area={:>6} | maxDets=300 catIds=all] = {}"
    lines = [line.format("Recall     (AR)", "s", "0.000"), line.format("Precision  (AP)", "m", "0.752")]
    task = shell.json(*check(f"print(*{lines}, sep=chr(10))", "--protocol", "lvis"))["tasks"]["evaluate"]
    assert (task["verdict"], task["figures"]) == ("conforms", ["APm", "ARs@300"])
