"""Variants of IoU and of NMS. CIoU and decayed scores are taken in floats."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from math import atan, exp, pi

from gmpy2 import mpq

from ..nms import NmsRules
from ..overlap import Corners
from ..protocols import COCO
from ..scene import Detection

Decay = Callable[[mpq, bool], float]  # What multiplies a score, given an overlap and whether it is too much.


def enclose(a: Corners, b: Corners) -> Corners:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def measure_giou(a: Corners, b: Corners) -> mpq:
    """V1: IoU, less the share of the enclosing box that neither covers."""
    whole = COCO.measure_area(enclose(a, b))
    union = COCO.measure_area(a) + COCO.measure_area(b) - COCO.intersect(a, b)
    return COCO.measure_iou(a, b) - (whole - union) / whole


def measure_diou(a: Corners, b: Corners) -> mpq:
    """V2: IoU, less the squared distance of the centres over the enclosing box's squared diagonal."""
    left, top, right, bottom = enclose(a, b)
    dx, dy = ((a[k] + a[k + 2] - b[k] - b[k + 2]) / 2 for k in (0, 1))
    return COCO.measure_iou(a, b) - (dx**2 + dy**2) / ((right - left) ** 2 + (bottom - top) ** 2)


def measure_ciou(a: Corners, b: Corners) -> mpq:
    """V3: DIoU, less a term for the difference in shape. That term has twelve decimals."""
    angles = [atan(min((right - left) / (bottom - top), mpq(10**20))) for left, top, right, bottom in (a, b)]
    v = 4 / pi**2 * (angles[0] - angles[1]) ** 2
    term = v and v * v / (float(1 - COCO.measure_iou(a, b)) + v)
    return measure_diou(a, b) - mpq(round(mpq(term) * 10**12), 10**12)


def decay_linearly(overlap: mpq, too_much: bool) -> float:
    """V4: 1 - IoU, but only past the IoU threshold."""
    return float(1 - overlap) if too_much else 1


def decay_by_gaussian(sigma: float, overlap: mpq, too_much: bool) -> float:
    """V5: exp(-IoU^2 / sigma), whatever the IoU threshold."""
    return exp(-(float(overlap) ** 2) / sigma)


def pick_softly(
    rules: NmsRules, decay: Decay, boxes: Sequence[Detection], iou: mpq
) -> Iterator[tuple[Detection, float, dict[Detection, float]]]:
    """V6: each box as it is picked, with its final score and the scores that it is about to lower.

    The best score as it now stands is final, and lowers those of its class that it overlaps. Repeat.
    """
    waiting = {d: rules.find_region(d) for d in boxes}
    scores = {d: d.score for d in boxes}
    queue = sorted((-d.score, index) for index, d in enumerate(boxes))
    while queue:
        queued, index = heappop(queue)
        best = boxes[index]
        if scores[best] < -queued:  # It was lowered while it waited.
            heappush(queue, (-scores[best], index))
            continue
        del waiting[best]
        overlaps = {d: overlap for d, overlap in rules.measure_rivals(best, waiting).items() if overlap}
        yield best, scores[best], {d: scores[d] for d in overlaps}
        for rival, overlap in overlaps.items():
            scores[rival] *= decay(overlap, rules.suppresses(overlap, iou))
