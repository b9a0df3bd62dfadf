"""Choosing each side's reader by what its path holds."""

import re
from itertools import chain
from pathlib import Path
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data import coco, coco_federated, coco_shapes
from detoracle.formats.data.box_set import BoxSet, Request, Role, parse_boxes
from detoracle.formats.data.class_names import (
    LARGEST_YAML,
    YOLO_NAME_FILES,
    find_names_file,
    name_classes,
    read_names,
)
from detoracle.formats.data.documents import parse_xml, read_json
from detoracle.formats.data.image_names import PICTURES
from detoracle.formats.data.join import join, size_images
from detoracle.formats.data.label_maps import read_maps
from detoracle.formats.data.match_classes import match_classes
from detoracle.formats.data.match_images import match_images
from detoracle.formats.data.plausibility import check_plausibility
from detoracle.formats.data.reading import DataOptions, Loaded, Reading, list_folder
from detoracle.formats.data.sizes import Sizes, find_pictures
from detoracle.formats.data.tables import check_rivals, open_box_table, read_tables
from detoracle.formats.data.text import devkit_classes, read_devkit, read_text
from detoracle.formats.data.tools import read_cvat, read_darknet, read_label_studio, read_labelme
from detoracle.formats.data.voc import read_voc
from detoracle.formats.files import read_bytes
from detoracle.formats.wording import some
from detoracle.grouping import group_by
from detoracle.reference.evaluate import Protocol
from detoracle.reference.protocols import COCO

NO_OPTIONS = DataOptions()
LARGEST_XML, LARGEST_LONE_XML = 16 << 20, 256 << 20


def list_label_files(folder: Path, reading: Reading) -> list[Path]:
    """The folder's text files or its XML files; without either, its tables or else its JSON files."""
    options = reading.options
    given = [path for path in (options.gt_names, options.dt_names, options.images, options.sizes) if path]
    entries = [
        path
        for path in list_folder(folder)
        if path.name not in YOLO_NAME_FILES
        and not any(path.name == other.name and path.resolve() == other.resolve() for other in given)
    ]
    kinds = group_by([path for path in entries if path.is_file()], lambda path: path.suffix.lower())
    if kinds[".txt"] and kinds[".xml"]:
        raise InputError(f"{folder} holds both XML and text files. Keep each format in its own folder.")
    tables = kinds[".csv"] + kinds[".tsv"]
    files = kinds[".txt"] or kinds[".xml"] or ([] if tables and kinds[".json"] else tables + kinds[".json"])
    read = set(files)
    others = [path.name for path in entries if path not in read and path.suffix[1:].lower() not in PICTURES]
    if entries and not files:
        raise InputError(
            f"{folder} holds no labels of one format, only {some(path.name for path in entries)}."
        )
    if others:
        reading.notes.append(f"Not read in {folder}: {some(others)}.")
    reading.record([path.name for path in files])
    return files


def read_beyond_boxes(source: Any, request: Request, truth: BoxSet | None, reading: Reading) -> BoxSet:
    form = reading.protocol.geometry
    if suffix_of(source) != ".json" or request.columns:
        needed = "verified classes" if form == "federated" else form
        raise InputError(f"{request.name}: this protocol needs {needed}, read only from COCO's JSON.")
    if form == "federated":
        return coco_federated.read_truth(source, request, reading)
    if request.boxes and request.boxes.normalised:
        raise InputError(f"{request.name}: beside {form}, boxes must be in pixels.")
    if truth:
        return coco_shapes.read_results(source, request, truth, reading)
    return coco_shapes.read_truth(source, request, reading)


def read_json_files(files: list[Any], request: Request, reading: Reading) -> BoxSet:
    """COCO's document, or the files of a labelling tool, which has keys of its own and no category_id."""
    first = read_json(files[0], reading) if isinstance(files[0], Path) else files[0]
    if isinstance(first, bytes) and b'"category_id"' not in first:
        if re.search(rb'"shapes"\s*:', first):
            contents = chain([first], (read_json(path, reading) for path in files[1:]))
            return read_labelme(zip(files, contents, strict=True), request, reading)
        for key, read in ((rb"frame_id|relative_coordinates", read_darknet), (rb"data", read_label_studio)):
            if len(files) == 1 and re.match(rb"\s*\[", first) and re.search(rb'"(%s)"\s*:' % key, first):
                if request.boxes:
                    raise InputError(
                        f"{request.name} states its layout, so it takes no --{request.role}-boxes."
                    )
                return read(first, request, reading)
    if len(files) > 1:
        raise InputError(f"{request.name} holds several JSON files that are not LabelMe's. Give one of them.")
    return (coco.read_truth if request.role == "gt" else coco.read_results)(first, request, reading)


def stated_keypoints(dt: Any, reading: Reading) -> int:
    """How many keypoints the detections' YAML file declares. It enters the checksum with the detections."""
    path = reading.options.dt_names or (find_names_file(dt) if isinstance(dt, Path) and dt.is_dir() else None)
    if path and suffix_of(path) in (".yaml", ".yml") and b"kpt_shape" in read_bytes(path, LARGEST_YAML):
        return read_names(path, Reading(reading.options, reading.protocol)).keypoints
    return 0


