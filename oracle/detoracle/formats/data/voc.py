"""PASCAL VOC's annotations: one XML file an image."""

from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element

from detoracle.errors import InputError
from detoracle.formats.data.box_set import BoxSet, Request, Row, build_box_set, build_image
from detoracle.formats.data.image_names import split_name
from detoracle.formats.data.numbers import Numbers, is_number, parse_flag
from detoracle.reference.scene import Id, Image
from detoracle.wording import quote

CORNERS = ("xmin", "ymin", "xmax", "ymax")


def find_only_child(parent: Element, tag: str, place: str) -> Element:
    found = parent.findall(tag)
    if len(found) != 1:
        raise InputError(f"{place}: it needs one <{tag}>, and has {len(found)}.")
    return found[0]


def read_child(parent: Element, tag: str, place: str) -> str:
    return "".join(find_only_child(parent, tag, place).itertext()).strip()


def read_image(root: Element, path: Path) -> Image:
    """The image. As in the devkit, it has the XML file's name: <filename> goes stale on renaming."""
    stated = (root.findtext("filename") or "").strip()
    name = stated if split_name(stated) == ("", path.stem) else path.stem
    sides = [root.findtext(f"size/{side}") or "" for side in ("width", "height")]
    width, height = (float(side) if is_number(side) and "," not in side else 0 for side in sides)
    return build_image(width, height, name, str(path)) if width > 0 and height > 0 else Image(name=name)


def read_voc(documents: Iterable[tuple[Path, Element]], request: Request) -> BoxSet:
    rows, numbers, images = [], Numbers(), dict[Id, Image]()
    for path, root in documents:
        if root.tag != "annotation":
            raise InputError(f"{path}: XML of {quote(root.tag)} is not VOC's. CVAT's is read from one file.")
        images[path.stem], objects = read_image(root, path), root.findall("object")
        if len(objects) < len(root.findall(".//object")):
            raise InputError(f"{path}: every <object> must stand directly in <annotation>.")
        for number, obj in enumerate(objects, 1):
            place = f"{path}, object {number}"
            box = find_only_child(obj, "bndbox", place)  # An object's parts have boxes too, further down.
            cells = [read_child(box, corner, place) for corner in CORNERS]
            score_tag = "score" if obj.find("confidence") is None else "confidence"
            scores = [read_child(obj, score_tag, place)] if request.role == "dt" else ["1"]
            *values, score = numbers.read(cells + scores, place)
            difficult = parse_flag(obj.findtext("difficult") or "", place)
            rows.append(Row(place, path.stem, read_child(obj, "name", place), values, score, difficult))
    numbers.finish()
    return build_box_set(rows, images, request, "voc", request.choose_corner_format())
