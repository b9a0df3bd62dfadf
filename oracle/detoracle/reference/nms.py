"""Non-maximum suppression."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from .overlap import BoxIndex, Corners, area, on_one_grid
from .scene import Detection, Id, grouped

if TYPE_CHECKING:
    from .protocols import Protocol


def by_class(detections: Sequence[Detection], boxes: Sequence[Corners]) -> dict[Id, BoxIndex]:
    """N3: a box competes only within its class."""
    classes = grouped(enumerate(boxes), lambda numbered: detections[numbered[0]].label)
    return {label: BoxIndex(numbered) for label, numbered in classes.items()}


def nms(
    detections: Sequence[Detection],
    iou_threshold: Fraction,
    protocol: Protocol,
    score_threshold: float | None = None,
) -> list[int]:
    """The indices of the detections that stay, best score first. Equal labels make it class-agnostic."""
    boxes = on_one_grid((detection.box for detection in detections), protocol.pixel_offset)
    classes = by_class(detections, boxes)

    def rivals(best: int) -> Iterable[int]:
        # Under some settings a box need not intersect another to suppress it.
        if not area(boxes[best]) or protocol.nms_compare(Fraction(0), iou_threshold):
            return [k for k in waiting if detections[k].label == detections[best].label]
        return waiting.intersection(classes[detections[best].label].intersecting(boxes[best]))

    def suppresses(best: int, other: int) -> bool:
        """N2: only past the threshold."""
        return protocol.nms_compare(protocol.overlap(boxes[best], boxes[other]), iou_threshold)

    # N4: a score at the score threshold is enough. N5: of equal scores, the first listed goes first.
    order = [k for k, d in enumerate(detections) if score_threshold is None or d.score >= score_threshold]
    order.sort(key=lambda k: -detections[k].score)

    # N1: keep the best, drop what it suppresses, repeat. A dropped box drops nothing.
    kept, waiting = [], set(order)
    for best in order:
        if best in waiting:
            kept.append(best)
            waiting.remove(best)
            waiting -= {other for other in rivals(best) if suppresses(best, other)}
    return kept
