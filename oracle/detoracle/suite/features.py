"""What is special about an input: the features that `--without` leaves out, and the hazards."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from pathlib import PurePosixPath
from typing import NamedTuple

from detoracle.departures.variant import Variant
from detoracle.errors import refuse_unknown
from detoracle.formats.extras import EXTRAS
from detoracle.geometry import GEOMETRIES
from detoracle.geometry.boxes import Geometry
from detoracle.geometry.rotated_layouts import (
    is_anticlockwise,
    is_concave,
    is_rectangle,
    list_lines,
    list_sides,
)
from detoracle.grouping import group_by
from detoracle.problem import HALF_EPSILONS, Problem, has_empty_box, list_things
from detoracle.reference.beyond.rotated import RotatedBox
from detoracle.reference.evaluate import Protocol
from detoracle.reference.matching import IGNORED
from detoracle.reference.scene import Detection, Number, Object, Scene
from detoracle.tasks import TASKS, find_task
from detoracle.tasks.trace import trace_scene


class Feature(NamedTuple):
    means: str
    occurs: Callable[[Problem], bool]


def make_feature(means: str, occurs: Callable[[Scene], bool]) -> Feature:
    return Feature(means, lambda problem: occurs(problem.scene))


def leaves_image(thing: Object | Detection, scene: Scene) -> bool:
    (x, y, width, height), image = thing.box, scene.images[thing.image]
    return (
        x < 0 or y < 0 or x + width > (image.width or x + width) or y + height > (image.height or y + height)
    )


def has_repeats(values: Sequence[Hashable]) -> bool:
    return len(set(values)) < len(values)


def has_ties(scene: Scene) -> bool:
    return has_repeats([detection.score for detection in scene.detections])


def make_lack_test(key: str, listed: str) -> Callable[[Problem], bool]:
    def lacks(problem: Problem) -> bool:
        scene = problem.scene
        sides = [scene.objects, scene.detections] if TASKS[problem.task].has_objects else [scene.detections]
        return any(len({getattr(t, key) for t in side}) < len(getattr(scene, listed)) for side in sides)

    return lacks


def has_rotated_box(scene: Scene, test: Callable[[RotatedBox], bool]) -> bool:
    return any(isinstance(thing.shape, RotatedBox) and test(thing.shape) for thing in list_things(scene))


def list_numbers(thing: Object | Detection) -> Sequence[Number]:
    return thing.shape.values if isinstance(thing.shape, RotatedBox) else thing.box


def has_common_lines(scene: Scene) -> bool:
    rotated = [thing for thing in list_things(scene) if isinstance(thing.shape, RotatedBox)]
    return has_repeats([(thing.image, line) for thing in rotated for line in list_lines(thing.shape)])


FEATURES = {
    "crowd": make_feature("crowd regions", lambda s: any(o.crowd for o in s.objects)),
    "difficult": make_feature("difficult objects", lambda s: any(o.difficult for o in s.objects)),
    "ignore": make_feature("annotations with an `ignore` key", lambda s: any(o.ignore for o in s.objects)),
    "area": make_feature(
        "an `area` that is not the box's",
        lambda s: any(o.area not in (None, o.box.area) for o in s.objects),
    ),
    "ties": make_feature("tied scores", has_ties),
    "raw-scores": make_feature(
        "scores outside 0 to 1", lambda s: any(not 0 <= d.score <= 1 for d in s.detections)
    ),
    "fractions": make_feature(
        "coordinates that are not whole",
        lambda s: any(v % 1 for t in list_things(s) for v in list_numbers(t)),
    ),
    "outside": make_feature(
        "boxes that leave their image", lambda s: any(leaves_image(t, s) for t in list_things(s))
    ),
    "empty-boxes": make_feature("boxes without area", has_empty_box),
    "huge": make_feature(
        "coordinates or areas beyond 30,000 pixels a side",
        lambda s: any(
            max(map(abs, map(float, t.box))) > 30_000 or (t.area or 0) > 9e8 for t in list_things(s)
        ),
    ),
    "cap": make_feature(
        "more than 100 detections in an image",
        lambda s: max(Counter(d.image for d in s.detections).values(), default=0) > 100,
    ),
    "same-names": make_feature(
        "classes with one name, or image files that differ only in folder or extension",
        lambda s: (
            has_repeats([*s.classes.values()])
            or has_repeats([PurePosixPath(i.name).stem for i in s.images.values() if i.name])
        ),
    ),
    "odd-names": make_feature(
        "a class whose name is a number, or one that code may single out, such as `background`",
        lambda s: any(name.isdigit() or name == "background" for name in s.classes.values()),
    ),
    "quadrilaterals": make_feature(
        "rotated boxes that are not rectangles",
        lambda s: has_rotated_box(s, lambda box: not is_rectangle(box)),
    ),
    "common-lines": make_feature("edges of two rotated boxes on one line", has_common_lines),
    "anticlockwise": make_feature(
        "corners that run anticlockwise on screen", lambda s: has_rotated_box(s, is_anticlockwise)
    ),
    "extra-keys": Feature(
        "keys that the protocol does not read, such as `segmentation`", lambda p: bool(p.extras)
    ),
    "empty-images": Feature(
        "an image without objects, or without detections", make_lack_test("image", "images")
    ),
    "empty-classes": Feature(
        "a class without objects, or without detections", make_lack_test("label", "classes")
    ),
}


def has_tied_overlaps(scene: Scene, protocol: Protocol) -> bool:
    cell = attrgetter("image", "label")
    objects = group_by(scene.objects, cell)
    tables = (
        protocol.measure_overlaps(found, objects[at])
        for at, found in group_by(scene.detections, cell).items()
        if len(objects[at]) > 1
    )
    rows = (
        [v for v in row.values() if v >= protocol.iou_thresholds[0]]
        for table in tables
        for row in table.values()
    )
    return any(map(has_repeats, rows))


def round_scores(scene: Scene, variant: Variant) -> Scene:
    """The scene with its scores as the variant rounds them, which can make ties."""
    return Variant("coco").set({"scores": variant.value("scores")}).protocol.prepare(scene)


def has_unordered_tie(scene: Scene, variant: Variant) -> bool:
    """Whether it has a tie that the variant puts in no known order."""
    scores, overlaps = ((name, "any") in variant.settings for name in ("score_tie", "iou_tie"))
    return (scores and has_ties(round_scores(scene, variant))) or (
        overlaps and has_tied_overlaps(scene, variant.protocol)
    )


def parse_features(names: Iterable[str]) -> tuple[str, ...]:
    chosen = [
        name.strip().lower()
        for text in ([names] if isinstance(names, str) else names)
        for name in text.split(",")
    ]
    for name in chosen:
        if name not in FEATURES:
            raise refuse_unknown("feature", name, FEATURES)
    return tuple(name for name in FEATURES if name in chosen)


def has_any(problem: Problem, features: Iterable[str]) -> bool:
    return any(FEATURES[name].occurs(problem) for name in features)


def has_odd_ids(scene: Scene) -> bool:
    ids = [index if obj.id is None else obj.id for index, obj in enumerate(scene.objects, 1)]
    return 0 in ids or has_repeats(ids)


def has_ignored_class(scene: Scene, variant: Variant) -> bool:
    if "H5" not in variant.protocol.hazards or not any(obj.difficult for obj in scene.objects):
        return False
    return any(
        c.objects and set(c.outcomes) == {IGNORED}
        for c in trace_scene(scene, variant.protocol).curves.values()
    )


def is_extreme(thing: Object | Detection, geometry: Geometry) -> bool:
    """H9: whether it lies beyond 2^20 pixels, has too short a side, or has an area past 1e10."""
    x, y, width, height = thing.box
    sides = list_sides(thing.shape) if isinstance(thing.shape, RotatedBox) else (width, height)
    return (
        max(-x, -y, x + width, y + height) > 2**20
        or (min(sides) < geometry.least_side and any(0 < side < geometry.least_side for side in sides))
        or max(width * height, thing.area or 0) > 1e10
    )


def list_hazards(problem: Problem, variant: Variant) -> list[str]:
    """The hazard rules of the spec that this input falls under."""
    scene, task = problem.scene, find_task(problem.task, variant.protocol)
    if not task.has_hazards:
        return []
    present = {
        "H1": has_odd_ids(scene),
        "H2": not scene.detections,
        "H3": bool(problem.omit),
        "H4": problem.dtype not in (None, "float64", "float32", *HALF_EPSILONS),
        "H5": has_ignored_class(scene, variant),
        **dict.fromkeys(task.list_hazards(problem), True),
        **{hazard: True for name in sorted(problem.extras) if (hazard := EXTRAS[name].hazard)},
        "H9": any(is_extreme(thing, GEOMETRIES[problem.geometry]) for thing in list_things(scene)),
        "H10": has_rotated_box(scene, is_concave),
    }
    return [rule for rule, occurs in present.items() if occurs]
