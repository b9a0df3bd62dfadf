"""Numbers in text files, with a decimal point or a decimal comma."""

import re
from collections.abc import Sequence

from detoracle.errors import InputError
from detoracle.wording import quote

GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[,.]\d{3}")
FLAGS = dict.fromkeys(["", "0", "-1", "false", "no"], False) | dict.fromkeys(["1", "true", "yes"], True)


class Numbers:
    """Reads the numbers of one side. 1,234 has a decimal comma only if another number shows that it must.

    Between semicolons, where a point may mark thousands, the same goes for 1.234.
    """

    def __init__(self, semicolons: bool = False) -> None:
        self.semicolons = semicolons
        self.unproven = {",": "", ".": ""} if semicolons else {",": ""}  # Each mark's first doubtful use.

    def read(self, cells: Sequence[str], place: str) -> tuple[float, ...]:
        if not self.semicolons:
            try:
                return tuple(map(float, cells))
            except ValueError:
                pass
        written = " ".join(cells)
        if "," in written and "." in written:
            raise InputError(f"{place}: {quote(written)} has both commas and points.")
        try:
            values = tuple([float(cell.replace(",", ".")) for cell in cells])
        except ValueError:
            bad = next(cell for cell in cells if not is_number(cell))
            raise InputError(f"{place}: {quote(bad)} is not a number.") from None
        mark = "," if "," in written else "."
        if mark in self.unproven and (marked := [cell.strip() for cell in cells if mark in cell]):
            if all(map(GROUPED.fullmatch, marked)):
                self.unproven[mark] = self.unproven[mark] or f"{place}: {marked[0]}"
            else:
                del self.unproven[mark]
        return values

    def finish(self) -> None:
        for doubt in filter(None, self.unproven.values()):
            raise InputError(f"{doubt} may have a decimal mark or a thousands mark. Remove thousands marks.")


def is_number(text: str) -> bool:
    try:
        float(text.replace(",", "."))
    except ValueError:
        return False
    return True


def parse_index(text: str) -> int | None:
    """A class index, also as numpy writes it: 7, 7.0 or 7.000e+00."""
    if re.fullmatch(r"\d{1,15}(\.\d+(e\+0\d)?)?", text) and float(text).is_integer():
        return int(float(text))
    return None


def parse_flag(text: str, place: str) -> bool:
    """Whether the flag is set. Open Images writes -1 for a flag that nobody judged."""
    try:
        return FLAGS[text.strip().lower().removesuffix(".0")]
    except KeyError:
        raise InputError(f"{place}: the flag {quote(text)} is not 0 or 1.") from None
