"""Sets of rules that are one change apart."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from detoracle.errors import InputError
from detoracle.rules.ruleset import Rules
from detoracle.rules.settings import SETTINGS

# Changes that often come together, and of which the first alone spoils as much as it cures.
COMPANIONS = {"match_order": {"recall_matching": "own"}}
UNORDERED = {("score_tie", "any"), ("iou_tie", "any")}  # They explain by leaving out, so are never guessed.


def changed(rules: Rules, changes: Mapping[str, str]) -> Rules | None:
    """None if the settings do not go together. A new integration brings its own strict points."""
    with suppress(InputError):
        if "integration" in changes and "strict_recall_points" not in changes:
            rules = rules.without("strict_recall_points")
        other = rules.setting(changes)
        # A function that returns scores is no variant of one that returns indices.
        return other if bool(other.protocol.decay) == bool(rules.protocol.decay) else None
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


def known_values(task: str, fixed: Iterable[str]) -> dict[str, list[str]]:
    """What is worth trying, for each setting that can change the task."""
    return {
        name: [value for value in setting.known_values() if (name, value) not in UNORDERED]
        for name, setting in SETTINGS.items()
        if task in setting.tasks and name not in fixed
    }


def neighbours(rules: Rules, values: Mapping[str, Iterable[str]]) -> Iterator[tuple[dict[str, str], Rules]]:
    """Each change, with the rules that it leads to."""
    for name, each in values.items():
        for value in each:
            if value != rules.value(name) and (other := changed(rules, {name: value})):
                yield {name: value}, other
                if name in COMPANIONS and (both := changed(other, COMPANIONS[name])) and both != other:
                    yield {name: value} | COMPANIONS[name], both
