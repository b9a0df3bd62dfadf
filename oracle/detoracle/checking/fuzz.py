"""Open-ended search: Hypothesis draws problems until one fails or the time is up."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count, cycle
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any

import hypothesis
from hypothesis import configuration, strategies

from detoracle.checking.check import Scope
from detoracle.checking.options import require_options
from detoracle.departures.variant import Variant
from detoracle.diagnosis.examples import Example, list_crashes, reduce_disagreement
from detoracle.diagnosis.uses import find_failing_use, list_uses
from detoracle.errors import InputError
from detoracle.formats.cases import Case
from detoracle.harness.compare import Judge
from detoracle.harness.evaluator import Evaluator
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import (
    MOST_DEATHS,
    NothingCompared,
    Run,
    Trial,
    make_judge,
    probe_counts,
    resolve_choices,
)
from detoracle.problem import Answer, Problem, TaskName
from detoracle.progress import Progress, silent
from detoracle.suite.admission import keep_if_fair
from detoracle.suite.drawing import draw_large_problem, draw_problem, vary_problem
from detoracle.suite.features import parse_features
from detoracle.suite.plan import list_golden_cases
from detoracle.tasks import list_free_choices

BATCH = 25
GRACE = 2.0  # Seconds for reducing a find that came at the last moment.


@dataclass
class TaskFuzz:
    run: Run  # Its trials are only those that failed.
    passed: int
    finds: list[Example]


@dataclass
class Fuzz:
    target: str
    signature: str
    seed: int
    tasks: list[TaskFuzz]
    config: Path | None

    @property
    def verdict(self) -> str:
        return "differs" if any(task.finds for task in self.tasks) else "conforms"


@dataclass(frozen=True)
class Lenient(Judge):
    """While several free choices fit the evaluator, an answer is wrong only if it is so under all."""

    choices: Sequence[Variant] = ()

    def wrong(
        self, problem: Problem, variant: Variant, actual: Answer, names: Collection[str] = ()
    ) -> list[str]:
        return min((Judge.wrong(self, problem, each, actual, names) for each in self.choices), key=len)


@contextmanager
def move_hypothesis_home(folder: Path) -> Iterator[None]:
    """Hypothesis keeps caches, by default in the current folder."""
    configuration.set_hypothesis_home_dir(folder)
    try:
        yield
    finally:
        configuration.set_hypothesis_home_dir(None)


def draw_problems(task: TaskName, variant: Variant, seed: int) -> Iterator[Problem]:
    """Endless problems. Hypothesis's own draws favour limits and repeats; true random ones vary more."""
    models = [case.problem for case in list_golden_cases(task, variant) if not case.conversions]
    randoms = strategies.randoms(use_true_random=False) | strategies.randoms(use_true_random=True)
    for number in count():
        batch: list[Problem] = []

        @hypothesis.seed(f"{seed} {number}")
        @hypothesis.settings(
            max_examples=BATCH,
            database=None,
            deadline=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
        )
        @hypothesis.given(randoms)
        def draw(rng: Random) -> None:
            batch.append(vary_problem(draw_problem(task, rng, variant.protocol), rng))  # noqa: B023

        draw()
        yield from batch[number > 0 :]  # Every batch opens with the same, simplest problem.
        rng = Random(f"fuzz {seed} {number}")
        yield from (vary_problem(model, rng) for model in rng.sample(models, min(len(models), BATCH // 2)))
        if number % 4 == 3 and (large := draw_large_problem(task, rng, variant.protocol)):
            yield large


def fuzz_task(evaluator: Evaluator, seed: int, deadline: float, progress: Progress) -> TaskFuzz:
    """One task's search, up to its first failure. A crash counts only once the target has answered."""
    choices, returned = list_free_choices(evaluator.variant, evaluator.task), dict[str, Any]()
    judge, start = make_judge(evaluator, []), monotonic()
    failed, earlier, passed, left_out = list[Trial](), deque[Problem](maxlen=3), 0, Counter[str]()
    uses, blanks = cycle(list_uses(evaluator)), 0
    for problem in draw_problems(evaluator.task, evaluator.variant, seed):
        if view := keep_if_fair(problem, evaluator.variant) and evaluator.admit(problem):
            reply = evaluator.ask(view)
            if returned := returned | reply.answer:
                judge = make_judge(evaluator, [returned])
            case = Case("a drawn input", problem, generated=True)
            verdicts = resolve_choices(choices, [Trial(case, view, reply, {})], judge)
            choices = [*verdicts]
            (trial,) = verdicts[choices[0]]
            if trial.status == "passed" and (use := next(uses, None)):
                plain = Run(evaluator, judge, choices[0], [trial], left_out, deadline=deadline + GRACE)
                if find := find_failing_use(plain, [use]):
                    return TaskFuzz(replace(plain, trials=[]), passed, [find])
            if trial.failed:
                failed.append(trial)
            else:
                passed += trial.status == "passed" and bool(returned)
                blanks += not returned
                earlier.appendleft(view)
        else:
            left_out[view.reason] += 1
        if blanks == BATCH:
            raise NothingCompared("the target returns no figure")
        now = monotonic()
        progress(f"{evaluator.task}: {passed:,} inputs pass", int(now - start), round(deadline - start))
        tried_enough = passed or failed or left_out.total() > 1000
        if (failed and returned) or len(failed) == MOST_DEATHS or (now > deadline and tried_enough):
            break
    if failed and not returned:
        raise InputError(f"The target fails on every input: {failed[0].reply.failure}")
    if not (passed or failed):
        raise NothingCompared(f"no input of the task {evaluator.task} is left that the target can be given")

    progress("Reducing", 0, 0)
    run = Run(evaluator, Lenient(judge.names, judge.tolerance, choices=choices), choices[0], failed, left_out)
    run.deadline = max(deadline, monotonic() + GRACE)
    finds = [
        reduce_disagreement(run, run.variant, t.problem, t.reply, earlier)
        for t in failed
        if t.status == "wrong"
    ]
    return TaskFuzz(run, passed, [*finds, *list_crashes(run, failed)])


def fuzz(target: Target, scope: Scope, seconds: float, seed: int, progress: Progress = silent) -> Fuzz:
    """The search of each task. They share the time, which runs from when the target has started."""
    with (
        connect_target(target, scope.variant) as evaluators,
        move_hypothesis_home(evaluators[0].scratch / "hypothesis"),
    ):
        end, tasks = monotonic() + seconds, []
        for done, each in enumerate(evaluators):
            evaluator = probe_counts(replace(each, without=parse_features([*each.without, *scope.without])))
            require_options(evaluator)
            share = max(0, end - monotonic()) / (len(evaluators) - done)
            tasks.append(fuzz_task(evaluator, seed, monotonic() + share, progress))
        signature = scope.variant.signature(evaluators[0].channel.hello.versions)
        return Fuzz(str(target), signature, seed, tasks, scope.config)
