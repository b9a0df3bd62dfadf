"""Seeded COCO files of any size, shaped like val2017 and a detector's output on it."""

import json
import random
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


def write(folder, **shape):
    paths = Path(folder) / "gt.json", Path(folder) / "dt.json"
    for path, document in zip(paths, generate(**shape), strict=True):
        path.write_text(json.dumps(document))
    return paths
