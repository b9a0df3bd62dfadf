"""Other people's values in messages, which stay short however large or deep the value is."""

from collections.abc import Iterable
from itertools import islice
from reprlib import Repr

LONGEST = 120
BRIEF = Repr()
BRIEF.maxlevel, BRIEF.maxlist, BRIEF.maxdict, BRIEF.maxstring = 3, 20, 20, LONGEST


def shortened(text: str, most: int = LONGEST) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quoted(value: object) -> str:
    return shortened(BRIEF.repr(value))


def some(values: Iterable[object]) -> str:
    first = list(islice(values, 9))
    return ", ".join(map(quoted, first[:8])) + (", ..." if len(first) > 8 else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith(("s", "x")) else "s")
