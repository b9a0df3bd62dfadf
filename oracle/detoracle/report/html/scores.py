"""An evaluation and its explanation as a page."""

from collections.abc import Iterator
from itertools import zip_longest
from operator import attrgetter

from detoracle.grouping import group_by
from detoracle.reference.scene import Id
from detoracle.report.html.drawing import Mark, draw_marks
from detoracle.report.html.layout import Section, write_page
from detoracle.report.html.panels import Panel, write_reason
from detoracle.report.phrases import join_words
from detoracle.report.scenes import describe_size
from detoracle.report.score_charts import build_charts
from detoracle.report.scores import describe_table, write_figures, write_rows
from detoracle.report.text import clip
from detoracle.scoring.tables import WORST, Explanation, name_image
from detoracle.tasks.trace import Traced

CAPTIONS = {"precision_recall": "Precision and recall", "f1": "F1 by score threshold"}


def draw_image(e: Explanation, image: Id, decisions: list[Traced], note: str = "") -> Panel:
    b, marks = e.breakdown, list[Mark]()
    unfound, wanted = set(b.list_unfound(image, decisions)), set(b.wanted[image])
    for d in sorted(decisions, key=lambda d: -d.detection.score):
        detection, took = d.detection, d.object.box if d.object in b.numbers and d.matched else None
        label = f"{clip(e.names[detection.label], 16)} {detection.score:.2g}"
        tip = f"detection {detection.id} {write_reason(d, b.numbers)}"
        marks.append(Mark(detection.box, d.outcome, label, tip, took, detection.shape))
    for obj, number in b.numbers.items():
        if obj.image == image:
            style = "missed" if obj in unfound else "object" if obj in wanted else "flagged"
            name = clip(e.names[obj.label], 16)
            label, tip = ("", f"{name} object {number}") if style == "object" else (name, f"object {number}")
            marks.append(Mark(obj.box, style, label, tip, shape=obj.shape))
    # Only so many boxes are drawn and labelled, so the two kinds of mistake come first, in turns.
    by_style = group_by(marks, attrgetter("style"))
    first = [mark for pair in zip_longest(by_style["FP"], by_style["missed"]) for mark in pair if mark]
    rest = [mark for mark in marks if mark.style not in ("FP", "missed")]
    frame = b.scene.images[image] if e.loaded.in_pixels else None
    return Panel(clip(name_image(b.scene, image), 40), [draw_marks("", first + rest, frame)], note=note)


def draw_part(e: Explanation, part: str) -> Iterator[Panel]:
    for name, chart in build_charts(e, part).items():
        yield Panel(CAPTIONS.get(name, ""), [chart])
    for image in e.breakdown.worst_images[:WORST] if part == "images" else ():
        note = "{} TP, {} FP, {} FN".format(*map(len, e.breakdown.outcomes[image]))
        yield draw_image(e, image, e.breakdown.list_confident(image), note)
    for image in dict.fromkeys(q.image for q in e.questions) if part == "why" else ():
        yield draw_image(e, image, e.breakdown.by_image[image])


def write_html(e: Explanation, title: str) -> str:
    lead = [f"{join_words(describe_size(e.loaded.problem.scene))}.", e.evaluation.read_as]
    figures = write_figures(e)
    sections = [Section("Figures", rows=[*zip(*figures, strict=True)])]
    sections += [
        Section(table.title, [describe_table(e, table)], write_rows(e, table), panels=[*draw_part(e, part)])
        for part, tables in e.parts.items()
        for table in tables
    ]
    return write_page(title, " ".join(figures[0]), [*lead, *e.list_notes()], sections, e.evaluation.signature)
