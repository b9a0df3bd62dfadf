"""Label maps, which a scene holds as patches that are painted over its first class."""

from collections.abc import Set
from dataclasses import replace
from typing import Any

from detoracle.problem import Problem, Skipped
from detoracle.reference.beyond.label_maps import paint_maps
from detoracle.reference.beyond.masks import Mask
from detoracle.reference.scene import Scene

from .boxes import Geometry
from .masks import OFF_THE_PIXELS, SMALL_SIDE, is_on_pixels

IGNORE_LABEL = 255
MOST_PIXELS = 400_000  # In all the label maps of one case.
MOST_IMAGES, LONGEST_SIDE = 3, 16  # That a report prints.
MAPS, BESIDE_MAPS = {"gt_maps", "dt_maps"}, {"num_classes", "class_names", "image_sizes", "ignore_label"}


class LabelMaps(Geometry):
    name = "maps"
    shape = Mask
    is_plain = False
    has_instances = False
    pack_formats = ("yaml", "json")
    plain_inputs = ("gt_maps", "dt_maps", "num_classes")
    own_inputs = MAPS
    own_protocol = "miou"
    wanted_inputs = "gt_maps and dt_maps, and for no boxes"

    def takes_inputs(self, names: Set[str]) -> bool:
        return MAPS <= names <= MAPS | BESIDE_MAPS

    def fit_problem(self, problem: Problem, protocol: Any, own: bool) -> Problem | Skipped:
        scene = problem.scene
        pixels = sum((image.width or 0) * (image.height or 0) for image in scene.images.values())
        if not (0 < pixels <= MOST_PIXELS and len(scene.classes) < IGNORE_LABEL):
            return Skipped("too many pixels or classes for label maps")
        return replace(problem, score_threshold=None) if is_on_pixels(scene, SMALL_SIDE) else OFF_THE_PIXELS

    def describe_scene(self, scene: Scene) -> list[str]:
        """The true map beside the predicted one, in labels from 0, with a dot for the ignore label."""
        signs = dict([(None, "."), *((label, str(k)) for k, label in enumerate(sorted(scene.classes)))])
        lines = [f"classes: {len(scene.classes)}"]
        for key, pair in [*paint_maps(scene).items()][:MOST_IMAGES]:
            width, height = len(pair[0]), len(pair[0][0])
            is_small = max(width, height) <= LONGEST_SIDE
            lines.append(f"image {key}, {width} x {height}" + (", true | predicted:" if is_small else ""))
            for y in range(height) if is_small else ():
                lines.append("  " + " | ".join(" ".join(signs[column[y]] for column in m) for m in pair))
        if len(scene.images) > MOST_IMAGES:
            lines.append(f"... ({len(scene.images):,} images in all)")
        return lines
