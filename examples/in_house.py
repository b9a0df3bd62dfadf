"""A typical in-house evaluator: COCO's AP and AP50, with one mistake.

It measures a detection against a crowd region by IoU. COCO divides by the detection's own area, so that one
person in a large crowd is ignored; here that detection is a false positive.
"""

from collections import Counter, defaultdict

import numpy as np

LARGEST = 1e10  # Where COCO's range of "all" sizes ends.


def iou(a, b):
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    if width <= 0 or height <= 0:
        return 0.0
    return width * height / (a[2] * a[3] + b[2] * b[3] - width * height)


def counts(obj):
    return not obj["iscrowd"] and obj["area"] <= LARGEST


def average_precision(candidates, total, threshold):
    taken, hits = set(), []
    for detection, objects in candidates:
        free = [(counts(o), v, k, o) for v, k, o in objects if v >= threshold and k not in taken]
        if free:
            wanted, _, index, obj = max(free, key=lambda choice: choice[:3])
            taken.update([] if obj["iscrowd"] else [index])
            hits += [True] * wanted
        elif detection["bbox"][2] * detection["bbox"][3] <= LARGEST:
            hits.append(False)
    found = np.cumsum(hits)
    precision = np.maximum.accumulate((found / np.arange(1, len(hits) + 1))[::-1])[::-1]
    return np.append(precision, 0)[np.searchsorted(found / total, np.linspace(0, 1, 101))].mean()


def evaluate(gt, dt):
    objects, candidates, used = defaultdict(list), defaultdict(list), Counter()
    for index, obj in enumerate(gt["annotations"]):
        objects[obj["image_id"], obj["category_id"]].append((index, obj))
    for detection in sorted(dt, key=lambda row: (-row["score"], row["image_id"])):
        place = detection["image_id"], detection["category_id"]
        used[place] += 1
        if used[place] <= 100:
            overlaps = [(iou(detection["bbox"], obj["bbox"]), index, obj) for index, obj in objects[place]]
            candidates[detection["category_id"]].append((detection, overlaps))
    totals = Counter(obj["category_id"] for obj in gt["annotations"] if counts(obj))
    table = [
        [average_precision(candidates[label], total, threshold) for threshold in np.linspace(0.5, 0.95, 10)]
        for label, total in totals.items()
    ]
    return {"AP": np.mean(table), "AP50": np.mean(table, axis=0)[0]} if table else {"AP": None, "AP50": None}
