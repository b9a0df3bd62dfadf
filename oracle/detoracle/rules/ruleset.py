"""A protocol together with the settings that depart from it."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache, partial
from math import inf

from detoracle.errors import InputError
from detoracle.reference import semantic
from detoracle.reference.evaluate import Result, evaluate
from detoracle.reference.protocols import PROTOCOLS, Protocol
from detoracle.reference.scene import Scene
from detoracle.rules.options import Job, Option, Run
from detoracle.rules.settings import SETTINGS
from detoracle.version import __version__


def unknown(kind: str, name: str, known: Collection[str], where: str = "") -> InputError:
    close = get_close_matches(name[:60], known, n=1)
    hint = f"Did you mean {close[0]}? " if close else ""
    return InputError(
        f"There is no {kind} {name[:60]!r}. {hint}{where or 'Choose from: ' + ', '.join(known)}."
    )


def names_by_cap(base: Protocol, protocol: Protocol) -> tuple[tuple[str, str], ...]:
    """A5: the new name of each figure whose name holds a cap that has changed. No cap, no number."""
    names = {}
    for name, figure in protocol.figures.items():
        if figure.kind == "AR" and base.figures[name].threshold is None and name[-1].isdigit():
            cap = min(filter(None, [figure.cap, protocol.max_dets]), default="")
            names[name] = f"{name.rstrip('0123456789')}{cap}".removesuffix("@")
    return tuple((old, new) for old, new in names.items() if old != new)


@dataclass(frozen=True)
class Rules:
    """Build one with `parse` or `setting`, which order the settings and drop those that change nothing."""

    base: str
    settings: tuple[tuple[str, str], ...] = ()
    # The protocol's name for a figure, and its name here. `parse` sets them and `setting` keeps them,
    # so that rules which are tried in place of a claim answer under the claim's names.
    renamed: tuple[tuple[str, str], ...] = ()

    @classmethod
    def parse(cls, text: str, settings: Iterable[str] = ()) -> "Rules":
        """`text` is a protocol's name, or a signature: "coco crowd=ordinary (detoracle 0.1.0)"."""
        base, *pairs = re.split(r" (?=[\w-]+=)", " ".join(text.split()).partition("(detoracle ")[0].strip())
        if base.lower() not in PROTOCOLS:
            raise unknown("protocol", base, PROTOCOLS)
        chosen = {}
        for pair in [*pairs, *settings]:
            name, equals, value = (" ".join(part.split()) for part in pair.partition("="))
            name = name.lower().replace("-", "_")
            if name not in SETTINGS:
                raise unknown("setting", name, SETTINGS, "`detoracle list rules` shows them all")
            if not SETTINGS[name].suits(PROTOCOLS[base.lower()]):
                raise InputError(f"The setting {name} has no meaning under {base.lower()}.")
            if not equals:
                raise InputError(f"{name} needs a value: {' or '.join(SETTINGS[name].forms())}.")
            chosen[name] = value.lower() if value.lower() in SETTINGS[name].named else value
        rules = cls(base.lower()).setting(chosen)
        return replace(rules, renamed=names_by_cap(PROTOCOLS[rules.base], rules.protocol))

    def setting(self, changes: Mapping[str, str]) -> "Rules":
        return settled(self.base, frozenset((dict(self.settings) | dict(changes)).items()), self.renamed)

    def without(self, *names: str) -> "Rules":
        return replace(self, settings=()).setting(
            {name: value for name, value in self.settings if name not in names}
        )

    def value(self, name: str) -> str:
        return self.values[name]

    @cached_property
    def values(self) -> dict[str, str]:
        """Of every setting, as it stands before the later ones apply."""
        values, protocol = dict(self.settings), PROTOCOLS[self.base]
        for name, setting in SETTINGS.items():
            if name in values:
                protocol = setting.option(values[name]).applied_to(protocol)
            else:
                values[name] = setting.value_in(protocol)
        return values

    def variants(self) -> list[str]:
        """The settings that make the task iou or nms another function."""
        return [name for name, _ in self.settings if name in ("iou_variant", "soft_nms")]

    def foreign(self) -> list[str]:
        """The settings that have no meaning under this protocol."""
        return [name for name, setting in SETTINGS.items() if not setting.suits(self.protocol)]

    def __str__(self) -> str:
        return " ".join([self.base, *(f"{name}={value}" for name, value in self.settings)])

    def signature(self, versions: Mapping[str, str] | None = None) -> str:
        named = {"detoracle": __version__, **(versions or {})}
        return f"{self} ({', '.join(f'{name} {version}' for name, version in named.items())})"

    @cached_property
    def options(self) -> list[Option]:
        return [SETTINGS[name].option(value) for name, value in self.settings]

    @cached_property
    def protocol(self) -> Protocol:
        protocol = PROTOCOLS[self.base]
        for option in self.options:
            protocol = option.applied_to(protocol)
        names = dict(self.renamed)
        return (
            replace(protocol, figures={names.get(n, n): f for n, f in protocol.figures.items()})
            if names
            else protocol
        )

    def stale_names(self, names: Collection[str]) -> dict[str, str]:
        """The true names, if a stored file calls these figures by the protocol's caps. Otherwise nothing."""
        renamed = dict(self.renamed)
        return renamed if any(n in renamed and n not in self.protocol.figures for n in names) else {}

    def rewritten(self, job: Job) -> Job:
        for option in sorted(self.options, key=lambda option: not option.early):
            job = option.rewrite(job) if option.rewrite else job
        return job

    def with_matching(self, job: Job) -> Job:
        for option in self.options:
            if option.matcher:
                job = job._replace(protocol=replace(job.protocol, matching=option.matcher(job)))
        return job

    def prepared(self, scene: Scene, score_threshold: float = -inf) -> Job:
        """The input and protocol for one step of the oracle, such as the trace or NMS."""
        return self.with_matching(self.rewritten(Job(scene, self.protocol, (), score_threshold)))

    def run(self, job: Job) -> Result:
        def innermost(job: Job) -> Result:
            if job.protocol.form == "maps":
                return semantic.evaluate(job.scene, job.names)
            return evaluate(*self.with_matching(job))

        run: Run = innermost
        for option in self.options:
            run = partial(option.around, run) if option.around else run
        return run(self.rewritten(job))

    def evaluate(
        self,
        scene: Scene,
        names: Collection[str] | None = None,
        score_threshold: float = -inf,
        progress: Callable[[], object] = lambda: None,
    ) -> Result:
        """The named figures, by default all of the protocol's own."""
        names = self.protocol.figures if names is None else names
        return self.run(Job(scene, self.protocol, names, score_threshold, progress))


@lru_cache(maxsize=10_000)
def settled(base: str, pairs: frozenset[tuple[str, str]], renamed: tuple[tuple[str, str], ...]) -> Rules:
    chosen, protocol, kept = dict(pairs), PROTOCOLS[base], []
    for name, setting in SETTINGS.items():
        if name in chosen and chosen[name] != setting.value_in(protocol):
            protocol = setting.option(chosen[name]).applied_to(protocol)
            kept.append((name, chosen[name]))
    return Rules(base, tuple(kept), renamed)
