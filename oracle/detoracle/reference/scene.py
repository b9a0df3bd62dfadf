"""What is scored. Objects and detections compare by identity: two equal boxes are still two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .boxes import Box

Id = int | str  # S3: only a name.


class Image(NamedTuple):
    width: float | None = None
    height: float | None = None
    name: str | None = None


@dataclass(eq=False, slots=True)
class Object:
    image: Id
    label: Id
    box: Box
    area: float | None = None
    crowd: bool = False
    difficult: bool = False
    ignore: bool = False
    id: Id | None = None  # S3: no rule reads it.
    shape: Any = None  # A mask or keypoints. S5: no box rule reads it.


@dataclass(eq=False, slots=True)
class Detection:
    image: Id
    label: Id
    box: Box
    score: float
    area: float | None = None  # I3: only a mask or a pose has one.
    id: int | None = None
    shape: Any = None


@dataclass(frozen=True, eq=False)
class Scene:
    """A data set with its detections. Everything keeps the order of its file."""

    images: Mapping[Id, Image]
    classes: Mapping[Id, str]
    objects: Sequence[Object]
    detections: Sequence[Detection]
    coverage: Any = None  # See beyond/federated.py,
    confusions: Any = None  # and beyond/label_maps.py.
