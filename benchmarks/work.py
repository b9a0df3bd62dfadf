"""What the benchmark times. A command's path that starts with the name of a data set is in that set."""

from fractions import Fraction
from typing import NamedTuple


class Peer(NamedTuple):
    name: str
    commands: tuple[str, ...] = ()  # Their costs add up.


class Row(NamedTuple):
    work: str
    command: str
    peer: Peer
    goal: Fraction | int | None = None  # The highest ratio to the peer; without commands, the highest figure.
    measure: str = "wall"
    cpu_goal: Fraction | None = None


def files(data):
    return f"{data}/gt.json {data}/dt.json"


def peer(name, *commands):
    return Peer(name, commands)


def evaluating(work, data, *options):
    return Row(work, " ".join(["detoracle eval", files(data), *options]), P)


def checking(work, arguments, goal=None, cpu_goal=None):
    return Row(work, f"detoracle check {arguments}", P, goal, cpu_goal=cpu_goal)


HALF, THIRD, QUARTER, FIFTH, SIXTH, EIGHTH, TENTH = (Fraction(1, n) for n in (2, 3, 4, 5, 6, 8, 10))
VAL2017, NOBODY = files("val2017"), Peer("")
P = peer("P", f"program score pycocotools {VAL2017}")
EVAL = peer("`eval` on val2017", f"detoracle eval {VAL2017}")
CHECK = peer("`check pycocotools`", "detoracle check pycocotools")
NUMPY = peer("`import numpy`", "python -c 'import numpy'")
OLD, NEW = "pycocotools==2.0.10", "pycocotools==2.0.11"
WRONG, BUGGY = "programs.py:wrong", "programs.py:with_a_plain_bug"

# The input, its data set, and where needed the arguments for `eval` and for the peers.
SHAPES = [
    ("val2017", "val2017"),
    ("One image, 10 boxes", "tiny"),
    ("300 images, 1,200 classes", "classes"),
    ("1,000 images, one class", "one-class"),
    ("One image and class, 2,000 objects", "one-image"),
    ("300 images, all scores equal", "ties"),
    ("300 images, coordinates with 17 digits", "digits"),
    ("50 images of 150 identical boxes", "identical"),
    ("50 images of 150 nearly identical boxes", "piled"),
    ("20 images, 1,000 IoU thresholds", "few", "--set iou_thresholds=0.001:0.001:1", "bbox 1000"),
    ("1,000 images of masks", "masks", "--protocol coco-segm", "segm"),
    ("1,000 images of keypoints", "poses", "--protocol coco-keypoints", "keypoints"),
]

