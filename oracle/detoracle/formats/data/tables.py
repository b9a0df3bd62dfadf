"""Tables with one box a row: CSV and TSV files with a header, and any lines whose columns the user lists."""

from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

from detoracle.errors import InputError
from detoracle.formats.data import box_set, columns
from detoracle.formats.data.box_set import SWAPPED_HINT, BoxFormat, BoxSet, Request, Role, Row
from detoracle.formats.data.columns import Columns, Table
from detoracle.formats.data.image_names import split_name
from detoracle.formats.data.numbers import parse_flag, parse_index
from detoracle.formats.data.sizes import IMAGE_COLUMN, check_size
from detoracle.reference.scene import Id, Image, Layout
from detoracle.wording import quote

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


def find_box_keys(found: Columns) -> tuple[str, ...]:
    return next((keys for keys in BOX_COLUMNS if found.keys() >= set(keys)), ())


def parse_columns(request: Request) -> dict[str, tuple[int, str]]:
    """By what it holds, the place of each column in the option, and any name in the header.

    Of several parts of the image's name, the last has the key "image", and the others "part 1" and so on.
    """
    option, entries = f"--{request.role}-columns", dict[str, tuple[int, str]]()
    for index, entry in enumerate(request.columns.split(",") if request.columns else ()):
        word, _, header = map(columns.normalise_header, entry.partition("="))
        if (key := KEYS.get(word)) == "image" and key in entries:
            entries[f"part {index}"] = entries.pop(key)
        if key in entries:
            raise InputError(f"{option} has {key} twice.")
        if key:
            entries[key] = index, header
        elif entry.strip() != "_":
            raise InputError(f"{option}: {quote(entry)} is not one of: {', '.join(SPELLINGS)}, _.")
    if len({bool(header) for _, header in entries.values()}) > 1:
        raise InputError(f"{option}: either list the columns in order, or give each as in class=species.")
    return entries


def open_box_table(path: Path, request: Request) -> Table | None:
    """The file's table, if it has one."""
    entries, lines = parse_columns(request), request.reading.read_lines(path)
    picked = {key: header for key, (_, header) in entries.items() if header}
    if request.columns and not picked:
        listed = {key: index for key, (index, _) in entries.items()}
        if not (box_keys := find_box_keys(listed)):
            raise InputError(f"--{request.role}-columns lists no box, such as left,top,width,height.")
        return columns.open_listed_table(path, lines, listed, [listed[key] for key in box_keys])
    taken = set(picked.values())
    free = {key: " ".join(w for w in words.split() if w not in taken) for key, words in SPELLINGS.items()}
    return columns.open_table(path, lines, free | picked, lambda c: find_box_keys(c) and {*c} >= {*picked})


def check_columns(path: Path, table: Table | None, request: Request) -> Table:
    """The table, if it has every column that is needed."""
    option = f"--{request.role}-columns"
    if table is None:
        raise InputError(
            f"{path}: none of the first {columns.LAST_HEADER_LINE} lines is a header that names the columns "
            f"{request.columns or 'of a box'}. {option} lists them in order, as in "
            "image,class,score,left,top,right,bottom, or picks them from a header, as in left=x0."
        )
    needed = {"image": not request.columns, "class": bool(table.header), "score": request.role == "dt"}
    for key in needed:
        if needed[key] and key not in table.columns:
            hint = f" {SWAPPED_HINT}" if key == "score" else ""
            raise InputError(f"{path}: there is no column called {key}. {option} {key}=NAME picks one.{hint}")
    return table


def choose_box_format(table: Table, request: Request) -> BoxFormat:
    layouts = BOX_COLUMNS[find_box_keys(table.columns)]
    if layouts == ("xyxy",):
        return request.choose_corner_format()
    if request.boxes.layout in layouts if request.boxes else len(layouts) == 1:
        return request.boxes or BoxFormat(layouts[0])
    raise InputError(
        f"{request.name}: its columns fit {' or '.join(layouts)}. Say which with --{request.role}-boxes, "
        "after normalised- if they are fractions of the image."
    )


def read_image(name: str, cells: list[str], box: tuple[float, ...], table: Table, place: str) -> Image:
    """The image, with any size that the row states. A plain width and height beside corners may be that."""
    sides = [cells[table.columns[key]] for key in ("image width", "image height") if key in table.columns]
    if is_plain := len(sides) < 2 and "width" not in find_box_keys(table.columns):
        sides = [cells[table.header.index(word)] for word in ("width", "height") if word in table.header]
    if len(sides) < 2 or not all(map(str.strip, sides)):
        return Image(name=name)
    size = table.numbers.read(sides, place)
    if is_plain and all(abs(box[k + 2] - box[k] - size[k]) <= 1 for k in (0, 1)):
        return Image(name=name)  # It is the size of the box.
    return Image(*check_size(size, place), name)


