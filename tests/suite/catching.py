"""Running only as much of the suite as a test needs."""

from contextlib import suppress
from functools import cache

import detoracle
from detoracle.api import Report
from detoracle.checking.check import Scope, check
from detoracle.departures.variant import Variant
from detoracle.harness.targets import Target, connect_target
from detoracle.harness.trials import run_cases
from detoracle.tasks.wiring import Wiring

SMALL = 60  # Boxes, images and classes together.
PARTS = 24  # Of the small cases. Most faults show in the first.


@cache
def list_cases(protocol="coco", task="evaluate"):
    """All that a whole check has."""
    return Scope(Variant(protocol)).cases_for(task)


def check_cases(function, cases, protocol="coco", **scope):
    """The report of a check that has only these cases."""
    return Report(check(Target(function), Scope(Variant(protocol), cases=cases, **scope)))


def measure_size(case):
    scene = case.problem.scene
    return case.problem.size() + len(scene.images) + len(scene.classes)


def is_caught(function, protocol="coco", task="evaluate", strict=False, raises=None, cases=None, **wiring):
    """Whether a check sees a wrong answer, or else the error that the fault `raises`: no other counts.

    What fails a part of the cases fails them all, so cheap parts are tried before the whole.
    """

    def shows_fault(part):
        trials = run_cases(evaluator, part, strict).trials
        if raises:
            return any(t.status == "crashed" and str(t.reply.failure).startswith(raises) for t in trials)
        return any(trial.status == "wrong" for trial in trials)

    cases = list_cases(protocol, task) if cases is None else cases
    small = [case for case in cases if measure_size(case) <= SMALL]
    large = sorted((case for case in cases if measure_size(case) > SMALL), key=measure_size)
    with connect_target(Target(function, task, Wiring(**wiring)), Variant(protocol)) as (evaluator,):
        for part in [*(small[start::PARTS] for start in range(PARTS)), *([case] for case in large)]:
            with suppress(detoracle.InputError):  # A part may leave nothing to compare.
                if shows_fault(part):
                    return True
        return shows_fault(cases)
