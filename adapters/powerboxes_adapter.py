"""powerboxes' IoU distance, and its NMS, which knows no classes."""

from __future__ import annotations

from typing import Any

import powerboxes


def iou(boxes_a: Any, boxes_b: Any) -> Any:
    return 1 - powerboxes.iou_distance(boxes_a, boxes_b)


if hasattr(powerboxes, "nms"):

    def nms(boxes: Any, scores: Any, iou_threshold: float, score_threshold: float) -> Any:
        return powerboxes.nms(boxes, scores, iou_threshold, score_threshold)


def rotated_iou(boxes_a: Any, boxes_b: Any) -> Any:
    return 1 - powerboxes.rotated_iou_distance(boxes_a, boxes_b)


def rotated_nms(boxes: Any, scores: Any, iou_threshold: float, score_threshold: float) -> Any:
    return powerboxes.rotated_nms(boxes, scores, iou_threshold, score_threshold)
