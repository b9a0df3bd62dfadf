"""Every fault of the seeded evaluator, and what it takes to see each one."""

from typing import NamedTuple

BOTH = frozenset({"AP", "AP50"})
AP_ONLY = frozenset({"AP"})
NEITHER = frozenset()


class Fault(NamedTuple):
    """One fault. `moves` is which of AP and AP50 it can change; a crash changes both. The tags are:

    voc       it is also a fault under voc2007 and voc2010
    faint     its effect stays below 0.002
    stateful  it shows only from the second call on
    edits     it changes the caller's data, so that second call must reuse the same input objects
    rounding  it shows only through float rounding or a narrow number type
    hazard    it needs id 0, duplicate ids, no detections, an absent key, narrow integers or extreme boxes
    counts    it moves only TP, FP, FN, precision, recall and F1
    """

    name: str
    description: str
    tags: str = ""
    moves: frozenset = BOTH


def described(faults):
    return {fault.name: fault.description for fault in faults}


def tagged(faults, tag):
    return frozenset(fault.name for fault in faults if tag in fault.tags.split())


def switches(names, known):
    """The chosen faults as a set. A mistyped name must not pass for a fault that went unnoticed."""
    if unknown := sorted(set(names) - set(known)):
        raise ValueError(f"no such fault here: {', '.join(unknown)}")
    return frozenset(names)


# Rules under one heading answer the same question, or hide each other.
_RULES = {
    "score floor": [
        Fault("score_floor_005", "Scores below 0.05 are dropped.", "voc"),
        Fault("score_floor_0001", "Only scores above 0.001 are kept.", "voc"),
    ],
    "empty images": [
        Fault("skip_images_without_objects", "Images without annotations are left out.", "voc"),
        Fault("skip_images_without_detections", "Images without detections are left out.", "voc"),
    ],
    "empty boxes": [
        Fault("empty_boxes_dropped", "Objects and detections of zero area are removed.", "voc"),
        Fault("empty_boxes_match", "Two identical boxes of zero area have IoU 1."),
    ],
    "cap": [
        Fault("cap_50", "The largest cap is 50, not 100.", "voc"),
        Fault("no_cap", "The cap of 100 is lifted."),
        Fault("cap_per_image", "The classes of an image share each cap."),
    ],
    "tied scores": [
        Fault("ties_reversed", "Of two tied detections the later comes first.", "voc"),
        Fault("ties_in_file_order", "Ties across images follow the result list, not the image ids."),
        Fault("ties_as_block", "Tied detections make one point of the curve.", "voc"),
    ],
    "score precision": [Fault("scores_to_3_decimals", "Scores are rounded to three decimals.", "voc")],
    "pixels": [Fault("plus_one_pixel", "Corners are inclusive, so IoU adds 1 to every side.")],
    "clipping": [Fault("clip_to_image", "Detections are clipped to their image.", "voc")],
    "at the threshold": [
        Fault("strict_threshold", "A match needs IoU > t.", "voc"),
        Fault("union_epsilon", "1e-7 is added to the union.", "voc"),
    ],
    "thresholds": [
        Fault("nine_thresholds", "The thresholds end at 0.9.", moves=AP_ONLY),
        Fault("only_threshold_50", "The only threshold is 0.5.", moves=AP_ONLY),
    ],
    "matching order": [
        Fault("match_in_input_order", "Detections choose in input order, not by score.", "voc"),
        Fault("match_by_overlap", "Pairs are matched in order of overlap, not of score.", "voc"),
    ],
    "choice of object": [
        Fault("first_over_threshold", "A detection takes the first object that overlaps enough.", "voc"),
        Fault("overlap_tie_first", "Of two equal overlaps the first object wins."),
    ],
    "taken objects": [
        Fault("no_second_choice", "A detection whose best object is taken tries no other."),
        Fault("objects_reusable", "An object can be found any number of times.", "voc"),
        Fault("duplicates_ignored", "A second detection of an object costs nothing.", "voc"),
    ],
    "crowds": [
        Fault("crowd_ordinary", "A crowd is an object like any other."),
        Fault("crowd_dropped", "Crowds are removed from the ground truth."),
        Fault("crowd_plain_iou", "Overlap with a crowd is IoU, not the share of the detection."),
        Fault("crowd_absorbs_one", "A crowd excuses one detection only."),
        Fault("ignored_compete", "An ignored object that overlaps more beats an ordinary one."),
    ],
    "size limits": [
        Fault("ranges_half_open", "A size range excludes its upper limit.", moves=NEITHER),
        Fault("no_largest_size", "Areas above 1e10 still count.", "hazard"),
    ],
    "area": [Fault("area_from_box", "An object's size is its box's, not its area field.", moves=NEITHER)],
    "other sizes": [
        Fault("split_by_size_first", "Boxes of other sizes are removed before matching.", moves=NEITHER),
        Fault("misses_in_every_range", "An unmatched detection counts at every size.", moves=NEITHER),
    ],
    "curve": [
        Fault("no_envelope", "Precision is read as it is, with no envelope.", "voc"),
        Fault("non_interpolated", "AP sums the raw precision at each hit.", "voc"),
        Fault("all_point", "AP is the area under the envelope."),
        Fault("eleven_point", "AP is the mean at 11 recall points."),
        Fault("ideal_recall_grid", "The recall points are exactly k/100.", "rounding"),
        Fault("trapezoid_raw", "AP is trapezoids under the raw curve, from (0, 1).", "voc"),
        Fault("trapezoid_101", "AP is trapezoids on 101 points; a perfect result gets 0.995.", "voc"),
        Fault("sloped_tail", "As trapezoid_101, with a line drawn on to recall 1.", "voc"),
    ],
    # The first two are not tagged voc, because VOC leaves the mean over such a class open.
    "mean": [
        Fault("empty_class_zero", "A class without objects counts as 0."),
        Fault("detected_empty_class_zero", "A class with detections but no objects counts as 0."),
        Fault("undetected_class_skipped", "A class without detections leaves the mean.", "voc"),
        Fault("undetected_class_minus_one", "A class without detections counts as -1.", "voc"),
        Fault("classes_pooled", "Classes are matched apart, then share one curve.", "voc"),
        Fault("labels_ignored", "Every box belongs to the first class.", "voc"),
        Fault("mean_over_images", "Each image is scored alone, and the images are averaged.", "voc"),
        Fault("weighted_by_objects", "Classes are weighted by their number of objects.", "voc"),
    ],
    "counts": [Fault("strict_score_threshold", "Counts need score > threshold.", "voc counts", NEITHER)],
}

