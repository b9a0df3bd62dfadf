"""Which figure each key of a result holds."""

import re
from collections.abc import Mapping
from typing import Any

from detoracle.departures.setting import Oracle
from detoracle.geometry import find_geometry

from .task import Call
from .wiring import spell_figure

Key = tuple[str, ...]  # A key of the result, or one of a dict inside it after that dict's own.
PREFIXES = r"^((coco|lvis|pascal_voc|metrics|val|test)[/_])+"
# By IoU type, how mmdetection and detectron2, Ultralytics and TensorFlow mark its figures.
MARKS = {
    "bbox": r"^bbox[/_]|\(b\)$|^detectionboxes_(precision|recall)/",
    "segm": r"^segm[/_]|\(m\)$|^detectionmasks_(precision|recall)/",
    "keypoints": r"^keypoints[/_]|\(p\)$",
}
FILLERS = r"max_?detections|iou|area|[\s_@:=()\[\]-]"
# What may follow AP or AR, and how our own names end for it.
ENDINGS = {
    "": r"(50|0?\.50?)(95|0?\.95)",
    "50": r"0?\.50?",
    "75": r"0?\.75",
    "s": r"(100)?small",
    "m": r"(100)?medium",
    "l": r"(100)?large",
}


def translate_key(key: str, oracle: Oracle) -> str | None:
    """The figure that a popular library means by this key, such as `map_50` or `metrics/mAP50(B)`."""
    bare = re.sub(MARKS.get(find_geometry(oracle).iou_type, ""), "", re.sub(PREFIXES, "", key.lower()))
    if not (found := re.fullmatch(r"m?(a[pr])(.*)", re.sub(FILLERS, "", bare))):
        return None
    ending = next((ours for ours, theirs in ENDINGS.items() if re.fullmatch(theirs, found[2])), found[2])
    name = found[1].upper() + ending
    return name if name in oracle.figures else None


def find_value(result: Mapping[str, Any], key: Key) -> Any:
    return result[key[0]][key[1]] if key[1:] else result[key[0]]


def name_keys(result: Mapping[str, Any], call: Call) -> dict[Key, str | None]:
    """Each key with its figure, or None. `--key` goes before our own spelling, and that before another."""
    outer: list[Key] = [(key,) for key in result]
    inner = [(key, each) for key, value in result.items() if isinstance(value, dict) for each in value]
    texts, chosen = {"/".join(key): key for key in (*inner, *outer)}, dict(call.wiring.keys)
    free = {text: key for text, key in texts.items() if text not in chosen.values()}
    theirs = {
        translate_key(text, call.variant.protocol): key
        for text, key in free.items()
        if not spell_figure(text) and not isinstance(find_value(result, key), list | dict | str)
    }
    # torchmetrics lists the labels apart, and gives -1 unless it is asked for each class's AP.
    if "classes" in result and result.get("map_per_class", -1) != -1:
        theirs["per_class"] = ("map_per_class",)
    ours = {spell_figure(text): key for text, key in free.items()}
    by_figure = theirs | ours | {figure: texts.get(text) for figure, text in chosen.items()}
    named = {key: figure for figure, key in by_figure.items() if figure and key}
    read = {key[:1] for key in named}
    in_order = {key: named[key] for key in (*outer, *inner) if key in named}
    return {**in_order, **dict.fromkeys(key for key in outer if key not in read)}
