"""Questions about the overlap, asked with one object and one detection."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, log10
from typing import Any

from detoracle.departures.numbers import write_list
from detoracle.departures.overlap import EPSILONS
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import Observation
from detoracle.diagnosis.probes.question import Bench, Change, Question, combine, list_values
from detoracle.diagnosis.probes.scenes import MARGIN, build_scene
from detoracle.reference.scene import Box, Detection, Image, Object, Scene

X, Y = 1400.0, float(MARGIN)  # To the right of the boxes that surround a pair.
EDGE = 2048  # The side of the image that strips lie in.
TALL = 997  # A prime, so that no IoU of a strip equals a threshold.
STRIPS = range(1, TALL - 6)  # Their lengths. They stay three pixels inside each end of the object.
HAIR = 2.0**-28  # Of an IoU: less than float32 holds, and than an epsilon of 1e-7 takes from a union of 8.
MOST_THRESHOLDS = 20  # That are probed one by one. Each costs a call, and COCO has ten.
Span = tuple[float, float]
Placer = Callable[[Any], tuple[Box, Box]]  # From a rung, an object and a detection.


def build_pair(bench: Bench, obj: Box, found: Box, edge: int | None = None) -> Scene:
    objects, detections = [Object(1, 1, obj)], [Detection(1, 1, found, 0.9)]
    if bench.task.is_matched:
        scene = bench.evidence.layout.surround(objects, detections)
    elif bench.task.has_objects:
        scene = build_scene(objects, detections)
    else:  # For NMS, the object is the box with the better score.
        scene = build_scene([], [Detection(1, 1, obj, 1.0), *detections])
    return replace(scene, images={1: Image(edge, edge)}) if edge else scene


def find_hit(
    bench: Bench, ladder: Sequence[float], place: Placer, caption: str, edge: int | None = None
) -> float | None:
    """The first rung at which the pair no longer does what it did on the lowest."""

    def passes_threshold(seen: Observation) -> bool:
        matrix: Any = seen.actual[bench.name]
        return bool((matrix[0][0] or 0) >= bench.threshold)

    respond = passes_threshold if not bench.task.has_scores else None
    steps = bench.find_steps(
        ladder, lambda rung: build_pair(bench, *place(rung), edge), caption, respond, True
    )
    return steps[0][1] if steps else None


def find_least_height(bench: Bench, obj: Span, found: Span) -> float | None:
    """The least height at which a strip hits a tall object, which tells their widths as it takes them."""

    def place(height: float) -> tuple[Box, Box]:
        return Box(obj[0], Y, obj[1] - obj[0], TALL), Box(found[0], Y + 3, found[1] - found[0], height)

    caption = f"a strip {{:g}} high at x {found[0]:g} to {found[1]:g}, on one at {obj[0]:g} to {obj[1]:g}"
    return find_hit(bench, STRIPS, place, caption, EDGE)


def find_longest_slide(bench: Bench, sign: int, side: str) -> float | None:
    """The slide at which a copy first misses its object. A shifted object makes the two sides unequal."""
    wide, caption = Box(X - 100, Y, 301, TALL), f"a box 301 wide, {{}} to the {side}"
    return find_hit(bench, range(300), lambda d: (wide, wide._replace(x=wide.x + sign * d)), caption, EDGE)


def probe_formula(bench: Bench) -> Iterator[Change]:
    """Boxes so large that a pixel does not count. Each IoU lies between two hundredths, and rounds down."""
    whole, ladder = Box(X, Y, 2000, 2000), [(k + 0.4) / 100 for k in range(100)]

    def part(share: float) -> Box:
        return whole._replace(width=round(2000 * share))

    bench.ask(build_pair(bench, whole, whole), "two equal squares")
    steps: list[tuple[float, float]] = []
    if "iou_thresholds" in bench.evidence.candidates:
        steps = bench.find_steps(
            ladder, lambda v: build_pair(bench, whole, part(v)), "a detection that covers {:g} of its object"
        )
        steps = steps or bench.find_steps(ladder, lambda v: build_pair(bench, part(v), whole))
    find_hit(bench, ladder, lambda v: (whole, part(v)), "a detection that covers {:g} of its object")
    find_hit(bench, ladder, lambda v: (part(v), whole), "an object that fills {:g} of its detection")
    find_hit(
        bench,
        ladder,
        lambda v: (whole, whole._replace(x=X + round(2000 * (1 - v) / (1 + v)))),
        "equal squares with IoU {:g}",
    )
    thresholds = [Fraction(round(50 * (low + high)), 100) for low, high in steps]
    return combine("overlap", iou_thresholds=[write_list(thresholds)] if thresholds else [])


def probe_pixels(bench: Bench) -> Iterator[Change]:
    """Narrow boxes with whole coordinates, in which each added or shifted pixel shows."""
    threshold = bench.threshold
    width = ceil(24 * (1 + threshold) / 2)
    least = find_least_height(bench, (X, X + 24), (X + (24 - width) // 2, X + (24 + width) // 2))
    find_least_height(bench, (X, X + 24), (X, X + width))
    find_least_height(bench, (X, X + 24), (X + 24 - width, X + 24))
    find_least_height(bench, (X + 24 - width, X + 24), (X, X + 24))
    right, left = find_longest_slide(bench, 1, "right"), find_longest_slide(bench, -1, "left")
    flat, caption = Box(X - 400, Y + 400, TALL, 24), f"{{}} x {width} on {TALL} x 24"
    find_hit(bench, STRIPS, lambda w: (flat, Box(flat.x + 3, flat.y, w, width)), caption, EDGE)

    def find_misfit(k: float) -> float:
        return abs((width + k) * ((least or 0) - 0.5 + k) / ((24 + k) * (TALL + k)) - threshold)

    # Besides the usual two, the offset that fits best, in half pixels up to 20.
    offsets = ["0", "1", f"{min((k / 2 for k in range(41)), key=find_misfit):g}"]
    gap = int(right - left) if right and left else 0
    whole = [f"{d},{d}" for d in dict.fromkeys([gap // 2, -(-gap // 2)]) if d]
    one_corner = ["-1,0", "1,0", "0,1", "0,-1"]
    shifts = [{}, *combine(most=1, detection_shift=one_corner, object_shift=[*whole, *one_corner])]
    changes = [
        pixels | shift
        for pixels in ({}, *combine(pixel_offset=offsets, intersection=["extra-pixel", "no-pixel"]))
        for shift in shifts
    ]
    canvases = ["1", "300", "416", "512", "640", "1000", "1024"]
    changes += combine(canvas=canvases, pixel_offset=["0", "1"], coordinates=["truncated", "rounded"])
    return iter(sorted(changes, key=len))


def probe_rounding(bench: Bench) -> Iterator[Change]:
    for obj, found in (
        ((0.26, 8.87), (0.64, 7.43)),
        ((0.72, 9.38), (1.41, 8.66)),
        ((0.44, 7.57), (0.13, 6.81)),
        ((0, 8), (0.64, 7.43)),
        ((0, 7), (0.26, 6.13)),
    ):
        find_least_height(bench, (X + obj[0], X + obj[1]), (X + found[0], X + found[1]))
    return combine("coordinates")


def probe_edges(bench: Bench) -> Iterator[Change]:
    for obj, found in (
        ((-4, 20), (-2, 18)),
        ((0, 20), (-6, 18)),
        ((EDGE - 20, EDGE + 4), (EDGE - 18, EDGE + 2)),
        ((EDGE - 20, EDGE), (EDGE - 18, EDGE + 6)),
    ):
        find_least_height(bench, obj, found)
    return combine("clip")


def probe_apart(bench: Bench) -> Iterator[Change]:
    """Boxes that share nothing, or only an added pixel."""
    line, thin, square = Box(X, Y, 0, 100), Box(X, Y, 0.25, 100), Box(X, Y, 50, 50)
    pairs = {
        "two squares that lie apart, corner to corner": (square, square._replace(x=X + 95, y=Y + 95)),
        "two thin boxes that touch": (thin, thin._replace(x=X + 0.25)),
        "two thin boxes with a gap of 1/8": (thin, thin._replace(x=X + 0.375)),
        "two thin boxes with a gap of 5": (thin, thin._replace(x=X + 5.25)),
        "two equal boxes without width": (line, line),
        "a box without width, on a little longer one": (line, line._replace(height=93)),
        "two boxes without width, 5 apart": (line, line._replace(x=X + 5)),
        "a box without width, on a thin one": (thin, line),
        "a thin box, on one without width": (line, thin),
    }
    for caption, pair in pairs.items():
        bench.ask(build_pair(bench, *pair), caption)
    changes = [*combine("empty_boxes", "empty_overlap", "intersection", most=2)]
    if all(bench.explains(bench.variant, seen) for seen in bench.observations):
        return iter(changes)
    # If k is added to each side, a line has IoU k / (w + k) with a box of width w. Those run up to a pixel.
    widths, t = [2.0**-34 * 1.05**k for k in range(480)], bench.threshold
    width = find_hit(
        bench, widths, lambda w: (Box(0, Y, w, 100), line._replace(x=0)), "a line on a box {:g} wide"
    )
    return iter([*combine(pixel_offset=[f"{width * t / (1 - t):.1g}"] if width and t < 1 else []), *changes])


def place_exactly(bench: Bench, threshold: Fraction, scale: float, more: float = 0) -> tuple[Box, Box]:
    """An object and a detection whose IoU is the threshold, as the findings so far measure it."""
    part, whole = threshold.as_integer_ratio()
    pixel = float(bench.variant.protocol.pixel_offset)
    wanted = [Box(X, Y, 2 * scale * int(width) - pixel, 2 * scale - pixel) for width in (whole, part)]
    shifts = Variant("coco").set(
        {name: bench.variant.value(name) for name in ("object_shift", "detection_shift")}
    )
    moved = shifts.protocol.prepare(build_scene([Object(1, 1, wanted[0])], [Detection(1, 1, wanted[1], 0.9)]))
    pairs = zip(wanted, (moved.objects[0].box, moved.detections[0].box), strict=True)
    obj, found = (Box(*(2 * want - got for want, got in zip(*pair, strict=True))) for pair in pairs)
    return obj, found._replace(width=found.width + more * obj.width)


def is_lost(bench: Bench, scale: int, more: float) -> bool:
    """Whether an IoU this much past the lowest threshold gives what one at the threshold does."""
    pairs = (place_exactly(bench, bench.variant.protocol.iou_thresholds[0], scale, m) for m in (0, more))
    on, past = (bench.evidence.ask(bench.pose(build_pair(bench, *pair))) for pair in pairs)
    return bool(on and past and on.actual == past.actual)


def measure_epsilon(bench: Bench) -> str:
    """The power of ten that takes away as much from a small union as an IoU past the threshold must add."""
    threshold = bench.variant.protocol.iou_thresholds[0]
    # From twice a HAIR to 1/32, which is still short of the next threshold.
    most = next((2.0**-k for k in range(27, 4, -1) if not is_lost(bench, 1, 2.0**-k)), 1)
    union = 4 * int(threshold.denominator)
    return f"{10.0 ** round(log10(most / 2**0.5 * union / float(threshold))):g}"


def probe_threshold(bench: Bench) -> Iterator[Change]:
    """An IoU that equals a threshold, in boxes of every size; and boxes so small that an epsilon tells."""
    thresholds, strict = bench.variant.protocol.iou_thresholds[:MOST_THRESHOLDS], []
    lenient = bench.variant.unset("iou_compare", "iou_epsilon")
    for threshold in thresholds if bench.task.has_objects else ():
        scene = build_pair(bench, *place_exactly(bench, threshold, 8))
        seen = bench.ask(scene, f"an IoU of exactly {float(threshold):g}")
        strict += [threshold] if seen and not bench.explains(lenient, seen) else []
    # Up to the area at which a box is extreme (H9).
    scales = [2.0**k for k in range(-5, 15) if 4**k * 4 * thresholds[0].denominator < 10**10]
    find_hit(
        bench,
        [scale for scale in scales if scale > bench.variant.protocol.pixel_offset / 2],
        lambda scale: place_exactly(bench, thresholds[0], scale),
        "an IoU at the threshold, at scale {:g}",
    )
    sides = [2.0**-13 * 1.05**k for k in range(200)]  # From the least side that is no hazard, to 2.
    side = find_hit(bench, sides, lambda s: (Box(0, Y, s, s),) * 2, "equal squares of side {:.3g}")
    is_float32 = bool(strict) and is_lost(bench, 256, HAIR)
    if side:
        area, t = side * side / 1.05, float(thresholds[0])
        added = [f"{area * (1 / t - 1):.1g}", repr(2.0**-23)]  # The second is float32's own epsilon.
        measured = [*added, f"floor:{area / t:.1g}", *(f"{value}@float32" for value in added)]
    else:
        measured = [measure_epsilon(bench)] if strict and not is_float32 and is_lost(bench, 1, HAIR) else []
    compares = [*list_values("iou_compare"), *([write_list(strict)] if strict else [])]
    likely = [value for value in measured if value.endswith("@float32") or not is_float32]
    first = [
        *combine(iou_epsilon=likely),
        *(c for c in combine(iou_epsilon=likely, iou_compare=compares) if len(c) > 1),
    ]
    return iter(
        [*first, *combine(iou_epsilon=[*measured, *EPSILONS], iou_compare=compares), *combine("nms_compare")]
    )


FORMULA = Question("overlap", "how it measures ordinary boxes", probe_formula, "overlap")
PIXELS = Question("overlap", "how it measures narrow boxes", probe_pixels, "pixel_offset")
ROUNDING = Question(
    "overlap", "how it measures boxes with fractional coordinates", probe_rounding, "coordinates"
)
EDGES = Question("overlap", "how it measures boxes that leave the image", probe_edges, "clip")
APART = Question(
    "overlap", "how it measures boxes that lie apart or have no area", probe_apart, "intersection"
)
THRESHOLD = Question(
    "overlap", "what it does at the threshold, or with tiny boxes", probe_threshold, "iou_epsilon"
)
