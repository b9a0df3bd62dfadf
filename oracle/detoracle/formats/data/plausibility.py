"""Refusing data that matches far better when it is read in another way.

A poor model matches poorly however it is read, so it is scored. An option that the user gave is not doubted.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from heapq import nlargest
from operator import attrgetter
from typing import Any, NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data import box_set
from detoracle.formats.data.box_set import LARGEST_NORMALISED, LAYOUTS, POSE_HINT, BoxFormat, BoxSet
from detoracle.formats.data.match_classes import Classes, parse_class_map
from detoracle.formats.data.match_images import Images, index_images
from detoracle.formats.data.reading import DataOptions, Reading
from detoracle.grouping import group_by
from detoracle.layouts import to_layout, to_pixels
from detoracle.reference.scene import Box, Id, Image, from_layout
from detoracle.wording import quote

MANY_TIMES = 4
FEW, MANY = 3, 20  # Enough matches are MANY, or half of all that are possible and at least FEW.
TINY_IMAGE, TINY_FRACTION = 32, 1e-3  # In pixels across; and as a side, too small even for a fraction.
SAMPLED_IMAGES, SAMPLED_DETECTIONS, MOST_PAIRS = 100, 50, 30_000  # Detections in one image; pairs in all.
LOOSE, TIGHT = 0.5, 0.75  # IoU. A large box near the origin still matches loosely in the wrong layout.
NUMBER_HINT = "--dt-names the model's class names, or --class-offset 0 to keep the numbers"
IMAGE_HINT = "Give --match-images name, or --match-images id to keep them."

Sample = list[tuple[Image, list[Any], list[Any]]]  # Images, with their objects and their best detections.


class View(NamedTuple):
    """One way to read the boxes of a side."""

    read: Callable[[Any], Box]
    normalised: bool
    fewest: int = FEW  # So many tight matches can show that it is the right one.

    def place_boxes(self, items: list[Any], image: Image) -> dict[Any, Box]:
        """Each item's box, in pixels where the image's size is known."""
        width, height = (image.width or 1, image.height or 1) if self.normalised else (1, 1)
        return {item: to_pixels(self.read(item), width, height) for item in items}


@dataclass(frozen=True)
class Attempt:
    """One reading of a sample, with the advice for a user whose files mean that."""

    sample: Sample
    gt: View
    dt: View
    advice: str = ""

    @cached_property
    def matches(self) -> dict[tuple[Any, Any], float]:
        """The IoU of each detection and the object that it finds, whatever their classes."""
        matches = {}
        for image, objects, detections in self.sample:
            free = self.gt.place_boxes(objects, image)
            for detection, box in self.dt.place_boxes(detections, image).items():
                overlaps = {obj: measure_iou(box, other) for obj, other in free.items()}
                best = max(overlaps, key=overlaps.__getitem__, default=None)
                if best and overlaps[best] >= LOOSE:
                    matches[detection, best] = overlaps[best]
                    del free[best]
        return matches

    def count_matches(self, least: float) -> int:
        return sum(iou >= least for iou in self.matches.values())

    def list_items(self, role: str) -> list[tuple[Any, Image]]:
        return [(item, image) for image, gt, dt in self.sample for item in (gt if role == "gt" else dt)]

    def count_outside(self, role: str) -> int:
        """How many of one side's boxes reach clearly out of their images."""
        view, count = getattr(self, role), 0
        for item, image in self.list_items(role):
            (x, y, w, h), (width, height) = view.read(item), (1, 1) if view.normalised else image[:2]
            if width and height:
                count += min(x / width, y / height) < -0.05 or max((x + w) / width, (y + h) / height) > 1.05
        return count


def measure_iou(a: Box, b: Box) -> float:
    if (width := min(a.x + a.width, b.x + b.width) - max(a.x, b.x)) <= 0:
        return 0
    shared = width * max(min(a.y + a.height, b.y + b.height) - max(a.y, b.y), 0)
    return float(shared / (a.area + b.area - shared)) if shared > 0 else 0


