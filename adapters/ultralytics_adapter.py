"""The steps by which Ultralytics' validator scores detections, its IoU and its NMS."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from ultralytics.models.yolo.detect import DetectionValidator
from ultralytics.utils import metrics
from ultralytics.utils.metrics import Metric, ap_per_class, box_iou

try:
    from ultralytics.utils.nms import non_max_suppression
except ImportError:
    from ultralytics.utils.ops import non_max_suppression

with TemporaryDirectory() as folder:  # A validator makes a folder for its plots, by default ./runs.
    VALIDATOR = DetectionValidator(save_dir=Path(folder))


def hits(measure: Any, gt_boxes: Any, gt_labels: Any, dt_boxes: Any, dt_labels: Any) -> Any:
    """One image's flags, by detection and threshold. The validator matches nothing where a side is empty."""
    if not (len(gt_boxes) and len(dt_boxes)):
        return np.zeros((len(dt_boxes), VALIDATOR.niou), dtype=bool)
    labels = torch.from_numpy(dt_labels), torch.from_numpy(gt_labels)
    return VALIDATOR.match_predictions(*labels, measure(gt_boxes, dt_boxes)).numpy()


def score(measure: Any, gt_boxes: Any, gt_labels: Any, dt_boxes: Any, dt_labels: Any, dt_scores: Any) -> Any:
    flags = [hits(measure, *image) for image in zip(gt_boxes, gt_labels, dt_boxes, dt_labels)]
    columns = [np.concatenate(arrays) for arrays in (flags, dt_scores, dt_labels, gt_labels)]
    metric = Metric()
    metric.update(ap_per_class(*columns, names={})[2:])
    per_class = dict(zip(metric.ap_class_index, metric.ap))
    return {"AP": metric.map, "AP50": metric.map50, "AP75": metric.map75, "per_class": per_class}


def evaluate(gt_boxes: Any, gt_labels: Any, dt_boxes: Any, dt_labels: Any, dt_scores: Any) -> Any:
    return score(iou, gt_boxes, gt_labels, dt_boxes, dt_labels, dt_scores)


def iou(boxes_a: Any, boxes_b: Any) -> Any:
    return box_iou(torch.from_numpy(boxes_a), torch.from_numpy(boxes_b))


def nms(
    boxes: Any,
    scores: Any,
    labels: Any,
    iou_threshold: float,
    score_threshold: float,
    class_agnostic: bool = False,
) -> Any:
    """It reads a model's raw output: a box, a score for each class, and extra values that it passes on."""
    indices, classes = np.arange(len(boxes)), int(labels.max(initial=0)) + 1
    class_scores = np.zeros((len(boxes), classes))
    class_scores[indices, labels] = scores
    rows = np.column_stack([boxes[:, :4], class_scores, indices, boxes[:, 4:]])  # An angle comes last.
    if len(rows) == 6:  # That shape stands for a model that needs no NMS. A blank row is never kept.
        rows = np.vstack([rows, np.zeros_like(rows[0])])
    output = torch.tensor(rows.T[None], dtype=torch.float32)
    lowest = max(score_threshold, 0)  # A negative one stands for "no threshold", which here is 0.
    options = {"rotated": True} if boxes.shape[1] == 5 else {}
    kept = non_max_suppression(output, lowest, iou_threshold, agnostic=class_agnostic, nc=classes, **options)
    return kept[0][:, 6]


def rotated_evaluate(gt_boxes: Any, gt_labels: Any, dt_boxes: Any, dt_labels: Any, dt_scores: Any) -> Any:
    return score(rotated_iou, gt_boxes, gt_labels, dt_boxes, dt_labels, dt_scores)


def rotated_iou(boxes_a: Any, boxes_b: Any) -> Any:
    return metrics.batch_probiou(torch.from_numpy(boxes_a), torch.from_numpy(boxes_b))


rotated_nms = nms
