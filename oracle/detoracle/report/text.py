"""Laying out plain text, in which other people's text stays text."""

from collections.abc import Iterable, Sequence


def printable(text: str) -> str:
    """The text with escapes for control characters, which could drive a terminal or break XML."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else c.encode("unicode_escape").decode() for c in text)


def one_line(text: str) -> str:
    """The text with line breaks escaped too, or a name could pass for a line of ours, such as a verdict."""
    return printable(text).replace("\n", "\\n")


def clip(text: str, most: int) -> str:
    """The text without its middle if it is too long, since names often differ at their ends."""
    return text if len(text) <= most else f"{text[: most * 2 // 3]}…{text[-(most // 3 - 1) :]}"


def indent(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def paragraphs(parts: Iterable[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(map(one_line, lines)) for lines in parts if lines)


def table(rows: Sequence[Sequence[str]], right: int | None = None) -> list[str]:
    """Aligned columns. Those from index `right` on are aligned to the right."""
    cells = [[*map(one_line, row)] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if right is not None and k >= right else cell.ljust(width)
            for k, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]
