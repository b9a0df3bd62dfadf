"""Seeded scenes for KITTI. Boxes lie on quarter pixels, and the other numbers have two decimals."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from detoracle.reference.beyond.kitti import CLASSES, NO_ANGLE, NO_CUBOID, Cuboid
from detoracle.reference.scene import Box, Detection, Image, Object, Scene
from detoracle.suite.scenes.parts import Builder

FRAME = Image(1242, 375)
SIZES = {  # A typical height, width and length.
    "Car": (1.5, 1.6, 3.9),
    "Pedestrian": (1.8, 0.6, 0.8),
    "Cyclist": (1.7, 0.6, 1.8),
    "Van": (2.2, 1.9, 5.1),
    "Person_sitting": (1.3, 0.6, 0.8),
    "Truck": (3.2, 2.6, 10.1),
    "Tram": (3.5, 2.5, 16.1),
    "Misc": (1.9, 1.5, 3.6),
}
# For each class, the types that are taken for it.
LOOKALIKES = {
    "Car": ("Van", "Van", "Truck", "Tram"),
    "Pedestrian": ("Person_sitting", "Person_sitting", "Cyclist"),
}
HEIGHTS = (20, 24.75, 25, 25.25, 32, 39.75, 40, 40.25)  # At and around the limits of the levels,
TRUNCATIONS = (0.14, 0.15, 0.16, 0.3, 0.31, 0.5, 0.51, 0.9)  # and these too.


class Row(NamedTuple):
    frame: int
    kind: str
    box: Box
    cuboid: Cuboid


def draw_offset(rng: Random, most: float) -> float:
    return rng.randint(-round(most * 100), round(most * 100)) / 100


def draw_object(rng: Random, kind: str, frame: int, place: int) -> Row:
    """An easy object, which overlaps none in another of the frame's places."""
    box = Box(
        150.0 * place + rng.randint(20, 40), rng.randint(120, 180), rng.randint(30, 100), rng.randint(56, 120)
    )
    height, width, length = (round(side + draw_offset(rng, side / 10), 2) for side in SIZES[kind])
    at = 20 * (place % 3 - 1) + draw_offset(rng, 1), 1.7 + draw_offset(rng, 0.4), 8 + 20 * (place // 3)
    x, y, z = (round(value, 2) for value in at)
    alpha, rotation = draw_offset(rng, 3.14), draw_offset(rng, 3.14)
    return Row(frame, kind, box, Cuboid(0, 0, alpha, height, width, length, x, y, z, rotation))


def make_harder(rng: Random, row: Row) -> Row:
    """The object shorter, truncated or occluded."""
    match rng.randrange(3):
        case 0:
            return row._replace(box=row.box._replace(height=rng.choice(HEIGHTS)))
        case 1:
            return row._replace(cuboid=replace(row.cuboid, truncation=rng.choice(TRUNCATIONS)))
    return row._replace(cuboid=replace(row.cuboid, occlusion=rng.randint(1, 3)))


def jitter_row(rng: Random, row: Row, share: float) -> Row:
    """The row with each number off by up to this share of a side. It is always turned a little."""
    (x, y, width, height), c = row.box, row.cuboid
    shifts = (round(4 * draw_offset(rng, float(side) * share)) / 4 for side in (width, height) * 2)
    box = Box(*(value + shift for value, shift in zip((x, y, width, height), shifts, strict=True)))
    spans = {
        "height": c.height,
        "width": c.width,
        "length": c.length,
        "x": c.width,
        "y": c.height,
        "z": c.width,
    }
    moved = {name: getattr(c, name) + draw_offset(rng, abs(span) * share) for name, span in spans.items()}
    moved["rotation"] = c.rotation + rng.choice((-1, 1)) * (0.03 + abs(draw_offset(rng, share)))
    moved["alpha"] = c.alpha + draw_offset(rng, rng.choice((0.2, 0.2, 3)))
    return row._replace(box=box, cuboid=replace(c, **{name: round(v, 2) for name, v in moved.items()}))


def add_hits(rng: Random, scene: Scene, count: int) -> Scene:
    """The scene with one more frame, in which each class that is detected has so many best-scored hits.

    They move the scene's own precisions to later slots: R40 leaves out slot 0, and R11 reads every fourth.
    """
    frame, best = int(max(scene.images)) + 1, max(d.score for d in scene.detections)
    labels = [
        label
        for label in dict.fromkeys(d.label for d in scene.detections)
        if scene.classes[label].lower() in CLASSES
    ]
    objects, detections = [*scene.objects], [*scene.detections]
    for place, label in enumerate(labels * count):
        row = draw_object(rng, scene.classes[label].title(), frame, place)
        score = round(best + (1 - best) * (place + 1) / 10, 6)
        objects.append(Object(frame, label, row.box, shape=row.cuboid))
        detections.append(Detection(frame, label, row.box, score, shape=jitter_row(rng, row, 0).cuboid))
    return Scene({**scene.images, frame: FRAME}, scene.classes, objects, detections)


def pad_case(scene: Scene) -> list[Scene]:
    """A golden case's scene, moved so that R11 reads its slot 2, or its slot 1."""
    return [add_hits(Random(count), scene, count) for count in (2, 3)]


def assemble_scene(
    rng: Random, objects: list[Row], found: list[Row], ties: float = 0.2, most_hits: int = 3
) -> Scene:
    """The rows, scored and shuffled, after a few sure hits. In a share `ties` of scenes, scores are tied."""
    objects, found = rng.sample(objects, len(objects)), rng.sample(found, len(found))
    steps = 10 ** len(str(4 * len(found)))
    scores = [k / steps for k in rng.sample(range(1, steps), len(found))]
    if rng.random() < ties:
        scores = [rng.choice((0.25, 0.5)) for _ in found]
    rows = [*objects, *found]
    labels = {kind: k for k, kind in enumerate(dict.fromkeys(row.kind for row in rows), 1)}
    scene = Scene(
        dict.fromkeys(range(1, 1 + max(row.frame for row in rows)), FRAME),
        {label: kind for kind, label in labels.items()},
        [Object(row.frame, labels[row.kind], row.box, shape=row.cuboid) for row in objects],
        [
            Detection(frame, labels[kind], box, score, shape=replace(cuboid, truncation=-1, occlusion=-1))
            for (frame, kind, box, cuboid), score in zip(found, scores, strict=True)
        ],
    )
    return add_hits(rng, scene, rng.randint(1, most_hits)) if found and most_hits else scene


def choose_kind(rng: Random) -> str:
    return rng.choice(("Car", "Car", "Pedestrian", "Cyclist"))


def draw_traffic(rng: Random, frames: int = 0) -> Scene:
    """Objects of all levels, which are found well, poorly, twice or not at all, and stray detections."""
    objects, found, kinds = [], [], [choose_kind(rng) for _ in range(6 if frames else 2)]
    for frame in range(1, 1 + (frames or rng.randint(1, 3))):
        for place in range(rng.randint(0 if frames else 1, 3)):
            row = draw_object(rng, rng.choice(kinds), frame, place)
            objects.append(row := make_harder(rng, row) if rng.random() < 0.3 else row)
            found += [
                jitter_row(rng, row, rng.choice((0.03, 0.08, 0.2)))
                for _ in range(rng.choice((0, 1, 1, 1, 2)))
            ]
        found += [draw_object(rng, rng.choice(kinds), frame, 4)] if rng.random() < 0.4 else []
    return assemble_scene(rng, objects, found)


def draw_levels(rng: Random) -> Scene:
    """Objects and false positives at the limits of the levels."""
    kind = choose_kind(rng)
    rows = [make_harder(rng, draw_object(rng, kind, 1, place)) for place in range(7)]
    return assemble_scene(rng, rows[:5], [jitter_row(rng, row, 0) for row in rows[1:]])


def draw_huddle(rng: Random) -> Scene:
    """Objects and detections of several types on one spot, about as tall as a level's limit."""
    kind, objects, found = rng.choice([*LOOKALIKES]), [], []
    for place in range(2):
        model = draw_object(rng, kind, 1, place)
        model = model._replace(box=model.box._replace(height=rng.choice((26, 41, 60))))
        for _ in range(rng.randint(1, 3)):
            objects.append(
                jitter_row(rng, model, 0.08)._replace(kind=rng.choice((*[kind] * 5, *LOOKALIKES[kind])))
            )
        for _ in range(rng.randint(2, 3)):
            found.append(jitter_row(rng, model, 0.08)._replace(kind=rng.choice((*[kind] * 4, "Cyclist"))))
    return assemble_scene(rng, objects, found)


def draw_regions(rng: Random) -> Scene:
    """DontCare regions that cover all or part of false positives, duplicates and hits."""
    kind, objects, found = choose_kind(rng), [], []
    for place in range(4):
        row = draw_object(rng, kind, 1, place)
        x, y, width, height = row.box
        region = Box(
            x + round(width * rng.choice((-0.3, -0.3, 0.2, 0.4, 0.6))), y - 20, width + 40, height + 40
        )
        objects += [Row(1, "DontCare", region, Cuboid(-1, -1, NO_ANGLE, *NO_CUBOID))] if place else []
        objects += [row] if place < 2 else []
        found += [jitter_row(rng, row, 0.03) for _ in range(rng.randint(1, 2))]
    return assemble_scene(rng, objects, found)


def draw_counts(rng: Random, count: int) -> Scene:
    """So many cars, nearly all found, with enough false positives that it matters which scores are kept."""
    rows = [draw_object(rng, "Car", 1 + k // 8, k % 8) for k in range(count * 5 // 4)]
    return assemble_scene(
        rng, rows[:count], [jitter_row(rng, row, 0) for row in rows[2:]], ties=0, most_hits=0
    )


def draw_full_frame(rng: Random) -> Scene:
    """Hits among more detections in one frame than a cap would keep."""
    rows = [draw_object(rng, "Car", 1, place) for place in range(5)]
    strays = [jitter_row(rng, rows[0], 0.03) for _ in range(320)]
    return assemble_scene(rng, rows[1:], [*strays, *(jitter_row(rng, row, 0) for row in rows[1:])], 0)


def draw_copies(rng: Random, change: Callable[[Cuboid], dict[str, float]]) -> Scene:
    """Detections whose edges on the ground lie on their objects' edges, which breaks some clippers."""
    rows = [draw_object(rng, choose_kind(rng), 1, place) for place in range(8)]
    found = [row._replace(cuboid=replace(row.cuboid, **change(row.cuboid))) for row in rows]
    return assemble_scene(rng, rows, found, 0)


def slide_cuboid(c: Cuboid) -> dict[str, float]:
    """x and z after a move by a tenth of its length, along that."""
    return {
        "x": round(c.x + cos(c.rotation) * c.length / 10, 9),
        "z": round(c.z - sin(c.rotation) * c.length / 10, 9),
    }


COPIES: dict[str, Callable[[Cuboid], dict[str, float]]] = {
    "identical": lambda c: {},
    "turned": lambda c: {"rotation": c.rotation + (pi if c.rotation < 0 else -pi)},
    "shorter": lambda c: {"length": round(c.length * 0.9, 2)},
    "slid": slide_cuboid,
}
SMALL_KITTI: list[Builder] = [draw_traffic, draw_huddle, draw_levels, draw_regions]
LARGE_KITTI: dict[str, Builder] = {
    **{f"footprints-{name}": partial(draw_copies, change=change) for name, change in COPIES.items()},
    **{f"objects-{count}": partial(draw_counts, count=count) for count in (42, 60, 100)},
    "frames-110": partial(draw_traffic, frames=103),
    "detections-325": draw_full_frame,
}
