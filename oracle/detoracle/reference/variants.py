"""Variants of IoU and of NMS. CIoU and decayed scores are taken in floats."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from heapq import heappop, heappush
from math import atan, exp, pi
from typing import TYPE_CHECKING

from .nms import by_class
from .overlap import Corners, area, intersection, iou, on_one_grid
from .scene import Detection

if TYPE_CHECKING:
    from .protocols import Protocol


def enclosing(a: Corners, b: Corners) -> Corners:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def giou(a: Corners, b: Corners) -> Fraction:
    """V1: IoU, less the share of the enclosing box that neither covers."""
    whole, union = area(enclosing(a, b)), area(a) + area(b) - intersection(a, b)
    return iou(a, b) - Fraction(whole - union, whole)


def diou(a: Corners, b: Corners) -> Fraction:
    """V2: IoU, less the squared distance of the centres over the enclosing box's squared diagonal."""
    left, top, right, bottom = enclosing(a, b)
    dx, dy = (Fraction(a[k] + a[k + 2] - b[k] - b[k + 2], 2) for k in (0, 1))
    return iou(a, b) - (dx**2 + dy**2) / ((right - left) ** 2 + (bottom - top) ** 2)


def ciou(a: Corners, b: Corners) -> Fraction:
    """V3: DIoU, less a term for the difference in shape. That term has twelve decimals."""
    angles = [
        atan(min(Fraction(right - left, bottom - top), Fraction(10**20)))
        for left, top, right, bottom in (a, b)
    ]
    v = 4 / pi**2 * (angles[0] - angles[1]) ** 2
    return diou(a, b) - round(Fraction(v and v * v / (float(1 - iou(a, b)) + v)), 12)


def linear(overlap: Fraction, past_threshold: bool) -> float:
    """V4: only past the IoU threshold."""
    return float(1 - overlap) if past_threshold else 1


@dataclass(frozen=True)
class Gaussian:
    """V5: whatever the IoU threshold."""

    sigma: float

    def __call__(self, overlap: Fraction, past_threshold: bool) -> float:
        return exp(-(float(overlap) ** 2) / self.sigma)


def picks(
    detections: Sequence[Detection], iou_threshold: Fraction, protocol: Protocol
) -> Iterator[tuple[int, float, dict[int, float]]]:
    """V6: the best score as it now stands is final, and lowers those of its class that it overlaps. Repeat.

    Each pick is given with its score, and with the scores that it is about to lower.
    """
    assert protocol.decay
    boxes = on_one_grid((detection.box for detection in detections), protocol.pixel_offset)
    classes = by_class(detections, boxes)
    waiting = {index: detection.score for index, detection in enumerate(detections)}
    queue = sorted((-score, index) for index, score in waiting.items())
    while queue:
        queued, best = heappop(queue)
        if waiting[best] < -queued:  # It was lowered while it waited.
            heappush(queue, (-waiting[best], best))
            continue
        score, near = waiting.pop(best), classes[detections[best].label].intersecting(boxes[best])
        rivals = {k: waiting[k] for k in sorted(near) if k in waiting}
        yield best, score, rivals
        for k in rivals:
            overlap = protocol.overlap(boxes[best], boxes[k])
            waiting[k] *= protocol.decay(overlap, protocol.nms_compare(overlap, iou_threshold))


def soft_nms(
    detections: Sequence[Detection], iou_threshold: Fraction, protocol: Protocol, score_threshold: float
) -> list[float]:
    """The final scores, as listed. V6: a box that ends below the score threshold is dropped, and has 0."""
    final = {index: score for index, score, _ in picks(detections, iou_threshold, protocol)}
    return [final[k] if final[k] >= score_threshold else 0.0 for k in range(len(detections))]
