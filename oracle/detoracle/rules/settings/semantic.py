"""Settings for label maps."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from detoracle.reference.evaluate import Result, mean
from detoracle.reference.scene import Id
from detoracle.reference.semantic import confusions, totals
from detoracle.rules.habits.inputs import with_scene
from detoracle.rules.habits.means import POISON, Value, revalue
from detoracle.rules.options import Job, Option, Run, Setting


def counted(job: Job) -> Job:
    return with_scene(job, confusions=confusions(job.scene))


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
        result, true = run(job), totals(confusions(job.scene).values())[1]
        if "mIoU" in job.names:
            first, rows = min(job.scene.classes), result.per_class.items()
            revalue(result, "mIoU", {c: value(row["mIoU"], true[c], c == first) for c, row in rows})
        return result

    return Option(says, rewrite=counted, around=around)


def absent_as(says: str, instead: Fraction) -> Option:
    return revaluing(says, lambda iou, true, first: instead if iou is None else iou)


def over_images(says: str, classes_first: bool) -> Option:
    def around(run: Run, job: Job) -> Result:
        result = run(job)
        if "mIoU" in job.names:
            parts = [
                run(with_scene(job, confusions={i: table})) for i, table in confusions(job.scene).items()
            ]
            if classes_first:
                result.figures["mIoU"] = mean(part.figures["mIoU"] for part in parts)
            else:
                revalue(
                    result, "mIoU", {c: mean(p.per_class[c]["mIoU"] for p in parts) for c in result.per_class}
                )
        return result

    return Option(says, rewrite=counted, around=around)


def weighted(run: Run, job: Job) -> Result:
    result, true = run(job), totals(confusions(job.scene).values())[1]
    terms = [(true[c], row["mIoU"]) for c, row in result.per_class.items() if row["mIoU"] is not None]
    whole = sum(weight for weight, _ in terms)
    result.figures["mIoU"] = Fraction(sum(weight * iou for weight, iou in terms), whole) if whole else None
    return result


def by_class(run: Run, job: Job) -> Result:
    result = run(job)
    result.figures["pixel_accuracy"] = mean(row["pixel_accuracy"] for row in result.per_class.values())
    return result


def of_maps(name: str, rule: str, named: dict[str, Option]) -> Setting:
    return Setting(name, rule, named, only=("maps",))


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
            "images": over_images("mIoU is a mean over images, each scored alone.", classes_first=True),
            "images-per-class": over_images("A class's IoU is its mean over images.", classes_first=False),
            "weighted": Option(
                "Classes are weighted by their true pixels.", rewrite=counted, around=weighted
            ),
        },
    ),
    of_maps(
        "accuracy",
        "L5",
        {
            "pixels": Option("Pixel accuracy is the share of all pixels that are right."),
            "classes": Option("Pixel accuracy is a mean over classes.", around=by_class),
        },
    ),
]
