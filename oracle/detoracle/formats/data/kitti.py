"""KITTI's labels and results: two folders, with a text file for each frame."""

from pathlib import Path
from typing import Any

from detoracle.errors import InputError
from detoracle.formats.data.box_set import LARGEST_COORDINATE, SWAPPED_HINT, check_score
from detoracle.formats.data.lines import Line, read_lines
from detoracle.formats.data.reading import Loaded, Reading, pair_files
from detoracle.geometry.cuboids import TYPES, Cuboids, check_cuboid, number_types
from detoracle.problem import Problem
from detoracle.reference.beyond.kitti import CLASSES, KITTI, LEVELS, STEPS, Cuboid
from detoracle.reference.scene import Box, Detection, Id, Image, Object, Scene, from_layout
from detoracle.wording import quote, quote_some

FORM = "type truncation occlusion alpha left top right bottom h w l x y z ry"
NUMBERS = 14  # After the type, and before the score.


def read_fields(line: Line, is_result: bool) -> tuple[Box, Cuboid]:
    place, _, name, values, _ = line
    if name.split() != [name]:
        raise InputError(f"{place}: the type {quote(name)} is not one word.")
    if len(values) != NUMBERS + is_result or line.difficult:
        hint = f" {SWAPPED_HINT}" if len(values) == NUMBERS + (not is_result) else ""
        form = f"{FORM} score" if is_result else FORM
        raise InputError(
            f"{place}: {len(values)} numbers follow {quote(name)}, and the form is `{form}`.{hint}"
        )
    box, cuboid = from_layout(values[3:7], "xyxy"), Cuboid(*values[:3], *values[7:NUMBERS])
    if not all(abs(value) < LARGEST_COORDINATE for value in values[3:7]) or box.width < 0 or box.height < 0:
        raise InputError(f"{place}: {list(values[3:7])} is not a box's left, top, right and bottom.")
    if cuboid.occlusion % 1 and not is_result:
        raise InputError(f"{place}: the occlusion is {cuboid.occlusion}, and not a whole number.")
    try:
        return box, check_cuboid(cuboid)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def note_types(scene: Scene, dt: Path, reading: Reading) -> None:
    """Say what is not scored, or cannot score 1. Results without any of the classes are refused."""
    labelled, detected = (
        dict.fromkeys(scene.classes[thing.label].lower() for thing in side)
        for side in (scene.objects, scene.detections)
    )
    if detected and detected.keys().isdisjoint(CLASSES):
        raise InputError(f"{dt} has no Car, Pedestrian or Cyclist, but {quote_some(detected)}.")
    if strays := [name for name in scene.classes.values() if name.lower() not in TYPES]:
        reading.note(f"These are none of KITTI's types, and are not scored: {quote_some(strays)}.")
    if missed := [kind.title() for kind in CLASSES if kind in labelled and kind not in detected]:
        reading.note(
            f"{dt} has no {' or '.join(missed)}. The devkit scores only the classes that are detected."
        )
    for kind in (kind for kind in CLASSES if kind in detected):
        own = [obj for obj in scene.objects if scene.classes[obj.label].lower() == kind]
        counts = {name: sum(KITTI.meets_level(obj, level) for obj in own) for name, level in LEVELS.items()}
        if few := ", ".join(f"{count} at {name}" for name, count in counts.items() if count <= STEPS):
            reading.note(f"It takes {STEPS + 1} objects to score 1 (U4), and {kind.title()} has {few}.")


def read_kitti(gt: Any, dt: Any, reading: Reading) -> Loaded:
    reading.refuse_options("KITTI's files", "images")
    pairs = pair_files(gt, dt, ".txt", "frame", reading)
    frames = {truth.stem: key for key, (truth, _) in enumerate(pairs, 1)}
    labels: dict[str, int] = {}
    objects, detections = [], []
    for is_result in (False, True):
        for line in read_lines([pair[is_result] for pair in pairs], (), reading):
            (box, cuboid), label = read_fields(line, is_result), labels.setdefault(line.name, len(labels) + 1)
            if is_result:
                score = check_score(line.values[-1], line.place)
                detections.append(Detection(frames[line.stem], label, box, score, shape=cuboid))
            else:
                objects.append(Object(frames[line.stem], label, box, shape=cuboid))
    images: dict[Id, Image] = {key: Image(name=stem) for stem, key in frames.items()}
    scene = number_types(Scene(images, {label: name for name, label in labels.items()}, objects, detections))
    note_types(scene, dt, reading)
    read_as = f"Read {gt} and {dt} as KITTI's labels and results; frames match by name."
    return Loaded(Problem("evaluate", scene, geometry=Cuboids.name), reading.notes, read_as=read_as)
