"""Findings: each setting that differs, with the input that proves it."""

from dataclasses import dataclass, replace

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import (
    apply_change,
    list_departures,
    list_neighbours,
    revert_setting,
)
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import SMALL, Evidence, Observation
from detoracle.diagnosis.examples import Example, is_inexcusable, make_example, make_wrong_test, reduce_input
from detoracle.diagnosis.location import NOWHERE, Location
from detoracle.diagnosis.proofs import find_proofs
from detoracle.harness.compare import is_close
from detoracle.harness.evaluator import Reply
from detoracle.problem import Answer, Problem
from detoracle.reference.beyond import PROTOCOLS
from detoracle.tasks import find_close_calls

MOST_PROOFS = 12  # The example is chosen from so many of the smallest. Each costs two runs of the oracle.
# The first letters of each stage's rules.
STAGES = {"overlap": "TBOIKVNQ", "matching": "MCRG", "selection": "DSZF", "curve": "UP", "mean": "AL"}
IN_FLOAT32 = {
    "coordinates": ("float32",),
    "scores": ("float32",),
    "iou_compare": ("0.6,0.85", "0.65,0.7,0.9,0.95"),
    "strict_recall_points": ("float32", "float32-recall", "0.53,0.59,0.65,0.78,0.84"),  # The last is torch's.
}


@dataclass(frozen=True)
class Finding:
    setting: str
    value: str
    rule: str
    says: str  # What the evaluator does,
    instead: str  # and what the claim does.
    example: Example | None
    twins: list[str]  # Other settings that the returned figures cannot tell from this one.
    otherwise: Answer  # For the example, with the other findings alone, if they have a part in it.
    others: tuple["Finding", ...] = ()  # Those that have the same cause.
    cost: float = 0  # The change that it alone makes to the headline figure.
    location: Location = NOWHERE

    def __str__(self) -> str:
        return f"{self.setting}={self.value}"


def find_stage(setting: str) -> str:
    if setting in ("iou_compare", "iou_thresholds"):  # The probes of the overlap measure these.
        return "overlap"
    return next(stage for stage, letters in STAGES.items() if SETTINGS[setting].rule[0] in letters)


def reduce_proof(evidence: Evidence, variant: Variant, without: Variant) -> tuple[Example | None, Answer]:
    """The smallest input that needs the finding, if possible no other; and what the others make of it."""
    run, claim = evidence.run, evidence.claim
    if not (proofs := find_proofs(evidence, variant, without, MOST_PROOFS)):
        return None, {}

    def is_alone(seen: Observation) -> bool:
        return seen.size <= SMALL and evidence.predict(without, seen, evidence.names) == evidence.predict(
            claim, seen, evidence.names
        )

    def list_drawbacks(seen: Observation) -> tuple[bool, ...]:
        is_large = seen.size > 2 * proofs[0].size + 2  # Twice the smallest, and a pair more, reads as well.
        return (
            is_large,
            seen.size > SMALL and seen.case.generated,
            not is_inexcusable(run, seen.problem, Reply(seen.actual)),
            not is_alone(seen),
        )

    proof = min(proofs, key=list_drawbacks)
    wrong = evidence.list_unexplained(without, proof)
    names = [name for name in wrong if not evidence.list_wrong(variant, proof, [name], as_proof=True)][:1]

    is_against_claim = bool(run.judge.wrong(proof.problem, run.variant, proof.actual))

    def shows(problem: Problem, reply: Reply) -> bool:
        seen = Observation(proof.case, problem, reply.answer, proof.is_probe)
        return (
            not (reply.failure or evidence.list_wrong(variant, seen, names, as_proof=True))
            and bool(evidence.list_wrong(without, seen, names))
            and (make_wrong_test(run, run.variant)(problem, reply) or not is_against_claim)
            and not find_close_calls(problem, variant.protocol)
            and (is_alone(seen) or not is_alone(proof))
        )

    # A large golden case is about a limit, and has no more boxes than that takes.
    is_least = proof.size > SMALL and not proof.case.generated
    problem = proof.problem if is_least else reduce_input(run, proof.problem, shows)
    shown = make_example(run, problem, run.evaluator.ask(problem))
    otherwise = evidence.compute(without, problem, shown.actual, names)
    is_other = not is_close(otherwise, {name: shown.expected[name] for name in names}, run.judge.tolerance)
    shown = replace(shown, differing=list(dict.fromkeys([*names, *shown.differing])))
    return shown, otherwise if is_other else {}


