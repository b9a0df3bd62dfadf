"""The calls of pycocotools' interface, which several other libraries share."""

from __future__ import annotations

from typing import Any


def summary(
    loader: Any, evaluator: Any, gt_file: str, dt_file: str, iou_type: str = "bbox", sigmas: Any = ()
) -> Any:
    truth = loader(gt_file)
    run = evaluator(truth, truth.loadRes(dt_file), iou_type)
    if sigmas:
        import numpy as np

        run.params.kpt_oks_sigmas = np.array(sigmas)
    run.evaluate()
    run.accumulate()
    run.summarize()
    return run.stats
