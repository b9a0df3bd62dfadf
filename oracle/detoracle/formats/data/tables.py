"""Tables with one box a row: CSV and TSV files with a header, and any lines whose columns the user lists."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from operator import itemgetter
from pathlib import Path

from detoracle.errors import InputError
from detoracle.formats.data.box_set import (
    SWAPPED_HINT,
    BoxFormat,
    BoxSet,
    Request,
    Role,
    Row,
    build_box_set,
    look_normalised,
    normalise_name,
)
from detoracle.formats.data.columns import (
    LAST_HEADER_LINE,
    Columns,
    Table,
    normalise_header,
    open_listed_table,
    open_table,
)
from detoracle.formats.data.image_names import split_name
from detoracle.formats.data.numbers import parse_flag, parse_index
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.sizes import IMAGE_COLUMN, check_size
from detoracle.formats.wording import quoted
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
# Columns that may be part of an image's name, as a video is of a frame's.
SEQUENCES = "video videoid videoname sequence sequenceid seq clip camera cameraid scene folder"
RIVALS = {"image": f"{IMAGE_COLUMN} frameid {SEQUENCES}", "class": SPELLINGS["class"]}
KEYS = {word: key for key, words in SPELLINGS.items() for word in words.split()}
ONLY_CLASS = "object"  # Of lines without a class, as trackers write them.
# A bare x and y may be a corner or the centre.
BOX_COLUMNS: dict[tuple[str, ...], tuple[Layout, ...]] = {
    ("left", "top", "right", "bottom"): ("xyxy",),
    ("left", "top", "width", "height"): ("xywh",),
    ("cx", "cy", "width", "height"): ("cxcywh",),
    ("x", "y", "width", "height"): ("xywh", "cxcywh"),
}


Rivals = dict[tuple[str, str], dict[str, str]]


def box_columns(columns: Columns) -> tuple[str, ...]:
    return next((keys for keys in BOX_COLUMNS if columns.keys() >= set(keys)), ())


def parse_columns(request: Request) -> list[tuple[str, str]]:
    """Each entry of the option: what the column holds, or "" to skip it; and any name in the header."""
    option, entries = f"--{request.role}-columns", []
    for entry in request.columns.split(",") if request.columns else ():
        word, _, header = map(normalise_header, entry.partition("="))
        if word not in KEYS and entry.strip() != "_":
            raise InputError(f"{option}: {quoted(entry)} is not one of: {', '.join(SPELLINGS)}, _.")
        entries.append((KEYS.get(word, ""), header))
    if len({bool(header) for _, header in entries}) > 1:
        raise InputError(f"{option}: either list the columns in order, or give each as in class=species.")
    for key, uses in Counter(key for key, _ in entries).items():
        if uses > 1 and key not in ("", "image"):
            raise InputError(f"{option} has {key} twice.")
    return entries


def open_box_table(path: Path, request: Request, reading: Reading) -> Table | None:
    """The file's table, if it has one. Of several parts of the image's name, the last has the key "image"."""
    entries = parse_columns(request)
    numbers = count(1 - [key for key, _ in entries].count("image"))
    keys = [f"image {k}" if key == "image" and (k := next(numbers)) else key for key, _ in entries]
    picked = {key: header for key, (_, header) in zip(keys, entries, strict=True) if header}
    if entries and not picked:
        columns = {key: index for index, key in enumerate(keys) if key}
        if not box_columns(columns):
            raise InputError(f"--{request.role}-columns lists no box, such as left,top,width,height.")
        return open_listed_table(
            path, reading.lines(path), columns, [*map(columns.__getitem__, box_columns(columns))]
        )
    free = {
        key: " ".join(w for w in words.split() if w not in picked.values())
        for key, words in SPELLINGS.items()
    }
    return open_table(
        path,
        reading.lines(path),
        free | picked,
        lambda found: box_columns(found) and found.keys() >= picked.keys(),
    )


def choose_box_format(table: Table, request: Request) -> BoxFormat:
    layouts = BOX_COLUMNS[box_columns(table.columns)]
    if layouts == ("xyxy",):
        return request.corner_format()
    if request.boxes and request.boxes.layout in layouts:
        return request.boxes
    if len(layouts) == 1 and not request.boxes:
        return BoxFormat(layouts[0])
    raise InputError(
        f"{request.name}: its columns fit {' or '.join(layouts)}. Say which with --{request.role}-boxes, "
        "after normalised- if they are fractions of the image."
    )


def size_columns(table: Table) -> list[int]:
    """The columns of the image's size, if any. Beside four corners, a plain width and height may be that."""
    columns = table.columns
    if "image width" in columns and "image height" in columns:
        return [columns["image width"], columns["image height"]]
    beside = "width" not in box_columns(columns) and {"width", "height"} <= set(table.header)
    return [table.header.index("width"), table.header.index("height")] if beside else []


def names_of_indices(pairs: Iterable[tuple[str, str]]) -> dict[Id, str]:
    """Each index's name. Empty, unless each index has one name, and each name one index."""
    named = {(parse_index(label), normalise_name(name)): None for label, name in pairs}
    names: dict[Id, str] = {
        index: name for index, name in named if index is not None and name and parse_index(name) is None
    }
    return names if len(set(names.values())) == len(named) else {}


def rival_columns(table: Table, request: Request) -> dict[tuple[str, str], int]:
    """The other columns that could be the image or the class, unless the user chose: by that, and by name."""
    chosen, free = dict(parse_columns(request)), set(range(len(table.header))) - set(table.columns.values())
    return {
        (key, table.header[index]): index
        for key, words in RIVALS.items()
        for index in sorted(free)
        if key in table.columns and key not in chosen and table.header[index] in words.split()
    }


