"""ultrafast-pycocotools, a port of pycocotools to Rust."""

from __future__ import annotations

from typing import Any

from coco_api import twelve_figures
from ultrafast_pycocotools import COCO, COCOeval


def evaluate(gt_file: str, dt_file: str) -> Any:
    return twelve_figures(COCO, COCOeval, gt_file, dt_file)
