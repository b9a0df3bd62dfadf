"""A VOC-style evaluator as teams write them, with one keyword for each habit met in public code."""

from math import nan

import numpy as np


def measure(found, truth, pixel, sides, floor):
    raw = np.minimum(truth[:, 2:], found[2:]) - np.maximum(truth[:, :2], found[:2])
    shared = {
        "clamped": np.maximum(raw + pixel, 0),
        "gap-tested-first": np.where(raw < 0, 0, raw + pixel),
        "touch-tested-first": np.where(raw <= 0, 0, raw + pixel),
        "clamped-first": np.maximum(raw, 0) + pixel,
        "unclamped": raw + pixel,
    }[sides].prod(1)
    union = (truth[:, 2:] - truth[:, :2] + pixel).prod(1) + (found[2:] - found[:2] + pixel).prod() - shared
    with np.errstate(all="ignore"):
        return np.nan_to_num(shared / (np.maximum(union, floor) if floor else union))


def integrate(hits, scores, total, curve, epsilon):
    if curve == "threat-score":
        return hits.sum() / (len(hits) + total - hits.sum())
    if curve == "missed-as-hits":
        hits, scores = (
            np.append(old, [new] * int(total - hits.sum())) for old, new in ((hits, 1), (scores, 0))
        )
        order = np.argsort(-scores, kind="stable")
        hits, scores = hits[order], scores[order]
    recall = np.cumsum(hits) / (total + epsilon)
    precision = np.cumsum(hits) / (np.arange(1, len(hits) + 1) + epsilon)
    if curve == "score-grid":
        ends = sorted({int((scores >= t).sum()) - 1 for t in np.linspace(0, 1, 11)} - {-1})
        recall, precision = recall[ends], precision[ends]
    envelope = np.maximum.accumulate(precision[::-1])[::-1]
    if curve == "ends-after-a-hundredth" and hits.any():
        grid = np.linspace(0, 1, 101)
        read = np.interp(grid, [0, *recall, recall[-1] + 0.01], [1, *envelope, 0])
        return (read.sum() - (read[0] + read[-1]) / 2) / 100
    return np.diff(recall, prepend=0) @ (envelope**2 if curve == "squared" else envelope)


def make(
    pixel=1, shift=0, sides="clamped", floor=0, ordinary_first=False, any_class=False, curve="", epsilon=0,
    batch=None, pooled=False, skips_undetected=False,
):  # fmt: skip
    """`evaluate`, by arrays. Without any keyword it computes voc2010."""

    def match(truth, labels, difficult, found, found_labels, scores):
        taken = set()
        for k in np.argsort(-scores, kind="stable"):
            tried = np.flatnonzero(any_class | (labels == found_labels[k]))
            tried = tried[np.argsort(difficult[tried], kind="stable")] if ordinary_first else tried
            overlaps = measure(found[k], truth[tried] + shift, pixel, sides, floor)
            best = tried[overlaps.argmax()] if len(tried) and overlaps.max() >= 0.5 else None
            is_own = best is not None and labels[best] == found_labels[k]
            if not (is_own and difficult[best]):
                yield found_labels[k], scores[k], is_own and best not in taken
            taken |= {best} if is_own else set()

    def score(images):
        rows = np.array([row for image in images for row in match(*image)]).reshape(-1, 3)
        rows = rows[np.argsort(-rows[:, 1], kind="stable")]
        wanted = np.concatenate([labels[~difficult] for _, labels, difficult, *_ in images])
        groups = [np.unique([*wanted, *rows[:, 0]])] if pooled and len(wanted) else np.unique(wanted)
        if skips_undetected:
            wanted = np.concatenate(
                [own[~hard & np.isin(own, found)] for _, own, hard, _, found, _ in images]
            )
        own = [(rows[np.isin(rows[:, 0], group)], np.isin(wanted, group).sum()) for group in groups]
        aps = [total and integrate(part[:, 2], part[:, 1], total, curve, epsilon) for part, total in own]
        return np.mean(aps) if aps else nan

    def evaluate(gt_boxes, gt_labels, gt_difficult, dt_boxes, dt_labels, dt_scores):
        images = list(zip(gt_boxes, gt_labels, gt_difficult, dt_boxes, dt_labels, dt_scores, strict=True))
        size = batch or len(images)
        values = [score(images[start : start + size]) for start in range(0, len(images), size)]
        return np.mean([value for value in values if value == value] or nan)

    return evaluate
