"""The changes between two evaluators, grouped by the rule behind them, each with an example."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from types import NoneType
from typing import NamedTuple

from detoracle.checking.check import Scope
from detoracle.checking.records import as_numbers, digest, save_result
from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import changed, departures
from detoracle.departures.variant import Variant
from detoracle.diagnosis.diagnose import Diagnoser
from detoracle.diff.changes import Change, Kind, change, has_input
from detoracle.formats.saved import Departure, Saved
from detoracle.grouping import group_by
from detoracle.harness.compare import flatten_answer, is_close
from detoracle.harness.trials import Run
from detoracle.problem import Answer, Problem, TaskName
from detoracle.progress import Progress
from detoracle.spec import spec
from detoracle.suite.features import has_ties, list_hazards
from detoracle.suite.reduce import reduce_problem
from detoracle.tasks import compute_answer, find_close_calls

MOST_EXAMPLES = 10


@dataclass
class Side:
    report: Saved
    runs: dict[TaskName, Run] = field(default_factory=dict)  # If it is live.

    def fitted(self, task: TaskName, claim: Variant, progress: Progress) -> tuple[Variant, bool]:
        """The rules that it follows, and whether they explain it wholly."""
        if run := self.runs.get(task):
            diagnoser = Diagnoser(run, progress)
            if any(trial.status == "wrong" for trial in run.trials):
                diagnoser.search(confirm=False)
            return diagnoser.established(), not diagnoser.fit.unexplained(diagnoser.variant)
        found = self.report.tasks[task].diagnosis
        if not found:
            return claim, True
        return replace(Variant.parse(str(claim), found.settings), renamed=claim.renamed), found.complete


@dataclass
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


class Cause(NamedTuple):
    """The setting behind a change. Failing that, what tells it from other changes."""

    setting: str
    rule: str = ""
    kind: Kind | None = None
    failed: bool = False
    family: str = ""  # Of the first figure that changed, such as AP or AR.


def looks(found: Change) -> tuple[type, ...]:
    """Whether the first changed figure is a number, undefined or an error: as expected, before and now."""
    name = next(iter(found.expected))
    return tuple(type(s if isinstance(s, str) else s[name]) for s in (found.expected, found.old, found.new))


class Grouper:
    def __init__(self, task: TaskName, sides: Sequence[Side], scope: Scope, progress: Progress) -> None:
        self.task, self.sides, self.claim = task, sides, scope.variant
        self.fits = [side.fitted(task, scope.variant, progress) for side in sides]
        self.old, self.new = (variant for variant, _ in self.fits)
        reports = [side.report.tasks[task] for side in sides]
        self.names = [name for name in reports[0].figures if name in reports[1].figures]
        self.tolerance = max(report.tolerance for report in reports)
        self.cases = {
            c.name: c for c in scope.cases_for(task) if has_input(reports[1], c.name, digest(c.problem))
        }

    def matters(self, name: str, problem: Problem) -> bool:
        other = changed(self.old, {name: self.new.value(name)}) or self.new
        return not is_close(
            compute_answer(problem, self.old, self.names),
            compute_answer(problem, other, self.names),
            self.tolerance,
        )

    def cause(self, found: Change) -> Cause:
        problem = self.cases[found.case].problem if found.case in self.cases else None
        if (
            problem
            and self.predicts(self.old, problem, found.old)
            and self.predicts(self.new, problem, found.new)
        ):
            for name in departures(self.new, self.old):
                if self.matters(name, problem):
                    return Cause(name)
        failed = isinstance(found.old, str) or isinstance(found.new, str)
        known = [
            rule for rule in (list_hazards(problem, self.claim) if problem else ()) if failed or rule != "H2"
        ]
        if problem and self.task == "nms" and found.kind == "moved" and has_ties(problem.scene):
            return Cause("", "N5", "moved", failed)
        # The heading goes by the figures that changed, though others may stay wrong.
        was, is_ = (
            not isinstance(s, str) and is_close(s, found.expected, self.tolerance)
            for s in (found.old, found.new)
        )
        kind: Kind = "fixed" if is_ else "broken" if was else found.kind
        return Cause("", next(iter(known), ""), kind, failed, next(iter(found.expected))[:2])

    def predicts(self, variant: Variant, problem: Problem, given: Answer | str) -> bool:
        """A setting is blamed only where the fitted rules give what each side gave."""
        if isinstance(given, str):
            return False
        figures = flatten_answer(as_numbers(compute_answer(problem, variant, self.names)), self.names)
        return all(is_close(figures.get(name), value, self.tolerance) for name, value in given.items())

    def result(self, index: int, problem: Problem) -> str | Departure | None:
        """What one side does on a new input: asked if it is live, else predicted by its diagnosis."""
        variant, complete = self.fits[index]
        if run := self.sides[index].runs.get(self.task):
            seen = run.evaluator.admit(problem, own=False)
            return save_result(run, seen, run.evaluator.ask(seen), "", passed=False) if seen else None
        if not complete or list_hazards(problem, self.claim):
            return None
        return Departure(
            "", *(as_numbers(compute_answer(problem, r, self.names), 9) for r in (self.claim, variant))
        )

    def change_on(self, problem: Problem) -> Change | None:
        if find_close_calls(problem, self.claim.protocol):
            return None
        old = self.result(0, problem)
        new = None if old is None else self.result(1, problem)
        return (
            None
            if old is None or new is None
            else change(self.task, "", (old, new), self.names, self.tolerance)
        )

    def illustrate(self, group: Group, setting: str) -> None:
        known = [found for found in group.changes if found.case in self.cases]
        if not known:
            return
        # A change between two numbers says more than one to or from undefined.
        first = group.shown = min(
            known, key=lambda c: (NoneType in looks(c), self.cases[c.case].problem.size())
        )
        problem = group.problem = self.cases[first.case].problem
        allowed = set(list_hazards(problem, self.claim))

        def shows(candidate: Problem) -> bool:
            if not set(list_hazards(candidate, self.claim)) <= allowed or (
                setting and not self.matters(setting, candidate)
            ):
                return False
            found = self.change_on(candidate)
            return bool(found and looks(found) == looks(first))

        runs = [side.runs[self.task] for side in self.sides if self.task in side.runs]
        failures = [t.reply.failure for run in runs for t in run.trials if t.case.name == first.case]
        if not any(failure and failure.hang for failure in failures) and shows(problem):
            least = reduce_problem(problem, shows)
            if found := self.change_on(least):
                group.problem, group.shown = least, found
                group.predicted = any(self.task not in side.runs for side in self.sides)

    def group(self, cause: Cause, changes: list[Change]) -> Group:
        kind = cause.kind or self.direction(cause.setting, changes)
        if name := cause.setting:
            before, after = (
                SETTINGS[name].find_option(variant.value(name)).says for variant in (self.old, self.new)
            )
            says = [f"Before: {before}", f"Now: {after}"]
            return Group(
                self.task, kind, SETTINGS[name].rule, says, changes, {"Old": self.old, "New": self.new}
            )
        # Without a setting, a rule is named only if the golden cases that changed are all about it.
        topics = {rule for c in changes if c.case in self.cases for rule in self.cases[c.case].rules[:1]}
        rule = cause.rule or (topics.pop() if len(topics) == 1 else "")
        says = [spec().rules[rule].title if rule else "No known rule accounts for these."]
        return Group(self.task, kind, rule, says, changes, {str(self.claim): self.claim})

    def groups(self, changes: Sequence[Change]) -> Iterator[Group]:
        by_cause = group_by(changes, self.cause)
        for k, cause in enumerate(sorted(by_cause, key=lambda c: (not c.setting, -len(by_cause[c])))):
            group = self.group(cause, by_cause[cause])
            if k < MOST_EXAMPLES:
                self.illustrate(group, cause.setting)
            yield group

    def direction(self, setting: str, changes: Sequence[Change]) -> Kind:
        """A rule is fixed if it is now the claimed one, though other faults may keep its cases wrong."""
        if setting and self.claim.value(setting) in (self.old.value(setting), self.new.value(setting)):
            return "fixed" if self.new.value(setting) == self.claim.value(setting) else "broken"
        kinds = {found.kind for found in changes}
        return (
            "moved"
            if {"fixed", "broken"} <= kinds
            else next(k for k in ("broken", "fixed", "moved") if k in kinds)
        )
