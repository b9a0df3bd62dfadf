"""A protocol together with the settings that depart from it."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, make_dataclass, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from math import inf
from typing import Any, NamedTuple

from detoracle.departures import SETTINGS
from detoracle.errors import InputError, refuse_unknown
from detoracle.reference.beyond import ALL_PROTOCOLS, PROTOCOLS
from detoracle.reference.beyond.rotated import Rotated
from detoracle.reference.evaluate import Protocol
from detoracle.reference.scene import Id, Scene
from detoracle.rotated_shortcuts import RotatedShortcuts
from detoracle.shortcuts import Shortcuts, keep_figures
from detoracle.version import __version__

from .numbers import to_fraction
from .setting import ON_BOXES, Option, Oracle, wrap

COUNTS = ("TP", "FP", "FN", "precision", "recall", "F1")
ENDINGS = {"boxes": "", "masks": "-segm", "keypoints": "-keypoints", "rotated": "-rotated"}  # By --geometry.
Figures = dict[str, Fraction | None]  # None is undefined.
Pairs = tuple[tuple[str, str], ...]


class Scores(NamedTuple):
    figures: Figures
    per_class: dict[Id, Figures]


def build_oracle(protocol: Protocol, *shortcuts: type) -> Oracle:
    """The protocol, ready for settings."""
    bases = (Oracle, *shortcuts, type(protocol))
    oracle: Oracle = make_dataclass(bases[-1].__name__, [], bases=bases, frozen=True, eq=False)(
        **vars(protocol)
    )
    return oracle


@cache
def find_oracle(name: str) -> Oracle:
    """The named protocol with its shortcuts. It is built on first use, so that commands start sooner."""
    protocol = ALL_PROTOCOLS[name]
    return build_oracle(protocol, RotatedShortcuts if isinstance(protocol, Rotated) else Shortcuts)


def choose_base(name: str, geometry: str | None) -> str:
    """The name of the protocol that has this one's rules, on that geometry."""
    if (base := name.lower()) not in ALL_PROTOCOLS:
        raise refuse_unknown("protocol", name, PROTOCOLS)
    if geometry is None:
        return base
    if (ending := ENDINGS.get(geometry.lower())) is None:
        raise refuse_unknown("geometry", geometry, ENDINGS)
    own, wanted = ALL_PROTOCOLS[base].geometry, ALL_PROTOCOLS[f"coco{ending}"].geometry
    if own == wanted or (own in ON_BOXES and wanted in ON_BOXES):
        return base
    rules = base.partition("-")[0]
    if f"{rules}-rotated" not in ALL_PROTOCOLS:
        raise InputError(f"{base} cannot take --geometry {geometry}. coco, voc2007 and voc2010 take any.")
    return rules + ending


def convert_figures(figures: Mapping[str, Any], names: Iterable[str]) -> Figures:
    """The named figures as the standard library's fractions. NaN is undefined."""
    return {n: None if (v := figures[n]) is None or v != v else to_fraction(v) for n in names}


def rename_by_cap(base: Protocol, oracle: Protocol) -> Pairs:
    """A5: the old and new name of each figure whose name holds a cap that has changed. No cap, no number."""
    names = {}
    for name, figure in oracle.figures.items():
        if figure.kind == "AR" and base.figures[name].threshold is None and name[-1].isdigit():
            cap = min(filter(None, [figure.cap, oracle.max_dets]), default="")
            names[name] = f"{name.rstrip('0123456789')}{cap}".removesuffix("@")
    return tuple((old, new) for old, new in names.items() if old != new)


