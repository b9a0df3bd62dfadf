"""One small problem under several variants, side by side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, groupby
from math import degrees, inf
from typing import Any, NamedTuple

from detoracle.departures.numbers import to_fraction, write_number
from detoracle.departures.setting import Inner, Oracle, list_counted, trace_every_rank, wrap
from detoracle.departures.variant import Variant, evaluate_with
from detoracle.grouping import group_by
from detoracle.problem import Problem, Thing, find_curve, find_table, list_things
from detoracle.reference.beyond.kitti import NOWHERE
from detoracle.reference.beyond.label_maps import LabelMap, paint_maps
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.curves import Curve
from detoracle.reference.scene import Id, Object, Scene
from detoracle.report.charts import Chart, Lines, Series, trace_staircase
from detoracle.report.html.drawing import MOST_LABELS, Drawing, Mark, draw_marks
from detoracle.report.phrases import join_words, number
from detoracle.report.text import clip
from detoracle.scoring.breakdown import list_untraced, number_objects
from detoracle.tasks import TASKS, compute_answer, derivation, find_task, prepare_problem
from detoracle.tasks.ap import Ap
from detoracle.tasks.evaluate import Evaluate, EvaluateMaps
from detoracle.tasks.iou import Iou, IouVariant, find_iou
from detoracle.tasks.kitti import EvaluateKitti
from detoracle.tasks.matching import Matching
from detoracle.tasks.nms import Nms, SoftNms, find_nms
from detoracle.tasks.trace import Prepared, Trace, Traced, number_detections, trace_scene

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
        """Its outcomes and curves. Each starts with the class, and then the detection or None."""
        return {(d.detection.label, d.detection.id, d.outcome) for d in self.trace.decisions} | {
            (label, None, curve.objects, *list_counted(curve)) for label, curve in self.trace.curves.items()
        }


def prepare_size(problem: Problem, variant: Variant, size: str) -> Prepared:
    """The input and protocol for this size range, since some settings rewrite each range apart."""
    jobs = []

    def note_job(inner: Inner, oracle: Oracle, scene: Scene, *rest: Any) -> Any:
        if oracle.figures:
            jobs.append(Prepared(scene, oracle, -inf))
        return inner(oracle, scene, *rest)

    if TASKS[problem.task].is_data_set and list_untraced(variant):
        names = [name for name, figure in variant.protocol.figures.items() if figure.size == size][:1]
        evaluate_with(
            wrap(variant.protocol, split_classes=note_job), number_detections(problem.scene), names, -inf
        )
    return jobs[0] if len(jobs) == 1 else prepare_problem(problem, variant)


def match_at(job: Prepared, threshold: Fraction, size: str) -> Pass:
    """The matching at the nearest threshold and size range that this oracle has."""
    threshold = min(job.protocol.iou_thresholds, key=lambda own: abs(own - threshold))
    size = size if size in job.protocol.size_ranges else "all"
    return Pass(job, threshold, size, trace_scene(job.scene, job.protocol, threshold, size))


def list_passes(problem: Problem, variants: Sequence[Variant]) -> Iterator[list[Pass]]:
    for size in prepare_problem(problem, variants[0]).protocol.size_ranges:
        jobs = [prepare_size(problem, each, size) for each in variants]
        for threshold in sorted({t for job in jobs for t in job.protocol.iou_thresholds})[:20]:
            yield [match_at(job, threshold, size) for job in jobs]


def find_differing_passes(problem: Problem, variants: Sequence[Variant]) -> list[Pass]:
    """The matchings in which the variants first differ; failing that, those at the lowest threshold."""
    first = next(candidates := list_passes(problem, variants))
    searched = chain([first], candidates) if len(variants) > 1 and problem.size() <= MOST_TO_SEARCH else []
    return next((passes for passes in searched if passes[0].facts() != passes[-1].facts()), first)


def mark_image(given: Scene, one: Pass, image: Id, differing: set[object]) -> list[Mark]:
    """One image's boxes, first the detections in `differing`, on whose outcome the variants disagree."""
    scene, protocol = one.job.scene, one.job.protocol
    numbers = number_objects(given, scene)
    ignored = protocol.find_ignored(scene.objects, protocol.find_outside(scene.objects)[one.size])
    found = {d.object for d in one.trace.decisions if d.matched}
    decided = {d.detection.id: d for d in one.trace.decisions}

    def name_class(label: Id) -> str:
        return f" {clip(scene.classes.get(label, ''), 14)}" if len(given.classes) > 1 else ""

    def mark_object(obj: Object) -> Mark:
        kind = "crowd" if obj.crowd else "difficult" if obj.difficult else "object"
        style = "flagged" if obj in ignored else "object" if obj in found else "missed"
        return Mark(obj.box, style, f"{kind} {numbers[obj]}{name_class(obj.label)}", shape=obj.shape)

    def mark_detection(k: int) -> Mark:
        if (decision := decided.get(k)) is None:
            return Mark(
                given.detections[k].box, "capped", f"det {k}: dropped", shape=given.detections[k].shape
            )
        detection, took = (
            decision.detection,
            decision.object.box if decision.object in numbers and decision.matched else None,
        )
        label, tip = (
            f"det {k}{name_class(detection.label)}: {decision.outcome}",
            write_reason(decision, numbers),
        )
        if len(here) > MOST_LABELS and k not in differing and not took:
            label, tip = "", f"{label} {tip}"
        return Mark(detection.box, decision.outcome, label, tip, took, detection.shape)

    here = [k for k, detection in enumerate(given.detections) if detection.image == image]
    return [
        *(mark_detection(k) for k in here if k in differing),
        *(mark_object(obj) for obj in numbers if obj.image == image),
        *(mark_detection(k) for k in here if k not in differing),
    ]


