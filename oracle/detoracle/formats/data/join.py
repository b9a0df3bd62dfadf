"""Two sides as one scene, with the same ids and the same units."""

from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data.match_classes import Classes
from detoracle.formats.data.match_images import Images
from detoracle.formats.data.misreading import doubts
from detoracle.formats.data.reading import Loaded, Reading
from detoracle.formats.data.side import Side
from detoracle.formats.data.sizes import Sizes
from detoracle.formats.problem import Problem
from detoracle.formats.wording import counted, quoted, some
from detoracle.reference.boxes import in_pixels
from detoracle.reference.scene import Id, Image, Scene


def renumber(side: Side, images: dict[Id, Id], labels: dict[Id, Id]) -> list[Any]:
    kept = [thing for thing in side.things if thing.image in images and thing.label in labels]
    for thing in kept:
        thing.image, thing.label = images[thing.image], labels[thing.label]
    side.things = kept
    return kept


def has_size(image: Image) -> bool:
    return (image.width or 0) > 0 and (image.height or 0) > 0


def to_pixels(sides: list[Side], images: dict[Id, Image], reading: Reading) -> bool:
    """Overlaps are the same in normalised units, so two normalised sides can do without sizes."""
    normalised = [side for side in sides if side.boxes.normalised]
    needed = dict.fromkeys([thing.image for side in normalised for thing in side.things])
    if unsized := [images[key].name or key for key in needed if not has_size(images[key])]:
        if reading.options.sizes or any(side.things and not side.boxes.normalised for side in sides):
            raise InputError(
                f"{normalised[0].name} has normalised boxes, and the size of {quoted(unsized[0])} is not "
                "known. Give --sizes a folder of images or a table of sizes that has it."
            )
        count = counted(len(unsized), "image")
        reading.notes.append(f"The boxes stay normalised, for want of --sizes for {count}: {some(unsized)}.")
        return False
    for side in normalised:
        for thing in side.things:
            width, height, _ = images[thing.image]
            thing.box = in_pixels(thing.box, width or 0, height or 0)
    return True


def join(
    truth: Side, results: Side, matched: Images, classes: Classes, sizes: Sizes, reading: Reading
) -> Loaded:
    objects, detections = renumber(truth, matched.gt, classes.gt), renumber(results, matched.dt, classes.dt)
    images = dict(matched.images)
    for key, image in images.items() if sizes.known else ():
        if size := sizes.of(image.name or str(key), truth.name):
            images[key] = Image(*size, image.name)
    pixels = to_pixels([truth, results], images, reading)
    if reading.protocol.form in ("boxes", "federated"):
        reading.notes.extend(doubts(truth, results, images))
    scene = Scene(images, classes.classes, objects, detections, truth.coverage)
    return Loaded(Problem("evaluate", scene, omit=truth.omit), reading.notes, pixels)
