"""Scenes that each check has once: large counts, and values that hidden code singles out."""

from dataclasses import replace
from functools import partial
from random import Random

from detoracle.problem import make_scene, place_box
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Detection, Id, Image, Object, Scene
from detoracle.suite.scenes import mosaics
from detoracle.suite.scenes.parts import Builder, assign_scores, box, draw_ranking

ODD_NAMES = (
    "background|__background__|bg|ignore|ignored regions|DontCare|crowd|other|others|unknown|void|unlabeled"
    "|all|person|object|nan|None|null|NA|no|0|1|007|bat (animal)|tub, vat|jack-o'-lantern|c++|#1|café|行人"
    "|car|Car|vehicle|truck|bus|van|bicycle|cyclist|pedestrian|people|face|head|text|traffic sign"
    "|St. Bernard|hot dog|dog|t-shirt|50% off|$1|<unk>|a&b|[x]"
)


def class_offsets(rng: Random) -> Scene:
    """Boxes that coincide once classes are kept apart by shifting each a fixed distance."""
    shifts = (256, 512, 640, 1000, 1024, 1280, 2048, 4096, 5000, 7680, 8192, 10_000)
    rows: list[tuple[Id, Id, Box]] = [(1, 1, box(s, s * along, 10, 10)) for s in shifts for along in (0, 1)]
    decoys = [Detection(1, 2, box(0, 0, 10, 10), 0.99 + k / 1000) for k in range(2)]
    return make_scene(
        [Object(1, 2, place_box(3)), *(Object(*row) for row in rows)],
        [*decoys, *assign_scores(rng, rows[::2], 0)],
    )


def packed_keys(rng: Random) -> Scene:
    """Places that collide once image and class are packed into one number, or joined as text."""
    bases = (10, 80, 91, 100, 128, 256, 1000, 1024, 10_000, 65_536)
    pairs = [((2, 1), (1, base + 1)) for base in bases] + [((1, 2), (base + 1, 1)) for base in bases]
    pairs.append(((11, 1), (1, 11)))
    objects = [Object(*at, place_box(2 * k + n)) for k, pair in enumerate(pairs) for n, at in enumerate(pair)]
    rows: list[tuple[Id, Id, Box]] = [
        (*at, place_box(2 * k + 1 - n)) for k, pair in enumerate(pairs) for n, at in enumerate(pair)
    ]
    return make_scene(sorted(objects, key=lambda obj: obj.image), assign_scores(rng, rows, 0))


def just_short(rng: Random) -> Scene:
    """Final recalls that miss a grid point by a ten-thousandth or less, or that do so only in floats."""
    counts = [(1, 101), (2, 201), (3, 301), (7, 100), (14, 25), (29, 50), (29, 100), (57, 100)]
    objects = [
        Object(1 + (k >= hits), label, place_box(k))
        for label, (hits, count) in enumerate(counts, 1)
        for k in range(count)
    ]
    return make_scene(objects, assign_scores(rng, [(1, o.label, o.box) for o in objects if o.image == 1], 0))


def pile(rng: Random) -> Scene:
    """Two dozen objects that all overlap, so that the last detection needs its last choice."""
    objects = [Object(1, 1, box(k, 0, 100, 100)) for k in range(24)]
    return make_scene(objects, assign_scores(rng, [(1, 1, objects[0].box)] * 25, 0))


def decimal_copies(rng: Random) -> Scene:
    """Exact copies of boxes with one decimal, whose IoU in floats falls on either side of 1."""
    boxes = [Box(*(round(value + rng.random(), 1) for value in place_box(2 * k + 7))) for k in range(30)]
    return make_scene(
        [Object(1, 1, each) for each in boxes], assign_scores(rng, [(1, 1, each) for each in boxes], 0)
    )


