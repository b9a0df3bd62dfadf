"""A whole check: run the suite, judge, and explain."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import monotonic

from detoracle.checking.options import require_options
from detoracle.checking.quick import QUICK_PASS, find_failing_probes, list_quick_cases
from detoracle.departures.variant import Variant
from detoracle.diagnosis import glue, own_data
from detoracle.diagnosis.costs import Costs, price_diagnosis, price_free_choices
from detoracle.diagnosis.diagnose import Diagnoser, Diagnosis
from detoracle.diagnosis.evidence import Evidence
from detoracle.diagnosis.examples import (
    Example,
    list_crashes,
    make_example,
    make_wrong_test,
    reduce_disagreement,
    reduce_input,
)
from detoracle.diagnosis.half import split_off_half
from detoracle.diagnosis.leftovers import Leftover
from detoracle.diagnosis.location import Line
from detoracle.diagnosis.own_data import REDUCTION_SECONDS, OwnData
from detoracle.diagnosis.uses import UseRun, explain_use, list_uses, try_uses
from detoracle.errors import InputError
from detoracle.formats.cases import Case
from detoracle.formats.data import Loaded
from detoracle.geometry import GEOMETRIES
from detoracle.harness.compare import is_close
from detoracle.harness.evaluator import Evaluator
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import Run, Trial, run_cases
from detoracle.locating.tracing import connect_traced
from detoracle.problem import TaskName
from detoracle.progress import Progress, silent
from detoracle.suite.corpus import list_disagreements
from detoracle.suite.features import has_unordered_tie, parse_features
from detoracle.suite.plan import SCENES, Variation, build_suite, list_golden_cases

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
    quick: bool = False
    locate: bool = False

    def cases_for(self, task: TaskName) -> list[Case]:
        if self.cases is None and self.quick:
            return list_quick_cases(task, self.variant, self.scenes)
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
    costs: Costs = field(default_factory=Costs)
    evidence: Evidence | None = None  # What the diagnosis rests on.
    uses: list[UseRun] = field(default_factory=list)

    @property
    def chosen(self) -> Variant:
        """The claim with the free choices. Until it is diagnosed, a fault can make wrong ones look best."""
        return self.diagnosis.allowed if self.diagnosis else self.run.variant

    @property
    def runs(self) -> list[Run]:
        return [self.run, *(use.run for use in self.uses)]

    @property
    def conforms(self) -> bool:
        return not any(trial.failed for run in self.runs for trial in run.trials) and not (
            self.data and self.data.status == "differs"
        )

    @property
    def verdict(self) -> str:
        return "differs" if not self.conforms else QUICK_PASS if self.run.quick else "conforms"


Announce = Callable[[TaskCheck], None]  # Is given the verdict on the user's data before it is explained.


@dataclass
class Check:
    target: str
    scope: Scope
    versions: dict[str, str]
    tasks: list[TaskCheck]
    unreached: Sequence[Line] | None = None  # With --locate, if any source of the target's own ran.

    @property
    def verdict(self) -> str:
        return self.tasks[0].verdict if all(task.conforms for task in self.tasks) else "differs"

    @property
    def signature(self) -> str:
        return self.scope.variant.signature(self.versions)


def find_broken_invariants(run: Run, fitted: Variant) -> dict[str, str]:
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
            if answered and any(moved(old, new, name) for name in run.judge.names):
                broken.setdefault(new.case.invariant, new.case.name)
    return broken


def rewire(run: Run, again: Callable[[Evaluator], Run]) -> tuple[Run, dict[str, str]]:
    """The run to diagnose, and the options that it differs by. Those must bring the answers closer."""
    if run.stopped:
        return run, {}
    wiring = glue.find_wiring(run)
    advice = glue.write_advice(run.evaluator.wiring, wiring)
    if wiring.figure == "AP50" and run.evaluator.wiring.figure == "AP":
        # That is the same as one IoU threshold, which is a rule too: both are told.
        wiring = replace(wiring, figure="AP")
    if wiring == run.evaluator.wiring:
        return run, advice
    other = again(replace(run.evaluator, wiring=wiring))
    return (other, advice) if glue.is_closer(other, run) else (run, {})


def run_scope(evaluator: Evaluator, cases: Sequence[Case], scope: Scope, progress: Progress) -> Run:
    return replace(run_cases(evaluator, cases, scope.strict, progress), quick=scope.quick)


def start_reduction(run: Run, progress: Progress) -> Run:
    progress("Reducing your data", 0, 0)
    return replace(run, deadline=monotonic() + REDUCTION_SECONDS)


def explain(result: TaskCheck, scope: Scope, cases: Sequence[Case], progress: Progress) -> TaskCheck:
    """The result with its diagnosis. Its verdict and its counts stay as they are."""
    given, in_half = split_off_half(result.run)
    run, advice, data = given, dict[str, str](), result.data
    if any(trial.failed for trial in run.trials):
        run, advice = rewire(run, lambda evaluator: run_scope(evaluator, cases, scope, progress))
    if data and run is not result.run:
        data = own_data.compare_data(run, data.loaded)
    failures = list(list_crashes(run, run.trials))
    (diagnoser := Diagnoser(run, progress)).search()

    def reduce_rest(data: OwnData) -> Example | None:
        """What the findings leave unexplained in the user's data, where they explain all else."""
        if not diagnoser.is_complete() or own_data.is_explained(data, diagnoser.variant):
            return None
        return own_data.reduce_data(start_reduction(run, progress), data, diagnoser.variant)

    left = None
    if data and data.reply.failure:
        trial = Trial(Case("your data", data.problem), data.problem, data.reply, {}, "crashed")
        failures += list_crashes(start_reduction(run, progress), [trial])
    elif data and (left := reduce_rest(data)) and left.problem.size() <= MOST_TO_LEARN_FROM:
        diagnoser.learn(left)
        left = reduce_rest(data)
    uses = [explain_use(result.run, use) for use in result.uses if use.failures]
    diagnosis = replace(diagnoser.diagnose(), uses=[*in_half, *uses])
    if left:
        diagnosis = replace(diagnosis, leftovers=[Leftover(left, left.expected, None, (), 1, ())])
    diagnosis = replace(diagnosis, hints=advice) if run is given else replace(diagnosis, wiring=advice)
    diagnosis, costs = price_diagnosis(run, diagnosis, data)
    if data and result.data:
        accounted = own_data.add_effects(data, run.variant, diagnosis.variant)
        data = replace(result.data, effects=accounted.effects, explained=accounted.explained)
    invariants = find_broken_invariants(run, diagnosis.variant if diagnosis.leftovers else run.variant)
    result = replace(
        result, diagnosis=diagnosis, crashes=failures, invariants=invariants, data=data, costs=costs
    )
    result = replace(result, evidence=diagnoser.evidence)
    miswired = [trial for trial in result.run.trials if trial.status == "wrong" and diagnosis.wiring]
    return replace(result, counterexample=find_counterexample(result, miswired))


