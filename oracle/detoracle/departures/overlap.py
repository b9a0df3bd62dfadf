"""Other ways to measure how much two boxes overlap, and to say how much is enough."""

from collections.abc import Callable, Sequence
from operator import eq
from typing import Any

from gmpy2 import mpq

from detoracle.reference.overlap import Corners, Overlaps
from detoracle.reference.protocols import COCO
from detoracle.reference.scene import Detection, Object

from .numbers import as_decimal, parse_number, parse_threshold, parse_thresholds, to_float32, write_list
from .setting import (
    MATCHING,
    MEASURING,
    ON_BOXES,
    FreeValue,
    Inner,
    Option,
    Oracle,
    Setting,
    Wrapper,
    choose,
    override,
)


def change_sides(says: str, change: Callable[[mpq, Any], mpq], apart_is_zero: bool = True) -> Option:
    """An option under which a side of the intersection is change(the unclamped side, the pixel offset)."""

    def intersect(inner: Inner, oracle: Oracle, a: Corners, b: Corners) -> mpq:
        width, height = (
            change(min(a[k + 2], b[k + 2]) - max(a[k], b[k]), oracle.pixel_offset) for k in (0, 1)
        )
        areas = oracle.measure_area(a), oracle.measure_area(b)
        divisible = all(areas) and sum(areas) != width * height
        return width * height if divisible else mpq(0)

    return Option(says, {"apart_is_zero": apart_is_zero}, wrappers={"intersect": intersect})


INTERSECTION = Setting(
    "intersection",
    "B5",
    {
        "clamped": Option("A side of the intersection is never below 0, and has any added pixel."),
        "zero-if-apart": change_sides(
            "Boxes with a gap between them share nothing, even if the added pixel bridges it.",
            lambda side, pixel: side if side >= pixel else mpq(0),
        ),
        "zero-if-touching": change_sides(
            "Boxes that touch or have a gap share nothing, even with the added pixel.",
            lambda side, pixel: side if side > pixel else mpq(0),
        ),
        "clamped-first": change_sides(
            "The intersection is clamped at 0 before the pixel is added, so boxes apart share a strip.",
            lambda side, pixel: max(side, mpq(pixel)),
            apart_is_zero=False,
        ),
        "unclamped": change_sides(
            "The sides of the intersection are not clamped at 0, so boxes that lie apart can overlap.",
            lambda side, pixel: side,
            apart_is_zero=False,
        ),
        "extra-pixel": change_sides(
            "The intersection alone gains a pixel each way.",
            lambda side, pixel: max(side + 1, mpq(0)),
            apart_is_zero=False,
        ),
        "no-pixel": change_sides(
            "The areas have the added pixel, but the intersection does not.",
            lambda side, pixel: max(side - pixel, mpq(0)),
        ),
    },
    tasks=MEASURING,
    geometries=ON_BOXES,
)


def divide_by(denominator: Callable[[mpq, mpq], mpq]) -> Wrapper:
    """A measure: the intersection over some function of the detection's area and the object's."""

    def measure(inner: Inner, oracle: Oracle, a: Corners, b: Corners) -> mpq:
        shared = oracle.intersect(a, b)
        return shared and shared / denominator(oracle.measure_area(a), oracle.measure_area(b))

    return measure


def use_formula(says: str, denominator: Callable[[mpq, mpq], mpq]) -> Option:
    return override(says, measure_iou=divide_by(denominator))


OVERLAP = Setting(
    "overlap",
    "O1",
    {
        "iou": Option("Overlap is the intersection over the union."),
        "ioa": use_formula("Overlap is the intersection over the detection's area.", lambda d, o: d),
        "iog": use_formula("Overlap is the intersection over the object's area.", lambda d, o: o),
        "iomin": use_formula("Overlap is the intersection over the smaller area.", min),
        "iomax": use_formula("Overlap is the intersection over the larger area.", max),
        "iosum": use_formula(
            "The union is the sum of both areas, their intersection counted twice.", lambda d, o: d + o
        ),
        "dice": use_formula("Overlap is the Dice coefficient.", lambda d, o: (d + o) / 2),
    },
    tasks=MEASURING,
    geometries=ON_BOXES,
)