def full_classes(rng: Random) -> Scene:
    """One image with eleven classes' full caps of misses, and below them all one hit."""
    misses = [Detection(1, 2 + k // 100, place_box(k % 100), 1 - (k + 1) / 2**11) for k in range(1100)]
    return make_scene([Object(1, 1, place_box(0))], [*misses, Detection(1, 1, place_box(0), 0.25)])


def last_of_many(count: int, key: str) -> Builder:
    """Many listed images or classes, of which only a few, early and late, are used."""

    def build(rng: Random) -> Scene:
        used = sorted(
            {1, 2, *(n + d for n in (128, 256, 1024, 4096) for d in (0, 1, 2) if n + d < count), count}
        )
        parts = [draw_ranking(rng, 3, 1, ties=0) for _ in used]
        objects = [replace(o, **{key: k}) for k, p in zip(used, parts, strict=True) for o in p.objects]  # type: ignore[arg-type]
        rows = [replace(d, **{key: k}) for k, p in zip(used, parts, strict=True) for d in p.detections]  # type: ignore[arg-type]
        scene = make_scene(objects, assign_scores(rng, [(d.image, d.label, d.box) for d in rows], 0))
        if key == "image":
            return replace(scene, images=dict.fromkeys(range(1, count + 1), Image(640, 640)))
        return replace(scene, classes={label: f"class{label}" for label in range(1, count + 1)})

    return build


def many_objects(count: int) -> Builder:
    """One image full of objects. The last few are found, one twice, and the very last is just missed."""

    def build(rng: Random) -> Scene:
        objects = [Object(1, 1, place_box(k)) for k in range(count)]
        found = [objects[0], *objects[-(2000 // count + 4) :], objects[-1]]
        rows = [(o.image, o.label, o.box) for o in found] + [(1, 1, box(700, 0, 100, 51))]
        return make_scene([*objects, Object(1, 1, box(700, 0, 101, 101))], assign_scores(rng, rows, 0))

    return build


def late_hits(count: int, each_image: int) -> Builder:
    """A long list of misses before the only hits."""

    def build(rng: Random) -> Scene:
        detections = [
            Detection(1 + k // each_image, 1, place_box(k % each_image), 1 - (k + 1) / 2**14)
            for k in range(count)
        ]
        return make_scene(
            [Object(d.image, 1, d.box) for d in detections[-count // each_image // 2 - 20 :][:40]], detections
        )

    return build


def shuffled_ties(rng: Random) -> Scene:
    """Over a thousand results with three scores between them, listed in no order."""
    scene = draw_ranking(rng, 1400, 140, ties=1)
    return replace(scene, detections=rng.sample(scene.detections, len(scene.detections)))


def odd_names(rng: Random) -> Scene:
    """Classes with names that code singles out, or reads as no text. Their AP50s run from 1 to 1/5."""
    classes: dict[Id, str] = dict(enumerate(ODD_NAMES.split("|"), 1))
    detections = [  # The last of each is a loose hit, and the others are near misses.
        Detection(1, label, box(0, 0, 4.5 if rank else 6.25, 10), rank / 8 + (k + 1) / 512)
        for k, label in enumerate(classes)
        for rank in range(1 + k % 5)
    ]
    return make_scene([Object(1, label, place_box(0)) for label in classes], detections, classes=classes)


# Counts past the limits that hide in code: batch sizes, 80 classes, 8-bit indices, 1,000 ranks, half floats.
LARGE: dict[str, Builder] = {
    "images-37": lambda rng: draw_ranking(rng, 60, 37, ties=0),
    "images-5100": last_of_many(5100, "image"),
    **{f"classes-{count}": last_of_many(count, "label") for count in (20, 80, 91)},  # As in VOC and COCO.
    "classes-1203": last_of_many(1203, "label"),
    "objects-70": many_objects(70),
    "objects-300": many_objects(300),
    "objects-2103": many_objects(2102),
    "ties-60": lambda rng: draw_ranking(rng, 60, 20, ties=1),
    "ties-1400": shuffled_ties,
    "ties-in-image-40": lambda rng: draw_ranking(rng, 40, 1, ties=1),
    "hits-400": lambda rng: draw_ranking(rng, 606, 101, ties=0),
    "city": mosaics.city,
    "ranks-1100-in-one-image": late_hits(1100, 1100),
    "ranks-1100-over-classes": full_classes,
    "recall-just-short": just_short,
    "pile": pile,
    "decimal-copies": decimal_copies,
    "class-offsets": class_offsets,
    "packed-keys": packed_keys,
    "odd-names": odd_names,
    "exact-thresholds": mosaics.exact_thresholds,
    "knots": partial(mosaics.knots, flags=False, ties=0),
    "knots-flagged": partial(mosaics.knots, flags=True, ties=0),
    "knots-unkempt": mosaics.unkempt,
    "knots-tied": partial(mosaics.knots, flags=True, ties=1),
    "nests": mosaics.nests,
    "ladder": mosaics.ladder,
    "town": mosaics.town,
    "ranks-10100": late_hits(10_100, 100),
}
