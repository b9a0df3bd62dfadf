"""Glue between detoracle and your matching. Replace the body with a call to your own code.

The input is one image and class, with boxes as x1, y1, x2, y2. Return whether each detection is a true
positive, in the order of the input.
"""

import numpy as np
from pycocotools import mask


def matching(gt_boxes, dt_boxes, dt_scores, iou_threshold):
    dt, gt = (np.hstack([b[:, :2], b[:, 2:] - b[:, :2].astype(float)]) for b in (dt_boxes, gt_boxes))
    overlaps, free, hits = mask.iou(dt, gt, [0] * len(gt)), set(range(len(gt))), [False] * len(dt)
    for index in np.argsort(-dt_scores, kind="stable"):
        overlap, best = max(((overlaps[index, obj], obj) for obj in free), default=(0, None))
        if overlap >= iou_threshold:
            hits[index] = True
            free.remove(best)
    return hits
