"""Measuring an evaluator one question at a time, and one figure at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from detoracle.departures.neighbours import apply_change, list_departures
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import SMALL, Evidence, Observation
from detoracle.diagnosis.probes import curve, loops, matching, mean, overlap, selection
from detoracle.diagnosis.probes.question import Bench, Change, Question
from detoracle.suite.features import list_hazards
from detoracle.tasks import find_close_calls

# A question's probes depend on those before it, or on nothing.
QUESTIONS = [
    *(loops.LOST_FIGURES, loops.JOINED_IMAGES),
    *(curve.INTEGRATION, curve.RECALL_POINTS, selection.SCORE_FLOOR),
    *(
        overlap.FORMULA,
        overlap.PIXELS,
        overlap.ROUNDING,
        overlap.EDGES,
        selection.SIZES,
        overlap.THRESHOLD,
        overlap.APART,
    ),
    *(
        matching.DUPLICATES,
        matching.ORDER,
        matching.CHOICE,
        matching.LISTING,
        *matching.FLAGS,
        matching.TIED_OVERLAPS,
    ),
    *(
        mean.IMAGES,
        mean.CLASSES,
        mean.LABELS,
        mean.UNDETECTED_CLASS,
        mean.EMPTY_CLASS,
        mean.EMPTY_IMAGES,
        mean.NOTHING,
    ),
    *(
        selection.CAP,
        selection.CAP_SCOPE,
        selection.RECALL_CAPS,
        mean.BATCHES,
        matching.CLOSE_SCORES,
        matching.TIED_SCORES,
    ),
]
SPOT_CHECKS = 2  # The stages are apart by design, so a look at each other question is enough.


@dataclass
class Measurement:
    variant: Variant  # The claim, with the answer to each question that has one.
    probes: dict[Question, list[Observation]] = field(default_factory=dict)
    settled: dict[tuple[Question, str], list[Observation]] = field(default_factory=dict)  # By figure.

    def keeps_settled(self, evidence: Evidence, variant: Variant, stage: str) -> bool:
        """Whether a variant still explains what is settled: each probe of this stage, and some others."""
        return not any(
            evidence.list_wrong(variant, seen, [name]) and name in evidence.list_unexplained(variant, seen)
            for (question, name), probes in reversed(self.settled.items())
            for seen in (probes if question.stage == stage else probes[-SPOT_CHECKS:])
            if seen.size <= SMALL
        )


def choose_figures(evidence: Evidence, question: Question) -> list[str]:
    """The figures to ask a question about: the first of each kind, which the others seldom add to."""
    known, kinds = evidence.claim.protocol.figures, dict[object, str]()
    for name in evidence.names:
        figure = known.get(name)
        if question.every_figure or not figure or (figure.size == "all" and not figure.cap):
            kinds.setdefault(
                (figure.kind, figure.size, figure.cap, not figure.threshold) if figure else name, name
            )
    names = [
        name
        for name in kinds.values()
        if name not in ("FN", "precision", "recall", "F1") or question.every_figure
    ]
    if question.stage == "curve":
        return [
            name for name in names if name == "per_class" or (name in known and known[name].kind == "AP")
        ][:1]
    return names or list(evidence.names[:1])


def find_answer(
    bench: Bench, changes: Iterable[Change], measurement: Measurement, stage: str
) -> Variant | None:
    """The variant, the fewest changes away, that explains a question's probes and unsettles nothing."""
    evidence, order = bench.evidence, list(bench.observations)

    def explains_all(variant: Variant) -> bool:
        wrong = next((seen for seen in order if not bench.explains(variant, seen)), None)
        if wrong:  # What refutes one change is likely to refute the next.
            order.insert(0, order.pop(order.index(wrong)))
        return not wrong

    if explains_all(bench.variant):
        return bench.variant
    usable = (change for change in changes if change and change.keys() <= evidence.candidates.keys())
    for _, tier in groupby(usable, len):
        variants = dict.fromkeys(apply_change(bench.variant, change) for change in tier)
        fitting = [v for v in variants if v and explains_all(v)]
        # The other figures decide between changes that this one cannot tell apart.
        if len(fitting) > 1:
            fitting.sort(
                key=lambda v: sum(len(evidence.list_wrong(v, seen, evidence.names)) for seen in order)
            )
        if best := next((v for v in fitting if measurement.keeps_settled(evidence, v, stage)), None):
            return best
    return None


def ask_question(evidence: Evidence, measurement: Measurement, question: Question, name: str) -> bool:
    """Whether the question has an answer for this figure. The measurement gains the answer and the probes."""
    bench = Bench(evidence, measurement.variant, name)
    changes, protocol = question.probe(bench), bench.variant.protocol
    bench.observations[:] = [
        seen
        for seen in dict.fromkeys(bench.observations)
        if not set(list_hazards(seen.problem, bench.variant)) - {"H2"}
        and not find_close_calls(seen.problem, protocol)
    ]
    evidence.keep(bench.observations)
    if bench.observations:
        measurement.probes[question] = list(
            dict.fromkeys([*measurement.probes.get(question, []), *bench.observations])
        )
    if variant := find_answer(bench, changes, measurement, question.stage):
        evidence.probes_of |= dict.fromkeys(list_departures(variant, measurement.variant), bench.observations)
        measurement.variant, measurement.settled[question, name] = variant, bench.observations
    return variant is not None


def list_rounds(evidence: Evidence) -> Iterator[Sequence[tuple[Question, str]]]:
    """The first figure goes through all the questions alone, so that returning more can only add findings."""
    questions = [question for question in QUESTIONS if question.setting in evidence.candidates]
    pairs = [(question, name) for question in questions for name in choose_figures(evidence, question)]
    yield [(q, name) for q, name in pairs if name == evidence.names[0]]
    yield sorted(
        (pair for pair in pairs if pair[1] != evidence.names[0]), key=lambda pair: not pair[0].every_figure
    )


def measure(evidence: Evidence) -> Measurement:
    """The answer to every question that has one. One that fails is asked again after a later finding."""
    measurement = Measurement(evidence.claim)
    for pairs in list_rounds(evidence):
        failed_under: dict[tuple[Question, str], Variant] = {}
        for pair in (*pairs, *pairs):
            question, name = pair
            if pair in measurement.settled or failed_under.get(pair) == measurement.variant:
                continue
            if question is curve.INTEGRATION:
                evidence.borrows_curve = False
            if not ask_question(evidence, measurement, question, name):
                failed_under[pair] = measurement.variant
                if (
                    question is curve.INTEGRATION
                    and name == evidence.ap_name
                    and evidence.run.evaluator.record.is_data_set
                ):
                    evidence.start_borrowing()
        if evidence.run.quick and not evidence.find_unexplained(measurement.variant):
            break
    return measurement
