"""Choosing a pack's cases: reduced ones against wrong rules, then bundles against plain bugs, then more."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice

from detoracle.errors import InputError
from detoracle.formats.cases import Case
from detoracle.packs.bundles import Bundle, bundle_cases
from detoracle.packs.guards import (
    CERTAIN,
    Comparison,
    Entry,
    Unguarded,
    build_entry,
    describe_case,
    find_next_guard,
    list_departures,
)
from detoracle.packs.request import PackRequest
from detoracle.problem import Problem
from detoracle.progress import Progress, silent
from detoracle.suite.drawing import draw_problem, vary_problem
from detoracle.suite.plan import list_golden_cases
from detoracle.suite.reduce import fingerprint
from detoracle.tasks import compute_answer

COUNT = 40
MOST_REDUCED, CANDIDATES = 10, 4  # Each reduced case is the best of so many scenes.
LARGEST = 30  # Boxes in a drawn scene.
PATIENCE = 3000  # Draws in a row that may be of no use.


def draw_reduced_cases(request: PackRequest, unguarded: Unguarded) -> Iterator[Entry]:
    rng = request.seed_random("focused")
    drawn = (draw_problem(request.task, rng, request.variant.protocol) for _ in range(PATIENCE))
    scenes = (held for problem in drawn if 4 < problem.size() <= LARGEST and (held := request.admit(problem)))
    for _ in range(MOST_REDUCED):
        if entry := unguarded.choose_best(islice(scenes, CANDIDATES)):
            yield entry


def describe_bundle(bundle: Bundle, request: PackRequest, unguarded: Unguarded) -> Entry:
    comparison, guards = Comparison(bundle.problem, request.variant, CERTAIN), []
    for part, classes in bundle.parts:
        found = list(filter(comparison.confirms, unguarded.list_gains(part.problem, part.rules)))
        unguarded.note(found)
        guards += [replace(guard, classes=classes) for guard in (describe_case(part), *found)]
    (first, _), *others = bundle.parts
    if not others:
        return Entry(Case(first.name.replace("/", "-"), bundle.problem, first.title, first.rules), guards)
    rules = list(dict.fromkeys(guard.rule for guard in guards if guard.rule))
    title = f"{len(bundle.parts)} scenes side by side, each with images and classes of its own"
    key = "".join(f"{', '.join(f'class{c}' for c in classes)}: {p.title}.\n" for p, classes in bundle.parts)
    return Entry(Case("bundle", bundle.problem, title, rules, key), guards)


def draw_further_cases(request: PackRequest, shipped: Sequence[Case]) -> Iterator[Entry | None]:
    """Endless drawn scenes, each against the next wrong behaviour that it shows. None for a useless draw."""
    rng, against = request.seed_random("further"), list_departures(request)
    turns = cycle(rng.sample(against, len(against)))
    while True:
        follows_model = request.aims and shipped and (not against or rng.random() < 0.5)
        model = rng.choice(shipped) if follows_model else None
        problem = model.problem if model else draw_problem(request.task, rng, request.variant.protocol)
        problem = vary_problem(problem, rng)
        held = request.admit(problem) if model or problem.size() <= LARGEST else None
        if held and (guard := find_next_guard(held, request, turns, min(len(against), 12))):
            yield build_entry(held, [guard], request)
        elif held and model and not against and has_same_figures(held, model.problem, request):
            case = Case(model.name.replace("/", "-"), held, model.title, model.rules)
            yield Entry(case, [describe_case(model)])
        else:
            yield None


def has_same_figures(a: Problem, b: Problem, request: PackRequest) -> bool:
    names = request.variant.protocol.figures
    return compute_answer(a, request.variant, names) == compute_answer(b, request.variant, names)


def take_distinct(entries: Iterable[Entry | None], count: int, progress: Progress) -> list[Entry]:
    """The first `count` with inputs of their own, numbered. Fewer, if the supply runs dry."""
    found: dict[Hashable, Entry] = {}
    idle = 0
    for entry in entries:
        idle += 1
        key = entry and (fingerprint(entry.case.problem), entry.case.problem.iou_threshold)
        if entry and key not in found:
            name = f"{len(found) + 1:0{len(str(count))}}-{entry.case.name}"
            found[key], idle = entry._replace(case=replace(entry.case, name=name)), 0
            progress("Choosing cases", len(found), count)
        if len(found) == count or idle > PATIENCE:
            break
    return list(found.values())


def choose_cases(request: PackRequest, count: int = COUNT, progress: Progress = silent) -> list[Entry]:
    unguarded, shipped = Unguarded(request), []
    for case in list_golden_cases(request.task, request.variant):
        usable = request.concerns(case.rules) and not (case.conversions or case.problem.dtype)
        if usable and (held := request.admit(case.problem)):
            shipped.append(replace(case, problem=held))
    if not (shipped or unguarded.wanted):
        raise InputError(
            f"No fair {request.task} case under {request.variant.base} is about {', '.join(request.aims)}."
        )
    progress("Choosing cases", 0, count)
    reduced = list(islice(draw_reduced_cases(request, unguarded), max(1, count // 4)))
    bundles = bundle_cases(request, shipped, count - len(reduced))
    bundled = (describe_bundle(bundle, request, unguarded) for bundle in bundles)
    entries = chain(reduced, bundled, draw_further_cases(request, shipped))
    return require_count(count, take_distinct(entries, count, progress))


def require_count(count: int, entries: list[Entry]) -> list[Entry]:
    if len(entries) < count:
        advice = "Lower --count, or ask for less" if entries else "Ask for other rules, or another format"
        raise InputError(f"Only {len(entries)} of {count} cases could be found. {advice}.")
    return entries
