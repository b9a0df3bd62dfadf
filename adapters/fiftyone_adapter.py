"""FiftyOne's COCO-style evaluation, on labels in memory."""

from __future__ import annotations

from typing import Any

from fiftyone import Detection, Detections
from fiftyone.utils.eval.coco import COCOEvaluation, COCOEvaluationConfig


class Samples:
    """What the evaluation asks of a data set. A real one needs a MongoDB server."""

    def __init__(self, samples: list[dict[str, Any]]) -> None:
        self.samples = samples

    def select_fields(self, fields: list[str]) -> Samples:
        return self

    def _handle_frame_field(self, field: str) -> tuple[str, bool]:
        return field, False

    def iter_samples(self, progress: Any = None) -> Any:
        return iter(self.samples)


def make_detections(boxes: Any, labels: Any, field: str, values: Any) -> Any:
    """One image's labels, each with a value for the field."""
    rows = zip(boxes.tolist(), labels.tolist(), values.tolist())
    return Detections(
        detections=[
            Detection(label=str(label), bounding_box=box, **{field: value}) for box, label, value in rows
        ]
    )


def evaluate(
    gt_boxes: Any,
    gt_labels: Any,
    gt_crowd: Any,
    dt_boxes: Any,
    dt_labels: Any,
    dt_scores: Any,
    max_dets: int | None = None,
    iou_thresholds: Any = None,
) -> dict[str, Any]:
    samples = [
        {
            "ground_truth": make_detections(gt_boxes[k], gt_labels[k], "iscrowd", gt_crowd[k]),
            "predictions": make_detections(dt_boxes[k], dt_labels[k], "confidence", dt_scores[k]),
        }
        for k in range(len(gt_boxes))
    ]
    config = COCOEvaluationConfig(
        "predictions",
        "ground_truth",
        iou=0.5,
        classwise=True,
        compute_mAP=True,
        iou_threshs=iou_thresholds,
        max_preds=max_dets,
    )
    result = COCOEvaluation(config).generate_results(Samples(samples), matches=[])
    recall = {f"AR{config.max_preds}": result.mAR()} if hasattr(result, "mAR") else {}
    return {"AP": result.mAP(), **recall}
