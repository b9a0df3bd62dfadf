"""What is scored. Objects and detections compare by identity: two equal boxes are still two."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from .boxes import Box
from .shapes import Shape

Id = int | str
Confusion = Mapping[tuple[Id | None, Id | None], int]  # Pixels, by true and predicted class; None is neither.
Key = TypeVar("Key")
Item = TypeVar("Item")


class Image(NamedTuple):
    width: float | None = None
    height: float | None = None
    name: str | None = None


@dataclass(eq=False, slots=True)
class Object:
    image: Id
    label: Id
    box: Box
    area: float | None = None  # As annotated; without it, the box's.
    crowd: bool = False
    difficult: bool = False
    ignore: bool = False  # C5: only LVIS reads it.
    id: Id | None = None  # S3: no protocol reads it.
    shape: Shape | None = None


@dataclass(eq=False, slots=True)
class Detection:
    image: Id
    label: Id
    box: Box
    score: float
    area: float | None = None  # Without it, the box's.
    id: int | None = None  # For whoever reads the trace.
    shape: Shape | None = None


class Coverage(NamedTuple):
    """What a federated data set says besides its objects. The pairs are (image, class)."""

    negative: frozenset[tuple[Id, Id]]  # F1: verified to be absent.
    partial: frozenset[tuple[Id, Id]]  # F2: not every object is annotated.
    frequencies: Mapping[Id, str]  # F4: r, c or f.


@dataclass(frozen=True, eq=False)
class Scene:
    """A data set with its detections. Everything keeps the order of its file."""

    images: Mapping[Id, Image]
    classes: Mapping[Id, str]
    objects: Sequence[Object]
    detections: Sequence[Detection]
    coverage: Coverage | None = None  # Without it, every class is fully annotated in every image.
    confusions: Mapping[Id, Confusion] | None = None  # By image, in place of label maps that were read.


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> defaultdict[Key, list[Item]]:
    groups = defaultdict[Key, list[Item]](list)
    for item in items:
        groups[key(item)].append(item)
    return groups
