"""COCO's two documents, with their masks or their keypoints."""

from collections.abc import Sequence
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data import coco
from detoracle.formats.data.box_set import SWAPPED_HINT, BoxSet, Request
from detoracle.formats.data.coco_masks import Coordinate, Segmentation, read_masks
from detoracle.formats.data.documents import parse_json
from detoracle.formats.data.match_images import index_images, pair_images
from detoracle.geometry import find_geometry
from detoracle.reference.beyond.keypoints import Pose
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.scene import Image


class MaskAnnotation(coco.AnnotationRow, kw_only=True, gc=False):
    segmentation: Segmentation


class PoseAnnotation(coco.AnnotationRow, kw_only=True, gc=False):
    keypoints: tuple[Coordinate, ...]
    num_keypoints: int | None = None


class MaskTruth(coco.Truth):
    annotations: Sequence[MaskAnnotation]


class PoseTruth(coco.Truth):
    annotations: Sequence[PoseAnnotation]


class MaskResult(coco.ResultRow, kw_only=True, gc=False):
    segmentation: Segmentation


class PoseResult(coco.ResultRow, kw_only=True, gc=False):
    keypoints: tuple[Coordinate, ...]


DOCUMENTS: dict[Any, Any] = {Mask: (MaskTruth, list[MaskResult]), Pose: (PoseTruth, list[PoseResult])}


def read_pose(row: PoseAnnotation | PoseResult, count: int, place: str) -> Pose:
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
            raise InputError(f"{place}: its keypoints contradict num_keypoints, {row.num_keypoints}.")
    return pose


def read_shapes(rows: Sequence[Any], images: list[Image | None], request: Request, place: str) -> list[Any]:
    if (geometry := find_geometry(request.reading.protocol)).shape is Mask:
        return read_masks([row.segmentation for row in rows], images, place)
    count = len(geometry.list_sigmas(request.reading.protocol))
    return [read_pose(row, count, f"{place}{k}") for k, row in enumerate(rows)]


def read_truth(source: Any, request: Request) -> BoxSet:
    kind, _ = DOCUMENTS[find_geometry(request.reading.protocol).shape]
    truth = parse_json(source, request.name, kind, SWAPPED_HINT)
    side = coco.build_truth(truth, request)
    images = [side.images.get(obj.image) for obj in side.annotations]
    shapes = read_shapes(truth.annotations, images, request, f"{request.name}, annotation ")
    for obj, shape in zip(side.annotations, shapes, strict=True):
        obj.shape = shape
        if obj.area is None and isinstance(shape, Mask):
            obj.area = shape.area
    return side


def read_results(source: Any, request: Request, truth: BoxSet) -> BoxSet:
    _, kind = DOCUMENTS[find_geometry(request.reading.protocol).shape]
    rows = parse_json(source, request.name, kind, "The results must be a list.", "detection")
    side, place = coco.build_results(coco.ResultSet(rows), request), f"{request.name}, detection "
    found, _ = pair_images(side, truth, index_images(truth), None, request.reading.options.match_images)
    images = [truth.images.get(found[detection.image]) for detection in side.annotations]
    shapes = read_shapes(rows, images, request, place)
    for index, (row, detection, shape) in enumerate(zip(rows, side.annotations, shapes, strict=True)):
        detection.shape = shape
        if rows[0].bbox:
            detection.box = coco.read_bbox(row, side.boxes, side.place(index))
        else:  # I3
            detection.box, detection.area = shape.bounds, shape.area
    return side
