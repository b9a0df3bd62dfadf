"""TorchMetrics' MeanAveragePrecision, with its default backend, pycocotools; and its Jaccard index."""

from __future__ import annotations

from typing import Any

import torch
from torchmetrics.classification import MulticlassJaccardIndex
from torchmetrics.detection import MeanAveragePrecision

KEYS = {
    "AP": "map",
    "AP50": "map_50",
    "AP75": "map_75",
    "APs": "map_small",
    "APm": "map_medium",
    "APl": "map_large",
    "ARs": "mar_small",
    "ARm": "mar_medium",
    "ARl": "mar_large",
}


def each_image(**columns: Any) -> list[dict[str, Any]]:
    return [dict(zip(columns, map(torch.from_numpy, arrays))) for arrays in zip(*columns.values())]


def evaluate(
    gt_boxes: Any,
    gt_labels: Any,
    gt_crowd: Any,
    gt_areas: Any,
    dt_boxes: Any,
    dt_labels: Any,
    dt_scores: Any,
    max_dets: int | None = None,
    iou_thresholds: Any = None,
    class_agnostic: bool = False,
) -> dict[str, Any]:
    crowd = [flags.astype("int64") for flags in gt_crowd]
    options: dict[str, Any] = {"iou_thresholds": iou_thresholds} if iou_thresholds else {}
    if max_dets:
        options["max_detection_thresholds"] = [1, min(10, max_dets), max_dets]
    if class_agnostic:
        options["average"] = "micro"  # It gives every box the same label.
    metric = MeanAveragePrecision(**options)
    metric.update(
        each_image(boxes=dt_boxes, labels=dt_labels, scores=dt_scores),
        each_image(boxes=gt_boxes, labels=gt_labels, iscrowd=crowd, area=gt_areas),
    )
    result = metric.compute()
    caps = metric.max_detection_thresholds
    keys = {**KEYS, **{f"AR{cap}": f"mar_{cap}" for cap in caps}}
    return {name: result[key] for name, key in keys.items()}


def label_maps(gt_maps: Any, dt_maps: Any, num_classes: int, ignore_label: int) -> Any:
    """Unlike its MeanIoU, this one has an ignore label."""
    metric = MulticlassJaccardIndex(num_classes, ignore_index=ignore_label)
    for true, predicted in zip(gt_maps, dt_maps):
        metric.update(torch.from_numpy(predicted)[None], torch.from_numpy(true)[None])
    return metric.compute()
