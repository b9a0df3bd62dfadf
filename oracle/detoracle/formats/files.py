"""Reading and writing whole files, with errors that name them."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from detoracle.errors import InputError

LARGEST_TOML = 1 << 20


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # It is 0 for a pipe or a device.
            chunks, total = list[bytes](), 0
            while max(size, total) <= limit:
                if not (chunk := file.read(max(size - total, 1 << 16))):
                    return b"".join(chunks)
                chunks.append(chunk)
                total += len(chunk)
        raise InputError(f"{path}: larger than the limit of {limit >> 20} MiB for such a file.")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def read_toml(path: Path, *keys: str) -> dict[str, Any]:
    """The table at these keys, which is empty if the file has none."""
    data = read_bytes(path, LARGEST_TOML)
    if not all(key.encode() in data for key in keys):  # A fault in a file that is not for us stops nothing.
        return {}
    import tomli

    try:
        table = tomli.loads(data.decode("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"{path}: not TOML: {error}.") from None
    except RecursionError:
        raise InputError(f"{path}: nested too deeply.") from None
    for key in keys:
        if not isinstance(table := table.get(key, {}), dict):
            raise InputError(f"{path}: [{'.'.join(keys)}] must be a table.")
    return table


def encode_text(content: str | bytes) -> bytes:
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


def beside(folder: Path, files: Mapping[str, str]) -> dict[Path, str]:
    """Places in a folder that replace nothing: a name that holds something else gets a number."""

    def place(path: Path, content: bytes) -> Path:
        paths = (path.with_stem(f"{path.stem}_{k}") if k > 1 else path for k in count(1))
        return next(p for p in paths if not os.path.lexists(p) or (p.is_file() and p.read_bytes() == content))

    return {place(folder / name, encode_text(text)): text for name, text in files.items()}


def is_stream(path: Path) -> bool:
    """Whether it is a pipe or a device, or a name such as /dev/stderr, whatever it leads to."""
    return path.exists() and (not path.is_file() or path.parent.as_posix() in ("/dev", "/dev/fd"))


def discard(path: Path) -> None:
    """Delete a file, or a folder if it is empty."""
    with suppress(OSError):
        (os.rmdir if path.is_dir() else os.unlink)(path)


@contextmanager
def name_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from None


def stage_file(path: Path, content: bytes, number: int, undo: ExitStack) -> Path:
    """A temporary file with the content, next to where it is to go."""
    for folder in reversed([*takewhile(lambda parent: not parent.exists(), path.parents)]):
        undo.callback(discard, folder)
        folder.mkdir(exist_ok=True)
    partial = path.with_name(f".detoracle-{os.getpid()}-{number}.partial")
    undo.callback(discard, partial)
    partial.write_bytes(content)
    with suppress(FileNotFoundError):
        partial.chmod(path.stat().st_mode)  # What was private stays so.
    return partial


def write_files(files: Mapping[Path, str | bytes], obsolete: Sequence[Path] = ()) -> None:
    """Write all the files and delete the obsolete paths; on a full disk or at a signal, do neither."""
    moves: dict[Path, Path] = {}

    def commit() -> None:
        for path in obsolete:
            discard(path)
        for partial, place in moves.items():
            with name_errors(place), suppress(FileNotFoundError):
                partial.replace(place)

    with ExitStack() as undo:
        # The deepest first, so that a folder of this run is seen to be in the way of a file.
        for path in sorted(files, key=lambda path: -len(path.absolute().parts)):
            with name_errors(path):
                if is_stream(path):
                    with path.open("ab") as stream:
                        stream.write(encode_text(files[path]))
                else:
                    place = Path(os.path.realpath(path))
                    moves[stage_file(place, encode_text(files[path]), len(moves), undo)] = place
        try:
            commit()
        except BaseException:  # Once some have moved, the only whole state is the new one.
            commit()
            raise
        undo.pop_all()
