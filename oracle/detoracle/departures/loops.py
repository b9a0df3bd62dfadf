"""What a training loop may do to the images on their way to the metric, and to the figures after it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from operator import attrgetter
from typing import Any

from detoracle.grouping import group_by
from detoracle.reference.scene import Id, Scene

from .mean import Result
from .numbers import parse_whole
from .rewrites import BOTH, map_scene
from .setting import FreeValue, Inner, Option, Oracle, Setting, override, rewrite

WITHOUT_COVERAGE = ("boxes", "masks", "poses", "rotated")


def join_images(text: str) -> Option:
    size = None if text == "all" else parse_whole(text, 2)

    def join(oracle: Oracle, scene: Scene) -> Scene:
        images = sorted(scene.images)
        first = {image: images[k - k % size if size else 0] for k, image in enumerate(images)}
        return map_scene(scene, lambda thing: replace(thing, image=first[thing.image]), *BOTH)

    batch = f"each batch of {size} images" if size else "all images"
    return rewrite(f"The boxes of {batch} are scored as one image.", join)


JOINED_IMAGES = Setting(
    "joined_images",
    "M1",
    {"none": Option("Images are kept apart.")},
    FreeValue("a batch size, or all", str, join_images),
    geometries=WITHOUT_COVERAGE,
)


def repeat_images(scene: Scene, repeated: Sequence[Id]) -> Scene:
    """The scene with a copy of each of these images after its last."""
    last = max(scene.images)
    copies = {last + k if isinstance(last, int) else f"{last} {k}": old for k, old in enumerate(repeated, 1)}
    parts: dict[str, Any] = {"images": {**scene.images, **{n: scene.images[o] for n, o in copies.items()}}}
    for side in BOTH:
        in_image = group_by(things := getattr(scene, side), attrgetter("image"))
        parts[side] = [
            *things,
            *(replace(t, image=new) for new, old in copies.items() for t in in_image[old]),
        ]
    return replace(scene, **parts)


def pad_images(text: str) -> Option:
    multiple, takes_last = parse_whole(text.removesuffix("-last"), 2, 4096), text.endswith("-last")

    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Any:
        images = sorted(scene.images)
        repeated = list(islice(cycle(images[-1:] if takes_last else images), -len(images) % multiple))
        return inner(oracle, repeat_images(scene, repeated) if repeated else scene, least_score)

    which = "the last is" if takes_last else "the first are"
    says = f"Images are counted twice: {which} repeated, to pad their number to a multiple of {multiple}."
    return override(says, evaluate=evaluate)


PADDED_IMAGES = Setting(
    "padded_images",
    "S4",
    {"none": Option("Each image is counted once.")},
    FreeValue("a multiple N, or N-last", str, pad_images),
    geometries=WITHOUT_COVERAGE,
)


def lose_figures(text: str) -> Option:
    names = text.split(",")
    if not all(name.startswith(("AP", "AR")) for name in names):
        raise ValueError(text)

    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
        figures, rows = inner(oracle, scene, least_score)
        return figures | dict.fromkeys(figures.keys() & names), rows

    return override(f"{', '.join(names)} {'are' if names[1:] else 'is'} always undefined.", evaluate=evaluate)


ALWAYS_UNDEFINED = Setting(
    "always_undefined",
    "A6",
    {"none": Option("A figure is undefined only if there is nothing to average.")},
    FreeValue("figures such as AP or AP50,AP75", str, lose_figures),
)

SETTINGS = [JOINED_IMAGES, PADDED_IMAGES, ALWAYS_UNDEFINED]
