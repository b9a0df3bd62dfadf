"""Running cases on an evaluator, and judging each fairly."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import inf
from typing import Literal

from detoracle.departures.variant import COUNTS, Variant
from detoracle.errors import InputError
from detoracle.formats.cases import INTEGER_RANGES, Case
from detoracle.formats.problem import Answer, Problem, ranked_scene
from detoracle.harness.channels import Ambiguous
from detoracle.harness.compare import Judge
from detoracle.harness.evaluator import Evaluator, Reply
from detoracle.progress import Progress, silent
from detoracle.reference.protocols import VOC2007
from detoracle.suite.answers import figure_names
from detoracle.suite.close_calls import close_calls
from detoracle.suite.features import has_any, hazards, things, unordered

Status = Literal["passed", "wrong", "crashed", "excused", "skipped"]
MOST_HANGS, MOST_DEATHS = 3, 10
HARMLESS_EPSILONS = ("1e-16", repr(2.0**-52))  # In doubles they vanish from a union of 4 or more.
OFFICIAL_FAULTS = {"H1": {"annotation_ids": "pycocotools"}, "H5": {"class_all_ignored": "nan"}}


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
    variant: Variant  # The claimed rules, with what the evaluator chose where they leave it free.
    trials: list[Trial]
    skipped: int
    stopped: str | None = None  # Why the run ended early.
    strict: bool = False
    deadline: float = inf  # By time.monotonic. A reduction ends there, with what it has.


def admitted(evaluator: Evaluator, problem: Problem, own: bool = True) -> Problem | None:
    """The problem as the evaluator is to see it, or None if it is not to."""
    seen = evaluator.seen(problem, own)
    if seen is None or has_any(problem, evaluator.without):
        return None
    return None if unordered(seen.scene, evaluator.variant) else seen


def replies(
    evaluator: Evaluator, problems: Sequence[Problem], progress: Progress
) -> tuple[list[Reply], str | None]:
    """They stop early if the target keeps hanging, or has never survived a call."""
    found: list[Reply] = []
    hangs = deaths = 0
    for reply in evaluator.ask_all(problems):
        found.append(reply)
        progress("Checking", len(found), len(problems))
        hangs += bool(reply.failure and reply.failure.hang)
        deaths += bool(reply.failure and reply.failure.fatal)
        if hangs == MOST_HANGS or deaths == len(found) == MOST_DEATHS:
            evaluator.channel.stop()
            return found, f"Stopped after {hangs} hangs." if hangs else f"Stopped after {deaths} crashes."
    return found, None


def judge_for(evaluator: Evaluator, answers: Sequence[Answer]) -> Judge:
    returned = dict.fromkeys(name for answer in answers for name in answer)
    if evaluator.task != "evaluate" or not answers:
        return Judge(tuple(returned), evaluator.tolerance)
    known = figure_names(evaluator.variant)
    if not returned.keys() & known:
        gave = f"returns only {', '.join(returned)}" if returned else "returns no figure"
        raise InputError(
            f"Nothing to compare: the target {gave}, and {evaluator.variant} has {' '.join(known)}."
        )
    return Judge(tuple(name for name in known if name in returned), evaluator.tolerance)


def free_settings(variant: Variant, task: str) -> dict[str, list[str]]:
    """P5, A2, N4, V4: the known answers to what is unspecified, unless the user has chosen."""
    choices: dict[str, list[str]] = {}
    if "P5" in variant.protocol.unspecified and task in ("evaluate", "ap"):
        if variant.protocol.integration == VOC2007.integration:
            choices["strict_recall_points"] = ["0.3,0.6,0.7", "0.3", "none"]
        if variant.value("class_without_objects") == "skipped" and task == "evaluate":
            known = ["skipped", "zero", "nan-or-zero", "nan", "zero-if-undetected", "zero-if-detected"]
            choices["class_without_objects"] = known
    if task == "nms" and variant.value("score_compare") == "inclusive":
        choices["score_compare"] = ["inclusive", "strict"]
    if (
        task == "nms"
        and variant.value("soft_nms") in ("linear", "hard")
        and variant.value("nms_compare") == "strict"
    ):
        choices["nms_compare"] = ["strict", "inclusive"]
    return choices


def free_choices(variant: Variant, task: str) -> list[Variant]:
    """The rules under each combination of the free settings, the oracle's own first."""
    choices = free_settings(variant, task)
    return [variant.set(dict(zip(choices, values, strict=True))) for values in product(*choices.values())]


def can_overflow(problem: Problem) -> bool:
    if problem.dtype not in INTEGER_RANGES:
        return False
    span = INTEGER_RANGES[problem.dtype]
    far = max((abs(float(v)) for t in things(problem.scene) for v in (t.box.x, t.box.y)), default=0)
    side = max((float(v) for t in things(problem.scene) for v in (t.box.width, t.box.height)), default=0)
    return span.start == 0 or 2 * (2 * far + side + 1) ** 2 >= span.stop


def tolerated(hazard: str, trial: Trial, variant: Variant, judge: Judge) -> bool:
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
        case "H7" | "H9":
            return True
        case "H8":  # Nothing official counts such a detection, or leaves it uncounted.
            return set(judge.differing(trial.expected, actual)) <= {*COUNTS}
        case "H6":  # NaN is a refusal.
            return not judge.differing(
                trial.expected, {"iou": [[v or 0 for v in row] for row in actual["iou"]]}
            )
    return False


