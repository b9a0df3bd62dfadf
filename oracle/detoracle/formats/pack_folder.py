"""A pack's folder, which may be written again, and may hold files of the user's.

Its manifest has the checksum of each file written, and one of itself. Only unedited files are replaced.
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


def compute_checksum(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def list_spellings(content: bytes) -> set[bytes]:
    """The content as it is, and as it was if git has checked it out with CRLF."""
    return {content, content.replace(b"\r\n", b"\n")}


def encode_manifest(manifest: Mapping[str, Any]) -> bytes:
    """The manifest's file, with its own checksum."""
    body = {key: value for key, value in manifest.items() if key != "checksum"}
    return json_text(body | {"checksum": compute_checksum(json.dumps(body).encode())}).encode() + b"\n"


def refuse_path(path: Path, why: str) -> InputError:
    return InputError(f"{path}: {why}, so nothing was written. Move it away, or choose another folder.")


def read_member(folder: Path, name: str) -> bytes | None:
    """The content of a file in the folder, or None if the name is free. No link is followed."""
    if Path(name).anchor or ".." in Path(name).parts:
        raise refuse_path(folder / name, "outside the folder")
    path = folder
    for part in name.split("/"):
        if os.path.lexists(path) and not path.is_dir():
            raise refuse_path(path, "not a folder")
        if (path := path / part).is_symlink():
            raise refuse_path(path, "a link")
    if path.exists() and not path.is_file():
        raise refuse_path(path, "not a file")
    return read_bytes(path, LARGEST_FILE) if path.exists() else None


def read_checksums(folder: Path) -> dict[str, str]:
    """By file, its checksum when it was written."""
    if (content := read_member(folder, MANIFEST)) is None:
        return {}
    with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
        manifest = json.loads(content)
        if encode_manifest(manifest) in list_spellings(content):
            return dict(manifest["files"])
    raise refuse_path(folder / MANIFEST, "not written by detoracle, or edited since")


def write_pack(folder: Path, files: Mapping[str, bytes], manifest: Mapping[str, Any]) -> None:
    """Replace the earlier pack. The manifest comes last, so that a killed run can be repeated."""
    before = read_checksums(folder)
    present = {name: read_member(folder, name) for name in {**files, **before}}
    for name, content in present.items():
        known = {before.get(name), compute_checksum(files[name]) if name in files else None}
        if content is not None and known.isdisjoint(map(compute_checksum, list_spellings(content))):
            why = "edited since it was generated" if name in before else "not written by detoracle"
            raise refuse_path(folder / name, why)
    gone = (Path(name) for name in before if name not in files)
    obsolete = [folder / path for name in gone for path in (name, *name.parents[:-1])]
    new = {folder / name: content for name, content in files.items() if content != present[name]}
    sums = {name: compute_checksum(content) for name, content in files.items()}
    write_files(new | {folder / MANIFEST: encode_manifest({**manifest, "files": sums})}, obsolete)
