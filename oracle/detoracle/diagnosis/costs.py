"""What a finding costs: how far it moves the headline figure, on the user's data or on typical data."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from statistics import fmean

from detoracle.departures.neighbours import apply_change, list_departures
from detoracle.departures.variant import Variant
from detoracle.diagnosis.diagnose import Diagnosis
from detoracle.diagnosis.own_data import OwnData
from detoracle.geometry import find_geometry
from detoracle.harness.trials import Run
from detoracle.problem import Answer, Problem
from detoracle.spec import spec
from detoracle.suite.scenes.own import find_own_scenes
from detoracle.suite.scenes.typical import LIKE_COCO, LIKE_VOC, draw_typical_scene
from detoracle.tasks import EVALUATE, compute_answer, find_task, fit_problem
from detoracle.tasks.task import Task

NOTHING = 0.00005  # Less than this does not show in a figure of four decimals.
FEW_IMAGES = 40  # Where shapes are costly, or each image is an input of its own.
FEW_CLASSES = 8  # So that each still has several objects.


@dataclass(frozen=True)
class Costs:
    figure: str = ""
    on_own_data: bool = False
    free_choices: dict[str, float] = field(default_factory=dict)  # By `setting=value`.
    leftovers: float | None = None  # Of all that no finding explains, if the evaluator can take the data.


@dataclass(frozen=True)
class Sample:
    """The inputs and the figure on which costs are measured."""

    claim: Variant
    task: Task
    problems: Sequence[Problem]
    name: str

    def read_headline(self, answers: Sequence[Answer]) -> float:
        """The headline figure of these answers. An undefined one counts as 0: all of it is lost."""
        pairs = zip(self.problems, answers, strict=True)
        values = [v for problem, answer in pairs for v in self.task.list_headline(problem, answer[self.name])]
        return fmean(float(value or 0) for value in values or [0])

    def measure_headline(self, variant: Variant) -> float:
        return self.read_headline([compute_answer(p, variant, [self.name]) for p in self.problems])

    @cached_property
    def claimed(self) -> float:
        return self.measure_headline(self.claim)

    def measure_cost(self, settings: dict[str, str]) -> float:
        """The change that these settings make to the claim, by themselves."""
        variant = apply_change(self.claim, settings)
        return round(self.measure_headline(variant) - self.claimed, 12) if variant else 0.0


def build_typical_problems(task: Task, claim: Variant) -> list[Problem]:
    """The typical data set in the claim's geometry: whole, or image by image for a task that takes one."""
    geometry, rng = find_geometry(claim.protocol), Random(0)
    profile = LIKE_VOC if claim.protocol.knows_difficult else LIKE_COCO
    if geometry.is_costly or not task.is_data_set:
        profile = replace(profile, images=FEW_IMAGES, classes=FEW_CLASSES)
    own = find_own_scenes(claim.protocol)
    scene = own.typical(rng) if own else draw_typical_scene(profile)
    scene = geometry.invent_shapes(scene, claim.protocol, rng)
    if task.is_data_set:
        problems = [Problem(task.name, scene)]
    else:
        images = [replace(scene, images={image: size}) for image, size in scene.images.items()]
        parts = [replace(s, objects=[o for o in s.objects if o.image in s.images]) for s in images]
        parts = [replace(s, detections=[d for d in s.detections if d.image in s.images]) for s in parts]
        problems = [task.pose_scene(part, rng) for part in parts]
    return [fitted for problem in problems if (fitted := fit_problem(problem, claim.protocol, own=False))]


def choose_sample(run: Run, data: OwnData | None) -> Sample:
    """The user's data, or else typical data. A matching or an AP is priced as part of an evaluation."""
    claim, task = run.evaluator.variant, run.evaluator.record
    if task.is_matched or task.is_curve:
        task = find_task(EVALUATE.name, claim.protocol)
    known = task.list_results(claim.protocol)
    returned = sorted(run.judge.names, key=lambda name: name != task.main_figure)
    names = [*([data.headline()] if data else []), *returned, *known]
    name = next(name for name in names if name in known and name != "per_class")
    return Sample(claim, task, [data.problem] if data else build_typical_problems(task, claim), name)


def measure_leftovers(run: Run, sample: Sample, variant: Variant, data: OwnData | None) -> float | None:
    """How far the evaluator's own figure is from that of the findings. Its rounding costs nothing."""
    if data:
        problem, reply = data.problem, data.reply
    elif run.evaluator.record.is_data_set and (seen := run.evaluator.admit(sample.problems[0], own=False)):
        problem, reply = seen, run.evaluator.ask(seen)
    else:
        return None
    if sample.name not in reply.answer:
        return None
    sample = replace(sample, problems=[problem])
    gap = sample.read_headline([reply.answer]) - sample.measure_headline(variant)
    return round(gap, 12) if abs(gap) > run.judge.tolerance else 0.0


def price_free_choices(
    run: Run, chosen: Variant, data: OwnData | None, sample: Sample | None = None
) -> Costs:
    """The cost of each choice that the protocol leaves free, and that is not the oracle's."""
    choices = list_departures(chosen, run.evaluator.variant)
    if not (choices or sample):
        return Costs()
    sample = sample or choose_sample(run, data)
    costs = {f"{name}={value}": sample.measure_cost({name: value}) for name, value in choices.items()}
    return Costs(sample.task.headline or sample.name, bool(data), costs)


def price_diagnosis(run: Run, diagnosis: Diagnosis, data: OwnData | None) -> tuple[Diagnosis, Costs]:
    """The diagnosis with its findings costliest first, and the other costs. Ties and rounding go last."""
    sample = choose_sample(run, data)
    findings = [
        replace(f, cost=sample.measure_cost({each.setting: each.value for each in (f, *f.others)}))
        for f in diagnosis.findings
    ]
    findings.sort(key=lambda f: (-abs(f.cost), bool(spec().rules[f.rule].mark)))
    costs = price_free_choices(run, diagnosis.allowed, data, sample)
    if diagnosis.leftovers and sample.problems:
        costs = replace(costs, leftovers=measure_leftovers(run, sample, diagnosis.variant, data))
    return replace(diagnosis, findings=findings), costs
