"""The summary that pycocotools and the LVIS API print, read by its labels."""

import re
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.geometry import find_geometry
from detoracle.reference.evaluate import Protocol

HEADING = r"(?:annotation type \*|IoU metric: )(?P<iou_type>\w+)"  # From pycocotools, and from torchvision.
LINE = (
    r"\((?P<kind>A[PR])\) @\[ *IoU= *(?P<low>\d\.\d+)(?::(?P<high>\d\.\d+))? *\| *area= *(?P<area>\w+)"
    r" *\| *maxDets= *(?P<cap>-?\d{1,9}) *(?:catIds= *(?P<frequency>\w+))? *\] *= *(?P<value>\S+)"
)
AREAS = {"s": "small", "m": "medium", "l": "large"}  # As the LVIS API shortens them.


class Label(NamedTuple):
    kind: str
    iou: str  # The lowest and the highest threshold.
    area: str
    cap: int | None
    frequency: str

    def __str__(self) -> str:
        return f"{self.kind} at IoU={self.iou}, area={self.area}, maxDets={self.cap}"


class Line(NamedTuple):
    iou_type: str | None  # From the last heading above it.
    label: Label
    value: str


def summary_lines(text: str) -> list[Line]:
    lines, iou_type = [], None
    for found in re.finditer(f"{HEADING}|{LINE}", text):
        iou_type = found["iou_type"] or iou_type
        if found["kind"]:
            iou = f"{float(found['low']):.2f}:{float(found['high'] or found['low']):.2f}"
            area, cap = AREAS.get(found["area"], found["area"]), int(found["cap"])
            label = Label(found["kind"], iou, area, cap if cap >= 0 else None, found["frequency"] or "all")
            lines.append(Line(iou_type, label, found["value"]))
    return lines


def make_label(name: str, protocol: Protocol) -> Label:
    figure, frequency = protocol.figures[name], find_geometry(protocol).find_frequency(protocol, name)
    thresholds = protocol.iou_thresholds if figure.threshold is None else (figure.threshold,)
    iou = f"{float(thresholds[0]):.2f}:{float(thresholds[-1]):.2f}"
    return Label(figure.kind, iou, figure.size, figure.cap or protocol.max_dets, frequency)


def read_summary(lines: list[Line], protocol: Protocol) -> dict[str, str]:
    """The protocol's figures that the lines give, as printed. A summary of something else is refused."""
    iou_type = find_geometry(protocol).iou_type
    labels = {name: make_label(name, protocol) for name in protocol.figures}
    values: dict[Label, str] = {}
    for line in lines:
        is_wanted = line.iou_type in (None, iou_type) and line.label in labels.values()
        if is_wanted and values.setdefault(line.label, line.value) != line.value:
            raise InputError(
                f"The command prints two values for {line.label}. Print one summary, or pick with --pattern."
            )
    # Any area will do: with another cap, pycocotools still labels its first line maxDets=100.
    headline = next(iter(labels.values()))
    if not any(label._replace(area="all") == headline for label in values):
        raise InputError(
            f"The command's summary starts with {lines[0].iou_type or iou_type} {lines[0].label},"
            f" and has no {iou_type} {headline}.\n"
            "Say what it computes, with --protocol, --set max_dets=N or --set iou_thresholds=T,T."
        )
    return {name: values[label] for name, label in labels.items() if label in values}
