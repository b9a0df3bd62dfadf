"""Choosing each side's reader by what its path holds."""

from pathlib import Path
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data import coco, coco_federated, coco_shapes
from detoracle.formats.data.class_names import YOLO_NAME_FILES, give_names, names_beside, read_names
from detoracle.formats.data.image_names import PICTURES
from detoracle.formats.data.join import join
from detoracle.formats.data.label_maps import read_maps
from detoracle.formats.data.match_classes import match_classes
from detoracle.formats.data.match_images import match_images
from detoracle.formats.data.reading import DataOptions, Loaded, Reading, contents
from detoracle.formats.data.side import Request, Role, Side, parse_boxes
from detoracle.formats.data.sizes import Sizes, pictures_beside
from detoracle.formats.data.tables import read_table, table_of_boxes
from detoracle.formats.data.text import devkit_classes, read_devkit, read_text
from detoracle.formats.data.voc import read_voc
from detoracle.formats.wording import some
from detoracle.reference.protocols import COCO, Protocol
from detoracle.reference.scene import grouped

NOTHING_SAID = DataOptions()


def files_in(folder: Path, reading: Reading) -> list[Path]:
    """The folder's text files or its XML files; without either, its one table or JSON file."""
    options = reading.options
    given = [path for path in (options.gt_names, options.dt_names, options.images, options.sizes) if path]
    entries = [
        path
        for path in contents(folder)
        if path.name not in YOLO_NAME_FILES
        and not any(path.name == other.name and path.resolve() == other.resolve() for other in given)
    ]
    kinds = grouped([path for path in entries if path.is_file()], lambda path: path.suffix.lower())
    if kinds[".txt"] and kinds[".xml"]:
        raise InputError(f"{folder} holds both XML and text files. Keep each format in its own folder.")
    single = kinds[".csv"] + kinds[".tsv"] + kinds[".json"]
    files = kinds[".txt"] or kinds[".xml"] or (single if len(single) == 1 else [])
    read = set(files)
    others = [path.name for path in entries if path not in read and path.suffix[1:].lower() not in PICTURES]
    if entries and not files:
        raise InputError(f"{folder} holds no .txt or .xml files, only {some(path.name for path in entries)}.")
    if others:
        reading.notes.append(f"Not read in {folder}: {some(others)}.")
    reading.record([path.name for path in files])
    return files


def read_beyond_boxes(source: Any, request: Request, truth: Side | None, reading: Reading) -> Side:
    form = reading.protocol.form
    if suffix_of(source) != ".json":
        needed = "verified classes" if form == "federated" else form
        raise InputError(f"{request.name}: this protocol needs {needed}, read only from COCO's JSON.")
    if form == "federated":
        return coco_federated.read_truth(source, request, reading)
    if request.boxes and request.boxes.normalised:
        raise InputError(f"{request.name}: beside {form}, boxes must be in pixels.")
    if truth:
        return coco_shapes.read_results(source, request, truth, reading)
    return coco_shapes.read_truth(source, request, reading)


def read_side(
    source: Any, truth: Side | None, layout: str | None, names_file: Path | None, reading: Reading
) -> Side:
    """The ground truth, or given that, the results."""
    role: Role = "dt" if truth else "gt"
    name = str(source) if isinstance(source, Path) else role
    request = Request(name, role, parse_boxes(layout, role) if layout else None)
    names = read_names(names_file, reading) if names_file else None
    is_folder = isinstance(source, Path) and source.is_dir()
    files = files_in(source, reading) if is_folder else [source]
    if not files and not truth:
        raise InputError(f"{name} holds no labels.")

    match suffix_of(files[0]) if files else ".txt":
        case _ if reading.protocol.form not in (("boxes", "federated") if truth else ("boxes",)):
            side = read_beyond_boxes(source, request, truth, reading)
        case ".xml":
            side = read_voc(files, request, reading)
        case ".csv" | ".tsv":
            side = read_table(table_of_boxes(files[0], reading), request)
        case ".txt" if len(files) == 1 and (table := table_of_boxes(files[0], reading)):
            side = read_table(table, request)
        case ".txt" if truth and (classes := devkit_classes(files, truth)):
            side = read_devkit(files, classes, request, reading)
        case ".txt":
            may_be_yolo = is_folder and (request.boxes is None or request.boxes.yolo)
            if not names and files and may_be_yolo and (beside := names_beside(source)):
                names = read_names(beside, reading)
                reading.notes.append(f"The class names of {name} are from {beside}.")
            side = read_text(files, request, names, reading)
        case ".yaml" | ".yml":
            raise InputError(f"{name} holds no boxes. Give the folder of labels, and this as --{role}-names.")
        case _:
            side = (coco.read_results if truth else coco.read_truth)(files[0], request, reading)
    if names:
        give_names(side, names, reading)
    return side


def read_data(gt: Any, dt: Any, options: DataOptions = NOTHING_SAID, protocol: Protocol = COCO) -> Loaded:
    """Each side is a Path, or a COCO document in memory. Only what the protocol needs is read."""
    reading = Reading(options, protocol)
    try:
        loaded = (read_maps if protocol.form == "maps" else read_both)(gt, dt, reading)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from None
    on_disk = isinstance(gt, Path) and isinstance(dt, Path)
    return loaded._replace(checksum=reading.digest.hexdigest()[:12] if on_disk else "")


def read_both(gt: Any, dt: Any, reading: Reading) -> Loaded:
    options = reading.options
    truth = read_side(gt, None, options.gt_boxes, options.gt_names, reading)
    # Between COCO files, the ground truth as the file of names says that the ids are its own.
    vouched = truth.format == "coco" and suffix_of(dt) == ".json" and same_file(gt, options.dt_names)
    results = read_side(dt, truth, options.dt_boxes, None if vouched else options.dt_names, reading)
    sizes = Sizes(pictures_beside(gt) if truth.format == "yolo" and gt.is_dir() else None, reading)
    images = match_images(truth, results, sizes, reading)
    classes = match_classes(truth, results, vouched, reading)
    if truth.coverage:
        coco_federated.check_results(results, classes, reading.protocol)
    return join(truth, results, images, classes, sizes, reading)


def suffix_of(source: Any) -> str:
    return source.suffix.lower() if isinstance(source, Path) else ".json"


def same_file(one: Any, other: Path | None) -> bool:
    return isinstance(one, Path) and other is not None and one.samefile(other)
