"""The tables that explain a score. Terminal, JSON, CSV and HTML all show these."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import NamedTuple

from detoracle.departures import SETTINGS
from detoracle.departures.variant import COUNTS, Figures, Variant
from detoracle.errors import InputError, refuse_unknown
from detoracle.formats.data import Loaded
from detoracle.formats.data.image_names import ImageIndex
from detoracle.geometry import find_geometry
from detoracle.layouts import to_layout
from detoracle.progress import Progress, silent
from detoracle.reference.beyond import PROTOCOLS
from detoracle.reference.beyond.kitti import LEVELS
from detoracle.reference.beyond.label_maps import count_pixels
from detoracle.reference.scene import Box, Detection, Id, Scene
from detoracle.scoring.breakdown import Breakdown, Sweep, list_untraced
from detoracle.scoring.causes import BACKGROUND, CAUSES, MISSED, Errors, find_causes
from detoracle.scoring.score import Evaluation, name_classes
from detoracle.tasks import find_evaluate, list_usable_figures
from detoracle.tasks.derivation import REASONS

Cell = str | int | float | Fraction | None  # A float is a score, and None is undefined.
WORST = 12


class Table(NamedTuple):
    name: str  # Its key in JSON, and its file's name.
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    conditions: Mapping[str, float] = {}
    most: int | None = None  # How many rows are worth a reader's time; files hold them all.
    notes: Sequence[str] = ()


class Question(NamedTuple):
    """What --why asks about: an image, or one detection on it."""

    image: Id
    detection: int | None = None


@dataclass(frozen=True)
class Explanation:
    """A score with the tables that were asked for. Each is worked out when it is first needed."""

    loaded: Loaded
    variant: Variant
    evaluation: Evaluation
    score_threshold: float | None
    questions: Sequence[Question]
    part_names: Sequence[str]
    progress: Progress = silent

    @cached_property
    def breakdown(self) -> Breakdown:
        return Breakdown(self.loaded.problem.scene, self.variant, self.score_threshold)

    @cached_property
    def names(self) -> dict[Id | None, str]:
        return dict([*name_classes(self.breakdown.scene).items(), (None, "(background)")])

    @cached_property
    def parts(self) -> dict[str, list[Table]]:
        parts, task = {}, find_evaluate(self.variant.protocol)
        only = tabulate_levels if task.is_by_class else tabulate_pixels
        for done, part in enumerate(self.part_names):
            self.progress("Explaining", done, len(self.part_names))
            parts[part] = [*(PARTS[part] if task.is_matched else only)(self)]
        return parts | ({"why": [*tabulate_answers(self)]} if self.questions else {})

    def list_tables(self) -> list[Table]:
        return [table for tables in self.parts.values() for table in tables]

    def list_notes(self) -> list[str]:
        notes = [*self.evaluation.notes, *(note for table in self.list_tables() for note in table.notes)]
        if self.parts.keys() - {"classes", "protocols"} and (names := list_untraced(self.variant)):
            notes.append(f"Explanations rest on one matching and a plain mean, without {' or '.join(names)}.")
        return notes

    def list_conditions(self, with_score: bool = False) -> dict[str, float]:
        at_score = {"score_threshold": self.breakdown.score_threshold} if with_score else {}
        return {"iou_threshold": float(self.breakdown.iou_threshold), **at_score}

    @cached_property
    def scores(self) -> list[float]:
        return sorted(detection.score for detection in self.breakdown.scene.detections)

    def write_score(self, score: float) -> str:
        """The score in as few digits, from three, as let the same detections pass as --score-threshold."""
        below = self.scores[rank - 1] if (rank := bisect_left(self.scores, score)) else -inf
        shorter = (float(Context(digits, ROUND_FLOOR).create_decimal(str(score))) for digits in range(3, 17))
        return str(next((value for value in shorter if value > below), score))


def list_cells(figures: Figures) -> list[Cell]:
    return [int(v) if name in COUNTS[:3] and v is not None else v for name, v in figures.items()]


def tabulate_classes(e: Explanation) -> Iterator[Table]:
    sizes = [size for size in e.variant.protocol.size_ranges if size == "all" or e.loaded.in_pixels]
    objects = [Counter(obj.label for obj in e.breakdown.list_wanted(size)) for size in sizes]
    rows = [
        [name, *(of_size[label] for of_size in objects), *list_cells(e.evaluation.per_class[name])]
        for label, name in name_classes(e.loaded.problem.scene).items()
        if name in e.evaluation.per_class
    ]
    columns = ["class", *("objects" if size == "all" else size for size in sizes), *e.evaluation.figures]
    yield Table("classes", "By class and size", columns, rows)


def tabulate_pixels(e: Explanation) -> Iterator[Table]:
    (_, true, said), names = count_pixels(e.loaded.problem.scene), name_classes(e.loaded.problem.scene)
    rows = [[name, true[c], said[c], *list_cells(e.evaluation.per_class[name])] for c, name in names.items()]
    yield Table("classes", "By class", ["class", "true_pixels", "predicted_pixels", "IoU", "accuracy"], rows)


def tabulate_levels(e: Explanation) -> Iterator[Table]:
    """KITTI's own table: a row for each class and view that is scored."""
    views = dict.fromkeys(name.partition("_")[0] for name in e.evaluation.figures)
    rows = [
        [name, view, *values]
        for name, figures in e.evaluation.per_class.items()
        for view in views
        if {*(values := [figures[f"{view}_{level}"] for level in LEVELS])} != {None}
    ]
    yield Table("classes", "By class", ["class", "view", *LEVELS], rows)


