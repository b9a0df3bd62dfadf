"""MMDetection's eval_map, called as its VOCMetric calls it."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np

# These packages import PyTorch and MMCV's compiled operators, which eval_map does not use.
# So each is registered without running its __init__.py.
for package in ("mmdet", "mmdet.evaluation", "mmdet.evaluation.functional"):
    if (spec := find_spec(package)) is None:
        raise ModuleNotFoundError(f"No module named {package!r}")
    sys.modules[package] = module_from_spec(spec)
eval_map = import_module("mmdet.evaluation.functional.mean_ap").eval_map


def list_annotations(gt_boxes: Any, gt_labels: Any, gt_difficult: Any) -> list[dict[str, Any]]:
    return [
        {
            "bboxes": boxes[~difficult],
            "labels": labels[~difficult],
            "bboxes_ignore": boxes[difficult],
            "labels_ignore": labels[difficult],
        }
        for boxes, labels, difficult in zip(gt_boxes, gt_labels, gt_difficult)
    ]


def list_results(dt_boxes: Any, dt_labels: Any, dt_scores: Any, num_classes: int) -> list[list[Any]]:
    """By image and class, rows of a box and a score."""
    return [
        [np.column_stack([boxes, scores])[labels == label] for label in range(num_classes)]
        for boxes, labels, scores in zip(dt_boxes, dt_labels, dt_scores)
    ]


def make_evaluate(mode: str) -> Any:
    def evaluate(
        gt_boxes: Any,
        gt_labels: Any,
        gt_difficult: Any,
        dt_boxes: Any,
        dt_labels: Any,
        dt_scores: Any,
        num_classes: int,
        iou_threshold: float,
    ) -> Any:
        mean, _ = eval_map(
            list_results(dt_boxes, dt_labels, dt_scores, num_classes),
            list_annotations(gt_boxes, gt_labels, gt_difficult),
            iou_thr=iou_threshold,
            eval_mode=mode,
            use_legacy_coordinate=True,
            logger="silent",
            nproc=1,
        )
        return mean

    return evaluate


evaluate, evaluate_voc2007 = make_evaluate("area"), make_evaluate("11points")
