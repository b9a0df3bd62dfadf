"""Choosing each side's reader by what its path holds."""

import re
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data import (
    class_names,
    coco,
    coco_federated,
    coco_shapes,
    rotated,
    tables,
    text,
    tools,
)
from detoracle.formats.data.box_set import BoxFormat, BoxSet, Request, Role, parse_boxes
from detoracle.formats.data.documents import parse_xml
from detoracle.formats.data.image_names import PICTURES
from detoracle.formats.data.join import join_sides
from detoracle.formats.data.kitti import read_kitti
from detoracle.formats.data.label_maps import read_maps
from detoracle.formats.data.match_classes import match_classes
from detoracle.formats.data.match_images import match_images
from detoracle.formats.data.plausibility import check_reading
from detoracle.formats.data.reading import DataOptions, Loaded, Reading, list_folder
from detoracle.formats.data.sizes import Sizes, find_pictures
from detoracle.formats.data.voc import read_voc
from detoracle.formats.files import read_bytes
from detoracle.geometry import find_geometry
from detoracle.geometry.cuboids import Cuboids
from detoracle.geometry.label_maps import LabelMaps
from detoracle.grouping import group_by
from detoracle.reference.evaluate import Protocol
from detoracle.reference.protocols import COCO
from detoracle.wording import quote_some

NO_OPTIONS = DataOptions()
OWN_READERS: dict[type, Callable[[Any, Any, Reading], Loaded]] = {LabelMaps: read_maps, Cuboids: read_kitti}
YAML = (".yaml", ".yml")
LARGEST_XML, LARGEST_LONE_XML = 16 << 20, 256 << 20


def list_label_files(folder: Path, reading: Reading) -> list[Path]:
    """The folder's text files or its XML files; without either, its tables or else its JSON files."""
    options = reading.options
    given = [path for path in (options.gt_names, options.dt_names, options.images, options.sizes) if path]
    entries = [
        path
        for path in list_folder(folder)
        if path.name not in class_names.YOLO_NAME_FILES
        and not any(path.name == other.name and path.resolve() == other.resolve() for other in given)
    ]
    kinds = group_by([path for path in entries if path.is_file()], lambda path: path.suffix.lower())
    if kinds[".txt"] and kinds[".xml"]:
        raise InputError(f"{folder} holds both XML and text files. Keep each format in its own folder.")
    sheets = kinds[".csv"] + kinds[".tsv"]
    files = kinds[".txt"] or kinds[".xml"] or ([] if sheets and kinds[".json"] else sheets + kinds[".json"])
    read = set(files)
    others = [path.name for path in entries if path not in read and path.suffix[1:].lower() not in PICTURES]
    if entries and not files:
        raise InputError(f"{folder} holds no labels of one format: {quote_some(p.name for p in entries)}.")
    if others:
        reading.note(f"Not read in {folder}: {quote_some(others)}.")
    reading.record([path.name for path in files])
    return files


def read_beyond_boxes(source: Any, request: Request, truth: BoxSet | None) -> BoxSet:
    geometry = find_geometry(request.reading.protocol)
    needed = geometry.name if geometry.shape else "verified classes"
    if find_suffix(source) != ".json" or request.columns:
        raise InputError(f"{request.name}: this protocol needs {needed}, read only from COCO's JSON.")
    data = request.reading.read_json(source)
    if geometry.has_coverage:
        return coco_federated.read_truth(data, request)
    if request.boxes and request.boxes.normalised:
        raise InputError(f"{request.name}: beside {needed}, boxes must be in pixels.")
    return coco_shapes.read_results(data, request, truth) if truth else coco_shapes.read_truth(data, request)


def read_json_files(files: list[Any], request: Request) -> BoxSet:
    """COCO's document, or the files of a labelling tool, which has keys of its own and no category_id."""
    first = request.reading.read_json(files[0])
    if isinstance(first, bytes) and b'"category_id"' not in first:
        if re.search(rb'"shapes"\s*:', first):
            contents = chain([first], map(request.reading.read_json, files[1:]))
            return tools.read_labelme(zip(files, contents, strict=True), request)
        for key, read in tools.LIST_READERS.items():
            if len(files) == 1 and re.match(rb"\s*\[", first) and re.search(rb'"(%s)"\s*:' % key, first):
                if request.boxes:
                    raise InputError(f"{request.name} states its layout. Leave out --{request.role}-boxes.")
                return read(first, request)
    if len(files) > 1:
        raise InputError(f"{request.name} holds several JSON files that are not LabelMe's. Give one of them.")
    return coco.read_truth(first, request) if request.role == "gt" else coco.read_results(first, request)


def count_stated_keypoints(dt: Any, reading: Reading) -> int:
    """How many keypoints the detections' YAML file declares. It enters the checksum with the detections."""
    is_folder = isinstance(dt, Path) and dt.is_dir()
    path = reading.options.dt_names or (class_names.find_names_file(dt) if is_folder else None)
    if path and find_suffix(path) in YAML and b"kpt_shape" in read_bytes(path, class_names.LARGEST_YAML):
        return class_names.read_names(path, Reading(reading.options, reading.protocol)).keypoints
    return 0


