"""vernier's replacement for COCOeval, which takes the objects that pycocotools loads."""

from functools import partial

from coco_api import run_cocoeval
from pycocotools.coco import COCO
from vernier import COCOeval

evaluate = partial(run_cocoeval, COCO, COCOeval)
