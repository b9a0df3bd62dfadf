"""Settings for the variants of IoU and NMS."""

from fractions import Fraction

from detoracle.reference import variants
from detoracle.rules.numbers import number
from detoracle.rules.options import Open, Option, Setting, choose


def hard(overlap: Fraction, past_threshold: bool) -> float:
    return 0 if past_threshold else 1


def gaussian(text: str) -> Option:
    kind, _, rest = text.partition(":")
    if kind != "gaussian":
        raise ValueError(text)
    sigma = number(rest, 1e-6, 1e6)
    return choose(
        f"An overlap multiplies a score by exp(-IoU^2 / {sigma:g}).", decay=variants.Gaussian(sigma)
    )


SETTINGS = [
    Setting(
        "iou_variant",
        "V1",
        {
            "iou": choose("An IoU function returns the overlap alone.", iou_variant=None),
            "giou": choose("An IoU function returns GIoU.", iou_variant=variants.giou),
            "diou": choose("An IoU function returns DIoU.", iou_variant=variants.diou),
            "ciou": choose("An IoU function returns CIoU.", iou_variant=variants.ciou),
        },
        tasks=("iou",),
        only=("boxes",),
    ),
    Setting(
        "soft_nms",
        "V4",
        {
            "none": choose("NMS drops boxes, and returns those that stay.", decay=None),
            "linear": choose(
                "An overlap past the threshold multiplies a score by 1 - IoU.", decay=variants.linear
            ),
            "gaussian": gaussian("gaussian:0.5"),
            "hard": choose("An overlap past the threshold sets a score to 0.", decay=hard),
        },
        Open(
            "gaussian:SIGMA", str, gaussian, ("gaussian:0.1", "gaussian:0.25", "gaussian:0.3", "gaussian:1")
        ),
        tasks=("nms",),
        only=("boxes",),
    ),
]
