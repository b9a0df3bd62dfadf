"""A scene in other tools' native forms."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import msgspec

from detoracle.errors import InputError
from detoracle.formats.extras import EXTRAS
from detoracle.geometry import GEOMETRIES
from detoracle.geometry.cuboids import write_frames
from detoracle.grouping import group_by
from detoracle.layouts import to_layout
from detoracle.problem import Problem, find_area, simplify_number
from detoracle.reference.beyond.federated import find_frequency
from detoracle.reference.scene import Detection, Id, Image, Number, Object, Scene
from detoracle.wording import quote

Documents = tuple[dict[str, Any], list[dict[str, Any]]]
BoxWriter = Callable[[Object | Detection], list[float]]


def xywh(thing: Object | Detection) -> list[float]:
    return [float(value) for value in thing.box]


def group_classes_by_image(pairs: Iterable[tuple[Id, Id]]) -> defaultdict[Id, list[Id]]:
    """The classes of each image, in order, from pairs of an image and a class."""
    classes = defaultdict[Id, list[Id]](list)
    for image, label in sorted(pairs):
        classes[image].append(label)
    return classes


def make_truth(problem: Problem, bbox: BoxWriter) -> dict[str, Any]:
    scene = problem.scene
    with_difficult = any(obj.difficult for obj in scene.objects)
    annotations = [
        {
            "id": index if obj.id is None else obj.id,
            "image_id": obj.image,
            "category_id": obj.label,
            "bbox": bbox(obj),
            "area": find_area(obj),
            "iscrowd": int(obj.crowd),
            **({"difficult": int(obj.difficult)} if with_difficult else {}),
            **({"ignore": 1} if obj.ignore else {}),
            **GEOMETRIES[problem.geometry].write_coco(obj, scene),
        }
        for index, obj in enumerate(scene.objects, 1)
    ]
    document: dict[str, Any] = {
        "info": {},
        "licenses": [],
        "images": [
            {"id": image_id, "file_name": image.name or f"{image_id:0>6}.jpg"}
            | {
                key: simplify_number(side)
                for key, side in (("width", image.width), ("height", image.height))
                if side
            }
            for image_id, image in scene.images.items()
        ],
        "categories": [{"id": label, "name": name} for label, name in scene.classes.items()],
        "annotations": annotations,
    }
    if scene.coverage:
        negative, partial = map(group_classes_by_image, scene.coverage[:2])
        for row in document["images"]:
            row["neg_category_ids"] = negative[row["id"]]
            row["not_exhaustive_category_ids"] = partial[row["id"]]
        for row in document["categories"]:
            row["frequency"] = find_frequency(scene, row["id"])
    for row in (document, *annotations, *document["images"], *document["categories"]):
        for key in problem.omit:
            row.pop(key, None)
    return document


def make_results(problem: Problem, bbox: BoxWriter) -> list[dict[str, Any]]:
    """The detections. A `bbox` beside a shape would decide its size (I3, Q4), so one may have none."""
    geometry = GEOMETRIES[problem.geometry]
    is_boxless = geometry.replaces_box and bbox is xywh
    return [
        {
            "image_id": d.image,
            "category_id": d.label,
            **({} if is_boxless or (d.shape and d.area is not None) else {"bbox": bbox(d)}),
            "score": d.score,
            **geometry.write_coco(d, problem.scene),
        }
        for d in problem.scene.detections
    ]


def make_documents(problem: Problem, bbox: BoxWriter = xywh) -> Documents:
    """COCO's ground truth, and its results."""
    gt, dt = make_truth(problem, bbox), make_results(problem, bbox)
    for name, extra in EXTRAS.items():
        if name in problem.extras:
            extra.add(gt | {"results": dt})
    return gt, dt


def as_json(document: Any) -> bytes:
    try:
        return msgspec.json.encode(document) + b"\n"
    except UnicodeEncodeError as error:
        raise InputError(f"The name {quote(error.object)} is not UTF-8, so JSON cannot hold it.") from None


def write_numbers(values: Iterable[Number]) -> str:
    return " ".join(str(simplify_number(value)) for value in values)


def number_images(scene: Scene) -> dict[Id, str]:
    """File names that sort as the image ids do, so that tied scores keep their order."""
    return {image: f"{k:06}" for k, image in enumerate(sorted(scene.images), 1)}


