"""The sizes of images, from the pictures themselves, a table or a JSON file."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data.box_set import LARGEST_SIDE
from detoracle.formats.data.coco import ImageRow
from detoracle.formats.data.columns import open_table
from detoracle.formats.data.documents import parse_json
from detoracle.formats.data.image_names import PICTURES, ImageIndex
from detoracle.formats.data.reading import Reading, list_folder
from detoracle.reference.scene import Id
from detoracle.wording import quote

Size = tuple[float, float]
IMAGE_COLUMN = "filename imagename imagepath imagefile filepath file path image img imageid imgid frame"
SPELLINGS = {
    "image": IMAGE_COLUMN + " name",
    "width": "imagewidth imgwidth imgw width w",
    "height": "imageheight imgheight imgh height h",
}
WIDTH_TAG, HEIGHT_TAG, ORIENTATION_TAG = 256, 257, 274
QUARTER_TURNS = (5, 6, 7, 8)


def check_size(size: Sequence[float], place: str) -> Size:
    width, height = size
    if not all(1 <= side <= LARGEST_SIDE and side % 1 == 0 for side in size):
        raise InputError(f"{place}: {width:g} x {height:g} is not a size in whole pixels, from 1 to 1e9.")
    return width, height


def measure_picture(path: Path) -> Size:
    """The size as shown, and so as labelled: after the turn that the picture's EXIF data asks for."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as picture:
            exif = Image.Image.getexif(picture)  # PNG's own method would decode every pixel.
            # Some releases of Pillow turn a TIFF's size themselves, so its tags are read instead.
            width, height = (exif[WIDTH_TAG], exif[HEIGHT_TAG]) if picture.format == "TIFF" else picture.size
            size = (height, width) if exif.get(ORIENTATION_TAG) in QUARTER_TURNS else (width, height)
    except Exception as error:  # Each of Pillow's decoders fails in its own way.
        raise InputError(f"{path}: its size cannot be read ({error}). --sizes also takes a table.") from None
    return check_size(size, str(path))


def read_json_sizes(path: Path, reading: Reading) -> Iterator[tuple[str, Size]]:
    document = parse_json(reading.read_json(path), str(path), dict[str, Any])
    pairs = list(document.items())
    if "images" in document:
        rows = parse_json(document["images"], str(path), list[ImageRow], row="image")
        pairs = [(row.file_name or str(row.id), (row.width or 0, row.height or 0)) for row in rows]
    for name, given in pairs:
        place = f"{path}, image {quote(name)}"
        if isinstance(given, dict):
            given = given.get("width"), given.get("height")
        yield name, check_size(parse_json(given, place, Size, "A size is [width, height]."), place)


def read_table_sizes(path: Path, reading: Reading) -> Iterator[tuple[str, Size]]:
    if (table := open_table(path, reading.read_lines(path), SPELLINGS)) is None:
        raise InputError(f"{path}: it needs a header with the columns image, width and height.")
    for place, cells in table.rows:
        name, *sides = (cells[table.columns[key]].strip() for key in SPELLINGS)
        yield name, check_size(table.numbers.read(sides, place), place)
    table.numbers.finish()


def find_pictures(labels: Path) -> Path:
    """Where YOLO's tools keep the pictures: in `images` for `labels`, or else with the labels."""
    labels = labels.absolute()
    twin = labels.parent.parent / "images" / labels.name
    if labels.parent.name != "labels":
        twin = labels.parent / "images"
    return twin if "labels" in labels.parts[-2:] and twin.is_dir() else labels


class Sizes:
    """The sizes of --sizes, or of the pictures beside the labels, which are opened only when asked for."""

    def __init__(self, beside: Path | None, reading: Reading) -> None:
        path = reading.options.sizes or beside
        self.reading = reading
        self.known: dict[Id, Size | Path] = {}
        if path and path.is_dir():
            pictures = (file for file in list_folder(path) if file.suffix[1:].lower() in PICTURES)
            self.known = {file.name: file for file in pictures if file.is_file()}
        elif path:
            read = read_json_sizes if path.suffix.lower() == ".json" else read_table_sizes
            for name, size in read(path, reading):
                if self.known.setdefault(name, size) != size:
                    raise InputError(f"{path}: the image {quote(name)} has two different sizes.")
        self.index = ImageIndex(str(path), ((name, str(name)) for name in self.known))

    def find(self, name: str, asker: str) -> Size | None:
        key = self.index.find(name, asker)
        size = None if key is None else self.known[key]
        if isinstance(size, Path):
            size = measure_picture(size)
            self.reading.record(size)
        return size
