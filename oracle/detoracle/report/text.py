"""Keeping other people's text as text."""

from collections.abc import Sequence


def printable(text: str) -> str:
    """Control characters, which could drive a terminal or break XML, are shown as escapes."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else c.encode("unicode_escape").decode() for c in text)


def table(rows: Sequence[Sequence[str]], right: int | None = None) -> list[str]:
    """Aligned columns. Those from index `right` on are aligned to the right."""
    cells = [[printable(cell).replace("\n", "\\n") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if right is not None and k >= right else cell.ljust(width)
            for k, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]
