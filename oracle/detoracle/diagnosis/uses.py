"""Trying a target as it is used: a class in batches, after `reset` and merged, and any with other options.

A class is compared with itself, so that a fault of this kind shows apart from any rule that differs.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from statistics import fmean

from detoracle.departures.variant import Variant
from detoracle.diagnosis.examples import Example, list_crashes, reduce_disagreement, reduce_input
from detoracle.diagnosis.location import NOWHERE, Location
from detoracle.errors import Unsupported
from detoracle.formats.cases import Case
from detoracle.harness.compare import is_close
from detoracle.harness.evaluator import Evaluator, Reply
from detoracle.harness.trials import Run, Status, Trial, collect_replies, judge_trials
from detoracle.harness.uses import AT_ONCE, BATCHES, USES, Use, describe_steps, update_in_batches
from detoracle.problem import Problem, find_number
from detoracle.progress import silent
from detoracle.suite.admission import keep_if_fair
from detoracle.suite.features import has_ties
from detoracle.suite.reduce import remove_parts
from detoracle.suite.scenes.large import build_hits_at_cap
from detoracle.tasks.options import OPTIONS

SAMPLE = 30  # Small inputs for each use. All uses together then make fewer calls than the suite.
SMALL = 60  # Boxes. This takes in the mixed scenes, which have a little of everything.
LARGE = 1500  # The scenes with over 1,000 boxes or images are within this, and the costliest are not.
FEW = 5  # Inputs. What holds on so many is hardly chance.


@dataclass(frozen=True)
class UseRun:
    name: str  # A key of USES, a setting such as max_dets=20, or a type of half precision.
    run: Run  # Its evaluator is used in that way.
    refusal: str = ""  # The target's error, if it does not do this at all.
    says: str = ""  # These two are for one that failed, once it is explained.
    example: Example | None = None
    location: Location = NOWHERE

    @property
    def failures(self) -> list[Trial]:
        return sorted((t for t in self.run.trials if t.failed), key=lambda trial: trial.problem.size())


def choose_trials(run: Run, trials: Sequence[Trial]) -> list[Trial]:
    """Of those with a plain answer: small ones of all kinds, and those with most boxes, images and crowds."""
    answered = [t for t in trials if t.status in ("passed", "wrong") and not t.problem.extras]
    small = [trial for trial in answered if trial.problem.size() <= SMALL]
    large = [trial for trial in answered if SMALL < trial.problem.size() <= LARGE and not run.quick]
    chosen = [
        *small[:: 1 + len(small) // SAMPLE],
        *sorted(large, key=lambda trial: trial.problem.size())[-1:],
        *sorted(large, key=lambda trial: len(trial.problem.scene.images))[-1:],
        *sorted(large, key=lambda trial: sum(obj.crowd for obj in trial.problem.scene.objects))[-1:],
    ]
    return [trial for trial in dict.fromkeys(chosen) if keep_if_fair(trial.problem, run.variant)]


def name_case(case: Case, use: str) -> Case:
    return Case(f"{case.name}/{use}", case.problem, case.title, generated=True)


def can_compare(use: Use, problem: Problem) -> bool:
    """Whether the use differs from the plain one here, and can move no tied score by reordering images."""
    scene, images = problem.scene, [*problem.scene.images]
    if not scene.detections or use.list_steps(images) == AT_ONCE.list_steps(images):
        return False
    orders = images, [detection.image for detection in scene.detections]
    return not has_ties(scene) or (use.keeps_order and all(order == sorted(order) for order in orders))


def are_alike(run: Run, a: Reply, b: Reply) -> bool:
    """Whether both fail, or both give the same figures. Each of the two has been rounded."""
    if a.failure or b.failure:
        return bool(a.failure and b.failure)
    expected = {name: a.answer.get(name) for name in run.judge.names}
    return not replace(run.judge, tolerance=2 * run.judge.tolerance).differing(expected, b.answer)


def judge_use(run: Run, use: Use, problem: Problem, plain: Reply, reply: Reply) -> Status:
    """How a reply compares with the plain one. What chance, or the batches alone, would do is skipped."""
    if are_alike(run, plain, reply):
        return "passed"
    is_repeated = not plain.failure and are_alike(run, plain, run.evaluator.ask(problem))
    # If every plain answer was right until now, it is this use that has left something behind.
    if plain.failure or (not is_repeated and any(trial.failed for trial in run.trials)):
        return "skipped"
    in_batches = replace(run.evaluator, use=BATCHES)
    if is_repeated and use.is_batched and are_alike(run, reply, in_batches.ask(problem)):
        return "skipped"
    return "crashed" if reply.failure else "wrong"


def is_unspoilt(run: Run, trial: Trial) -> bool:
    """Whether the target still gives this plain answer, if need be in a fresh process."""
    if are_alike(run, trial.reply, run.evaluator.ask(trial.problem)):
        return True
    run.evaluator.channel.stop()
    return are_alike(run, trial.reply, run.evaluator.ask(trial.problem))


def try_use(run: Run, name: str, trials: Sequence[Trial]) -> UseRun:
    use, verdicts = USES[name], []
    evaluator = replace(run.evaluator, use=use)
    trials = [trial for trial in trials if can_compare(use, trial.problem)]
    replies, _ = collect_replies(evaluator, [trial.problem for trial in trials], silent)
    for trial, reply in zip(trials, replies, strict=False):
        if isinstance(reply.failure, Unsupported):
            return UseRun(name, replace(run, trials=[]), str(reply.failure))
        status = judge_use(run, use, trial.problem, trial.reply, reply)
        expected = {figure: trial.reply.answer.get(figure) for figure in run.judge.names}
        verdicts.append(Trial(name_case(trial.case, name), trial.problem, reply, expected, status))
    compared = [trial for trial in verdicts if trial.status != "skipped"]
    return UseRun(name, replace(run, evaluator=evaluator, trials=compared))


def try_setting(run: Run, setting: str, cases: Sequence[Case]) -> UseRun:
    """The target under one more setting. To fail on every input is to refuse that value."""
    claim = Variant.parse(str(run.evaluator.variant), [setting])
    evaluator, protocol = replace(run.evaluator, variant=claim, known={}), claim.protocol
    views = [(case, view) for case in cases if (view := evaluator.admit(case.problem))]
    replies, _ = collect_replies(evaluator, [view for _, view in views], silent)
    if all(reply.failure for reply in replies):
        return UseRun(setting, replace(run, trials=[]), str(replies[0].failure) if replies else "")
    answered = zip(views, replies, strict=False)
    trials = [Trial(name_case(case, setting), view, reply, {}) for (case, view), reply in answered]
    # What AP50 is without the threshold 0.5, or a class's AP without classes, is the target's own affair.
    free = {n for n, f in protocol.figures.items() if f.threshold not in (None, *protocol.iou_thresholds)}
    returned = {name for reply in replies for name in reply.answer}
    names = (returned | ({*run.judge.names} - {"per_class"})) - free
    compared = tuple(name for name in evaluator.record.list_results(protocol) if name in names)
    judge = replace(run.judge, names=compared, known={})
    variant, trials = judge_trials(trials, claim, judge, run.strict)
    trials = [trial for trial in trials if trial.status in ("passed", "wrong", "crashed") and compared]
    return UseRun(
        setting, Run(evaluator, judge, variant, trials, Counter(), strict=run.strict, quick=run.quick)
    )


def list_uses(evaluator: Evaluator) -> list[str]:
    """The uses that suit the target, then the other settings that it can be given.

    A built-in adapter is its library as people run it, so it gets only those of `--set`.
    """
    methods = evaluator.asks.methods if evaluator.record.is_data_set else {}
    options = [OPTIONS[name] for name in evaluator.names if name in OPTIONS and not evaluator.adapter]
    return [
        *(name for name, use in USES.items() if use.needs in methods),
        *(f"{o.setting}={value}" for o in options for value in o.list_others(evaluator.variant)),
    ]


def try_uses(run: Run, names: Sequence[str], with_caps: bool = False) -> Iterator[UseRun]:
    """Each named use, on some of the run's inputs. Only a right target is given other settings."""
    if run.stopped or not names:
        return
    several = [trial for trial in run.trials if len(trial.problem.scene.images) > 1]
    for_uses = choose_trials(run, several if len(several) >= FEW else run.trials)
    cases = [trial.case for trial in choose_trials(run, run.trials)]
    for cap in OPTIONS["max_dets"].others if with_caps and "max_dets" in run.evaluator.names else ():
        cases.append(
            Case(f"scene/hits-at-{cap}", Problem(run.evaluator.task, build_hits_at_cap(int(cap), 1)))
        )
    depends_on_batches = False
    for name in names:
        if name in USES:
            if depends_on_batches and USES[name].needs == "merge":
                continue  # Shards cut the images otherwise again, so their effect could not be told apart.
            yield (tried := try_use(run, name, for_uses))
            depends_on_batches |= USES[name] is BATCHES and bool(tried.failures)
            if tried.failures and not all(is_unspoilt(run, trial) for trial in for_uses[:FEW]):
                return  # What it left behind would be blamed on the next use.
        elif not any(trial.failed for trial in run.trials):
            yield try_setting(run, name, cases)


