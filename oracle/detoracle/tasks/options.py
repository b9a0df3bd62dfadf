"""The inputs through which a setting reaches a target."""

from collections.abc import Callable
from typing import Any, NamedTuple

from detoracle.departures.variant import Variant


class TargetOption(NamedTuple):
    setting: str
    read: Callable[[Variant], Any]  # The value that a target is given.


def is_class_agnostic(variant: Variant) -> bool:
    return variant.value("labels") in ("unread", "merged")


OPTIONS = {
    "max_dets": TargetOption("max_dets", lambda variant: variant.protocol.max_dets),
    "iou_thresholds": TargetOption(
        "iou_thresholds", lambda variant: [*map(float, variant.protocol.iou_thresholds)]
    ),
    "class_agnostic": TargetOption("labels", is_class_agnostic),
}
