"""Writing case files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Any

import yaml

from detoracle.formats.case_schema import FORMAT
from detoracle.formats.cases import Case
from detoracle.formats.export import group_classes_by_image
from detoracle.geometry import BY_SHAPE, GEOMETRIES
from detoracle.layouts import to_layout
from detoracle.problem import (
    Problem,
    find_curve,
    make_ranked_scene,
    make_scene,
    rename_coverage,
    simplify_number,
    write_outcomes,
)
from detoracle.reference.scene import Detection, Id, Image, Object, from_layout
from detoracle.tasks import TASKS

Row = dict[str, Any]
STEPPED = ("x", "y", "score", "image", "class")


def write_ranking(problem: Problem) -> Row:
    curve = find_curve(problem)
    return {"outcomes": write_outcomes(curve), "objects": curve.objects}


def make_writable(problem: Problem) -> Problem:
    """The problem as a case file holds it: corners as doubles, integer ids, and distinct class names."""
    scene = problem.scene
    if TASKS[problem.task].is_curve:
        return Problem(problem.task, make_ranked_scene(**write_ranking(problem)))

    def number_ids(ids: Mapping[Id, Any]) -> dict[Id, Id]:
        return {old: k if isinstance(old, str) else old for k, old in enumerate(sorted(ids), 1)}

    def convert_thing(thing: Any) -> Any:
        box = from_layout([float(value) for value in to_layout(thing.box, "xyxy")], "xyxy")
        kept = thing.id if isinstance(thing, Object) and isinstance(thing.id, int) else None
        return replace(thing, box=box, image=image[thing.image], label=label[thing.label], id=kept)

    image, label = number_ids(scene.images), number_ids(scene.classes)
    names = scene.classes.values()
    distinct = len(set(names)) == len(names) and not any(map(str.isdigit, names))
    return problem.with_scene(
        images={
            image[i]: Image(ceil(size.width or 640), ceil(size.height or 640), size.name)
            for i, size in scene.images.items()
        },
        classes={label[c]: name if distinct else f"class{label[c]}" for c, name in scene.classes.items()},
        objects=[*map(convert_thing, scene.objects)],
        detections=[*map(convert_thing, scene.detections)],
        coverage=rename_coverage(scene, image, label),
    )


def write_row(thing: Object | Detection, problem: Problem) -> Row:
    scene = problem.scene
    row: Row = {"box": [simplify_number(value) for value in to_layout(thing.box, "xyxy")]}
    geometry, keeps_box = BY_SHAPE.get(type(thing.shape)), isinstance(thing, Object) or thing.area is None
    row |= (shape := geometry.write_row(thing, keeps_box) if geometry else {})
    if geometry and shape and (geometry.replaces_box or not keeps_box):
        del row["box"]
    if isinstance(thing, Detection):
        has_score = TASKS[problem.task].has_scores and GEOMETRIES[problem.geometry].has_instances
        row |= {"score": simplify_number(thing.score)} if has_score else {}
    else:
        row |= {flag: True for flag in ("crowd", "difficult", "ignore") if getattr(thing, flag)}
        if thing.area is not None:
            row["area"] = simplify_number(thing.area)
        if thing.id is not None:
            row["id"] = thing.id
        if shape and geometry and geometry.sizes_objects and thing.area is None:  # Or it is the shape's.
            row["area"] = simplify_number(thing.box.area)
    places = (("image", thing.image, scene.images), ("class", thing.label, scene.classes))
    return row | {key: value for key, value, listed in places if list(listed) != [1]}


def apply_step(row: Row, step: Row, times: int) -> Row:
    """The row after so many steps, by the arithmetic of the reader."""
    x1, y1, x2, y2 = row["box"]
    x, y = x1 + times * step.get("x", 0), y1 + times * step.get("y", 0)
    moved = {key: row[key] + times * step[key] for key in STEPPED[2:] if key in step}
    return row | moved | {"box": [x, y, x + (x2 - x1), y + (y2 - y1)]}


def find_step(a: Row, b: Row) -> Row:
    places = [(*row["box"][:2], *(row.get(key, 0) for key in STEPPED[2:])) for row in (a, b)]
    if any(isinstance(value, str) for value in places[0]):
        return {}
    steps = {key: new - old for key, old, new in zip(STEPPED, *places, strict=True) if new != old}
    return {key: step if key in ("image", "class") else simplify_number(step) for key, step in steps.items()}


def write_rows(things: Sequence[Object | Detection], problem: Problem) -> Iterator[Row]:
    """Their rows. Four or more evenly spaced boxes become one row with `repeat`."""
    rows, start = [write_row(thing, problem) for thing in things], 0
    while start < len(rows):
        if any(each.row_key in row for row in rows[start : start + 2] for each in BY_SHAPE.values()):
            yield rows[start]
            start += 1
            continue
        step, count = find_step(rows[start], rows[min(start + 1, len(rows) - 1)]), 1
        while start + count < len(rows) and rows[start + count] == apply_step(rows[start], step, count):
            count += 1
        yield rows[start] | ({"repeat": count} | ({"step": step} if step else {}) if count > 3 else {})
        start += count if count > 3 else 1


def write_inputs(problem: Problem) -> Row:
    """The keys of a case file that give its input. What the reader would assume is left out."""
    scene = problem.scene
    assumed = make_scene(list(scene.objects), list(scene.detections))
    images: list[Row] = [
        {"id": key, "size": [*image[:2]]} | ({"name": image.name} if image.name else {})
        for key, image in scene.images.items()
    ]
    if coverage := scene.coverage:
        negative, partial = map(group_classes_by_image, coverage[:2])
        for row, image in zip(images, scene.images, strict=True):
            row["negative"] = negative[image]
            if partial[image]:
                row["not_exhaustive"] = partial[image]
    given = {
        "task": not TASKS[problem.task].is_data_set and problem.task,
        "images": bool(coverage or [*scene.images.items()] != [*assumed.images.items()]) and images,
        "classes": [*scene.classes.items()] != [*assumed.classes.items()]
        and {n: c for c, n in scene.classes.items()},
        "frequencies": (coverage and dict(coverage.frequencies)) or False,
        "objects": list(write_rows(scene.objects, problem)),
        "detections": list(write_rows(scene.detections, problem)),
        "iou_threshold": bool(TASKS[problem.task].thresholds) and Fraction(problem.iou_threshold),
        "score_threshold": problem.score_threshold is not None and problem.score_threshold,
        "omit": sorted(problem.omit),
        "extras": sorted(problem.extras),
        "dtype": problem.dtype or False,
    }
    return {key: value for key, value in given.items() if value is not False and value != []}


class Flow(dict[str, Any]):
    """A mapping written on one line."""


class Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def represent_text(dumper: Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


Dumper.add_representer(str, represent_text)
Dumper.add_representer(Flow, lambda d, row: d.represent_mapping("tag:yaml.org,2002:map", row.items(), True))
Dumper.add_representer(Fraction, lambda d, v: d.represent_data(int(v) if v.denominator == 1 else str(v)))
Dumper.add_representer(type(None), lambda d, _: d.represent_data("undefined"))


def write_case(case: Case) -> str:
    """The text of its file. Its problem must come from `make_writable`."""
    problem = case.problem
    is_curve = TASKS[problem.task].is_curve
    inputs = {"task": problem.task, "ranking": write_ranking(problem)} if is_curve else write_inputs(problem)
    document = {
        "format": FORMAT,
        "title": case.title,
        "rules": list(case.rules),
        "generated": case.generated,
        **{
            key: [*map(Flow, v)] if key in ("images", "objects", "detections") else v
            for key, v in inputs.items()
        },
        "derivation": case.derivation,
        "expect": {str(variant): answer for variant, answer in case.expect.items()},
    }
    given = {key: value for key, value in document.items() if value or key in inputs}
    return yaml.dump(
        given, Dumper=Dumper, sort_keys=False, default_flow_style=None, width=110, allow_unicode=True
    )
