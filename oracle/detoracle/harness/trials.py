"""Running cases on an evaluator, and judging each fairly."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

from detoracle.departures.variant import COUNTS, Variant
from detoracle.errors import Ambiguous, InputError
from detoracle.formats.cases import Case
from detoracle.geometry import find_geometry
from detoracle.harness.compare import Judge, name_question
from detoracle.harness.evaluator import Evaluator, Reply
from detoracle.problem import INTEGER_RANGES, Answer, Problem, Result, Skipped, list_things, make_ranked_scene
from detoracle.progress import Progress, silent
from detoracle.suite.admission import CLOSE_CALL
from detoracle.suite.features import list_hazards
from detoracle.tasks import find_close_calls, list_figures, list_free_choices

Status = Literal["passed", "wrong", "crashed", "excused", "skipped"]
MOST_HANGS, MOST_DEATHS = 3, 10
FEW_TRIALS = 8
HARMLESS_EPSILONS = ("1e-16", repr(2.0**-52))  # In doubles they vanish from a union of 4 or more.
OFFICIAL_FAULTS = {"H1": {"annotation_ids": "pycocotools"}, "H5": {"class_all_ignored": "nan"}}
AMBIGUOUS, NOT_REACHED = Skipped("a result that can be read in two ways"), Skipped("no turn before the stop")


class NothingCompared(InputError):
    def __init__(self, why: str) -> None:
        super().__init__(f"Nothing was compared: {why}.")


@dataclass(eq=False)
class Trial:
    case: Case
    problem: Problem  # As the evaluator saw it.
    reply: Reply
    expected: Answer
    status: Status = "skipped"

    @property
    def failed(self) -> bool:
        return self.status in ("wrong", "crashed")


@dataclass
class Run:
    evaluator: Evaluator
    judge: Judge
    variant: Variant  # The claim, with what the evaluator chose where that leaves it free.
    trials: list[Trial]
    left_out: Counter[str]  # How many cases were not compared, by the reason.
    stopped: str | None = None  # Why the run ended early.
    strict: bool = False
    quick: bool = False  # If so, its diagnosis hardly reduces examples, and looks for no second explanation.
    deadline: float = inf  # By time.monotonic. A reduction ends there, with what it has.

    @property
    def skipped(self) -> int:
        return self.left_out.total()

    def list_answers(self) -> dict[Hashable, Answer]:
        """The oracle's answers, which a run of another evaluator need not compute again."""
        return {name_question(t.problem, self.variant, self.judge.names): t.expected for t in self.trials}


def list_reasons(left_out: Counter[str]) -> str:
    return "; ".join(f"{count:,} with {reason}" for reason, count in left_out.most_common())


def collect_replies(
    evaluator: Evaluator,
    problems: Sequence[Problem],
    progress: Progress,
    ahead: dict[Hashable, Answer] | None = None,
) -> tuple[list[Reply], str | None]:
    """The replies, and why they stop early: the target keeps hanging, or has never survived a call.

    While the target works, the oracle's answers for the figures returned so far are added to `ahead`.
    """
    found: list[Reply] = []
    returned: set[str] = set()
    hangs = deaths = 0

    def answer_ahead(problem: Problem) -> None:
        if ahead is not None and evaluator.record.is_data_set and not evaluator.known:
            claim = evaluator.variant
            names = tuple(name for name in list_figures(claim) if name in returned)
            if names and (question := (problem, claim, *names)) not in ahead:
                ahead[question] = evaluator.record.compute_answer(problem, claim.protocol, names)

    for reply in evaluator.ask_all(problems, answer_ahead):
        found.append(reply)
        returned.update(reply.answer)
        progress("Checking", len(found), len(problems))
        hangs += bool(reply.failure and reply.failure.hang)
        deaths += bool(reply.failure and reply.failure.fatal)
        if hangs == MOST_HANGS or deaths == len(found) == MOST_DEATHS:
            evaluator.channel.stop()
            return found, f"Stopped after {hangs} hangs." if hangs else f"Stopped after {deaths} crashes."
    return found, None


def make_judge(evaluator: Evaluator, answers: Sequence[Answer]) -> Judge:
    returned = dict.fromkeys(name for answer in answers for name in answer)
    if not (evaluator.record.is_data_set and answers):
        return Judge(tuple(returned), evaluator.tolerance)
    known = list_figures(evaluator.variant)
    if not returned.keys() & known:
        gave = f"returns only {', '.join(returned)}" if returned else "returns no figure"
        raise InputError(
            f"Nothing to compare: the target {gave}, and {evaluator.variant} has {' '.join(known)}."
        )
    return Judge(tuple(name for name in known if name in returned), evaluator.tolerance, evaluator.known)


