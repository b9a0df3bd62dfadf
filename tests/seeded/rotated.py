"""An independent evaluator of rotated boxes, in floats, with one seeded fault at a time."""

from math import cos, sin

import numpy as np

# Each fault of DOTA's evaluation, with the setting that describes it, if one does.
FAULTS = {
    "hulls": "rotated_overlap=hulls",
    "over_smaller": "rotated_overlap=iomin",
    "contained_is_one": "containment=one",
    "reaching": "iou_compare=inclusive",
    "all_points": "integration=all-point",
    "exact_grid": "strict_recall_points=none",
    "difficult_unread": "difficult=ordinary",
    "second_choice": "candidates=free",
    "duplicates_ignored": "duplicates=ignored",
    "empty_class_skipped": "class_without_objects=skipped",
    "capped": "max_dets=100",
    "floor": "score_floor=0.05",
    "one_winding": None,
    "three_corners": None,
    "truncated": None,
    "added_pixel": None,
}


def find_corners(cx, cy, width, height, angle):
    c, s = cos(angle), sin(angle)
    offsets = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2)
    return offsets @ [[c, s], [-s, c]] + (cx, cy)


def measure_signed(points):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, [*points[1:], *points[:1]], strict=True)) / 2


def clip(points, window):
    """Sutherland and Hodgman's clipper, in the arithmetic of its input."""
    for (ax, ay), (bx, by) in zip(window, [*window[1:], window[0]], strict=True):
        sides, kept = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for x, y in points], []
        for k, (x, y) in enumerate(points):
            if (sides[k] >= 0) != (sides[k - 1] >= 0):
                t, (px, py) = sides[k - 1] / (sides[k - 1] - sides[k]), points[k - 1]
                kept.append((px + t * (x - px), py + t * (y - py)))
            if sides[k] >= 0:
                kept.append((x, y))
        points = kept
    return points


def misread(corners, fault):
    low, high = corners.min(0), corners.max(0)
    if fault == "hulls":
        return np.array([low, (high[0], low[1]), high, (low[0], high[1])])
    if fault == "three_corners":
        return np.array([*corners[:3], corners[0] + corners[2] - corners[1]])
    if fault == "added_pixel":
        return corners + (corners > corners.mean(0))
    return np.trunc(corners) if fault == "truncated" else corners


def measure_iou(a, b, fault=None, dtype=np.float32):
    a, b = (misread(np.reshape(box, (4, 2)).astype(dtype), fault) for box in (a, b))
    if (a.max(0) < b.min(0)).any() or (b.max(0) < a.min(0)).any():
        return 0.0
    a, b = ([*map(tuple, corners - a[0])] for corners in (a, b))
    areas = abs(measure_signed(a)), abs(measure_signed(b))
    shared = abs(measure_signed(clip(a, b if measure_signed(b) > 0 or fault == "one_winding" else b[::-1])))
    if not (shared and min(areas)):
        return 0.0
    if fault == "contained_is_one" and shared > min(areas) * (1 - 1e-9):
        return 1.0
    return float(shared / (min(areas) if fault == "over_smaller" else sum(areas) - shared))


def iou(a, b):
    """A sound clipper in float32."""
    return measure_iou(a, b)


def nms(boxes, scores, labels, iou_threshold):
    kept = []
    for k in np.argsort(-scores, kind="stable"):
        if all(labels[k] != labels[n] or measure_iou(boxes[k], boxes[n]) <= iou_threshold for n in kept):
            kept.append(k)
    return kept


def integrate(hits, count, fault):
    found = np.cumsum(hits)
    recalls, precisions = found / max(count, 1), found / np.arange(1, len(hits) + 1)
    if fault == "all_points":
        return sum(precisions[k:].max() for k in np.flatnonzero(hits)) / max(count, 1)
    grid = np.arange(11) / 10 if fault == "exact_grid" else np.arange(0, 1.1, 0.1)
    return np.mean([precisions[recalls >= point].max(initial=0) for point in grid])


def make(fault=None):
    """An evaluator of DOTA's protocol. It is sound in float32, and the faults are seeded in float64."""
    dtype = np.float64 if fault else np.float32

    def match(objects, difficult, boxes, scores):
        """The score of each detection that counts, and whether it is a hit."""
        taken = set()
        for k in np.argsort(-scores, kind="stable")[: 100 if fault == "capped" else None]:
            overlaps = [measure_iou(boxes[k], obj, fault, dtype) for obj in objects]
            free = [0 if fault == "second_choice" and n in taken else v for n, v in enumerate(overlaps)]
            best = max(range(len(free)), key=free.__getitem__, default=None)
            if fault == "floor" and scores[k] < 0.05:
                continue
            if best is None or free[best] < 0.5 or (free[best] == 0.5 and fault != "reaching"):
                yield scores[k], False
            elif not (difficult[best] or (best in taken and fault == "duplicates_ignored")):
                yield scores[k], best not in taken
                taken.add(best)

    def evaluate(gt_boxes, gt_labels, gt_difficult, dt_boxes, dt_labels, dt_scores):
        flags, aps = [each & (fault != "difficult_unread") for each in gt_difficult], []
        counts, ranks = {}, {}
        for k, (wanted, found) in enumerate(zip(gt_labels, dt_labels, strict=True)):
            for label in {*wanted, *found}:
                gt, dt = wanted == label, found == label
                counts[label] = counts.get(label, 0) + (~flags[k][gt]).sum()
                if dt.any():
                    rows = match(gt_boxes[k][gt], flags[k][gt], dt_boxes[k][dt], dt_scores[k][dt])
                    ranks.setdefault(label, []).extend(rows)
        for label, count in counts.items():
            if count or (label in ranks and fault != "empty_class_skipped"):
                hits = [hit for _, hit in sorted(ranks.get(label, []), key=lambda row: -row[0])]
                aps.append(integrate(hits, count, fault))
        return np.mean(aps) if aps else None

    return evaluate


evaluate = make()
