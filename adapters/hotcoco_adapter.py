"""hotcoco, a port of pycocotools to Rust."""

from __future__ import annotations

from functools import partial
from typing import Any

from coco_api import run_cocoeval
from hotcoco import COCO, COCOeval

evaluate = partial(run_cocoeval, COCO, COCOeval)


def rotated_evaluate(
    gt_file: str, dt_file: str, max_dets: int | None = None, iou_thresholds: Any = None
) -> Any:
    return evaluate(gt_file, dt_file, "obb", [], max_dets, iou_thresholds)
