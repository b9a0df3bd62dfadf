"""Which class each side means."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from detoracle.errors import InputError
from detoracle.formats.data.reading import Reading
from detoracle.formats.data.side import Side, tidy
from detoracle.formats.wording import counted, quoted, some
from detoracle.reference.scene import Id, grouped


class Classes(NamedTuple):
    """The scene's classes, and for each side the ids of its labels. A label without an id is left out."""

    classes: dict[Id, str]
    gt: dict[Id, Id]
    dt: dict[Id, Id]


def loosely(name: str) -> str:
    return tidy(name.replace("_", " ")).casefold()


def by_name(truth: Side, results: Side, used: Collection[Id], reading: Reading) -> dict[Id, Id]:
    """Of classes with one name, such as Roboflow's parent category and its child, the one with objects."""
    found: dict[Id, Id] = {}
    with_objects = truth.labels()
    spellings: tuple[Callable[[str], str], ...] = (tidy, loosely)
    for spelling in spellings:
        taken = set(found.values())
        free = {label: spelling(name) for label, name in truth.classes.items() if label not in taken}
        index = grouped(free, free.__getitem__)
        for label in [label for label in used if label not in found]:
            name = results.classes.get(label, str(label))
            fits = index.get(spelling(name), [])
            if len(fits) > 1:
                fits = [label] if label in fits else [fit for fit in fits if fit in with_objects] or fits[:1]
            if len(fits) > 1:
                raise InputError(
                    f"{results.first('label', label)}: the class {quoted(name)} fits several in "
                    f"{truth.name}: {some(fits)}. --gt-names can name them apart."
                )
            if fits:
                found[label] = fits[0]
                if spelling is loosely:
                    reading.notes.append(
                        f"The class {quoted(name)} is taken for {quoted(truth.classes[fits[0]])}."
                    )
    return found


def off_by_one(numbers: set[int], ids: set[Id]) -> bool:
    return not numbers <= ids and any({number + step for number in numbers} <= ids for step in (-1, 1))


def by_id(truth: Side, results: Side, used: Collection[Id], vouched: bool, reading: Reading) -> dict[Id, Id]:
    """Ids that the ground truth lacks may show that all the others mean something else too."""
    ids = {str(label): label for label in truth.categories}
    found = {label: ids[str(label)] for label in used if str(label) in ids}
    numbers = {label for label in used if isinstance(label, int)}
    if len(found) < len(used) == len(numbers) and not vouched:
        known = set(truth.categories)
        shifted = off_by_one(numbers, known)
        if shifted or any(numbers <= set(range(start, start + len(known))) for start in (0, 1)):
            stray = next(label for label in used if label not in found)
            raise InputError(
                f"{results.first('label', stray)}: category_id {stray} is not in {truth.name}, and the ids "
                f"would all fit if they were {'off by one' if shifted else 'indices'}. Give --dt-names the "
                "model's class names, or the ground truth's file if the ids are right."
            )
    if len(numbers) > 1 and not vouched and off_by_one(numbers, set(truth.labels())):
        reading.notes.append(
            f"The category ids of {results.name} would fit the classes with objects better if they were off "
            "by one. If they are, give --dt-names the model's class names."
        )
    return found


def paired(
    truth: Side, results: Side, used: Collection[Id], vouched: bool, reading: Reading
) -> tuple[dict[Id, Id], bool]:
    """The ground truth's label for each label of the results that it has, and whether COCO's ids decided."""
    both_coco = truth.format == results.format == "coco"
    ids = {str(label) for label in truth.categories if both_coco}
    named = all(
        label in results.classes or (isinstance(label, str) and not label.isdecimal() and label not in ids)
        for label in used
    )
    if named and not vouched and (truth.classes or not used or not (truth.things or both_coco)):
        return by_name(truth, results, used, reading), both_coco
    if both_coco:
        return by_id(truth, results, used, vouched, reading), True
    # YOLO predicts the indices that it learnt from. Other lists of numbers agree only if neither has names.
    indexed = all(
        s.format != "coco" and all(isinstance(k, int) for k in s.labels()) for s in (truth, results)
    )
    if indexed and (truth.format == results.format == "yolo" or not (truth.classes or results.classes)):
        reading.notes.append(
            "Classes are matched by index. If the two sides count differently, give both names."
        )
        labels = truth.classes or truth.labels()
        return {label: label for label in used if label in labels}, False
    bare = [side for side, has_names in ((truth, truth.classes), (results, named)) if not has_names]
    raise InputError(
        f"The classes of {' and '.join(side.name for side in bare)} are numbers, in an unknown order. "
        f"Give their names with {' and '.join(f'--{side.role}-names' for side in bare)}."
    )


def match_classes(truth: Side, results: Side, vouched: bool, reading: Reading) -> Classes:
    """`vouched` says that the results' category ids are the ground truth's."""
    used = Counter([thing.label for thing in results.things])
    found, both_coco = paired(truth, results, used, vouched, reading)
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
    if not both_coco and used and (missed := [label for label in truth.labels() if label not in detected]):
        names = some(truth.classes.get(label, label) for label in missed)
        reading.notes.append(f"{results.name} has no detections of {counted(len(missed), 'class')}: {names}.")
    return Classes(classes, gt, dt)
