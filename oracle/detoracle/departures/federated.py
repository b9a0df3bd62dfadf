"""Other ways to treat federated labels and groups."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

from detoracle.reference.beyond.federated import OpenImages
from detoracle.reference.scene import Scene

from .rewrites import filter_scene
from .setting import Option, Oracle, Setting, choose, rewrite

FederatedSetting = partial(Setting, geometries=("federated",))


def change_coverage(scene: Scene, **parts: Any) -> Scene:
    return replace(scene, coverage=scene.coverage and scene.coverage._replace(**parts))


def drop_unverified(oracle: Oracle, scene: Scene) -> Scene:
    classes = oracle.split_classes(scene, set(scene.detections)).values()
    gone = {
        d for one in classes for d, excuse in oracle.find_excused(one, set()).items() if excuse.rule == "F1"
    }
    return filter_scene(scene, lambda d: d not in gone, "detections")


UNVERIFIED = FederatedSetting(
    "unverified",
    "F1",
    {
        "ignored": choose(
            "A detection of a class that is not verified in its image is ignored.", excuse_unverified=True
        ),
        "false-positive": choose(
            "A detection of a class that is not verified in its image is a false positive.",
            excuse_unverified=False,
        ),
        "dropped-before-cap": rewrite(
            "Detections of unverified classes are dropped before the cap.", drop_unverified
        ),
        "negatives-too": rewrite(
            "Only a class with objects in the image counts as verified.",
            lambda oracle, scene: change_coverage(scene, negative=frozenset()),
        ),
    },
)


def drop_partial(oracle: Oracle, scene: Scene) -> Scene:
    cells = scene.coverage.partial if scene.coverage else ()
    return filter_scene(scene, lambda d: (d.image, d.label) not in cells, "detections")


NOT_EXHAUSTIVE = FederatedSetting(
    "not_exhaustive",
    "F2",
    {
        "ignored": choose(
            "Where a class is not exhaustively annotated, a detection that takes nothing is ignored.",
            excuse_partial=True,
        ),
        "unread": choose(
            "The list of classes that are not exhaustively annotated has no effect.", excuse_partial=False
        ),
        "dropped": rewrite(
            "Where a class is not exhaustively annotated, all its detections are dropped.", drop_partial
        ),
    },
)

EMPTY_DETECTIONS = FederatedSetting(
    "empty_detections",
    "F3",
    {
        "ignored": choose("A detection without area is ignored.", excuse_empty=True),
        "false-positive": choose("A detection without area is a false positive.", excuse_empty=False),
    },
)

EMPTY_OBJECTS = FederatedSetting(
    "empty_objects",
    "F3",
    {
        "removed": choose("An object without area is removed.", drop_empty_objects=True),
        "kept": choose("An object without area is to be found.", drop_empty_objects=False),
    },
)


def count_frequencies(oracle: Oracle, scene: Scene) -> Scene:
    images = Counter(label for _, label in {(obj.image, obj.label) for obj in scene.objects})
    counted = {c: "r" if images[c] <= 10 else "c" if images[c] <= 100 else "f" for c in scene.classes}
    return change_coverage(scene, frequencies=counted)


FREQUENCIES = FederatedSetting(
    "frequencies",
    "F4",
    {
        "field": Option("A class is rare, common or frequent as its category says."),
        "counted": rewrite(
            "A class is rare in up to 10 of the scored images, and common in up to 100.", count_frequencies
        ),
    },
)


GROUP_CREDIT = FederatedSetting(
    "group_credit",
    "G2",
    {
        "one": choose("A group counts as one object, and gives one hit.", group_credit=True),
        "none": choose("A group need not be found, and gives no hit.", group_credit=False),
    },
    needs=OpenImages,
)

SETTINGS = [UNVERIFIED, NOT_EXHAUSTIVE, EMPTY_DETECTIONS, EMPTY_OBJECTS, FREQUENCIES, GROUP_CREDIT]
