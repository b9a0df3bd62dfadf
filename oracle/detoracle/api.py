"""The Python interface. docs/reference.md describes it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import Any
from unittest import SkipTest

from detoracle.checking import check as checking
from detoracle.departures.numbers import as_decimal
from detoracle.departures.variant import Variant
from detoracle.diagnosis.examples import make_example
from detoracle.diagnosis.uses import find_failing_use, list_uses
from detoracle.errors import InputError
from detoracle.formats.cases import Case, read_cases
from detoracle.formats.data import DataOptions, Loaded, read_data
from detoracle.geometry import find_geometry
from detoracle.geometry.rotated_layouts import check_angle, read_rotated_box
from detoracle.harness.one_case import choose_witnesses, run_case
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import NothingCompared
from detoracle.problem import Problem, make_scene
from detoracle.reference.scene import Box, Detection, Image, Object, Scene, from_layout
from detoracle.report import words
from detoracle.report.as_json import build_json
from detoracle.report.terminal import write_text
from detoracle.report.text import indent, paragraphs
from detoracle.scoring.score import Evaluation, score
from detoracle.suite.features import has_any, parse_features
from detoracle.suite.plan import list_golden_cases
from detoracle.tasks import parse_task, require_task
from detoracle.tasks.iou import find_iou
from detoracle.tasks.nms import find_nms
from detoracle.tasks.wiring import Wiring

Settings = Mapping[str, object] | Iterable[str]
Function = Callable[..., Any]
PathText = str | PathLike[str]


def parse_variant(protocol: str, settings: Settings, geometry: str | None = None) -> Variant:
    """The variant that a caller names. A setting's value may be a list or an array."""

    def write_value(value: Any) -> str:
        is_list = isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0
        return ",".join(map(str, value)) if is_list else str(value)

    pairs = (
        [f"{name}={write_value(v)}" for name, v in settings.items()]
        if isinstance(settings, Mapping)
        else settings
    )
    return Variant.parse(protocol, [pairs] if isinstance(pairs, str) else pairs, geometry)


def as_list(values: Any) -> list[Any]:
    return list(values.tolist() if hasattr(values, "tolist") else values)


def read_box(values: Any, name: str, may_be_flat: bool) -> Box:
    try:
        numbers = [value.item() if hasattr(value, "item") else value for value in as_list(values)]
        box = from_layout([Fraction(*number.as_integer_ratio()) for number in numbers], "xyxy")
    except (TypeError, ValueError, OverflowError, AttributeError):
        raise InputError(f"{name} must be four finite numbers, x1, y1, x2, y2: got {values!r:.80}.") from None
    if min(box.width, box.height) < 0 or not (may_be_flat or (box.width and box.height)):
        raise InputError(f"{name} must have a positive width and height: got {values!r:.80}.")
    return box


def read_detection(
    values: Any, name: str, variant: Variant, angle: str, may_be_flat: bool = True
) -> Detection:
    """A detection with this box: xyxy, or under a rotated protocol eight numbers or five."""
    if not find_geometry(variant.protocol).replaces_box:
        return Detection(0, 0, read_box(values, name, may_be_flat), 1)
    try:
        numbers = [*map(float, as_list(values))]
        shape = read_rotated_box(numbers, "cxcywha" if len(numbers) <= 5 else "corners", check_angle(angle))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be eight numbers or five: got {values!r:.80}.") from None
    return Detection(0, 0, shape.bounds, 1, shape=shape)


def iou(
    a: Any, b: Any, protocol: str = "coco", *, geometry: str | None = None, angle: str = "radians"
) -> Fraction:
    """The exact IoU of two xyxy or rotated boxes. Under a VOC protocol the corners are inclusive pixels."""
    require_task("iou", variant := Variant.parse(protocol, (), geometry))
    may_be_flat = bool(variant.protocol.pixel_offset)
    first = read_detection(a, "a", variant, angle, may_be_flat)
    second = read_detection(b, "b", variant, angle, may_be_flat)
    scene = make_scene([Object(0, 0, first.box, shape=first.shape)], [second], {0: Image()})
    ((overlap,),) = find_iou(variant.protocol).measure_matrix(Problem("iou", scene), variant.protocol)
    return overlap


def read_threshold(value: Any) -> Fraction:
    """An IoU threshold as the decimal that it prints as, so that 0.3 is 3/10 in float32 too."""
    with suppress(TypeError, ValueError):
        if 0 <= value <= 1:
            return value if isinstance(value, Fraction) else as_decimal(float(str(value)))
    raise InputError(f"The IoU threshold must be a number between 0 and 1: got {value!r:.80}.")


def nms(
    boxes: Any,
    scores: Any,
    iou_threshold: float | Fraction,
    labels: Any = None,
    score_threshold: float | None = None,
    protocol: str = "coco",
    *,
    geometry: str | None = None,
    angle: str = "radians",
) -> list[int]:
    """The indices of the boxes that greedy NMS keeps, best first. With `labels` it is per class."""
    require_task("nms", variant := Variant.parse(protocol, (), geometry))
    try:
        rows, values = as_list(boxes), [float(value) for value in as_list(scores)]
        labelled = [0] * len(rows) if labels is None else as_list(labels)
        classes, is_finite = dict.fromkeys(labelled, ""), all(map(isfinite, [*values, score_threshold or 0]))
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"Boxes, scores and labels must be lists of numbers: {error}.") from None
    if not len(rows) == len(values) == len(labelled):
        raise InputError(f"There are {len(rows)} boxes, {len(values)} scores and {len(labelled)} labels.")
    if not is_finite:
        raise InputError("Scores must be finite.")
    found = [
        replace(read_detection(row, f"Box {k}", variant, angle), label=labelled[k], score=values[k])
        for k, row in enumerate(rows)
    ]
    scene = Scene({0: Image()}, classes, [], found)
    problem = Problem("nms", scene, read_threshold(iou_threshold), score_threshold)
    return list(find_nms(variant.protocol).suppress_boxes(problem, variant.protocol))


