"""Open-ended problems: any small scene, carried to extremes by several invariants at once."""

from random import Random

from detoracle.geometry import find_geometry
from detoracle.problem import Problem, TaskName, list_things
from detoracle.reference.evaluate import Protocol
from detoracle.reference.protocols import COCO
from detoracle.suite.invariants import INVARIANTS
from detoracle.suite.plan import builders
from detoracle.tasks import TASKS


def is_well_conditioned(problem: Problem) -> bool:
    """A box that is minute for its distance from the origin loses its size in any evaluator's doubles.

    An image's sides stay within what a 32-bit field holds.
    """
    if any((side or 0) > 2**29 for image in problem.scene.images.values() for side in image[:2]):
        return False
    spans = (span for t in list_things(problem.scene) for span in (t.box[0::2], t.box[1::2]))
    return all(not side or side * 2**26 >= abs(float(start)) for start, side in spans)


def vary_problem(problem: Problem, rng: Random) -> Problem:
    """About one invariant on average, and none for the lowest draws, to which Hypothesis shrinks."""
    for invariant in INVARIANTS.values():
        if rng.randrange(6) == 5:
            changed = invariant.change(problem, rng.choice(invariant.amounts), rng)
            problem = changed if is_well_conditioned(changed) else problem
    return problem


def draw_problem(task: TaskName, rng: Random, protocol: Protocol = COCO) -> Problem:
    scene = rng.choice(builders(protocol)[0])(rng)
    return TASKS[task].pose_scene(find_geometry(protocol).add_shapes(scene, protocol, rng), rng)
