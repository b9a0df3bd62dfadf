"""Keypoints."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from detoracle.errors import InputError
from detoracle.problem import FARTHEST, Problem, Thing, simplify_number
from detoracle.reference.beyond.keypoints import Pose, find_pose
from detoracle.reference.scene import Box, Object, Scene

from .boxes import InDocuments, Picture
from .masks import size_alike

VISIBILITIES = [(2,), (2,), (0, 1, 2), (0, 1, 2), (0, 0, 0, 0, 1, 2), (0,)]  # An object draws from one.


class Poses(InDocuments):
    name = "poses"
    shape = Pose
    row_key = "keypoints"
    iou_type = "keypoints"
    overlap_name = "OKS"
    overlap_note = "OKS takes the place of IoU (K1)."
    is_costly = True

    def fit_problem(self, problem: Problem, protocol: Any, own: bool) -> Problem:
        scene, count = problem.scene, len(protocol.sigmas)
        return problem.with_scene(
            objects=[replace(obj, shape=find_pose(obj, count)) for obj in scene.objects],
            detections=size_alike([replace(d, shape=find_pose(d, count)) for d in scene.detections]),
        )

    def invent_shapes(self, scene: Scene, protocol: Any, rng: Random) -> Scene:
        """One skeleton, stretched over each box. Some objects are partly labelled, and some not at all."""
        skeleton = [(rng.randint(0, 8) / 8, rng.randint(0, 8) / 8) for _ in protocol.sigmas]
        keeps_boxes = rng.random() < 0.4

        def add_pose(thing: Any) -> Any:
            x, y, width, height = map(float, thing.box)
            is_object = isinstance(thing, Object)
            kinds = rng.choice(VISIBILITIES) if is_object else (0, 1)
            visibilities = tuple(rng.choice(kinds) for _ in skeleton)
            noise = 0 if is_object else rng.choice((0, 1, 2, 4))
            xs, ys = [0.0] * len(skeleton), [0.0] * len(skeleton)
            for k, (across, down) in enumerate(skeleton):
                if visibilities[k] or not is_object:
                    xs[k] = x + width * (across + rng.randint(-noise, noise) / 32)
                    ys[k] = y + height * (down + rng.randint(-noise, noise) / 32)
            pose = Pose(tuple(xs), tuple(ys), visibilities)
            return replace(thing, shape=pose, area=thing.area if is_object or keeps_boxes else pose.area)

        objects = [*map(add_pose, scene.objects)]
        return replace(scene, objects=objects, detections=[*map(add_pose, scene.detections)])

    def is_exact(self, things: Iterable[Thing]) -> bool:
        return False

    def move_thing(self, thing: Thing, change: Callable[[Box], Box]) -> Thing:
        xs, ys, visibilities = thing.shape
        points = [change(Box(x, y, 0, 0)) for x, y in zip(xs, ys, strict=True)]
        pose = Pose(tuple(float(p.x) for p in points), tuple(float(p.y) for p in points), visibilities)
        return replace(thing, box=change(thing.box), shape=pose)

    def find_measured(self, obj: Object) -> Hashable:
        return obj.box, obj.shape, obj.area

    def list_sigmas(self, protocol: Any) -> list[float]:
        return list(protocol.sigmas)

    def count_parts(self, row: Any) -> int:
        return len(row.keypoints)

    def read_shapes(self, row: Any, moves: Iterable[tuple[float, float]]) -> Iterator[Pose]:
        visibilities = tuple(float(point[2]) if point[2:] else 2 for point in row.keypoints)
        for move in moves:
            xs, ys = (tuple(point[axis] + by for point in row.keypoints) for axis, by in enumerate(move))
            if not set(visibilities) <= {0, 1, 2} or max(map(abs, xs + ys)) > FARTHEST:
                raise InputError("a keypoint is too far out, or its visibility is not 0, 1 or 2.")
            yield Pose(xs, ys, visibilities)

    def write_row(self, thing: Thing, keeps_box: bool) -> dict[str, Any]:
        if keeps_box and thing.shape == find_pose(Object(0, 0, thing.box), len(thing.shape.xs)):
            return {}
        points = [[*map(simplify_number, point)] for point in zip(*thing.shape, strict=True)]
        while len(points) > 1 and points[-1] == [*points[0][:2], 0]:  # What the reader fills up with.
            points.pop()
        return {"keypoints": [point[:2] if point[2] == 2 else point for point in points]}

    def write_coco(self, thing: Thing, scene: Scene) -> dict[str, Any]:
        points = [simplify_number(value) for point in zip(*thing.shape, strict=True) for value in point]
        labelled = {"num_keypoints": sum(map(bool, thing.shape.visibilities))}
        return {"keypoints": points} | (labelled if isinstance(thing, Object) else {})

    def draw_shape(self, shape: Any, is_object: bool) -> Picture:
        """Its keypoints, without those of an object that are not labelled."""
        points = zip(*shape, strict=True)
        return Picture([], [Box(x, y, 0, 0) for x, y, labelled in points if labelled or not is_object])
