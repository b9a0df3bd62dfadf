"""Scenes of a few boxes, dense in ties, rivals and limits."""

from dataclasses import replace
from random import Random

from detoracle.problem import make_scene, place_box
from detoracle.reference.scene import Box, Detection, Id, Image, Object, Scene
from detoracle.suite.scenes.parts import (
    Builder,
    assemble_scene,
    assign_scores,
    box,
    choose_cells,
    jitter_box,
)


def draw_lattice(rng: Random) -> Scene:
    """Few positions and sizes, so that overlaps equal each other and the thresholds, and areas the limits."""
    place, unit, rows = choose_cells(rng), rng.choice((1, 8, 16, 24)), rng.choice((1, 2))

    def draw_box() -> Box:
        height = 4 if rows == 1 else rng.randint(3, 4)
        return box(*(unit * v for v in (rng.randint(0, 2), rng.randrange(rows), rng.randint(2, 5), height)))

    objects = [Object(*place(), draw_box()) for _ in range(rng.randint(1, 5))]
    return assemble_scene(rng, objects, [(*place(), draw_box()) for _ in range(rng.randint(1, 7))])


def draw_cluster(rng: Random) -> Scene:
    """Objects that overlap each other, and detections that compete for them, near one size limit."""
    place, side = choose_cells(rng), rng.choice((20, 32, 32, 60, 96, 96, 150))
    centre = box(100, 80, side, side)
    objects = [Object(*place(), jitter_box(rng, centre, 0.15)) for _ in range(rng.randint(2, 5))]
    near = [rng.choice(objects) for _ in range(rng.randint(2, 7))]
    return assemble_scene(
        rng, objects, [(o.image, o.label, jitter_box(rng, o.box, rng.choice((0.03, 0.12)))) for o in near]
    )


def draw_near_copies(rng: Random) -> Scene:
    """Objects and detections that nearly coincide, so that every choice is between overlaps above 0.9."""
    objects = [Object(1, 1, box(10 + x, 10, 100, 100)) for x in rng.sample(range(5), rng.randint(2, 3))]
    shifts = [int(objects[-1].box.x), *(rng.randint(7, 17) for _ in range(rng.randint(1, 2)))]
    return make_scene(
        objects, [Detection(1, 1, box(x, 10, 100, 100), 0.9 - k / 8) for k, x in enumerate(shifts)]
    )


