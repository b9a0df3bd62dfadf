"""What COCO's documents may hold besides what a box protocol reads. None of it changes a figure."""

from collections.abc import Callable
from typing import Any, NamedTuple

from detoracle.geometry.rle import write_counts
from detoracle.problem import ExtraName, simplify_number

Row = dict[str, Any]
Lists = dict[str, Any]  # The ground truth's keys, and "results".


class Extra(NamedTuple):
    says: str
    add: Callable[[Lists], None]
    hazard: str | None = None


def add_polygons(lists: Lists) -> None:
    """Add polygons that stop short of their boxes' far sides, as where a box also holds what is hidden."""
    for row in (*lists["annotations"], *lists["results"]):
        x, y, width, height = row["bbox"]
        row["segmentation"] = [[x, y, x + width / 2, y, x, y + height / 2]]


def add_run_lengths(lists: Lists) -> None:
    sizes = {row["id"]: [int(row.get(side, 1)) for side in ("height", "width")] for row in lists["images"]}
    for row in (*lists["annotations"], *lists["results"]):
        height, width = size = sizes[row["image_id"]]
        row["segmentation"] = {"size": size, "counts": write_counts((0, 1, height * width - 1))}


def add_empty_masks(lists: Lists) -> None:
    for row in lists["annotations"]:
        row["segmentation"] = []


def add_keypoints(lists: Lists) -> None:
    for row in lists["categories"]:
        row |= {"keypoints": [f"point{k}" for k in range(17)], "skeleton": [[1, 2]]}
    for row in lists["annotations"]:
        row |= {"keypoints": [0, 0, 0] * 17, "num_keypoints": 0}


def add_details(lists: Lists) -> None:
    """Add unread keys. Classes share supercategories in pairs, named after the first, as `person` is."""
    categories = lists["categories"]
    for k, row in enumerate(categories):
        row |= {"supercategory": categories[k - k % 2].get("name", ""), "isthing": k % 2}
    for k, row in enumerate(lists["images"]):
        row |= {"license": k % 2, "coco_url": "", "date_captured": "2017-01-01 00:00:00"}
    for row in lists["annotations"]:
        row |= {"truncated": 1, "occluded": 1, "attributes": {"occluded": True}}
        row |= {
            "visibility": 0.1,
            "vis_ratio": 0.1,
            "isfake": 1,
            "isreflected": 1,
            "group_id": 1,
            "track_id": 1,
        }


def add_lvis_keys(lists: Lists) -> None:
    for k, row in enumerate(lists["categories"]):
        row |= {"frequency": "rcf"[k % 3], "image_count": 0, "instance_count": 0}
    for row in lists["images"]:
        row |= {"neg_category_ids": [], "not_exhaustive_category_ids": [c["id"] for c in lists["categories"]]}


def use_integers(lists: Lists) -> None:
    for row in (*lists["annotations"], *lists["results"]):
        row |= {key: simplify_number(row[key]) for key in ("area", "score") if key in row}
        row["bbox"] = [*map(simplify_number, row["bbox"])]


def add_result_keys(lists: Lists) -> None:
    for k, row in enumerate(lists["results"]):
        row |= {"id": k % 2, "area": row["bbox"][2] * row["bbox"][3] / 16, "iscrowd": 0}


def use_float_ids(lists: Lists) -> None:
    for row in lists["results"]:
        row |= {key: float(row[key]) for key in ("image_id", "category_id")}


def use_booleans(lists: Lists) -> None:
    for row in lists["annotations"]:
        row |= {key: bool(row[key]) for key in ("iscrowd", "difficult", "ignore") if key in row}


def use_long_ids(lists: Lists) -> None:
    for listed, key in (("images", "id"), ("annotations", "image_id"), ("results", "image_id")):
        for row in lists[listed]:
            row[key] += 2**62


def add_unlisted_class(lists: Lists) -> None:
    """Add a detection of an unlisted class on each object, with the best score."""
    label = 1 + max(row["id"] for row in lists["categories"])
    best = max((row["score"] for row in lists["results"]), default=1.0)
    lists["results"][:0] = [
        {"image_id": row["image_id"], "category_id": label, "bbox": [*row["bbox"]], "score": best}
        for row in lists["annotations"]
    ]


def add_object_scores(lists: Lists) -> None:
    for row in lists["annotations"]:
        row["score"] = 0.01


EXTRAS: dict[ExtraName, Extra] = {
    "polygons": Extra("a polygon as every `segmentation`", add_polygons),
    "run-lengths": Extra("run lengths as every `segmentation`", add_run_lengths),
    "empty-masks": Extra("`segmentation: []` in the annotations", add_empty_masks),
    "keypoints": Extra("`num_keypoints: 0` in the annotations", add_keypoints),
    "details": Extra(
        "supercategories, and objects that are truncated and occluded or have parts", add_details
    ),
    "lvis-keys": Extra("LVIS's keys, which say that no class is exhaustively annotated", add_lvis_keys),
    "integers": Extra("whole numbers written without a point", use_integers),
    "result-keys": Extra("an `id` and an `area` in each result", add_result_keys, "H7"),
    "float-ids": Extra("the results' ids written as 1.0", use_float_ids, "H7"),
    "booleans": Extra("flags written as true and false", use_booleans, "H7"),
    "long-ids": Extra("2^62 added to each image id", use_long_ids, "H7"),
    "unlisted-class": Extra("a detection of an unlisted class on each object", add_unlisted_class, "H8"),
    "object-scores": Extra("a low `score` in each annotation", add_object_scores, "H8"),
}
