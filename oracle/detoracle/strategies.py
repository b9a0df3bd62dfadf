"""Hypothesis strategies for your own property tests. docs/generate.md has examples.

They give plain lists and dicts, with boxes as x1, y1, x2, y2 outside COCO's documents. No input is a hazard
or turns on a decision that is too close to call, so a right float implementation agrees with the oracle.
"""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

from hypothesis import strategies as st

from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.formats.export import Documents, documents
from detoracle.formats.forms import in_form
from detoracle.formats.problem import Problem
from detoracle.harness.trials import free_choices
from detoracle.suite.answers import answer
from detoracle.suite.drawing import draw_problem, vary_problem
from detoracle.suite.features import checked_features, has_any, unordered
from detoracle.suite.plan import THRESHOLDS, is_fair

__all__ = ["boxes", "nms_inputs", "scenes"]

Corners = list[float]


def boxes(size: int = 64, *, fractions: bool = False, empty: bool = False) -> st.SearchStrategy[Corners]:
    """A box inside a square of this size. A small square makes boxes overlap, touch and coincide often.

    With `fractions`, corners are multiples of 1/8, which floats hold exactly. With `empty`, a side may be 0.
    """
    if not (isinstance(size, int) and 1 <= size <= 2**16):
        raise InputError("size must be a whole number from 1 to 65536.")
    steps = 8 if fractions else 1
    span = st.lists(st.integers(0, size * steps), min_size=2, max_size=2, unique=not empty).map(sorted)
    return st.builds(lambda xs, ys: [v / steps for v in (xs[0], ys[0], xs[1], ys[1])], span, span)


def nms_inputs(
    max_boxes: int = 12, *, classes: int = 1, ties: bool = False
) -> st.SearchStrategy[dict[str, Any]]:
    """The arguments of `detoracle.nms` by name: `boxes`, `scores` and `iou_threshold`.

    With several `classes` there are `labels` too. With `ties`, scores may be equal, and then more than one
    answer is right.
    """
    if not (1 <= max_boxes <= 1000 and classes >= 1):
        raise InputError("max_boxes must be from 1 to 1000, and classes at least 1.")
    levels = 4 if ties else 1024
    row = st.tuples(boxes(8), st.integers(1, levels).map(lambda k: k / levels), st.integers(0, classes - 1))
    rows = st.lists(row, min_size=1, max_size=max_boxes, unique_by=None if ties else lambda row: row[1])

    def named(rows: list[tuple[Corners, float, int]], threshold: str) -> dict[str, Any]:
        names = ("boxes", "scores", "labels")[: 2 + (classes > 1)]
        columns = {name: [row[k] for row in rows] for k, name in enumerate(names)}
        return columns | {"iou_threshold": float(threshold)}

    return st.builds(named, rows, st.sampled_from(THRESHOLDS["nms"]))


def scenes(
    protocol: str = "coco",
    *,
    settings: Iterable[str] = (),
    without: Iterable[str] = (),
    extremes: bool = False,
) -> st.SearchStrategy[Documents]:
    """COCO's two documents, `(gt, dt)`, from the scene builders of `check`.

    `settings` and `without` are as on the command line. With `extremes`, ids, scores and coordinates may be
    very large, very small or negative. What the protocol leaves free never decides a figure.
    """
    variant = Variant.parse(protocol, [settings] if isinstance(settings, str) else settings)
    if variant.protocol.geometry == "maps":
        raise InputError(f"COCO's documents cannot carry {variant.base}.")
    features = checked_features(without)
    others = [choice for choice in free_choices(variant, "evaluate") if choice != variant]

    def is_usable(problem: Problem) -> bool:
        if problem.form != variant.protocol.geometry:
            return False
        if has_any(problem, features) or unordered(problem.scene, variant) or not is_fair(problem, variant):
            return False
        return all(answer(problem, each, ["AP"]) == answer(problem, variant, ["AP"]) for each in others)

    def drawn(rng: Random) -> Problem:
        problem = draw_problem("evaluate", rng, variant.protocol)
        problem = vary_problem(problem, rng) if extremes else problem
        return in_form(problem, variant.protocol) or replace(problem, form="boxes")

    def usable(rng: Random) -> Problem:
        """One that will not do is drawn again outside Hypothesis, which allows few rejections."""
        problem = drawn(rng)
        if is_usable(problem):
            return problem
        spare = Random(rng.randrange(2**32))
        return next(filter(is_usable, iter(lambda: drawn(spare), None)))

    return st.randoms(use_true_random=False).map(usable).map(documents)
