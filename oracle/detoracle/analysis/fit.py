"""Finding the settings under which the oracle gives what an evaluator gave.

A greedy search: take the smallest unexplained answer, try every change of one setting on it, and keep the
change that explains most overall. Its limit is an amount of work, not of time, so every machine ends alike.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from math import inf

from detoracle.errors import InputError
from detoracle.formats.problem import Answer, Problem
from detoracle.harness.compare import Judge, same
from detoracle.rules.ruleset import Rules
from detoracle.rules.settings import SETTINGS
from detoracle.suite.close_calls import close_calls
from detoracle.suite.features import has_ties

SMALL = 32  # Boxes. Changes are judged on small inputs first.
BUDGET = 700_000  # Boxes scored, counting 15 more for each call.
NEVER_GUESSED = {("score_tie", "any")}


@dataclass(eq=False)
class Observation:
    problem: Problem
    actual: Answer
    size: int = 0
    wrong: dict[Rules, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.size = (
            self.problem.size() + (len(self.problem.scene.images) + len(self.problem.scene.classes)) // 2
        )


class Fit:
    def __init__(self, judge: Judge, task: str, fixed: Iterable[str] = ()) -> None:
        self.judge, self.work, self.limit = judge, 0, BUDGET
        self.observations: list[Observation] = []
        self.values = {
            name: [value for value in setting.known_values() if (name, value) not in NEVER_GUESSED]
            for name, setting in SETTINGS.items()
            if task in setting.tasks and name not in fixed
        }

    def observe(self, problem: Problem, actual: Answer) -> Observation:
        self.observations.append(observation := Observation(problem, actual))
        return observation

    def propose(self, proposals: Mapping[str, Iterable[str]]) -> None:
        for name, values in proposals.items():
            if name in self.values:
                self.values[name] = list(dict.fromkeys([*self.values[name], *values]))

    def predict(self, rules: Rules, seen: Observation, names: Sequence[str] = ()) -> Answer:
        self.work += seen.size + 15
        return self.judge.expected(seen.problem, rules, seen.actual, names)

    def wrong(self, rules: Rules, seen: Observation) -> list[str]:
        """The figures that these rules do not explain."""
        if rules not in seen.wrong:
            if ("score_tie", "any") in rules.settings and has_ties(seen.problem.scene):
                return []
            names = self.judge.differing(self.predict(rules, seen), seen.actual)
            seen.wrong[rules] = [] if names and close_calls(seen.problem, rules.protocol) else names
        return seen.wrong[rules]

    def unexplained(self, rules: Rules, among: Iterable[Observation] | None = None) -> list[Observation]:
        found = [seen for seen in (self.observations if among is None else among) if self.wrong(rules, seen)]
        return sorted(found, key=lambda seen: seen.size)

    def loss(self, rules: Rules, among: Iterable[Observation], enough: float = inf) -> float:
        """Each unexplained answer counts, and a little more for each of its figures."""
        total = 0.0
        for seen in among:
            if names := self.wrong(rules, seen):
                total += 1 + len(names) / 16
                if total >= enough:
                    break
        return total

    def changes(self, rules: Rules) -> Iterator[tuple[dict[str, str], Rules]]:
        for name, values in self.values.items():
            now = rules.value(name)
            for value in values:
                if value != now and (other := changed(rules, {name: value})):
                    yield {name: value}, other

    def cures(
        self, rules: Rules, seen: Observation, others: Sequence[tuple[dict[str, str], Rules]], pairs: bool
    ) -> list[Rules]:
        """The rules, one or two changes away, that explain one of this answer's unexplained figures."""
        names = self.wrong(rules, seen)
        found: list[Rules] = []
        for name in dict.fromkeys([names[0], names[-1]]):
            before = self.predict(rules, seen, [name])
            after = [(change, other, self.predict(other, seen, [name])) for change, other in others]
            found += [other for _, other, answer in after if not self.judge.differing(answer, seen.actual)]
            if pairs:
                moving = [change for change, _, answer in after if not same(answer, before, 0)]
                both = (changed(rules, a | b) for a, b in combinations(moving, 2) if a.keys() != b.keys())
                found += [
                    other
                    for other in both
                    if other
                    and self.work < self.limit
                    and not self.judge.differing(self.predict(other, seen, [name]), seen.actual)
                ]
                break
        return list(dict.fromkeys(found))

    def best(self, rules: Rules, cures: Sequence[Rules], among: Sequence[Observation]) -> Rules | None:
        failing = self.unexplained(rules, among)
        sample = failing[:: max(1, len(failing) // 12)]
        order = [*(seen for seen in among if not self.wrong(rules, seen)), *failing]
        ranked = sorted(cures, key=lambda other: (self.loss(other, sample), len(other.settings)))
        best, lowest = None, self.loss(rules, failing)
        for other in ranked[:6]:
            # Most of the rest is known to be unexplained, so a change that breaks things stops early.
            rest = self.loss(other, sample) / len(sample) * len(failing) * 0.7
            if self.loss(other, order[: -len(failing)], lowest - rest) >= lowest - rest:
                continue
            if (loss := self.loss(other, order, lowest)) < lowest:
                best, lowest = other, loss
                if not self.loss(other, order[: -len(failing)], 1):
                    break
        return best

    def step(self, rules: Rules, among: Sequence[Observation]) -> Rules | None:
        failing = self.unexplained(rules, among)
        others = list(self.changes(rules)) if failing else []
        spread = [*failing[:4], *failing[4 :: max(1, len(failing) // 8)]]
        for seen, pairs in [*((seen, False) for seen in spread), *((seen, True) for seen in failing[:3])]:
            affordable = self.work + seen.size * len(others) < self.limit
            if affordable and (better := self.best(rules, self.cures(rules, seen, others, pairs), among)):
                return better
        return None

    def improved(self, rules: Rules, claimed: Rules) -> Rules:
        among = sorted((seen for seen in self.observations if seen.size <= SMALL), key=lambda seen: seen.size)
        while True:
            while better := self.step(rules, among):
                rules = better
            rules = self.pruned(rules, claimed, among)
            more = [seen for seen in self.unexplained(rules) if seen not in among][:6]
            if not more or self.work > self.limit:
                return rules
            among += more

    def pruned(self, rules: Rules, claimed: Rules, among: Sequence[Observation]) -> Rules:
        """Without the departures that explain nothing."""
        for name in reversed(departures(rules, claimed)):
            simpler = reverted(rules, claimed, name)
            enough = self.loss(rules, among) + 1e-9
            if simpler and self.loss(simpler, among, enough) < enough:
                everywhere = self.loss(rules, self.observations) + 1e-9
                if self.loss(simpler, self.observations, everywhere) < everywhere:
                    rules = simpler
        return rules


def changed(rules: Rules, changes: Mapping[str, str]) -> Rules | None:
    """None if the settings do not go together. A new integration brings its own strict points."""
    with suppress(InputError):
        if "integration" in changes and "strict_recall_points" not in changes:
            rules = rules.without("strict_recall_points")
        return rules.setting(changes)
    return None


def departures(rules: Rules, claimed: Rules) -> dict[str, str]:
    """What `--set` must add to the claimed rules."""
    mine, theirs = dict(rules.settings), dict(claimed.settings)
    return {name: rules.value(name) for name in SETTINGS if mine.get(name) != theirs.get(name)}


def reverted(rules: Rules, claimed: Rules, name: str) -> Rules | None:
    with suppress(InputError):
        if name in dict(claimed.settings):
            return changed(rules, {name: claimed.value(name)})
        return rules.without(name, *["strict_recall_points"] * (name == "integration"))
    return None
