"""Folders of text files: one an image, YOLO's among them, or one a class, as VOC's devkit wants results."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from math import dist
from pathlib import Path

from detoracle.errors import InputError
from detoracle.formats.data import box_set
from detoracle.formats.data.box_set import SWAPPED_HINT, YOLO, BoxFormat, BoxSet, Request, Role, Row
from detoracle.formats.data.image_names import split_name
from detoracle.formats.data.lines import Line, is_dota_label, parse_lines, read_entries, read_lines
from detoracle.formats.data.numbers import parse_index
from detoracle.layouts import to_layout
from detoracle.reference.scene import Id, Image, from_layout

DEVKIT_NAME = re.compile(r"(?:(?:comp\d[^_]*_(?:[-0-9a-f]+_)?)?det_[^_]+|Task[12])_(.+)")  # VOC's, or DOTA's.
SCORED_TRUTH = f"One may be a score. {SWAPPED_HINT}"
NO_YOLO_SCORES = "There are no scores; in Ultralytics, save with save_conf=True."
SAMPLED_LINES = 200


def find_devkit_classes(files: Sequence[Path], truth: BoxSet) -> dict[str, str]:
    """The class of each file, if all are named as in the devkit or after classes, and none after an image."""
    stems = [path.stem for path in files]
    if {split_name(image.name or "")[1] for image in truth.images.values()}.intersection(stems):
        return {}
    if all(matches := [DEVKIT_NAME.fullmatch(stem) for stem in stems]):
        return {match[0]: match[1] for match in matches if match}
    return {stem: stem for stem in stems} if set(truth.classes.values()).intersection(stems) else {}


def read_devkit(files: list[Path], classes: dict[str, str], request: Request, boxes: BoxFormat) -> BoxSet:
    """The detections in one file a class. An empty file still says that the model knows its class."""
    if len(set(classes.values())) < len(classes):
        raise InputError(f"{request.name} has two files for one class. Keep each run in its own folder.")
    rows = []
    for line in read_lines(files, (), request.reading):
        if len(line.values) != 1 + boxes.length:
            raise refuse_line(line, "dt", boxes, "image score {box}")
        rows.append(Row(line.place, line.name, classes[line.stem], line.values[1:], line.values[0]))
    images: dict[Id, Image] = {name: Image(name=name) for name in dict.fromkeys([row.image for row in rows])}
    side = box_set.build_box_set(rows, images, request, "dota" if boxes.rotated else "devkit", boxes)
    return replace(side, classes=side.classes and {name: name for name in classes.values()} | side.classes)


def refuse_line(line: Line, role: Role, boxes: BoxFormat, form: str, hint: str = "") -> InputError:
    """The error for a line with too many or too few numbers. The form may have a place for the {box}."""
    if len(line.values) > boxes.length and parse_index(line.name) is None:
        hint += " A name that ends in a number needs quotes."
    form = form.format(box=boxes.rotated or "box")
    fault = f"{len(line.values)} numbers follow the name, and the form is `{form}`."
    option = "" if boxes.rotated else f" --{role}-columns sets another form."
    return InputError(f"{line.place}: {fault}{option} {hint.strip()}".strip())


def is_score_last(lines: Sequence[Line], boxes: BoxFormat) -> bool:
    """Whether nearly all lines make sense as `box score`, and fewer than half as `score box`."""

    def makes_sense(values: Sequence[float], score: float) -> bool:
        x, y, width, height = from_layout(values, boxes.layout)
        is_inside = min(x, y) > -0.02 and max(x + width, y + height) < 1.02
        return 0 <= score <= 1 and min(width, height) >= 0 and (is_inside or not boxes.normalised)

    fives = [line.values for line in lines[:SAMPLED_LINES] if len(line.values) == 5]
    last, second = sum(makes_sense(v[:4], v[4]) for v in fives), sum(makes_sense(v[1:], v[0]) for v in fives)
    return last > 0.9 * len(fives) and second < 0.5 * len(fives)


def is_pose(values: Sequence[float], scored: bool) -> bool:
    """Whether a box is followed by visibilities, or by points in it that would make no likely polygon.

    Its first corner would be the box's centre, which the points surround, or its second one a long spike.
    """
    cx, cy, width, height, *rest = values[:-1] if scored else values
    if 2 in rest[2::3] and set(rest[2::3]) <= {0, 1, 2}:
        return True
    is_inside = abs(cx - 0.5) + width / 2 < 0.55 and abs(cy - 0.5) + height / 2 < 0.55
    for step in (step for step in (2, 3) if is_inside and len(rest) % step == 0):
        points = [(x, y) for x, y in zip(rest[0::step], rest[1::step], strict=True) if x or y]
        offsets = [(x - cx) / (width or 1) for x, _ in points], [(y - cy) / (height or 1) for _, y in points]
        spans = [(-min(axis), max(axis)) for axis in offsets if axis]
        if not spans or max(map(max, spans)) > 0.6:
            continue
        is_spike = dist((cx, cy), (width, height)) > 4 * max(dist((cx, cy), point) for point in points)
        if is_spike or all(min(span) > max(0.1, max(span) / 3) for span in spans):
            return True
    return False


def read_yolo_row(line: Line, role: Role, keypoints: int) -> Row:
    """The line's box, or the box around its polygon. Ultralytics' trackers write an id after the score."""

    def fits(count: int) -> bool:
        return count - 4 in (0, 2 * keypoints, 3 * keypoints) if keypoints else count >= 4 and count % 2 == 0

    values, score = (line.values[:-1], line.values[-1]) if role == "dt" else (line.values, 1.0)
    may_be_id = role == "dt" and score % 1 == 0 and values[-1] <= 1
    if may_be_id and fits(len(values) - 1) and not fits(len(values)):
        values, score = values[:-1], values[-1]
    if not fits(len(values)):
        form = "class cx cy w h keypoints" if keypoints else "class cx cy w h"
        if role == "gt":
            raise refuse_line(line, role, YOLO, form, SCORED_TRUTH if fits(len(values) - 1) else "")
        raise refuse_line(line, role, YOLO, f"{form} score", NO_YOLO_SCORES if fits(len(line.values)) else "")
    if len(values) > 4 and not keypoints:
        values = tuple(map(float, to_layout(box_set.bound_points(values[0::2], values[1::2]), "cxcywh")))
    return Row(line.place, line.stem, line.name, values[:4], score, line.difficult)


def are_track_ids(rows: list[Row]) -> bool:
    """Whether the scores are counts that differ within each image and class, and no even scale to 100."""
    values = sorted({row.score for row in rows})
    if not values or values[0] < 0 or values[-1] <= 1 or any(value % 1 for value in values):
        return False
    is_scale = values[-1] == 100 and len({b - a for a, b in pairwise(values)}) == 1 and 99 not in values
    return not is_scale and len({(row.image, row.label, row.score) for row in rows}) == len(rows)


def refuse_track_ids(rows: list[Row], request: Request) -> None:
    if not request.boxes and are_track_ids(rows):
        raise InputError(
            f"{request.name}: the last numbers are whole, like the ids of tracks, and no scores. In "
            "Ultralytics, save with save_conf=True. If they are scores, give --dt-boxes yolo."
        )


def read_yolo(lines: list[Line], images: dict[Id, Image], request: Request, keypoints: int) -> BoxSet:
    """The boxes. Unless the user gave their layout, poses and a last column that is no score are refused."""
    name, role, sample = request.name, request.role, lines[:SAMPLED_LINES]
    lengths = {len(line.values) for line in lines}
    may_be_poses = not (keypoints or request.boxes) and len(lengths) == 1 and min(lengths) > 5
    if may_be_poses and sum(is_pose(line.values, role == "dt") for line in sample) > len(sample) / 3:
        raise InputError(f"{name}: the lines look like poses. {box_set.POSE_HINT.format(role=role)}")
    rows = [read_yolo_row(line, role, keypoints) for line in lines]
    refuse_track_ids(rows, request)
    if not keypoints:
        count = sum(len(line.values) >= (7 if role == "dt" else 6) for line in lines)
        advice = " For oriented boxes, give --geometry rotated." if lengths <= {8, 9} else ""
        box_set.note_outlines(count, request, advice)
    side = box_set.build_box_set(rows, images, request, "yolo", YOLO)
    pairs = zip(side.annotations, lines, strict=True) if may_be_poses else ()
    return replace(side, pose_boxes={item: from_layout(line.values[:4], "cxcywh") for item, line in pairs})


def read_plain_row(line: Line, role: Role, boxes: BoxFormat, score_last: bool = False) -> Row:
    (place, image, label, values, difficult), length = line, boxes.length
    if role == "gt":
        if len(values) < length or values[length:] not in ((), (0,), (1,)):
            hint = SCORED_TRUTH if len(values) == length + 1 else ""
            raise refuse_line(line, role, boxes, "class {box} [difficult]", hint)
        return Row(place, image, label, values[:length], difficult=difficult or values[length:] == (1,))
    if len(values) != length + 1:
        hint = "There are no scores." if len(values) == length else ""
        raise refuse_line(line, role, boxes, "class score {box}", hint)
    box, score = (values[:-1], values[-1]) if score_last else (values[1:], values[0])
    return Row(place, image, label, box, score)


def read_text(files: list[Path], request: Request, names: Iterable[str], keypoints: int) -> BoxSet:
    """The boxes of one file an image. Only YOLO's own lines need no option for their layout."""
    entries = read_entries(files, request.reading)
    if (first := [*islice(entries, 1)]) and is_dota_label(first[0][2]):
        raise InputError(
            f"{request.name} holds DOTA's rotated boxes. Give --protocol dota, or --geometry rotated."
        )
    odd_names = {name for name in names if " " in name or "#" in name}
    lines = list(parse_lines(chain(first, entries), odd_names, request.reading))
    images: dict[Id, Image] = {path.stem: Image(name=path.stem) for path in files}
    role, boxes = request.role, request.boxes or YOLO
    are_indices = all(parse_index(label) is not None for label in {line.name for line in lines})
    is_yolo = not request.boxes and are_indices and box_set.look_normalised(n.values[:4] for n in lines)
    if lines and not (request.boxes or is_yolo):
        if not are_indices and {len(line.values) for line in lines} in ({14}, {15}):
            raise InputError(
                f"{request.name} looks like KITTI's files. Give --protocol kitti, or --{role}-columns to "
                "score their 2D boxes by other rules."
            )
        raise InputError(
            f"{request.name}: the files do not say what the four numbers of a box mean. Give "
            f"--{role}-boxes: {', '.join(box_set.LAYOUTS)}; for fractions of the image, such as "
            f"normalised-cxcywh; or yolo. --{role}-columns names the fields of any other line."
        )
    score_last = role == "dt" and is_score_last(lines, boxes)
    if boxes.yolo or (score_last and boxes[:2] == YOLO[:2]):
        return read_yolo(lines, images, request, keypoints)
    rows = [read_plain_row(line, role, boxes, score_last) for line in lines]
    return box_set.build_box_set(rows, images, request, "text, score last" if score_last else "text", boxes)
