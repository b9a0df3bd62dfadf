"""Which image each side means."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.box_set import BoxSet
from detoracle.formats.data.image_names import ImageIndex, split_name
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.sizes import Sizes
from detoracle.reference.scene import Id, Image
from detoracle.wording import count_noun, quote, quote_some

COMPLETE_FORMATS = ("coco", "voc")  # The others may leave out an image without objects.


class Images(NamedTuple):
    """The scene's images, and for each side the ids of its keys. A key without an id is left out."""

    images: dict[Id, Image]
    gt: dict[Id, Id]
    dt: dict[Id, Id]
    by_id: bool


def index_images(truth: BoxSet, unmentioned: Iterable[str] = ()) -> ImageIndex:
    """The keys of the ground truth's images by name. An upload to Label Studio also goes by its key."""
    names = [(key, image.name) for key, image in truth.images.items()]
    uploads = [(key, str(key)) for key, name in names if truth.format == "label-studio" and key != name]
    return ImageIndex(truth.name, [*names, *uploads, *((name, name) for name in unmentioned)])


def list_ids(truth: BoxSet) -> dict[str, Id]:
    """The ground truth's image ids by their text. Only COCO's has any."""
    return {str(key): key for key in truth.images if truth.format == "coco"}


def read_image_list(path: Path, truth: BoxSet, reading: Reading) -> list[Id]:
    """The key of each listed image. One that the ground truth leaves out has its name as its key."""
    index, ids, keys = index_images(truth), list_ids(truth), []
    for place, name in reading.read_entries(path):
        if (key := index.find(name, place)) is None:
            if name not in ids and truth.format in COMPLETE_FORMATS:
                raise InputError(f"{place}: the image {quote(name)} is not in {truth.name}.")
            index.add(key := ids.get(name, name), name)
        keys.append(key)
    if truth.images.keys().isdisjoint(keys):
        raise InputError(f"{path} lists none of the images in {truth.name}.")
    return list(dict.fromkeys(keys))


def are_keys_ids(results: BoxSet, used: list[Id], truth: BoxSet, index: ImageIndex) -> bool:
    """Whether the results' keys are the ground truth's ids, and no name contradicts them."""
    if truth.format != "coco" or results.format not in ("coco", "table"):
        return False
    known = list_ids(truth)
    ids = {key: known[str(key)] for key in used if str(key) in known}

    def may_be_called(key: Id, name: str) -> bool:
        """Whether the name fits this image, or fits none and differs from its name only in the folder."""
        fits, own = index.list_candidates(name), index.names.get(key, name)
        return key in fits if fits else split_name(name)[1] == split_name(own)[1]

    if results.format == "coco":
        names = {key: name for key in used if (name := results.images.get(key, Image()).name)}
        if index.names and names:
            return all(key in ids and may_be_called(ids[key], name) for key, name in names.items())
        if all(isinstance(key, int) or key in truth.images for key in used):
            return True
    for key, image in ids.items():
        if index.find(str(key), results.name) not in (None, image):
            raise InputError(
                f"{results.find_place('image', key)}: in {truth.name}, {quote(key)} is the id of one "
                "image and the name of another. Give --match-images id or --match-images name."
            )
    return bool(ids)


def pair_images(
    results: BoxSet, truth: BoxSet, index: ImageIndex, pictures: ImageIndex | None, choice: str | None
) -> tuple[dict[Id, Id], bool]:
    """The ground truth's image, or else the picture, for each image of the results; and whether by id."""
    used, ids = list(dict.fromkeys([item.image for item in results.annotations])), list_ids(truth)
    by_id = choice == "id" if choice else are_keys_ids(results, used, truth, index)
    is_complete, found, claimants = truth.format in COMPLETE_FORMATS, {}, dict[Id, Id]()
    for key in used:
        stated = results.images.get(key, Image()).name
        image = ids.get(str(key)) if by_id else index.find(stated or str(key), results.name)
        if image is None and pictures and not (by_id or is_complete):
            image = pictures.find(stated or str(key), results.name)
        if image is None:
            what = f"the image {quote(stated)}" if stated and not by_id else f"image_id {quote(key)}"
            hint = "" if is_complete else " If it has no objects, list all the images with --images."
            if not by_id and str(key) in ids:
                hint = " If the ids are right and the names are not, give --match-images id."
            elif by_id and index.list_candidates(str(key)):
                hint = " If the ids are the numbers in the file names, give --match-images name."
            raise InputError(f"{results.find_place('image', key)}: {what} is not in {truth.name}.{hint}")
        if not by_id and claimants.setdefault(image, key) != key:
            raise InputError(
                f"{results.find_place('image', key)}: the images {quote_some([claimants[image], key])} "
                f"both fit {quote(index.names.get(image, image))} in {truth.name}."
            )
        found[key] = image
    return found, by_id


def match_images(truth: BoxSet, results: BoxSet, sizes: Sizes, reading: Reading) -> Images:
    """The scene's images. A size is the user's or the picture's, else the ground truth's or the results'."""
    image_list, own_ids = reading.options.images, truth.format == "coco"
    chosen = read_image_list(image_list, truth, reading) if image_list else []
    index = index_images(truth, [str(key) for key in chosen if key not in truth.images])
    found, by_id = pair_images(results, truth, index, sizes.index, reading.options.match_images)
    keys = (*truth.images, *chosen, *found.values())
    known = {key: truth.images.get(key) or Image(name=str(key)) for key in keys}
    chosen = chosen or (list(known) if own_ids else sorted(known))
    ids = {key: key if own_ids else number for number, key in enumerate(chosen, 1)}
    stated, images = {image: results.images.get(key, Image()) for key, image in found.items()}, {}
    for key in chosen:
        image = known[key] if known[key].width or key not in stated else stated[key]
        size = sizes.find(known[key].name or str(key), truth.name) if sizes.known else None
        images[ids[key]] = Image(*(size or image[:2]), known[key].name)
    remarks = {
        f"{truth.name} does not mention, and so has no objects on,": ids.keys() - truth.images.keys(),
        f"Left out, as not in {image_list}, all boxes on": known.keys() - ids.keys(),
        f"{results.name} has no detections on": set() if by_id else ids.keys() - stated.keys(),
    }
    for text, meant in remarks.items():
        if names := [image.name or key for key, image in known.items() if key in meant]:
            reading.note(f"{text} {count_noun(len(names), 'image')}: {quote_some(names)}.")
    return Images(images, ids, {key: ids[image] for key, image in found.items() if image in ids}, by_id)
