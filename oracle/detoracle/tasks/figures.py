"""Reading the figures that a target returns."""

from collections.abc import Sequence
from typing import Any

from detoracle.departures.variant import COUNTS, Variant
from detoracle.errors import Ambiguous
from detoracle.geometry import find_geometry
from detoracle.problem import Answer
from detoracle.reference.beyond import ALL_PROTOCOLS
from detoracle.reference.protocols import COCO
from detoracle.reference.scene import Id

from .keys import find_value, name_keys
from .options import is_class_agnostic
from .results import read_number, refuse_result
from .task import Call
from .wiring import DICTS, DOCUMENTS, TABLES, Wiring

BY_LABEL = {"gt_labels", "dt_labels", "gt_rows", "dt_rows", *TABLES, *DICTS}
WITH_NAMES = {"gt", "gt_file", "class_names", "voc_dir", "yolo_dir", "dota_dir", "kitti_dir", "gt_lines"}


def list_in_order(variant: Variant) -> list[str]:
    """The names of the figures in a result that is a list. For plain boxes they are COCO's."""
    names, protocol = dict(variant.renamed), ALL_PROTOCOLS[variant.base]
    return [
        names.get(name, name) for name in (COCO if find_geometry(protocol).is_plain else protocol).figures
    ]


def read_figure(name: str, value: Any, wiring: Wiring) -> float | None:
    """The figure as a fraction of 1, or a count. None, NaN and -1 all mean undefined."""
    if isinstance(value, bool):
        raise refuse_result(value, "a number")
    found, scale = read_number(value), wiring.find_scale(name)
    return None if found is None or found in (-1, -scale) else found / scale


def read_per_class(values: Any, call: Call) -> dict[Id, float | None]:
    """Each class's figure, from a list by label, or from a table by label, id or name."""
    scene, names, wiring = call.problem.scene, set(call.names), call.wiring
    classes, first = sorted(scene.classes), wiring.first_label
    if isinstance(values, list):
        values = values[first:] if len(values) == len(classes) + first else values
        if len(values) > len(classes):
            raise refuse_result(values, f"a per_class value for each of the {len(classes)} classes")
        return {
            label: read_figure("AP", value, wiring) for label, value in zip(classes, values, strict=False)
        }
    if not isinstance(values, dict):
        raise refuse_result(values, "a per_class table")
    by_id = DOCUMENTS & names and not BY_LABEL & names
    numbers = {str(label if by_id else k): label for k, label in enumerate(classes, first)}
    titles = {name.removesuffix(".0"): label for label, name in scene.classes.items()}
    given = {key.removesuffix(".0"): value for key, value in values.items()}
    # A name may itself be a number, so the keys are all read the way that fits more of them.
    lead = len(given.keys() & titles) - len(given.keys() & numbers)
    if lead > 0 and len(titles) < len(classes):
        raise Ambiguous("per_class goes by name, and two classes have one name")
    if not lead and WITH_NAMES & names and any(titles.get(key) != numbers.get(key) for key in given):
        raise Ambiguous("per_class may go by name or by number, since the names are numbers too")
    keys = numbers | titles if lead > 0 else titles | numbers
    return {keys.get(key, f"unknown {key}"): read_figure("AP", value, wiring) for key, value in given.items()}


def read_figures(result: Any, call: Call) -> Answer:
    """The figures of one number, of a list in the official order, or of a dict by name."""
    order, wiring = list_in_order(call.variant), call.wiring
    if isinstance(result, list) and all(isinstance(flag, bool) for flag in result):
        raise refuse_result(result, "figures (for flags, give --task matching)")
    if isinstance(result, list) and len(result) == len(order):
        result = dict(zip(order, result, strict=True))
    elif isinstance(result, list) and len(result) != 1:
        listed = "COCO's twelve figures" if order == [*COCO.figures] else " ".join(order) + " in order"
        raise refuse_result(result, f"a number, {listed}, or a dict of figures by name")
    elif not isinstance(result, dict):
        result = {order[0] if wiring.figure == "AP" else wiring.figure: result}
    keys = {name: key for key, name in name_keys(result, call).items() if name}
    known = {name: find_value(result, key) for name, key in keys.items()}
    if result and not known:
        listed = " ".join([*order, "per_class", *COUNTS])
        raise refuse_result(result, f"a dict with any of {listed} (--key maps another key)")
    for name, value in known.items():
        if name != "per_class" and (isinstance(value, dict) or (isinstance(value, list) and len(value) != 1)):
            raise refuse_result(value, f"a finite number for {name} (--key {name}= leaves it out)")
    if keys.get("per_class") == ("map_per_class",) and "classes" in result:
        # Of one class, torchmetrics gives numbers in place of lists.
        labels, values = (v if isinstance(v, list) else [v] for v in (result["classes"], known["per_class"]))
        known["per_class"] = dict(zip(map(str, labels), values, strict=False))
    if "class_agnostic" in call.names and is_class_agnostic(call.variant):
        known.pop("per_class", None)  # Nothing says what label the one class has.
    return {
        name: read_per_class(value, call) if name == "per_class" else read_figure(name, value, wiring)
        for name, value in known.items()
    }


def average_results(values: Sequence[Any]) -> Any:
    """The mean of figures, or of tables of them. What is undefined in any of them is undefined."""
    if any(isinstance(value, dict) for value in values):
        tables = [value or {} for value in values]
        return {key: average_results([table.get(key) for table in tables]) for each in tables for key in each}
    return None if None in values else sum(values) / len(values)
