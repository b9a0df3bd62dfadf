"""The calls of pycocotools' interface, which several other libraries share."""

from __future__ import annotations

from typing import Any


def twelve_figures(loader: Any, evaluator: Any, gt_file: str, dt_file: str) -> Any:
    truth = loader(gt_file)
    run = evaluator(truth, truth.loadRes(dt_file), "bbox")
    run.evaluate()
    run.accumulate()
    run.summarize()
    return run.stats
