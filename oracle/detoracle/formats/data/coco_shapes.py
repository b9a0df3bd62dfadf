"""COCO's two documents, with their masks or their keypoints."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from detoracle.errors import InputError
from detoracle.formats.data import coco
from detoracle.formats.data.coco_masks import Coordinate, Segmentation, masks_in
from detoracle.formats.data.documents import parsed
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.side import ORDER, Request, Side, checked_box, checked_score
from detoracle.formats.wording import quoted
from detoracle.reference.protocols import Protocol
from detoracle.reference.scene import Detection
from detoracle.reference.shapes import Mask, Pose, Shape


class MaskAnnotation(coco.AnnotationRow, kw_only=True, gc=False):
    segmentation: Segmentation


class PoseAnnotation(coco.AnnotationRow, kw_only=True, gc=False):
    keypoints: tuple[Coordinate, ...]
    num_keypoints: int | None = None


class MaskTruth(coco.Truth):
    annotations: Sequence[MaskAnnotation]


class PoseTruth(coco.Truth):
    annotations: Sequence[PoseAnnotation]


class Result(Struct, gc=False):
    image_id: int | str
    category_id: int | str
    score: float
    bbox: tuple[float, ...] | None = None


class MaskResult(Result, kw_only=True, gc=False):
    segmentation: Segmentation


class PoseResult(Result, kw_only=True, gc=False):
    keypoints: tuple[Coordinate, ...]


def pose_in(row: PoseAnnotation | PoseResult, count: int, place: str) -> Pose:
    values = row.keypoints
    if len(values) != 3 * count:
        raise InputError(
            f"{place}: it has {len(values)} numbers for keypoints, not 3 for each of {count}. "
            "For another skeleton, give --set sigmas= one number a keypoint."
        )
    pose = Pose(values[0::3], values[1::3], values[2::3])
    if isinstance(row, PoseAnnotation):
        if any(v < 0 or v % 1 for v in pose.visibilities):
            raise InputError(f"{place}: a visibility must be a whole number from 0.")
        if row.num_keypoints is not None and bool(row.num_keypoints) != any(pose.visibilities):
            raise InputError(
                f"{place}: num_keypoints is {row.num_keypoints}, which its keypoints contradict."
            )
    return pose


def shapes_in(rows: Sequence[Any], truth: Side, protocol: Protocol, place: str) -> Sequence[Shape]:
    if protocol.form == "masks":
        return masks_in(rows, {str(key): image for key, image in truth.images.items()}, place)
    return [pose_in(row, len(protocol.sigmas), f"{place}{k}") for k, row in enumerate(rows)]


def read_truth(source: Any, request: Request, reading: Reading) -> Side:
    kind = MaskTruth if reading.protocol.form == "masks" else PoseTruth
    truth = parsed(source, request.name, kind, reading, ORDER)
    side = coco.truth_side(truth, request, reading)
    shapes = shapes_in(truth.annotations, side, reading.protocol, f"{request.name}, annotation ")
    for obj, shape in zip(side.things, shapes, strict=True):
        obj.shape = shape
        if obj.area is None and isinstance(shape, Mask):
            obj.area = shape.area
    return side


def read_results(source: Any, request: Request, truth: Side, reading: Reading) -> Side:
    kind = list[MaskResult] if reading.protocol.form == "masks" else list[PoseResult]
    rows: list[Result] = parsed(
        source, request.name, kind, reading, "The results must be a list.", "detection"
    )
    place, boxes = f"{request.name}, detection ", request.boxes or coco.PIXELS
    known = set(map(str, truth.images))
    detections = []
    area: float | None
    for index, (row, shape) in enumerate(
        zip(rows, shapes_in(rows, truth, reading.protocol, place), strict=True)
    ):
        if str(row.image_id) not in known:
            raise InputError(f"{place}{index}: image_id {quoted(row.image_id)} is not in {truth.name}.")
        if not rows[0].bbox:  # I3
            box, area = shape.bounds, shape.area
        elif row.bbox and len(row.bbox) == 4:
            box, area = checked_box(row.bbox, boxes, "dt", place, index), None
        else:
            raise InputError(
                f"{place}{index}: it needs a bbox of four numbers, since the first result has one."
            )
        score = checked_score(row.score, place, index)
        detections.append(Detection(row.image_id, row.category_id, box, score, area, None, shape))
    return Side(request.name, "dt", "coco", boxes, detections, lambda k: f"{place}{k}", {}, {}, [])
