"""The options that several commands share, and what they are turned into."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from detoracle.analysis.check import Scope
    from detoracle.formats.data import Loaded
    from detoracle.formats.problem import Task as TaskName
    from detoracle.harness.targets import Target
    from detoracle.rules.ruleset import Rules


def option(name: str, metavar: str | None, help: str, **more: Any) -> Any:
    return Option(name, metavar=metavar, help=help, show_default=False, **more)


PROTOCOLS = (
    "coco (default), voc2007, voc2010, coco-segm, coco-keypoints, lvis, openimages, miou, or a signature."
)
Protocol = Annotated[str, option("--protocol", "NAME", PROTOCOLS)]
Set = Annotated[list[str] | None, option("--set", "RULE=VALUE", "Depart from the protocol. Repeatable.")]
Task = Annotated[str | None, option("--task", "TASK", "evaluate, iou, matching, nms or ap.")]
Without = Annotated[list[str] | None, option("--without", "FEATURE", "Leave out such inputs. Repeatable.")]
Strict = Annotated[bool, option("--strict", None, "Fail on hazards too.")]
Scenes = Annotated[
    int | None, option("--scenes", "N", "How many small scenes to generate.", min=0, max=100_000)
]
Cases = Annotated[Path | None, option("--cases", "PATH", "Run these case files instead of the suite.")]
Seed = Annotated[int, option("--seed", "N", "The same seed gives the same inputs.")]

Boxes = Annotated[
    str | None, option("--boxes", "LAYOUT", "xyxy, xywh, cxcywh, yxyx or xxyy, as the target wants.")
]
Normalised = Annotated[bool, option("--normalised", None, "The target wants boxes in units of the image.")]
FirstLabel = Annotated[
    int, option("--first-label", "N", "The target's first label (default 0).", min=0, max=10**6)
]
Dtype = Annotated[str, option("--dtype", "TYPE", "The type of box arrays (default float64).")]
BestFirst = Annotated[bool, option("--best-first", None, "The target wants detections sorted by score.")]
Figure = Annotated[str, option("--figure", "NAME", "What a lone number is (default AP).")]
Percent = Annotated[bool, option("--percent", None, "The target returns percentages.")]
Decimals = Annotated[
    int | None, option("--decimals", "N", "The target rounds to so many decimals.", min=0, max=20)
]
Pattern = Annotated[str | None, option("--pattern", "REGEX", "Picks the figure from a command's output.")]
Python = Annotated[str | None, option("--python", "EXE", "Run the target in this interpreter.")]
With = Annotated[
    list[str] | None, option("--with", "REQUIREMENT", "Run it in a cached environment with this.")
]
Timeout = Annotated[float | None, option("--timeout", "SECONDS", "For one call (default 30).", min=0.001)]

Gt = Annotated[Path | None, option("--gt", "PATH", "Your ground truth, to compare on as well.")]
Dt = Annotated[Path | None, option("--dt", "PATH", "Your detections.")]
GtBoxes = Annotated[str | None, option("--gt-boxes", "LAYOUT", "For text files: a layout, or yolo.")]
DtBoxes = Annotated[str | None, option("--dt-boxes", "LAYOUT", "The same for the detections.")]
GtNames = Annotated[Path | None, option("--gt-names", "FILE", "The class names of the ground truth.")]
DtNames = Annotated[Path | None, option("--dt-names", "FILE", "The class names of the detections.")]
Images = Annotated[Path | None, option("--images", "FILE", "Score only the images in this list.")]
Sizes = Annotated[Path | None, option("--sizes", "PATH", "A folder of images, or a table of their sizes.")]

Json = Annotated[Path | None, option("--json", "FILE", "Write the report as JSON; - prints only that.")]
Junit = Annotated[Path | None, option("--junit", "FILE", "Write the report as JUnit XML.")]
Html = Annotated[Path | None, option("--html", "FILE", "Write the report as one HTML file.")]

Given = Mapping[str, Any]  # A command's arguments by name.


def rules_from(given: Given) -> Rules:
    from detoracle.rules.ruleset import Rules

    return Rules.parse(given["protocol"], given["settings"] or ())


def task_from(given: Given) -> TaskName | None:
    from detoracle.formats.problem import checked_task

    return checked_task(given["task"])


def target_from(given: Given, source: str) -> Target:
    from detoracle.harness.targets import Target
    from detoracle.harness.wiring import Wiring

    wiring = Wiring.of(**{name: given[name] for name in Wiring.OPTIONS})
    return Target(
        source,
        task_from(given),
        wiring,
        given["python"],
        given["packages"] or (),
        given["pattern"],
        given["timeout"],
    )


def data_from(given: Given) -> Loaded | None:
    from dataclasses import fields

    from detoracle.analysis.scoring import collector_paused
    from detoracle.errors import InputError
    from detoracle.formats.data import DataOptions, read_data

    if given["gt"] is None and given["dt"] is None:
        return None
    if given["gt"] is None or given["dt"] is None:
        raise InputError("--gt and --dt go together.")
    with collector_paused():
        return read_data(
            given["gt"],
            given["dt"],
            DataOptions(**{f.name: given[f.name] for f in fields(DataOptions)}),
            rules_from(given).protocol,
        )


def scope_from(given: Given) -> Scope:
    from detoracle.analysis.check import Scope
    from detoracle.formats.cases import read_cases
    from detoracle.suite.features import checked_features

    rules, without = rules_from(given), checked_features(given["without"] or ())
    cases = read_cases(given["cases"]) if given["cases"] else None
    return Scope(rules, without, given.get("strict", False), given["scenes"], cases, data_from(given))
