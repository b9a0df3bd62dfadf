"""What no finding explains, in groups, each with an example."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import Evidence, Observation
from detoracle.diagnosis.examples import Example, make_example, reduce_disagreement, reduce_input
from detoracle.diagnosis.location import NOWHERE, Location
from detoracle.diagnosis.measure import Measurement
from detoracle.diagnosis.probes.question import Question
from detoracle.harness.compare import flatten_answer, is_close
from detoracle.harness.evaluator import Reply
from detoracle.problem import Answer, Problem
from detoracle.suite.features import FEATURES

MOST_GROUPS = 4  # More would not fit a screen, and later ones tend to repeat a cause.
MOST_READINGS = 4  # A line each, below the example.
MOST_TO_COMPARE = 200  # The example is chosen from so many of the smallest. Larger ones reduce slowly.
MOST_TO_REPEAT = 20  # State spoils most answers, so a few show it.
UNUSUAL = ("empty-boxes", "huge", "raw-scores", "outside", "ties", "cap", "extra-keys", "odd-names")


@dataclass(frozen=True)
class Reading:
    """One thing that was measured."""

    caption: str
    name: str
    predicted: Any
    actual: Any


@dataclass(frozen=True)
class Leftover:
    example: Example
    predicted: Answer  # For the example, with the findings.
    question: Question | None  # The one that has no answer, if the probes isolate it.
    readings: Sequence[Reading]
    gap: float  # In the example: see `measure_gap`.
    features: Sequence[str]  # What is special about the example.
    location: Location = NOWHERE


def measure_gap(evidence: Evidence, variant: Variant, seen: Observation) -> float:
    """The largest error in an unexplained figure, up to 1. A figure that is undefined on one side has 1."""
    names = evidence.list_unexplained(variant, seen)
    predicted = flatten_answer(evidence.predict(variant, seen, names), names)
    actual = flatten_answer(seen.actual, names)

    def find_gap(a: Any, b: Any) -> float:
        if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
            return max(map(find_gap, a, b), default=0)
        return float(a != b) if isinstance(a, list) or None in (a, b) else min(1.0, abs(float(a) - float(b)))

    return max((find_gap(predicted.get(name), actual.get(name)) for name in predicted | actual), default=0)


def list_features(problem: Problem) -> list[str]:
    return [name for name, feature in FEATURES.items() if feature.occurs(problem)]


def reduce_leftover(evidence: Evidence, variant: Variant, seen: Observation) -> Observation:
    """The least of an input that keeps half its gap, and gains nothing unusual."""
    gap, allowed = measure_gap(evidence, variant, seen), set(list_features(seen.problem))

    def shows(problem: Problem, reply: Reply) -> bool:
        other = Observation(seen.case, problem, reply.answer, seen.is_probe)
        return not reply.failure and measure_gap(evidence, variant, other) >= gap / 2

    def is_as_ordinary(problem: Problem) -> bool:
        return allowed.issuperset(name for name in list_features(problem) if name in UNUSUAL)

    problem = reduce_input(evidence.run, seen.problem, shows, is_as_ordinary)
    reply = evidence.run.evaluator.ask(problem)
    return Observation(seen.case, problem, reply.answer, seen.is_probe) if shows(problem, reply) else seen


def describe_group(
    evidence: Evidence, variant: Variant, group: Sequence[Observation], question: Question | None
) -> Leftover:
    """The group, which is listed smallest first, with its most ordinary and most wrong input reduced."""

    def rank_example(seen: Observation) -> tuple[int, bool, float]:
        unusual = sum(name in UNUSUAL for name in list_features(seen.problem))
        is_large = seen.size > 2 * group[0].size + 10  # Reduction soon takes ten boxes away.
        return unusual, is_large, -measure_gap(evidence, variant, seen)

    readings = {
        seen.case.title: Reading(
            seen.case.title, name, evidence.predict(variant, seen, [name])[name], seen.actual.get(name)
        )
        for seen in (group if question else ())
        for name in evidence.list_unexplained(variant, seen)[:1]
        if seen.case.title
    }
    source = min(group[:MOST_TO_COMPARE], key=rank_example)
    least = reduce_leftover(evidence, variant, source)
    features = [name for name in list_features(least.problem) if FEATURES[name].occurs(source.problem)]
    names = evidence.list_unexplained(variant, least)
    reply = Reply(least.actual, undefined=evidence.run.evaluator.ask(least.problem).undefined)
    shown = replace(make_example(evidence.run, least.problem, reply), cases=len(group), differing=names)
    predicted, gap = evidence.predict(variant, least, names), measure_gap(evidence, variant, least)
    return Leftover(shown, predicted, question, list(readings.values())[:MOST_READINGS], gap, features)


def list_unknown(
    evidence: Evidence, measurement: Measurement, variant: Variant
) -> dict[Question, list[Observation]]:
    """For each question, its probes that stay unexplained."""
    left = {
        q: [s for s in probes if evidence.list_unexplained(variant, s)]
        for q, probes in measurement.probes.items()
    }
    return {
        question: sorted(probes, key=lambda seen: seen.size) for question, probes in left.items() if probes
    }


def group_leftovers(evidence: Evidence, measurement: Measurement, variant: Variant) -> Iterator[Leftover]:
    """The first unknown question of each stage; then the suite's answers, by what their example has."""
    stages, groups = set[str](), list[Leftover]()
    if evidence.borrows_curve:
        evidence.borrows_curve = False
        # A finding that came after the questions about the curve may have explained them all.
        for question, probes in islice(list_unknown(evidence, measurement, variant).items(), 1):
            yield describe_group(evidence, variant, probes, question)
            evidence.borrows_curve, stages = True, {question.stage}
    for question, probes in list_unknown(evidence, measurement, variant).items():
        if question.stage not in stages:
            stages.add(question.stage)
            groups.append(describe_group(evidence, variant, probes, question))
    left = [seen for seen in evidence.find_unexplained(variant) if not seen.is_probe]
    for number in range(MOST_GROUPS):
        if number == len(groups):
            if not left:
                break
            groups.append(describe_group(evidence, variant, left, None))
        # An example stands for every input that has all that is special about it.
        rest = [seen for seen in left if not set(groups[number].features) <= set(list_features(seen.problem))]
        counted = replace(groups[number].example, cases=len(left) - len(rest) or groups[number].example.cases)
        groups[number], left = replace(groups[number], example=counted), rest
    yield from groups


def find_state(evidence: Evidence) -> Leftover | None:
    """A wrong answer that comes out otherwise from a fresh process. No rule can explain that."""
    run, observations = evidence.run, evidence.observations
    untied = (seen for seen in evidence.list_usable() if not FEATURES["ties"].occurs(seen.problem))
    wrong = [
        *islice((seen for seen in untied if evidence.list_unexplained(run.variant, seen)), MOST_TO_REPEAT)
    ]
    run.evaluator.channel.stop()
    for seen in wrong:
        if not is_close(run.evaluator.ask(seen.problem).answer, seen.actual, 2 * run.judge.tolerance):
            # The calls most likely to have left state behind: the first, the previous one, and the same.
            earlier = [observations[0], observations[max(0, observations.index(seen) - 1)], seen]
            shown = reduce_disagreement(
                run, run.variant, seen.problem, Reply(seen.actual), [s.problem for s in earlier]
            )
            count = sum(trial.status == "wrong" for trial in run.trials)
            return Leftover(replace(shown, cases=count), shown.expected, None, (), 1, ())
    return None
