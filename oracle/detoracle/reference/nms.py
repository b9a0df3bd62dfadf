"""Non-maximum suppression."""

from collections.abc import Sequence
from fractions import Fraction

from .overlap import on_one_grid
from .protocols import Protocol
from .scene import Detection


def nms(
    detections: Sequence[Detection],
    iou_threshold: Fraction,
    protocol: Protocol,
    score_threshold: float | None = None,
) -> list[int]:
    """The indices of the detections that stay, best score first. Equal labels make it class-agnostic."""
    boxes = on_one_grid((detection.box for detection in detections), protocol.pixel_offset)

    def suppresses(winner: int, other: int) -> bool:
        # N3: only within a class. N2: only past the threshold.
        return detections[winner].label == detections[other].label and protocol.nms_compare(
            protocol.overlap(boxes[winner], boxes[other]), iou_threshold
        )

    # N4: a score at the score threshold is enough. N5: of equal scores, the first listed goes first.
    waiting = [i for i, d in enumerate(detections) if score_threshold is None or d.score >= score_threshold]
    waiting.sort(key=lambda i: -detections[i].score)

    # N1: keep the best, drop what it suppresses, repeat. A dropped box drops nothing.
    kept = []
    while waiting:
        kept.append(best := waiting.pop(0))
        waiting = [other for other in waiting if not suppresses(best, other)]
    return kept
