"""Whether an input may be used, and if not, why."""

from collections.abc import Callable, Iterable, Sequence

from detoracle.departures.variant import Variant
from detoracle.problem import Problem, Skipped
from detoracle.suite.features import FEATURES, has_unordered_tie, list_hazards
from detoracle.tasks import TASKS, compute_answer, find_close_calls, fit_problem

CLOSE_CALL = Skipped("a decision that is too close to call in floating point")


def admit_problem(
    problem: Problem,
    variant: Variant,
    without: Iterable[str] = (),
    view: Callable[[Problem], Problem | Skipped] | None = None,
) -> Problem | Skipped:
    """The problem as it is to be asked, if it has one right answer and none of the features to do `without`.

    `view` gives it as a target or a file format holds it. By default it is only fitted to the protocol.
    """
    for feature in (FEATURES[name] for name in without):
        if feature.occurs(problem):
            return Skipped(feature.means)
    held = view(problem) if view else fit_problem(problem, variant.protocol)
    is_tied = held and TASKS[held.task].is_matched and has_unordered_tie(held.scene, variant)
    return Skipped("a tie in no known order") if is_tied else held


def keep_if_fair(problem: Problem, variant: Variant, choices: Sequence[Variant] = ()) -> Problem | Skipped:
    """The problem, if every right evaluator gives the oracle's answer, under any of the free `choices`."""
    if hazards := list_hazards(problem, variant):
        return Skipped(f"the hazard {hazards[0]}")
    if find_close_calls(problem, variant.protocol):
        return CLOSE_CALL
    if others := [choice for choice in choices if choice != variant]:
        names = [name for name, figure in variant.protocol.figures.items() if figure.kind == "AP"]
        right = compute_answer(problem, variant, names)
        if any(compute_answer(problem, other, names) != right for other in others):
            return Skipped("an answer that depends on the recall grid's rounding, or on what is unspecified")
    return problem
