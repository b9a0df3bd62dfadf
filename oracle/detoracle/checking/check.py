"""A whole check: run the suite, judge, and explain."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import monotonic

from detoracle.departures.neighbours import departures
from detoracle.departures.variant import Variant
from detoracle.diagnosis import glue, own_data
from detoracle.diagnosis.diagnose import Diagnoser, Diagnosis
from detoracle.diagnosis.examples import Example, crashes, disagreement, example, is_wrong, smallest
from detoracle.diagnosis.own_data import REDUCTION_SECONDS, OwnData
from detoracle.errors import InputError
from detoracle.formats.cases import Case
from detoracle.formats.data import Loaded
from detoracle.harness.compare import is_close
from detoracle.harness.evaluator import Evaluator, Reply
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import Run, Trial, judge_trial, run_cases
from detoracle.problem import TaskName
from detoracle.progress import Progress, silent
from detoracle.suite.corpus import list_disagreements
from detoracle.suite.features import has_unordered_tie, parse_features
from detoracle.suite.plan import SCENES, Variation, build_suite, list_golden_cases
from detoracle.tasks import list_free_choices

MOST_TO_LEARN_FROM = 200  # Boxes. The search scores an input once for each setting that it tries.


@dataclass(frozen=True)
class Scope:
    """What a check is asked to cover."""

    variant: Variant
    without: Sequence[str] = ()
    strict: bool = False
    scenes: int | None = None
    cases: Sequence[Case] | None = None  # In place of the shipped suite.
    data: Loaded | None = None
    config: Path | None = None  # The pyproject.toml that options came from.

    def cases_for(self, task: TaskName) -> list[Case]:
        if self.cases is None:
            return [
                *list_golden_cases(task, self.variant),
                *build_suite(task, self.variant, SCENES if self.scenes is None else self.scenes),
            ]
        own = [case for case in self.cases if case.problem.task == task and not case.conversions]
        return [*own, *build_suite(task, self.variant, self.scenes or 0)]


@dataclass
class TaskCheck:
    run: Run
    diagnosis: Diagnosis | None = None
    counterexample: Example | None = None
    crashes: list[Example] = field(default_factory=list)
    invariants: dict[str, str] = field(default_factory=dict)  # Each broken one, with a case that shows it.
    data: OwnData | None = None

    @property
    def conforms(self) -> bool:
        return not any(trial.failed for trial in self.run.trials) and not (
            self.data and self.data.status == "differs"
        )


Announce = Callable[[TaskCheck], None]  # Is given the verdict on the user's data before it is explained.


@dataclass
class Check:
    target: str
    scope: Scope
    versions: dict[str, str]
    tasks: list[TaskCheck]

    @property
    def verdict(self) -> str:
        return "conforms" if all(task.conforms for task in self.tasks) else "differs"

    @property
    def signature(self) -> str:
        return self.scope.variant.signature(self.versions)


def broken_invariants(run: Run, fitted: Variant) -> dict[str, str]:
    """Those where a figure moved that the oracle keeps still, even under the fitted rules."""
    by_name = {trial.case.name: trial for trial in run.trials}
    broken: dict[str, str] = {}

    def moved(old: Trial, new: Trial, name: str) -> bool:
        if is_close(old.reply.answer.get(name), new.reply.answer.get(name), 2 * run.judge.tolerance):
            return False
        before, after = (run.judge.expected(t.problem, fitted, t.reply.answer, [name]) for t in (old, new))
        return is_close(before, after, 0) and not has_unordered_tie(new.problem.scene, fitted)

    for new in run.trials:
        if isinstance(new.case, Variation) and (old := by_name.get(new.case.original)):
            statuses = {old.status, new.status}
            answered = statuses <= {"passed", "wrong"} and "wrong" in statuses
            if statuses == {"passed", "crashed"} or (
                answered and any(moved(old, new, n) for n in run.judge.names)
            ):
                broken.setdefault(new.case.invariant, new.case.name)
    return broken


def rewired(run: Run, again: Callable[[Evaluator], Run]) -> tuple[Run, dict[str, str]]:
    """The run to diagnose, and the options that it differs by."""
    if run.stopped:
        return run, {}
    wiring = glue.mended(run)
    advice = glue.advice(run.evaluator.wiring, wiring)
    if wiring.figure == "AP50" and run.evaluator.wiring.figure == "AP":
        # That is the same as one IoU threshold, which is a rule too: both are told.
        wiring = replace(wiring, figure="AP")
    return run if wiring == run.evaluator.wiring else again(replace(run.evaluator, wiring=wiring)), advice


def searched(run: Run, progress: Progress) -> Diagnoser:
    """A fault can make the wrong free choice look best. The run is then judged under the right one."""
    diagnoser = Diagnoser(run, progress)
    if any(trial.status == "wrong" for trial in run.trials):
        diagnoser.search()
        choices = list_free_choices(run.evaluator.variant, run.evaluator.task)
        nearest = min(
            [run.variant, *choices], key=lambda variant: len(departures(diagnoser.variant, variant))
        )
        if nearest != run.variant:
            run.variant, run.trials = (
                nearest,
                [judge_trial(t, nearest, run.judge, run.strict) for t in run.trials],
            )
            (diagnoser := Diagnoser(run, progress)).search()
    return diagnoser


def explain(result: TaskCheck, scope: Scope, cases: Sequence[Case], progress: Progress) -> None:
    first = result.run
    wrong = [trial for trial in first.trials if trial.status == "wrong"]
    run, advice = first, dict[str, str]()
    if any(trial.failed for trial in first.trials):
        run, advice = rewired(first, lambda evaluator: run_cases(evaluator, cases, scope.strict, progress))
    result.crashes = list(crashes(run, run.trials))
    chosen = run.variant
    diagnoser = searched(run, progress)
    data = result.data
    if data and (run is not first or run.variant != chosen):
        data = own_data.compared(run, data.loaded)

    def start_reduction() -> Run:
        progress("Reducing your data", 0, 0)
        return replace(run, deadline=monotonic() + REDUCTION_SECONDS)

    from_data = None
    if data:
        own_data.account(data, run.variant, departures(diagnoser.variant, run.variant))
        if data.reply.failure:
            trial = Trial(Case("your data", data.problem), data.problem, data.reply, {}, "crashed")
            result.crashes += crashes(start_reduction(), [trial])
        elif not data.explained and not diagnoser.fit.unexplained(diagnoser.variant):
            from_data = own_data.reduced(start_reduction(), data, diagnoser.variant)
            if from_data.problem.size() <= MOST_TO_LEARN_FROM:
                diagnoser.learn(from_data.problem, Reply(from_data.actual))
                from_data = None
    diagnosis = diagnoser.diagnosis()
    if data and result.data:
        own_data.account(data, run.variant, departures(diagnosis.variant, run.variant))
        result.data.effects, result.data.explained = data.effects, data.explained
        if not (data.explained or data.reply.failure or diagnosis.unexplained):
            left = from_data or own_data.reduced(start_reduction(), data, diagnosis.variant)
            diagnosis = replace(diagnosis, unexplained=left)
    result.invariants = broken_invariants(run, diagnosis.variant if diagnosis.unexplained else run.variant)
    if run is first:
        result.diagnosis = replace(diagnosis, hints=advice)
    else:
        result.diagnosis = replace(diagnosis, wiring=advice)
    result.counterexample = counterexample(result, wrong if run is not first else [])


def counterexample(result: TaskCheck, miswired: Sequence[Trial]) -> Example | None:
    """The smallest input of all on which the target, as it was called, departs from its claim."""
    run, diagnosis = result.run, result.diagnosis
    assert diagnosis
    if miswired:
        trial = min(miswired, key=lambda trial: trial.problem.size())
        return disagreement(run, run.variant, trial.problem, trial.reply)
    found = [finding.example for finding in diagnosis.findings] + [diagnosis.unexplained]
    shown = [each for each in found if each and each.differing]
    if not shown:
        return next(iter(result.crashes), None)
    least = min(shown, key=lambda each: each.problem.size())
    if len(shown) == 1 or least.before or not least.confirmed:
        return least
    problem = smallest(run, least.problem, is_wrong(run, run.variant))
    return example(run, problem, run.evaluator.ask(problem))


def check_task(
    evaluator: Evaluator,
    scope: Scope,
    progress: Progress,
    diagnose: bool = True,
    announce: Announce | None = None,
) -> TaskCheck:
    evaluator = replace(evaluator, without=parse_features([*evaluator.without, *scope.without]))
    cases = scope.cases_for(evaluator.task)
    result = TaskCheck(run_cases(evaluator, cases, scope.strict, progress))
    if scope.data and evaluator.task == "evaluate":
        progress("Scoring your data", 0, 0)
        result.data = own_data.compared(result.run, scope.data)
    if diagnose and not result.conforms:
        if announce and result.data:
            announce(result)
        explain(result, scope, cases, progress)
    return result


def verified(cases: Sequence[Case]) -> Sequence[Case]:
    for case in cases:
        if faults := list_disagreements(case):
            raise InputError(f"{case.path}: the case is wrong, not the evaluator: {faults[0]}.")
    return cases


def tasks_in_scope(evaluators: Sequence[Evaluator], scope: Scope) -> list[Evaluator]:
    verified(scope.cases or ())
    if scope.data and scope.data.problem.geometry == "maps":
        raise InputError("Your own label maps can be scored by `detoracle eval`, but not given to a target.")
    if scope.data and all(evaluator.task != "evaluate" for evaluator in evaluators):
        raise InputError("--gt and --dt are for the task evaluate.")
    tasks = {case.problem.task for case in scope.cases or ()}
    return [evaluator for evaluator in evaluators if evaluator.task in tasks] or list(evaluators)


def check(
    target: Target, scope: Scope, progress: Progress = silent, announce: Announce | None = None
) -> Check:
    with connect_target(target, scope.variant) as evaluators:
        tasks = [
            check_task(each, scope, progress, announce=announce) for each in tasks_in_scope(evaluators, scope)
        ]
        return Check(str(target), scope, evaluators[0].channel.hello.versions, tasks)
