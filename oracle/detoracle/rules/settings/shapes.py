"""Settings for masks and poses. They come first, since they change the measure that others wrap."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from detoracle.reference import masks, poses
from detoracle.reference.protocols import Protocol
from detoracle.reference.scene import Detection, Object
from detoracle.rules.habits.inputs import changing, keeping
from detoracle.rules.numbers import number
from detoracle.rules.options import Open, Option, Setting, choose

MOST_KEYPOINTS = 1000


def measuring(says: str, **fields: Any) -> Option:
    def tune(protocol: Protocol) -> Protocol:
        measure: Any = protocol.measure
        return replace(protocol, measure=replace(measure, **fields))

    return Option(says, tune=tune)


def sigmas(text: str) -> Option:
    values = tuple(number(part, 1e-6, 1000) for part in text.split(","))
    if len(values) > MOST_KEYPOINTS:
        raise ValueError(text)
    return choose(f"The {len(values)} keypoints have the sigmas {text}.", sigmas=values)


def box_area(obj: Object) -> float:
    return float(obj.box.area)


def sized_by_shape(d: Detection) -> Detection:
    return replace(d, area=d.shape.area) if d.shape else d


def sized_by_box(d: Detection) -> Detection:
    return replace(d, box=d.shape.bounds, area=None) if d.shape and d.area is not None else d


SETTINGS = [
    Setting(
        "mask_overlap",
        "I1",
        {
            "iou": Option("Overlap is the pixels in both masks over the pixels in either."),
            "boxes": measuring(
                "Overlap is that of the boxes around the masks.",
                mask=lambda thing: masks.filled(masks.mask_of(thing).bounds),
            ),
            "dice": measuring(
                "Overlap is the masks' Dice coefficient.", whole=lambda d, o, _: Fraction(d + o, 2)
            ),
            "iomin": measuring("Overlap is over the smaller mask.", whole=lambda d, o, _: min(d, o)),
            "iosum": measuring("The union counts the shared pixels twice.", whole=lambda d, o, _: d + o),
        },
        only=("masks",),
    ),
    Setting(
        "mask_crowd_overlap",
        "I2",
        {
            "ioa": Option("Overlap with a crowd is over the detection's pixels."),
            "iou": measuring("Overlap with a crowd is plain mask IoU.", whole_on_crowd=masks.union),
            "iog": measuring(
                "Overlap with a crowd is over the crowd's pixels.", whole_on_crowd=lambda d, o, _: o
            ),
        },
        only=("masks",),
    ),
    Setting(
        "detection_area",
        "I3",
        {
            "given": Option("A detection's size is its `bbox`'s if the results have one, else its shape's."),
            "shape": Option(
                "A detection's size is its shape's, even beside a `bbox`.",
                rewrite=changing(sized_by_shape, "detections"),
            ),
        },
        only=("masks", "poses"),
    ),
    Setting(
        "mask_area",
        "I3",
        {
            "pixels": Option("Without a `bbox`, a detection's size is its number of pixels."),
            "box": Option(
                "Without a `bbox`, a detection's size is that of the box around its mask.",
                rewrite=changing(sized_by_box, "detections"),
            ),
        },
        only=("masks",),
    ),
    Setting(
        "sigmas",
        "K1",
        {"coco": Option("The 17 keypoints have COCO's sigmas.")},
        Open("one number a keypoint, such as 0.05,0.1", str, sigmas),
        only=("poses",),
    ),
    Setting(
        "oks_area",
        "K1",
        {
            "field": Option("OKS scales by the object's `area` field."),
            "box": measuring("OKS scales by the area of the object's box.", area=box_area),
            "0.53-box": measuring(
                "OKS scales by 0.53 of the area of the object's box.", area=lambda obj: 0.53 * box_area(obj)
            ),
        },
        only=("poses",),
    ),
    Setting(
        "oks_spread",
        "K1",
        {
            "two-sigma": Option("The exponent of OKS is d^2 / (2 * area * (2 * sigma)^2)."),
            "sigma": measuring("The exponent of OKS is d^2 / (2 * area * sigma^2).", spread=1),
            "no-half": measuring("The exponent of OKS is d^2 / (area * (2 * sigma)^2).", spread=2**0.5),
        },
        only=("poses",),
    ),
    Setting(
        "oks_keypoints",
        "K2",
        {
            "labelled": Option("OKS is a mean over the labelled keypoints, hidden or visible."),
            "visible": measuring("OKS is a mean over the visible keypoints.", least_visibility=2),
            "all": measuring("OKS is a mean over all keypoints, labelled or not.", least_visibility=0),
        },
        only=("poses",),
    ),
    Setting(
        "unlabelled_poses",
        "K3",
        {
            "ignored": Option("An object without labelled keypoints is ignored, and absorbs one detection."),
            "ordinary": choose(
                "An object without labelled keypoints is to be found.", ignore_unlabelled=False
            ),
            "dropped": Option(
                "Objects without labelled keypoints are dropped.",
                rewrite=keeping(lambda obj: not poses.is_unlabelled(obj), "objects"),
            ),
        },
        only=("poses",),
    ),
]
