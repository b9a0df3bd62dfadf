"""IoU, NMS, matching and AP on their own, each with faults to switch on. Boxes are xyxy."""

import numpy as np

from .faults import Fault, described, switches, tagged

_IOU = [
    Fault("plus_one_pixel", "Corners are inclusive, so every side gains 1."),
    Fault("plus_one_in_intersection", "Only the intersection gains a pixel."),
    Fault("union_epsilon", "1e-7 is added to the union, which shows on tiny boxes."),
    Fault("unclamped_sides", "Negative sides of the intersection are not set to 0."),
    Fault("clamped_product", "The product is clamped, so two negative sides still overlap."),
    Fault("union_counts_twice", "The intersection is not taken off the sum of the areas."),
    Fault("over_smaller_area", "The intersection is divided by the smaller area."),
    Fault("over_enclosing_box", "The intersection is divided by the enclosing box."),
    Fault("empty_union_nan", "Two boxes of zero area give NaN.", "hazard"),
    Fault("empty_union_one", "Two boxes of zero area give 1."),
    Fault("areas_on_wrong_axis", "In a square matrix, the areas are broadcast along the wrong axes."),
    Fault("corners_truncated", "Coordinates are cut to integers."),
    Fault("negative_corners_clipped", "Negative coordinates become 0."),
    Fault("float32_corners", "Coordinates pass through float32.", "rounding"),
    Fault("keeps_input_type", "Narrow integer arrays overflow.", "rounding hazard"),
    Fault("iou_to_4_decimals", "The result is rounded to four decimals.", "faint"),
]
_NMS = [
    Fault("suppress_at_threshold", "IoU equal to the threshold suppresses."),
    Fault("nms_plus_one_pixel", "Corners are inclusive, so every side gains 1."),
    Fault("nms_over_smaller_area", "Overlap is the intersection over the smaller area."),
    Fault("nms_unclamped_sides", "Boxes apart on both axes can overlap."),
    Fault("empty_boxes_suppress", "Boxes of zero area suppress each other, however far apart."),
    Fault("across_classes", "Labels are disregarded."),
    Fault("offset_by_largest", "Classes are shifted by the largest coordinate; negative boxes still meet."),
    Fault("offset_by_4096", "Classes are shifted by 4,096 pixels; distant boxes still meet."),
    Fault("suppressed_suppress", "A suppressed box goes on to suppress others."),
    Fault("last_kept_only", "A box is compared only with the last one kept."),
    Fault("nms_in_input_order", "Boxes are not sorted by score."),
    Fault("areas_by_rank", "Sorted boxes are paired with unsorted areas."),
    Fault("ranks_returned", "The result indexes the sorted list, not the input."),
    Fault("zero_scores_dropped", "Only scores above 0 are kept."),
    Fault("keeps_100", "At most 100 boxes are kept."),
    Fault("crash_without_boxes", "An empty input raises.", "hazard"),
]
_MATCHING = [
    Fault("strict_threshold", "A match needs IoU > t."),
    Fault("no_second_choice", "A detection whose best object is taken tries no other."),
    Fault("first_over_threshold", "A detection takes the first free object that overlaps enough."),
    Fault("overlap_tie_first", "Of two equal overlaps the first object wins."),
    Fault("objects_reusable", "An object can be found any number of times."),
    Fault("match_in_input_order", "Detections choose in input order, not by score."),
    Fault("ties_reversed", "Of two tied detections the later chooses first."),
    Fault("flags_in_score_order", "The flags come back in score order, not input order."),
    Fault("crash_without_objects", "An image without objects raises."),
]
_AP = [
    Fault("no_envelope", "Precision is read as it is, with no envelope."),
    Fault("all_point", "AP is the area under the envelope."),
    Fault("eleven_point", "AP is the mean at 11 recall points."),
    Fault("ideal_recall_grid", "The recall points are exactly k/100.", "rounding"),
    Fault("recall_must_exceed", "A recall equal to a recall point misses it."),
    Fault("last_precision_held", "Recall that was never reached gets the last precision."),
    Fault("recall_zero_skipped", "The grid starts at 0.01."),
    Fault("divided_by_100", "101 samples are divided by 100."),
]
_ALL = _IOU + _NMS + _MATCHING + _AP

