"""Questions about the matching, asked with contested boxes whose overlaps are far from every threshold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations, permutations
from random import Random

from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import Observation
from detoracle.diagnosis.probes.question import Bench, Change, Question, combine, list_values
from detoracle.diagnosis.probes.scenes import Layout, assign_scores, build_scene
from detoracle.reference.scene import Detection, Object, Scene
from detoracle.suite.features import has_ties

SLOT = 3  # After the three boxes that surround a contest.
CLEARANCE = 0.012  # From a threshold or a rival: more than two added pixels, or a rounded IoU, can move it.
SCENES = 24  # In as many random contests, nearly any two ways to match part at least once.
MOST_DRAWS = 400  # For one contest. Most draws have an overlap too near a threshold or a rival.


@lru_cache(maxsize=2)  # With and without a crowd, for the findings so far.
def measure_shifts(variant: Variant, crowd: bool) -> dict[int, float]:
    """For each shift of a detection that leaves its overlap clear of every threshold, that overlap."""
    oracle, layout = variant.protocol, Layout.for_variant(variant)
    obj = Object(1, 1, layout.place(SLOT), crowd=crowd)
    found = {Detection(1, 1, layout.place(SLOT, d), 1): d for d in range(-layout.side, layout.side + 1)}
    rows = oracle.measure_overlaps(list(found), [obj])
    overlaps = {shift: float(rows.get(detection, {}).get(obj, 0)) for detection, shift in found.items()}
    return {
        d: v for d, v in overlaps.items() if all(abs(v - float(t)) > CLEARANCE for t in oracle.iou_thresholds)
    }


def build_contest(
    bench: Bench, objects: Sequence[int], detections: Sequence[int], flag: str = "", flagged: int = 0
) -> Scene:
    """Squares at these shifts, the detections best first. One object may have a flag."""
    layout = bench.evidence.layout
    truth = [Object(1, 1, layout.place(SLOT, shift)) for shift in objects]
    if flag:
        setattr(truth[flagged], flag, True)
    return layout.surround(truth, [Detection(1, 1, layout.place(SLOT, shift), 0) for shift in detections])


def draw_contests(bench: Bench, objects: Sequence[int], count: int, flag: str = "") -> Iterator[Scene]:
    """Random contests for one of these numbers of objects, in which no two overlaps that matter are alike."""
    lowest, rng = bench.threshold, Random(f"{objects} {flag}")
    plain, on_flag = (measure_shifts(bench.variant, crowd) for crowd in (False, flag == "crowd"))
    # Shifts go a third past the farthest hit, so that some detections miss. Under five leave no choice.
    reach = max((shift for shift, overlap in plain.items() if overlap > lowest), default=0) * 4 // 3
    for _ in range(MOST_DRAWS * count if reach > 4 else 0):
        truth = rng.sample(range(reach + 1), rng.choice(objects))
        flagged = rng.randrange(len(truth))
        tables = [on_flag if flag and k == flagged else plain for k in range(len(truth))]
        clear = [
            x
            for x in range(reach + 1)
            if all(x - at in table for at, table in zip(truth, tables, strict=True))
        ]
        found = rng.sample(clear, min(len(clear), rng.choice([2, 2, 3])))
        overlaps = [
            v for x in found for at, table in zip(truth, tables, strict=True) if (v := table[x - at]) > lowest
        ]
        if len(overlaps) > len(found) * (len(truth) > 1) and all(
            abs(a - b) > CLEARANCE for a, b in combinations(overlaps, 2)
        ):
            yield build_contest(bench, truth, found, flag, flagged)
            if not (count := count - 1):
                return


def probe_duplicates(bench: Bench) -> Iterator[Change]:
    for count in (2, 3):
        bench.ask(build_contest(bench, [0], [0] * count), f"{count} detections that equal one object")
    return combine("duplicates")


def probe_order(bench: Bench) -> Iterator[Change]:
    for scene in draw_contests(bench, [1], SCENES // 3):
        bench.ask(scene)
    return combine("match_order", "rematch")


def probe_choice(bench: Bench) -> Iterator[Change]:
    for scene in draw_contests(bench, [2, 2, 3], SCENES):
        bench.ask(scene)
    second_choice = ["free", "all"]  # It goes first, as the commonest of the changes that act alike here.
    others = combine("match_order", "object_choice", "rematch", candidates=second_choice)
    return iter([*combine(candidates=second_choice), *others])


def probe_listing(bench: Bench) -> Iterator[Change]:
    for scene in (build_contest(bench, [0], [0, 0]), *draw_contests(bench, [1, 2], SCENES // 4)):
        bench.ask(replace(scene, detections=scene.detections[::-1]), "detections that are listed worst first")
    return combine("match_order")


def probe_flag(flag: str, bench: Bench) -> Iterator[Change]:
    for count in range(3):
        bench.ask(build_contest(bench, [0], [0] * count, flag), f"{count} detections on a {flag} object")
    return combine(flag, "flag_reusable")


def probe_crowd_overlap(bench: Bench) -> Iterator[Change]:
    """A small detection in a crowd, a large one around it, and one that lies partly on it."""
    layout = bench.evidence.layout
    crowd, side = layout.place(SLOT), layout.side
    shifts = [d for d in measure_shifts(bench.variant, True) if d > 0][:: max(1, side // 16)]
    sized = [crowd._replace(width=side // 4), crowd._replace(width=side * 9 // 4)]
    for box in (*sized, *(layout.place(SLOT, shift) for shift in shifts)):
        bench.ask(layout.surround([Object(1, 1, crowd, crowd=True)], [Detection(1, 1, box, 0)]))
    return combine("crowd_overlap", "mask_crowd_overlap", "crowd_threshold", most=2)


def probe_priority(flag: str, bench: Bench) -> Iterator[Change]:
    for scene in draw_contests(bench, [2], SCENES // 2, flag):
        bench.ask(scene)
    return combine("flag_priority", "candidates")


def probe_tied_overlaps(bench: Bench) -> Iterator[Change]:
    """The first detection lies midway between two objects, and the second reaches only one of them."""
    overlaps, lowest = measure_shifts(bench.variant, False), bench.threshold
    tied = [(a, b) for a, b in combinations(overlaps, 2) if overlaps[a] == overlaps[b] > lowest]
    # The objects lie at 0 and at b - a, so a detection at b has these two shifts from them.
    for a, b in [(a, b) for a, b in tied if 0 in overlaps and overlaps.get(a - b, 1) < lowest][:1]:
        for objects in permutations([0, b - a]):
            for flag, flagged in (("", 0), ("difficult", 0), ("difficult", 1)):
                bench.ask(
                    build_contest(bench, objects, [b, 0], flag, flagged),
                    "a detection midway between two objects",
                )
    return combine("iou_tie")


def probe_close_scores(bench: Bench) -> Iterator[Change]:
    """A hit that scores a little more than a miss. If they come to tie, the miss wins one way round."""

    def ask_both_ways(gap: float, near: float) -> list[Observation]:
        answers = []
        for hit, miss in ((1, 2), (2, 1)):
            scene = bench.evidence.layout.lay_out([(1, 1, "T"), (2, 1, "T"), (hit, 1, "T"), (miss, 1, "F")])
            scores = (0.975, 0.925, near + gap, near + gap / 3)
            found = [replace(d, score=score) for d, score in zip(scene.detections, scores, strict=True)]
            problem = bench.pose(replace(scene, detections=sorted(found, key=lambda d: d.image)))
            answers.append(bench.evidence.ask(problem, f"a hit {gap * 2 / 3:.1g} above a miss"))
        return [seen for seen in answers if seen and not has_ties(seen.problem.scene)]

    for near in (0.7, 0.07):  # A narrow float is finer near 0, and a number of decimals is not.
        for decimals in range(10, 0, -1):
            bench.observations += (answers := ask_both_ways(3 / 10 ** (decimals + 1), near))
            if answers and all(bench.explains(bench.variant, seen) for seen in answers):
                break
    return iter([*combine("scores", "curve_points", most=1), *combine("scores", score_tie=["reversed"])])


def probe_tied_scores(bench: Bench) -> Iterator[Change]:
    """A few ties of every kind; then one hit among many, which a sort may leave alone or move anywhere."""
    layout = bench.evidence.layout

    def ask(scene: Scene, caption: str) -> None:
        first, *tied, last = assign_scores(scene.detections)
        detections = [first, *(replace(d, score=tied[0].score) for d in tied), last]
        bench.ask(replace(scene, detections=detections), caption)

    for images in ((1, 1, 1), (1, 2, 2), (2, 2, 1)) if bench.task.is_data_set else ():
        for marks in ("TFF", "FTF", "FFT", "TFT"):
            cells = [(image, 1, mark) for image, mark in zip(images, marks, strict=True)]
            ends = [(1, 1, "T"), (max(images), 1, "T")]
            ask(layout.lay_out([ends[0], *cells, ends[1]]), f"tied scores {marks}, in the images {images}")
    for marks in ("TFFT", "FTTF", "TFTFFT") if bench.task.is_data_set else ():
        # A vectorised sort keeps equal scores in order, but not pairs of them that come worst first.
        scene = layout.lay_out([(1 + k // 2, 1, mark) for k, mark in enumerate(marks)])
        paired = [replace(d, score=0.65 + k // 2 / 10) for k, d in enumerate(scene.detections)]
        bench.ask(
            replace(scene, detections=paired), f"tied pairs {marks}, in one image each, the worst first"
        )
    shifts = [d for d, overlap in measure_shifts(bench.variant, False).items() if overlap > bench.threshold]
    for found in permutations([0, max(shifts, default=0)]):
        contest = build_contest(bench, [0], found)
        ask(replace(contest, detections=contest.detections[:-1]), "two tied detections of one object")
    # numpy's sort is stable up to 16 items, so 17 ties are the fewest that it moves.
    for count, hit in (
        ((17, 1), (17, 9), (17, 14), (45, 3), (45, 22), (45, 40)) if bench.task.is_data_set else ()
    ):
        objects = [Object(1, 1, layout.place(k)) for k in range(3)]
        slots = [0, *(1 if k == hit else 3 for k in range(count)), 2]
        ask(
            build_scene(objects, [Detection(1, 1, layout.place(k), 0) for k in slots]),
            f"hit {hit + 1} of {count} tied detections",
        )
    fixed = [value for value in list_values("score_tie") if value != "any"]
    changes = [
        *combine("tied_ranks", curve_points=["scores"], match_order=["ties-reversed"], score_tie=fixed)
    ]
    if not bench.evidence.borrows_scores:  # An unknown curve that reads the scores may be what moves ties.
        changes += [{"score_tie": "any"}, {"score_tie": "any", "curve_points": "scores"}]
    return iter(changes)


DUPLICATES = Question("matching", "what it makes of a duplicate", probe_duplicates, "duplicates")
ORDER = Question("matching", "which of several detections takes an object", probe_order, "match_order")
CHOICE = Question("matching", "which of several objects a detection takes", probe_choice, "object_choice")
LISTING = Question(
    "matching", "what it does with detections that are not listed best first", probe_listing, "match_order"
)
FLAGS = [
    Question("matching", "what it makes of a crowd", partial(probe_flag, "crowd"), "crowd"),
    Question(
        "matching", "what it makes of a difficult object", partial(probe_flag, "difficult"), "difficult"
    ),
    Question("matching", "how it measures the overlap with a crowd", probe_crowd_overlap, "crowd"),
    Question(
        "matching", "how it chooses between a crowd and an object", partial(probe_priority, "crowd"), "crowd"
    ),
    Question(
        "matching",
        "how it chooses between a difficult object and another",
        partial(probe_priority, "difficult"),
        "difficult",
    ),
]
TIED_OVERLAPS = Question("matching", "what it does with tied overlaps", probe_tied_overlaps, "iou_tie")
CLOSE_SCORES = Question("matching", "how finely it compares scores", probe_close_scores, "mean")
TIED_SCORES = Question("matching", "what it does with tied scores", probe_tied_scores, "score_tie")
