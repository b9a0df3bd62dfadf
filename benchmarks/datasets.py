"""Seeded COCO files of any size, shaped like val2017 and a detector's output on it."""

import json
import random
from math import cos, sin, tau
from pathlib import Path

COUNTS = ("images", "objects", "detections")


def random_box(rng):
    width, height = (min(600.0, rng.lognormvariate(4.0, 0.9)) + 2 for _ in range(2))
    return [rng.uniform(0, 640 - width), rng.uniform(0, 640 - height), width, height]


def near(box, rng):
    spread = rng.choice([0.02, 0.05, 0.1, 0.25])
    x, y, width, height = box
    moved = [x + rng.gauss(0, spread) * width, y + rng.gauss(0, spread) * height]
    return [*moved, width * rng.lognormvariate(0, spread), height * rng.lognormvariate(0, spread)]


def generate(images=5000, classes=80, objects=36_000, detections=500_000, decimals=2, scores=3, seed=0):
    """Class frequencies fall off as 1/rank, and each image has only a few classes."""
    rng = random.Random(seed)
    labels = range(1, classes + 1)
    weights = [1 / label for label in labels]
    annotations, results = [], []
    for image in range(1, images + 1):
        present = rng.choices(labels, weights, k=3)
        likely = present + rng.choices(labels, weights, k=10)
        count = objects if images == 1 else round(rng.expovariate(images / objects))
        found = []
        for _ in range(count):
            label, box = rng.choice(present), [round(v, decimals) for v in random_box(rng)]
            area, crowd = round(box[2] * box[3] * 0.7, 2), int(rng.random() < 0.01)
            annotation = {"image_id": image, "category_id": label, "bbox": box, "area": area}
            annotations.append({"id": len(annotations) + 1, **annotation, "iscrowd": crowd})
            found += [(label, near(box, rng), rng.random()) for _ in range(rng.randrange(5))]
        while len(found) < detections // images:
            found.append((rng.choice(likely), random_box(rng), rng.random() ** 3 * 0.6))
        for label, box, score in found[: detections // images]:
            bbox = [round(v, decimals) for v in box]
            results.append(
                {"image_id": image, "category_id": label, "bbox": bbox, "score": round(score, scores)}
            )
    gt = {
        "info": {},
        "images": [
            {"id": i, "width": 640, "height": 640, "file_name": f"{i}.jpg"} for i in range(1, images + 1)
        ],
        "categories": [{"id": label, "name": f"class{label}"} for label in labels],
        "annotations": annotations,
    }
    return gt, results


def with_masks(gt, dt):
    """An ellipse in each box: a polygon for an object, and run lengths for a detection."""
    from pycocotools import mask

    def ellipse(x, y, width, height):
        angles = (k * tau / 16 for k in range(16))
        points = ((x + width * (1 + cos(a)) / 2, y + height * (1 + sin(a)) / 2) for a in angles)
        return [[round(value, 2) for point in points for value in point]]

    for row in gt["annotations"]:
        row["segmentation"] = ellipse(*row["bbox"])
    for row in dt:
        (code,) = mask.frPyObjects(ellipse(*row.pop("bbox")), 640, 640)
        row["segmentation"] = code | {"counts": code["counts"].decode()}
    return gt, dt


def with_keypoints(gt, dt):
    """One figure, stretched over each box."""

    def figure(x, y, width, height):
        return [round(v, 2) for k in range(17) for v in (x + width * (k % 3) / 2, y + height * k / 16, 2)]

    for row in gt["annotations"]:
        row |= {"keypoints": figure(*row["bbox"]), "num_keypoints": 17}
    for row in dt:
        row["keypoints"] = figure(*row.pop("bbox"))
    return gt, dt


def write(folder, kind="bbox", **shape):
    paths = Path(folder) / "gt.json", Path(folder) / "dt.json"
    adorn = {"segm": with_masks, "keypoints": with_keypoints}.get(kind, lambda *documents: documents)
    for path, document in zip(paths, adorn(*generate(**shape)), strict=True):
        path.write_text(json.dumps(document))
    return paths
