"""hotcoco, a port of pycocotools to Rust."""

from __future__ import annotations

from typing import Any

from coco_api import summary
from hotcoco import COCO, COCOeval


def evaluate(
    gt_file: str,
    dt_file: str,
    max_dets: int | None = None,
    iou_thresholds: Any = None,
    class_agnostic: bool = False,
) -> Any:
    return summary(COCO, COCOeval, gt_file, dt_file, max_dets, iou_thresholds, class_agnostic)


def rotated_evaluate(
    gt_file: str, dt_file: str, max_dets: int | None = None, iou_thresholds: Any = None
) -> Any:
    return summary(COCO, COCOeval, gt_file, dt_file, max_dets, iou_thresholds, False, "obb")
