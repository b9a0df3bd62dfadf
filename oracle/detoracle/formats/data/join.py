"""Two sides as one scene, with the same ids and the same units."""

from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data.box_set import BoxSet, look_normalised
from detoracle.formats.data.match_classes import Classes
from detoracle.formats.data.match_images import Images
from detoracle.formats.data.reading import VOC_SHIFTS, Loaded, Reading
from detoracle.formats.data.sizes import Sizes
from detoracle.formats.problem import Problem
from detoracle.formats.wording import counted, quoted, some
from detoracle.layouts import to_pixels
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Id, Image, Scene


def renumber(side: BoxSet, images: dict[Id, Id], labels: dict[Id, Id]) -> list[Any]:
    kept = [item for item in side.annotations if item.image in images and item.label in labels]
    for item in kept:
        item.image, item.label = images[item.image], labels[item.label]
    side.annotations = kept
    return kept


def has_size(image: Image) -> bool:
    return (image.width or 0) > 0 and (image.height or 0) > 0


def scale_sides(sides: list[BoxSet], images: dict[Id, Image], reading: Reading) -> bool:
    """Whether the boxes are now in pixels. Two normalised sides can do without sizes: IoU is the same."""
    normalised = [side for side in sides if side.boxes.normalised]
    needed = dict.fromkeys([item.image for side in normalised for item in side.annotations])
    if unsized := [images[key].name or key for key in needed if not has_size(images[key])]:
        if reading.options.sizes or any(side.annotations and not side.boxes.normalised for side in sides):
            raise InputError(
                f"{normalised[0].name} has normalised boxes, and the size of {quoted(unsized[0])} is not "
                "known. Give --sizes a folder of images or a table of sizes that has it."
            )
        count = counted(len(unsized), "image")
        reading.notes.append(f"The boxes stay normalised, for want of --sizes for {count}: {some(unsized)}.")
        return False
    for side in normalised:
        for item in side.annotations:
            width, height, _ = images[item.image]
            item.box = to_pixels(item.box, width or 0, height or 0)
    return True


def align_voc_origin(sides: list[BoxSet], reading: Reading) -> None:
    """Move VOC's boxes as the other side's tool does. Under VOC's protocols, move the others back."""
    origin = reading.options.voc_origin
    voc = [side for side in sides if side.format in ("voc", "devkit")]
    if len(voc) != 1:
        if origin not in (None, "devkit"):
            raise InputError("--voc-origin needs VOC's files on one side, and another format on the other.")
        return
    (other,) = (side for side in sides if side is not voc[0])
    if origin is None and voc[0].format == "voc" and other.annotations:
        reading.notes.append(
            f"{voc[0].name} is read as written, though VOC counts pixels from 1. If {other.name} counts "
            "from 0, give --voc-origin detectron2 or ultralytics; if from 1, --voc-origin devkit."
        )
    start, end = VOC_SHIFTS[origin or "devkit"]
    moved, sign = (other, 1) if reading.protocol.pixel_offset else (voc[0], -1)
    for item in moved.annotations if start else ():
        (x, y, width, height), growth = item.box, sign * (end - start)
        item.box = Box(x + sign * start, y + sign * start, max(width + growth, 0), max(height + growth, 0))


def note_odd_boxes(truth: BoxSet, scene: Scene, reading: Reading) -> None:
    flat = [obj for obj in scene.objects if not (obj.crowd or (obj.box.width and obj.box.height))]
    if flat and not reading.protocol.pixel_offset:
        names = some(dict.fromkeys(scene.images[obj.image].name or obj.image for obj in flat))
        count = counted(len(flat), "object")
        reading.notes.append(f"No detection can find the {count} without area in {truth.name}, on {names}.")
    if not truth.boxes.normalised and look_normalised([*map(float, obj.box)] for obj in scene.objects):
        reading.notes.append(
            f"The boxes in {truth.name} are no larger than a pixel or so. If they are fractions of the "
            f"image, give --gt-boxes normalised-{truth.boxes.layout}, and --dt-boxes alike."
        )


def size_images(images: dict[Id, Image], sizes: Sizes, asker: str) -> dict[Id, Image]:
    """The images, with the sizes that the user gave in place of their own."""
    found = {key: sizes.of(image.name or str(key), asker) for key, image in images.items() if sizes.known}
    return images | {key: Image(*size, images[key].name) for key, size in found.items() if size}


def join(truth: BoxSet, results: BoxSet, images: Images, classes: Classes, reading: Reading) -> Loaded:
    objects, detections = renumber(truth, images.gt, classes.gt), renumber(results, images.dt, classes.dt)
    pixels = scale_sides([truth, results], images.images, reading)
    align_voc_origin([truth, results], reading)
    scene = Scene(images.images, classes.classes, objects, detections, truth.coverage)
    if reading.protocol.geometry == "boxes":
        note_odd_boxes(truth, scene, reading)
    sides = " and ".join(f"{side.name} as {side.format} ({side.boxes})" for side in (truth, results))
    read_as = (
        f"Read {sides}; images match by {'id' if images.by_id else 'name'}, "
        f"classes by {'number' if classes.by_number else 'name'}."
    )
    return Loaded(Problem("evaluate", scene, omit=truth.omit), reading.notes, pixels, read_as=read_as)
