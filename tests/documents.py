"""COCO documents for tests, drawn independently of the suite's own scenes."""


def documents(objects, detections, images=(1,), classes=(1,)):
    """From rows of (image, class, bbox, more keys) and (image, class, bbox, score)."""
    annotations = [
        {"id": k, "image_id": i, "category_id": c, "bbox": b, "area": b[2] * b[3], "iscrowd": 0, **more}
        for k, (i, c, b, more) in enumerate(objects, 1)
    ]
    gt = {
        "info": {},
        "images": [{"id": i, "width": 640, "height": 640, "file_name": f"{i}.jpg"} for i in images],
        "categories": [{"id": c, "name": {1: "cat", 2: "dog"}.get(c, f"kind {c}")} for c in classes],
        "annotations": annotations,
    }
    return gt, [{"image_id": i, "category_id": c, "bbox": b, "score": s} for i, c, b, s in detections]


def dense_documents(rng, tied=True):
    """A small scene full of tied scores, tied overlaps, crowds, and areas on the size limits."""
    images, classes = range(1, rng.randint(1, 3) + 1), range(1, rng.randint(1, 3) + 1)
    unit = rng.choice([1, 8, 16, 24])

    def row():
        box = [
            unit * rng.randint(0, 2),
            unit * rng.randint(0, 1),
            unit * rng.randint(2, 6),
            unit * rng.randint(2, 6),
        ]
        return rng.choice(images), rng.choice(classes), box

    def more():
        return {"iscrowd": int(rng.random() < 0.2)} | (
            {"area": rng.choice([1024, 9216, 50])} if rng.random() < 0.2 else {}
        )

    def score():
        return rng.choice([0.01, 0.5, 0.9]) if tied else rng.random()

    objects = [(*row(), more()) for _ in range(rng.choice([1, 2, 3, 5, 10, 20]))]
    copies = [(i, c, list(box), score()) for i, c, box, _ in objects if rng.random() < 0.5]
    strays = [(*row(), score()) for _ in range(rng.choice([1, 3, 8, 15, 15, 130]))]
    return documents(objects, rng.sample(copies + strays, len(copies + strays)), images, classes)
