"""Two evaluators, or saved reports of them, side by side."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from detoracle.checking.check import Check, Scope, check_task, select_tasks
from detoracle.checking.records import save_check
from detoracle.departures.variant import Variant
from detoracle.diff.changes import KINDS, Change, find_data_change, list_changes, pair_cases
from detoracle.diff.groups import Group, Grouper, Subject
from detoracle.errors import InputError
from detoracle.formats.saved import Saved
from detoracle.grouping import group_by
from detoracle.harness.environments import locate_environment, read_caveat
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import NothingCompared, Run
from detoracle.problem import TaskName
from detoracle.progress import Progress
from detoracle.tasks import EVALUATE
from detoracle.tasks.wiring import WIDEST_TOLERANCE


@dataclass
class Diff:
    old: Saved
    new: Saved
    shared: int
    changes: list[Change]
    groups: list[Group]
    data: Change | None
    notes: list[str]
    config: Path | None
    releases: "list[Diff]" = field(default_factory=list)  # In a history, each two neighbours that ran,
    unchecked: dict[str, str] = field(default_factory=dict)  # and why each of the others did not.
    passed_over: int = 0  # The releases between the two sides that were not tried.

    @property
    def verdict(self) -> str:
        return "changed" if self.changes or any(step.changes for step in self.releases) else "same"


def open_report(report: Saved, claim: Variant) -> Subject:
    """The saved side, without figures whose names no longer mean the same."""
    tasks, start = {}, f"The report of {report.target}"
    for name, task in report.tasks.items():
        if Variant.parse(task.variant) != claim:
            raise InputError(f"{start} was made under {task.variant}, not {claim}.")
        if task.tolerance > WIDEST_TOLERANCE:
            raise InputError(
                f"{start} has the tolerance {task.tolerance:.2g}, which cannot tell evaluators apart. "
                "Save it again, with more decimals."
            )
        stale = claim.find_true_names(task.figures)
        tasks[name] = structs.replace(task, figures=[f for f in task.figures if f not in stale])
    return Subject(structs.replace(report, tasks=tasks))


def open_subject(
    source: Target | Saved, scope: Scope, stack: ExitStack, progress: Progress, earlier: Run | None = None
) -> Subject:
    """One side with its results. A target is run, and stays up until the stack closes."""
    if isinstance(source, Saved):
        return open_report(source, scope.variant)
    evaluators = select_tasks(stack.enter_context(connect_target(source, scope.variant)), scope)
    known = earlier.list_answers() if earlier else {}
    try:
        tasks = [
            check_task(replace(evaluator, known=known), scope, progress, diagnose=False)
            for evaluator in evaluators
        ]
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    check = Check(str(source), scope, evaluators[0].channel.hello.versions, tasks)
    return Subject(save_check(check), {task.run.evaluator.task: task.run for task in tasks})


def list_figures(report: Saved, only: TaskName | None) -> set[tuple[TaskName, str]]:
    return {(name, f) for name, task in report.tasks.items() if only in (None, name) for f in task.figures}


def list_caveats(*sources: Target | Saved) -> list[str]:
    """Why the dependencies of these pinned releases are not those of their dates."""
    folders = [locate_target(source) for source in sources if isinstance(source, Target)]
    return [caveat for caveat in dict.fromkeys(map(read_caveat, filter(None, folders))) if caveat]


def locate_target(target: Target) -> Path | None:
    """The folder of its lasting environment, if it has one."""
    requirements, library = target.list_requirements()
    return locate_environment(requirements, target.python, library) if requirements else None


def compare(
    old: Target | Saved, new: Target | Saved, scope: Scope, only: TaskName | None, progress: Progress
) -> Diff:
    with ExitStack() as stack:
        first = open_subject(old, scope, stack, progress)
        second = open_subject(new, scope, stack, progress, first.runs.get(EVALUATE.name))
        diff = compare_reports(first.report, second.report, scope, only)
        diff = add_groups(diff, [first, second], scope, progress)
    return replace(diff, notes=[*diff.notes, *list_caveats(old, new)])


def add_groups(diff: Diff, subjects: Sequence[Subject], scope: Scope, progress: Progress) -> Diff:
    """The diff with the changes in the suite's cases grouped by rule."""
    on_cases = [change for change in diff.changes if change.expected and change is not diff.data]
    groups = [
        group
        for task, changes in group_by(on_cases, lambda change: change.task).items()
        for group in Grouper(task, subjects, scope, progress).group_changes(changes)
    ]
    return replace(diff, groups=sorted(groups, key=lambda group: KINDS.index(group.kind)))


def compare_reports(before: Saved, after: Saved, scope: Scope, only: TaskName | None) -> Diff:
    """What changed. A figure that is gone is a change, and a new one has nothing to be compared with."""
    had, has = list_figures(before, only), list_figures(after, only)
    tasks = [name for name in after.tasks if any(task == name for task, _ in had & has)]
    if not (shared := sum(len(pair_cases(before.tasks[task], after.tasks[task])) for task in tasks)):
        raise NothingCompared("the two sides share no input and figure")
    lost = sorted(had - has)
    changes = [Change(t, f"the figure {f}", "broken", {}, "returned", "not returned") for t, f in lost]
    notes = [f"The new side no longer returns {change.case} ({change.task})." for change in changes]
    for task in tasks:
        changes += list_changes(task, before.tasks[task], after.tasks[task])

    if gained := ", ".join(figure for _, figure in sorted(has - had)):
        notes.append(f"Only the new side returns {gained}, which is not compared.")
    totals = [sum(len(report.tasks[task].results) for task in tasks) for report in (before, after)]
    if max(totals) > shared:
        notes.append("Compared on the {:,} inputs that both share, of {:,} and {:,}.".format(shared, *totals))
    on_data = None
    if before.data and after.data and before.data.checksum == after.data.checksum:
        tolerance = max(report.tasks[EVALUATE.name].tolerance for report in (before, after))
        on_data = find_data_change(before.data, after.data, tolerance)
    elif scope.data:
        raise InputError("The saved report has no results on this data. Save one with these --gt and --dt.")
    elif before.data or after.data:
        why = "the two sides have different data" if before.data and after.data else "only one side has them"
        notes.append(f"Results on your own data are not compared: {why}.")
        before, after = (structs.replace(report, data=None) for report in (before, after))
    changes = [on_data, *changes] if on_data else changes
    return Diff(before, after, shared, changes, [], on_data, notes, scope.config)
