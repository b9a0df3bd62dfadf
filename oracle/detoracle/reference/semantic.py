"""Semantic segmentation: every pixel has one true class and one predicted class."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

from .curves import ratio
from .evaluate import Result, mean
from .masks import mask_of
from .scene import Confusion, Id, Image, Scene, grouped
from .shapes import Mask

Map = list[list[Id | None]]  # By column. None is the ignore label.


def painted(image: Image, background: Id, patches: Iterable[tuple[Mask, Id | None]]) -> Map:
    columns: Map = [[background] * int(image.height or 0) for _ in range(int(image.width or 0))]
    for mask, label in patches:
        for x, top, bottom in mask.runs():
            columns[x][top:bottom] = [label] * (bottom - top)
    return columns


def maps(scene: Scene) -> dict[Id, tuple[Map, Map]]:
    """A case paints its true and predicted maps over its first class. A crowd paints the ignore label."""
    objects, detections = (
        grouped(scene.objects, lambda o: o.image),
        grouped(scene.detections, lambda d: d.image),
    )
    background = min(scene.classes)
    return {
        key: (
            painted(image, background, ((mask_of(o), None if o.crowd else o.label) for o in objects[key])),
            painted(image, background, ((mask_of(d), d.label) for d in detections[key])),
        )
        for key, image in sorted(scene.images.items())
    }


def confusions(scene: Scene) -> Mapping[Id, Confusion]:
    if scene.confusions is not None:
        return scene.confusions
    return {key: Counter(zip(chain(*a), chain(*b), strict=True)) for key, (a, b) in maps(scene).items()}


def totals(tables: Iterable[Confusion]) -> Sequence[Counter[Id | None]]:
    """By class, the right, true and predicted pixels: (L2) of all images, but (L3) not the ignored."""
    right, true, predicted = (Counter[Id | None]() for _ in range(3))
    for table in tables:
        for (actual, said), count in table.items():
            if actual is not None:
                true[actual] += count
                predicted[said] += count
                right[actual] += count * (actual == said)
    return right, true, predicted


def evaluate(scene: Scene, names: Collection[str]) -> Result:
    """L1: each class's IoU, (L4) undefined if it is in neither map. L5: the share of right pixels."""
    right, true, predicted = totals(confusions(scene).values())
    per_class = {
        c: {
            "mIoU": ratio(right[c], true[c] + predicted[c] - right[c]),
            "pixel_accuracy": ratio(right[c], true[c]),
        }
        for c in scene.classes
    }
    overall = {
        "mIoU": mean(row["mIoU"] for row in per_class.values()),
        "pixel_accuracy": ratio(right.total(), true.total()),
    }
    return Result({name: value for name, value in overall.items() if name in names}, per_class)