@dataclass(frozen=True)
class Variant:
    """Build one with `parse` or `set`, which order the settings and drop those that change nothing."""

    base: str
    settings: Pairs = ()
    # The protocol's name for a figure, and its name here. `parse` sets them and `set` keeps them,
    # so that a variant which is tried in place of a claim answers under the claim's names.
    renamed: Pairs = ()

    @classmethod
    def parse(cls, text: str, settings: Iterable[str] = (), geometry: str | None = None) -> "Variant":
        """`text` is a protocol's name, or a signature: "coco crowd=ordinary (detoracle 0.1.0)"."""
        base, *pairs = re.split(r" (?=[\w-]+=)", " ".join(text.split()).partition("(detoracle ")[0].strip())
        base, chosen = choose_base(base, geometry), {}
        for pair in [*pairs, *settings]:
            name, equals, value = (" ".join(part.split()) for part in pair.partition("="))
            name = name.lower().replace("-", "_")
            if name == "class_agnostic":  # As a target's parameter spells it.
                name, value = "labels", {"true": "unread", "false": "apart"}.get(value.lower(), value)
            if name not in SETTINGS:
                raise refuse_unknown("setting", name, SETTINGS, "`detoracle list rules` shows them all")
            if not SETTINGS[name].suits(ALL_PROTOCOLS[base]):
                raise InputError(f"The setting {name} has no meaning under {base}.")
            if not equals:
                raise InputError(f"{name} needs a value: {' or '.join(SETTINGS[name].list_forms())}.")
            chosen[name] = value.lower() if value.lower() in SETTINGS[name].named else value
        variant = cls(base).set(chosen)
        return replace(variant, renamed=rename_by_cap(ALL_PROTOCOLS[variant.base], variant.protocol))

    def set(self, changes: Mapping[str, str]) -> "Variant":
        return build_variant(
            self.base, frozenset((dict(self.settings) | dict(changes)).items()), self.renamed
        )

    def unset(self, *names: str) -> "Variant":
        return replace(self, settings=()).set({n: value for n, value in self.settings if n not in names})

    def value(self, name: str) -> str:
        return self.values[name]

    @cached_property
    def values(self) -> dict[str, str]:
        """The value of every setting, as it stands before the later ones apply."""
        values, oracle = dict(self.settings), find_oracle(self.base)
        for name, setting in SETTINGS.items():
            if name in values:
                oracle = setting.find_option(values[name]).apply(oracle)
            else:
                values[name] = setting.read_value(oracle)
        return values

    def list_other_functions(self) -> list[str]:
        """The settings that make the task iou or nms another function."""
        return [name for name, _ in self.settings if name in ("iou_variant", "soft_nms")]

    def list_unsuited(self) -> list[str]:
        """The settings that have no meaning under this protocol."""
        return [name for name, setting in SETTINGS.items() if not setting.suits(self.protocol)]

    def __str__(self) -> str:
        return " ".join([self.base, *(f"{name}={value}" for name, value in self.settings)])

    def signature(self, versions: Mapping[str, str] | None = None) -> str:
        named = {"detoracle": __version__, **(versions or {})}
        return f"{self} ({', '.join(f'{name} {version}' for name, version in named.items())})"

    @cached_property
    def options(self) -> list[Option]:
        return [SETTINGS[name].find_option(value) for name, value in self.settings]

    @cached_property
    def protocol(self) -> Oracle:
        oracle, names = find_oracle(self.base), dict(self.renamed)
        for option in self.options:
            oracle = option.apply(oracle)
        return replace(oracle, figures={names.get(name, name): f for name, f in oracle.figures.items()})

    def find_true_names(self, names: Collection[str]) -> dict[str, str]:
        """The true names, if a stored file calls these figures by the protocol's caps. Otherwise nothing."""
        renamed = dict(self.renamed)
        return renamed if any(n in renamed and n not in self.protocol.figures for n in names) else {}

    def evaluate(
        self,
        scene: Scene,
        names: Collection[str] | None = None,
        score_threshold: float = -inf,
        progress: Callable[[], object] | None = None,
    ) -> Scores:
        """The named figures, by default all of the protocol's own. `progress` is called after each class."""
        oracle = self.protocol
        if progress:
            oracle = wrap(oracle, score_class=lambda inner, *arguments: (inner(*arguments), progress())[0])
        return evaluate_with(oracle, scene, oracle.figures if names is None else names, score_threshold)


def evaluate_with(oracle: Oracle, scene: Scene, names: Collection[str], score_threshold: float) -> Scores:
    """The named figures, of the protocol's own and COUNTS, for the input as given."""
    oracle = keep_figures(oracle, names)
    figures, rows = oracle.evaluate(oracle.prepare(scene), oracle.find_least_score(score_threshold))
    return Scores(
        convert_figures(figures, names), {c: convert_figures(row, names) for c, row in rows.items()}
    )


@lru_cache(maxsize=10_000)
def build_variant(base: str, pairs: frozenset[tuple[str, str]], renamed: Pairs) -> Variant:
    chosen, oracle, kept = dict(pairs), find_oracle(base), []
    for name, setting in SETTINGS.items():
        if name in chosen and chosen[name] != setting.read_value(oracle):
            oracle = setting.find_option(chosen[name]).apply(oracle)
            kept.append((name, chosen[name]))
    return Variant(base, tuple(kept), renamed)
