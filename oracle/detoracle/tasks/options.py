"""The inputs through which a setting reaches a target."""

from collections.abc import Callable
from typing import Any, NamedTuple

from detoracle.departures.variant import Variant
from detoracle.geometry import find_geometry


class TargetOption(NamedTuple):
    setting: str
    read: Callable[[Variant], Any]  # The value that a target is given.
    others: tuple[str, ...]  # The values of the setting that a check tries too,
    suits: Callable[[Variant], object] = lambda variant: True  # where the protocol says what they mean.

    def list_others(self, variant: Variant) -> list[str]:
        values = self.others if self.suits(variant) and self.setting not in variant.list_unsuited() else ()
        return [v for v in values if self.read(variant.set({self.setting: v})) != self.read(variant)]


def is_class_agnostic(variant: Variant) -> bool:
    return variant.value("labels") in ("unread", "merged")


def read_cap(variant: Variant) -> int | None:
    return variant.protocol.max_dets


def read_thresholds(variant: Variant) -> list[float]:
    return [*map(float, variant.protocol.iou_thresholds)]


def has_plain_classes(variant: Variant) -> bool:
    return not find_geometry(variant.protocol).has_coverage


# The other caps lie above AR10's. The other thresholds are exact in every floating-point type.
OPTIONS = {
    "max_dets": TargetOption("max_dets", read_cap, ("20", "300"), read_cap),
    "iou_thresholds": TargetOption("iou_thresholds", read_thresholds, ("0.25,0.5,0.75", "0.625")),
    "class_agnostic": TargetOption("labels", is_class_agnostic, ("unread",), has_plain_classes),
}