def find_counterexample(result: TaskCheck, miswired: Sequence[Trial]) -> Example | None:
    """The smallest input of all on which the target, as it was called, departs from its claim."""
    run, diagnosis = result.run, result.diagnosis
    assert diagnosis
    if miswired:
        trial = min(miswired, key=lambda trial: trial.problem.size())
        return reduce_disagreement(run, run.variant, trial.problem, trial.reply)
    found = [finding.example for finding in diagnosis.findings] + [
        left.example for left in diagnosis.leftovers
    ]
    shown = [each for each in found if each and run.judge.differing(each.expected, each.actual)]
    if not shown:
        return next(iter([*result.crashes, *(use.example for use in diagnosis.uses)]), None)
    least = min(shown, key=lambda each: each.problem.size())
    if len(shown) == 1 or least.before or not least.confirmed:
        return least
    problem = reduce_input(run, least.problem, make_wrong_test(run, run.variant))
    return make_example(run, problem, run.evaluator.ask(problem))


def check_task(
    evaluator: Evaluator,
    scope: Scope,
    progress: Progress,
    diagnose: bool = True,
    announce: Announce | None = None,
) -> TaskCheck:
    evaluator = replace(evaluator, without=parse_features([*evaluator.without, *scope.without]))
    if diagnose:
        require_options(evaluator)
    cases = scope.cases_for(evaluator.task)
    result = TaskCheck(run_scope(evaluator, cases, scope, progress))
    if scope.quick and result.conforms and (probes := find_failing_probes(result.run)):
        cases = [*cases, *probes]
        result = TaskCheck(run_scope(evaluator, cases, scope, progress))
    result.uses = [*try_uses(result.run, list_uses(evaluator), with_caps=True)]
    if scope.data and evaluator.record.is_data_set:
        progress("Scoring your data", 0, 0)
        result.data = own_data.compare_data(result.run, scope.data)
    if diagnose and not result.conforms:
        if announce and result.data:
            announce(result)
        return explain(result, scope, cases, progress)
    return (
        replace(result, costs=price_free_choices(result.run, result.chosen, result.data))
        if diagnose
        else result
    )


def verify_cases(cases: Sequence[Case]) -> Sequence[Case]:
    for case in cases:
        if faults := list_disagreements(case):
            raise InputError(f"{case.path}: the case is wrong, not the evaluator: {faults[0]}.")
    return cases


def select_tasks(evaluators: Sequence[Evaluator], scope: Scope) -> list[Evaluator]:
    verify_cases(scope.cases or ())
    if scope.data and not GEOMETRIES[scope.data.problem.geometry].has_instances:
        raise InputError("Your own label maps can be scored by `detoracle eval`, but not given to a target.")
    if scope.data and not any(evaluator.record.is_data_set for evaluator in evaluators):
        raise InputError("--gt and --dt are for the task evaluate.")
    tasks = {case.problem.task for case in scope.cases or ()}
    return [evaluator for evaluator in evaluators if evaluator.task in tasks] or list(evaluators)


def add_locations(result: Check, progress: Progress) -> Check:
    """The check with the lines behind each difference, and those that none of its inputs reached."""
    from detoracle.locating.locate import list_unreached, locate_diagnosis

    unreached = list_unreached(result.tasks[0].run.evaluator)
    tasks = [
        replace(task, diagnosis=locate_diagnosis(task.evidence, task.diagnosis, progress))
        if task.evidence and task.diagnosis
        else task
        for task in result.tasks
    ]
    return replace(result, tasks=tasks, unreached=unreached)


def check(
    target: Target, scope: Scope, progress: Progress = silent, announce: Announce | None = None
) -> Check:
    connect = connect_traced if scope.locate else connect_target
    with connect(target, scope.variant) as evaluators:
        tasks = [
            check_task(each, scope, progress, announce=announce) for each in select_tasks(evaluators, scope)
        ]
        result = Check(str(target), scope, evaluators[0].channel.hello.versions, tasks)
        return add_locations(result, progress) if scope.locate else result
