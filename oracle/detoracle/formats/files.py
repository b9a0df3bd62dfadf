"""Reading and writing whole files, with errors that name them."""

import os
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from detoracle.errors import InputError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # It is 0 for a pipe or a device.
            if size <= limit and len(data := file.read(size or limit + 1)) <= limit:
                return data
        raise InputError(f"{path}: larger than the limit of {limit >> 20} MiB for such a file.")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def write_beside(folder: Path, files: Mapping[str, str]) -> list[Path]:
    """Write into a folder without replacing anything: a name that holds something else gets a number."""
    written = []
    for name, text in files.items():
        path = folder / name
        paths = (path.with_stem(f"{path.stem}_{k}") if k > 1 else path for k in count(1))
        free = next(
            p for p in paths if not os.path.lexists(p) or (p.is_file() and p.read_bytes() == text.encode())
        )
        write_atomically(free, text)
        written.append(free)
    return written


def write_atomically(path: Path, content: str | bytes) -> None:
    """A reader finds the old file or the new one, never a part of it."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    real = Path(os.path.realpath(path))
    partial = real.with_name(f".{real.name}.{os.getpid()}.partial")
    try:
        if path.exists() and not path.is_file():  # A device or a pipe is written to, not replaced.
            path.write_bytes(data)
            return
        real.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(real)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from None
