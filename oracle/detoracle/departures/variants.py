"""The variants of IoU and NMS."""

from functools import partial

from detoracle.reference.beyond import variants

from .numbers import parse_number
from .setting import FreeValue, Option, Setting, choose

IOU_VARIANT = Setting(
    "iou_variant",
    "V1",
    {
        "iou": choose("An IoU function returns the overlap alone.", iou_variant=None),
        "giou": choose("An IoU function returns GIoU.", iou_variant=variants.measure_giou),
        "diou": choose("An IoU function returns DIoU.", iou_variant=variants.measure_diou),
        "ciou": choose("An IoU function returns CIoU.", iou_variant=variants.measure_ciou),
    },
    tasks=("iou",),
    geometries=("boxes",),
)


def use_gaussian(text: str) -> Option:
    kind, _, rest = text.partition(":")
    if kind != "gaussian":
        raise ValueError(text)
    sigma = parse_number(rest, 1e-6, 1e6)
    says = f"An overlap multiplies a score by exp(-IoU^2 / {sigma:g})."
    return choose(says, decay=partial(variants.decay_by_gaussian, sigma))


SOFT_NMS = Setting(
    "soft_nms",
    "V4",
    {
        "none": choose("NMS drops boxes, and returns those that stay.", decay=None),
        "linear": choose(
            "An overlap past the threshold multiplies a score by 1 - IoU.", decay=variants.decay_linearly
        ),
        "gaussian": use_gaussian("gaussian:0.5"),
        "hard": choose(
            "An overlap past the threshold sets a score to 0.",
            decay=lambda overlap, too_much: 0 if too_much else 1,
        ),
    },
    FreeValue(
        "gaussian:SIGMA", str, use_gaussian, ("gaussian:0.1", "gaussian:0.25", "gaussian:0.3", "gaussian:1")
    ),
    tasks=("nms",),
    geometries=("boxes",),
)

SETTINGS = [IOU_VARIANT, SOFT_NMS]
