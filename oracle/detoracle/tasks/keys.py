"""Which figure each key of a result holds."""

import re
from collections.abc import Iterable, Mapping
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
USUAL_LIMITS = r"1|5|[0-9]+[05]"  # Caps, and thresholds in percent.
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


def list_class_keys(texts: Iterable[str], oracle: Oracle) -> set[str]:
    """The keys that end in a label. `AP_49` names no threshold or cap, so beside it `AP_50` is a class's."""
    numbered = [found for text in texts if (found := re.fullmatch(r"(.*[^0-9.])([0-9]{1,3})", text))]
    labels = (found for found in numbered if not re.fullmatch(USUAL_LIMITS, found[2]))
    stems = {found[1] for found in labels if not translate_key(found[0], oracle)}
    return {found[0] for found in numbered if found[1] in stems}


def find_value(result: Mapping[str, Any], key: Key) -> Any:
    return result[key[0]][key[1]] if key[1:] else result[key[0]]


def name_keys(result: Mapping[str, Any], call: Call) -> dict[Key, str | None]:
    """Each key with its figure, or None. `--key` goes before our own spelling, and that before another."""
    outer: list[Key] = [(key,) for key in result]
    inner = [(key, each) for key, value in result.items() if isinstance(value, dict) for each in value]
    texts, chosen = {"/".join(key): key for key in (*inner, *outer)}, dict(call.wiring.keys)
    free = {text: key for text, key in texts.items() if text not in chosen.values()}
    tables = {text for text, key in free.items() if isinstance(find_value(result, key), list | dict | str)}
    no_figures = tables | list_class_keys(free, call.variant.protocol)
    theirs = {
        translate_key(text, call.variant.protocol): key
        for text, key in free.items()
        if not spell_figure(text) and text not in no_figures
    }
    # Beside a number under `mAP`, a list under `AP` is that of the classes.
    ours = {
        figure: key
        for text, key in free.items()
        if (figure := spell_figure(text)) and not (text in tables and figure in theirs)
    }
    # torchmetrics lists the labels apart, and gives -1 unless it is asked for each class's AP.
    if "classes" in result and result.get("map_per_class", -1) != -1:
        theirs["per_class"] = ("map_per_class",)
    by_figure = theirs | ours | {figure: texts.get(text) for figure, text in chosen.items()}
    named = {key: figure for figure, key in by_figure.items() if figure and key}
    read = {key[:1] for key in named}
    in_order = {key: named[key] for key in (*outer, *inner) if key in named}
    return {**in_order, **dict.fromkeys(key for key in outer if key not in read)}
