"""Many random situations in one scene, each in an image of its own.

One call then tries what would take a hundred, so that coincidences too rare for the small scenes come up.
"""

from dataclasses import replace
from random import Random

from detoracle.problem import Problem, make_scene
from detoracle.reference.scene import Box, Detection, Image, Object, Scene
from detoracle.suite.invariants import INVARIANTS
from detoracle.suite.scenes.joining import join_as_images
from detoracle.suite.scenes.parts import AREAS, box
from detoracle.suite.scenes.small import draw_cluster, draw_decimals, draw_typical

ODD_AREAS = (0, 0.5, 1024 - 2**-8, 1024 + 2**-8, 9216 - 2**-6, 9216 + 2**-6)


def redraw_flags(rng: Random, scene: Scene, flags: bool) -> Scene:
    """The scene with many crowds, difficult objects and annotated areas, or with none."""
    objects = []
    for obj in scene.objects:
        crowd, difficult, annotated = (flags and rng.random() < share for share in (0.2, 0.2, 0.4))
        area = rng.choice((*AREAS, *ODD_AREAS)) if annotated else None
        objects.append(Object(obj.image, obj.label, obj.box, area, crowd, difficult))
    return replace(scene, objects=objects)


def draw_contested_image(rng: Random, *counts: tuple[int, int]) -> Scene:
    """Boxes on a coarse lattice around a size limit, so that nearly every choice is contested.

    For each class, `counts` has the number of its objects and of its detections.
    """
    unit, tall = rng.choice((1, 4, 4, 4.25, 12, 12, 12.125)), rng.choice(((8,), (8,), (6, 8, 10)))
    objects, detections, upright = [], [], rng.random() < 0.5
    for label, (wanted, found) in zip(rng.sample((1, 2, 3), len(counts)), counts, strict=True):
        room = 3 + 4 * (wanted // 8)
        cells = [
            box(*(unit * v for v in (rng.randint(0, room), 0, rng.randint(4, 11), rng.choice(tall))))
            for _ in range(wanted + found)
        ]
        cells = [Box(y, x, height, width) for x, y, width, height in cells] if upright else cells
        objects += [Object(1, label, cell) for cell in cells[:wanted]]
        detections += [Detection(1, label, cell, 1) for cell in cells[wanted:]]
    return make_scene(rng.sample(objects, len(objects)), detections)


def draw_contested_matches(rng: Random, images: int, flags: bool = True, ties: float = 0) -> Scene:
    """Contested images. In some a class has one box on a side, or with flags none, for code's short cuts."""
    least = 0 if flags else 1

    def count_boxes() -> tuple[int, int]:
        objects = rng.choice((least, 1, 1, 2, 2, 3, 3, 4, 4, 8, 12))
        return objects, rng.choice((least, 1, 1, 2, 3, 3, 4, 5, 6, 9, 14))

    counts = ([count_boxes() for _ in range(rng.randint(1, 3))] for _ in range(images))
    parts = [draw_contested_image(rng, *each) for each in counts]
    return redraw_flags(rng, join_as_images(rng, parts, ties, zoom=7), flags)


def draw_all_transforms(rng: Random) -> Scene:
    """Contested images, with odd scores, ids, order, places and image sizes all at once."""
    problem = Problem("evaluate", draw_contested_matches(rng, 24))
    changes = {"rescored": (-9, 9), "renamed": (0, 257), "reordered": None, "moved": (-2, -1)}
    for name, amount in (*changes.items(), ("reframed", (1, 1))):
        problem = INVARIANTS[name].change(problem, amount, rng)
    return problem.scene


def draw_nested_boxes(rng: Random) -> Scene:
    """Boxes inside and across one another, whose sides differ by up to 8,192 times."""

    def draw_box() -> Box:
        scale = rng.randint(0, 13)
        width, height = (2.0 ** (scale + rng.choice((0, 0, 0, -4))) for _ in "wh")
        left, top = (8192 - side * rng.choice((0, 0.25, 0.5, 1)) for side in (width, height))
        return Box(left, top, width, height)

    def draw_image() -> Scene:
        objects = [Object(1, 1, draw_box()) for _ in range(4)]
        found = [objects[0].box, *(draw_box() for _ in range(4))]
        return make_scene(objects, [Detection(1, 1, each, 1) for each in found])

    scene = redraw_flags(rng, join_as_images(rng, (draw_image() for _ in range(30)), 0), True)
    return replace(scene, images=dict.fromkeys(scene.images, Image(2**14, 2**14)))


def draw_decimal_dataset(rng: Random) -> Scene:
    """A small data set with the digits of a real one."""
    return join_as_images(rng, (draw_decimals(rng) for _ in range(40)), 0)


def draw_mixed_scene(rng: Random, flags: bool) -> Scene:
    """A little of everything, for the invariants to vary. With flags it also has ties and rival boxes."""
    parts = [draw_typical(rng), draw_cluster(rng), draw_typical(rng)]
    if flags:
        parts.append(draw_contested_image(rng, (8, 9)))
    return redraw_flags(rng, join_as_images(rng, parts, ties=1 if flags else 0), flags)
