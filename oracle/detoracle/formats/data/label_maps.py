"""Folders of label PNGs. Only the counts of each image are kept."""

import io
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data.class_names import read_names
from detoracle.formats.data.plausibility import MANY, MANY_TIMES
from detoracle.formats.data.reading import Loaded, Reading, pair_files
from detoracle.geometry.label_maps import IGNORE_LABEL
from detoracle.problem import Problem
from detoracle.reference.beyond.label_maps import Confusion
from detoracle.reference.scene import Id, Image, Scene

LARGEST_FILE, MOST_PIXELS, CHUNK = 1 << 28, 1 << 27, 1 << 22


def read_label_map(path: Path, reading: Reading) -> Any:
    """The labels, as an array. A palette image's are its indices, not its colours."""
    import numpy as np
    from PIL import Image as Picture

    data = reading.read_bytes(path, LARGEST_FILE)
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
        raise InputError(f"{path}: has the label {highest}. Labels go from 0 to 255.")
    # Pillow stretches grey of 2 or 4 bits over the range to 255. The header has the depth.
    stretch = {2: 85, 4: 17}.get(data[24], 1) if picture.mode == "L" else 1
    return labels.astype(np.uint8, copy=False) // stretch


def count_confusion(true: Any, predicted: Any, ignored: int, offset: int) -> Confusion:
    import numpy as np

    counts = np.zeros(256**2, np.int64)
    for start in range(0, true.size, CHUNK):
        ours, theirs = (labels.ravel()[start : start + CHUNK] for labels in (true, predicted))
        counts += np.bincount(ours.astype(np.uint16) * 256 + theirs, minlength=256**2)
    table = Counter[tuple[Id | None, Id | None]]()
    for k in np.flatnonzero(counts).tolist():
        (actual, said), count = divmod(k, 256), int(counts[k])
        said = said if said == IGNORE_LABEL == ignored else said + offset
        table[None if actual == ignored else actual, None if said in (ignored, -1) else said] += count
    return table


def check_label_offset(tables: Iterable[Confusion], name: str) -> None:
    """Refuse label maps in which most pixels, of several classes, are right only with shifted labels."""
    pixels = Counter[tuple[Any, Any]]()
    for table in tables:
        pixels.update({pair: count for pair, count in table.items() if pair[0] is not None})
    own = sum(count for (true, said), count in pixels.items() if true == said)
    for offset in (1, -1):
        found = [count for (true, said), count in pixels.items() if (said or 0) + offset == true]
        if len(found) > 1 and sum(found) >= max(MANY_TIMES * own, MANY, pixels.total() / 2):
            raise InputError(
                f"{own:,} pixels are right, but {sum(found):,} are if the labels of {name} are off by one. "
                f"Give --class-offset {offset}, or --class-offset 0 to keep them."
            )


def read_maps(gt: Any, dt: Any, reading: Reading) -> Loaded:
    options = reading.options
    reading.refuse_options("label maps", "gt_names", "images", "ignore_label", "class_offset")
    ignored = IGNORE_LABEL if options.ignore_label is None else options.ignore_label
    if ignored not in range(256) or options.class_offset not in (None, -1, 0, 1):
        raise InputError("In label maps, --ignore-label is from 0 to 255, and --class-offset from -1 to 1.")
    pairs = pair_files(gt, dt, ".png", "map", reading)
    names = read_names(options.gt_names, reading).by_label if options.gt_names else {}
    images: dict[Id, Image] = {}
    tables: dict[Id, Confusion] = {}
    seen: dict[int, Path] = {}  # Each label, and the first file that has it.
    for key, paths in enumerate(pairs, 1):
        true, predicted = (read_label_map(path, reading) for path in paths)
        height, width = true.shape
        if predicted.shape != true.shape:
            raise InputError(f"{paths[1]}: it is not {width} x {height}, as {paths[0]} is.")
        images[key] = Image(width, height, paths[0].name)
        tables[key] = count_confusion(true, predicted, ignored, options.class_offset or 0)
        seen = {c: paths[k] for pair in tables[key] for k, c in enumerate(pair) if isinstance(c, int)} | seen
    predicts_ignored = any(said is None for table in tables.values() for _, said in table)
    if options.ignore_label is None and predicts_ignored and seen.keys() <= {0}:
        raise InputError(
            f"{gt} and {dt} hold only 0 and 255, and 255 is ignored. If it is the foreground, give "
            "--ignore-label 1; if not, --ignore-label 255."
        )
    if options.class_offset is None:
        check_label_offset(tables.values(), str(dt))
    if names and (strays := seen.keys() - names.keys()):
        raise InputError(f"{seen[min(strays)]}: the label {min(strays)} is not in {options.gt_names}.")
    named: dict[Id, str] = {k: name for k, name in names.items() if isinstance(k, int) and k != ignored}
    classes = named or {k: str(k) for k in range(max(seen, default=0) + 1) if k != ignored}
    scene = Scene(images, classes, [], [], confusions=tables)
    read_as = f"Read {gt} and {dt} as label maps; pixels whose true label is {ignored} are ignored."
    return Loaded(Problem("evaluate", scene, geometry="maps"), reading.notes, read_as=read_as)
