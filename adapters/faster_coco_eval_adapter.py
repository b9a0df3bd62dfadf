"""faster-coco-eval, a port of pycocotools to C++."""

from __future__ import annotations

from typing import Any

from coco_api import summary
from faster_coco_eval import COCO, COCOeval_faster


def evaluate(
    gt_file: str,
    dt_file: str,
    iou_type: str,
    sigmas: list[float],
    max_dets: int | None = None,
    iou_thresholds: Any = None,
    class_agnostic: bool = False,
) -> Any:
    return summary(
        COCO, COCOeval_faster, gt_file, dt_file, max_dets, iou_thresholds, class_agnostic, iou_type, sigmas
    )
