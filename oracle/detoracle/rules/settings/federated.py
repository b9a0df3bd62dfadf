"""Settings for federated labels and groups."""

from collections import Counter
from functools import partial
from typing import Any

from detoracle.reference.federated import excuses, existing
from detoracle.reference.scene import grouped
from detoracle.rules.habits.inputs import keeping, with_scene
from detoracle.rules.options import Job, Option, Setting, choose


def dropped_before_cap(job: Job) -> Job:
    objects = grouped(existing(job.scene.objects, job.protocol), lambda obj: obj.label)
    gone = set()
    for label, found in grouped(job.scene.detections, lambda d: d.label).items():
        reasons = excuses(found, objects[label], job.scene.coverage, job.protocol)
        gone |= {found[k] for k, rule in reasons.items() if rule == "F1"}
    return keeping(lambda d: d not in gone, "detections")(job)


def with_coverage(job: Job, **parts: Any) -> Job:
    coverage = job.scene.coverage
    return with_scene(job, coverage=coverage and coverage._replace(**parts))


def partial_dropped(job: Job) -> Job:
    cells = job.scene.coverage.partial if job.scene.coverage else ()
    return keeping(lambda d: (d.image, d.label) not in cells, "detections")(job)


def recounted(job: Job) -> Job:
    images = Counter(label for _, label in {(obj.image, obj.label) for obj in job.scene.objects})
    counted = {c: "r" if images[c] <= 10 else "c" if images[c] <= 100 else "f" for c in job.scene.classes}
    return with_coverage(job, frequencies=counted)


federated = partial(Setting, only=("federated",))

SETTINGS = [
    federated(
        "unverified",
        "F1",
        {
            "ignored": choose(
                "A detection of a class that is not verified in its image is ignored.", excuse_unverified=True
            ),
            "false-positive": choose(
                "A detection of a class that is not verified in its image is a false positive.",
                excuse_unverified=False,
            ),
            "dropped-before-cap": Option(
                "Detections of unverified classes are dropped before the cap.", rewrite=dropped_before_cap
            ),
            "negatives-too": Option(
                "Only a class with objects in the image counts as verified.",
                rewrite=partial(with_coverage, negative=frozenset()),
            ),
        },
    ),
    federated(
        "not_exhaustive",
        "F2",
        {
            "ignored": choose(
                "Where a class is not exhaustively annotated, a detection that takes nothing is ignored.",
                excuse_partial=True,
            ),
            "unread": choose(
                "The list of classes that are not exhaustively annotated has no effect.", excuse_partial=False
            ),
            "dropped": Option(
                "Where a class is not exhaustively annotated, all its detections are dropped.",
                rewrite=partial_dropped,
            ),
        },
    ),
    federated(
        "empty_detections",
        "F3",
        {
            "ignored": choose("A detection without area is ignored.", excuse_empty=True),
            "false-positive": choose("A detection without area is a false positive.", excuse_empty=False),
        },
    ),
    federated(
        "empty_objects",
        "F3",
        {
            "removed": choose("An object without area is removed.", drop_empty_objects=True),
            "kept": choose("An object without area is to be found.", drop_empty_objects=False),
        },
    ),
    federated(
        "frequencies",
        "F4",
        {
            "field": Option("A class is rare, common or frequent as its category says."),
            "counted": Option(
                "A class is rare in up to 10 of the scored images, and common in up to 100.",
                rewrite=recounted,
            ),
        },
    ),
    federated(
        "group_credit",
        "G2",
        {
            "one": choose("A group counts as one object, and gives one hit.", flag_credit=True),
            "none": choose("A group need not be found, and gives no hit.", flag_credit=False),
        },
    ),
]