def read_names_beside(folder: Path, reading: Reading) -> class_names.ClassNames | None:
    """The class names in the file that YOLO's tools keep beside their labels, if there is one."""
    if not (path := class_names.find_names_file(folder)):
        return None
    names = class_names.read_names(path, reading)
    reading.note(f"The class names of {folder} are from {path}.")
    return names


def read_side(
    source: Any, truth: BoxSet | None, names_file: Path | None, keypoints: int, reading: Reading
) -> BoxSet:
    """The ground truth, or given that, the results. `keypoints` is what the other side says of poses."""
    role: Role = "dt" if truth else "gt"
    name, is_folder = (str(source), source.is_dir()) if isinstance(source, Path) else (role, False)
    layout, columns = (getattr(reading.options, f"{role}_{option}") for option in ("boxes", "columns"))
    geometry = find_geometry(reading.protocol)
    parse_layout = rotated.parse_layout if geometry.replaces_box else parse_boxes
    request = Request(name, role, parse_layout(layout, role) if layout else None, columns, is_folder, reading)
    names = class_names.read_names(names_file, reading) if names_file else None
    files = list_label_files(source, reading) if is_folder else [source]
    if not files and not truth:
        raise InputError(f"{name} holds no labels.")

    match find_suffix(files[0]) if files else ".txt":
        case ".json" if geometry.replaces_box and len(files) == 1 and not columns:
            side = rotated.read_coco(files[0], request)
        case suffix if geometry.replaces_box:
            if suffix != ".txt" or columns:
                raise InputError(f"{name}: rotated boxes are read from {rotated.FORMATS}.")
            side = rotated.read_text(files, request, truth)
            if not names and side.format == "yolo" and is_folder:
                names = read_names_beside(source, reading)
        case _ if geometry.shape or (geometry.has_coverage and not truth):
            side = read_beyond_boxes(source, request, truth)
        case ".xml" | ".json" if columns:
            raise InputError(f"--{role}-columns is for tables and text files, not {name}.")
        case ".xml" if len(files) == 1:
            root = parse_xml(files[0], LARGEST_LONE_XML, reading)
            is_cvat = root.tag == "annotations"
            side = tools.read_cvat(root, request) if is_cvat else read_voc([(files[0], root)], request)
        case ".xml":
            side = read_voc(((path, parse_xml(path, LARGEST_XML, reading)) for path in files), request)
        case suffix if files and (columns or suffix in (".csv", ".tsv")):
            side = tables.read_tables(files, request)
        case ".txt" if len(files) == 1 and (table := tables.open_box_table(files[0], request)):
            side = tables.read_tables(files, request, table)
        case ".txt" if truth and (classes := text.find_devkit_classes(files, truth)):
            side = text.read_devkit(files, classes, request, request.boxes or BoxFormat("xyxy"))
        case ".txt":
            may_be_yolo = is_folder and (request.boxes is None or request.boxes.yolo)
            if not names and files and may_be_yolo:
                names = read_names_beside(source, reading)
            known, own_keypoints = (names.by_label, names.keypoints) if names else ({}, 0)
            side = text.read_text(files, request, known.values(), own_keypoints or keypoints)
        case suffix if suffix in YAML:
            raise InputError(f"{name} holds no boxes. Give the labels' folder, and this as --{role}-names.")
        case _:
            side = read_json_files(files, request)
    return class_names.name_classes(side, names, reading) if names else side


def read_boxes(gt: Any, dt: Any, reading: Reading) -> Loaded:
    options = reading.options
    if options.ignore_label is not None:
        raise InputError("--ignore-label is for label maps, under --protocol miou.")
    truth = read_side(gt, None, options.gt_names, count_stated_keypoints(dt, reading), reading)
    # Between COCO files, the ground truth as the file of names says that the ids are its own.
    is_truth_named = bool(isinstance(gt, Path) and options.dt_names and gt.samefile(options.dt_names))
    ids_confirmed = is_truth_named and truth.format == "coco" and find_suffix(dt) == ".json"
    results = read_side(dt, truth, None if ids_confirmed else options.dt_names, truth.keypoints, reading)
    tables.check_rivals(truth, results)
    pictures = find_pictures(gt) if truth.format in ("yolo", "labelme") and gt.is_dir() else None
    images = match_images(truth, results, Sizes(pictures, reading), reading)
    classes = match_classes(truth, results, ids_confirmed, reading)
    if truth.coverage:
        coco_federated.check_results(results, classes, reading.protocol)
    check_reading(truth, results, images, classes, reading)
    return join_sides(truth, results, images, classes, reading)


def read_data(gt: Any, dt: Any, options: DataOptions = NO_OPTIONS, protocol: Protocol = COCO) -> Loaded:
    """The two sides as one scene. Each is a Path, or a COCO document in memory."""
    reading = Reading(options, protocol)
    try:
        loaded = OWN_READERS.get(type(find_geometry(protocol)), read_boxes)(gt, dt, reading)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}.") from None
    for name, value in vars(options).items():
        if not (value is None or isinstance(value, Path) or name.endswith("_boxes")):
            reading.record((name, value))
    on_disk = isinstance(gt, Path) and isinstance(dt, Path)
    return loaded._replace(checksum=reading.digest.hexdigest()[:12] if on_disk else "")


def find_suffix(source: Any) -> str:
    return source.suffix.lower() if isinstance(source, Path) else ".json"
