"""Mistakes in the glue, which are ruled out before any rule is blamed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from detoracle.departures.variant import COUNTS
from detoracle.geometry import find_geometry
from detoracle.harness.compare import is_close
from detoracle.harness.evaluator import Reply
from detoracle.harness.trials import Run, Trial
from detoracle.problem import find_number
from detoracle.suite.features import has_any
from detoracle.suite.plan import SMALL_SCENE
from detoracle.tasks import compute_answer
from detoracle.tasks.wiring import FEWEST_DECIMALS, Wiring, list_layout_options

PROBES = 40  # Inputs on which a wiring is tried. On fewer, two figures or layouts may coincide by chance.
FEW_BOXES = 12  # In such an input. Wrong wiring shows on any, so the cheap ones are used.
FEW_VALUES = 12  # So many figures may all be round by chance.
NEGLIGIBLE_MISFIT = 1 / 25  # For an input, on average. Wrong wiring loses most hits, which costs far more.
LAYOUT_GAIN = 3  # Other wiring must divide the misfit by this. A rule that differs too keeps some of it.
FIGURE_GAIN = 10  # Another figure must do more, since the figures are alike by nature.
SAYS = {
    "boxes": "It reads boxes in another layout.",
    "angle": "It reads angles in another unit, or in the other sense.",
    "first_label": "It counts labels from another number.",
    "figure": "Its one number is another figure.",
    "percent": "It returns percentages.",
    "decimals": "It rounds what it returns.",
}


def list_numbers(value: Any) -> Iterator[float]:
    if isinstance(value, dict):
        yield from (
            number for key, item in value.items() if key not in COUNTS for number in list_numbers(item)
        )
    elif isinstance(value, float):
        yield value


def find_output_wiring(run: Run) -> Wiring:
    """Percentages and rounding show in the numbers alone."""
    wiring = run.evaluator.wiring
    values = {number for trial in run.trials for number in list_numbers(trial.reply.answer)}
    # A fault can take a fraction a little past 1, and a percentage past 100.
    if not wiring.percent and sum(2 < value <= 101 for value in values) > len(values) / 2:
        wiring = replace(wiring, percent=True)
    written = [value * (100 if run.evaluator.wiring.percent else 1) for value in values]
    if wiring.decimals is None and run.evaluator.channel.decimals is None and len(values) > FEW_VALUES:
        # The slack lets a rounded number pass through float32, or through our mean over thresholds.
        scale = len(run.variant.protocol.iou_thresholds) if run.evaluator.takes_thresholds else 1
        whole = (
            n
            for n in range(0 if wiring.percent else FEWEST_DECIMALS, 6)  # Six are within the tolerance.
            if all(abs(v * scale - round(v * scale, n)) <= 1e-7 * abs(v * scale) for v in written)
        )
        wiring = replace(wiring, decimals=next(whole, None))
    return wiring


def measure_distance(expected: Any, actual: Any) -> float:
    """From 0 to 1, so that a wiring can be judged even if some rule differs too."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return max((measure_distance(value, actual.get(key)) for key, value in expected.items()), default=0)
    if isinstance(expected, list | dict) or expected is None or actual is None:
        return float(not is_close(expected, actual, 0.01))  # An epsilon or rounding is no misfit.
    return min(1, abs(float(expected) - actual))


def measure_misfit(run: Run, wiring: Wiring, probes: Sequence[Trial], enough: float) -> float:
    """The sum of the distances from the right answers under this wiring. It stops at `enough`."""
    evaluator, total = replace(run.evaluator, wiring=wiring), 0.0
    for trial in probes:
        if wiring == run.evaluator.wiring:
            reply = trial.reply
        else:
            reply = evaluator.ask(problem) if (problem := evaluator.view(trial.case.problem)) else Reply({})
        total += measure_distance(trial.expected, reply.answer) if reply.answer else 1
        if total >= enough:
            break
    return total


def find_input_wiring(run: Run, wiring: Wiring) -> Wiring:
    """Another layout or first label is the cause if it takes away most of the error."""
    small = [trial for trial in run.trials if trial.case.generated and trial.problem.size() <= FEW_BOXES]
    if (geometry := find_geometry(run.variant.protocol)).replaces_box:
        # Rectangles suit every layout. The other sense of an angle spoils few inputs, so those go first.
        small = sorted(
            (t for t in small if not has_any(t.problem, ["quadrilaterals"])), key=lambda t: not t.failed
        )
    probes = [t for t in small or run.trials if not (t.reply.failure and t.reply.failure.fatal)][:PROBES]
    lowest, tried = measure_misfit(run, wiring, probes, len(probes)), {wiring}
    labels: list[dict[str, Any]] = [{"first_label": 1}, {"first_label": 0}]
    for changes in (labels, list_layout_options(geometry), labels):
        for change in changes if lowest > NEGLIGIBLE_MISFIT * len(probes) else []:
            if (other := replace(wiring, **change)) not in tried:
                tried.add(other)
                if (
                    misfit := measure_misfit(run, other, probes, lowest / LAYOUT_GAIN)
                ) < lowest / LAYOUT_GAIN:
                    wiring, lowest = other, misfit
    return wiring


def find_lone_figure(run: Run, wiring: Wiring) -> Wiring:
    """Which of the protocol's figures a lone number follows most closely."""
    small = [trial for trial in run.trials if trial.reply.answer and trial.problem.size() <= SMALL_SCENE]
    if not run.evaluator.record.is_data_set or run.judge.names != (wiring.figure,) or len(small) < PROBES:
        return wiring
    scale = 100 if wiring.percent != run.evaluator.wiring.percent else 1
    errors = dict.fromkeys([wiring.figure, *run.variant.protocol.figures], 0.0)
    for trial in sorted(small, key=lambda trial: not trial.case.generated)[: 2 * PROBES]:
        actual = find_number(trial.reply.answer.get(wiring.figure))
        for name, value in compute_answer(trial.problem, run.variant, run.variant.protocol.figures).items():
            errors[name] += measure_distance(value, actual and actual / scale)
    closest = min(errors, key=errors.__getitem__)
    return (
        replace(wiring, figure=closest) if errors[closest] < errors[wiring.figure] / FIGURE_GAIN else wiring
    )


def find_wiring(run: Run) -> Wiring:
    return find_lone_figure(run, find_input_wiring(run, find_output_wiring(run)))


def is_closer(run: Run, before: Run) -> bool:
    """Whether other wiring is better on the whole suite: no more cases fail, and they fail by no more."""

    def measure_failures(trials: Sequence[Trial]) -> tuple[float, float]:
        distances = [measure_distance(t.expected, t.reply.answer) for t in trials if t.failed]
        return len(distances) / len(trials), sum(distances) / len(trials)

    (share, distance), (share_before, distance_before) = map(measure_failures, (run.trials, before.trials))
    return share <= share_before and distance <= distance_before


def write_advice(given: Wiring, better: Wiring) -> dict[str, str]:
    """Each option to add, with what it is for."""
    changed = [name for name in SAYS if getattr(given, name) != getattr(better, name)]
    return {write_option(name, getattr(better, name)): SAYS[name] for name in changed}


def write_option(name: str, value: object) -> str:
    return f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
