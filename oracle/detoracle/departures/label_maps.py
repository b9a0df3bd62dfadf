"""Other ways to score label maps."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import nan

from detoracle.reference.beyond.label_maps import count_pixels, find_confusions
from detoracle.reference.scene import Id, Scene

from .mean import Result, Value, average_again, average_by_class, average_images, weight_classes
from .setting import Inner, Option, Oracle, Setting, override, rewrite

MapSetting = partial(Setting, geometries=("maps",))


def relabel_ignored(says: str, find_label: Callable[[Id | None, Id], Id | None]) -> Option:
    """An option under which an ignored pixel's true class is find_label(predicted class, first class)."""

    def relabel(oracle: Oracle, scene: Scene) -> Scene:
        tables, first = {}, min(scene.classes)
        for image, table in find_confusions(scene).items():
            tables[image] = changed = Counter[tuple[Id | None, Id | None]]()
            for (actual, said), count in table.items():
                changed[find_label(said, first) if actual is None else actual, said] += count
        return replace(scene, confusions=tables)

    return rewrite(f"A pixel with the ignore label {says}.", relabel)


IGNORED_PIXELS = MapSetting(
    "ignored_pixels",
    "L3",
    {
        "removed": Option("A pixel with the ignore label counts for nothing."),
        "wrong": relabel_ignored("counts against the class predicted there", lambda said, first: "no class"),
        "right": relabel_ignored("counts as right", lambda said, first: said),
        "background": relabel_ignored("is of the first class", lambda said, first: first),
    },
)


def revalue_ious(says: str, value: Callable[[Value, int, bool], Value]) -> Option:
    """An option under which a class's IoU is value(IoU, its true pixels, whether it is the first class)."""

    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
        scene = replace(scene, confusions=find_confusions(scene))
        _, rows = result = inner(oracle, scene, least_score)
        true, first = count_pixels(scene)[1], min(scene.classes)
        return average_again(
            result, {"mIoU": {c: value(row["mIoU"], true[c], c == first) for c, row in rows.items()}}
        )

    return override(says, evaluate=evaluate)


PIXEL_OVERLAP = MapSetting(
    "pixel_overlap",
    "L1",
    {
        "iou": Option("A class's figure is its IoU."),
        "dice": revalue_ious(
            "A class's figure is its Dice coefficient.", lambda iou, *_: iou and 2 * iou / (1 + iou)
        ),
    },
)


def count_absent(says: str, instead: Value) -> Option:
    return revalue_ious(
        f"A class that is in neither map {says}.", lambda iou, *_: instead if iou is None else iou
    )


ABSENT_CLASSES = MapSetting(
    "absent_classes",
    "L4",
    {
        "skipped": Option("A class that is in neither map leaves the mean."),
        "zero": count_absent("counts as 0", 0),
        "one": count_absent("counts as 1", 1),
        "nan": count_absent("makes the mean undefined", nan),
        "skipped-if-untrue": revalue_ious(
            "A class without true pixels leaves the mean, even if it is predicted.",
            lambda iou, true, first: iou if true else None,
        ),
    },
)

BACKGROUND = MapSetting(
    "background",
    "L1",
    {
        "counted": Option("The first class is in the mean like any other."),
        "excluded": revalue_ious(
            "The first class leaves the mean.", lambda iou, true, first: None if first else iou
        ),
    },
)

PIXEL_MEAN = MapSetting(
    "pixel_mean",
    "L2",
    {
        "classes": Option("Pixels are summed over all images, and every class has the same weight."),
        "images": average_images("mIoU is a mean over images, each scored alone.", classes_first=True),
        "images-per-class": average_images("A class's IoU is its mean over images.", classes_first=False),
        "weighted": weight_classes(
            "Classes are weighted by their true pixels.", lambda oracle, scene, size: count_pixels(scene)[1]
        ),
    },
)

ACCURACY = MapSetting(
    "accuracy",
    "L5",
    {
        "pixels": Option("Pixel accuracy is the share of all pixels that are right."),
        "classes": average_by_class("Pixel accuracy is a mean over classes.", "pixel_accuracy"),
    },
)

SETTINGS = [IGNORED_PIXELS, PIXEL_OVERLAP, ABSENT_CLASSES, BACKGROUND, PIXEL_MEAN, ACCURACY]
