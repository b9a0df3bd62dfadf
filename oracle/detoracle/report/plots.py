"""Charts as image files."""

import warnings
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import cycle, product
from textwrap import fill
from typing import Any

from matplotlib import rc_context, style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from detoracle.report.charts import COLOURS, Bars, Chart, Lines, Matrix
from detoracle.report.text import clip, one_line, printable


def clip_label(text: str, most: int = 40) -> str:
    return clip(one_line(text), most)


def draw_lines(axes: Axes, chart: Lines) -> None:
    colours, legend = cycle(COLOURS), dict[Artist, str]()
    for series in chart.series:
        colour, width, layer = ("#b5bec9", 0.6, 2) if series.faint else (next(colours), 1.8, 3)
        xs, ys = ([point[k] for point in series.points] for k in (0, 1))
        (line,) = axes.plot(xs, ys, color=colour, linewidth=width, zorder=layer, clip_on=False)
        for x, y in series.dots:
            axes.plot(x, y, "o", color=colour, clip_on=False)
        legend |= {} if series.faint else {line: clip_label(series.name)}
    axes.set(xlim=chart.x_range, ylim=(0, 1), xlabel=chart.x_label, ylabel=chart.y_label)
    axes.grid(color="#e1e6eb")
    if legend:
        axes.legend([*legend], [*legend.values()], loc="upper left", bbox_to_anchor=(1.02, 1), frameon=False)


def draw_bars(axes: Axes, chart: Bars) -> None:
    names, lengths, texts = zip(*chart.bars, strict=True)
    lengths = tuple(max(length, 0) for length in lengths)
    axes.bar_label(axes.barh(names, lengths, color=COLOURS[0]), texts, padding=4)
    axes.set_xlim(0, max(lengths) * 1.3 or 1)
    axes.invert_yaxis()


def draw_matrix(axes: Axes, chart: Matrix) -> None:
    names = [clip_label(name, 24) for name in chart.names]
    shades, places = chart.shades(), range(len(names))
    axes.imshow(shades, cmap="Blues", vmin=0, vmax=1)
    axes.set_xticks(places, names, rotation=60, ha="right", rotation_mode="anchor")
    axes.set_yticks(places, names)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    size = 7 if len(names) > 9 else 10
    for i, j in product(places, places):
        if count := chart.counts[i][j]:
            colour = "white" if shades[i][j] > 0.6 else "black"
            axes.text(j, i, str(count), ha="center", va="center", color=colour, size=size)


def draw_figure(chart: Chart, signature: str) -> Figure:
    side = 4.8 + 0.27 * len(chart.names) if isinstance(chart, Matrix) else 0
    figure = Figure(figsize=(side + 1, side) if side else (8, 5), layout="constrained")
    draw: Any = {Lines: draw_lines, Bars: draw_bars, Matrix: draw_matrix}[type(chart)]
    draw(figure.subplots(), chart)
    figure.suptitle(chart.title, size=11)
    figure.supxlabel(fill(clip_label(signature, 400), 100), size=7, color="#586574")
    return figure


def write_plot_files(charts: Mapping[str, Chart], signature: str) -> Iterator[tuple[str, bytes]]:
    """Each chart as PNG, and as SVG, whose text stays text and so shows in any script."""
    plain: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "detoracle"}
    for name, chart in charts.items():
        for kind, undated in (("png", {}), ("svg", {"Date": None})):
            file = BytesIO()
            with style.context("default"), rc_context(plain), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
                metadata = {"Description": printable(signature), **undated}
                draw_figure(chart, signature).savefig(file, format=kind, dpi=130, metadata=metadata)
            yield f"{name}.{kind}", file.getvalue()
