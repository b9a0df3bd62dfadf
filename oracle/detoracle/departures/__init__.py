"""Every other way to decide a rule: the settings of `--set`, one file for each stage of the oracle.

They apply in the order of SETTINGS, so a later one wraps an earlier one. The first named value of a setting
is its absence, unless the protocol's own fields say otherwise.
"""

from . import (
    boxes,
    curves,
    federated,
    integration,
    kitti,
    label_maps,
    loops,
    matching,
    mean,
    overlap,
    ranking,
    rotated,
    selection,
    shapes,
    sizes,
    variants,
)
from .setting import Setting

STAGES = (shapes, boxes, overlap, federated, selection, ranking, matching, sizes, integration, curves, mean)
SETTINGS: dict[str, Setting] = {
    setting.name: setting
    for stage in (rotated, *STAGES, loops, variants, label_maps, kitti)
    for setting in stage.SETTINGS
}
