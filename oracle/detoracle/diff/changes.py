"""What changed between two checks' results. Values are compared, and the oracle says which side is right."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from detoracle.formats.saved import Departure, SavedData, SavedTask
from detoracle.grouping import group_by
from detoracle.harness.compare import flatten_answer, is_close
from detoracle.problem import Answer, TaskName
from detoracle.tasks import EVALUATE

Kind = Literal["fixed", "broken", "moved"]
KINDS: tuple[Kind, ...] = ("broken", "moved", "fixed")
OWN_DATA = "your data"


@dataclass(frozen=True)
class Change:
    task: TaskName
    case: str
    kind: Kind
    expected: Answer  # Only the figures that changed.
    old: Answer | str  # An error is text.
    new: Answer | str
    use: str = ""  # How the targets were used, if not in the plain way.


def expand_result(result: str | Departure) -> Departure:
    return Departure(result) if isinstance(result, str) else result


def find_change(
    task: TaskName, case: str, results: Iterable[str | Departure], names: Collection[str], tolerance: float
) -> Change | None:
    """How the old result differs from the new one, if it does."""
    sides = [expand_result(result) for result in results]
    expected = flatten_answer(sides[0].expected, names) | flatten_answer(sides[1].expected, names)
    values = [expected | flatten_answer(side.actual, names) for side in sides]
    if any(side.error for side in sides):
        # Messages and line numbers shift from release to release, so only the kind of error counts.
        old_kind, new_kind = (side.error and side.error.partition(":")[0] for side in sides)
        moved = [] if old_kind == new_kind else list(expected) or ["result"]
    else:
        moved = [name for name in expected if not is_close(values[0][name], values[1][name], tolerance)]
    if not moved:
        return None
    pairs = list(zip(sides, values, strict=True))
    right = [not side.error and (side.allowed or is_close(expected, v, tolerance)) for side, v in pairs]
    kind: Kind = "moved" if right[0] == right[1] else "fixed" if right[1] else "broken"
    old, new = (f"error: {side.error}" if side.error else {n: v.get(n) for n in moved} for side, v in pairs)
    return Change(
        task, case, kind, {name: expected.get(name) for name in moved}, old, new, sides[0].use or sides[1].use
    )


def has_input(task: SavedTask, case: str, digest: str) -> bool:
    """Whether it ran the case on this input. A digest may lack its last part, which is for the names."""
    if case not in task.results:
        return False
    shorter, longer = sorted([expand_result(task.results[case]).input, digest], key=len)
    return shorter in (longer, longer[:8])


def pair_cases(old: SavedTask, new: SavedTask) -> dict[str, str]:
    """The old name of each case that both sides ran on the same input, by its new name."""
    inputs = {name: expand_result(result).input for name, result in new.results.items()}
    shared = {name: name for name, digest in inputs.items() if has_input(old, name, digest)}
    # A renamed case is known by its numbers, unless several cases have the same.
    unpaired = old.results.keys() - shared.keys()
    before = group_by(unpaired, lambda name: expand_result(old.results[name]).input[:8])
    for numbers, names in group_by((n for n in inputs if n not in shared), lambda n: inputs[n][:8]).items():
        if len(names) == len(before[numbers]) == 1 and has_input(old, before[numbers][0], inputs[names[0]]):
            shared[names[0]] = before[numbers][0]
    return {name: shared[name] for name in inputs if name in shared}


def list_changes(task: TaskName, old: SavedTask, new: SavedTask) -> Iterator[Change]:
    names, tolerance = set(old.figures) & set(new.figures), max(old.tolerance, new.tolerance)
    for case, old_name in pair_cases(old, new).items():
        if found := find_change(task, case, (old.results[old_name], new.results[case]), names, tolerance):
            yield found


def find_data_change(old: SavedData, new: SavedData, tolerance: float) -> Change | None:
    names = old.expected.keys() & new.expected.keys()
    results = [Departure("", d.expected, d.actual or {}, d.error, d.status != "differs") for d in (old, new)]
    return find_change(EVALUATE.name, OWN_DATA, results, names, tolerance)
