"""Scoring the user's data with the oracle."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from math import inf, isfinite

from detoracle.departures.variant import COUNTS, Figures, Variant
from detoracle.errors import InputError
from detoracle.formats.data import Loaded
from detoracle.harness.adapters import adapters
from detoracle.progress import Progress, silent
from detoracle.reference.scene import Id, Scene
from detoracle.suite.features import has_odd_ids
from detoracle.tasks import find_evaluate, list_usable_figures, require_task


@dataclass(frozen=True)
class Evaluation:
    """Figures are exact fractions, or None where they are undefined."""

    figures: Figures
    per_class: dict[str, Figures]
    signature: str
    notes: list[str]
    read_as: str = ""  # How each side was read.


@contextmanager
def collector_paused() -> Iterator[None]:
    """A data set is millions of objects without cycles, which the collector would walk again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def name_classes(scene: Scene) -> dict[Id, str]:
    """Each class's name, made distinct by its id where it is not."""
    uses = Counter(scene.classes.values())
    return {label: name if uses[name] == 1 else f"{name} ({label})" for label, name in scene.classes.items()}


def note_odd_ids(scene: Scene, variant: Variant, figures: Figures) -> list[str]:
    """A note, if the annotation ids would mislead pycocotools, where it is the official tool."""
    is_cocos = variant.base in adapters()["pycocotools"].official_for
    if not (is_cocos and has_odd_ids(scene) and variant.value("annotation_ids") == "unread"):
        return []
    ids = Counter(obj.id for obj in scene.objects)
    causes = {
        "reads a match to annotation id 0 as no match": 0 in ids,
        "keeps only the last of the annotations that share an id": len(ids) < len(scene.objects),
    }
    theirs = variant.set({"annotation_ids": "pycocotools"}).evaluate(scene, ["AP"]).figures["AP"]
    verb, ap = ("can", "") if theirs == figures["AP"] else ("would", f" (AP {float(theirs or 0):.6f})")
    why = " and ".join(cause for cause, holds in causes.items() if holds)
    return [f"pycocotools {verb} print other figures{ap}, because it {why}. Ours are as with ids from 1."]


def score(
    loaded: Loaded,
    variant: Variant,
    threshold: float | None,
    progress: Progress = silent,
    split: str | None = None,
) -> Evaluation:
    """The figures. With a score threshold, they include the counts."""
    require_task("evaluate", variant)
    if threshold is not None and not isfinite(threshold):
        raise InputError("The score threshold must be a finite number.")
    if threshold is not None and not find_evaluate(variant.protocol).is_matched:
        raise InputError(f"{variant.base} has no counts of TP and FP, so it takes no score threshold.")
    if split is not None and not (split.strip() and split.isprintable()):
        raise InputError("The name of the split must be one line of printable text.")
    scene, steps = loaded.problem.scene, count(1)
    weighted = {part.rpartition(":")[0] for part in variant.value("class_weights").split(",")} - {""}
    if strays := weighted - set(scene.classes.values()):
        raise InputError(f"class_weights names {min(strays)!r}, which is not a class of the data.")
    wanted = [*variant.protocol.figures, *(COUNTS if threshold is not None else ())]
    names = [name for name in wanted if name in list_usable_figures(variant, loaded.in_pixels)]
    least, total = -inf if threshold is None else threshold, len(scene.classes)
    result = variant.evaluate(scene, names, least, lambda: progress("Scoring", next(steps), total))
    named = name_classes(scene)
    return Evaluation(
        {name: result.figures.get(name) for name in wanted},
        {named[label]: {name: row.get(name) for name in wanted} for label, row in result.per_class.items()},
        variant.signature({key: text for key, text in (("data", loaded.checksum), ("split", split)) if text}),
        [*loaded.notes, *note_odd_ids(scene, variant, result.figures)],
        loaded.read_as,
    )
