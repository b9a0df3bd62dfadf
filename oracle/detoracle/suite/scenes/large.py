"""Scenes that each check has once: the values and counts that hidden code singles out."""

from functools import partial
from random import Random
from typing import NamedTuple

from detoracle.problem import Problem, make_scene, place_box
from detoracle.reference.scene import Box, Detection, Id, Object, Scene
from detoracle.suite.invariants import move_scene
from detoracle.suite.scenes import contested
from detoracle.suite.scenes.parts import Builder, assign_scores, box
from detoracle.suite.scenes.scale import FIRST, SCALES, Scale, place_situations
from detoracle.suite.scenes.small import draw_decimals

ODD_NAMES = (
    "background|__background__|bg|ignore|ignored regions|DontCare|crowd|other|others|unknown|void|unlabeled"
    "|all|person|object|nan|None|null|NA|no|0|1|007|bat (animal)|tub, vat|jack-o'-lantern|c++|#1|café|行人"
    "|car|Car|vehicle|truck|bus|van|bicycle|cyclist|pedestrian|people|face|head|text|traffic sign"
    "|St. Bernard|hot dog|dog|t-shirt|50% off|$1|<unk>|a&b|[x]"
)


def draw_class_offsets(rng: Random) -> Scene:
    """Boxes that coincide once classes are kept apart by shifting each a fixed distance."""
    shifts = (256, 512, 640, 1000, 1024, 1280, 2048, 4096, 5000, 7680, 8192, 10_000)
    rows: list[tuple[Id, Id, Box]] = [(1, 1, box(s, s * along, 10, 10)) for s in shifts for along in (0, 1)]
    decoys = [Detection(1, 2, box(0, 0, 10, 10), 0.99 + k / 1000) for k in range(2)]
    return make_scene(
        [Object(1, 2, place_box(3)), *(Object(*row) for row in rows)],
        [*decoys, *assign_scores(rng, rows[::2], 0)],
    )


def draw_packed_keys(rng: Random) -> Scene:
    """Places that collide once image and class are packed into one number, or joined as text."""
    bases = (10, 80, 91, 100, 128, 256, 1000, 1024, 10_000, 65_536)
    pairs = [((2, 1), (1, base + 1)) for base in bases] + [((1, 2), (base + 1, 1)) for base in bases]
    pairs.append(((11, 1), (1, 11)))
    objects = [Object(*at, place_box(2 * k + n)) for k, pair in enumerate(pairs) for n, at in enumerate(pair)]
    rows: list[tuple[Id, Id, Box]] = [
        (*at, place_box(2 * k + 1 - n)) for k, pair in enumerate(pairs) for n, at in enumerate(pair)
    ]
    return make_scene(sorted(objects, key=lambda obj: obj.image), assign_scores(rng, rows, 0))


def draw_recall_just_short(rng: Random) -> Scene:
    """Final recalls that miss a grid point by a ten-thousandth or less, or that do so only in floats."""
    counts = [(1, 101), (2, 201), (3, 301), (7, 100), (14, 25), (29, 50), (29, 100), (57, 100)]
    objects = [
        Object(1 + (k >= hits), label, place_box(k))
        for label, (hits, count) in enumerate(counts, 1)
        for k in range(count)
    ]
    return make_scene(objects, assign_scores(rng, [(1, o.label, o.box) for o in objects if o.image == 1], 0))


def draw_last_choice(rng: Random) -> Scene:
    """Two dozen objects that all overlap, so that the last detection needs its last choice."""
    objects = [Object(1, 1, box(k, 0, 100, 100)) for k in range(24)]
    return make_scene(objects, assign_scores(rng, [(1, 1, objects[0].box)] * 25, 0))


def draw_decimal_copies(rng: Random) -> Scene:
    """Exact copies of boxes with one decimal, whose IoU in floats falls on either side of 1."""
    boxes = [Box(*(round(value + rng.random(), 1) for value in place_box(2 * k + 7))) for k in range(30)]
    return make_scene(
        [Object(1, 1, each) for each in boxes], assign_scores(rng, [(1, 1, each) for each in boxes], 0)
    )


def draw_far_decimals(rng: Random) -> Scene:
    """Small boxes with decimals, so far out that float32 moves their overlaps."""
    return move_scene(Problem("evaluate", draw_decimals(rng)), (5000, 7000), rng).scene


