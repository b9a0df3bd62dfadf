"""Folders of text files: one an image, YOLO's among them, or one a class, as VOC's devkit wants results."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from detoracle.errors import InputError
from detoracle.formats.data.class_names import ClassNames
from detoracle.formats.data.image_names import split_name
from detoracle.formats.data.lines import Line, lines_of
from detoracle.formats.data.numbers import index_in
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.side import (
    LAYOUTS,
    ORDER,
    YOLO,
    Boxes,
    Request,
    Row,
    Side,
    extent,
    look_normalised,
    side_of,
)
from detoracle.reference.boxes import to_layout
from detoracle.reference.scene import Id, Image

DEVKIT_NAME = re.compile(r"(?:comp\d[^_]*_(?:[-0-9a-f]+_)?)?det_[^_]+_(.+)")
SCORED_TRUTH = f"One may be a score. {ORDER}"


def devkit_classes(files: Sequence[Path], truth: Side) -> dict[str, str]:
    """The class of each file, if all are named as in the devkit or after classes, and none after an image."""
    images = {split_name(image.name or "")[1] for image in truth.images.values()}
    stems = [path.stem for path in files]
    if images.intersection(stems):
        return {}
    if all(matches := [DEVKIT_NAME.fullmatch(stem) for stem in stems]):
        return {match[0]: match[1] for match in matches if match}
    return {stem: stem for stem in stems} if set(truth.classes.values()).intersection(stems) else {}


def read_devkit(files: list[Path], classes: dict[str, str], request: Request, reading: Reading) -> Side:
    if len(set(classes.values())) < len(classes):
        raise InputError(
            f"{request.name} has two result files for one class. Keep each run in its own folder."
        )
    rows = []
    for line in lines_of(files, (), reading):
        if len(line.values) != 5:
            raise miscounted(line, "image score box")
        rows.append(
            Row(line.place, line.number, line.name, classes[line.stem], line.values[1:], line.values[0])
        )
    images: dict[Id, Image] = {name: Image(name=name) for name in dict.fromkeys([row.image for row in rows])}
    return side_of(rows, images, request, "text", request.boxes or Boxes("xyxy"))


def miscounted(line: Line, form: str, *hints: str) -> InputError:
    if len(line.values) > 4 and index_in(line.name) is None:
        hints += ("A name that ends in a number needs quotes.",)
    fault = f"{len(line.values)} numbers follow the name, and the form is `{form}`."
    return InputError(" ".join([f"{line.place}{line.number}: {fault}", *hints]))


def share_outside(boxes: Iterable[Sequence[float]]) -> float:
    """Of normalised centres and sizes, the share that reach clearly out of their image."""
    outside = [abs(cx - 0.5) + w / 2 > 0.52 or abs(cy - 0.5) + h / 2 > 0.52 for cx, cy, w, h in boxes]
    return sum(outside) / max(len(outside), 1)


def settled_boxes(lines: Sequence[Line], request: Request) -> Boxes:
    """Only YOLO's own form needs no option.

    A prediction's five fractions fit `score box` as well as YOLO's `box score`, but the wrong order
    makes boxes that reach out of the image.
    """
    name, role, given = request
    if given and (role == "gt" or given != Boxes("cxcywh", normalised=True)):
        return given
    indexed = all(index_in(label) is not None for label in {line.name for line in lines})
    if not given and lines and not (indexed and look_normalised(line.values[:4] for line in lines)):
        raise InputError(
            f"{name}: the files do not say what the four numbers of a box mean. Give --{role}-boxes: "
            f"{', '.join(LAYOUTS)}; for fractions of the image, such as normalised-cxcywh; or yolo."
        )
    fives = [line.values for line in lines if len(line.values) == 5]
    if role == "gt" or not fives:
        return given or YOLO
    score_first, score_last = share_outside(v[1:] for v in fives), share_outside(v[:4] for v in fives)
    surely_yolo = score_last * 10 < score_first
    if given and not (surely_yolo and score_first * len(fives) >= 5):
        return given
    if not given and surely_yolo:
        return YOLO
    doubt = (
        "the boxes fit their images only if the score is last" if given else "the score may be second or last"
    )
    raise InputError(
        f"{name}: {doubt}. Give --dt-boxes yolo for `class cx cy w h score`, "
        "or --dt-boxes normalised-cxcywh for `class score cx cy w h`."
    )


def fits_yolo(line: Line, scored: bool, keypoints: int) -> bool:
    extra = len(line.values) - 4 - scored
    return extra in (0, 2 * keypoints, 3 * keypoints) if keypoints else extra >= 0 and extra % 2 == 0


def yolo_row(line: Line, scored: bool, keypoints: int) -> Row:
    if not fits_yolo(line, scored, keypoints):
        form = "class cx cy w h" + " keypoints" * bool(keypoints) + " score" * scored
        hint = "There are no scores; in Ultralytics, save with save_conf=True." if scored else SCORED_TRUTH
        raise miscounted(line, form, *[hint] * fits_yolo(line, not scored, keypoints))
    values, score = (line.values[:-1], line.values[-1]) if scored else (line.values, 1.0)
    if len(values) > 4 and not keypoints:
        values = tuple(map(float, to_layout(extent(values[0::2], values[1::2]), "cxcywh")))
    return Row(line.place, line.number, line.stem, line.name, values[:4], score, line.difficult)


def plain_row(line: Line, scored: bool) -> Row:
    place, number, image, label, values, difficult = line
    if scored and len(values) == 5:
        return Row(place, number, image, label, values[1:], values[0])
    if not scored and (len(values) == 4 or values[4:] in ((0,), (1,))):
        return Row(place, number, image, label, values[:4], difficult=difficult or values[4:] == (1,))
    if scored:
        raise miscounted(line, "class score box", *["There are no scores."] * (len(values) == 4))
    raise miscounted(line, "class box [difficult]", *[SCORED_TRUTH] * (len(values) == 5))


def check_score_column(lines: Sequence[Line], request: Request) -> None:
    if (
        look_normalised(line.values[4:] or (2,) for line in lines)
        and max(line.values[0] for line in lines) > 1
    ):
        raise InputError(f"{request.name}: the score seems to come last. The form is `class score box`.")


def read_text(files: list[Path], request: Request, names: ClassNames | None, reading: Reading) -> Side:
    known: Collection[str] = (
        {name for name in names.of.values() if " " in name or "#" in name} if names else ()
    )
    lines = list(lines_of(files, known, reading))
    boxes, scored = settled_boxes(lines, request), request.role == "dt"
    if boxes.yolo:
        rows = [yolo_row(line, scored, names.keypoints if names else 0) for line in lines]
    else:
        rows = [plain_row(line, scored) for line in lines]
        if scored and not boxes.normalised:
            check_score_column(lines, request)
    del lines
    images: dict[Id, Image] = {path.stem: Image(name=path.stem) for path in files}
    return side_of(rows, images, request, "yolo" if boxes.yolo else "text", boxes)
