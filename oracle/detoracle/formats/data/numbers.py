"""Numbers in text files, with a decimal point or a decimal comma."""

import re
from collections.abc import Sequence

from detoracle.errors import InputError
from detoracle.formats.data.reading import quoted

GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
FLAGS = {
    "": False,
    "0": False,
    "-1": False,
    "false": False,
    "no": False,
    "1": True,
    "true": True,
    "yes": True,
}


class Numbers:
    """Reads the numbers of one side. 1,234 has a decimal comma only if another number shows that it must."""

    def __init__(self) -> None:
        self.decimal_comma = False
        self.doubt = ""

    def read(self, cells: Sequence[str], place: object, line: int) -> tuple[float, ...]:
        try:
            return tuple(map(float, cells))
        except ValueError:
            pass
        written = "".join(cells)
        if "," in written and "." in written:
            raise InputError(f"{place}{line}: {quoted(' '.join(cells))} has both commas and points.")
        try:
            values = tuple([float(cell.replace(",", ".")) for cell in cells])
        except ValueError:
            bad = next(cell for cell in cells if not is_number(cell))
            raise InputError(f"{place}{line}: {quoted(bad)} is not a number.") from None
        for cell in () if self.decimal_comma else cells:
            if GROUPED.fullmatch(cell.strip()):
                self.doubt = self.doubt or f"{place}{line}: {cell}"
            elif "," in cell:
                self.decimal_comma = True
        return values

    def finish(self) -> None:
        if self.doubt and not self.decimal_comma:
            raise InputError(
                f"{self.doubt} may have a decimal comma or a thousands mark. Write it without one."
            )


def is_number(text: str) -> bool:
    try:
        float(text.replace(",", "."))
    except ValueError:
        return False
    return True


def index_in(text: str) -> int | None:
    """A class index, also as numpy writes it: 7, 7.0 or 7.000e+00."""
    if re.fullmatch(r"\d{1,15}(\.\d+(e\+0\d)?)?", text) and float(text).is_integer():
        return int(float(text))
    return None


def flag(text: str, place: object, line: int) -> bool:
    """Open Images writes -1 for a flag that nobody judged."""
    try:
        return FLAGS[text.strip().lower().removesuffix(".0")]
    except KeyError:
        raise InputError(f"{place}{line}: the flag {quoted(text)} is not 0 or 1.") from None
