"""Folders of text files: one an image, YOLO's among them, or one a class, as VOC's devkit wants results."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from detoracle.errors import InputError
from detoracle.formats.data.box_set import (
    LAYOUTS,
    POSE_HINT,
    SCORE_HINT,
    SWAPPED_HINT,
    YOLO,
    BoxFormat,
    BoxSet,
    Request,
    Role,
    Row,
    box_around,
    build_box_set,
    look_normalised,
    note_outlines,
)
from detoracle.formats.data.class_names import ClassNames
from detoracle.formats.data.image_names import split_name
from detoracle.formats.data.lines import Line, read_lines
from detoracle.formats.data.numbers import parse_index
from detoracle.formats.data.reading import Reading
from detoracle.layouts import to_layout
from detoracle.reference.boxes import from_layout
from detoracle.reference.scene import Id, Image

DEVKIT_NAME = re.compile(r"(?:comp\d[^_]*_(?:[-0-9a-f]+_)?)?det_[^_]+_(.+)")
SCORED_TRUTH = f"One may be a score. {SWAPPED_HINT}"


def devkit_classes(files: Sequence[Path], truth: BoxSet) -> dict[str, str]:
    """The class of each file, if all are named as in the devkit or after classes, and none after an image."""
    images = {split_name(image.name or "")[1] for image in truth.images.values()}
    stems = [path.stem for path in files]
    if images.intersection(stems):
        return {}
    if all(matches := [DEVKIT_NAME.fullmatch(stem) for stem in stems]):
        return {match[0]: match[1] for match in matches if match}
    return {stem: stem for stem in stems} if set(truth.classes.values()).intersection(stems) else {}


def read_devkit(files: list[Path], classes: dict[str, str], request: Request, reading: Reading) -> BoxSet:
    if len(set(classes.values())) < len(classes):
        raise InputError(
            f"{request.name} has two result files for one class. Keep each run in its own folder."
        )
    rows = []
    for line in read_lines(files, (), reading):
        if len(line.values) != 5:
            raise field_count_error(line, "dt", "image score box")
        rows.append(
            Row(line.place, line.number, line.name, classes[line.stem], line.values[1:], line.values[0])
        )
    images: dict[Id, Image] = {name: Image(name=name) for name in dict.fromkeys([row.image for row in rows])}
    return build_box_set(rows, images, request, "devkit", request.boxes or BoxFormat("xyxy"))


def field_count_error(line: Line, role: Role, form: str, *hints: str) -> InputError:
    if len(line.values) > 4 and parse_index(line.name) is None:
        hints += ("A name that ends in a number needs quotes.",)
    hints = (f"--{role}-columns sets another form.", *hints)
    fault = f"{len(line.values)} numbers follow the name, and the form is `{form}`."
    return InputError(" ".join([f"{line.place}{line.number}: {fault}", *filter(None, hints)]))


def share_outside(boxes: Iterable[Sequence[float]]) -> float:
    """Of normalised centres and sizes, the share that reach clearly out of their image."""
    outside = [abs(cx - 0.5) + w / 2 > 0.52 or abs(cy - 0.5) + h / 2 > 0.52 for cx, cy, w, h in boxes]
    return sum(outside) / max(len(outside), 1)


def choose_box_format(lines: Sequence[Line], request: Request) -> BoxFormat:
    """The format of the lines' boxes. Only YOLO's own needs no option."""
    indexed = all(parse_index(label) is not None for label in {line.name for line in lines})
    if not request.boxes and lines and not (indexed and look_normalised(line.values[:4] for line in lines)):
        raise InputError(
            f"{request.name}: the files do not say what the four numbers of a box mean. Give "
            f"--{request.role}-boxes: {', '.join(LAYOUTS)}; for fractions of the image, such as "
            f"normalised-cxcywh; or yolo. --{request.role}-columns names the fields of any other line."
        )
    return request.boxes or YOLO


def is_score_in_doubt(lines: Sequence[Line], request: Request) -> bool:
    """Whether five fractions fit `score box` as well as YOLO's `box score`.

    The wrong order makes boxes that reach out of the image. If only the order in use does, it is refused.
    """
    fives = [line.values for line in lines if len(line.values) == 5]
    if request.role == "gt" or not fives or request.boxes not in (None, BoxFormat("cxcywh", normalised=True)):
        return False
    second, last = share_outside(v[1:] for v in fives), share_outside(v[:4] for v in fives)
    in_use, other = (second, last) if request.boxes else (last, second)
    if other * 10 < in_use and in_use * len(fives) >= 5:
        place = "last" if request.boxes else "second"
        raise InputError(
            f"{request.name}: the boxes fit their images only if the score is {place}. {SCORE_HINT}"
        )
    return not request.boxes and last * 10 >= second


def fits_yolo(line: Line, scored: bool, keypoints: int) -> bool:
    extra = len(line.values) - 4 - scored
    return extra in (0, 2 * keypoints, 3 * keypoints) if keypoints else extra >= 0 and extra % 2 == 0


def yolo_row(line: Line, role: Role, keypoints: int) -> Row:
    """The line's box, or the box around its polygon. Ultralytics' trackers write an id after the score."""
    scored = role == "dt"
    if scored and not fits_yolo(line, scored, keypoints):
        untracked = line._replace(values=line.values[:-1])
        if line.values[-1].is_integer() and fits_yolo(untracked, scored, keypoints) and line.values[-2] <= 1:
            line = untracked
    if not fits_yolo(line, scored, keypoints):
        form = f"class cx cy w h{' keypoints' if keypoints else ''}{' score' if scored else ''}"
        hint = "There are no scores; in Ultralytics, save with save_conf=True." if scored else SCORED_TRUTH
        raise field_count_error(line, role, form, hint if fits_yolo(line, not scored, keypoints) else "")
    values, score = (line.values[:-1], line.values[-1]) if scored else (line.values, 1.0)
    if len(values) > 4 and not keypoints:
        values = tuple(map(float, to_layout(box_around(values[0::2], values[1::2]), "cxcywh")))
    return Row(line.place, line.number, line.stem, line.name, values[:4], score, line.difficult)


def looks_like_pose(values: Sequence[float]) -> bool:
    """Whether the first four numbers are followed by visibilities, or by points around that box's centre."""
    cx, cy, width, height, *rest = values
    if 2 in rest[2::3] and set(rest[2::3]) <= {0, 1, 2}:
        return True
    for step in (2, 3):
        keypoints = zip(*(rest[k::step] for k in range(step)), strict=False)
        points = [(x - cx, y - cy) for x, y, *_ in keypoints if x or y]
        inside = [(x, y) for x, y in points if abs(x) <= 0.6 * width and abs(y) <= 0.6 * height]
        if len(inside) > 0.8 * len(points):
            xs, ys = zip(*inside, strict=True)
            if min(-min(xs), max(xs)) > width / 20 and min(-min(ys), max(ys)) > height / 20:
                return True
    return False


