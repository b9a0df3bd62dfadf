"""Other ways to draw the size ranges, and to treat what falls outside one."""

from collections.abc import Callable, Mapping, Set
from dataclasses import replace
from math import inf, nextafter
from operator import attrgetter
from typing import Any

from detoracle.grouping import group_by
from detoracle.reference.curves import Figures
from detoracle.reference.evaluate import Figure
from detoracle.reference.matching import Ignored
from detoracle.reference.protocols import COCO
from detoracle.reference.scene import Detection, Id, Number, Object, Scene
from detoracle.shortcuts import keep_figures

from .numbers import parse_number, parse_thresholds
from .rewrites import BOTH, change_each, filter_scene
from .setting import FreeValue, Inner, Option, Oracle, Setting, Wrapper, override, rewrite

ForPart = Callable[[Oracle, Scene, Any], tuple[Oracle, Scene]]


def score_in_parts(part_of: Callable[[Figure], Any], adapt: ForPart) -> Wrapper:
    """A wrapper of `evaluate` that scores each part of the figures with its own protocol and input."""

    def evaluate(inner: Inner, oracle: Oracle, scene: Scene, least_score: float) -> Any:
        parts = group_by(oracle.figures, lambda name: part_of(oracle.figures[name]))
        main = part_of(Figure("AP"))  # It goes last, since the counts come from it.
        figures: Figures = {}
        rows: dict[Id, Figures] = {}
        for part in [*(part for part in parts if part != main), main]:
            more, more_rows = inner(*adapt(keep_figures(oracle, parts[part]), scene, part), least_score)
            figures |= more
            rows = {label: rows.get(label, {}) | row for label, row in more_rows.items()}
        return figures, rows

    return evaluate


def score_by_size(says: str, adapt: ForPart, but: str = "") -> Option:
    def adapt_but(oracle: Oracle, scene: Scene, size: str) -> tuple[Oracle, Scene]:
        return (oracle, scene) if size == but else adapt(oracle, scene, size)

    return override(says, evaluate=score_in_parts(attrgetter("size"), adapt_but))


def move_limits(says: str, low: Callable[[float], float], high: Callable[[float], float]) -> Option:
    def derive(oracle: Oracle) -> dict[str, Any]:
        return {"size_ranges": {size: (low(a), high(b)) for size, (a, b) in oracle.size_ranges.items()}}

    return Option(says, derive=derive)


def replace_limits(says: str, new: Mapping[float, float]) -> Option:
    return move_limits(says, lambda limit: new.get(limit, limit), lambda limit: new.get(limit, limit))


def set_size_limits(text: str) -> Option:
    small, medium = (parse_number(part, 0) for part in text.split(","))
    if small > medium:
        raise ValueError(text)
    return replace_limits(
        f"Small ends at area {small:g}, and medium at {medium:g}.", {32**2: small, 96**2: medium}
    )


SIZE_LIMITS = Setting(
    "size_limits",
    "Z1",
    {"1024,9216": Option("Small ends at area 1024, and medium at 9216.")},
    FreeValue("two rising areas", str, set_size_limits),
)

MAX_AREA = Setting(
    "max_area",
    "Z1",
    {
        "own": Option("Areas above the protocol's largest are out of every range."),
        "excluded": replace_limits(
            "An area of exactly 1e10 is out of every range.", {10**10: nextafter(10**10, 0)}
        ),
        "none-for-all": Option(
            "No area is too large for AP and AR, though large ends at 1e10.",
            derive=lambda oracle: {"size_ranges": {**oracle.size_ranges, "all": (0, inf)}},
        ),
        "none": replace_limits("No area is too large.", {10**10: inf}),
    },
    FreeValue(
        "an area",
        parse_number,
        lambda a: replace_limits(f"Areas above {a:g} are out of every range.", {10**10: a, inf: a}),
    ),
)


def exclude_limits(says: str, low: bool, high: bool) -> Option:
    """A range that excludes a limit is a closed one that stops one double short of it. The outermost stay."""
    return move_limits(
        says,
        lambda limit: nextafter(limit, inf) if low and limit else limit,
        lambda limit: nextafter(limit, 0) if high and limit < 10**10 - 1 else limit,
    )


SIZE_BOUNDS = Setting(
    "size_bounds",
    "Z1",
    {
        "closed": Option("A size range includes both its limits."),
        "lower": exclude_limits("A size range excludes its upper limit.", low=False, high=True),
        "upper": exclude_limits("A size range excludes its lower limit.", low=True, high=False),
        "open": exclude_limits("A size range excludes both its limits.", low=True, high=True),
    },
)

ZERO_AREA = Setting(
    "zero_area",
    "Z1",
    {
        "inside": Option("An area of 0 is small."),
        "outside": replace_limits("An area of 0 is out of every range.", {0: nextafter(0, 1)}),
    },
)

OBJECT_AREA = Setting(
    "object_area",
    "Z2",
    {
        "field": Option("An object's size is its `area` field."),
        "box": rewrite(
            "An object's size is its box's area.", change_each(lambda o: replace(o, area=None), "objects")
        ),
    },
)


