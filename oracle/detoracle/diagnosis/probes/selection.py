"""Questions about what is scored at all, asked with a plain scene and one more thing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from detoracle.departures.numbers import write_number
from detoracle.diagnosis.evidence import Observation
from detoracle.diagnosis.probes.question import Bench, Change, Question, combine
from detoracle.diagnosis.probes.scenes import BOX_SIDE, IMAGE_RANKS, assign_scores, build_scene
from detoracle.problem import find_number
from detoracle.reference.scene import Box, Detection, Object, Scene

HIGHEST_CAP = 320  # Higher ones cost too much to measure, and are left to the suite's large scenes.
BEST_SCORE = 0.925  # That of a probe's second hit. Below it, the hit keeps its rank.
MOST_SCORE_STEPS = 3  # A floor, and both sides of a dropped zero.
MOST_SIZE_STEPS = 5  # A least and a largest area, the two limits between sizes, and one to spare.
MOST_AREAS = 12  # That are tried as limits. Every pair of them costs runs of the oracle.
HUGE_AREA = 30_000  # Below it an area fits 16 bits, and a mask is small.


def list_round_numbers(exponents: range) -> set[float]:
    return {float(f"{digits}e{exponent - 1}") for exponent in exponents for digits in range(10, 100)}


SCORES = sorted(
    {-100.0, -10.0, -1.0, 0.0, *list_round_numbers(range(-12, 0)), *(k / 1000 for k in range(1000))}
)
AREAS = sorted(
    {
        0.25,
        *map(float, range(1, 10)),
        *(float(side**2) for side in range(1, 1025)),
        *list_round_numbers(range(1, 10)),
    }
)


def probe_scores(bench: Bench) -> Iterator[Change]:
    """The score of the last hit falls until it no longer counts."""
    plain = bench.evidence.layout.rank("TT", 2)

    def build(score: float) -> Scene:
        scene = replace(plain, detections=[plain.detections[0], replace(plain.detections[1], score=score)])
        return replace(scene, objects=[]) if not bench.task.has_objects else scene

    is_raw = "raw-scores" not in bench.evidence.run.evaluator.without
    scores = [score for score in SCORES if score < BEST_SCORE and (is_raw or score >= 0)]
    steps = bench.find_steps(scores, build, "a hit with the score {:g}")[:MOST_SCORE_STEPS]
    for score in (0.0, *((low + high) / 2 for low, high in steps)):
        bench.ask(build(score), f"a hit with the score {score:g}")
    return combine(
        score_floor=[write_number(high) for _, high in steps],
        score_above=[write_number(low) for low, _ in steps],
        scores=["zero-dropped"],
        most=1,
    )


def build_long_ranking(
    bench: Bench, count: int, image: int = 1, label: int = 1
) -> tuple[list[Object], list[Detection]]:
    """One image's objects and detections: misses on one spot, with a hit at regular ranks and at the last."""
    layout = bench.evidence.layout
    slots = [
        0 if (count - rank) % IMAGE_RANKS else (count - rank) // IMAGE_RANKS + 1
        for rank in range(1, count + 1)
    ]
    objects = [Object(image, label, layout.place(slot)) for slot in slots if slot]
    return objects, [Detection(image, label, layout.place(slot), 0) for slot in slots]


def probe_cap(bench: Bench) -> Iterator[Change]:
    uncapped = bench.variant.set({"max_dets": "none"})

    def build(count: int) -> Scene:
        objects, detections = build_long_ranking(bench, count)
        return build_scene(objects, assign_scores(detections))

    def is_uncapped(seen: Observation) -> bool:
        return bench.explains(uncapped, seen)

    steps = bench.find_steps(
        range(2, HIGHEST_CAP), build, "{} detections, the last a hit", is_uncapped, first_only=True
    )
    for _, count in () if bench.evidence.borrows_curve else steps:  # The plainest proof: one hit, too late.
        hit, miss = (Detection(1, 1, bench.evidence.layout.place(slot), 0) for slot in (0, 1))
        late = assign_scores([*[miss] * (count - 1), hit])
        bench.ask(build_scene([Object(1, 1, hit.box)], late), f"{count} detections, the last the only hit")
    return combine(max_dets=[*(str(low) for low, _ in steps), "none"])


