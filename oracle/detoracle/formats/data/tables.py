"""CSV and TSV tables with one box a row, Open Images' among them."""

from collections.abc import Iterable
from operator import itemgetter
from pathlib import Path

from detoracle.errors import InputError
from detoracle.formats.data.columns import LAST_HEADER_LINE, Columns, Table, open_table
from detoracle.formats.data.numbers import flag, index_in
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.side import ORDER, Boxes, Request, Row, Side, look_normalised, side_of, tidy
from detoracle.formats.data.sizes import IMAGE_COLUMN, checked_size
from detoracle.reference.boxes import Layout
from detoracle.reference.scene import Id, Image

SPELLINGS = {
    "image": IMAGE_COLUMN,
    "class": "classname categoryname labelname class category label name classid categoryid labelid cls",
    "score": "score confidence conf probability prob",
    "difficult": "difficult isdifficult",
    "crowd": "iscrowd crowd isgroupof",
    "left": "xmin x1 left minx xtl bboxleft",
    "top": "ymin y1 top miny ytl bboxtop",
    "right": "xmax x2 right maxx xbr",
    "bottom": "ymax y2 bottom maxy ybr",
    "cx": "cx xc xcenter xcentre centerx centrex",
    "cy": "cy yc ycenter ycentre centery centrey",
    "x": "x bboxx",
    "y": "y bboxy",
    "width": "bboxwidth boxwidth bboxw w width",
    "height": "bboxheight boxheight bboxh h height",
    "image width": "imagewidth imgwidth imgw",
    "image height": "imageheight imgheight imgh",
}
# A bare x and y may be a corner or the centre.
BOX_COLUMNS: dict[tuple[str, ...], tuple[Layout, ...]] = {
    ("left", "top", "right", "bottom"): ("xyxy",),
    ("left", "top", "width", "height"): ("xywh",),
    ("cx", "cy", "width", "height"): ("cxcywh",),
    ("x", "y", "width", "height"): ("xywh", "cxcywh"),
}


def box_columns(columns: Columns) -> tuple[str, ...]:
    return next((keys for keys in BOX_COLUMNS if columns.keys() >= set(keys)), ())


def table_of_boxes(path: Path, reading: Reading) -> Table | None:
    return open_table(path, reading.lines(path), SPELLINGS, box_columns)


def stated_boxes(table: Table, request: Request) -> Boxes:
    layouts = BOX_COLUMNS[box_columns(table.columns)]
    if layouts == ("xyxy",):
        return request.named_corners()
    if request.boxes and request.boxes.layout in layouts:
        return request.boxes
    if len(layouts) == 1 and not request.boxes:
        return Boxes(layouts[0])
    raise InputError(
        f"{request.name}: its columns fit {' or '.join(layouts)}. Say which with --{request.role}-boxes, "
        "after normalised- if they are fractions of the image."
    )


def size_columns(table: Table) -> list[int]:
    """Beside four corners, a plain width and height may be the image's."""
    columns = table.columns
    if "image width" in columns and "image height" in columns:
        return [columns["image width"], columns["image height"]]
    beside = "width" not in box_columns(columns) and {"width", "height"} <= set(table.header)
    return [table.header.index("width"), table.header.index("height")] if beside else []


def naming_column(table: Table) -> int | None:
    """A second column for the class, as YOLOv5 has `name` beside the numbers under `class`."""
    found = (table.header.index(word) for word in SPELLINGS["class"].split() if word in table.header)
    return next((index for index in found if index not in table.columns.values()), None)


def names_of_indices(pairs: Iterable[tuple[str, str]]) -> dict[Id, str]:
    """Empty, unless each index has one name, and each name one index."""
    named = {(index_in(label), tidy(name)): None for label, name in pairs}
    names: dict[Id, str] = {
        index: name for index, name in named if index is not None and name and index_in(name) is None
    }
    return names if len(set(names.values())) == len(named) else {}


def read_table(table: Table | None, request: Request) -> Side:
    name, scored = request.name, request.role == "dt"
    if table is None:
        raise InputError(
            f"{name}: none of the first {LAST_HEADER_LINE} lines is a header that names the columns of "
            "a box, such as image,class,score,xmin,ymin,xmax,ymax."
        )
    columns, boxes = table.columns, stated_boxes(table, request)
    for key in ("image", "class", "score")[: 2 + scored]:
        if key not in columns:
            hint = f" {ORDER}" * (key == "score")
            raise InputError(f"{name}: the header has no column called {key}.{hint}")
    numeric = itemgetter(*(columns[key] for key in (*box_columns(columns), *["score"] * scored)))
    flags = [columns.get(key) for key in ("difficult", "crowd")]
    sizes, numbers, place = size_columns(table), table.numbers, f"{name}, line "
    rows: list[Row] = []
    images: dict[Id, Image] = {}
    naming, pairs = naming_column(table), dict[tuple[str, str], None]()
    for number, cells in table.rows:
        image, label = cells[columns["image"]].strip(), cells[columns["class"]].strip()
        if not label and not "".join(numeric(cells)).strip():
            images.setdefault(image, Image(name=image))  # An image without boxes.
            continue
        values = numbers.read(numeric(cells), place, number)
        if image not in images:
            images[image] = Image(name=image)
            if sizes and all(cells[k].strip() for k in sizes):
                size = numbers.read([cells[k] for k in sizes], place, number)
                if "image width" in columns or not is_size_of_box(size, values):
                    images[image] = Image(*checked_size(size, f"{place}{number}"), image)
        if naming is not None:
            pairs[label, cells[naming]] = None
        marks = () if scored else (k is not None and flag(cells[k], place, number) for k in flags)
        rows.append(Row(place, number, image, label, values[:4], values[4] if scored else 1.0, *marks))
    numbers.finish()
    images.pop("", None)
    if {"imageid", "labelname"} <= set(table.header) and look_normalised(row.values for row in rows):
        boxes = boxes._replace(normalised=True)  # Open Images.
    side = side_of(rows, images, request, "table", boxes)
    side.classes = side.classes or names_of_indices(pairs)
    return side


def is_size_of_box(size: tuple[float, ...], corners: tuple[float, ...]) -> bool:
    return all(abs(corners[k + 2] - corners[k] - size[k]) <= 1 for k in (0, 1))
