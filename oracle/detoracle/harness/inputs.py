"""The inputs that a target can ask for by name, as JSON values."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from detoracle.departures.setting import trace_every_rank
from detoracle.departures.variant import Variant
from detoracle.formats import export
from detoracle.formats.forms import IGNORE_LABEL
from detoracle.formats.problem import Problem, Task, curve_of, find_area, plain
from detoracle.grouping import group_by
from detoracle.harness.summaries import IOU_TYPES
from detoracle.harness.wiring import Wiring
from detoracle.reference.beyond.label_maps import paint_maps
from detoracle.reference.scene import Id

PLAIN = Variant("coco")


class View:
    """One problem, for one target."""

    def __init__(self, problem: Problem, wiring: Wiring, scratch: Path, variant: Variant = PLAIN) -> None:
        self.problem, self.scene, self.wiring, self.scratch = problem, problem.scene, wiring, scratch
        self.variant, self.has_files = variant, False

    @cached_property
    def labels(self) -> dict[Id, int]:
        return {label: k for k, label in enumerate(sorted(self.scene.classes), self.wiring.first_label)}

    @cached_property
    def images(self) -> dict[Id, int]:
        return {image: k for k, image in enumerate(sorted(self.scene.images))}

    @cached_property
    def folder(self) -> Path:
        self.has_files = True
        return Path(mkdtemp(dir=self.scratch))

    def box(self, thing: Any) -> list[float]:
        return self.wiring.written(thing.box, self.scene.images[thing.image])

    def label(self, thing: Any) -> int:
        return self.labels[thing.label]

    def each_image(self, things: Iterable[Any], value: Callable[[Any], Any]) -> list[list[Any]]:
        in_image = group_by(things, attrgetter("image"))
        return [[value(thing) for thing in in_image[image]] for image in self.images]

    def rows(self, things: Iterable[Any], *more: str) -> list[list[float]]:
        ordered = sorted(things, key=attrgetter("image"))
        return [
            [self.images[t.image], self.label(t), *(getattr(t, m) for m in more), *self.box(t)]
            for t in ordered
        ]

    def label_maps(self, side: int) -> list[list[list[int]]]:
        numbers: dict[Id | None, int] = dict([(None, IGNORE_LABEL), *self.labels.items()])
        return [
            [[numbers[c] for c in row] for row in zip(*pair[side], strict=True)]
            for pair in paint_maps(self.scene).values()
        ]

    @cached_property
    def documents(self) -> export.Documents:
        return export.documents(self.problem, self.box if self.wiring.boxes else export.xywh)

    def saved(self, name: str, files: Mapping[str, bytes]) -> str:
        """The path of a file or a folder, once its files are written."""
        for relative, content in files.items():
            path = self.folder / name / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return str(self.folder / name)

    def score_threshold(self) -> float:
        """Where a problem has none, one that every detection passes."""
        if self.problem.score_threshold is not None:
            return self.problem.score_threshold
        lowest = min((d.score for d in self.scene.detections), default=1)
        return 0.0 if lowest > 1e-30 else 2 * lowest - 1


def object_boxes(v: View) -> list[list[float]]:
    return [v.box(obj) for obj in v.scene.objects]


def detection_boxes(v: View) -> list[list[float]]:
    return [v.box(detection) for detection in v.scene.detections]


def scores(v: View) -> list[float]:
    return [detection.score for detection in v.scene.detections]


def iou_threshold(v: View) -> float:
    return float(v.problem.iou_threshold)


INPUTS: dict[Task, dict[str, Callable[[View], Any]]] = {
    "evaluate": {
        "gt": lambda v: v.documents[0],
        "dt": lambda v: v.documents[1],
        "gt_file": lambda v: v.saved("gt.json", {"": export.as_json(v.documents[0])}),
        "dt_file": lambda v: v.saved("dt.json", {"": export.as_json(v.documents[1])}),
        "voc_dir": lambda v: v.saved("voc", export.voc_files(v.problem)),
        "yolo_dir": lambda v: v.saved("yolo", export.yolo_files(v.problem)),
        "gt_boxes": lambda v: v.each_image(v.scene.objects, v.box),
        "gt_labels": lambda v: v.each_image(v.scene.objects, v.label),
        "gt_crowd": lambda v: v.each_image(v.scene.objects, attrgetter("crowd")),
        "gt_difficult": lambda v: v.each_image(v.scene.objects, attrgetter("difficult")),
        "gt_areas": lambda v: v.each_image(v.scene.objects, find_area),
        "dt_boxes": lambda v: v.each_image(v.scene.detections, v.box),
        "dt_labels": lambda v: v.each_image(v.scene.detections, v.label),
        "dt_scores": lambda v: v.each_image(v.scene.detections, attrgetter("score")),
        "gt_rows": lambda v: v.rows(v.scene.objects),
        "dt_rows": lambda v: v.rows(v.scene.detections, "score"),
        "num_classes": lambda v: len(v.labels),
        "class_names": lambda v: [v.scene.classes[label] for label in v.labels],
        "image_sizes": lambda v: [[s and plain(s) for s in v.scene.images[i][:2]] for i in v.images],
        "iou_threshold": iou_threshold,
        "score_threshold": View.score_threshold,
        "gt_maps": lambda v: v.label_maps(0),
        "dt_maps": lambda v: v.label_maps(1),
        "ignore_label": lambda v: IGNORE_LABEL,
        "iou_type": lambda v: IOU_TYPES.get(v.problem.form, "bbox"),
        "sigmas": lambda v: list(getattr(v.variant.protocol, "sigmas", ())),
    },
    "iou": {
        "a": lambda v: object_boxes(v)[0],
        "b": lambda v: detection_boxes(v)[0],
        "boxes_a": object_boxes,
        "boxes_b": detection_boxes,
        "iou_variant": lambda v: v.variant.value("iou_variant"),
    },
    "matching": {
        "gt_boxes": object_boxes,
        "dt_boxes": detection_boxes,
        "dt_scores": scores,
        "iou_threshold": iou_threshold,
    },
    "nms": {
        "boxes": detection_boxes,
        "scores": scores,
        "labels": lambda v: [v.label(detection) for detection in v.scene.detections],
        "iou_threshold": iou_threshold,
        "score_threshold": View.score_threshold,
    },
    "ap": {
        "recall": lambda v: [
            float(recall) for recall, _ in zip(*trace_every_rank(curve_of(v.problem)), strict=True)
        ],
        "precision": lambda v: [
            float(precision) for _, precision in zip(*trace_every_rank(curve_of(v.problem)), strict=True)
        ],
    },
}
