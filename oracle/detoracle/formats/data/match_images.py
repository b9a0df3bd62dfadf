"""Which image each side means."""

from pathlib import Path
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.box_set import BoxSet
from detoracle.formats.data.image_names import ImageIndex, split_name
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.sizes import Sizes
from detoracle.formats.wording import counted, quoted, some
from detoracle.reference.scene import Id, Image


class Images(NamedTuple):
    """The scene's images, and for each side the ids of its keys. A key without an id is left out."""

    images: dict[Id, Image]
    gt: dict[Id, Id]
    dt: dict[Id, Id]
    by_id: bool


class TruthImages:
    """The images of the ground truth, by its own keys."""

    def __init__(self, truth: BoxSet) -> None:
        self.truth = truth
        self.images = dict(truth.images)
        self.index = ImageIndex(truth.name, ((key, image.name) for key, image in truth.images.items()))
        for key, image in truth.images.items() if truth.format == "label-studio" else ():
            if key != image.name:
                self.index.add(key, str(key))
        self.ids = {str(key): key for key in truth.images if truth.format == "coco"}
        self.open = truth.format not in ("coco", "voc")  # An image without objects may go unmentioned.

    def may_be_called(self, key: Id, name: str) -> bool:
        """Whether the name fits this image, or fits none and differs from its name only in the folder."""
        fits, own = self.index.candidates(name), self.index.names.get(key, name)
        return key in fits if fits else split_name(name)[1] == split_name(own)[1]

    def add_empty(self, name: str) -> Id:
        self.images[name] = Image(name=name)
        self.index.add(name, name)
        return name


def read_image_list(path: Path, known: TruthImages, reading: Reading) -> list[Id]:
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


def pair_images_by_id(results: BoxSet, used: list[Id], known: TruthImages) -> dict[Id, Id] | None:
    """The images that the results' keys are the ids of, or None if the keys are names or contradict names."""
    if known.truth.format != "coco" or results.format not in ("coco", "table"):
        return None
    ids = {key: known.ids[str(key)] for key in used if str(key) in known.ids}
    if results.format == "coco":
        names = {key: name for key in used if (name := results.images.get(key, Image()).name)}
        if known.index.names and names:
            agree = all(key in ids and known.may_be_called(ids[key], name) for key, name in names.items())
            return ids if agree else None
        if all(isinstance(key, int) or key in known.images for key in used):
            return ids
    for key, image in ids.items():
        if known.index.find(str(key), results.name) not in (None, image):
            raise InputError(
                f"{results.first_place('image', key)}: in {known.truth.name}, {quoted(key)} is the id of one "
                "image and the name of another. Give --match-images id or --match-images name."
            )
    return ids if ids else None


def pair_images_by_name(
    results: BoxSet, used: list[Id], known: TruthImages, sizes: Sizes | None
) -> dict[Id, Id]:
    claimed: dict[Id, Id] = {}
    for key in used:
        name = results.images.get(key, Image()).name or str(key)
        image = known.index.find(name, results.name)
        if image is None and known.open and sizes and (pictured := sizes.index.find(name, results.name)):
            image = known.add_empty(str(pictured))
        if image is not None and claimed.setdefault(image, key) != key:
            raise InputError(
                f"{results.first_place('image', key)}: the images {some([claimed[image], key])} both fit "
                f"{quoted(known.images[image].name)} in {known.truth.name}."
            )
    return {key: image for image, key in claimed.items()}


def pair_images(
    results: BoxSet, known: TruthImages, sizes: Sizes | None, reading: Reading
) -> tuple[dict[Id, Id], bool]:
    """The ground truth's image for each image of the results, and whether ids decided."""
    truth, used = known.truth, list(dict.fromkeys([item.image for item in results.annotations]))
    ids: dict[Id, Id] | None = None
    if reading.options.match_images == "id":
        ids = {key: known.ids[str(key)] for key in used if str(key) in known.ids}
    elif reading.options.match_images is None:
        ids = pair_images_by_id(results, used, known)
    found = pair_images_by_name(results, used, known, sizes) if ids is None else ids
    for key in used:
        if key not in found:
            name = results.images.get(key, Image()).name
            what = f"the image {quoted(name)}" if name and ids is None else f"image_id {quoted(key)}"
            hint = " If it has no objects, list all the images with --images." if known.open else ""
            if ids is None and str(key) in known.ids:
                hint = " If the ids are right and the names are not, give --match-images id."
            elif ids is not None and known.index.candidates(str(key)):
                hint = " If the ids are the numbers in the file names, give --match-images name."
            raise InputError(f"{results.first_place('image', key)}: {what} is not in {truth.name}.{hint}")

    return found, ids is not None


def match_images(truth: BoxSet, results: BoxSet, sizes: Sizes, reading: Reading) -> Images:
    known, image_list = TruthImages(truth), reading.options.images
    chosen = read_image_list(image_list, known, reading) if image_list else None
    found, by_id = pair_images(results, known, sizes, reading)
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
    if not by_id:
        detected = set(found.values())
        remark(f"{results.name} has no detections on", [key for key in chosen if key not in detected])
    dt = {key: numbered[image] for key, image in found.items() if image in numbered}
    return Images({numbered[key]: image for key, image in images.items()}, numbered, dt, by_id)
