"""A check's results as plain data, for saving and for comparing with another check's."""

from fractions import Fraction
from hashlib import sha256
from typing import Any

from detoracle.checking.check import Check, TaskCheck
from detoracle.departures.neighbours import list_departures
from detoracle.diagnosis.own_data import OwnData
from detoracle.diagnosis.uses import UseRun
from detoracle.formats.saved import Departure, Saved, SavedData, SavedDiagnosis, SavedTask
from detoracle.geometry import GEOMETRIES
from detoracle.harness.compare import is_close
from detoracle.harness.evaluator import Reply
from detoracle.harness.trials import Run, Trial
from detoracle.problem import Answer, Problem, find_table, list_things
from detoracle.tasks import compute_answer


def as_numbers(value: Any, digits: int | None = None) -> Any:
    if isinstance(value, dict):
        return {str(key): as_numbers(item, digits) for key, item in value.items()}
    if isinstance(value, list):
        return [as_numbers(item, digits) for item in value]
    if isinstance(value, Fraction | float):
        return float(value) if digits is None else round(float(value), digits)
    return value


def digest(problem: Problem) -> str:
    """Eight hex digits for a case's numbers, then four for its names. It is part of the report format."""
    scene = problem.scene
    objects = [
        (o.image, o.label, *map(float, o.box), o.area, o.crowd, o.difficult, o.ignore, o.id)
        for o in scene.objects
    ]
    detections = [(d.image, d.label, *map(float, d.box), float(d.score)) for d in scene.detections]
    images = [(image, *size[:2]) for image, size in scene.images.items()]
    rest: tuple[Any, ...] = (
        str(problem.iou_threshold),
        problem.score_threshold,
        sorted(problem.omit),
        problem.dtype,
    )
    is_plain = GEOMETRIES[problem.geometry].is_plain
    if shapes := [t.shape and (t.shape, t.area) for t in list_things(scene) if t.shape or not is_plain]:
        rest += (shapes,)
    if problem.extras:
        rest += (sorted(problem.extras),)
    if coverage := scene.coverage:
        rest += (*map(sorted, coverage[:2]), sorted(coverage.frequencies.items()))
    names = [*scene.classes.values()], [image.name for image in scene.images.values()]
    parts = ((images, [*scene.classes], objects, detections, rest), 8), (names, 4)
    return "".join(sha256(repr(part).encode()).hexdigest()[:length] for part, length in parts)


def keep_differing(run: Run, expected: Answer, actual: Answer) -> tuple[Answer, Answer]:
    names = run.judge.differing(expected, actual)
    pair = [{name: side.get(name) for name in names} for side in (expected, actual)]
    if "per_class" in names:
        right, given = (dict(find_table(side["per_class"])) for side in pair)
        labels = [c for c in right | given if not is_close(right.get(c), given.get(c), run.judge.tolerance)]
        pair[0]["per_class"], pair[1]["per_class"] = (
            {c: side.get(c) for c in labels} for side in (right, given)
        )
    return as_numbers(pair[0], 9), as_numbers(pair[1], 9)


def save_result(
    run: Run, problem: Problem, reply: Reply, key: str, passed: bool, expected: Answer | None = None
) -> str | Departure:
    """The digest, or how the reply departs from the oracle's own answer, even if that is allowed."""
    claim = run.evaluator.variant
    if expected is None or run.evaluator.record.has_free_ties or run.variant != claim:
        expected = compute_answer(problem, claim, run.judge.names)
    if reply.failure:
        first = {name: expected[name] for name in run.judge.names[:1]}
        return Departure(key, as_numbers(first, 9), error=str(reply.failure)[:200])
    right, given = keep_differing(run, expected, reply.answer)
    return Departure(key, right, given, allowed=passed) if right else key


def save_use(use: UseRun, trial: Trial) -> str | Departure:
    """As `save_result`. A class is held to its own plain answer, and not to the oracle's."""
    key, (actual, failure, *_) = digest(trial.case.problem), trial.reply
    if not trial.failed:
        return key
    right, given = keep_differing(use.run, trial.expected, actual)
    error = str(failure)[:200] if failure else None
    return Departure(key, right, {} if failure else given, error, use=use.name)


def list_settings(task: TaskCheck) -> list[str]:
    """What `--set` must add to the claim: the findings, after what the target chose where it was free to."""
    variant = task.diagnosis.variant if task.diagnosis else task.run.variant
    return [f"{name}={value}" for name, value in list_departures(variant, task.run.evaluator.variant).items()]


def save_task(task: TaskCheck) -> SavedTask:
    run = task.run
    diagnosis = SavedDiagnosis(task.diagnosis.complete, list_settings(task)) if task.diagnosis else None
    results = {
        t.case.name: save_result(
            run, t.problem, t.reply, digest(t.case.problem), t.status == "passed", t.expected
        )
        for t in run.trials
    }
    for use in task.uses:
        results |= {t.case.name: save_use(use, t) for t in use.run.trials}
    return SavedTask(
        str(run.evaluator.variant), list(run.judge.names), run.judge.tolerance, results, diagnosis
    )


def save_data(data: OwnData) -> SavedData:
    given, failure, *_ = data.reply
    actual = None if failure else as_numbers({name: given.get(name) for name in data.judge.names}, 12)
    return SavedData(
        data.loaded.checksum,
        data.status,
        as_numbers(data.expected, 12),
        actual,
        str(failure) if failure else None,
    )


def save_check(check: Check) -> Saved:
    data = next((save_data(task.data) for task in check.tasks if task.data), None)
    return Saved(
        check.target, check.signature, {t.run.evaluator.task: save_task(t) for t in check.tasks}, data
    )
