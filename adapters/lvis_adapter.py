"""lvis, the official evaluator of LVIS, on boxes."""

from __future__ import annotations

from typing import Any

import numpy as np
from lvis import LVIS, LVISEval, LVISResults


def evaluate(gt_file: str, dt_file: str, max_dets: int | None = None, iou_thresholds: Any = None) -> Any:
    truth = LVIS(gt_file)
    run = LVISEval(truth, LVISResults(truth, dt_file, max_dets) if max_dets else dt_file, "bbox")
    if max_dets:
        run.params.max_dets = max_dets
    if iou_thresholds:
        run.params.iou_thrs = np.array(iou_thresholds)
    run.run()
    return run.get_results()
