"""Explaining what the probes cannot isolate: one change at a time, tried on the suite's own answers."""

from collections.abc import Iterator, Sequence

from detoracle.departures import SETTINGS
from detoracle.departures.neighbours import list_known_values, list_neighbours
from detoracle.departures.variant import Variant
from detoracle.diagnosis.evidence import SMALL, Evidence, Observation
from detoracle.diagnosis.proofs import count_confirmations
from detoracle.suite.features import has_ties, has_unordered_tie

# The work of one step, in boxes scored and not in seconds, so that every machine ends alike.
MOST_WORK = 60_000  # About a second.
OVERHEAD = 20  # What any scene costs, in boxes.
LEADS = 4  # Answers on which every change is tried, in one step.
SAMPLE = 24  # Unexplained answers by which the changes are ranked.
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


class Search:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, free = evidence, evidence.list_free_settings()
        self.values = {
            name: each
            for name, each in list_known_values(evidence.run.evaluator.task, ()).items()
            if name in free
        }

    def count_gain(
        self, variant: Variant, other: Variant, among: Sequence[Observation], gain: int = 0
    ) -> int:
        """`gain`, plus how many more figures `other` explains; 0 if that runs out, or a probe is spoilt."""
        for seen in among:
            before, after = (self.evidence.list_unexplained(each, seen) for each in (variant, other))
            gain += len(before) - len(after)
            if set(after) - set(before) and (gain <= 0 or seen.is_probe):
                return 0
        return max(0, gain)

    def take_step(self, variant: Variant) -> Variant | None:
        """A variant one change away that explains more, and all the probes that this one does."""
        evidence, tried, work = self.evidence, set[Variant](), 0
        most_work = MOST_WORK // 10 if evidence.run.quick else MOST_WORK
        explained = [seen for seen in evidence.list_small() if not evidence.list_unexplained(variant, seen)]
        unexplained = [seen for seen in evidence.list_small() if evidence.list_unexplained(variant, seen)]
        unexplained = unexplained or evidence.find_unexplained(variant)
        for lead, rules in list_leads([seen for seen in unexplained if not seen.is_probe] or unexplained):
            name = evidence.list_unexplained(variant, lead)[:1]
            values = {n: each for n, each in self.values.items() if not rules or SETTINGS[n].rule in rules}
            if variant.value("score_tie") == "any":  # Coarser scores would then excuse anything.
                values.pop("scores", None)
            others = [other for _, other in list_neighbours(variant, values) if other not in tried]
            if (work := work + len(others) * (lead.size + OVERHEAD)) > most_work:
                return None
            tried.update(mending := [other for other in others if not evidence.list_wrong(other, lead, name)])
            sample = dict.fromkeys(
                [lead, *(unexplained[:: 1 + len(unexplained) // SAMPLE] if lead.size <= SMALL else ())]
            )
            gains = {other: self.count_gain(variant, other, [*sample]) for other in mending}
            for other in sorted(mending, key=lambda other: (-gains[other], len(other.settings))):
                is_refuted = not gains[other] or count_confirmations(evidence, other, variant, lead) is None
                if not is_refuted and self.count_gain(variant, other, explained, gains[other]):
                    return other
        return None

    def free_ties(self, variant: Variant) -> Variant | None:
        """The variant with ties in no known order, if some order gives an answer, and that of every probe."""
        evidence = self.evidence
        for name in (name for name in ("score_tie", "iou_tie") if name in self.values):
            if name == "score_tie" and evidence.borrows_scores:
                continue
            other = variant.set({name: "any"})
            tied = [
                s
                for s in evidence.list_small()
                if other != variant and has_unordered_tie(s.problem.scene, other)
            ]
            wrong = {seen: names for seen in tied if (names := evidence.list_unexplained(variant, seen))}
            mended = [
                s for s, names in wrong.items() if not evidence.list_wrong(other, s, names, as_proof=True)
            ]
            # An unstable sort of scores is common. Any other excuse must explain every tie.
            must = [s for s in wrong if s.is_probe or name == "iou_tie" or evidence.borrows_curve]
            if mended and not any(evidence.list_wrong(other, seen, wrong[seen]) for seen in must):
                return other
        return None

    def improve(self, variant: Variant) -> Variant:
        """The variant after every step that helps."""
        seen = {variant}
        while (better := self.take_step(variant) or self.free_ties(variant)) and better not in seen:
            seen.add(variant := better)
        return variant
