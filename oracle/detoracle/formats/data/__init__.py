"""Users' ground truth and detections, in the formats that they have.

Each format's reader yields a `BoxSet`. `join_sides` then matches the images and classes of the two sides.
"""

from detoracle.formats.data.load import read_data
from detoracle.formats.data.reading import DataOptions, Loaded

__all__ = ["DataOptions", "Loaded", "read_data"]
