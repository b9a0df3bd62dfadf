"""Settings for the means."""

from dataclasses import replace
from fractions import Fraction
from math import inf
from operator import attrgetter

from detoracle.reference.protocols import Protocol
from detoracle.rules.habits import inputs, means, sizes
from detoracle.rules.habits.means import POISON
from detoracle.rules.numbers import decimal, number, whole
from detoracle.rules.options import Job, Open, Option, Setting


def recall_caps(text: str) -> Option:
    caps = dict(zip(("AR1", "AR10"), map(whole, text.split(",")), strict=True))

    def tune(protocol: Protocol) -> Protocol:
        figures = {name: f._replace(cap=caps.get(name, f.cap)) for name, f in protocol.figures.items()}
        return replace(protocol, figures=figures)

    return Option(f"AR1 and AR10 use the best {caps['AR1']} and {caps['AR10']} detections.", tune=tune)


def class_weights(text: str) -> Option:
    parts = [part.rpartition(":") for part in text.split(",")]
    weights = {name: decimal(number(weight, 0)) for name, _, weight in parts}
    if "" in weights:
        raise ValueError(text)
    return Option(f"The mean weights classes: {text}, and the rest 1.", around=means.named_weights(weights))


def recall_at_lowest(protocol: Protocol) -> Protocol:
    lowest = protocol.iou_thresholds[0]
    figures = {
        name: f._replace(threshold=lowest) if f.kind == "AR" else f for name, f in protocol.figures.items()
    }
    return replace(protocol, figures=figures)


def with_cap(job: Job, cap: int | None) -> Job:
    lower = cap and cap < (job.protocol.max_dets or inf)
    return inputs.with_protocol(job, max_dets=cap) if lower else job


SETTINGS = [
    Setting(
        "recall_caps",
        "A5",
        {"1,10": Option("AR1 and AR10 use the best 1 and 10 detections.")},
        Open("two counts", str, recall_caps),
    ),
    Setting(
        "recall_thresholds",
        "A5",
        {
            "all": Option("AR is a mean over all IoU thresholds."),
            "lowest": Option("AR is the recall at the lowest IoU threshold alone.", tune=recall_at_lowest),
        },
    ),
    Setting(
        "recall_matching",
        "A5",
        {
            "shared": Option("AR1 and AR10 count the best detections' hits in the one matching."),
            "own": Option(
                "AR1 and AR10 each match their own detections afresh.",
                around=sizes.in_parts(attrgetter("cap"), with_cap),
            ),
            "as-listed": Option(
                "AR1 and AR10 each match the detections listed first.",
                around=sizes.in_parts(
                    attrgetter("cap"),
                    lambda job, cap: inputs.capped_as_listed(with_cap(job, cap)) if cap else job,
                ),
            ),
        },
    ),
    Setting(
        "class_without_objects",
        "A2",
        {
            "skipped": Option("A class without objects leaves the mean."),
            "zero": Option("A class without objects counts as 0.", around=means.without_objects(0, 0)),
            "zero-if-detected": Option(
                "A class without objects counts as 0 if it has detections.",
                around=means.without_objects(0, None),
            ),
            "zero-if-undetected": Option(
                "A class without objects counts as 0 unless it has detections.",
                around=means.without_objects(None, 0),
            ),
            "one": Option("A class without objects counts as 1.", around=means.without_objects(1, 1)),
            "one-or-zero": Option(
                "A class without objects counts as 1, or 0 if it has detections.",
                around=means.without_objects(0, 1),
            ),
            "minus-one": Option(
                "A class without objects counts as -1.", around=means.without_objects(-1, -1)
            ),
            "nan": Option(
                "A class without objects makes the mean undefined.",
                around=means.without_objects(POISON, POISON),
            ),
            "nan-or-zero": Option(
                "A class without objects counts as 0, or with detections makes the mean undefined.",
                around=means.without_objects(POISON, 0),
            ),
        },
    ),
    Setting(
        "class_without_detections",
        "A3",
        {
            "zero": Option("A class without detections counts as 0."),
            "skipped": Option(
                "A class without detections leaves the mean.", around=means.without_detections(None)
            ),
            "minus-one": Option(
                "A class without detections counts as -1.", around=means.without_detections(Fraction(-1))
            ),
        },
    ),
    Setting(
        "class_all_ignored",
        "A3",
        {
            "zero": Option("A class whose detections are all ignored counts as 0."),
            "nan": Option(
                "A class whose detections are all ignored makes the mean undefined.",
                around=means.poisoned_if_all_ignored,
            ),
        },
    ),
    Setting(
        "mean",
        "A1",
        {
            "classes": Option("Every class has the same weight."),
            "weighted": Option(
                "Classes are weighted by their number of objects.", around=means.weighted(means.object_counts)
            ),
            "pooled": Option("All classes share one curve.", around=means.pooled(ties_by_class=False)),
            "pooled-by-class": Option(
                "All classes share one curve, with tied scores by class.",
                around=means.pooled(ties_by_class=True),
            ),
            "images": Option(
                "Each image is scored alone, and the images are averaged.",
                around=means.over_images(classes_first=True),
            ),
            "images-per-class": Option(
                "A class's figure is its mean over images, each scored alone.",
                around=means.over_images(classes_first=False),
            ),
        },
    ),
    Setting(
        "class_weights",
        "A1",
        {"none": Option("Every class has the same weight.")},
        Open("pairs such as cat:2,dog:0.5", str, class_weights),
    ),
    Setting(
        "ratios",
        "P1",
        {
            "summed": Option("Precision, recall and F1 come from the counts over all classes."),
            "by-class": Option(
                "Precision, recall and F1 are means over classes.", around=means.by_class(*means.RATIOS)
            ),
        },
    ),
    Setting(
        "undefined",
        "A6",
        {
            "undefined": Option("An AP or AR with nothing to average is undefined."),
            "zero": Option(
                "An AP or AR with nothing to average is 0.", around=means.undefined_as(0, means.averaged)
            ),
            "one": Option(
                "An AP or AR with nothing to average is 1.", around=means.undefined_as(1, means.averaged)
            ),
        },
    ),
    Setting(
        "undefined_ratio",
        "A6",
        {
            "undefined": Option("Precision, recall or F1 of nothing is undefined."),
            "zero": Option(
                "Precision, recall or F1 of nothing is 0.",
                around=means.undefined_as(0, lambda job: means.RATIOS),
            ),
            "one": Option(
                "Precision, recall or F1 of nothing is 1.",
                around=means.undefined_as(1, lambda job: means.RATIOS),
            ),
        },
    ),
]
