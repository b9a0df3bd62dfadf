"""Settings for what is scored, and in what order."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter, ge, gt
from typing import Any

from detoracle.reference import ranking
from detoracle.rules.habits import inputs, matchers
from detoracle.rules.habits.inputs import BOTH, changing, keeping
from detoracle.rules.numbers import number, whole
from detoracle.rules.options import MATCHING, ON_BOXES, Job, Open, Option, Setting, choose

IMAGE = attrgetter("image")


def flag(name: str, rule: str, things: str, **more: Option) -> Setting:
    field = f"ignore_{name}"
    named = {
        "ignored": Option(f"{things} need not be found, and a match to one is ignored.", {field: True}),
        "ordinary": Option(f"{things} count as objects to find.", {field: False}),
        "dropped": Option(
            f"{things} are dropped, so a detection of one is a false positive.",
            rewrite=keeping(lambda obj: not getattr(obj, name), "objects"),
        ),
        "counted": Option(
            f"A match to {things.lower()} is ignored, yet they count towards recall.",
            {field: True},
            rewrite=inputs.also_wanted(name),
        ),
    }
    return Setting(name, rule, named | more)


def skipping(name: str, side: str, other: str) -> Setting:
    named = {
        "scored": Option(f"An image without {other} is scored like any other."),
        "skipped": Option(
            f"Images without {other} are skipped.", rewrite=inputs.only_beside(side, other, "image")
        ),
        "skipped-as-given": Option(
            f"Images without {other} are skipped, before any box is filtered out.",
            rewrite=inputs.only_beside(side, other, "image"),
            early=True,
        ),
        "skipped-per-class": Option(
            f"For each class, images without {other} of that class are skipped.",
            rewrite=inputs.only_beside(side, other, "image", "label"),
        ),
    }
    return Setting(name, "S4", named)


def score_filter(
    name: str, says: str, keeps: Callable[[float, float], bool], examples: tuple[str, ...]
) -> Setting:
    def option(least: float) -> Option:
        return Option(says.format(least), rewrite=keeping(lambda d: keeps(d.score, least), "detections"))

    named = {"none": Option("Every score counts, however low.")}
    return Setting(name, "S1", named, Open("a score", number, option, examples), tasks=("evaluate", "nms"))


def area_filter(name: str, thing: str, things: str, *sides: str) -> Setting:
    def option(least: float) -> Option:
        says = f"{things} with an area below {least:g} are dropped."
        return Option(says, rewrite=keeping(lambda t: t.box.area >= least, *sides))

    named = {"none": Option(f"Every {thing} counts, however small.")}
    return Setting(name, "S1", named, Open("an area", number, option, ("1",)), only=ON_BOXES)


def ties(says: str, key: Callable[[Any], Any], backwards: bool = False, falling: bool = False) -> Option:
    step = -1 if backwards else 1
    return choose(says, score_tie=lambda found: sorted(found[::step], key=key, reverse=falling))


def by_image_position(job: Job) -> Job:
    position = {image: index for index, image in enumerate(job.scene.images)}
    return inputs.with_protocol(job, score_tie=lambda found: sorted(found, key=lambda d: position[d.image]))


SETTINGS = [
    Setting(
        "annotation_ids",
        "S3",
        {
            "unread": Option("Annotation ids carry no meaning."),
            "pycocotools": Option(
                "Matches to annotation id 0 are lost, and a shared id names only its last annotation.",
                rewrite=inputs.last_of_each_id,
                matcher=matchers.wrapping(matchers.id_zero_lost),
            ),
            "from-zero": Option(
                "Objects are numbered from 0, and 0 means unmatched, so the first is never found.",
                rewrite=inputs.numbered_from_zero,
                matcher=matchers.wrapping(matchers.id_zero_lost),
            ),
        },
    ),
    Setting(
        "scores",
        "R1",
        {
            "exact": Option("Scores compare as doubles."),
            "float32": Option("Scores are rounded to float32.", rewrite=inputs.scores(inputs.narrowed("f"))),
            "float16": Option("Scores are rounded to float16.", rewrite=inputs.scores(inputs.narrowed("e"))),
            "clipped": Option(
                "Scores are clipped to the range 0 to 1.", rewrite=inputs.scores(lambda s: min(max(s, 0), 1))
            ),
        },
        Open(
            "a number of decimals",
            lambda text: whole(text, 0, 15),
            lambda n: Option(
                f"Scores are rounded to {n} decimals.", rewrite=inputs.scores(lambda s: round(s, n))
            ),
            ("1", "2", "3", "4", "5", "6"),
        ),
        tasks=(*MATCHING, "nms"),
    ),
    score_filter("score_floor", "Detections that score below {:g} are dropped.", ge, ("0", "0.05")),
    score_filter("score_above", "Detections that score {:g} or less are dropped.", gt, ("0", "0.001")),
    area_filter("min_area", "box", "Boxes", *BOTH),
    area_filter("min_detection_area", "detection", "Detections", "detections"),
    Setting(
        "labels",
        "M1",
        {
            "apart": Option("Classes are kept apart."),
            "unread": Option("Labels are not read: all boxes are of one class.", rewrite=inputs.unlabelled),
            "merged": Option("All classes are merged into one, class by class.", rewrite=inputs.one_class),
        },
        tasks=("evaluate", "nms"),
    ),
    Setting(
        "nms",
        "S1",
        {"none": Option("Detections are scored as given.")},
        Open(
            "an IoU threshold",
            lambda text: number(text, 0, 1),
            lambda t: Option(f"NMS at IoU {t:g} runs before scoring.", rewrite=inputs.suppressed(t)),
            ("0.45", "0.5", "0.6", "0.7"),
        ),
        only=ON_BOXES,
    ),
    flag(
        "crowd",
        "C1",
        "Crowd regions",
        findable=Option(
            "Crowd regions are objects to find, and every detection on one is a hit.",
            tune=matchers.crowds_wanted,
        ),
    ),
    Setting(
        "crowd_scope",
        "C1",
        {
            "class": Option("A crowd region absorbs only detections of its class."),
            "image": Option(
                "A crowd region absorbs detections of any class.", rewrite=inputs.crowds_in_every_class
            ),
        },
    ),
    Setting(
        "object_order",
        "M6",
        {
            "listed": Option("Objects count as listed."),
            "id": Option("Objects count in order of annotation id.", rewrite=inputs.in_id_order),
        },
    ),
    flag("difficult", "C2", "Difficult objects"),
    Setting(
        "ignore_field",
        "C5",
        {
            "unread": choose("An annotation's `ignore` key has no effect.", ignore_key=False),
            "honoured": Option(
                "An object with `ignore` set is ignored, and absorbs one detection.",
                rewrite=changing(lambda o: replace(o, area=-1) if o.ignore else o, "objects"),
                own_to=attrgetter("ignore_key"),
            ),
            "crowd": Option(
                "An object with `ignore` set is a crowd.",
                rewrite=changing(lambda o: replace(o, crowd=o.crowd or o.ignore), "objects"),
            ),
        },
        only=(*ON_BOXES, "masks"),
    ),
    skipping("images_without_objects", "detections", "objects"),
    skipping("images_without_detections", "objects", "detections"),
    Setting(
        "max_dets",
        "S2",
        {"none": choose("Every detection is scored.", max_dets=None)},
        Open(
            "a count",
            whole,
            lambda n: choose(f"Only the best {n} detections are scored.", max_dets=n),
            ("1", "10", "100", "300"),
            lambda protocol: str(protocol.max_dets),
        ),
    ),
    Setting(
        "cap_scope",
        "S2",
        {
            "image-and-class": choose(
                "The cap is for each class in each image.", cap_scope=ranking.image_and_class
            ),
            "image": choose("The cap is for each image, over all classes.", cap_scope=ranking.image_alone),
            "class": choose("The cap is for each class, over all images.", cap_scope=attrgetter("label")),
        },
    ),
    Setting(
        "cap_order",
        "S2",
        {
            "score": Option("The cap keeps the best scores."),
            "input": Option("The cap keeps the detections listed first.", rewrite=inputs.capped_as_listed),
        },
    ),
    Setting(
        "score_tie",
        "R2",
        {
            "image": choose("Tied scores go by image id, then as listed.", score_tie=ranking.by_image),
            "input": choose("Tied scores go as listed.", score_tie=ranking.as_listed),
            "reversed": ties(
                "Tied scores go last image first, and last listed first.", IMAGE, backwards=True, falling=True
            ),
            "input-reversed": choose(
                "Tied scores go last listed first.", score_tie=lambda found: found[::-1]
            ),
            "images-reversed": ties("Tied scores go last image first, then as listed.", IMAGE, falling=True),
            "reversed-in-image": ties(
                "Tied scores go by image id, then last listed first.", IMAGE, backwards=True
            ),
            "image-text": ties(
                "Tied scores go by image id as text, so 10 comes before 9.", lambda d: str(d.image)
            ),
            "larger-first": ties(
                "Tied scores go largest box first, then by image id.",
                lambda d: (-d.box.area, d.image),
            ),
            "smaller-first": ties(
                "Tied scores go smallest box first, then by image id.",
                lambda d: (d.box.area, d.image),
            ),
            "image-list": Option("Tied scores go in the order of the image list.", rewrite=by_image_position),
            "any": Option(
                "Tied scores go in no known order, as after an unstable sort.",
                tune=lambda protocol: protocol,
                own_to=lambda protocol: protocol.score_tie is ranking.unspecified,
            ),
        },
        tasks=MATCHING,
    ),
]
