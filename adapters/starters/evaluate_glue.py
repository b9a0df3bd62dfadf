"""Glue between detoracle and your evaluator. Replace the body with a call to your own code.

Ask for inputs by parameter name; `detoracle list inputs` shows them all. For instance:

    def evaluate(gt_boxes, gt_labels, dt_boxes, dt_labels, dt_scores, iou_threshold): ...

gives one numpy array an image, with boxes as x1, y1, x2, y2 and labels from 0. Return a number (AP),
COCO's twelve figures in order, or a dict such as {"AP": 0.41, "AP50": 0.63}.
"""

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval


def evaluate(gt_file, dt_file):
    truth = COCO(gt_file)
    run = COCOeval(truth, truth.loadRes(dt_file), "bbox")
    run.evaluate()
    run.accumulate()
    run.summarize()
    return run.stats
