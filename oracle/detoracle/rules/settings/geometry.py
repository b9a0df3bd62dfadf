"""Settings for boxes, overlap and NMS."""

from fractions import Fraction
from math import trunc
from operator import ge, gt

from detoracle.reference import overlap
from detoracle.reference.boxes import Layout
from detoracle.rules.habits import inputs, matchers
from detoracle.rules.habits.inputs import BOTH, keeping
from detoracle.rules.numbers import whole
from detoracle.rules.options import GEOMETRY, ON_BOXES, Open, Option, Setting, choose

ROUNDED_PARTS: list[tuple[str, str, Layout, tuple[str, ...]]] = [
    ("", "Corners", "xyxy", BOTH),
    ("-xywh", "Positions and sizes", "xywh", BOTH),
    ("-detections", "Detections' corners", "xyxy", ("detections",)),
    ("-detections-xywh", "Detections' positions and sizes", "xywh", ("detections",)),
]

SETTINGS = [
    Setting(
        "pixel_offset",
        "B4",
        {
            "0": choose("Coordinates are continuous: a side is x2 - x1.", pixel_offset=0),
            "1": choose("Corners are inclusive pixels: a side is x2 - x1 + 1.", pixel_offset=1),
        },
        tasks=GEOMETRY,
        only=ON_BOXES,
    ),
    Setting(
        "coordinates",
        "B5",
        {
            "exact": Option("Coordinates count as given."),
            **{
                f"{name}{suffix}": Option(
                    f"{what} are {name} to whole numbers.", rewrite=inputs.coordinates(change, layout, *sides)
                )
                for name, change in (("truncated", trunc), ("rounded", round))
                for suffix, what, layout, sides in ROUNDED_PARTS
            },
            "float32": Option(
                "Corners are rounded to float32.",
                rewrite=inputs.coordinates(inputs.narrowed("f"), "xyxy", *BOTH),
            ),
            "float16": Option(
                "Corners are rounded to float16.",
                rewrite=inputs.coordinates(inputs.narrowed("e"), "xyxy", *BOTH),
            ),
        },
        Open(
            "a number of decimals",
            lambda text: whole(text, 1, 15),
            lambda n: Option(
                f"Detections' positions and sizes are rounded to {n} decimals.",
                rewrite=inputs.coordinates(lambda value: round(float(value), n), "xywh", "detections"),
            ),
            ("1", "2", "3", "4"),
        ),
        tasks=GEOMETRY,
        only=ON_BOXES,
    ),
    Setting(
        "clip",
        "B5",
        {
            "no": Option("Boxes may leave the image."),
            "detections": Option(
                "Detections are clipped to the image.", rewrite=inputs.clipped("detections")
            ),
            "both": Option("All boxes are clipped to the image.", rewrite=inputs.clipped(*BOTH)),
            "negative": Option(
                "Negative corners are raised to 0.", rewrite=inputs.clipped(*BOTH, far_edges=False)
            ),
        },
        tasks=GEOMETRY,
        only=ON_BOXES,
    ),
    Setting(
        "empty_boxes",
        "B5",
        {
            "kept": Option("A box without area is scored."),
            **{
                value: Option(
                    f"{things} without area are dropped.",
                    rewrite=keeping(lambda t: t.box.width and t.box.height, *sides),
                )
                for value, things, sides in (
                    ("dropped", "Boxes", BOTH),
                    ("objects-dropped", "Objects", ("objects",)),
                    ("detections-dropped", "Detections", ("detections",)),
                )
            },
        },
        only=ON_BOXES,
    ),
    Setting(
        "overlap",
        "O1",
        {
            "iou": choose("Overlap is the intersection over the union.", overlap=overlap.iou),
            "ioa": choose("Overlap is the intersection over the detection's area.", overlap=overlap.ioa),
            "iog": choose(
                "Overlap is the intersection over the object's area.", overlap=matchers.over(lambda d, o: o)
            ),
            "iomin": choose("Overlap is the intersection over the smaller area.", overlap=matchers.over(min)),
            "iomax": choose("Overlap is the intersection over the larger area.", overlap=matchers.over(max)),
            "iosum": choose(
                "The union is the sum of both areas, their intersection counted twice.",
                overlap=matchers.over(lambda d, o: d + o),
            ),
            "dice": choose(
                "Overlap is the Dice coefficient.", overlap=matchers.over(lambda d, o: Fraction(d + o, 2))
            ),
        },
        tasks=GEOMETRY,
        only=ON_BOXES,
    ),
    Setting(
        "crowd_overlap",
        "O2",
        {
            "ioa": choose("Overlap with a crowd is over the detection's area.", crowd_overlap=overlap.ioa),
            "ioa-without-epsilon": choose(
                "Overlap with a crowd is over the detection's area, with no epsilon added.",
                crowd_overlap=matchers.plain_ioa,
            ),
            "centre": choose(
                "A crowd absorbs a detection whose centre lies in it.", crowd_overlap=matchers.centre_inside
            ),
            "iou": choose("Overlap with a crowd is plain IoU.", crowd_overlap=overlap.iou),
            "iog": choose(
                "Overlap with a crowd is over the crowd's area.", crowd_overlap=matchers.over(lambda d, o: o)
            ),
            "iomin": choose(
                "Overlap with a crowd is over the smaller area.", crowd_overlap=matchers.over(min)
            ),
        },
        only=ON_BOXES,
    ),
    Setting(
        "empty_overlap",
        "B5",
        {
            "zero": Option("Boxes without area overlap nothing."),
            "one-if-equal": Option(
                "Two equal boxes without area have IoU 1.", tune=matchers.empty_boxes_match(if_equal=True)
            ),
            "one": Option(
                "Any two boxes without area have IoU 1.", tune=matchers.empty_boxes_match(if_equal=False)
            ),
        },
        tasks=GEOMETRY,
        only=ON_BOXES,
    ),
    Setting(
        "nms_compare",
        "N2",
        {
            "strict": choose("A box is suppressed at IoU > t.", nms_compare=gt),
            "inclusive": choose("A box is suppressed at IoU = t too.", nms_compare=ge),
        },
        tasks=("nms",),
        only=ON_BOXES,
    ),
]