def find_twins(evidence: Evidence, variant: Variant, without: Variant, name: str) -> list[str]:
    """The values of other settings that explain all that this finding does, one for each setting."""
    proof, twins = next(iter(find_proofs(evidence, variant, without, 1)), None), dict[str, str]()
    if not proof or proof.size > SMALL or evidence.run.quick:
        return []
    names, stage = evidence.list_unexplained(without, proof)[:1], find_stage(name)
    values = {n: each for n, each in evidence.candidates.items() if n != name and find_stage(n) == stage}
    for change, other in list_neighbours(without, values):
        ((setting, value), *more) = change.items()
        if not (more or setting in twins or evidence.list_wrong(other, proof, names)) and all(
            set(evidence.list_unexplained(other, seen)) <= set(evidence.list_unexplained(variant, seen))
            for seen in reversed(evidence.list_small())
        ):
            twins[setting] = f"{setting}={value}"
    return list(twins.values())


def join_float32(findings: list[Finding]) -> list[Finding]:
    """The findings, with all that come of computing in float32 as one."""
    alike = [finding for finding in findings if finding.value in IN_FLOAT32.get(finding.setting, ())]
    if not alike:
        return findings
    joined = replace(
        alike[0],
        says="It computes in float32.",
        instead="Overlaps, recalls and scores are doubles.",
        others=(*alike[1:],),
    )
    return [*(finding for finding in findings if finding not in alike), joined]


def list_findings(evidence: Evidence, variant: Variant, allowed: Variant) -> list[Finding]:
    """The departures from `allowed`, which is the claim with the evaluator's free choices."""
    findings = []
    for name, value in list_departures(variant, allowed).items():
        setting, without = SETTINGS[name], revert_setting(variant, allowed, name) or allowed
        says, instead = (setting.find_option(each).says for each in (value, allowed.value(name)))
        twins = find_twins(evidence, variant, without, name)
        shown, otherwise = reduce_proof(evidence, variant, without)
        findings.append(Finding(name, value, setting.rule, says, instead, shown, twins, otherwise))
    return join_float32(findings)


def translate(evidence: Evidence, variant: Variant, base: str, most: int) -> Variant | None:
    """The same behaviour, as at most so many departures from another protocol."""
    if not variant.protocol.figures.keys() & set(evidence.names) <= PROTOCOLS[base].figures.keys():
        return None
    values = {name: variant.value(name) for name in (*evidence.candidates, "iou_thresholds")}
    if "strict_recall_points" not in dict(variant.settings):
        values.pop("strict_recall_points", None)
    other = apply_change(Variant(base), values)
    answers = evidence.list_small()

    def prune(other: Variant, among: list[Observation]) -> Variant:
        for name in reversed(dict(other.settings)):
            simpler = revert_setting(other, Variant(base), name)
            if simpler and not any(evidence.list_unexplained(simpler, seen) for seen in among):
                other = simpler
        return other

    # What a tenth of the answers need, all of them do, and that is mostly too much already.
    if other is None or len(prune(other, answers[::10]).settings) > most:
        return None
    other = prune(other, answers)
    fits = len(other.settings) <= most and not any(evidence.list_unexplained(other, s) for s in answers)
    return other if fits else None


def find_nearer_protocol(evidence: Evidence, variant: Variant) -> Variant | None:
    """Another protocol from which the evaluator departs in under half as many ways."""
    claim, count = evidence.claim, len(list_departures(variant, evidence.claim))
    bases = [
        base
        for base in PROTOCOLS
        if base != claim.base and Variant(base).list_unsuited() == claim.list_unsuited()
    ]
    others = [
        other for base in bases if count and (other := translate(evidence, variant, base, (count - 1) // 2))
    ]
    return min(others, key=lambda other: len(other.settings), default=None)
