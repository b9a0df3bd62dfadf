"""lvis, the official evaluator of LVIS, on boxes."""

from __future__ import annotations

from typing import Any

from lvis import LVISEval


def evaluate(gt_file: str, dt_file: str) -> Any:
    run = LVISEval(gt_file, dt_file, "bbox")
    run.run()
    return run.get_results()
