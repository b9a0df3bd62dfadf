"""Other ways to score KITTI's files."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import ceil, cos, sin
from typing import Any

from gmpy2 import mpq

from detoracle.reference.beyond.kitti import (
    CLASSES,
    KITTI,
    NO_ANGLE,
    STEPS,
    VIEWS,
    Cuboid,
    Kitti,
    Level,
    Selection,
)
from detoracle.reference.overlap import Overlaps
from detoracle.reference.scene import Scene

from .numbers import parse_threshold
from .rewrites import BOTH, change_each, filter_scene
from .setting import FreeValue, Inner, Option, Setting, choose, override, rewrite

KittiSetting = partial(Setting, geometries=("cuboids",))


def change_cuboids(says: str, change: Callable[[Cuboid], dict[str, float]]) -> Option:
    return rewrite(says, change_each(lambda t: replace(t, shape=replace(t.shape, **change(t.shape))), *BOTH))


def change_selection(says: str, change: Callable[[Selection, str], dict[str, Any]]) -> Option:
    """An option under which a class's selection has the parts that change(selection, class) gives."""

    def select(inner: Inner, oracle: Kitti, scene: Scene, overlaps: Overlaps, kind: str, *rest: Any) -> Any:
        selection = inner(oracle, scene, overlaps, kind, *rest)
        return selection._replace(**change(selection, kind))

    return override(says, select=select)


def keep_candidates(selection: Selection, test: Callable[[Any], bool]) -> dict[str, Any]:
    rows = selection.candidates.items()
    return {"candidates": {obj: {d: iou for d, iou in row.items() if test(d)} for obj, row in rows}}


def choose_classes(text: str) -> Option:
    names = text.lower().split(",")
    if not set(names) <= set(CLASSES):
        raise ValueError(text)
    kinds = tuple(kind for kind in CLASSES if kind in names)
    return choose(f"It scores {' and '.join(map(str.title, kinds))} alone.", classes=kinds)


KITTI_CLASSES = KittiSetting(
    "classes",
    "D1",
    {"all": Option("Car, Pedestrian and Cyclist are scored."), "car": choose_classes("car")},
    FreeValue("names such as car,cyclist", str, choose_classes, ("pedestrian", "car,pedestrian")),
)

NEIGHBOURS = KittiSetting(
    "neighbours",
    "D1",
    {
        "ignored": Option("A Van is ignored under Car, and a Person_sitting under Pedestrian."),
        "unread": choose("A detection of a Van or a Person_sitting is a false positive.", neighbours={}),
        "van-only": choose("A Van is ignored, but a Person_sitting is not.", neighbours={"car": "van"}),
        "counted": override(
            "A Van counts as a Car, and a Person_sitting as a Pedestrian.",
            read_type=lambda inner, oracle, name: next(
                (kind for kind, other in KITTI.neighbours.items() if other == name.lower()),
                inner(oracle, name),
            ),
        ),
    },
)


def require_spelling(says: str, *spellings: str) -> Option:
    def read_type(inner: Inner, oracle: Kitti, name: str) -> Any:
        is_misspelt = name not in spellings and name.lower() in map(str.lower, spellings)
        return "" if is_misspelt else inner(oracle, name)

    return override(says, read_type=read_type)


TYPE_CASE = KittiSetting(
    "type_case",
    "D1",
    {
        "ignored": Option("A type is the same in upper and lower case."),
        "exact-dontcare": require_spelling("DontCare is known only in that spelling.", "DontCare"),
        "exact": require_spelling(
            "A type is known only as KITTI spells it.",
            *map(str.capitalize, (*CLASSES, *KITTI.neighbours.values())),
            "DontCare",
        ),
    },
)


def change_level(says: str, change: Callable[[Any, Level], dict[str, float]]) -> Option:
    """An option under which an object is held to the limits that change(object, level) gives."""
    return override(
        says,
        meets_level=lambda inner, oracle, obj, level: inner(
            oracle, obj, level._replace(**change(obj, level))
        ),
    )


