"""Which boxes are scored, and as what."""

from collections.abc import Callable, Hashable, Iterator, Sequence, Set
from dataclasses import replace
from math import inf
from operator import attrgetter, ge, gt, itemgetter
from typing import Any

from gmpy2 import mpq

from detoracle.grouping import group_by
from detoracle.reference.evaluate import Matching
from detoracle.reference.matching import FALSE_POSITIVE, TRUE_POSITIVE, Decision, Decisions, Ignored
from detoracle.reference.overlap import Overlaps
from detoracle.reference.scene import Detection, Object, Scene

from .numbers import as_decimal, parse_number, parse_whole, to_float16, to_float32
from .rewrites import BOTH, change_each, filter_scene, keep_if, map_scene
from .setting import (
    MATCHING,
    ON_BOXES,
    FreeValue,
    Inner,
    Option,
    Oracle,
    Setting,
    choose,
    override,
    rewrite,
    wrap,
)


def lose_id_zero(inner: Inner, oracle: Oracle, candidates: Overlaps, ignored: Ignored) -> Decisions:
    """As in pycocotools, where 0 also stands for "unmatched"."""
    decisions: Decisions = inner(oracle, candidates, ignored)
    lost = [d for d, m in decisions.items() if m.outcome == TRUE_POSITIVE and m.taken and m.taken.id == 0]
    return decisions | dict.fromkeys(lost, Decision(FALSE_POSITIVE, "S3"))


def keep_last_of_each_id(oracle: Oracle, scene: Scene) -> Scene:
    """The last annotation with an id stands in for every one that has it."""
    last: dict[Hashable, Object] = {obj.id: obj for obj in scene.objects}
    return map_scene(scene, lambda obj: obj if obj.id is None else replace(last[obj.id]), "objects")


def number_from_zero(oracle: Oracle, scene: Scene) -> Scene:
    by_image = sorted(scene.objects, key=attrgetter("image"))
    return replace(scene, objects=[replace(obj, id=k) for k, obj in enumerate(by_image)])


ANNOTATION_IDS = Setting(
    "annotation_ids",
    "S3",
    {
        "unread": Option("Annotation ids carry no meaning."),
        "pycocotools": rewrite(
            "Matches to annotation id 0 are lost, and a shared id names only its last annotation.",
            keep_last_of_each_id,
            match=lose_id_zero,
        ),
        "from-zero": rewrite(
            "Objects are numbered from 0, and 0 means unmatched, so the first is never found.",
            number_from_zero,
            match=lose_id_zero,
        ),
    },
)


def change_scores(says: str, change: Callable[[float], float]) -> Option:
    return rewrite(says, change_each(lambda d: replace(d, score=change(d.score)), "detections"))


SCORES = Setting(
    "scores",
    "R1",
    {
        "exact": Option("Scores compare as doubles."),
        "float32": change_scores("Scores are rounded to float32.", to_float32),
        "float16": change_scores("Scores are rounded to float16.", to_float16),
        "clipped": change_scores("Scores are clipped to the range 0 to 1.", lambda s: min(max(s, 0), 1)),
        "zero-dropped": rewrite(
            "A detection whose score is exactly 0 is dropped.", keep_if(attrgetter("score"), "detections")
        ),
    },
    FreeValue(
        "a number of decimals",
        lambda text: parse_whole(text, 0, 15),
        lambda n: change_scores(f"Scores are rounded to {n} decimals.", lambda s: round(s, n)),
        (*"123456",),
    ),
    tasks=(*MATCHING, "nms"),
)


def filter_scores(name: str, says: str, keeps: Callable[[float, float], bool], *examples: str) -> Setting:
    def option(least: float) -> Option:
        return rewrite(says.format(least), keep_if(lambda d: keeps(d.score, least), "detections"))

    named = {"none": Option("Every score counts, however low.")}
    return Setting(
        name, "S1", named, FreeValue("a score", parse_number, option, examples), ("evaluate", "nms")
    )


def filter_areas(name: str, thing: str, things: str, *sides: str) -> Setting:
    def option(least: float) -> Option:
        says = f"{things} with an area below {least:g} are dropped."
        return rewrite(says, keep_if(lambda t: t.box.area >= least, *sides))

    named = {"none": Option(f"Every {thing} counts, however small.")}
    return Setting(name, "S1", named, FreeValue("an area", parse_number, option, ("1",)), geometries=ON_BOXES)


