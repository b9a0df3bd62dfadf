"""Glue between detoracle and your IoU. Replace the body with a call to your own code.

Boxes are x1, y1, x2, y2. Ask for `boxes_a, boxes_b` instead to be given two arrays and return a matrix.
"""


def iou(a, b):
    a, b = a.astype(float), b.astype(float)
    shared = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
    return shared and shared / ((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared)
