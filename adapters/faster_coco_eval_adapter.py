"""faster-coco-eval, a port of pycocotools to C++."""

from functools import partial

from coco_api import run_cocoeval
from faster_coco_eval import COCO, COCOeval_faster

evaluate = partial(run_cocoeval, COCO, COCOeval_faster)
