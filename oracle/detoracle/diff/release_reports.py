"""The report of each release in a history, with as little work as will do."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import structs

from detoracle.checking.check import Scope
from detoracle.checking.records import digest
from detoracle.departures.neighbours import list_departures
from detoracle.diff.changes import list_changes
from detoracle.diff.diff import locate_target, open_subject
from detoracle.diff.groups import Subject
from detoracle.formats.files import write_files
from detoracle.formats.saved import Saved, SavedDiagnosis
from detoracle.harness.targets import Target
from detoracle.harness.trials import Run
from detoracle.problem import TaskName
from detoracle.progress import silent
from detoracle.resources import shipped
from detoracle.tasks import EVALUATE


def identify_suite(scope: Scope) -> str:
    """A text that changes with whatever decides a report besides its target: our own files and the scope."""
    own = sha256()
    for folder in (Path(__file__).parents[1], shipped("adapters"), shipped("cases")):
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".py", ".toml", ".yaml"):
                own.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    cases = [(case.name, case.problem.task, digest(case.problem)) for case in scope.cases or ()]
    options = replace(scope, cases=None, data=None, config=None)
    return repr((own.hexdigest(), options, cases, scope.data and scope.data.checksum))


def has_died(run: Run) -> bool:
    """Whether the target hung or was killed, which a busy machine can cause."""
    return any(trial.reply.failure and trial.reply.failure.fatal for trial in run.trials)


class Reporter:
    """Keeps each report in its release's environment, and diagnoses only answers that it has not yet met."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.suite = scope, identify_suite(scope)
        self.reports: list[Saved] = []
        self.latest: Run | None = None  # It has the oracle's answers.

    def find_report(self, target: Target) -> Saved:
        folder, key = locate_target(target), sha256(repr((self.suite, target)).encode()).hexdigest()
        path = folder and folder / "reports" / f"{key[:16]}.json"
        report = read_report(path) if path else None
        if report is None:
            report, is_repeatable = self.check_release(target)
            if path and is_repeatable:
                write_files({path: msgspec.json.encode(report)})
        self.reports.append(report)
        return report

    def check_release(self, target: Target) -> tuple[Saved, bool]:
        """Its report, and whether another run would give the same."""
        with ExitStack() as stack:
            subject = open_subject(target, self.scope, stack, silent, self.latest)
            tasks = {
                name: structs.replace(task, diagnosis=self.find_diagnosis(subject, name))
                for name, task in subject.report.tasks.items()
            }
        self.latest = subject.runs.get(EVALUATE.name)
        return structs.replace(subject.report, tasks=tasks), not any(map(has_died, subject.runs.values()))

    def find_diagnosis(self, subject: Subject, name: TaskName) -> SavedDiagnosis | None:
        task, claim = subject.report.tasks[name], self.scope.variant
        for earlier in (report.tasks.get(name) for report in reversed(self.reports)):
            if earlier and earlier.figures == task.figures and not any(list_changes(name, earlier, task)):
                return earlier.diagnosis
        variant, is_complete = subject.fitted(name, claim, silent)
        settings = [f"{setting}={value}" for setting, value in list_departures(variant, claim).items()]
        return SavedDiagnosis(is_complete, settings)


def read_report(path: Path) -> Saved | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=Saved)
    return None