def write_annotation(stem: str, image: Image, objects: Iterable[Object], problem: Problem) -> bytes:
    """One image's XML. With details, each object has a part, as VOC's persons do, named as a class is."""
    names, details = problem.scene.classes, "details" in problem.extras

    def add(parent: Element, tag: str, **children: object) -> Element:
        element = SubElement(parent, tag)
        for name, text in children.items():
            SubElement(element, name).text = str(text)
        return element

    root = add(Element(""), "annotation", folder="VOC", filename=f"{stem}.jpg", segmented=0)
    add(root, "source", database="detoracle", annotation="derived", image="none")
    width, height = (simplify_number(side or 0) for side in image[:2])
    add(root, "size", width=width, height=height, depth=3)
    for obj in objects:
        flags = {"truncated": int(details), "difficult": int(obj.difficult)}
        flags |= {"occluded": 1} if details else {}
        pose = "Left" if details else "Unspecified"
        element = add(root, "object", name=names[obj.label], pose=pose, **flags)
        if details:
            add(add(element, "part", name=names[min(names)]), "bndbox", xmin=1, ymin=1, xmax=2, ymax=2)
        left, top, right, bottom = map(simplify_number, to_layout(obj.box, "xyxy"))
        add(element, "bndbox", xmin=left, ymin=top, xmax=right, ymax=bottom)
    indent(root, "\t")
    return tostring(root, encoding="unicode").encode(errors="backslashreplace") + b"\n"


def encode_lines(rows: Iterable[str]) -> bytes:
    return "".join(f"{row}\n" for row in rows).encode(errors="backslashreplace")


def make_file_name(name: str) -> str:
    return re.sub(r"[/:\\\0\ud800-\udfff]", "_", name)


def voc_files(problem: Problem) -> dict[str, bytes]:
    """The files of the devkit's layout, by path. It has no place for crowds or areas."""
    scene, stem = problem.scene, number_images(problem.scene)
    objects = group_by(scene.objects, attrgetter("image"))
    detections = group_by(scene.detections, attrgetter("label"))
    files = {"ImageSets/Main/test.txt": encode_lines(stem.values())}
    for image in stem:
        annotation = write_annotation(stem[image], scene.images[image], objects[image], problem)
        files[f"Annotations/{stem[image]}.xml"] = annotation
    for label, name in scene.classes.items():
        rows = (
            f"{stem[d.image]} {write_numbers([d.score, *to_layout(d.box, 'xyxy')])}"
            for d in detections[label]
        )
        files[f"results/comp4_det_test_{make_file_name(name)}.txt"] = encode_lines(rows)
    return files


def dota_files(problem: Problem) -> dict[str, bytes]:
    """The files of DOTA's devkit, by path. A space would end a class's name, so it becomes a hyphen."""
    scene, stem, geometry = problem.scene, number_images(problem.scene), GEOMETRIES["rotated"]
    names = {label: make_file_name("-".join(name.split())) for label, name in scene.classes.items()}
    labels = {image: ["imagesource:detoracle", "gsd:null"] for image in stem}
    results: dict[Id, list[str]] = {label: [] for label in names}
    for obj in scene.objects:
        corners = write_numbers(geometry.write_box(obj, "corners", "", None))
        labels[obj.image].append(f"{corners} {names[obj.label]} {int(obj.difficult)}")
    for d in scene.detections:
        numbers = write_numbers([d.score, *geometry.write_box(d, "corners", "", None)])
        results[d.label].append(f"{stem[d.image]} {numbers}")
    return {
        "images.txt": encode_lines(stem.values()),
        **{f"labelTxt/{stem[image]}.txt": encode_lines(lines) for image, lines in labels.items()},
        **{f"results/Task1_{names[label]}.txt": encode_lines(lines) for label, lines in results.items()},
    }


def kitti_files(problem: Problem) -> dict[str, bytes]:
    """The files of KITTI's devkit, by path. It counts frames from 0."""
    scene = problem.scene
    files = {"frames.txt": encode_lines(f"{frame:06}" for frame in range(len(scene.images)))}
    for folder, things in (("label_2", scene.objects), ("results/data", scene.detections)):
        for frame, lines in enumerate(write_frames(things, scene)):
            files[f"{folder}/{frame:06}.txt"] = encode_lines(lines)
    return files


def yolo_files(problem: Problem) -> dict[str, bytes]:
    """The files of Ultralytics' layout, and one of image sizes. It has no flags or areas."""
    scene, geometry = problem.scene, GEOMETRIES[problem.geometry]
    stem, index = number_images(scene), {label: k for k, label in enumerate(sorted(scene.classes))}
    sizes = {image: (size.width or 0, size.height or 0) for image, size in scene.images.items()}
    if not all(map(all, sizes.values())):
        raise InputError("YOLO's files have normalised boxes, but an image has no size.")

    def row(thing: Object | Detection, *score: float) -> str:
        box = geometry.write_box(thing, geometry.yolo_layout, "", sizes[thing.image])
        return f"{index[thing.label]} {write_numbers([*box, *score])}"

    objects = group_by(scene.objects, attrgetter("image"))
    detections = group_by(scene.detections, attrgetter("image"))
    names = json.dumps([scene.classes[label] for label in index], ensure_ascii=False)
    return {
        "data.yaml": encode_lines([f"nc: {len(index)}", f"names: {names}"]),
        "sizes.json": as_json({stem[image]: [*map(simplify_number, sizes[image])] for image in stem}),
        **{f"labels/{stem[image]}.txt": encode_lines(map(row, objects[image])) for image in stem},
        **{f"predictions/{stem[i]}.txt": encode_lines(row(d, d.score) for d in detections[i]) for i in stem},
    }
