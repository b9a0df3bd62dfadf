"""Judging one case, as a test runner asks for, the way that a whole check would.

A check compares every figure that the evaluator returns on any case, and holds it to one free choice.
One case alone shows neither, so a few witnesses are asked with it.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations

from detoracle.departures.variant import Variant
from detoracle.formats.cases import Case
from detoracle.harness.evaluator import Evaluator
from detoracle.harness.trials import (
    NothingCompared,
    Run,
    Trial,
    make_judge,
    probe_counts,
    resolve_choices,
)
from detoracle.suite.features import list_hazards
from detoracle.tasks import compute_answer, list_free_choices

LARGEST_WITNESS = 60  # Boxes. Each witness is scored again for every case.


def list_facts(case: Case, variant: Variant) -> set[Hashable]:
    """Which figures the case makes zero, which it makes more, and which free choices it tells apart."""
    answers = [
        compute_answer(case.problem, choice) for choice in list_free_choices(variant, case.problem.task)
    ]
    figures = {(name, bool(value)) for name, value in answers[0].items() if value is not None}
    pairs = combinations(enumerate(answers), 2)
    return {*figures, *((name, i, j) for (i, a), (j, b) in pairs for name in a if a[name] != b[name])}


def choose_witnesses(cases: Sequence[Case], variant: Variant) -> list[Case]:
    """A few of the cases that show all the facts that the small, plain ones show together."""
    small = (case for case in cases if case.problem.size() <= LARGEST_WITNESS and not case.problem.extras)
    plain = [case for case in small if not list_hazards(case.problem, variant)]
    unshown = {
        case: list_facts(case, variant) for case in sorted(plain, key=lambda case: case.problem.size())
    }
    witnesses = []
    while any(unshown.values()):
        witnesses.append(best := max(unshown, key=lambda case: len(unshown[case])))
        unshown = {case: facts - unshown[best] for case, facts in unshown.items()}
    return witnesses


def run_case(evaluator: Evaluator, case: Case, witnesses: Sequence[Case], strict: bool) -> Run:
    """A run of this one case, on the figures and under the free choice that the witnesses bring out."""
    evaluator = probe_counts(evaluator)
    if not (view := evaluator.admit(case.problem)):
        raise NothingCompared(f"the case has {view.reason}")
    views = [*((each, evaluator.admit(each.problem)) for each in witnesses), (case, view)]
    trials = [Trial(each, problem, evaluator.ask(problem), {}) for each, problem in views if problem]
    judge = make_judge(evaluator, [trial.reply.answer for trial in trials if not trial.reply.failure])
    choices = list_free_choices(evaluator.variant, evaluator.task)
    if len(choices) > 1:
        choices = [*resolve_choices(choices, trials[:-1], judge, strict)]
    choice, (trial,) = next(iter(resolve_choices(choices, trials[-1:], judge, strict).items()))
    if trial.status in ("skipped", "excused"):
        raise NothingCompared("the case is an excused hazard, or depends on rounding")
    return Run(evaluator, judge, choice, [trial], Counter(), strict=strict)
