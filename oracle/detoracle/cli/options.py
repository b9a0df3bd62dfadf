"""The options that several commands share, and what they are turned into."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click import IntRange

if TYPE_CHECKING:
    from detoracle.analysis.check import Scope
    from detoracle.formats.problem import Task
    from detoracle.harness.targets import Target
    from detoracle.rules.ruleset import Rules

Given = Mapping[str, Any]  # A command's arguments by name.
Options = Callable[[Callable[..., Any]], Callable[..., Any]]
PLACES = ("FILE", "FOLDER", "PATH")


def place(text: object) -> Path:
    return Path("-" if text == "/dev/stdout" else str(text))


def seconds(text: str) -> float:
    if not (value := float(text)) >= 0.001:  # Nor is NaN.
        raise click.BadParameter("it must be at least 0.001.")
    return value


def option(usage: str, help: str, name: str = "", **more: Any) -> Options:
    """`usage` is as the help shows it. Without a value it is a flag, and a FILE, FOLDER or PATH is a Path."""
    flag, _, value = usage.partition(" ")
    kind = {"type": place} if value in PLACES else {} if value else {"is_flag": True}
    return click.option(flag, *filter(None, [name]), metavar=value or None, help=help, **kind, **more)


def repeatable(usage: str, help: str, name: str = "") -> Options:
    return option(usage, f"{help} Repeatable.", name, multiple=True)


def together(*options: Options) -> Options:
    return lambda command: reduce(lambda inner, add: add(inner), reversed(options), command)


PROTOCOLS = "coco (default), voc2007, voc2010, coco-segm, coco-keypoints, lvis, openimages, miou"
RULES = together(
    option("--protocol NAME", f"{PROTOCOLS}, or a signature."),
    repeatable("--set RULE=VALUE", "Depart from the protocol.", "settings"),
)
TASK = option("--task TASK", "evaluate, iou, matching, nms or ap.")
SCOPE = together(RULES, TASK, repeatable("--without FEATURE", "Leave out such inputs."))
SUITE = together(
    option("--scenes N", "How many small scenes to generate.", type=IntRange(0, 100_000)),
    option("--cases PATH", "Run these case files instead of the suite."),
)
TARGET = together(
    option("--boxes LAYOUT", "xyxy, xywh, cxcywh, yxyx or xxyy, as the target wants."),
    option("--normalised", "The target wants boxes in units of the image."),
    option("--first-label N", "The target's first label (default 0).", type=IntRange(0, 10**6), default=0),
    option("--dtype TYPE", "The type of box arrays (default float64).", default="float64"),
    option("--best-first", "The target wants detections sorted by score."),
    option("--figure NAME", "What a lone number is (default AP).", default="AP"),
    option("--percent", "The target returns percentages."),
    option("--decimals N", "The target rounds to so many decimals.", type=IntRange(0, 20)),
    option("--pattern REGEX", "Picks the figure from a command's output."),
    option("--python EXE", "Run the target in this interpreter."),
    repeatable("--with REQUIREMENT", "Run it in a cached environment with this.", "packages"),
    option("--timeout SECONDS", "For one call (default 30).", type=seconds),
)
JSON = option("--json FILE", "Write the report as JSON; - prints only that.")
HTML = option("--html FILE", "Write the report as one HTML file.")
REPORTS = together(JSON, option("--junit FILE", "Write the report as JUnit XML."), HTML)


def rules_from(given: Given) -> Rules:
    from detoracle.rules.ruleset import Rules

    return Rules.parse("coco" if given["protocol"] is None else given["protocol"], given["settings"])


def task_from(given: Given) -> Task | None:
    from detoracle.formats.problem import checked_task

    return checked_task(given["task"])


def target_from(given: Given, source: str) -> Target:
    from detoracle.harness.targets import Target
    from detoracle.harness.wiring import Wiring

    wiring = Wiring.of(**{name: given[name] for name in Wiring.OPTIONS})
    running = {name: given[name] for name in ("python", "packages", "pattern", "timeout")}
    return Target(source, task_from(given), wiring, **running)


def scope_from(given: Given) -> Scope:
    from detoracle.analysis.check import Scope
    from detoracle.cli.reading import data_from
    from detoracle.formats.cases import read_cases
    from detoracle.suite.features import checked_features

    cases = read_cases(given["cases"]) if given.get("cases") else None
    written_for = {rules.base for case in cases or () for rules in case.expect}
    if given["protocol"] is None and len(written_for) == 1:
        given = {**given, "protocol": written_for.pop()}
    rules, without = rules_from(given), checked_features(given["without"])
    return Scope(rules, without, given.get("strict", False), given.get("scenes"), cases, data_from(given))
