"""What becomes of a box before it is measured."""

from collections.abc import Callable
from dataclasses import replace
from math import inf, trunc

from detoracle.departures.numbers import parse_whole, to_float16, to_float32
from detoracle.departures.rewrites import BOTH, change_each, keep_if, map_scene
from detoracle.departures.setting import (
    MEASURING,
    ON_BOXES,
    FreeValue,
    Option,
    Oracle,
    Setting,
    choose,
    rewrite,
)
from detoracle.layouts import to_layout
from detoracle.reference.boxes import Layout, Number, from_layout
from detoracle.reference.scene import Detection, Object, Scene

Thing = Object | Detection

PIXEL_OFFSET = Setting(
    "pixel_offset",
    "B4",
    {
        "0": choose("Coordinates are continuous: a side is x2 - x1.", pixel_offset=0),
        "1": choose("Corners are inclusive pixels: a side is x2 - x1 + 1.", pixel_offset=1),
    },
    tasks=MEASURING,
    geometries=ON_BOXES,
)


def change_coordinates(says: str, change: Callable[[Number], Number], layout: Layout, *sides: str) -> Option:
    def change_box(thing: Thing) -> Thing:
        return replace(thing, box=from_layout([change(v) for v in to_layout(thing.box, layout)], layout))

    return rewrite(says, change_each(change_box, *sides))


def round_detections(decimals: int) -> Option:
    says = f"Detections' positions and sizes are rounded to {decimals} decimals."
    return change_coordinates(says, lambda value: round(float(value), decimals), "xywh", "detections")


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
    FreeValue("a number of decimals", lambda text: parse_whole(text, 1, 15), round_detections, (*"1234",)),
    tasks=MEASURING,
    geometries=ON_BOXES,
)


def clip(says: str, *sides: str, far_edges: bool = True) -> Option:
    def clip_scene(oracle: Oracle, scene: Scene) -> Scene:
        def clip_box(thing: Thing) -> Thing:
            image = scene.images[thing.image]
            limits = (image.width or inf, image.height or inf) * 2 if far_edges else (inf,) * 4
            corners = [
                min(max(v, 0), top) for v, top in zip(to_layout(thing.box, "xyxy"), limits, strict=True)
            ]
            return replace(thing, box=from_layout(corners, "xyxy"))

        return map_scene(scene, clip_box, *sides)

    return rewrite(says, clip_scene)


CLIP = Setting(
    "clip",
    "B5",
    {
        "no": Option("Boxes may leave the image."),
        "detections": clip("Detections are clipped to the image.", "detections"),
        "both": clip("All boxes are clipped to the image.", *BOTH),
        "negative": clip("Negative corners are raised to 0.", *BOTH, far_edges=False),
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

SETTINGS = [PIXEL_OFFSET, COORDINATES, CLIP, EMPTY_BOXES]
