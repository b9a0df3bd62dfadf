"""What a target returned, as an answer that can be compared."""

from collections.abc import Collection, Sequence
from math import isnan
from typing import Any

from detoracle.departures.variant import COUNTS, Variant
from detoracle.formats.problem import Answer, Problem
from detoracle.formats.wording import quoted
from detoracle.harness.channels import Ambiguous, Failure
from detoracle.harness.wiring import DOCUMENTS, Wiring, figure_name
from detoracle.reference.beyond import PROTOCOLS
from detoracle.reference.protocols import COCO
from detoracle.reference.scene import Id

BY_LABEL = {"gt_labels", "dt_labels", "gt_rows", "dt_rows"}
WITH_NAMES = {"gt", "gt_file", "class_names", "voc_dir", "yolo_dir"}


def in_order(variant: Variant) -> list[str]:
    """What the figures of a list are."""
    names, protocol = dict(variant.renamed), PROTOCOLS[variant.base]
    return [names.get(name, name) for name in (COCO if protocol.geometry == "boxes" else protocol).figures]


def unreadable(result: Any, wanted: str) -> Failure:
    return Failure(f"returned {quoted(result)}, not {wanted}")


def number(value: Any) -> float | None:
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    if value is None:
        return None
    if not isinstance(value, int | float) or abs(value) > 1e300:
        raise unreadable(value, "a finite number")
    return None if isnan(value) else float(value)


def figure(name: str, value: Any, wiring: Wiring) -> float | None:
    """None, NaN and -1 all mean undefined."""
    if isinstance(value, bool):
        raise unreadable(value, "a number")
    found = number(value)
    scale = 100 if wiring.percent and name not in COUNTS[:3] else 1
    return None if found is None or found in (-1, -scale) else found / scale


def per_class(
    values: Any, problem: Problem, names: Collection[str], wiring: Wiring
) -> dict[Id, float | None]:
    """Keyed by the labels that the target was given, or by class name. A list goes by label."""
    classes = sorted(problem.scene.classes)
    first = wiring.first_label
    if isinstance(values, list):
        values = values[first:] if len(values) == len(classes) + first else values
        if len(values) > len(classes):
            raise unreadable(values, f"a per_class value for each of the {len(classes)} classes")
        return {label: figure("AP", value, wiring) for label, value in zip(classes, values, strict=False)}
    if not isinstance(values, dict):
        raise unreadable(values, "a per_class table")
    by_id = DOCUMENTS & set(names) and not BY_LABEL & set(names)
    numbers = {str(label if by_id else k): label for k, label in enumerate(classes, first)}
    titles = {name.removesuffix(".0"): label for label, name in problem.scene.classes.items()}
    given = {key.removesuffix(".0"): value for key, value in values.items()}
    # A name may itself be a number, so the keys are all read the way that fits more of them.
    lead = len(given.keys() & titles) - len(given.keys() & numbers)
    if lead > 0 and len(titles) < len(classes):
        raise Ambiguous("per_class goes by name, and two classes have one name")
    if not lead and WITH_NAMES & set(names) and any(titles.get(key) != numbers.get(key) for key in given):
        raise Ambiguous("per_class may go by name or by number, since the names are numbers too")
    keys = numbers | titles if lead > 0 else titles | numbers
    return {keys.get(key, f"unknown {key}"): figure("AP", value, wiring) for key, value in given.items()}


def figures(
    result: Any, problem: Problem, names: Collection[str], wiring: Wiring, order: list[str]
) -> Answer:
    if isinstance(result, list) and all(isinstance(flag, bool) for flag in result):
        raise unreadable(result, "figures (for flags, give --task matching)")
    if isinstance(result, list) and len(result) == len(order):
        result = dict(zip(order, result, strict=True))
    elif isinstance(result, list) and len(result) != 1:
        listed = "COCO's twelve figures" if order == [*COCO.figures] else " ".join(order) + " in order"
        raise unreadable(result, f"a number, {listed}, or a dict of figures by name")
    elif not isinstance(result, dict):
        result = {order[0] if wiring.figure == "AP" else wiring.figure: result}
    known = {name: value for key, value in result.items() if (name := figure_name(key))}
    if result and not known:
        raise unreadable(result, f"a dict with any of {' '.join([*order, 'per_class', *COUNTS])}")
    return {
        name: per_class(value, problem, names, wiring) if name == "per_class" else figure(name, value, wiring)
        for name, value in known.items()
    }


def sequence(result: Any, wanted: str, length: int | None = None) -> list[Any]:
    if not isinstance(result, list) or length not in (None, len(result)):
        raise unreadable(result, wanted)
    return result


def read_result(
    result: Any, problem: Problem, names: Collection[str], wiring: Wiring, variant: Variant
) -> Answer:
    rows, columns = len(problem.scene.objects), len(problem.scene.detections)
    match problem.task:
        case "evaluate":
            return figures(result, problem, names, wiring, in_order(variant))
        case "ap":
            return {"AP": figure("AP", result, wiring)}
        case "iou":
            wanted = f"a matrix of {rows} x {columns}"
            if "a" in names or "b" in names:
                return {"iou": [[number(result)]]}
            if not rows * columns and result in ([], [[]] * rows):
                return {"iou": [[] for _ in range(rows)]}
            return {
                "iou": [
                    [*map(number, sequence(row, wanted, columns))] for row in sequence(result, wanted, rows)
                ]
            }
        case "matching":
            return {"matched": [bool(flag) for flag in whole(result, f"{columns} flags", range(2), columns)]}
        case "nms" if variant.protocol.decay:
            return {"scores": [*map(number, sequence(result, f"{columns} scores, as listed", columns))]}
        case "nms":
            if (
                isinstance(result, list)
                and len(result) == columns
                and all(isinstance(v, bool) for v in result)
            ):
                return {"kept": [index for index, stays in enumerate(result) if stays]}
            return {"kept": sorted(whole(result, "indices of the boxes", range(columns)))}


def whole(result: Any, wanted: str, allowed: range, length: int | None = None) -> list[int]:
    values = [number(value) for value in sequence(result, wanted, length)]
    if not all(value is not None and value.is_integer() and int(value) in allowed for value in values):
        raise unreadable(result, wanted)
    return [int(value or 0) for value in values]


def mean_of(values: Sequence[Any]) -> Any:
    """Over thresholds. What is undefined at any of them is undefined."""
    if any(isinstance(value, dict) for value in values):
        tables = [value or {} for value in values]
        return {key: mean_of([table.get(key) for table in tables]) for each in tables for key in each}
    return None if None in values else sum(values) / len(values)