def rival_error(name: str, role: Role, key: str, rival: str) -> InputError:
    both = "; image=ONE,image=OTHER joins two" if key == "image" else ""
    return InputError(
        f"{name}: two columns could be the {key}, and {quoted(rival)} tells apart what the other does not. "
        f"Say which with --{role}-columns {key}=NAME{both}."
    )


def check_rivals(truth: BoxSet, results: BoxSet) -> None:
    """Refuse a rival column whose words differ between the sides. Folders and numberings may well differ."""
    for column in sorted(truth.rivals.keys() & results.rivals.keys()):
        for value, word in results.rivals[column].items():
            pair = word, truth.rivals[column].get(value, word)
            is_number = parse_index(word) is not None or (
                column[0] == "class" and parse_index(value) is not None
            )
            is_free = is_number and column[1] not in SEQUENCES.split()
            if len({split_name(each)[1].casefold() for each in pair}) > 1 and not is_free:
                raise rival_error(f"{truth.name} and {results.name}", "dt", *column)


def read_table_rows(
    path: Path, table: Table, request: Request, images: dict[Id, Image], rivals: Rivals
) -> Iterator[Row]:
    """The file's rows. Its images, and what its rival columns say, are added to those of the other files."""
    columns, scored, place = table.columns, request.role == "dt", f"{path}, line "
    # Where ground truth lists a score, as VisDrone's and MOT's do, 0 marks what is to be ignored.
    has_score = scored or ("score" in columns and not table.header)
    numeric = itemgetter(
        *(columns[key] for key in (*box_columns(columns), *(["score"] if has_score else [])))
    )
    flags = [columns.get(key) for key in ("difficult", "crowd")]
    parts = [index for key, index in columns.items() if key.startswith("image -")]
    sizes, numbers, others = size_columns(table), table.numbers, rival_columns(table, request)
    for number, cells in table.rows:
        image = cells[columns["image"]].strip() if "image" in columns else path.stem
        label = cells[columns["class"]].strip() if "class" in columns else ONLY_CLASS
        if (
            not table.header
            and "image" in columns
            and "." in image
            and (frame := parse_index(image)) is not None
        ):
            image = str(frame)  # numpy writes a frame's number as a float.
        if parts:
            image = f"{'-'.join(cells[k].strip() for k in parts)}/{image}"
        elif request.is_folder and request.columns and "image" in columns and image.isdecimal():
            image = f"{path.stem}/{image}"  # One file a video.
        if label in ("", ONLY_CLASS) and not "".join(numeric(cells)).strip():
            images.setdefault(image, Image(name=image))  # An image without boxes.
            continue
        values = numbers.read(numeric(cells), place, number)
        if image not in images:
            images[image] = Image(name=image)
            if sizes and all(cells[k].strip() for k in sizes):
                size = numbers.read([cells[k] for k in sizes], place, number)
                if "image width" in columns or not is_size_of_box(size, values):
                    images[image] = Image(*check_size(size, f"{place}{number}"), image)
        for column, index in others.items():
            value, word = image if column[0] == "image" else label, cells[index].strip()
            if word and rivals.setdefault(column, {}).setdefault(value, word) != word:
                raise rival_error(f"{place}{number}", request.role, *column)
        if scored:
            yield Row(place, number, image, label, values[:4], values[4])
        else:
            marks = (
                values[4:] == (0,) or (k is not None and parse_flag(cells[k], place, number)) for k in flags
            )
            yield Row(place, number, image, label, values[:4], 1.0, *marks)
    numbers.finish()


def check_columns(path: Path, table: Table | None, request: Request) -> Table:
    """The table, if it has every column that is needed."""
    option = f"--{request.role}-columns"
    if table is None:
        raise InputError(
            f"{path}: none of the first {LAST_HEADER_LINE} lines is a header that names the columns "
            f"{request.columns or 'of a box'}. {option} lists them in order, as in "
            "image,class,score,left,top,right,bottom, or picks them from a header, as in left=x0."
        )
    needed = {"image": not request.columns, "class": bool(table.header), "score": request.role == "dt"}
    for key in needed:
        if needed[key] and key not in table.columns:
            hint = f" {SWAPPED_HINT}" if key == "score" else ""
            raise InputError(f"{path}: there is no column called {key}. {option} {key}=NAME picks one.{hint}")
    return table


def read_tables(tables: Iterable[tuple[Path, Table | None]], request: Request) -> BoxSet:
    rows: list[Row] = []
    images: dict[Id, Image] = {}
    rivals: Rivals = {}
    for path, opened in tables:
        table = check_columns(path, opened, request)
        boxes = choose_box_format(table, request)
        rows += read_table_rows(path, table, request, images, rivals)
        if "image" not in table.columns:
            images.setdefault(path.stem, Image(name=path.stem))
    images.pop("", None)
    is_open_images = {"imageid", "labelname"} <= set(table.header)
    if (is_open_images or (request.columns and not request.boxes)) and look_normalised(
        r.values for r in rows
    ):
        boxes = boxes._replace(normalised=True)
    side = build_box_set(rows, images, request, "table", boxes)
    namings = (names_of_indices(pairs.items()) for (key, _), pairs in rivals.items() if key == "class")
    side.classes, side.rivals = side.classes or next(filter(None, namings), {}), rivals
    return side


def is_size_of_box(size: tuple[float, ...], corners: tuple[float, ...]) -> bool:
    return all(abs(corners[k + 2] - corners[k] - size[k]) <= 1 for k in (0, 1))
