"""The sentences that every view of a check shares. They are plain text, which each view escapes."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from detoracle.checking.check import TaskCheck
from detoracle.checking.records import list_settings
from detoracle.departures.variant import Variant
from detoracle.diagnosis.examples import Example
from detoracle.diagnosis.own_data import OwnData
from detoracle.geometry import find_geometry
from detoracle.grouping import group_by
from detoracle.harness.compare import is_close
from detoracle.harness.evaluator import Evaluator
from detoracle.harness.trials import Run, Trial, list_reasons
from detoracle.problem import Answer, Problem, find_table
from detoracle.reference.protocols import COCO
from detoracle.report.phrases import join_words, number
from detoracle.report.scenes import describe_problem, describe_size
from detoracle.spec import spec
from detoracle.suite.features import FEATURES, has_any, list_hazards
from detoracle.tasks import compute_answer
from detoracle.tasks.close_calls import CloseCall
from detoracle.tasks.iou import Iou
from detoracle.tasks.task import Task
from detoracle.tasks.wiring import TOLERANCE
from detoracle.wording import count_noun, quote_some


class Part(NamedTuple):
    """A part of the report that reads the same in every view. Without lines or an example it is left out."""

    heading: str
    lines: Sequence[str] = ()
    example: Example | None = None
    found: Variant | None = None  # What the evaluator computes on the example, if that is known.


def contrast_results(
    expected: Answer,
    actual: Answer,
    names: Sequence[str],
    run: Run | None = None,
    undefined: str = "undefined",
) -> Iterator[str]:
    """For each named result, what was expected and what came. Of `per_class`, the first difference."""
    tolerance = run.judge.tolerance if run else TOLERANCE
    class_figure = run.evaluator.record.class_figure if run else Task.class_figure
    for name in names:
        right, given = expected.get(name), actual.get(name)
        if name == "per_class":
            rights, givens = find_table(right), find_table(given)
            labels = (c for c in [*rights, *givens] if not is_close(rights.get(c), givens.get(c), tolerance))
            label = next(labels, None)
            name, right, given = f"{class_figure} of class {label}", rights.get(label), givens.get(label)
        yield f"{name}: expected {number(right)}, got {undefined if given is None else number(given)}"


def write_overlap(problem: Problem, variant: Variant) -> str:
    """The overlap of a problem's one pair of boxes. It is empty if a setting removes either."""
    matrix = Iou().measure_matrix(problem, variant.protocol)
    return "".join(str(v) if v.denominator < 1000 else f"{float(v):.9g}" for row in matrix for v in row)


def describe_overlap(problem: Problem, claim: Variant, found: Variant | None) -> str:
    """The overlap of a problem's one pair of boxes, with the evaluator's own if that is another."""
    right, own = (write_overlap(problem, variant) for variant in (claim, found or claim))
    measure = find_geometry(claim.protocol).overlap_name
    if right and own and own != right:
        return f", {measure} {right} (the target's own is {own})"
    return "" if right in ("", "0", "1") else f", {measure} {right}"


def describe_example(example: Example, run: Run, found: Variant | None = None) -> list[str]:
    """An input and its results. `found` is what the evaluator is known to compute on it."""
    problem, lines = example.problem, describe_problem(example.problem)
    if run.evaluator.record.is_matched and len(problem.scene.objects) == len(problem.scene.detections) == 1:
        lines[1] += describe_overlap(problem, run.variant, found)
    if example.how:
        lines.append(example.how)
    if example.before:
        lines.append("after an earlier call with: " + "; ".join(describe_problem(example.before)[:3]))
    if not example.confirmed:
        lines.append("not reduced: a fresh process answers otherwise, so earlier calls or chance play a part")
    if example.error:
        return [*lines, f"error: {example.error}"]
    names = example.differing[:2]
    return [*lines, *contrast_results(example.expected, example.actual, names, run, example.undefined)]


def describe_figures(names: Sequence[str]) -> str:
    rest = [name for name in names if name not in COCO.figures]
    return join_words(["COCO's twelve figures", *rest] if COCO.figures.keys() <= set(names) else names)


