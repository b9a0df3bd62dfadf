"""Which image each side means."""

from pathlib import Path
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.image_names import ImageIndex
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.side import Side
from detoracle.formats.data.sizes import Sizes
from detoracle.formats.wording import counted, quoted, some
from detoracle.reference.scene import Id, Image


class Images(NamedTuple):
    """The scene's images, and for each side the ids of its keys. A key without an id is left out."""

    images: dict[Id, Image]
    gt: dict[Id, Id]
    dt: dict[Id, Id]


class Known:
    """The images of the ground truth, by its own keys."""

    def __init__(self, truth: Side) -> None:
        self.truth = truth
        self.images = dict(truth.images)
        self.index = ImageIndex(truth.name, ((key, image.name) for key, image in truth.images.items()))
        self.ids = {str(key): key for key in truth.images if truth.format == "coco"}
        self.open = truth.format not in ("coco", "voc")  # An image without objects may go unmentioned.

    def add_empty(self, name: str) -> Id:
        self.images[name] = Image(name=name)
        self.index.add(name, name)
        return name


def listed(path: Path, known: Known, reading: Reading) -> list[Id]:
    keys = []
    for number, name in reading.entries(path):
        key = known.index.find(name, f"{path}, line {number}")
        key = known.ids.get(name) if key is None else key
        if key is None and not known.open:
            raise InputError(f"{path}, line {number}: the image {quoted(name)} is not in {known.truth.name}.")
        keys.append(known.add_empty(name) if key is None else key)
    if known.truth.images.keys().isdisjoint(keys):
        raise InputError(f"{path} lists none of the images in {known.truth.name}.")
    return list(dict.fromkeys(keys))


def by_id(results: Side, used: list[Id], known: Known) -> dict[Id, Id] | None:
    """COCO's ids hold between COCO files, unless the results carry names; a table may hold ids too."""
    if known.truth.format != "coco" or results.format not in ("coco", "table"):
        return None
    ids = {key: known.ids[str(key)] for key in used if str(key) in known.ids}
    if results.format == "coco":
        names = {key: results.images.get(key, Image()).name for key in used}
        if known.index.names and any(names.values()):
            same = len(ids) == len(used) and all(known.images[ids[key]].name == names[key] for key in used)
            return ids if same else None
        if all(isinstance(key, int) or key in known.images for key in used):
            return ids
    for key, image in ids.items():
        if known.index.find(str(key), results.name) not in (None, image):
            raise InputError(
                f"{results.first('image', key)}: in {known.truth.name}, {quoted(key)} is the id of one image "
                "and the name of another. Write whole file names, with their extensions."
            )
    return ids if ids else None


def by_name(results: Side, used: list[Id], known: Known, sizes: Sizes) -> dict[Id, Id]:
    claimed: dict[Id, Id] = {}
    for key in used:
        name = results.images.get(key, Image()).name or str(key)
        image = known.index.find(name, results.name)
        if image is None and known.open and (pictured := sizes.index.find(name, results.name)) is not None:
            image = known.add_empty(str(pictured))
        if image is not None and claimed.setdefault(image, key) != key:
            raise InputError(
                f"{results.first('image', key)}: the images {some([claimed[image], key])} both fit "
                f"{quoted(known.images[image].name)} in {known.truth.name}."
            )
    return {key: image for image, key in claimed.items()}


def match_images(truth: Side, results: Side, sizes: Sizes, reading: Reading) -> Images:
    known, used = Known(truth), list(dict.fromkeys([thing.image for thing in results.things]))
    image_list = reading.options.images
    chosen = listed(image_list, known, reading) if image_list else None
    ids = by_id(results, used, known)
    found = by_name(results, used, known, sizes) if ids is None else ids
    for key in used:
        if key not in found:
            name = results.images.get(key, Image()).name
            what = f"the image {quoted(name)}" if name else f"image_id {quoted(key)}"
            hint = " If it has no objects, list all the images with --images." if known.open else ""
            raise InputError(f"{results.first('image', key)}: {what} is not in {truth.name}.{hint}")

    own_ids = truth.format == "coco"
    if chosen is None:
        chosen = list(known.images) if own_ids else sorted(known.images)
    numbered = {key: key if own_ids else number for number, key in enumerate(chosen, 1)}
    images = {key: known.images[key] for key in chosen}
    for key, image in found.items():
        stated = results.images.get(key, Image())
        if image in images and not images[image].width and stated.width:
            images[image] = stated._replace(name=images[image].name)

    def remark(text: str, keys: list[Id]) -> None:
        if keys:
            names = some(known.images[key].name or key for key in keys)
            reading.notes.append(f"{text} {counted(len(keys), 'image')}: {names}.")

    remark(
        f"{truth.name} does not mention, and so has no objects on,",
        [k for k in chosen if k not in truth.images],
    )
    remark(
        f"Left out, as not in {image_list}, all boxes on",
        [key for key in known.images if key not in numbered],
    )
    if ids is None:
        detected = set(found.values())
        remark(f"{results.name} has no detections on", [key for key in chosen if key not in detected])
        if any(isinstance(key, int) and key not in results.images for key in used):
            reading.notes.append(
                f"The image ids of {results.name} are matched to file names that are numbers."
            )
    dt = {key: numbered[image] for key, image in found.items() if image in numbered}
    return Images({numbered[key]: image for key, image in images.items()}, numbered, dt)
