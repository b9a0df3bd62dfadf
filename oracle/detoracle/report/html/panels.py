"""One small problem under several sets of rules, side by side."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, groupby
from math import inf
from typing import Any, NamedTuple

from detoracle.departures.numbers import to_fraction, write_number
from detoracle.departures.setting import Inner, Oracle, list_counted, trace_every_rank, wrap
from detoracle.departures.variant import Variant, evaluate_with
from detoracle.formats.problem import Problem, curve_of
from detoracle.grouping import group_by
from detoracle.reference.beyond.label_maps import LabelMap, paint_maps
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.curves import Curve
from detoracle.reference.scene import Id, Object, Scene
from detoracle.report.charts import Chart, Lines, Series, staircase
from detoracle.report.html.drawing import MOST_LABELS, Drawing, Mark, drawn
from detoracle.report.phrases import listing, number
from detoracle.report.text import clipped
from detoracle.scoring.breakdown import beyond_matching, object_numbers
from detoracle.suite.answers import Prepared, answer, numbered, prepared
from detoracle.suite.derivation import REASONS
from detoracle.suite.trace import Trace, Traced, trace

MOST_IMAGES, MOST_ROWS, MOST_TO_SEARCH = 3, 16, 1000


class Panel(NamedTuple):
    caption: str
    pictures: Sequence[Drawing | Chart] = ()
    rows: Sequence[Sequence[str]] = ()  # The first is the header.
    note: str = ""


class Pass(NamedTuple):
    """One matching of a scene: at one IoU threshold, in one size range."""

    job: Prepared
    threshold: Fraction
    size: str
    trace: Trace

    def facts(self) -> set[tuple[object, ...]]:
        """Each starts with the class, and then the detection or None."""
        return {(d.detection.label, d.detection.id, d.outcome) for d in self.trace.decisions} | {
            (label, None, curve.objects, *list_counted(curve)) for label, curve in self.trace.curves.items()
        }


def job_for(problem: Problem, variant: Variant, size: str) -> Prepared:
    """The input and protocol for this size range, since some settings rewrite each range apart."""
    jobs = []

    def note_job(inner: Inner, oracle: Oracle, scene: Scene, *rest: Any) -> Any:
        if oracle.figures:
            jobs.append(Prepared(scene, oracle, -inf))
        return inner(oracle, scene, *rest)

    if problem.task == "evaluate" and beyond_matching(variant):
        names = [name for name, figure in variant.protocol.figures.items() if figure.size == size][:1]
        evaluate_with(wrap(variant.protocol, split_classes=note_job), numbered(problem.scene), names, -inf)
    return jobs[0] if len(jobs) == 1 else prepared(problem, variant)


def pass_at(job: Prepared, threshold: Fraction, size: str) -> Pass:
    """The nearest that these rules have."""
    threshold = min(job.protocol.iou_thresholds, key=lambda own: abs(own - threshold))
    size = size if size in job.protocol.size_ranges else "all"
    return Pass(job, threshold, size, trace(job.scene, job.protocol, threshold, size))


def candidate_passes(problem: Problem, variants: Sequence[Variant]) -> Iterator[list[Pass]]:
    for size in prepared(problem, variants[0]).protocol.size_ranges:
        jobs = [job_for(problem, each, size) for each in variants]
        for threshold in sorted({t for job in jobs for t in job.protocol.iou_thresholds})[:20]:
            yield [pass_at(job, threshold, size) for job in jobs]


def telling_passes(problem: Problem, variants: Sequence[Variant]) -> list[Pass]:
    """Where the rules first part ways; failing that, at the lowest threshold."""
    first = next(candidates := candidate_passes(problem, variants))
    searched = chain([first], candidates) if len(variants) > 1 and problem.size() <= MOST_TO_SEARCH else []
    return next((passes for passes in searched if passes[0].facts() != passes[-1].facts()), first)


def marks(given: Scene, one: Pass, image: Id, striking: set[object]) -> list[Mark]:
    scene, protocol = one.job.scene, one.job.protocol
    numbers = object_numbers(given, scene)
    ignored = protocol.find_ignored(scene.objects, protocol.find_outside(scene.objects)[one.size])
    found = {d.object for d in one.trace.decisions if d.matched}
    decided = {d.detection.id: d for d in one.trace.decisions}

    def of(label: Id) -> str:
        return f" {clipped(scene.classes.get(label, ''), 14)}" if len(given.classes) > 1 else ""

    def object_mark(obj: Object) -> Mark:
        kind = "crowd" if obj.crowd else "difficult" if obj.difficult else "object"
        style = "flagged" if obj in ignored else "object" if obj in found else "missed"
        return Mark(obj.box, style, f"{kind} {numbers[obj]}{of(obj.label)}", shape=obj.shape)

    def detection_mark(k: int) -> Mark:
        if (decision := decided.get(k)) is None:
            return Mark(given.detections[k].box, "capped", f"det {k}: dropped")
        detection, took = (
            decision.detection,
            decision.object.box if decision.object in numbers and decision.matched else None,
        )
        label, tip = f"det {k}{of(detection.label)}: {decision.outcome}", why(decision, numbers)
        if len(here) > MOST_LABELS and k not in striking and not took:
            label, tip = "", f"{label} {tip}"
        return Mark(detection.box, decision.outcome, label, tip, took, detection.shape)

    here = [k for k, detection in enumerate(given.detections) if detection.image == image]
    return [
        *(detection_mark(k) for k in here if k in striking),
        *(object_mark(obj) for obj in numbers if obj.image == image),
        *(detection_mark(k) for k in here if k not in striking),
    ]


def why(decision: Traced, numbers: Mapping[Object, int]) -> str:
    obj = numbers.get(decision.object, "?") if decision.object else ""
    overlap = decision.overlap if decision.overlap.denominator < 1000 else number(decision.overlap)
    return f"{REASONS[decision.rule].format(obj=obj, overlap=overlap)} ({decision.rule})"


def rank_rows(given: Scene, one: Pass, label: Id) -> list[list[str]]:
    """A long run of one fate takes one row."""
    numbers = object_numbers(given, one.job.scene)
    ranked = enumerate((d for d in one.trace.decisions if d.detection.label == label), 1)
    rows = []
    for _, run in groupby(ranked, key=lambda pair: (pair[1].outcome, pair[1].rule)):
        alike = list(run)
        for rank, d in alike if len(alike) <= 4 else alike[:1]:
            rows.append(
                [str(rank), str(d.detection.id), write_number(d.detection.score), d.outcome, why(d, numbers)]
            )
        if len(alike) > 4:
            rows.append([f"{alike[1][0]}\N{EN DASH}{alike[-1][0]}", "", "", alike[0][1].outcome, "likewise"])
    cut = [["…", "", "", "", "and so on"]] * (len(rows) > MOST_ROWS)
    return [["Rank", "Det", "Score", "Outcome", "Why"], *rows[:MOST_ROWS], *cut] if rows else []


def curve_panel(title: str, curves: Mapping[str, tuple[Curve | None, Variant]]) -> Iterator[Panel]:
    series = [
        Series(
            f"{name}: AP {number(to_fraction(variant.protocol.integrate(curve)))}",
            staircase(curve),
            [
                (float(recall), float(precision))
                for recall, precision in [*zip(*trace_every_rank(curve), strict=True)][:200]
            ],
        )
        if curve and curve.objects
        else Series(f"{name}: nothing to find", [])
        for name, (curve, variant) in curves.items()
    ]
    if any(each.dots for each in series):
        yield Panel("Each rank, and the envelope", [Lines(title, "Recall", "Precision", series)])


def matching_panels(problem: Problem, variants: Mapping[str, Variant]) -> Iterator[Panel]:
    given = problem.scene
    passes = telling_passes(problem, [*variants.values()])
    differences = passes[0].facts() ^ passes[-1].facts()
    labels, striking = ({fact[k] for fact in differences} for k in (0, 1))
    used = [thing.label for side in (given.detections, given.objects) for thing in side]
    label = next((label for label in used if label in labels), next(iter(used), 0))
    first = [d.image for k, d in enumerate(given.detections) if k in striking]
    images = [
        *dict.fromkeys([*first, *(t.image for side in (given.objects, given.detections) for t in side)])
    ]
    name = clipped(given.classes.get(label, ""), 30) if len(given.classes) > 1 else ""
    for (caption, each), one in zip(variants.items(), passes, strict=True):
        drawings = [
            drawn(f"Image {image}" * (len(images) > 1), marks(given, one, image, striking))
            for image in images[:MOST_IMAGES]
        ]
        beyond = [] if differences else beyond_matching(each)
        notes = {
            f"At IoU {write_number(one.threshold)}"
            + f", {one.size} objects" * (one.size != "all")
            + ".": True,
            f"Ranks of {name}.": name,
            f"{MOST_IMAGES} of {len(images):,} images.": len(images) > MOST_IMAGES,
            f"One matching may not show {listing(beyond)}.": beyond,
        }
        note = " ".join(text for text, holds in notes.items() if holds)
        yield Panel(caption, drawings, rank_rows(given, one, label), note)
    if problem.task == "evaluate":
        curves = [one.trace.curves.get(label) for one in passes]
        yield from curve_panel(name, {n: (c, variants[n]) for n, c in zip(variants, curves, strict=True)})


def overlap_panel(problem: Problem, caption: str, variant: Variant) -> Panel:
    scene, overlaps = prepared(problem, variant).scene, answer(problem, variant)["iou"]
    boxes = [Mark(obj.box, "object", f"a {k}") for k, obj in enumerate(scene.objects)]
    boxes += [Mark(detection.box, "box", f"b {k}") for k, detection in enumerate(scene.detections)]
    rows = [[str(i), str(j), number(v)] for i, row in enumerate(overlaps) for j, v in enumerate(row)]
    return Panel(
        caption,
        [drawn("", boxes)],
        [["a", "b", variant.value("iou_variant").upper().replace("IOU", "IoU")], *rows[:MOST_ROWS]],
    )


def nms_panel(problem: Problem, caption: str, variant: Variant) -> Panel:
    scene, result = problem.scene, answer(problem, variant)
    lowered = result.get("scores")
    kept = set(result["kept"]) if lowered is None else {k for k, score in enumerate(lowered) if score}
    boxes, rows = [], [["Box", "Class", "Score", "Outcome"]]
    for k, detection in sorted(enumerate(scene.detections), key=lambda pair: -pair[1].score):
        fate = "dropped" if k not in kept else f"kept at {lowered[k]:.4g}" if lowered else "kept"
        boxes.append(Mark(detection.box, "box" if k in kept else "capped", f"box {k}: {fate}"))
        rows.append([str(k), scene.classes[detection.label], write_number(detection.score), fate])
    return Panel(caption, [drawn("", boxes)], rows[: MOST_ROWS + 1])


def map_marks(given: Scene, columns: LabelMap, truth: LabelMap) -> list[Mark]:
    """One mark for each class's pixels. Predicted ones are apart by whether they are right."""

    def style(label: Id | None, true: Id | None) -> str:
        if columns is truth:
            return "flagged" if true is None else "object"
        return "ignored" if true is None else "TP" if label == true else "FP"

    runs = []
    for x, pair in enumerate(zip(columns, truth, strict=True)):
        for key, alike in groupby(enumerate(zip(*pair, strict=True)), lambda p: (p[1][0], style(*p[1]))):
            rows = [y for y, _ in alike]
            runs.append((key, (x, rows[0], rows[-1] + 1)))
    masks = {key: Mask.of(run for _, run in own) for key, own in group_by(runs, lambda run: run[0]).items()}
    names = dict([(None, "ignored"), *given.classes.items()])
    return [
        Mark(m.bounds, kind, clipped(names[c], 14), f"{m.area} pixels", shape=m)
        for (c, kind), m in masks.items()
    ]


def map_panels(problem: Problem, variants: Mapping[str, Variant]) -> Iterator[Panel]:
    scene = problem.scene
    shown = [*paint_maps(scene).items()][:MOST_IMAGES]
    for side, caption in enumerate(("True maps", "Predicted maps")):
        yield Panel(
            caption, [drawn(f"Image {i}", map_marks(scene, pair[side], pair[0])) for i, pair in shown]
        )
    for caption, each in variants.items():
        ious = [*answer(problem, each)["per_class"].items()][:MOST_ROWS]
        yield Panel(caption, [], [["Class", "IoU"], *([scene.classes[c], number(v)] for c, v in ious)])


def panels(problem: Problem, variants: Mapping[str, Variant]) -> list[Panel]:
    """`variants` are by caption."""
    if problem.form == "maps":
        return [*map_panels(problem, variants)]
    if problem.task == "ap":
        return [*curve_panel("", {name: (curve_of(problem), each) for name, each in variants.items()})]
    if problem.task in ("iou", "nms"):
        panel = overlap_panel if problem.task == "iou" else nms_panel
        return [panel(problem, caption, each) for caption, each in variants.items()]
    return [*matching_panels(problem, variants)]