_BUGS = [
    # Crashes
    Fault("crash_without_info", "Ground truth without `info` raises.", "voc hazard"),
    Fault("crash_without_iscrowd", "An annotation without `iscrowd` raises.", "voc hazard"),
    Fault("crash_without_detections", "An empty result list raises.", "voc hazard"),
    Fault("crash_on_undetected_class", "A class with objects but no detections raises.", "voc"),
    Fault("crash_on_background_image", "A detection on an image without objects raises.", "voc"),
    Fault("crash_on_ignored_top", "A class whose top detection is ignored divides 0 by 0.", "voc"),
    Fault("crash_on_empty_union", "Two boxes of zero area divide 0 by 0."),
    # State
    Fault("stale_ground_truth", "The first call's ground truth is cached for good.", "voc stateful"),
    Fault("detections_accumulate", "Detections of earlier calls are never cleared.", "voc stateful"),
    Fault("edits_its_input", "The caller's detections are left as corners.", "voc stateful edits"),
    # Ids
    Fault("id_zero_unmatched", "A match to annotation id 0 reads as no match.", "voc hazard"),
    Fault("duplicate_ids_collide", "The last annotation with an id replaces the others.", "voc hazard"),
    Fault("first_object_lost", "Objects are numbered from 0, and 0 reads as no match.", "voc"),
    Fault("class_zero_skipped", "Category id 0 is taken for background.", "voc"),
    Fault("class_ids_up_to_90", "Category ids above 90 are lost.", "voc"),
    Fault("image_ids_as_text", "Image ids sort as text, so 10 precedes 9 in a tie."),
    Fault("cell_keys_collide", "Image and class ids are joined as text: (1, 11) meets (11, 1).", "voc"),
    Fault("float32_image_ids", "Image ids pass through float32, so large ones merge.", "voc rounding"),
    Fault("uint8_labels", "Category ids wrap at 256.", "voc rounding"),
    # Lost input
    Fault("last_class_skipped", "With several classes, the loop ends one early.", "voc"),
    Fault("first_80_classes", "Only the first 80 categories are scored.", "voc"),
    Fault("last_batch_dropped", "After a full batch of 16 images, a partial one is lost.", "voc"),
    Fault("fifty_objects_an_image", "Only the first 50 objects of an image are read.", "voc"),
    Fault("unsorted_groupby", "An image keeps only its last run of adjacent detections.", "voc"),
    Fault("equal_boxes_merged", "Identical objects collapse into one dictionary entry.", "voc"),
    Fault("equal_scores_merged", "Detections of one image and class are keyed by score.", "voc"),
    # Boxes and scores
    Fault("corners_as_sizes", "The far corner is read as width and height.", "voc"),
    Fault("boxes_truncated", "Coordinates are cut to integers.", "voc"),
    Fault("negative_corners_moved", "A negative corner becomes 0, and the size is kept.", "voc"),
    Fault("float16_boxes", "Coordinates pass through float16.", "voc rounding"),
    Fault("float32_boxes", "Coordinates pass through float32.", "voc rounding hazard"),
    Fault("float32_scores", "Scores pass through float32, which makes ties.", "voc rounding"),
    Fault("zero_score_as_missing", "A score of 0 is replaced by the default, 1.", "voc"),
    Fault("flags_reversed", "The flags of an image and class land on its objects in reverse.", "voc"),
    # Ranking
    Fault("unstable_sort", "A heap sort scrambles tied scores.", "voc"),
    Fault("images_not_merged", "The curve runs image by image, not by score.", "voc"),
    Fault("cap_before_sort", "The cap keeps the first detections, not the best."),
    Fault("cap_off_by_one", "Each cap lets one more detection through."),
    # Overlap
    Fault("unclamped_overlap", "Two negative sides multiply to a positive intersection.", "voc"),
    Fault("plus_one_in_intersection", "Only the intersection gains a pixel."),
    Fault("width_for_height", "A detection's area in the union is its width squared.", "voc"),
    Fault("area_field_in_union", "The union uses the object's area field.", "voc"),
    Fault("share_of_crowd", "The intersection is divided by the crowd's area."),
    Fault("overlap_to_2_decimals", "IoU is rounded to two decimals.", "voc"),
    Fault("int16_areas", "The areas in the union wrap at 32,768.", "voc rounding"),
    Fault("float32_overlap", "A float32 IoU meets float64 thresholds.", "rounding"),
    Fault("float32_thresholds", "The thresholds pass through float32.", "rounding", AP_ONLY),
    Fault("summed_thresholds", "The thresholds drift upwards by repeated addition.", "rounding", AP_ONLY),
    # Matching
    Fault("taken_mask_wraps", "Taken objects are bits of a 32-bit mask.", "voc rounding"),
    Fault("taken_across_images", "Taken flags are shared between images.", "voc"),
    Fault("taken_across_thresholds", "Taken flags are not reset between thresholds.", moves=AP_ONLY),
    Fault("last_over_threshold", "The best overlap is never updated, so the last object wins.", "voc"),
    # Curve
    Fault("ignored_in_recall", "Crowds and difficult objects count in recall's denominator.", "voc"),
    Fault("uint8_hit_count", "The running count of hits wraps at 256.", "voc rounding"),
    Fault("curve_cut_at_1000", "A curve holds at most 1,000 detections.", "voc"),
    Fault("precision_epsilon", "1e-5 is added to precision's denominator.", "voc faint"),
    Fault("envelope_from_left", "The envelope is the best precision so far, not to come.", "voc"),
    Fault("envelope_skips_first", "The envelope's loop stops before the first rank."),
    Fault("envelope_one_step", "The envelope looks only one rank ahead.", "voc"),
    Fault("recall_must_exceed", "A recall equal to a recall point misses it."),
    Fault("float32_recall_grid", "The recall points pass through float32.", "rounding"),
    Fault("divided_by_100", "101 samples are divided by 100."),
    # Summary
    Fault("zero_as_undefined", "Classes that score 0 leave the mean.", "voc"),
    Fault("undefined_in_size_mean", "-1 is averaged into the figures by size.", moves=NEITHER),
    Fault("ap75_wrong_index", "AP75 is read at 0.7.", moves=NEITHER),
    Fault("ar10_uses_100", "AR10 is read at the largest cap.", moves=NEITHER),
    Fault("ar_best_threshold", "AR takes the best threshold, not their mean.", moves=NEITHER),
    Fault("per_class_shifted", "Values close up over classes without objects.", "voc", NEITHER),
    Fault("figures_to_3_decimals", "AP and AR are rounded to three decimals.", "voc faint"),
    Fault("score_threshold_cuts_curve", "The score threshold also applies to AP and AR.", "voc"),
    # Counts
    Fault("ignored_counted_false", "FP is every detection that is not a TP.", "voc counts", NEITHER),
    Fault("misses_before_threshold", "FN disregards the score threshold.", "voc counts", NEITHER),
    Fault("f1_arithmetic_mean", "F1 is the plain mean of precision and recall.", "voc counts", NEITHER),
]

