"""Sets of rules that are one change apart."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from detoracle.departures import SETTINGS
from detoracle.errors import InputError

from .variant import Variant

# Changes that often come together, and of which the first alone spoils as much as it cures.
COMPANIONS = {"match_order": {"recall_matching": "own"}}
UNORDERED = {("score_tie", "any"), ("iou_tie", "any")}  # They explain by leaving out, so are never guessed.


def apply_change(variant: Variant, changes: Mapping[str, str]) -> Variant | None:
    """None if the settings do not go together. A new integration brings its own strict points."""
    with suppress(InputError):
        if "integration" in changes and "strict_recall_points" not in changes:
            variant = variant.unset("strict_recall_points")
        other = variant.set(changes)
        # A function that returns scores is no variant of one that returns indices.
        return other if bool(other.protocol.decay) == bool(variant.protocol.decay) else None
    return None


def list_departures(variant: Variant, claimed: Variant) -> dict[str, str]:
    """What `--set` must add to the claimed rules."""
    mine, theirs = dict(variant.settings), dict(claimed.settings)
    return {name: variant.value(name) for name in SETTINGS if mine.get(name) != theirs.get(name)}


def revert_setting(variant: Variant, claimed: Variant, name: str) -> Variant | None:
    with suppress(InputError):
        if name in dict(claimed.settings):
            return apply_change(variant, {name: claimed.value(name)})
        return variant.unset(name, "strict_recall_points") if name == "integration" else variant.unset(name)
    return None


def list_known_values(task: str, fixed: Iterable[str]) -> dict[str, list[str]]:
    """What is worth trying, for each setting that can change the task."""
    return {
        name: [value for value in setting.list_known_values() if (name, value) not in UNORDERED]
        for name, setting in SETTINGS.items()
        if task in setting.tasks and name not in fixed
    }


def list_neighbours(
    variant: Variant, values: Mapping[str, Iterable[str]]
) -> Iterator[tuple[dict[str, str], Variant]]:
    """Each change, with the rules that it leads to."""
    for name, each in values.items():
        for value in each:
            if value != variant.value(name) and (other := apply_change(variant, {name: value})):
                yield {name: value}, other
                if name in COMPANIONS and (both := apply_change(other, COMPANIONS[name])) and both != other:
                    yield {name: value} | COMPANIONS[name], both
