"""The options that name a user's data and say how to read it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from detoracle.cli.options import Given, Options, option, rules_from, together
from detoracle.errors import InputError

if TYPE_CHECKING:
    from detoracle.formats.data import Loaded

READING = together(
    option("--gt-boxes LAYOUT", "Such as xyxy, normalised-xywh or yolo; any format."),
    option("--dt-boxes LAYOUT", "The same for the detections."),
    option("--gt-names FILE", "The class names of the ground truth."),
    option("--dt-names FILE", "The class names of the detections."),
    option("--images FILE", "Score only the images in this list."),
    option("--sizes PATH", "A folder of images, or a table of their sizes."),
)


def own_data(purpose: str = "to compare on as well") -> Options:
    truth = option("--gt PATH", f"Your ground truth, {purpose}.")
    return together(truth, option("--dt PATH", "Your detections."), READING)


def data_from(given: Given) -> Loaded | None:
    from dataclasses import fields

    from detoracle.analysis.scoring import collector_paused
    from detoracle.formats.data import DataOptions, read_data

    gt, dt = given.get("gt"), given.get("dt")
    if gt is None and dt is None:
        return None
    if gt is None or dt is None:
        raise InputError("--gt and --dt go together.")
    reading = DataOptions(**{field.name: given[field.name] for field in fields(DataOptions)})
    with collector_paused():
        return read_data(gt, dt, reading, rules_from(given).protocol)
