"""Seeded data sets, shaped like COCO val2017 and a detector's output on it.

Usage: python benchmarks/datasets.py NAME [SCALE], which writes the folder NAME.
"""

import random
import sys
from cmath import rect
from math import cos, sin, tau
from pathlib import Path

import msgspec


def random_box(rng, side):
    width, height = (min(600.0, rng.lognormvariate(4.0, 0.9)) + 2 for _ in range(2))
    return [rng.uniform(0, side - width), rng.uniform(0, side - height), width, height]


def near(box, rng):
    spread = rng.choice([0.02, 0.05, 0.1, 0.25])
    x, y, width, height = box
    moved = [x + rng.gauss(0, spread) * width, y + rng.gauss(0, spread) * height]
    return [*moved, width * rng.lognormvariate(0, spread), height * rng.lognormvariate(0, spread)]


def generate(images, objects, detections, classes=80, decimals=2, scores=3, side=640):
    """Class frequencies fall off as 1/rank, and each image has only a few classes."""
    rng = random.Random(0)
    labels = range(1, classes + 1)
    weights = [1 / label for label in labels]
    annotations, results = [], []
    for image in range(1, images + 1):
        present = rng.choices(labels, weights, k=3)
        likely = present + rng.choices(labels, weights, k=10)
        count = objects if images == 1 else round(rng.expovariate(images / objects))
        found = []
        for _ in range(count):
            label, box = rng.choice(present), [round(v, decimals) for v in random_box(rng, side)]
            area, crowd = round(box[2] * box[3] * 0.7, 2), int(rng.random() < 0.01)
            annotation = {"image_id": image, "category_id": label, "bbox": box, "area": area}
            annotations.append({"id": len(annotations) + 1, **annotation, "iscrowd": crowd})
            found += [(label, near(box, rng), rng.random()) for _ in range(rng.randrange(5))]
        while len(found) < detections // images:
            found.append((rng.choice(likely), random_box(rng, side), rng.random() ** 3 * 0.6))
        for label, box, score in found[: detections // images]:
            bbox = [round(v, decimals) for v in box]
            results.append(
                {"image_id": image, "category_id": label, "bbox": bbox, "score": round(score, scores)}
            )
    gt = {
        "info": {},
        "images": [
            {"id": i, "width": side, "height": side, "file_name": f"{i}.jpg"} for i in range(1, images + 1)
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


def federated(gt, dt):
    """Odd classes are verified wherever they are detected. Scores are above 0, as Open Images needs."""
    absent = {image["id"]: set() for image in gt["images"]}
    for row in dt:
        row["score"] = max(row["score"], 0.001)
        if row["category_id"] % 2:
            absent[row["image_id"]].add(row["category_id"])
    for row in gt["annotations"]:
        absent[row["image_id"]].discard(row["category_id"])
    for image in gt["images"]:
        image |= {"neg_category_ids": sorted(absent[image["id"]]), "not_exhaustive_category_ids": []}
    for row in gt["categories"]:
        row["frequency"] = "rcf"[row["id"] % 3]
    return gt, dt


def piled(gt, dt):
    """Every box is nearly the same, so every pair is a candidate for a match."""
    rng = random.Random(0)
    for row in gt["annotations"] + dt:
        row["bbox"] = [round(value + 2 * rng.random(), 2) for value in (10, 10, 50, 50)]
    return gt, dt


def identical(gt, dt):
    for row in gt["annotations"] + dt:
        row["bbox"] = [10.1, 10.1, 50.3, 50.3]
    return gt, dt


def tiled(gt, dt):
    """The images become tiles of one wide picture, in rows of 15."""
    for row in dt:
        down, across = divmod(row["image_id"], 15)
        row["bbox"][0] += 640 * across
        row["bbox"][1] += 640 * down
    return gt, dt


def tenfold(gt, dt):
    def copies(rows, **steps):
        return [
            row | {key: row[key] + k * step for key, step in steps.items()} for k in range(10) for row in rows
        ]

    images = len(gt["images"])
    gt["images"] = [row | {"file_name": f"{row['id']}.jpg"} for row in copies(gt["images"], id=images)]
    gt["annotations"] = copies(gt["annotations"], image_id=images, id=len(gt["annotations"]))
    return gt, copies(dt, image_id=images)


def as_coco(gt, dt):
    return {"gt.json": msgspec.json.encode(gt), "dt.json": msgspec.json.encode(dt)}


def as_voc(gt, dt):
    from detoracle.formats import data, export

    return export.voc_files(data.read_data(gt, dt).problem)


def as_yolo(gt, dt):
    from detoracle.formats import data, export

    return export.yolo_files(data.read_data(gt, dt).problem)


def as_dota(gt, dt):
    """Boxes turn as the vehicles along a bending road do. Objects have whole corners, as in DOTA's labels."""
    rng, files = random.Random(0), {f"labels/{image['id']}.txt": ["gsd:null"] for image in gt["images"]}

    def write_corners(row, decimals):
        x, y, width, height = row["bbox"]
        turn, centre = rect(1, (x + y) / 500 + rng.gauss(0, 0.05)), complex(x + width / 2, y + height / 2)
        offsets = (complex(a * width, b * height) / 2 for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        corners = (centre + turn * offset for offset in offsets)
        return " ".join(f"{corner.real:.{decimals}f} {corner.imag:.{decimals}f}" for corner in corners)

    for row in gt["annotations"]:
        line = f"{write_corners(row, 0)} class{row['category_id']} {row['iscrowd']}"
        files[f"labels/{row['image_id']}.txt"].append(line)
    for row in dt:
        line = f"{row['image_id']} {row['score']} {write_corners(row, 1)}"
        files.setdefault(f"results/Task1_class{row['category_id']}.txt", []).append(line)
    return {name: "".join(f"{line}\n" for line in lines).encode() for name, lines in files.items()}


def as_tables(gt, dt):
    def table(rows, *more):
        head = ["image", "class", "left", "top", "width", "height", *more]
        cells = ([r["image_id"], f"class{r['category_id']}", *r["bbox"], *map(r.get, more)] for r in rows)
        return "".join(",".join(map(str, line)) + "\n" for line in [head, *cells]).encode()

    listed = "".join(f"{image['id']}\n" for image in gt["images"]).encode()
    return {"gt.csv": table(gt["annotations"], "iscrowd"), "dt.csv": table(dt, "score"), "images.txt": listed}


def as_maps(gt, dt):
    """Each box is painted in its class."""
    from io import BytesIO

    from PIL import Image

    files = {}
    for side, rows in (("gt", gt["annotations"]), ("dt", dt)):
        for image in gt["images"]:
            picture, png = Image.new("L", (640, 640)), BytesIO()
            for row in (row for row in rows if row["image_id"] == image["id"]):
                x, y, width, height = map(round, row["bbox"])
                picture.paste(row["category_id"], (x, y, x + width, y + height))
            picture.save(png, "png")
            files[f"{side}/{image['id']}.png"] = png.getvalue()
    return files


def counts(images, objects, detections, **more):
    return {"images": images, "objects": objects, "detections": detections, **more}


VAL2017, SMALL = counts(5000, 36_000, 500_000), counts(300, 2200, 30_000)
# The arguments of `generate`, and the steps from its documents to the files.
SETS = {
    "tiny": (counts(1, 3, 7, classes=2), as_coco),
    "small": (SMALL, as_coco),
    "val2017": (VAL2017, as_coco),
    "tenfold": (VAL2017, tenfold, as_coco),
    "classes": (SMALL | {"classes": 1200}, as_coco),
    "one-class": (counts(1000, 7200, 100_000, classes=1), as_coco),
    "one-image": (counts(1, 2000, 20_000, classes=1), as_coco),
    "ties": (SMALL | {"scores": -1}, as_coco),
    "digits": (SMALL | {"decimals": 17}, as_coco),
    "identical": (counts(50, 2500, 5000, classes=1), identical, as_coco),
    "piled": (counts(50, 2500, 5000, classes=1), piled, as_coco),
    "few": (counts(20, 150, 2000, classes=3), as_coco),
    "hits": (counts(20_000, 160_000, 400_000, classes=1, scores=17), as_coco),
    "tiled": (counts(200, 5000, 20_000), tiled, as_coco),
    "masks": (counts(1000, 7200, 100_000), with_masks, as_coco),
    "poses": (counts(1000, 2200, 20_000, classes=1), with_keypoints, as_coco),
    "federated": (VAL2017 | {"images": 20_000, "objects": 240_000, "classes": 1203}, federated, as_coco),
    "dota": (counts(458, 29_000, 100_000, classes=15, side=3000), as_dota),  # As DOTA's validation set.
    "voc": (VAL2017, as_voc),
    "yolo": (VAL2017, as_yolo),
    "tables": (VAL2017, as_tables),
    "maps": (counts(300, 2200, 3000), as_maps),
}


def write(name, scale="1"):
    shape, *changes, writer = SETS[name]
    scaled = {key: max(1, round(shape[key] * float(scale))) for key in ("images", "objects", "detections")}
    documents = generate(**shape | scaled)
    for change in changes:
        documents = change(*documents)
    for file, content in writer(*documents).items():
        (path := Path(name, file)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


if __name__ == "__main__":
    write(*sys.argv[1:])
