"""From a scene of boxes to one with coverage, masks or poses, drawn from the `Random` that it is given."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from detoracle.formats.case_shapes import drawn_runs
from detoracle.formats.problem import scene_of, slot
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.beyond.keypoints import Pose
from detoracle.reference.beyond.masks import Mask, fill_box
from detoracle.reference.boxes import Box
from detoracle.reference.evaluate import Protocol
from detoracle.reference.scene import Detection, Object, Scene

FEW = 60  # Boxes. A larger scene is about counts, and its boxes stand for their shapes.
PATTERNS = [("#",), ("#.", "##"), ("###", "#.#", "###"), ("#.#", "###"), ("#.", ".#"), (".#.", "###", ".#.")]


def with_coverage(scene: Scene, protocol: Protocol, rng: Random) -> Scene:
    present = {(o.image, o.label) for o in scene.objects}
    absent = {(d.image, d.label) for d in scene.detections} - present
    negative = frozenset(cell for cell in sorted(absent) if rng.random() < 0.5)
    partial = frozenset(cell for cell in sorted(present) if rng.random() < 0.25)
    return replace(scene, coverage=Coverage(negative, partial, {c: rng.choice("rcf") for c in scene.classes}))


def patterned(box: Box, pattern: tuple[str, ...]) -> Mask:
    """The pattern, stretched over the box."""
    x, y, width, height = map(int, fill_box(box).bounds)
    spans = list(drawn_runs(pattern, 0, 0, 1))
    across, down = len(pattern[0]), len(pattern)
    runs = (
        (x + k, y + top * height // down, y + bottom * height // down)
        for column, top, bottom in spans
        for k in range(column * width // across, (column + 1) * width // across)
    )
    return Mask.of(run for run in runs if run[1] < run[2])


def with_masks(scene: Scene, protocol: Protocol, rng: Random) -> Scene:
    """Most shapes in a scene are alike, so that they match. Half the scenes have results without boxes."""
    usual, boxed = rng.choice(PATTERNS), rng.random() < 0.5

    def masked(thing: Any) -> Any:
        box = fill_box(thing.box).bounds
        mask = patterned(box, usual if rng.random() < 0.75 else rng.choice(PATTERNS))
        if isinstance(thing, Object):
            return replace(
                thing, box=mask.bounds, shape=mask, area=mask.area if thing.area is None else thing.area
            )
        return replace(thing, box=box, shape=mask, area=None if boxed else mask.area)

    return replace(scene, objects=[*map(masked, scene.objects)], detections=[*map(masked, scene.detections)])


def with_poses(scene: Scene, protocol: Protocol, rng: Random) -> Scene:
    """One figure, stretched over each box. Some objects are partly labelled, and some not at all."""
    figure = [(rng.randint(0, 8) / 8, rng.randint(0, 8) / 8) for _ in getattr(protocol, "sigmas", ())]
    boxed = rng.random() < 0.4

    def posed(thing: Any) -> Any:
        x, y, width, height = map(float, thing.box)
        wanted = isinstance(thing, Object)
        kinds = rng.choice([(2,), (2,), (0, 1, 2), (0, 1, 2), (0, 0, 0, 0, 1, 2), (0,)]) if wanted else (0, 1)
        seen = tuple(rng.choice(kinds) for _ in figure)
        shake = 0 if wanted else rng.choice((0, 1, 2, 4))
        points = [
            (
                x + width * (a + rng.randint(-shake, shake) / 32),
                y + height * (b + rng.randint(-shake, shake) / 32),
            )
            if visibility or not wanted
            else (0.0, 0.0)
            for (a, b), visibility in zip(figure, seen, strict=True)
        ]
        pose = Pose(tuple(p[0] for p in points), tuple(p[1] for p in points), seen)
        return replace(thing, shape=pose, area=thing.area if wanted or boxed else pose.area)

    return replace(scene, objects=[*map(posed, scene.objects)], detections=[*map(posed, scene.detections)])


ADORNMENTS: dict[str, Callable[[Scene, Protocol, Random], Scene]] = {
    "federated": with_coverage,
    "masks": with_masks,
    "poses": with_poses,
}


def adorned(scene: Scene, protocol: Protocol, rng: Random) -> Scene:
    adorn = ADORNMENTS.get(protocol.geometry)
    return (
        adorn(scene, protocol, rng) if adorn and len(scene.objects) + len(scene.detections) <= FEW else scene
    )


def at_the_cap(cap: int, classes: int) -> Scene:
    """Hits just inside a cap, and just past it."""
    detections = [Detection(1, 1 + k % classes, slot(k), 1 - (k + 1) / 1024) for k in range(cap + 2)]
    return scene_of([Object(1, d.label, d.box) for d in detections[-4:]], detections)