def draw_typical(rng: Random) -> Scene:
    """Like real data: objects of all shapes, with good, poor, doubled, mislabelled and stray detections."""
    place, rows = choose_cells(rng), list[tuple[Id, Id, Box]]()

    def draw_box() -> Box:
        side = rng.choice((4, 12, 30, 60, 100, 200))
        width, height = rng.randint(side // 2, side * 3 // 2), rng.randint(side // 2, side * 3 // 2)
        width, height = rng.choice([(width, height)] * 6 + [(300, height // 16 + 1), (width // 16 + 1, 300)])
        return box(rng.randint(0, 200), rng.randint(0, 200), width, height)

    objects = [Object(*place(), draw_box()) for _ in range(rng.randint(1, 8))]
    for obj in objects:
        x, y, width, height = map(int, obj.box)
        inside = box(x, y + height // 2, width // 2 + 1, height // 2 + 1)
        for _ in range(rng.choice((0, 1, 1, 1, 2, 3))):
            found = rng.choice(
                (obj.box, inside, *(jitter_box(rng, obj.box, share) for share in (0.04, 0.1, 0.25)))
            )
            rows.append((*rng.choice([(obj.image, obj.label)] * 7 + [place()]), found))
    return assemble_scene(rng, objects, rows + [(*place(), draw_box()) for _ in range(rng.randint(1, 3))])


def draw_curve(rng: Random) -> Scene:
    """Boxes far apart, so that only their ranking matters: hits, loose hits, misses and unfound objects."""
    count, images, classes = rng.choice((4, 7, 10, 14, 20, 30, 45)), rng.randint(1, 4), rng.choice((1, 1, 2))
    objects, rows = [], []
    kinds = (
        "T" * rng.randint(2, 6) + "F" * rng.randint(1, 4) + "U" * rng.randint(0, 2) + "L" * rng.randint(0, 1)
    )
    for k in range(count):
        kind, where = rng.choice(kinds) if k else "T", (1 + k % images, 1 + k // images % classes)
        at = place_box(k // images)
        if kind != "F":
            objects.append(Object(*where, at))
        if kind != "U":
            rows.append((*where, at._replace(width=float(rng.randint(5, 9))) if kind == "L" else at))
    return make_scene(objects, assign_scores(rng, rows))


def draw_round_recall(rng: Random) -> Scene:
    """A number of objects that puts recall exactly on grid points."""
    count = rng.choice((5, 10, 10, 20, 20, 25, 40, 50))
    objects = [Object(1 + k // 5, 1, place_box(k % 5)) for k in range(count)]
    rows = [(o.image, o.label, o.box) for o in rng.sample(objects, rng.randint(count // 3, count))]
    return make_scene(
        objects,
        assign_scores(rng, rows + [(1, 1, place_box(5 + k)) for k in range(rng.randint(0, count // 2))], 0),
    )


def draw_around_cap(rng: Random) -> Scene:
    """More detections in an image than a cap allows, the hits late, and sometimes a crowd under the rest."""
    count, classes = rng.choice((3, 12, 12, 52, 103, 103, 130)), rng.choice((1, 1, 2))
    detections = [Detection(1, 1 + k % classes, place_box(k), 1 - (k + 1) / 256) for k in range(count)]
    objects = [Object(1, d.label, d.box) for d in rng.sample(detections[-8:], 3)]
    if rng.random() < 0.4:
        objects.append(Object(1, 1, box(0, 0, 640, 20 * (count // 32) + 10), crowd=True))
    if rng.random() < 0.5:
        rng.shuffle(detections)
    return make_scene(objects, detections)


def draw_decimals(rng: Random) -> Scene:
    """Coordinates and scores as a detector writes them: with two decimals, or all their digits."""
    scene, digits = rng.choice((draw_typical, draw_cluster))(rng), rng.choice((2, 2, 15))

    def add_digits(original: Box) -> Box:
        return Box(*(round(value + rng.random(), digits) for value in original))

    detections = [replace(d, box=add_digits(d.box), score=rng.random() ** 2) for d in scene.detections]
    return replace(
        scene, objects=[replace(o, box=add_digits(o.box)) for o in scene.objects], detections=detections
    )


def draw_degenerate(rng: Random) -> Scene:
    """Boxes without area, and exact copies of boxes."""
    scene = rng.choice((draw_lattice, draw_cluster))(rng)
    obj = rng.choice(scene.objects)
    flat = obj.box._replace(
        **dict.fromkeys(rng.choice((["width"], ["height"], ["width", "height"], [])), 0.0)
    )
    objects = [*scene.objects, Object(obj.image, obj.label, flat)] if rng.randint(0, 1) else scene.objects
    extra = [Detection(obj.image, obj.label, flat, score) for score in (0.995, 0.505)[: rng.randint(1, 2)]]
    return replace(
        scene, objects=objects, detections=sorted([*scene.detections, *extra], key=lambda d: d.image)
    )


def draw_near_thresholds(rng: Random) -> Scene:
    """Overlaps within a thousandth of a threshold, or of a rival, on either side."""
    objects, rows = [], list[tuple[Id, Id, Box]]()
    for k in range(rng.randint(1, 3)):
        width = rng.choice((500, 500, 550, 600, 650, 700, 750, 750, 800, 850, 900, 950)) * 4 + rng.choice(
            (-1, 1)
        )
        objects.append(Object(1, 1, box(0, 8 * k, 4000, 4)))
        rows.append((1, 1, box(0, 8 * k, width, 4)))
    return make_scene(objects, assign_scores(rng, rows, 0))


def draw_image_edges(rng: Random) -> Scene:
    """Images of different shapes, with boxes that fill them, lie along their edges, or are one pixel."""
    images: dict[Id, Image] = {
        k: Image(rng.randint(20, 900), rng.randint(20, 900)) for k in range(1, rng.randint(2, 4))
    }

    def draw_row() -> tuple[Id, Id, Box]:
        image = rng.choice(list(images))
        w, h = (int(side or 0) for side in images[image][:2])
        edges = (
            box(w // 2, 0, w - w // 2, h),
            box(0, h - 3, w, 3),
            box(w - 1, h - 1, 1, 1),
            box(0, 0, w - 1, h // 2),
        )
        return image, 1, rng.choice([box(0, 0, w, h), box(0, 0, w, h), *edges])

    rows = sorted((draw_row() for _ in range(rng.randint(2, 4))), key=lambda row: row[0])
    return make_scene(
        [Object(*row) for row in rows], assign_scores(rng, [*rows[1:], draw_row(), draw_row()], 0), images
    )


# A check takes these in turn. The three that vary most come up twice.
SMALL: list[Builder] = [
    *(draw_lattice, draw_cluster, draw_typical, draw_curve),
    *(draw_lattice, draw_cluster, draw_typical, draw_decimals),
    *(draw_round_recall, draw_around_cap, draw_degenerate),
    *(draw_near_thresholds, draw_image_edges, draw_near_copies),
]
