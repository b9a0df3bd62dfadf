"""Settings for matching."""

from fractions import Fraction
from functools import partial
from operator import ge, gt

from detoracle.reference import matching
from detoracle.reference.flags import is_flagged
from detoracle.rules.habits import matchers
from detoracle.rules.habits.inputs import narrowed
from detoracle.rules.numbers import fraction, fractions, number, written_list
from detoracle.rules.options import MATCHING, ON_BOXES, Open, Option, Setting, choose


def epsilon(text: str) -> Option:
    amount = number(text.removesuffix("@float32"), 0, 1000)
    if text.endswith("@float32"):
        return Option(
            f"{amount:g} is added to the union, in float32.",
            tune=matchers.with_epsilon(amount, narrowed("f")),
        )
    return Option(f"{amount:g} is added to the union.", tune=matchers.with_epsilon(amount))


SETTINGS = [
    Setting(
        "iou_thresholds",
        "A4",
        {},
        Open(
            "decimals such as 0.5,0.75 or 0.5:0.05:0.95",
            fractions,
            lambda ts: choose(f"The IoU thresholds are {written_list(ts)}.", iou_thresholds=ts),
            ("0.5", "0.5:0.05:0.95", "0.5:0.05:0.9", "0.5,0.75"),
            lambda protocol: written_list(protocol.iou_thresholds),
        ),
    ),
    Setting(
        "iou_compare",
        "M2",
        {
            "inclusive": choose("A match needs IoU >= t.", iou_compare=ge),
            "strict": choose("A match needs IoU > t.", iou_compare=gt),
            "strict-but-0.9": choose(
                "A match needs IoU > t, though 0.9 passes numpy's 0.8999999999999999.",
                iou_compare=lambda overlap, t: overlap > t or overlap == t == Fraction(9, 10),
            ),
        },
        Open(
            "the thresholds that are strict",
            fractions,
            lambda ts: choose(
                f"An IoU of exactly {written_list(ts)} misses that threshold, as after rounding.",
                iou_compare=matchers.strict_at(ts),
            ),
            ("0.6,0.85", "0.65,0.7,0.9,0.95"),
        ),
        tasks=MATCHING,
    ),
    Setting(
        "crowd_threshold",
        "C1",
        {"same": Option("A crowd region has the same thresholds as any object.")},
        Open(
            "an overlap",
            fraction,
            lambda t: Option(
                f"A crowd region absorbs a detection from overlap {float(t):g}, at every threshold.",
                tune=matchers.crowds_at(t),
            ),
            ("1e-06", "0.5", "0.7", "1"),
        ),
    ),
    Setting(
        "iou_epsilon",
        "O1",
        {"none": Option("Nothing is added to the union.")},
        Open(
            "a small number, such as 1e-07 or 1e-07@float32",
            str,
            epsilon,
            (
                *(f"{10.0**-k:g}" for k in (*range(3, 13), 16)),
                repr(2.0**-52),
                "1e-07@float32",
                "1e-16@float32",
            ),
        ),
        tasks=(*MATCHING, "iou"),
        only=ON_BOXES,
    ),
    Setting(
        "iou_tie",
        "M6",
        {
            "last": choose(
                "Of objects with equal overlap, the last listed is taken.", preference=matching.best_then_last
            ),
            "first": choose(
                "Of objects with equal overlap, the first listed is taken.",
                preference=matching.best_then_first,
            ),
            "any": Option(
                "Objects with equal overlap are taken in no known order.", tune=lambda protocol: protocol
            ),
        },
        tasks=MATCHING,
    ),
    Setting(
        "object_choice",
        "M3",
        {
            "best": Option("A detection takes the object that it overlaps most."),
            "first": choose("A detection takes the first object over the threshold.", preference=dict),
            "last": choose(
                "A detection takes the last object over the threshold.", preference=matchers.last_first
            ),
            "nearest": Option(
                "A detection takes the nearest centre over the threshold.",
                matcher=matchers.preferring(matchers.centre_distance),
            ),
            "smallest": Option(
                "A detection takes the smallest object over the threshold.",
                matcher=matchers.preferring(lambda d, o: o.box.area),
            ),
            "largest": Option(
                "A detection takes the largest object over the threshold.",
                matcher=matchers.preferring(lambda d, o: -o.box.area),
            ),
            "worst": choose(
                "A detection takes the least overlap over the threshold.", preference=matchers.worst_first
            ),
        },
        tasks=MATCHING,
    ),
    Setting(
        "candidates",
        "M5",
        {
            "free": choose(
                "A detection whose best object is taken has a second choice.", candidates=matching.first_free
            ),
            "all": choose(
                "A detection whose best object is taken has no second choice.",
                candidates=matching.first_if_free,
            ),
            "all-then-flagged": Option(
                "A detection's only second choice is a crowd or a difficult object.",
                matcher=matchers.favourite_then(is_flagged),
            ),
            "all-then-ignored": Option(
                "A detection's only second choice is an ignored object.",
                matcher=matchers.favourite_then(lambda obj, protocol: True),
            ),
        },
        tasks=MATCHING,
    ),
    Setting(
        "match_order",
        "R1",
        {
            "score": Option("Detections choose in order of score."),
            "input": Option("Detections choose in the order listed.", matcher=matchers.as_listed),
            "ties-reversed": Option(
                "Tied detections choose in the reverse of their order on the curve.",
                matcher=matchers.in_order(lambda d, row: -d.score, step=-1),
            ),
            "lowest-score": Option(
                "The lowest score chooses first.", matcher=matchers.in_order(lambda d, row: d.score)
            ),
            "overlap": Option(
                "The detection with the best overlap chooses first.",
                matcher=matchers.in_order(lambda d, row: -max(row.values())),
            ),
            "pairs": Option(
                "Pairs are made in order of overlap, whatever the scores.",
                matcher=partial(matchers.by_pairs, lambda obj, iou: -iou),
            ),
            "objects": Option(
                "Each object in turn takes the detection that overlaps it most.",
                matcher=partial(matchers.by_pairs, lambda obj, iou: (obj, -iou)),
            ),
            "objects-by-score": Option(
                "A detection takes the first free object over the threshold, whatever its best one.",
                matcher=partial(matchers.by_pairs, lambda obj, iou: obj),
            ),
        },
        tasks=MATCHING,
    ),
    Setting(
        "duplicates",
        "M4",
        {
            "false-positive": Option("A second detection of an object is a false positive."),
            "ignored": Option(
                "A second detection of an object is ignored.",
                matcher=matchers.wrapping(matchers.duplicates_ignored),
            ),
            "true-positive": Option(
                "An object can be matched any number of times.",
                matcher=matchers.wrapping(matchers.duplicates_hit),
            ),
        },
        tasks=MATCHING,
    ),
    Setting(
        "flag_priority",
        "C3",
        {
            "fallback": choose(
                "Any object that counts comes before an ignored one.", flag_priority=matching.ignored_last
            ),
            "equal": choose(
                "An ignored object competes like any other.", flag_priority=matching.ignored_alike
            ),
            "first": choose(
                "An ignored object comes before any that counts.", flag_priority=matchers.ignored_first
            ),
            "flags-first": choose(
                "A crowd or difficult object comes before any that counts.",
                flag_priority=matchers.flagged_first,
            ),
            "flags-equal": choose(
                "A crowd or difficult object competes like any other.",
                flag_priority=matchers.last_if(lambda o: not matchers.has_flag(o)),
            ),
            "sizes-equal": choose(
                "An object outside the size range competes like any other.",
                flag_priority=matchers.last_if(matchers.has_flag),
            ),
        },
    ),
    Setting(
        "flag_reusable",
        "C4",
        {
            "yes": choose(
                "A crowd or difficult object absorbs any number of detections.", flag_reusable=True
            ),
            "no": choose("A crowd or difficult object absorbs one detection.", flag_reusable=False),
        },
    ),
    Setting(
        "rematch",
        "M7",
        {
            "yes": Option("Matching starts afresh at each IoU threshold."),
            "no": Option(
                "Matching is done once, at the lowest IoU threshold.", matcher=matchers.matched_once
            ),
        },
    ),
]
