"""What half precision alone spoils: the target is given the same numbers in float32, and compared."""

from dataclasses import replace

from detoracle.diagnosis.examples import make_example, make_wrong_test, reduce_input
from detoracle.diagnosis.uses import UseRun, are_alike
from detoracle.harness.evaluator import Reply
from detoracle.harness.trials import Run, Trial, judge_trials
from detoracle.problem import HALF_EPSILONS, Problem


def is_spoilt(trial: Trial) -> bool:
    hangs = trial.reply.failure and trial.reply.failure.hang
    return trial.failed and trial.problem.dtype in HALF_EPSILONS and not hangs


def split_off_half(run: Run) -> tuple[Run, list[UseRun]]:
    """The run in float32, in which to look for rules; and the fault of half precision, if there is one."""
    if not any(map(is_spoilt, run.trials)):
        return run, []
    wide = replace(run.evaluator, is_widened=True)
    again = [replace(t, reply=wide.ask(t.problem)) if is_spoilt(t) else t for t in run.trials]
    moved = [
        old for old, new in zip(run.trials, again, strict=True) if not are_alike(run, old.reply, new.reply)
    ]
    is_wrong = make_wrong_test(run, run.variant)
    if not (shown := [t for t in moved if t.reply.failure or is_wrong(t.problem, t.reply)]):
        return run, []
    trial = min(shown, key=lambda trial: trial.problem.size())

    def shows(problem: Problem, reply: Reply) -> bool:
        is_alike = bool(reply.failure) if trial.reply.failure else is_wrong(problem, reply)
        return is_alike and not are_alike(run, reply, wide.ask(problem))

    problem, dtype = reduce_input(run, trial.problem, shows), run.evaluator.wiring.dtype
    example = replace(make_example(run, problem, run.evaluator.ask(problem)), cases=len(shown))
    verb = "fails" if example.error else "overflows or loses precision"
    says = f"It {verb} in {dtype}: float32 gives another result"
    variant, trials = judge_trials(again, run.evaluator.variant, run.judge, run.strict)
    widened = replace(run, evaluator=wide, variant=variant, trials=trials)
    return widened, [UseRun(dtype, replace(run, trials=shown), says=says, example=example)]
