"""The options that several commands share, and what they are turned into."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click import IntRange, option

from detoracle.cli import config
from detoracle.errors import InputError

if TYPE_CHECKING:
    from detoracle.checking.check import Scope
    from detoracle.departures.variant import Variant
    from detoracle.formats.cases import Case
    from detoracle.formats.data import Loaded
    from detoracle.harness.targets import Target

Given = Mapping[str, Any]  # A command's arguments by name.
Options = Callable[[Callable[..., Any]], Callable[..., Any]]


class PathType(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """The path, unchecked: whatever opens it says what is wrong."""
        return Path("-" if value == "/dev/stdout" else value)


PATH = PathType()


def parse_seconds(text: str) -> float:
    if not (value := float(text)) >= 0.001:  # Nor is NaN.
        raise click.BadParameter("it must be at least 0.001.")
    return value


def combine(*options: Options) -> Options:
    return lambda command: reduce(lambda inner, add: add(inner), reversed(options), command)


def repeatable(*names: str, help: str, **more: Any) -> Options:
    """An option that may be given several times."""
    return option(*names, multiple=True, help=f"{help} Repeatable.", **more)


PROTOCOLS = "coco (default), voc2007, voc2010, coco-segm, coco-keypoints, lvis, openimages, miou, dota, kitti"
VARIANT = combine(
    option("--protocol", metavar="NAME", help=f"{PROTOCOLS}, or a signature."),
    option("--geometry", metavar="NAME", help="boxes, masks, keypoints or rotated, under COCO or VOC."),
    repeatable("--set", "settings", metavar="RULE=VALUE", help="Depart from the protocol."),
)
TASK = option("--task", metavar="TASK", help="evaluate, iou, matching, nms or ap.")
SCOPE = combine(VARIANT, TASK, repeatable("--without", metavar="FEATURE", help="Leave out such inputs."))
SUITE = combine(
    option("--scenes", metavar="N", type=IntRange(0, 100_000), help="How many small scenes to generate."),
    repeatable("--cases", metavar="PATH", type=PATH, help="Run these case files instead of the suite."),
)
ANGLE = option("--angle", metavar="UNIT", help="radians (default), degrees, radians-ccw or degrees-ccw.")
TARGET = combine(
    option("--boxes", metavar="LAYOUT", help="Such as xyxy, xywh, cxcywh; corners or cxcywha if rotated."),
    ANGLE,
    option("--normalised", is_flag=True, help="The target wants boxes in units of the image."),
    option("--first-label", metavar="N", type=IntRange(0, 10**6), help="Its first label (default 0)."),
    option("--dtype", metavar="TYPE", help="The type of box arrays: float64 (default), float32, float16..."),
    option("--arrays", metavar="KIND", help="numpy (default), or torch for tensors."),
    option("--best-first", is_flag=True, help="The target wants detections sorted by score."),
    option("--figure", metavar="NAME", help="What a lone number is (default AP)."),
    repeatable("--key", "keys", metavar="FIGURE=KEY", help="The key of the result that holds a figure."),
    option("--percent", is_flag=True, help="The target returns percentages."),
    option("--decimals", metavar="N", type=IntRange(0, 20), help="The target rounds to so many decimals."),
    option("--pattern", metavar="REGEX", help="Picks the figure from a command's output."),
    option("--python", metavar="EXE", help="Run the target in this interpreter."),
    repeatable("--with", "packages", metavar="REQUIREMENT", help="Run it in a cached environment with this."),
    option("--timeout", metavar="SECONDS", type=parse_seconds, help="For one call (default 30)."),
)
JSON = option("--json", metavar="FILE", type=PATH, help="Write the report as JSON; - prints only that.")
JUNIT = option("--junit", metavar="FILE", type=PATH, help="Write the report as JUnit XML.")
HTML = option("--html", metavar="FILE", type=PATH, help="Write the report as one HTML file.")
REPORTS = combine(JSON, JUNIT, HTML)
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


def read_variant(given: Given) -> Variant:
    """The variant of --protocol, --geometry and --set. A rule takes one value."""
    from detoracle.departures.variant import Variant

    protocol = "coco" if given["protocol"] is None else given["protocol"]
    variant = Variant.parse(protocol, given["settings"], given["geometry"])
    seen: dict[str, str] = {}
    for setting in given["settings"]:
        name = setting.partition("=")[0].strip().lower().replace("-", "_")
        if (first := seen.setdefault(name, setting)) != setting:
            raise InputError(f"--set {first} and --set {setting} are both given. A rule takes one value.")
    return variant


def read_target(given: Given, source: str) -> Target:
    """The target with its options. In a diff, pyproject.toml's go only to that file's target."""
    from detoracle.harness.targets import Target
    from detoracle.tasks import parse_task
    from detoracle.tasks.wiring import Wiring

    foreign = config.list_foreign(source)
    chosen = {name: value for name, value in given.items() if value is not None and name not in foreign}
    wiring = Wiring.of(**{name: chosen[name] for name in Wiring.OPTIONS if name in chosen})
    running = {name: chosen[name] for name in Target.OPTIONS if name in chosen}
    return Target(source, parse_task(given["task"]), wiring, **running)


def gather_cases(paths: Sequence[Path]) -> list[Case]:
    """The cases at all these paths, each once. With several paths, names start at their common folder."""
    from detoracle.formats.cases import read_cases

    if len(paths) == 1:
        return read_cases(paths[0])
    folders = [Path(os.path.abspath(path if path.is_dir() else path.parent)) for path in paths]
    shared = len(Path(os.path.commonpath(folders)).parts)
    named = {
        "/".join([*folder.parts[shared:], case.name]): case
        for path, folder in zip(paths, folders, strict=True)
        for case in read_cases(path)
    }
    return [replace(case, name=name) for name, case in named.items()]


def load_data(given: Given) -> Loaded | None:
    """The data of --gt and --dt, if they are given."""
    from detoracle.formats.data import DataOptions, read_data
    from detoracle.scoring.score import collector_paused

    gt, dt = given.get("gt"), given.get("dt")
    if gt is None and dt is None:
        return None
    if gt is None or dt is None:
        raise InputError("--gt and --dt go together.")
    reading = DataOptions(**{field.name: given[field.name] for field in fields(DataOptions)})
    with collector_paused():
        return read_data(gt, dt, reading, read_variant(given).protocol)


def read_scope(given: Given) -> Scope:
    """What to check. Without --protocol, case files that all expect one protocol are run under it."""
    from detoracle.checking.check import Scope
    from detoracle.suite.features import parse_features

    cases = gather_cases(given["cases"]) if given.get("cases") else None
    written_for = {variant.base for case in cases or () for variant in case.expect}
    if given["protocol"] is None and len(written_for) == 1:
        given = {**given, "protocol": written_for.pop()}
    variant, without = read_variant(given), parse_features(given["without"])
    strict, scenes, data = given.get("strict", False), given.get("scenes"), load_data(given)
    modes = {name: given.get(name, False) for name in ("quick", "locate")}
    return Scope(variant, without, strict, scenes, cases, data, config.find_file_in_use(), **modes)
