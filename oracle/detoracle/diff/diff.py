"""Two evaluators, or saved reports of them, side by side."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from detoracle.checking.check import Check, Scope, check_task, tasks_in_scope
from detoracle.checking.records import save_check
from detoracle.departures.variant import Variant
from detoracle.diff.changes import KINDS, Change, data_change, shared_cases, task_changes
from detoracle.diff.groups import Group, Grouper, Side
from detoracle.errors import InputError
from detoracle.formats.saved import Saved
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import NothingCompared
from detoracle.problem import TaskName
from detoracle.progress import Progress, silent
from detoracle.tasks.wiring import FEWEST_DECIMALS, find_tolerance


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

    @property
    def verdict(self) -> str:
        return "changed" if self.changes else "same"


def opened(source: Target | Saved, scope: Scope, stack: ExitStack, progress: Progress) -> Side:
    if isinstance(source, Saved):
        for task in source.tasks.values():
            if Variant.parse(task.variant) != scope.variant:
                raise InputError(
                    f"The report of {source.target} was made under {task.variant}, not {scope.variant}."
                )
            if task.tolerance > find_tolerance(FEWEST_DECIMALS):
                raise InputError(
                    f"The report of {source.target} has the tolerance {task.tolerance:.2g}, "
                    "which cannot tell evaluators apart. Save it again, with more decimals."
                )
        tasks_now = {}
        for name, task in source.tasks.items():
            stale = scope.variant.find_true_names(task.figures)
            tasks_now[name] = structs.replace(task, figures=[f for f in task.figures if f not in stale])
        return Side(structs.replace(source, tasks=tasks_now))
    evaluators = tasks_in_scope(stack.enter_context(connect_target(source, scope.variant)), scope)
    try:
        tasks = [check_task(evaluator, scope, progress, diagnose=False) for evaluator in evaluators]
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    check = Check(str(source), scope, evaluators[0].channel.hello.versions, tasks)
    return Side(save_check(check), {task.run.evaluator.task: task.run for task in tasks})


def lost_and_gained(old: Saved, new: Saved, only: TaskName | None) -> tuple[list[Change], list[str]]:
    """A task or figure that is gone is a change. A new one has nothing to be compared with."""
    before, after = (
        {(t, f) for t, task in side.tasks.items() if only in (None, t) for f in task.figures}
        for side in (old, new)
    )
    lost = [
        Change(t, f"the figure {f}", "broken", {}, "returned", "not returned")
        for t, f in sorted(before - after)
    ]
    gained = ", ".join(figure for _, figure in sorted(after - before))
    return lost, [f"Only the new side returns {gained}, which is not compared."] if gained else []


def diff(
    old: Target | Saved,
    new: Target | Saved,
    scope: Scope,
    only: TaskName | None = None,
    progress: Progress = silent,
) -> Diff:
    with ExitStack() as stack:
        sides = [opened(source, scope, stack, progress) for source in (old, new)]
        before, after = (side.report for side in sides)
        tasks = [t for t in after.tasks if t in before.tasks and only in (None, t)]
        tasks = [t for t in tasks if set(before.tasks[t].figures) & set(after.tasks[t].figures)]
        shared = sum(len(shared_cases(before.tasks[task], after.tasks[task])) for task in tasks)
        if not shared:
            raise NothingCompared("the two sides share no input and figure")
        changes, notes = lost_and_gained(before, after, only)
        notes = [
            *(f"The new side no longer returns {found.case} ({found.task})." for found in changes),
            *notes,
        ]
        groups: list[Group] = []
        for task in tasks:
            if found := list(task_changes(task, before.tasks[task], after.tasks[task])):
                changes += found
                groups += Grouper(task, sides, scope, progress).groups(found)

    totals = [sum(len(side.tasks[task].results) for task in tasks) for side in (before, after)]
    if max(totals) > shared:
        notes.append(
            f"Compared on the {shared:,} inputs that both share, of {totals[0]:,} and {totals[1]:,}."
        )
    on_data = None
    if before.data and after.data and before.data.checksum == after.data.checksum:
        on_data = data_change(
            before.data, after.data, max(side.tasks["evaluate"].tolerance for side in (before, after))
        )
    elif scope.data:
        raise InputError(
            "The saved report has no results on this data. Save one with the same --gt and --dt."
        )
    else:
        if before.data or after.data:
            why = (
                "the two sides have different data"
                if before.data and after.data
                else "only one side has them"
            )
            notes.append(f"Results on your own data are not compared: {why}.")
        before, after = (Saved(side.target, side.signature, side.tasks) for side in (before, after))
    groups.sort(key=lambda group: KINDS.index(group.kind))
    return Diff(
        before, after, shared, [*filter(None, [on_data]), *changes], groups, on_data, notes, scope.config
    )