def holds_centre(inner: Inner, oracle: Oracle, detection: Corners, crowd: Corners) -> mpq:
    inside = all(crowd[k] <= (detection[k] + detection[k + 2]) / 2 <= crowd[k + 2] for k in (0, 1))
    return mpq(1 if inside and oracle.intersect(detection, crowd) else 0)


def remeasure_crowds(measure: Callable[[Oracle, Detection, Object, mpq], mpq]) -> Wrapper:
    """A wrapper that gives each overlap with a crowd another value."""

    def measure_overlaps(inner: Inner, oracle: Oracle, *sides: Sequence[Detection | Object]) -> Overlaps:
        overlaps: Overlaps = {}
        for detection, row in inner(oracle, *sides).items():
            for obj, overlap in row.items():
                on_crowd = obj.crowd and oracle.knows_crowds
                if value := measure(oracle, detection, obj, overlap) if on_crowd else overlap:
                    overlaps.setdefault(detection, {})[obj] = value
        return overlaps

    return measure_overlaps


CROWD_OVERLAP = Setting(
    "crowd_overlap",
    "O2",
    {
        "ioa": Option("Overlap with a crowd is over the detection's area."),
        "ioa-without-epsilon": override(
            "Overlap with a crowd is over the detection's area, with no epsilon added.",
            measure_overlaps=remeasure_crowds(
                lambda oracle, d, crowd, _: COCO.measure_on_crowd(
                    oracle.find_region(d), oracle.find_region(crowd)
                )
            ),
        ),
        "centre": override(
            "A crowd absorbs a detection whose centre lies in it.", measure_on_crowd=holds_centre
        ),
        "iou": override(
            "Overlap with a crowd is plain IoU.",
            measure_on_crowd=lambda _, oracle, a, b: COCO.measure_iou(a, b),
        ),
        "iog": override(
            "Overlap with a crowd is over the crowd's area.", measure_on_crowd=divide_by(lambda d, o: o)
        ),
        "iomin": override("Overlap with a crowd is over the smaller area.", measure_on_crowd=divide_by(min)),
    },
    geometries=ON_BOXES,
)


def are_touching(a: Corners, b: Corners) -> bool:
    return max(a[0], b[0]) <= min(a[2], b[2]) and max(a[1], b[1]) <= min(a[3], b[3])


def match_empty_boxes(says: str, condition: Callable[[Corners, Corners], bool]) -> Option:
    """Two boxes without area have a union of 0, and 0/0 is taken as 1."""

    def measure(inner: Inner, oracle: Oracle, a: Corners, b: Corners) -> mpq:
        are_empty = not (oracle.measure_area(a) or oracle.measure_area(b))
        return mpq(1 if are_empty and condition(a, b) else inner(oracle, a, b))

    return override(says, measure_iou=measure, measure_on_crowd=measure)


EMPTY_OVERLAP = Setting(
    "empty_overlap",
    "B5",
    {
        "zero": Option("Boxes without area overlap nothing."),
        "one-if-equal": match_empty_boxes("Two equal boxes without area have IoU 1.", eq),
        "one-if-touching": match_empty_boxes("Two boxes without area that touch have IoU 1.", are_touching),
        "one": match_empty_boxes("Any two boxes without area have IoU 1.", lambda a, b: True),
    },
    tasks=MEASURING,
    geometries=ON_BOXES,
)


IOU_THRESHOLDS = Setting(
    "iou_thresholds",
    "A4",
    {},
    FreeValue(
        "decimals such as 0.5,0.75 or 0.5:0.05:0.95",
        parse_thresholds,
        lambda ts: choose(f"The IoU thresholds are {write_list(ts)}.", iou_thresholds=ts),
        ("0.5", "0.5:0.05:0.95", "0.5:0.05:0.9", "0.5,0.75"),
    ),
    read=lambda oracle: write_list(oracle.iou_thresholds),
)


def compare_strictly(says: str, is_strict: Callable[[mpq], bool]) -> Option:
    def find_candidates(inner: Inner, oracle: Oracle, overlaps: Overlaps, threshold: mpq) -> Any:
        if is_strict(threshold):
            overlaps = {d: {o: v for o, v in row.items() if v != threshold} for d, row in overlaps.items()}
        return inner(oracle, overlaps, threshold)

    return Option(says, {"must_exceed": False}, wrappers={"find_candidates": find_candidates})


