"""How a target wants its input, and how it writes its output."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from detoracle.departures.variant import COUNTS
from detoracle.errors import InputError, refuse_unknown
from detoracle.geometry import rotated_layouts
from detoracle.geometry.boxes import Geometry
from detoracle.geometry.rotated_layouts import ANGLES, check_angle
from detoracle.problem import Dtype, Thing
from detoracle.reference.beyond import PROTOCOLS
from detoracle.reference.scene import Image, Layout
from detoracle.wording import count_noun

LAYOUTS = [prefix + layout for prefix in ("", "normalised-") for layout in get_args(Layout)]
ROTATED_LAYOUTS = [*rotated_layouts.LAYOUTS, "normalised-corners"]  # Unequal units would bend an angle.
DOCUMENTS = {"gt", "dt", "gt_file", "dt_file"}
DICTS, TABLES = {"preds", "target", "targets"}, {"gt_tables", "dt_tables"}
ARRAY_KINDS = ("numpy", "torch")
TOLERANCE = 1e-6
WIDEST_TOLERANCE = 0.04  # Above bfloat16's, and below that of one decimal.
FEWEST_DECIMALS = 2  # Of a figure between 0 and 1.
AVERAGES = list(dict.fromkeys(name for protocol in PROTOCOLS.values() for name in protocol.figures))
SPELLINGS = {name.lower(): name for name in (*AVERAGES, "per_class", *COUNTS)}


def spell_figure(text: str) -> str | None:
    """The name as we spell it, if some rules have such a figure. An AR may carry any cap."""
    if capped := re.fullmatch(r"ar((?:[sml]?@)?[0-9]+)", text.lower()):
        return f"AR{capped[1]}"
    return SPELLINGS.get(text.lower())


def parse_keys(given: Mapping[str, str] | Iterable[str]) -> tuple[tuple[str, str], ...]:
    """Each figure with its key, from a dict or from texts such as AP50=val/score."""
    texts = [f"{figure}={key}" for figure, key in given.items()] if isinstance(given, Mapping) else given
    pairs = {}
    for text in [texts] if isinstance(texts, str) else texts:
        figure, equals, key = text.partition("=")
        if not (equals and (name := spell_figure(figure))):
            raise refuse_unknown(
                "figure", figure, SPELLINGS.values(), "Write --key FIGURE=KEY, as in AP=score"
            )
        pairs[name] = key
    return tuple(pairs.items())


def find_tolerance(decimals: int | None, percent: bool = False) -> float:
    """How far a figure that is rounded to these decimals may lie from the exact one."""
    if decimals is None:
        return TOLERANCE
    places = decimals + 2 if percent else decimals
    if not places >= FEWEST_DECIMALS:
        raise InputError(
            f"Figures with {count_noun(decimals, 'decimal')} cannot tell a right evaluator from a wrong one. "
            f"Have the target give {FEWEST_DECIMALS} or more, or add --percent if they are percentages."
        )
    return TOLERANCE + 0.5 * 10.0**-places


def list_layout_options(geometry: Geometry) -> list[dict[str, Any]]:
    """Each way in which a target may want this geometry's boxes, as fields of its wiring."""
    if not geometry.replaces_box:
        return [{"boxes": layout} for layout in LAYOUTS]
    turned = [{"boxes": layout, "angle": angle} for layout in geometry.layouts[1:] for angle in ANGLES]
    return [*turned, {"boxes": "corners"}, {"boxes": "normalised-corners"}]


@dataclass(frozen=True)
class Wiring:
    boxes: str | None = None  # Unless given: xyxy or corners in arrays, xywh in COCO's documents.
    first_label: int = 0
    dtype: Dtype = "float64"
    best_first: bool = False  # It wants each image's detections in order of score.
    figure: str = "AP"
    percent: bool = False
    decimals: int | None = None
    angle: str = ANGLES[0]
    arrays: str = "numpy"
    keys: tuple[tuple[str, str], ...] = ()  # A figure, and the key of the result that holds it.

    OPTIONS = (
        "boxes", "angle", "normalised", "first_label", "dtype", "arrays", "best_first",
        "figure", "keys", "percent", "decimals",
    )  # fmt: skip

    @classmethod
    def of(
        cls, boxes: str | None = None, normalised: bool = False, figure: str = "AP", **more: Any
    ) -> "Wiring":
        """The wiring for the options as users give them."""
        if angle := more.pop("angle", None):
            boxes, more = boxes or "cxcywha", more | {"angle": check_angle(angle)}
        if normalised:  # With nothing after the hyphen, the layout is the geometry's default.
            boxes = "normalised-" + (boxes or "").lower().removeprefix("normalised-")
        if (name := spell_figure(figure)) in (None, "per_class"):
            raise refuse_unknown("figure", figure, [*AVERAGES, *COUNTS])
        more["keys"] = parse_keys(more.get("keys", ()))
        return cls(boxes and boxes.lower(), figure=str(name), **more)

    def __post_init__(self) -> None:
        if self.boxes not in (None, "normalised-", *LAYOUTS, *ROTATED_LAYOUTS):
            raise refuse_unknown("box layout", str(self.boxes), [*LAYOUTS, *ROTATED_LAYOUTS])
        if self.dtype not in get_args(Dtype):
            raise refuse_unknown("dtype", self.dtype, get_args(Dtype))
        if self.arrays not in ARRAY_KINDS:
            raise refuse_unknown("kind of array", self.arrays, ARRAY_KINDS)
        if self.dtype == "bfloat16" and self.arrays != "torch":
            raise InputError("numpy has no bfloat16. It takes --arrays torch, and a target of your own.")
        find_tolerance(self.decimals, self.percent)  # Refuses too few before the target is started.

    @property
    def normalised(self) -> bool:
        return (self.boxes or "").startswith("normalised-")

    def find_layout(self, geometry: Geometry) -> str:
        """Its layout, without the unit. Raises InputError if this geometry has no such layout."""
        layout = (self.boxes or "").removeprefix("normalised-") or geometry.layouts[0]
        if layout not in geometry.layouts:
            raise InputError(
                f"--boxes {layout} does not suit this protocol, which has {', '.join(geometry.layouts)}. "
                "Rotated boxes go with --protocol dota, or with --geometry rotated."
            )
        return layout

    def find_scale(self, figure: str) -> int:
        """What the target multiplies this figure by."""
        return 100 if self.percent and figure not in COUNTS[:3] else 1

    def write_box(self, thing: Thing, image: Image, geometry: Geometry) -> list[float]:
        unit = (image.width or 0, image.height or 0) if self.normalised else None
        if unit and not all(unit):
            raise InputError("The target wants normalised boxes, but an image has no size.")
        return geometry.write_box(thing, self.find_layout(geometry), self.angle, unit)