def name_image(cells: list[str], table: Table, path: Path, request: Request) -> str:
    """The name of the row's image. A frame has its video as its folder."""
    if "image" not in table.columns:
        return path.stem
    name = cells[table.columns["image"]].strip()
    if not table.header and "." in name and (frame := parse_index(name)) is not None:
        name = str(frame)  # numpy writes a frame's number as a float.
    if request.columns and (parts := [cells[k].strip() for key, k in table.columns.items() if "part" in key]):
        return f"{'-'.join(parts)}/{name}"
    return f"{path.stem}/{name}" if request.is_folder and request.columns and name.isdecimal() else name


def list_rivals(table: Table, request: Request) -> Iterator[tuple[str, str, int]]:
    """The other columns that could be the image or the class, unless the user chose: which, name, index."""
    for key in (RIVALS.keys() & table.columns.keys()) - parse_columns(request).keys():
        for index, name in enumerate(table.header):
            if name in RIVALS[key].split() and index not in table.columns.values():
                yield key, name, index


def refuse_rival(name: str, role: Role, key: str, rival: str) -> InputError:
    both = "; image=ONE,image=OTHER joins two" if key == "image" else ""
    return InputError(
        f"{name}: two columns could be the {key}, and {quote(rival)} tells apart what the other does not. "
        f"Say which with --{role}-columns {key}=NAME{both}."
    )


def check_rivals(truth: BoxSet, results: BoxSet) -> None:
    """Refuse a rival column whose words differ between the sides. Folders and numberings may well differ."""
    for key, rival in sorted(truth.rivals.keys() & results.rivals.keys()):
        for value, word in results.rivals[key, rival].items():
            is_number = parse_index(word) is not None or (key == "class" and parse_index(value) is not None)
            stems = {split_name(w)[1].casefold() for w in (word, truth.rivals[key, rival].get(value, word))}
            if len(stems) > 1 and (rival in SEQUENCES.split() or not is_number):
                raise refuse_rival(f"{truth.name} and {results.name}", "dt", key, rival)


def name_indices(words: dict[str, str]) -> dict[Id, str]:
    """Each class index's name in a rival column. Empty, unless each index and each name stands once."""
    named = {(parse_index(label), box_set.normalise_name(name)): None for label, name in words.items()}
    names: dict[Id, str] = {k: name for k, name in named if k is not None and parse_index(name) is None}
    return names if len(set(names.values())) == len(named) else {}


def read_tables(paths: list[Path], request: Request, opened: Table | None = None) -> BoxSet:
    """The boxes of these files. A lone one may be open already."""
    if len(paths) > 1 and not request.columns:
        raise InputError(f"{request.name} holds several tables. Give one, or --{request.role}-columns.")
    rows, images, rivals = list[Row](), dict[Id, Image](), dict[tuple[str, str], dict[str, str]]()
    layouts = set()
    for path in paths:
        table = check_columns(path, opened or open_box_table(path, request), request)
        boxes, at = choose_box_format(table, request), table.columns
        layouts.add(boxes.layout)
        if len(layouts) > 1:
            raise InputError(f"{path}: its boxes are {boxes.layout}, unlike those of {paths[0]}.")
        others = sorted(list_rivals(table, request))
        # Where ground truth lists a score, as VisDrone's and MOT's do, 0 marks what is to be ignored.
        scores = ["score"] if request.role == "dt" or ("score" in at and not table.header) else []
        pick_numbers = itemgetter(*(at[key] for key in (*find_box_keys(at), *scores)))
        flags = [at.get(key) for key in ("difficult", "crowd") if request.role == "gt"]
        for place, cells in table.rows:
            image = name_image(cells, table, path, request)
            label = cells[at["class"]].strip() if "class" in at else ONLY_CLASS
            if label in ("", ONLY_CLASS) and not "".join(pick_numbers(cells)).strip():
                images.setdefault(image, Image(name=image))  # An image without boxes.
                continue
            values = table.numbers.read(pick_numbers(cells), place)
            if image not in images:
                images[image] = read_image(image, cells, values, table, place)
            for key, rival, index in others:
                value, word = image if key == "image" else label, cells[index].strip()
                if word and rivals.setdefault((key, rival), {}).setdefault(value, word) != word:
                    raise refuse_rival(place, request.role, key, rival)
            score = values[4] if scores else 1.0
            marks = [score == 0 or (k is not None and parse_flag(cells[k], place)) for k in flags]
            rows.append(Row(place, image, label, values[:4], score, *marks))
        table.numbers.finish()
        if "image" not in at:
            images.setdefault(path.stem, Image(name=path.stem))
    images.pop("", None)
    may_be_fractions = request.columns or {"imageid", "labelname"} <= set(table.header)  # Open Images' header
    if may_be_fractions and not request.boxes and box_set.look_normalised(row.values for row in rows):
        boxes = boxes._replace(normalised=True)
    side = box_set.build_box_set(rows, images, request, "table", boxes)
    namings = (name_indices(words) for (key, _), words in rivals.items() if key == "class")
    return replace(side, classes=side.classes or next(filter(None, namings), {}), rivals=rivals)
