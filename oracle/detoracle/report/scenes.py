"""An input in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from detoracle.departures.numbers import write_number
from detoracle.formats.case_writer import Row, rows_of
from detoracle.formats.extras import EXTRAS
from detoracle.formats.problem import Problem, curve_of, scene_of
from detoracle.formats.wording import counted
from detoracle.reference.beyond.label_maps import paint_maps
from detoracle.reference.scene import Scene
from detoracle.report.phrases import listing
from detoracle.suite.derivation import outcomes

MOST_ROWS = 8


def scene_size(scene: Scene) -> list[str]:
    """Label maps have images alone."""
    parts = {"image": scene.images, "object": scene.objects, "detection": scene.detections}
    return [counted(len(part), noun) for noun, part in parts.items()][: 3 if scene.confusions is None else 1]


def geometry(row: dict[str, Any]) -> Iterator[str]:
    if "box" in row:
        yield str(row["box"])
    if lines := row.get("mask"):
        size = f"of {sum(line.count('#') for line in lines) * row.get('zoom', 1) ** 2} pixels"
        drawn = "/".join(lines) + (f" x{row['zoom']}" if "zoom" in row else "")
        yield f"mask {drawn if len(drawn) <= 60 else size} at {row['at']}"
    if "keypoints" in row:
        yield f"keypoints {row['keypoints']}"


def row_text(row: Row, noun: str) -> str:
    flags = [flag for flag in ("difficult", "crowd") if row.get(flag)]
    details = [
        f"{key} {row[key]}" for key in ("score", "area", "ignore", "id", "image", "class") if key in row
    ]
    text = ", ".join([f"{' '.join([*flags, noun])} {', '.join(geometry(row))}", *details])
    step = " ".join(f"{key} {value:+g}" for key, value in row.get("step", {}).items())
    return text + (
        f", and {row['repeat'] - 1} more" + (f", each {step}" if step else " alike")
        if "repeat" in row
        else ""
    )


def map_lines(scene: Scene) -> Iterator[str]:
    """The true map beside the predicted one, in labels from 0, with a dot for the ignore label."""
    signs = dict([(None, "."), *((label, str(k)) for k, label in enumerate(sorted(scene.classes)))])
    yield f"classes: {len(scene.classes)}"
    for key, pair in [*paint_maps(scene).items()][:3]:
        width, height = len(pair[0]), len(pair[0][0])
        yield f"image {key}, {width} x {height}" + ", true | predicted:" * (max(width, height) <= 16)
        for y in range(height) if max(width, height) <= 16 else ():
            yield "  " + " | ".join(" ".join(signs[column[y]] for column in side) for side in pair)
    if len(scene.images) > 3:
        yield f"... ({len(scene.images):,} images in all)"


def listing_lines(scene: Scene) -> Iterator[str]:
    """Names and image sizes that are not the default. A reduced example keeps them only if they matter."""
    usual = scene_of(list(scene.objects), list(scene.detections))
    size = next(iter(usual.images.values()))[:2]
    for key, image in scene.images.items():
        said = [image.name] * bool(image.name) + [f"{image.width} x {image.height}"] * (image[:2] != size)
        if said and image.width:
            yield f"image {key}: {', '.join(map(str, said))}"
    yield from (
        f"class {key} is named {name}" for key, name in scene.classes.items() if name != f"class{key}"
    )


def scene_lines(problem: Problem) -> list[str]:
    """The whole input, if it is small. Boxes are x1, y1, x2, y2."""
    scene = problem.scene
    if problem.form == "maps":
        return [*map_lines(scene)]
    if problem.task == "ap":
        curve = curve_of(problem)
        return [f"ranks {outcomes(curve)}, with {counted(curve.objects, 'object')} to find"]
    nouns = {"iou": ("a =", "b ="), "nms": ("", "box")}.get(problem.task, ("object", "detection"))
    lines = []
    sides: list[Sequence[Any]] = [scene.objects, scene.detections]
    for things, noun in zip(sides, nouns, strict=True):
        rows = [row_text(row, noun) for row in rows_of(things, problem)]
        lines += rows if len(rows) <= MOST_ROWS else [*rows[:3], f"... ({len(things):,} in all)", *rows[-3:]]
    for kind, listed, key in (("image", scene.images, "image"), ("class", scene.classes, "label")):
        used = {getattr(thing, key) for side in (scene.objects, scene.detections) for thing in side}
        if problem.task == "evaluate" and (unused := [name for name in listed if name not in used]):
            lines.append(f"{kind} {listing(unused, 3)}: listed, but without boxes")
    if problem.task == "evaluate":
        lines += [*listing_lines(scene)][:MOST_ROWS]
    if coverage := scene.coverage:
        for says, cells in (("verified absent", coverage.negative), ("not exhaustive", coverage.partial)):
            lines += [f"class {c} in image {i}: {says}" for i, c in sorted(cells)[:MOST_ROWS]]
        lines += [f"class {c}: frequency {f}" for c, f in [*coverage.frequencies.items()][:MOST_ROWS]]
    conditions = {
        "no detections": not scene.detections,
        f"IoU threshold {write_number(problem.iou_threshold)}": problem.task in ("matching", "nms"),
        f"score threshold {problem.score_threshold}": problem.score_threshold is not None,
        f"without the key {listing(sorted(problem.omit))}": problem.omit,
        **{f"with {EXTRAS[name].says}": True for name in sorted(problem.extras)},
        f"boxes as {problem.dtype}": problem.dtype,
    }
    return lines + [text for text, holds in conditions.items() if holds]
