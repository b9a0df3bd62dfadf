"""A float evaluator for COCO and VOC: `make("crowd_dropped", "no_envelope")` is one with two faults."""

from math import inf
from sys import maxsize
from typing import NamedTuple

from .curves import average_precision
from .faults import (
    BUGS,
    COUNTS_ONLY,
    EDITS_INPUT,
    FAINT,
    GROUPS,
    HAZARDS,
    MOVES,
    ROUNDING,
    RULES,
    SETTINGS,
    STATEFUL,
    VOC,
    VOC_ONLY,
    switches,
)
from .loading import group_by, image_of, label_of, load
from .pairing import capped, match_each_threshold, neighbours, proposals, rank

__all__ = [
    "BUGS",
    "COUNTS_ONLY",
    "EDITS_INPUT",
    "FAINT",
    "GROUPS",
    "HAZARDS",
    "MOVES",
    "ROUNDING",
    "RULES",
    "SETTINGS",
    "STATEFUL",
    "VOC",
    "VOC_ONLY",
    "make",
]

UNDEFINED = -1.0
SIZES = {"": (0, 1e10), "s": (0, 32**2), "m": (32**2, 96**2), "l": (96**2, 1e10)}

# VOC is COCO with these switches on. Each maps to the VOC-only fault that turns it off again, if any.
VOC_SWITCHES = {
    "voc": None,
    "only_threshold_50": None,
    "no_largest_size": None,
    "no_cap": "cap_100",
    "plus_one_pixel": "no_plus_one",
    "no_second_choice": "second_choice",
    "overlap_tie_first": "overlap_tie_last",
    "ties_in_file_order": "ties_by_image_id",
    "crowd_plain_iou": "difficult_as_crowd",
    "ignored_compete": "ordinary_preferred",
}
VOC_ALIASES = {
    "difficult_ordinary": "crowd_ordinary",
    "difficult_dropped": "crowd_dropped",
    "difficult_absorbs_one": "crowd_absorbs_one",
}


class Matched(NamedTuple):
    """The boxes at one size range and cap, or some of them."""

    objects: list  # those that recall counts
    detections: list  # in the curve's order
    outcomes: list  # for each threshold, an outcome by detection


class Score(NamedTuple):
    weight: int
    ap: list  # for each threshold
    recall: list


def make(*faults, protocol="coco"):
    """A fresh `evaluate(gt, dt, score_threshold=0.0)` with these faults and no memory of other calls."""
    on = protocol_switches(faults, protocol)
    first_gt, earlier_dt = {}, []

    def evaluate(gt, dt, score_threshold=0.0):
        if "stale_ground_truth" in on:
            if not first_gt:
                first_gt.update(gt)
            gt = first_gt
        if "detections_accumulate" in on:
            earlier_dt.extend(dt)
            dt = earlier_dt
        if "score_threshold_cuts_curve" in on:
            dt = [result for result in dt if result["score"] >= score_threshold]
        return figures(load(gt, dt, on), score_threshold, on)

    return evaluate


def protocol_switches(faults, protocol):
    if protocol == "coco":
        return switches(faults, RULES | BUGS)
    if protocol not in ("voc2007", "voc2010"):
        raise ValueError(f"no such protocol: {protocol}")
    on = switches(faults, VOC)
    integration = "eleven_point" if (protocol == "voc2007") != ("other_year" in on) else "all_point"
    kept = {switch for switch, undone_by in VOC_SWITCHES.items() if undone_by not in on}
    return on | kept | {integration} | {VOC_ALIASES.get(name, name) for name in on}


def figures(scene, score_threshold, on):
    near = neighbours(scene, on)
    cap = 50 if "cap_50" in on else maxsize if "no_cap" in on else 100
    whole = match_scene(scene, near, "", cap, on)
    by_class = class_scores(whole, scene.labels, on)
    scores = averaged_scores(whole, scene.labels, on, by_class)
    result = {"AP": mean_ap(scores, on), "AP50": mean_ap(scores, on, at=0)}
    if "voc" not in on:
        result |= coco_figures(scene, near, cap, scores, on)
    return result | {"per_class": per_class(by_class, on)} | counts(whole, score_threshold, on)


def coco_figures(scene, near, largest_cap, scores, on):
    def scores_at(size, cap):
        return averaged_scores(match_scene(scene, near, size, cap, on), scene.labels, on)

    by_size = {size: scores_at(size, largest_cap) for size in "sml"}
    if "undefined_in_size_mean" in on:
        filler = Score(1, [UNDEFINED], [UNDEFINED])
        by_size = {size: found + [filler] * (len(scores) - len(found)) for size, found in by_size.items()}
    cap_10_bites = len(capped(scene.detections, 10, on)) < len(scene.detections)
    return {
        "AP75": mean_ap(scores, on, at=4 if "ap75_wrong_index" in on else 5),
        **{f"AP{size}": mean_ap(found, on) for size, found in by_size.items()},
        "AR1": mean_recall(scores_at("", 1), on),
        "AR10": mean_recall(scores_at("", 10) if cap_10_bites and "ar10_uses_100" not in on else scores, on),
        "AR100": mean_recall(scores, on),
        **{f"AR{size}": mean_recall(found, on) for size, found in by_size.items()},
    }


def outside(boxes, size, on):
    low, high = SIZES[size]
    if "no_largest_size" in on and high == 1e10:
        high = inf
    if "ranges_half_open" in on and size in ("s", "m"):
        return {box for box in boxes if not low <= box.area < high}
    return {box for box in boxes if not low <= box.area <= high}


