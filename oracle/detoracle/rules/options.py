"""What a setting is: a named decision point, and what each of its values does to the oracle."""

from collections.abc import Callable, Collection, Mapping, Set
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, NamedTuple

from detoracle.errors import InputError
from detoracle.reference.evaluate import Result
from detoracle.reference.matching import Matches
from detoracle.reference.overlap import Overlaps
from detoracle.reference.protocols import Form, Protocol
from detoracle.reference.scene import Object, Scene

MATCHING = ("evaluate", "matching")
GEOMETRY = (*MATCHING, "iou", "nms")
ON_BOXES: tuple[Form, ...] = ("boxes", "federated")


class Job(NamedTuple):
    """The arguments of the oracle's `evaluate`."""

    scene: Scene
    protocol: Protocol
    names: Collection[str] = ()
    score_threshold: float = -inf
    progress: Callable[[], object] = lambda: None


Run = Callable[[Job], Result]
Matcher = Callable[[Overlaps, Set[Object], Protocol], Matches]
Tune = Callable[[Protocol], Protocol]
Rewrite = Callable[[Job], Job]
Around = Callable[[Run, Job], Result]


@dataclass(frozen=True)
class Option:
    """One value of a setting. All but `says` are optional, and take effect in this order."""

    says: str
    fields: Mapping[str, Any] = field(default_factory=dict)  # New values for the protocol's fields.
    tune: Tune | None = None  # Any other change of the protocol.
    rewrite: Rewrite | None = None  # A change of the input.
    early: bool = False  # Its rewrite sees the input before any other has.
    around: Around | None = None  # A wrapper of the whole run.
    matcher: Callable[[Job], Matcher] | None = None  # The matching to use on the final input.
    own_to: Callable[[Protocol], bool] | None = None  # The protocols that do the same by themselves.

    def applied_to(self, protocol: Protocol) -> Protocol:
        protocol = replace(protocol, **self.fields)
        return self.tune(protocol) if self.tune else protocol

    def describes(self, protocol: Protocol) -> bool:
        if self.own_to:
            return self.own_to(protocol)
        plain = not (self.tune or self.rewrite or self.around or self.matcher)
        return plain and all(getattr(protocol, name) == value for name, value in self.fields.items())


def choose(says: str, **fields: Any) -> Option:
    return Option(says, fields)


class Open(NamedTuple):
    """The values of a setting that cannot be listed, such as numbers."""

    form: str  # For help and error messages.
    parse: Callable[[str], Any]
    option: Callable[[Any], Option]  # This or `parse` raises ValueError for a bad value.
    examples: tuple[str, ...] = ()  # Values met in practice.
    of: Callable[[Protocol], str] | None = None  # A protocol's own value, if it is not a named one.


@dataclass(frozen=True)
class Setting:
    name: str
    rule: str
    named: Mapping[str, Option]
    other: Open | None = None
    tasks: tuple[str, ...] = ("evaluate",)  # Those that it can change.
    only: tuple[Form, ...] = ()  # The forms of input on which it can matter; by default all but maps.

    def suits(self, protocol: Protocol) -> bool:
        return protocol.form in self.only if self.only else protocol.form != "maps"

    def forms(self) -> list[str]:
        return [*self.named, *([self.other.form] if self.other else [])]

    def known_values(self) -> list[str]:
        return [*self.named, *(self.other.examples if self.other else ())]

    def option(self, value: str) -> Option:
        if value in self.named:
            return self.named[value]
        try:
            if self.other:
                return self.other.option(self.other.parse(value))
        except (ValueError, OverflowError):
            pass
        raise InputError(f"{self.name}={value[:60]}: the value must be {' or '.join(self.forms())}.")

    def value_in(self, protocol: Protocol) -> str:
        named = next((value for value, option in self.named.items() if option.describes(protocol)), None)
        if named is None and self.other and self.other.of:
            return self.other.of(protocol)
        return named or next(iter(self.named))
