"""Files that give names to class numbers."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from detoracle.errors import InputError
from detoracle.formats import strict_yaml
from detoracle.formats.data.box_set import BoxSet, normalise_name
from detoracle.formats.data.coco import CategoryRow
from detoracle.formats.data.columns import open_table, read_rows
from detoracle.formats.data.documents import parse_json
from detoracle.formats.data.numbers import parse_index
from detoracle.formats.data.reading import Reading
from detoracle.reference.scene import Id
from detoracle.wording import quote

LARGEST_YAML = 4 << 20
YOLO_NAME_FILES = ("data.yaml", "dataset.yaml", "obj.names", "classes.txt", "_darknet.labels")
SPELLINGS = {
    "key": "id classid categoryid labelid index classindex idx number code labelname",
    "name": "name classname categoryname displayname class category label",
}
Pairs = list[tuple[str, Any]]  # A class's number or code, and its name.


class ClassNames(NamedTuple):
    path: Path
    by_label: dict[Id, str]
    keypoints: int = 0  # So many follow the box in each of the data set's lines.


def find_names_file(folder: Path) -> Path | None:
    """The file where YOLO's tools keep the names: with the labels, above them, or above `valid/labels`."""
    folder = folder.absolute()
    above = folder.parents[: 2 if "labels" in folder.parts[-2:] else 1]
    paths = (at / name for at in (folder, *above) for name in YOLO_NAME_FILES)
    return next(filter(Path.is_file, paths), None)


def read_table_pairs(path: Path, reading: Reading) -> Pairs:
    """The two columns that the header names. Without such a header, there must be just two."""
    lines = list(reading.read_lines(path))
    if table := open_table(path, iter(lines), SPELLINGS):
        return [(cells[table.columns["key"]], cells[table.columns["name"]]) for _, cells in table.rows]
    first = next(filter(str.strip, lines), "")
    separator = next((mark for mark in ",;\t" if mark in first), ",")
    return [(cells[0], cells[1]) for _, cells in read_rows(lines, separator, ["", ""], path, 0)]


def list_pairs(document: Any, path: Path) -> Pairs:
    if isinstance(document, list):
        return [(str(index), name) for index, name in enumerate(document)]
    if not isinstance(document, dict):
        return []
    if isinstance(rows := document.get("categories"), list) and "names" not in document:
        return [(str(c.id), c.name) for c in parse_json(rows, str(path), list[CategoryRow], row="category")]
    inner = next((value for key, value in document.items() if key.lower() == "names"), document)
    return [*inner.items()] if isinstance(inner, dict) else list_pairs(inner, path)


def index_names(pairs: Pairs, path: Path) -> dict[Id, str]:
    """The names by number or code. A mapping such as `cat: 0` is read the other way round."""
    if not pairs or not all(type(name) in (str, int) for _, name in pairs):
        raise InputError(f"{path}: holds no list of class names, and no mapping from numbers to names.")
    rows = [(key.strip(), str(name).strip()) for key, name in pairs]
    turned = all(parse_index(key) is None and parse_index(name) is not None for key, name in rows)
    names: dict[Id, str] = {}
    for key, name in (row[::-1] if turned else row for row in rows):
        label = key if (index := parse_index(key)) is None else index
        if not name:
            raise InputError(f"{path}: the name of class {quote(label)} is empty.")
        if names.setdefault(label, normalise_name(name)) != normalise_name(name):
            raise InputError(f"{path}: class {quote(label)} has two names, one of them {quote(name)}.")
    return names


def read_names(path: Path, reading: Reading) -> ClassNames:
    match path.suffix.lower():
        case ".csv" | ".tsv":
            return ClassNames(path, index_names(read_table_pairs(path, reading), path))
        case ".yaml" | ".yml":
            document = strict_yaml.load(reading.read_bytes(path, LARGEST_YAML), str(path))
        case ".json":
            document = parse_json(reading.read_json(path), str(path), Any)
        case _:
            document = [text for _, text in reading.read_entries(path)]
    shape = document.get("kpt_shape", (0, 0)) if isinstance(document, dict) else (0, 0)
    keypoints, _ = parse_json(shape, f"{path}, kpt_shape", tuple[int, int])
    return ClassNames(path, index_names(list_pairs(document, path), path), keypoints)


def renumber_names(side: BoxSet, names: ClassNames, reading: Reading) -> dict[Id, str]:
    """The names by the side's own numbers. COCO's ids count from 0 or 1: the first or last id can tell."""
    ids, count = {*side.labels, *side.categories}, len(names.by_label)
    if side.format != "coco" or names.by_label.keys() != set(range(count)) or 0 in ids:
        return names.by_label
    if count in ids:
        reading.note(f"The category ids of {side.name} count the names in {names.path} from 1.")
        return {index + 1: names.by_label[index] for index in range(count)}
    if ids & names.by_label.keys():
        raise InputError(
            f"{side.name}: its category ids may count the names in {names.path} from 0 or from 1. "
            f"Give --{side.role}-names a YAML file that maps the ids, from 1 up, to names: `1: cat`."
        )
    return names.by_label


def name_classes(side: BoxSet, names: ClassNames, reading: Reading) -> BoxSet:
    """The side with its class names. A number must have one; a name or code may have another."""
    known, labels = renumber_names(side, names, reading), side.categories or side.labels
    for label in labels:
        if isinstance(label, int) and label not in known:
            raise InputError(
                f"{side.find_place('label', label)}: class {quote(label)} has no name in {names.path}, "
                f"which names {len(known)}. --{side.role}-names sets the file."
            )
    classes = {label: known.get(label) or side.classes.get(label, str(label)) for label in labels}
    if all(isinstance(label, int) for label in labels) and not side.categories:
        classes = {label: name for label, name in known.items() if isinstance(label, int)}
    return replace(side, classes=classes, keypoints=names.keypoints or side.keypoints)
