"""Other ways to average over classes, images and thresholds.

A class's figure may be NaN here, as it is in such evaluators. It makes every mean that it enters undefined.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from math import inf, nan
from operator import attrgetter
from typing import Any

from gmpy2 import mpq

from detoracle.grouping import group_by
from detoracle.reference.beyond.federated import Coverage, Federated
from detoracle.reference.curves import Figures, mean
from detoracle.reference.matching import IGNORED
from detoracle.reference.scene import Id, Image, Scene

from .numbers import as_decimal, parse_number, parse_whole
from .ranking import cap_as_listed
from .rewrites import BOTH, map_scene
from .setting import FreeValue, Inner, Option, Oracle, Setting, override, wrap
from .sizes import score_in_parts

Result = tuple[Figures, dict[Id, Figures]]
Value = Any  # A fraction, None, or NaN.
RATIOS = ("precision", "recall", "F1")


def drop_nan(value: Value) -> Value:
    return value if value == value else None


def list_means(oracle: Oracle) -> list[str]:
    """The figures that are means over classes."""
    return [name for name, figure in oracle.figures.items() if figure.kind != "accuracy"]


def average_again(result: Result, columns: Mapping[str, Mapping[Id, Value]]) -> Result:
    """The result with these values, by figure and class, and with their means."""
    figures, rows = result
    return (
        figures | {name: mean(column.values()) for name, column in columns.items()},
        {c: row | {name: column.get(c) for name, column in columns.items()} for c, row in rows.items()},
    )


def set_recall_caps(text: str) -> Option:
    caps = dict(zip(("AR1", "AR10"), map(parse_whole, text.split(",")), strict=True))
    return Option(
        f"AR1 and AR10 use the best {caps['AR1']} and {caps['AR10']} detections.",
        derive=lambda oracle: {
            "figures": {n: f._replace(cap=caps.get(n, f.cap)) for n, f in oracle.figures.items()}
        },
    )


RECALL_CAPS = Setting(
    "recall_caps",
    "A5",
    {"1,10": Option("AR1 and AR10 use the best 1 and 10 detections.")},
    FreeValue("two counts", str, set_recall_caps),
)


def take_recall_at_lowest(oracle: Oracle) -> dict[str, Any]:
    lowest, figures = oracle.iou_thresholds[0], oracle.figures.items()
    return {"figures": {name: f._replace(threshold=lowest) if f.kind == "AR" else f for name, f in figures}}


RECALL_THRESHOLDS = Setting(
    "recall_thresholds",
    "A5",
    {
        "all": Option("AR is a mean over all IoU thresholds."),
        "lowest": Option("AR is the recall at the lowest IoU threshold alone.", derive=take_recall_at_lowest),
    },
)


def match_each_cap(says: str, as_listed: bool) -> Option:
    def adapt(oracle: Oracle, scene: Scene, cap: int | None) -> tuple[Oracle, Scene]:
        if cap and cap < (oracle.max_dets or inf):
            oracle = replace(oracle, max_dets=cap)
        return oracle, cap_as_listed(oracle, scene) if cap and as_listed else scene

    return override(says, evaluate=score_in_parts(attrgetter("cap"), adapt))


RECALL_MATCHING = Setting(
    "recall_matching",
    "A5",
    {
        "shared": Option("AR1 and AR10 count the best detections' hits in the one matching."),
        "own": match_each_cap("AR1 and AR10 each match their own detections afresh.", as_listed=False),
        "as-listed": match_each_cap("AR1 and AR10 each match the detections listed first.", as_listed=True),
    },
)


def revalue_classes(says: str, value: Callable[[Value, bool], Value]) -> Option:
    """An option under which a class's figure is value(figure, whether the class has detections)."""

    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
        _, rows = result = inner(oracle, scene, least_score)
        detected = {detection.label for detection in scene.detections}
        columns = {
            name: {
                label: value(row[name], label in detected)
                for label, row in rows.items()
                if not isinstance(oracle, Federated) or oracle.takes_part(label, name, scene)
            }
            for name, figure in oracle.figures.items()
            if figure.threshold in (None, *oracle.iou_thresholds)
        }
        return average_again(result, columns)

    return override(says, evaluate=evaluate)


