"""Other caps, and other orders for tied scores."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from detoracle.grouping import group_by
from detoracle.reference.scene import Detection, Scene

from .numbers import parse_whole
from .rewrites import filter_scene
from .setting import MATCHING, FreeValue, Inner, Option, Oracle, Setting, choose, rewrite

IMAGE = attrgetter("image")

MAX_DETS = Setting(
    "max_dets",
    "S2",
    {"none": choose("Every detection is scored.", max_dets=None)},
    FreeValue(
        "a count",
        parse_whole,
        lambda n: choose(f"Only the best {n} detections are scored.", max_dets=n),
        ("1", "10", "100", "300"),
    ),
    read=lambda oracle: str(oracle.max_dets or "none"),
)

CAP_SCOPE = Setting(
    "cap_scope",
    "S2",
    {
        "image-and-class": choose("The cap is for each class in each image.", cap_scope=("image", "label")),
        "image": choose("The cap is for each image, over all classes.", cap_scope=("image",)),
        "class": choose("The cap is for each class, over all images.", cap_scope=("label",)),
    },
)


def cap_as_listed(oracle: Oracle, scene: Scene) -> Scene:
    groups = group_by(scene.detections, attrgetter(*oracle.cap_scope)).values()
    kept = {detection for group in groups for detection in group[: oracle.max_dets]}
    return filter_scene(scene, kept.__contains__, "detections")


CAP_ORDER = Setting(
    "cap_order",
    "S2",
    {
        "score": Option("The cap keeps the best scores."),
        "input": rewrite("The cap keeps the detections listed first.", cap_as_listed),
    },
)


def order_ties(
    says: str, key: Callable[[Any], Any], last_first: bool = False, falling: bool = False
) -> Option:
    def rank(inner: Inner, oracle: Oracle, detections: Sequence[Detection]) -> Any:
        return inner(oracle, sorted(detections[::-1] if last_first else detections, key=key, reverse=falling))

    return Option(says, {"score_tie": "input"}, wrappers={"rank": rank})


def sort_by_image_list(oracle: Oracle, scene: Scene) -> Scene:
    position = {image: index for index, image in enumerate(scene.images)}
    return replace(scene, detections=sorted(scene.detections, key=lambda d: position[d.image]))


SCORE_TIE = Setting(
    "score_tie",
    "R2",
    {
        "image": choose("Tied scores go by image id, then as listed.", score_tie="image"),
        "input": choose("Tied scores go as listed.", score_tie="input"),
        "reversed": order_ties(
            "Tied scores go last image first, and last listed first.", IMAGE, last_first=True, falling=True
        ),
        "input-reversed": order_ties("Tied scores go last listed first.", lambda d: 0, last_first=True),
        "images-reversed": order_ties(
            "Tied scores go last image first, then as listed.", IMAGE, falling=True
        ),
        "reversed-in-image": order_ties(
            "Tied scores go by image id, then last listed first.", IMAGE, last_first=True
        ),
        "image-text": order_ties(
            "Tied scores go by image id as text, so 10 comes before 9.", lambda d: str(d.image)
        ),
        "larger-first": order_ties(
            "Tied scores go largest box first, then by image id.", lambda d: (-d.box.area, d.image)
        ),
        "smaller-first": order_ties(
            "Tied scores go smallest box first, then by image id.", lambda d: (d.box.area, d.image)
        ),
        "image-list": Option(
            "Tied scores go in the order of the image list.",
            {"score_tie": "input"},
            rewrite=sort_by_image_list,
        ),
        "any": Option("Tied scores go in no known order, as after an unstable sort."),
    },
    tasks=MATCHING,
    read=attrgetter("score_tie"),
)

SETTINGS = [MAX_DETS, CAP_SCOPE, CAP_ORDER, SCORE_TIE]
