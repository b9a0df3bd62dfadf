"""Other people's values in messages, which stay short however large or deep the value is."""

from collections.abc import Iterable
from itertools import islice
from reprlib import Repr

LONGEST = 120
BRIEF = Repr()
BRIEF.maxlevel, BRIEF.maxlist, BRIEF.maxdict, BRIEF.maxstring = 3, 20, 20, LONGEST


def shorten(text: str, most: int = LONGEST) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def quote(value: object) -> str:
    return shorten(BRIEF.repr(value))


def quote_some(values: Iterable[object]) -> str:
    first = list(islice(values, 9))
    return ", ".join(map(quote, first[:8])) + (", ..." if len(first) > 8 else "")


def count_noun(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith(("s", "x")) else "s")