_VOC_ONLY = [
    Fault("no_plus_one", "Sides are x2 - x1, without the pixel.", "voc"),
    Fault("plus_one_in_areas", "The areas gain a pixel, but the intersection does not.", "voc"),
    Fault("difficult_ordinary", "A difficult object is an object like any other.", "voc"),
    Fault("difficult_dropped", "Difficult objects are removed from the ground truth.", "voc"),
    Fault("difficult_absorbs_one", "A difficult object excuses one detection only.", "voc"),
    Fault("difficult_as_crowd", "Overlap with a difficult object is the share of the detection.", "voc"),
    Fault("ordinary_preferred", "An ordinary object beats a difficult one that overlaps more.", "voc"),
    Fault("second_choice", "A detection whose best object is taken tries the next.", "voc"),
    Fault("overlap_tie_last", "Of two equal overlaps the last object wins.", "voc"),
    Fault("ties_by_image_id", "Ties across images follow the image ids, not the result list.", "voc"),
    Fault("cap_100", "An image and class keeps its best 100 detections.", "voc"),
    Fault("other_year", "voc2007 integrates as voc2010 does, and the reverse.", "voc"),
]

_ALL_RULES = [fault for group in _RULES.values() for fault in group]
_ALL = _ALL_RULES + _BUGS + _VOC_ONLY

