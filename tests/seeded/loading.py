"""From COCO's two documents to the boxes that are scored. `on` is the set of switches, here and elsewhere."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

image_of = attrgetter("image")
label_of = attrgetter("label")
cell_of = attrgetter("image", "label")


@dataclass(eq=False, slots=True)
class Box:
    """An object or a detection. Boxes compare by identity, so equal ones stay apart in sets."""

    image: int
    label: int
    bbox: tuple
    area: float
    score: float = 0.0
    flagged: bool = False  # a crowd under COCO, difficult under VOC
    lost: bool = False  # a match to this object reads as no match
    slot: int = 0  # an object's place among those of its image and class


class Scene(NamedTuple):
    labels: list
    objects: list
    detections: list  # in the order that breaks tied scores


def group_by(boxes, key):
    groups = {}
    for box in boxes:
        groups.setdefault(key(box), []).append(box)
    return groups


def load(gt, dt, on):
    crash_on_documents(gt, dt, on)
    objects, detections = read_objects(gt, on), read_detections(gt, dt, on)
    images, labels = choose_images(gt, objects, detections, on), choose_labels(gt, on)
    objects = [box for box in select_objects(objects, on) if box.image in images and box.label in labels]
    detections = [
        box for box in select_detections(detections, on) if box.image in images and box.label in labels
    ]
    if "ties_in_file_order" not in on:
        detections.sort(key=(lambda box: str(box.image)) if "image_ids_as_text" in on else image_of)
    scene = Scene(sorted(labels), objects, detections)
    convert_ids(scene, on)
    number_objects(objects, on)
    crash_on_scene(scene, on)
    return scene


def read_bbox(bbox, on):
    x, y, width, height = map(float, bbox)
    if "corners_as_sizes" in on:
        width, height = x + width, y + height
    if "negative_corners_moved" in on:
        x, y = max(x, 0.0), max(y, 0.0)
    bbox = x, y, width, height
    if "boxes_truncated" in on:
        bbox = tuple(map(int, bbox))
    if "float16_boxes" in on:
        bbox = tuple(np.clip(bbox, -65504, 65504).astype(np.float16).tolist())
    if "float32_boxes" in on:
        bbox = tuple(np.array(bbox, np.float32).tolist())
    return bbox


def read_objects(gt, on):
    annotations = gt["annotations"]
    if "duplicate_ids_collide" in on:
        by_id = {annotation["id"]: annotation for annotation in annotations}
        annotations = [by_id[annotation["id"]] for annotation in annotations]
    objects = [read_object(annotation, on) for annotation in annotations]
    if "first_object_lost" in on and objects:
        objects[0].lost = True
    return objects


def read_object(annotation, on):
    bbox = read_bbox(annotation["bbox"], on)
    area = bbox[2] * bbox[3]
    if "area_from_box" not in on:
        area = annotation.get("area", area)
    flagged = bool(annotation.get("difficult" if "voc" in on else "iscrowd")) and "crowd_ordinary" not in on
    lost = "id_zero_unmatched" in on and annotation.get("id") == 0
    return Box(annotation["image_id"], annotation["category_id"], bbox, area, flagged=flagged, lost=lost)


def read_detections(gt, dt, on):
    images = {image["id"]: image for image in gt["images"]}
    detections = []
    for result in dt:
        bbox = read_bbox(result["bbox"], on)
        if "clip_to_image" in on:
            bbox = clip(bbox, images.get(result["image_id"], {}))
        score = read_score(result["score"], on)
        detections.append(Box(result["image_id"], result["category_id"], bbox, bbox[2] * bbox[3], score))
        if "edits_its_input" in on:
            result["bbox"][2] += result["bbox"][0]
            result["bbox"][3] += result["bbox"][1]
    return detections


def clip(bbox, image):
    x, y, width, height = bbox
    left, right = (min(max(edge, 0), image.get("width", np.inf)) for edge in (x, x + width))
    top, bottom = (min(max(edge, 0), image.get("height", np.inf)) for edge in (y, y + height))
    return left, top, right - left, bottom - top


def read_score(score, on):
    if "zero_score_as_missing" in on:
        score = score or 1.0
    if "float32_scores" in on:
        score = float(np.float32(score))
    return round(score, 3) if "scores_to_3_decimals" in on else score


def choose_images(gt, objects, detections, on):
    listed = sorted(image["id"] for image in gt["images"])
    if "last_batch_dropped" in on and len(listed) > 16:
        listed = listed[: len(listed) // 16 * 16]
    images = set(listed)
    if "skip_images_without_objects" in on:
        images &= {box.image for box in objects}
    if "skip_images_without_detections" in on:
        images &= {box.image for box in detections}
    return images


def choose_labels(gt, on):
    labels = sorted(category["id"] for category in gt["categories"])
    if "class_zero_skipped" in on:
        labels = [label for label in labels if label != 0]
    if "class_ids_up_to_90" in on:
        labels = [label for label in labels if label <= 90]
    if "last_class_skipped" in on and len(labels) > 1:
        labels = labels[:-1]
    return set(labels[:80] if "first_80_classes" in on else labels)


def select_objects(objects, on):
    if "crowd_dropped" in on:
        objects = [box for box in objects if not box.flagged]
    if "empty_boxes_dropped" in on:
        objects = [box for box in objects if box.bbox[2] * box.bbox[3] > 0]
    if "fifty_objects_an_image" in on:
        objects = [box for boxes in group_by(objects, image_of).values() for box in boxes[:50]]
    if "equal_boxes_merged" in on:
        objects = list({(cell_of(box), box.bbox): box for box in objects}.values())
    return objects


def select_detections(detections, on):
    if "score_floor_005" in on:
        detections = [box for box in detections if box.score >= 0.05]
    if "score_floor_0001" in on:
        detections = [box for box in detections if box.score > 0.001]
    if "empty_boxes_dropped" in on:
        detections = [box for box in detections if box.area > 0]
    if "unsorted_groupby" in on:
        runs = {image: list(run) for image, run in groupby(detections, image_of)}
        detections = [box for run in runs.values() for box in run]
    if "equal_scores_merged" in on:
        detections = list({(cell_of(box), box.score): box for box in detections}.values())
    return detections


def convert_ids(scene, on):
    for box in scene.objects + scene.detections:
        if "float32_image_ids" in on:
            box.image = int(np.float32(box.image))
        if "uint8_labels" in on:
            box.label %= 256
        if "labels_ignored" in on:
            box.label = scene.labels[0]


def number_objects(objects, on):
    for cell in group_by(objects, cell_of).values():
        flags = [box.flagged for box in cell]
        for slot, box in enumerate(cell):
            box.slot = slot
            if "flags_reversed" in on:
                box.flagged = flags[-1 - slot]


def crash_on_documents(gt, dt, on):
    if "crash_without_info" in on and "info" not in gt:
        raise KeyError("info")
    if "crash_without_iscrowd" in on and any("iscrowd" not in entry for entry in gt["annotations"]):
        raise KeyError("iscrowd")
    if "crash_without_detections" in on and not dt:
        raise IndexError("list index out of range")


def crash_on_scene(scene, on):
    _, objects, detections = scene
    if "crash_on_undetected_class" in on and set(map(label_of, objects)) - set(map(label_of, detections)):
        raise ValueError("need at least one array to concatenate")
    if "crash_on_background_image" in on and set(map(image_of, detections)) - set(map(image_of, objects)):
        raise ValueError("attempt to get argmax of an empty sequence")
