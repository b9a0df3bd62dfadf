"""From a failed run to the rules that differ: measure each stage, search for the rest, and prove each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from detoracle.departures.neighbours import list_departures
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import Evidence, Observation
from detoracle.diagnosis.examples import Example
from detoracle.diagnosis.findings import (
    STAGES,
    Finding,
    find_nearer_protocol,
    find_stage,
    list_findings,
)
from detoracle.diagnosis.leftovers import Leftover, find_state, group_leftovers
from detoracle.diagnosis.measure import Measurement, measure
from detoracle.diagnosis.proofs import drop_unproven
from detoracle.diagnosis.search import improve_variant
from detoracle.diagnosis.uses import UseRun
from detoracle.formats.cases import Case
from detoracle.harness.trials import Run
from detoracle.progress import Progress
from detoracle.suite.plan import draw_small_cases
from detoracle.tasks import list_free_choices

FRESH_SCENES = 56  # As many as the suite has, which with their variations are over a hundred inputs.
ROUNDS = 3  # Fresh scenes that refute the findings join the evidence, and the search goes on.


@dataclass(frozen=True)
class Diagnosis:
    variant: Variant  # The claim with every finding,
    allowed: Variant  # and with only what the evaluator chose where the protocol leaves it free.
    findings: list[Finding] = field(default_factory=list)
    fresh: int = 0  # How many scenes confirmed them after the last change.
    stages: dict[str, str] = field(default_factory=dict)  # Each that was probed: agrees, named or unknown.
    leftovers: Sequence[Leftover] = ()
    resembles: Variant | None = None  # Another protocol that is nearer than the claimed one.
    wiring: dict[str, str] = field(default_factory=dict)  # Options that the findings presuppose.
    hints: dict[str, str] = field(default_factory=dict)  # Options that would explain the same as a finding.
    uses: Sequence[UseRun] = ()  # Those that fail.

    @property
    def unexplained(self) -> Example | None:
        return self.leftovers[0].example if self.leftovers else None

    @property
    def complete(self) -> bool:
        """Whether the settings, by themselves, explain every result."""
        return not (self.leftovers or self.wiring or self.uses)


class Diagnoser:
    """Measures the evaluator when it is made. `search` then explains more, and `diagnose` sums up."""

    def __init__(self, run: Run, progress: Progress) -> None:
        self.evidence, self.progress, self.fresh, self.rounds = Evidence(run), progress, 0, 0
        progress("Diagnosing", 0, 0)
        is_wrong = any(trial.status == "wrong" for trial in run.trials)
        self.state = find_state(self.evidence) if is_wrong else None
        self.measurement = measure(self.evidence) if is_wrong and not self.state else Measurement(run.variant)
        self.variant = self.measurement.variant

    def search(self, confirm: bool = True) -> None:
        """Explain what the probes left; then, while nothing is left, try fresh scenes."""
        run = self.evidence.run
        for _ in range(0 if self.state else ROUNDS):
            self.variant, self.fresh = improve_variant(self.evidence, self.variant), 0
            if not confirm or run.quick or not self.is_complete() or self.variant == run.variant:
                break
            self.progress("Confirming", 0, 0)
            self.evidence.observations += (fresh := self.ask_fresh_scenes())
            if not any(self.evidence.list_unexplained(self.variant, seen) for seen in fresh):
                self.fresh = len(fresh)
                break
        self.variant = drop_unproven(self.evidence, self.variant, self.measurement.variant)

    def is_complete(self) -> bool:
        return not self.state and self.evidence.is_explained(self.variant)

    def ask_fresh_scenes(self) -> list[Observation]:
        """The answers to scenes that no earlier round had, up to the first hang."""
        self.rounds += 1
        evaluator, fresh = self.evidence.run.evaluator, []
        cases = draw_small_cases(
            evaluator.task, self.evidence.claim, FRESH_SCENES, seed=f"fresh {self.rounds}"
        )
        posed = [(case, seen) for case in cases if (seen := evaluator.admit(case.problem))]
        for (case, problem), reply in zip(posed, evaluator.ask_all([seen for _, seen in posed]), strict=True):
            if reply.failure and reply.failure.hang:
                break
            fresh += [] if reply.failure else [Observation(case, problem, reply.answer)]
        return fresh

    def learn(self, example: Example) -> None:
        """Take in one more answer, such as one reduced from the user's data, and search again."""
        case = Case("your data", example.problem, generated=True)
        self.evidence.observations.append(
            Observation(case, example.problem, example.actual, is_own_data=True)
        )
        if not self.measurement.probes:
            self.measurement = measure(self.evidence)
            self.variant = self.measurement.variant
        self.search()

    def diagnose(self) -> Diagnosis:
        """The findings and what they leave unexplained, each with a reduced example."""
        self.progress("Reducing", 0, 0)
        evidence, variant = self.evidence, self.variant
        choices = [evidence.run.variant, *list_free_choices(evidence.claim, evidence.run.evaluator.task)]
        allowed = min(choices, key=lambda choice: len(list_departures(variant, choice)))
        if self.state:
            return Diagnosis(allowed, allowed, leftovers=[self.state])
        findings = list_findings(evidence, variant, allowed)
        leftovers = sorted(group_leftovers(evidence, self.measurement, variant), key=lambda left: -left.gap)
        stages = dict.fromkeys((question.stage for question in self.measurement.probes), "agrees")
        stages |= {find_stage(name): "named" for name in list_departures(variant, allowed)}
        stages |= {left.question.stage: "unknown" for left in leftovers if left.question}
        resembles = None if leftovers or evidence.run.quick else find_nearer_protocol(evidence, variant)
        in_order = {stage: stages[stage] for stage in STAGES if stage in stages}
        return Diagnosis(variant, allowed, findings, self.fresh, in_order, leftovers, resembles)