IOU_FAULTS = described(_IOU)
NMS_FAULTS = described(_NMS)
MATCHING_FAULTS = described(_MATCHING)
AP_FAULTS = described(_AP)

# No name is in two of the four tables, so they share these sets.
FAINT = tagged(_ALL, "faint")
STATEFUL = tagged(_ALL, "stateful")
ROUNDING = tagged(_ALL, "rounding")
HAZARDS = tagged(_ALL, "hazard")

# The faults of NMS that are faults of its IoU.
NMS_OVERLAP = {
    "nms_plus_one_pixel": "plus_one_pixel",
    "nms_over_smaller_area": "over_smaller_area",
    "nms_unclamped_sides": "unclamped_sides",
    "empty_boxes_suppress": "empty_union_one",
}


def corners(boxes, on=frozenset()):
    boxes = np.asarray(boxes, None if "keeps_input_type" in on else np.float64).reshape(-1, 4)
    if "float32_corners" in on:
        boxes = boxes.astype(np.float32).astype(np.float64)
    if "corners_truncated" in on:
        boxes = np.trunc(boxes)
    return np.maximum(boxes, 0) if "negative_corners_clipped" in on else boxes


def areas(boxes, on):
    sides = boxes[:, 2:] - boxes[:, :2] + (1 if "plus_one_pixel" in on else 0)
    return sides[:, 0] * sides[:, 1]


def intersections(a, b, on):
    sides = np.minimum(a[:, None, 2:], b[:, 2:]) - np.maximum(a[:, None, :2], b[:, :2])
    if "plus_one_pixel" in on or "plus_one_in_intersection" in on:
        sides = sides + 1
    if "unclamped_sides" not in on and "clamped_product" not in on:
        sides = np.maximum(sides, 0)
    shared = sides[..., 0] * sides[..., 1]
    return np.maximum(shared, 0) if "clamped_product" in on else shared


def unions(a, b, shared, on):
    area_a, area_b = areas(a, on)[:, None], areas(b, on)[None]
    if "areas_on_wrong_axis" in on and len(a) == len(b):
        area_a, area_b = area_a.T, area_b.T
    if "over_smaller_area" in on:
        return np.minimum(area_a, area_b)
    if "over_enclosing_box" in on:
        return (np.maximum(a[:, None, 2:], b[:, 2:]) - np.minimum(a[:, None, :2], b[:, :2])).prod(axis=2)
    union = area_a + area_b if "union_counts_twice" in on else area_a + area_b - shared
    return union + 1e-7 if "union_epsilon" in on else union


def divide(shared, union, on):
    empty = np.nan if "empty_union_nan" in on else 1.0 if "empty_union_one" in on else 0.0
    return np.divide(shared, union, out=np.full(shared.shape, empty), where=union != 0)


def overlaps(a, b, on=frozenset()):
    shared = intersections(a, b, on)
    return divide(shared, unions(a, b, shared, on), on)


def by_score(scores):
    return np.argsort(-np.asarray(scores, np.float64), kind="stable")


def make_iou(*faults):
    on = switches(faults, IOU_FAULTS)

    def iou(boxes_a, boxes_b):
        matrix = overlaps(corners(boxes_a, on), corners(boxes_b, on), on)
        return matrix.round(4) if "iou_to_4_decimals" in on else matrix

    return iou


def ranked_overlaps(boxes, order, on):
    overlap_on = {NMS_OVERLAP[name] for name in on if name in NMS_OVERLAP}
    ranked = boxes[order]
    sized = boxes if "areas_by_rank" in on else ranked
    shared = intersections(ranked, ranked, overlap_on)
    return divide(shared, unions(sized, sized, shared, overlap_on), overlap_on)


