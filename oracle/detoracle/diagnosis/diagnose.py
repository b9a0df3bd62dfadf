"""From a failed run to the rules that differ, each with its proof."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from operator import attrgetter
from random import Random

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import changed, departures, neighbours, reverted
from detoracle.departures.variant import Variant
from detoracle.diagnosis.bands import FEW, tie_orders, within
from detoracle.diagnosis.dials import Dials
from detoracle.diagnosis.examples import Example, disagreement, example, inexcusable, is_wrong, smallest
from detoracle.diagnosis.fit import BUDGET, SMALL, Fit, Observation
from detoracle.harness.compare import is_close
from detoracle.harness.evaluator import Reply
from detoracle.harness.trials import Run, Trial, judge_trial
from detoracle.problem import Problem, make_ranked_scene
from detoracle.progress import Progress
from detoracle.reference.beyond import PROTOCOLS
from detoracle.suite.features import has_ties, has_unordered_tie, list_hazards
from detoracle.suite.invariants import INVARIANTS
from detoracle.suite.plan import SceneCase, draw_small_cases
from detoracle.tasks import find_close_calls

FRESH_SCENES = 108
ROUNDS = 4


@dataclass(frozen=True)
class Finding:
    setting: str
    value: str
    rule: str
    says: str  # What the evaluator does,
    instead: str  # and what the claimed rules do.
    example: Example | None
    twins: list[str]  # Other settings that the returned figures cannot tell from this one.

    def __str__(self) -> str:
        return f"{self.setting}={self.value}"


@dataclass(frozen=True)
class Diagnosis:
    variant: Variant  # The claimed rules with every finding.
    findings: list[Finding]
    fresh: int  # How many scenes confirmed them after the last change.
    unexplained: Example | None = None
    resembles: Variant | None = None  # Another protocol that is nearer than the claimed one.
    wiring: dict[str, str] = field(default_factory=dict)  # Options that the findings presuppose.
    hints: dict[str, str] = field(default_factory=dict)  # Options that would explain the same as a finding.

    @property
    def complete(self) -> bool:
        """Whether the settings, by themselves, explain every result."""
        return self.unexplained is None and not self.wiring


class Diagnoser:
    def __init__(self, run: Run, progress: Progress) -> None:
        self.run, self.claimed, self.progress = run, run.variant, progress
        evaluator = run.evaluator
        self.fit = Fit(
            run.judge,
            evaluator.task,
            ["iou_thresholds"] * evaluator.takes_thresholds + self.claimed.list_unsuited(),
        )
        self.fit.propose({name: [self.claimed.value(name)] for name in SETTINGS})
        self.copies = set[Observation]()  # They have no vote, or one scene would outvote the rest.
        self.hazardous: list[Trial] = []  # They may yet be excused, once the other rules are known.
        for trial in (trial for trial in run.trials if trial.status in ("passed", "wrong")):
            if not list_hazards(trial.problem, self.claimed):
                seen = self.fit.observe(trial.problem, trial.reply.answer)
                seen.predicted[self.claimed, ""] = trial.expected
                if isinstance(trial.case, SceneCase) and trial.case.is_copy:
                    self.copies.add(seen)
            elif trial.status == "wrong":
                self.hazardous.append(trial)
        self.variant, self.fresh, self.round = self.claimed, 0, 0

    def search(self, confirm: bool = True) -> None:
        self.progress("Diagnosing", 0, 0)
        if self.has_state():
            return
        dials = Dials(self.run.evaluator, self.fit)
        dials.first()
        self.variant = self.fit.improved(self.variant, self.claimed, thorough=False)
        dials.second(self.variant)
        for _ in range(ROUNDS):
            before = self.variant
            self.refit()
            if self.admit_hazards():
                self.refit()
            if self.variant != before and self.fit.unexplained(self.variant):
                dials.second(self.variant)
                self.refit()
            if self.fit.unexplained(self.variant) or not confirm or self.confirmed():
                return

    def admit_hazards(self) -> bool:
        """Those that are still wrong under the rules so far must be explained too."""
        wrong = [
            t for t in self.hazardous if judge_trial(t, self.variant, self.run.judge, self.run.strict).failed
        ]
        for trial in wrong:
            self.hazardous.remove(trial)
            self.fit.observe(trial.problem, trial.reply.answer)
        return bool(wrong)

    def has_state(self) -> bool:
        """Whether wrong answers come out otherwise from a fresh process. No rule can explain that."""
        wrong = [seen for seen in self.fit.unexplained(self.variant) if not has_ties(seen.problem.scene)][:20]
        self.run.evaluator.channel.stop()
        again = (self.run.evaluator.ask(seen.problem).answer for seen in wrong)
        return any(
            not is_close(a, seen.actual, 2 * self.run.judge.tolerance)
            for seen, a in zip(wrong, again, strict=True)
        )

    def refit(self) -> None:
        self.fit.allow(BUDGET // 8)
        self.variant, self.fresh = self.fit.improved(self.variant, self.claimed), 0
        for name in ("score_tie", "iou_tie"):
            if unstable := self.unstable(name):
                self.fit.allow(BUDGET // 2)
                self.variant = self.fit.improved(unstable, self.claimed)

    def unstable(self, name: str) -> Variant | None:
        """Ties in no known order: inputs with them stay unexplained far more often than the others."""
        failing = self.fit.unexplained(self.variant)
        if not failing or self.variant.value(name) == "any" or name not in self.fit.values:
            return None
        variant = self.variant.unset("tied_ranks").set({name: "any"})
        tied = [seen for seen in failing if not self.fit.wrong(variant, seen)]
        if len(tied) < len(failing) * (0.5 if name == "score_tie" else 1):
            return None
        # The range that ties allow is wide on a large input, so the smallest must lie within it as well.
        inside = [self.some_order(variant, seen) for seen in tied]
        return variant if all(sum(part) >= len(part) * 0.9 for part in (inside, inside[:10])) else None

    def some_order(self, variant: Variant, seen: Observation) -> bool:
        """Whether the answer lies within what the ties allow. A bug that only ties show need not."""
        judge, few = self.run.judge, len(seen.problem.scene.detections) <= FEW
        names = [figure for figure in judge.names if few or figure not in ("AR1", "AR10")]
        if seen.problem.task != "evaluate" or not names:
            return True
        exact = judge.expected(seen.problem, variant, {}, names)
        return within(seen.actual, exact, [tie_orders(seen.problem, variant, names)], judge)

    def confirmed(self) -> bool:
        """Whether the rules predict scenes that the search has not seen. Those become observations too."""
        self.progress("Confirming", 0, 0)
        self.round += 1
        evaluator = self.run.evaluator
        cases = draw_small_cases(evaluator.task, self.claimed, FRESH_SCENES, seed=f"fresh {self.round}")
        problems = [seen for case in cases if (seen := evaluator.admit(case.problem))]
        fresh = []
        for problem, reply in zip(problems, evaluator.ask_all(problems), strict=True):
            if reply.failure and reply.failure.hang:
                break
            if not reply.failure and not list_hazards(problem, self.claimed):
                fresh.append(self.fit.observe(problem, reply.answer))
        self.fresh = 0 if self.fit.unexplained(self.variant, fresh) else len(fresh)
        return bool(self.fresh)

    def learn(self, problem: Problem, reply: Reply) -> None:
        """Take in one more answer, such as one reduced from the user's data."""
        self.fit.observe(problem, reply.answer)
        self.search()

    def established(self) -> Variant:
        """While something is unexplained, a finding stands only if it is mostly right wherever it matters."""
        variant = self.variant
        if (
            self.run.evaluator.task == "evaluate"
            and "AP" in variant.protocol.figures
            and not variant.evaluate(make_ranked_scene("TT", 2), ["AP"]).figures["AP"]
        ):
            return self.claimed  # Many rules mean "nothing ever matches", and so does a stale cache on disk.
        for name in reversed(departures(variant, self.claimed)) if self.fit.unexplained(variant) else ():
            if without := reverted(variant, self.claimed, name):
                self.cross_examine(variant, without)
                votes = Counter(
                    (not self.fit.wrong(variant, seen), not self.fit.wrong(without, seen))
                    for seen in self.fit.observations
                    if seen.size <= 8 * SMALL
                    and seen not in self.copies
                    and self.matters(seen, variant, without)
                )
                if votes[True, False] < max(3, 2 * votes[False, False], 20 * votes[False, True]):
                    variant = without
        return variant

    def cross_examine(self, variant: Variant, without: Variant) -> None:
        """A finding with few witnesses may fit them by chance, so variations of them are asked too."""
        small = (seen for seen in self.fit.observations if seen.size <= 8 * SMALL)
        witnesses = [
            seen for seen in small if self.fit.wrong(without, seen) and not self.fit.wrong(variant, seen)
        ]
        for seen, invariant in product(witnesses if len(witnesses) < 5 else [], INVARIANTS.values()):
            problem = self.run.evaluator.admit(
                invariant.change(seen.problem, invariant.amounts[0], Random(0))
            )
            if problem and not (reply := self.run.evaluator.ask(problem)).failure:
                self.fit.observe(problem, reply.answer)

    def matters(self, seen: Observation, variant: Variant, without: Variant) -> bool:
        if not (self.fit.wrong(variant, seen) and self.fit.wrong(without, seen)):
            return True
        return not is_close(self.fit.predict(variant, seen), self.fit.predict(without, seen), 0)

    def proofs(self, without: Variant) -> list[Observation]:
        """The answers that need this finding: first those that need no other, smallest first."""
        by_size = sorted(self.fit.observations, key=attrgetter("size"))
        needing = (s for s in by_size if self.fit.wrong(self.claimed, s) and self.needs(s, without))
        few = [*islice(needing, 12)]

        def drawbacks(seen: Observation) -> tuple[bool, ...]:
            excusable = not inexcusable(self.run, seen.problem, Reply(seen.actual))
            return excusable, seen.size > 2 * few[0].size + 2, not self.alone(seen.problem, without)

        return sorted(few, key=drawbacks)

    def needs(self, seen: Observation, without: Variant) -> bool:
        return bool(set(self.fit.wrong(without, seen)) - set(self.fit.wrong(self.variant, seen)))

    def alone(self, problem: Problem, without: Variant) -> bool:
        others, claimed = (
            self.run.judge.expected(problem, variant, {}) for variant in (without, self.claimed)
        )
        return is_close(others, claimed, 0)

    def proof(self, name: str, without: Variant, seen: Observation) -> Problem:
        judge, alone = self.run.judge, self.alone(seen.problem, without)
        in_any_order = self.variant.value(name) == "any"

        def worth_asking(problem: Problem) -> bool:
            if in_any_order:
                return has_unordered_tie(problem.scene, self.variant)
            fitted, other = (judge.expected(problem, variant, {}) for variant in (self.variant, without))
            return not is_close(fitted, other, 2 * judge.tolerance) and (
                not alone or self.alone(problem, without)
            )

        def shows(problem: Problem, reply: Reply) -> bool:
            """It is wrong, and this finding explains some figure of it."""
            if not is_wrong(self.run, self.claimed)(problem, reply):
                return False
            left = [] if in_any_order else judge.wrong(problem, self.variant, reply.answer)
            return bool(set(judge.wrong(problem, without, reply.answer)) - set(left))

        return smallest(self.run, seen.problem, shows, worth_asking)

    def twins(self, name: str, without: Variant, proofs: Sequence[Observation]) -> Iterator[str]:
        if not proofs or self.fit.unexplained(self.variant):
            return
        for change, other in neighbours(without, self.fit.values):
            restated = len(change) > 1 or (name in change and change[name] not in SETTINGS[name].named)
            if (
                other != self.variant
                and not restated
                and not self.fit.loss(other, [*proofs, *self.fit.observations], enough=1)
            ):
                yield from (f"{setting}={value}" for setting, value in change.items())

    def finding(self, name: str, value: str) -> tuple[Finding, Problem | None]:
        setting = SETTINGS[name]
        without = reverted(self.variant, self.claimed, name) or self.claimed
        proofs = self.proofs(without)
        says, instead = (setting.find_option(v).says for v in (value, without.value(name)))
        twins = [*islice(self.twins(name, without, proofs), 3)]
        problem = self.proof(name, without, proofs[0]) if proofs else None
        return Finding(name, value, setting.rule, says, instead, None, twins), problem

    def resembles(self) -> Variant | None:
        """The same behaviour as far fewer departures from another protocol."""
        alike = [
            base
            for base, protocol in PROTOCOLS.items()
            if protocol.geometry == self.claimed.protocol.geometry
        ]
        options = [self.translated(base) for base in alike if base != self.claimed.base]
        nearest = min(
            (variant for variant in options if variant), key=lambda r: len(r.settings), default=None
        )
        count = len(departures(self.variant, self.claimed))
        return nearest if nearest and 2 * len(nearest.settings) < count else None

    def translated(self, base: str) -> Variant | None:
        if not self.variant.protocol.figures.keys() & self.run.judge.names <= PROTOCOLS[base].figures.keys():
            return None
        if not departures(self.variant, self.claimed) or self.fit.unexplained(self.variant):
            return None
        values = {name: self.variant.value(name) for name in [*self.fit.values, "iou_thresholds"]}
        if "strict_recall_points" not in dict(self.variant.settings):
            values.pop("strict_recall_points", None)
        variant = changed(Variant(base), values)
        if variant is None or len(variant.settings) > len(departures(self.variant, self.claimed)) + 4:
            return None
        small = sorted(
            (seen for seen in self.fit.observations if seen.size <= 8 * SMALL), key=attrgetter("size")
        )
        for name in reversed(dict(variant.settings)):
            simpler = reverted(variant, Variant(base), name)
            if simpler and not self.fit.loss(simpler, small, enough=1):
                variant = simpler
        return None if self.fit.loss(variant, small, enough=1) else variant

    def diagnosis(self) -> Diagnosis:
        self.progress("Reducing", 0, 0)
        self.variant = self.established()
        found = [self.finding(name, value) for name, value in departures(self.variant, self.claimed).items()]
        self.run.evaluator.channel.stop()
        findings = [
            replace(finding, example=example(self.run, problem, self.run.evaluator.ask(problem)))
            if problem
            else finding
            for finding, problem in found
        ]
        unexplained = None
        if left := self.fit.unexplained(self.variant):
            seen = min(
                left,
                key=lambda seen: (bool(find_close_calls(seen.problem, self.claimed.protocol)), seen.size),
            )
            unexplained = disagreement(
                self.run, self.variant, seen.problem, Reply(seen.actual), self.earlier(seen)
            )
            failed = {trial.problem for trial in self.run.trials if trial.failed}  # The rest were probes.
            unexplained = replace(unexplained, cases=sum(s.problem in failed for s in left) or len(left))
        return Diagnosis(self.variant, findings, self.fresh, unexplained, self.resembles())

    def earlier(self, seen: Observation) -> list[Problem]:
        """The calls most likely to have left state behind: the first, the previous one, and the same."""
        previous = self.fit.observations[max(0, self.fit.observations.index(seen) - 1)]
        return [self.fit.observations[0].problem, previous.problem, seen.problem]
