"""The calls of pycocotools' interface, which several other libraries share."""

from __future__ import annotations

from typing import Any

import numpy as np


def run_cocoeval(
    loader: Any,
    evaluator: Any,
    gt_file: str,
    dt_file: str,
    iou_type: str,
    sigmas: list[float],
    max_dets: int | None = None,
    iou_thresholds: Any = None,
    class_agnostic: bool = False,
) -> Any:
    """The summary's figures. `loader` and `evaluator` are a library's COCO and COCOeval."""
    truth = loader(gt_file)
    run = evaluator(truth, truth.loadRes(dt_file), iou_type)
    if sigmas:
        run.params.kpt_oks_sigmas = np.array(sigmas)
    if max_dets:
        run.params.maxDets = [*(min(cap, max_dets) for cap in run.params.maxDets[:-1]), max_dets]
    if iou_thresholds:
        run.params.iouThrs = np.array(iou_thresholds)
    if class_agnostic:
        run.params.useCats = False
    run.evaluate()
    run.accumulate()
    run.summarize()
    return run.stats
