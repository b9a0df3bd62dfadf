"""The changes between two evaluators, grouped by the rule behind them, each with an example."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from types import NoneType
from typing import NamedTuple

from detoracle.checking.check import Scope
from detoracle.checking.records import as_numbers, digest, save_result
from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import apply_change, list_departures
from detoracle.departures.variant import Variant
from detoracle.diagnosis.diagnose import Diagnoser
from detoracle.diff.changes import Change, Kind, find_change, has_input
from detoracle.formats.saved import Departure, Saved
from detoracle.grouping import group_by
from detoracle.harness.compare import flatten_answer, is_close
from detoracle.harness.trials import Run
from detoracle.harness.uses import USES
from detoracle.problem import Problem, TaskName
from detoracle.progress import Progress
from detoracle.spec import spec
from detoracle.suite.features import has_ties, list_hazards
from detoracle.suite.reduce import reduce_problem
from detoracle.tasks import TASKS, compute_answer, find_close_calls, fit_problem

MOST_EXAMPLES = 10


@dataclass
class Subject:
    """The old evaluator or the new one."""

    report: Saved
    runs: dict[TaskName, Run] = field(default_factory=dict)  # If it is live.

    def fitted(self, task: TaskName, claim: Variant, progress: Progress) -> tuple[Variant, bool]:
        """The rules that it follows, and whether they explain it wholly."""
        if run := self.runs.get(task):
            (diagnoser := Diagnoser(run, progress)).search(confirm=False)
            return diagnoser.variant, diagnoser.is_complete()
        found = self.report.tasks[task].diagnosis
        if not found:
            return claim, True
        return replace(Variant.parse(str(claim), found.settings), renamed=claim.renamed), found.complete


@dataclass(frozen=True)
class Group:
    task: TaskName
    kind: Kind
    rule: str  # Empty if no rule accounts for these changes.
    says: list[str]
    changes: list[Change]
    variant: dict[str, Variant]  # What to draw it under.
    problem: Problem | None = None  # The example,
    shown: Change | None = None  # and what each side does on it.
    predicted: bool = False  # Whether a saved side's answer to the example comes from its diagnosis.


class GroupKey(NamedTuple):
    """The setting behind a change. Failing that, what tells it from other changes."""

    setting: str
    rule: str = ""
    kind: Kind = "moved"
    failed: bool = False
    family: str = ""  # Of the first figure that changed, such as AP or AR.
    use: str = ""


def classify_values(found: Change) -> tuple[type, ...]:
    """Whether the first changed figure is a number, undefined or an error: as expected, before and now."""
    name = next(iter(found.expected))
    return tuple(type(s if isinstance(s, str) else s[name]) for s in (found.expected, found.old, found.new))


class Grouper:
    """It diagnoses both sides of one task, and sorts their changes by the setting that differs."""

    def __init__(self, task: TaskName, sides: Sequence[Subject], scope: Scope, progress: Progress) -> None:
        self.task, self.sides, self.claim = task, sides, scope.variant
        self.fits = [side.fitted(task, scope.variant, progress) for side in sides]
        self.old, self.new = (variant for variant, _ in self.fits)
        reports = [side.report.tasks[task] for side in sides]
        self.names = [name for name in reports[0].figures if name in reports[1].figures]
        self.tolerance = max(report.tolerance for report in reports)
        self.cases = {
            c.name: c for c in scope.cases_for(task) if has_input(reports[1], c.name, digest(c.problem))
        }

    def is_setting_shown(self, name: str, problem: Problem) -> bool:
        """Whether the change in this setting alone changes the answer."""
        other = apply_change(self.old, {name: self.new.value(name)}) or self.new
        before, after = (compute_answer(problem, variant, self.names) for variant in (self.old, other))
        return not is_close(before, after, self.tolerance)

    def is_predicted(self, problem: Problem, change: Change) -> bool:
        """Whether each side's fitted variant gives what the side gave. Only then is a setting blamed."""
        for variant, given in ((self.old, change.old), (self.new, change.new)):
            ours = flatten_answer(as_numbers(compute_answer(problem, variant, self.names)), self.names)
            if isinstance(given, str) or not is_close(given, {n: ours.get(n) for n in given}, self.tolerance):
                return False
        return True

    def find_key(self, change: Change) -> GroupKey:
        """The change's group: a use, a setting, tied scores in NMS, a hazard, or else how it moved."""
        if change.use:
            return GroupKey("", kind=change.kind, use=change.use)
        problem = self.cases[change.case].problem if change.case in self.cases else None
        failed = isinstance(change.old, str) or isinstance(change.new, str)
        if problem and not failed and self.is_predicted(problem, change):
            for name in list_departures(self.new, self.old):
                if self.is_setting_shown(name, problem):
                    return GroupKey(name)
        if problem and TASKS[self.task].has_free_ties and change.kind == "moved" and has_ties(problem.scene):
            return GroupKey("", "N5", "moved", failed)
        hazards = list_hazards(problem, self.claim) if problem else []
        rule = next((rule for rule in hazards if failed or rule != "H2"), "")
        # The heading goes by the figures that changed, though others may stay wrong.
        was_right, is_right = (
            not isinstance(given, str) and is_close(given, change.expected, self.tolerance)
            for given in (change.old, change.new)
        )
        kind: Kind = "fixed" if is_right else "broken" if was_right else change.kind
        return GroupKey("", rule, kind, failed, next(iter(change.expected))[:2])

    def find_result(self, index: int, problem: Problem) -> str | Departure | None:
        """What one side does on a new input: asked if it is live, else predicted by its diagnosis."""
        variant, complete = self.fits[index]
        if run := self.sides[index].runs.get(self.task):
            seen = run.evaluator.admit(problem, own=False)
            return save_result(run, seen, run.evaluator.ask(seen), "", passed=False) if seen else None
        if not complete or list_hazards(problem, self.claim):
            return None
        answers = (compute_answer(problem, each, self.names) for each in (self.claim, variant))
        return Departure("", *(as_numbers(answer, 9) for answer in answers))

    def compare_on(self, problem: Problem) -> Change | None:
        if find_close_calls(problem, self.claim.protocol) or (old := self.find_result(0, problem)) is None:
            return None
        new = self.find_result(1, problem)
        return None if new is None else find_change(self.task, "", (old, new), self.names, self.tolerance)

    def add_example(self, group: Group, setting: str) -> Group:
        """The group with its smallest case, reduced if that can be done."""
        if not (known := [change for change in group.changes if change.case in self.cases]):
            return group
        # A change between two numbers says more than one to or from undefined.
        first = min(known, key=lambda c: (NoneType in classify_values(c), self.cases[c.case].problem.size()))
        problem = self.cases[first.case].problem
        problem = fit_problem(problem, self.claim.protocol, own=False) or problem
        allowed = set(list_hazards(problem, self.claim))

        def shows_change(candidate: Problem) -> bool:
            fits = fit_problem(candidate, self.claim.protocol, own=False)
            is_fair = fits and allowed.issuperset(list_hazards(candidate, self.claim))
            if not is_fair or (setting and not self.is_setting_shown(setting, candidate)):
                return False
            change = self.compare_on(candidate)
            return bool(change and classify_values(change) == classify_values(first))

        runs = [side.runs[self.task] for side in self.sides if self.task in side.runs]
        failures = [t.reply.failure for run in runs for t in run.trials if t.case.name == first.case]
        can_reduce = not any(failure and failure.hang for failure in failures) and shows_change(problem)
        if can_reduce and (change := self.compare_on(least := reduce_problem(problem, shows_change))):
            return replace(group, problem=least, shown=change, predicted=len(runs) < len(self.sides))
        return replace(group, problem=problem, shown=first)

    def build_use_group(self, key: GroupKey, changes: list[Change]) -> Group:
        """The changes under one use, with the smallest input of theirs. Its case has the use's name added."""
        use = USES[key.use].says if key.use in USES else f"Being given {key.use}"
        group = Group(self.task, key.kind, key.use, [f"{use} must not spoil the result."], changes, {})
        known = [(case, c) for c in changes if (case := self.cases.get(c.case.removesuffix(f"/{key.use}")))]
        for case, change in sorted(known, key=lambda pair: pair[0].problem.size())[:1]:
            group = replace(group, variant={str(self.claim): self.claim}, problem=case.problem, shown=change)
        return group

    def build_group(self, key: GroupKey, changes: list[Change]) -> Group:
        if key.use:
            return self.build_use_group(key, changes)
        if setting := SETTINGS.get(key.setting):
            before, after, claimed = (each.value(key.setting) for each in (self.old, self.new, self.claim))
            says = [f"Before: {setting.find_option(before).says}", f"Now: {setting.find_option(after).says}"]
            # A rule is fixed if it is now the claimed one, though other faults may keep its cases wrong.
            kinds = {change.kind for change in changes} - {"moved"}
            kind: Kind = kinds.pop() if len(kinds) == 1 else "moved"
            kind = "fixed" if after == claimed else "broken" if before == claimed else kind
            return Group(self.task, kind, setting.rule, says, changes, {"Old": self.old, "New": self.new})
        # Without a setting, a rule is named only if the golden cases that changed are all about it.
        topics = {rule for c in changes if c.case in self.cases for rule in self.cases[c.case].rules[:1]}
        rule = key.rule or (topics.pop() if len(topics) == 1 else "")
        says = [spec().rules[rule].title if rule else "No known rule accounts for these."]
        return Group(self.task, key.kind, rule, says, changes, {str(self.claim): self.claim})

    def group_changes(self, changes: Sequence[Change]) -> Iterator[Group]:
        by_key = group_by(changes, self.find_key)
        for rank, key in enumerate(sorted(by_key, key=lambda key: (not key.setting, -len(by_key[key])))):
            group = self.build_group(key, by_key[key])
            yield self.add_example(group, key.setting) if rank < MOST_EXAMPLES else group