def count_cases(task: TaskCheck) -> dict[str, int]:
    """How many cases passed, failed and were skipped. A hazard that is excused counts as skipped."""
    tally = Counter(trial.status for run in task.runs for trial in run.trials)
    failed = tally["wrong"] + tally["crashed"]
    return {"passed": tally["passed"], "failed": failed, "skipped": task.run.skipped + tally["excused"]}


def write_claim(evaluator: Evaluator) -> str:
    return " ".join([str(evaluator.variant), *(f"--without {feature}" for feature in evaluator.without)])


def write_verdict(task: TaskCheck) -> str:
    """The report's first line."""
    run, tally = task.run, count_cases(task)
    evaluator = run.evaluator
    verdict = f"{'CONFORMS to' if task.conforms else 'DIFFERS from'} {write_claim(evaluator)}"
    if run.quick:
        start = "QUICK-PASS, which does not certify" if task.conforms else "DIFFERS, in a quick check, from"
        verdict = f"{start} {write_claim(evaluator)}"
    total = tally["passed"] + tally["failed"]
    passed = f"{tally['passed']:,} of {count_noun(total, 'case')} {'passes' if total == 1 else 'pass'}"
    if task.data and task.data.status == "differs" and not tally["failed"]:
        passed += ", but your data does not"
    compared = (
        f"Compared {describe_figures(run.judge.names)}"
        if evaluator.record.is_data_set
        else f"Task {evaluator.task}"
    )
    return f"{verdict}: {passed}. {compared}."


def describe_scope(task: TaskCheck) -> list[str]:
    """What was tried, and what was left out or not compared."""
    run = task.run
    golden = sum(not trial.case.generated for trial in run.trials)
    tried = f"{count_noun(golden, 'golden case')} and {count_noun(len(run.trials) - golden, 'generated one')}"
    excused = sum(trial.status == "excused" for trial in run.trials)
    aside = f"; {excused:,} of them excused" if excused else ""
    lines = [f"Scope: {tried}{aside}. Tolerance {run.judge.tolerance:.3g}."]
    if used := [use for use in task.uses if use.run.trials]:
        again = count_noun(sum(len(use.run.trials) for use in used), "more case")
        listed = join_words(use.name for use in used) if task.conforms else "other ways to use it"
        lines.append(f"Also tried, in {again}: {listed}.")
    lines += [f"Not compared, since it refuses {use.name}: {use.refusal}" for use in task.uses if use.refusal]
    if run.left_out:
        lines.append(f"Left out: {list_reasons(run.left_out)}.")
    keys = {pair for trial in run.trials for pair in trial.reply.keys}
    if unread := sorted({key for key, _ in keys} - {key for key, name in keys if name in run.judge.names}):
        listed = quote_some([*map("/".join, unread)])
        lines.append(f"Not compared, since {run.evaluator.variant} has no figure of that name: {listed}.")
    if chosen := name_free_choices(task):
        lines.append(f"Where the protocol leaves it free: {join_words(chosen)}.")
    return lines + ([run.stopped] if run.stopped else [])


def describe_config(config: Path | None) -> list[str]:
    return [f"Options from {config}."] if config else []


def name_free_choices(task: TaskCheck) -> list[str]:
    """What the evaluator does wherever the protocol leaves a choice that its results can show."""
    run, evaluator = task.run, task.run.evaluator
    chosen = [
        f"{name}={task.chosen.value(name)}"
        for name in evaluator.record.list_free_settings(evaluator.variant)
        if (name != "score_compare" or "score_threshold" in evaluator.names)
        and (name != "per_class_undefined" or "per_class" in run.judge.names)
    ]
    tied = [t for t in run.trials if t.status == "passed" and "N5" in t.case.rules]
    if tied and evaluator.record.has_free_ties:
        listed_first = all(compute_answer(t.problem, run.variant) == t.expected for t in tied)
        chosen.append(f"tied scores {'go' if listed_first else 'do not go'} as listed (N5)")
    return chosen