OBJECT_HEIGHT = KittiSetting(
    "object_height",
    "D2",
    {
        "above": Option("An object of exactly the level's height is ignored."),
        "at-least": change_level(
            "An object of exactly the level's height counts.",
            lambda obj, level: {"height": 0} if obj.box.height == level.height else {},
        ),
    },
)

TRUNCATION = KittiSetting(
    "truncation",
    "D2",
    {
        "at-most": Option("An object counts up to the level's truncation."),
        "below": change_level(
            "An object at exactly the level's truncation is ignored.",
            lambda obj, level: {"truncation": 0} if obj.shape.truncation == level.truncation else {},
        ),
        "unread": change_level("Truncation has no say.", lambda obj, _: {"truncation": obj.shape.truncation}),
    },
)

OCCLUSION = KittiSetting(
    "occlusion",
    "D2",
    {
        "at-most": Option("An object counts up to the level's occlusion."),
        "unread": change_level("Occlusion has no say.", lambda obj, _: {"occlusion": obj.shape.occlusion}),
    },
)

HARDER_OBJECTS = KittiSetting(
    "harder_objects",
    "D2",
    {
        "ignored": Option("An object that is too hard for the level is ignored, with its detection."),
        "dropped": change_selection(
            "An object that is too hard for the level is dropped, so its detection is a false positive.",
            lambda s, kind: {
                "candidates": {o: row for o, row in s.candidates.items() if o in s.objects or o.label != kind}
            },
        ),
    },
)

SHORT_DETECTIONS = KittiSetting(
    "short_detections",
    "D3",
    {
        "ignored": Option("A detection below the level's height is ignored, whatever its type."),
        "own-class": change_selection(
            "A short detection takes part only in its own class.",
            lambda selection, kind: keep_candidates(selection, lambda d: d.label == kind),
        ),
        "dropped": change_selection(
            "A short detection is dropped before matching.",
            lambda selection, kind: keep_candidates(selection, selection.detections.__contains__),
        ),
        "counted": override("A detection counts however short it is.", is_short=lambda *_: False),
        "at-limit": override(
            "A detection of exactly the level's height is ignored too.",
            is_short=lambda inner, oracle, d, level: d.box.height <= level.height,
        ),
    },
)


def absorb_in_image(inner: Inner, oracle: Kitti, scene: Scene, view: str) -> Overlaps:
    overlaps = inner(oracle, filter_scene(scene, lambda obj: not obj.crowd, "objects"), view)
    covers = inner(oracle, filter_scene(scene, lambda obj: obj.crowd, "objects"), "2d")
    return {d: overlaps.get(d, {}) | covers.get(d, {}) for d in scene.detections}


DONTCARE = KittiSetting(
    "dontcare",
    "D4",
    {
        "ioa": Option("A DontCare region absorbs the detections that it covers, in 2D."),
        "unread": change_selection("A DontCare region absorbs nothing.", lambda *_: {"absorbed": set()}),
        "iou": choose("A DontCare region is measured by IoU.", knows_crowds=False),
        "all-views": override(
            "What a DontCare region covers in the image is absorbed in bird's-eye and 3D too.",
            measure_view=absorb_in_image,
        ),
    },
)


def find_hull(cuboid: Cuboid) -> dict[str, float]:
    along, across = abs(cos(cuboid.rotation)), abs(sin(cuboid.rotation))
    return {
        "length": cuboid.length * along + cuboid.width * across,
        "width": cuboid.length * across + cuboid.width * along,
        "rotation": 0,
    }


