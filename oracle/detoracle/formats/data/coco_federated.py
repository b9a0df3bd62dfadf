"""COCO's ground truth with LVIS's additions: what was verified in each image, and how frequent a class is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from detoracle.errors import InputError
from detoracle.formats.data import coco
from detoracle.formats.data.box_set import SWAPPED_HINT, BoxSet, Request
from detoracle.formats.data.documents import parse_json
from detoracle.formats.data.match_classes import Classes
from detoracle.reference.beyond.federated import Coverage, Federated
from detoracle.reference.evaluate import Protocol
from detoracle.reference.scene import Detection, Id
from detoracle.wording import quote


class ImageRow(coco.ImageRow, kw_only=True):
    neg_category_ids: list[int | str]
    not_exhaustive_category_ids: list[int | str] | None = None


class CategoryRow(coco.CategoryRow):
    frequency: Literal["r", "c", "f"] | None = None


class Truth(coco.Truth):
    images: Sequence[ImageRow]
    categories: Sequence[CategoryRow]


def read_truth(source: Any, request: Request) -> BoxSet:
    truth: Truth = parse_json(source, request.name, Truth, SWAPPED_HINT)
    protocol = request.reading.protocol
    assert isinstance(protocol, Federated)
    for index, category in enumerate(truth.categories):
        if protocol.frequencies and not category.frequency:
            raise InputError(f"{request.name}, category {index}: it has no frequency.")
    for index, image in enumerate(truth.images):
        if protocol.excuse_partial and image.not_exhaustive_category_ids is None:
            raise InputError(f"{request.name}, image {index}: it has no not_exhaustive_category_ids.")
    images, ids = {row.id: row for row in truth.images}, {str(row.id): row.id for row in truth.categories}

    def list_pairs(key: str) -> frozenset[tuple[Id, Id]]:
        pairs = ((image, str(label)) for image, row in images.items() for label in getattr(row, key) or ())
        return frozenset((image, ids[label]) for image, label in pairs if label in ids)

    frequencies = {c.id: c.frequency for c in truth.categories if c.frequency}
    negative, partial = list_pairs("neg_category_ids"), list_pairs("not_exhaustive_category_ids")
    return replace(coco.build_truth(truth, request), coverage=Coverage(negative, partial, frequencies))


def check_results(results: BoxSet, classes: Classes, protocol: Protocol) -> None:
    """Refuse what the official tools would score in a way that no rule describes."""
    assert isinstance(protocol, Federated)
    for index, d in enumerate(results.annotations):
        if isinstance(d, Detection) and d.score <= protocol.scores_above:
            raise InputError(f"{results.place(index)}: the score must be above {protocol.scores_above} (G2).")
        if "label" not in protocol.cap_scope and d.label not in classes.dt:
            raise InputError(
                f"{results.place(index)}: the class {quote(d.label)} is not in the ground truth, "
                "yet it would use a place under its image's cap. Remove such detections."
            )
