"""The protocols beyond COCO's and VOC's boxes. Each overrides only the rules in which it differs."""

from ..evaluate import Protocol
from ..protocols import COCO, VOC2007, VOC2010
from .federated import LVIS, OPEN_IMAGES
from .keypoints import COCO_KEYPOINTS
from .label_maps import MEAN_IOU
from .masks import COCO_SEGM

PROTOCOLS: dict[str, Protocol] = {
    "coco": COCO,
    "voc2007": VOC2007,
    "voc2010": VOC2010,
    "coco-segm": COCO_SEGM,
    "coco-keypoints": COCO_KEYPOINTS,
    "lvis": LVIS,
    "openimages": OPEN_IMAGES,
    "miou": MEAN_IOU,
}