def tabulate_f1(e: Explanation) -> Iterator[Table]:
    sweeps = [(e.names[c], Sweep([curve])) for c, curve in e.breakdown.trace.curves.items() if curve.objects]
    rows = [
        [name, s.best, *([None] * 6 if s.best is None else list_cells(s.compute_figures(s.best)))]
        for name, s in [("(all)", e.breakdown.sweep), *sweeps]
    ]
    columns = ["class", "score_threshold", *COUNTS]
    yield Table("f1", "The score threshold of best F1", columns, rows, e.list_conditions())


def tabulate_confusion(e: Explanation) -> Iterator[Table]:
    ordered = sorted(e.breakdown.confusion.items(), key=lambda cell: (cell[0][0] == cell[0][1], -cell[1]))
    rows = [(e.names[actual], e.names[said], count) for (actual, said), count in ordered]
    yield Table("confusion", "Confusion", ["actual", "predicted", "count"], rows, e.list_conditions(True), 20)


def tabulate_errors(e: Explanation) -> Iterator[Table]:
    errors, rows = Errors(e.breakdown), []
    counts, ap = errors.count_kinds(), errors.compute_ap(None)
    for kind in (*CAUSES, MISSED):
        mended = errors.compute_ap(kind)
        rows.append((kind, counts[kind], mended, None if mended is None or ap is None else mended - ap))
    columns = ["cause", "count", "AP_without", "AP_cost"]
    yield Table("errors", "Errors by cause", columns, rows, e.list_conditions())


def name_image(scene: Scene, image: Id) -> str:
    return scene.images[image].name or str(image)


def tabulate_images(e: Explanation) -> Iterator[Table]:
    b = e.breakdown
    rows: list[list[Cell]] = [[name_image(b.scene, i), *map(len, b.outcomes[i])] for i in b.worst_images]
    yield Table("images", "The worst images", ["image", *COUNTS[:3]], rows, e.list_conditions(True), WORST)


def tabulate_protocols(e: Explanation) -> Iterator[Table]:
    plain = [name for name, protocol in PROTOCOLS.items() if find_geometry(protocol).is_plain]
    scored, notes = {e.variant: e.evaluation.figures}, []
    for variant in map(Variant, [e.variant.base] if find_geometry(e.variant.protocol).shape else plain):
        try:
            if variant not in scored:
                usable = variant.protocol.figures.keys() & list_usable_figures(variant, e.loaded.in_pixels)
                scored[variant] = variant.evaluate(e.loaded.problem.scene, usable).figures
        except InputError as error:
            notes.append(f"{variant} is left out. {error}")
    figures = dict.fromkeys(name for variant in scored for name in variant.protocol.figures)
    rows = [[name, *(column.get(name) for column in scored.values())] for name in figures]
    yield Table("protocols", "Under every protocol", ["figure", *map(str, scored)], rows, notes=notes)
    suited = [name for name, setting in SETTINGS.items() if setting.suits(e.variant.protocol)]
    values = [[name, *(variant.value(name) for variant in scored)] for name in suited]
    differing = [row for row in values if len(set(row[1:])) > 1]
    yield Table("protocol_settings", "Where the protocols differ", ["setting", *map(str, scored)], differing)


