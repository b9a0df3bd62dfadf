"""Each release of a library between two: which one changed what, and who was right."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from packaging.version import InvalidVersion, Version

from detoracle.checking.check import Scope
from detoracle.diff.diff import Diff, add_groups, compare_reports, list_caveats
from detoracle.diff.groups import Subject
from detoracle.diff.release_reports import Reporter
from detoracle.errors import InputError
from detoracle.formats.saved import Saved
from detoracle.harness.releases import list_versions
from detoracle.harness.targets import Target
from detoracle.harness.trials import NothingCompared
from detoracle.progress import Progress
from detoracle.wording import count_noun

PINNED = "--each-release takes two releases of one adapter, such as pycocotools==2.0.8 pycocotools==2.0.11."


def list_releases(old: Target | Saved, new: Target | Saved, progress: Progress) -> list[Target]:
    """The two targets, and one for each release between them."""
    if isinstance(old, Saved) or isinstance(new, Saved) or not (adapter := old.adapter()):
        raise InputError(PINNED)
    try:
        first, last = (Version(str(end).partition("==")[2]) for end in (old, new))
    except InvalidVersion:
        raise InputError(PINNED) from None
    if new.adapter() != adapter or first == last:
        raise InputError(PINNED)
    name, between = str(old).partition("==")[0], list_versions(adapter.packages[0], first, last, progress)
    return [old, *(replace(old, source=f"{name}=={version}") for version in between[1:-1]), new]


def choose_next(
    untried: Sequence[int], ran: Sequence[int], step: int, differ: Callable[[int, int], bool]
) -> int | None:
    """The place of the next release to check: the first, one between two that differ, or one a step on."""
    if not ran:
        return next(iter(untried), None)
    for low, high in pairwise(ran):
        between = [place for place in untried if low < place < high]
        if between and differ(low, high):
            return between[len(between) // 2]
    ahead = [place for place in untried if place > ran[-1]][:step]
    return ahead[-1] if ahead else None


def walk_releases(
    names: Sequence[str], check_release: Callable[[str], Saved], scope: Scope, step: int, progress: Progress
) -> Diff:
    """The diff of the first and the last release that run, with that of each two neighbours in `releases`."""
    reports, failures = dict[int, Saved](), dict[int, str]()
    untried = list(range(len(names)))

    @cache
    def compare_places(old: int, new: int) -> Diff:
        return compare_reports(reports[old], reports[new], scope, None)

    def differ(old: int, new: int) -> bool:
        return bool(compare_places(old, new).changes or compare_places(old, new).notes)

    def explain_places(old: int, new: int) -> Diff:
        progress(f"Explaining {names[new]}", 0, 0)
        diff = add_groups(
            compare_places(old, new), [Subject(reports[old]), Subject(reports[new])], scope, progress
        )
        return replace(diff, passed_over=sum(old < place < new for place in untried))

    while (place := choose_next(untried, sorted(reports), step, differ)) is not None:
        progress(names[place], place, len(names))
        untried.remove(place)
        try:
            reports[place] = check_release(names[place])
        except InputError as error:
            failures[place] = str(error) if names[place] in str(error) else f"{names[place]}: {error}"
    if len(ran := sorted(reports)) < 2:
        raise NothingCompared(f"fewer than two releases run. {failures[max(failures)].rstrip('.')}")
    releases = [explain_places(old, new) for old, new in pairwise(ran)]
    whole = releases[0] if len(releases) == 1 else explain_places(ran[0], ran[-1])
    notes = [f"Passed over {count_noun(len(untried), 'release')} whose neighbours agree."] if untried else []
    unchecked = {names[place]: failures[place] for place in sorted(failures)}
    return replace(whole, notes=notes, releases=releases, unchecked=unchecked)


def compare_each_release(
    old: Target | Saved, new: Target | Saved, scope: Scope, step: int, progress: Progress
) -> Diff:
    targets = {str(target): target for target in list_releases(old, new, progress)}
    reporter = Reporter(scope)
    diff = walk_releases([*targets], lambda name: reporter.find_report(targets[name]), scope, step, progress)
    return replace(diff, notes=[*diff.notes, *list_caveats(*targets.values())])
