"""Folders of label PNGs. Only the counts of each image are kept."""

import io
import warnings
from pathlib import Path
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data.class_names import read_names
from detoracle.formats.data.reading import Loaded, Reading, contents
from detoracle.formats.forms import IGNORE_LABEL
from detoracle.formats.problem import Problem
from detoracle.formats.wording import counted, some
from detoracle.reference.scene import Confusion, Id, Image, Scene

LARGEST_FILE, MOST_PIXELS, CHUNK = 1 << 28, 1 << 27, 1 << 22


def pngs_in(folder: Any, role: str) -> dict[str, Path]:
    is_folder = isinstance(folder, Path) and folder.is_dir()
    files = (
        {path.stem: path for path in contents(folder) if path.suffix.lower() == ".png"} if is_folder else {}
    )
    if not files:
        raise InputError(f"{folder if isinstance(folder, Path) else role}: not a folder of label PNGs.")
    return files


def labels_in(path: Path, reading: Reading) -> Any:
    """A palette image's labels are its indices, not its colours."""
    import numpy as np
    from PIL import Image as Picture

    data = reading.data(path, LARGEST_FILE)
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Picture.open(io.BytesIO(data), formats=["PNG"])
            if picture.width * picture.height > MOST_PIXELS:
                raise Picture.DecompressionBombError
            labels = np.asarray(picture) if len(picture.getbands()) == 1 else None
    except Picture.DecompressionBombError:
        raise InputError(f"{path}: has more than the limit of {MOST_PIXELS:,} pixels.") from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(f"{path}: not a PNG file that can be read.") from None
    if labels is None:
        raise InputError(f"{path}: its pixels are {picture.mode}. A label map is grey, or has a palette.")
    if (highest := labels.max()) > IGNORE_LABEL:
        raise InputError(f"{path}: has the label {highest}. Classes go from 0 to 254, and 255 is ignored.")
    # Pillow stretches grey of 2 or 4 bits over the range to 255. The header has the depth.
    stretch = {2: 85, 4: 17}.get(data[24], 1) if picture.mode == "L" else 1
    return labels.astype(np.uint8, copy=False) // stretch


def confusion_of(true: Any, predicted: Any) -> Confusion:
    import numpy as np

    counts = np.zeros(256**2, np.int64)
    for start in range(0, true.size, CHUNK):
        ours, theirs = (labels.ravel()[start : start + CHUNK] for labels in (true, predicted))
        counts += np.bincount(ours.astype(np.uint16) * 256 + theirs, minlength=256**2)
    label = [*range(IGNORE_LABEL), None]
    return {(label[k // 256], label[k % 256]): int(counts[k]) for k in np.flatnonzero(counts).tolist()}


def chosen_maps(gt: Any, dt: Any, image_list: Path | None, reading: Reading) -> list[tuple[Path, Path]]:
    truths, results = pngs_in(gt, "gt"), pngs_in(dt, "dt")
    chosen = list(truths)
    if image_list:
        chosen = list(dict.fromkeys(name.removesuffix(".png") for _, name in reading.entries(image_list)))
        if not chosen:
            raise InputError(f"{image_list} lists no images.")
    elif stray := next((path for stem, path in results.items() if stem not in truths), None):
        raise InputError(f"{stray}: {gt} has no map of that name. --images can list those to score.")
    for folder, files in ((gt, truths), (dt, results)):
        if missing := [stem for stem in chosen if stem not in files]:
            raise InputError(f"{folder} lacks {counted(len(missing), 'map')}: {some(missing)}.")
    reading.record(chosen)
    return [(truths[stem], results[stem]) for stem in chosen]


def read_maps(gt: Any, dt: Any, reading: Reading) -> Loaded:
    options = reading.options
    for name, value in vars(options).items():
        if value and name not in ("gt_names", "images"):
            raise InputError(f"--{name.replace('_', '-')} has no meaning for label maps.")
    pairs = chosen_maps(gt, dt, options.images, reading)
    names = read_names(options.gt_names, reading).of if options.gt_names else {}
    images: dict[Id, Image] = {}
    tables: dict[Id, Confusion] = {}
    seen: dict[int, Path] = {}  # Each label, and the first file that has it.
    for key, paths in enumerate(pairs, 1):
        true, predicted = (labels_in(path, reading) for path in paths)
        height, width = true.shape
        if predicted.shape != true.shape:
            raise InputError(f"{paths[1]}: it is not {width} x {height}, as {paths[0]} is.")
        images[key], tables[key] = Image(width, height, paths[0].name), confusion_of(true, predicted)
        seen = {c: paths[k] for pair in tables[key] for k, c in enumerate(pair) if isinstance(c, int)} | seen
    if names and (strays := seen.keys() - names.keys()):
        raise InputError(f"{seen[min(strays)]}: the label {min(strays)} is not in {options.gt_names}.")
    named: dict[Id, str] = {k: name for k, name in names.items() if isinstance(k, int) and k != IGNORE_LABEL}
    classes = named or {k: str(k) for k in range(max(seen, default=0) + 1)}
    scene = Scene(images, classes, [], [], confusions=tables)
    return Loaded(Problem("evaluate", scene, form="maps"), reading.notes)
