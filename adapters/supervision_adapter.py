"""supervision's MeanAveragePrecision and MeanAverageRecall, its IoU and its NMS."""

from __future__ import annotations

from typing import Any

import numpy as np
import supervision as sv
from supervision import metrics


def read_sizes(prefix: str, result: Any, attribute: str) -> dict[str, Any]:
    parts = {size[0]: getattr(result, f"{size}_objects", None) for size in ("small", "medium", "large")}
    return {prefix + size: getattr(part, attribute) for size, part in parts.items() if part is not None}


def compute_precision(predictions: Any, targets: Any, **options: Any) -> dict[str, Any]:
    if hasattr(metrics, "MeanAveragePrecision"):
        result = metrics.MeanAveragePrecision(**options).update(predictions, targets).compute()
    elif options:
        raise NotImplementedError("supervision's mAP has no options before 0.23")
    else:
        result = sv.MeanAveragePrecision.from_detections(predictions, targets)
    figures = {"AP": result.map50_95, "AP50": result.map50, "AP75": result.map75}
    if hasattr(result, "matched_classes"):
        figures["per_class"] = dict(zip(result.matched_classes, map(np.mean, result.ap_per_class)))
    return {**figures, **read_sizes("AP", result, "map50_95")}


def compute_recall(predictions: Any, targets: Any) -> dict[str, Any]:
    if not hasattr(metrics, "MeanAverageRecall"):
        return {}
    result = metrics.MeanAverageRecall().update(predictions, targets).compute()
    figures = {"AR1": result.mAR_at_1, "AR10": result.mAR_at_10, "AR100": result.mAR_at_100}
    return {**figures, **read_sizes("AR", result, "mAR_at_100")}


def evaluate(
    gt_boxes: Any,
    gt_labels: Any,
    gt_crowd: Any,
    gt_areas: Any,
    dt_boxes: Any,
    dt_labels: Any,
    dt_scores: Any,
    class_agnostic: bool = False,
) -> dict[str, Any]:
    targets = [
        sv.Detections(boxes, class_id=labels, data={"iscrowd": crowd.astype("int64"), "area": areas})
        for boxes, labels, crowd, areas in zip(gt_boxes, gt_labels, gt_crowd, gt_areas)
    ]
    predictions = [
        sv.Detections(boxes, class_id=labels, confidence=scores)
        for boxes, labels, scores in zip(dt_boxes, dt_labels, dt_scores)
    ]
    if class_agnostic:  # MeanAverageRecall has no such option.
        return compute_precision(predictions, targets, class_agnostic=True)
    return {**compute_precision(predictions, targets), **compute_recall(predictions, targets)}


def iou(boxes_a: Any, boxes_b: Any) -> Any:
    return sv.box_iou_batch(boxes_a, boxes_b)


def nms(boxes: Any, scores: Any, labels: Any, iou_threshold: float, class_agnostic: bool = False) -> Any:
    # It returns detections, so each carries its index along.
    detections = sv.Detections(boxes, class_id=labels, confidence=scores, tracker_id=np.arange(len(boxes)))
    return detections.with_nms(iou_threshold, class_agnostic).tracker_id


def make_oriented(corners: Any, **more: Any) -> Any:
    points = corners.reshape(-1, 4, 2)
    hulls = np.concatenate([points.min(axis=1), points.max(axis=1)], axis=1)
    return sv.Detections(hulls, data={sv.config.ORIENTED_BOX_COORDINATES: points}, **more)


def rotated_evaluate(gt_boxes: Any, gt_labels: Any, dt_boxes: Any, dt_labels: Any, dt_scores: Any) -> Any:
    targets = [make_oriented(boxes, class_id=labels) for boxes, labels in zip(gt_boxes, gt_labels)]
    predictions = [
        make_oriented(boxes, class_id=labels, confidence=scores)
        for boxes, labels, scores in zip(dt_boxes, dt_labels, dt_scores)
    ]
    return compute_precision(predictions, targets, metric_target=metrics.MetricTarget.ORIENTED_BOUNDING_BOXES)


def rotated_iou(boxes_a: Any, boxes_b: Any) -> Any:
    return sv.oriented_box_iou_batch(boxes_a.reshape(-1, 4, 2), boxes_b.reshape(-1, 4, 2))


def rotated_nms(boxes: Any, scores: Any, labels: Any, iou_threshold: float) -> Any:
    detections = make_oriented(boxes, class_id=labels, confidence=scores, tracker_id=np.arange(len(boxes)))
    return detections.with_nms(iou_threshold).tracker_id
