"""mean-average-precision, with the settings that its README gives for COCO and for VOC."""

from __future__ import annotations

from typing import Any

import numpy as np
from mean_average_precision import MetricBuilder


def compute_map(images: Any, num_classes: int, **settings: Any) -> Any:
    metric = MetricBuilder.build_evaluation_metric("map_2d", num_classes=num_classes)
    for gt_boxes, gt_labels, difficult, crowd, dt_boxes, dt_labels, dt_scores in images:
        metric.add(
            np.column_stack([dt_boxes, dt_labels, dt_scores]),
            np.column_stack([gt_boxes, gt_labels, difficult, crowd]),
        )
    return metric.value(**settings)["mAP"]


def evaluate(
    gt_boxes: Any,
    gt_labels: Any,
    gt_crowd: Any,
    dt_boxes: Any,
    dt_labels: Any,
    dt_scores: Any,
    num_classes: int,
    iou_thresholds: Any = None,
) -> Any:
    difficult = map(np.zeros_like, gt_labels)  # COCO has no such flag.
    return compute_map(
        zip(gt_boxes, gt_labels, difficult, gt_crowd, dt_boxes, dt_labels, dt_scores),
        num_classes,
        iou_thresholds=iou_thresholds or np.arange(0.5, 1.0, 0.05),
        recall_thresholds=np.arange(0.0, 1.01, 0.01),
        mpolicy="soft",
    )


def evaluate_voc2010(
    gt_boxes: Any,
    gt_labels: Any,
    gt_difficult: Any,
    dt_boxes: Any,
    dt_labels: Any,
    dt_scores: Any,
    num_classes: int,
    iou_thresholds: Any = (0.5,),
) -> Any:
    crowd = map(np.zeros_like, gt_labels)  # VOC has no such flag.
    return compute_map(
        zip(gt_boxes, gt_labels, gt_difficult, crowd, dt_boxes, dt_labels, dt_scores),
        num_classes,
        iou_thresholds=iou_thresholds,
    )
