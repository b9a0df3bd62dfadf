"""What changed between two checks' results. Values are compared, and the oracle says which side is right."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from detoracle.formats.problem import Answer
from detoracle.formats.saved import Departure, SavedData, SavedTask
from detoracle.harness.compare import flat, same

Kind = Literal["fixed", "broken", "moved"]
KINDS: tuple[Kind, ...] = ("broken", "moved", "fixed")
OWN_DATA = "your data"


@dataclass(frozen=True)
class Change:
    task: str
    case: str
    kind: Kind
    expected: Answer  # Only the figures that changed.
    old: Answer | str  # An error is text.
    new: Answer | str


def departure(result: str | Departure) -> Departure:
    return Departure(result) if isinstance(result, str) else result


def change(
    task: str,
    case: str,
    results: tuple[str | Departure, str | Departure],
    names: Collection[str],
    tolerance: float,
) -> Change | None:
    sides = [departure(result) for result in results]
    expected = flat(sides[0].expected, names) | flat(sides[1].expected, names)
    values = [expected | flat(side.actual, names) for side in sides]
    if any(side.error for side in sides):
        # Messages and line numbers shift from release to release, so only the kind of error counts.
        old_kind, new_kind = (side.error and side.error.partition(":")[0] for side in sides)
        moved = [] if old_kind == new_kind else list(expected) or ["result"]
    else:
        moved = [name for name in expected if not same(values[0][name], values[1][name], tolerance)]
    if not moved:
        return None
    right = [
        not s.error and (s.allowed or same(expected, v, tolerance))
        for s, v in zip(sides, values, strict=True)
    ]
    kind: Kind = "moved" if right[0] == right[1] else "fixed" if right[1] else "broken"
    old, new = (
        f"error: {s.error}" if s.error else {n: v.get(n) for n in moved}
        for s, v in zip(sides, values, strict=True)
    )
    return Change(task, case, kind, {name: expected.get(name) for name in moved}, old, new)


def has_input(task: SavedTask, case: str, digest: str) -> bool:
    """Whether it ran the case on this input. A digest may lack its last part, which is for the names."""
    if case not in task.results:
        return False
    shorter, longer = sorted([departure(task.results[case]).input, digest], key=len)
    return shorter in (longer, longer[:8])


def shared_cases(old: SavedTask, new: SavedTask) -> list[str]:
    """Those that both sides ran, on the same input."""
    return [name for name, result in new.results.items() if has_input(old, name, departure(result).input)]


def task_changes(task: str, old: SavedTask, new: SavedTask) -> Iterator[Change]:
    names, tolerance = set(old.figures) & set(new.figures), max(old.tolerance, new.tolerance)
    for case in shared_cases(old, new):
        if found := change(task, case, (old.results[case], new.results[case]), names, tolerance):
            yield found


def data_change(old: SavedData, new: SavedData, tolerance: float) -> Change | None:
    names = old.expected.keys() & new.expected.keys()
    before, after = (
        Departure("", d.expected, d.actual or {}, d.error, d.status != "differs") for d in (old, new)
    )
    return change("evaluate", OWN_DATA, (before, after), names, tolerance)
