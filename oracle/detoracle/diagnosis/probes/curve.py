"""Questions about the curve, asked with exact hits and far misses in chosen orders."""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd

from detoracle.departures.neighbours import apply_change
from detoracle.departures.numbers import write_list
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import Observation
from detoracle.diagnosis.probes.question import Bench, Change, Question, combine, list_values
from detoracle.harness.compare import is_close
from detoracle.problem import find_number
from detoracle.reference.curves import Grid

# With 3, 7 or 13 objects, no recall but 1 lies on a grid in use. The ones that tell most come first.
RANKINGS = [
    *((marks, 7) for marks in ("FTFFTTFF", "TFFTTFT", "TTT", "FFT")),
    *((marks, 3) for marks in ("TFT", "T", "F", "TFFF", "FTFTT", "TTT", "TTTF")),
    *(("TTFTFTTF", 13), ("T", 1), ("FT", 1)),
]
LOW_CAPS = [str(cap) for cap in range(1, max(len(marks) for marks, _ in RANKINGS))]  # They cut a ranking.
EPSILONS = [*(f"1e-{k:02}" for k in (6, 7, 5, 8, 4, 9, 3, 10, 12)), repr(2.0**-52)]
MOST_BY_EPSILON = 0.002  # What 1e-3 in both ratios costs, while recall stays short of 1.
FEWEST_POINTS = 3  # A grid of two can imitate a constant.
MOST_POINTS = 2001  # The trapezoids of a grid with 1,001 points count in halves.
MOST_STEPS = 100  # Of a grid whose points are tried one by one. A finer one would need too many objects.


def ask_ranking(bench: Bench, marks: str, objects: int) -> Observation | None:
    shown = marks if len(marks) < 10 else f"of {len(marks)} hits"
    return bench.ask(bench.evidence.layout.rank(marks, objects), f"ranks {shown}, with {objects} to find")


def measure_grids(bench: Bench, hits_alone: list[Observation]) -> list[str]:
    """The grids that fit these answers: at precision 1, AP is a whole number of points over their count."""
    values = [float(value) for seen in hits_alone if (value := find_number(seen.actual.get(bench.name)))]
    tolerance = bench.evidence.run.judge.tolerance
    fits = (
        n
        for n in range(FEWEST_POINTS, MOST_POINTS + 1)
        if all(abs(v * n - round(v * n)) <= tolerance * n for v in values)
    )
    count = next(fits, None) if values else None
    if not count:
        return []
    return [
        f"{count}-point",
        f"{count}-point-no-zero",
        f"{count}-point-no-one",
        f"{count // 2 + 1}-trapezoid",
    ]


def probe_integration(bench: Bench) -> Iterator[Change]:
    answers = {ranking: ask_ranking(bench, *ranking) for ranking in RANKINGS}
    if (seen := answers["F", 3]) and seen.actual.get(bench.name) is None:
        bench.observations.remove(seen)  # What a class without a hit counts as is a question about the mean.
    grids = measure_grids(bench, [seen for (marks, _), seen in answers.items() if seen and "F" not in marks])
    return list_integrations(bench, [*list_values("integration"), *grids])


def list_integrations(bench: Bench, integrations: list[str]) -> Iterator[Change]:
    """The shapes of the curve; the small things that could close the gap of a near one; then other causes."""

    def is_near(variant: Variant, seen: Observation) -> bool:
        return is_close(
            bench.evidence.predict(variant, seen, [bench.name]),
            {bench.name: seen.actual.get(bench.name)},
            MOST_BY_EPSILON + bench.evidence.run.judge.tolerance,
        )

    shapes = [{}, *combine("envelope", "curve_end", "curve_start", integration=integrations)]
    yield from (shape for shape in shapes if len(shape) < 3)
    points = list(combine(curve_points=["11", "21", "scores"]))
    yield from (
        shape | each
        for shape in shapes
        if len(shape) < 2 or "missed-as-hits" in shape.values()
        for each in points
    )
    yield from (shape for shape in shapes if len(shape) == 3)
    variants = ((shape, apply_change(bench.variant, shape)) for shape in shapes)
    # The first six rankings tell most, and each further one costs a run of the oracle for every shape.
    near = [shape for shape, v in variants if v and all(is_near(v, seen) for seen in bench.observations[:6])]
    epsilons = [
        c for c in combine(precision_epsilon=EPSILONS, recall_epsilon=EPSILONS) if len({*c.values()}) == 1
    ]
    small = [*combine(strict_recall_points=["all", "all-but-zero"]), *epsilons]
    yield from sorted((shape | change for shape in near for change in small), key=len)
    yield from (
        change for change in combine(max_dets=LOW_CAPS, integration=integrations) if "max_dets" in change
    )
    yield from combine("mask_overlap")  # Under some formulas an exact hit is none, at most thresholds.


def probe_recall_points(bench: Bench) -> Iterator[Change]:
    """Recalls that equal a point of the grid: a few at first, and each of them if those surprise."""
    integration = bench.variant.protocol.integration
    grid = getattr(integration, "grid", integration)
    lenient = apply_change(bench.variant, {"strict_recall_points": "none"})
    if not (isinstance(grid, Grid) and lenient) or grid.steps > MOST_STEPS:
        return iter(())

    def ask_point(k: int) -> Observation | None:
        objects, hits = (value // gcd(k, grid.steps) for value in (grid.steps, k))
        return ask_ranking(bench, "T" * hits, objects)

    # Among these, each way of rounding a grid in use has a strict point, and one that is not.
    telling = [k * grid.steps // 100 for k in (20, 30, 35, 50, 60, 65, 70, 84) if k * grid.steps % 100 == 0]
    if all(bench.explains(bench.variant, seen) for k in telling if (seen := ask_point(k))):
        return iter(())
    points = {Fraction(k, grid.steps): ask_point(k) for k in range(1, grid.steps + 1)}
    strict = [point for point, seen in points.items() if seen and not bench.explains(lenient, seen)]
    named = list(combine(strict_recall_points=list_values("strict_recall_points")))
    return iter(
        [*named, *combine(recall_epsilon=EPSILONS), *combine(strict_recall_points=[write_list(strict)])]
    )


INTEGRATION = Question("curve", "how it turns a ranking into AP", probe_integration, "integration")
RECALL_POINTS = Question(
    "curve", "what it does at a recall that equals a grid point", probe_recall_points, "integration"
)
