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
from detoracle.reference.scene import Box, Detection, Image, Object, Scene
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


def build_unfound(scale: Scale, first: Object, height: int) -> list[Object]:
    """The added objects, all over the situations, so that an index puts those in different leaves."""
    stride = max(1, (WIDTH // 6) * (height // 6) // (scale.objects + 1))
    boxes = [place_filler(stride * k, 0) for k in range(scale.objects)]
    crowds = [box(0, 0, 410, height // 2), box(190, height // 2, 410, height // 2)] if scale.covered else []
    return [
        *(Object(first.image, first.label, at, crowd=scale.ignored, difficult=scale.ignored) for at in boxes),
        *(Object(first.image, first.label, at, crowd=True) for at in crowds),
    ]


def choose_scores(
    scale: Scale, situations: Sequence[Detection], hits: Sequence[Detection], misses: Sequence[Detection]
) -> dict[Detection, float]:
    """Evenly spaced scores that put each kind in its span of the ranking, or three scores for all."""
    ranks = {d: 1 - d.score for d in situations}
    for added, (first, last) in ((hits, (1, 2)), (misses, scale.misses_rank)):
        ranks |= {d: first + (last - first) * k / len(added) for k, d in enumerate(added)}
    ranking, steps = sorted(ranks, key=ranks.__getitem__), 2 ** (len(ranks) + 1).bit_length()
    if scale.tied:
        return {d: ceil(3 * k / len(ranking)) / 4 for k, d in enumerate(reversed(ranking), 1)}
    return {d: 1 - k / steps for k, d in enumerate(ranking, 1)}


def interleave(rng: Random, rows: Sequence[Any], filler: Sequence[Any]) -> list[Any]:
    """Both lists as one, each in its own order. The last row is not filler, so that its loss shows."""
    places = [*sorted(rng.uniform(0, len(filler)) for _ in rows[1:]), inf]
    placed = sorted([*zip(places, rows, strict=True), *enumerate(filler)], key=itemgetter(0))
    return [row for _, row in placed]


def add_filler(scene: Scene, scale: Scale, rng: Random) -> Scene:
    """The placed situations, among the objects, misses, hits, images and classes that the scale asks for."""
    first, height = scene.objects[0], 2 + ceil(max(t.box.y + t.box.height for t in list_things(scene)))
    places = (divmod(k, HITS_AN_IMAGE) for k in range(scale.hits))
    found = [Object(scale.images + 1 + image, first.label, place_filler(k, 0)) for image, k in places]
    hits = [Detection(obj.image, obj.label, obj.box, 0) for obj in found]
    each, below = ceil(scale.misses / scale.images), height + 6 * ceil(scale.objects / 100)
    misses = [
        Detection(1 + k // each, 1 + k % scale.classes, place_filler(k % each, below), 0)
        for k in range(scale.misses)
    ]
    scores = choose_scores(scale, scene.detections, hits, misses)
    # Federated labels would excuse the added misses, or all situations of one image and class.
    keeps_coverage = scale.images * scale.classes > 1 and not misses
    return Scene(
        dict.fromkeys(range(1, scale.images + ceil(scale.hits / HITS_AN_IMAGE) + 1), Image(640, 640)),
        {label: f"class{label}" for label in range(1, scale.classes + 1)},
        interleave(rng, scene.objects, build_unfound(scale, first, height)) + found,
        [replace(d, score=scores[d]) for d in interleave(rng, scene.detections, hits + misses)],
        scene.coverage if keeps_coverage else None,
    )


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
