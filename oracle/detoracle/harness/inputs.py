"""The inputs that a target can ask for by name, as JSON values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from detoracle.departures.loops import repeat_images
from detoracle.departures.setting import trace_every_rank
from detoracle.departures.variant import Variant
from detoracle.formats import export
from detoracle.geometry import GEOMETRIES, find_geometry
from detoracle.geometry.cuboids import write_frames
from detoracle.geometry.label_maps import IGNORE_LABEL
from detoracle.geometry.rle import encode_counts
from detoracle.grouping import group_by
from detoracle.problem import Problem, find_area, find_curve, place_box, simplify_number
from detoracle.reference.beyond.label_maps import paint_maps
from detoracle.reference.beyond.masks import find_mask
from detoracle.reference.scene import Id, Object
from detoracle.tasks import TASKS
from detoracle.tasks.options import OPTIONS
from detoracle.tasks.wiring import Wiring

PLAIN = Variant("coco")
# The keys of torchmetrics' dicts, with the input that each holds. It has none for VOC's flag.
PREDS = {"boxes": "dt_boxes", "scores": "dt_scores", "labels": "dt_labels"}
TARGET = {
    "boxes": "gt_boxes",
    "labels": "gt_labels",
    "iscrowd": "gt_crowd",
    "area": "gt_areas",
    "difficult": "gt_difficult",
}


class InputWriter:
    """Writes one problem for one target."""

    def __init__(self, problem: Problem, wiring: Wiring, scratch: Path, variant: Variant = PLAIN) -> None:
        self.problem, self.scene, self.wiring, self.scratch = problem, problem.scene, wiring, scratch
        self.variant, self.has_files, self.geometry = variant, False, GEOMETRIES[problem.geometry]
        self.whole: InputWriter | None = None  # If this one writes a batch.

    @cached_property
    def labels(self) -> dict[Id, int]:
        return {label: k for k, label in enumerate(sorted(self.scene.classes), self.wiring.first_label)}

    @cached_property
    def images(self) -> dict[Id, int]:
        return {image: k for k, image in enumerate(sorted(self.scene.images))}

    @cached_property
    def folder(self) -> Path:
        self.has_files = True
        if not self.whole:
            return Path(mkdtemp(dir=self.scratch))
        return self.whole.folder / f"batch-{min(self.images.values(), default=0)}-of-{len(self.images)}"

    def select_images(self, images: Iterable[Id]) -> "InputWriter":
        """The writer of a batch. Labels, image numbers and annotation ids stay those of the whole."""
        scene, chosen = self.scene, {image: self.images[image] for image in images}
        if len(chosen) == len(self.images):
            return self
        objects = [(k, obj) for k, obj in enumerate(scene.objects, 1) if obj.image in chosen]
        batch = replace(self.problem, score_threshold=self.score_threshold()).with_scene(
            images={image: size for image, size in scene.images.items() if image in chosen},
            objects=[replace(obj, id=k) if obj.id is None else obj for k, obj in objects],
            detections=[detection for detection in scene.detections if detection.image in chosen],
        )
        writer = InputWriter(batch, self.wiring, self.scratch, self.variant)
        writer.images, writer.whole = chosen, self
        return writer

    def copy_images(self, images: Sequence[Id]) -> "InputWriter":
        """The writer of a batch with copies of these images, whose ids follow those of the whole."""
        longer = replace(self.problem, scene=repeat_images(self.scene, images))
        writer = InputWriter(longer, self.wiring, self.scratch, self.variant)
        writer.whole = self
        return writer.select_images([*writer.images][len(self.images) :])

    def write_input(self, name: str) -> Any:
        return OPTIONS[name].read(self.variant) if name in OPTIONS else INPUTS[name](self)

    def write_box(self, thing: Any) -> list[float]:
        return self.wiring.write_box(thing, self.scene.images[thing.image], self.geometry)

    def count_box_columns(self) -> int:
        """How many numbers a box has, which an empty array must show too."""
        layout = self.wiring.find_layout(self.geometry)
        return len(self.geometry.write_box(Object(1, 1, place_box(0)), layout, self.wiring.angle, None))

    def write_label(self, thing: Any) -> int:
        return self.labels[thing.label]

    def list_values(self, things: Iterable[Any], value: Callable[[Any], Any]) -> list[Any]:
        """A value for each thing. For a data set they come in one list an image."""
        if not TASKS[self.problem.task].is_data_set:
            return [*map(value, things)]
        in_image = group_by(things, attrgetter("image"))
        return [[value(thing) for thing in in_image[image]] for image in self.images]

    def write_rows(self, things: Iterable[Any], *more: str) -> list[list[float]]:
        ordered = sorted(things, key=attrgetter("image"))
        return [
            [self.images[t.image], self.write_label(t), *(getattr(t, m) for m in more), *self.write_box(t)]
            for t in ordered
        ]

    def write_masks(self, things: Iterable[Any]) -> list[dict[str, Any]]:
        """For each image, its height and width, and each mask's run lengths. The worker makes them dense."""
        in_image, masks = group_by(things, attrgetter("image")), []
        for image in self.images:
            width, height = (int(side or 0) for side in self.scene.images[image][:2])
            counts = [encode_counts(find_mask(thing), height, width) for thing in in_image[image]]
            masks.append({"size": [height, width], "counts": counts})
        return masks

    def write_dicts(self, things: Iterable[Any], **inputs: str) -> list[dict[str, Any]]:
        """For each image, a dict with these inputs under other keys, and with any masks."""
        columns = {key: self.write_input(name) for key, name in inputs.items()}
        if GEOMETRIES[self.problem.geometry].has_masks:
            columns["masks"] = self.write_masks(things)
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def write_maps(self, side: int) -> list[list[list[int]]]:
        numbers: dict[Id | None, int] = dict([(None, IGNORE_LABEL), *self.labels.items()])
        return [
            [[numbers[c] for c in row] for row in zip(*pair[side], strict=True)]
            for pair in paint_maps(self.scene).values()
        ]

    @cached_property
    def documents(self) -> export.Documents:
        return export.make_documents(self.problem, self.write_box if self.wiring.boxes else export.xywh)

    def save_files(self, name: str, files: Mapping[str, bytes]) -> str:
        """The path of a file or a folder, once its files are written."""
        for relative, content in files.items():
            path = self.folder / name / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return str(self.folder / name)

    def score_threshold(self) -> float:
        """The problem's own, or else one that every detection passes."""
        if self.problem.score_threshold is not None:
            return self.problem.score_threshold
        lowest = min((d.score for d in self.scene.detections), default=1)
        return 0.0 if lowest > 1e-30 else 2 * lowest - 1


