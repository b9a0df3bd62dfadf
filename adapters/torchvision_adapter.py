"""torchvision's box_iou with its variants, and batched_nms."""

from __future__ import annotations

from typing import Any

from torch import from_numpy
from torchvision.ops import batched_nms, box_iou, complete_box_iou, distance_box_iou, generalized_box_iou

VARIANTS = {"iou": box_iou, "giou": generalized_box_iou, "diou": distance_box_iou, "ciou": complete_box_iou}


def iou(boxes_a: Any, boxes_b: Any, iou_variant: str) -> Any:
    return VARIANTS[iou_variant](from_numpy(boxes_a), from_numpy(boxes_b))


def nms(boxes: Any, scores: Any, labels: Any, iou_threshold: float) -> Any:
    return batched_nms(from_numpy(boxes), from_numpy(scores), from_numpy(labels), iou_threshold)


def rotated_iou(boxes_a: Any, boxes_b: Any) -> Any:
    return box_iou(from_numpy(boxes_a), from_numpy(boxes_b), fmt="cxcywhr")
