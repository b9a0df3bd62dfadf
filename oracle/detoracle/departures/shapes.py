"""Other ways to measure masks and keypoints."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from typing import Any

from gmpy2 import mpq

from detoracle.reference.beyond.keypoints import Keypoints, is_unlabelled
from detoracle.reference.beyond.masks import COCO_SEGM, fill_box
from detoracle.reference.matching import Ignored
from detoracle.reference.scene import Detection, Object

from .numbers import parse_number
from .overlap import divide_by, use_formula
from .rewrites import change_each, keep_if
from .setting import FreeValue, Inner, Option, Oracle, Setting, choose, override, rewrite

MOST_KEYPOINTS = 1000


MASK_OVERLAP = Setting(
    "mask_overlap",
    "I1",
    {
        "iou": Option("Overlap is the pixels in both masks over the pixels in either."),
        "boxes": override(
            "Overlap is that of the boxes around the masks.",
            find_region=lambda inner, oracle, thing: fill_box(inner(oracle, thing).bounds),
        ),
        "dice": use_formula("Overlap is the masks' Dice coefficient.", lambda d, o: mpq(d + o, 2)),
        "iomin": use_formula("Overlap is over the smaller mask.", min),
        "iosum": use_formula("The union counts the shared pixels twice.", lambda d, o: d + o),
    },
    geometries=("masks",),
)

MASK_CROWD_OVERLAP = Setting(
    "mask_crowd_overlap",
    "I2",
    {
        "ioa": Option("Overlap with a crowd is over the detection's pixels."),
        "iou": override(
            "Overlap with a crowd is plain mask IoU.",
            measure_on_crowd=lambda _, oracle, a, b: COCO_SEGM.measure_iou(a, b),
        ),
        "iog": override(
            "Overlap with a crowd is over the crowd's pixels.", measure_on_crowd=divide_by(lambda d, o: o)
        ),
    },
    geometries=("masks",),
)

DETECTION_AREA = Setting(
    "detection_area",
    "I3",
    {
        "given": Option("A detection's size is its `bbox`'s if the results have one, else its shape's."),
        "shape": rewrite(
            "A detection's size is its shape's, even beside a `bbox`.",
            change_each(lambda d: replace(d, area=d.shape.area) if d.shape else d, "detections"),
        ),
    },
    geometries=("masks", "poses"),
)


def size_by_bounds(d: Detection) -> Detection:
    return replace(d, box=d.shape.bounds, area=None) if d.shape and d.area is not None else d


MASK_AREA = Setting(
    "mask_area",
    "I3",
    {
        "pixels": Option("Without a `bbox`, a detection's size is its number of pixels."),
        "box": rewrite(
            "Without a `bbox`, a detection's size is that of the box around its mask.",
            change_each(size_by_bounds, "detections"),
        ),
    },
    geometries=("masks",),
)


def set_sigmas(text: str) -> Option:
    values = tuple(parse_number(part, 1e-6, 1000) for part in text.split(","))
    if len(values) > MOST_KEYPOINTS:
        raise ValueError(text)
    return choose(f"The {len(values)} keypoints have the sigmas {text}.", sigmas=values)


SIGMAS = Setting(
    "sigmas",
    "K1",
    {"coco": Option("The 17 keypoints have COCO's sigmas.")},
    FreeValue("one number a keypoint, such as 0.05,0.1", str, set_sigmas),
    geometries=("poses",),
)


def measure_as(says: str, change: Callable[[Object], Object]) -> Option:
    """An option under which OKS is taken with a changed copy of each object."""

    def find_region(inner: Inner, oracle: Oracle, thing: Object | Detection) -> Any:
        region = inner(oracle, thing)
        return change(region) if isinstance(region, Object) else region

    return override(says, find_region=find_region)


OKS_AREA = Setting(
    "oks_area",
    "K1",
    {
        "field": Option("OKS scales by the object's `area` field."),
        "box": measure_as("OKS scales by the area of the object's box.", lambda o: replace(o, area=None)),
        "0.53-box": measure_as(
            "OKS scales by 0.53 of the area of the object's box.",
            lambda o: replace(o, area=0.53 * float(o.box.area)),
        ),
    },
    geometries=("poses",),
)


def scale_sigmas(says: str, factor: float) -> Option:
    def measure_overlaps(inner: Inner, oracle: Keypoints, *sides: Any) -> Any:
        return inner(replace(oracle, sigmas=tuple(factor * sigma for sigma in oracle.sigmas)), *sides)

    return override(says, measure_overlaps=measure_overlaps)


OKS_SPREAD = Setting(
    "oks_spread",
    "K1",
    {
        "two-sigma": Option("The exponent of OKS is d^2 / (2 * area * (2 * sigma)^2)."),
        "sigma": scale_sigmas("The exponent of OKS is d^2 / (2 * area * sigma^2).", 1 / 2),
        "no-half": scale_sigmas("The exponent of OKS is d^2 / (area * (2 * sigma)^2).", 2**0.5 / 2),
    },
    geometries=("poses",),
)


def count_keypoints(says: str, least_visibility: int) -> Option:
    def change(obj: Object) -> Object:
        counted = tuple(visibility >= least_visibility for visibility in obj.shape.visibilities)
        return replace(obj, shape=obj.shape._replace(visibilities=counted))

    return measure_as(says, change)


OKS_KEYPOINTS = Setting(
    "oks_keypoints",
    "K2",
    {
        "labelled": Option("OKS is a mean over the labelled keypoints, hidden or visible."),
        "visible": count_keypoints("OKS is a mean over the visible keypoints.", least_visibility=2),
        "all": count_keypoints("OKS is a mean over all keypoints, labelled or not.", least_visibility=0),
    },
    geometries=("poses",),
)


def count_unlabelled(
    inner: Inner, oracle: Oracle, objects: Sequence[Object], outside: Set[Object]
) -> Ignored:
    ignored = inner(oracle, objects, outside).items()
    return {o: "Z3" if rule == "K3" else rule for o, rule in ignored if rule != "K3" or o in outside}


UNLABELLED_POSES = Setting(
    "unlabelled_poses",
    "K3",
    {
        "ignored": Option("An object without labelled keypoints is ignored, and absorbs one detection."),
        "ordinary": override(
            "An object without labelled keypoints is to be found.", find_ignored=count_unlabelled
        ),
        "dropped": rewrite(
            "Objects without labelled keypoints are dropped.",
            keep_if(lambda o: not is_unlabelled(o), "objects"),
        ),
    },
    geometries=("poses",),
)

SETTINGS = [
    MASK_OVERLAP,
    MASK_CROWD_OVERLAP,
    DETECTION_AREA,
    MASK_AREA,
    SIGMAS,
    OKS_AREA,
    OKS_SPREAD,
    OKS_KEYPOINTS,
    UNLABELLED_POSES,
]
