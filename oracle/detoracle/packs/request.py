"""What a pack is asked to be, and so which problems may be in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from random import Random

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import changed
from detoracle.departures.variant import Variant
from detoracle.errors import InputError, refuse_unknown
from detoracle.formats.case_writer import make_writable
from detoracle.harness.target_view import view_problem
from detoracle.problem import Problem, TaskName
from detoracle.spec import spec
from detoracle.suite.features import has_any, has_unordered_tie, list_hazards
from detoracle.tasks import (
    compute_answer,
    find_close_calls,
    fit_problem,
    list_free_choices,
    prepare_problem,
    require_task,
)
from detoracle.tasks.wiring import Wiring

# Each format, with the features that its files have no place for.
FORMATS = {
    "yaml": (),
    "json": (),
    "coco": (),
    "voc": ("crowd", "ignore", "area"),
    "yolo": ("crowd", "difficult", "ignore", "area", "outside"),
}
GRID = "strict_recall_points"


def parse_aims(names: Iterable[str]) -> tuple[str, ...]:
    """Rule numbers. The name of a setting stands for its rule."""
    known = {rule.lower(): rule for rule in spec().rules} | {n: s.rule for n, s in SETTINGS.items()}
    asked = [name.strip().lower().replace("-", "_") for text in names for name in text.split(",")]
    if strays := [name for name in asked if name not in known]:
        raise refuse_unknown("rule", strays[0], known, "`detoracle list rules` shows them all")
    return tuple(sorted({known[name] for name in asked}))


@dataclass(frozen=True)
class PackRequest:
    variant: Variant
    task: TaskName = "evaluate"
    format: str = "yaml"
    seed: int = 0
    without: tuple[str, ...] = ()
    aims: tuple[str, ...] = ()  # Rule numbers. Without any, the pack is about every rule.

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise refuse_unknown("format", self.format, FORMATS)
        require_task(self.task, self.variant)
        other = "json" if self.variant.protocol.geometry == "maps" else "coco"
        if self.variant.protocol.geometry != "boxes" and self.format not in ("yaml", other):
            raise InputError(
                f"--format {self.format} cannot carry {self.variant.base}. Use --format yaml or {other}."
            )
        if self.is_native and self.task != "evaluate":
            raise InputError(f"--format {self.format} is for the task evaluate. Use --format json.")

    @property
    def is_native(self) -> bool:
        """Whether the files are a tool's own, which hold less than a case does."""
        return bool(FORMATS[self.format])

    def random(self, purpose: str) -> Random:
        return Random(f"pack {self.seed} {purpose}")

    def concerns(self, variant: Iterable[str]) -> bool:
        return not self.aims or any(rule in self.aims for rule in variant)

    @cached_property
    def untied(self) -> bool:
        """N5: no order of tied scores is specified for NMS."""
        return self.task == "nms" or "ties" in self.without or self.variant.value("score_tie") == "any"

    @cached_property
    def rivals(self) -> list[Variant]:
        """Rules that must give the same answer, or a case would blame an evaluator that is within its rights.

        `check` allows for what a protocol leaves free, but whoever reads exported files cannot.
        """
        free = [] if self.format == "yaml" else list_free_choices(self.variant, self.task)
        wanted = GRID in dict(self.variant.settings) or SETTINGS[GRID].rule in self.aims
        ideal = (
            None if wanted or self.task not in SETTINGS[GRID].tasks else changed(self.variant, {GRID: "none"})
        )
        return [variant for variant in dict.fromkeys([*free, ideal]) if variant and variant != self.variant]

    def carried(self, problem: Problem) -> Problem | None:
        """The problem as the format holds it, with its rows in the order of the files."""
        if has_any(problem, (*self.without, *FORMATS[self.format])):
            return None
        formed = fit_problem(make_writable(problem), self.variant.protocol)
        if not (formed and self.is_native):
            return formed or None
        seen = problem.task == "evaluate" and view_problem(
            formed, (f"{self.format}_dir", "score_threshold"), Wiring()
        )
        if not seen:
            return None
        file_of = attrgetter("label" if self.format == "voc" else "image")
        return seen.with_scene(
            classes=dict(sorted(seen.scene.classes.items())),
            objects=sorted(seen.scene.objects, key=attrgetter("image")),
            detections=sorted(seen.scene.detections, key=file_of),
        )

    def input_flaw(self, problem: Problem) -> str | None:
        if found := list_hazards(problem, self.variant):
            return f"falls under the hazard {found[0]}"
        if self.untied and problem.task != "iou":
            scored = problem.with_scene(detections=prepare_problem(problem, self.variant).scene.detections)
            if has_any(problem, ["ties"]) or has_any(scored, ["ties"]):
                return "has tied scores"
        if has_unordered_tie(problem.scene, self.variant):
            return "has tied overlaps"
        return None

    def flaw(self, problem: Problem) -> str | None:
        """Why a right evaluator might not give the oracle's answer."""
        if found := self.input_flaw(problem):
            return found
        protocol = self.variant.protocol
        if find_close_calls(problem, protocol):
            return "has a decision that is too close to call in floating point"
        if self.rivals:
            names = [name for name, figure in protocol.figures.items() if figure.kind == "AP"]
            right = compute_answer(problem, self.variant, names)
            if any(compute_answer(problem, rival, names) != right for rival in self.rivals):
                return "depends on the recall grid's rounding, or on what is unspecified"
        return None

    def admitted(self, problem: Problem) -> Problem | None:
        held = self.carried(problem)
        return None if held is None or self.flaw(held) else held