RULES = described(_ALL_RULES)
BUGS = described(_BUGS)
VOC_ONLY = described(_VOC_ONLY)

# Every rule is in exactly one group: draw some groups, then one rule from each.
GROUPS = [[fault.name for fault in group] for group in _RULES.values()]
MOVES = {fault.name: fault.moves for fault in _ALL}

VOC = tagged(_ALL, "voc")
FAINT = tagged(_ALL, "faint")
STATEFUL = tagged(_ALL, "stateful")
EDITS_INPUT = tagged(_ALL, "edits")
ROUNDING = tagged(_ALL, "rounding")
HAZARDS = tagged(_ALL, "hazard")
COUNTS_ONLY = tagged(_ALL, "counts")

# The settings that say what each rule does. The last of several is the one that AP alone shows.
SETTINGS = {
    "score_floor_005": "score_floor=0.05",
    "score_floor_0001": "score_above=0.001",
    "skip_images_without_objects": "images_without_objects=skipped",
    "skip_images_without_detections": "images_without_detections=skipped",
    "empty_boxes_dropped": "empty_boxes=dropped",
    "empty_boxes_match": "empty_overlap=one-if-equal",
    "cap_50": "max_dets=50",
    "no_cap": "max_dets=none",
    "cap_per_image": "cap_scope=image",
    "ties_reversed": "score_tie=reversed",
    "ties_in_file_order": "score_tie=input",
    "ties_as_block": "tied_ranks=block",
    "scores_to_3_decimals": "scores=3",
    "plus_one_pixel": "pixel_offset=1",
    "clip_to_image": "clip=detections",
    "strict_threshold": "iou_compare=strict-but-0.9",
    "union_epsilon": "crowd_overlap=ioa-without-epsilon iou_epsilon=1e-07",
    "nine_thresholds": "iou_thresholds=0.5:0.05:0.9",
    "only_threshold_50": "iou_thresholds=0.5",
    "match_in_input_order": "recall_matching=own match_order=input",
    "match_by_overlap": "recall_matching=own match_order=pairs",
    "first_over_threshold": "object_choice=first",
    "overlap_tie_first": "iou_tie=first",
    "no_second_choice": "candidates=all-then-ignored",
    "objects_reusable": "duplicates=true-positive",
    "duplicates_ignored": "duplicates=ignored",
    "crowd_ordinary": "crowd=ordinary",
    "crowd_dropped": "crowd=dropped",
    "crowd_plain_iou": "crowd_overlap=iou",
    "crowd_absorbs_one": "flag_reusable=no",
    "ignored_compete": "flag_priority=equal",
    "ranges_half_open": "size_bounds=lower",
    "no_largest_size": "max_area=none",
    "area_from_box": "object_area=box",
    "split_by_size_first": "objects_outside=dropped detections_outside=dropped-after-cap",
    "misses_in_every_range": "detections_outside=counted-in-sizes",
    "no_envelope": "envelope=no",
    "non_interpolated": "integration=non-interpolated",
    "all_point": "integration=all-point",
    "eleven_point": "integration=11-point",
    "ideal_recall_grid": "strict_recall_points=none",
    "trapezoid_raw": "integration=raw-trapezoid-from-one",
    "trapezoid_101": "integration=101-trapezoid",
    "sloped_tail": "integration=101-trapezoid curve_end=slope",
    "empty_class_zero": "class_without_objects=zero",
    "detected_empty_class_zero": "class_without_objects=zero-if-detected",
    "undetected_class_skipped": "class_without_detections=skipped",
    "undetected_class_minus_one": "class_without_detections=minus-one",
    "classes_pooled": "mean=pooled",
    "labels_ignored": "labels=unread",
    "mean_over_images": "mean=images",
    "weighted_by_objects": "mean=weighted",
    "strict_score_threshold": "score_compare=strict",
}
