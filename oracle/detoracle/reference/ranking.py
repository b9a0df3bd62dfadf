"""Select and rank: which detections are scored, and in what order."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING

from .scene import Detection, grouped

if TYPE_CHECKING:
    from .protocols import Protocol


def by_image(detections: Sequence[Detection]) -> Sequence[Detection]:
    """R2, COCO: tied scores go by image id, then in the order listed."""
    return sorted(detections, key=attrgetter("image"))


def as_listed(detections: Sequence[Detection]) -> Sequence[Detection]:
    """R2, VOC: tied scores go in the order listed."""
    return detections


def unspecified(detections: Sequence[Detection]) -> Sequence[Detection]:
    """R2, Open Images: tied scores go in no known order. The oracle takes COCO's."""
    return by_image(detections)


def ranked(detections: Sequence[Detection], protocol: Protocol) -> list[Detection]:
    """R1: the highest score goes first. S1: every score counts, however low."""
    return sorted(protocol.score_tie(detections), key=attrgetter("score"), reverse=True)  # A stable sort.


def image_and_class(detection: Detection) -> Hashable:
    """S2, COCO: each class in each image has a cap of its own."""
    return detection.image, detection.label


def image_alone(detection: Detection) -> Hashable:
    """S2, LVIS: all classes in an image share one cap."""
    return detection.image


def capped(detections: Sequence[Detection], protocol: Protocol) -> dict[Detection, int]:
    """S2: only the best few are scored. Each is given with its place among its rivals, from 1."""
    places: dict[Detection, int] = {}
    for rivals in grouped(detections, protocol.cap_scope).values():
        places.update(zip(ranked(rivals, protocol)[: protocol.max_dets], count(1)))
    return places
