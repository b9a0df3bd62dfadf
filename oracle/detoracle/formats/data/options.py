"""What the user says about the files, and what comes back."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from detoracle.formats.problem import Problem


@dataclass(frozen=True)
class DataOptions:
    """What the files themselves leave open. Each field is the command-line option of the same name."""

    gt_boxes: str | None = None  # A layout such as "xyxy" or "normalised-cxcywh", or "yolo".
    dt_boxes: str | None = None
    gt_names: Path | None = None  # The names of class indices.
    dt_names: Path | None = None
    images: Path | None = None  # A list of the images to score.
    sizes: Path | None = None  # A folder of images, or a table or JSON file of their sizes.


class Loaded(NamedTuple):
    problem: Problem
    notes: list[str]  # What was dropped, or matched on one side only.
    in_pixels: bool = True  # False if the boxes stay normalised, for want of image sizes.
    checksum: str = ""  # Of the bytes read; empty for documents in memory.
