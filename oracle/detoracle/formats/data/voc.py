"""PASCAL VOC's annotations: one XML file an image."""

import io
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from detoracle.errors import InputError
from detoracle.formats.data.image_names import split_name
from detoracle.formats.data.numbers import Numbers, flag, is_number
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.side import Request, Row, Side, side_of, stated_image
from detoracle.formats.wording import quoted
from detoracle.reference.scene import Id, Image

LARGEST_XML = 16 << 20
DEEPEST_XML = 20
CORNERS = ("xmin", "ymin", "xmax", "ymax")


def annotation_in(path: Path, reading: Reading) -> Element:
    """The root, with every tag in lower case and without its namespace."""
    depth = 0
    try:
        for event, element in iterparse(io.BytesIO(reading.data(path, LARGEST_XML)), ("start", "end")):
            if event == "end":
                depth -= 1
                continue
            element.tag = element.tag.rpartition("}")[2].lower()
            if depth == 0:
                root: Element = element
                if root.tag != "annotation":
                    kind = "CVAT's own XML" if root.tag == "annotations" else f"XML of {quoted(root.tag)}"
                    raise InputError(f"{path}: {kind} is not read. Export the labels as COCO or VOC.")
            depth += 1
            if depth > DEEPEST_XML:
                raise InputError(f"{path}: nested more than {DEEPEST_XML} deep.")
    except DefusedXmlException:
        raise InputError(f"{path}: XML entities are not allowed.") from None
    except (ParseError, ValueError, LookupError) as error:
        raise error if isinstance(error, InputError) else InputError(f"{path}: not XML: {error}.") from None
    return root


def only(parent: Element, tag: str, place: str) -> Element:
    found = parent.findall(tag)
    if len(found) != 1:
        raise InputError(f"{place}: it needs one <{tag}>, and has {len(found)}.")
    return found[0]


def text_in(parent: Element, tag: str, place: str) -> str:
    return "".join(only(parent, tag, place).itertext()).strip()


def image_in(root: Element, path: Path) -> Image:
    """As in the devkit, the XML file's name is the image's; <filename> goes stale when files are renamed."""
    stated = (root.findtext("filename") or "").strip()
    name = stated if split_name(stated) == ("", path.stem) else path.stem
    sides = [root.findtext(f"size/{side}") or "" for side in ("width", "height")]
    width, height = (float(side) if is_number(side) and "," not in side else 0 for side in sides)
    return stated_image(width, height, name, str(path)) if width > 0 and height > 0 else Image(name=name)


def read_voc(files: Sequence[Path], request: Request, reading: Reading) -> Side:
    rows, numbers, boxes = [], Numbers(), request.named_corners()
    images: dict[Id, Image] = {}
    for path in files:
        root, place, image = annotation_in(path, reading), f"{path}, object ", path.stem
        images[image] = image_in(root, path)
        objects = root.findall("object")
        if len(objects) < sum(1 for _ in root.iter("object")):
            raise InputError(f"{path}: every <object> must stand directly in <annotation>.")
        for number, obj in enumerate(objects, 1):
            where = f"{place}{number}"
            box = only(obj, "bndbox", where)  # An object's parts have boxes too, further down.
            cells = [text_in(box, corner, where) for corner in CORNERS]
            if request.role == "dt":
                cells.append(text_in(obj, "score" if obj.find("confidence") is None else "confidence", where))
            values = numbers.read(cells, place, number)
            difficult = flag(obj.findtext("difficult") or "", place, number)
            score = values[4] if request.role == "dt" else 1.0
            rows.append(Row(place, number, image, text_in(obj, "name", where), values[:4], score, difficult))
    numbers.finish()
    return side_of(rows, images, request, "voc", boxes)