def turns_on_rounding(trial: Trial, variant: Variant, judge: Judge) -> bool:
    """Whether the input has a close call, or the answer is right but for a harmless epsilon in the union."""
    problem = trial.problem
    if close_calls(problem, variant.protocol):
        return True
    has_tiny_box = any(0 < thing.box.area < 4 for thing in things(problem.scene))
    if not has_tiny_box or variant.value("iou_epsilon") != "none" or "iou_epsilon" in variant.list_unsuited():
        return False
    crowds = (
        ["ioa", "ioa-without-epsilon"]
        if variant.value("crowd_overlap") == "ioa"
        else [variant.value("crowd_overlap")]
    )
    variants = (
        variant.set({"iou_epsilon": e, "crowd_overlap": c}) for e in HARMLESS_EPSILONS for c in crowds
    )
    return any(not judge.wrong(problem, variant, trial.reply.answer) for variant in variants)


def status_of(trial: Trial, variant: Variant, judge: Judge, strict: bool) -> Status:
    problem, (actual, failure) = trial.problem, trial.reply
    if not failure and not judge.differing(trial.expected, actual):
        return "passed"
    if isinstance(failure, Ambiguous):
        return "skipped"
    # An integer type that the user chose is no hazard, unless the numbers outgrow it.
    present = [
        h for h in hazards(problem, variant) if h != "H4" or trial.case.problem.dtype or can_overflow(problem)
    ]
    if not strict and any(failure or tolerated(hazard, trial, variant, judge) for hazard in present):
        return "excused"
    if failure:
        return "crashed"
    return "skipped" if turns_on_rounding(trial, variant, judge) else "wrong"


def judged(trial: Trial, variant: Variant, judge: Judge, strict: bool = False) -> Trial:
    trial = replace(trial, expected=judge.expected(trial.problem, variant, trial.reply.answer))
    trial.status = status_of(trial, variant, judge, strict)
    return trial


def best_choice(
    trials: list[Trial], variant: Variant, judge: Judge, strict: bool
) -> tuple[Variant, list[Trial]]:
    """Of the free choices, the one that most trials pass. It holds for all of them."""
    best, *others = free_choices(variant, trials[0].problem.task)
    kept = [judged(trial, best, judge, strict) for trial in trials]
    for other in others:
        wrong = [trial for trial in kept if trial.status == "wrong" and trial.problem.size() < 200]
        if any(not judged(trial, other, judge, strict).failed for trial in wrong):
            tried = [judged(trial, other, judge, strict) for trial in trials]
            if sum(trial.failed for trial in tried) < sum(trial.failed for trial in kept):
                best, kept = other, tried
    return best, kept


def sounded_out(evaluator: Evaluator) -> Evaluator:
    """One that returns no counts can use a score threshold only to filter, so it is given none."""
    if evaluator.task != "evaluate" or "score_threshold" not in evaluator.names:
        return evaluator
    simple = evaluator.seen(Problem("evaluate", ranked_scene("TFT", 3)))
    answer = evaluator.ask(simple).answer if simple else {}
    return replace(evaluator, counts=not answer or any(name in answer for name in COUNTS))


def run_cases(
    evaluator: Evaluator, cases: Sequence[Case], strict: bool = False, progress: Progress = silent
) -> Run:
    evaluator = sounded_out(evaluator)
    posed = [(case, seen) for case in cases if (seen := admitted(evaluator, case.problem))]
    if not posed:
        raise NothingCompared(f"no case of the task {evaluator.task} is left that the target can be given")
    found, stopped = replies(evaluator, [problem for _, problem in posed], progress)
    # An answer to an input with an empty side does not show that it runs.
    tried = list(zip(posed, found, strict=False))
    real = [(c, r) for (c, p), r in tried if p.scene.detections and (p.scene.objects or p.task == "nms")]
    telling = real if len(real) > MOST_DEATHS else [(case, reply) for (case, _), reply in tried]
    if all(reply.failure for _, reply in telling):
        raise InputError(f"The target fails on every case. On {telling[0][0]}: {telling[0][1].failure}")
    if len(real) > MOST_DEATHS and all(
        set(map(repr, reply.answer.values())) <= {"None"} for _, reply in real
    ):
        raise NothingCompared("the target returns None, or an undefined figure, on every input")
    judge = judge_for(evaluator, [reply.answer for reply in found if not reply.failure])
    trials = [Trial(case, problem, reply, {}) for (case, problem), reply in tried]
    variant, trials = best_choice(trials, evaluator.variant, judge, strict)
    if evaluator.channel.jobs > 1 and not stopped and clashed(evaluator, trials):
        evaluator.channel.run_singly()
        return run_cases(evaluator, cases, strict, progress)
    compared = [trial for trial in trials if trial.status != "skipped"]
    if not any(trial.status != "excused" for trial in compared):
        raise NothingCompared("every case is an excused hazard, or depends on rounding")
    return Run(evaluator, judge, variant, compared, len(cases) - len(compared), stopped, strict)


def clashed(evaluator: Evaluator, trials: Iterable[Trial]) -> bool:
    """Whether a command answers otherwise when it runs alone, as one does that uses a fixed scratch file."""
    failed = [
        trial for trial in trials if trial.failed and not (trial.reply.failure and trial.reply.failure.hang)
    ]
    return any(evaluator.ask(trial.problem).answer != trial.reply.answer for trial in failed[:10])
