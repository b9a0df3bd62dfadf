"""Folders of label PNGs. Only the counts of each image are kept."""

import io
import warnings
from pathlib import Path
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data.class_names import read_names
from detoracle.formats.data.options import DataOptions, Loaded
from detoracle.formats.data.reading import Reading, contents, counted, quoted, some
from detoracle.formats.forms import IGNORE_LABEL
from detoracle.formats.problem import Problem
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
        with (
            warnings.catch_warnings(action="ignore"),
            Picture.open(io.BytesIO(data), formats=["PNG"]) as picture,
        ):
            if picture.width * picture.height > MOST_PIXELS:
                raise Picture.DecompressionBombError
            # Pillow stretches grey of 2 or 4 bits over the range to 255. The header has the depth.
            mode, stretch = picture.mode, 255 // (2 ** data[24] - 1) if picture.mode == "L" else 1
            labels = np.asarray(picture)
    except Picture.DecompressionBombError:
        raise InputError(f"{path}: has more than the limit of {MOST_PIXELS:,} pixels.") from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(f"{path}: not a PNG file that can be read.") from None
    if labels.ndim != 2:
        raise InputError(f"{path}: its pixels are {mode} colours. A label map is grey, or has a palette.")
    if labels.max() > IGNORE_LABEL:
        raise InputError(
            f"{path}: has the label {labels.max()}. Classes go from 0 to 254, and 255 is ignored."
        )
    return labels.astype(np.uint8) // stretch


def confusion_of(true: Any, predicted: Any) -> Confusion:
    import numpy as np

    pairs = (true.astype(np.uint16) * 256 + predicted).ravel()
    counts: Any = sum(
        np.bincount(pairs[k : k + CHUNK], minlength=256**2) for k in range(0, len(pairs), CHUNK)
    )
    label = [*range(IGNORE_LABEL), None]
    return {(label[k // 256], label[k % 256]): int(counts[k]) for k in np.flatnonzero(counts).tolist()}


def read_maps(gt: Any, dt: Any, options: DataOptions, reading: Reading) -> Loaded:
    if unused := [
        name for name, value in vars(options).items() if value and name not in ("gt_names", "images")
    ]:
        raise InputError(f"--{unused[0].replace('_', '-')} has no meaning for label maps.")
    truths, results = pngs_in(gt, "gt"), pngs_in(dt, "dt")
    chosen = list(truths)
    if options.images:
        chosen = list(dict.fromkeys(name.removesuffix(".png") for _, name in reading.entries(options.images)))
    elif strays := [stem for stem in results if stem not in truths]:
        raise InputError(
            f"{results[strays[0]]}: {gt} has no map of that name. --images can list those to score."
        )
    for folder, files in ((gt, truths), (dt, results)):
        if missing := [stem for stem in chosen if stem not in files]:
            raise InputError(f"{folder} lacks {counted(len(missing), 'map')}: {some(missing)}.")
    reading.record(chosen)
    names = read_names(options.gt_names, reading).of if options.gt_names else None
    images: dict[Id, Image] = {}
    tables: dict[Id, Confusion] = {}
    for key, stem in enumerate(chosen, 1):
        true, predicted = labels_in(truths[stem], reading), labels_in(results[stem], reading)
        height, width = true.shape
        if predicted.shape != true.shape:
            raise InputError(f"{results[stem]}: it is not {width} x {height}, as {truths[stem]} is.")
        images[key], tables[key] = Image(width, height, truths[stem].name), confusion_of(true, predicted)
        for pair in tables[key] if names else ():
            for path, label in zip((truths[stem], results[stem]), pair, strict=True):
                if names and label is not None and label not in names:
                    raise InputError(f"{path}: the label {quoted(label)} is not in {options.gt_names}.")
    seen = {label for table in tables.values() for pair in table for label in pair if isinstance(label, int)}
    classes: dict[Id, str] = {k: str(k) for k in range(max(seen, default=0) + 1)}
    if names:
        classes = {
            k: name for k, name in names.items() if isinstance(k, int) and k != IGNORE_LABEL
        } or classes
    scene = Scene(images, classes, [], [], confusions=tables)
    return Loaded(Problem("evaluate", scene, form="maps"), reading.notes)
