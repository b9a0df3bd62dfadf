"""The charts that go with each part of an explanation."""

from bisect import bisect_left
from collections.abc import Callable
from statistics import fmean

from detoracle.reference.scene import Id
from detoracle.report.charts import COLOURS, Bars, Chart, Lines, Matrix, Point, Series, trace_staircase
from detoracle.report.text import clip
from detoracle.scoring.tables import Explanation

STEPS = [k / 200 for k in range(201)]
MOST_CURVES, MOST_IN_MATRIX = 80, 20
FARTHEST = 1e300  # An axis any longer would overflow.


def write_iou(e: Explanation) -> str:
    return f"IoU {float(e.breakdown.iou_threshold):g}"


def sample_steps(stairs: list[Point]) -> list[Point]:
    recalls = [recall for recall, _ in stairs]
    return [(r, stairs[min(bisect_left(recalls, r), len(stairs) - 1)][1]) for r in STEPS]


def chart_curves(e: Explanation) -> Lines:
    curves = sorted(e.breakdown.trace.curves.items(), key=lambda pair: -pair[1].objects)
    stairs = {label: trace_staircase(curve) for label, curve in curves if curve.objects}
    samples = {label: sample_steps(corners) for label, corners in stairs.items()}
    faint, shown = len(stairs) >= len(COLOURS), [*stairs][:MOST_CURVES]
    series = [Series(clip(e.names[c], 40), min(stairs[c], samples[c], key=len), (), faint) for c in shown]
    if len(stairs) > 1:
        mean = [(r, fmean(points[k][1] for points in samples.values())) for k, r in enumerate(STEPS)]
        series.insert(0, Series(f"mean of {len(stairs):,} classes", mean))
    most = f"; the {MOST_CURVES} commonest classes" if len(stairs) > MOST_CURVES else ""
    return Lines(f"Envelopes at {write_iou(e)}{most}", "Recall", "Precision", series)


def chart_f1(e: Explanation) -> Lines:
    sweep = e.breakdown.sweep
    ends = [0.0, 1.0, *(end for s in (sweep.true_scores, sweep.false_scores) for end in (*s[:1], *s[-1:]))]
    low, high = max(min(ends), -FARTHEST), min(max(ends), FARTHEST)
    best = [sweep.best] if sweep.best is not None and low <= sweep.best <= high else []
    thresholds = sorted([*best, *(low + (high - low) * step for step in STEPS)])
    figures = {threshold: sweep.compute_figures(threshold) for threshold in thresholds}
    series = []
    for name in ("F1", "precision", "recall"):
        points = [(s, float(value)) for s, row in figures.items() if (value := row[name]) is not None]
        series.append(Series(name, points, [p for p in points if name == "F1" and p[0] in best]))
    title = f"Over all classes, at {write_iou(e)}"
    return Lines(title, "Score threshold", "F1, precision, recall", series, (low, high))


def chart_confusion(e: Explanation) -> Matrix:
    """The matrix of the classes with the most mistakes. The others share a row and a column."""
    cells, mistakes = e.breakdown.confusion, dict.fromkeys(e.breakdown.scene.classes, 0)
    for (actual, said), count in cells.items():
        for label in (actual, said):
            if label is not None and actual != said:
                mistakes[label] += count
    worst = set(sorted(mistakes, key=lambda label: -mistakes[label])[:MOST_IN_MATRIX])
    labels = [label for label in mistakes if label in worst]
    rest = [f"({len(mistakes) - len(labels):,} more)"] if len(mistakes) > len(labels) else []
    names = [*(e.names[label] for label in labels), *rest, e.names[None]]
    place: dict[Id | None, int] = {label: k for k, label in enumerate(labels)}
    place[None] = len(names) - 1
    counts = [[0] * len(names) for _ in names]
    for (actual, said), count in cells.items():
        counts[place.get(actual, len(labels))][place.get(said, len(labels))] += count
    least = e.write_score(e.breakdown.score_threshold)
    title = f"At {write_iou(e)} and scores from {least}; shaded by share of the row"
    return Matrix(title, "Predicted", "Actual", names, counts)


def chart_errors(e: Explanation) -> Bars:
    bars = [
        (str(cause), float(cost or 0), f"{'undefined' if cost is None else f'{float(cost):.4f}'} ({count:,})")
        for cause, count, _, cost in e.parts["errors"][0].rows
    ]
    return Bars(f"AP lost at {write_iou(e)} (number of errors)", bars)


CHARTS: dict[str, dict[str, Callable[[Explanation], Chart]]] = {
    "errors": {"errors": chart_errors},
    "f1": {"precision_recall": chart_curves, "f1": chart_f1},
    "confusion": {"confusion": chart_confusion},
}


def build_charts(e: Explanation, *parts: str) -> dict[str, Chart]:
    return {name: chart(e) for part in parts for name, chart in CHARTS.get(part, {}).items()}
