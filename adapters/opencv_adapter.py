"""OpenCV's NMS by class."""

from __future__ import annotations

from typing import Any

import cv2


def nms(boxes: Any, scores: Any, labels: Any, iou_threshold: float, score_threshold: float) -> Any:
    return cv2.dnn.NMSBoxesBatched(
        boxes.tolist(), scores.tolist(), labels.tolist(), score_threshold, iou_threshold
    )
