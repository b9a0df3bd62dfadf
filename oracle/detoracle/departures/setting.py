"""What a setting is: a named decision point, and what each of its values does to the oracle."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, NamedTuple

from gmpy2 import mpq

from detoracle.errors import InputError
from detoracle.reference.beyond.variants import Decay
from detoracle.reference.curves import Curve
from detoracle.reference.evaluate import Protocol
from detoracle.reference.matching import IGNORED, TRUE_POSITIVE
from detoracle.reference.overlap import Corners
from detoracle.reference.scene import Object, Scene

MATCHING = ("evaluate", "matching")
MEASURING = (*MATCHING, "iou", "nms")
ON_BOXES = ("boxes", "federated")
ON_SHAPES = (*ON_BOXES, "masks", "poses", "rotated")  # Those whose detections are ranked, and choose.
Points = tuple[list[mpq], list[mpq]]  # Recalls and precisions.
Rewrite = Callable[["Oracle", Scene], Scene]  # A change of the input, before it is scored.


def list_counted(curve: Curve) -> list[str]:
    return [outcome for outcome in curve.outcomes if outcome != IGNORED]


def trace_every_rank(curve: Curve) -> Points:
    """The recall and the precision after each rank that counts, hit or not."""
    found = list(accumulate(int(outcome == TRUE_POSITIVE) for outcome in list_counted(curve)))
    return [mpq(hits, curve.objects) for hits in found], [mpq(hits, k) for k, hits in enumerate(found, 1)]


@dataclass(frozen=True, eq=False, kw_only=True)
class Oracle(Protocol):
    """A protocol with the stages that only settings need. Each does nothing until a setting wraps it."""

    rewrites: tuple[tuple[Rewrite, tuple[str, ...]], ...] = ()  # In order, each with the tasks it is for.
    iou_variant: Callable[[Corners, Corners], mpq] | None = None  # With one, the task iou returns that.
    decay: Decay | None = None  # With one, the task nms is Soft-NMS.
    every_rank: bool = False  # Whether the curve has a point after each false positive too.
    apart_is_zero: bool = True  # See shortcuts.py.
    must_exceed: bool = False  # These two are DOTA's own rules, which a setting turns off.
    zero_if_detected: bool = False
    overlap_slack: float = 0  # How much more an overlap may be off, where floats compute it poorly.

    def prepare(self, scene: Scene, task: str = "evaluate") -> Scene:
        """The input as it is scored in this task."""
        for change, tasks in self.rewrites:
            scene = change(self, scene) if task in tasks else scene
        return scene

    def find_least_score(self, score_threshold: float) -> float:
        """The least score that counts at this score threshold."""
        return score_threshold

    def list_points(self, curve: Curve) -> Points:
        """The points of the curve, if `every_rank` is set."""
        return trace_every_rank(curve)

    def integrate(self, curve: Curve) -> mpq:
        return self.integration(*self.list_points(curve)) if self.every_rank else super().integrate(curve)

    def is_flagged(self, obj: Object) -> bool:
        """Whether it is a crowd or a difficult object, under a protocol that knows of those."""
        return (obj.crowd and self.knows_crowds) or (obj.difficult and self.knows_difficult)


# A wrapper replaces a method of the oracle. It is called as wrapper(the method so far, oracle, *arguments).
Inner = Callable[..., Any]
Wrapper = Callable[..., Any]


def wrap(oracle: Oracle, **wrappers: Wrapper) -> Oracle:
    """The oracle with each named method passed through its wrapper."""

    def bind(wrapper: Wrapper, inner: Inner) -> Inner:
        return lambda *arguments: wrapper(inner, *arguments)

    base = type(oracle)
    methods = {name: bind(wrapper, getattr(base, name)) for name, wrapper in wrappers.items()}
    wrapped: Oracle = type(base.__name__, (base,), methods)(**vars(oracle))
    return wrapped


@dataclass(frozen=True)
class Option:
    """One value of a setting."""

    says: str  # The sentence that reports print.
    fields: Mapping[str, Any] = field(default_factory=dict)  # Other values for the protocol's fields,
    derive: Callable[[Any], Mapping[str, Any]] | None = None  # or ones worked out from the protocol so far.
    wrappers: Mapping[str, Wrapper] = field(default_factory=dict)  # By the name of the method.
    rewrite: Rewrite | None = None
    rewrites_first: bool = False  # If not, it changes the input after the settings before it have.
    tasks: tuple[str, ...] = ()  # Those whose input it changes. `Setting.find_option` fills them in.

    def apply(self, oracle: Oracle) -> Oracle:
        """The oracle with this option."""
        fields = {**self.fields, **(self.derive(oracle) if self.derive else {})}
        if self.rewrite:
            own = ((self.rewrite, self.tasks),)
            fields["rewrites"] = own + oracle.rewrites if self.rewrites_first else oracle.rewrites + own
        oracle = replace(oracle, **fields)
        return wrap(oracle, **self.wrappers) if self.wrappers else oracle

    def describes(self, oracle: Oracle) -> bool:
        """Whether the protocol does this by itself."""
        same = all(getattr(oracle, name, value) == value for name, value in self.fields.items())
        return same and not (self.derive or self.wrappers or self.rewrite)

    @property
    def follows_matching(self) -> bool:
        """Whether it acts on the figures, so that no single matching shows it."""
        return "evaluate" in self.wrappers or "score_class" in self.wrappers


def choose(says: str, **fields: Any) -> Option:
    """An option that gives fields of the protocol other values."""
    return Option(says, fields)


def override(says: str, **wrappers: Wrapper) -> Option:
    """An option that wraps the methods of these names."""
    return Option(says, wrappers=wrappers)


def rewrite(says: str, change: Rewrite, **wrappers: Wrapper) -> Option:
    """An option that changes the input."""
    return Option(says, wrappers=wrappers, rewrite=change)


class FreeValue(NamedTuple):
    """The values of a setting that cannot be listed, such as numbers."""

    form: str  # For help and error messages.
    parse: Callable[[str], Any]
    option: Callable[[Any], Option]  # This or `parse` raises ValueError for a bad value.
    examples: tuple[str, ...] = ()  # Values met in practice.


@dataclass(frozen=True)
class Setting:
    name: str
    rule: str
    named: Mapping[str, Option]
    other: FreeValue | None = None
    tasks: tuple[str, ...] = ("evaluate",)  # Those that it can change.
    geometries: tuple[str, ...] = ON_SHAPES  # Those on which it can matter.
    needs: type[Protocol] = Protocol  # The class of rules that has this decision.
    read: Callable[[Oracle], str] | None = None  # A protocol's own value, where no option's fields show it.

    def suits(self, protocol: Protocol) -> bool:
        return protocol.geometry in self.geometries and isinstance(protocol, self.needs)

    def list_forms(self) -> list[str]:
        return [*self.named, *([self.other.form] if self.other else [])]

    def list_known_values(self) -> list[str]:
        return [*self.named, *(self.other.examples if self.other else ())]

    def find_option(self, value: str) -> Option:
        """The option that a value means. Raises InputError if it means none."""
        if value in self.named:
            return replace(self.named[value], tasks=self.tasks)
        if self.other:
            with suppress(ValueError, OverflowError):
                return replace(self.other.option(self.other.parse(value)), tasks=self.tasks)
        raise InputError(f"{self.name}={value[:60]}: the value must be {' or '.join(self.list_forms())}.")

    def read_value(self, oracle: Oracle) -> str:
        """The value that the protocol has by itself."""
        if self.read:
            return self.read(oracle)
        describing = (value for value, option in self.named.items() if option.describes(oracle))
        return next(describing, next(iter(self.named)))
