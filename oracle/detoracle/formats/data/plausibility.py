"""Refusing data that matches far better when it is read in another way.

A poor model matches poorly however it is read, so it is scored. An option that the user gave is not doubted.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import Any, NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.box_set import (
    LARGEST_NORMALISED,
    LAYOUTS,
    POSE_HINT,
    SCORE_HINT,
    BoxFormat,
    BoxSet,
    Role,
    look_normalised,
)
from detoracle.formats.data.match_classes import Classes
from detoracle.formats.data.match_images import Images, TruthImages
from detoracle.formats.data.reading import DataOptions
from detoracle.layouts import to_layout, to_pixels
from detoracle.reference.beyond.label_maps import Confusion
from detoracle.reference.boxes import Box, from_layout
from detoracle.reference.scene import Id, Image

MANY_TIMES = 4
# Enough matches are MANY, or half of all that are possible and at least FEW.
FEW, MANY = 3, 20
TINY_IMAGE = 32  # Pixels across.
SAMPLED_IMAGES, SAMPLED_DETECTIONS, MOST_PAIRS = 100, 50, 30_000  # Detections in one image; pairs in all.
LOOSE, TIGHT = 0.5, 0.75  # IoU. A large box near the origin still matches loosely in the wrong layout.


class Trial(NamedTuple):
    """The indices of some detections of one image, and of that image's objects."""

    image: Image
    objects: list[int]
    detections: list[int]


class View(NamedTuple):
    """One way to read the boxes of a side, and the advice for a user whose files mean that."""

    read: Callable[[int], Box]  # A box by its index in the BoxSet.
    normalised: bool
    advice: str = ""


def is_far_better(other: int, own: int, possible: int) -> bool:
    return other >= MANY_TIMES * own and other >= min(MANY, max(FEW, possible / 2))


