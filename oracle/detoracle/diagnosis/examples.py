"""Small inputs that prove a difference."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from time import monotonic

from detoracle.departures.variant import Variant
from detoracle.grouping import group_by
from detoracle.harness.evaluator import Reply
from detoracle.harness.trials import Run, Trial
from detoracle.problem import Answer, Problem
from detoracle.suite.features import list_hazards
from detoracle.suite.reduce import MOST_TRIES, reduce_problem
from detoracle.tasks import find_close_calls, list_free_choices

MOST_CRASHES = 5  # Kinds of crash that get an example. More would not fit a screen.
ERROR_LENGTH = 200  # Characters by which errors are told apart. The rest often quotes the input.
READABLE = 7  # Boxes, as in the plainest probes. A quick check shows so few as they are,
QUICK_TRIES = 40  # and reduces others for about as many calls as its scenes took.


@dataclass(frozen=True)
class Example:
    problem: Problem
    expected: Answer  # Under the claimed rules.
    actual: Answer
    differing: list[str]
    error: str | None = None
    confirmed: bool = True  # Whether a fresh process does the same.
    before: Problem | None = None  # An earlier call that it takes to go wrong.
    cases: int = 1  # How many cases it stands for.
    undefined: str = "undefined"  # As in its reply.
    how: str = ""  # How the target was called, if not in the plain way.


def make_example(run: Run, problem: Problem, reply: Reply) -> Example:
    expected = run.judge.expected(problem, run.variant, reply.answer)
    error = str(reply.failure) if reply.failure else None
    differing = [] if error else run.judge.differing(expected, reply.answer)
    return Example(problem, expected, reply.answer, differing, error, undefined=reply.undefined)


def is_inexcusable(run: Run, problem: Problem, reply: Reply) -> bool:
    """Whether the answer is wrong under every choice that the protocol leaves free."""
    choices = list_free_choices(run.evaluator.variant, problem.task)
    return not reply.failure and all(run.judge.wrong(problem, variant, reply.answer) for variant in choices)


def reduce_input(
    run: Run,
    problem: Problem,
    shows: Callable[[Problem, Reply], bool],
    worth_asking: Callable[[Problem], bool] = lambda problem: True,
) -> Problem:
    """Reduction stays within what the evaluator may be given, and brings in no hazard but an empty side.

    Nor does it bring in an excuse: what is wrong whatever the protocol leaves free stays so.
    """
    if run.quick and problem.size() <= READABLE:
        return problem
    allowed = {*list_hazards(problem, run.variant), "H2"}
    free = len(list_free_choices(run.evaluator.variant, problem.task)) > 1
    firm = free and is_inexcusable(run, problem, run.evaluator.ask(problem))

    def test(candidate: Problem) -> bool:
        seen = run.evaluator.admit(candidate, own=False) if monotonic() < run.deadline else None
        if not seen or not set(list_hazards(seen, run.variant)) <= allowed or not worth_asking(seen):
            return False
        reply = run.evaluator.ask(seen)
        return shows(seen, reply) and (not firm or is_inexcusable(run, seen, reply))

    least = reduce_problem(problem, test, QUICK_TRIES if run.quick else MOST_TRIES)
    return run.evaluator.view(least, own=False) or least


def make_wrong_test(run: Run, variant: Variant) -> Callable[[Problem, Reply], bool]:
    def shows(problem: Problem, reply: Reply) -> bool:
        wrong = not reply.failure and run.judge.wrong(problem, variant, reply.answer)
        return bool(wrong) and not find_close_calls(problem, variant.protocol)

    return shows


def ask_afresh(run: Run, *problems: Problem) -> Reply:
    """The reply to the last of these, from a process that has seen nothing else."""
    run.evaluator.channel.stop()
    return [run.evaluator.ask(problem) for problem in problems][-1]


def reduce_disagreement(
    run: Run, variant: Variant, problem: Problem, reply: Reply, earlier: Sequence[Problem] = ()
) -> Example:
    """An unexplained answer, reduced. If it is right when asked first, state is the cause."""
    shows = make_wrong_test(run, variant)
    if not shows(problem, ask_afresh(run, problem)):
        for before in earlier:
            if shows(problem, again := ask_afresh(run, before, problem)):
                return replace(make_example(run, problem, again), before=before)
        return replace(make_example(run, problem, reply), confirmed=False)
    least = reduce_input(run, problem, shows)
    fresh = ask_afresh(run, least)
    return make_example(run, least, fresh) if shows(least, fresh) else make_example(run, problem, reply)


def classify_failure(reply: Reply) -> str:
    """The kind of an error: its text without the numbers."""
    return re.sub(r"-?\b\d[\d.]*(e[-+]\d+)?", "#", str(reply.failure))[:ERROR_LENGTH] if reply.failure else ""


def list_crashes(run: Run, trials: Sequence[Trial]) -> Iterator[Example]:
    kinds = group_by(
        (trial for trial in trials if trial.status == "crashed"), lambda trial: classify_failure(trial.reply)
    )
    for kind, alike in list(kinds.items())[:MOST_CRASHES]:
        yield replace(
            reduce_crash(run, kind, min(alike, key=lambda trial: trial.problem.size())), cases=len(alike)
        )


def reduce_crash(run: Run, kind: str, trial: Trial) -> Example:
    if trial.reply.failure and trial.reply.failure.hang:  # Each try would cost a whole timeout.
        return make_example(run, trial.problem, trial.reply)
    needs_detections = bool(trial.problem.scene.detections)
    least = reduce_input(
        run,
        trial.problem,
        lambda _, reply: classify_failure(reply) == kind,
        lambda problem: bool(problem.scene.detections) or not needs_detections,
    )
    if classify_failure(fresh := ask_afresh(run, least)) == kind:
        return make_example(run, least, fresh)
    return replace(make_example(run, trial.problem, trial.reply), confirmed=False)
