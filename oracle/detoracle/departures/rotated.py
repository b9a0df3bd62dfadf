"""Other ways to measure rotated boxes."""

from math import exp, log, sqrt

from gmpy2 import mpq

from detoracle.reference.beyond.rotated import RotatedBox, find_rotated_box, list_edges, measure_turn
from detoracle.reference.scene import Detection, Object

from .overlap import use_formula
from .setting import Inner, Option, Oracle, Setting, override

TASKS = ("evaluate", "iou", "nms")
EPSILON = 1e-7  # Ultralytics', in each division and logarithm of ProbIoU.


def find_hull(inner: Inner, oracle: Oracle, thing: Object | Detection) -> RotatedBox:
    return find_rotated_box(Object(thing.image, thing.label, thing.box))


def drop_angle(inner: Inner, oracle: Oracle, thing: Object | Detection) -> RotatedBox:
    box: RotatedBox = inner(oracle, thing)
    return RotatedBox((*box.values[:4], 0)) if len(box.values) == 5 else box


def find_gaussian(box: RotatedBox) -> tuple[float, float, float, float, float]:
    """The centre, the two variances and the covariance of points spread evenly over a rectangle."""
    a, b, c, d = (complex(float(x), float(y)) for x, y in box.corners)
    centre, sides = (a + b + c + d) / 4, ((b - a + c - d) / 2, (d - a + c - b) / 2)
    xx, yy = sum(side.real**2 for side in sides) / 12, sum(side.imag**2 for side in sides) / 12
    return centre.real, centre.imag, xx, yy, sum(side.real * side.imag for side in sides) / 12


def measure_probiou(inner: Inner, oracle: Oracle, a: RotatedBox, b: RotatedBox) -> mpq:
    """1 less the Hellinger distance of the boxes' Gaussians, by way of the Bhattacharyya distance."""
    (ax, ay, *first), (bx, by, *second) = find_gaussian(a), find_gaussian(b)
    dx, dy, (xx, yy, xy) = ax - bx, ay - by, (p + q for p, q in zip(first, second, strict=True))
    determinant = max(0, xx * yy - xy**2)
    apart = (yy * dx**2 + xx * dy**2 - 2 * xy * dx * dy) / (determinant + EPSILON) / 4
    unlike = log(determinant / (float(a.area * b.area) / 36 + EPSILON) + EPSILON) / 2
    distance = min(max(apart + unlike, EPSILON), 100)
    return mpq(max(0, round(1 - sqrt(1 - exp(-distance) + EPSILON), 9)))


ROTATED_OVERLAP = Setting(
    "rotated_overlap",
    "Q3",
    {
        "iou": Option("Overlap is the area in both rotated boxes over the area in either."),
        "hulls": override("Overlap is that of the upright boxes around them.", find_region=find_hull),
        "unturned": override("A rectangle's angle is not read.", find_region=drop_angle),
        "probiou": Option(
            "Overlap is ProbIoU, which compares two Gaussians and not two areas.",
            {"apart_is_zero": False, "overlap_slack": 0.005},  # Its square root magnifies float32's error.
            wrappers={"measure_iou": measure_probiou},
        ),
        "iomin": use_formula("Overlap is over the smaller area.", min),
        "iosum": use_formula("The union counts the shared area twice.", lambda a, b: a + b),
    },
    tasks=TASKS,
    geometries=("rotated",),
)


def count_containment(inner: Inner, oracle: Oracle, a: RotatedBox, b: RotatedBox) -> mpq:
    overlap: mpq = inner(oracle, a, b)
    return mpq(1) if overlap and overlap * max(a.area, b.area) == min(a.area, b.area) else overlap


def surrounds(outer: RotatedBox, inner: RotatedBox) -> bool:
    """Whether each corner of the inner box is on one side of every edge of the outer, and on none."""
    turns = [measure_turn(*edge, corner) for edge in list_edges(outer.corners) for corner in inner.corners]
    return min(turns) > 0 or max(turns) < 0


def count_clear_containment(inner: Inner, oracle: Oracle, a: RotatedBox, b: RotatedBox) -> mpq:
    overlap: mpq = inner(oracle, a, b)
    return mpq(1) if overlap and (surrounds(a, b) or surrounds(b, a)) else overlap


CONTAINMENT = Setting(
    "containment",
    "Q3",
    {
        "ratio": Option("A box inside another has the ratio of their areas as its IoU."),
        "one": override("A box inside another has overlap 1.", measure_iou=count_containment),
        "one-if-clear": override(
            "A box inside another has overlap 1, unless their edges meet.",
            measure_iou=count_clear_containment,
        ),
    },
    tasks=TASKS,
    geometries=("rotated",),
)

SETTINGS = [ROTATED_OVERLAP, CONTAINMENT]
