"""What the benchmark runs besides the command line: peers, Python's interface, and targets to check.

Usage: python benchmarks/programs.py FUNCTION [ARGUMENT...]. Each function imports only what it needs.
"""

import json
import sys
import time
from importlib import import_module
from itertools import pairwise
from pathlib import Path

# Peers

COCO_APIS = {
    "pycocotools": ("pycocotools.coco", "pycocotools.cocoeval", "COCOeval"),
    "faster-coco-eval": ("faster_coco_eval", "faster_coco_eval", "COCOeval_faster"),
    "hotcoco": ("hotcoco", "hotcoco", "COCOeval"),
}


def score(library, gt, dt, kind="bbox", thresholds=None):
    loading, scoring, name = COCO_APIS[library]
    truth = import_module(loading).COCO(gt)
    run = getattr(import_module(scoring), name)(truth, truth.loadRes(dt), kind)
    if thresholds:
        params = run.params
        params.iouThrs = import_module("numpy").arange(1, int(thresholds) + 1) / int(thresholds)
        run.params = params
    run.evaluate()
    run.accumulate()
    run.summarize()


def boxes_and_scores(dt):
    import numpy as np

    rows = json.loads(Path(dt).read_text())
    boxes = np.array([row["bbox"] for row in rows])
    boxes[:, 2:] += boxes[:, :2]
    return boxes, np.array([row["score"] for row in rows])


def plain_iou(a, b):
    (ax1, ay1, ax2, ay2), (bx1, by1, bx2, by2) = a, b
    shared = max(0, min(ax2, bx2) - max(ax1, bx1)) * max(0, min(ay2, by2) - max(ay1, by1))
    return shared / ((ax2 - ax1) * (ay2 - ay1) + (bx2 - bx1) * (by2 - by1) - shared)


def python_ious(dt, iou=plain_iou):
    boxes = boxes_and_scores(dt)[0].tolist()
    for a, b in pairwise(boxes):
        iou(a, b)


def numpy_nms(dt, kind="hard"):
    import numpy as np

    boxes, scores = boxes_and_scores(dt)
    x1, y1, x2, y2 = boxes.T.copy()
    areas, waiting = (x2 - x1) * (y2 - y1), np.argsort(-scores, kind="stable")
    while len(waiting):
        place = 0 if kind == "hard" else scores[waiting].argmax()
        best, waiting = waiting[place], np.delete(waiting, place)
        width = np.minimum(x2[best], x2[waiting]) - np.maximum(x1[best], x1[waiting])
        height = np.minimum(y2[best], y2[waiting]) - np.maximum(y1[best], y1[waiting])
        shared = width.clip(0) * height.clip(0)
        ious = shared / (areas[best] + areas[waiting] - shared)
        if kind == "hard":
            waiting = waiting[ious <= 0.5]
        else:
            scores[waiting] *= np.exp(-(ious**2) / 0.5)


def shapely_dota(labels, results):
    """DOTA's matching as it is usually written: numpy finds the near objects, and shapely measures them."""
    import numpy as np
    from shapely import Polygon

    cells, aps = {}, []
    for path in Path(labels).iterdir():
        for *corners, name, flag in map(str.split, path.read_text().splitlines()[1:]):
            points = np.array(corners, dtype=float).reshape(4, 2)
            cells.setdefault((path.stem, name), []).append((Polygon(points), flag != "0"))
    hulls = {cell: np.array([polygon.bounds for polygon, _ in rows]).T for cell, rows in cells.items()}
    for path in Path(results).iterdir():
        name, hits, taken = path.stem.removeprefix("Task1_"), [], set()
        for image, _, *corners in sorted(
            map(str.split, path.read_text().splitlines()), key=lambda r: -float(r[1])
        ):
            best, overlap, cell = None, 0.5, (image, name)
            if cell in cells:
                points, (left, top, right, bottom) = np.array(corners, dtype=float).reshape(4, 2), hulls[cell]
                (x1, y1), (x2, y2) = points.min(0), points.max(0)
                near = np.flatnonzero((left < x2) & (x1 < right) & (top < y2) & (y1 < bottom))
                found = Polygon(points) if len(near) else None
                for k in near:
                    shared = found.intersection(other := cells[cell][k][0]).area
                    if (iou := shared / (found.area + other.area - shared)) > overlap:
                        best, overlap = k, iou
            if best is None or not cells[cell][best][1]:
                hits.append(best is not None and (image, best) not in taken)
                taken.add((image, best))
        count = sum(not flag for cell, rows in cells.items() if cell[1] == name for _, flag in rows)
        recalls, precisions = np.cumsum(hits) / max(count, 1), np.cumsum(hits) / np.arange(1, len(hits) + 1)
        aps.append(np.mean([precisions[recalls >= point].max(initial=0) for point in np.arange(0, 1.1, 0.1)]))
    print(np.mean(aps))


