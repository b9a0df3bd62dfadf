"""A check on one screen: the answer first, then the proof, then what to do next."""

from collections.abc import Iterator, Sequence

from detoracle.checking.check import Check, TaskCheck
from detoracle.report import findings, words
from detoracle.report.entries import Entry, fold_entries, list_entries, write_cost, write_rows
from detoracle.report.locations import describe_location, describe_unreached, name_place
from detoracle.report.text import indent, paragraphs, table

MOST_UNREACHED = 12


def write_part(task: TaskCheck, part: words.Part, most: int | None = None) -> list[str]:
    """A part under its heading: its example, then at most so many of its lines."""
    shown = words.describe_example(part.example, task.run, part.found) if part.example else []
    lines = [*shown, *part.lines[:most]]
    if most == 1 and lines:
        more = f" (and {len(part.lines) - 1} more)" if part.lines[1:] else ""
        return [f"{part.heading}: {lines[0]}{more}"]
    return [f"{part.heading}:", *indent(lines)] if lines else []


def write_table(task: TaskCheck, entries: Sequence[Entry], verbose: bool) -> list[str]:
    """Each entry with its cost and its place. One that has neither, such as a crash, widens no column."""
    shown, folded = (entries, []) if verbose else fold_entries(entries)
    names, *rows = write_rows(task, shown)
    texts = table([row[:2] if any(entry.rule for entry in shown) else row[1:2] for row in rows])
    cells = [(write_cost(entry.cost), name_place(entry.location)) for entry in shown]
    left = max((len(text) for text, more in zip(texts, cells, strict=True) if any(more)), default=0)
    right = max(len(cost) + 2 if cost else 0 for cost, _ in cells)
    lines = [
        f"{text:{left}}{cost:>{right}}  {place}" for text, (cost, place) in zip(texts, cells, strict=True)
    ]
    above = [names[2].rjust(left + right)] if right else []
    return indent([*above, *map(str.rstrip, lines), *folded])


def list_paragraphs(task: TaskCheck, verbose: bool = False) -> Iterator[list[str]]:
    """The report's paragraphs. Unless it is `verbose`, a failure shows one proof, and the rest in brief."""
    diagnosis, entries = task.diagnosis, list_entries(task)
    yield findings.list_lead(task)
    if diagnosis:
        yield from (write_part(task, part) for part in findings.list_parts_before(diagnosis))
    yield write_table(task, entries, verbose) if entries else []
    proofs = [entry for entry in entries if entry.proof.example]
    for entry in proofs if verbose else proofs[:1]:
        yield [*write_part(task, entry.proof), *indent(describe_location(entry.location, verbose))]
    if verbose or task.conforms:
        yield from (write_part(task, part) for part in findings.list_parts_after(task))
    else:
        yield [line for part in findings.list_parts_after(task) for line in write_part(task, part, most=1)]
    yield words.describe_own_data(task.data) if task.data else []
    steps = words.list_next_steps(task)
    if proofs[1:] and not verbose:
        steps.insert(0, ("Every proof", "add --verbose, or --html report.html"))
    yield [f"{label + ':':13}{command}" for label, command in steps]
    yield words.describe_scope(task)


def write_early_verdict(task: TaskCheck) -> str:
    wait = "Looking for the cause. The whole report follows."
    return paragraphs([[words.write_verdict(task), wait]]) + "\n"


def write_text(check: Check, verbose: bool = False) -> str:
    parts = [block for task in check.tasks for block in list_paragraphs(task, verbose)]
    if len(check.tasks) > 1:
        tasks = [f"{task.run.evaluator.task} {task.verdict}" for task in check.tasks]
        parts.insert(0, [f"{check.verdict.upper()}: {', '.join(tasks)}."])
    if check.verdict == "differs" and not verbose:  # There is no room for the source.
        parts[-1] += describe_unreached(check, 0)
    else:
        parts.insert(-1, describe_unreached(check, None if verbose else MOST_UNREACHED))
    parts[-1] += [*words.describe_config(check.scope.config), f"Signature: {check.signature}"]
    return paragraphs(parts)
