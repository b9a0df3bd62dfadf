"""How far a figure can move through decisions that nobody is blamed for, such as unordered ties."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from random import Random
from typing import Any

from detoracle.departures.setting import Inner, Oracle, wrap
from detoracle.departures.variant import Variant
from detoracle.harness.compare import Judge, flatten_answer, is_close
from detoracle.problem import Answer, Problem
from detoracle.reference.overlap import Overlaps
from detoracle.tasks import compute_answer

FEW = 12  # Detections.


def shuffle_objects(rng: Random, inner: Inner, oracle: Oracle, *sides: Any) -> Overlaps:
    rows = inner(oracle, *sides).items()
    return {detection: dict(rng.sample(list(row.items()), len(row))) for detection, row in rows}


def tie_orders(problem: Problem, variant: Variant, names: Sequence[str]) -> list[Answer]:
    """The answers with tied scores in their most and least favourable orders, and tied overlaps in both."""
    orders = [
        {"score_tie": t, "tied_ranks": r} for t, r in product(("image", "reversed"), ("block", "hits-first"))
    ]
    found = []
    if variant.value("iou_tie") == "any":
        orders = [{"iou_tie": "first"}, {"iou_tie": "last"}, *orders * (variant.value("score_tie") == "any")]
        protocols = (
            wrap(variant.protocol, measure_overlaps=partial(shuffle_objects, Random(k))) for k in range(8)
        )
        found = [compute_answer(problem, protocol, names) for protocol in protocols]
    found += [compute_answer(problem, variant.set(order), names) for order in orders]
    # Which of an image's tied detections fills a cap, or chooses first, shows only in further orders.
    detections, listed = problem.scene.detections, variant.set({"score_tie": "input"})
    for seed in range(8 if len(detections) <= FEW and variant.value("score_tie") == "any" else 0):
        shuffled = Random(seed).sample(detections, len(detections))
        found.append(compute_answer(problem.with_scene(detections=shuffled), listed, names))
    return found


def within(actual: Answer, exact: Answer, freedoms: Sequence[Sequence[Answer]], judge: Judge) -> bool:
    """Whether each figure lies in the range that the freedoms, added up, allow."""
    given, right = flatten_answer(actual, exact), flatten_answer(exact, exact)
    others = [[flatten_answer(answer, exact) for answer in answers] for answers in freedoms]
    for key in right | given:
        value, centre = given.get(key), right.get(key)
        if value is None or centre is None:
            if not is_close(value, centre, 0):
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