def write_corners(box: Box) -> str:
    return " ".join(f"{float(value):g}" for value in to_layout(box, "xyxy"))


def answer_question(e: Explanation, question: Question) -> Iterator[list[Cell]]:
    """A row for each detection, by score, and then for each object."""
    b, image = e.breakdown, question.image
    decided, causes = {d.detection.id: d for d in b.by_image[image]}, find_causes(b, image)

    def explain_outcome(detection: Detection) -> list[Cell]:
        if (d := decided.get(detection.id)) is None:
            return ["dropped", "", "a setting removes it before scoring"]
        obj = b.numbers.get(d.object, "?") if d.object else ""
        text = REASONS[d.rule].format(obj=obj, overlap=f"{float(d.overlap):.6g}")
        cause = causes.get(d.detection, BACKGROUND) if d.outcome == "FP" else None
        if cause and cause.object and cause.object is not d.object:
            nearest = f"object {b.numbers.get(cause.object, '?')}, {e.names[cause.object.label]}"
            text += f"; IoU {float(cause.overlap):.6g} with {nearest}"
        if b.chosen_threshold is not None and d.detection.score < b.chosen_threshold:
            text += "; below the score threshold, so it counts for AP only"
        return [d.outcome + (f": {cause.kind}" if cause else ""), d.rule, text]

    here = [d for d in b.given.detections if d.image == image and question.detection in (None, d.id)]
    for d in sorted(here, key=lambda d: -d.score):
        name = e.names.get(d.label, str(d.label))
        yield [f"detection {d.id}", name, float(d.score), write_corners(d.box), *explain_outcome(d)]
    outcomes = dict.fromkeys(b.wanted[image], ("FN", "", "no detection takes it"))
    for found in reversed(b.by_image[image]):
        if found.object and found.outcome == "TP":
            outcomes[found.object] = "found", "", f"by detection {found.detection.id}"
    for obj, number in b.numbers.items():
        if obj.image == image and question.detection is None:
            outcome = outcomes.get(obj, ("ignored", "", "need not be found"))
            yield [f"object {number}", e.names[obj.label], "", write_corners(obj.box), *outcome]


def tabulate_answers(e: Explanation) -> Iterator[Table]:
    scene = e.loaded.problem.scene
    rows = [[name_image(scene, q.image), *row] for q in e.questions for row in answer_question(e, q)]
    columns = ["image", "what", "class", "score", "xyxy", "outcome", "rule", "why"]
    yield Table("why", "Why", columns, rows, e.list_conditions())


PARTS: dict[str, Callable[[Explanation], Iterator[Table]]] = {
    "errors": tabulate_errors,
    "f1": tabulate_f1,
    "confusion": tabulate_confusion,
    "images": tabulate_images,
    "classes": tabulate_classes,
    "protocols": tabulate_protocols,
}
FOR_FILES = [part for part in PARTS if part != "protocols"]  # That one scores the data again and again.


def parse_parts(asked: Sequence[str]) -> list[str]:
    names = [name.strip().lower() for each in asked for name in each.split(",")]
    if strays := [name for name in names if name not in (*PARTS, "all")]:
        raise refuse_unknown("part", strays[0], [*PARTS, "all"])
    return [part for part in PARTS if part in names or "all" in names]


def parse_question(text: str, scene: Scene) -> Question:
    """The question in image=NAME, image=ID or detection=NUMBER."""
    (kind, _, which), count = text.partition("="), len(scene.detections)
    if kind == "detection":
        if not (which.isdecimal() and len(which) < 20 and int(which) < count):
            raise InputError(f"--why {text}: the data has {count} detections, counted from 0.")
        return Question(scene.detections[int(which)].image, int(which))
    if kind != "image":
        raise InputError(f"--why {text}: give image=NAME or detection=NUMBER.")
    named = ImageIndex("the ground truth", ((i, image.name) for i, image in scene.images.items()))
    for image in (named.find(which, "--why"), *(i for i in scene.images if str(i) == which)):
        if image is not None:
            return Question(image)
    raise InputError(f"--why {text}: the ground truth has no image with that name or id.")
