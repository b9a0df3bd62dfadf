"""pycocotools, COCO's official evaluator."""

from functools import partial

from coco_api import run_cocoeval
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

evaluate = partial(run_cocoeval, COCO, COCOeval)