def write_reason(decision: Traced, numbers: Mapping[Object, int]) -> str:
    overlap = decision.overlap if decision.overlap.denominator < 1000 else number(decision.overlap)
    return derivation.write_reason(decision, numbers, overlap)


def tabulate_ranks(given: Scene, one: Pass, label: Id) -> list[list[str]]:
    """The table of one class's ranks. A long run of one outcome takes one row."""
    numbers = number_objects(given, one.job.scene)
    ranked = enumerate((d for d in one.trace.decisions if d.detection.label == label), 1)
    rows = []
    for shown, rest in derivation.fold_runs(ranked, lambda pair: (pair[1].outcome, pair[1].rule)):
        for rank, d in shown:
            score = write_number(d.detection.score)
            rows.append([str(rank), str(d.detection.id), score, d.outcome, write_reason(d, numbers)])
        if rest:
            rows.append([f"{rest[0][0]}\N{EN DASH}{rest[-1][0]}", "", "", rest[0][1].outcome, "likewise"])
    cut = [["…", "", "", "", "and so on"]] if len(rows) > MOST_ROWS else []
    return [["Rank", "Det", "Score", "Outcome", "Why"], *rows[:MOST_ROWS], *cut] if rows else []


def draw_curves(title: str, curves: Mapping[str, tuple[Curve | None, Variant]]) -> Iterator[Panel]:
    series = [
        Series(
            f"{name}: AP {number(to_fraction(variant.protocol.integrate(curve)))}",
            trace_staircase(curve),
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


def draw_matchings(problem: Problem, variants: Mapping[str, Variant]) -> Iterator[Panel]:
    given = problem.scene
    passes = find_differing_passes(problem, [*variants.values()])
    differences = passes[0].facts() ^ passes[-1].facts()
    labels, differing = ({fact[k] for fact in differences} for k in (0, 1))
    used = [thing.label for side in (given.detections, given.objects) for thing in side]
    label = next((label for label in used if label in labels), next(iter(used), 0))
    first = [d.image for k, d in enumerate(given.detections) if k in differing]
    images = [
        *dict.fromkeys([*first, *(t.image for side in (given.objects, given.detections) for t in side)])
    ]
    name = clip(given.classes.get(label, ""), 30) if len(given.classes) > 1 else ""
    for (caption, each), one in zip(variants.items(), passes, strict=True):
        drawings = [
            draw_marks(f"Image {image}" if len(images) > 1 else "", mark_image(given, one, image, differing))
            for image in images[:MOST_IMAGES]
        ]
        beyond = [] if differences else list_untraced(each)
        size = "" if one.size == "all" else f", {one.size} objects"
        notes = {
            f"At IoU {write_number(one.threshold)}{size}.": True,
            f"Ranks of {name}.": name,
            f"{MOST_IMAGES} of {len(images):,} images.": len(images) > MOST_IMAGES,
            f"The picture shows one matching, so it may not show the effect of {join_words(beyond)}.": beyond,
        }
        note = " ".join(text for text, holds in notes.items() if holds)
        yield Panel(caption, drawings, tabulate_ranks(given, one, label), note)
    if TASKS[problem.task].is_data_set:
        curves = [one.trace.curves.get(label) for one in passes]
        yield from draw_curves(name, {n: (c, variants[n]) for n, c in zip(variants, curves, strict=True)})


def draw_overlaps(problem: Problem, variants: Mapping[str, Variant]) -> Iterator[Panel]:
    for caption, variant in variants.items():
        scene, oracle, _ = prepare_problem(problem, variant)
        overlaps = find_iou(oracle).measure_matrix(problem, oracle)
        boxes = [Mark(obj.box, "object", f"a {k}", shape=obj.shape) for k, obj in enumerate(scene.objects)]
        boxes += [Mark(d.box, "box", f"b {k}", shape=d.shape) for k, d in enumerate(scene.detections)]
        rows = [[str(i), str(j), number(v)] for i, row in enumerate(overlaps) for j, v in enumerate(row)]
        header = ["a", "b", variant.value("iou_variant").upper().replace("IOU", "IoU")]
        yield Panel(caption, [draw_marks("", boxes)], [header, *rows[:MOST_ROWS]])


def draw_nms(problem: Problem, variants: Mapping[str, Variant]) -> Iterator[Panel]:
    for caption, variant in variants.items():
        scene, task = problem.scene, find_nms(variant.protocol)
        kept = task.suppress_boxes(problem, variant.protocol)
        boxes, rows = [], [["Box", "Class", "Score", "Outcome"]]
        for k, detection in sorted(enumerate(scene.detections), key=lambda pair: -pair[1].score):
            outcome = task.describe_kept(kept[k]) if k in kept else "dropped"
            style = "box" if k in kept else "capped"
            boxes.append(Mark(detection.box, style, f"box {k}: {outcome}", shape=detection.shape))
            rows.append([str(k), scene.classes[detection.label], write_number(detection.score), outcome])
        yield Panel(caption, [draw_marks("", boxes)], rows[: MOST_ROWS + 1])


def draw_ranking(problem: Problem, variants: Mapping[str, Variant]) -> Iterator[Panel]:
    return draw_curves("", {caption: (find_curve(problem), each) for caption, each in variants.items()})


def mark_map(given: Scene, columns: LabelMap, truth: LabelMap) -> list[Mark]:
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
        Mark(m.bounds, kind, clip(names[c], 14), f"{m.area} pixels", shape=m)
        for (c, kind), m in masks.items()
    ]


def draw_maps(problem: Problem, variants: Mapping[str, Variant]) -> Iterator[Panel]:
    scene = problem.scene
    shown = [*paint_maps(scene).items()][:MOST_IMAGES]
    for side, caption in enumerate(("True maps", "Predicted maps")):
        yield Panel(
            caption, [draw_marks(f"Image {i}", mark_map(scene, pair[side], pair[0])) for i, pair in shown]
        )
    for caption, each in variants.items():
        ious = [*find_table(compute_answer(problem, each)["per_class"]).items()][:MOST_ROWS]
        yield Panel(caption, [], [["Class", "IoU"], *([scene.classes[c], number(v)] for c, v in ious)])


def draw_frames(problem: Problem, variants: Mapping[str, Variant]) -> Iterator[Panel]:
    """KITTI's frames in the image and from above, and the figures under each variant."""
    scene = problem.scene
    images = [*dict.fromkeys(thing.image for thing in list_things(scene))][:MOST_IMAGES]
    frames = {image: f"Frame {k:06}" for k, image in enumerate(sorted(scene.images))}

    def mark_thing(thing: Thing, from_above: bool) -> Mark:
        name, c = clip(scene.classes[thing.label], 14), thing.shape
        style, label = ("object", name) if isinstance(thing, Object) else ("box", f"{name} {thing.score:.3g}")
        shape = RotatedBox((c.x, -c.z, c.length, c.width, degrees(c.rotation)))
        return Mark(shape.bounds, style, label, shape=shape) if from_above else Mark(thing.box, style, label)

    for caption, from_above in (("In the image", False), ("From above", True)):
        things = [t for t in list_things(scene) if t.shape.x != NOWHERE or not from_above]
        marks = {image: [mark_thing(t, from_above) for t in things if t.image == image] for image in images}
        yield Panel(caption, [draw_marks(frames[image], marks[image]) for image in images])
    for caption, each in variants.items():
        figures = each.evaluate(scene).figures.items()
        yield Panel(caption, [], [["Figure", "Value"], *([name, number(value)] for name, value in figures)])


# The part of each task's record that needs the report's own types.
DRAWERS: dict[type, Callable[[Problem, Mapping[str, Variant]], Iterator[Panel]]] = {
    **dict.fromkeys((Evaluate, Matching), draw_matchings),
    **dict.fromkeys((Iou, IouVariant), draw_overlaps),
    **dict.fromkeys((Nms, SoftNms), draw_nms),
    EvaluateMaps: draw_maps,
    EvaluateKitti: draw_frames,
    Ap: draw_ranking,
}


def draw_panels(problem: Problem, variants: Mapping[str, Variant]) -> list[Panel]:
    """The problem under each of the variants, which are given by caption."""
    task = find_task(problem.task, next(iter(variants.values())).protocol)
    return [*DRAWERS[type(task)](problem, variants)]