FILTERS = [
    filter_scores("score_floor", "Detections that score below {:g} are dropped.", ge, "0", "0.05"),
    filter_scores("score_above", "Detections that score {:g} or less are dropped.", gt, "0", "0.001"),
    filter_areas("min_area", "box", "Boxes", *BOTH),
    filter_areas("min_detection_area", "detection", "Detections", "detections"),
]


def drop_labels(oracle: Oracle, scene: Scene) -> Scene:
    first = min(scene.classes, default=0)
    relabelled = map_scene(scene, lambda thing: replace(thing, label=first), *BOTH)
    return replace(relabelled, classes={first: "all"}, coverage=None)


def merge_classes(oracle: Oracle, scene: Scene) -> Scene:
    """Ties then go by class before the order listed, as in pycocotools without categories."""
    label = attrgetter("label")
    listed = filter_scene(scene, lambda thing: thing.label in scene.classes, *BOTH)
    objects, detections = sorted(listed.objects, key=label), sorted(listed.detections, key=label)
    return drop_labels(oracle, replace(scene, objects=objects, detections=detections))


def check_labels_after(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Any:
    overlaps = oracle.measure_by_image(scene.detections, scene.objects)
    best = {d: oracle.choose_object(d, overlaps, {}, set()) for d in overlaps}
    lost = {d for d, obj in best.items() if obj and obj.label != d.label}

    def measure_by_image(inner: Inner, oracle: Oracle, ranking: Sequence[Detection], objects: Any) -> Any:
        return inner(oracle, [d for d in ranking if d not in lost], objects)

    return inner(wrap(oracle, measure_by_image=measure_by_image), scene, least_score)


LABELS = Setting(
    "labels",
    "M1",
    {
        "apart": Option("Classes are kept apart."),
        "unread": rewrite("Labels are not read: all boxes are of one class.", drop_labels),
        "merged": rewrite("All classes are merged into one, class by class.", merge_classes),
        "checked-after": override(
            "A detection whose best object is of another class is a false positive.",
            evaluate=check_labels_after,
        ),
    },
    tasks=("evaluate", "nms"),
)


def suppress_first(threshold: float) -> Option:
    def suppress(oracle: Oracle, scene: Scene) -> Scene:
        images, iou = group_by(scene.detections, attrgetter("image")).values(), mpq(as_decimal(threshold))
        kept = {d for detections in images for d in oracle.run_nms(detections, iou, -inf)}
        return filter_scene(scene, kept.__contains__, "detections")

    return rewrite(f"NMS at IoU {threshold:g} runs before scoring.", suppress)


NMS = Setting(
    "nms",
    "S1",
    {"none": Option("Detections are scored as given.")},
    FreeValue(
        "an IoU threshold",
        lambda text: parse_number(text, 0, 1),
        suppress_first,
        ("0.45", "0.5", "0.6", "0.7"),
    ),
    geometries=ON_BOXES,
)


def treat_flag(flag: str, rule: str, things: str, field: str, **more: Option) -> Setting:
    def count_flagged(inner: Inner, oracle: Oracle, scene: Scene) -> Iterator[Matching]:
        flagged = list(filter(attrgetter(flag), scene.objects))
        outside = oracle.find_outside(flagged)
        for matching in inner(oracle, scene):
            objects = matching.curve.objects + len(flagged) - len(outside[matching.size])
            yield matching._replace(curve=matching.curve._replace(objects=objects))

    named = {
        "ignored": Option(f"{things} need not be found, and a match to one is ignored.", {field: True}),
        "ordinary": Option(f"{things} count as objects to find.", {field: False}),
        "dropped": rewrite(
            f"{things} are dropped, so a detection of one is a false positive.",
            keep_if(lambda obj: not getattr(obj, flag), "objects"),
        ),
        "counted": Option(
            f"A match to {things.lower()} is ignored, yet they count towards recall.",
            {field: True},
            wrappers={"match_class": count_flagged},
        ),
    }
    return Setting(flag, rule, named | more)


def count_crowds(inner: Inner, oracle: Oracle, objects: Sequence[Object], outside: Set[Object]) -> Ignored:
    ignored: Ignored = inner(replace(oracle, knows_crowds=False), objects, outside)
    return ignored


FINDABLE = Option(
    "Crowd regions are objects to find, and every detection on one is a hit.",
    {"knows_crowds": True},
    wrappers={
        "find_ignored": count_crowds,
        "is_reusable": lambda inner, oracle, obj, ignored: obj.crowd or inner(oracle, obj, ignored),
    },
)
CROWD = treat_flag("crowd", "C1", "Crowd regions", "knows_crowds", findable=FINDABLE)
DIFFICULT = treat_flag("difficult", "C2", "Difficult objects", "knows_difficult")


def copy_crowds_to_every_class(oracle: Oracle, scene: Scene) -> Scene:
    detected = group_by({(d.image, d.label): None for d in scene.detections}, itemgetter(0))
    crowds = [obj for obj in scene.objects if obj.crowd]
    copies = [replace(o, label=c) for o in crowds for _, c in detected[o.image] if c != o.label]
    return replace(scene, objects=[*scene.objects, *copies])


CROWD_SCOPE = Setting(
    "crowd_scope",
    "C1",
    {
        "class": Option("A crowd region absorbs only detections of its class."),
        "image": rewrite("A crowd region absorbs detections of any class.", copy_crowds_to_every_class),
    },
)


def sort_by_id(oracle: Oracle, scene: Scene) -> Scene:
    ids = {obj: obj.id if isinstance(obj.id, int) else k for k, obj in enumerate(scene.objects, 1)}
    return replace(scene, objects=sorted(scene.objects, key=ids.__getitem__))


OBJECT_ORDER = Setting(
    "object_order",
    "M6",
    {
        "listed": Option("Objects count as listed."),
        "id": rewrite("Objects count in order of annotation id.", sort_by_id),
    },
)

IGNORE_FIELD = Setting(
    "ignore_field",
    "C5",
    {
        "unread": choose("An annotation's `ignore` key has no effect.", reads_ignore_key=False),
        "honoured": choose(
            "An object with `ignore` set is ignored, and absorbs one detection.", reads_ignore_key=True
        ),
        "crowd": rewrite(
            "An object with `ignore` set is a crowd.",
            change_each(lambda o: replace(o, crowd=o.crowd or o.ignore), "objects"),
        ),
    },
    geometries=(*ON_BOXES, "masks"),
)


def skip_undetected_unless_all(oracle: Oracle, scene: Scene) -> Scene:
    detected = {(d.image, d.label) for d in scene.detections}
    counted = (o for o in scene.objects if not oracle.is_flagged(o))
    left = {o.label for o in counted if (o.image, o.label) in detected}
    return filter_scene(scene, lambda o: (o.image, o.label) in detected or o.label not in left, "objects")


UNLESS_ALL = rewrite(
    "For each class, images without detections of it are skipped. If that leaves no object, it counts as 0.",
    skip_undetected_unless_all,
)


def skip_images(name: str, side: str, other: str, more: dict[str, Option]) -> Setting:
    def keep_beside(scene: Scene, *key: str) -> Scene:
        """The scene with only those of one side that share this key with something on the other."""
        place = attrgetter(*key)
        occupied = set(map(place, getattr(scene, other)))
        return filter_scene(scene, lambda thing: place(thing) in occupied, side)

    named = {
        "scored": Option(f"An image without {other} is scored like any other."),
        "skipped": rewrite(
            f"Images without {other} are skipped.", lambda _, scene: keep_beside(scene, "image")
        ),
        "skipped-as-given": Option(
            f"Images without {other} are skipped, before any box is filtered out.",
            rewrite=lambda _, scene: keep_beside(scene, "image"),
            rewrites_first=True,
        ),
        "skipped-per-class": rewrite(
            f"For each class, images without {other} of that class are skipped.",
            lambda _, scene: keep_beside(scene, "image", "label"),
        ),
    }
    return Setting(name, "S4", named | more)


def skip_unmatched_images(oracle: Oracle, scene: Scene) -> Scene:
    classes = oracle.split_classes(scene, set(scene.detections)).values()
    tables = (oracle.measure_by_image(one.detections, one.objects) for one in classes)
    matched = {d.image for table in tables for d in oracle.find_candidates(table, oracle.iou_thresholds[0])}
    return filter_scene(scene, lambda d: d.image in matched, "detections")


IMAGES_WITHOUT_MATCHES = Setting(
    "images_without_matches",
    "S4",
    {
        "scored": Option("An image without a match is scored like any other."),
        "skipped": rewrite("An image without a match adds no false positives.", skip_unmatched_images),
    },
)

SETTINGS = [
    ANNOTATION_IDS,
    SCORES,
    *FILTERS,
    LABELS,
    NMS,
    CROWD,
    CROWD_SCOPE,
    OBJECT_ORDER,
    DIFFICULT,
    IGNORE_FIELD,
    skip_images("images_without_objects", "detections", "objects", {}),
    skip_images(
        "images_without_detections", "objects", "detections", {"skipped-per-class-or-zero": UNLESS_ALL}
    ),
    IMAGES_WITHOUT_MATCHES,
]