def describe_hazards(task: TaskCheck) -> list[str]:
    """A line for each hazard that was excused. With --strict they are failures like any other."""

    def describe_outcome(trial: Trial) -> str:
        names = task.run.judge.differing(trial.expected, trial.reply.answer)
        return str(
            trial.reply.failure or next(contrast_results(trial.expected, trial.reply.answer, names, task.run))
        )

    def is_unexplained(trial: Trial) -> bool:
        """Whether the findings leave it open. With the wrong wiring every figure is off anyway."""
        if not (diagnosis := task.diagnosis) or trial.reply.failure:
            return True
        wrong = task.run.judge.wrong(trial.problem, diagnosis.variant, trial.reply.answer)
        return bool(wrong) and not diagnosis.wiring

    excused = [trial for trial in task.run.trials if trial.status == "excused" and is_unexplained(trial)]
    by_rule = group_by(excused, lambda trial: list_hazards(trial.problem, task.run.variant)[0])
    return [
        f"{rule}  {spec().rules[rule].title}: {describe_outcome(by_rule[rule][0])}"
        for rule in sorted(by_rule)
    ]


def describe_close_call(call: CloseCall) -> str:
    detection = call.detection
    what = {
        "threshold": "IoU {} is at the threshold {}",
        "rival": "IoU {} ties with a rival's {}",
        "size": "area {} is at the limit {}",
    }
    where = f"image {detection.image}, class {detection.label}, score {detection.score:g}"
    return f"{where}: {what[call.kind].format(repr(call.value), number(call.limit))}"


def describe_own_data(data: OwnData) -> list[str]:
    """How the evaluator does on the user's data, and how much of a gap the findings explain."""
    name, actual, failure = data.headline(), data.reply.answer, data.reply.failure
    size = ", ".join(describe_size(data.problem.scene))
    contrast = (
        f"the target fails: {failure}" if failure else next(contrast_results(data.expected, actual, [name]))
    )
    lines = {
        "agrees": [f"Your data agrees ({size}): {name} {number(data.expected[name])}."],
        "rounding": [f"Your data agrees but for rounding ({size}). {contrast}."],
        "ties": [f"Your data agrees for some order of its tied scores ({size}). {contrast}."],
        "differs": [f"Your data differs ({size}). {contrast}."],
    }[data.status]
    if data.status == "differs" and not failure:
        fitted = [data.expected, *data.effects.values()][-1]
        rest = next(contrast_results(fitted, actual, data.judge.differing(fitted, actual) or [name]))
        if data.explained or data.effects:
            lines.append(
                "  The findings explain all of it."
                if data.explained
                else f"  Left unexplained, after the findings: {rest}."
            )
    if calls := data.close_calls:
        lines.append(f"  {count_noun(len(calls), 'decision')} too close to call in floating point:")
        lines += [
            f"    {describe_close_call(call)}" for call in calls[: 10 if data.status == "rounding" else 2]
        ]
    return lines + [f"  {note}" for note in data.loaded.notes]


def list_next_steps(task: TaskCheck) -> list[tuple[str, str]]:
    """Each label with a command or option. `--without` names a rare feature that all failures share."""
    steps, trials = [], task.run.trials
    if task.diagnosis and task.diagnosis.findings:
        keep = [f"--set {shlex.quote(setting)}" for setting in list_settings(task)]
        more = "add " if task.run.evaluator.variant.settings else ""
        steps.append(("Read a rule", f"detoracle explain {task.diagnosis.findings[0].rule}"))
        steps.append(("Keep this" if len(keep) == 1 else "Keep these", more + " ".join(keep)))
    if task.run.quick and (task.conforms or (task.diagnosis and task.diagnosis.leftovers)):
        steps.append(("Check all", "leave out --quick"))
    if failed := [trial.problem for trial in trials if trial.failed]:
        shared = [name for name, feature in FEATURES.items() if all(map(feature.occurs, failed))]
        shared = [name for name in shared if not (task.data and has_any(task.data.problem, [name]))]
        spread = {name: sum(has_any(trial.problem, [name]) for trial in trials) for name in shared}
        if spread and spread[name := min(spread, key=spread.__getitem__)] <= len(trials) / 8:
            steps.append(("Leave out", f"--without {name}, if your data never has {FEATURES[name].means}"))
    return steps
