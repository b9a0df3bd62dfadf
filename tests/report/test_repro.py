"""A saved test fails on the evaluator that it is about, and passes once that is mended."""

import sys
from types import SimpleNamespace

import pytest

from detoracle.departures.variant import Variant
from detoracle.formats.cases import read_cases
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import run_cases
from detoracle.report.repro import write_test
from detoracle.tasks.wiring import Wiring
from tests.conftest import ROOT

# The case, the wiring, and a target that is right on that case's kind unless FAULT is set.
TARGETS = {
    "flags for kept boxes": (
        "nms", Wiring(),
        """def f(boxes, scores, labels, iou_threshold, score_threshold):
            kept = detoracle.nms(boxes, scores, 1 if FAULT else iou_threshold, labels, score_threshold)
            return [k in kept for k in range(len(boxes))]""",
    ),
    "one pair": (
        "iou/half-shifted.yaml", Wiring(),
        "def f(a, b): return float(detoracle.iou(a, b, 'voc2007' if FAULT else 'coco'))",
    ),
    "percentages under another spelling, from files": (
        "crowds/detection-on-a-crowd.yaml", Wiring(percent=True),
        """def f(gt_file, dt_file):
            figures = detoracle.evaluate(gt_file, dt_file, "coco crowd=ordinary" if FAULT else "coco").figures
            return {"ap": 100 * float(figures["AP"])}""",
    ),
    "one threshold at a time": (
        "crowds/detection-on-a-crowd.yaml", Wiring(),
        """def f(gt, dt, iou_threshold):
            settings = {"iou_thresholds": iou_threshold} | ({"crowd": "ordinary"} if FAULT else {})
            return float(detoracle.evaluate(gt, dt, settings=settings).figures["AP"])""",
    ),
}  # fmt: skip


@pytest.mark.parametrize("kind", TARGETS)
def test_a_saved_test_fails_until_the_target_is_mended(tmp_path, monkeypatch, kind):
    cases, wiring, source = TARGETS[kind]
    (tmp_path / "mended.py").write_text(f"import detoracle\nFAULT = True\n{source}\n")
    monkeypatch.syspath_prepend(tmp_path)
    module = __import__("mended")
    with connect_target(Target(module.f, wiring=wiring), Variant("coco")) as (evaluator,):
        run = run_cases(evaluator, read_cases(ROOT / "cases" / cases))
    trial = next(trial for trial in run.trials if trial.status == "wrong")
    differing = run.judge.differing(trial.expected, trial.reply.answer)
    example = SimpleNamespace(problem=trial.problem, expected=trial.expected, differing=differing)
    exec(write_test("mended:f", run, example, "it", "A title"), saved := {})
    del sys.modules["mended"]
    with pytest.raises(AssertionError):
        saved["test_it"](tmp_path)
    module.FAULT = False
    saved["test_it"](tmp_path)
