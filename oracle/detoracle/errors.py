"""The one error that users see as a message, not as a traceback."""

from collections.abc import Collection
from difflib import get_close_matches


class InputError(ValueError):
    """Something the user gave cannot be used. The message says what, and where."""


def refuse_unknown(kind: str, name: str, known: Collection[str], where: str = "") -> InputError:
    """The error for a name that is not among the known ones, with the closest of them."""
    close = get_close_matches(name[:60], known, n=1)
    hint = f"Did you mean {close[0]}? " if close else ""
    return InputError(
        f"There is no {kind} {name[:60]!r}. {hint}{where or 'Choose from: ' + ', '.join(known)}."
    )
