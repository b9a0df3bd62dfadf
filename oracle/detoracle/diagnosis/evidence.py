"""What the evaluator answered, and whether a variant of the protocol explains it."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from gmpy2 import mpq

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import list_known_values
from detoracle.departures.setting import Inner, Oracle, wrap
from detoracle.departures.variant import Variant
from detoracle.diagnosis.probes.scenes import Layout
from detoracle.diagnosis.ties import gives_some_order
from detoracle.formats.cases import Case
from detoracle.harness.evaluator import Reply
from detoracle.harness.trials import Run, Trial, find_status
from detoracle.problem import Answer, Problem, find_number, list_things
from detoracle.reference.curves import Curve
from detoracle.reference.matching import IGNORED, TRUE_POSITIVE
from detoracle.suite.features import has_unordered_tie, list_hazards
from detoracle.suite.reduce import fingerprint
from detoracle.tasks import compute_answer, find_close_calls

SMALL = 40  # Boxes. Nearly all golden cases and probes are this small, and cost the oracle about the same.


@dataclass(eq=False)
class Observation:
    """One answer of the evaluator, with what each variant that was tried makes of it."""

    case: Case
    problem: Problem  # As the evaluator saw it.
    actual: Answer
    is_probe: bool = False
    is_own_data: bool = False  # No hazard is excused on that.
    predicted: dict[Hashable, Answer] = field(default_factory=dict)
    unexplained: dict[Hashable, list[str]] = field(default_factory=dict)

    @cached_property
    def size(self) -> int:
        """What scoring it costs, in boxes. An image counts as half of one, and each further class as two."""
        scene = self.problem.scene
        return self.problem.size() + len(scene.images) // 2 + 2 * (len(scene.classes) - 1)


class Evidence:
    """All of the evaluator's answers so far: those of the run, then those of probes and fresh scenes."""

    def __init__(self, run: Run) -> None:
        self.run, self.claim, self.names = run, run.evaluator.variant, run.judge.names
        self.layout = Layout.for_variant(self.claim)
        self.observations: list[Observation] = []
        self.borrows_curve = False  # If its curve is unknown, the evaluator itself integrates for the oracle.
        self.borrows_scores = False  # Whether it must be given the scores for that, and not only their order.
        self.asked: dict[Hashable, Observation | None] = {}
        self.probes_of: dict[str, list[Observation]] = {}  # For each setting, those that measured it.
        self.integrals: dict[Hashable, mpq] = {}
        self.borrowers: dict[Variant, Oracle] = {}
        for trial in run.trials:
            if trial.status in ("passed", "wrong"):
                self.observations.append(seen := Observation(trial.case, trial.problem, trial.reply.answer))
                seen.predicted[run.variant, False] = dict(trial.expected)

    def ask(self, problem: Problem, caption: str = "") -> Observation | None:
        """The evaluator's answer, or None if it may not be given this input or fails on it."""
        if any(min(thing.box[2:]) < 0 for thing in list_things(problem.scene)):
            return None
        if (key := fingerprint(problem)) not in self.asked:
            evaluator, case = self.run.evaluator, Case("probe", problem, caption, generated=True)
            # A probe may be larger than our scenes of masks, which is what `own` would refuse.
            view = evaluator.admit(problem) or evaluator.admit(problem, own=False)
            reply = evaluator.ask(view) if view else None
            self.asked[key] = (
                Observation(case, view, reply.answer, True) if view and reply and not reply.failure else None
            )
        return self.asked[key]

    @cached_property
    def candidates(self) -> dict[str, list[str]]:
        """The settings in which the evaluator may depart, each with the values worth trying."""
        evaluator = self.run.evaluator
        fixed = [*self.claim.list_unsuited(), *(["iou_thresholds"] if evaluator.takes_thresholds else [])]
        return list_known_values(evaluator.task, fixed)

    def keep(self, observations: Iterable[Observation]) -> None:
        self.observations = list(dict.fromkeys([*self.observations, *observations]))

    def list_small(self) -> list[Observation]:
        return sorted((seen for seen in self.observations if seen.size <= SMALL), key=lambda seen: seen.size)

    def list_usable(self) -> list[Observation]:
        """Smallest first. With a borrowed curve, each class of a large scene would cost calls of its own."""
        usable = [s for s in self.observations if s.is_probe or s.size <= SMALL or not self.borrows_curve]
        return sorted(usable, key=lambda seen: seen.size)

    @cached_property
    def ap_name(self) -> str | None:
        """The first returned figure that is an AP over all sizes."""
        known = self.claim.protocol.figures
        return next((n for n in self.names if n in known and known[n][:2] == ("AP", "all")), None)

    def ask_integral(self, marks: str, objects: int, scores: Sequence[float] = ()) -> mpq:
        """The evaluator's own AP for a ranking such as TFT, when it is made of exact hits and far misses."""
        if (key := (marks, objects, *scores)) not in self.integrals:
            scene = self.layout.rank(marks, objects)
            if scores:
                scene = replace(
                    scene,
                    detections=[replace(d, score=s) for d, s in zip(scene.detections, scores, strict=True)],
                )
            seen = self.ask(Problem(self.run.evaluator.task, scene)) if marks.count("T") <= objects else None
            self.integrals[key] = mpq(
                max(0, (seen and find_number(seen.actual.get(self.ap_name or ""))) or 0)
            )
        return self.integrals[key]

    def start_borrowing(self) -> None:
        """Let the evaluator integrate from now on. Scores that one bin would merge tell if it reads them."""
        self.borrows_curve, bunched = True, (0.9, 0.6002, 0.6001, 0.6, 0.5)
        self.borrows_scores = self.ask_integral("TTFTF", 7) != self.ask_integral("TTFTF", 7, bunched)

    def borrow_integral(self, inner: Inner, oracle: Oracle, curve: Curve) -> mpq:
        """The evaluator's own AP for the oracle's curve."""
        counted = [rank for rank, outcome in enumerate(curve.outcomes) if outcome != IGNORED]
        marks = "".join("T" if curve.outcomes[rank] == TRUE_POSITIVE else "F" for rank in counted)
        return self.ask_integral(
            marks, curve.objects, [curve.scores[rank] for rank in counted if self.borrows_scores]
        )

    def find_borrower(self, variant: Variant) -> Oracle:
        """The variant's oracle, with the evaluator's integration in place of its own."""
        if variant not in self.borrowers:
            oracle = wrap(variant.unset("tied_ranks").protocol, integrate=self.borrow_integral)
            self.borrowers[variant] = (
                SETTINGS["tied_ranks"].find_option(variant.value("tied_ranks")).apply(oracle)
            )
        return self.borrowers[variant]

    def predict(self, variant: Variant, seen: Observation, names: Collection[str]) -> Answer:
        """The named figures that an evaluator would give if it followed this variant."""
        known = seen.predicted.setdefault((variant, self.borrows_curve), {})
        if missing := [name for name in names if name not in known]:
            known |= self.compute(variant, seen.problem, seen.actual, missing)
        return {name: known[name] for name in names}

    def compute(self, variant: Variant, problem: Problem, actual: Answer, names: Collection[str]) -> Answer:
        if self.borrows_curve:
            return compute_answer(problem, self.find_borrower(variant), names)
        return self.run.judge.expected(problem, variant, actual, names)

    def list_differing(self, expected: Answer, actual: Answer) -> list[str]:
        judge = self.run.judge  # A borrowed figure was rounded once, and the one that it predicts once more.
        return (replace(judge, tolerance=2 * judge.tolerance) if self.borrows_curve else judge).differing(
            expected, actual
        )

    def list_wrong(
        self, variant: Variant, seen: Observation, names: Collection[str], as_proof: bool = False
    ) -> list[str]:
        """The named figures that this variant does not give. Where it leaves ties free, some order must.

        Among more ties than can be tried, any answer passes, but none is a proof.
        """
        wrong = self.list_differing(self.predict(variant, seen, names), seen.actual)
        if not (wrong and has_unordered_tie(seen.problem.scene, variant)):
            return wrong

        def is_given(name: str) -> bool:  # Each figure may come from a sort of its own.
            def gives(other: Variant, problem: Problem) -> bool:
                return not self.list_differing(self.compute(other, problem, seen.actual, [name]), seen.actual)

            found = gives_some_order(seen.problem, variant, gives, seen.is_probe)
            return not as_proof if found is None else found

        return [name for name in wrong if not is_given(name)]

    def list_unexplained(self, variant: Variant, seen: Observation) -> list[str]:
        """The wrong figures, unless a hazard or a close call excuses them."""
        if (key := (variant, self.borrows_curve)) not in seen.unexplained:
            wrong = self.list_wrong(variant, seen, self.names)
            seen.unexplained[key] = wrong if wrong and not self.is_excused(variant, seen) else []
        return seen.unexplained[key]

    def is_excused(self, variant: Variant, seen: Observation) -> bool:
        if self.borrows_curve:
            return bool(
                list_hazards(seen.problem, variant) or find_close_calls(seen.problem, variant.protocol)
            )
        trial = Trial(seen.case, seen.problem, Reply(seen.actual), self.predict(variant, seen, self.names))
        return find_status(trial, variant, self.run.judge, self.run.strict or seen.is_own_data) != "wrong"

    def is_explained(self, variant: Variant) -> bool:
        """Whether the variant explains every answer, with no borrowed curve."""
        return not self.borrows_curve and not any(
            self.list_unexplained(variant, s) for s in self.list_usable()
        )

    def find_unexplained(self, variant: Variant) -> list[Observation]:
        return [seen for seen in self.list_usable() if self.list_unexplained(variant, seen)]