def probe_cap_scope(bench: Bench) -> Iterator[Change]:
    """Just too many detections for one cap: listed worst first, in two classes, and in two images."""
    cap = bench.variant.protocol.max_dets or HIGHEST_CAP
    if cap < HIGHEST_CAP:
        objects, detections = build_long_ranking(bench, cap + 1)
        bench.ask(
            build_scene(objects, assign_scores(detections)[::-1]),
            "one detection too many, listed worst first",
        )
        for where, place in (("classes", {"label": 2}), ("images", {"image": 2})):
            first, second = (
                build_long_ranking(bench, cap // 2 + 1),
                build_long_ranking(bench, cap // 2 + 1, **place),
            )
            scene = build_scene(first[0] + second[0], assign_scores(first[1] + second[1]))
            bench.ask(scene, f"{cap // 2 + 1} detections in each of two {where}")
    return combine("cap_scope", "cap_order")


def probe_recall_caps(bench: Bench) -> Iterator[Change]:
    """With hits alone, a recall is its cap over the number of objects."""
    figures, layout = bench.variant.protocol.figures, bench.evidence.layout
    count = 24  # Above the caps in use for the first two recalls, which are 1, 10 and 20.
    names = [name for name, figure in figures.items() if figure.cap]
    if bench.name not in names:
        return iter(())
    seen = bench.ask(layout.lay_out([(1, 1, "T")] * count), f"{count} hits in one image")
    recalls = {name: seen and find_number(seen.actual.get(name)) for name in names}
    caps = [round(recall * count) if recall else figures[name].cap for name, recall in recalls.items()]
    return combine("recall_thresholds", recall_caps=[",".join(map(str, caps)), "10,100", "1,100", "100,300"])


def probe_sizes(bench: Bench) -> Iterator[Change]:
    """One exact hit, whose area grows."""

    def build(area: float, stretch: float = 1) -> Scene:
        side = area**0.5 if (area**0.5).is_integer() else 2.0 ** (int(area).bit_length() // 2)
        box = Box(0, 0, area / side * stretch, side / stretch)
        return build_scene([Object(1, 1, box)], [Detection(1, 1, box, 0.975)])

    def read_all(seen: Observation) -> list[object]:
        numbers = (find_number(seen.actual.get(name)) for name in bench.evidence.names)
        return [number and round(float(number), 2) for number in numbers]  # An epsilon makes no step.

    is_huge = "huge" not in bench.evidence.run.evaluator.without and bench.evidence.layout.side == BOX_SIDE
    caption = "an exact hit with the area {:g}"
    ladder = [area for area in AREAS if is_huge or area < HUGE_AREA]
    coarse = bench.find_steps(ladder, build, caption, read_all)[:MOST_SIZE_STEPS]
    # A limit where the rungs are a thousand apart is taken to be one of them.
    spans = [range(int(low), int(high) + 1) for low, high in coarse if 1 < high - low < 1000]
    fine = [
        step for span in spans for step in bench.find_steps([*map(float, span)], build, caption, read_all)
    ]
    for _, area in coarse[:1]:  # A limit on a side is not one on the area.
        for stretch, shape in ((4, "flat"), (1 / 4, "tall")):
            bench.ask(build(area, stretch), f"a {shape} hit with the area {area:g}")
    areas = [*map(write_number, sorted({area for step in (*coarse, *fine) for area in step}))][:MOST_AREAS]
    limits = [",".join(pair) for pair in combinations(areas, 2)]
    alone = combine(most=1, max_area=areas, min_detection_area=areas, min_area=areas)
    return iter([*combine("size_bounds"), *alone, *combine("size_bounds", size_limits=limits)])


SCORE_FLOOR = Question("selection", "which scores count", probe_scores, "score_floor")
CAP = Question("selection", "how many detections count", probe_cap, "max_dets")
CAP_SCOPE = Question("selection", "what its cap applies to", probe_cap_scope, "max_dets")
RECALL_CAPS = Question(
    "selection", "how many detections count for a recall", probe_recall_caps, "recall_caps", True
)
SIZES = Question("selection", "which sizes count", probe_sizes, "min_area", every_figure=True)