def count_without_objects(says: str, if_detected: Value, otherwise: Value) -> Option:
    def value(figure: Value, detected: bool) -> Value:
        return (if_detected if detected else otherwise) if figure is None else figure

    option = revalue_classes(f"A class without objects {says}.", value)
    return replace(option, fields={"zero_if_detected": False})


COUNTS_AS: dict[str, Value] = {"skipped": None, "0": 0, "1": 1, "-1": -1, "nan": nan}


def parse_pair(text: str) -> tuple[str, str]:
    detected, undetected = text.split(",")
    if not {detected, undetected} <= COUNTS_AS.keys():
        raise ValueError(text)
    return detected, undetected


def describe_pair(pair: tuple[str, str]) -> str:
    words = {"skipped": "leaves the mean", "nan": "makes the mean undefined"}
    detected, undetected = (words.get(value, f"counts as {value}") for value in pair)
    return (
        detected if detected == undetected else f"{detected} if it has detections, and otherwise {undetected}"
    )


PAIR = "its value with and without detections, such as 0,-1 or nan,skipped"
CLASS_WITHOUT_OBJECTS = Setting(
    "class_without_objects",
    "A2",
    {
        "skipped": Option("A class without objects leaves the mean.", {"zero_if_detected": False}),
        "zero": count_without_objects("counts as 0", 0, 0),
        "zero-if-detected": count_without_objects("counts as 0 if it has detections", 0, None),
        "zero-if-undetected": count_without_objects("counts as 0 unless it has detections", None, 0),
        "one": count_without_objects("counts as 1", 1, 1),
        "one-or-zero": count_without_objects("counts as 1, or 0 if it has detections", 0, 1),
        "minus-one": count_without_objects("counts as -1", -1, -1),
        "nan": count_without_objects("makes the mean undefined", nan, nan),
        "nan-or-zero": count_without_objects(
            "counts as 0, or with detections makes the mean undefined", nan, 0
        ),
    },
    FreeValue(
        PAIR,
        parse_pair,
        lambda pair: count_without_objects(describe_pair(pair), *map(COUNTS_AS.get, pair)),
        ("0,-1",),
    ),
    read=lambda oracle: "zero-if-detected" if oracle.zero_if_detected else "skipped",
)


def count_in_recall(pair: tuple[str, str]) -> Option:
    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
        _, rows = result = inner(oracle, scene, least_score)
        detected, columns = {detection.label for detection in scene.detections}, {}
        for name, figure in oracle.figures.items():
            if figure.kind == "AR":
                objects = count_objects(oracle, scene, figure.size)
                instead = {
                    c: COUNTS_AS[pair[0] if c in detected else pair[1]] for c in rows if not objects[c]
                }
                columns[name] = {c: row[name] for c, row in rows.items()} | instead
        return average_again(result, columns)

    return override(f"In AR, a class without objects {describe_pair(pair)}.", evaluate=evaluate)


RECALL_WITHOUT_OBJECTS = Setting(
    "recall_without_objects",
    "A2",
    {"same": Option("A class without objects counts in AR as it does in AP.")},
    FreeValue(PAIR, parse_pair, count_in_recall, ("skipped,skipped",)),
)


def count_without_detections(says: str, instead: Value) -> Option:
    return revalue_classes(says, lambda figure, detected: figure if detected or figure is None else instead)


CLASS_WITHOUT_DETECTIONS = Setting(
    "class_without_detections",
    "A3",
    {
        "zero": Option("A class without detections counts as 0."),
        "skipped": count_without_detections("A class without detections leaves the mean.", None),
        "minus-one": count_without_detections("A class without detections counts as -1.", -1),
        "nan": count_without_detections("A class without detections makes the mean undefined.", nan),
    },
)


def lose_class(says: str, ranks: int | None) -> Option:
    """Precision is 0/0 until a detection counts. The class is lost if none does in the first `ranks`."""

    def score_class(inner: Inner, oracle: Oracle, scene: Scene, *rest: Any) -> Any:
        curve = next(oracle.match_class(scene)).curve
        lost = curve.objects and set(curve.outcomes[:ranks]) == {IGNORED}
        return inner(oracle, scene, *rest) | dict.fromkeys(oracle.figures if lost else (), nan)

    return override(f"A class whose {says} makes the mean undefined.", score_class=score_class)