def sample_trials(truth: BoxSet, results: BoxSet, images: Images, paired: Mapping[Id, Id]) -> list[Trial]:
    """The best detections of images spread over the data. `paired` has the scene's id for each of those."""
    keys = list(paired)[:: 1 + len(paired) // SAMPLED_IMAGES]
    found: dict[Id, list[int]] = {key: [] for key in keys}
    objects: dict[Id, list[int]] = {paired[key]: [] for key in keys}
    by_own_key = {key: objects[image] for key, image in images.gt.items() if image in objects}
    for side, indices in ((results, found), (truth, by_own_key)):
        for index, item in enumerate(side.annotations):
            if item.image in indices:
                indices[item.image].append(index)
    detections: Sequence[Any] = results.annotations
    trials, pairs = [], 0
    for key in keys:
        wanted = objects[paired[key]]
        best = nlargest(min(2 * len(wanted), SAMPLED_DETECTIONS), found[key], lambda k: detections[k].score)
        trials.append(Trial(images.images[paired[key]], wanted, best))
        if (pairs := pairs + len(wanted) * len(best)) > MOST_PAIRS:
            break
    return trials


def place_boxes(view: View, indices: list[int], image: Image) -> list[Box]:
    """The boxes, in pixels where the image's size is known."""
    width, height = (image.width or 1, image.height or 1) if view.normalised else (1, 1)
    return [to_pixels(view.read(index), width, height) for index in indices]


def overlap(a: Box, b: Box) -> float:
    if (width := min(a.x + a.width, b.x + b.width) - max(a.x, b.x)) <= 0:
        return 0
    shared = width * max(min(a.y + a.height, b.y + b.height) - max(a.y, b.y), 0)
    return float(shared / (a.area + b.area - shared)) if shared > 0 else 0


class Attempt(NamedTuple):
    """One reading of a sample."""

    trials: list[Trial]
    gt: View
    dt: View
    advice: str = ""


def find_matches(attempt: Attempt) -> list[tuple[int, int, float]]:
    """Each object that a detection of any class finds: its index, the detection's, and their IoU."""
    (trials, gt, dt, _), matches = attempt, []
    for image, objects, detections in trials:
        free = dict(zip(objects, place_boxes(gt, objects, image), strict=True))
        for index, box in zip(detections, place_boxes(dt, detections, image), strict=True):
            iou, best = max(((overlap(box, other), k) for k, other in free.items()), default=(0, 0))
            if iou >= LOOSE:
                matches.append((best, index, iou))
                del free[best]
    return matches


def total_overlap(attempt: Attempt) -> float:
    return sum(iou for *_, iou in find_matches(attempt))


def view_as(side: BoxSet, boxes: BoxFormat) -> View:
    """The side's numbers in that format."""
    option = f"--{side.role}-boxes"
    advice = (
        f"the boxes of {side.name} are {boxes}. Give {option} {boxes}, or {option} {side.boxes} to keep it."
    )
    if side.format == "yolo":
        advice = (
            f"the boxes of {side.name} are {boxes}. Give --{side.role}-columns, or {option} yolo to keep it."
        )
    return View(
        lambda k: from_layout(to_layout(side.annotations[k].box, side.boxes.layout), boxes.layout),
        boxes.normalised,
        advice,
    )


def other_views(side: BoxSet, indices: list[int], options: DataOptions) -> Iterator[View]:
    """The other formats in which those boxes are valid, unless the files or the user state one."""
    if side.format not in ("coco", "devkit", "yolo") or getattr(options, f"{side.role}_boxes"):
        return
    if side.pose_boxes:
        advice = f"the lines of {side.name} are poses. {POSE_HINT.format(role=side.role)}"
        yield View(side.pose_boxes.__getitem__, True, advice)
    for boxes in (BoxFormat(layout, unit) for unit in {side.boxes.normalised, True} for layout in LAYOUTS):
        view, limit = view_as(side, boxes), LARGEST_NORMALISED if boxes.normalised else float("inf")
        is_valid = all(min(box[2:]) >= 0 and max(box) <= limit for box in map(view.read, indices))
        if is_valid and boxes[:2] != side.boxes[:2]:
            yield view


def pair_by_file_name(truth: BoxSet, results: BoxSet, images: Images) -> dict[Id, Id]:
    """The ids that mean another image if they are the numbers in file names. Empty, unless all are such."""
    index, paired = TruthImages(truth).index, {}
    for key, image in images.dt.items():
        fits = index.candidates(str(key))
        if len(fits) != 1 or results.images.get(key, Image()).name:
            return {}
        if images.gt.get(fits[0], image) != image:
            paired[key] = images.gt[fits[0]]
    return paired


def compare_readings(own: Attempt, others: Iterable[Attempt]) -> None:
    """Refuse with the advice of the reading that matches best, if it is far better than that in use."""
    ours, better = [iou for *_, iou in find_matches(own)], []
    for attempt in others:
        possible = sum(min(len(trial.objects), len(trial.detections)) for trial in attempt.trials)
        if not is_far_better(possible, sum(iou >= TIGHT for iou in ours), possible):
            continue  # Not even if all of them matched.
        theirs = [iou for *_, iou in find_matches(attempt)]
        for least in (LOOSE, TIGHT):
            before, after = (sum(iou >= least for iou in ious) for ious in (ours, theirs))
            if is_far_better(after, before, possible):
                better.append(
                    (sum(theirs), f"{before} detections match an object, but {after} do if {attempt.advice}")
                )
    if better:
        raise InputError(f"In a sample, {max(better, key=itemgetter(0))[1]}")


def other_formats(truth: BoxSet, results: BoxSet, own: Attempt, options: DataOptions) -> Iterator[Attempt]:
    """The same sample, with the boxes of one side in each other format."""
    for view in other_views(results, [k for trial in own.trials for k in trial.detections], options):
        yield own._replace(dt=view, advice=own.advice or view.advice)
    for view in other_views(truth, [k for trial in own.trials for k in trial.objects], options):
        yield own._replace(gt=view, advice=own.advice or view.advice)


def count_outside(trials: list[Trial], view: View, role: Role) -> int:
    """How many of one side's boxes reach clearly out of their images."""
    return sum(
        min(x / image.width, y / image.height) < -0.05
        or max((x + width) / image.width, (y + height) / image.height) > 1.05
        for image, objects, detections in trials
        if image.width and image.height
        for x, y, width, height in place_boxes(view, objects if role == "gt" else detections, image)
    )


def check_fit(side: BoxSet, own: Attempt, options: DataOptions) -> None:
    """Refuse boxes that leave their images only in this layout.

    Large boxes match in part even so, and all do if both sides share the layout.
    """
    indices = [k for trial in own.trials for k in (trial.objects if side.role == "gt" else trial.detections)]
    outside = count_outside(own.trials, getattr(own, side.role), side.role)
    if outside < max(2 * FEW, len(indices) / 10):
        return
    for view in other_views(side, indices, options):
        if view.normalised != side.boxes.normalised or count_outside(own.trials, view, side.role):
            continue
        if side.role == "gt" or total_overlap(own._replace(dt=view)) > total_overlap(own):
            raise InputError(
                f"In a sample, {outside} boxes leave their images, but none does if {view.advice}"
            )


def other_numberings(truth: BoxSet, pairs: Counter[tuple[Id, Id]]) -> Iterator[tuple[dict[Id, Id], str]]:
    """What else the detections' class numbers could mean. `pairs` counts matches by the two classes."""
    known = sorted(k for k in {*truth.categories, *truth.classes, *truth.labels()} if isinstance(k, int))
    for offset in (1, -1):
        yield {label - offset: label for label in known}, f"are off by one. Give --class-offset {offset}, or"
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


def check_classes(truth: BoxSet, results: BoxSet, classes: Classes, pairs: Counter[tuple[Id, Id]]) -> None:
    """Refuse class numbers that fit far better in another numbering, judged on those that it changes."""
    right = sum(n for (label, true), n in pairs.items() if label == true)
    unusable = truth.parents | ({0} - classes.dt.keys())
    for numbering, advice in other_numberings(truth, pairs):
        moved = {pair: n for pair, n in pairs.items() if numbering.get(pair[0]) != pair[0]}
        found = Counter({label: n for (label, true), n in moved.items() if numbering.get(label) == true})
        total, own, other = (
            sum(moved.values()),
            sum(n for (a, b), n in moved.items() if a == b),
            found.total(),
        )
        # One match is enough if it explains a class that no model means: a parent, or a 0 that is not listed.
        is_explained = other >= MANY_TIMES * right and unusable & found.keys()
        if other >= total / 2 and (is_explained or is_far_better(other, own, total)):
            raise InputError(
                f"In a sample, {own} detections have the class of the object that they lie on, but {other} "
                f"do if the class numbers of {results.name} {advice} --dt-names the model's class names. "
                "--class-offset 0 keeps the numbers."
            )


def check_units(truth: BoxSet, results: BoxSet, options: DataOptions) -> None:
    """Refuse pixels that look like fractions. COCO's and VOC's are pixels if few, or in tiny images."""

    def is_tiny(side: BoxSet) -> bool:
        boxes = ([*map(float, to_layout(item.box, side.boxes.layout))] for item in side.annotations)
        return not side.boxes.normalised and look_normalised(boxes)

    is_small_scene = len(truth.annotations) < 2 * FEW or all(
        (image.width or 0) < TINY_IMAGE for image in truth.images.values()
    )
    if (
        truth.format == "voc"
        and is_small_scene
        and is_tiny(truth)
        and (is_tiny(results) or not results.annotations)
    ):
        return
    for side in (truth, results):
        is_trusted = side.format == "coco" and (side is results or is_small_scene or options.gt_boxes)
        if not is_trusted and is_tiny(side):
            option = f"--{side.role}-boxes"
            keep = f", or {option} xywh to keep them" if side.format == "coco" else ""
            raise InputError(
                f"{side.name}: no box is larger than a pixel or so. If they are fractions of the image, "
                f"give their layout so, as in {option} normalised-{side.boxes.layout}{keep}."
            )


def check_score_last(results: BoxSet, own: Attempt) -> None:
    """Refuse lines that fit their images with the score second too, unless they match less that way."""
    detections: Sequence[Any] = results.annotations

    def read_score_second(index: int) -> Box:
        return from_layout(
            [*to_layout(detections[index].box, "cxcywh")[1:], detections[index].score], "cxcywh"
        )

    if len(find_matches(own)) <= len(find_matches(own._replace(dt=View(read_score_second, True)))):
        raise InputError(f"{results.name}: the score may be second or last. {SCORE_HINT}")


def check_plausibility(
    truth: BoxSet, results: BoxSet, images: Images, classes: Classes, options: DataOptions
) -> None:
    """Refuse the data if another reading of a sample finds many times more matches."""
    views = view_as(truth, truth.boxes), view_as(results, results.boxes)
    own = Attempt(sample_trials(truth, results, images, images.dt), *views)
    if results.score_in_doubt:
        check_score_last(results, own)
    compare_readings(own, other_formats(truth, results, own, options))
    if images.by_id and not options.match_images and (paired := pair_by_file_name(truth, results, images)):
        advice = (
            f"the image ids of {results.name} are the numbers in the file names. "
            "Give --match-images name, or --match-images id to keep them."
        )
        by_id = Attempt(
            sample_trials(truth, results, images, {key: images.dt[key] for key in paired}), *views
        )
        by_name = Attempt(sample_trials(truth, results, images, paired), *views, advice)
        compare_readings(by_id, [by_name, *other_formats(truth, results, by_name, options)])
    for side in (truth, results):
        check_fit(side, own, options)
    check_units(truth, results, options)
    is_vouched = options.class_offset is not None or (results.format == "coco" and options.dt_names)
    if classes.by_number and not is_vouched:
        labels = ((results.annotations[d].label, truth.annotations[o].label) for o, d, _ in find_matches(own))
        check_classes(
            truth, results, classes, Counter((a, b) for a, b in labels if type(a) is type(b) is int)
        )


def check_label_offset(tables: Iterable[Confusion], name: str) -> None:
    """Refuse label maps in which most pixels, of several classes, are right only with shifted labels."""
    pixels = Counter[tuple[Any, Any]]()
    for table in tables:
        pixels.update({pair: count for pair, count in table.items() if pair[0] is not None})
    own = sum(count for (true, said), count in pixels.items() if true == said)
    for offset in (1, -1):
        found = [count for (true, said), count in pixels.items() if (said or 0) + offset == true]
        if len(found) > 1 and sum(found) >= max(MANY_TIMES * own, MANY, pixels.total() / 2):
            raise InputError(
                f"{own:,} pixels are right, but {sum(found):,} are if the labels of {name} are off by one. "
                f"Give --class-offset {offset}, or --class-offset 0 to keep them."
            )
