"""Several small scenes as one."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from random import Random

from detoracle.geometry.federated import find_coverage
from detoracle.problem import make_scene, rename_coverage
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.scene import Id, Image, Scene
from detoracle.suite.scenes.parts import assign_scores


def renumber(scene: Scene, image: Mapping[Id, Id], label: Mapping[Id, Id]) -> Scene:
    """The scene with these new ids for its images and classes."""
    return Scene(
        {image[old]: size for old, size in scene.images.items()},
        {label[old]: name for old, name in scene.classes.items()},
        [replace(o, image=image[o.image], label=label[o.label]) for o in scene.objects],
        [replace(d, image=image[d.image], label=label[d.label]) for d in scene.detections],
        rename_coverage(scene, image, label),
    )


def count_free_ids(taken: Collection[Id | None]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)


def separate_ids(listings: Sequence[Collection[Id]]) -> list[dict[Id, Id]] | None:
    """New ids for each listing, so that no two share one. None if there are no such ids.

    Only ids that count up from 1 are changed. Any others are what their scene is about.
    """
    plain = [set(ids) == set(range(1, len(ids) + 1)) for ids in listings]
    kept = [old for ids, moves in zip(listings, plain, strict=True) if not moves for old in ids]
    if len(set(kept)) < len(kept):
        return None
    free = count_free_ids(set(kept))
    return [
        {old: next(free) if moves else old for old in sorted(ids)}
        for ids, moves in zip(listings, plain, strict=True)
    ]


def join_apart(scenes: Sequence[Scene]) -> tuple[Scene, list[list[Id]]] | None:
    """One scene in which each has images and classes of its own, and those classes. None if they clash."""
    images, labels = separate_ids([s.images for s in scenes]), separate_ids([s.classes for s in scenes])
    # I3: one file of results gives every detection a box, or none.
    mixed = len({d.area is None for scene in scenes for d in scene.detections}) > 1
    if images is None or labels is None or mixed:
        return None
    parts = list(map(renumber, scenes, images, labels))
    objects = [obj for part in parts for obj in part.objects]
    if given := {obj.id for obj in objects} - {None}:
        ids = count_free_ids(given)
        objects = [replace(obj, id=next(ids)) if obj.id is None else obj for obj in objects]
    coverages = [find_coverage(part) for part in parts]
    coverage = Coverage(
        frozenset(cell for each in coverages for cell in each.negative),
        frozenset(cell for each in coverages for cell in each.partial),
        {label: frequency for each in coverages for label, frequency in each.frequencies.items()},
    )
    whole = Scene(
        {image: size for part in parts for image, size in part.images.items()},
        {label: f"class{label}" for part in parts for label in part.classes},
        objects,
        [replace(d, id=None) for part in parts for d in part.detections],
        coverage if any(scene.coverage for scene in scenes) else None,
    )
    return whole, [sorted(part.classes) for part in parts]


def join_as_images(rng: Random, parts: Iterable[Scene], ties: float, zoom: int = 1) -> Scene:
    """One scene with an image for each part, and new scores. Every other image is `zoom` times as large."""
    objects, rows, images = [], [], dict[Id, Image]()
    for image, part in enumerate(parts, 1):
        objects += [replace(obj, image=image) for obj in part.objects]
        rows += [(image, d.label, d.box) for d in part.detections]
        factor = zoom if image % 2 else 1
        images[image] = Image(rng.randint(640, 900) * factor, rng.randint(640, 900) * factor)
    return make_scene(objects, assign_scores(rng, rows, ties), images)