def read_yolo(lines: list[Line], request: Request, keypoints: int, reading: Reading) -> list[Row]:
    """The rows. Unless the user said `yolo`, a last column that is no score is refused."""
    name, role = request.name, request.role
    rows = [yolo_row(line, role, keypoints) for line in lines]
    scores = [row.score for row in rows]
    are_whole = not request.boxes and all(map(float.is_integer, scores)) and max(scores, default=0) > 1
    if are_whole and len({(row.image, row.label, row.score) for row in rows}) == len(rows):
        raise InputError(
            f"{name}: the last numbers are whole, like the ids of tracks, and no scores. In Ultralytics, "
            "save with save_conf=True. If they are scores, give --dt-boxes yolo."
        )
    shortest_polygon = 7 if role == "dt" else 6
    if not keypoints:
        note_outlines(sum(len(line.values) >= shortest_polygon for line in lines), name, reading)
    return rows


def plain_row(line: Line, scored: bool) -> Row:
    place, number, image, label, values, difficult = line
    if scored and len(values) == 5:
        return Row(place, number, image, label, values[1:], values[0])
    if not scored and (len(values) == 4 or values[4:] in ((0,), (1,))):
        return Row(place, number, image, label, values[:4], difficult=difficult or values[4:] == (1,))
    if scored:
        raise field_count_error(
            line, "dt", "class score box", "There are no scores." if len(values) == 4 else ""
        )
    raise field_count_error(line, "gt", "class box [difficult]", SCORED_TRUTH if len(values) == 5 else "")


def check_score_column(lines: Sequence[Line], request: Request) -> None:
    if (
        look_normalised(line.values[4:] or (2,) for line in lines)
        and max(line.values[0] for line in lines) > 1
    ):
        raise InputError(
            f"{request.name}: the score seems to come last. The form is `class score box`, "
            "and --dt-columns sets another."
        )


def read_text(
    files: list[Path], request: Request, names: ClassNames | None, keypoints: int, reading: Reading
) -> BoxSet:
    known: Collection[str] = (
        {name for name in names.of.values() if " " in name or "#" in name} if names else ()
    )
    lines, scored = list(read_lines(files, known, reading)), request.role == "dt"
    lengths = {len(line.values) for line in lines}
    may_be_poses = not (keypoints or request.boxes) and len(lengths) == 1 and min(lengths) > 5
    boxes, score_in_doubt = choose_box_format(lines, request), is_score_in_doubt(lines, request)
    if may_be_poses and sum(looks_like_pose(line.values) for line in lines[:100]) > len(lines[:100]) / 2:
        raise InputError(f"{request.name}: the lines look like poses. {POSE_HINT.format(role=request.role)}")
    if boxes.yolo:
        rows = read_yolo(lines, request, keypoints, reading)
    else:
        rows = [plain_row(line, scored) for line in lines]
        if scored and not boxes.normalised:
            check_score_column(lines, request)
    pose_boxes = [from_layout(line.values[:4], "cxcywh") for line in lines] if may_be_poses else []
    del lines
    images: dict[Id, Image] = {path.stem: Image(name=path.stem) for path in files}
    side = build_box_set(rows, images, request, "yolo" if boxes.yolo else "text", boxes)
    side.pose_boxes, side.score_in_doubt = pose_boxes, score_in_doubt
    return side
