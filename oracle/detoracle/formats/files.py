"""Reading and writing whole files, with errors that name them."""

import os
from pathlib import Path

from detoracle.errors import InputError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise InputError(f"{path}: larger than the limit of {limit >> 20} MiB for such a file.")
            return file.read()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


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
