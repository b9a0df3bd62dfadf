"""Finding the settings under which the oracle gives what an evaluator gave.

A greedy search: take the smallest unexplained answer, try every change of one setting on it, and keep the
change that explains most overall. Its limit is an amount of work, not of time, so every machine ends alike.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, zip_longest
from math import inf

from detoracle.departures.neighbours import UNORDERED, changed, departures, known_values, neighbours, reverted
from detoracle.departures.variant import Variant
from detoracle.harness.compare import Judge, is_close
from detoracle.problem import Answer, Problem
from detoracle.suite.features import has_ties, has_unordered_tie
from detoracle.tasks import find_close_calls

SMALL = 32  # Boxes. Changes are judged on small inputs first.
BUDGET = 400_000  # In boxes scored, roughly.


@dataclass(eq=False)
class Observation:
    problem: Problem
    actual: Answer
    # By the name of one figure, or by "" for all.
    predicted: dict[tuple[Variant, str], Answer] = field(default_factory=dict)
    wrong: dict[Variant, list[str]] = field(default_factory=dict)

    @cached_property
    def size(self) -> int:
        """What scoring it costs, in boxes."""
        scene = self.problem.scene
        return self.problem.size() + len(scene.images) // 2 + 2 * (len(scene.classes) - 1)


class Fit:
    def __init__(self, judge: Judge, task: str, fixed: Iterable[str] = ()) -> None:
        self.judge, self.work, self.limit = judge, 0, BUDGET
        self.observations: list[Observation] = []
        self.values = known_values(task, fixed)

    def observe(self, problem: Problem, actual: Answer) -> Observation:
        self.observations.append(observation := Observation(problem, actual))
        return observation

    def propose(self, proposals: Mapping[str, Iterable[str]]) -> None:
        for name, values in proposals.items():
            if name in self.values:
                self.values[name] = list(dict.fromkeys([*self.values[name], *values]))

    def predict(self, variant: Variant, seen: Observation, name: str = "") -> Answer:
        if (variant, name) not in seen.predicted:
            self.work += (seen.size + 10) * (1 if name else 1 + len(self.judge.names) // 6)
            seen.predicted[variant, name] = self.judge.expected(
                seen.problem, variant, seen.actual, [name] * bool(name)
            )
        return seen.predicted[variant, name]

    def wrong(self, variant: Variant, seen: Observation) -> list[str]:
        """The figures that these rules do not explain."""
        if variant not in seen.wrong:
            if UNORDERED.intersection(variant.settings) and has_unordered_tie(seen.problem.scene, variant):
                return seen.wrong.setdefault(variant, [])
            names = self.judge.differing(self.predict(variant, seen), seen.actual)
            seen.wrong[variant] = [] if names and find_close_calls(seen.problem, variant.protocol) else names
        return seen.wrong[variant]

    def unexplained(self, variant: Variant, among: Iterable[Observation] | None = None) -> list[Observation]:
        found = [
            seen for seen in (self.observations if among is None else among) if self.wrong(variant, seen)
        ]
        return sorted(found, key=lambda seen: seen.size)

    def loss(self, variant: Variant, among: Iterable[Observation], enough: float = inf) -> float:
        """Each unexplained answer counts, and a little more for each of its figures."""
        total = 0.0
        for seen in among:
            if names := self.wrong(variant, seen):
                total += 1 + len(names) / 16
                if total >= enough:
                    break
        return total

    def cures(
        self,
        variant: Variant,
        seen: Observation,
        others: Sequence[tuple[dict[str, str], Variant]],
        pairs: bool,
    ) -> list[Variant]:
        """The rules, one or two changes away, that explain one of this answer's unexplained figures."""
        names = self.wrong(variant, seen)
        found: list[Variant] = []
        for name in dict.fromkeys([names[0], names[-1]]):
            before = self.predict(variant, seen, name)
            after = [(change, other, self.predict(other, seen, name)) for change, other in others]
            found += [other for _, other, answer in after if not self.judge.differing(answer, seen.actual)]
            if pairs:
                moving = [change for change, _, answer in after if not is_close(answer, before, 0)]
                both = (changed(variant, a | b) for a, b in combinations(moving, 2) if a.keys() != b.keys())
                found += [
                    other
                    for other in both
                    if other
                    and self.work < self.limit
                    and not self.judge.differing(self.predict(other, seen, name), seen.actual)
                ]
                break
        return list(dict.fromkeys(found))

    def gain(self, variant: Variant, other: Variant, among: Sequence[Observation]) -> float:
        """How much more `other` explains. It is 0 as soon as what it moves mostly comes out wrong."""
        cured = spoilt = missed = 0
        for seen in among:
            before, after = set(self.wrong(variant, seen)), set(self.wrong(other, seen))
            cured, spoilt = cured + bool(before - after), spoilt + bool(after - before and not before - after)
            if before and before == after:
                missed += not is_close(self.predict(variant, seen), self.predict(other, seen), 0)
            if spoilt > 2 + cured / 2 or missed > 10 + 5 * cured or self.work > self.limit:
                return 0
        return self.loss(variant, among) - self.loss(other, among)

    def best(
        self, variant: Variant, cures: Sequence[Variant], seen: Observation, among: Sequence[Observation]
    ) -> Variant | None:
        """The cures are tried in order of promise, until one does no harm at all."""
        failing = self.unexplained(variant, among)
        sample = list(dict.fromkeys([seen, *failing[:: max(1, len(failing) // 12)]]))
        passing = [each for each in among if not self.wrong(variant, each)]
        order = [
            *sample,
            *(each for pair in zip_longest(failing, passing) for each in pair if each and each not in sample),
        ]
        best, highest = None, 0.0
        for other in sorted(cures, key=lambda other: (self.loss(other, sample), len(other.settings)))[:6]:
            if (gain := self.gain(variant, other, order)) > highest + 1e-9:
                best, highest = other, gain
                if not self.loss(other, passing, enough=1):
                    break
        return best

    def step(
        self, variant: Variant, among: Sequence[Observation], leads: Sequence[Observation], thorough: bool
    ) -> Variant | None:
        """A better fit of the answers `among`, looked for at some of the `leads`."""
        # Tied scores go last: after an unstable sort, nothing explains them.
        failing = sorted(self.unexplained(variant, leads), key=lambda seen: has_ties(seen.problem.scene))
        others = list(neighbours(variant, self.values)) if failing else []
        tied = [seen for seen in failing if has_ties(seen.problem.scene)]
        spread = [*failing[:3], *tied[:1], *failing[3 :: max(1, len(failing) // (6 if thorough else 2))]]
        for seen, pairs in [
            *((seen, False) for seen in spread),
            *((seen, True) for seen in failing[: 2 * thorough]),
        ]:
            affordable = self.work + (seen.size + 10) * len(others) < self.limit
            if affordable and (
                better := self.best(variant, self.cures(variant, seen, others, pairs), seen, among)
            ):
                return better
        return None

    def allow(self, more: int) -> None:
        self.limit = max(self.limit, self.work + more)

    def earn(self) -> None:
        """A search that gets somewhere may go on, up to a point."""
        self.allow(min(BUDGET // 2, 6 * BUDGET - self.work))

    def improved(self, variant: Variant, claimed: Variant, thorough: bool = True) -> Variant:
        leads = among = sorted((s for s in self.observations if s.size <= SMALL), key=lambda seen: seen.size)
        while True:
            while better := self.step(variant, among, leads, thorough):
                variant = better
                self.earn()
            variant = self.pruned(variant, claimed, among)
            left = len(self.unexplained(variant, among))
            if left and not thorough:
                return variant
            if leads is among and left <= len(among) / 20:
                self.earn()
            leads = [seen for seen in self.unexplained(variant) if seen not in among][:6]
            if not leads or self.work > self.limit:
                return variant
            among = [*among, *leads]
            # Many changes lift a limit. Inputs as large, on which it rightly holds, tell them apart.
            among += [s for s in self.observations if s not in among and abs(s.size - leads[0].size) < 10]

    def pruned(self, variant: Variant, claimed: Variant, among: Sequence[Observation]) -> Variant:
        """Without the departures that explain nothing."""
        for name in reversed(departures(variant, claimed)):
            simpler = reverted(variant, claimed, name)
            enough = self.loss(variant, among) + 1e-9
            if simpler and self.loss(simpler, among, enough) < enough:
                everywhere = self.loss(variant, self.observations) + 1e-9
                if self.loss(simpler, self.observations, everywhere) < everywhere:
                    variant = simpler
        return variant
