"""Trying edits in memory: which of them move a difference and nothing else, and which mend it."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from detoracle.diagnosis.diagnose import Diagnosis
from detoracle.diagnosis.evidence import SMALL, Evidence, Observation
from detoracle.diagnosis.location import Fix
from detoracle.harness.compare import is_close
from detoracle.harness.evaluator import Reply
from detoracle.locating.edits import Edit
from detoracle.locating.suspects import Input, Suspect
from detoracle.locating.tracing import Place, Step, Traced, list_places, trace_problem
from detoracle.problem import Answer

OVERHEAD = 20  # What any call costs, in boxes.
CONTROLS = 10  # An edit is tried on so many.
MOVED = 0.35  # What it is worth to move a proof's figure, beside mending it.
SPOILT = 0.3  # What is left of an edit's worth for each control that it moves.


class EditRunner:
    """Runs edits on the target. It keeps each trace and altered answer, since the differences share them."""

    def __init__(self, evidence: Evidence, diagnosis: Diagnosis, inputs: Sequence[Input]) -> None:
        """All is traced first: once an edit has run, the process is confined, and its state may be spoilt."""
        self.evidence, self.variant = evidence, diagnosis.variant
        self.evaluators = {use.name: use.run.evaluator for use in diagnosis.uses}
        self.evaluators[""] = evidence.run.evaluator
        self.replies: dict[tuple[str, Input], Reply] = {}
        self.answers: dict[Input, Answer] = {}
        self.steps: dict[Input, set[Step]] = {}
        self.places: dict[Input, set[Place]] = {}
        self.work, self.slowest = 0, 0.0
        self.order = evidence.list_usable()  # What refutes one fix is likely to refute the next.
        for given in dict.fromkeys(inputs):
            started = monotonic()
            reply, self.steps[given] = trace_problem(self.evaluators[given.use], given.problem)
            self.answers[given], self.places[given] = reply.answer, list_places(self.steps[given])
            self.slowest = max(self.slowest, monotonic() - started)

    def ask_altered(self, edit: Edit, given: Input) -> Reply:
        evaluator, problem = self.evaluators[given.use], given.problem
        if (key := (repr(edit.definition), given)) not in self.replies:
            # An edit may loop for ever. 0 leaves a large input to the usual timeout.
            seconds = 0.5 + 3 * self.slowest if given in self.answers or problem.size() <= SMALL else 0
            keys = {"edit": edit.definition, "scratch": str(evaluator.scratch), "seconds": seconds}
            self.replies[key] = replace(evaluator, channel=Traced(evaluator.channel, keys)).ask(problem)
            calls = len(evaluator.variant.protocol.iou_thresholds[:3]) if evaluator.takes_thresholds else 1
            self.work += calls * (problem.size() + OVERHEAD)
        return self.replies[key]

    def is_same(self, a: Answer, b: Answer) -> bool:
        """Whether the figures that `a` names agree."""
        return is_close(a, {name: b.get(name) for name in a}, self.evidence.run.judge.tolerance)

    def rate_edit(self, suspect: Suspect, edit: Edit) -> float:
        """1 if it mends each proof and moves no control; down to 0 if it says nothing of the suspect."""
        worth = 0.0
        for number, (given, wanted) in enumerate(suspect.proofs):
            answer, failure, *_ = self.ask_altered(edit, given)
            is_moved = not self.is_same({name: self.answers[given].get(name) for name in wanted}, answer)
            if failure or not (is_moved or number):
                return 0
            worth += (1 if self.is_same(wanted, answer) else MOVED if is_moved else 0) / len(suspect.proofs)
            if not number and (spoilt := self.count_spoilt(suspect, edit)) > 1:
                return 0
        return worth * SPOILT**spoilt

    def count_spoilt(self, suspect: Suspect, edit: Edit) -> int:
        """How many controls the edit moves, up to 2."""
        spoilt = 0
        for given in suspect.controls[:CONTROLS]:
            answer, failure, *_ = self.ask_altered(edit, given)
            spoilt += bool(failure) or not self.is_same(self.answers[given], answer)
            if spoilt > 1:
                break
        return spoilt

    def confirm_fix(self, suspect: Suspect, edit: Edit) -> Fix | None:
        """The fix, if with this edit every answer is what the other findings alone would give."""
        evidence, mended = self.evidence, 0
        for seen in self.order:
            answer, failure, *_ = self.ask_altered(edit, Input(seen.problem))
            is_same = failure or self.is_same(seen.actual, answer)
            altered = seen if is_same else Observation(seen.case, seen.problem, answer, seen.is_probe)
            left = evidence.list_unexplained(suspect.mended, altered)
            if failure or not set(left) <= set(evidence.list_unexplained(self.variant, seen)):
                self.order = list(dict.fromkeys([seen, *self.order]))
                return None
            mended += len(left) < len(evidence.list_unexplained(suspect.mended, seen))
        return edit.describe_fix(len(self.order)) if mended >= suspect.least_mended else None
