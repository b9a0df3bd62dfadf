"""How far a figure can move through decisions that nobody is blamed for: close calls, and unordered ties."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise, product
from random import Random

from detoracle.analysis.changes import flat
from detoracle.formats.problem import Answer, Problem
from detoracle.harness.compare import Judge, same
from detoracle.reference.matching import best_then_first
from detoracle.reference.overlap import Overlaps
from detoracle.reference.protocols import Protocol
from detoracle.reference.scene import Detection, Object
from detoracle.rules.ruleset import Rules
from detoracle.suite.answers import figures
from detoracle.suite.close_calls import MARGIN, CloseCall, settled

Row = dict[Object, Fraction]
Nudge = Callable[[Detection, Row, Protocol], Row]
FEW = 12  # Detections.
STEP = Fraction(MARGIN)


def past_thresholds(sign: int) -> Nudge:
    def nudge(detection: Detection, row: Row, protocol: Protocol) -> Row:
        limits = [float(threshold) for threshold in protocol.iou_thresholds]
        close = [obj for obj, overlap in row.items() if any(abs(overlap - t) < MARGIN for t in limits)]
        return row | {obj: row[obj] + sign * STEP for obj in close if not settled(protocol, detection, obj)}

    return nudge


def rivals_swapped(detection: Detection, row: Row, protocol: Protocol) -> Row:
    order = list(protocol.preference(row))
    for better, worse in pairwise(order):
        if row[better] - row[worse] < MARGIN and not settled(protocol, detection, better, worse):
            return row | {worse: row[better] + STEP**4}
    return row


def nudged(protocol: Protocol, nudge: Nudge) -> Protocol:
    def measure(detections: Sequence[Detection], objects: Sequence[Object], current: Protocol) -> Overlaps:
        return {
            d: nudge(d, row, current) for d, row in protocol.measure(detections, objects, current).items()
        }

    return replace(protocol, measure=measure)


def roundings(
    problem: Problem, rules: Rules, calls: Sequence[CloseCall], names: Sequence[str]
) -> Iterator[list[Answer]]:
    """For each kind of close call, the answers with all of them taken one way, and the other."""
    kinds = {call.kind for call in calls}
    if "threshold" in kinds:
        yield [
            figures(problem, rules, names, nudged(rules.protocol, past_thresholds(sign))) for sign in (1, -1)
        ]
    if "rival" in kinds:
        yield [figures(problem, rules, names, nudged(rules.protocol, rivals_swapped))]
    for limit in {call.limit for call in calls if call.kind == "size"}:
        close = {call.detection for call in calls if call.kind == "size" and call.limit == limit}
        sides = [
            [
                replace(d, area=limit * (1 + sign * MARGIN)) if d in close else d
                for d in problem.scene.detections
            ]
            for sign in (1, -1)
        ]
        yield [figures(problem.with_scene(detections=side), rules, names) for side in sides]


def any_of_equals(rng: Random, row: Row) -> Row:
    return best_then_first(dict(rng.sample(list(row.items()), len(row))))


def tie_orders(problem: Problem, rules: Rules, names: Sequence[str]) -> list[Answer]:
    """The answers with tied scores in their most and least favourable orders, and tied overlaps in both."""
    orders = [
        {"score_tie": t, "tied_ranks": r} for t, r in product(("image", "reversed"), ("block", "hits-first"))
    ]
    found = []
    if rules.value("iou_tie") == "any":
        orders = [{"iou_tie": "first"}, {"iou_tie": "last"}, *orders * (rules.value("score_tie") == "any")]
        protocols = (replace(rules.protocol, preference=partial(any_of_equals, Random(k))) for k in range(8))
        found = [figures(problem, rules, names, protocol) for protocol in protocols]
    found += [figures(problem, rules.setting(order), names) for order in orders]
    # Which of an image's tied detections fills a cap, or chooses first, shows only in further orders.
    detections, listed = problem.scene.detections, rules.setting({"score_tie": "input"})
    for seed in range(8 if len(detections) <= FEW and rules.value("score_tie") == "any" else 0):
        shuffled = Random(seed).sample(detections, len(detections))
        found.append(figures(problem.with_scene(detections=shuffled), listed, names))
    return found


def within(actual: Answer, exact: Answer, freedoms: Sequence[Sequence[Answer]], judge: Judge) -> bool:
    """Whether each figure lies in the range that the freedoms, added up, allow."""
    given, right = flat(actual, exact), flat(exact, exact)
    others = [[flat(answer, exact) for answer in answers] for answers in freedoms]
    for key in right | given:
        value, centre = given.get(key), right.get(key)
        if value is None or centre is None:
            if not same(value, centre, 0):
                return False
            continue
        moves = [
            [0, *(answer[key] - centre for answer in answers if answer[key] is not None)]
            for answers in others
        ]
        if (
            not sum(map(min, moves)) - judge.tolerance
            <= value - centre
            <= sum(map(max, moves)) + judge.tolerance
        ):
            return False
    return True
