"""Questions about the mean, asked with classes and images whose own AP is known."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from detoracle.departures.mean import COUNTS_AS
from detoracle.diagnosis.evidence import Observation
from detoracle.diagnosis.probes.question import Bench, Change, Question, combine, list_values
from detoracle.reference.scene import Id, Image, Scene

LARGEST_BATCH = 64  # Each image has a hit here, so that larger ones cost too much to measure.
PADDINGS = [f"{multiple}{last}" for last in ("", "-last") for multiple in (2, 3, 4, 8, 16, 32, 64)]
PAIRS = [f"{a},{b}" for a, b in product(COUNTS_AS, repeat=2)]


def read_scene(bench: Bench, text: str, images: int = 1, classes: int = 1) -> Scene:
    """The scene of words such as 12T, in rank order: an image, a class, and a mark for `lay_out`."""
    scene = bench.evidence.layout.lay_out([(int(word[0]), int(word[1]), word[2]) for word in text.split()])
    more_images: dict[Id, Image] = dict.fromkeys(range(1, images + 1), scene.images[1])
    more_classes: dict[Id, str] = {label: f"class{label}" for label in range(1, classes + 1)}
    return replace(scene, images={**more_images, **scene.images}, classes={**more_classes, **scene.classes})


def probe_images(bench: Bench) -> Iterator[Change]:
    for text in ("11T 21F 11T 21T 21N", "21T 11F 11F 21T 11T 21T 11N 11N", "11T 21T 31F 31T 21F 21T 31N"):
        bench.ask(read_scene(bench, text), "one class, with hits in each of several images")
    bench.ask(
        read_scene(bench, "11T 11N 11N 21T 31T 31T 31N 41T 41N 51T 51T 51T 51N"), "one class, in five images"
    )
    return combine(mean=["images"], padded_images=PADDINGS, most=1)


def probe_classes(bench: Bench) -> Iterator[Change]:
    scenes = {
        "two classes in one image": ("11T 12F 11T 12T 12N", "12T 11F 11F 12T 11T 12T 11N 11N"),
        "three classes in one image": ("11T 12T 13F 13T 12F 12T 13N",),
        "two classes in two images": ("11T 12F 21T 12T 22T 11F 11T 22N 21N", "11F 11T 22T 21T 22F 22T 21N"),
    }
    for caption, texts in scenes.items():
        for text in texts:
            bench.ask(read_scene(bench, text), caption)
    return combine("labels", "mean", "ratios", most=2)


def probe_labels(bench: Bench) -> Iterator[Change]:
    """A detection on an object of another class, with and without one of its own there too."""
    scene = read_scene(bench, "11T 12T 11T 12T 12N")
    first, second, third, *rest = scene.detections
    bench.ask(
        replace(scene, detections=[first, second, replace(third, label=2), *rest]),
        "a detection of the wrong class",
    )
    beside = replace(scene.objects[2], box=third.box._replace(x=third.box.x + 1))
    objects = [*scene.objects[:2], beside, replace(scene.objects[2], label=2), *scene.objects[3:]]
    bench.ask(replace(scene, objects=objects), "a detection that an object of another class fits better")
    return combine("labels")


def probe_undetected_class(bench: Bench) -> Iterator[Change]:
    for text in ("11T 11F 11T 12N", "12T 12N 11N 13T"):
        bench.ask(read_scene(bench, text), "a class with objects and no detections")
    bench.ask(read_scene(bench, "11T 12F 12N"), "a class with objects and no hit")
    return combine("class_without_detections", images_without_detections=["skipped-per-class"], most=1)


def probe_empty_class(bench: Bench) -> Iterator[Change]:
    bench.ask(read_scene(bench, "11T 12F 11F 11T"), "a class with detections and no objects")
    bench.ask(read_scene(bench, "11F 12T 13T 13N"), "a class with detections and no objects")
    bench.ask(read_scene(bench, "11T 11F 11T", classes=2), "a class with neither objects nor detections")
    bench.ask(read_scene(bench, "12T 12N", classes=3), "two classes with neither objects nor detections")
    values = [*list_values("class_without_objects"), *PAIRS]
    in_recall = [{"recall_without_objects": pair} for pair in PAIRS]
    return iter(
        [
            *combine(class_without_objects=values),
            *in_recall,
            *combine("per_class_undefined"),
            *combine("undefined", class_without_objects=values),
        ]
    )


def probe_nothing(bench: Bench) -> Iterator[Change]:
    bench.ask(read_scene(bench, "11F"), "no object at all")
    bench.ask(read_scene(bench, "11F 11N"), "no hit at all")
    return combine("undefined", "undefined_ratio", "images_without_objects")


def probe_empty_images(bench: Bench) -> Iterator[Change]:
    scenes = {
        "an image without objects": "11T 21F 11T 11N",
        "an image without detections": "11T 11F 11T 21N",
        "an image without a hit": "11T 21F 11T 21N",
        "an image with neither objects nor detections": "11T 11F 11T",
        "an image without objects of one class": "11T 12T 21F 22T 11T",
        "an image without detections of one class": "11T 12T 22T 21N",
    }
    for caption, text in scenes.items():
        bench.ask(read_scene(bench, text, images=2), caption)
    skips = ("images_without_objects", "images_without_detections", "images_without_matches")
    values = [*list_values("class_without_objects"), *PAIRS]
    # Under federated labels, to leave the negatives unread is the likelier way to lose such an image.
    return iter([*combine("unverified"), *combine(*skips), *combine(class_without_objects=values)])


def probe_batches(bench: Bench) -> Iterator[Change]:
    """Perfect images, and a poor one after them. It weighs more once it starts a batch of its own."""

    def build_images(count: int) -> Scene:
        poor = [(count, 1, mark) for mark in "FTNN"]
        return bench.evidence.layout.lay_out([*poor, *((image, 1, "T") for image in range(1, count))])

    def is_plain(seen: Observation) -> bool:
        return bench.explains(bench.variant, seen)

    steps = bench.find_steps(
        range(2, LARGEST_BATCH + 2), build_images, "{} images", is_plain, first_only=True
    )
    return combine(mean=[f"batches-of-{low}{pooled}" for low, _ in steps for pooled in ("", "-pooled")])


IMAGES = Question("mean", "how it joins images", probe_images, "mean")
CLASSES = Question("mean", "how it joins classes", probe_classes, "mean")
LABELS = Question("matching", "how it keeps classes apart", probe_labels, "mean")
UNDETECTED_CLASS = Question(
    "mean", "what a class without detections counts as", probe_undetected_class, "mean"
)
EMPTY_CLASS = Question(
    "mean", "what a class without objects counts as", probe_empty_class, "mean", every_figure=True
)
NOTHING = Question(
    "mean", "what it returns when there is nothing to average", probe_nothing, "mean", every_figure=True
)
EMPTY_IMAGES = Question(
    "selection",
    "what it does with an image that lacks objects, detections or hits",
    probe_empty_images,
    "mean",
)
BATCHES = Question("mean", "what it does with many images", probe_batches, "mean")
