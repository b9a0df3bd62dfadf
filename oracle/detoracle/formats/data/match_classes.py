"""Which class each side means."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.box_set import BoxSet, normalise_name
from detoracle.formats.data.reading import Reading
from detoracle.formats.wording import counted, quoted, some
from detoracle.grouping import group_by
from detoracle.reference.scene import Id


class Classes(NamedTuple):
    """The scene's classes, and for each side the ids of its labels. A label without an id is left out."""

    classes: dict[Id, str]
    gt: dict[Id, Id]
    dt: dict[Id, Id]
    by_number: bool


def fold_name(name: str) -> str:
    return normalise_name(name.replace("_", " ")).casefold()


def pair_classes_by_name(
    truth: BoxSet, results: BoxSet, used: Collection[Id], reading: Reading
) -> dict[Id, Id]:
    """The ground truth's class for each name.

    Of classes with one name, such as Roboflow's parent category and its child, it is the one with objects.
    Ids tell them apart only if the results have several classes of that name too.
    """
    found: dict[Id, Id] = {}
    with_objects, uses = truth.labels(), Counter(results.classes.values())
    spellings: tuple[Callable[[str], str], ...] = (normalise_name, fold_name)
    for spelling in spellings:
        taken = set(found.values())
        free = {label: spelling(name) for label, name in truth.classes.items() if label not in taken}
        index = group_by(free, free.__getitem__)
        for label in [label for label in used if label not in found]:
            name = results.classes.get(label, str(label))
            fits = index.get(spelling(name), [])
            if label in fits and uses[name] > 1:
                fits = [label]
            fits = [fit for fit in fits if fit in with_objects] or fits[:1]
            if len(fits) > 1:
                raise InputError(
                    f"{results.first_place('label', label)}: the class {quoted(name)} fits several in "
                    f"{truth.name}: {some(fits)}. --gt-names can name them apart, and "
                    "--class-offset 0 matches them by number."
                )
            if fits:
                found[label] = fits[0]
                if spelling is fold_name:
                    reading.notes.append(
                        f"The class {quoted(name)} is taken for {quoted(truth.classes[fits[0]])}."
                    )
    return found


def off_by_one(numbers: set[int], ids: set[Id]) -> bool:
    return not numbers <= ids and any({number + step for number in numbers} <= ids for step in (-1, 1))


def pair_classes_by_id(
    truth: BoxSet, results: BoxSet, used: Collection[Id], ids_confirmed: bool
) -> dict[Id, Id]:
    """The categories of the same ids. Those that the ground truth lacks may show that all are shifted."""
    ids = {str(label): label for label in truth.categories}
    found = {label: ids[str(label)] for label in used if str(label) in ids}
    numbers = {label for label in used if isinstance(label, int)}
    if len(found) < len(used) == len(numbers) and not ids_confirmed:
        known = set(truth.categories)
        shifted = off_by_one(numbers, known)
        if shifted or any(numbers <= set(range(start, start + len(known))) for start in (0, 1)):
            stray = next(label for label in used if label not in found)
            raise InputError(
                f"{results.first_place('label', stray)}: category_id {stray} is not in {truth.name}, and "
                f"the ids would all fit if they were {'off by one' if shifted else 'indices'}. Give "
                "--dt-names the model's class names, or --class-offset what to add: 0 if they are right."
            )
    return found


def check_synonyms(truth: BoxSet, results: BoxSet, used: Collection[Id], found: dict[Id, Id]) -> None:
    """Refuse an unknown name under the id of a class, if all the known names show that the ids agree."""
    unclaimed = truth.labels().keys() - found.values()
    doubtful = [label for label in used if label not in found and label in unclaimed]
    if doubtful and found and all(label == true for label, true in found.items()):
        ours, theirs = (quoted(side.classes.get(doubtful[0])) for side in (results, truth))
        raise InputError(
            f"{results.first_place('label', doubtful[0])}: its class is {ours} here and {theirs} in "
            f"{truth.name}. Give --class-offset 0 if they are one class, or --dt-names the model's if not."
        )