def is_mean_of_batches(run: Run, trial: Trial) -> bool:
    """Whether its first figure is the mean of those that its batches get alone."""
    name, images = run.judge.names[0], sorted(trial.problem.scene.images)
    others = ({*images} - {*(step.images or ())} for step in update_in_batches(images))
    batches = (remove_parts(trial.problem, attrgetter("image"), {*gone}, "images") for gone in others)
    figures = [find_number(run.evaluator.ask(batch).answer.get(name)) for batch in batches]
    values = [float(figure) for figure in figures if figure is not None]
    return bool(values) and is_close(fmean(values), trial.reply.answer.get(name), 2 * run.judge.tolerance)


def explain_setting(tried: UseRun) -> UseRun:
    """The setting's run with a sentence and an example. One that needs a high cap is not worth reducing."""
    trial = tried.failures[0]
    run = replace(tried.run, quick=tried.run.quick or trial.problem.size() > SMALL)
    crash = next(list_crashes(run, [trial]), None)
    example = crash or reduce_disagreement(run, run.variant, trial.problem, trial.reply)
    says = f"It {'fails' if crash else 'is wrong'} under {tried.name}"
    return replace(tried, says=says, example=replace(example, how=f"with --set {tried.name}"))


def explain_use(run: Run, tried: UseRun) -> UseRun:
    """The use with a sentence and a reduced example. `run` is the plain one."""
    if tried.name not in USES:
        return explain_setting(tried)
    trial, use = tried.failures[0], tried.run.evaluator.use

    def shows(problem: Problem, reply: Reply) -> bool:
        plain = run.evaluator.ask(problem)
        return can_compare(use, problem) and judge_use(run, use, problem, plain, reply) == trial.status

    problem, plain, reply = trial.problem, Reply(trial.expected), trial.reply
    failure = reply.failure  # After a hang, each try would cost a whole timeout.
    if not (failure and failure.hang):
        tried.run.evaluator.ask(problem)
        if are_alike(run, plain, run.evaluator.ask(problem)):  # Or else each try would spoil the next.
            problem = reduce_input(tried.run, problem, shows)
            plain, reply = run.evaluator.ask(problem), tried.run.evaluator.ask(problem)
    expected = {name: plain.answer.get(name) for name in run.judge.names}
    calls = describe_steps(use.list_steps(sorted(problem.scene.images)))
    example = Example(
        problem,
        expected,
        reply.answer,
        [] if reply.failure else run.judge.differing(expected, reply.answer),
        str(reply.failure) if reply.failure else None,
        undefined=reply.undefined,
        how=f"calls: {calls}" + ("" if reply.failure else "; expected is its own result for a single update"),
    )
    says = f"{use.says} {'makes it fail' if reply.failure else 'changes the result'}"
    if use is BATCHES and not failure and all(is_mean_of_batches(run, t) for t in tried.failures[:FEW]):
        says += ": it is a mean over the batches"
    return replace(tried, says=says, example=example)


def find_failing_use(run: Run, names: Sequence[str]) -> Example | None:
    """The example of the first of these uses that fails, with its sentence."""
    for tried in try_uses(run, names):
        if tried.failures and (example := (explained := explain_use(run, tried)).example):
            return replace(example, how=f"{explained.says}; {example.how}")
    return None
