"""One reading of a user's files: what the user says about them, and what comes back."""

import hashlib
import io
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from detoracle.errors import InputError
from detoracle.formats.files import read_bytes
from detoracle.geometry.rotated_layouts import ANGLES
from detoracle.problem import Problem
from detoracle.reference.evaluate import Protocol
from detoracle.wording import count_noun, quote, quote_some

LARGEST_TEXT, LARGEST_JSON = 1 << 30, 4 << 30
LONGEST_LINE = 1 << 20
NOT_UNICODE = "not UTF-8 or UTF-16 text. Save it as UTF-8."
# What each tool subtracts from the top left corner and from the bottom right one, since VOC counts from 1.
VOC_SHIFTS = {"devkit": (0, 0), "detectron2": (1, 0), "ultralytics": (1, 1)}


@dataclass(frozen=True)
class DataOptions:
    """What the files themselves leave open. Each field is the command-line option of the same name."""

    gt_boxes: str | None = None  # A layout such as "xyxy" or "normalised-cxcywh", or "yolo".
    dt_boxes: str | None = None
    gt_names: Path | None = None  # The names of class indices.
    dt_names: Path | None = None
    images: Path | None = None  # A list of the images to score.
    sizes: Path | None = None  # A folder of images, or a table or JSON file of their sizes.
    gt_columns: str | None = None  # The fields of a line, in order, or pairs such as "class=species".
    dt_columns: str | None = None
    match_images: str | None = None  # "id" or "name".
    class_offset: int | None = None  # Added to the detections' class numbers.
    class_map: str | None = None  # The ground truth's names for detected classes, as in "sofa=couch,tv=tv".
    voc_origin: str | None = None  # What the other side subtracted from the corners in VOC's XML.
    ignore_label: int | None = None  # Of label maps.
    angle: str | None = None  # The unit and sense of rotated boxes' angles.

    def __post_init__(self) -> None:
        for name, choices in (
            ("match_images", ("id", "name")),
            ("voc_origin", VOC_SHIFTS),
            ("angle", ANGLES),
        ):
            if (value := getattr(self, name)) not in (None, *choices):
                flag = name.replace("_", "-")
                raise InputError(f"--{flag} {quote(value)} is not one of: {', '.join(choices)}.")


class Loaded(NamedTuple):
    problem: Problem
    notes: list[str]  # What was dropped, or matched on one side only.
    in_pixels: bool = True  # False if the boxes stay normalised, for want of image sizes.
    checksum: str = ""  # Of the bytes read; empty for documents in memory.
    read_as: str = ""  # One line that says how each side was read.


class Reading:
    """Every byte goes into the checksum, and every remark into the notes."""

    def __init__(self, options: DataOptions, protocol: Protocol) -> None:
        self.options, self.protocol = options, protocol
        self.digest = hashlib.sha256()
        self.notes: list[str] = []

    def read_bytes(self, path: Path, limit: int) -> bytes:
        """The file's bytes."""
        data = read_bytes(path, limit)
        self.digest.update(b"%d:" % len(data))
        self.digest.update(data)
        return data

    def read_json(self, source: Any) -> Any:
        """A file's text as UTF-8, which is what msgspec parses. A document in memory stays as it is."""
        if not isinstance(source, Path):
            return source
        data = self.read_bytes(source, LARGEST_JSON)
        encoding = json.detect_encoding(data)
        try:
            return data if encoding == "utf-8" else data.decode(encoding).encode()
        except UnicodeError:
            raise InputError(f"{source}: {NOT_UNICODE}") from None

    def read_lines(self, path: Path) -> Iterator[str]:
        """The lines of a text file, with their ends."""
        data = self.read_bytes(path, LARGEST_TEXT)
        text = io.TextIOWrapper(io.BytesIO(data), encoding=json.detect_encoding(data))
        try:
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
                if len(line) == LONGEST_LINE:
                    raise InputError(f"{path}, line {number}: reaches the limit of {len(line)} characters.")
                if "\0" in line:
                    raise UnicodeError
                yield line
        except UnicodeError:
            raise InputError(f"{path}: {NOT_UNICODE}") from None

    def read_entries(self, path: Path) -> Iterator[tuple[str, str]]:
        """The lines that are not blank, trimmed, each after its place."""
        lines, start = enumerate(map(str.strip, self.read_lines(path)), 1), f"{path}, line "
        return ((f"{start}{number}", text) for number, text in lines if text)

    def refuse_options(self, what: str, *allowed: str) -> None:
        for name, value in vars(self.options).items():
            if value is not None and name not in allowed:
                raise InputError(f"--{name.replace('_', '-')} has no meaning for {what}.")

    def note(self, remark: str) -> None:
        self.notes.append(remark)

    def record(self, fact: object) -> None:
        """Add to the checksum what shapes the data without being a file's content, such as its name."""
        self.digest.update(ascii(fact).encode())


def list_folder(folder: Path) -> list[Path]:
    """What is in a folder and is not hidden, in order of name without the extension."""
    names = sorted((name for name in os.listdir(folder) if name[0] != "."), key=os.path.splitext)
    return [folder / name for name in names]


def list_files(folder: Any, role: str, suffix: str, noun: str) -> dict[str, Path]:
    """A folder's files of one kind, by their names without the suffix."""
    paths = list_folder(folder) if isinstance(folder, Path) and folder.is_dir() else []
    files = {path.stem: path for path in paths if path.suffix.lower() == suffix}
    if not files:
        name = folder if isinstance(folder, Path) else role
        raise InputError(f"{name}: not a folder with a {suffix} file for each {noun}.")
    return files


def pair_files(gt: Any, dt: Any, suffix: str, noun: str, reading: Reading) -> list[tuple[Path, Path]]:
    """The two files of each image, where both folders must have one."""
    truths, results = list_files(gt, "gt", suffix, noun), list_files(dt, "dt", suffix, noun)
    chosen, hint = list(truths), "--images can list those to score."
    if image_list := reading.options.images:
        chosen = list({name.removesuffix(suffix): None for _, name in reading.read_entries(image_list)})
        if not chosen:
            raise InputError(f"{image_list} lists no images.")
    elif stray := next((path for stem, path in results.items() if stem not in truths), None):
        raise InputError(f"{stray}: {gt} has no {noun} of that name. {hint}")
    for folder, files in ((gt, truths), (dt, results)):
        if missing := [stem for stem in chosen if stem not in files]:
            lack = f"{folder} lacks {count_noun(len(missing), noun)}: {quote_some(missing)}."
            raise InputError(lack if image_list else f"{lack} {hint}")
    reading.record(chosen)
    return [(truths[stem], results[stem]) for stem in chosen]
