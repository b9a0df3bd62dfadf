"""Cases against plain bugs, which no setting describes: extreme values and large counts."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any

from detoracle.formats.cases import Case
from detoracle.packs.request import PackRequest
from detoracle.problem import Problem, make_scene
from detoracle.reference.boxes import Box
from detoracle.reference.scene import Detection, Object, Scene
from detoracle.suite.drawing import draw_problem
from detoracle.suite.invariants import INVARIANTS
from detoracle.suite.scenes.maps import LARGE_MAPS
from detoracle.tasks import TASKS, list_decisions

DRAWS = 300


def at(column: int, row: int) -> Box:
    """Evenly spaced boxes, which a case file writes as one row with `repeat`."""
    return Box(20.0 * column, 20.0 * row, 10.0, 10.0)


def falling(rows: list[tuple[Any, Any, Box]]) -> list[Detection]:
    step = 2.0 ** -len(rows).bit_length()
    return [Detection(*row, 1 - step * rank) for rank, row in enumerate(rows, 1)]


def many(count: int, of_images: bool) -> Scene:
    """Two hits in each image or class, a miss on an object 256 places back, and unfound ones in the last."""

    def row(k: int, box: Box) -> tuple[int, int, Box]:
        return (k + 1, 1, box) if of_images else (1, k + 1, box)

    first, second = ([row(k, at(k, line)) for k in range(count)] for line in (0, 1))
    misses = [row(k, at(k - 256, 1)) for k in range(256, count)]
    unfound = [row(count - 1, at(k, 2)) for k in range(40)]
    return make_scene([Object(*each) for each in first + second + unfound], falling(first + misses + second))


def crowded(count: int) -> Scene:
    """An image full of objects, found from the last on. Another lists its best and its worst hit last."""
    objects = [*(Object(1, 1, at(k, 0)) for k in range(count)), *(Object(2, 1, at(k, 1)) for k in range(40))]
    found = [(o.image, 1, o.box) for o in reversed(objects[-350:])]
    ranked = falling([*found[:20], *found[40:], found[-1], *[(2, 1, at(0, 2))] * count, *found[20:40]])
    return make_scene(objects, ranked[20:] + ranked[:20])


def late_hits(images: int) -> Scene:
    """A hundred misses an image before the only hits."""
    found = [(images + 1, 1, at(k, 0)) for k in range(90)]
    misses = [(1 + k // 100, 1, at(0, 1)) for k in range(100 * images)]
    return make_scene([Object(*row) for row in found], falling(misses + found))


def large(request: PackRequest) -> Iterator[Case]:
    """Counts past the limits that hide in code. The other tasks have one image and class."""
    if request.variant.protocol.geometry == "maps":
        for name, draw in LARGE_MAPS.items():
            yield Case(
                name, Problem(request.task, draw(request.random(name))), "Large counts are kept in full"
            )
        return
    scenes: dict[str, tuple[str, Callable[[], Scene]]] = {
        "many-boxes": ("An image may hold 1,100 objects, or as many detections", lambda: crowded(1100)),
        "many-images": ("All of 1,100 images and 2,200 hits count", lambda: many(1100, of_images=True)),
        "many-classes": ("All of 300 classes count", lambda: many(300, of_images=False)),
        "long-ranking": ("A hit counts after 10,100 misses", lambda: late_hits(101)),
    }
    for name, (title, build) in scenes.items():
        if request.task == "evaluate":
            yield Case(name, Problem(request.task, build()), title)
        elif name == "many-boxes":
            yield Case(
                name,
                TASKS[request.task].pose_scene(build(), request.random(name)),
                "Long inputs count in full",
            )


def is_telling(problem: Problem, request: PackRequest) -> bool:
    """Small, and with enough in it that to lose or confuse anything changes the answer."""
    scene = problem.scene
    if problem.task != "evaluate" or request.variant.protocol.geometry == "maps":
        return 4 <= problem.size() <= 14
    if not (problem.size() <= 14 and len(scene.images) > 1 and len(scene.classes) > 1):
        return False
    found = list_decisions(problem, request.variant)
    hits = [decision.detection for decision in found if decision.outcome == "TP"]
    spread = len({d.image for d in hits}) > 1 and len({d.label for d in hits}) > 1
    return spread and any(decision.outcome == "FP" for decision in found)


def extremes(request: PackRequest) -> Iterator[Case]:
    """Each invariant at each of its amounts, on a scene of its own."""
    amounts = zip_longest(*([(name, each) for each in INVARIANTS[name].amounts] for name in INVARIANTS))
    for name, amount in (pair for pairs in amounts for pair in pairs if pair):
        invariant, rng = INVARIANTS[name], request.random(f"{name} {amount}")
        for _ in range(DRAWS):
            problem = draw_problem(request.task, rng, request.variant.protocol)
            if is_telling(problem, request):
                changed = invariant.change(problem, amount, rng)
                if changed is problem:  # It is about state, which a file cannot show.
                    break
                if held := request.admitted(changed):
                    by = "" if amount is None else f", with the amount {amount},"
                    yield Case(f"{name}/extreme", held, f"{invariant.says}{by} changes no rule")
                    break
