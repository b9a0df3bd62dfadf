"""Settings for label maps."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from detoracle.reference.evaluate import Result
from detoracle.reference.scene import Id
from detoracle.reference.semantic import confusions, totals
from detoracle.rules.habits import means
from detoracle.rules.habits.inputs import with_scene
from detoracle.rules.habits.means import POISON, Value, revalue
from detoracle.rules.options import Around, Job, Option, Run, Setting


def counted(job: Job) -> Job:
    return with_scene(job, confusions=confusions(job.scene))


def true_pixels(job: Job, size: str = "all") -> Counter[Any]:
    return totals(confusions(job.scene).values())[1]


def relabelling(says: str, change: Callable[[Id | None, Id | None, Id], Id | None]) -> Option:
    """A pixel's true class becomes change(true, predicted, background)."""

    def rewrite(job: Job) -> Job:
        tables, background = {}, min(job.scene.classes)
        for image, table in confusions(job.scene).items():
            tables[image] = changed = Counter[tuple[Id | None, Id | None]]()
            for (actual, said), count in table.items():
                changed[change(actual, said, background), said] += count
        return with_scene(job, confusions=tables)

    return Option(says, rewrite=rewrite)


def revaluing(says: str, value: Callable[[Value, int, bool], Value]) -> Option:
    """A class's IoU becomes value(IoU, its true pixels, whether it is the first class) before the mean."""

    def around(run: Run, job: Job) -> Result:
        result, true = run(job), true_pixels(job)
        if "mIoU" in job.names:
            first, rows = min(job.scene.classes), result.per_class.items()
            revalue(result, "mIoU", {c: value(row["mIoU"], true[c], c == first) for c, row in rows})
        return result

    return averaging(says, around)


def absent_as(says: str, instead: Fraction) -> Option:
    return revaluing(says, lambda iou, true, first: instead if iou is None else iou)


def averaging(says: str, around: Around) -> Option:
    return Option(says, rewrite=counted, around=around)


of_maps = partial(Setting, only=("maps",))

SETTINGS = [
    of_maps(
        "ignored_pixels",
        "L3",
        {
            "removed": Option("A pixel with the ignore label counts for nothing."),
            "wrong": relabelling(
                "A pixel with the ignore label counts against the class predicted there.",
                lambda actual, said, first: "" if actual is None else actual,
            ),
            "right": relabelling(
                "A pixel with the ignore label counts as right.",
                lambda actual, said, first: said if actual is None else actual,
            ),
            "background": relabelling(
                "A pixel with the ignore label is of the first class.",
                lambda actual, said, first: first if actual is None else actual,
            ),
        },
    ),
    of_maps(
        "pixel_overlap",
        "L1",
        {
            "iou": Option("A class's figure is its IoU."),
            "dice": revaluing(
                "A class's figure is its Dice coefficient.",
                lambda iou, true, first: iou and 2 * iou / (1 + iou),
            ),
        },
    ),
    of_maps(
        "absent_classes",
        "L4",
        {
            "skipped": Option("A class that is in neither map leaves the mean."),
            "zero": absent_as("A class that is in neither map counts as 0.", Fraction(0)),
            "one": absent_as("A class that is in neither map counts as 1.", Fraction(1)),
            "nan": absent_as("A class that is in neither map makes the mean undefined.", POISON),
            "skipped-if-untrue": revaluing(
                "A class without true pixels leaves the mean, even if it is predicted.",
                lambda iou, true, first: iou if true else None,
            ),
        },
    ),
    of_maps(
        "background",
        "L1",
        {
            "counted": Option("The first class is in the mean like any other."),
            "excluded": revaluing(
                "The first class leaves the mean.", lambda iou, true, first: None if first else iou
            ),
        },
    ),
    of_maps(
        "pixel_mean",
        "L2",
        {
            "classes": Option("Pixels are summed over all images, and every class has the same weight."),
            "images": averaging(
                "mIoU is a mean over images, each scored alone.", means.over_images(classes_first=True)
            ),
            "images-per-class": averaging(
                "A class's IoU is its mean over images.", means.over_images(classes_first=False)
            ),
            "weighted": averaging("Classes are weighted by their true pixels.", means.weighted(true_pixels)),
        },
    ),
    of_maps(
        "accuracy",
        "L5",
        {
            "pixels": Option("Pixel accuracy is the share of all pixels that are right."),
            "classes": Option(
                "Pixel accuracy is a mean over classes.", around=means.by_class("pixel_accuracy")
            ),
        },
    ),
]
