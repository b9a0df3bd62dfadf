"""Explaining what the probes cannot isolate: one change at a time, tried on the suite's own answers."""

from collections.abc import Iterator, Sequence

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import list_neighbours
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import SMALL, Evidence, Observation
from detoracle.diagnosis.proofs import count_confirmations
from detoracle.suite.features import has_ties, has_unordered_tie

# The work of one step, in boxes scored and not in seconds, so that every machine ends alike.
MOST_WORK = 60_000  # About a second,
QUICK_WORK = 6_000  # and a tenth of one.
OVERHEAD = 20  # What any scene costs, in boxes.
LEADS = 4  # Answers on which every change is tried, in one step. The work allows little more.
SAMPLE = 24  # Unexplained answers by which the changes are ranked. Only the best meet all the others.
ONLY_AT_SCALE = ("S2", "P2", "P5", "R1", "B5", "U2")  # The rules that only a large scene can show.


def list_leads(unexplained: Sequence[Observation]) -> Iterator[tuple[Observation, Sequence[str]]]:
    """Answers to look at, each with the rules to try on it. No rules means all of them."""
    # Tied scores go last, since nothing explains them after an unstable sort.
    ordered = sorted(unexplained, key=lambda seen: has_ties(seen.problem.scene))
    small = [seen for seen in ordered if seen.size <= SMALL]
    yield from ((seen, seen.case.rules) for seen in small if seen.case.rules)
    yield from (
        (seen, ()) for seen in (*small[: LEADS // 2], *small[LEADS // 2 :: max(1, len(small) // LEADS)])
    )
    yield from (
        (seen, seen.case.rules or ONLY_AT_SCALE) for seen in [s for s in ordered if s.size > SMALL][:LEADS]
    )


def count_gain(
    evidence: Evidence, variant: Variant, other: Variant, among: Sequence[Observation], gain: int = 0
) -> int:
    """`gain`, plus how many more figures `other` explains; 0 if that runs out, or a probe is spoilt."""
    for seen in among:
        before, after = (evidence.list_unexplained(each, seen) for each in (variant, other))
        gain += len(before) - len(after)
        if set(after) - set(before) and (gain <= 0 or seen.is_probe):
            return 0
    return max(0, gain)


def take_step(evidence: Evidence, variant: Variant) -> Variant | None:
    """A variant one change away that explains more, and all the probes that this one does."""
    tried, work_left = set[Variant](), QUICK_WORK if evidence.run.quick else MOST_WORK
    explained = [seen for seen in evidence.list_small() if not evidence.list_unexplained(variant, seen)]
    unexplained = [seen for seen in evidence.list_small() if evidence.list_unexplained(variant, seen)]
    unexplained = unexplained or evidence.find_unexplained(variant)
    for lead, rules in list_leads([seen for seen in unexplained if not seen.is_probe] or unexplained):
        name = evidence.list_unexplained(variant, lead)[:1]
        values = {
            n: each for n, each in evidence.candidates.items() if not rules or SETTINGS[n].rule in rules
        }
        if variant.value("score_tie") == "any":  # Coarser scores would then excuse anything.
            values.pop("scores", None)
        others = [other for _, other in list_neighbours(variant, values) if other not in tried]
        if (work_left := work_left - len(others) * (lead.size + OVERHEAD)) < 0:
            return None
        tried.update(mending := [other for other in others if not evidence.list_wrong(other, lead, name)])
        spread = unexplained[:: 1 + len(unexplained) // SAMPLE] if lead.size <= SMALL else []
        sample = list(dict.fromkeys([lead, *spread]))
        gains = {other: count_gain(evidence, variant, other, sample) for other in mending}
        for other in sorted(mending, key=lambda other: (-gains[other], len(other.settings))):
            is_refuted = not gains[other] or count_confirmations(evidence, other, variant, lead) is None
            if not is_refuted and count_gain(evidence, variant, other, explained, gains[other]):
                return other
    return None


def free_ties(evidence: Evidence, variant: Variant) -> Variant | None:
    """The variant with ties in no known order, if some order gives an answer, and that of every probe."""
    for name in ["iou_tie"] if evidence.borrows_scores else ["score_tie", "iou_tie"]:
        if name not in evidence.candidates or (other := variant.set({name: "any"})) == variant:
            continue
        wrong = {
            seen: names
            for seen in evidence.list_small()
            if (names := evidence.list_unexplained(variant, seen))
            and has_unordered_tie(seen.problem.scene, other)
        }
        mends_some = any(not evidence.list_wrong(other, s, wrong[s], as_proof=True) for s in wrong)
        # An unstable sort of scores is common. Any other excuse must explain every tie.
        must = [seen for seen in wrong if seen.is_probe or name == "iou_tie" or evidence.borrows_curve]
        if mends_some and not any(evidence.list_wrong(other, seen, wrong[seen]) for seen in must):
            return other
    return None


def improve_variant(evidence: Evidence, variant: Variant) -> Variant:
    """The variant after every step that helps."""
    seen = {variant}
    while (better := take_step(evidence, variant) or free_ties(evidence, variant)) and better not in seen:
        seen.add(variant := better)
    return variant
