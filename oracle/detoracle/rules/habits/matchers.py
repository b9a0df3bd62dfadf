"""Other ways to measure an overlap, and to decide who takes which object."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import itemgetter
from typing import Any

from detoracle.reference.boxes import Number, to_layout
from detoracle.reference.flags import is_crowd, is_flagged, is_reusable
from detoracle.reference.matching import Matches, first_free, ignored_alike
from detoracle.reference.overlap import Corners, Overlaps, area, intersection, ioa, on_one_grid
from detoracle.reference.protocols import Protocol
from detoracle.reference.scene import Detection, Object
from detoracle.rules.habits.inputs import NOWHERE
from detoracle.rules.numbers import decimal
from detoracle.rules.options import Job, Matcher, Tune

NOBODY = Object(0, 0, NOWHERE)  # A match to an object that nobody wants is ignored.


def over(denominator: Callable[[int, int], int | Fraction]) -> Callable[[Corners, Corners], Fraction]:
    """The intersection over some function of the detection's area and the object's."""

    def overlap(a: Corners, b: Corners) -> Fraction:
        shared = intersection(a, b)
        return Fraction(shared) / denominator(area(a), area(b)) if shared else Fraction(0)

    return overlap


def plain_ioa(detection: Corners, crowd: Corners) -> Fraction:
    """As `ioa`, but no epsilon is added to it."""
    return ioa(detection, crowd)


def crowds_at(threshold: Fraction) -> Tune:
    """An overlap with a crowd that reaches this one threshold reaches them all."""

    def tune(base: Protocol) -> Protocol:
        return replace(
            base, crowd_overlap=lambda a, b: Fraction(base.iou_compare(base.crowd_overlap(a, b), threshold))
        )

    return tune


def empty_boxes_match(if_equal: bool) -> Tune:
    """Two boxes without area have a union of 0, and 0/0 is taken as 1."""

    def matching(a: Corners, b: Corners) -> bool:
        return not (area(a) or area(b)) and (a == b or not if_equal)

    def tune(base: Protocol) -> Protocol:
        def measure(
            detections: Sequence[Detection], objects: Sequence[Object], protocol: Protocol
        ) -> Overlaps:
            overlaps = base.measure(detections, objects, protocol)
            for obj in (obj for obj in objects if not (obj.box.width and obj.box.height)):
                for d in detections:
                    if matching(*on_one_grid([d.box, obj.box], protocol.pixel_offset)):
                        overlaps.setdefault(d, {})[obj] = Fraction(1)
            return overlaps

        return replace(
            base, measure=measure, overlap=lambda a, b: Fraction(1) if matching(a, b) else base.overlap(a, b)
        )

    return tune


def with_epsilon(epsilon: float, rounded: Callable[[float], float] = float) -> Tune:
    """The sum is rounded as the evaluator's is, so a large union swallows a small epsilon."""

    def tune(base: Protocol) -> Protocol:
        def size(thing: Detection | Object) -> float:
            return float((thing.box.width + base.pixel_offset) * (thing.box.height + base.pixel_offset))

        def lowered(detection: Detection, obj: Object, overlap: Fraction) -> Fraction:
            on_crowd = is_crowd(obj, base) and base.crowd_overlap is not base.overlap
            top, bottom = overlap.as_integer_ratio()
            union = size(detection) if on_crowd else (size(detection) + size(obj)) * bottom / (bottom + top)
            if (
                not union
                or rounded(union + epsilon) == rounded(union)
                or (on_crowd and base.crowd_overlap is plain_ioa)
            ):
                return overlap
            return decimal(union * top / bottom / (rounded(union + epsilon) - rounded(union) + union))

        def measure(
            detections: Sequence[Detection], objects: Sequence[Object], protocol: Protocol
        ) -> Overlaps:
            rows = base.measure(detections, objects, protocol).items()
            return {d: {obj: lowered(d, obj, overlap) for obj, overlap in row.items()} for d, row in rows}

        return replace(base, measure=measure)

    return tune


def strict_at(thresholds: Iterable[Fraction]) -> Callable[[Fraction, Fraction], bool]:
    strict = frozenset(thresholds)
    return lambda overlap, threshold: (
        overlap > threshold or (overlap == threshold and threshold not in strict)
    )


def worst_first(overlaps: dict[Object, Fraction]) -> dict[Object, Fraction]:
    return dict(sorted(overlaps.items(), key=itemgetter(1)))


def last_first(overlaps: dict[Object, Fraction]) -> dict[Object, Fraction]:
    return dict(reversed(overlaps.items()))


def ignored_first(objects: Iterable[Object], ignored: Set[Object]) -> Iterable[Object]:
    return sorted(objects, key=lambda obj: obj not in ignored)


def has_flag(obj: Object) -> bool:
    return obj.crowd or obj.difficult


def flagged_first(objects: Iterable[Object], ignored: Set[Object]) -> Iterable[Object]:
    return sorted(objects, key=lambda obj: 0 if obj not in ignored else -1 if has_flag(obj) else 1)


def centre_inside(detection: Corners, crowd: Corners) -> Fraction:
    return Fraction(all(2 * crowd[k] <= detection[k] + detection[k + 2] <= 2 * crowd[k + 2] for k in (0, 1)))


