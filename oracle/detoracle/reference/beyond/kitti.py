"""KITTI: three views of each box, three levels of difficulty, and two passes of matching."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import product
from math import cos, degrees
from typing import Any, NamedTuple, Self, cast

from gmpy2 import mpq

from ...errors import InputError
from ..curves import Figures, Grid, mean
from ..evaluate import Figure
from ..overlap import OverlapRules, Overlaps, exact
from ..protocols import VOC2010
from ..scene import Detection, Id, Object, Scene
from .rotated import Rotated, RotatedBox

CLASSES = ("car", "pedestrian", "cyclist")
VIEWS = ("2d", "bev", "3d")
NOWHERE, NO_ANGLE = -1000, -10  # What a file has for a coordinate and for an angle that are not given.
NO_CUBOID = (-1, -1, -1, NOWHERE, NOWHERE, NOWHERE, NO_ANGLE)
STEPS = 40  # Between the 41 slots.


class Level(NamedTuple):
    height: int
    occlusion: int
    truncation: float


LEVELS = {"easy": Level(40, 0, 0.15), "moderate": Level(25, 1, 0.3), "hard": Level(25, 2, 0.5)}  # D2


class Solid(NamedTuple):
    """A thing in one view. In a flat view it is 1 thick."""

    base: Any  # The corners of its box in the image, or its footprint.
    volume: mpq
    top: mpq = mpq(0)
    bottom: mpq = mpq(1)


@dataclass(frozen=True)
class Cuboid:
    """What a line has besides its type, box and score. y points down, to the middle of the bottom face."""

    truncation: float
    occlusion: float
    alpha: float
    height: float
    width: float
    length: float
    x: float
    y: float
    z: float
    rotation: float

    @property
    def values(self) -> tuple[float, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def footprint(self) -> RotatedBox:
        """T1: its rectangle in (x, z), whose length points along (cos ry, -sin ry)."""
        return RotatedBox((self.x, self.z, self.length, self.width, -degrees(self.rotation)))


Candidates = Mapping[Detection, mpq]  # Of one object, in file order, with their overlaps.
Hits = list[tuple[Object, Detection]]


class Selection(NamedTuple):
    """What takes part for one class, in one view and at one level."""

    candidates: Mapping[Object, Candidates]  # In file order.
    objects: Set[Object]  # Those that count. Any other among the candidates is ignored.
    detections: Set[Detection]  # Likewise.
    absorbed: Set[Detection]  # Those on a DontCare region.


class Count(NamedTuple):  # At one kept score.
    score: float
    hits: Hits
    false_positives: int


def measure_similarity(obj: Object, detection: Detection) -> mpq:
    """U5: (1 + cos) / 2 of the difference in alpha. It has twelve decimals."""
    return mpq(round((1 + cos(obj.shape.alpha - detection.shape.alpha)) / 2 * 10**12), 10**12)


@dataclass(frozen=True, eq=False, kw_only=True)
class Kitti(Rotated):
    """Objects choose here, and not detections, so of the box rules only those of overlap apply."""

    classes: tuple[str, ...]  # D1
    neighbours: Mapping[str, str]  # D1
    min_overlaps: Mapping[tuple[str, str], mpq]  # T2: by view and class.
    view: str = "2d"  # The one that overlaps are measured in.

    def __post_init__(self) -> None:
        if not isinstance(self.integration, Grid) or STEPS % self.integration.steps:
            raise InputError(
                "KITTI averages some of 41 slots. Use integration=40-point, 11-point or 41-point."
            )

    def read_type(self, name: str) -> str:
        """D1: the type that a name means, whatever its case."""
        return name.lower()

    def label_by_type(self, scene: Scene) -> Scene:
        """The scene with each thing's type as its label. D4: a DontCare region is measured as a crowd."""
        types = {label: self.read_type(name) for label, name in scene.classes.items()}
        objects = [
            replace(o, label=types[o.label], crowd=types[o.label] == "dontcare") for o in scene.objects
        ]
        detections = [replace(d, label=types[d.label]) for d in scene.detections]
        return replace(scene, objects=objects, detections=detections)

    def find_region(self, thing: Object | Detection) -> Any:
        """T1: its box in the image, its rectangle on the ground, or that rectangle from y - h to y."""
        if self.view == "2d":
            box = OverlapRules.find_region(self, thing)
            return Solid(box, OverlapRules.measure_area(self, box))
        footprint = thing.shape.footprint
        if self.view == "bev":
            return Solid(footprint, footprint.area)
        y, height = exact(thing.shape.y), exact(thing.shape.height)
        return Solid(footprint, footprint.area * height, y - height, y)

    def intersect_solids(self, a: Solid, b: Solid) -> mpq:
        """T1: the area that their bases share, times the height that they share."""
        is_upright = self.view == "2d"
        shared = (
            OverlapRules.intersect(self, a.base, b.base) if is_upright else self.intersect(a.base, b.base)
        )
        return shared * max(mpq(0), min(a.bottom, b.bottom) - max(a.top, b.top)) if shared else mpq(0)

    def measure_iou(self, a: Any, b: Any) -> mpq:
        shared = self.intersect_solids(a, b)
        return shared / (a.volume + b.volume - shared) if shared else mpq(0)

    def measure_on_crowd(self, detection: Any, crowd: Any) -> mpq:
        shared = self.intersect_solids(detection, crowd)
        return shared / detection.volume if shared else mpq(0)

    def look_at(self, view: str) -> Self:
        return replace(self, view=view)

    def measure_view(self, scene: Scene, view: str) -> Overlaps:
        """The overlaps in each frame, whatever the types."""
        return self.look_at(view).measure_by_image(scene.detections, scene.objects)

    def is_enough(self, overlap: mpq, threshold: mpq) -> bool:
        """T2: whether an overlap exceeds its class's threshold."""
        return overlap > threshold

    def meets_level(self, obj: Object, level: Level) -> bool:
        """D2: whether an object is tall enough in the image, and not too occluded or truncated."""
        is_visible = obj.shape.occlusion <= level.occlusion and obj.shape.truncation <= level.truncation
        return bool(is_visible and obj.box.height > level.height)

    def is_short(self, detection: Detection, level: Level) -> bool:
        """D3: whether a detection is ignored. At exactly the level's height it is not."""
        return detection.box.height < level.height

    def select(self, scene: Scene, overlaps: Overlaps, kind: str, view: str, level: Level) -> Selection:
        """D1: the class and its neighbour take part. D3: so does a short detection of any type."""
        takers = [obj for obj in scene.objects if obj.label in (kind, self.neighbours.get(kind))]
        candidates: dict[Object, dict[Detection, mpq]] = {obj: {} for obj in takers}
        absorbed, threshold = set(), self.min_overlaps[view, kind]
        for detection, row in overlaps.items():
            if detection.label == kind or self.is_short(detection, level):
                for obj in (obj for obj, overlap in row.items() if self.is_enough(overlap, threshold)):
                    if obj.crowd:  # D4
                        absorbed.add(detection)
                    elif obj in candidates:
                        candidates[obj][detection] = row[obj]
        objects = {obj for obj in takers if obj.label == kind and self.meets_level(obj, level)}
        detections = {d for d in scene.detections if d.label == kind and not self.is_short(d, level)}
        return Selection({obj: row for obj, row in candidates.items() if row}, objects, detections, absorbed)

    def choose_by_score(self, free: Candidates, selection: Selection) -> Detection:
        """U1: the detection with the highest score, even an ignored one. max keeps the first of equals."""
        return max(free, key=lambda detection: detection.score)

    def choose_by_overlap(self, free: Candidates, selection: Selection) -> Detection:
        """U3: the detection that overlaps most, of those that count; failing that, the first ignored one."""
        counting = [detection for detection in free if detection in selection.detections]
        return max(counting, key=lambda detection: free[detection], default=next(iter(free)))

    def run_pass(
        self, selection: Selection, choose: Callable[[Candidates, Selection], Detection], least: float | None
    ) -> tuple[Hits, Set[Detection]]:
        """U1, U3: the pairs in which both count, and all that was taken. Objects choose in file order."""
        hits, taken = [], set[Detection]()
        for obj, row in selection.candidates.items():
            free = {
                d: iou for d, iou in row.items() if d not in taken and (least is None or d.score >= least)
            }
            if free:
                taken.add(detection := choose(free, selection))
                if obj in selection.objects and detection in selection.detections:
                    hits.append((obj, detection))
        return hits, taken

    def record_scores(self, selection: Selection) -> list[float]:
        """U1: the scores of the first pass's hits, highest first."""
        hits, _ = self.run_pass(selection, self.choose_by_score, None)
        return sorted((detection.score for _, detection in hits), reverse=True)

    def keep_scores(self, scores: Sequence[float], objects: int) -> list[float]:
        """U2: the score whose recall is nearest to each step of 1/40. Rounding decides a tie."""
        kept, target = [], 0.0
        for k, score in enumerate(scores, 1):
            if k == len(scores) or (k + 1) / objects - target >= target - k / objects:
                kept.append(score)
                target += 1 / STEPS
        return kept

    def count_outcomes(self, selection: Selection) -> Iterator[Count]:
        """U3: the second pass at each kept score. D4: what a region absorbs is no false positive."""
        exposed = selection.detections - selection.absorbed
        for score in self.keep_scores(self.record_scores(selection), len(selection.objects)):
            hits, taken = self.run_pass(selection, self.choose_by_overlap, score)
            yield Count(score, hits, sum(d.score >= score and d not in taken for d in exposed))

    def raise_slots(self, values: Sequence[mpq | None]) -> list[mpq | None]:
        """U4: each value raised to the highest after it. One that is 0/0 stays undefined."""
        return [v if v is None else max(filter(None, values[k:]), default=v) for k, v in enumerate(values)]

    def average_slots(self, counts: Sequence[Count], credit: Callable[[Hits], int | mpq]) -> mpq | None:
        """U4: the precisions fill the slots in order, and not by recall. The mean counts empty ones as 0."""
        grid = cast(Grid, self.integration)
        totals = [(credit(count.hits), len(count.hits) + count.false_positives) for count in counts]
        slots = self.raise_slots([mpq(part) / whole if whole else None for part, whole in totals])
        filled = [value for k, value in enumerate(slots[:: STEPS // grid.steps]) if k in grid.points]
        return None if None in filled else sum(filter(None, filled), mpq(0)) / len(grid.points)

    def has_angles(self, scene: Scene) -> bool:
        """U5: whether orientation is scored. One detection without alpha turns it off."""
        return bool(scene.detections) and all(d.shape.alpha != NO_ANGLE for d in scene.detections)

    def is_scored(self, scene: Scene, kind: str, view: str) -> bool:
        """U6: whether some detection of the class has the fields that the view needs."""

        def has_fields(detection: Detection) -> bool:
            c = detection.shape
            on_ground = NOWHERE not in (c.x, c.z) and c.width > 0 and c.length > 0
            in_space = on_ground and c.y != NOWHERE and c.height > 0
            return bool({"2d": detection.box.x >= 0, "bev": on_ground, "3d": in_space}[view])

        return any(has_fields(detection) for detection in scene.detections if detection.label == kind)

    def list_selections(self, scene: Scene) -> Iterator[tuple[str, str, str, Selection]]:
        """The class, view, level and selection behind each figure, of a scene that is labelled by type."""
        needed = {name.replace("aos", "2d") for name in self.figures}
        for view in VIEWS:
            levels = [level for level in LEVELS if f"{view}_{level}" in needed]
            kinds = [kind for kind in self.classes if levels and self.is_scored(scene, kind, view)]
            overlaps = self.measure_view(scene, view) if kinds else {}
            for kind, level in product(kinds, levels):
                yield kind, view, level, self.select(scene, overlaps, kind, view, LEVELS[level])

    def evaluate(self, scene: Scene, score_threshold: float) -> tuple[Figures, dict[Id, Figures]]:
        """U6: the figures as means over the classes that are scored; and each class's own."""
        typed = self.label_by_type(scene)
        rows: dict[str, Figures] = {kind: dict.fromkeys(self.figures) for kind in self.classes}
        for kind, view, level, selection in self.list_selections(typed):
            counts = list(self.count_outcomes(selection))
            rows[kind][f"{view}_{level}"] = self.average_slots(counts, len)
            if view == "2d" and f"aos_{level}" in self.figures and self.has_angles(typed):
                rows[kind][f"aos_{level}"] = self.average_slots(
                    counts, lambda hits: sum(measure_similarity(*hit) for hit in hits)
                )
        means = {name: mean(row[name] for row in rows.values()) for name in self.figures}
        labels = {name.lower(): label for label, name in reversed(list(scene.classes.items()))}
        return means, {labels[kind]: row for kind, row in rows.items() if kind in labels}


KITTI = replace(
    Kitti(
        **vars(replace(VOC2010, integration=Grid(range(1, STEPS + 1), STEPS))),
        classes=CLASSES,
        neighbours={"car": "van", "pedestrian": "person_sitting"},
        min_overlaps={(v, c): mpq(7, 10) if c == "car" else mpq(1, 2) for v, c in product(VIEWS, CLASSES)},
    ),
    geometry="cuboids",
    pixel_offset=0,
    knows_crowds=True,
    figures={
        f"{view}_{level}": Figure("AOS" if view == "aos" else "AP")
        for view, level in product(("2d", "aos", "bev", "3d"), LEVELS)
    },
    unspecified=(),
)
