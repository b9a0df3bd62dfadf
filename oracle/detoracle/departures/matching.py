"""Other ways to decide who takes which object."""

from collections.abc import Callable, Container, Iterator, Set
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import Any

from gmpy2 import mpq

from detoracle.layouts import to_layout
from detoracle.reference.evaluate import Matching
from detoracle.reference.matching import IGNORED, Decision, Decisions, Ignored
from detoracle.reference.overlap import Overlaps
from detoracle.reference.scene import Detection, Number, Object, Scene

from .setting import MATCHING, Inner, Option, Oracle, Setting, Wrapper, choose, override, wrap

Row = dict[Object, mpq]


def prefer_counted(
    inner: Inner,
    oracle: Oracle,
    detection: Detection,
    candidates: Overlaps,
    ignored: Ignored,
    taken: Set[Object],
) -> Any:
    row = {obj: (overlap, obj not in ignored) for obj, overlap in candidates[detection].items()}
    return inner(oracle, detection, {detection: row}, ignored, taken)


IOU_TIE = Setting(
    "iou_tie",
    "M6",
    {
        "last": choose("Of objects with equal overlap, the last listed is taken.", last_of_equals=True),
        "first": choose("Of objects with equal overlap, the first listed is taken.", last_of_equals=False),
        "counted-first": Option(
            "Of objects with equal overlap, one that counts goes before an ignored one, then the first.",
            {"last_of_equals": False},
            wrappers={"choose_object": prefer_counted},
        ),
        "any": Option("Objects with equal overlap are taken in no known order."),
    },
    tasks=MATCHING,
)


def prefer(says: str, key: Callable[[Detection, Object, int, mpq], Any]) -> Option:
    """An option under which the best object has the highest key(detection, object, its position, overlap)."""

    def choose_object(
        inner: Inner, oracle: Oracle, detection: Detection, candidates: Overlaps, *rest: Any
    ) -> Any:
        row = {o: key(detection, o, k, v) for k, (o, v) in enumerate(candidates[detection].items())}
        return inner(oracle, detection, {detection: row}, *rest)

    return override(says, choose_object=choose_object)


def measure_distance(detection: Detection, obj: Object) -> Number:
    a, b = (to_layout(box, "cxcywh") for box in (detection.box, obj.box))
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


OBJECT_CHOICE = Setting(
    "object_choice",
    "M3",
    {
        "best": Option("A detection takes the object that it overlaps most."),
        "first": prefer("A detection takes the first object over the threshold.", lambda d, o, k, iou: -k),
        "last": prefer("A detection takes the last object over the threshold.", lambda d, o, k, iou: k),
        "nearest": prefer(
            "A detection takes the nearest centre over the threshold.",
            lambda d, o, k, iou: (-measure_distance(d, o), iou),
        ),
        "smallest": prefer(
            "A detection takes the smallest object over the threshold.",
            lambda d, o, k, iou: (-o.box.area, iou),
        ),
        "largest": prefer(
            "A detection takes the largest object over the threshold.", lambda d, o, k, iou: (o.box.area, iou)
        ),
        "worst": prefer(
            "A detection takes the least overlap over the threshold.", lambda d, o, k, iou: (-iou, -k)
        ),
    },
    tasks=MATCHING,
)


def limit_second_choice(says: str, is_able: Callable[[Oracle, Object], bool]) -> Option:
    """An option under which a detection tries its favourite, and then the best able ignored object."""

    def match(inner: Inner, oracle: Oracle, candidates: Overlaps, ignored: Ignored) -> Any:
        rows = {}
        for d, row in candidates.items():
            able = {obj: overlap for obj, overlap in row.items() if obj in ignored and is_able(oracle, obj)}
            tried = (
                oracle.choose_object(d, candidates, ignored, set()),
                oracle.choose_object(d, {d: able}, {}, set()),
            )
            rows[d] = {obj: overlap for obj, overlap in row.items() if obj in tried}
        return inner(oracle, rows, ignored)

    return Option(says, {"second_choice": True}, wrappers={"match": match})


CANDIDATES = Setting(
    "candidates",
    "M5",
    {
        "free": choose("A detection whose best object is taken has a second choice.", second_choice=True),
        "all": choose("A detection whose best object is taken has no second choice.", second_choice=False),
        "all-then-flagged": limit_second_choice(
            "A detection's only second choice is a crowd or a difficult object.", Oracle.is_flagged
        ),
        "all-then-ignored": limit_second_choice(
            "A detection's only second choice is an ignored object.", lambda oracle, obj: True
        ),
    },
    tasks=MATCHING,
)


def reorder(key: Callable[[Detection, Row], Any], last_first: bool = False) -> Wrapper:
    """A wrapper of the matching, under which detections choose in order of key(detection, its candidates)."""

    def match(inner: Inner, oracle: Oracle, candidates: Overlaps, ignored: Ignored) -> Any:
        rows = reversed(candidates.items()) if last_first else candidates.items()
        return inner(oracle, dict(sorted(rows, key=lambda row: key(*row))), ignored)

    return match


def match_as_listed(inner: Inner, oracle: Oracle, scene: Scene) -> Any:
    position = {detection: index for index, detection in enumerate(scene.detections)}
    return inner(wrap(oracle, match=reorder(lambda detection, row: position[detection])), scene)


