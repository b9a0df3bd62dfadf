"""LVIS and Open Images: data sets in which nobody looked for every class in every image."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

from ..curves import Figures
from ..evaluate import Figure, Protocol
from ..matching import IGNORED, TRUE_POSITIVE, Decision, Decisions, Ignored
from ..overlap import Overlaps
from ..protocols import COCO, VOC2010
from ..scene import Detection, Id, Object, Scene


class Coverage(NamedTuple):
    """What a federated data set says besides its objects. The pairs are (image, class)."""

    negative: frozenset[tuple[Id, Id]]  # F1: verified to be absent.
    partial: frozenset[tuple[Id, Id]]  # F2: not every object is annotated.
    frequencies: Mapping[Id, str]  # F4: r, c or f.


def find_frequency(scene: Scene, label: Id) -> str:
    """F4: whether a class is rare, common or frequent. Its category says so, whatever its objects."""
    return str(scene.coverage.frequencies.get(label, "f")) if scene.coverage else "f"


@dataclass(frozen=True, eq=False, kw_only=True)
class Federated(Protocol):
    excuse_unverified: bool = True  # F1
    excuse_partial: bool  # F2
    excuse_empty: bool = True  # F3
    drop_empty_objects: bool  # F3
    scores_above: float = -inf  # G2: lower scores are not valid input.
    frequencies: Mapping[str, str] = field(default_factory=dict)  # F4: the figures for one frequency alone.

    def split_classes(self, scene: Scene, scored: Collection[Detection]) -> dict[Id, Scene]:
        """F3: the classes' scenes, without the objects that have no area."""
        if self.drop_empty_objects:
            objects = [obj for obj in scene.objects if (obj.box.area if obj.area is None else obj.area)]
            scene = replace(scene, objects=objects)
        classes = super().split_classes(scene, scored).items()
        return {label: replace(one, classes={label: scene.classes[label]}) for label, one in classes}

    def find_excused(self, scene: Scene, outside: Set[Object | Detection]) -> Decisions:
        """F1: with F2 and F3, the detections of one class that are ignored if they take nothing."""
        excused, coverage = super().find_excused(scene, outside), scene.coverage
        with_objects = {obj.image for obj in scene.objects}
        unverified, partial, empty = (Decision(IGNORED, rule) for rule in ("F1", "F2", "F3"))
        for d in scene.detections:
            verified = not coverage or d.image in with_objects or (d.image, d.label) in coverage.negative
            if self.excuse_empty and not (d.box.width and d.box.height):
                excused[d] = empty
            elif self.excuse_unverified and not verified:
                excused[d] = unverified
            elif self.excuse_partial and coverage and (d.image, d.label) in coverage.partial:
                excused[d] = partial
        return excused

    def takes_part(self, label: Id, name: str, scene: Scene) -> bool:
        """F4: whether a class has this figure. One for a frequency leaves out the classes of the others."""
        return self.frequencies.get(name) in (None, find_frequency(scene, label))

    def score_class(self, scene: Scene, places: dict[Detection, int], score_threshold: float) -> Figures:
        (label,), figures = scene.classes, super().score_class(scene, places, score_threshold)
        return {name: v if self.takes_part(label, name, scene) else None for name, v in figures.items()}


@dataclass(frozen=True, eq=False, kw_only=True)
class OpenImages(Federated):
    """A scene holds its group-of boxes as crowds."""

    group_credit: bool = True  # G2

    def find_ignored(self, objects: Sequence[Object], outside: Set[Object | Detection]) -> Ignored:
        """G2: the objects that nobody has to find. A group is not among them."""
        ignored = super().find_ignored(objects, outside)
        return {
            o: rule for o, rule in ignored.items() if rule != "C1" or not self.group_credit or o in outside
        }

    def match(self, candidates: Overlaps, ignored: Ignored) -> Decisions:
        """G1: single objects are matched first. What is left falls to the group that covers it most."""
        singles: Overlaps = {detection: {} for detection in candidates}
        groups: Overlaps = {detection: {} for detection in candidates}
        for detection, row in candidates.items():
            for obj, overlap in row.items():
                (groups if obj.crowd and self.knows_crowds else singles)[detection][obj] = overlap
        decisions, found = super().match(singles, ignored), set()
        for detection in [d for d, decision in decisions.items() if groups[d] and not decision.taken]:
            group = self.choose_object(detection, groups, {}, set())
            if group in ignored or group in found:  # G2: a group gives one hit.
                decisions[detection] = Decision(IGNORED, "C1" if group in ignored else "G2", group)
            else:
                decisions[detection] = Decision(TRUE_POSITIVE, "M3", group)
            found.add(group)
        return decisions


LVIS = replace(
    Federated(**vars(COCO), excuse_partial=True, drop_empty_objects=True),
    geometry="federated",
    max_dets=300,
    cap_scope=("image",),
    knows_crowds=False,
    reads_ignore_key=True,
    frequencies={"APr": "r", "APc": "c", "APf": "f"},
    figures={
        **{name: figure for name, figure in COCO.figures.items() if figure.kind == "AP"},
        **dict.fromkeys(("APr", "APc", "APf"), Figure("AP")),
        "AR@300": Figure("AR"),
        **{f"{name}@300": COCO.figures[name] for name in ("ARs", "ARm", "ARl")},
    },
)

OPEN_IMAGES = replace(
    OpenImages(**vars(VOC2010), excuse_partial=False, drop_empty_objects=False),
    geometry="federated",
    pixel_offset=0,
    score_tie="any",
    max_dets=10_000,
    scores_above=0,
    knows_crowds=True,
    knows_difficult=False,
    unspecified=(),
)
