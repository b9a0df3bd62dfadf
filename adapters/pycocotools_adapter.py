"""pycocotools, COCO's official evaluator."""

from __future__ import annotations

from typing import Any

from coco_api import summary
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def evaluate(gt_file: str, dt_file: str, iou_type: str, sigmas: list[float]) -> Any:
    return summary(COCO, COCOeval, gt_file, dt_file, iou_type, sigmas)
