"""A quick check's inputs: a few small scenes, and the probes."""

from dataclasses import replace

from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import SMALL, Evidence
from detoracle.diagnosis.examples import is_inexcusable
from detoracle.diagnosis.measure import list_rounds
from detoracle.diagnosis.probes.question import Bench
from detoracle.formats.cases import Case
from detoracle.harness.evaluator import Reply
from detoracle.harness.trials import Run
from detoracle.problem import TaskName
from detoracle.suite.plan import draw_small_cases, list_golden_cases
from detoracle.tasks import TASKS

QUICK_PASS = "quick-pass"  # The verdict in place of "conforms", which only a whole check gives.
SCENES = 12


def list_quick_cases(task: TaskName, variant: Variant, scenes: int | None) -> list[Case]:
    """Small scenes. A data set has so many probes that it leaves no time to read the golden cases."""
    golden = [] if TASKS[task].is_data_set else list_golden_cases(task, variant)
    cases = [*golden, *draw_small_cases(task, variant, scenes or SCENES, "check")]
    return [case for case in cases if case.problem.size() <= SMALL]


def find_failing_probes(run: Run) -> list[Case]:
    """As cases, the probes that the evaluator fails in the first question where it fails any."""
    evidence = Evidence(run)
    for question, name in next(list_rounds(evidence)):
        question.probe(bench := Bench(evidence, run.variant, name))
        wrong = [
            seen
            for seen in dict.fromkeys(bench.observations)
            if evidence.list_unexplained(run.variant, seen)
            and is_inexcusable(run, seen.problem, Reply(seen.actual))
        ]
        if wrong:
            return [replace(seen.case, name=f"probe/{number}") for number, seen in enumerate(wrong, 1)]
    return []