FOOTPRINT = KittiSetting(
    "footprint",
    "T1",
    {
        "rotated": Option("On the ground, a box's length points along (cos ry, -sin ry)."),
        "mirrored": change_cuboids("A box turns the other way.", lambda c: {"rotation": -c.rotation}),
        "sides-swapped": change_cuboids(
            "A box's length and width are swapped.", lambda c: {"length": c.width, "width": c.length}
        ),
        "unrotated": change_cuboids("A box's rotation is not read.", lambda c: {"rotation": 0}),
        "hull": change_cuboids("A box is replaced by the upright box around it.", find_hull),
    },
)

VERTICAL_SPAN = KittiSetting(
    "vertical_span",
    "T1",
    {
        "bottom": Option("y is the bottom of a box, which spans y - h to y."),
        "centre": change_cuboids("y is taken for a box's centre.", lambda c: {"y": c.y + c.height / 2}),
        "top": change_cuboids("A box is taken to span y to y + h.", lambda c: {"y": c.y + c.height}),
    },
)

IDENTICAL_FOOTPRINTS = KittiSetting(
    "identical_footprints",
    "T1",
    {
        "matched": Option("Two boxes that are identical on the ground overlap wholly there."),
        "missed": override(
            "Turned boxes that are identical on the ground do not match, as in numba's rotate_iou.",
            intersect=lambda inner, oracle, a, b: mpq(0) if a == b and a.values[-1] else inner(oracle, a, b),
        ),
    },
)


def set_min_overlaps(text: str) -> Option:
    flat, _, solid = text.partition("/")
    in_image, beyond = ([*map(parse_threshold, part.split(","))] for part in (flat, solid or flat))
    rows = [dict(zip(CLASSES, in_image if view == "2d" else beyond, strict=True)) for view in VIEWS]
    table = {(view, kind): row[kind] for (view, row), kind in product(zip(VIEWS, rows, strict=True), CLASSES)}
    views = f"{flat} in 2D, and {solid} in bird's-eye and 3D" if solid else flat
    return choose(f"Car, Pedestrian and Cyclist need overlaps above {views}.", min_overlaps=table)


MIN_OVERLAPS = KittiSetting(
    "min_overlaps",
    "T2",
    {"official": set_min_overlaps("0.7,0.5,0.5"), "loose": set_min_overlaps("0.7,0.5,0.5/0.5,0.25,0.25")},
    FreeValue(
        "three overlaps, or those for 2D/those for the rest",
        str,
        set_min_overlaps,
        ("0.7,0.7,0.7", "0.5,0.25,0.25", "0.5,0.5,0.5", "0.7,0.5,0.5/0.5,0.5,0.5"),
    ),
)

MIN_OVERLAP_COMPARE = KittiSetting(
    "min_overlap_compare",
    "T2",
    {
        "strict": Option("An overlap must exceed its threshold."),
        "inclusive": override(
            "An overlap that equals its threshold is enough.",
            is_enough=lambda inner, oracle, overlap, threshold: overlap >= threshold,
        ),
    },
)

FIRST_PASS = KittiSetting(
    "first_pass",
    "U1",
    {
        "score": Option("In the first pass, an object takes the detection with the highest score."),
        "overlap": override(
            "In the first pass too, an object takes the detection that overlaps it most.",
            choose_by_score=lambda inner, oracle, *arguments: Kitti.choose_by_overlap(oracle, *arguments),
        ),
    },
)


def keep_exactly(inner: Inner, oracle: Kitti, scores: Sequence[float], objects: int) -> list[float]:
    kept: list[float] = []
    for k, score in enumerate(scores, 1):
        if k == len(scores) or mpq(2 * k + 1, 2 * objects) >= mpq(len(kept), STEPS):
            kept.append(score)
    return kept


def keep_by_recall(inner: Inner, oracle: Kitti, scores: Sequence[float], objects: int) -> list[float]:
    ranks = (max(1, ceil(slot * objects / STEPS)) for slot in range(STEPS + 1))
    return [scores[rank - 1] for rank in ranks if rank <= len(scores)]


