"""What becomes of a box before it is measured."""

from collections.abc import Callable
from dataclasses import replace
from math import inf, trunc

from detoracle.layouts import to_layout, to_pixels
from detoracle.reference.scene import (
    Box,
    Detection,
    Image,
    Layout,
    Number,
    Object,
    Scene,
    from_layout,
    normalise,
)

from .numbers import as_decimal, parse_number, parse_whole, to_float16, to_float32
from .rewrites import BOTH, keep_if, map_scene
from .setting import (
    MATCHING,
    MEASURING,
    ON_BOXES,
    FreeValue,
    Option,
    Oracle,
    Rewrite,
    Setting,
    choose,
    rewrite,
)


def move_boxes(move: Callable[[Box, Image], Box], *sides: str) -> Rewrite:
    """A rewrite in which each box becomes move(box, its image). Z2: an object keeps its size."""

    def move_scene(oracle: Oracle, scene: Scene) -> Scene:
        def move_thing(thing: Object | Detection) -> Object | Detection:
            area = float(thing.box.area) if isinstance(thing, Object) and thing.area is None else thing.area
            return replace(thing, box=move(thing.box, scene.images[thing.image]), area=area)

        return map_scene(scene, move_thing, *sides)

    return move_scene


PIXEL_OFFSET = Setting(
    "pixel_offset",
    "B4",
    {
        "0": choose("Coordinates are continuous: a side is x2 - x1.", pixel_offset=0),
        "1": choose("Corners are inclusive pixels: a side is x2 - x1 + 1.", pixel_offset=1),
    },
    FreeValue(
        "a number of pixels",
        lambda text: parse_number(text, 0, 100),
        lambda k: choose(
            f"A side is x2 - x1 + {k:g}.", pixel_offset=int(k) if k.is_integer() else as_decimal(k)
        ),
        ("2",),
    ),
    tasks=MEASURING,
    geometries=(*ON_BOXES, "cuboids"),
)


def shift_boxes(name: str, side: str) -> Setting:
    def option(text: str) -> Option:
        near, far = (parse_number(part, -100, 100) for part in text.split(","))

        def shift(box: Box, image: Image) -> Box:
            x, y, width, height = box
            return Box(x + near, y + near, max(0, width + far - near), max(0, height + far - near))

        moves = f"by {near:+g}" if near == far else f"by {near:+g} at x1 and y1, and by {far:+g} at x2 and y2"
        return rewrite(f"The {side} are shifted {moves}.", move_boxes(shift, side))

    named = {"none": Option(f"The {side} stay where they are.")}
    other = FreeValue(
        "the shifts of the near and the far corner, such as -1,0", str, option, ("-1,0", "-1,-1")
    )
    return Setting(name, "B5", named, other, tasks=(*MATCHING, "iou"), geometries=ON_BOXES)


def use_canvas(side: int) -> Option:
    def stretch(box: Box, image: Image) -> Box:
        return to_pixels(normalise(box, image.width or side, image.height or side), side, side)

    def stretch_scene(oracle: Oracle, scene: Scene) -> Scene:
        stretched = move_boxes(stretch, *BOTH)(oracle, scene)
        return replace(stretched, images=dict.fromkeys(scene.images, Image(side, side)))

    return rewrite(f"Each image is stretched to {side} x {side} pixels first.", stretch_scene)


CANVAS = Setting(
    "canvas",
    "B2",
    {"image": Option("Boxes are measured in the pixels of their image.")},
    FreeValue("the side of a square", parse_whole, use_canvas, ("1", "1000")),
    geometries=ON_BOXES,
)


def change_coordinates(says: str, change: Callable[[Number], Number], layout: Layout, *sides: str) -> Option:
    def change_box(box: Box, image: Image) -> Box:
        return from_layout([change(value) for value in to_layout(box, layout)], layout)

    return rewrite(says, move_boxes(change_box, *sides))


def round_detections(text: str) -> Option:
    decimals = parse_whole(text.removesuffix("-corners"), 1, 15)
    layout: Layout = "xyxy" if text.endswith("-corners") else "xywh"
    what = "corners" if layout == "xyxy" else "positions and sizes"
    says = f"Detections' {what} are rounded to {decimals} decimals."
    return change_coordinates(says, lambda value: round(float(value), decimals), layout, "detections")


ROUNDED_PARTS: list[tuple[str, str, Layout, tuple[str, ...]]] = [
    ("", "Corners", "xyxy", BOTH),
    ("-xywh", "Positions and sizes", "xywh", BOTH),
    ("-detections", "Detections' corners", "xyxy", ("detections",)),
    ("-detections-xywh", "Detections' positions and sizes", "xywh", ("detections",)),
]
COORDINATES = Setting(
    "coordinates",
    "B5",
    {
        "exact": Option("Coordinates count as given."),
        **{
            f"{name}{suffix}": change_coordinates(
                f"{what} are {name} to whole numbers.", change, layout, *sides
            )
            for name, change in (("truncated", trunc), ("rounded", round))
            for suffix, what, layout, sides in ROUNDED_PARTS
        },
        "float32": change_coordinates("Corners are rounded to float32.", to_float32, "xyxy", *BOTH),
        "float16": change_coordinates("Corners are rounded to float16.", to_float16, "xyxy", *BOTH),
    },
    FreeValue(
        "a number of decimals, such as 1 or 1-corners",
        str,
        round_detections,
        (*"1234", "1-corners", "2-corners"),
    ),
    tasks=MEASURING,
    geometries=ON_BOXES,
)


def clip(says: str, *sides: str, margins: tuple[float, float] = (0, 0)) -> Option:
    """An option that keeps the near and the far corner these margins before the image's far edges."""

    def clip_box(box: Box, image: Image) -> Box:
        limits = [(edge or inf) - margin for margin in margins for edge in image[:2]]
        corners = zip(to_layout(box, "xyxy"), limits, strict=True)
        return from_layout([min(max(value, 0), limit) for value, limit in corners], "xyxy")

    return rewrite(says, move_boxes(clip_box, *sides))


CLIP = Setting(
    "clip",
    "B5",
    {
        "no": Option("Boxes may leave the image."),
        "detections": clip("Detections are clipped to the image.", "detections"),
        "both": clip("All boxes are clipped to the image.", *BOTH),
        "negative": clip("Negative corners are raised to 0.", *BOTH, margins=(-inf, -inf)),
        "detections-last-pixel": clip(
            "Detections are clipped to the image's width and height less 1.", "detections", margins=(1, 1)
        ),
        "both-last-pixel": clip(
            "All boxes are clipped to the image's width and height less 1.", *BOTH, margins=(1, 1)
        ),
    },
    tasks=MEASURING,
    geometries=ON_BOXES,
)


def drop_empty(things: str, *sides: str) -> Option:
    return rewrite(
        f"{things} without area are dropped.", keep_if(lambda t: t.box.width and t.box.height, *sides)
    )


EMPTY_BOXES = Setting(
    "empty_boxes",
    "B5",
    {
        "kept": Option("A box without area is scored."),
        "dropped": drop_empty("Boxes", *BOTH),
        "objects-dropped": drop_empty("Objects", "objects"),
        "detections-dropped": drop_empty("Detections", "detections"),
    },
    geometries=ON_BOXES,
)

SETTINGS = [
    PIXEL_OFFSET,
    shift_boxes("object_shift", "objects"),
    shift_boxes("detection_shift", "detections"),
    CANVAS,
    COORDINATES,
    CLIP,
    EMPTY_BOXES,
]
