"""object-detection-metrics (podm), a VOC evaluator with all-point AP."""

from __future__ import annotations

from typing import Any

from podm.metrics import BoundingBox, MetricPerClass, get_pascal_voc_metrics


def evaluate(gt_rows: Any, dt_rows: Any, iou_threshold: float) -> dict[str, Any]:
    truth = [BoundingBox.of_bbox(*row) for row in gt_rows.tolist()]
    found = [BoundingBox.of_bbox(image, label, *box, score) for image, label, score, *box in dt_rows.tolist()]
    results = get_pascal_voc_metrics(truth, found, iou_threshold)
    per_class = {label: result.ap for label, result in results.items()}
    return {"AP": MetricPerClass.mAP(results), "per_class": per_class}
