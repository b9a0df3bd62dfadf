"""Which class each side means."""

import re
from collections import Counter
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.box_set import BoxSet, normalise_name
from detoracle.formats.data.reading import Reading
from detoracle.grouping import group_by
from detoracle.reference.scene import Id
from detoracle.wording import count_noun, quote, quote_some

Pairing = tuple[dict[Id, Id], bool]  # The labels that agree, and whether their numbers decided.


class Classes(NamedTuple):
    """The scene's classes, and for each side the ids of its labels. A label without an id is left out."""

    classes: dict[Id, str]
    gt: dict[Id, Id]
    dt: dict[Id, Id]
    by_number: bool


def fold_name(name: str) -> str:
    """The name without letter case, spaces, underscores, or hyphens between words."""
    return re.sub(r"[ _]|(?<=[a-z])-(?=[a-z])", "", normalise_name(name).casefold())


def parse_class_map(text: str | None) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in (text.split(",") if text else ()))
    return {normalise_name(old): normalise_name(new) for old, _, new in pairs}


def pair_by_name(truth: BoxSet, results: BoxSet, reading: Reading) -> dict[Id, Id]:
    """The ground truth's class for each name.

    Of classes with one name, such as Roboflow's parent category and its child, it is the one with objects.
    Ids tell them apart only if the results have several classes of that name too.
    """
    found, uses = dict[Id, Id](), Counter(results.classes.values())
    renames = parse_class_map(reading.options.class_map)
    for old, new in renames.items():
        if new not in (old, *truth.classes.values()):
            raise InputError(f"--class-map: {quote(new)}, given for {quote(old)}, is not in {truth.name}.")
    names = {k: renames.get(name := str(results.get_name(k)), name) for k in results.labels}
    for spell in (normalise_name, fold_name):
        taken = set(found.values())
        free = {label: spell(name) for label, name in truth.classes.items() if label not in taken}
        index = group_by(free, free.__getitem__)
        for label, name in names.items():
            if label in found or not (fits := index[spell(name)]):
                continue
            fits = [label] if label in fits and uses[name] > 1 else fits
            found[label], *others = [fit for fit in fits if fit in truth.labels] or fits[:1]
            if others:
                raise InputError(
                    f"{results.find_place('label', label)}: the class {quote(name)} fits several in "
                    f"{truth.name}: {quote_some(fits)}. --gt-names can name them apart, and "
                    "--class-offset 0 matches them by number."
                )
            if spell is fold_name:
                reading.note(f"The class {quote(name)} is taken for {quote(truth.classes[found[label]])}.")
    return found


def pair_by_id(truth: BoxSet, results: BoxSet, ids_confirmed: bool) -> dict[Id, Id]:
    """The categories of the same ids. Those that the ground truth lacks may show that all are shifted."""
    ids, used = {str(label): label for label in truth.categories}, results.labels
    found = {label: ids[str(label)] for label in used if str(label) in ids}
    numbers = {label for label in used if isinstance(label, int)}
    if len(found) < len(used) == len(numbers) and not ids_confirmed:
        shifted = any({number + step for number in numbers} <= set(truth.categories) for step in (-1, 1))
        if shifted or any(numbers <= set(range(start, start + len(ids))) for start in (0, 1)):
            stray = next(label for label in used if label not in found)
            raise InputError(
                f"{results.find_place('label', stray)}: category_id {stray} is not in {truth.name}, and "
                f"the ids would all fit if they were {'off by one' if shifted else 'indices'}. Give "
                "--dt-names the model's class names, or --class-offset what to add: 0 if they are right."
            )
    return found


def pair_classes(truth: BoxSet, results: BoxSet, ids_confirmed: bool, reading: Reading) -> Pairing:
    """The ground truth's label for each label of the results that it has, and whether numbers decided."""
    used, formats = results.labels, {truth.format, results.format}
    are_numbers = all(isinstance(label, int) for label in (*used, *truth.labels))
    ids = {str(label) for label in truth.categories if formats == {"coco"}}
    named = all(
        label in results.classes or (isinstance(label, str) and not label.isdecimal() and label not in ids)
        for label in used
    )
    if (offset := reading.options.class_offset) is not None:
        if not are_numbers:
            raise InputError("--class-offset needs classes that are numbers, on both sides.")
    elif named and not ids_confirmed and (truth.classes or not used or not (truth.annotations or ids)):
        return pair_by_name(truth, results, reading), False
    elif formats == {"coco"}:
        return pair_by_id(truth, results, ids_confirmed), True
    # YOLO predicts the indices that it learnt from. Other lists of numbers agree only if neither has names.
    elif not are_numbers or "coco" in formats or (formats != {"yolo"} and (truth.classes or results.classes)):
        bare = [side for side, has_names in ((truth, truth.classes), (results, named)) if not has_names]
        raise InputError(
            f"The classes of {' and '.join(side.name for side in bare)} are numbers, in an unknown order. "
            f"Give their names with {' and '.join(f'--{side.role}-names' for side in bare)}, "
            "or --class-offset 0 if both sides number them alike."
        )
    numbers = {*truth.categories, *truth.classes, *truth.labels}
    return {label: number for label in used if (number := int(label) + (offset or 0)) in numbers}, True


def match_classes(truth: BoxSet, results: BoxSet, ids_confirmed: bool, reading: Reading) -> Classes:
    """The scene's classes. `ids_confirmed` says that the results' category ids are the ground truth's."""
    found, by_number = pair_classes(truth, results, ids_confirmed, reading)
    if by_number and reading.options.class_map:
        raise InputError("--class-map is for classes that match by name. --dt-names names the numbers.")
    is_coco = truth.format == "coco"
    labels = truth.categories if is_coco else sorted(truth.classes or truth.labels)
    gt = {label: k if isinstance(label, str) and not is_coco else label for k, label in enumerate(labels, 1)}
    classes = {gt[label]: truth.classes.get(label, str(label)) for label in labels}
    dt = {label: gt[theirs] for label, theirs in found.items() if theirs in gt}
    if strays := [label for label in results.labels if label not in dt]:
        names = quote_some(map(results.get_name, strays))
        if not found and labels and not reading.options.class_map and reading.options.class_offset is None:
            raise InputError(
                f"No class of {results.name} ({names}) is in {truth.name} ({quote_some(classes.values())}). "
                "--dt-names and --gt-names name classes, --class-map pairs names, and --class-offset numbers."
            )
        count = count_noun(sum(results.labels[label] for label in strays), "detection")
        if "Q6" in reading.protocol.unspecified and not is_coco:
            reading.note(f"The class of {count} is not in {truth.name}, so rule Q6 decides its AP: {names}.")
        else:
            reading.note(f"Left out {count} from every AP, as their class is not in {truth.name}: {names}.")
        first = 1 + max((label for label in classes if isinstance(label, int)), default=0)
        for number, label in enumerate([] if is_coco else strays, first):
            dt[label], classes[number] = number, results.classes.get(label, str(label))
    detected = set(found.values())
    missed = [truth.get_name(label) for label in truth.labels if label not in detected]
    if missed and results.labels and not (is_coco and results.format == "coco"):
        count = count_noun(len(missed), "class")
        reading.note(f"{results.name} has no detections of {count}: {quote_some(missed)}.")
    return Classes(classes, gt, dt, by_number)
