"""Judging one case, as a test runner asks for, the way that a whole check would.

A check compares every figure that the evaluator returns on any case, and holds it to one free choice.
One case alone shows neither, so a few witnesses are asked with it.
"""

from collections.abc import Hashable, Sequence
from itertools import combinations

from detoracle.departures.variant import Variant
from detoracle.formats.cases import Case
from detoracle.harness.evaluator import Evaluator
from detoracle.harness.trials import (
    NothingCompared,
    Run,
    Trial,
    admitted,
    free_choices,
    judge_for,
    judged,
    sounded_out,
)
from detoracle.suite.answers import answer
from detoracle.suite.features import hazards

LARGEST_WITNESS = 60  # Boxes. Each witness is scored again for every case.


def facts_shown(case: Case, variant: Variant) -> set[Hashable]:
    """Which figures the case makes zero, which it makes more, and which free choices it tells apart."""
    answers = [answer(case.problem, choice) for choice in free_choices(variant, case.problem.task)]
    figures = {(name, bool(value)) for name, value in answers[0].items() if value is not None}
    pairs = combinations(enumerate(answers), 2)
    return {*figures, *((name, i, j) for (i, a), (j, b) in pairs for name in a if a[name] != b[name])}


def choose_witnesses(cases: Sequence[Case], variant: Variant) -> list[Case]:
    """A few of the cases that show all the facts that the small, plain ones show together."""
    small = (case for case in cases if case.problem.size() <= LARGEST_WITNESS and not case.problem.extras)
    plain = [case for case in small if not hazards(case.problem, variant)]
    unshown = {
        case: facts_shown(case, variant) for case in sorted(plain, key=lambda case: case.problem.size())
    }
    witnesses = []
    while any(unshown.values()):
        witnesses.append(best := max(unshown, key=lambda case: len(unshown[case])))
        unshown = {case: facts - unshown[best] for case, facts in unshown.items()}
    return witnesses


def run_case(evaluator: Evaluator, case: Case, witnesses: Sequence[Case], strict: bool) -> Run:
    """A run of this one case, on the figures and under the free choice that the witnesses bring out."""
    evaluator = sounded_out(evaluator)
    if not admitted(evaluator, case.problem):
        raise NothingCompared("the target cannot be given this case")
    posed = [(each, seen) for each in (*witnesses, case) if (seen := admitted(evaluator, each.problem))]
    trials = [Trial(each, problem, evaluator.ask(problem), {}) for each, problem in posed]
    judge = judge_for(evaluator, [trial.reply.answer for trial in trials if not trial.reply.failure])
    choices = free_choices(evaluator.variant, evaluator.task)
    for trial in trials if len(choices) > 1 else ():
        choices = [
            variant for variant in choices if not judged(trial, variant, judge, strict).failed
        ] or choices
    trial = judged(trials[-1], choices[0], judge, strict)
    if trial.status in ("skipped", "excused"):
        raise NothingCompared("the case is an excused hazard, or depends on rounding")
    return Run(evaluator, judge, choices[0], [trial], 0, strict=strict)
