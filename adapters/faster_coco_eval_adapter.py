"""faster-coco-eval, a port of pycocotools to C++."""

from __future__ import annotations

from typing import Any

from coco_api import twelve_figures
from faster_coco_eval import COCO, COCOeval_faster


def evaluate(gt_file: str, dt_file: str) -> Any:
    return twelve_figures(COCO, COCOeval_faster, gt_file, dt_file)
