"""The sentences that every view of a check shares. They are plain text, which each view escapes."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from detoracle.checking.check import TaskCheck
from detoracle.checking.records import settings_of
from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import departures
from detoracle.departures.setting import MATCHING
from detoracle.diagnosis.examples import Example
from detoracle.diagnosis.own_data import OwnData
from detoracle.formats.problem import Answer, Problem
from detoracle.formats.wording import counted, some
from detoracle.grouping import group_by
from detoracle.harness.compare import same
from detoracle.harness.evaluator import Evaluator
from detoracle.harness.trials import Run, Trial, free_settings
from detoracle.reference.protocols import COCO
from detoracle.report.phrases import listing, number
from detoracle.report.scenes import scene_lines, scene_size
from detoracle.spec import spec
from detoracle.suite.answers import answer
from detoracle.suite.close_calls import CloseCall
from detoracle.suite.features import FEATURES, has_any, hazards


class Part(NamedTuple):
    """A part of the report that reads the same in every view. Without lines or an example it is left out."""

    heading: str
    lines: Sequence[str] = ()
    example: Example | None = None


def contrasts(
    expected: Answer, actual: Answer, names: Sequence[str], tolerance: float = 1e-6
) -> Iterator[str]:
    for name in names:
        right, given = expected.get(name), actual.get(name)
        if name == "per_class":
            right, given = right or {}, given or {}
            label = next((c for c in right | given if not same(right.get(c), given.get(c), tolerance)), None)
            name, right, given = (
                f"{'IoU' if 'mIoU' in expected else 'AP'} of class {label}",
                right.get(label),
                given.get(label),
            )
        yield f"{name}: expected {number(right)}, got {number(given)}"


def example_lines(example: Example, run: Run) -> list[str]:
    problem, lines = example.problem, scene_lines(example.problem)
    one_pair = (
        problem.form != "maps"
        and problem.task in MATCHING
        and len(problem.scene.objects) == len(problem.scene.detections) == 1
    )
    # A setting may remove either box, and leave no overlap.
    matrix = answer(Problem("iou", problem.scene), run.variant)["iou"] if one_pair else []
    for overlap in (value for row in matrix for value in row if value not in (0, 1)):
        measure = "OKS" if problem.form == "poses" else "IoU"
        lines[1] += f", {measure} {overlap if overlap.denominator < 1000 else number(overlap)}"
    if example.before:
        lines.append("after an earlier call with: " + "; ".join(scene_lines(example.before)[:3]))
    if not example.confirmed:
        lines.append("not reduced: a fresh process answers otherwise, so earlier calls or chance play a part")
    if example.error:
        return [*lines, f"error: {example.error}"]
    return [*lines, *contrasts(example.expected, example.actual, example.differing[:2], run.judge.tolerance)]


def figures_text(names: Sequence[str]) -> str:
    rest = [name for name in names if name not in COCO.figures]
    return listing(["COCO's twelve figures", *rest] if COCO.figures.keys() <= set(names) else names)


def counts(task: TaskCheck) -> dict[str, int]:
    """A hazard that is excused has not passed: it counts as skipped."""
    tally = Counter(trial.status for trial in task.run.trials)
    failed = tally["wrong"] + tally["crashed"]
    return {"passed": tally["passed"], "failed": failed, "skipped": task.run.skipped + tally["excused"]}


def claim(evaluator: Evaluator) -> str:
    return " ".join([str(evaluator.variant), *(f"--without {feature}" for feature in evaluator.without)])


def headline(task: TaskCheck) -> str:
    run, tally = task.run, counts(task)
    evaluator = run.evaluator
    verdict = f"{'CONFORMS to' if task.conforms else 'DIFFERS from'} {claim(evaluator)}"
    passed = f"{tally['passed']:,} of {counted(tally['passed'] + tally['failed'], 'case')} pass"
    if task.data and task.data.status == "differs" and not tally["failed"]:
        passed += ", but your data does not"
    compared = (
        f"Compared {figures_text(run.judge.names)}"
        if evaluator.task == "evaluate"
        else f"Task {evaluator.task}"
    )
    return f"{verdict}: {passed}. {compared}."


def scope_lines(task: TaskCheck) -> list[str]:
    run = task.run
    golden = sum(not trial.case.generated for trial in run.trials)
    tried = f"{counted(golden, 'golden case')} and {counted(len(run.trials) - golden, 'generated one')}"
    excused = sum(trial.status == "excused" for trial in run.trials)
    aside = [
        f"; {count:,} {what}"
        for count, what in ((excused, "of them excused"), (run.skipped, "more left out"))
        if count
    ]
    lines = [f"Scope: {tried}{''.join(aside)}. Tolerance {run.judge.tolerance:.3g}."]
    compared = {name.lower() for name in run.judge.names}
    if unread := sorted(key for key in run.evaluator.keys if key.lower() not in compared):
        lines.append(
            f"Not compared, since {run.evaluator.variant} has no figure of that name: {some(unread)}."
        )
    if chosen := free_choices(task):
        lines.append(f"Where the protocol leaves it free: {listing(chosen)}.")
    return lines + ([run.stopped] if run.stopped else [])


def config_lines(config: Path | None) -> list[str]:
    return [f"Options from {config}."] if config else []


def free_choices(task: TaskCheck) -> list[str]:
    run, evaluator = task.run, task.run.evaluator
    chosen = [
        f"{name}={run.variant.value(name)}"
        for name in free_settings(evaluator.variant, evaluator.task)
        if name != "score_compare" or "score_threshold" in evaluator.names
    ]
    tied = [t for t in run.trials if t.status == "passed" and "N5" in t.case.rules]
    if tied and not run.variant.protocol.decay:
        listed_first = all(answer(t.problem, run.variant) == t.expected for t in tied)
        chosen.append(f"tied scores {'go' if listed_first else 'do not go'} as listed (N5)")
    return chosen


def free_choice_lines(task: TaskCheck) -> Iterator[str]:
    """Each free choice that is not the oracle's, with its cost on the user's data."""
    data = task.data
    costs = effects(data.headline(), data.claimed, data.choice_effects) if data else {}
    for name, value in departures(task.run.variant, task.run.evaluator.variant).items():
        yield f"{name}={value}: {SETTINGS[name].find_option(value).says}"
        if cost := costs.get(f"{name}={value}"):
            yield f"    On your data: {cost}"


def hazard_lines(task: TaskCheck) -> list[str]:
    """Those that were excused. With --strict they are failures like any other."""

    def outcome(trial: Trial) -> str:
        names = task.run.judge.differing(trial.expected, trial.reply.answer)
        return str(trial.reply.failure or next(contrasts(trial.expected, trial.reply.answer, names)))

    def unexplained(trial: Trial) -> bool:
        """With the wrong wiring every figure is off, whatever the hazard."""
        if not (diagnosis := task.diagnosis) or trial.reply.failure:
            return True
        wrong = task.run.judge.wrong(trial.problem, diagnosis.variant, trial.reply.answer)
        return bool(wrong) and not diagnosis.wiring

    excused = [trial for trial in task.run.trials if trial.status == "excused" and unexplained(trial)]
    by_rule = group_by(excused, lambda trial: hazards(trial.problem, task.run.variant)[0])
    return [f"{rule}  {spec().rules[rule].title}: {outcome(by_rule[rule][0])}" for rule in sorted(by_rule)]


def effects(name: str, start: Answer, steps: dict[str, Answer]) -> dict[str, str]:
    """By setting, what each step does to the named figure."""
    before, found = start.get(name), {}
    for setting, figures in steps.items():
        after = figures.get(name)
        if same(before, after, 1e-9):
            found[setting] = "no change"
        elif isinstance(before, Fraction) and isinstance(after, Fraction):
            found[setting] = f"{name} {float(after - before):+.6f}"
        else:
            found[setting] = f"{name} changes"
        before = after
    return found


def close_call_text(call: CloseCall) -> str:
    detection = call.detection
    what = {
        "threshold": "IoU {} is at the threshold {}",
        "rival": "IoU {} ties with a rival's {}",
        "size": "area {} is at the limit {}",
    }
    where = f"image {detection.image}, class {detection.label}, score {detection.score:g}"
    return f"{where}: {what[call.kind].format(repr(call.value), number(call.limit))}"


def data_lines(data: OwnData) -> list[str]:
    name, (actual, failure), size = data.headline(), data.reply, ", ".join(scene_size(data.problem.scene))
    contrast = f"the target fails: {failure}" if failure else next(contrasts(data.expected, actual, [name]))
    lines = {
        "agrees": [f"Your data agrees ({size}): {name} {number(data.expected[name])}."],
        "rounding": [f"Your data agrees but for rounding ({size}). {contrast}."],
        "ties": [f"Your data agrees for some order of its tied scores ({size}). {contrast}."],
        "differs": [f"Your data differs ({size}). {contrast}."],
    }[data.status]
    if data.status == "differs" and not failure:
        fitted = [data.expected, *data.effects.values()][-1]
        rest = next(contrasts(fitted, actual, data.judge.differing(fitted, actual) or [name]))
        if data.explained or data.effects:
            lines.append(
                "  The findings explain all of it."
                if data.explained
                else f"  Left unexplained, after the findings: {rest}."
            )
    if calls := data.close_calls:
        lines.append(f"  {counted(len(calls), 'decision')} too close to call in floating point:")
        lines += [f"    {close_call_text(call)}" for call in calls[: 10 if data.status == "rounding" else 2]]
    return lines + [f"  {note}" for note in data.loaded.notes]


def next_steps(task: TaskCheck) -> list[tuple[str, str]]:
    steps, trials = [], task.run.trials
    if task.diagnosis and task.diagnosis.findings:
        keep = [f"--set {shlex.quote(setting)}" for setting in settings_of(task)]
        more = "add " * bool(task.run.evaluator.variant.settings)
        steps.append(("Read a rule", f"detoracle explain {task.diagnosis.findings[0].rule}"))
        steps.append(("Keep this" if len(keep) == 1 else "Keep these", more + " ".join(keep)))
    if failed := [trial.problem for trial in trials if trial.failed]:
        shared = [name for name, feature in FEATURES.items() if all(map(feature.occurs, failed))]
        shared = [name for name in shared if not (task.data and has_any(task.data.problem, [name]))]
        spread = {name: sum(has_any(trial.problem, [name]) for trial in trials) for name in shared}
        if spread and spread[name := min(spread, key=spread.__getitem__)] <= len(trials) / 8:
            steps.append(("Leave out", f"--without {name}, if your data never has {FEATURES[name].means}"))
    return steps
