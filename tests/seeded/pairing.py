"""Ranking, caps, overlap and matching. An outcome is True (a hit), False (a false positive) or None."""

import heapq
from itertools import accumulate
from operator import attrgetter, itemgetter

import numpy as np

from .loading import cell_of, group_by, image_of

THRESHOLDS = np.linspace(0.5, 0.95, 10).tolist()

score_of = attrgetter("score")
overlap_of = itemgetter(1)


def thresholds(on):
    values = THRESHOLDS
    if "summed_thresholds" in on:
        values = list(accumulate([0.5] + [0.05] * 9))
    if "float32_thresholds" in on:
        values = np.array(values, np.float32).tolist()
    if "only_threshold_50" in on:
        return values[:1]
    return values[:9] if "nine_thresholds" in on else values


class HeapEntry:
    """Compares by score alone. Unlike numpy's quicksort, a heap scrambles ties alike on every machine."""

    def __init__(self, box):
        self.box = box

    def __lt__(self, other):
        return self.box.score > other.box.score


def rank(detections, on):
    if "unstable_sort" in on:
        heap = [HeapEntry(box) for box in detections]
        heapq.heapify(heap)
        return [heapq.heappop(heap).box for _ in detections]
    return sorted(detections[::-1] if "ties_reversed" in on else detections, key=score_of, reverse=True)


def capped(detections, cap, on):
    """The best `cap` detections of each image and class, still in their given order."""
    if "cap_off_by_one" in on:
        cap += 1
    if len(detections) <= cap:
        return detections
    dropped = set()
    for group in group_by(detections, image_of if "cap_per_image" in on else cell_of).values():
        dropped.update((group if "cap_before_sort" in on else rank(group, on))[cap:])
    return [box for box in detections if box not in dropped]


def intersection(detection, obj, on):
    (ax, ay, aw, ah), (bx, by, bw, bh) = detection.bbox, obj.bbox
    width = min(ax + aw, bx + bw) - max(ax, bx)
    height = min(ay + ah, by + bh) - max(ay, by)
    if ("plus_one_pixel" in on and "plus_one_in_areas" not in on) or "plus_one_in_intersection" in on:
        width, height = width + 1, height + 1
    return width * height if (width > 0 and height > 0) or "unclamped_overlap" in on else 0


def denominator(detection, obj, shared, on):
    pixel = 1 if "plus_one_pixel" in on else 0
    own, other = ((box.bbox[2] + pixel) * (box.bbox[3] + pixel) for box in (detection, obj))
    if "width_for_height" in on:
        own = (detection.bbox[2] + pixel) ** 2
    if "area_field_in_union" in on:
        other = obj.area
    if "int16_areas" in on:
        own, other = (area - (area + 32768) // 65536 * 65536 for area in (own, other))
    if obj.flagged and "crowd_plain_iou" not in on:
        return other if "share_of_crowd" in on else own
    return own + other - shared + (1e-7 if "union_epsilon" in on else 0)


def overlap(detection, obj, on):
    if "empty_boxes_match" in on and detection.area == 0 and detection.bbox == obj.bbox:
        return 1.0
    if "crash_on_empty_union" in on and detection.area == 0 and obj.bbox[2] * obj.bbox[3] == 0:
        raise ZeroDivisionError("float division by zero")
    shared = intersection(detection, obj, on)
    if not shared:
        return 0.0
    whole = denominator(detection, obj, shared, on)
    value = shared / whole if whole else 0.0
    if "float32_overlap" in on:
        value = float(np.float32(value))
    return round(value, 2) if "overlap_to_2_decimals" in on else value


def neighbours(scene, on):
    """For each detection, the (object, overlap) pairs that reach the lowest threshold."""
    key = (lambda box: f"{box.image}{box.label}") if "cell_keys_collide" in on else cell_of
    cells = group_by(scene.objects, key)
    near = {}
    for box in scene.detections:
        pairs = [(obj, overlap(box, obj, on)) for obj in cells.get(key(box), ())]
        near[box] = [pair for pair in pairs if pair[1] >= THRESHOLDS[0]]
    return near


def preferences(pairs, ignored, on):
    """A detection's pairs, the most wanted first."""
    if "last_over_threshold" in on:
        pairs = pairs[::-1]
    elif "first_over_threshold" not in on:
        pairs = sorted(pairs if "overlap_tie_first" in on else pairs[::-1], key=overlap_of, reverse=True)
    return pairs if "ignored_compete" in on else sorted(pairs, key=lambda pair: pair[0] in ignored)


def proposals(detections, near, ignored, on):
    """Every (detection, object, overlap), in the order in which they are tried."""
    order = detections if "match_in_input_order" in on else rank(detections, on)
    tries = [(box, *pair) for box in order if near[box] for pair in preferences(near[box], ignored, on)]
    if "match_by_overlap" in on:
        tries.sort(key=lambda entry: (entry[1] in ignored and "ignored_compete" not in on, -entry[2]))
    return tries


def seat(obj, on):
    """What is marked when an object is taken."""
    if "taken_mask_wraps" in on:
        return obj.image, obj.label, obj.slot % 32
    return (obj.label, obj.slot) if "taken_across_images" in on else obj


def reusable(obj, on):
    return "crowd_absorbs_one" not in on if obj.flagged else "objects_reusable" in on


def match(tries, ignored, taken, on):
    """The outcomes of the detections that take an object, at one threshold."""
    outcomes, refused = {}, set()
    for box, obj, _ in tries:
        # Without a second choice, a detection refused by an ordinary object can still fall on a crowd.
        tier = obj in ignored and "ignored_compete" not in on
        if box in outcomes or ("no_second_choice" in on and (box, tier) in refused):
            continue
        mark = seat(obj, on)
        if mark in taken and not reusable(obj, on):
            refused.add((box, tier))
        else:
            taken.add(mark)
            outcomes[box] = None if obj in ignored else not obj.lost
    if "duplicates_ignored" in on:
        outcomes = {box: None for box, _ in refused} | outcomes
    return outcomes


def match_each_threshold(tries, ignored, unmatched, on):
    """Every detection's outcome at each threshold. `unmatched` holds its outcome when it takes nothing."""
    results, taken = [], set()
    for threshold in thresholds(on):
        if "strict_threshold" in on:
            passing = [entry for entry in tries if entry[2] > threshold]
        else:
            passing = [entry for entry in tries if entry[2] >= threshold]
        if "taken_across_thresholds" in on:
            results.append(unmatched | match(passing, ignored, taken, on))
        elif results and len(passing) == len(tries):
            results.append(results[-1])
        else:
            results.append(unmatched | match(passing, ignored, set(), on))
        tries = passing
    return results
