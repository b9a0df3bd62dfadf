"""One reading of a user's files: every byte goes into the checksum, and every remark into the notes."""

import hashlib
import io
import os
from collections.abc import Iterator
from pathlib import Path

from detoracle.errors import InputError
from detoracle.formats.files import read_bytes

LARGEST_TEXT = 1 << 30
LONGEST_LINE = 1 << 20


class Reading:
    def __init__(self) -> None:
        self.digest = hashlib.sha256()
        self.notes: list[str] = []

    def data(self, path: Path, limit: int) -> bytes:
        data = read_bytes(path, limit)
        self.digest.update(b"%d:" % len(data))
        self.digest.update(data)
        return data

    def lines(self, path: Path) -> Iterator[str]:
        """The lines of a UTF-8 file, with their ends."""
        text = io.TextIOWrapper(io.BytesIO(self.data(path, LARGEST_TEXT)), encoding="utf-8-sig")
        try:
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
                if len(line) == LONGEST_LINE:
                    raise InputError(
                        f"{path}, line {number}: reaches the limit of {LONGEST_LINE} characters."
                    )
                if "\0" in line:
                    raise UnicodeError
                yield line
        except UnicodeError:
            raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None

    def entries(self, path: Path) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, trimmed and numbered."""
        return ((number, text) for number, line in enumerate(self.lines(path), 1) if (text := line.strip()))

    def record(self, fact: object) -> None:
        """What shapes the data without being a file's content, such as the name of a label file."""
        self.digest.update(ascii(fact).encode())


def contents(folder: Path) -> list[Path]:
    """What is in a folder and is not hidden, in order of name without the extension."""
    names = sorted((name for name in os.listdir(folder) if name[0] != "."), key=os.path.splitext)
    return [folder / name for name in names]
