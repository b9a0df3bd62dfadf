"""pycocotools, COCO's official evaluator."""

from __future__ import annotations

from typing import Any

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def evaluate(gt: dict[str, Any], dt: list[dict[str, Any]]) -> Any:
    truth = COCO()
    truth.dataset = gt
    truth.createIndex()
    run = COCOeval(truth, truth.loadRes(dt), "bbox")
    run.evaluate()
    run.accumulate()
    run.summarize()
    return run.stats