def draw_odd_names(rng: Random) -> Scene:
    """Classes with names that code singles out, or reads as no text. Their AP50s run from 1 to 1/5."""
    classes: dict[Id, str] = dict(enumerate(ODD_NAMES.split("|"), 1))
    detections = [  # The last of each is a loose hit, and the others are near misses.
        Detection(1, label, box(0, 0, 4.5 if rank else 6.25, 10), rank / 8 + (k + 1) / 512)
        for k, label in enumerate(classes)
        for rank in range(1 + k % 5)
    ]
    return make_scene([Object(1, label, place_box(0)) for label in classes], detections, classes=classes)


def draw_round_counts(rng: Random) -> Scene:
    """A round number, or one more, of detections in a class or of objects in an image. A few pair up."""
    objects, rows = [], list[tuple[Id, Id, Box]]()
    counts = [n + more for n in (8, 10, 16, 20, 32, 50, 64, 100, 128) for more in (0, 1)] + [257]
    for k, count in enumerate(counts, 1):
        few = sorted({0, count - 1, *rng.sample(range(count), 2 + count // 20)})
        for image, label, wanted, found in (
            (2 * k, 2 * k, few, range(count)),
            (2 * k + 1, 1, range(count), few[-3:]),
        ):
            objects += [Object(image, label, place_box(n)) for n in wanted]
            rows += [(image, label, place_box(n)) for n in found]
    return make_scene(objects, assign_scores(rng, rows, 0))


def draw_exact_thresholds(rng: Random) -> Scene:
    """Overlaps equal to each threshold, over many unions: other arithmetic than one division misses some."""
    objects, rows = [], list[tuple[Id, Id, Box]]()
    for image, twentieth in enumerate((1, 3, 7, 9, 11, 13, 17, 19, 23, 29, 31, 49), 1):
        for k, shared in enumerate(range(10, 20)):
            height, lead = rng.choice((1, 3, 7, 10, 21)), rng.randint(0, 20 - shared)
            objects.append(Object(image, 1, box(0, 24 * k, (lead + shared) * twentieth, height)))
            rows.append((image, 1, box(lead * twentieth, 24 * k, (20 - lead) * twentieth, height)))
    return make_scene(objects, assign_scores(rng, rows, 0))


def build_hits_at_cap(cap: int, classes: int) -> Scene:
    """Hits just inside a cap, and just past it."""
    detections = [Detection(1, 1 + k % classes, place_box(k), 1 - (k + 1) / 1024) for k in range(cap + 2)]
    return make_scene([Object(1, d.label, d.box) for d in detections[-4:]], detections)


class Recipe(NamedTuple):
    build: Builder
    scale: Scale | None = None  # What is added around the scene, once it has its masks or keypoints.
    costly: bool = False  # Too slow with masks or keypoints, for what it shows of them.


LARGE: dict[str, Recipe] = {
    **{
        name: Recipe(partial(place_situations, scale), scale, costly=scale.misses_rank == FIRST)
        for name, scale in SCALES.items()
    },
    "recall-just-short": Recipe(draw_recall_just_short),
    "last-choice": Recipe(draw_last_choice, costly=True),
    "decimal-copies": Recipe(draw_decimal_copies),
    "far-decimals": Recipe(draw_far_decimals),
    "class-offsets": Recipe(draw_class_offsets),
    "packed-keys": Recipe(draw_packed_keys),
    "odd-names": Recipe(draw_odd_names),
    "exact-thresholds": Recipe(draw_exact_thresholds),
    "round-counts": Recipe(draw_round_counts, costly=True),
    "contested-matches": Recipe(
        partial(contested.draw_contested_matches, images=48, flags=False), costly=True
    ),
    "contested-crowds": Recipe(partial(contested.draw_contested_matches, images=48), costly=True),
    "contested-ties": Recipe(partial(contested.draw_contested_matches, images=36, ties=1), costly=True),
    "all-transforms": Recipe(contested.draw_all_transforms, costly=True),
    "nested-boxes": Recipe(contested.draw_nested_boxes, costly=True),
    "decimal-dataset": Recipe(contested.draw_decimal_dataset, costly=True),
}
