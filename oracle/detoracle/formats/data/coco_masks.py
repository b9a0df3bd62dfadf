"""COCO's `segmentation`, as polygons or as run lengths."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from operator import sub
from typing import Annotated

from msgspec import Meta, Struct

from detoracle.errors import InputError
from detoracle.geometry import rle
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.scene import Image

BATCH = 1 << 17  # Letters and columns that are decoded together.
LONGEST_OUTLINE = 2_000_000  # In pixels. The codec walks along it.
SPARE_RUNS, RUNS_A_LETTER = 1 << 24, 1000
Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Encoding(Struct, gc=False):
    size: tuple[int, int]
    counts: str | list[Annotated[int, Meta(ge=0, le=rle.LONGEST_SIDE**2)]]


Segmentation = Encoding | list[list[Coordinate]]
Parts = list[rle.Encoded]  # Of one mask.


def rasterise_polygons(polygons: list[list[float]], height: int, width: int, place: str) -> Parts:
    """Each polygon's run lengths. Which pixels it covers is defined only by pycocotools' codec."""
    from pycocotools import mask

    if not polygons or len(polygons[0]) < 6 or any(len(p) % 2 or not p for p in polygons):
        raise InputError(f"{place}: a polygon needs three points or more, each an x and a y.")
    outline = sum(abs(a - b) for p in polygons for a, b in zip(p, p[2:] + p[:2], strict=True))
    if outline > LONGEST_OUTLINE or max(max(max(p), -min(p)) for p in polygons) > 2 * rle.LONGEST_SIDE:
        raise InputError(f"{place}: the polygon is too long, or too far outside its image.")
    return [(part["counts"], height, width) for part in mask.frPyObjects(polygons, height, width)]


def unite_masks(parts: Sequence[Mask]) -> Mask:
    """The union of the parts. The codec's own would take memory for every pixel of the image."""
    if len(parts) == 1:
        return parts[0]
    runs = sorted(run for part in parts for run in part.runs())
    joined = runs[:1]
    for x, top, bottom in runs:
        if x == joined[-1][0] and top <= joined[-1][2]:
            joined[-1] = x, joined[-1][1], max(bottom, joined[-1][2])
        else:
            joined.append((x, top, bottom))
    return Mask.of(joined)


def encode_mask(given: Segmentation, image: Image | None, place: str) -> Parts:
    if image is None:  # Such an annotation is left out.
        return [(b"1", 1, 1)]
    height, width = image.height or 0, image.width or 0
    if not (0 < height <= rle.LONGEST_SIDE and 0 < width <= rle.LONGEST_SIDE) or height % 1 or width % 1:
        needed = f"whole sides from 1 to {rle.LONGEST_SIDE}"
        raise InputError(f"{place}: its image is {width:g} x {height:g}. A mask needs {needed}.")
    size = int(height), int(width)
    if isinstance(given, list):
        return rasterise_polygons(given, *size, place)
    if given.size != size:
        raise InputError(f"{place}: the mask's size is {list(given.size)}, but its image's is {list(size)}.")
    text = given.counts if isinstance(given.counts, str) else rle.write_counts(tuple(given.counts))
    return [(text.encode(errors="replace"), *size)]


def batch_masks(masks: Iterable[Parts]) -> Iterator[list[Parts]]:
    batch, load = [], 0
    for parts in masks:
        batch.append(parts)
        if (load := load + sum(len(text) + width for text, _, width in parts)) > BATCH:
            yield batch
            batch, load = [], 0
    if batch:
        yield batch


def decode_masks(given: Sequence[Segmentation], images: Sequence[Image | None], place: str) -> Iterator[Mask]:
    pairs, done = enumerate(zip(given, images, strict=True)), 0
    for batch in batch_masks(encode_mask(mask, image, f"{place}{k}") for k, (mask, image) in pairs):
        try:
            decoded = iter(rle.decode_masks([part for parts in batch for part in parts]))
        except rle.Malformed:
            for k, parts in enumerate(batch, done):
                try:
                    rle.decode_masks(parts)
                except rle.Malformed as error:
                    raise InputError(f"{place}{k}: the mask is malformed: {error}.") from None
            raise
        yield from (unite_masks([*islice(decoded, len(parts))]) for parts in batch)
        done += len(batch)


def bound_runs(given: Segmentation) -> float:
    """At most how many runs the polygons cover. Each has the outline at its top and at its bottom."""
    parts = [polygon[0::2] for polygon in given] if isinstance(given, list) else []
    return min(LONGEST_OUTLINE, sum(sum(map(abs, map(sub, xs, xs[1:] + xs[:1]))) for xs in parts)) / 2


def check_runs(masks: Sequence[Segmentation], runs: Iterable[float], place: str) -> None:
    """Refuse more runs than the length of what is written allows: a few letters can stand for thousands."""
    spare: float = SPARE_RUNS
    for k, (given, count) in enumerate(zip(masks, runs, strict=True)):
        spare += RUNS_A_LETTER * (sum(map(len, given)) if isinstance(given, list) else len(given.counts))
        if (spare := spare - count) < 0:
            raise InputError(f"{place}{k}: the masks up to here pass the limit on runs of pixels.")


def read_masks(given: Sequence[Segmentation], images: Sequence[Image | None], place: str) -> list[Mask]:
    """Each segmentation as a mask in its image."""
    check_runs(given, map(bound_runs, given), place)
    masks, measured = tee(decode_masks(given, images, place))
    check_runs(given, (len(mask.starts) // 4 for mask in measured), place)
    return list(masks)
