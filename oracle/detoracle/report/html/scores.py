"""An evaluation and its explanation as a page."""

from collections.abc import Iterator
from itertools import zip_longest
from operator import attrgetter

from detoracle.grouping import group_by
from detoracle.reference.scene import Id
from detoracle.report.html.drawing import Mark, draw_marks
from detoracle.report.html.layout import Section, page
from detoracle.report.html.panels import Panel, write_reason
from detoracle.report.phrases import listing
from detoracle.report.scenes import describe_size
from detoracle.report.score_charts import charts
from detoracle.report.scores import figure_rows, remarks, text_rows
from detoracle.report.text import clipped
from detoracle.scoring.tables import WORST, Explanation, image_name
from detoracle.tasks.trace import Traced

CAPTIONS = {"precision_recall": "Precision and recall", "f1": "F1 by score threshold"}


def picture(e: Explanation, image: Id, decisions: list[Traced], note: str = "") -> Panel:
    b, marks = e.breakdown, list[Mark]()
    unfound, wanted = set(b.unfound(image, decisions)), set(b.wanted[image])
    for d in sorted(decisions, key=lambda d: -d.detection.score):
        detection, took = d.detection, d.object.box if d.object in b.numbers and d.matched else None
        label = f"{clipped(e.names[detection.label], 16)} {detection.score:.2g}"
        marks.append(
            Mark(
                detection.box,
                d.outcome,
                label,
                f"detection {detection.id} {write_reason(d, b.numbers)}",
                took,
                detection.shape,
            )
        )
    for obj, number in b.numbers.items():
        if obj.image == image:
            style = "missed" if obj in unfound else "object" if obj in wanted else "flagged"
            name = clipped(e.names[obj.label], 16)
            label, tip = ("", f"{name} object {number}") if style == "object" else (name, f"object {number}")
            marks.append(Mark(obj.box, style, label, tip, shape=obj.shape))
    # Only so many boxes are drawn and labelled, so the two kinds of mistake come first, in turns.
    by_style = group_by(marks, attrgetter("style"))
    first = [mark for pair in zip_longest(by_style["FP"], by_style["missed"]) for mark in pair if mark]
    rest = [mark for mark in marks if mark.style not in ("FP", "missed")]
    frame = b.scene.images[image] if e.loaded.in_pixels else None
    return Panel(clipped(image_name(b.scene, image), 40), [draw_marks("", first + rest, frame)], note=note)


def panels(e: Explanation, part: str) -> Iterator[Panel]:
    for name, chart in charts(e, part).items():
        yield Panel(CAPTIONS.get(name, ""), [chart])
    for image in e.breakdown.worst_images[:WORST] if part == "images" else ():
        note = "{} TP, {} FP, {} FN".format(*e.breakdown.outcomes[image].tally())
        yield picture(e, image, e.breakdown.confident(image), note)
    for image in dict.fromkeys(q.image for q in e.questions) if part == "why" else ():
        yield picture(e, image, e.breakdown.by_image[image])


def scores_html(e: Explanation, title: str) -> str:
    lead = [f"{listing(describe_size(e.loaded.problem.scene))}.", e.evaluation.read_as]
    figures = figure_rows(e.evaluation)
    sections = [Section("Figures", rows=[*zip(*figures, strict=True)])]
    sections += [
        Section(table.title, remarks(table), text_rows(table), panels=[*panels(e, part)])
        for part, tables in e.parts.items()
        for table in tables
    ]
    return page(title, " ".join(figures[0]), [*lead, *e.evaluation.notes], sections, e.evaluation.signature)
