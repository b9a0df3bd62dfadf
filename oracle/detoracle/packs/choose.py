"""Choosing a pack's cases: reduced ones against wrong rules, then breadth against plain bugs, then more."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice, zip_longest

from detoracle.errors import InputError
from detoracle.formats.cases import Case
from detoracle.formats.problem import Problem
from detoracle.grouping import group_by
from detoracle.packs import breadth
from detoracle.packs.bundles import Bundle, bundles, topic
from detoracle.packs.guards import CERTAIN, Cover, Entry, Probe, in_turn, of_case, told_apart, wrongs
from detoracle.packs.order import Order
from detoracle.progress import Progress, silent
from detoracle.suite.answers import answer
from detoracle.suite.drawing import small_problem, varied
from detoracle.suite.plan import golden
from detoracle.suite.reduce import fingerprint

COUNT = 40
MOST_FOCUSED, CANDIDATES = 10, 4  # Each reduced case is the best of so many scenes.
LARGEST = 30  # Boxes in a drawn scene.
PATIENCE = 3000  # Draws in a row that may be of no use.


def admitted(cases: Iterable[Case], order: Order) -> Iterator[Case]:
    return (replace(case, problem=held) for case in cases if (held := order.admitted(case.problem)))


def focused(order: Order, cover: Cover) -> Iterator[Entry]:
    rng = order.random("focused")
    drawn = (small_problem(order.task, rng, order.variant.protocol) for _ in range(PATIENCE))
    scenes = filter(None, (order.admitted(problem) for problem in drawn if 4 < problem.size() <= LARGEST))
    for _ in range(MOST_FOCUSED):
        if entry := cover.best_of(islice(scenes, CANDIDATES)):
            yield entry


def entry_of(bundle: Bundle, order: Order, cover: Cover) -> Entry:
    probe, guards = Probe(bundle.problem, order.variant, CERTAIN), []
    for part, classes in bundle.parts:
        found = list(filter(probe.confirms, cover.gains(part.problem, part.rules)))
        cover.note(found)
        guards += [replace(guard, classes=classes) for guard in (of_case(part), *found)]
    (first, _), *others = bundle.parts
    if not others:
        return Entry(Case(first.name.replace("/", "-"), bundle.problem, first.title, first.rules), guards)
    rules = list(dict.fromkeys(guard.rule for guard in guards if guard.rule))
    title = f"{len(bundle.parts)} scenes side by side, each with images and classes of its own"
    key = "".join(f"{', '.join(f'class{c}' for c in classes)}: {p.title}.\n" for p, classes in bundle.parts)
    return Entry(Case("bundle", bundle.problem, title, rules, key), guards)


def broad(order: Order, cover: Cover, shipped: Sequence[Case], places: int) -> Iterator[Entry]:
    """The shipped scenes and the extreme ones, bundled if there are more of them than places."""

    def has_nothing_to_average(case: Case) -> bool:  # In a bundle it would have something.
        return None in answer(case.problem, order.variant, [cover.headline]).values()

    def single(case: Case) -> Bundle:
        return Bundle(case.problem, [(case, [])])

    empty = list(islice(filter(has_nothing_to_average, shipped), places // 10))
    large = [] if order.aims else list(islice(admitted(breadth.large(order), order), places // 7))
    parts = [
        *(case for case in shipped if case not in empty),
        *([] if order.aims else breadth.extremes(order)),
    ]
    if order.task == "evaluate":  # Topics take turns, so that a small pack has some of each.
        parts = [case for turn in zip_longest(*group_by(parts, topic).values()) for case in turn if case]
    packed = bundles(parts, places - len(empty) - len(large), order)
    for bundle in chain(map(single, empty), packed, map(single, large)):
        yield entry_of(bundle, order, cover)


def further(order: Order, shipped: Sequence[Case]) -> Iterator[Entry | None]:
    """Endless drawn scenes, each against the next wrong behaviour that it shows. None for a useless draw."""
    rng, against = order.random("further"), wrongs(order)
    turns = cycle(rng.sample(against, len(against)))
    while True:
        model = (
            rng.choice(shipped) if order.aims and shipped and (not against or rng.random() < 0.5) else None
        )
        problem = varied(
            model.problem if model else small_problem(order.task, rng, order.variant.protocol), rng
        )
        held = order.admitted(problem) if model or problem.size() <= LARGEST else None
        if held and (guard := in_turn(held, order, turns, min(len(against), 12))):
            yield told_apart(held, [guard], order)
        elif held and model and not against and same_figures(held, model.problem, order):
            yield Entry(Case(model.name.replace("/", "-"), held, model.title, model.rules), [of_case(model)])
        else:
            yield None


def same_figures(a: Problem, b: Problem, order: Order) -> bool:
    names = order.variant.protocol.figures
    return answer(a, order.variant, names) == answer(b, order.variant, names)


def distinct(entries: Iterable[Entry | None], count: int, progress: Progress) -> list[Entry]:
    """The first `count` with inputs of their own, numbered. Fewer, if the supply runs dry."""
    found: dict[Hashable, Entry] = {}
    idle = 0
    for entry in entries:
        idle += 1
        if (
            entry
            and (key := (fingerprint(entry.case.problem), entry.case.problem.iou_threshold)) not in found
        ):
            name = f"{len(found) + 1:0{len(str(count))}}-{entry.case.name}"
            found[key], idle = entry._replace(case=replace(entry.case, name=name)), 0
            progress("Choosing cases", len(found), count)
        if len(found) == count or idle > PATIENCE:
            break
    return list(found.values())


def chosen(order: Order, count: int = COUNT, progress: Progress = silent) -> list[Entry]:
    cover = Cover(order)
    about = (case for case in golden(order.task, order.variant) if order.concerns(case.rules))
    shipped = list(admitted((case for case in about if not (case.conversions or case.problem.dtype)), order))
    if not (shipped or cover.wanted):
        raise InputError(
            f"No fair {order.task} case under {order.variant.base} is about {', '.join(order.aims)}."
        )
    progress("Choosing cases", 0, count)
    first = list(islice(focused(order, cover), max(1, count // 4)))
    entries = chain(first, broad(order, cover, shipped, count - len(first)), further(order, shipped))
    return exactly(count, distinct(entries, count, progress))


def exactly(count: int, entries: list[Entry]) -> list[Entry]:
    if len(entries) < count:
        advice = "Lower --count, or ask for less" if entries else "Ask for other rules, or another format"
        raise InputError(f"Only {len(entries)} of {count} cases could be found. {advice}.")
    return entries
