"""A record for each kind of shape. Its rules are in reference/beyond/, and all else about it is here."""

from detoracle.reference.evaluate import Protocol

from .boxes import Geometry
from .federated import Federated
from .label_maps import LabelMaps
from .masks import Masks
from .poses import Poses

GEOMETRIES = {each.name: each for each in (Geometry(), Federated(), Masks(), Poses(), LabelMaps())}
# Those whose shapes a case file's row can hold, by the type of the shape.
BY_SHAPE = {each.shape: each for each in GEOMETRIES.values() if each.row_key}


def find_geometry(protocol: Protocol) -> Geometry:
    return GEOMETRIES[protocol.geometry]