def conflicts(boxes, labels, order, threshold, on):
    """Which boxes may not both be kept, by rank."""
    if "offset_by_largest" in on:
        boxes = boxes + labels[:, None] * (boxes.max(initial=0) + 1)
    if "offset_by_4096" in on:
        boxes = boxes + labels[:, None] * 4096.0
    matrix = ranked_overlaps(boxes, order, on)
    close = matrix >= threshold if "suppress_at_threshold" in on else matrix > threshold
    if on & {"across_classes", "offset_by_largest", "offset_by_4096"}:
        return close
    return close & (labels[order, None] == labels[order])


def survivors(conflict, on):
    kept = []
    for rank, row in enumerate(conflict):
        rivals = slice(rank) if "suppressed_suppress" in on else kept[-1:] if "last_kept_only" in on else kept
        if not row[rivals].any():
            kept.append(rank)
    return kept[:100] if "keeps_100" in on else kept


def make_nms(*faults):
    on = switches(faults, NMS_FAULTS)

    def nms(boxes, scores, labels, iou_threshold):
        if "crash_without_boxes" in on and len(scores) == 0:
            raise ValueError("attempt to get argmax of an empty sequence")
        order = np.arange(len(scores)) if "nms_in_input_order" in on else by_score(scores)
        ranks = survivors(conflicts(corners(boxes), np.asarray(labels), order, iou_threshold, on), on)
        if "zero_scores_dropped" in on:
            ranks = [rank for rank in ranks if scores[order[rank]] > 0]
        return ranks if "ranks_returned" in on else order[ranks].tolist()

    return nms


def matching_order(scores, on):
    if "match_in_input_order" in on:
        return np.arange(len(scores))
    return np.argsort(scores, kind="stable")[::-1] if "ties_reversed" in on else by_score(scores)


def choose(row, taken, threshold, on):
    """The index of the object that a detection with these overlaps takes, or None."""
    passing = row > threshold if "strict_threshold" in on else row >= min(threshold, 1 - 1e-10)
    candidates = [index for index in np.flatnonzero(passing) if "no_second_choice" in on or not taken[index]]
    if not candidates:
        return None
    if "first_over_threshold" in on:
        return candidates[0]
    best = max(candidates if "overlap_tie_first" in on else candidates[::-1], key=row.__getitem__)
    return None if taken[best] else best


def make_matching(*faults):
    on = switches(faults, MATCHING_FAULTS)

    def matching(gt_boxes, dt_boxes, dt_scores, iou_threshold):
        matrix = overlaps(corners(dt_boxes), corners(gt_boxes))
        if "crash_without_objects" in on and len(dt_scores) and not len(gt_boxes):
            raise ValueError("attempt to get argmax of an empty sequence")
        order = matching_order(dt_scores, on)
        taken, hits = np.zeros(len(gt_boxes), bool), np.zeros(len(dt_scores), bool)
        for index in order:
            chosen = choose(matrix[index], taken, iou_threshold, on)
            if chosen is not None:
                hits[index] = True
                taken[chosen] = "objects_reusable" not in on
        return (hits[order] if "flags_in_score_order" in on else hits).tolist()

    return matching


def recall_grid(on):
    if "eleven_point" in on:
        return np.arange(11) * 0.1
    grid = np.arange(101) / 100 if "ideal_recall_grid" in on else np.linspace(0, 1, 101)
    return grid[1:] if "recall_zero_skipped" in on else grid


def make_ap(*faults):
    on = switches(faults, AP_FAULTS)

    def ap(recall, precision):
        if len(recall) == 0:
            return 0.0
        if "no_envelope" not in on:
            precision = np.maximum.accumulate(precision[::-1])[::-1]
        if "all_point" in on:
            return float(np.diff(recall, prepend=0) @ precision)
        ranks = np.searchsorted(recall, recall_grid(on), "right" if "recall_must_exceed" in on else "left")
        samples = np.append(precision, precision[-1] if "last_precision_held" in on else 0)[ranks]
        return float(samples.sum() / (100 if "divided_by_100" in on else len(samples)))

    return ap
