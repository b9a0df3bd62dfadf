"""The wrong behaviours that a case tells from the right one."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import list_known_values, list_neighbours
from detoracle.departures.variant import Variant
from detoracle.formats.cases import Case
from detoracle.harness.compare import is_close
from detoracle.packs.request import PackRequest
from detoracle.problem import Answer, Problem
from detoracle.reference.scene import Id
from detoracle.suite.reduce import reduce_problem
from detoracle.tasks import compute_answer, list_free_choices

GAP = 0.002  # Three printed decimals are enough to see this much.
CERTAIN = 1e-5  # And the usual tolerance to see this.


class Departure(NamedTuple):
    """The requested variant, with one setting changed."""

    name: str
    value: str
    variant: Variant


@dataclass(frozen=True)
class Guard:
    """What a case is for: a wrong setting that it tells apart, or a situation that it shows."""

    says: str
    rule: str | None = None
    wrong: Departure | None = None
    figure: str | None = None  # The first figure that the wrong behaviour moves.
    classes: Sequence[Id] = ()  # In a bundle, those that it is about.


class Entry(NamedTuple):
    """A case in a pack. It has a caution if a right evaluator could fail it."""

    case: Case
    guards: Sequence[Guard]
    caution: str | None = None


def list_departures(request: PackRequest) -> list[Departure]:
    """The wrong settings that the pack is about."""
    free = list_free_choices(request.variant, request.task)
    values = list_known_values(request.task, request.variant.list_unsuited())
    return [
        Departure(name, value, variant)
        for change, variant in list_neighbours(request.variant, values)
        for name, value in change.items()
        if len(change) == 1 and request.concerns([SETTINGS[name].rule]) and variant not in free
    ]


def describe_case(case: Case) -> Guard:
    return Guard(case.title or case.name, next(iter(case.rules), None))


class Comparison:
    """One problem, to try wrong behaviours on."""

    def __init__(self, problem: Problem, variant: Variant, gap: float = GAP) -> None:
        self.problem, self.variant, self.gap = problem, variant, gap
        self.right: Answer = {}

    def find_guard(self, wrong: Departure, names: Collection[str] | None = None) -> Guard | None:
        given = compute_answer(self.problem, wrong.variant, names)
        if not given.keys() <= self.right.keys():
            self.right |= compute_answer(self.problem, self.variant, names)
        figure = next((name for name in given if not is_close(given[name], self.right[name], self.gap)), None)
        setting = SETTINGS[wrong.name]
        return Guard(setting.find_option(wrong.value).says, setting.rule, wrong, figure) if figure else None

    def confirms(self, guard: Guard) -> bool:
        return not (guard.wrong and guard.figure) or bool(self.find_guard(guard.wrong, [guard.figure]))


class Unguarded:
    """What the cases so far leave unguarded. Many evaluators return one figure, so that one is preferred."""

    def __init__(self, request: PackRequest) -> None:
        self.request, self.headline = request, next(iter(request.variant.protocol.figures))
        # For each wrong behaviour, the figures in which it is still wanted: None for any.
        self.wanted: dict[Departure, list[str] | None] = dict.fromkeys(list_departures(request))

    def list_gains(self, problem: Problem, rules: Collection[str] | None = None) -> list[Guard]:
        """What the problem would add, trying only the wrong behaviours at these `rules`."""
        comparison = Comparison(problem, self.request.variant)
        tried = (w for w in self.wanted if rules is None or SETTINGS[w.name].rule in rules)
        return [guard for wrong in tried if (guard := comparison.find_guard(wrong, self.wanted[wrong]))]

    def note(self, guards: Iterable[Guard]) -> None:
        for guard in guards:
            if guard.wrong in self.wanted:
                if guard.figure == self.headline or not self.request.record.is_data_set:
                    del self.wanted[guard.wrong]
                else:
                    self.wanted[guard.wrong] = [self.headline]

    def choose_best(self, problems: Iterable[Problem], most: int | None = None) -> Entry | None:
        """The problem that adds most, reduced as far as it keeps that, or the `most` rules rarest in it."""

        def count_settings(guards: Sequence[Guard]) -> tuple[int, int]:
            return len({guard.wrong.name for guard in guards if guard.wrong}), len(guards)

        scored = [(problem, guards) for problem in problems if (guards := self.list_gains(problem))]
        if not scored:
            return None
        problem, guards = max(scored, key=lambda pair: count_settings(pair[1]))
        if most:
            shown = Counter(rule for _, each in scored for rule in {guard.rule for guard in each})
            rarest = sorted(dict.fromkeys(guard.rule for guard in guards), key=shown.__getitem__)[:most]
            guards = [guard for guard in guards if guard.rule in rarest]
        self.note(guards)
        return build_entry(reduce_guarded(problem, guards, self.request), guards, self.request)


def reduce_guarded(problem: Problem, guards: Sequence[Guard], request: PackRequest) -> Problem:
    """The problem, reduced as far as it stays fair and keeps every guard."""
    fragile_first = list(guards)

    def holds(candidate: Problem) -> bool:
        if not (held := request.carry(candidate)) or not request.keep_if_untied(held):
            return False
        comparison = Comparison(held, request.variant)
        lost = next((k for k, guard in enumerate(fragile_first) if not comparison.confirms(guard)), None)
        if lost is not None:
            fragile_first.insert(0, fragile_first.pop(lost))
        return lost is None and bool(request.keep_if_fair(held))

    return request.carry(reduce_problem(problem, holds)) or problem


def build_entry(problem: Problem, guards: Sequence[Guard], request: PackRequest) -> Entry:
    found = [guard.wrong for guard in guards if guard.wrong]
    more = f" and {len(found) - 1} more" if len(found) > 1 else ""
    title = f"Tells {request.variant.base} from {found[0].name}={found[0].value}{more}"
    rules = list(dict.fromkeys(guard.rule for guard in guards if guard.rule))
    return Entry(Case(found[0].name.replace("_", "-"), problem, title, rules), guards)


def find_next_guard(
    problem: Problem, request: PackRequest, turns: Iterator[Departure], most: int
) -> Guard | None:
    """The first of the next few wrong behaviours that the problem tells apart."""
    comparison = Comparison(problem, request.variant)
    return next(filter(None, map(comparison.find_guard, islice(turns, most))), None)