def read_box_set(
    source: Any, truth: BoxSet | None, names_file: Path | None, keypoints: int, reading: Reading
) -> BoxSet:
    """The ground truth, or given that, the results. `keypoints` is what the other side says of poses."""
    role: Role = "dt" if truth else "gt"
    name, is_folder = (str(source), source.is_dir()) if isinstance(source, Path) else (role, False)
    layout, columns = (getattr(reading.options, f"{role}_{option}") for option in ("boxes", "columns"))
    request = Request(name, role, parse_boxes(layout, role) if layout else None, columns, is_folder)
    names = read_names(names_file, reading) if names_file else None
    files = list_label_files(source, reading) if is_folder else [source]
    if not files and not truth:
        raise InputError(f"{name} holds no labels.")

    match suffix_of(files[0]) if files else ".txt":
        case _ if reading.protocol.geometry not in (("boxes", "federated") if truth else ("boxes",)):
            side = read_beyond_boxes(source, request, truth, reading)
        case ".xml" | ".json" if request.columns:
            raise InputError(f"--{role}-columns is for tables and text files, not {request.name}.")
        case ".xml" if len(files) == 1:
            root = parse_xml(files[0], LARGEST_LONE_XML, reading)
            is_cvat = root.tag == "annotations"
            side = read_cvat(root, request, reading) if is_cvat else read_voc([(files[0], root)], request)
        case ".xml":
            side = read_voc(((path, parse_xml(path, LARGEST_XML, reading)) for path in files), request)
        case suffix if files and (request.columns or suffix in (".csv", ".tsv")):
            if len(files) > 1 and not request.columns:
                raise InputError(f"{request.name} holds several tables. Give one, or --{role}-columns.")
            side = read_tables(((path, open_box_table(path, request, reading)) for path in files), request)
        case ".txt" if len(files) == 1 and (table := open_box_table(files[0], request, reading)):
            side = read_tables([(files[0], table)], request)
        case ".txt" if truth and (classes := devkit_classes(files, truth)):
            side = read_devkit(files, classes, request, reading)
        case ".txt":
            may_be_yolo = is_folder and (request.boxes is None or request.boxes.yolo)
            if not names and files and may_be_yolo and (beside := find_names_file(source)):
                names = read_names(beside, reading)
                reading.notes.append(f"The class names of {name} are from {beside}.")
            side = read_text(files, request, names, (names and names.keypoints) or keypoints, reading)
        case ".yaml" | ".yml":
            raise InputError(
                f"{request.name} holds no boxes. Give the labels' folder, and this as --{role}-names."
            )
        case _:
            side = read_json_files(files, request, reading)
    if names:
        name_classes(side, names, reading)
        side.keypoints = names.keypoints or side.keypoints
    return side


def read_data(gt: Any, dt: Any, options: DataOptions = NO_OPTIONS, protocol: Protocol = COCO) -> Loaded:
    """The two sides as one scene. Each is a Path, or a COCO document in memory."""
    reading = Reading(options, protocol)
    try:
        loaded = (read_maps if protocol.geometry == "maps" else read_both)(gt, dt, reading)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from None
    for name in ("gt_columns", "dt_columns", "match_images", "class_offset", "voc_origin", "ignore_label"):
        if (value := getattr(options, name)) is not None:
            reading.record((name, value))
    on_disk = isinstance(gt, Path) and isinstance(dt, Path)
    return loaded._replace(checksum=reading.digest.hexdigest()[:12] if on_disk else "")


def read_both(gt: Any, dt: Any, reading: Reading) -> Loaded:
    options = reading.options
    if options.ignore_label is not None:
        raise InputError("--ignore-label is for label maps, under --protocol miou.")
    truth = read_box_set(gt, None, options.gt_names, stated_keypoints(dt, reading), reading)
    # Between COCO files, the ground truth as the file of names says that the ids are its own.
    ids_confirmed = truth.format == "coco" and suffix_of(dt) == ".json" and same_file(gt, options.dt_names)
    results = read_box_set(dt, truth, None if ids_confirmed else options.dt_names, truth.keypoints, reading)
    check_rivals(truth, results)
    sizes = Sizes(find_pictures(gt) if truth.format == "yolo" and gt.is_dir() else None, reading)
    images = match_images(truth, results, sizes, reading)
    images = images._replace(images=size_images(images.images, sizes, truth.name))
    classes = match_classes(truth, results, ids_confirmed, reading)
    if truth.coverage:
        coco_federated.check_results(results, classes, reading.protocol)
    check_plausibility(truth, results, images, classes, options)
    return join(truth, results, images, classes, reading)


def suffix_of(source: Any) -> str:
    return source.suffix.lower() if isinstance(source, Path) else ".json"


def same_file(one: Any, other: Path | None) -> bool:
    return isinstance(one, Path) and other is not None and one.samefile(other)
