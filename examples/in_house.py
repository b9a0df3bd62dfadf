"""A typical in-house evaluator: COCO's AP in fifty lines, with one mistake.

It drops crowd regions instead of ignoring the detections on them, so those become false positives.
"""

import numpy as np

THRESHOLDS = np.linspace(0.5, 0.95, 10)


def iou(a, b):
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    if width <= 0 or height <= 0:
        return 0.0
    return width * height / (a[2] * a[3] + b[2] * b[3] - width * height)


def average_precision(objects, detections, total, threshold):
    taken, hits = set(), []
    for detection in detections:
        candidates = objects.get(detection["image_id"], [])
        free = [(iou(detection["bbox"], box), index) for index, box in candidates if index not in taken]
        overlap, index = max(free, default=(0.0, None))
        hits.append(overlap >= threshold)
        if hits[-1]:
            taken.add(index)
    found = np.cumsum(hits)
    precision = np.maximum.accumulate((found / np.arange(1, len(hits) + 1))[::-1])[::-1]
    return np.append(precision, 0)[np.searchsorted(found / total, np.linspace(0, 1, 101))].mean()


def evaluate(gt, dt):
    objects, detections, seen = {}, {}, {}
    for index, row in enumerate(gt["annotations"]):
        if not row.get("iscrowd") and row.get("area", 0) <= 1e10:
            objects.setdefault(row["category_id"], {}).setdefault(row["image_id"], []).append(
                (index, row["bbox"])
            )
    for row in sorted(dt, key=lambda row: (-row["score"], row["image_id"])):
        place = row["image_id"], row["category_id"]
        seen[place] = seen.get(place, 0) + 1
        if seen[place] <= 100 and row["bbox"][2] * row["bbox"][3] <= 1e10:
            detections.setdefault(row["category_id"], []).append(row)
    table = [
        [
            average_precision(by_image, detections.get(label, []), sum(map(len, by_image.values())), t)
            for t in THRESHOLDS
        ]
        for label, by_image in objects.items()
    ]
    return {"AP": np.mean(table), "AP50": np.mean(table, axis=0)[0]} if table else {"AP": None, "AP50": None}