CLASS_ALL_IGNORED = Setting(
    "class_all_ignored",
    "A3",
    {
        "zero": Option("A class whose detections are all ignored counts as 0."),
        "nan": lose_class("detections are all ignored", None),  # As in the 2007 devkit.
        "nan-if-first": lose_class("best detection is ignored", 1),
    },
)


def weight_classes(says: str, find_weights: Callable[[Oracle, Scene, str], Mapping[Any, Any]]) -> Option:
    """An option under which the classes have the weights find_weights(oracle, scene, size range)."""

    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
        figures, rows = inner(oracle, scene, least_score)
        weights = {size: find_weights(oracle, scene, size) for size in oracle.size_ranges}
        means = {}
        for name in list_means(oracle):
            weight = weights[oracle.figures[name].size]
            terms = [(weight[c], row[name]) for c, row in rows.items() if row[name] is not None]
            whole = sum(w for w, _ in terms)
            means[name] = sum((w * v for w, v in terms), mpq(0)) / whole if whole else None
        return figures | means, rows

    return override(says, evaluate=evaluate)


def count_objects(oracle: Oracle, scene: Scene, size: str) -> dict[Id, int]:
    classes = oracle.split_classes(scene, ()).items()
    return {c: next(m.curve.objects for m in oracle.match_class(one) if m.size == size) for c, one in classes}


def pool_classes(says: str, ties_by_class: bool) -> Option:
    """One curve for all classes: every image and class becomes an image of its own, in one class."""

    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
        places = oracle.apply_cap(scene.detections)
        scored = [detection for detection in oracle.rank(scene.detections) if detection in places]
        if ties_by_class:
            scored.sort(key=lambda d: (-d.score, d.label))
        cells = dict.fromkeys((t.image, t.label) for side in (scene.objects, scored) for t in side)
        image = {cell: index for index, cell in enumerate(cells)}
        pooled = replace(
            scene, images=dict.fromkeys(image.values(), Image()), classes={0: "all"}, detections=scored
        )
        pooled = map_scene(pooled, lambda t: replace(t, label=0, image=image[t.image, t.label]), *BOTH)
        if scene.coverage:  # The one class has no frequency, so APr, APc and APf are undefined.
            negative, partial = (
                frozenset((image[p], 0) for p in pairs if p in image) for pairs in scene.coverage[:2]
            )
            pooled = replace(pooled, coverage=Coverage(negative, partial, {0: ""}))
        in_order = wrap(replace(oracle, cap_scope=("image",)), rank=lambda _, oracle, ranked: ranked)
        return inner(in_order, pooled, least_score)[0], inner(oracle, scene, least_score)[1]

    return override(says, evaluate=evaluate)


