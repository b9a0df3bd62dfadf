"""The evaluator against the oracle, on the user's own data. No hazard is excused here."""

from dataclasses import dataclass, field, replace
from typing import Literal

from detoracle.departures.neighbours import apply_change, list_departures
from detoracle.departures.variant import Variant
from detoracle.diagnosis.examples import Example, ask_afresh, make_example, reduce_input
from detoracle.diagnosis.rounding import Roundings
from detoracle.diagnosis.ties import is_within, list_tie_answers
from detoracle.errors import InputError
from detoracle.formats.data import Loaded
from detoracle.harness.compare import Judge
from detoracle.harness.evaluator import Reply
from detoracle.harness.trials import Run
from detoracle.problem import Answer, Problem
from detoracle.suite.features import has_unordered_tie
from detoracle.tasks import compute_answer, find_close_calls, list_usable_figures
from detoracle.tasks.close_calls import CloseCall

Agreement = Literal["agrees", "rounding", "ties", "differs"]
REDUCTION_SECONDS = 20  # One call on a real data set can take seconds, so tries alone would set no limit.


@dataclass
class OwnData:
    loaded: Loaded
    problem: Problem  # As the evaluator saw it.
    judge: Judge
    expected: Answer
    reply: Reply
    status: Agreement
    close_calls: list[CloseCall]
    effects: dict[str, Answer] = field(default_factory=dict)  # The figures as each finding is added in turn.
    explained: bool = False  # Whether the findings account for the whole gap.

    def headline(self) -> str:
        """The figure to speak of: the first that differs."""
        plain = [name for name in self.judge.names if name != "per_class"]
        differing = [name for name in self.judge.differing(self.expected, self.reply.answer) if name in plain]
        return [*differing, *plain, "per_class"][0]


def judge_agreement(
    problem: Problem, variant: Variant, judge: Judge, exact: Answer, reply: Reply
) -> tuple[Agreement, list[CloseCall]]:
    calls = find_close_calls(problem, variant.protocol)
    if reply.failure:
        return "differs", calls
    if not judge.differing(exact, reply.answer):
        return "agrees", calls
    roundings, tried = Roundings(problem, variant, calls, judge.names), []
    for rounded in roundings.of_overlaps():
        if not judge.differing(rounded, reply.answer):
            return "rounding", calls
        tried.append(rounded)
    freedoms = [tried, *roundings.of_sizes()]
    if not roundings.exhaustive and is_within(reply.answer, exact, freedoms, judge):
        return "rounding", calls
    if has_unordered_tie(problem.scene, variant):
        freedoms.append(list_tie_answers(problem, variant, judge.names))
        return "ties" if is_within(reply.answer, exact, freedoms, judge) else "differs", calls
    return "differs", calls


def compare_data(run: Run, loaded: Loaded) -> OwnData:
    problem = run.evaluator.view(loaded.problem, own=False)
    if not problem:
        raise InputError(f"The target cannot be given your data, which has {problem.reason}.")
    usable = list_usable_figures(run.variant, loaded.in_pixels)
    judge = Judge(tuple(name for name in run.judge.names if name in usable), run.judge.tolerance)
    if not (judge.names and problem.scene.objects):
        raise InputError(
            "Nothing to compare on this data: it has no objects, or none of the target's figures."
        )
    reply = run.evaluator.ask(problem)
    expected = compute_answer(problem, run.variant, judge.names)
    status, close_calls = judge_agreement(problem, run.variant, judge, expected, reply)
    return OwnData(loaded, problem, judge, expected, reply, status, close_calls)


def is_explained(data: OwnData, variant: Variant) -> bool:
    """Whether this variant accounts for the evaluator's figures on the data."""
    figures = compute_answer(data.problem, variant, data.judge.names)
    return judge_agreement(data.problem, variant, data.judge, figures, data.reply)[0] != "differs"


def add_effects(data: OwnData, variant: Variant, found: Variant) -> OwnData:
    """The data with its figures as each departure of `found` is added to those before it."""
    effects = {}
    for name, value in list_departures(found, variant).items():
        variant = apply_change(variant, {name: value}) or variant
        effects[f"{name}={value}"] = compute_answer(data.problem, variant, data.judge.names)
    figures = [data.expected, *effects.values()][-1]
    status, _ = judge_agreement(data.problem, variant, data.judge, figures, data.reply)
    return replace(data, effects=effects, explained=status != "differs")


def reduce_data(run: Run, data: OwnData, variant: Variant) -> Example:
    """The boxes of the data on which the evaluator departs from these rules: as few as time allows."""
    run = replace(run, judge=data.judge, evaluator=replace(run.evaluator, without=()))

    def shows(problem: Problem, reply: Reply) -> bool:
        exact = compute_answer(problem, variant, data.judge.names)
        wrong = not reply.failure and data.judge.differing(exact, reply.answer)
        return bool(wrong) and judge_agreement(problem, variant, data.judge, exact, reply)[0] == "differs"

    least = reduce_input(run, data.problem, shows)
    reply = ask_afresh(run, least)
    return replace(make_example(run, least, reply), confirmed=shows(least, reply))
