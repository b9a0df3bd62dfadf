"""An input in words."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from detoracle.departures.numbers import to_float32, write_number
from detoracle.formats.case_writer import Row, write_rows
from detoracle.formats.extras import EXTRAS
from detoracle.geometry import BY_SHAPE, GEOMETRIES
from detoracle.problem import LARGEST_FLOAT16, Problem, list_things, make_scene
from detoracle.reference.scene import Scene
from detoracle.report.phrases import join_words
from detoracle.tasks import TASKS
from detoracle.wording import count_noun

MOST_ROWS = 8


def describe_size(scene: Scene) -> list[str]:
    """The counts of its images, objects and detections. Label maps have images alone."""
    parts = {"image": scene.images, "object": scene.objects, "detection": scene.detections}
    return [count_noun(len(part), noun) for noun, part in parts.items()][
        : 3 if scene.confusions is None else 1
    ]


def shorten_float32(value: Any) -> Any:
    """The shortest decimal that is the same float32, as numpy prints one. Other values stay as they are."""
    if not isinstance(value, float):
        return value
    decimals = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return next((decimal for decimal in decimals if to_float32(decimal) == value), value)


def describe_row(row: Row, noun: str, shorten: Callable[[Any], Any]) -> str:
    flags = [flag for flag in ("difficult", "crowd") if row.get(flag)]
    details = [
        f"{key} {shorten(row[key])}"
        for key in ("score", "area", "ignore", "id", "image", "class")
        if key in row
    ]
    shapes = [str([*map(shorten, row["box"])])] if "box" in row else []
    shapes += [geometry.describe_row(row) for geometry in BY_SHAPE.values() if geometry.row_key in row]
    text = ", ".join([f"{' '.join([*flags, noun])} {', '.join(shapes)}", *details])
    step = " ".join(f"{key} {value:+g}" for key, value in row.get("step", {}).items())
    return text + (
        f", and {row['repeat'] - 1} more" + (f", each {step}" if step else " alike")
        if "repeat" in row
        else ""
    )


def describe_listings(scene: Scene) -> Iterator[str]:
    """Names and image sizes that are not the default. A reduced example keeps them only if they matter."""
    usual = make_scene(list(scene.objects), list(scene.detections))
    size = next(iter(usual.images.values()))[:2]
    for key, image in scene.images.items():
        said = [image.name] if image.name else []
        said += [f"{image.width} x {image.height}"] if image[:2] != size else []
        if said and image.width:
            yield f"image {key}: {', '.join(said)}"
    yield from (
        f"class {key} is named {name}" for key, name in scene.classes.items() if name != f"class{key}"
    )


def can_overflow_float16(problem: Problem) -> bool:
    areas = sorted(thing.box.area for thing in list_things(problem.scene))
    return problem.dtype == "float16" and sum(areas[-2:]) > LARGEST_FLOAT16


def describe_problem(problem: Problem) -> list[str]:
    """The whole input, if it is small. Boxes are x1, y1, x2, y2."""
    scene, task = problem.scene, TASKS[problem.task]
    if own_words := GEOMETRIES[problem.geometry].describe_scene(scene) or task.describe_scene(problem):
        return own_words
    lines, shorten = [], shorten_float32 if problem.dtype == "float32" else lambda value: value
    sides: list[Sequence[Any]] = [scene.objects, scene.detections]
    for things, noun in zip(sides, task.nouns, strict=True):
        rows = [describe_row(row, noun, shorten) for row in write_rows(things, problem)]
        lines += rows if len(rows) <= MOST_ROWS else [*rows[:3], f"... ({len(things):,} in all)", *rows[-3:]]
    for kind, listed, key in (("image", scene.images, "image"), ("class", scene.classes, "label")):
        used = {getattr(thing, key) for side in (scene.objects, scene.detections) for thing in side}
        if task.is_data_set and (unused := [name for name in listed if name not in used]):
            lines.append(f"{kind} {join_words(unused, 3)}: listed, but without boxes")
    if task.is_data_set:
        lines += [*describe_listings(scene)][:MOST_ROWS]
    if coverage := scene.coverage:
        for says, cells in (("verified absent", coverage.negative), ("not exhaustive", coverage.partial)):
            lines += [f"class {c} in image {i}: {says}" for i, c in sorted(cells)[:MOST_ROWS]]
        lines += [f"class {c}: frequency {f}" for c, f in [*coverage.frequencies.items()][:MOST_ROWS]]
    conditions = {
        "no detections": not scene.detections,
        f"IoU threshold {write_number(problem.iou_threshold)}": task.thresholds,
        f"score threshold {problem.score_threshold}": problem.score_threshold is not None,
        f"without the key {join_words(sorted(problem.omit))}": problem.omit,
        **{f"with {EXTRAS[name].says}": True for name in sorted(problem.extras)},
        f"boxes as {problem.dtype}": problem.dtype,
        f"areas that add up past {LARGEST_FLOAT16:,} overflow float16": can_overflow_float16(problem),
    }
    return lines + [text for text, holds in conditions.items() if holds]
