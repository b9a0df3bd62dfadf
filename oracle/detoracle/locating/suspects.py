"""Each difference as inputs that show it, and like inputs that do not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import revert_setting
from detoracle.departures.variant import Variant
from detoracle.diagnosis.diagnose import Diagnosis
from detoracle.diagnosis.evidence import SMALL, Evidence, Observation
from detoracle.diagnosis.findings import IN_FLOAT32, Finding, find_stage
from detoracle.diagnosis.leftovers import Leftover
from detoracle.diagnosis.proofs import find_proofs
from detoracle.diagnosis.uses import UseRun
from detoracle.formats.cases import Case
from detoracle.locating.cues import list_numbers
from detoracle.problem import Answer, Problem

PROOFS, NEAR_CONTROLS, CONTROLS = 3, 4, 24


class Input(NamedTuple):
    problem: Problem
    use: str = ""  # The name of a use, unless the target is called in the plain way.


class Proof(NamedTuple):
    given: Input
    wanted: Answer  # The figures that the difference moves, as they would be without it.


@dataclass(frozen=True)
class Suspect:
    """One difference to locate: a finding, a group of leftovers, or a use that fails."""

    proofs: Sequence[Proof]
    controls: Sequence[Input]  # Inputs on which it makes no difference, the most alike first.
    mended: Variant  # What the evaluator would follow without it.
    keys: Sequence[str]  # For cues.toml, the most specific first.
    stage: str
    numbers: dict[float, str]  # Those that the finding names, each with what the protocol has instead.
    least_mended: int = 1  # How many answers a fix must mend. With 0, none is looked for.


def choose_controls(
    evidence: Evidence, variants: Sequence[Variant], near: Sequence[Observation]
) -> list[Input]:
    """Small inputs that all these variants explain: a few of the `near` ones, then some from everywhere."""

    def is_control(seen: Observation) -> bool:
        return bool(seen.problem.scene.detections) and not any(
            evidence.list_differing(evidence.predict(variant, seen, evidence.names), seen.actual)
            for variant in variants
        )

    def spread(among: Sequence[Observation], count: int) -> list[Observation]:
        stride = max(1, len(among) // count)
        shuffled = (seen for start in range(stride) for seen in among[start::stride])
        return list(islice(filter(is_control, shuffled), count))

    alike = spread([seen for seen in near if seen.size <= SMALL], NEAR_CONTROLS)
    others = spread(evidence.list_small()[::-1], CONTROLS)
    return [Input(seen.problem) for seen in dict.fromkeys([*alike, *others[::4], *others])]


def suspect_finding(evidence: Evidence, diagnosis: Diagnosis, finding: Finding) -> Suspect:
    variant = without = diagnosis.variant
    for each in (finding, *finding.others):
        without = revert_setting(without, diagnosis.allowed, each.setting) or diagnosis.allowed
    shown, example = find_proofs(evidence, variant, without, 4 * PROOFS), finding.example
    shown = shown[:: max(1, len(shown) // PROOFS)]
    if example:
        shown.insert(0, Observation(Case("example", example.problem), example.problem, example.actual))
    proofs = [
        Proof(Input(seen.problem), evidence.predict(without, seen, names))
        for seen in shown[:PROOFS]
        if (
            names := [
                n
                for n in evidence.list_wrong(without, seen, evidence.names)
                if not evidence.list_wrong(variant, seen, [n])
            ]
        )
    ]
    is_float32 = finding.value in IN_FLOAT32.get(finding.setting, ())
    own = [*(f"{number:g}" for number in list_numbers(without.value(finding.setting))), "0"][0]
    return Suspect(
        proofs,
        choose_controls(evidence, [variant, without], evidence.probes_of.get(finding.setting, [])),
        without,
        ["float32"] if is_float32 else [str(finding), finding.setting, finding.rule],
        find_stage(finding.setting),
        {number: own for number in list_numbers(finding.value)[:2] if number not in (0, 1)},
    )


def suspect_leftover(evidence: Evidence, diagnosis: Diagnosis, left: Leftover) -> Suspect:
    question, variant = left.question, diagnosis.variant
    is_curve = evidence.borrows_curve and question and question.stage == "curve"  # It is in every answer.
    if left.example.before or not left.example.confirmed:  # No two calls can be compared.
        return Suspect([Proof(Input(left.example.problem), left.predicted)], [], variant, ["state"], "", {})
    keys = [question.setting, SETTINGS[question.setting].rule] if question else []
    return Suspect(
        [Proof(Input(left.example.problem), left.predicted)],
        [] if is_curve else choose_controls(evidence, [variant], []),
        variant,
        # Several questions have the setting `mean`, so the example says more than that.
        [*left.features, *keys] if "mean" in keys else [*keys, *left.features],
        question.stage if question else "",
        {},
        (left.example.cases + 1) // 2,
    )


def suspect_use(evidence: Evidence, diagnosis: Diagnosis, use: UseRun) -> Suspect:
    """The controls are plain calls, the first of them on the same input."""
    example = use.example
    assert example
    wanted = {name: example.expected.get(name) for name in example.differing or example.expected}
    controls = [Input(example.problem), *choose_controls(evidence, [diagnosis.variant], [])]
    keys = [use.name, use.name.partition("=")[0], "state"]
    return Suspect(
        [Proof(Input(example.problem, use.name), wanted)], controls, diagnosis.variant, keys, "", {}, 0
    )
