"""The options that name a user's data and say how to read it."""

from __future__ import annotations

from dataclasses import fields
from typing import TYPE_CHECKING

from click import option

from detoracle.cli.options import PATH, Given, Options, combine, read_variant
from detoracle.errors import InputError

if TYPE_CHECKING:
    from detoracle.formats.data import Loaded

READING = combine(
    option("--gt-boxes", metavar="LAYOUT", help="Such as xyxy, normalised-xywh or yolo; any format."),
    option("--dt-boxes", metavar="LAYOUT", help="The same for the detections."),
    option("--gt-columns", metavar="LIST", help="Such as class,x1,y1,x2,y2,_ or class=species."),
    option("--dt-columns", metavar="LIST", help="The same for the detections."),
    option("--gt-names", metavar="FILE", type=PATH, help="The class names of the ground truth."),
    option("--dt-names", metavar="FILE", type=PATH, help="The class names of the detections."),
    option("--images", metavar="FILE", type=PATH, help="Score only the images in this list."),
    option("--sizes", metavar="PATH", type=PATH, help="A folder of images, or a table of their sizes."),
    option("--match-images", metavar="BY", help="id or name, where an image's number could be either."),
    option("--class-offset", metavar="N", type=int, help="Add this to the detections' class numbers."),
    option("--class-map", metavar="LIST", help="True names for detected ones, as in sofa=couch."),
    option("--voc-origin", metavar="TOOL", help="Beside VOC's XML: devkit, detectron2 or ultralytics."),
    option("--ignore-label", metavar="N", type=int, help="The label that maps ignore (default 255)."),
)


def add_own_data(purpose: str = "to compare on as well") -> Options:
    truth = option("--gt", metavar="PATH", type=PATH, help=f"Your ground truth, {purpose}.")
    return combine(truth, option("--dt", metavar="PATH", type=PATH, help="Your detections."), READING)


def load_data(given: Given) -> Loaded | None:
    """The data of --gt and --dt, if they are given."""
    from detoracle.formats.data import DataOptions, read_data
    from detoracle.scoring.score import collector_paused

    gt, dt = given.get("gt"), given.get("dt")
    if gt is None and dt is None:
        return None
    if gt is None or dt is None:
        raise InputError("--gt and --dt go combine.")
    reading = DataOptions(**{field.name: given[field.name] for field in fields(DataOptions)})
    with collector_paused():
        return read_data(gt, dt, reading, read_variant(given).protocol)