def split_images(scene: Scene, batch: int = 1) -> list[Scene]:
    """A scene for each batch of images, in order of their ids."""
    if scene.confusions is not None:
        return [replace(scene, confusions={i: table}) for i, table in scene.confusions.items()]
    number = {image: k // batch for k, image in enumerate(sorted(scene.images))}
    objects = group_by(scene.objects, lambda obj: number[obj.image])
    detections = group_by(scene.detections, lambda d: number[d.image])
    return [
        replace(
            scene, images={i: scene.images[i] for i in images}, objects=objects[k], detections=detections[k]
        )
        for k, images in group_by(scene.images, number.__getitem__).items()
    ]


def average_batches(says: str, batch: int, pooled: bool) -> Option:
    """An option under which each batch is scored alone. One whose figure is NaN makes the mean undefined."""

    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
        score = partial(POOLED.wrappers["evaluate"], inner) if pooled else inner
        parts = [score(oracle, part, least_score)[0] for part in split_images(scene, batch)]
        figures, rows = inner(oracle, scene, least_score)
        return figures | {name: mean(part[name] for part in parts) for name in list_means(oracle)}, rows

    return override(says, evaluate=evaluate)


def use_batches(text: str) -> Option:
    if not (found := re.fullmatch(r"batches-of-(\d+)(-pooled)?", text)):
        raise ValueError(text)
    says = f"Each batch of {found[1]} images is scored alone{', classes pooled' if found[2] else ''}"
    return average_batches(f"{says}, and the batches are averaged.", parse_whole(found[1]), bool(found[2]))


def average_images(says: str, classes_first: bool) -> Option:
    """An option under which each image is scored as a data set of its own."""

    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
        parts = [inner(oracle, image, least_score) for image in split_images(scene)]
        (figures, rows), names = inner(oracle, scene, least_score), list_means(oracle)
        if classes_first:
            return figures | {name: mean(drop_nan(part[name]) for part, _ in parts) for name in names}, rows
        columns = {n: {c: mean(drop_nan(part[c][n]) for _, part in parts) for c in rows} for n in names}
        return average_again((figures, rows), columns)

    return override(says, evaluate=evaluate)


POOLED = pool_classes("All classes share one curve.", ties_by_class=False)
MEAN = Setting(
    "mean",
    "A1",
    {
        "classes": Option("Every class has the same weight."),
        "weighted": weight_classes("Classes are weighted by their number of objects.", count_objects),
        "pooled": POOLED,
        "pooled-by-class": pool_classes("All classes share one curve, with tied scores by class.", True),
        "images": average_images(
            "Each image is scored alone, and the images are averaged.", classes_first=True
        ),
        "images-per-class": average_images(
            "A class's figure is its mean over images, each scored alone.", classes_first=False
        ),
        "images-pooled": average_batches(
            "Each image is scored alone, with one curve for all its classes, and the images are averaged.",
            1,
            True,
        ),
    },
    FreeValue("batches-of-N or batches-of-N-pooled", str, use_batches, ("batches-of-16",)),
)


def set_class_weights(text: str) -> Option:
    parts = [part.rpartition(":") for part in text.split(",")]
    weights = {name: mpq(as_decimal(parse_number(weight, 0))) for name, _, weight in parts}
    if "" in weights:
        raise ValueError(text)
    return weight_classes(
        f"The mean weights classes: {text}, and the rest 1.",
        lambda oracle, scene, size: {label: weights.get(name, 1) for label, name in scene.classes.items()},
    )


CLASS_WEIGHTS = Setting(
    "class_weights",
    "A1",
    {"none": Option("Every class has the same weight.")},
    FreeValue("pairs such as cat:2,dog:0.5", str, set_class_weights),
)


def average_by_class(says: str, *names: str) -> Option:
    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
        figures, rows = inner(oracle, scene, least_score)
        return figures | {name: mean(row[name] for row in rows.values()) for name in names}, rows

    return override(says, evaluate=evaluate)


RATIO_MEANS = Setting(
    "ratios",
    "P1",
    {
        "summed": Option("Precision, recall and F1 come from the counts over all classes."),
        "by-class": average_by_class("Precision, recall and F1 are means over classes.", *RATIOS),
    },
)


def list_zeros(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
    figures, rows = inner(oracle, scene, least_score)
    return figures, {c: row | {n: 0 for n in oracle.figures if row[n] is None} for c, row in rows.items()}


PER_CLASS_UNDEFINED = Setting(
    "per_class_undefined",
    "A2",
    {
        "undefined": Option("A class that leaves the mean is undefined in `per_class`."),
        "zero": override("A class that leaves the mean is 0 in `per_class`.", evaluate=list_zeros),
    },
)


def fill_undefined(name: str, what: str, list_names: Callable[[Oracle], Iterable[str]]) -> Setting:
    def option(value: int) -> Option:
        def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Result:
            figures, rows = inner(oracle, scene, least_score)
            return figures | {n: mpq(value) for n in list_names(oracle) if drop_nan(figures[n]) is None}, rows

        return override(f"{what} is {value}.", evaluate=evaluate)

    return Setting(
        name, "A6", {"undefined": Option(f"{what} is undefined."), "zero": option(0), "one": option(1)}
    )


SETTINGS = [
    RECALL_CAPS,
    RECALL_THRESHOLDS,
    RECALL_MATCHING,
    CLASS_WITHOUT_OBJECTS,
    RECALL_WITHOUT_OBJECTS,
    CLASS_WITHOUT_DETECTIONS,
    CLASS_ALL_IGNORED,
    MEAN,
    CLASS_WEIGHTS,
    RATIO_MEANS,
    PER_CLASS_UNDEFINED,
    fill_undefined("undefined", "An AP or AR with nothing to average", list_means),
    fill_undefined("undefined_ratio", "Precision, recall or F1 of nothing", lambda oracle: RATIOS),
]
