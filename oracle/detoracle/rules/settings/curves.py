"""Settings for the curve and its integration."""

from dataclasses import replace
from fractions import Fraction

from detoracle.reference import curves
from detoracle.reference.curves import Grid
from detoracle.reference.protocols import Protocol
from detoracle.rules.habits import inputs, integrations
from detoracle.rules.habits.integrations import SortedTies, Trapezoids, WithTail, with_strict_points
from detoracle.rules.numbers import fractions, whole, written_list
from detoracle.rules.options import Open, Option, Setting, choose

INTEGRATING = ("evaluate", "ap")


def grid(text: str) -> Option:
    count, _, kind = text.partition("-")
    n = whole(count, 2, 10_001)
    shapes = {
        "point": (range(n), n - 1, "from 0 to 1"),
        "point-no-zero": (range(1, n + 1), n, "that leave out 0"),
        "point-no-one": (range(n), n, "that leave out 1"),
    }
    if kind not in shapes:
        raise ValueError(text)
    points, steps, span = shapes[kind]
    return choose(
        f"AP is the mean at {n} recall points {span}.", integration=integrations.float_grid(points, steps)
    )


def strict_points(protocol: Protocol) -> str:
    grid = protocol.integration
    strict = [Fraction(k, grid.steps) for k in grid.strict] if isinstance(grid, Grid) else []
    return written_list(strict) or "none"


SETTINGS = [
    Setting(
        "integration",
        "P4",
        {
            "non-interpolated": choose(
                "AP is the mean precision at the hits, with no envelope.", integration=curves.non_interpolated
            ),
            "all-point": choose("AP is the area under the envelope.", integration=curves.all_point),
            "11-point": choose("AP is the mean at 11 recall points.", integration=curves.ELEVEN_POINT),
            "40-point": choose(
                "AP is the mean at 40 recall points that leave out 0.", integration=curves.FORTY_POINT
            ),
            "101-point": choose(
                "AP is the mean at 101 recall points.", integration=curves.HUNDRED_AND_ONE_POINT
            ),
            "101-trapezoid": choose(
                "AP is by trapezoids over 101 points, so a perfect result is 0.995.",
                integration=curves.trapezoids_101,
            ),
            "trapezoid": choose(
                "AP is the area under the envelope, from the first detection's recall on.",
                integration=Trapezoids(enveloped=True),
            ),
            "raw-trapezoid": choose(
                "AP is by trapezoids under the raw curve, from the first detection on.",
                integration=Trapezoids(),
            ),
            "raw-trapezoid-from-one": choose(
                "AP is by trapezoids under the raw curve, from precision 1 at recall 0.",
                integration=Trapezoids(start=1),
            ),
            "raw-trapezoid-from-zero": choose(
                "AP is by trapezoids under the raw curve, from precision 0 at recall 0.",
                integration=Trapezoids(start=0),
            ),
        },
        Open(
            "N-point, N-point-no-zero or N-point-no-one",
            str,
            grid,
            (
                "21-point",
                "41-point",
                "51-point",
                "100-point",
                "201-point",
                "1001-point",
                "1000-point",
                "10-point-no-zero",
                "10-point-no-one",
                "100-point-no-zero",
                "100-point-no-one",
            ),
        ),
        tasks=INTEGRATING,
    ),
    Setting(
        "strict_recall_points",
        "P5",
        {
            "none": Option(
                "A recall that equals a grid point reaches it.",
                tune=with_strict_points(lambda grid: frozenset()),
            ),
            "all": Option(
                "Recall must pass a grid point, not just reach it.",
                tune=with_strict_points(lambda grid: frozenset(grid.points)),
            ),
            "all-but-zero": Option(
                "Recall must pass each grid point but 0.",
                tune=with_strict_points(lambda grid: frozenset(grid.points) - {0}),
            ),
            "float32": Option(
                "The recall grid is rounded to float32.",
                tune=with_strict_points(integrations.high_in_float32),
            ),
        },
        Open(
            "recalls such as 0.3,0.6",
            fractions,
            lambda rs: Option(
                f"A recall of exactly {written_list(rs)} misses that grid point.",
                tune=with_strict_points(lambda grid: integrations.positions(rs, grid)),
            ),
            ("0.3",),
            strict_points,
        ),
        tasks=INTEGRATING,
    ),
    Setting(
        "envelope",
        "P3",
        {
            "yes": Option("Each precision is raised to the best at that rank or later."),
            "no": Option(
                "Precision is read with no envelope.", tune=integrations.without_envelope(from_ignored=False)
            ),
            "after-sampling": Option(
                "The envelope is taken over the readings at the recall points, not over the curve.",
                tune=integrations.without_envelope(from_ignored=False, raised=True),
            ),
            "no-with-ignored": Option(
                "Precision is read with no envelope, and is 0 at a leading ignored detection.",
                tune=integrations.without_envelope(from_ignored=True),
            ),
        },
        tasks=INTEGRATING,
    ),
    Setting(
        "curve_end",
        "P6",
        {
            "drop": Option("Recall that is never reached earns nothing."),
            "slope": Option(
                "A line is drawn from the last point down to recall 1.",
                tune=lambda p: replace(p, integration=WithTail(p.integration, level=False)),
            ),
            "left-out": Option(
                "Recall that is never reached is left out of the mean.",
                tune=lambda p: replace(p, integration=integrations.OverReached(p.integration)),
            ),
            "level": Option(
                "The last precision is carried on to recall 1.",
                tune=lambda p: replace(p, integration=WithTail(p.integration, level=True)),
            ),
        },
        tasks=INTEGRATING,
    ),
    Setting(
        "tied_ranks",
        "R2",
        {
            "one-by-one": Option("Tied detections enter the curve one by one."),
            "block": Option(
                "Tied detections enter the curve as one block, as if the misses came first.",
                tune=lambda p: replace(p, integration=SortedTies(p.integration, hits_first=False)),
            ),
            "hits-first": Option(
                "Of tied detections, the hits enter the curve first.",
                tune=lambda p: replace(p, integration=SortedTies(p.integration, hits_first=True)),
            ),
        },
    ),
    Setting(
        "score_compare",
        "P1",
        {
            "inclusive": Option("A score at the score threshold counts."),
            "strict": Option("A score must pass the score threshold.", rewrite=inputs.past_score_threshold),
        },
        tasks=("evaluate", "nms"),
    ),
]
