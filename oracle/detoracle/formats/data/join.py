"""Two sides as one scene, with the same ids and the same units."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data.box_set import BoxSet
from detoracle.formats.data.match_classes import Classes
from detoracle.formats.data.match_images import Images
from detoracle.formats.data.reading import VOC_SHIFTS, Loaded, Reading
from detoracle.geometry import find_geometry
from detoracle.layouts import to_pixels
from detoracle.problem import Problem
from detoracle.reference.scene import Box, Detection, Scene
from detoracle.wording import count_noun, quote, quote_some

VOC_FORMATS = ("voc", "devkit")


def can_scale(sides: list[BoxSet], images: Images, reading: Reading) -> bool:
    """Whether all boxes can be put in pixels. Two normalised sides can do without sizes: IoU is the same."""
    normalised = [side for side in sides if side.boxes.normalised]
    ids = (getattr(images, side.role).get(item.image) for side in normalised for item in side.annotations)
    needed = {key: images.images[key] for key in ids if key is not None}
    if unsized := [name or key for key, (width, height, name) in needed.items() if not (width and height)]:
        if reading.options.sizes or any(side.annotations and not side.boxes.normalised for side in sides):
            raise InputError(
                f"{normalised[0].name} has normalised boxes, and the size of {quote(unsized[0])} is not "
                "known. Give --sizes a folder of images or a table of sizes that has it."
            )
        count = count_noun(len(unsized), "image")
        reading.note(f"The boxes stay normalised, for want of --sizes for {count}: {quote_some(unsized)}.")
    return not unsized


def find_voc_shifts(sides: list[BoxSet], reading: Reading) -> dict[str, tuple[int, int]]:
    """By role, what to add to the first corner and the second: VOC's move, except under VOC's protocols."""
    origin = reading.options.voc_origin
    other, voc = sorted(sides, key=lambda side: side.format in VOC_FORMATS)
    if other.format in VOC_FORMATS or voc.format not in VOC_FORMATS:
        if origin not in (None, "devkit"):
            raise InputError("--voc-origin needs VOC's files on one side, and another format on the other.")
    elif origin is None and voc.format == "voc" and other.annotations:
        reading.note(
            f"{voc.name} is read as written, though VOC counts pixels from 1. If {other.name} counts "
            "from 0, give --voc-origin detectron2 or ultralytics; if from 1, --voc-origin devkit."
        )
    if origin in (None, "devkit"):
        return {}
    start, end = VOC_SHIFTS[origin]
    return {other.role: (start, end)} if reading.protocol.pixel_offset else {voc.role: (-start, -end)}


def join_sides(truth: BoxSet, results: BoxSet, images: Images, classes: Classes, reading: Reading) -> Loaded:
    in_pixels = can_scale([truth, results], images, reading)
    shifts, geometry = find_voc_shifts([truth, results], reading), find_geometry(reading.protocol)

    def convert_side(side: BoxSet) -> Iterator[Any]:
        image_ids, class_ids = getattr(images, side.role), getattr(classes, side.role)
        scales, (start, end) = in_pixels and side.boxes.normalised, shifts.get(side.role, (0, 0))
        for item in side.annotations:
            image, label, box = image_ids.get(item.image), class_ids.get(item.label), item.box
            if image is None or label is None:
                continue
            if scales:
                width, height = images.images[image].width or 0, images.images[image].height or 0
                if item.shape:
                    item = geometry.move_thing(item, partial(to_pixels, width=width, height=height))
                box = to_pixels(box, width, height) if item.shape is None else item.box
            if start:
                box = Box(box.x + start, box.y + start, *(max(side + end - start, 0) for side in box[2:]))
            if box is item.box and image == item.image and label == item.label:
                yield item
            elif isinstance(item, Detection):  # There may be millions, and `replace` is slow.
                yield Detection(image, label, box, item.score, item.area, item.id, item.shape)
            else:
                yield replace(item, image=image, label=label, box=box)

    objects, detections = [*convert_side(truth)], [*convert_side(results)]
    flat = [obj for obj in objects if not (obj.crowd or obj.shape or (obj.box.width and obj.box.height))]
    if flat and not reading.protocol.pixel_offset:
        names = quote_some(dict.fromkeys(images.images[obj.image].name or obj.image for obj in flat))
        count = count_noun(len(flat), "object")
        reading.note(f"No detection can find the {count} without area in {truth.name}, on {names}.")
    scene = Scene(images.images, classes.classes, objects, detections, truth.coverage)
    sides = " and ".join(f"{side.name} as {side.format} ({side.boxes})" for side in (truth, results))
    by_image, by_class = "id" if images.by_id else "name", "number" if classes.by_number else "name"
    read_as = f"Read {sides}; images match by {by_image}, classes by {by_class}."
    return Loaded(Problem("evaluate", scene, omit=truth.omit), reading.notes, in_pixels, read_as=read_as)
