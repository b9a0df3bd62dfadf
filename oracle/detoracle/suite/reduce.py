"""Reducing an input until nothing can be removed, and its numbers are round."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from math import ceil, gcd, inf
from operator import attrgetter
from typing import Any

from detoracle.geometry import GEOMETRIES
from detoracle.problem import Problem, list_things, make_scene, rename_coverage
from detoracle.reference.scene import Box, Image
from detoracle.tasks import TASKS

Test = Callable[[Problem], bool]
MOST_TRIES = 1500  # A few seconds of a quick evaluator. Small inputs need under a hundred.
FEW = 12  # Boxes. Only so few are tidied one by one.


def drop_unused(problem: Problem, *listings: str) -> Problem:
    scene = problem.scene
    used = {"images": {t.image for t in list_things(scene)}, "classes": {t.label for t in list_things(scene)}}
    kept = {}
    for listing in listings:
        listed = getattr(scene, listing)
        kept[listing] = {k: v for k, v in listed.items() if k in used[listing]} or dict([*listed.items()][:1])
    return problem.with_scene(**kept)


def remove_parts(
    problem: Problem, key: Callable[[Any], Hashable], gone: set[Hashable], listing: str
) -> Problem:
    scene = problem.scene
    parts: dict[str, Any] = {
        side: [thing for thing in getattr(scene, side) if key(thing) not in gone]
        for side in ("objects", "detections")
    }
    if listing:
        parts[listing] = {name: value for name, value in getattr(scene, listing).items() if name not in gone}
    return problem.with_scene(**parts)


def thin_out(problem: Problem, holds: Test, key: Callable[[Any], Hashable], listing: str = "") -> Problem:
    """The problem with fewer classes, images or boxes. Half go at a time, then a quarter, and so on to one.

    On a large problem it stops at a sixteenth, or images that are all needed would use up the tries.
    """
    units: Sequence[Hashable] = list(
        getattr(problem.scene, listing) if listing else list_things(problem.scene)
    )
    chunk, finest = len(units), max(1, len(units) // 16 if listing and problem.size() > 100 else 1)
    while chunk > finest or (chunk == len(units) == 1 and not listing):
        chunk, start = (chunk + 1) // 2, 0
        while start < len(units):
            smaller = remove_parts(problem, key, set(units[start : start + chunk]), listing)
            if smaller.scene.images and smaller.scene.classes and holds(smaller):
                problem, units = smaller, [*units[:start], *units[start + chunk :]]
            else:
                start += chunk
        if chunk == 1:
            break
    return problem


def edit_things(problem: Problem, change: Callable[[Any], dict[str, Any]]) -> Problem:
    def is_editable(thing: Any, field: str) -> bool:
        return hasattr(thing, field) and not (field == "box" and thing.shape)  # A box stays around its shape.

    def each(side: Sequence[Any]) -> list[Any]:
        return [replace(t, **{k: v for k, v in change(t).items() if is_editable(t, k)}) for t in side]

    return problem.with_scene(objects=each(problem.scene.objects), detections=each(problem.scene.detections))


def reset_images(problem: Problem) -> Problem:
    """The problem with images of the default size."""
    scene = problem.scene
    size = next(iter(make_scene(list(scene.objects), list(scene.detections)).images.values()))
    return problem.with_scene(images=dict.fromkeys(scene.images, size))


def renumber_images(problem: Problem) -> Problem:
    new = {old: k for k, old in enumerate(sorted(problem.scene.images), 1)}
    images = {k: problem.scene.images[old]._replace(name=None) for old, k in new.items()}
    coverage = rename_coverage(problem.scene, new, {c: c for c in problem.scene.classes})
    return edit_things(problem, lambda thing: {"image": new[thing.image]}).with_scene(
        images=images, coverage=coverage
    )


def renumber_classes(problem: Problem) -> Problem:
    new = {old: k for k, old in enumerate(sorted(problem.scene.classes), 1)}
    classes = {k: f"class{k}" for k in new.values()}
    coverage = rename_coverage(problem.scene, {i: i for i in problem.scene.images}, new)
    return edit_things(problem, lambda thing: {"label": new[thing.label]}).with_scene(
        classes=classes, coverage=coverage
    )


def crop_images(problem: Problem) -> Problem:
    """The problem with images that end where their boxes do."""
    boxes = [thing.box for thing in list_things(problem.scene)]
    right, bottom = (max([1, *(ceil(box[k] + box[k + 2]) for box in boxes)]) for k in (0, 1))
    return problem.with_scene(images=dict.fromkeys(problem.scene.images, Image(right, bottom)))


def list_simplifications(problem: Problem) -> Iterator[Callable[[Problem], Problem]]:
    """Changes that make a problem plainer, the sweeping ones first."""

    def edit_all(change: Callable[[Any], dict[str, Any]]) -> Callable[[Problem], Problem]:
        return lambda p: edit_things(p, change)

    def edit_boxes(change: Callable[[float], float]) -> Callable[[Problem], Problem]:
        return edit_all(lambda t: {"box": Box(*(float(change(v)) for v in t.box))})

    def move_to_origin(p: Problem) -> Problem:
        x, y = (min((t.box[axis] for t in list_things(p.scene)), default=0) for axis in (0, 1))
        return edit_things(p, lambda t: {"box": t.box._replace(x=t.box.x - x, y=t.box.y - y)})

    def shrink_boxes(p: Problem) -> Problem:
        values = [float(v) for t in list_things(p.scene) for v in t.box]
        common = gcd(*map(int, values)) if all(v.is_integer() for v in values) else 1
        return edit_boxes(lambda v: v / common * 10)(p) if common > 10 else p

    def space_scores(p: Problem) -> Problem:
        threshold = [] if p.score_threshold is None else [p.score_threshold]
        old = sorted({*threshold, *(d.score for d in p.scene.detections)}, reverse=True)
        steps = 10 ** len(str(len(old)))
        new = {score: (steps - k) / steps for k, score in enumerate(old, 1)}
        rescored = p.with_scene(detections=[replace(d, score=new[d.score]) for d in p.scene.detections])
        return replace(rescored, score_threshold=new[threshold[0]] if threshold else None)

    yield lambda p: replace(p, omit=frozenset())
    yield from (lambda p, name=name: replace(p, extras=p.extras - {name}) for name in sorted(problem.extras))
    yield lambda p: replace(p, score_threshold=None)
    plain = {"id": None, "area": None, "ignore": False, "difficult": False, "crowd": False}
    yield from (edit_all(lambda t, name=name: {name: plain[name]}) for name in plain)  # type: ignore[misc]
    if problem.scene.coverage:
        yield lambda p: p.with_scene(coverage=None)
    if any(thing.shape for thing in list_things(problem.scene)):
        yield edit_all(lambda t: {"shape": None, "area": None})
        yield edit_all(lambda t: {"shape": None})
        yield from GEOMETRIES[problem.geometry].list_simplifications()
    yield from (renumber_images, renumber_classes, space_scores, move_to_origin, shrink_boxes)
    yield from (edit_boxes(lambda v, n=n: round(v, n)) for n in (2, 1, 0, -1))  # type: ignore[misc]
    for index in range(problem.size()) if problem.size() <= FEW else ():
        yield from (edit_one_thing(index, change) for change in ONE_THING)
    yield from (move_to_origin, reset_images if GEOMETRIES[problem.geometry].has_instances else crop_images)


def edit_one_thing(index: int, change: Callable[[Any], dict[str, Any]]) -> Callable[[Problem], Problem]:
    def edit(problem: Problem) -> Problem:
        chosen = list(list_things(problem.scene))[index]
        return edit_things(problem, lambda thing: change(thing) if thing is chosen else {})

    return edit


def round_field(field: str, digits: int) -> Callable[[Any], dict[str, Any]]:
    return lambda t: {"box": t.box._replace(**{field: float(round(getattr(t.box, field), digits)) or 0.0})}


ONE_THING: list[Callable[[Any], dict[str, Any]]] = [
    lambda t: {"area": None},
    lambda t: {"box": t.box._replace(width=t.box.width or 10.0, height=t.box.height or 10.0)},
    lambda t: {"crowd": False, "difficult": False, "ignore": False},
    lambda t: {"score": round(getattr(t, "score", 0), 2)},
    *(round_field(field, digits) for digits in (0, -1) for field in Box._fields),
]


def fingerprint(problem: Problem) -> Hashable:
    scene = problem.scene
    rows = [tuple(getattr(t, name) for name in t.__slots__) for t in list_things(scene)]
    if coverage := scene.coverage:
        rows.append((*coverage[:2], *coverage.frequencies.items()))
    return (
        *rows,
        *scene.images.items(),
        *scene.classes.items(),
        problem.score_threshold,
        problem.omit,
        problem.extras,
    )


def is_still_valid(before: Problem, after: Problem) -> bool:
    """Whether rounding has made no box vanish, and a curve still has an object to find."""

    def count_empty(problem: Problem) -> int:
        return sum(not (t.box.width and t.box.height) for t in list_things(problem.scene))

    return count_empty(after) <= count_empty(before) and (
        bool(after.scene.objects) or not TASKS[after.task].is_curve
    )


def reduce_problem(problem: Problem, test: Test, most_tries: int = MOST_TRIES) -> Problem:
    """The least problem found for which `test` still holds. Large inputs use up the tries faster."""
    original, tries = problem, float(most_tries)

    def holds(candidate: Problem) -> bool:
        nonlocal tries
        tries -= 1 + min(candidate.size(), 1000) / 40  # Forty boxes cost about a call, up to a point.
        return tries > 0 and is_still_valid(original, candidate) and test(candidate)

    def attempt(candidate: Problem) -> Problem:
        return candidate if fingerprint(candidate) != fingerprint(problem) and holds(candidate) else problem

    for _ in range(3):  # Tidying can make a box removable, and removing one can allow more tidying.
        before, size = fingerprint(problem), inf
        while problem.size() < size:
            size = problem.size()
            problem = attempt(drop_unused(problem, "images", "classes"))
            problem = thin_out(problem, holds, attrgetter("label"), "classes")
            problem = thin_out(problem, holds, attrgetter("image"), "images")
            problem = thin_out(problem, holds, lambda thing: thing)
        for tidy in list_simplifications(problem):
            problem = attempt(tidy(problem))
        if fingerprint(problem) == before:
            break
    return problem
