"""The decision points, and what each protocol chooses."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf
from operator import ge, gt
from typing import Literal, NamedTuple

from . import curves, groups, masks, matching, overlap, poses, ranking
from .matching import Matches
from .overlap import Corners, Overlaps
from .scene import Detection, Object
from .sizes import SizeRange

Form = Literal["boxes", "federated", "masks", "poses", "maps"]  # What the input must hold.


class Figure(NamedTuple):
    kind: Literal["AP", "AR", "pixels"]
    size: str = "all"
    threshold: Fraction | None = None  # One IoU threshold, instead of the mean over all.
    cap: int | None = None  # For AR: a lower cap than the protocol's.
    frequency: str | None = None  # F4: only the classes of this frequency.


@dataclass(frozen=True, eq=False)
class Protocol:
    # Select and rank
    score_tie: Callable[[Sequence[Detection]], Sequence[Detection]]  # R2
    max_dets: int | None  # S2
    cap_scope: Callable[[Detection], Hashable]  # S2
    # Overlap
    pixel_offset: int  # B4
    measure: Callable[[Sequence[Detection], Sequence[Object], "Protocol"], Overlaps]
    overlap: Callable[[Corners, Corners], Fraction]  # O1
    crowd_overlap: Callable[[Corners, Corners], Fraction]  # O2
    nms_compare: Callable[[Fraction, Fraction], bool]  # N2
    # Match
    iou_thresholds: tuple[Fraction, ...]  # A4, in rising order
    iou_compare: Callable[[Fraction, Fraction], bool]  # M2
    preference: Callable[[dict[Object, Fraction]], dict[Object, Fraction]]  # M3, M6
    matching: Callable[[Overlaps, Set[Object], "Protocol"], Matches]  # M4
    candidates: Callable[[Iterable[Object], Set[Object]], Object | None]  # M5
    ignore_crowd: bool  # C1
    ignore_difficult: bool  # C2
    flag_priority: Callable[[Iterable[Object], Set[Object]], Iterable[Object]]  # C3
    flag_reusable: bool  # C4
    area_ranges: Mapping[str, SizeRange]  # Z1
    # Integrate and report
    integration: Callable[[curves.Curve], Fraction]  # P4, P5
    figures: Mapping[str, Figure]
    # Beyond plain boxes
    form: Form = "boxes"
    ignore_key: bool = False  # C5
    excuse_unverified: bool = False  # F1
    excuse_partial: bool = False  # F2
    excuse_empty: bool = False  # F3
    drop_empty_objects: bool = False  # F3
    flag_credit: bool = False  # G2
    scores_above: float = -inf  # G2: lower scores are not valid input.
    sigmas: tuple[float, ...] = ()  # K1
    ignore_unlabelled: bool = False  # K3
    iou_variant: Callable[[Corners, Corners], Fraction] | None = None  # V1 to V3, for the task iou
    decay: Callable[[Fraction, bool], float] | None = None  # V4, V5, for the task nms


COCO = Protocol(
    score_tie=ranking.by_image,
    max_dets=100,
    cap_scope=ranking.image_and_class,
    pixel_offset=0,
    measure=overlap.box_overlaps,
    overlap=overlap.iou,
    crowd_overlap=overlap.ioa,
    nms_compare=gt,
    iou_thresholds=tuple(Fraction(k, 100) for k in range(50, 100, 5)),
    iou_compare=ge,
    preference=matching.best_then_last,
    matching=matching.match,
    candidates=matching.first_free,
    ignore_crowd=True,
    ignore_difficult=False,
    flag_priority=matching.ignored_last,
    flag_reusable=True,
    area_ranges={
        "all": SizeRange(0, 10**10),
        "small": SizeRange(0, 32**2),
        "medium": SizeRange(32**2, 96**2),
        "large": SizeRange(96**2, 10**10),
    },
    integration=curves.HUNDRED_AND_ONE_POINT,
    figures={
        "AP": Figure("AP"),
        "AP50": Figure("AP", threshold=Fraction(1, 2)),
        "AP75": Figure("AP", threshold=Fraction(3, 4)),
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

VOC2010 = replace(
    COCO,
    score_tie=ranking.as_listed,
    max_dets=None,
    pixel_offset=1,
    iou_thresholds=(Fraction(1, 2),),
    preference=matching.best_then_first,
    candidates=matching.first_if_free,
    ignore_crowd=False,
    ignore_difficult=True,
    flag_priority=matching.ignored_alike,
    area_ranges={"all": SizeRange(0, inf)},
    integration=curves.all_point,
    figures={name: COCO.figures[name] for name in ("AP", "AP50")},
)

VOC2007 = replace(VOC2010, integration=curves.ELEVEN_POINT)

COCO_SEGM = replace(COCO, form="masks", measure=masks.MaskOverlaps())

COCO_KEYPOINTS = replace(
    COCO,
    form="poses",
    measure=poses.Similarities(),
    sigmas=poses.SIGMAS,
    ignore_unlabelled=True,
    max_dets=20,
    area_ranges={size: COCO.area_ranges[size] for size in ("all", "medium", "large")},
    figures={
        **{name: COCO.figures[name] for name in ("AP", "AP50", "AP75", "APm", "APl")},
        **{f"AR{end}": COCO.figures[f"AP{end}"]._replace(kind="AR") for end in ("", "50", "75", "m", "l")},
    },
)

LVIS = replace(
    COCO,
    form="federated",
    max_dets=300,
    cap_scope=ranking.image_alone,
    ignore_crowd=False,
    ignore_key=True,
    excuse_unverified=True,
    excuse_partial=True,
    excuse_empty=True,
    drop_empty_objects=True,
    figures={
        **{name: figure for name, figure in COCO.figures.items() if figure.kind == "AP"},
        **{f"AP{frequency}": Figure("AP", frequency=frequency) for frequency in "rcf"},
        "AR@300": Figure("AR"),
        **{f"{name}@300": COCO.figures[name] for name in ("ARs", "ARm", "ARl")},
    },
)

OPEN_IMAGES = replace(
    VOC2010,
    form="federated",
    score_tie=ranking.unspecified,
    max_dets=10_000,
    pixel_offset=0,
    matching=groups.match_then_groups,
    ignore_crowd=True,
    ignore_difficult=False,
    flag_credit=True,
    scores_above=0,
    excuse_unverified=True,
    excuse_empty=True,
)

# Nothing is ranked or matched here, so semantic.py reads none of the other fields.
MEAN_IOU = replace(COCO, form="maps", figures=dict.fromkeys(("mIoU", "pixel_accuracy"), Figure("pixels")))

PROTOCOLS = {
    "coco": COCO,
    "voc2007": VOC2007,
    "voc2010": VOC2010,
    "coco-segm": COCO_SEGM,
    "coco-keypoints": COCO_KEYPOINTS,
    "lvis": LVIS,
    "openimages": OPEN_IMAGES,
    "miou": MEAN_IOU,
}
