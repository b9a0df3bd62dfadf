"""Hypothesis strategies for your own property tests. docs/generate.md has examples.

They give plain lists and dicts, with boxes as x1, y1, x2, y2 outside COCO's documents. No input is a hazard
or turns on a decision that is too close to call, so a right float implementation agrees with the oracle.
"""

from collections.abc import Iterable
from random import Random
from typing import Any

from hypothesis import strategies as st

from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.formats.export import Documents, make_documents
from detoracle.geometry import find_geometry
from detoracle.problem import Problem, Skipped
from detoracle.suite.admission import admit_problem, keep_if_fair
from detoracle.suite.drawing import draw_problem, vary_problem
from detoracle.suite.features import parse_features
from detoracle.tasks import EVALUATE, list_free_choices
from detoracle.tasks.nms import Nms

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

    def name_inputs(rows: list[tuple[Corners, float, int]], threshold: str) -> dict[str, Any]:
        names = ("boxes", "scores", "labels") if classes > 1 else ("boxes", "scores")
        columns = {name: [row[k] for row in rows] for k, name in enumerate(names)}
        return columns | {"iou_threshold": float(threshold)}

    return st.builds(name_inputs, rows, st.sampled_from(Nms.thresholds))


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
    if find_geometry(variant.protocol).own_inputs:
        raise InputError(f"COCO's documents cannot carry {variant.base}.")
    features, choices = parse_features(without), list_free_choices(variant, EVALUATE.name)

    def try_problem(rng: Random) -> Problem | Skipped:
        problem = draw_problem(EVALUATE.name, rng, variant.protocol)
        admitted = admit_problem(vary_problem(problem, rng) if extremes else problem, variant, features)
        return admitted and keep_if_fair(admitted, variant, choices)

    def draw_usable(rng: Random) -> Problem:
        """A problem that may be used. Further tries are outside Hypothesis, which allows few rejections."""
        if problem := try_problem(rng):
            return problem
        spare = Random(rng.randrange(2**32))
        while not (problem := try_problem(spare)):
            pass
        return problem

    return st.randoms(use_true_random=False).map(draw_usable).map(make_documents)