def can_overflow(problem: Problem) -> bool:
    if problem.dtype not in INTEGER_RANGES:
        return False
    span = INTEGER_RANGES[problem.dtype]
    far = max((abs(float(v)) for t in list_things(problem.scene) for v in (t.box.x, t.box.y)), default=0)
    side = max((float(v) for t in list_things(problem.scene) for v in (t.box.width, t.box.height)), default=0)
    return span.start == 0 or 2 * (2 * far + side + 1) ** 2 >= span.stop


def fill_zeros(result: Result) -> Result:
    return [*map(fill_zeros, result)] if isinstance(result, list) else result or 0


def is_tolerated(hazard: str, trial: Trial, variant: Variant, judge: Judge) -> bool:
    """Whether a wrong answer is one that the hazard allows."""
    problem, actual = trial.problem, trial.reply.answer
    match hazard:
        case "H1" | "H5":
            return not judge.wrong(problem, variant.set(OFFICIAL_FAULTS[hazard]), actual)
        case "H3":  # Nothing official says what size an object without an area has.
            sized = {name for name, figure in variant.protocol.figures.items() if figure.size != "all"}
            return "area" in problem.omit and set(judge.differing(trial.expected, actual)) <= sized
        case "H4":
            return can_overflow(problem)
        case "H7" | "H9" | "H10":
            return True
        case "H8":  # Nothing official counts such a detection, or leaves it uncounted.
            return set(judge.differing(trial.expected, actual)) <= {*COUNTS}
        case "H6":  # NaN is a refusal.
            return not judge.differing(trial.expected, {name: fill_zeros(v) for name, v in actual.items()})
    return False


def turns_on_rounding(trial: Trial, variant: Variant, judge: Judge) -> bool:
    """Whether the input has a close call, or the answer is right but for a harmless epsilon in the union."""
    problem = trial.problem
    if find_close_calls(problem, variant.protocol):
        return True
    has_tiny_box = any(0 < thing.box.area < 4 for thing in list_things(problem.scene))
    if not has_tiny_box or variant.value("iou_epsilon") != "none" or "iou_epsilon" in variant.list_unsuited():
        return False
    crowds = (
        ["ioa", "ioa-without-epsilon"]
        if variant.value("crowd_overlap") == "ioa" and "crowd_overlap" not in variant.list_unsuited()
        else [variant.value("crowd_overlap")]
    )
    variants = (
        variant.set({"iou_epsilon": e, "crowd_overlap": c}) for e in HARMLESS_EPSILONS for c in crowds
    )
    return any(not judge.wrong(problem, variant, trial.reply.answer) for variant in variants)


def find_status(trial: Trial, variant: Variant, judge: Judge, strict: bool) -> Status:
    problem, (actual, failure, *_) = trial.problem, trial.reply
    if not failure and not judge.differing(trial.expected, actual):
        return "passed"
    if isinstance(failure, Ambiguous):
        return "skipped"
    # An integer type that the user chose is no hazard, unless the numbers outgrow it.
    present = [
        h
        for h in list_hazards(problem, variant)
        if h != "H4" or trial.case.problem.dtype or can_overflow(problem)
    ]
    if not strict and any(failure or is_tolerated(hazard, trial, variant, judge) for hazard in present):
        return "excused"
    if failure:
        return "crashed"
    return "skipped" if turns_on_rounding(trial, variant, judge) else "wrong"


def judge_trial(trial: Trial, variant: Variant, judge: Judge, strict: bool = False) -> Trial:
    trial = replace(trial, expected=judge.expected(trial.problem, variant, trial.reply.answer))
    trial.status = find_status(trial, variant, judge, strict)
    return trial


def resolve_choices(
    choices: Sequence[Variant], trials: Sequence[Trial], judge: Judge, strict: bool = False
) -> dict[Variant, list[Trial]]:
    """The free choices under which the fewest trials fail, in order, each with its verdicts."""
    best, fewest = dict[Variant, list[Trial]](), len(trials)
    for choice in choices:
        verdicts, failures = [], 0
        for trial in trials:
            verdicts.append(judge_trial(trial, choice, judge, strict))
            failures += verdicts[-1].failed
            if failures > fewest:
                break
        else:
            best = (best if failures == fewest else {}) | {choice: verdicts}
            fewest = failures
    return best


