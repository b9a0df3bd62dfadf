"""Writing case files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import Any

import yaml

from detoracle.formats.case_schema import FORMAT
from detoracle.formats.case_shapes import shape_keys
from detoracle.formats.cases import Case
from detoracle.formats.export import classes_by_image
from detoracle.formats.problem import (
    Problem,
    curve_of,
    plain,
    ranked_scene,
    renamed_coverage,
    scene_of,
    write_outcomes,
)
from detoracle.layouts import to_layout
from detoracle.reference.boxes import from_layout
from detoracle.reference.scene import Detection, Id, Image, Object

Row = dict[str, Any]
STEPPED = ("x", "y", "score", "image", "class")


def ranking_of(problem: Problem) -> Row:
    curve = curve_of(problem)
    return {"outcomes": write_outcomes(curve), "objects": curve.objects}


def writable(problem: Problem) -> Problem:
    """The problem as a case file holds it: corners as doubles, integer ids, and distinct class names."""
    scene = problem.scene
    if problem.task == "ap":  # Only its curve is written.
        return Problem("ap", ranked_scene(**ranking_of(problem)))

    def numbers(ids: Mapping[Id, Any]) -> dict[Id, Id]:
        return {old: k if isinstance(old, str) else old for k, old in enumerate(sorted(ids), 1)}

    def held(thing: Any) -> Any:
        box = from_layout([float(value) for value in to_layout(thing.box, "xyxy")], "xyxy")
        kept = thing.id if isinstance(thing, Object) and isinstance(thing.id, int) else None
        return replace(thing, box=box, image=image[thing.image], label=label[thing.label], id=kept)

    image, label = numbers(scene.images), numbers(scene.classes)
    distinct = len(set(scene.classes.values())) == len(label) and not any(
        map(str.isdigit, scene.classes.values())
    )
    return problem.with_scene(
        images={
            image[i]: Image(ceil(size.width or 640), ceil(size.height or 640), size.name)
            for i, size in scene.images.items()
        },
        classes={label[c]: name if distinct else f"class{label[c]}" for c, name in scene.classes.items()},
        objects=[*map(held, scene.objects)],
        detections=[*map(held, scene.detections)],
        coverage=renamed_coverage(scene, image, label),
    )


def row_of(thing: Object | Detection, problem: Problem) -> Row:
    scene = problem.scene
    row: Row = {"box": [plain(value) for value in to_layout(thing.box, "xyxy")]}
    row |= (drawn := shape_keys(thing))
    if isinstance(thing, Detection):
        if drawn and thing.area is not None:
            del row["box"]
        row |= {"score": plain(thing.score)} if problem.task != "iou" and problem.form != "maps" else {}
    else:
        row |= {flag: True for flag in ("crowd", "difficult", "ignore") if getattr(thing, flag)}
        row |= {
            key: value
            for key, value in (("area", thing.area and plain(thing.area)), ("id", thing.id))
            if value is not None
        }
        if "mask" in row and thing.area is None:  # The reader would take the mask's.
            row["area"] = plain(thing.box.area)
    places = (("image", thing.image, scene.images), ("class", thing.label, scene.classes))
    return row | {key: value for key, value, listed in places if list(listed) != [1]}


def stepped(row: Row, step: Row, times: int) -> Row:
    """The row after so many steps, by the arithmetic of the reader."""
    x1, y1, x2, y2 = row["box"]
    x, y = x1 + times * step.get("x", 0), y1 + times * step.get("y", 0)
    moved = {key: row[key] + times * step[key] for key in STEPPED[2:] if key in step}
    return row | moved | {"box": [x, y, x + (x2 - x1), y + (y2 - y1)]}


def step_between(a: Row, b: Row) -> Row:
    places = [(*row["box"][:2], *(row.get(key, 0) for key in STEPPED[2:])) for row in (a, b)]
    if any(isinstance(value, str) for value in places[0]):
        return {}
    steps = {key: new - old for key, old, new in zip(STEPPED, *places, strict=True) if new != old}
    return {key: step if key in ("image", "class") else plain(step) for key, step in steps.items()}


def rows_of(things: Sequence[Object | Detection], problem: Problem) -> Iterator[Row]:
    """Four or more evenly spaced boxes become one row with `repeat`."""
    rows, start = [row_of(thing, problem) for thing in things], 0
    while start < len(rows):
        if any(row.keys() & {"mask", "keypoints"} for row in rows[start : start + 2]):
            yield rows[start]
            start += 1
            continue
        step, count = step_between(rows[start], rows[min(start + 1, len(rows) - 1)]), 1
        while start + count < len(rows) and rows[start + count] == stepped(rows[start], step, count):
            count += 1
        yield rows[start] | ({"repeat": count} | ({"step": step} if step else {}) if count > 3 else {})
        start += count if count > 3 else 1


def inputs_of(problem: Problem) -> Row:
    """The keys of a case file that give its input. What the reader would assume is left out."""
    scene = problem.scene
    assumed = scene_of(list(scene.objects), list(scene.detections))
    images: list[Row] = [
        {"id": key, "size": [*image[:2]]} | ({"name": image.name} if image.name else {})
        for key, image in scene.images.items()
    ]
    if coverage := scene.coverage:
        negative, partial = map(classes_by_image, coverage[:2])
        for row, image in zip(images, scene.images, strict=True):
            row |= {"negative": negative[image]} | (
                {"not_exhaustive": partial[image]} if partial[image] else {}
            )
    given = {
        "task": problem.task != "evaluate" and problem.task,
        "images": bool(coverage or [*scene.images.items()] != [*assumed.images.items()]) and images,
        "classes": [*scene.classes.items()] != [*assumed.classes.items()]
        and {n: c for c, n in scene.classes.items()},
        "frequencies": (coverage and dict(coverage.frequencies)) or False,
        "objects": list(rows_of(scene.objects, problem)),
        "detections": list(rows_of(scene.detections, problem)),
        "iou_threshold": problem.task in ("matching", "nms") and Fraction(problem.iou_threshold),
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


def text_node(dumper: Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


Dumper.add_representer(str, text_node)
Dumper.add_representer(Flow, lambda d, row: d.represent_mapping("tag:yaml.org,2002:map", row.items(), True))
Dumper.add_representer(Fraction, lambda d, v: d.represent_data(int(v) if v.denominator == 1 else str(v)))
Dumper.add_representer(type(None), lambda d, _: d.represent_data("undefined"))


def case_text(case: Case) -> str:
    """The case's problem must be `writable`."""
    problem = case.problem
    inputs = {"task": "ap", "ranking": ranking_of(problem)} if problem.task == "ap" else inputs_of(problem)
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
