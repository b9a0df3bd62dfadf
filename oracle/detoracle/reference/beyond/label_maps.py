"""Semantic segmentation: every pixel has one true class and one predicted class."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from operator import attrgetter

from gmpy2 import mpq

from ...grouping import group_by
from ..curves import Figures, mean
from ..evaluate import Figure, Protocol
from ..protocols import VOC2010
from ..scene import Id, Image, Scene
from .masks import Mask, find_mask

LabelMap = list[list[Id | None]]  # By column. None is the ignore label.
Confusion = Mapping[tuple[Id | None, Id | None], int]  # Pixels, by true and predicted class.


def paint_map(image: Image, background: Id, patches: Iterable[tuple[Mask, Id | None]]) -> LabelMap:
    columns: LabelMap = [[background] * int(image.height or 0) for _ in range(int(image.width or 0))]
    for mask, label in patches:
        for x, top, bottom in mask.runs():
            columns[x][top:bottom] = [label] * (bottom - top)
    return columns


def paint_maps(scene: Scene) -> dict[Id, tuple[LabelMap, LabelMap]]:
    """Each image's true and predicted map: its boxes over the first class. A crowd is the ignore label."""
    objects = group_by(scene.objects, attrgetter("image"))
    detections = group_by(scene.detections, attrgetter("image"))
    background = min(scene.classes)
    return {
        key: (
            paint_map(
                image, background, ((find_mask(o), None if o.crowd else o.label) for o in objects[key])
            ),
            paint_map(image, background, ((find_mask(d), d.label) for d in detections[key])),
        )
        for key, image in sorted(scene.images.items())
    }


def find_confusions(scene: Scene) -> Mapping[Id, Confusion]:
    """Each image's pixel counts: those read from files, or else those of its painted maps."""
    if scene.confusions is not None:
        return dict(scene.confusions)
    maps = paint_maps(scene).items()
    return {key: Counter(zip(chain(*true), chain(*said), strict=True)) for key, (true, said) in maps}


def count_pixels(scene: Scene) -> Sequence[Counter[Id | None]]:
    """By class, the right, true and predicted pixels: (L2) of all images, but (L3) not the ignored."""
    right, true, predicted = (Counter[Id | None]() for _ in range(3))
    for table in find_confusions(scene).values():
        for (actual, said), count in table.items():
            if actual is not None:
                true[actual] += count
                predicted[said] += count
                right[actual] += count if actual == said else 0
    return right, true, predicted


def divide(part: int, whole: int) -> mpq | None:
    return mpq(part, whole) if whole else None


class LabelMaps(Protocol):
    """Nothing is ranked or matched here, so no box rule applies."""

    def evaluate(self, scene: Scene, score_threshold: float) -> tuple[Figures, dict[Id, Figures]]:
        """L1: each class's IoU, (L4) undefined if it is in neither map. L5: the share of right pixels."""
        right, true, predicted = count_pixels(scene)
        rows = {
            c: {
                "mIoU": divide(right[c], true[c] + predicted[c] - right[c]),
                "pixel_accuracy": divide(right[c], true[c]),
            }
            for c in scene.classes
        }
        overall = mean(row["mIoU"] for row in rows.values())
        return {"mIoU": overall, "pixel_accuracy": divide(right.total(), true.total())}, rows


MEAN_IOU = replace(
    LabelMaps(**vars(VOC2010)),
    geometry="maps",
    pixel_offset=0,
    figures={"mIoU": Figure("IoU"), "pixel_accuracy": Figure("accuracy")},
    unspecified=(),
)
