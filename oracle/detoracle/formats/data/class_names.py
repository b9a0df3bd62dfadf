"""Files that give names to class numbers."""

import csv
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from detoracle.errors import InputError
from detoracle.formats import strict_yaml
from detoracle.formats.data.coco import CategoryRow
from detoracle.formats.data.documents import parsed
from detoracle.formats.data.numbers import index_in
from detoracle.formats.data.reading import Reading, quoted
from detoracle.formats.data.side import Side, tidy
from detoracle.reference.scene import Id

LARGEST_YAML = 4 << 20
YOLO_NAME_FILES = ("data.yaml", "dataset.yaml", "obj.names", "classes.txt")


class ClassNames(NamedTuple):
    path: Path
    of: dict[Id, str]
    poses: bool = False  # The data set's lines have keypoints after the box.


class Categories(Struct):
    categories: list[CategoryRow]


def names_beside(folder: Path) -> Path | None:
    """Where YOLO's tools keep the names: with the labels, above them, or above `valid/labels`."""
    folder = folder.absolute()
    above = folder.parents[: 2 if "labels" in folder.parts[-2:] else 1]
    return next(
        (path for at in (folder, *above) for name in YOLO_NAME_FILES if (path := at / name).is_file()), None
    )


def document_in(path: Path, reading: Reading) -> Any:
    match path.suffix.lower():
        case ".yaml" | ".yml":
            return strict_yaml.load(reading.data(path, LARGEST_YAML), str(path))
        case ".json":
            document = parsed(path, str(path), Any, reading)
            if isinstance(document, dict) and "categories" in document:
                rows = parsed(
                    {"categories": document["categories"]}, str(path), Categories, reading
                ).categories
                return {str(row.id): row.name for row in rows}
            return document
        case ".csv":
            try:
                return dict(row for row in csv.reader(reading.lines(path)) if "".join(row).strip())
            except (csv.Error, ValueError) as error:
                fault = InputError(f"{path}: each row must be a class's number or code, and then its name.")
                raise error if isinstance(error, InputError) else fault from None
    return [text for _, text in reading.entries(path)]


def read_names(path: Path, reading: Reading) -> ClassNames:
    document = document_in(path, reading)
    keys = {key.lower(): value for key, value in document.items()} if isinstance(document, dict) else {}
    names = keys.get("names", document)
    if isinstance(names, list):
        names = {str(index): name for index, name in enumerate(names)}
    if not (
        isinstance(names, dict) and names and all(isinstance(name, str | int) for name in names.values())
    ):
        raise InputError(f"{path}: holds no list of class names, and no mapping from numbers to names.")
    of = {key if (index := index_in(key)) is None else index: tidy(str(name)) for key, name in names.items()}
    if blank := [label for label, name in of.items() if not name]:
        raise InputError(f"{path}: the name of class {quoted(blank[0])} is empty.")
    return ClassNames(path, of, "kpt_shape" in keys)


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
