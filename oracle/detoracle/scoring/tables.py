"""The tables that explain a score. Terminal, JSON, CSV and HTML all show these."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from detoracle.departures import SETTINGS
from detoracle.departures.setting import ON_BOXES
from detoracle.departures.variant import COUNTS, Figures, Variant
from detoracle.errors import InputError, refuse_unknown
from detoracle.formats.data import Loaded
from detoracle.formats.data.image_names import ImageIndex
from detoracle.layouts import to_layout
from detoracle.progress import Progress, silent
from detoracle.reference.beyond import PROTOCOLS
from detoracle.reference.beyond.label_maps import count_pixels
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Detection, Id, Scene
from detoracle.scoring.breakdown import Breakdown, Sweep, beyond_matching
from detoracle.scoring.causes import BACKGROUND, CAUSES, MISSED, Errors, causes_in
from detoracle.scoring.score import Evaluation, class_names
from detoracle.tasks import list_usable_figures
from detoracle.tasks.derivation import REASONS

Cell = str | int | float | Fraction | None  # A float is a score, and None is undefined.
WORST = 12


@dataclass(frozen=True)
class Table:
    name: str  # Its key in JSON, and its file's name.
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    conditions: Mapping[str, float] = field(default_factory=dict)
    most: int | None = None  # How many rows are worth a reader's time; files hold them all.


@dataclass(frozen=True)
class Question:
    image: Id
    detection: int | None = None


@dataclass
class Explanation:
    loaded: Loaded
    variant: Variant
    evaluation: Evaluation
    score_threshold: float | None = None
    questions: Sequence[Question] = ()
    parts: dict[str, list[Table]] = field(default_factory=dict)

    @cached_property
    def breakdown(self) -> Breakdown:
        return Breakdown(self.loaded.problem.scene, self.variant, self.score_threshold)

    @cached_property
    def names(self) -> dict[Id | None, str]:
        return dict([*class_names(self.breakdown.scene).items(), (None, "(background)")])

    def at(self, score: bool = False) -> dict[str, float]:
        at_score = {"score_threshold": self.breakdown.score_threshold} if score else {}
        return {"iou_threshold": float(self.breakdown.iou_threshold), **at_score}

    def add(self, parts: Sequence[str], progress: Progress = silent) -> None:
        for done, part in enumerate(parts):
            progress("Explaining", done, len(parts))
            self.parts[part] = list(
                (pixel_classes if self.variant.protocol.geometry == "maps" else PARTS[part])(self)
            )
        if self.questions:
            self.parts["why"] = list(why(self))
        if self.parts.keys() - {"classes", "protocols"} and (beyond := beyond_matching(self.variant)):
            self.evaluation.notes.append(
                f"The explanations rest on one matching and a plain mean, without {' or '.join(beyond)}."
            )

    def tables(self) -> list[Table]:
        return [table for tables in self.parts.values() for table in tables]


def cells(figures: Figures) -> list[Cell]:
    return [int(v) if name in COUNTS[:3] and v is not None else v for name, v in figures.items()]


def classes(e: Explanation) -> Iterator[Table]:
    sizes = [size for size in e.variant.protocol.size_ranges if size == "all" or e.loaded.in_pixels]
    objects = [Counter(obj.label for obj in e.breakdown.wanted_in(size)) for size in sizes]
    figures = e.evaluation.per_class
    rows = [
        [name, *(of_size[label] for of_size in objects), *cells(figures[name])]
        for label, name in class_names(e.loaded.problem.scene).items()
        if name in figures
    ]
    columns = ["class", *("objects" if size == "all" else size for size in sizes), *e.evaluation.figures]
    yield Table("classes", "By class and size", columns, rows)


def pixel_classes(e: Explanation) -> Iterator[Table]:
    scene = e.loaded.problem.scene
    _, true, predicted = count_pixels(scene)
    rows: list[list[Cell]] = [
        [name, true[c], predicted[c], *cells(e.evaluation.per_class[name])]
        for c, name in class_names(scene).items()
    ]
    yield Table("classes", "By class", ["class", "true_pixels", "predicted_pixels", "IoU", "accuracy"], rows)


def best_f1(e: Explanation) -> Iterator[Table]:
    def row(name: str, sweep: Sweep) -> list[Cell]:
        return [name, sweep.best, *(cells(sweep.at(sweep.best)) if sweep.best is not None else [None] * 6)]

    rows = [row(e.names[c], Sweep([curve])) for c, curve in e.breakdown.trace.curves.items() if curve.objects]
    columns = ["class", "score_threshold", *COUNTS]
    yield Table(
        "f1", "The score threshold of best F1", columns, [row("(all)", e.breakdown.sweep), *rows], e.at()
    )


def confusion(e: Explanation) -> Iterator[Table]:
    ordered = sorted(e.breakdown.confusion.items(), key=lambda cell: (cell[0][0] == cell[0][1], -cell[1]))
    rows: list[list[Cell]] = [[e.names[actual], e.names[said], count] for (actual, said), count in ordered]
    yield Table("confusion", "Confusion", ["actual", "predicted", "count"], rows, e.at(score=True), most=20)


def errors(e: Explanation) -> Iterator[Table]:
    found = Errors(e.breakdown)
    counts, ap = found.counts(), found.ap_without(None)
    rows: list[list[Cell]] = []
    for kind in (*CAUSES, MISSED):
        mended = found.ap_without(kind)
        rows.append([kind, counts[kind], mended, None if mended is None or ap is None else mended - ap])
    yield Table("errors", "Errors by cause", ["cause", "count", "AP_without", "AP_cost"], rows, e.at())


def image_name(scene: Scene, image: Id) -> str:
    return scene.images[image].name or str(image)


def images(e: Explanation) -> Iterator[Table]:
    b = e.breakdown
    rows: list[list[Cell]] = [[image_name(b.scene, i), *b.outcomes[i].tally()] for i in b.worst_images]
    yield Table("images", "The worst images", ["image", *COUNTS[:3]], rows, e.at(score=True), most=WORST)


def protocols(e: Explanation) -> Iterator[Table]:
    others = [Variant(name) for name, protocol in PROTOCOLS.items() if protocol.geometry == "boxes"]
    every = [
        *dict.fromkeys(
            [e.variant, *(others if e.variant.protocol.geometry in ON_BOXES else [Variant(e.variant.base)])]
        )
    ]
    scored = {e.variant: e.evaluation.figures}
    for variant in every[1:]:
        try:
            usable = set(list_usable_figures(variant, e.loaded.in_pixels)) & set(variant.protocol.figures)
            scored[variant] = variant.evaluate(e.loaded.problem.scene, usable).figures
        except InputError as error:
            e.evaluation.notes.append(f"{variant} is left out. {error}")
    figures = dict.fromkeys(name for variant in scored for name in variant.protocol.figures)
    rows = [[name, *(column.get(name) for column in scored.values())] for name in figures]
    yield Table("protocols", "Under every protocol", ["figure", *map(str, scored)], rows)
    values = [
        [name, *(variant.value(name) for variant in scored)]
        for name in SETTINGS
        if name not in e.variant.list_unsuited()
    ]
    differing = [row for row in values if len(set(row[1:])) > 1]
    yield Table("protocol_settings", "Where the protocols differ", ["setting", *map(str, scored)], differing)


def box_text(box: Box) -> str:
    return " ".join(f"{float(value):g}" for value in to_layout(box, "xyxy"))


def fates(e: Explanation, question: Question) -> Iterator[list[Cell]]:
    """The detections by score, then the objects."""
    b, image = e.breakdown, question.image
    decided, causes = {d.detection.id: d for d in b.by_image[image]}, causes_in(b, image)

    def fate(detection: Detection) -> list[Cell]:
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
        yield [f"detection {d.id}", name, float(d.score), box_text(d.box), *fate(d)]
    takers = {d.object: d.detection.id for d in reversed(b.by_image[image]) if d.outcome == "TP"}
    for obj, number in b.numbers.items() if question.detection is None else ():
        if obj.image == image:
            outcome = (
                ["found", "", f"by detection {takers[obj]}"]
                if obj in takers
                else ["FN", "", "no detection takes it"]
                if obj in b.wanted[image]
                else ["ignored", "", "need not be found"]
            )
            yield [f"object {number}", e.names[obj.label], "", box_text(obj.box), *outcome]


def why(e: Explanation) -> Iterator[Table]:
    scene = e.loaded.problem.scene
    rows = [[image_name(scene, q.image), *row] for q in e.questions for row in fates(e, q)]
    columns = ["image", "what", "class", "score", "xyxy", "outcome", "rule", "why"]
    yield Table("why", "Why", columns, rows, e.at())


PARTS: dict[str, Callable[[Explanation], Iterator[Table]]] = {
    "errors": errors,
    "f1": best_f1,
    "confusion": confusion,
    "images": images,
    "classes": classes,
    "protocols": protocols,
}
FOR_FILES = [part for part in PARTS if part != "protocols"]  # That one scores the data again and again.


def checked_parts(asked: Sequence[str]) -> list[str]:
    names = [name.strip().lower() for each in asked for name in each.split(",")]
    if strays := [name for name in names if name not in (*PARTS, "all")]:
        raise refuse_unknown("part", strays[0], [*PARTS, "all"])
    return [part for part in PARTS if part in names or "all" in names]


def question(text: str, scene: Scene) -> Question:
    """From image=NAME, image=ID or detection=NUMBER."""
    kind, _, which = text.partition("=")
    if kind == "detection":
        if not (which.isdecimal() and len(which) < 20 and int(which) < len(scene.detections)):
            raise InputError(
                f"--why {text}: the data has {len(scene.detections)} detections, counted from 0."
            )
        return Question(scene.detections[int(which)].image, int(which))
    if kind != "image":
        raise InputError(f"--why {text}: give image=NAME or detection=NUMBER.")
    named = ImageIndex("the ground truth", ((i, image.name) for i, image in scene.images.items()))
    for image in (named.find(which, "--why"), *(i for i in scene.images if str(i) == which)):
        if image is not None:
            return Question(image)
    raise InputError(f"--why {text}: the ground truth has no image with that name or id.")