def is_far_better(other: int, own: int, possible: int, fewest: int = FEW) -> bool:
    return other >= MANY_TIMES * own and other >= min(MANY, max(fewest, possible / 2))


def take_sample(truth: BoxSet, results: BoxSet, images: Images, paired: Mapping[Id, Id]) -> Attempt:
    """The reading in use, on a spread of the images in `paired`, which has the scene's id for each."""
    objects = group_by(truth.annotations, lambda obj: images.gt.get(obj.image))
    keys = [key for key, image in paired.items() if image in objects]
    chosen = dict.fromkeys(keys[:: 1 + len(keys) // SAMPLED_IMAGES])
    detections = group_by([d for d in results.annotations if d.image in chosen], attrgetter("image"))
    sample, pairs = [], 0
    for key in chosen:
        wanted = objects[paired[key]]
        best = nlargest(min(2 * len(wanted), SAMPLED_DETECTIONS), detections[key], attrgetter("score"))
        sample.append((images.images[paired[key]], wanted, best))
        if (pairs := pairs + len(wanted) * len(best)) > MOST_PAIRS:
            break
    gt, dt = (View(attrgetter("box"), side.boxes.normalised) for side in (truth, results))
    return Attempt(sample, gt, dt)


def list_views(side: BoxSet, options: DataOptions) -> Iterator[tuple[View, str]]:
    """The other ways to read a side that its files and the user leave open, each with its advice."""
    own, option, stated = side.boxes, f"--{side.role}-boxes", getattr(options, f"{side.role}_boxes") or ""

    if own.rotated:
        return

    def move_score(detection: Any) -> Box:
        values, score = to_layout(detection.box, own.layout), detection.score
        return from_layout([*values[1:], score] if own.yolo else [score, *values[:3]], own.layout)

    def view_as(boxes: BoxFormat) -> View:
        return View(lambda item: from_layout(to_layout(item.box, own.layout), boxes.layout), boxes.normalised)

    if side.role == "dt" and side.format in ("yolo", "text") and own.normalised and stated.lower() != "yolo":
        advice = "--dt-columns class,score,cx,cy,w,h has it second, and --dt-boxes yolo last."
        yield View(move_score, True, 1), f"the score of {side.name}, second or last, changes places. {advice}"
    if side.pose_boxes:
        advice = POSE_HINT.format(role=side.role)
        yield View(side.pose_boxes.__getitem__, True), f"the lines of {side.name} are poses. {advice}"
    for boxes in (BoxFormat(layout, unit) for unit in {own.normalised, True} for layout in LAYOUTS):
        if side.format in ("coco", "devkit", "yolo") and not stated and boxes[:2] != own[:2]:
            give = f"--{side.role}-columns" if own.yolo else f"{option} {boxes}"
            advice = f"Give {give}, or {option} {own} to keep it."
            yield view_as(boxes), f"the boxes of {side.name} are {boxes}. {advice}"


def list_attempts(side: BoxSet, own: Attempt, options: DataOptions) -> Iterator[Attempt]:
    """The same sample, with this side in each other view that gives valid boxes."""
    for view, advice in list_views(side, options):
        boxes = (view.read(item) for item, _ in own.list_items(side.role))
        if all(min(b[2:]) >= 0 and (not view.normalised or max(b) <= LARGEST_NORMALISED) for b in boxes):
            gt, dt = (view, own.dt) if side.role == "gt" else (own.gt, view)
            yield Attempt(own.sample, gt, dt, own.advice or advice)


def check_matches(own: Attempt, others: Iterable[Attempt]) -> None:
    """Refuse with the advice of the reading that matches best, if it is far better than that in use."""
    better = {}
    for other in others:
        possible = sum(min(len(objects), len(detections)) for _, objects, detections in other.sample)
        for least, fewest in ((TIGHT, other.dt.fewest), (LOOSE, FEW)):
            before = own.count_matches(least)
            after = other.count_matches(least) if possible >= MANY_TIMES * before else 0  # Or it cannot win.
            if is_far_better(after, before, possible, fewest):
                evidence = f"{before} detections match an object, but {after} do if {other.advice}"
                better[evidence] = sum(other.matches.values())
    if better:
        raise InputError(f"In a sample, {max(better, key=better.__getitem__)}")


def check_fit(side: BoxSet, own: Attempt, options: DataOptions) -> None:
    """Refuse boxes that leave their images only in this layout. Matches miss that, if both sides do."""
    role, count = side.role, own.count_outside(side.role)
    is_odd = count >= max(2 * FEW, len(own.list_items(role)) / 10)
    for other in list_attempts(side, own, options) if is_odd else ():
        fits = getattr(other, role).normalised == side.boxes.normalised and not other.count_outside(role)
        if fits and (role == "gt" or sum(other.matches.values()) > sum(own.matches.values())):
            raise InputError(f"In a sample, {count} boxes leave their images; none does if {other.advice}")


def check_image_ids(truth: BoxSet, results: BoxSet, images: Images, options: DataOptions) -> None:
    """Refuse ids that match far better as the numbers in file names, judged on those that this changes."""
    index, paired = index_images(truth), {}
    for key, image in images.dt.items():
        if len(fits := index.list_candidates(str(key))) != 1 or results.images.get(key, Image()).name:
            return
        if images.gt.get(fits[0], image) != image:
            paired[key] = images.gt[fits[0]]
    if paired:
        advice = f"the image ids of {results.name} are the numbers in the file names. {IMAGE_HINT}"
        by_id = take_sample(truth, results, images, {key: images.dt[key] for key in paired})
        by_name = replace(take_sample(truth, results, images, paired), advice=advice)
        check_matches(by_id, [by_name, *list_attempts(results, by_name, options)])


def check_units(truth: BoxSet, results: BoxSet, reading: Reading) -> None:
    """Refuse pixels that look like fractions, unless the user or a tiny image says that they are pixels."""

    def is_tiny(side: BoxSet) -> bool:
        boxes = ([*map(float, to_layout(item.box, side.boxes.layout))] for item in side.annotations)
        has_size = any(max(item.box[2:]) > TINY_FRACTION for item in side.annotations)
        return has_size and not side.boxes.normalised and box_set.look_normalised(boxes)

    side = next(filter(is_tiny, (truth, results)), None)
    has_tiny_images = all(0 < (image.width or 0) < TINY_IMAGE for image in truth.images.values())
    if not side or has_tiny_images or getattr(reading.options, f"{side.role}_boxes"):
        return
    option, layout = f"--{side.role}-boxes", side.boxes.layout
    doubt = (
        f"{side.name}: no box is larger than a pixel or so. If they are fractions of the image, give "
        f"{option} normalised-{layout}, or {option} {layout} to keep them."
    )
    # A test case may hold one box below a pixel on purpose.
    is_lone = len(side.annotations) == 1 and truth.format in ("coco", "voc")
    if not (is_lone and (side is results or is_tiny(results) or not results.annotations)):
        raise InputError(doubt)
    reading.note(doubt)


def list_numberings(truth: BoxSet, pairs: Counter[tuple[Id, Id]]) -> Iterator[tuple[dict[Id, Id], str]]:
    """What else the detections' class numbers could mean. `pairs` counts matches by the two classes."""
    known = sorted(k for k in {*truth.categories, *truth.classes, *truth.labels} if isinstance(k, int))
    for offset in (1, -1):
        yield {label - offset: label for label in known}, f"are off by one. Give --class-offset {offset},"
    for start in (0, 1):
        yield dict(enumerate(known, start)), f"count the classes from {start}. Give"
    # Any order can be fitted to a few matches, so this one must hold for many, of several classes.
    order: dict[Id, Id] = {}
    for (label, true_label), count in pairs.most_common():
        if count > 1 and label not in order and true_label not in order.values():
            order[label] = true_label
    gains = [pairs[k, true] - MANY_TIMES * pairs[k, k] for k, true in order.items() if k != true]
    if len(gains) > 1 and sum(gains) >= MANY / 2:
        yield order, "are in another order. Give"


def check_class_numbers(truth: BoxSet, results: BoxSet, classes: Classes, own: Attempt) -> None:
    """Refuse class numbers that fit far better in another numbering, judged on those that it changes."""
    numbered = [(d.label, obj.label) for d, obj in own.matches]
    pairs = Counter(pair for pair in numbered if type(pair[0]) is type(pair[1]) is int)
    right = sum(n for (label, true), n in pairs.items() if label == true)
    unusable = (truth.parents - truth.labels.keys()) | ({0} - classes.dt.keys())
    for numbering, advice in list_numberings(truth, pairs):
        moved = Counter({pair: n for pair, n in pairs.items() if numbering.get(pair[0]) != pair[0]})
        found = Counter({label: n for (label, true), n in moved.items() if numbering.get(label) == true})
        before, after = sum(n for (label, true), n in moved.items() if label == true), found.total()
        # One match is enough if it explains a class that no model means: a parent, or a 0 that is not listed.
        is_explained = after >= MANY_TIMES * right and unusable & found.keys()
        if after >= moved.total() / 2 and (is_explained or is_far_better(after, before, moved.total())):
            raise InputError(
                f"In a sample, {before} detections have the class of the object under them, but {after} do "
                f"if the class numbers of {results.name} {advice} {NUMBER_HINT}."
            )


def check_strays(truth: BoxSet, results: BoxSet, images: Images, classes: Classes, kept: Set[str]) -> None:
    """Refuse a class that the ground truth lacks, if it finds the objects of one that the model lacks."""
    known, detected, offered = {*classes.gt.values()}, {*classes.dt.values()}, {*results.classes.values()}
    strays = {k for k in results.labels if classes.dt.get(k) not in known and results.get_name(k) not in kept}
    missed = {k for k in truth.labels if not (classes.gt.get(k) in detected or truth.get_name(k) in offered)}
    if not (strays and missed):
        return
    truth = replace(truth, annotations=[obj for obj in truth.annotations if obj.label in missed])
    results = replace(results, annotations=[d for d in results.annotations if d.label in strays])
    own, pairs = take_sample(truth, results, images, images.dt), dict[Id, Id]()
    objects = Counter(obj.label for obj, _ in own.list_items("gt"))
    for (label, true), count in Counter((d.label, obj.label) for d, obj in own.matches).most_common():
        ours, theirs = results.get_name(label), truth.get_name(true)
        likeness = 1 if label == true else SequenceMatcher(None, str(ours)[:80], str(theirs)[:80]).ratio()
        if is_far_better(count, 0, objects[true], 1 if likeness >= 0.5 and not classes.by_number else FEW):
            pairs.setdefault(ours, theirs)
    if pairs:
        ours, theirs = map(quote, next(iter(pairs.items())))
        paired, apart = ",".join(f"{a}={b}" for a, b in pairs.items()), ",".join(f"{a}={a}" for a in pairs)
        advice = f"--class-map {quote(paired)} if they are one, or --class-map {quote(apart)} if not"
        raise InputError(
            f"{results.name}: the same boxes are of class {ours} here and {theirs} in {truth.name}. "
            f"Give {NUMBER_HINT if classes.by_number else advice}."
        )


def check_reading(truth: BoxSet, results: BoxSet, images: Images, classes: Classes, reading: Reading) -> None:
    """Refuse the data if another reading of a sample finds many times more matches."""
    own, options = take_sample(truth, results, images, images.dt), reading.options
    check_matches(own, (other for side in (results, truth) for other in list_attempts(side, own, options)))
    if images.by_id and not options.match_images:
        check_image_ids(truth, results, images, options)
    for side in (truth, results):
        check_fit(side, own, options)
    check_units(truth, results, reading)
    if classes.by_number:
        if options.class_offset is not None or (results.format == "coco" and options.dt_names):
            return
        check_class_numbers(truth, results, classes, own)
    check_strays(truth, results, images, classes, parse_class_map(options.class_map).keys())
