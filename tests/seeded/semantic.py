"""mIoU from a confusion matrix, with faults to switch on. It shares no code with the oracle."""

import numpy as np

# Each fault, with the setting that a diagnosis should name if it is a coherent rule.
FAULTS = {
    "mean_of_images": "pixel_mean=images",
    "weighted": "pixel_mean=weighted",
    "absent_zero": "absent_classes=zero",
    "absent_one": "absent_classes=one",
    "only_true_classes": "absent_classes=skipped-if-untrue",
    "ignored_in_union": "ignored_pixels=wrong",
    "ignored_as_zero": "ignored_pixels=background",
    "no_background": "background=excluded",
    "dice": "pixel_overlap=dice",
    "mean_accuracy": "accuracy=classes",
    "counts_in_16_bits": None,
    "index_in_8_bits": None,
    "whole_batches_only": None,
    "smoothed": None,
}


def average(values, weights=None):
    values = np.array(values, float)
    weights = ~np.isnan(values) * (1 if weights is None else weights)
    return np.nansum(values * weights) / weights.sum() if weights.sum() else np.nan


def make(fault=None):
    def matrix(true, predicted, n):
        """Its last row is of the ignored pixels."""
        pairs = np.where(true == 255, 0 if fault == "ignored_as_zero" else n, true) * n + predicted
        pairs = pairs % 256 if fault == "index_in_8_bits" else pairs
        counts = np.bincount(pairs.ravel(), minlength=n * n + n).reshape(n + 1, n)
        counts[n] *= fault == "ignored_in_union"
        return counts % 2**16 if fault == "counts_in_16_bits" else counts

    def mean_iou(counts):
        right, true, said = counts.diagonal(), counts[:-1].sum(1), counts.sum(0)
        union = (true + said) / 2 if fault == "dice" else true + said - right
        ious = right / (union + 0.01 * (fault == "smoothed") * (union > 0))
        ious[union == 0] = {"absent_zero": 0, "absent_one": 1}.get(fault, np.nan)
        weights = {"weighted": true, "only_true_classes": true > 0, "no_background": np.arange(len(true)) > 0}
        return average(ious, weights.get(fault))

    @np.errstate(invalid="ignore")
    def evaluate(gt_maps, dt_maps, num_classes):
        each = [
            matrix(true, predicted, num_classes) for true, predicted in zip(gt_maps, dt_maps, strict=True)
        ]
        total = sum(each[: (len(each) // 16 * 16 or None) if fault == "whole_batches_only" else None])
        recalls = total.diagonal() / total[:-1].sum(1)
        return {
            "mIoU": average([*map(mean_iou, each)]) if fault == "mean_of_images" else mean_iou(total),
            "pixel_accuracy": average(recalls) if fault == "mean_accuracy" else total.trace() / total.sum(),
        }

    return evaluate