def load_data(gt: Any, dt: Any, options: Mapping[str, Any], variant: Variant) -> Loaded:
    def read_path(value: Any) -> Any:
        return Path(value) if isinstance(value, str | PathLike) else value

    paths = ("gt_names", "dt_names", "images", "sizes")
    given = {name: read_path(value) if name in paths else value for name, value in options.items()}
    return read_data(read_path(gt), read_path(dt), DataOptions(**given), variant.protocol)


def evaluate(
    gt: Any,
    dt: Any,
    protocol: str = "coco",
    *,
    settings: Settings = (),
    geometry: str | None = None,
    score_threshold: float | None = None,
    **reading: Any,
) -> Evaluation:
    """The figures of the detections. Each side is a path, or one of COCO's two documents."""
    variant = parse_variant(protocol, settings, geometry)
    return score(load_data(gt, dt, reading, variant), variant, score_threshold)


class Report:
    """The result of `check`. It prints as the command does, and has the keys of its JSON as attributes."""

    verdict: str
    signature: str
    cases: dict[str, int]
    diagnosis: dict[str, Any] | None
    counterexample: dict[str, Any] | None
    data: dict[str, Any] | None

    def __init__(self, result: checking.Check) -> None:
        self.json, self._text = build_json(result), write_text(result)
        self.details = write_text(result, verbose=True)
        vars(self).update(self.json)

    def __bool__(self) -> bool:
        return self.verdict != "differs"

    def __repr__(self) -> str:
        return self._text


def check(
    function: Function | str,
    protocol: str = "coco",
    *,
    task: str | None = None,
    geometry: str | None = None,
    settings: Settings = (),
    without: Sequence[str] = (),
    strict: bool = False,
    quick: bool = False,
    locate: bool = False,
    scenes: int | None = None,
    cases: PathText | None = None,
    gt: Any = None,
    dt: Any = None,
    **options: Any,
) -> Report:
    """The report on a function or class, called in this process, or on any target of the command line."""
    if (gt is None) != (dt is None):
        raise InputError("gt and dt go together.")
    if scenes is not None and scenes < 0:
        raise InputError("scenes must be 0 or more.")
    own = None if cases is None else read_cases(Path(cases))
    variant = parse_variant(protocol, settings, geometry)
    reading = {field.name: options[field.name] for field in fields(DataOptions) if field.name in options}
    wiring = {name: value for name, value in options.items() if name not in reading or name in Wiring.OPTIONS}
    data = None if gt is None else load_data(gt, dt, reading, variant)
    scope = checking.Scope(
        variant, parse_features(without), strict, scenes, own, data, quick=quick, locate=locate
    )
    return Report(checking.check(Target(function, parse_task(task), Wiring.of(**wiring)), scope))


@dataclass(frozen=True)
class GoldenCase:
    """One case under one protocol, as a pytest parameter."""

    case: Case
    variant: Variant
    witnesses: tuple[Case, ...] = ()

    def __str__(self) -> str:
        return self.case.name

    __repr__ = __str__

    def check(self, function: Function, *, strict: bool = False, **wiring: Any) -> None:
        """Raises AssertionError if the function or class is wrong. A case that it cannot take is skipped."""
        __tracebackhide__ = True  # pytest then shows the message, not this code.
        case = self.case
        with connect_target(Target(function, case.problem.task, Wiring.of(**wiring)), self.variant) as (
            evaluator,
        ):
            try:
                run = run_case(evaluator, case, self.witnesses, strict)
            except NothingCompared as reason:
                raise SkipTest(str(reason)) from None
            (trial,) = run.trials
            example = make_example(run, trial.problem, trial.reply) if trial.failed else None
            example = example or find_failing_use(run, list_uses(evaluator))
        if example:
            lines = [
                f"{case.name}: {case.title}",
                *indent(words.describe_example(example, run)),
            ]
            more = [f"Read the rule: detoracle explain {rule}" for rule in case.rules[:1] if trial.failed]
            raise AssertionError(paragraphs([[*lines, *case.derivation.strip().splitlines(), *more]]))


def load_cases(
    protocol: str = "coco",
    task: str = "evaluate",
    *,
    settings: Settings = (),
    without: Sequence[str] = (),
    cases: PathText | None = None,
    geometry: str | None = None,
) -> list[GoldenCase]:
    """The golden cases of a protocol and task, or those in your own files, always in the same order."""
    variant, chosen = parse_variant(protocol, settings, geometry), parse_task(task) or "evaluate"
    found = (
        list_golden_cases(chosen, variant)
        if cases is None
        else checking.verify_cases(read_cases(Path(cases)))
    )
    kept = [c for c in found if c.problem.task == chosen and not has_any(c.problem, parse_features(without))]
    if not kept:
        raise InputError(f"No case is left for the task {chosen}.")
    runnable = [case for case in kept if not case.conversions]
    witnesses = tuple(choose_witnesses(runnable, variant))
    return [GoldenCase(case, variant, witnesses) for case in runnable]
