"""An option that a built-in adapter cannot pass on, for which its library is not to be blamed."""

from dataclasses import replace

from detoracle.departures import SETTINGS
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import Evidence
from detoracle.diagnosis.measure import measure
from detoracle.errors import InputError
from detoracle.harness.evaluator import Evaluator
from detoracle.harness.trials import run_cases
from detoracle.suite.plan import draw_small_cases
from detoracle.tasks.options import OPTIONS

FEW_SCENES = 8


def list_unpassed(evaluator: Evaluator) -> list[str]:
    """The options that `--set` changes, and that do not reach the library. None leaves it its default."""
    claim, base = evaluator.variant, Variant(evaluator.variant.base)
    return [
        name
        for name, option in OPTIONS.items()
        if evaluator.task in SETTINGS[option.setting].tasks
        and option.read(claim) != option.read(base)
        and (name not in evaluator.names or option.read(claim) is None)
        and not (name == "iou_thresholds" and evaluator.takes_thresholds)
    ]


def require_options(evaluator: Evaluator) -> None:
    """Raise InputError if an adapter cannot pass an option, unless its library works that way already."""
    if not (evaluator.adapter and (names := list_unpassed(evaluator))):
        return
    claim = evaluator.variant
    usual = Variant.parse(str(claim.unset(*(OPTIONS[name].setting for name in names))))
    cases = draw_small_cases(evaluator.task, usual, FEW_SCENES, "options")
    run = run_cases(replace(evaluator, variant=usual), cases)
    found = measure(Evidence(run)).variant
    for name in names:
        setting, read = OPTIONS[name].setting, OPTIONS[name].read
        if read(found) != read(claim):
            raise InputError(
                f"The adapter {evaluator.adapter} cannot pass {name} to its library, which has "
                f"{setting}={found.value(setting)} in the task {evaluator.task}. "
                f"Leave out --set {setting}={claim.value(setting)}."
            )
