"""Habits that amount to a change of the input."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from math import inf, nextafter
from operator import attrgetter, itemgetter
from struct import pack, unpack
from typing import Any

from detoracle.reference.boxes import Box, Layout, Number, from_layout, to_layout
from detoracle.reference.nms import nms
from detoracle.reference.scene import Detection, Image, Object, grouped
from detoracle.rules.numbers import decimal
from detoracle.rules.options import Job, Rewrite

Thing = Object | Detection
BOTH = ("objects", "detections")
NOWHERE = Box(-1e15, -1e15, 0.0, 0.0)


def with_scene(job: Job, **parts: Any) -> Job:
    return job._replace(scene=replace(job.scene, **parts))


def with_protocol(job: Job, **fields: Any) -> Job:
    return job._replace(protocol=replace(job.protocol, **fields))


def keeping(test: Callable[[Any], object], *sides: str) -> Rewrite:
    return lambda job: with_scene(job, **{s: list(filter(test, getattr(job.scene, s))) for s in sides})


def changing(change: Callable[[Any], Thing], *sides: str) -> Rewrite:
    return lambda job: with_scene(job, **{s: list(map(change, getattr(job.scene, s))) for s in sides})


def narrowed(code: str) -> Callable[[Number], float]:
    """Rounding to one of `struct`'s float types. What is too large for it stays as it is."""
    largest = {"e": 65504.0, "f": 3e38}[code]
    return lambda value: unpack(code, pack(code, value))[0] if abs(float(value)) <= largest else float(value)


def scores(change: Callable[[float], float]) -> Rewrite:
    return changing(lambda d: replace(d, score=change(d.score)), "detections")


def coordinates(change: Callable[[Number], float], layout: Layout, *sides: str) -> Rewrite:
    def changed(thing: Thing) -> Thing:
        return replace(thing, box=from_layout([change(v) for v in to_layout(thing.box, layout)], layout))

    return changing(changed, *sides)


def clipped(*sides: str, far_edges: bool = True) -> Rewrite:
    def clip(thing: Thing, image: Image) -> Thing:
        limits = (image.width or inf, image.height or inf) * 2 if far_edges else (inf,) * 4
        corners = [min(max(v, 0), top) for v, top in zip(to_layout(thing.box, "xyxy"), limits, strict=True)]
        return replace(thing, box=from_layout(corners, "xyxy"))

    return lambda job: changing(lambda thing: clip(thing, job.scene.images[thing.image]), *sides)(job)


def only_beside(side: str, other: str, *key: str) -> Rewrite:
    """Keep, of one side, what shares its image (or its image and class) with something on the other."""

    def rewrite(job: Job) -> Job:
        place = attrgetter(*key)
        occupied = set(map(place, getattr(job.scene, other)))
        return keeping(lambda thing: place(thing) in occupied, side)(job)

    return rewrite


def capped_as_listed(job: Job) -> Job:
    groups = grouped(job.scene.detections, job.protocol.cap_scope).values()
    kept = {detection for group in groups for detection in group[: job.protocol.max_dets]}
    return keeping(kept.__contains__, "detections")(job)


def suppressed(threshold: float) -> Rewrite:
    def rewrite(job: Job) -> Job:
        groups = grouped(job.scene.detections, attrgetter("image", "label")).values()
        kept = {group[i] for group in groups for i in nms(group, decimal(threshold), job.protocol)}
        return keeping(kept.__contains__, "detections")(job)

    return rewrite


def one_class(job: Job) -> Job:
    """Ties then go by class before the order listed, as in pycocotools without categories."""
    labels = sorted(job.scene.classes)
    merged = {}
    for side in BOTH:
        by_class = grouped(getattr(job.scene, side), attrgetter("label"))
        merged[side] = [replace(thing, label=labels[0]) for label in labels for thing in by_class[label]]
    return with_scene(job, classes=dict.fromkeys(labels[:1], "all"), coverage=None, **merged)


def unlabelled(job: Job) -> Job:
    first = min(job.scene.classes, default=0)
    relabelled = changing(lambda thing: replace(thing, label=first), *BOTH)(job)
    return with_scene(relabelled, classes={first: "all"}, coverage=None)


def also_wanted(flag: str) -> Rewrite:
    """Each flagged object gains an ordinary twin that nothing can find."""

    def rewrite(job: Job) -> Job:
        flagged = filter(attrgetter(flag), job.scene.objects)
        twins = [Object(o.image, o.label, NOWHERE, o.area or float(o.box.area)) for o in flagged]
        return with_scene(job, objects=[*job.scene.objects, *twins])

    return rewrite


def crowds_in_every_class(job: Job) -> Job:
    scene = job.scene
    detected = grouped({(d.image, d.label): None for d in scene.detections}, itemgetter(0))
    copies = [
        replace(o, label=c) for o in scene.objects if o.crowd for _, c in detected[o.image] if c != o.label
    ]
    return with_scene(job, objects=[*scene.objects, *copies])


def in_id_order(job: Job) -> Job:
    numbered = sorted(
        enumerate(job.scene.objects, 1),
        key=lambda pair: pair[1].id if isinstance(pair[1].id, int) else pair[0],
    )
    return with_scene(job, objects=[obj for _, obj in numbered])


def last_of_each_id(job: Job) -> Job:
    """The last annotation with an id stands in for every one that has it."""
    last: dict[Hashable, Object] = {obj.id: obj for obj in job.scene.objects}
    return changing(lambda obj: obj if obj.id is None else replace(last[obj.id]), "objects")(job)


def numbered_from_zero(job: Job) -> Job:
    by_image = sorted(job.scene.objects, key=attrgetter("image"))
    return with_scene(job, objects=[replace(obj, id=k) for k, obj in enumerate(by_image)])


def past_score_threshold(job: Job) -> Job:
    return job._replace(score_threshold=nextafter(job.score_threshold, inf))
