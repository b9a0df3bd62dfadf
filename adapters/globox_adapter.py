"""globox's COCOEvaluator, on COCO files that it loads itself."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from globox import AnnotationSet, COCOEvaluator


def evaluate(gt_file: str, dt_file: str) -> list[Any]:
    truth = AnnotationSet.from_coco(Path(gt_file))
    run = COCOEvaluator(ground_truths=truth, predictions=truth.from_results(Path(dt_file)))
    return [
        *(run.ap(), run.ap_50(), run.ap_75(), run.ap_small(), run.ap_medium(), run.ap_large()),
        *(run.ar_1(), run.ar_10(), run.ar_100(), run.ar_small(), run.ar_medium(), run.ar_large()),
    ]
