"""The one error that users see as a message, not as a traceback."""

import re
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


class Failure(Exception):
    """The target gave no result. It is fatal if its process did not survive."""

    def __init__(self, message: str, fatal: bool = False, hang: bool = False) -> None:
        super().__init__(re.sub(r"0x[0-9a-f]{6,}", "0x...", message))  # Addresses vary from run to run.
        self.fatal, self.hang = fatal or hang, hang


class Unsupported(Failure):
    """The target says that it does not do this, as by NotImplementedError."""


class Ambiguous(Failure):
    """The result can be read in two ways, through no fault of the target's."""
