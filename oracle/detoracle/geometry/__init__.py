"""A record for each kind of shape. Its rules are in reference/beyond/, and all else about it is here."""

from detoracle.reference.evaluate import Protocol

from .boxes import Geometry
from .cuboids import Cuboids
from .federated import Federated
from .label_maps import LabelMaps
from .masks import Masks
from .poses import Poses
from .rotated import RotatedBoxes

GEOMETRIES = {
    each.name: each
    for each in (Geometry(), Federated(), Masks(), Poses(), LabelMaps(), RotatedBoxes(), Cuboids())
}
# Those whose shapes a case file's row can hold, by the type of the shape.
BY_SHAPE = {each.shape: each for each in GEOMETRIES.values() if each.row_key}


def find_geometry(protocol: Protocol) -> Geometry:
    return GEOMETRIES[protocol.geometry]


def find_shape_geometry(shape: object) -> Geometry:
    """The geometry that has such shapes. Without one, it is that of boxes."""
    return BY_SHAPE.get(type(shape)) or GEOMETRIES["boxes"]
