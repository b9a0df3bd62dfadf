"""Other ways to average over classes and images."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter

from detoracle.reference.curves import IGNORED
from detoracle.reference.evaluate import COUNTS, Result, mean
from detoracle.reference.federated import takes_part
from detoracle.reference.matching import ignored_objects
from detoracle.reference.ranking import as_listed, capped, ranked
from detoracle.reference.scene import Coverage, Id, Image, grouped
from detoracle.reference.trace import trace
from detoracle.rules.habits.inputs import BOTH, Thing, with_scene
from detoracle.rules.options import Around, Job, Run

Value = Fraction | None
POISON = Fraction(-(10**9))  # Stands for a NaN, which makes the mean undefined.
RATIOS = ("precision", "recall", "F1")


def averaged(job: Job) -> list[str]:
    """The figures that are means over classes."""
    return [name for name in job.names if name not in (*COUNTS, "pixel_accuracy")]


def revaluing(value: Callable[[Value, bool], Value]) -> Around:
    """Each class's figure becomes value(figure, whether the class has detections) before the mean."""

    def around(run: Run, job: Job) -> Result:
        result = run(job)
        detected = {detection.label for detection in job.scene.detections}
        for name in averaged(job):
            figure = job.protocol.figures[name]
            if figure.threshold in (None, *job.protocol.iou_thresholds):
                column = [(c, row) for c, row in result.per_class.items() if takes_part(c, figure, job.scene)]
                revalue(result, name, {label: value(row[name], label in detected) for label, row in column})
        return result

    return around


def revalue(result: Result, name: str, values: Mapping[Id, Value]) -> None:
    result.figures[name] = None if POISON in values.values() else mean(values.values())
    for label, value in values.items():
        result.per_class[label][name] = None if value == POISON else value


def without_objects(if_detected: int | Fraction | None, otherwise: int | Fraction | None) -> Around:
    def value(figure: Value, detected: bool) -> Value:
        instead = if_detected if detected else otherwise
        return Fraction(instead) if figure is None and instead is not None else figure

    return revaluing(value)


def without_detections(instead: Value) -> Around:
    return revaluing(lambda figure, detected: figure if detected or figure is None else instead)


def poisoned_if_all_ignored(run: Run, job: Job) -> Result:
    """As the 2007 devkit, whose precision is 0/0 at every rank of such a class."""
    result = run(job)
    curves = trace(job.scene, job.protocol).curves
    lost = {label for label, curve in curves.items() if curve.objects and set(curve.outcomes) == {IGNORED}}
    for name in averaged(job) if lost else ():
        revalue(result, name, {c: POISON if c in lost else row[name] for c, row in result.per_class.items()})
    return result


def weighted(weights: Callable[[Job, str], Mapping[Id, int | Fraction]]) -> Around:
    def around(run: Run, job: Job) -> Result:
        result = run(job)
        for name in averaged(job):
            weight = weights(job, job.protocol.figures[name].size)
            terms = [(weight[c], v) for c, row in result.per_class.items() if (v := row[name]) is not None]
            whole = sum(w for w, _ in terms)
            result.figures[name] = Fraction(sum(w * v for w, v in terms)) / whole if whole else None
        return result

    return around


def object_counts(job: Job, size: str) -> Counter[Id]:
    ignored = ignored_objects(job.scene.objects, job.protocol.area_ranges[size], job.protocol)
    return Counter(obj.label for obj in job.scene.objects if obj not in ignored)


def named_weights(weights: Mapping[str, Fraction]) -> Around:
    def of_classes(job: Job, size: str) -> dict[Id, Fraction]:
        return {label: weights.get(name, Fraction(1)) for label, name in job.scene.classes.items()}

    return weighted(of_classes)


def pooled(ties_by_class: bool) -> Around:
    """One curve for all classes: every image and class becomes an image of its own, in one class."""

    def around(run: Run, job: Job) -> Result:
        scene, protocol = job.scene, job.protocol
        places = capped(scene.detections, protocol)
        scored = [detection for detection in ranked(scene.detections, protocol) if detection in places]
        if ties_by_class:
            scored.sort(key=attrgetter("label"))
        sides: dict[str, Sequence[Thing]] = {"objects": scene.objects, "detections": scored}
        cells = dict.fromkeys((t.label, t.image) for things in sides.values() for t in things)
        image = {cell: index for index, cell in enumerate(cells)}
        moved = {
            s: [replace(t, label=0, image=image[t.label, t.image]) for t in ts] for s, ts in sides.items()
        }
        one_class = with_scene(
            job, images=dict.fromkeys(image.values(), Image()), classes={0: "all"}, **moved
        )
        in_order = replace(protocol, score_tie=as_listed, cap_scope=attrgetter("image"))
        if old := scene.coverage:
            negative, partial = (
                frozenset((image[c, i], 0) for i, c in pairs if (c, i) in image) for pairs in old[:2]
            )
            # The one class has no frequency, so APr, APc and APf are undefined.
            one_class = with_scene(one_class, coverage=Coverage(negative, partial, {0: ""}))
        return Result(run(one_class._replace(protocol=in_order)).figures, run(job).per_class)

    return around


def single_images(job: Job) -> list[Job]:
    scene = job.scene
    if scene.confusions is not None:
        return [with_scene(job, confusions={i: table}) for i, table in scene.confusions.items()]
    objects, detections = (grouped(getattr(scene, side), attrgetter("image")) for side in BOTH)
    return [
        with_scene(job, images={i: image}, objects=objects[i], detections=detections[i])
        for i, image in scene.images.items()
    ]


def over_images(classes_first: bool) -> Around:
    """Each image is scored as a data set of its own."""

    def around(run: Run, job: Job) -> Result:
        parts = list(map(run, single_images(job)))
        result = run(job)
        for name in averaged(job):
            if classes_first:
                result.figures[name] = mean(part.figures[name] for part in parts)
            else:
                revalue(
                    result, name, {c: mean(p.per_class[c][name] for p in parts) for c in result.per_class}
                )
        return result

    return around


def undefined_as(value: int, names: Callable[[Job], Collection[str]]) -> Around:
    def around(run: Run, job: Job) -> Result:
        result = run(job)
        result.figures.update({n: Fraction(value) for n in names(job) if result.figures.get(n, 0) is None})
        return result

    return around


def by_class(*names: str) -> Around:
    """These figures become means over classes."""

    def around(run: Run, job: Job) -> Result:
        result = run(job)
        for name in set(names).intersection(job.names):
            result.figures[name] = mean(row[name] for row in result.per_class.values())
        return result

    return around
