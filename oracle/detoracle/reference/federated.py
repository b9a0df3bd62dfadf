"""Data sets in which nobody looked for every class in every image."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .scene import Coverage, Detection, Id, Object, Scene
from .sizes import areas

if TYPE_CHECKING:
    from .protocols import Figure, Protocol


def existing(objects: Sequence[Object], protocol: Protocol) -> Sequence[Object]:
    """F3: an object without area is removed."""
    if not protocol.drop_empty_objects:
        return objects
    return [obj for obj, area in zip(objects, areas(objects, protocol), strict=True) if area]


def excuses(
    detections: Sequence[Detection], objects: Sequence[Object], coverage: Coverage | None, protocol: Protocol
) -> dict[int, str]:
    """By rank, the detections of one class that cost nothing if they take no object, each with its rule."""
    if not (protocol.excuse_empty or protocol.excuse_unverified or protocol.excuse_partial):
        return {}
    with_objects, found = {obj.image for obj in objects}, {}
    for rank, d in enumerate(detections):
        cell = d.image, d.label
        unverified = coverage and d.image not in with_objects and cell not in coverage.negative
        if protocol.excuse_empty and not (d.box.width and d.box.height):
            found[rank] = "F3"
        elif protocol.excuse_unverified and unverified:
            found[rank] = "F1"
        elif protocol.excuse_partial and coverage and cell in coverage.partial:
            found[rank] = "F2"
    return found


def frequency(scene: Scene, label: Id) -> str:
    """F4: a class is rare, common or frequent as its category says, whatever its number of objects."""
    return scene.coverage.frequencies.get(label, "f") if scene.coverage else "f"


def takes_part(label: Id, figure: Figure, scene: Scene) -> bool:
    """F4: a figure for one frequency leaves out the classes of the others."""
    return figure.frequency is None or figure.frequency == frequency(scene, label)