IOU_COMPARE = Setting(
    "iou_compare",
    "M2",
    {
        "inclusive": choose("A match needs IoU >= t.", must_exceed=False),
        "strict": compare_strictly("A match needs IoU > t.", lambda t: True),
        "strict-but-0.9": compare_strictly(
            "A match needs IoU > t, though 0.9 passes numpy's 0.8999999999999999.", lambda t: t != mpq(9, 10)
        ),
    },
    FreeValue(
        "the thresholds that are strict",
        parse_thresholds,
        lambda ts: compare_strictly(
            f"An IoU of exactly {write_list(ts)} misses that threshold, as after rounding.", ts.__contains__
        ),
        ("0.6,0.85", "0.65,0.7,0.9,0.95"),
    ),
    tasks=MATCHING,
    read=lambda oracle: "strict" if oracle.must_exceed else "inclusive",
)


def add_epsilon(text: str) -> Option:
    """The sum is rounded as the evaluator's is, so a large union swallows a small epsilon."""
    epsilon = parse_number(text.removesuffix("@float32").removeprefix("floor:"), 0, 1000)
    narrow, where = (to_float32, ", in float32") if text.endswith("@float32") else (float, "")
    is_floor = text.startswith("floor:")

    def measure(inner: Inner, oracle: Oracle, a: Corners, b: Corners) -> mpq:
        overlap: mpq = inner(oracle, a, b)
        if not (shared := overlap and oracle.intersect(a, b)):
            return overlap
        union = float(shared / overlap)
        added = max(0, epsilon - union) if is_floor else narrow(union + epsilon) - narrow(union)
        return mpq(as_decimal(float(shared) / (union + added))) if added and union + added else overlap

    says = f"The union is at least {epsilon:g}." if is_floor else f"{epsilon:g} is added to the union{where}."
    return override(says, measure_iou=measure, measure_on_crowd=measure)


EPSILONS = (
    *(f"{10.0**-k:g}" for k in (*range(3, 13), 16)),
    repr(2.0**-52),
    "1e-07@float32",
    "1e-06@float32",
    f"{2.0**-23!r}@float32",
    "1e-16@float32",
)
IOU_EPSILON = Setting(
    "iou_epsilon",
    "O1",
    {"none": Option("Nothing is added to the union.")},
    FreeValue("a small number, such as 1e-07, 1e-07@float32 or floor:1e-07", str, add_epsilon, EPSILONS),
    tasks=(*MATCHING, "iou"),
    geometries=(*ON_BOXES, "rotated"),
)


def fix_crowd_threshold(threshold: mpq) -> Option:
    """An overlap with a crowd that reaches this one threshold reaches them all."""

    def measure(oracle: Oracle, detection: Detection, crowd: Object, overlap: mpq) -> mpq:
        return mpq(1 if oracle.find_candidates({detection: {crowd: overlap}}, threshold) else 0)

    says = f"A crowd region absorbs a detection from overlap {float(threshold):g}, at every threshold."
    return override(says, measure_overlaps=remeasure_crowds(measure))


CROWD_THRESHOLD = Setting(
    "crowd_threshold",
    "C1",
    {"same": Option("A crowd region has the same thresholds as any object.")},
    FreeValue("an overlap", parse_threshold, fix_crowd_threshold, ("1e-06", "0.5", "0.7", "1")),
)

NMS_COMPARE = Setting(
    "nms_compare",
    "N2",
    {
        "strict": Option("A box is suppressed at IoU > t."),
        "inclusive": override(
            "A box is suppressed at IoU = t too.", suppresses=lambda _, oracle, overlap, t: overlap >= t
        ),
    },
    tasks=("nms",),
    geometries=(*ON_BOXES, "rotated"),
)

SETTINGS = [
    INTERSECTION,
    OVERLAP,
    CROWD_OVERLAP,
    EMPTY_OVERLAP,
    NMS_COMPARE,
    IOU_THRESHOLDS,
    IOU_COMPARE,
    IOU_EPSILON,
    CROWD_THRESHOLD,
]
