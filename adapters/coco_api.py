"""The calls of pycocotools' interface, which several other libraries share."""

from __future__ import annotations

from typing import Any


def summary(
    loader: Any,
    evaluator: Any,
    gt_file: str,
    dt_file: str,
    max_dets: int | None,
    iou_thresholds: Any,
    class_agnostic: bool,
    iou_type: str = "bbox",
    sigmas: Any = (),
) -> Any:
    import numpy as np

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