KEPT_SCORES = KittiSetting(
    "kept_scores",
    "U2",
    {
        "doubles": Option("Each kept score fills one slot, and the steps of 1/40 are added up in doubles."),
        "exact": override("The steps of 1/40 are exact, so other scores are kept.", keep_scores=keep_exactly),
        "by-recall": override(
            "Each slot has the first score that reaches its recall, so few objects can score 1.",
            keep_scores=keep_by_recall,
        ),
    },
)

SECOND_PASS = KittiSetting(
    "second_pass",
    "U3",
    {
        "overlap": Option("In the second pass, an object takes the detection that overlaps it most."),
        "score": override(
            "In the second pass too, an object takes the detection with the highest score.",
            choose_by_overlap=lambda inner, oracle, *arguments: Kitti.choose_by_score(oracle, *arguments),
        ),
        "short-too": override(
            "In the second pass, an ignored detection that overlaps more goes before one that counts.",
            choose_by_overlap=lambda inner, oracle, free, selection: max(free, key=free.get),
        ),
        "last-of-equals": override(
            "Of detections that overlap an object equally, it takes the last.",
            choose_by_overlap=lambda inner, oracle, free, s: inner(oracle, dict(reversed(free.items())), s),
        ),
    },
)

SLOT_ENVELOPE = KittiSetting(
    "slot_envelope",
    "U4",
    {
        "yes": Option("Each slot is raised to the highest after it."),
        "no": override("The slots are averaged as they are.", raise_slots=lambda inner, oracle, v: list(v)),
    },
)

ORIENTATION = KittiSetting(
    "orientation",
    "U5",
    {
        "alpha": Option("Orientation similarity compares alpha."),
        "rotation": change_cuboids(
            "Orientation similarity compares ry.",
            lambda c: {} if c.alpha == NO_ANGLE else {"alpha": c.rotation},
        ),
    },
)

MISSING_ALPHA = KittiSetting(
    "missing_alpha",
    "U5",
    {
        "any": Option("One detection with alpha -10 turns orientation similarity off."),
        "first": override(
            "Only the first detection's alpha decides whether orientation is scored.",
            has_angles=lambda inner, oracle, scene: any(
                d.shape.alpha != NO_ANGLE for d in scene.detections[:1]
            ),
        ),
        "unread": override("An alpha of -10 is taken for an angle.", has_angles=lambda *_: True),
    },
)


def require_objects(inner: Inner, oracle: Kitti, scene: Scene) -> Any:
    return (row for row in inner(oracle, scene) if row[-1].objects)


SCORED_CLASSES = KittiSetting(
    "scored_classes",
    "U6",
    {
        "detected": Option("A class is scored in each view for which some detection of it has the fields."),
        "named": override(
            "A class is scored in every view if it has any detection.",
            is_scored=lambda inner, oracle, scene, kind, view: any(d.label == kind for d in scene.detections),
        ),
        "all": override(
            "A class without detections scores 0, and is in the mean.", is_scored=lambda *_: True
        ),
        "with-objects": override(
            "A class is scored at each level where an object of it counts.",
            is_scored=lambda *_: True,
            list_selections=require_objects,
        ),
        "with-both": override(
            "A class is scored where it has detections and an object that counts.",
            list_selections=require_objects,
        ),
    },
)

SETTINGS = [
    KITTI_CLASSES,
    NEIGHBOURS,
    TYPE_CASE,
    OBJECT_HEIGHT,
    TRUNCATION,
    OCCLUSION,
    HARDER_OBJECTS,
    SHORT_DETECTIONS,
    DONTCARE,
    ORIENTATION,
    FOOTPRINT,
    VERTICAL_SPAN,
    IDENTICAL_FOOTPRINTS,
    MIN_OVERLAPS,
    MIN_OVERLAP_COMPARE,
    FIRST_PASS,
    KEPT_SCORES,
    SECOND_PASS,
    SLOT_ENVELOPE,
    MISSING_ALPHA,
    SCORED_CLASSES,
]
