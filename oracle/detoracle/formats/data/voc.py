"""PASCAL VOC's annotations: one XML file an image."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element

from detoracle.errors import InputError
from detoracle.formats.data.box_set import BoxSet, Request, Row, build_box_set, build_image
from detoracle.formats.data.image_names import split_name
from detoracle.formats.data.numbers import Numbers, is_number, parse_flag
from detoracle.formats.wording import quoted
from detoracle.reference.scene import Id, Image

CORNERS = ("xmin", "ymin", "xmax", "ymax")


def only_child(parent: Element, tag: str, place: str) -> Element:
    found = parent.findall(tag)
    if len(found) != 1:
        raise InputError(f"{place}: it needs one <{tag}>, and has {len(found)}.")
    return found[0]


def child_text(parent: Element, tag: str, place: str) -> str:
    return "".join(only_child(parent, tag, place).itertext()).strip()


def read_image(root: Element, path: Path) -> Image:
    """The image. As in the devkit, it has the XML file's name: <filename> goes stale on renaming."""
    stated = (root.findtext("filename") or "").strip()
    name = stated if split_name(stated) == ("", path.stem) else path.stem
    sides = [root.findtext(f"size/{side}") or "" for side in ("width", "height")]
    width, height = (float(side) if is_number(side) and "," not in side else 0 for side in sides)
    return build_image(width, height, name, str(path)) if width > 0 and height > 0 else Image(name=name)


def read_voc(documents: Iterable[tuple[Path, Element]], request: Request) -> BoxSet:
    rows, numbers, boxes = [], Numbers(), request.corner_format()
    images: dict[Id, Image] = {}
    for path, root in documents:
        if root.tag != "annotation":
            raise InputError(f"{path}: XML of {quoted(root.tag)} is not VOC's. CVAT's is read from one file.")
        place, image = f"{path}, object ", path.stem
        images[image] = read_image(root, path)
        objects = root.findall("object")
        if len(objects) < sum(1 for _ in root.iter("object")):
            raise InputError(f"{path}: every <object> must stand directly in <annotation>.")
        for number, obj in enumerate(objects, 1):
            where = f"{place}{number}"
            box = only_child(obj, "bndbox", where)  # An object's parts have boxes too, further down.
            cells = [child_text(box, corner, where) for corner in CORNERS]
            if request.role == "dt":
                cells.append(
                    child_text(obj, "score" if obj.find("confidence") is None else "confidence", where)
                )
            values = numbers.read(cells, place, number)
            difficult = parse_flag(obj.findtext("difficult") or "", place, number)
            score = values[4] if request.role == "dt" else 1.0
            rows.append(
                Row(place, number, image, child_text(obj, "name", where), values[:4], score, difficult)
            )
    numbers.finish()
    return build_box_set(rows, images, request, "voc", boxes)
