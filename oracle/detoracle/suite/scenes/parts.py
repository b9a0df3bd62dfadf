"""What the builders of scenes share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from detoracle.problem import make_scene
from detoracle.reference.scene import Box, Detection, Id, Image, Object, Scene

Builder = Callable[[Random], Scene]
AREAS = (500, 1023.5, 1024, 1024.5, 3000, 9216, 9216.25, 20_000)  # At and around the limits of the sizes.


def box(x: float, y: float, width: float, height: float) -> Box:
    return Box(float(x), float(y), float(width), float(height))


def jitter_box(rng: Random, original: Box, share: float) -> Box:
    """The box with each edge moved by up to this share of the side."""
    x, y, width, height = map(int, original)
    left, right = (rng.randint(-round(width * share), round(width * share)) for _ in "lr")
    top, bottom = (rng.randint(-round(height * share), round(height * share)) for _ in "tb")
    return box(max(0, x + left), max(0, y + top), max(1, width + right - left), max(1, height + bottom - top))


def assign_scores(rng: Random, rows: Sequence[tuple[Id, Id, Box]], ties: float = 0.25) -> list[Detection]:
    """Detections in order of image. In a share `ties` of the scenes, the scores come from a few values."""
    steps = 10 ** len(str(len(rows) * 4))
    tied = rng.random() < ties
    scores = (
        [rng.choice((0.25, 0.5, 0.9)) for _ in rows]
        if tied
        else [k / steps for k in rng.sample(range(1, steps), len(rows))]
    )
    rows = rng.sample(rows, len(rows))
    return sorted(
        (Detection(*row, score) for row, score in zip(rows, scores, strict=True)), key=lambda d: d.image
    )


def add_flags(rng: Random, objects: list[Object]) -> list[Object]:
    """The objects, in some scenes with crowds, difficult objects, annotated areas or `ignore` keys."""
    crowds, difficults, areas, ignores = (rng.random() < share for share in (0.35, 0.3, 0.25, 0.08))
    flagged = []
    for obj in objects:
        crowd, difficult, ignore = (on and rng.random() < 0.3 for on in (crowds, difficults, ignores))
        area = rng.choice((float(obj.box.area) / 2, *AREAS)) if areas else None
        flagged.append(Object(obj.image, obj.label, obj.box, area, crowd, difficult, ignore))
    return flagged


def assemble_scene(rng: Random, objects: list[Object], rows: list[tuple[Id, Id, Box]]) -> Scene:
    """A scene of these boxes, with flags and scores. Some have an image or a class that nothing uses."""
    scene = make_scene(sorted(add_flags(rng, objects), key=lambda obj: obj.image), assign_scores(rng, rows))
    images, classes = dict(scene.images), dict(scene.classes)
    if rng.random() < 0.15:
        images.setdefault(rng.randint(1, 4), Image(640, 480))
    if rng.random() < 0.15:
        classes.setdefault(label := rng.randint(1, 4), f"class{label}")
    return replace(scene, images=dict(sorted(images.items())), classes=dict(sorted(classes.items())))


def choose_cells(rng: Random) -> Callable[[], tuple[Id, Id]]:
    """A function that draws an image and a class, from up to three of each."""
    images, classes = rng.choice((1, 1, 2, 3)), rng.choice((1, 1, 2, 2, 3))
    return lambda: (rng.randint(1, images), rng.randint(1, classes))
