"""A record for each task, and the front door to the oracle's answers."""

from collections.abc import Collection
from dataclasses import replace
from itertools import product

from detoracle.departures import SETTINGS
from detoracle.departures.setting import Oracle
from detoracle.departures.variant import Variant
from detoracle.errors import InputError, refuse_unknown
from detoracle.geometry import find_geometry
from detoracle.problem import Answer, Problem, Skipped, TaskName, list_things
from detoracle.reference.beyond.kitti import Kitti
from detoracle.reference.beyond.label_maps import LabelMaps

from .ap import Ap
from .close_calls import CloseCall
from .evaluate import Evaluate, EvaluateMaps
from .iou import Iou, find_iou
from .kitti import EvaluateKitti
from .matching import Matching
from .nms import Nms, find_nms
from .task import Task
from .trace import Prepared, Traced

EVALUATE = Evaluate()
TASKS: dict[TaskName, Task] = {task.name: task for task in (EVALUATE, Iou(), Matching(), Nms(), Ap())}


def find_evaluate(oracle: Oracle) -> Evaluate:
    if isinstance(oracle, Kitti):
        return EvaluateKitti()
    return EvaluateMaps() if isinstance(oracle, LabelMaps) else EVALUATE


FINDERS = {Evaluate.name: find_evaluate, Iou.name: find_iou, Nms.name: find_nms}


def find_task(name: TaskName, oracle: Oracle) -> Task:
    """The record of a task under this oracle, which may make it another function: Soft-NMS, say."""
    return FINDERS[name](oracle) if name in FINDERS else TASKS[name]


def parse_task(text: str | None) -> TaskName | None:
    found = next((name for name in TASKS if name == (text or "").lower()), None)
    if text and not found:
        raise refuse_unknown("task", text, TASKS)
    return found


def require_task(name: TaskName, variant: Variant) -> None:
    """Raise InputError unless the variant has this task."""
    if strays := [other for other in variant.list_other_functions() if name not in SETTINGS[other].tasks]:
        raise InputError(f"{strays[0]} is for the task {SETTINGS[strays[0]].tasks[0]}, not {name}.")
    if name not in (own := [*filter(find_geometry(variant.protocol).has_task, TASKS)]):
        listed = f"tasks {', '.join(own)}" if own[1:] else f"task {own[0]}"
        raise InputError(f"{variant.base} has only the {listed}. For the task {name}, use --protocol coco.")


def fit_problem(problem: Problem, oracle: Oracle, own: bool = True) -> Problem | Skipped:
    """The problem in the oracle's geometry. Only our `own` problems are held to small images."""
    geometry, task = find_geometry(oracle), find_task(problem.task, oracle)
    if any(thing.shape and type(thing.shape) is not geometry.shape for thing in list_things(problem.scene)):
        return Skipped("shapes of another kind")
    if problem.scene.coverage and not geometry.has_coverage:
        return Skipped("lists of verified classes")
    if geometry.is_plain:
        return task.check_input(problem)
    if problem.extras or not geometry.has_task(task.name):
        return Skipped("keys or a task that only plain boxes have")
    return geometry.fit_problem(replace(problem, geometry=geometry.name), oracle, own)


def compute_answer(problem: Problem, rules: Variant | Oracle, names: Collection[str] | None = None) -> Answer:
    """The oracle's answer, under a variant or any changed oracle. Of figures, the named ones or else all."""
    oracle = rules.protocol if isinstance(rules, Variant) else rules
    task = find_task(problem.task, oracle)
    return task.compute_answer(problem, oracle, task.list_results(oracle) if names is None else names)


def write_derivation(problem: Problem, variant: Variant) -> str:
    lines = find_task(problem.task, variant.protocol).derive_answer(problem, variant)
    return "".join(f"{line}\n" for line in lines)


def find_close_calls(problem: Problem, oracle: Oracle) -> list[CloseCall]:
    """The decisions that floating point may take either way."""
    return find_task(problem.task, oracle).find_close_calls(problem, oracle)


def list_free_choices(variant: Variant, task: TaskName) -> list[Variant]:
    """The variant under each combination of the settings that are left free, the oracle's own first."""
    free = find_task(task, variant.protocol).list_free_settings(variant)
    return [variant.set(dict(zip(free, values, strict=True))) for values in product(*free.values())]


def list_figures(variant: Variant) -> list[str]:
    """All that an evaluator may return for the task evaluate."""
    return find_task(EVALUATE.name, variant.protocol).list_results(variant.protocol)


def list_usable_figures(variant: Variant, in_pixels: bool) -> list[str]:
    """The figures that data can have. Normalised boxes have no size, and no pixel can be added to them."""
    if in_pixels:
        return list_figures(variant)
    if variant.protocol.pixel_offset:
        raise InputError("Inclusive pixels need the image sizes: give --sizes, or --set pixel_offset=0.")
    sized = [name for name, figure in variant.protocol.figures.items() if figure.size != "all"]
    return [name for name in list_figures(variant) if name not in sized]


def prepare_problem(problem: Problem, variant: Variant) -> Prepared:
    return TASKS[problem.task].prepare_problem(problem, variant.protocol)


def list_decisions(problem: Problem, variant: Variant) -> list[Traced]:
    return prepare_problem(problem, variant).list_decisions()


def list_outcomes(problem: Problem, variant: Variant) -> list[str]:
    """The outcome of each detection, as listed. One that a setting removes beforehand is "dropped"."""
    found = {decision.detection.id: decision.outcome for decision in list_decisions(problem, variant)}
    return [found.get(index, "dropped") for index in range(len(problem.scene.detections))]
