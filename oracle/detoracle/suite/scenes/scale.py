"""The contested situations of the golden cases, among many objects, detections, images or classes.

Real code switches to an index, a chunk or another sort past some size, and a rule may change with it.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, inf
from operator import attrgetter, itemgetter
from random import Random
from typing import Any, NamedTuple

from detoracle.problem import list_things, make_scene
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Detection, Id, Image, Object, Scene
from detoracle.suite.corpus import load_corpus
from detoracle.suite.scenes.parts import box

# No two of these have opposite effects under one wrong rule, which could cancel.
MATCHES = (
    "matching/best-object-listed-last",
    "matching/best-object-listed-first",
    "matching/second-choice",
    "matching/tied-overlap-last-helps",
    "matching/tied-overlap-last-helps",
    "thresholds/exactly-50",
    "thresholds/exactly-50-inclusive",
    "matching/duplicate-before-a-hit",
    "matching/won-at-a-higher-threshold",
    "matching/two-equal-objects",
    "boxes/one-pixel-decides",
    "sizes/inside-object-comes-first",
    "sizes/exactly-1024",
    "hazards/no-detections",  # In an image or a class of its own, it has no detections,
    "means/no-objects-at-all",  # and this one no objects.
)
CROWDS = (
    "crowds/object-before-crowd",
    "crowds/object-partly-on-a-crowd",
    "crowds/duplicate-falls-on-a-crowd",
    "crowds/crowd-absorbs-many",
    "difficult/difficult-overlaps-more",
    "difficult/duplicate-beside-difficult",
    "difficult/measured-by-iou",
    "sizes/outside-object-absorbs-one",
)
WIDTH = 600  # Of a row of situations, or of filler.
HITS_AN_IMAGE = 8  # Evaluators take time for each image, and for each pair of boxes in one.
LIMITS = (128, 256, 1000, 1024, 4096)  # Usual sizes of a batch, or of a table.

# Spans of the ranking, best first. The situations lie between 0 and 1, and the added hits between 1 and 2.
FIRST, AMONG_HITS, LAST = (-1, 0), (1.3, 2.5), (2, 3)


class Scale(NamedTuple):
    situations: Sequence[str]
    images: int = 1  # The situations and the added misses are spread over these,
    classes: int = 1  # and over these.
    objects: int = 0  # Added to the first situation's image and class, and never found.
    ignored: bool = False  # Whether those are crowds, which leave the situations their whole weight.
    covered: bool = False  # Whether two long crowds lie across them, one to the left and one to the right.
    misses: int = 0
    misses_rank: tuple[float, float] = LAST
    hits: int = 0  # In further images. They carry recall past a few recall points, where precision is read.
    tied: bool = False  # Whether there are only three scores.


def choose_places(rng: Random, count: int) -> list[int]:
    """Ids up to `count`, those first that a batch or a table is likeliest to lose."""
    edges = [count, 1, *(limit + past for limit in LIMITS for past in (1, 0) if limit < count)]
    return list(dict.fromkeys([*edges, *rng.sample(range(1, count + 1), min(count, 20))]))


def place_situations(scale: Scale, rng: Random) -> Scene:
    """The situations in their images and classes, side by side where they share both.

    Their scores are drawn anew in the same order, and listed worst first.
    A crowd or difficult object is both. A situation that comes twice is mirrored, against any sort by place.
    """
    golden = {case.name: case.problem.scene for case in load_corpus()}
    images, labels = choose_places(rng, scale.images), choose_places(rng, scale.classes)
    objects, detections, cursors = [], [], dict[tuple[int, int], tuple[int, int, int]]()
    for k, name in enumerate(scale.situations):
        part, cell = golden[name], (images[k % len(images)], labels[k % len(labels)])
        width, height = (ceil(max(t.box[a] + t.box[a + 2] for t in list_things(part))) + 2 for a in (0, 1))
        left, top, bottom = cursors.get(cell, (0, 0, 0))
        if left + width > WIDTH:
            left, top = 0, bottom
        cursors[cell] = left + width, top, max(bottom, top + height)
        mirrored, boxes = name in scale.situations[:k], {}
        for thing in list_things(part):
            x, y, across, down = thing.box
            boxes[thing] = Box(left + (width - x - across if mirrored else x), top + y, across, down)
        worst_first = sorted(part.detections, key=attrgetter("score"))
        old = dict.fromkeys(d.score for d in worst_first)
        scores = dict(zip(old, sorted(rng.random() for _ in old), strict=True))
        for obj in part.objects:
            flagged = obj.crowd or obj.difficult
            objects.append(Object(*cell, boxes[obj], obj.area, crowd=flagged, difficult=flagged))
        detections += [Detection(*cell, boxes[d], scores[d.score]) for d in worst_first]
    return make_scene(objects, detections)


def place_filler(index: int, top: float) -> Box:
    """Small disjoint boxes in rows, so that a thousand masks fit a small image."""
    row, column = divmod(6 * index, WIDTH)
    return box(column, top + 6 * row, 4, 4)


def interleave(rng: Random, rows: Sequence[Any], filler: Sequence[Any]) -> list[Any]:
    """Both lists as one, each in its own order. The last row is not filler, so that its loss shows."""
    places = [*sorted(rng.uniform(0, len(filler)) for _ in rows[1:]), inf]
    return [
        row for _, row in sorted([*zip(places, rows, strict=False), *enumerate(filler)], key=itemgetter(0))
    ]


def add_filler(scene: Scene, scale: Scale, rng: Random) -> Scene:
    """The placed situations, among the objects, misses, hits, images and classes that the scale asks for."""
    image, label = scene.objects[0].image, scene.objects[0].label
    below = 2 + ceil(max(thing.box.y + thing.box.height for thing in list_things(scene)))
    # The objects lie all over the situations, so that an index puts those in different leaves.
    stride = max(1, WIDTH // 6 * (below // 6) // (scale.objects + 1))
    boxes = [place_filler(stride * k, 0) for k in range(scale.objects)]
    unfound = [Object(image, label, at, crowd=scale.ignored, difficult=scale.ignored) for at in boxes]
    if scale.covered:
        unfound += [
            Object(image, label, box(190 * k, k * (below // 2), 410, below // 2), crowd=True) for k in (0, 1)
        ]
    found = [
        Object(scale.images + 1 + k // HITS_AN_IMAGE, label, place_filler(k % HITS_AN_IMAGE, 0))
        for k in range(scale.hits)
    ]
    hits = [Detection(o.image, label, o.box, 0) for o in found]
    misses, each = [], ceil(scale.misses / scale.images)
    for k in range(scale.misses):
        at = place_filler(k % each, below + 6 * ceil(scale.objects / 100))
        misses.append(Detection(1 + k // each, 1 + k % scale.classes, at, 0))

    ranks = {d: 1 - d.score for d in scene.detections}
    for added, (first, last) in ((hits, (1, 2)), (misses, scale.misses_rank)):
        ranks |= {d: first + (last - first) * k / len(added) for k, d in enumerate(added)}
    steps = 2 ** (len(ranks) + 1).bit_length()
    scores = {d: 1 - k / steps for k, d in enumerate(sorted(ranks, key=ranks.__getitem__), 1)}
    if scale.tied:
        scores = {d: ceil(3 * k / len(scores)) / 4 for k, d in enumerate(reversed(scores), 1)}

    objects = interleave(rng, scene.objects, unfound) + found
    detections = [replace(d, score=scores[d]) for d in interleave(rng, scene.detections, hits + misses)]
    images: dict[Id, Image] = dict.fromkeys(
        range(1, scale.images + ceil(scale.hits / HITS_AN_IMAGE) + 1), Image(640, 640)
    )
    classes: dict[Id, str] = {c: f"class{c}" for c in range(1, scale.classes + 1)}
    # Federated labels would excuse the added misses, or all situations of one image and class.
    spread = scale.images * scale.classes > 1 and not scale.misses
    return Scene(images, classes, objects, detections, scene.coverage if spread else None)


# Counts past the limits that hide in code: leaves of an index, 8-bit indices, 1,000 ranks, half floats.
SCALES = {
    "matches-among-130-objects": Scale(MATCHES, objects=130, hits=8),
    "crowds-among-130-objects": Scale(CROWDS, objects=130, hits=8),
    "crowds-across-260-objects": Scale(["thresholds/just-above-95"] * 20, objects=260, covered=True),
    "ties-among-130-objects": Scale(MATCHES, objects=130, hits=8, tied=True),
    "matches-among-1030-objects": Scale(MATCHES[:5], objects=1030, misses=2, misses_rank=FIRST, hits=56),
    "crowds-among-1030-objects": Scale(CROWDS[:5] + MATCHES[:7], objects=1030, ignored=True),
    "matches-among-2100-objects": Scale(MATCHES[:1], objects=2100, hits=40),
    "matches-among-1100-detections": Scale(MATCHES, misses=1100),
    "crowds-among-1100-detections": Scale(CROWDS, misses=1100),
    "ties-among-1100-detections": Scale(MATCHES, misses=1100, tied=True),
    "matches-after-1100-detections": Scale(MATCHES[:3], misses=1100, misses_rank=FIRST),
    "matches-after-1100-detections-of-12-classes": Scale(MATCHES, classes=12, misses=1100, misses_rank=FIRST),
    "matches-after-8000-detections": Scale(MATCHES, images=90, misses=8000, misses_rank=FIRST, hits=2100),
    "matches-among-129-images": Scale(MATCHES, images=94, misses=94, misses_rank=AMONG_HITS, hits=280),
    "ties-among-150-images": Scale(
        MATCHES, images=110, misses=1100, misses_rank=AMONG_HITS, hits=320, tied=True
    ),
    "ties-among-1100-images": Scale(MATCHES, images=1100, tied=True),
    "crowds-among-1100-images": Scale(CROWDS, images=1100),
    "matches-among-5100-images": Scale(MATCHES, images=5100),
    **{f"matches-among-{n}-classes": Scale(MATCHES, classes=n) for n in (20, 80, 1203)},  # VOC, COCO, LVIS.
    **{f"crowds-among-{n}-classes": Scale(CROWDS, classes=n) for n in (91, 130)},
}
