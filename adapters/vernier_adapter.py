"""vernier's replacement for COCOeval, which takes the objects that pycocotools loads."""

from __future__ import annotations

from typing import Any

from coco_api import summary
from pycocotools.coco import COCO
from vernier import COCOeval


def evaluate(gt_file: str, dt_file: str) -> Any:
    return summary(COCO, COCOeval, gt_file, dt_file)
