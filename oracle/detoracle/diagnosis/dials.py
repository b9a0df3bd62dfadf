"""Measuring an evaluator's numbers: turn one quantity of a tiny scene, and see where the answer steps.

A dial only proposes values. The fit decides, on these answers and all the others.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations
from math import gcd
from typing import Any

from detoracle.departures.neighbours import changed
from detoracle.departures.numbers import write_list, write_number
from detoracle.departures.variant import Variant
from detoracle.diagnosis.fit import Fit, Observation
from detoracle.harness.evaluator import Evaluator
from detoracle.problem import Answer, Problem, make_scene, place_box
from detoracle.reference.boxes import Box
from detoracle.reference.curves import Grid
from detoracle.reference.scene import Detection, Object

Proposals = dict[str, list[str]]
MOST_QUESTIONS = 130


def round_numbers(exponents: range) -> set[float]:
    return {float(f"{digits}e{exponent - 1}") for exponent in exponents for digits in range(10, 100)}


SCORES = sorted({-100.0, -10.0, -1.0, 0.0, *round_numbers(range(-12, 0)), *(k / 1000 for k in range(1000))})
AREAS = sorted(
    {
        *(float(side**2) for side in range(1, 1025)),
        *round_numbers(range(1, 12)),
        *map(float, range(1, 10)),
        0.25,
    }
)


class Dials:
    def __init__(self, evaluator: Evaluator, fit: Fit) -> None:
        self.evaluator, self.fit = evaluator, fit

    def ask(self, objects: list[Object], detections: list[Detection]) -> Observation | None:
        task = self.evaluator.task
        problem = self.evaluator.admit(
            Problem(task, make_scene([] if task == "nms" else objects, detections))
        )
        reply = problem and self.evaluator.ask(problem)
        return Observation(problem, reply.answer) if problem and reply and not reply.failure else None

    def pair(self, obj: Box, found: Box) -> Observation | None:
        return self.ask([Object(1, 1, obj)], [Detection(1, 1, found, 0.99)])

    def steps(
        self,
        ladder: Sequence[Any],
        ask: Callable[[Any], Observation | None],
        response: Callable[[Answer], Any] = repr,
    ) -> list[tuple[Any, Any]]:
        """The neighbouring rungs between which the response changes. Their answers become observations."""
        answers: dict[int, Observation | None] = {}

        def at(rung: int) -> Any:
            if rung not in answers:
                answers[rung] = ask(ladder[rung])
            return (seen := answers[rung]) and response(seen.actual)

        def between(low: int, high: int) -> list[tuple[int, int]]:
            if len(answers) > MOST_QUESTIONS or at(low) == at(high):
                return []
            middle = (low + high) // 2
            return [(low, high)] if middle == low else between(low, middle) + between(middle, high)

        found = [step for step in between(0, len(ladder) - 1) if all(answers[rung] for rung in step)]
        self.keep(*(answers[rung] for step in found for rung in step))
        return [(ladder[low], ladder[high]) for low, high in found]

    def keep(self, *observations: Observation | None) -> None:
        self.fit.observations += [seen for seen in dict.fromkeys(observations) if seen]

    def score_floor(self) -> Proposals:
        def ask(score: float) -> Observation | None:
            objects = [Object(1, 1, place_box(0)), Object(1, 1, place_box(1))]
            return self.ask(
                objects, [Detection(1, 1, place_box(0), 1.0), Detection(1, 1, place_box(1), score)]
            )

        ladder = SCORES[bisect_left(SCORES, 0) :] if "raw-scores" in self.evaluator.without else SCORES
        found = self.steps(ladder, ask)
        self.keep(*(ask((low + high) / 2) for low, high in found))
        return {
            "score_floor": [write_number(high) for _, high in found],
            "score_above": [write_number(low) for low, _ in found],
        }

    def caps(self) -> Proposals:
        def ask(rank: int) -> Observation | None:
            detections = [Detection(1, 1, place_box(k), 1 - (k + 1) / 2**14) for k in range(rank)]
            return self.ask([Object(1, 1, place_box(rank - 1))], detections)

        def any_credit(answer: Answer) -> list[bool]:
            return [bool(value) for value in answer.values() if not isinstance(value, dict)]

        caps = [str(low) for low, _ in self.steps(range(1, 1202), ask, any_credit)]
        return {"max_dets": caps, "recall_caps": [",".join(pair) for pair in combinations(caps[:4], 2)]}

    def thresholds(self) -> Proposals:
        # Each rung's IoU lies midway between two thousandths, with or without a pixel added.
        found = self.steps(
            range(1000), lambda k: self.pair(Box(0, 0, 20_000, 10), Box(0, 0, 20 * k + 10, 10))
        )
        thresholds = [Fraction(high, 1000) for _, high in found]
        return {"iou_thresholds": [write_list(thresholds)] if thresholds else []}

    def sizes(self) -> Proposals:
        def ask(area: float) -> Observation | None:
            side = 2.0 ** (int(area).bit_length() // 2)
            whole = Box(0, 0, area / side, side) if (area / side).is_integer() else Box(0, 0, area, 1)
            square = Box(0, 0, area**0.5, area**0.5)
            return self.pair(*[square if (area**0.5).is_integer() else whole] * 2)

        ladder = AREAS[: bisect_left(AREAS, 30_000)] if "huge" in self.evaluator.without else AREAS
        coarse = self.steps(ladder, ask)[:5]
        fine = [
            step for a, b in coarse if 1 < b - a < 1000 for step in self.steps(range(int(a), int(b) + 1), ask)
        ]
        areas = [write_number(area) for area in sorted({area for step in (*coarse, *fine) for area in step})][
            :12
        ]
        limits = [",".join(pair) for pair in combinations(areas, 2)]
        return {"size_limits": limits, **dict.fromkeys(("max_area", "min_area", "min_detection_area"), areas)}

    def strict_thresholds(self, variant: Variant) -> Proposals:
        strict, pixel = [], variant.protocol.pixel_offset
        for threshold in variant.protocol.iou_thresholds[:20]:
            whole, part = threshold.denominator * 100, threshold.numerator * 100
            on, past = (
                self.pair(Box(0, 0, whole - pixel, 8), Box(0, 0, part + k - pixel, 8)) for k in (0, 1)
            )
            self.keep(on, past)
            if on and past and repr(on.actual) != repr(past.actual):
                strict.append(threshold)
        return {"iou_compare": [write_list(strict)] if strict else []}

    def strict_points(self, variant: Variant) -> Proposals:
        plain = variant.unset("envelope", "curve_end", "tied_ranks").protocol.integration
        lenient = changed(variant, {"strict_recall_points": "none"})
        if not (isinstance(plain, Grid) and lenient) or plain.steps > 100:
            return {}
        strict = []
        for k in range(1, plain.steps + 1):
            count, hits = (value // gcd(k, plain.steps) for value in (plain.steps, k))
            objects = [Object(1 + n % (count // 8 + 1), 1, place_box(n)) for n in range(count)]
            found = [Detection(o.image, 1, o.box, 1 - n / 512) for n, o in enumerate(objects[:hits], 1)]
            if (seen := self.ask(objects, found)) and self.fit.wrong(lenient, seen):
                strict.append(Fraction(k, plain.steps))
                self.keep(seen)
        return {"strict_recall_points": [write_list(strict)] if strict else []}

    def first(self) -> None:
        """The dials that need no guess at the rules."""
        if self.evaluator.task in ("evaluate", "nms"):
            self.fit.propose(self.score_floor())
        if self.evaluator.task == "evaluate":
            self.fit.propose(self.caps() | self.sizes())
            if not self.evaluator.takes_thresholds:
                self.fit.propose(self.thresholds())
        if self.evaluator.task in ("evaluate", "matching", "iou"):  # Tiny boxes show an epsilon.
            self.keep(*(self.pair(*[Box(0, 0, 2.0**-k, 2.0**-k)] * 2) for k in range(1, 30)))

    def second(self, variant: Variant) -> None:
        """Which thresholds and recall points float rounding has made strict."""
        if self.evaluator.task == "evaluate":
            self.fit.propose(self.strict_thresholds(variant))
        curves = [seen for seen in self.fit.unexplained(variant) if len(seen.problem.scene.objects) >= 5]
        if self.evaluator.task in ("evaluate", "ap") and (
            curves or "strict_recall_points" in dict(variant.settings)
        ):
            self.fit.propose(self.strict_points(variant))
