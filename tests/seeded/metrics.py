"""Metric objects as torchmetrics has them: right ones, and some with one fault each."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from .evaluator import make

score_documents = make()


def write_rows(images, **keys):
    return [
        {"image_id": number, "category_id": int(image["labels"][k]), "bbox": [x1, y1, x2 - x1, y2 - y1]}
        | {ours: image[theirs][k].item() for ours, theirs in keys.items()}
        for number, image in enumerate(images)
        for k, (x1, y1, x2, y2) in enumerate(image["boxes"].tolist())
    ]


def score(preds, target):
    objects, found = write_rows(target, iscrowd="iscrowd", area="area"), write_rows(preds, score="scores")
    labels = sorted({row["category_id"] for row in objects + found})
    truth = {
        "images": [{"id": number, "width": 640, "height": 640} for number in range(len(target))],
        "categories": [{"id": label, "name": str(label)} for label in labels],
        "annotations": [row | {"id": k} for k, row in enumerate(objects, 1)],
    }
    figures = score_documents(truth, found, -float("inf"))
    return {"map": figures["AP"], "map_50": figures["AP50"], "mar_100": figures["AR100"]}


class Right:
    """It keeps the very arrays that it is given."""

    def __init__(self):
        self.preds, self.target = [], []

    def update(self, preds, target):
        self.preds += preds
        self.target += target

    def compute(self):
        return score(self.preds, self.target)

    def reset(self):
        self.preds, self.target = [], []

    def merge(self, other):
        self.preds += other.preds
        self.target += other.target


class EditsArguments(Right):
    def update(self, preds, target):
        for kept, given in ((self.preds, preds), (self.target, target)):
            while given:
                image = given.pop(0)
                kept.append({key: array.copy() for key, array in image.items()})
                image["boxes"][:] = 0


class InFloat32(Right):
    """Its figures are rounded to float32, a little otherwise after each batch."""

    batches = 0

    def update(self, preds, target):
        self.batches += 1
        super().update(preds, target)

    def compute(self):
        parts = np.float32(max(self.batches, 1))
        return {
            key: np.float32(value) / parts * parts if value > 0 else value
            for key, value in super().compute().items()
        }


class MergesIntoANewOne(Right):
    """The other shard's images come first, as in torchmetrics."""

    def merge(self, other):
        merged = MergesIntoANewOne()
        merged.update(other.preds + self.preds, other.target + self.target)
        return merged


class MergesAList(Right):
    merge = None

    def merge_state(self, metrics):
        for other in metrics:
            self.update(other.preds, other.target)


@dataclass
class HasFields(Right):
    """Its constructor and `compute` could take images too."""

    preds: list = field(default_factory=list)
    target: list = field(default_factory=list)

    def __post_init__(self):
        assert not self.preds and not self.target

    def compute(self, targets=()):
        return score(self.preds, [*self.target, *targets])

    def merge(self, others):
        for other in others:
            super().merge(other)


class CannotMerge(Right):
    def merge(self, other):
        raise NotImplementedError("one process only")


class MeanOfBatches(Right):
    def __init__(self):
        self.reset()

    def reset(self):
        self.results = []

    def update(self, preds, target):
        self.results.append(score(preds, target))

    def compute(self):
        columns = {key: [r[key] for r in self.results if r[key] >= 0] for key in score([], [])}
        return {key: np.mean(values) if values else -1 for key, values in columns.items()}

    def merge(self, other):
        self.results += other.results


class KeepsLastBatch(Right):
    def update(self, preds, target):
        self.preds, self.target = preds, target


class PadsShortBatches(Right):
    size = 0

    def update(self, preds, target):
        self.size = self.size or len(preds)
        missing = max(0, self.size - len(preds))
        super().update(preds + preds[:1] * missing, target + target[:1] * missing)

    def reset(self):
        super().reset()
        self.size = 0


class SkipsBatchWithoutDetections(Right):
    def update(self, preds, target):
        if not self.target or any(len(image["scores"]) for image in preds):
            super().update(preds, target)


class FailsOnEmptyBatch(Right):
    def update(self, preds, target):
        self.dtype = preds[0]["boxes"].dtype
        super().update(preds, target)


class CachesResult(Right):
    result = None

    def compute(self):
        self.result = self.result or super().compute()
        return self.result

    def reset(self):
        super().reset()
        self.result = None


class ConvertsInPlace(Right):
    """Each compute of unchanged state moves the detections."""

    is_seen = False

    def update(self, preds, target):
        self.is_seen = False
        super().update(preds, target)

    def compute(self):
        for image in self.preds if self.is_seen else ():
            image["boxes"][:, 2:] += image["boxes"][:, :2] + 1
        self.is_seen = True
        return super().compute()


class ResetKeepsCount(Right):
    """The earlier epochs' objects stay, as images without detections."""

    def reset(self):
        self.preds = [{key: array[:0] for key, array in image.items()} for image in self.preds]


class ResetKeepsResult(CachesResult):
    def update(self, preds, target):
        self.result = self.result if not self.target else None
        super().update(preds, target)

    reset = Right.reset


class ResetSharesLists(Right):
    def __init__(self):
        super().__init__()
        self.defaults = [], []

    def reset(self):
        self.preds, self.target = self.defaults


class SharesState(Right):
    preds: ClassVar = []
    target: ClassVar = []
    merge = None

    def __init__(self):
        self.reset()

    def reset(self):
        self.preds.clear()
        self.target.clear()


class MergeDropsCrowds(Right):
    def merge(self, other):
        self.update(other.preds, [image | {"iscrowd": image["iscrowd"] * 0} for image in other.target])


class MergeOverwrites(Right):
    def merge(self, other):
        self.preds, self.target = other.preds, other.target


class MergeFails(Right):
    def merge(self, other):
        self.preds += other.predictions


RIGHT = [Right, EditsArguments, InFloat32, MergesIntoANewOne, MergesAList, HasFields, CannotMerge]
# The uses that each fault must be blamed for, and no others.
FAULTS = {
    MeanOfBatches: ["batches"],
    KeepsLastBatch: ["batches"],
    PadsShortBatches: ["batches"],
    SkipsBatchWithoutDetections: ["batches"],
    FailsOnEmptyBatch: ["empty-batches"],
    CachesResult: ["compute-midway"],
    ConvertsInPlace: ["compute-twice"],
    ResetKeepsCount: ["reset"],
    ResetKeepsResult: ["reset"],
    ResetSharesLists: ["reset"],
    SharesState: ["second-object"],
    MergeDropsCrowds: ["merge"],
    MergeOverwrites: ["merge"],
    MergeFails: ["merge"],
}