def centre_distance(detection: Detection, obj: Object) -> Number:
    a, b = (to_layout(box, "cxcywh") for box in (detection.box, obj.box))
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def preferring(key: Callable[[Detection, Object], Any]) -> Callable[[Job], Matcher]:
    """Objects over the threshold go by this key, and only then by overlap."""

    def reordered(inner: Matcher, choices: Overlaps, ignored: Set[Object], protocol: Protocol) -> Matches:
        rows = {d: {obj: row[obj] for obj in sorted(row, key=partial(key, d))} for d, row in choices.items()}
        return inner(rows, ignored, protocol)

    return wrapping(reordered)


def last_if(test: Callable[[Object], bool]) -> Callable[[Iterable[Object], Set[Object]], Iterable[Object]]:
    return lambda objects, ignored: sorted(objects, key=lambda obj: obj in ignored and test(obj))


def favourite_then(able: Callable[[Object, Protocol], bool]) -> Callable[[Job], Matcher]:
    """Only the favourite is tried, and after it the best ignored object that is able."""

    def pruned(inner: Matcher, choices: Overlaps, ignored: Set[Object], protocol: Protocol) -> Matches:
        rows = {}
        for detection, row in choices.items():
            favourite = next(iter(protocol.flag_priority(row, ignored)))
            fallback = next((obj for obj in row if obj in ignored and able(obj, protocol)), favourite)
            rows[detection] = {obj: overlap for obj, overlap in row.items() if obj in (favourite, fallback)}
        return inner(rows, ignored, replace(protocol, candidates=first_free))

    return wrapping(pruned)


def wrapping(
    wrapper: Callable[[Matcher, Overlaps, Set[Object], Protocol], Matches],
) -> Callable[[Job], Matcher]:
    """Put `wrapper` around the matching so far, which it gets as its first argument."""
    return lambda job: partial(wrapper, job.protocol.matching)


def in_order(
    key: Callable[[Detection, dict[Object, Fraction]], Any], step: int = 1
) -> Callable[[Job], Matcher]:
    def reordered(inner: Matcher, choices: Overlaps, ignored: Set[Object], protocol: Protocol) -> Matches:
        return inner(
            dict(sorted(list(choices.items())[::step], key=lambda row: key(*row))), ignored, protocol
        )

    return wrapping(reordered)


def as_listed(job: Job) -> Matcher:
    position = {detection: index for index, detection in enumerate(job.scene.detections)}
    return in_order(lambda detection, row: position[detection])(job)


def by_pairs(key: Callable[[int, Fraction], Any], job: Job) -> Matcher:
    """Pairs are made in order of key(the object's position, overlap), and with ignored objects last."""
    position = {obj: index for index, obj in enumerate(job.scene.objects)}

    def matcher(choices: Overlaps, ignored: Set[Object], protocol: Protocol) -> Matches:
        later = set() if protocol.flag_priority is ignored_alike else ignored
        pairs = [
            ((o in later, key(position.get(o, 0), v)), d, o)
            for d, row in choices.items()
            for o, v in row.items()
        ]
        matches: Matches = {}
        taken = set()
        for _, detection, obj in sorted(pairs, key=itemgetter(0)):
            if detection not in matches and obj not in taken:
                matches[detection] = obj
                if not is_reusable(obj, protocol):
                    taken.add(obj)
        return matches

    return matcher


def duplicates_ignored(
    inner: Matcher, choices: Overlaps, ignored: Set[Object], protocol: Protocol
) -> Matches:
    return dict.fromkeys(choices, NOBODY) | inner(choices, ignored, protocol)


def duplicates_hit(inner: Matcher, choices: Overlaps, ignored: Set[Object], protocol: Protocol) -> Matches:
    return {d: next(iter(protocol.flag_priority(row, ignored))) for d, row in choices.items()}


def ignored_absorb_all(
    inner: Matcher, choices: Overlaps, ignored: Set[Object], protocol: Protocol
) -> Matches:
    """Each detection is given a copy of its own of every object outside the size range."""
    outside = {obj for obj in ignored if not is_flagged(obj, protocol)}
    rows = {d: {replace(o) if o in outside else o: v for o, v in row.items()} for d, row in choices.items()}
    copies = {obj for d, row in rows.items() for obj in row if obj not in choices[d]}
    return inner(rows, ignored | copies, protocol)


def crowds_wanted(base: Protocol) -> Protocol:
    """Crowds keep their overlap and absorb any number of detections, but are objects to find."""
    return replace(
        base,
        ignore_crowd=False,
        measure=lambda detections, objects, p: base.measure(
            detections, objects, replace(p, ignore_crowd=True)
        ),
        matching=lambda choices, ignored, p: base.matching(choices, ignored, replace(p, ignore_crowd=True)),
    )


def matched_once(job: Job) -> Matcher:
    """The matches at the lowest threshold stand at every threshold that their overlap reaches."""
    # The oracle goes up the thresholds with one set of ignored objects; a new set marks a fresh start.
    current: Set[Object] | None = None
    first: Matches = {}

    def matcher(choices: Overlaps, ignored: Set[Object], protocol: Protocol) -> Matches:
        nonlocal current, first
        if ignored is not current:
            current, first = ignored, job.protocol.matching(choices, ignored, protocol)
        return {d: obj for d, obj in first.items() if obj in choices.get(d, ())}

    return matcher


def id_zero_lost(inner: Matcher, choices: Overlaps, ignored: Set[Object], protocol: Protocol) -> Matches:
    """As in pycocotools, where 0 also stands for "unmatched"."""
    return {d: obj for d, obj in inner(choices, ignored, protocol).items() if obj.id != 0 or obj in ignored}
