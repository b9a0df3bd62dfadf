"""The scenes of the geometries that cannot take those of boxes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from detoracle.geometry import find_geometry
from detoracle.geometry.cuboids import Cuboids
from detoracle.geometry.label_maps import LabelMaps
from detoracle.reference.evaluate import Protocol
from detoracle.reference.scene import Scene
from detoracle.suite.scenes.kitti import LARGE_KITTI, SMALL_KITTI, draw_traffic, pad_case
from detoracle.suite.scenes.maps import LARGE_MAPS, SMALL_MAPS, draw_patches
from detoracle.suite.scenes.parts import Builder


class OwnScenes(NamedTuple):
    small: Sequence[Builder]
    large: Mapping[str, Builder]
    typical: Builder  # To put a cost on a finding.
    vary_case: Callable[[Scene], Sequence[Scene]] = lambda scene: []  # More scenes, from a small golden case.


OWN_SCENES: dict[type, OwnScenes] = {
    LabelMaps: OwnScenes(SMALL_MAPS, LARGE_MAPS, partial(draw_patches, images=40, classes=8)),
    Cuboids: OwnScenes(SMALL_KITTI, LARGE_KITTI, partial(draw_traffic, frames=300), pad_case),
}


def find_own_scenes(protocol: Protocol) -> OwnScenes | None:
    return OWN_SCENES.get(type(find_geometry(protocol)))
