"""A scene in other tools' native forms."""

from typing import Any

from detoracle.formats.problem import Problem
from detoracle.reference.boxes import Number
from detoracle.reference.scene import Id, Image, Scene


def plain(value: Number) -> float:
    """Whole numbers are written without a point, as annotation tools do."""
    return int(value) if value == int(value) and abs(float(value)) < 2**53 else float(value)


def image_name(image_id: Id, image: Image) -> str:
    return image.name or f"{image_id:0>6}.jpg"


def truth_document(problem: Problem) -> dict[str, Any]:
    scene = problem.scene
    with_difficult = any(obj.difficult for obj in scene.objects)
    annotations = [
        {
            "id": index if obj.id is None else obj.id,
            "image_id": obj.image,
            "category_id": obj.label,
            "bbox": [float(value) for value in obj.box],
            "area": float(obj.box.width * obj.box.height if obj.area is None else obj.area),
            "iscrowd": int(obj.crowd),
            **({"difficult": int(obj.difficult)} if with_difficult else {}),
            **({"ignore": 1} if obj.ignore else {}),
        }
        for index, obj in enumerate(scene.objects, 1)
    ]
    document: dict[str, Any] = {
        "info": {},
        "licenses": [],
        "images": [
            {"id": image_id, "file_name": image_name(image_id, image)}
            | {key: plain(side) for key, side in (("width", image.width), ("height", image.height)) if side}
            for image_id, image in scene.images.items()
        ],
        "categories": [{"id": label, "name": name} for label, name in scene.classes.items()],
        "annotations": annotations,
    }
    for row in (document, *annotations):
        for key in problem.omit:
            row.pop(key, None)
    return document


def results_document(scene: Scene) -> list[dict[str, Any]]:
    return [
        {
            "image_id": d.image,
            "category_id": d.label,
            "bbox": [float(value) for value in d.box],
            "score": d.score,
        }
        for d in scene.detections
    ]