def numpy_miou(gt_maps, dt_maps):
    import numpy as np

    pairs = (256 * a.astype(int) + b for a, b in zip(gt_maps, dt_maps, strict=True))
    table = sum(np.bincount(pair.ravel(), minlength=256**2) for pair in pairs).reshape(256, 256)[:255]
    right = table.diagonal()
    union = table.sum(1) + table.sum(0)[:255] - right
    return (right[union > 0] / union[union > 0]).mean() if union.any() else None


def numpy_miou_of_folders(*folders):
    import numpy as np
    from PIL import Image

    numpy_miou(*(map(np.asarray, map(Image.open, sorted(Path(folder).iterdir()))) for folder in folders))


# Python's interface


def evaluate(gt, dt):
    import_module("detoracle").evaluate(gt, dt)


def check():
    assert import_module("detoracle").check(right)


def ious(dt):
    python_ious(dt, import_module("detoracle").iou)


def nms(dt, kind="none"):
    import_module("detoracle").nms(*boxes_and_scores(dt), 0.5, protocol=f"coco soft_nms={kind}")


def harness():
    """Asks a worker that does no work."""
    from detoracle.departures.variant import Variant
    from detoracle.harness.targets import Target, connect_target
    from detoracle.suite.plan import list_golden_cases

    with connect_target(Target(f"{__file__}:idle"), Variant("coco")) as (evaluator,):
        seen = [evaluator.view(case.problem) for case in list_golden_cases("evaluate", Variant("coco"))] * 10
        print(json.dumps({"passed": sum(bool(evaluator.ask(problem).answer) for problem in seen if problem)}))


# Targets


def right(gt, dt, *, every=1, last=10):
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    truth = COCO()
    truth.dataset = gt
    truth.createIndex()
    run = COCOeval(truth, truth.loadRes(dt), "bbox")
    run.params.recThrs, run.params.iouThrs = run.params.recThrs[::every], run.params.iouThrs[:last]
    run.evaluate()
    run.accumulate()
    run.summarize()
    return run.stats


def wrong(gt, dt):
    without_crowds = [row for row in gt["annotations"] if not row["iscrowd"]]
    return right(gt | {"annotations": without_crowds}, dt, every=10, last=9)


def with_a_plain_bug(gt, dt):
    return wrong(gt, [row | {"bbox": [*row["bbox"][:3], row["bbox"][2]]} for row in dt])


class Right:
    def __init__(self):
        self.gt, self.dt = {"images": [], "annotations": []}, []

    def update(self, gt, dt):
        self.gt = gt | {key: self.gt[key] + gt[key] for key in ("images", "annotations")}
        self.dt += dt

    def compute(self):
        return right(self.gt, self.dt)


def slow(gt, dt):
    """It takes 10 ms longer than pycocotools, and adds the time of each call to a file."""
    started = time.monotonic()
    try:
        time.sleep(0.01)
        return right(gt, dt)
    finally:
        with open("calls.txt", "a") as file:
            print(time.monotonic() - started, file=file)


def idle(gt, dt):
    return 0.5


def oracle(protocol):
    return lambda gt, dt: import_module("detoracle").evaluate(gt, dt, protocol).figures


voc2007, voc2010, lvis, openimages = map(oracle, ("voc2007", "voc2010", "lvis", "openimages"))

if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
