"""MONAI's COCOMetric, set to COCO's thresholds and caps; its box_iou and its batched_nms."""

from __future__ import annotations

from typing import Any

from monai.apps.detection.metrics.coco import COCOMetric
from monai.apps.detection.metrics.matching import matching_batch
from monai.data.box_utils import batched_nms, box_iou, non_max_suppression
from torch import from_numpy


def evaluate(
    gt_boxes: Any,
    gt_labels: Any,
    dt_boxes: Any,
    dt_labels: Any,
    dt_scores: Any,
    class_names: list[str],
    max_dets: int = 100,
) -> dict[str, Any]:
    caps = (1, min(10, max_dets), max_dets)
    metric = COCOMetric(class_names, (0.5, 0.75), (0.5, 0.95, 0.05), caps, per_class=False)
    arrays = dt_boxes, dt_labels, dt_scores, gt_boxes, gt_labels
    result, _ = metric(matching_batch(box_iou, metric.iou_thresholds, *arrays, max_detections=max_dets))
    return {
        "AP": result[f"mAP_IoU_0.50_0.95_0.05_MaxDet_{max_dets}"],
        "AP50": result[f"AP_IoU_0.50_MaxDet_{max_dets}"],
        "AP75": result[f"AP_IoU_0.75_MaxDet_{max_dets}"],
        **{f"AR{cap}": result[f"mAR_IoU_0.50_0.95_0.05_MaxDet_{cap}"] for cap in caps},
    }


def iou(boxes_a: Any, boxes_b: Any) -> Any:
    return box_iou(boxes_a, boxes_b)


def nms(boxes: Any, scores: Any, labels: Any, iou_threshold: float, class_agnostic: bool = False) -> Any:
    boxes, scores, labels = map(from_numpy, (boxes, scores, labels))  # Old releases fail on arrays.
    if class_agnostic:
        return non_max_suppression(boxes, scores, iou_threshold)
    return batched_nms(boxes, scores, labels, iou_threshold)
