"""COCO's two documents, with their masks or their keypoints."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from operator import sub
from typing import Annotated, Any

from msgspec import Meta, Struct

from detoracle.errors import InputError
from detoracle.formats import rle
from detoracle.formats.data import coco
from detoracle.formats.data.documents import parsed
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.side import Request, Side, checked_box, checked_score
from detoracle.formats.wording import quoted
from detoracle.reference.protocols import Protocol
from detoracle.reference.scene import Detection, Image
from detoracle.reference.shapes import Mask, Pose, Shape

BATCH = 1 << 17  # Letters and columns that are decoded together.
LONGEST_OUTLINE = 2_000_000  # In pixels. The codec walks along it.
SPARE_RUNS, RUNS_A_LETTER = 1 << 24, 1000
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Encoding(Struct, gc=False):
    size: tuple[int, int]
    counts: str | list[Annotated[int, Meta(ge=0, le=rle.LONGEST_SIDE**2)]]


class MaskAnnotation(coco.AnnotationRow, kw_only=True, gc=False):
    segmentation: Encoding | list[list[Coordinate]]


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
    segmentation: Encoding | list[list[Coordinate]]


class PoseResult(Result, kw_only=True, gc=False):
    keypoints: tuple[Coordinate, ...]


def rasterised(polygons: list[list[float]], height: int, width: int, place: str) -> bytes:
    """Which pixels a polygon covers is defined only by pycocotools' codec."""
    from pycocotools import mask

    if not polygons or len(polygons[0]) < 6 or any(len(p) % 2 or not p for p in polygons):
        raise InputError(f"{place}: a polygon needs three points or more, each an x and a y.")
    outline = sum(abs(a - b) for p in polygons for a, b in zip(p, p[2:] + p[:2], strict=True))
    if outline > LONGEST_OUTLINE or max(max(max(p), -min(p)) for p in polygons) > 2 * rle.LONGEST_SIDE:
        raise InputError(f"{place}: the polygon is too long, or too far outside its image.")
    parts = mask.frPyObjects(polygons, height, width)
    if len(parts) == 1:
        return bytes(parts[0]["counts"])
    # The codec's own union would take memory for every pixel of the image.
    runs = sorted(
        run for part in rle.decoded([(p["counts"], height, width) for p in parts]) for run in part.runs()
    )
    joined = runs[:1]
    for x, top, bottom in runs:
        if x == joined[-1][0] and top <= joined[-1][2]:
            joined[-1] = x, joined[-1][1], max(bottom, joined[-1][2])
        else:
            joined.append((x, top, bottom))
    return rle.as_text(rle.counts_of(Mask.of(joined), height, width)).encode()


def encoded(given: Encoding | list[list[float]], image: Image | None, place: str) -> rle.Encoded:
    if image is None:  # Such an annotation is left out.
        return b"1", 1, 1
    height, width = image.height or 0, image.width or 0
    if not (0 < height <= rle.LONGEST_SIDE and 0 < width <= rle.LONGEST_SIDE) or height % 1 or width % 1:
        raise InputError(
            f"{place}: its image is {width:g} x {height:g}. A mask needs "
            f"whole sides from 1 to {rle.LONGEST_SIDE}."
        )
    size = int(height), int(width)
    if isinstance(given, list):
        return rasterised(given, *size, place), *size
    if given.size != size:
        raise InputError(f"{place}: the mask's size is {list(given.size)}, but its image's is {list(size)}.")
    text = given.counts if isinstance(given.counts, str) else rle.as_text(tuple(given.counts))
    return text.encode(errors="replace"), *size


def batches(codes: Iterable[rle.Encoded]) -> Iterator[list[rle.Encoded]]:
    batch, load = [], 0
    for code in codes:
        batch.append(code)
        if (load := load + len(code[0]) + code[2]) > BATCH:
            yield batch
            batch, load = [], 0
    yield from [batch] if batch else []


def each_mask(rows: Sequence[Any], images: dict[str, Image], place: str) -> Iterator[Mask]:
    done = 0
    codes = (encoded(r.segmentation, images.get(str(r.image_id)), f"{place}{k}") for k, r in enumerate(rows))
    for batch in batches(codes):
        try:
            yield from rle.decoded(batch)
        except rle.Malformed:
            for k, code in enumerate(batch, done):
                try:
                    yield from rle.decoded([code])
                except rle.Malformed as error:
                    raise InputError(f"{place}{k}: the mask is malformed: {error}.") from None
        done += len(batch)


def polygon_runs(given: Encoding | list[list[float]]) -> float:
    """Each run has the outline at its top and at its bottom."""
    parts = [polygon[0::2] for polygon in given] if isinstance(given, list) else []
    return min(LONGEST_OUTLINE, sum(sum(map(abs, map(sub, xs, xs[1:] + xs[:1]))) for xs in parts)) / 2


def check_runs(rows: Sequence[Any], runs: Iterable[float], place: str) -> None:
    """A few letters can stand for thousands of runs, so the length of what is written limits them."""
    spare: float = SPARE_RUNS
    for k, (row, count) in enumerate(zip(rows, runs, strict=True)):
        given = row.segmentation
        spare += RUNS_A_LETTER * (sum(map(len, given)) if isinstance(given, list) else len(given.counts))
        if (spare := spare - count) < 0:
            raise InputError(f"{place}{k}: the masks up to here pass the limit on runs of pixels.")


def masks_in(rows: Sequence[Any], images: dict[str, Image], place: str) -> list[Mask]:
    check_runs(rows, (polygon_runs(row.segmentation) for row in rows), place)
    masks, measured = tee(each_mask(rows, images, place))
    check_runs(rows, (len(mask.starts) // 4 for mask in measured), place)
    return list(masks)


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


def read_truth(source: Any, request: Request, protocol: Protocol, reading: Reading) -> Side:
    kind = MaskTruth if protocol.form == "masks" else PoseTruth
    truth = parsed(source, request.name, kind, reading, coco.ORDER)
    side = coco.truth_side(truth, request, reading)
    shapes = shapes_in(truth.annotations, side, protocol, f"{request.name}, annotation ")
    for obj, shape in zip(side.things, shapes, strict=True):
        obj.shape = shape
        if obj.area is None and isinstance(shape, Mask):
            obj.area = shape.area
    return side


def read_results(source: Any, request: Request, truth: Side, protocol: Protocol, reading: Reading) -> Side:
    kind = list[MaskResult] if protocol.form == "masks" else list[PoseResult]
    rows: list[Result] = parsed(source, request.name, kind, reading, "The results must be a list.")
    place, boxes = f"{request.name}, detection ", request.boxes or coco.PIXELS
    known = set(map(str, truth.images))
    detections = []
    area: float | None
    for index, (row, shape) in enumerate(zip(rows, shapes_in(rows, truth, protocol, place), strict=True)):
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
