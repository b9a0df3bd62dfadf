"""Open-ended problems: any small scene, carried to extremes by several invariants at once."""

from random import Random

from detoracle.departures.setting import Oracle
from detoracle.problem import Problem, Skipped, TaskName, list_things
from detoracle.reference.evaluate import Protocol
from detoracle.reference.protocols import COCO
from detoracle.suite.invariants import INVARIANTS
from detoracle.suite.plan import build_problem, fit_and_crop, list_large_recipes, list_small_builders
from detoracle.suite.scenes.large import Recipe


def is_well_conditioned(problem: Problem) -> bool:
    """Whether every box keeps its size in doubles, however far out it lies, and image sides fit 32 bits."""
    if any((side or 0) > 2**29 for image in problem.scene.images.values() for side in image[:2]):
        return False
    spans = (span for t in list_things(problem.scene) for span in (t.box[0::2], t.box[1::2]))
    return all(not side or side * 2**26 >= abs(float(start)) for start, side in spans)


def vary_problem(problem: Problem, rng: Random) -> Problem:
    """The problem under about one invariant. The lowest draws, to which Hypothesis shrinks, apply none."""
    for invariant in INVARIANTS.values():
        if rng.randrange(6) == 5:
            changed = invariant.change(problem, rng.choice(invariant.amounts), rng)
            problem = changed if is_well_conditioned(changed) else problem
    return problem


def draw_problem(task: TaskName, rng: Random, protocol: Protocol = COCO) -> Problem:
    return build_problem(task, Recipe(rng.choice(list_small_builders(protocol))), rng, protocol)


def draw_large_problem(task: TaskName, rng: Random, protocol: Oracle) -> Problem | Skipped:
    """One of a check's large scenes, drawn anew."""
    recipe = rng.choice([*list_large_recipes(protocol).values()])
    return fit_and_crop(build_problem(task, recipe, rng, protocol), protocol)
