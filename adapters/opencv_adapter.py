"""OpenCV's NMS by class."""

from __future__ import annotations

from typing import Any

import cv2


def nms(boxes: Any, scores: Any, labels: Any, iou_threshold: float, score_threshold: float) -> Any:
    return cv2.dnn.NMSBoxesBatched(
        boxes.tolist(), scores.tolist(), labels.tolist(), score_threshold, iou_threshold
    )


def as_rectangle(box: Any) -> Any:
    cx, cy, width, height, degrees = box.tolist()
    return (cx, cy), (width, height), degrees


def rotated_iou(a: Any, b: Any) -> Any:
    """OpenCV gives only the points of the intersection, in no stated order."""
    _, points = cv2.rotatedRectangleIntersection(as_rectangle(a), as_rectangle(b))
    shared = 0 if points is None else cv2.contourArea(cv2.convexHull(points))
    return shared / (a[2] * a[3] + b[2] * b[3] - shared)


def rotated_nms(boxes: Any, scores: Any, iou_threshold: float, score_threshold: float) -> Any:
    return cv2.dnn.NMSBoxesRotated(
        [*map(as_rectangle, boxes)], scores.tolist(), score_threshold, iou_threshold
    )
