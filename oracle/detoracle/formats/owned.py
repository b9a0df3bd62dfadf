"""A folder that is written again and again, among files that are somebody else's.

Its manifest has the checksum of each file written, and one of itself. Only what still fits is replaced.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.files import read_bytes, write_files
from detoracle.formats.saved import LARGEST_FILE, json_text

MANIFEST = "manifest.json"


def checksum(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def sealed(manifest: Mapping[str, Any]) -> bytes:
    body = {key: value for key, value in manifest.items() if key != "checksum"}
    return json_text(body | {"checksum": checksum(json.dumps(body).encode())}).encode() + b"\n"


def refusal(path: Path, why: str) -> InputError:
    return InputError(f"{path}: {why}, so nothing was written. Move it away, or choose another folder.")


def content_at(folder: Path, name: str) -> bytes | None:
    """None if the place is free. A link could lead anywhere, so none is followed below the folder."""
    if Path(name).anchor or ".." in Path(name).parts:
        raise refusal(folder / name, "outside the folder")
    path = folder
    for part in name.split("/"):
        if os.path.lexists(path) and not path.is_dir():
            raise refusal(path, "not a folder")
        if (path := path / part).is_symlink():
            raise refusal(path, "a link")
    if path.exists() and not path.is_file():
        raise refusal(path, "not a file")
    return read_bytes(path, LARGEST_FILE) if path.exists() else None


def written_before(folder: Path) -> dict[str, str]:
    """By file, its checksum when it was written."""
    if (content := content_at(folder, MANIFEST)) is None:
        return {}
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        manifest = json.loads(content)
        if sealed(manifest) == content:
            return dict(manifest["files"])
    raise refusal(folder / MANIFEST, "not written by detoracle, or edited since")


def write_owned(folder: Path, files: Mapping[str, bytes], manifest: Mapping[str, Any]) -> None:
    """The manifest comes last, so that even a run that was killed can be repeated."""
    before = written_before(folder)
    present = {name: content_at(folder, name) for name in {**files, **before}}
    for name, content in present.items():
        if content not in (None, files.get(name)) and checksum(content or b"") != before.get(name):
            why = "edited since it was generated" if name in before else "not written by detoracle"
            raise refusal(folder / name, why)
    gone = (Path(name) for name in before if name not in files)
    obsolete = [folder / path for name in gone for path in (name, *name.parents[:-1])]
    new = {folder / name: content for name, content in files.items() if content != present[name]}
    sums = {name: checksum(content) for name, content in files.items()}
    write_files(new | {folder / MANIFEST: sealed({**manifest, "files": sums})}, obsolete)
