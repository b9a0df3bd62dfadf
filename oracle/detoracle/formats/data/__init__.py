"""Users' ground truth and detections, in the formats that they have."""

from typing import Any

from detoracle.formats.data.coco import read_coco
from detoracle.formats.data.options import DataOptions, Loaded

__all__ = ["DataOptions", "Loaded", "read_data"]


def read_data(gt: Any, dt: Any, options: DataOptions = DataOptions()) -> Loaded:  # noqa: B008
    """Each side is a Path, or a COCO document in memory."""
    return Loaded(*read_coco(gt, dt))
