"""Files that give names to class numbers."""

from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from detoracle.errors import InputError
from detoracle.formats import strict_yaml
from detoracle.formats.data.coco import CategoryRow
from detoracle.formats.data.columns import body, open_table
from detoracle.formats.data.documents import parsed
from detoracle.formats.data.numbers import index_in
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.side import Side, tidy
from detoracle.formats.wording import quoted, some
from detoracle.reference.scene import Id

LARGEST_YAML = 4 << 20
YOLO_NAME_FILES = ("data.yaml", "dataset.yaml", "obj.names", "classes.txt")
SPELLINGS = {
    "key": "id classid categoryid labelid index classindex idx number code labelname",
    "name": "name classname categoryname displayname class category label",
}
Pairs = list[tuple[str, Any]]  # A class's number or code, and its name.


class ClassNames(NamedTuple):
    path: Path
    of: dict[Id, str]
    keypoints: int = 0  # So many follow the box in each of the data set's lines.


class Categories(Struct):
    categories: list[CategoryRow]


def names_beside(folder: Path) -> Path | None:
    """Where YOLO's tools keep the names: with the labels, above them, or above `valid/labels`."""
    folder = folder.absolute()
    above = folder.parents[: 2 if "labels" in folder.parts[-2:] else 1]
    return next(
        (path for at in (folder, *above) for name in YOLO_NAME_FILES if (path := at / name).is_file()), None
    )


def pairs_in_table(path: Path, reading: Reading) -> Pairs:
    """The two columns that the header names. Without such a header, there must be just two."""
    lines = list(reading.lines(path))
    if table := open_table(path, iter(lines), SPELLINGS, lambda found: len(found) == len(SPELLINGS)):
        return [(cells[table.columns["key"]], cells[table.columns["name"]]) for _, cells in table.rows]
    first = next(filter(str.strip, lines), "")
    separator = next((mark for mark in ",;\t" if mark in first), ",")
    return [(cells[0], cells[1]) for _, cells in body(lines, separator, ["", ""], path, 0)]


def pairs_in_document(document: Any, path: Path, reading: Reading) -> Pairs:
    if isinstance(document, list):
        return [(str(index), name) for index, name in enumerate(document)]
    if not isinstance(document, dict):
        return []
    if isinstance(rows := document.get("categories"), list) and "names" not in document:
        listed = parsed({"categories": rows}, str(path), Categories, reading)
        return [(str(row.id), row.name) for row in listed.categories]
    inner = next((value for key, value in document.items() if key.lower() == "names"), document)
    return [*inner.items()] if isinstance(inner, dict) else pairs_in_document(inner, path, reading)


def keypoints_in(document: Any, path: Path, reading: Reading) -> int:
    if not isinstance(document, dict) or "kpt_shape" not in document:
        return 0
    shape: tuple[int, int] = parsed(document["kpt_shape"], f"{path}, kpt_shape", tuple[int, int], reading)
    return shape[0]


def by_label(pairs: Pairs, path: Path) -> dict[Id, str]:
    """A mapping from names to numbers, such as `cat: 0`, is read the other way round."""
    if not pairs or not all(type(name) in (str, int) for _, name in pairs):
        raise InputError(f"{path}: holds no list of class names, and no mapping from numbers to names.")
    rows = [(key.strip(), str(name).strip()) for key, name in pairs]
    turned = all(index_in(key) is None and index_in(name) is not None for key, name in rows)
    names: dict[Id, str] = {}
    for key, name in (row[::-1] if turned else row for row in rows):
        label = key if (index := index_in(key)) is None else index
        if not name:
            raise InputError(f"{path}: the name of class {quoted(label)} is empty.")
        if names.setdefault(label, tidy(name)) != tidy(name):
            raise InputError(f"{path}: class {quoted(label)} has two names: {some([names[label], name])}.")
    return names


def read_names(path: Path, reading: Reading) -> ClassNames:
    match path.suffix.lower():
        case ".csv" | ".tsv":
            return ClassNames(path, by_label(pairs_in_table(path, reading), path))
        case ".yaml" | ".yml":
            document = strict_yaml.load(reading.data(path, LARGEST_YAML), str(path))
        case ".json":
            document = parsed(path, str(path), Any, reading)
        case _:
            document = [text for _, text in reading.entries(path)]
    names = by_label(pairs_in_document(document, path, reading), path)
    return ClassNames(path, names, keypoints_in(document, path, reading))


def counted_as_in(side: Side, names: ClassNames, reading: Reading) -> dict[Id, str]:
    """Indices count from 0, but COCO's category ids from 0 or from 1: only the first or last id can tell."""
    ids, count = {*side.labels(), *side.categories}, len(names.of)
    if side.format != "coco" or names.of.keys() != set(range(count)) or 0 in ids:
        return names.of
    if count in ids:
        reading.notes.append(f"The category ids of {side.name} count the names in {names.path} from 1.")
        return {index + 1: names.of[index] for index in range(count)}
    if ids & names.of.keys():
        raise InputError(
            f"{side.name}: its category ids may count the names in {names.path} from 0 or from 1. "
            f"Give --{side.role}-names a YAML file that maps the ids, from 1 up, to names: `1: cat`."
        )
    return names.of


def give_names(side: Side, names: ClassNames, reading: Reading) -> None:
    """A number must have a name. A name or code may have another."""
    of, labels = counted_as_in(side, names, reading), dict.fromkeys(side.categories) or side.labels()
    for label in labels:
        if isinstance(label, int) and label not in of:
            raise InputError(
                f"{side.first('label', label)}: class {quoted(label)} has no name in {names.path}, "
                f"which names {len(of)}. --{side.role}-names sets the file."
            )
    if all(isinstance(label, int) for label in labels) and not side.categories:
        side.classes = {label: name for label, name in of.items() if isinstance(label, int)}
    else:
        side.classes = {label: of.get(label) or side.classes.get(label, str(label)) for label in labels}
