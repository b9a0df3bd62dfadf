"""What COCO and VOC choose, wherever they differ."""

from dataclasses import replace
from math import inf

from gmpy2 import mpq

from .curves import Grid, integrate_all_points
from .evaluate import Figure, Protocol

COCO = Protocol(
    pixel_offset=0,
    score_tie="image",
    max_dets=100,
    iou_thresholds=tuple(mpq(k, 100) for k in range(50, 100, 5)),  # A4; M2: exact decimals.
    second_choice=True,
    last_of_equals=True,
    knows_crowds=True,
    knows_difficult=False,
    ignored_last=True,
    # Z1: the ranges of area. P4: 101 recall points. P5: ten of them are strict.
    size_ranges={"all": (0, 10**10), "small": (0, 32**2), "medium": (32**2, 96**2), "large": (96**2, 10**10)},
    integration=Grid(range(101), 100, strict=frozenset({35, 41, 47, 57, 69, 70, 82, 83, 94, 95})),
    figures={
        "AP": Figure("AP"),
        "AP50": Figure("AP", threshold=mpq(1, 2)),
        "AP75": Figure("AP", threshold=mpq(3, 4)),
        "APs": Figure("AP", "small"),
        "APm": Figure("AP", "medium"),
        "APl": Figure("AP", "large"),
        "AR1": Figure("AR", cap=1),
        "AR10": Figure("AR", cap=10),
        "AR100": Figure("AR"),
        "ARs": Figure("AR", "small"),
        "ARm": Figure("AR", "medium"),
        "ARl": Figure("AR", "large"),
    },
)

VOC2010 = Protocol(
    pixel_offset=1,
    score_tie="input",
    iou_thresholds=(mpq(1, 2),),
    second_choice=False,
    last_of_equals=False,
    knows_crowds=False,
    knows_difficult=True,
    ignored_last=False,
    size_ranges={"all": (0, inf)},
    integration=integrate_all_points,
    figures={"AP": Figure("AP"), "AP50": Figure("AP", threshold=mpq(1, 2))},
    unspecified=("A2", "P5"),  # A check accepts any known answer to these two.
)

VOC2007 = replace(VOC2010, integration=Grid(range(11), 10, strict=frozenset({3, 6, 7})), hazards=("H5",))
