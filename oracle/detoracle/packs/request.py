"""What a pack is asked to be, and so which problems may be in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from random import Random

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import apply_change
from detoracle.departures.variant import Variant
from detoracle.errors import InputError, refuse_unknown
from detoracle.formats.case_writer import make_writable
from detoracle.geometry import find_geometry
from detoracle.harness.target_view import view_problem
from detoracle.problem import Problem, Skipped, TaskName
from detoracle.spec import spec
from detoracle.suite.admission import admit_problem, keep_if_fair
from detoracle.suite.features import has_any, has_ties, has_unordered_tie
from detoracle.tasks import (
    TASKS,
    find_task,
    fit_problem,
    list_free_choices,
    prepare_problem,
    require_task,
)
from detoracle.tasks.task import Task
from detoracle.tasks.wiring import Wiring

# Each format, with the features that its files have no place for.
FORMATS = {
    "yaml": (),
    "json": (),
    "coco": (),
    "voc": ("crowd", "ignore", "area"),
    "kitti": ("crowd", "difficult", "ignore", "area"),
    "dota": ("crowd", "ignore", "area"),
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
        if self.format not in (formats := find_geometry(self.variant.protocol).pack_formats):
            others = " or ".join(formats)
            raise InputError(
                f"--format {self.format} cannot carry {self.variant.base}. Use --format {others}."
            )
        if self.is_native and not self.record.is_data_set:
            raise InputError(f"--format {self.format} is for the task evaluate. Use --format json.")

    @property
    def record(self) -> Task:
        return find_task(self.task, self.variant.protocol)

    @property
    def is_native(self) -> bool:
        """Whether the files are a tool's own, which hold less than a case does."""
        return bool(FORMATS[self.format])

    def seed_random(self, purpose: str) -> Random:
        return Random(f"pack {self.seed} {purpose}")

    def concerns(self, rules: Iterable[str]) -> bool:
        return not self.aims or any(rule in self.aims for rule in rules)

    @cached_property
    def untied(self) -> bool:
        """Whether tied scores are left out, as they are where no order of them is specified (N5)."""
        return self.record.has_free_ties or "ties" in self.without or self.variant.value("score_tie") == "any"

    @cached_property
    def rivals(self) -> list[Variant]:
        """The variants that must give the same answer, or a case would blame a right evaluator.

        `check` allows for what a protocol leaves free, but whoever reads exported files cannot.
        """
        rivals: list[Variant | None] = []
        if self.format != "yaml" and not self.record.is_by_class:
            rivals += list_free_choices(self.variant, self.task)
        tests_grid = GRID in dict(self.variant.settings) or SETTINGS[GRID].rule in self.aims
        if self.task in SETTINGS[GRID].tasks and not tests_grid:
            rivals.append(apply_change(self.variant, {GRID: "none"}))
        return [variant for variant in dict.fromkeys(rivals) if variant and variant != self.variant]

    def view_as_files(self, problem: Problem) -> Problem | Skipped:
        """The problem as the format holds it, with its rows in the order of the files."""
        held = fit_problem(make_writable(problem), self.variant.protocol)
        if held and self.format == "coco" and has_any(held, ["quadrilaterals"]):
            return Skipped("quadrilaterals, where COCO's documents have rectangles")
        if not (held and self.is_native):
            return held
        if not TASKS[problem.task].is_data_set:
            return Skipped("a task that the format cannot carry")
        if not (held := view_problem(held, (f"{self.format}_dir", "score_threshold"), Wiring())):
            return held
        file_of = attrgetter("label" if self.format in ("voc", "dota") else "image")
        return held.with_scene(
            classes=dict(sorted(held.scene.classes.items())),
            objects=sorted(held.scene.objects, key=attrgetter("image")),
            detections=sorted(held.scene.detections, key=file_of),
        )

    def carry(self, problem: Problem) -> Problem | Skipped:
        """The problem as the files would hold it, if it has nothing that is left out. It may be unfair."""
        without = (*self.without, *FORMATS[self.format])
        return admit_problem(problem, Variant(self.variant.base), without, self.view_as_files)

    def keep_if_untied(self, problem: Problem) -> Problem | Skipped:
        """The problem, unless it has a tie in no known order, perhaps only once a setting has rounded it."""
        untied = self.untied and TASKS[problem.task].has_scores
        if untied and (has_ties(problem.scene) or has_ties(prepare_problem(problem, self.variant).scene)):
            return Skipped("tied scores")
        return Skipped("tied overlaps") if has_unordered_tie(problem.scene, self.variant) else problem

    def keep_if_fair(self, problem: Problem) -> Problem | Skipped:
        """The problem, if every right evaluator gives the oracle's answer."""
        return self.keep_if_untied(problem) and keep_if_fair(problem, self.variant, self.rivals)

    def admit(self, problem: Problem) -> Problem | Skipped:
        """The problem as the files would hold it, if it may be in the pack."""
        held = self.carry(problem)
        return held and self.keep_if_fair(held)