def match_by_pairs(says: str, key: Callable[[int, mpq], Any]) -> Option:
    """An option under which pairs are made in order of key(the object's position, overlap)."""

    def match(
        position: dict[Object, int], inner: Inner, oracle: Oracle, candidates: Overlaps, ignored: Ignored
    ) -> Any:
        later: Container[Object] = ignored if oracle.ignored_last else ()
        pairs = [
            ((obj in later, key(position[obj], row[obj])), detection, obj)
            for detection, row in candidates.items()
            for obj in (reversed(row) if oracle.last_of_equals else row)
        ]
        rows: Overlaps = {detection: {} for detection in candidates}
        taken = set()
        for _, detection, obj in sorted(pairs, key=itemgetter(0)):
            if not rows[detection] and obj not in taken:
                rows[detection] = {obj: candidates[detection][obj]}
                if not oracle.is_reusable(obj, ignored):
                    taken.add(obj)
        return inner(oracle, rows, ignored)

    def match_class(inner: Inner, oracle: Oracle, scene: Scene) -> Any:
        position = {obj: index for index, obj in enumerate(scene.objects)}
        return inner(wrap(oracle, match=partial(match, position)), scene)

    return override(says, match_class=match_class)


MATCH_ORDER = Setting(
    "match_order",
    "R1",
    {
        "score": Option("Detections choose in order of score."),
        "input": override("Detections choose in the order listed.", match_class=match_as_listed),
        "ties-reversed": override(
            "Tied detections choose in the reverse of their order on the curve.",
            match=reorder(lambda d, row: -d.score, last_first=True),
        ),
        "lowest-score": override("The lowest score chooses first.", match=reorder(lambda d, row: d.score)),
        "overlap": override(
            "The detection with the best overlap chooses first.",
            match=reorder(lambda d, row: -max(row.values(), default=0)),
        ),
        "pairs": match_by_pairs(
            "Pairs are made in order of overlap, whatever the scores.", lambda k, iou: -iou
        ),
        "objects": match_by_pairs(
            "Each object in turn takes the detection that overlaps it most.", lambda k, iou: (k, -iou)
        ),
        "objects-by-score": match_by_pairs(
            "A detection takes the first free object over the threshold, whatever its best one.",
            lambda k, iou: k,
        ),
    },
    tasks=MATCHING,
)


def ignore_duplicates(inner: Inner, oracle: Oracle, candidates: Overlaps, ignored: Ignored) -> Decisions:
    decisions = inner(oracle, candidates, ignored).items()
    return {d: Decision(IGNORED, "M4") if decision.rule == "M4" else decision for d, decision in decisions}


DUPLICATES = Setting(
    "duplicates",
    "M4",
    {
        "false-positive": Option("A second detection of an object is a false positive."),
        "ignored": override("A second detection of an object is ignored.", match=ignore_duplicates),
        "true-positive": override(
            "An object can be matched any number of times.", is_reusable=lambda *_: True
        ),
    },
    tasks=MATCHING,
)


def order_ignored(says: str, flagged: int, other: int) -> Option:
    """An option that puts each kind of ignored object before (-1), among (0) or after (1) the others."""

    def choose_object(
        inner: Inner,
        oracle: Oracle,
        detection: Detection,
        candidates: Overlaps,
        ignored: Ignored,
        taken: Set[Object],
    ) -> Any:
        row = candidates[detection]
        place = {o: 0 if o not in ignored else flagged if o.crowd or o.difficult else other for o in row}
        first = min((place[o] for o in row if o not in taken or not oracle.second_choice), default=0)
        return inner(oracle, detection, {detection: {o: row[o] for o in row if place[o] == first}}, {}, taken)

    return Option(says, {"ignored_last": True}, wrappers={"choose_object": choose_object})


FLAG_PRIORITY = Setting(
    "flag_priority",
    "C3",
    {
        "fallback": choose("Any object that counts comes before an ignored one.", ignored_last=True),
        "equal": choose("An ignored object competes like any other.", ignored_last=False),
        "first": order_ignored("An ignored object comes before any that counts.", -1, -1),
        "flags-first": order_ignored("A crowd or difficult object comes before any that counts.", -1, 1),
        "flags-equal": order_ignored("A crowd or difficult object competes like any other.", 0, 1),
        "sizes-equal": order_ignored("An object outside the size range competes like any other.", 1, 0),
    },
)

FLAG_REUSABLE = Setting(
    "flag_reusable",
    "C4",
    {
        "yes": Option("A crowd or difficult object absorbs any number of detections."),
        "no": override(
            "A crowd or difficult object absorbs one detection.",
            is_reusable=lambda inner, oracle, obj, ignored: (
                inner(oracle, obj, ignored) and not oracle.is_flagged(obj)
            ),
        ),
    },
)


def keep_first_pairs(first: Decisions, inner: Inner, oracle: Oracle, *arguments: Any) -> Overlaps:
    pairs = {(detection, decision.taken) for detection, decision in first.items()}
    rows = inner(oracle, *arguments).items()
    return {d: {obj: overlap for obj, overlap in row.items() if (d, obj) in pairs} for d, row in rows}


def match_once(inner: Inner, oracle: Oracle, scene: Scene) -> Iterator[Matching]:
    """The matches at the lowest threshold stand at every threshold that their overlap reaches."""
    for first in inner(replace(oracle, iou_thresholds=oracle.iou_thresholds[:1]), scene):
        ranges = {size: oracle.size_ranges[size] for size in ("all", first.size)}
        fixed = wrap(
            replace(oracle, size_ranges=ranges), find_candidates=partial(keep_first_pairs, first.matched)
        )
        yield from (matching for matching in inner(fixed, scene) if matching.size == first.size)


REMATCH = Setting(
    "rematch",
    "M7",
    {
        "yes": Option("Matching starts afresh at each IoU threshold."),
        "no": override("Matching is done once, at the lowest IoU threshold.", match_class=match_once),
    },
)

SETTINGS = [
    IOU_TIE,
    OBJECT_CHOICE,
    CANDIDATES,
    MATCH_ORDER,
    DUPLICATES,
    FLAG_PRIORITY,
    FLAG_REUSABLE,
    REMATCH,
]