def judge_trials(
    trials: Sequence[Trial], claim: Variant, judge: Judge, strict: bool
) -> tuple[Variant, list[Trial]]:
    """The one free choice that suits the trials best, and the trials as judged under it."""
    choices, verdicts = list_free_choices(claim, trials[0].problem.task), dict[Variant, list[Trial]]()
    # Judging all the trials is costly. A choice is worth it only if it does best on a few that went wrong.
    sample: list[Trial] = []
    while (choice := next(iter(resolve_choices(choices, sample, judge, strict)))) not in verdicts:
        verdicts[choice] = [judge_trial(trial, choice, judge, strict) for trial in trials]
        wrong = [trial for trial in verdicts[choice] if trial.status == "wrong" and len(choices) > 1]
        sample += sorted(wrong, key=lambda trial: trial.problem.size())[:FEW_TRIALS]
    return min(verdicts.items(), key=lambda pair: sum(trial.failed for trial in pair[1]))


def probe_counts(evaluator: Evaluator) -> Evaluator:
    """The evaluator, marked if it returns no counts. A score threshold would only filter, so it gets none."""
    if not evaluator.record.is_data_set or "score_threshold" not in evaluator.names:
        return evaluator
    simple = evaluator.view(Problem(evaluator.task, make_ranked_scene("TFT", 3)))
    answer = evaluator.ask(simple).answer if simple else {}
    return replace(evaluator, counts=not answer or any(name in answer for name in COUNTS))


def run_cases(
    evaluator: Evaluator, cases: Sequence[Case], strict: bool = False, progress: Progress = silent
) -> Run:
    evaluator = probe_counts(evaluator)
    views = [(case, evaluator.admit(case.problem)) for case in cases]
    left_out = Counter(view.reason for _, view in views if isinstance(view, Skipped))
    if not (admitted := [(case, view) for case, view in views if view]):
        reasons = f" ({list_reasons(left_out)})" if left_out else ""
        raise NothingCompared(
            f"no case of the task {evaluator.task} is left that the target can be given{reasons}"
        )
    ahead: dict[Hashable, Answer] = {}
    found, stopped = collect_replies(evaluator, [problem for _, problem in admitted], progress, ahead)
    trials = [
        Trial(case, problem, reply, {}) for (case, problem), reply in zip(admitted, found, strict=False)
    ]
    require_answers(trials, evaluator)
    judge = make_judge(evaluator, [reply.answer for reply in found if not reply.failure])
    variant, trials = judge_trials(trials, evaluator.variant, replace(judge, ahead=ahead), strict)
    if evaluator.channel.jobs > 1 and not stopped and has_clash(evaluator, trials):
        evaluator.channel.run_singly()
        return run_cases(evaluator, cases, strict, progress)
    compared = [trial for trial in trials if trial.status != "skipped"]
    if not any(trial.status != "excused" for trial in compared):
        raise NothingCompared("every case is an excused hazard, or depends on rounding")
    left_out.update(
        (AMBIGUOUS if t.reply.failure else CLOSE_CALL).reason for t in trials if t.status == "skipped"
    )
    left_out.update(NOT_REACHED.reason for _ in admitted[len(found) :])
    return Run(evaluator, judge, variant, compared, left_out, stopped, strict)


def require_answers(trials: Sequence[Trial], evaluator: Evaluator) -> None:
    """Raise InputError if the target never answers. An answer to an input with an empty side is no proof."""
    needs_objects = evaluator.record.has_objects
    full = [
        t for t in trials if t.problem.scene.detections and (t.problem.scene.objects or not needs_objects)
    ]
    telling = full if len(full) > MOST_DEATHS else trials
    if all(trial.reply.failure for trial in telling):
        hint = "" if evaluator.wiring.boxes else find_geometry(evaluator.variant.protocol).layout_hint
        fault = f"On {telling[0].case}: {telling[0].reply.failure}\n{hint}"
        raise InputError(f"The target fails on every case. {fault.strip()}")
    if telling is full and all(value is None for trial in full for value in trial.reply.answer.values()):
        raise NothingCompared("the target returns None, or an undefined figure, on every input")


def has_clash(evaluator: Evaluator, trials: Iterable[Trial]) -> bool:
    """Whether a command answers otherwise when it runs alone, as one does that uses a fixed scratch file."""
    failed = [
        trial for trial in trials if trial.failed and not (trial.reply.failure and trial.reply.failure.hang)
    ]
    return any(evaluator.ask(trial.problem).answer != trial.reply.answer for trial in failed[:10])
