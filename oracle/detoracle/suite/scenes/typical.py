"""A data set with a detector's output that resembles real ones, to put a cost on a finding.

The two profiles follow YOLOv8n on COCO val2017 and YOLOv2 on VOC2007. docs/evidence.md says how closely.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random

from detoracle.reference.scene import Box, Detection, Id, Image, Object, Scene

WIDTH, HEIGHT = 640, 480
WHOLE = Box(0, 0, WIDTH, HEIGHT)


@dataclass(frozen=True)
class Profile:
    images: int
    classes: int
    objects: float  # In an image, on average.
    false_alarms: float  # The same, for detections of nothing.
    side: float  # Of the median object, in pixels.
    hard_side: float  # An object of this side is found half the time.
    error: float  # Of a detection's edge, as a share of the side.
    crowds: float = 0  # The share of images with a crowd.
    difficult: float = 0  # The share of objects of the median side.
    seed: int = 0  # Of a few, the one that orders the costs most like the real set.


LIKE_COCO = Profile(
    250, 64, objects=7.5, false_alarms=0.8, side=54, hard_side=62, error=0.018, crowds=0.05, seed=28
)
LIKE_VOC = Profile(
    250, 12, objects=2.9, false_alarms=9, side=105, hard_side=10, error=0.065, difficult=0.15, seed=3
)


def fit_box(x: float, y: float, width: float, height: float) -> Box:
    """The part of the box that is in the image, and at least two pixels of it."""
    left, top = min(max(x, 0), WIDTH - 2), min(max(y, 0), HEIGHT - 2)
    right, bottom = min(max(x + width, left + 2), WIDTH), min(max(y + height, top + 2), HEIGHT)
    return Box(left, top, right - left, bottom - top)


def draw_box(rng: Random, side: float, within: Box) -> Box:
    """A box of about this side, in whole pixels, with its centre in another."""
    side, stretch = side * rng.lognormvariate(0, 0.3), rng.lognormvariate(0, 0.35)
    x, y = within.x + rng.random() * within.width, within.y + rng.random() * within.height
    width, height = side * stretch, side / stretch
    return fit_box(*(float(round(value)) for value in (x - width / 2, y - height / 2, width, height)))


def move_edges(rng: Random, box: Box, error: float) -> Box:
    x, y, width, height = map(float, box)
    left, top, right, bottom = (rng.gauss(0, error * side + 0.6) for side in (width, height) * 2)
    return fit_box(x + left, y + top, width + right - left, height + bottom - top)


def draw_objects(rng: Random, profile: Profile, image: Id, labels: list[int]) -> Iterator[Object]:
    """One image's objects: the more there are, the smaller. Those of one class are of a like size."""
    count = round(rng.expovariate(1 / profile.objects) + 0.45)
    usual = profile.side * (2 * profile.objects / (count + 1)) ** 0.6
    sides = {label: min(400, usual * rng.lognormvariate(0, 0.7)) for label in labels}
    for label in rng.choices(labels, k=count):
        box = draw_box(rng, sides[label], WHOLE)
        is_difficult = rng.random() < profile.difficult * profile.side / sqrt(box.area)
        yield Object(image, label, box, area=0.58 * float(box.area), difficult=is_difficult)
    if rng.random() < profile.crowds:
        yield Object(image, min(labels), draw_box(rng, 220, WHOLE), crowd=True)


def detect_object(rng: Random, profile: Profile, obj: Object) -> Iterator[tuple[Box, float]]:
    """Boxes with scores. A clear object gets a close box and a high score, and may get a worse one too."""
    if obj.crowd:
        yield from ((draw_box(rng, 35, obj.box), rng.uniform(0.25, 0.7)) for _ in range(rng.randrange(4)))
        return
    side = sqrt(obj.box.area) / (6 if obj.difficult else 1) * (1.25 if obj.label == 1 else 1)
    if (clarity := side / (side + profile.hard_side) - rng.random()) > 0:
        error = profile.error * rng.lognormvariate(1 - 2 * clarity, 0.5)
        yield move_edges(rng, obj.box, error), min(0.99, clarity**0.6 * rng.uniform(0.7, 1.3))
        if rng.random() < 2 * profile.error:
            yield move_edges(rng, obj.box, 0.18), clarity * rng.uniform(0, 0.5)
    elif rng.random() < profile.error:
        yield move_edges(rng, obj.box, 0.12), rng.uniform(0.005, 0.25)


def draw_typical_scene(profile: Profile) -> Scene:
    """Classes fall off in frequency, as from `person`, and an image has only a few."""
    rng = Random(profile.seed)
    classes, objects, detections = range(1, profile.classes + 1), list[Object](), list[Detection]()
    weights = [1 / label + (label == 1) / 2 for label in classes]
    for image in range(1, profile.images + 1):
        labels = rng.choices(classes, weights, k=max(2, round(profile.objects / 2)))
        objects += (own := [*draw_objects(rng, profile, image, labels)])
        found = [(obj.label, *each) for obj in own for each in detect_object(rng, profile, obj)]
        for _ in range(round(rng.expovariate(1 / profile.false_alarms))):
            label = rng.choice(labels if rng.random() < 0.5 else classes)
            box = draw_box(rng, profile.side, WHOLE)
            found.append(
                (
                    label,
                    box,
                    min(rng.uniform(0.7, 0.9), rng.lognormvariate(-1.8 - profile.false_alarms / 5, 1.3)),
                )
            )
        detections += [Detection(image, *row) for row in sorted(found, key=lambda row: -row[2])]
    images: dict[Id, Image] = dict.fromkeys(range(1, profile.images + 1), Image(WIDTH, HEIGHT))
    return Scene(images, {label: f"class{label}" for label in classes}, objects, detections)
