"""GIoU, DIoU, CIoU and Soft-NMS in floats, with faults to switch on. They share no code with the oracle."""

import numpy as np

# Each fault, with the claim under which it is checked, and the setting to name if it is a coherent rule.
IOU_FAULTS = {
    "plain": ("giou", "iou_variant=iou"),
    "no_shape_term": ("ciou", "iou_variant=diou"),
    "added_pixel": ("giou", "pixel_offset=1"),
    "loss": ("giou", None),
    "zero_if_apart": ("giou", None),
    "gap_over_union": ("giou", None),
    "unsquared": ("diou", None),
    "corner_distance": ("diou", None),
    "no_alpha": ("ciou", None),
    "pi_unsquared": ("ciou", None),
}
NMS_FAULTS = {
    "twice_sigma": ("gaussian", "soft_nms=gaussian:1"),
    "always_linear": ("gaussian", "soft_nms=linear"),
    "hard": ("linear", "soft_nms=hard"),
    "added_pixel": ("linear", "pixel_offset=1"),
    "sorted_once": ("linear", None),
    "no_threshold": ("linear", None),
    "gaussian_threshold": ("gaussian", None),
    "unsquared": ("gaussian", None),
    "from_first_score": ("gaussian", None),
    "never_dropped": ("linear", None),
}


def shared_and_union(a, b):
    shared = np.clip(np.minimum(a[2:], b[..., 2:]) - np.maximum(a[:2], b[..., :2]), 0, None).prod(-1)
    return shared, (a[2:] - a[:2]).prod() + (b[..., 2:] - b[..., :2]).prod(-1) - shared


def make_iou(kind, fault=None):
    def iou(a, b):
        a, b = (
            box + np.array([0, 0, 1, 1]) * (fault == "added_pixel")
            for box in (a.astype(float), b.astype(float))
        )
        shared, union = shared_and_union(a, b)
        around, value = np.maximum(a[2:], b[2:]) - np.minimum(a[:2], b[:2]), shared / union
        if fault == "plain" or (fault == "zero_if_apart" and not shared):
            return value
        if kind == "giou":
            value -= (around.prod() - union) / (union if fault == "gap_over_union" else around.prod())
            return 1 - value if fault == "loss" else value
        apart = a[:2] - b[:2] if fault == "corner_distance" else (a[:2] + a[2:] - b[:2] - b[2:]) / 2
        distance = ((apart**2).sum() / (around**2).sum()) ** (0.5 if fault == "unsquared" else 1)
        angle = np.arctan2(*(a[2:] - a[:2])) - np.arctan2(*(b[2:] - b[:2]))
        v = 4 * angle**2 / np.pi ** (1 if fault == "pi_unsquared" else 2)
        if kind == "diou" or fault == "no_shape_term" or not v:
            return value - distance
        return value - distance - v * (1 if fault == "no_alpha" else v / (1 - value + v))

    return iou


def make_nms(kind, fault=None):
    def nms(boxes, scores, labels, iou_threshold, score_threshold):
        boxes = boxes + np.array([0.0, 0, 1, 1]) * (fault == "added_pixel")
        now, waiting = scores.copy(), np.ones(len(scores), bool)
        while waiting.any():
            best = np.where(waiting, scores if fault == "sorted_once" else now, -1).argmax()
            waiting[best] = False
            overlap = np.divide(*shared_and_union(boxes[best], boxes))
            past = overlap >= iou_threshold if fault == "inclusive" else overlap > iou_threshold
            if kind == "linear" or fault == "always_linear":
                factor = np.where(past | (fault == "no_threshold"), (1 - overlap) * (fault != "hard"), 1)
            else:
                factor = np.exp(
                    -(overlap ** (1 if fault == "unsquared" else 2)) / (1 if fault == "twice_sigma" else 0.5)
                )
                factor = np.where(past | (fault != "gaussian_threshold"), factor, 1)
            lowered = waiting & (labels == labels[best]) & (overlap > 0)
            now[lowered] = ((scores if fault == "from_first_score" else now) * factor)[lowered]
        return np.where((now >= score_threshold) | (fault == "never_dropped"), now, 0)

    return nms
