"""Glue between detoracle and your NMS. Replace the body with a call to your own code.

Boxes are x1, y1, x2, y2. Ask for `labels` too if your NMS runs for each class. Return the kept indices.
"""

import numpy as np
from pycocotools import mask


def nms(boxes, scores, iou_threshold):
    xywh = np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2].astype(float)])
    overlaps, kept = mask.iou(xywh, xywh, [0] * len(xywh)), []
    for index in np.argsort(-scores):
        if not (overlaps[index, kept] > iou_threshold).any():
            kept.append(index)
    return kept