def measure_by(name: str, side: Callable[[Number, Number], Number]) -> Option:
    change = change_each(lambda t: replace(t, area=float(side(t.box.width, t.box.height)) ** 2), *BOTH)
    return rewrite(f"Size is the square of a box's {name}.", change)


SIZE_MEASURE = Setting(
    "size_measure",
    "Z2",
    {
        "area": Option("Size is an area."),
        "longer-side": measure_by("longer side", max),
        "shorter-side": measure_by("shorter side", min),
        "height": measure_by("height", lambda width, height: height),
    },
)


def cap_inside(oracle: Oracle, scene: Scene, size: str) -> tuple[Oracle, Scene]:
    outside = oracle.find_outside(scene.detections)[size]
    scored = oracle.apply_cap([d for d in scene.detections if d not in outside])
    return replace(oracle, max_dets=None), filter_scene(
        scene, lambda d: d in outside or d in scored, "detections"
    )


CAP_SIZES = Setting(
    "cap_sizes",
    "S2",
    {
        "all": Option("Detections of every size use places under the cap."),
        "inside": score_by_size(
            "Only detections inside the size range use places under the cap.", cap_inside, but="all"
        ),
    },
)


def drop_outside(
    value: str, says: str, side: str, spare_flagged: bool = False, cap: bool = False
) -> dict[str, Option]:
    """Two options, since code that splits by size may or may not treat "all" as one more range."""

    def drop(oracle: Oracle, scene: Scene, size: str) -> tuple[Oracle, Scene]:
        if cap:
            scene = filter_scene(scene, oracle.apply_cap(scene.detections).__contains__, "detections")
        outside = oracle.find_outside(getattr(scene, side))[size]
        return oracle, filter_scene(
            scene, lambda t: t not in outside or (spare_flagged and oracle.is_flagged(t)), side
        )

    return {
        value: score_by_size(says.format("the size range"), drop),
        f"{value}-in-sizes": score_by_size(says.format("small, medium or large"), drop, but="all"),
    }


def reuse_outside(inner: Inner, oracle: Oracle, obj: Object, ignored: Ignored) -> bool:
    return ignored.get(obj) == "Z3" or bool(inner(oracle, obj, ignored))


OBJECTS_OUTSIDE = Setting(
    "objects_outside",
    "Z3",
    {
        "ignored": Option("An object outside the size range is ignored, and absorbs one detection."),
        "reusable": override(
            "An object outside the size range absorbs any number of detections.", is_reusable=reuse_outside
        ),
        **drop_outside("dropped", "Objects outside {} are dropped before matching.", "objects"),
        **drop_outside(
            "dropped-but-flagged",
            "Objects outside {} are dropped, but for flagged ones.",
            "objects",
            spare_flagged=True,
        ),
    },
)


def excuse_outside_all(inner: Inner, oracle: Oracle, scene: Scene, outside: Set[Detection]) -> Any:
    return inner(oracle, scene, oracle.find_outside(scene.detections)["all"])


DETECTIONS_OUTSIDE = Setting(
    "detections_outside",
    "Z4",
    {
        "ignored": Option("An unmatched detection outside the size range is ignored."),
        "counted-in-sizes": override(
            "An unmatched detection of another size is a false positive in small, medium or large.",
            find_excused=excuse_outside_all,
        ),
        "counted": override(
            "An unmatched detection outside the size range is a false positive.",
            find_excused=lambda inner, oracle, scene, outside: inner(oracle, scene, set()),
        ),
        **drop_outside("dropped", "Detections outside {} are dropped before the cap.", "detections"),
        **drop_outside(
            "dropped-after-cap", "Detections outside {} are dropped before matching.", "detections", cap=True
        ),
    },
)


def set_size_thresholds(text: str) -> Option:
    pairs = [part.split(":") for part in text.split(",")]
    chosen = {size: parse_thresholds(threshold) for size, threshold in pairs}
    if not chosen.keys() <= COCO.size_ranges.keys():
        raise ValueError(text)

    def adapt(oracle: Oracle, scene: Scene, size: str) -> tuple[Oracle, Scene]:
        return replace(oracle, iou_thresholds=chosen.get(size, oracle.iou_thresholds)), scene

    return score_by_size(f"Size ranges have IoU thresholds of their own: {text}.", adapt)


SIZE_THRESHOLDS = Setting(
    "size_thresholds",
    "A4",
    {"none": Option("Every size range has the same IoU thresholds.")},
    FreeValue("pairs such as small:0.3,large:0.7", str, set_size_thresholds),
)

SETTINGS = [
    SIZE_LIMITS,
    MAX_AREA,
    SIZE_BOUNDS,
    ZERO_AREA,
    OBJECT_AREA,
    SIZE_MEASURE,
    CAP_SIZES,
    OBJECTS_OUTSIDE,
    DETECTIONS_OUTSIDE,
    SIZE_THRESHOLDS,
]
