"""Settings for the size ranges."""

from collections.abc import Callable
from dataclasses import replace
from math import inf, nextafter

from detoracle.reference.boxes import Number
from detoracle.reference.protocols import COCO
from detoracle.rules.habits import matchers, sizes
from detoracle.rules.habits.inputs import changing, with_protocol
from detoracle.rules.numbers import fractions, number
from detoracle.rules.options import Job, Open, Option, Setting


def size_limits(text: str) -> Option:
    small, medium = (number(part, 0) for part in text.split(","))
    if small > medium:
        raise ValueError(text)
    says = f"Small ends at area {small:g}, and medium at {medium:g}."
    return Option(says, tune=sizes.with_limits({32**2: small, 96**2: medium}))


def size_thresholds(text: str) -> Option:
    pairs = [part.split(":") for part in text.split(",")]
    chosen = {size: fractions(threshold) for size, threshold in pairs}
    if not chosen.keys() <= COCO.area_ranges.keys():
        raise ValueError(text)

    def rewrite(job: Job, size: str) -> Job:
        return with_protocol(job, iou_thresholds=chosen.get(size, job.protocol.iou_thresholds))

    return Option(
        f"Size ranges have IoU thresholds of their own: {text}.", around=sizes.for_each_size(rewrite)
    )


def by_size(value: str, says: str, rewrite: sizes.ForSize) -> dict[str, Option]:
    """Code that splits by size may or may not treat "all" as one more range."""
    return {
        value: Option(says.format("the size range"), around=sizes.for_each_size(rewrite)),
        f"{value}-in-sizes": Option(
            says.format("small, medium or large"), around=sizes.for_each_size(rewrite, but="all")
        ),
    }


SIDES: dict[str, Callable[[Number, Number], Number]] = {
    "longer-side": max,
    "shorter-side": min,
    "height": lambda width, height: height,
}

SETTINGS = [
    Setting(
        "size_limits",
        "Z1",
        {"1024,9216": Option("Small ends at area 1024, and medium at 9216.")},
        Open("two rising areas", str, size_limits),
    ),
    Setting(
        "max_area",
        "Z1",
        {
            "own": Option("Areas above the protocol's largest are out of every range."),
            "excluded": Option(
                "An area of exactly 1e10 is out of every range.",
                tune=sizes.with_limits({10**10: nextafter(10**10, 0)}),
            ),
            "none-for-all": Option(
                "No area is too large for AP and AR, though large ends at 1e10.",
                tune=lambda p: replace(p, area_ranges={**p.area_ranges, "all": sizes.EVERY_SIZE}),
            ),
            "none": Option("No area is too large.", tune=sizes.with_limits({10**10: inf})),
        },
        Open(
            "an area",
            number,
            lambda a: Option(
                f"Areas above {a:g} are out of every range.", tune=sizes.with_limits({10**10: a, inf: a})
            ),
        ),
    ),
    Setting(
        "size_bounds",
        "Z1",
        {
            "closed": Option("A size range includes both its limits."),
            "lower": Option(
                "A size range excludes its upper limit.", tune=sizes.excluding(low=False, high=True)
            ),
            "upper": Option(
                "A size range excludes its lower limit.", tune=sizes.excluding(low=True, high=False)
            ),
            "open": Option(
                "A size range excludes both its limits.", tune=sizes.excluding(low=True, high=True)
            ),
        },
    ),
    Setting(
        "zero_area",
        "Z1",
        {
            "inside": Option("An area of 0 is small."),
            "outside": Option(
                "An area of 0 is out of every range.", tune=sizes.with_limits({0: nextafter(0, 1)})
            ),
        },
    ),
    Setting(
        "object_area",
        "Z2",
        {
            "field": Option("An object's size is its `area` field."),
            "box": Option(
                "An object's size is its box's area.",
                rewrite=changing(lambda o: o if o.area == -1 else replace(o, area=None), "objects"),
            ),
        },
    ),
    Setting(
        "size_measure",
        "Z2",
        {
            "area": Option("Size is an area."),
            **{
                name: Option(
                    f"Size is the square of a box's {name.replace('-', ' ')}.",
                    rewrite=sizes.measured_by(side),
                )
                for name, side in SIDES.items()
            },
        },
    ),
    Setting(
        "cap_sizes",
        "S2",
        {
            "all": Option("Detections of every size use places under the cap."),
            "inside": Option(
                "Only detections inside the size range use places under the cap.",
                around=sizes.for_each_size(sizes.capped_inside, but="all"),
            ),
        },
    ),
    Setting(
        "objects_outside",
        "Z3",
        {
            "ignored": Option("An object outside the size range is ignored, and absorbs one detection."),
            "reusable": Option(
                "An object outside the size range absorbs any number of detections.",
                matcher=matchers.wrapping(matchers.ignored_absorb_all),
            ),
            **by_size(
                "dropped", "Objects outside {} are dropped before matching.", sizes.dropping("objects")
            ),
            **by_size(
                "dropped-but-flagged",
                "Objects outside {} are dropped, but for flagged ones.",
                sizes.dropping("objects", spare_flagged=True),
            ),
        },
    ),
    Setting(
        "detections_outside",
        "Z4",
        {
            "ignored": Option("An unmatched detection outside the size range is ignored."),
            "counted-in-sizes": Option(
                "An unmatched detection outside small, medium or large is a false positive.",
                around=sizes.for_each_size(
                    lambda job, size: sizes.detections_inside(job, size, job.protocol.area_ranges["all"])
                ),
            ),
            "counted": Option(
                "An unmatched detection outside the size range is a false positive.",
                around=sizes.for_each_size(sizes.detections_inside),
            ),
            **by_size(
                "dropped", "Detections outside {} are dropped before the cap.", sizes.dropping("detections")
            ),
            **by_size(
                "dropped-after-cap",
                "Detections outside {} are dropped before matching.",
                sizes.after_cap(sizes.dropping("detections")),
            ),
        },
    ),
    Setting(
        "size_thresholds",
        "A4",
        {"none": Option("Every size range has the same IoU thresholds.")},
        Open("pairs such as small:0.3,large:0.7", str, size_thresholds),
    ),
]