def match_scene(scene, near, size, cap, on):
    detections = capped(scene.detections, cap, on)
    other_size = outside(scene.objects + detections, size, on)
    ignored = {obj for obj in scene.objects if obj.flagged or obj in other_size}
    if "split_by_size_first" in on and size:
        detections = [box for box in detections if box not in other_size]
        near = {box: [pair for pair in near[box] if pair[0] not in other_size] for box in detections}
    excused = outside(detections, "", on) if "misses_in_every_range" in on else other_size
    unmatched = {box: None if box in excused else False for box in detections}
    outcomes = match_each_threshold(proposals(detections, near, ignored, on), ignored, unmatched, on)
    uncounted = other_size if "ignored_in_recall" in on else ignored
    ranked = rank(detections, on)
    if "images_not_merged" in on:
        ranked.sort(key=image_of)
    return Matched([obj for obj in scene.objects if obj not in uncounted], ranked, outcomes)


def split(matched, key, values):
    objects, detections = group_by(matched.objects, key), group_by(matched.detections, key)
    return {
        value: Matched(objects.get(value, []), detections.get(value, []), matched.outcomes)
        for value in values
    }


def score_curve(matched, on):
    """AP and recall of one class at each threshold, or None if it leaves the mean."""
    objects, detections, outcomes = matched
    if not objects:
        counted = "empty_class_zero" in on or ("detected_empty_class_zero" in on and detections)
        return Score(1, [0.0] * len(outcomes), [0.0] * len(outcomes)) if counted else None
    if not detections and "undetected_class_skipped" in on:
        return None
    if not detections and "undetected_class_minus_one" in on:
        return Score(1, [-1.0] * len(outcomes), [-1.0] * len(outcomes))
    if "crash_on_ignored_top" in on and detections and outcomes[0][detections[0]] is None:
        raise ZeroDivisionError("division by zero")
    score = Score(len(objects) if "weighted_by_objects" in on else 1, [], [])
    for outcome in outcomes:
        ranked = [box for box in detections if outcome[box] is not None]
        hits = tuple(map(outcome.get, ranked))
        tied_scores = tuple(box.score for box in ranked) if "ties_as_block" in on else None
        score.ap.append(average_precision(hits, len(objects), tied_scores, on))
        score.recall.append(sum(hits) / len(objects))
    return score


def class_scores(matched, labels, on):
    return {label: score_curve(part, on) for label, part in split(matched, label_of, labels).items()}


def image_scores(matched, labels, on):
    """A score for each image and class, weighted so that every image counts once."""
    scores = []
    for part in split(matched, image_of, group_by(matched.objects, image_of)).values():
        found = [score for score in class_scores(part, labels, on).values() if score]
        scores += [score._replace(weight=1 / len(found)) for score in found]
    return scores


def averaged_scores(matched, labels, on, by_class=None):
    """The scores that enter the mean."""
    if "mean_over_images" in on:
        scores = image_scores(matched, labels, on)
    elif "classes_pooled" in on:
        scores = [score_curve(matched, on)]
    else:
        scores = (by_class or class_scores(matched, labels, on)).values()
    return [score for score in scores if score]


def mean(values, scores, on):
    pairs = [(value, score.weight) for value, score in zip(values, scores, strict=True)]
    if "zero_as_undefined" in on:
        pairs = [pair for pair in pairs if pair[0] > 0]
    if not pairs:
        return UNDEFINED
    result = sum(value * weight for value, weight in pairs) / sum(weight for _, weight in pairs)
    return round(result, 3) if "figures_to_3_decimals" in on else result


def mean_ap(scores, on, at=None):
    if at is None:
        return mean([sum(score.ap) / len(score.ap) for score in scores], scores, on)
    if scores and at >= len(scores[0].ap):
        return UNDEFINED
    return mean([score.ap[at] for score in scores], scores, on)


def mean_recall(scores, on):
    if "ar_best_threshold" in on:
        return mean([max(score.recall) for score in scores], scores, on)
    return mean([sum(score.recall) / len(score.recall) for score in scores], scores, on)


def per_class(by_class, on):
    scores = list(by_class.values())
    if "per_class_shifted" in on:
        scores.sort(key=lambda score: score is None)
    values = [mean_ap([score], on) if score else UNDEFINED for score in scores]
    return dict(zip(by_class, values, strict=True))


def ratio(part, whole):
    return part / whole if whole else UNDEFINED


def counts(matched, score_threshold, on):
    at_50 = matched.outcomes[0]
    if "strict_score_threshold" in on:
        outcomes = [at_50[box] for box in matched.detections if box.score > score_threshold]
    else:
        outcomes = [at_50[box] for box in matched.detections if box.score >= score_threshold]
    tp = outcomes.count(True)
    fp = len(outcomes) - tp if "ignored_counted_false" in on else outcomes.count(False)
    fn = len(matched.objects) - (list(at_50.values()).count(True) if "misses_before_threshold" in on else tp)
    precision, recall, f1 = ratio(tp, tp + fp), ratio(tp, tp + fn), ratio(2 * tp, 2 * tp + fp + fn)
    if "f1_arithmetic_mean" in on and tp:
        f1 = (precision + recall) / 2
    return {"TP": tp, "FP": fp, "FN": fn, "precision": precision, "recall": recall, "F1": f1}