def pair_classes(
    truth: BoxSet, results: BoxSet, used: Collection[Id], ids_confirmed: bool, reading: Reading
) -> tuple[dict[Id, Id], bool]:
    """The ground truth's label for each label of the results that it has, and whether numbers decided."""
    if (offset := reading.options.class_offset) is not None:
        if not all(isinstance(label, int) for label in (*used, *truth.labels())):
            raise InputError("--class-offset needs classes that are numbers, on both sides.")
        numbers = {*truth.categories, *truth.classes, *truth.labels()}
        return {label: int(label) + offset for label in used if int(label) + offset in numbers}, True
    both_coco = truth.format == results.format == "coco"
    ids = {str(label) for label in truth.categories if both_coco}
    named = all(
        label in results.classes or (isinstance(label, str) and not label.isdecimal() and label not in ids)
        for label in used
    )
    if named and not ids_confirmed and (truth.classes or not used or not (truth.annotations or both_coco)):
        found = pair_classes_by_name(truth, results, used, reading)
        if both_coco and not (results.categories or reading.options.dt_names):
            check_synonyms(truth, results, used, found)
        return found, False
    if both_coco:
        return pair_classes_by_id(truth, results, used, ids_confirmed), True
    # YOLO predicts the indices that it learnt from. Other lists of numbers agree only if neither has names.
    indexed = all(
        s.format != "coco" and all(isinstance(k, int) for k in s.labels()) for s in (truth, results)
    )
    if indexed and (truth.format == results.format == "yolo" or not (truth.classes or results.classes)):
        labels = truth.classes or truth.labels()
        return {label: label for label in used if label in labels}, True
    bare = [side for side, has_names in ((truth, truth.classes), (results, named)) if not has_names]
    raise InputError(
        f"The classes of {' and '.join(side.name for side in bare)} are numbers, in an unknown order. "
        f"Give their names with {' and '.join(f'--{side.role}-names' for side in bare)}, "
        "or --class-offset 0 if both sides number them alike."
    )


def match_classes(truth: BoxSet, results: BoxSet, ids_confirmed: bool, reading: Reading) -> Classes:
    """The scene's classes. `ids_confirmed` says that the results' category ids are the ground truth's."""
    used = Counter([item.label for item in results.annotations])
    found, by_number = pair_classes(truth, results, used, ids_confirmed, reading)
    labels = truth.categories if truth.format == "coco" else sorted(truth.classes or truth.labels())
    gt = {
        label: number if isinstance(label, str) and truth.format != "coco" else label
        for number, label in enumerate(labels, 1)
    }
    classes = {gt[label]: truth.classes.get(label, str(label)) for label in labels}
    dt = {label: gt[theirs] for label, theirs in found.items()}

    if strays := [label for label in used if label not in found]:
        names = some(results.classes.get(label, label) for label in strays)
        if not found and labels:
            raise InputError(
                f"No class of {results.name} ({names}) is in {truth.name} ({some(classes.values())}). "
                "--dt-names and --gt-names give classes their names."
            )
        count = counted(sum(used[label] for label in strays), "detection")
        if truth.format == "coco":
            reading.notes.append(f"Left out {count} whose class is not in {truth.name}: {names}.")
        else:
            reading.notes.append(f"{truth.name} lacks the class of {count}; no AP counts them: {names}.")
            first = 1 + max((label for label in classes if isinstance(label, int)), default=0)
            for number, label in enumerate(strays, first):
                dt[label], classes[number] = number, results.classes.get(label, str(label))
    detected = set(found.values())
    both_coco = truth.format == results.format == "coco"
    if not both_coco and used and (missed := [label for label in truth.labels() if label not in detected]):
        names = some(truth.classes.get(label, label) for label in missed)
        reading.notes.append(f"{results.name} has no detections of {counted(len(missed), 'class')}: {names}.")
    return Classes(classes, gt, dt, by_number)
