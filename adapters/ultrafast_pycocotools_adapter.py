"""ultrafast-pycocotools, a port of pycocotools to Rust."""

from functools import partial

from coco_api import run_cocoeval
from ultrafast_pycocotools import COCO, COCOeval

evaluate = partial(run_cocoeval, COCO, COCOeval)
