"""Scenes built to meet what real code gets wrong. Each builder draws from the `Random` that it is given.

They use only draws that are the same on every platform, and integer coordinates unless they say otherwise.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from detoracle.formats.problem import scene_of, slot
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Detection, Id, Image, Object, Scene

Builder = Callable[[Random], Scene]


def box(x: float, y: float, width: float, height: float) -> Box:
    return Box(float(x), float(y), float(width), float(height))


def nudged(rng: Random, original: Box, share: float) -> Box:
    """Each edge moves by up to this share of the side."""
    x, y, width, height = map(int, original)
    left, right = (rng.randint(-round(width * share), round(width * share)) for _ in "lr")
    top, bottom = (rng.randint(-round(height * share), round(height * share)) for _ in "tb")
    return box(max(0, x + left), max(0, y + top), max(1, width + right - left), max(1, height + bottom - top))


def scored(rng: Random, rows: Sequence[tuple[Id, Id, Box]], ties: float = 0.25) -> list[Detection]:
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


def flagged(rng: Random, objects: list[Object]) -> list[Object]:
    """Some scenes have crowds, some difficult objects, some annotated areas or `ignore` keys."""
    crowd, difficult, area, ignore = (rng.random() < share for share in (0.35, 0.3, 0.25, 0.08))
    for obj in objects:
        obj.crowd, obj.difficult, obj.ignore = (
            on and rng.random() < 0.3 for on in (crowd, difficult, ignore)
        )
        if area:
            obj.area = rng.choice(
                (
                    float(obj.box.width * obj.box.height) / 2,
                    500,
                    1023.5,
                    1024,
                    1024.5,
                    3000,
                    9216,
                    9216.25,
                    20_000,
                )
            )
    return objects


def assembled(rng: Random, objects: list[Object], rows: list[tuple[Id, Id, Box]]) -> Scene:
    """Sometimes with an image or a class that nothing uses."""
    scene = scene_of(sorted(flagged(rng, objects), key=lambda obj: obj.image), scored(rng, rows))
    images, classes = dict(scene.images), dict(scene.classes)
    if rng.random() < 0.15:
        images.setdefault(rng.randint(1, 4), Image(640, 480))
    if rng.random() < 0.15:
        classes.setdefault(label := rng.randint(1, 4), f"class{label}")
    return replace(scene, images=dict(sorted(images.items())), classes=dict(sorted(classes.items())))


def places(rng: Random) -> Callable[[], tuple[Id, Id]]:
    images, classes = rng.choice((1, 1, 2, 3)), rng.choice((1, 1, 2, 2, 3))
    return lambda: (rng.randint(1, images), rng.randint(1, classes))


def lattice(rng: Random) -> Scene:
    """Few positions and sizes, so that overlaps equal each other and the thresholds, and areas the limits."""
    place, unit, rows = places(rng), rng.choice((1, 8, 16, 24)), rng.choice((1, 2))

    def cell() -> Box:
        height = 4 if rows == 1 else rng.randint(3, 4)
        return box(*(unit * v for v in (rng.randint(0, 2), rng.randrange(rows), rng.randint(2, 5), height)))

    objects = [Object(*place(), cell()) for _ in range(rng.randint(1, 5))]
    return assembled(rng, objects, [(*place(), cell()) for _ in range(rng.randint(1, 7))])


def cluster(rng: Random) -> Scene:
    """Objects that overlap each other, and detections that compete for them, near one size limit."""
    place, side = places(rng), rng.choice((20, 32, 32, 60, 96, 96, 150))
    centre = box(100, 80, side, side)
    objects = [Object(*place(), nudged(rng, centre, 0.15)) for _ in range(rng.randint(2, 5))]
    near = [rng.choice(objects) for _ in range(rng.randint(2, 7))]
    return assembled(
        rng, objects, [(o.image, o.label, nudged(rng, o.box, rng.choice((0.03, 0.12)))) for o in near]
    )


def twins(rng: Random) -> Scene:
    """Objects and detections that nearly coincide, so that every choice is between overlaps above 0.9."""
    objects = [Object(1, 1, box(10 + x, 10, 100, 100)) for x in rng.sample(range(5), rng.randint(2, 3))]
    shifts = [int(objects[-1].box.x), *(rng.randint(7, 17) for _ in range(rng.randint(1, 2)))]
    return scene_of(
        objects, [Detection(1, 1, box(x, 10, 100, 100), 0.9 - k / 8) for k, x in enumerate(shifts)]
    )


def street(rng: Random) -> Scene:
    """Like real data: objects of all shapes, with good, poor, doubled, mislabelled and stray detections."""
    place, rows = places(rng), list[tuple[Id, Id, Box]]()

    def anywhere() -> Box:
        side = rng.choice((4, 12, 30, 60, 100, 200))
        width, height = rng.randint(side // 2, side * 3 // 2), rng.randint(side // 2, side * 3 // 2)
        width, height = rng.choice([(width, height)] * 6 + [(300, height // 16 + 1), (width // 16 + 1, 300)])
        return box(rng.randint(0, 200), rng.randint(0, 200), width, height)

    objects = [Object(*place(), anywhere()) for _ in range(rng.randint(1, 8))]
    for obj in objects:
        x, y, width, height = map(int, obj.box)
        inside = box(x, y + height // 2, width // 2 + 1, height // 2 + 1)
        for _ in range(rng.choice((0, 1, 1, 1, 2, 3))):
            found = rng.choice(
                (obj.box, inside, *(nudged(rng, obj.box, share) for share in (0.04, 0.1, 0.25)))
            )
            rows.append((*rng.choice([(obj.image, obj.label)] * 7 + [place()]), found))
    return assembled(rng, objects, rows + [(*place(), anywhere()) for _ in range(rng.randint(1, 3))])


def ranking(rng: Random, count: int, images: int, classes: int = 1, ties: float = 0.25) -> Scene:
    """`count` places, dealt round the images and classes: hits, loose hits, misses and unfound objects."""
    objects, rows = [], []
    kinds = (
        "T" * rng.randint(2, 6) + "F" * rng.randint(1, 4) + "U" * rng.randint(0, 2) + "L" * rng.randint(0, 1)
    )
    for k in range(count):
        kind, where = rng.choice(kinds) if k else "T", (1 + k % images, 1 + k // images % classes)
        at = slot(k // images)
        if kind != "F":
            objects.append(Object(*where, at))
        if kind != "U":
            rows.append((*where, at._replace(width=float(rng.randint(5, 9))) if kind == "L" else at))
    return scene_of(objects, scored(rng, rows, ties))


def curve(rng: Random) -> Scene:
    return ranking(rng, rng.choice((4, 7, 10, 14, 20, 30, 45)), rng.randint(1, 4), rng.choice((1, 1, 2)))


def round_recall(rng: Random) -> Scene:
    """A number of objects that puts recall exactly on grid points."""
    count = rng.choice((5, 10, 10, 20, 20, 25, 40, 50))
    objects = [Object(1 + k // 5, 1, slot(k % 5)) for k in range(count)]
    rows = [(o.image, o.label, o.box) for o in rng.sample(objects, rng.randint(count // 3, count))]
    return scene_of(
        objects, scored(rng, rows + [(1, 1, slot(5 + k)) for k in range(rng.randint(0, count // 2))], 0)
    )


def around_cap(rng: Random) -> Scene:
    """More detections in an image than a cap allows, the hits late, and sometimes a crowd under the rest."""
    count, classes = rng.choice((3, 12, 12, 52, 103, 103, 130)), rng.choice((1, 1, 2))
    detections = [Detection(1, 1 + k % classes, slot(k), 1 - (k + 1) / 256) for k in range(count)]
    objects = [Object(1, d.label, d.box) for d in rng.sample(detections[-8:], 3)]
    if rng.random() < 0.4:
        objects.append(Object(1, 1, box(0, 0, 640, 20 * (count // 32) + 10), crowd=True))
    if rng.random() < 0.5:
        rng.shuffle(detections)
    return scene_of(objects, detections)


def decimals(rng: Random) -> Scene:
    """Coordinates and scores as a detector writes them: with two decimals, or all their digits."""
    scene, digits = rng.choice((street, cluster))(rng), rng.choice((2, 2, 15))

    def loose(original: Box) -> Box:
        return Box(*(round(value + rng.random(), digits) for value in original))

    detections = [replace(d, box=loose(d.box), score=rng.random() ** 2) for d in scene.detections]
    return replace(
        scene, objects=[replace(o, box=loose(o.box)) for o in scene.objects], detections=detections
    )


def degenerate(rng: Random) -> Scene:
    """Boxes without area, and exact copies of boxes."""
    scene = rng.choice((lattice, cluster))(rng)
    obj = rng.choice(scene.objects)
    flat = obj.box._replace(
        **dict.fromkeys(rng.choice((["width"], ["height"], ["width", "height"], [])), 0.0)
    )
    objects = [*scene.objects, *[Object(obj.image, obj.label, flat)][: rng.randint(0, 1)]]
    extra = [Detection(obj.image, obj.label, flat, score) for score in (0.995, 0.505)[: rng.randint(1, 2)]]
    return replace(
        scene, objects=objects, detections=sorted([*scene.detections, *extra], key=lambda d: d.image)
    )


def by_a_hair(rng: Random) -> Scene:
    """Overlaps within a thousandth of a threshold, or of a rival, on either side."""
    objects, rows = [], list[tuple[Id, Id, Box]]()
    for k in range(rng.randint(1, 3)):
        width = rng.choice((500, 500, 550, 600, 650, 700, 750, 750, 800, 850, 900, 950)) * 4 + rng.choice(
            (-1, 1)
        )
        objects.append(Object(1, 1, box(0, 8 * k, 4000, 4)))
        rows.append((1, 1, box(0, 8 * k, width, 4)))
    return scene_of(objects, scored(rng, rows, 0))


def framed(rng: Random) -> Scene:
    """Images of different shapes, with boxes that fill them, lie along their edges, or are one pixel."""
    images: dict[Id, Image] = {
        k: Image(rng.randint(20, 900), rng.randint(20, 900)) for k in range(1, rng.randint(2, 4))
    }

    def placed() -> tuple[Id, Id, Box]:
        image = rng.choice(list(images))
        w, h = (int(side or 0) for side in images[image][:2])
        edges = (
            box(w // 2, 0, w - w // 2, h),
            box(0, h - 3, w, 3),
            box(w - 1, h - 1, 1, 1),
            box(0, 0, w - 1, h // 2),
        )
        return image, 1, rng.choice([box(0, 0, w, h), box(0, 0, w, h), *edges])

    rows = sorted((placed() for _ in range(rng.randint(2, 4))), key=lambda row: row[0])
    return scene_of([Object(*row) for row in rows], scored(rng, [*rows[1:], placed(), placed()], 0), images)


def class_offsets(rng: Random) -> Scene:
    """Boxes that coincide once classes are kept apart by shifting each a fixed distance."""
    shifts = (256, 512, 640, 1000, 1024, 1280, 2048, 4096, 5000, 7680, 8192, 10_000)
    rows: list[tuple[Id, Id, Box]] = [(1, 1, box(s, s * along, 10, 10)) for s in shifts for along in (0, 1)]
    decoys = [Detection(1, 2, box(0, 0, 10, 10), 0.99 + k / 1000) for k in range(2)]
    return scene_of(
        [Object(1, 2, slot(3)), *(Object(*row) for row in rows)], [*decoys, *scored(rng, rows[::2], 0)]
    )


def packed_keys(rng: Random) -> Scene:
    """Places that collide once image and class are packed into one number, or joined as text."""
    bases = (10, 80, 91, 100, 128, 256, 1000, 1024, 10_000, 65_536)
    pairs = [((2, 1), (1, base + 1)) for base in bases] + [((1, 2), (base + 1, 1)) for base in bases]
    pairs.append(((11, 1), (1, 11)))
    objects = [Object(*at, slot(2 * k + n)) for k, pair in enumerate(pairs) for n, at in enumerate(pair)]
    rows: list[tuple[Id, Id, Box]] = [
        (*at, slot(2 * k + 1 - n)) for k, pair in enumerate(pairs) for n, at in enumerate(pair)
    ]
    return scene_of(sorted(objects, key=lambda obj: obj.image), scored(rng, rows, 0))


def just_short(rng: Random) -> Scene:
    """Recalls that miss a grid point by a ten-thousandth or less."""
    counts = {1: (1, 101), 2: (2, 201), 3: (3, 301)}
    objects = [Object(1, label, slot(k)) for label, (_, count) in counts.items() for k in range(count)]
    return scene_of(
        objects, scored(rng, [(1, c, slot(k)) for c, (hits, _) in counts.items() for k in range(hits)], 0)
    )


def pile(rng: Random) -> Scene:
    """Two dozen objects that all overlap, so that the last detection needs its last choice."""
    objects = [Object(1, 1, box(k, 0, 100, 100)) for k in range(24)]
    return scene_of(objects, scored(rng, [(1, 1, objects[0].box)] * 25, 0))


def decimal_copies(rng: Random) -> Scene:
    """Exact copies of boxes with one decimal, whose IoU in floats falls on either side of 1."""
    boxes = [Box(*(round(value + rng.random(), 1) for value in slot(2 * k + 7))) for k in range(30)]
    return scene_of([Object(1, 1, each) for each in boxes], scored(rng, [(1, 1, each) for each in boxes], 0))


def full_classes(rng: Random) -> Scene:
    """One image with eleven classes' full caps of misses, and below them all one hit."""
    misses = [Detection(1, 2 + k // 100, slot(k % 100), 1 - (k + 1) / 2**11) for k in range(1100)]
    return scene_of([Object(1, 1, slot(0))], [*misses, Detection(1, 1, slot(0), 0.25)])


def last_of_many(count: int, key: str) -> Builder:
    """Many listed images or classes, of which only a few, early and late, are used."""

    def build(rng: Random) -> Scene:
        used = sorted({1, 2, *(n + d for n in (128, 256, 1024) for d in (0, 1, 2) if n + d < count), count})
        parts = [ranking(rng, 3, 1, ties=0) for _ in used]
        objects = [replace(o, **{key: k}) for k, p in zip(used, parts, strict=True) for o in p.objects]  # type: ignore[arg-type]
        rows = [replace(d, **{key: k}) for k, p in zip(used, parts, strict=True) for d in p.detections]  # type: ignore[arg-type]
        scene = scene_of(objects, scored(rng, [(d.image, d.label, d.box) for d in rows], 0))
        if key == "image":
            return replace(scene, images=dict.fromkeys(range(1, count + 1), Image(640, 640)))
        return replace(scene, classes={label: f"class{label}" for label in range(1, count + 1)})

    return build


def many_objects(count: int) -> Builder:
    """One image full of objects. The last few are found, and one of those twice."""

    def build(rng: Random) -> Scene:
        objects = [Object(1, 1, slot(k)) for k in range(count)]
        found = [objects[0], *objects[-(2000 // count + 8) :], objects[-1]]
        return scene_of(objects, scored(rng, [(o.image, o.label, o.box) for o in found], 0))

    return build


def late_hits(count: int, each_image: int) -> Builder:
    """A long list of misses before the only hits."""

    def build(rng: Random) -> Scene:
        detections = [
            Detection(1 + k // each_image, 1, slot(k % each_image), 1 - (k + 1) / 2**14) for k in range(count)
        ]
        return scene_of(
            [Object(d.image, 1, d.box) for d in detections[-count // each_image // 2 - 20 :][:40]], detections
        )

    return build


SMALL: list[Builder] = [
    *(lattice, cluster, street, curve, lattice, cluster, street, decimals),
    *(round_recall, around_cap, degenerate, by_a_hair, framed, twins),
]

# Counts past the limits that hide in code: batch sizes, 80 classes, 8-bit indices, 1,000 ranks, half floats.
LARGE: dict[str, Builder] = {
    "images-37": lambda rng: ranking(rng, 60, 37, ties=0),
    "images-1100": last_of_many(1100, "image"),
    "classes-92": lambda rng: ranking(rng, 184, 1, 92, ties=0),
    "classes-1203": last_of_many(1203, "label"),
    "objects-70": many_objects(70),
    "objects-300": many_objects(300),
    "objects-1100": many_objects(1100),
    "ties-60": lambda rng: ranking(rng, 60, 20, ties=1),
    "ties-in-image-40": lambda rng: ranking(rng, 40, 1, ties=1),
    "hits-400": lambda rng: ranking(rng, 600, 100, ties=0),
    "hits-2100": lambda rng: all_found(rng, 2400, 300),
    "ranks-1100-in-one-image": late_hits(1100, 1100),
    "ranks-1100-over-classes": full_classes,
    "recall-just-short": just_short,
    "pile": pile,
    "decimal-copies": decimal_copies,
    "class-offsets": class_offsets,
    "packed-keys": packed_keys,
    "ranks-10100": late_hits(10_100, 100),
}


def all_found(rng: Random, count: int, images: int) -> Scene:
    objects = [Object(1 + k * images // count, 1, slot(k % (count // images))) for k in range(count)]
    return scene_of(objects, scored(rng, [(o.image, o.label, o.box) for o in objects], 0))
