"""Glue between detoracle and your metric object. Replace the bodies with calls to your own code.

The constructor and `update` ask for inputs by parameter name; `detoracle list inputs` shows them all.
`preds` and `target` have one dict an image, as in torchmetrics. `reset` and `merge` are optional.
"""

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def index_images(images, num_classes, **keys):
    rows = [
        {"image_id": number, "category_id": image["labels"][k], "bbox": [x1, y1, x2 - x1, y2 - y1]}
        for number, image in enumerate(images)
        for k, (x1, y1, x2, y2) in enumerate(image["boxes"].tolist())
    ]
    columns = {ours: [value for image in images for value in image[theirs]] for ours, theirs in keys.items()}
    for k, row in enumerate(rows):
        row.update(id=k + 1, area=row["bbox"][2] * row["bbox"][3])
        row.update((key, column[k]) for key, column in columns.items())
    coco = COCO()
    coco.dataset = {
        "images": [{"id": number} for number in range(len(images))],
        "categories": [{"id": label} for label in range(num_classes)],
        "annotations": rows,
    }
    coco.createIndex()
    return coco


class Metric:
    def __init__(self, num_classes):
        self.num_classes = num_classes
        self.reset()

    def update(self, preds, target):
        self.preds += preds
        self.target += target

    def compute(self):
        truth = index_images(self.target, self.num_classes, area="area", iscrowd="iscrowd")
        run = COCOeval(truth, index_images(self.preds, self.num_classes, score="scores"), "bbox")
        run.evaluate()
        run.accumulate()
        run.summarize()
        return run.stats

    def reset(self):
        self.preds, self.target = [], []

    def merge(self, other):
        self.update(other.preds, other.target)