PARTS = {
    "eval": [
        Row("`eval` on val2017", *EVAL.commands, P, EIGHTH, cpu_goal=QUARTER),
        Row("The same, memory", *EVAL.commands, peer("pycocotools", *P.commands), THIRD, "megabytes"),
        Row("`eval --html`", f"detoracle eval {VAL2017} --html OUT", P, HALF),
        Row("`eval --html --show all`", f"detoracle eval {VAL2017} --html OUT --show all", P),
        Row("`detoracle.evaluate`", f"program evaluate {VAL2017}", P, EIGHTH, cpu_goal=QUARTER),
    ],
    "tenfold": [
        Row("`eval` at ten times the size", f"detoracle eval {files('tenfold')}", EVAL, 12),
        Row("The same, memory", f"detoracle eval {files('tenfold')}", EVAL, 12, "megabytes"),
    ],
    "formats": [
        Row("`eval` on VOC's files", "detoracle eval voc/Annotations voc/results", P),
        Row(
            "`eval` on YOLO's files",
            "detoracle eval yolo/labels yolo/predictions --sizes yolo/sizes.json --dt-boxes yolo",
            P,
        ),
        Row(
            "`eval` on CSV tables", "detoracle eval tables/gt.csv tables/dt.csv --images tables/images.txt", P
        ),
        Row(
            "`eval` on 300 label maps",
            "detoracle eval maps/gt maps/dt --protocol miou",
            peer("numpy's `bincount`", "program numpy_miou_of_folders maps/gt maps/dt"),
        ),
    ],
    "protocols": [
        evaluating("`eval`, voc2007", "val2017", "--protocol voc2007"),
        evaluating("`eval`, voc2010", "val2017", "--protocol voc2010"),
        evaluating("`eval`, voc2010, 160,000 objects of one class", "hits", "--protocol voc2010"),
        evaluating("`eval`, voc2010, 2,000 x 20,000 boxes in one image", "one-image", "--protocol voc2010"),
        evaluating("`eval`, lvis, 1,203 classes in 20,000 images", "federated", "--protocol lvis"),
        evaluating("`eval`, openimages, the same", "federated", "--protocol openimages"),
        *(
            checking(f"`check pycocotools`, {name}", f"pycocotools --protocol {name}", cpu_goal=FIFTH)
            for name in ("coco-segm", "coco-keypoints")
        ),
        *(
            checking(
                f"`check` of the oracle, {name}", f"programs.py:{name} --protocol {name}", cpu_goal=FIFTH
            )
            for name in ("voc2007", "voc2010", "lvis", "openimages")
        ),
        checking("`check` of numpy, miou", "programs.py:numpy_miou --protocol miou", cpu_goal=FIFTH),
        checking("`check` of shapely and numpy, kitti", "kitti.py:evaluate --protocol kitti", cpu_goal=FIFTH),
    ],
    "rotated": [
        Row(
            "`eval`, dota, 29,000 objects and 100,000 detections",
            "detoracle eval dota/labels dota/results --protocol dota",
            peer("the same matching on shapely", "program shapely_dota dota/labels dota/results"),
            1,
        ),
        *(
            checking(
                f"`check` of a clipper in Python, dota, {task}",
                f"rotated.py:{task} --protocol dota",
                cpu_goal=FIFTH,
            )
            for task in ("evaluate", "iou", "nms")
        ),
    ],
    "check": [
        checking("`check pycocotools`", "pycocotools", TENTH, FIFTH),
        checking("`check` of a function that wraps it", "programs.py:right", cpu_goal=FIFTH),
        Row("The same by `detoracle.check`", "program check", P, cpu_goal=FIFTH),
        Row("Its cases under pytest", "python -m pytest -q conformance.py", P, cpu_goal=FIFTH),
        checking("`check` of a class that wraps it", "programs.py:Right"),
        checking("`check --quick`, a pass", "programs.py:right --quick", Fraction(1, 25)),
        checking("`check`, four rules differ", WRONG, SIXTH),
        checking("The same with `--quick`", f"{WRONG} --quick", Fraction(1, 25)),
        checking("The same with `--locate`", f"{WRONG} --locate"),
        checking("`check`, and a plain bug too", BUGGY, SIXTH),
        Row(
            "What `check` adds to a slow evaluator's calls",
            "detoracle check programs.py:slow",
            P,
            TENTH,
            "added",
        ),
        Row(
            "`check pycocotools --gt --dt`, 300 images",
            "detoracle check pycocotools --gt small/gt.json --dt small/dt.json",
            peer("`check`, and pycocotools", *CHECK.commands, f"program score pycocotools {files('small')}"),
        ),
        *(
            checking(f"`check --task {task}`", f"{task}_glue.py:{task} --task {task}", cpu_goal=FIFTH)
            for task in ("iou", "matching", "nms", "ap")
        ),
    ],
    "node": [
        checking("`check serve:`, in Node.js", "'serve:node evaluator.js'"),
        Row(
            "`check cmd:`, in Node.js, for one case",
            "detoracle check 'cmd:node evaluator.js {gt_file} {dt_file}' --cases matching --json -",
            peer("starting Node.js", "node -e 0"),
            None,
            "each",
        ),
    ],
    "verbs": [
        Row(
            "`diff` of two releases of pycocotools",
            f"detoracle diff {OLD} {NEW}",
            peer("the two checks", f"detoracle check {OLD}", f"detoracle check {NEW}"),
            1,
        ),
        Row(
            "`diff` of a wrong evaluator and pycocotools",
            f"detoracle diff {WRONG} pycocotools",
            peer("the two checks", f"detoracle check {WRONG}", *CHECK.commands),
            1,
        ),
        Row(
            "`fuzz pycocotools`, for one input",
            "detoracle fuzz pycocotools --seconds 4 --seed 0 --json -",
            peer("a case of `check`", "detoracle check pycocotools --scenes 0 --json -"),
            None,
            "each",
        ),
        Row("`generate --count 1000`", "detoracle generate OUT --count 1000 --format coco", P, HALF),
    ],
    "start": [
        Row("`--help`", "detoracle --help", NUMPY, 2),
        Row("`explain M2`", "detoracle explain M2", NUMPY),
        Row("`list cases`", "detoracle list cases", NUMPY),
        Row("`init`", "detoracle init OUT.py", NUMPY),
        Row("The harness and its worker, for one case", "program harness", NOBODY, 1, "each"),
    ],
    "boxes": [
        Row(
            "`detoracle.iou`, 30,000 pairs",
            "program ious small/dt.json",
            peer("floats in Python", "program python_ious small/dt.json"),
        ),
        *(
            Row(work, f"program nms {arguments}", peer("a numpy loop", f"program numpy_nms {arguments}"), 3)
            for work, arguments in (
                ("`detoracle.nms`, 20,000 boxes in a picture of 9,600 pixels a side", "tiled/dt.json"),
                ("The same as Gaussian Soft-NMS", "tiled/dt.json gaussian"),
                ("`detoracle.nms`, 20,000 boxes in 640 x 640 pixels", "one-image/dt.json"),
            )
        ),
    ],
}
