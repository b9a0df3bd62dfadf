"""Ties in no known order: whether some order gives an answer, and how far the orders can move a figure."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, permutations, product
from math import factorial, prod
from random import Random
from typing import Any, TypeVar

from detoracle.departures.setting import Inner, Oracle, wrap
from detoracle.departures.variant import Variant
from detoracle.grouping import group_by
from detoracle.harness.compare import Judge, flatten_answer, is_close
from detoracle.problem import Answer, Problem
from detoracle.reference.overlap import Overlaps
from detoracle.suite.features import has_ties, has_unordered_tie, round_scores
from detoracle.tasks import compute_answer

SHUFFLES = 8  # Random orders that are tried where all cannot be. Each costs a run of the oracle.
FEW = 12  # Detections. Among more, so few orders would tell nothing.
MOST_ORDERS = 24  # Those of four boxes. Each costs a run of the oracle.
Item = TypeVar("Item")


def list_orders(groups: Sequence[Sequence[Item]]) -> Iterator[list[Item]]:
    """Every order within each group. Of a large one every rotation, which puts each item in every place."""

    def list_group_orders(group: Sequence[Item]) -> Iterable[Sequence[Item]]:
        rotations = ([*group[k:], *group[:k]] for k in range(len(group)))
        return permutations(group) if factorial(len(group)) <= MOST_ORDERS else rotations

    return (list(chain(*orders)) for orders in product(*map(list_group_orders, groups)))


def gives_some_order(
    problem: Problem, variant: Variant, gives: Callable[[Variant, Problem], bool], is_probe: bool
) -> bool | None:
    """Whether `gives` holds for some order of the ties that the variant leaves free; None if too many.

    A probe with many ties has one hit among them, so its rotations are all the orders that matter.
    """
    scene, listed = round_scores(problem.scene, variant), variant.set({"score_tie": "input"})
    has_free_scores = variant.value("score_tie") == "any" and has_ties(scene)
    has_free_objects = has_unordered_tie(scene, listed)
    by_score = group_by(scene.detections, lambda d: d.score if has_free_scores else id(d))
    detections = list(by_score.values())
    objects = [scene.objects] if has_free_objects else [[obj] for obj in scene.objects]
    orders = prod(factorial(min(len(group), MOST_ORDERS)) for group in (*detections, *objects))
    if orders > MOST_ORDERS and not is_probe:
        return None
    # Code that sorts twice may match the ties in one order, and rank them in another.
    twice = [listed.set({"match_order": "ties-reversed"}), listed.set({"tied_ranks": "block"})]
    is_given = any(
        gives(other, problem.with_scene(detections=found, objects=truth))
        for other in ([listed, *twice] if has_free_scores else [variant])
        for found in list_orders(detections)
        for truth in list_orders(objects)
    )
    # Each detection may settle its tied overlaps in an order of its own, and those are not all tried.
    return is_given or (None if has_free_objects and not is_probe and len(scene.detections) > 2 else False)


def shuffle_objects(rng: Random, inner: Inner, oracle: Oracle, *sides: Any) -> Overlaps:
    rows = inner(oracle, *sides).items()
    return {detection: dict(rng.sample(list(row.items()), len(row))) for detection, row in rows}


def list_tie_answers(problem: Problem, variant: Variant, names: Sequence[str]) -> list[Answer]:
    """The answers with tied scores in their most and least favourable orders, and tied overlaps in both."""
    orders = [
        {"score_tie": t, "tied_ranks": r} for t, r in product(("image", "reversed"), ("block", "hits-first"))
    ]
    found = []
    if variant.value("iou_tie") == "any":
        orders = [{"iou_tie": "first"}, {"iou_tie": "last"}, *orders * (variant.value("score_tie") == "any")]
        protocols = (
            wrap(variant.protocol, measure_overlaps=partial(shuffle_objects, Random(k)))
            for k in range(SHUFFLES)
        )
        found = [compute_answer(problem, protocol, names) for protocol in protocols]
    found += [compute_answer(problem, variant.set(order), names) for order in orders]
    # Which of an image's tied detections fills a cap, or chooses first, shows only in further orders.
    detections, listed = problem.scene.detections, variant.set({"score_tie": "input"})
    for seed in range(SHUFFLES if len(detections) <= FEW and variant.value("score_tie") == "any" else 0):
        shuffled = Random(seed).sample(detections, len(detections))
        found.append(compute_answer(problem.with_scene(detections=shuffled), listed, names))
    return found


def is_within(actual: Answer, exact: Answer, freedoms: Sequence[Sequence[Answer]], judge: Judge) -> bool:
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
        down, up = sum(map(min, moves)), sum(map(max, moves))
        if not down - judge.tolerance <= value - centre <= up + judge.tolerance:
            return False
    return True
