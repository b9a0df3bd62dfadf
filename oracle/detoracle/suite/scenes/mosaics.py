"""Many small situations in one scene, each in an image of its own.

One call then tries what would take a hundred, so that coincidences too rare for the small scenes come up.
"""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from detoracle.problem import Problem, make_scene, place_box
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Detection, Id, Image, Object, Scene
from detoracle.suite.invariants import INVARIANTS
from detoracle.suite.scenes.parts import AREAS, assign_scores, box
from detoracle.suite.scenes.small import cluster, decimals, street

ODD_AREAS = (0, 0.5, 1024 - 2**-8, 1024 + 2**-8, 9216 - 2**-6, 9216 + 2**-6)
LOPSIDED = [((50, 120), (8, 24), (8, 24)), ((0, 110), (1, 110), (110, 1))]


def joined(rng: Random, parts: Iterable[Scene], ties: float, zoom: int = 1) -> Scene:
    """Each part becomes one image, of a shape of its own; every other one is `zoom` times as large.

    The scores are drawn afresh.
    """
    objects, rows, images = [], [], dict[Id, Image]()
    for image, part in enumerate(parts, 1):
        objects += [replace(obj, image=image) for obj in part.objects]
        rows += [(image, d.label, d.box) for d in part.detections]
        factor = zoom if image % 2 else 1
        images[image] = Image(rng.randint(640, 900) * factor, rng.randint(640, 900) * factor)
    return make_scene(objects, assign_scores(rng, rows, ties), images)


def marked(rng: Random, scene: Scene, flags: bool) -> Scene:
    """With many crowds, difficult objects and annotated areas, or with none."""

    def mark(obj: Object) -> Object:
        crowd, difficult, area = (flags and rng.random() < share for share in (0.2, 0.2, 0.4))
        return Object(
            obj.image,
            obj.label,
            obj.box,
            rng.choice((*AREAS, *ODD_AREAS)) if area else None,
            crowd,
            difficult,
        )

    return replace(scene, objects=[*map(mark, scene.objects)])


def knot(rng: Random, *counts: tuple[int, int]) -> Scene:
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


def knots(rng: Random, flags: bool, ties: float, images: int = 64) -> Scene:
    """Some have a lone box on a side, for code's short cuts. With flags some have none, or over 100."""

    def few() -> tuple[int, int]:
        objects = rng.choice((1 - flags, 1, 1, 2, 2, 3, 3, 4, 4, 8, 12))
        return objects, rng.choice((1 - flags, 1, 1, 2, 3, 3, 4, 5, 6, 9, 14))

    parts = [knot(rng, *(few() for _ in range(rng.randint(1, 3)))) for _ in range(images)]
    parts += [knot(rng, *counts) for counts in LOPSIDED if flags]
    return marked(rng, joined(rng, parts, ties, zoom=7), flags)


def nests(rng: Random) -> Scene:
    """Boxes inside and across one another, whose sides differ by up to 8,192 times."""

    def nest() -> Scene:
        def around() -> Box:
            scale = rng.randint(0, 13)
            width, height = (2.0 ** (scale + rng.choice((0, 0, 0, -4))) for _ in "wh")
            left, top = (8192 - side * rng.choice((0, 0.25, 0.5, 1)) for side in (width, height))
            return Box(left, top, width, height)

        objects = [Object(1, 1, around()) for _ in range(4)]
        found = [objects[0].box, *(around() for _ in range(4))]
        return make_scene(objects, [Detection(1, 1, each, 1) for each in found])

    scene = marked(rng, joined(rng, (nest() for _ in range(30)), 0), True)
    return replace(scene, images=dict.fromkeys(scene.images, Image(2**14, 2**14)))


def unkempt(rng: Random) -> Scene:
    """What the invariants do to small scenes, at once and on many images."""
    problem = Problem("evaluate", knots(rng, True, 0, 36))
    changes = {
        "rescored": (-9, 9),
        "renamed": (0, 257),
        "reordered": None,
        "moved": (-2, -1),
        "reframed": (1, 1),
    }
    for name, amount in changes.items():
        problem = INVARIANTS[name].change(problem, amount, rng)
    return problem.scene


def city(rng: Random) -> Scene:
    """A long tail: one class has over 2,100 hits, and the last few a single object each, in a late image."""
    objects, rows = [], list[tuple[Id, Id, Box]]()
    for image in range(1, 258):  # One past any batch size that is a power of two.
        labels = [1] * rng.randint(1, 18) + [c for c in range(2, 7) if rng.random() < 1 / c**2]
        labels += [image // 16 + 4] if image % 16 == 0 and image > 40 else []
        for k, label in enumerate(labels):
            objects.append(Object(image, label, place_box(k)))
            width = rng.choice((10, 10, 10, 10, 10, 10, 10, 9, 7, 6, 3))
            rows.append((image, label, place_box(k)._replace(width=float(width))))
        stray = image, rng.choice((1, 1, rng.randint(1, 20))), place_box(rng.randrange(20))
        rows += [stray] * (rng.random() < 0.5)
    objects.append(Object(257, 20, box(0, 100, 101, 101)))  # The very last pair just misses.
    rows.append((257, 20, box(0, 100, 100, 51)))
    return make_scene(objects, assign_scores(rng, rows, 0))


def ladder(rng: Random) -> Scene:
    """A round number, or one more, of detections in a class or of objects in an image. A few pair up."""
    objects, rows = [], list[tuple[Id, Id, Box]]()
    counts = [n + more for n in (8, 10, 16, 20, 32, 50, 64, 100, 128, 256) for more in (0, 1)] + [600]
    for k, count in enumerate(counts, 1):
        few = sorted({0, count - 1, *rng.sample(range(count), 2 + count // 20)})
        for image, label, wanted, found in (
            (2 * k, 2 * k, few, range(count)),
            (2 * k + 1, 1, range(count), few[-3:]),
        ):
            objects += [Object(image, label, place_box(n)) for n in wanted]
            rows += [(image, label, place_box(n)) for n in found]
    return make_scene(objects, assign_scores(rng, rows, 0))


def town(rng: Random) -> Scene:
    """A small data set with the digits of a real one."""
    return joined(rng, (decimals(rng) for _ in range(40)), 0)


def medley(rng: Random, flags: bool) -> Scene:
    """A little of everything, for the invariants to vary. With flags it also has tied scores, and a knot."""
    parts = [street(rng), cluster(rng), street(rng)] + [knot(rng, (8, 9))] * flags
    return marked(rng, joined(rng, parts, flags), flags)


def exact_thresholds(rng: Random) -> Scene:
    """Overlaps equal to each threshold, over many unions: other arithmetic than one division misses some."""
    objects, rows = [], list[tuple[Id, Id, Box]]()
    for image, twentieth in enumerate((1, 3, 7, 9, 11, 13, 17, 19, 23, 29, 31, 49), 1):
        for k, shared in enumerate(range(10, 20)):
            height, lead = rng.choice((1, 3, 7, 10, 21)), rng.randint(0, 20 - shared)
            objects.append(Object(image, 1, box(0, 24 * k, (lead + shared) * twentieth, height)))
            rows.append((image, 1, box(lead * twentieth, 24 * k, (20 - lead) * twentieth, height)))
    return make_scene(objects, assign_scores(rng, rows, 0))
