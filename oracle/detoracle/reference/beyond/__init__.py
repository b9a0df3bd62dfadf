"""The protocols beyond COCO's and VOC's boxes. Each overrides only the rules in which it differs."""

from dataclasses import replace

from ..evaluate import Protocol
from ..protocols import COCO, VOC2007, VOC2010
from .federated import LVIS, OPEN_IMAGES
from .keypoints import COCO_KEYPOINTS, Keypoints
from .kitti import KITTI
from .label_maps import MEAN_IOU
from .masks import COCO_SEGM, Masks
from .rotated import DOTA, Rotated

PROTOCOLS: dict[str, Protocol] = {
    "coco": COCO,
    "voc2007": VOC2007,
    "voc2010": VOC2010,
    "coco-segm": COCO_SEGM,
    "coco-keypoints": COCO_KEYPOINTS,
    "lvis": LVIS,
    "openimages": OPEN_IMAGES,
    "miou": MEAN_IOU,
    "dota": DOTA,
    "kitti": KITTI,
}

# COCO's and VOC's rules hold on any shape. By the ending of such a protocol's name, its rules and geometry.
SHAPES = {"segm": (Masks, "masks"), "keypoints": (Keypoints, "poses"), "rotated": (Rotated, "rotated")}
ALL_PROTOCOLS: dict[str, Protocol] = PROTOCOLS | {
    f"{name}-{ending}": replace(rules(**vars(PROTOCOLS[name])), geometry=geometry, pixel_offset=0)
    for name in ("coco", "voc2007", "voc2010")
    for ending, (rules, geometry) in SHAPES.items()
    if f"{name}-{ending}" not in PROTOCOLS
}
