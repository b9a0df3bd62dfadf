"""Ranking the target's lines for each difference, by three signs: traces, edits, and how a line reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from detoracle.diagnosis.diagnose import Diagnosis
from detoracle.diagnosis.evidence import Evidence
from detoracle.diagnosis.location import Fix, Line, Location
from detoracle.grouping import group_by
from detoracle.harness.evaluator import Evaluator
from detoracle.locating.cues import Cues, list_numbers, read_cues
from detoracle.locating.edits import Edit, list_edits
from detoracle.locating.experiments import EditRunner
from detoracle.locating.source import Source, Statement, read_source
from detoracle.locating.suspects import Suspect, suspect_finding, suspect_leftover, suspect_use
from detoracle.locating.tracing import Place, Traced, list_places
from detoracle.progress import Progress

MOST_LINES = 5
MOST_WORK = 12_000  # For one difference, in boxes given to altered code, so that every machine ends alike.
MOST_FIXES = 10  # That are confirmed. One that holds costs a run of the suite, and most others a few calls.
# What each sign is worth.
EDIT, BRANCH, CUE, NUMBER, STAGE = 2.5, 0.8, 1.0, 0.8, 0.25
CONFIRMED, REFUTED = 10, 0.7  # What becomes of an edit's worth of 1, once it is tried on every input.


def read_sources(places: Iterable[Place]) -> dict[Source, set[int]]:
    """Each file that can be read, with the lines of it that ran."""
    by_path = group_by(sorted(places), lambda place: place[0])
    return {
        source: {line for _, line in ran} for path, ran in by_path.items() if (source := read_source(path))
    }


def list_unreached(evaluator: Evaluator) -> list[Line] | None:
    """The lines that no call has run so far, in the functions that did run. None if none has a source."""
    assert isinstance(evaluator.channel, Traced)
    sources = read_sources(list_places(evaluator.channel.steps))
    return (
        [line for source, ran in sources.items() for line in source.list_unreached(ran)] if sources else None
    )


def rate_branches(runner: EditRunner, suspect: Suspect) -> dict[Place, float]:
    """Where the runs part: each line, by the steps from or to it that the proofs take and no control does."""
    in_proofs = Counter(step for proof in suspect.proofs for step in runner.steps[proof.given])
    in_controls = Counter(step for given in suspect.controls for step in runner.steps[given])
    rates: dict[Place, float] = {}
    for (path, start, end), count in in_proofs.items() if suspect.controls else ():
        rate = count / len(suspect.proofs) / (1 + in_controls[path, start, end]) ** 2
        is_fork = any(step[:2] == (path, start) and step[2] != end for step in in_controls)
        for line, share in ((start, 1 if is_fork else 0), (end, 0.6)):
            rates[path, line] = max(rates.get((path, line), 0), rate * share)
    return rates


def rate_reading(cues: Cues, suspect: Suspect, statement: Statement, line: Line) -> float:
    """How much a line reads like the suspect's code."""
    code, names = cues.read_code(line), " ".join(function.name for function in statement.functions[-1:])
    stage = cues.stages.get(suspect.stage)
    return (
        CUE * cues.rate_line(cues.find_cue(suspect.keys), code)
        + NUMBER * bool(suspect.numbers.keys() & list_numbers(code))
        + STAGE * sum(bool(code and stage and cues.matches(stage, text)) for text in (code, names)) / 2
    )


def try_edits(
    runner: EditRunner, suspect: Suspect, edits: Sequence[Edit]
) -> tuple[dict[Place, float], Fix | None]:
    """For each line, the worth of its best edit; and the first edit that mends the suspect, which ends it."""
    rates: dict[Place, float] = {}
    limit, tries = runner.work + MOST_WORK, MOST_FIXES if suspect.least_mended else 0
    for edit in edits if suspect.controls else ():
        rate, fix = runner.rate_edit(suspect, edit), None
        if rate > 0.99 and tries:
            tries, before = tries - 1, runner.work
            fix = runner.confirm_fix(suspect, edit)
            limit += runner.work - before
            rate = CONFIRMED if fix else REFUTED
        for place in ((edit.source.path, number) for number in edit.numbers):
            rates[place] = max(rates.get(place, 0), rate if fix or len(edit.numbers) == 1 else rate / 2)
        if fix or runner.work > limit:
            return rates, fix
    return rates, None


def locate_suspect(runner: EditRunner, cues: Cues, sources: Iterable[Source], suspect: Suspect) -> Location:
    """The likeliest lines with a fix, if one is found; or what the code lacks."""
    ran = {place for proof in suspect.proofs for place in runner.places[proof.given]}
    reached = {
        source: source.list_reached({n for path, n in ran if path == source.path}) for source in sources
    }
    branches, lines, rates = rate_branches(runner, suspect), dict[Place, Line](), dict[Place, float]()
    for source, statements in reached.items():
        for statement, number in [(each, number) for each in statements for number in each.head]:
            place = source.path, number
            lines[place] = source.quote_line(number)
            reading = rate_reading(cues, suspect, statement, lines[place])
            rates[place] = reading + BRANCH * branches.get(place, 0)
    cue = cues.find_cue(suspect.keys)
    codes = [code for code in map(cues.read_code, lines.values()) if not code.startswith("def ")]
    if cue.lacks and codes and not any(cues.rate_line(cue, code) == 1 for code in codes):
        return Location(lacks=cue.lacks)
    edits = [edit for source, each in reached.items() for edit in list_edits(source, each, suspect.numbers)]
    edits.sort(key=lambda edit: -max(rates.get((edit.source.path, number), 0) for number in edit.numbers))
    altered, fix = try_edits(runner, suspect, edits)
    totals = {place: rate + EDIT * altered.get(place, 0) for place, rate in rates.items()}
    best = sorted(totals, key=lambda place: -totals[place])[:MOST_LINES]
    # A fix may make up for a fault that lies elsewhere, so it pushes no other line out.
    least = min(EDIT, max(totals.values(), default=0)) / 4
    return Location([lines[place] for place in best if totals[place] > least], fix=fix)


def locate_diagnosis(evidence: Evidence, diagnosis: Diagnosis, progress: Progress) -> Diagnosis:
    """The diagnosis, with a location for each finding and each group of leftovers."""
    evidence.run.evaluator.channel.stop()  # An earlier task's edits may have run in this process.
    suspects = [suspect_finding(evidence, diagnosis, finding) for finding in diagnosis.findings]
    suspects += [suspect_leftover(evidence, diagnosis, left) for left in diagnosis.leftovers]
    suspects += [suspect_use(evidence, diagnosis, use) for use in diagnosis.uses]
    inputs = [each for s in suspects for each in (*(proof.given for proof in s.proofs), *s.controls)]
    runner, cues = EditRunner(evidence, diagnosis, inputs), read_cues()
    sources, found = read_sources(place for each in runner.places.values() for place in each), []
    for number, suspect in enumerate(suspects):
        progress("Locating", number, len(suspects))
        found.append(locate_suspect(runner, cues, sources, suspect))
    located = iter(found)
    findings = [replace(finding, location=next(located)) for finding in diagnosis.findings]
    leftovers = [replace(left, location=next(located)) for left in diagnosis.leftovers]
    uses = [replace(use, location=next(located)) for use in diagnosis.uses]
    return replace(diagnosis, findings=findings, leftovers=leftovers, uses=uses)