INPUTS: dict[str, Callable[[InputWriter], Any]] = {
    "gt": lambda w: w.documents[0],
    "dt": lambda w: w.documents[1],
    "gt_file": lambda w: w.save_files("gt.json", {"": export.as_json(w.documents[0])}),
    "dt_file": lambda w: w.save_files("dt.json", {"": export.as_json(w.documents[1])}),
    "voc_dir": lambda w: w.save_files("voc", export.voc_files(w.problem)),
    "yolo_dir": lambda w: w.save_files("yolo", export.yolo_files(w.problem)),
    "kitti_dir": lambda w: w.save_files("kitti", export.kitti_files(w.problem)),
    "gt_lines": lambda w: write_frames(w.scene.objects, w.scene),
    "dt_lines": lambda w: write_frames(w.scene.detections, w.scene),
    "dota_dir": lambda w: w.save_files("dota", export.dota_files(w.problem)),
    **dict.fromkeys(("gt_boxes", "boxes_a"), lambda w: w.list_values(w.scene.objects, w.write_box)),
    "gt_labels": lambda w: w.list_values(w.scene.objects, w.write_label),
    "gt_crowd": lambda w: w.list_values(w.scene.objects, attrgetter("crowd")),
    "gt_difficult": lambda w: w.list_values(w.scene.objects, attrgetter("difficult")),
    "gt_areas": lambda w: w.list_values(w.scene.objects, find_area),
    **dict.fromkeys(
        ("dt_boxes", "boxes_b", "boxes"), lambda w: w.list_values(w.scene.detections, w.write_box)
    ),
    **dict.fromkeys(("dt_labels", "labels"), lambda w: w.list_values(w.scene.detections, w.write_label)),
    **dict.fromkeys(
        ("dt_scores", "scores"), lambda w: w.list_values(w.scene.detections, attrgetter("score"))
    ),
    "a": lambda w: w.write_box(w.scene.objects[0]),
    "b": lambda w: w.write_box(w.scene.detections[0]),
    "gt_rows": lambda w: w.write_rows(w.scene.objects),
    "dt_rows": lambda w: w.write_rows(w.scene.detections, "score"),
    "gt_tables": lambda w: w.list_values(w.scene.objects, lambda o: [*w.write_box(o), w.write_label(o)]),
    "dt_tables": lambda w: w.list_values(
        w.scene.detections, lambda d: [*w.write_box(d), d.score, w.write_label(d)]
    ),
    "gt_masks": lambda w: w.write_masks(w.scene.objects),
    "dt_masks": lambda w: w.write_masks(w.scene.detections),
    "preds": lambda w: w.write_dicts(w.scene.detections, **PREDS),
    **dict.fromkeys(("target", "targets"), lambda w: w.write_dicts(w.scene.objects, **TARGET)),
    "num_classes": lambda w: len(w.labels),
    "class_names": lambda w: [w.scene.classes[label] for label in w.labels],
    "image_sizes": lambda w: [[s and simplify_number(s) for s in w.scene.images[i][:2]] for i in w.images],
    "iou_threshold": lambda w: float(w.problem.iou_threshold),
    "score_threshold": InputWriter.score_threshold,
    "gt_maps": lambda w: w.write_maps(0),
    "dt_maps": lambda w: w.write_maps(1),
    "ignore_label": lambda w: IGNORE_LABEL,
    "iou_type": lambda w: find_geometry(w.variant.protocol).iou_type,
    "sigmas": lambda w: find_geometry(w.variant.protocol).list_sigmas(w.variant.protocol),
    "iou_variant": lambda w: w.variant.value("iou_variant"),
    "recall": lambda w: [*map(float, trace_every_rank(find_curve(w.problem))[0])],
    "precision": lambda w: [*map(float, trace_every_rank(find_curve(w.problem))[1])],
}
