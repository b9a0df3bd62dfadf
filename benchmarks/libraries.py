"""Checks every built-in adapter's library, at the release in libraries.toml, and writes docs/libraries.md.

It fails, after writing the page, if a finding has no judgement or a judgement no longer shows.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from detoracle.checking.check import Check, Scope, TaskCheck, check
from detoracle.departures import SETTINGS
from detoracle.departures.variant import Variant
from detoracle.diagnosis.examples import make_example
from detoracle.harness.adapters import adapters
from detoracle.harness.environments import find_environment, find_interpreter
from detoracle.harness.installer import open_installer
from detoracle.harness.targets import Target
from detoracle.problem import TaskName
from detoracle.report import words

PAGE = Path(__file__).parent.parent / "docs" / "libraries.md"
KINDS = {
    "bug": "It gives a wrong answer for what the library says it computes.",
    "documented": "The library's own documentation tells you.",
    "convention": "A defensible choice, found in the library's source.",
    "rounding": "Floating point decides a value that lies exactly on a limit.",
}
INTRODUCTION = """\
# How the libraries differ

Each library is called through its public interface, with its defaults. `conforms` means that every applicable
case and scene agreed with the oracle. A library that differs is not thereby wrong: many never set out to
reproduce the protocol. The rules are those of [the spec](spec.md). Oldest is the earliest release that the
adapter is tested with.
"""
JUDGING = """\
Examples come from the run. Each judgement was made by a language model, which read the source that it names
and reproduced the difference by calling the library directly, without the adapter. Boxes are x1, y1, x2,
y2.
"""
HAZARDS = """\
These are inputs on which the official tools themselves fail, or which a tool may refuse. They leave the
verdict alone, unless a check is `--strict`. The first outcome under each rule is shown.
"""
REPEATING = """\
The first command writes the page down to here, from the releases and judgements in
`benchmarks/libraries.toml`, and the second writes the history below. They install each release into a cached
environment, and PyTorch, about 5 GB, into one of them.

```sh
python benchmarks/libraries.py
python benchmarks/history.py
```
"""
HISTORY_HEADING = "## History\n"
# What old releases need of others: np.trapz, pkg_resources, and packages that they have since dropped.
OLD_DEPENDENCIES = ["numpy<2.4", "setuptools<80", "scipy", "tqdm", "pandas"]


class Difference(msgspec.Struct, forbid_unknown_fields=True):
    rule: str
    kind: str
    says: str
    source: str
    task: TaskName = "evaluate"
    setting: str | None = None
    case: str | None = None


class Library(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    release: str
    protocol: str = "coco"
    packages: list[str] = []
    note: str = ""
    scenes: int | None = None  # As `--scenes`.
    elsewhere: list[str] = []  # Settings that are judged under the same library's other protocol.
    misread: dict[str, str] = {}  # Settings that the diagnosis may name wrongly, each with the true cause.
    differences: list[Difference] = []


class Listing(msgspec.Struct, forbid_unknown_fields=True):
    with_torch: list[str]
    libraries: list[Library]


class Checked(NamedTuple):
    library: Library
    check: Check

    def task(self, name: TaskName) -> TaskCheck:
        return next(task for task in self.check.tasks if task.run.evaluator.task == name)

    @property
    def title(self) -> str:
        library = self.library
        second = (
            sum(other.name == library.name for other in LISTING.libraries) > 1 and library.protocol != "coco"
        )
        return f"{library.name} under {library.protocol}" if second else library.name


LISTING = msgspec.convert(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), Listing)


def find_site_packages(python: str) -> str:
    script = "import sysconfig; print(sysconfig.get_path('purelib'))"
    return subprocess.check_output([python, "-c", script], text=True).strip()


def install_beside_torch(release: str, folder: Path) -> str:
    """The interpreter of a new environment that holds only this release, and borrows everything else."""
    lenders = [find_environment(packages, None) for packages in (OLD_DEPENDENCIES, LISTING.with_torch)]
    python = find_interpreter(folder)
    with open_installer() as installer:
        installer.run("venv", "--no-project", f"--python={lenders[-1]}", str(folder))
        installer.run("pip", "install", f"--python={python}", "--no-deps", release)
    Path(find_site_packages(python), "borrowed.pth").write_text("\n".join(map(find_site_packages, lenders)))
    return python


def target_of(library: Library) -> Target:
    adapter = adapters()[library.name]
    if adapter.torch:
        return Target(library.name, python=find_environment(LISTING.with_torch, None))
    return Target(f"{library.name}=={library.release}", packages=library.packages)


def checked(library: Library) -> Checked:
    print(library.name, library.release, library.protocol, file=sys.stderr)
    result = check(target_of(library), Scope(Variant(library.protocol), scenes=library.scenes))
    if library.release not in result.versions.values():
        sys.exit(f"{library.name} {library.release} is listed, but {result.versions} was checked.")
    return Checked(library, result)


def example_of(difference: Difference, task: TaskCheck) -> list[str]:
    """The diagnosis's reduced example, or else the case that the judgement names, if it still fails."""
    run = task.run
    findings = task.diagnosis.findings if task.diagnosis else []
    reduced = [f.example for f in findings if f.setting == difference.setting and f.example]
    named = [
        make_example(run, t.problem, t.reply)
        for t in run.trials
        if t.case.name == difference.case and t.failed
    ]
    return next((words.describe_example(each, run) for each in [*reduced, *named]), [])


def gaps(result: Checked) -> Iterator[str]:
    library = result.library
    for difference in library.differences:
        if not example_of(difference, result.task(difference.task)):
            yield f"{result.title}: nothing shows that {difference.says}"
    for task in result.check.tasks:
        judged = [d.setting for d in library.differences if d.task == task.run.evaluator.task]
        if not (task.conforms or judged):
            yield f"{result.title}: the task {task.run.evaluator.task} differs, and has no judgement."
        for finding in task.diagnosis.findings if task.diagnosis else ():
            if finding.setting not in [*judged, *library.elsewhere, *library.misread]:
                yield f"{result.title}: {finding} has no judgement."


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def summary(result: Checked) -> list[str]:
    library, tasks = result.library, result.check.tasks
    verdicts = [f"{t.run.evaluator.task} {'conforms' if t.conforms else '**differs**'}" for t in tasks]
    variant = {kind: sorted({d.rule for d in library.differences if d.kind == kind}) for kind in KINDS}
    variant["also"] = [SETTINGS[name].rule for name in library.elsewhere]
    anchor = result.title.replace(" ", "-")
    return [
        f"[{library.name}](#{anchor})" if library.differences else library.name,
        library.release,
        adapters()[library.name].fit_protocol(library.protocol).oldest,
        library.protocol,
        "<br>".join(verdicts),
        "<br>".join(f"{kind}: {', '.join(listed)}" for kind, listed in variant.items() if listed),
        ", ".join(tasks[0].run.evaluator.without),
    ]


def diagnosis_line(task: TaskCheck, library: Library) -> str:
    assert task.diagnosis
    settings = ", ".join(f"`{shortened(str(finding), 48)}`" for finding in task.diagnosis.findings)
    if not task.diagnosis.complete:
        settings = f"{settings}, and more" if settings else "a difference"
        settings += " that it does not name"
    corrections = "".join(
        f" `{finding.setting}` is a misreading of {library.misread[finding.setting]}."
        for finding in task.diagnosis.findings
        if finding.setting in library.misread
    )
    return f"- Diagnosis of {task.run.evaluator.task}: {settings}.{corrections}\n"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def example_cell(lines: Sequence[str]) -> str:
    """A long example is folded away."""
    text = "<br>".join(shortened(line, 90) for line in lines)
    return text if len(lines) <= 8 else f"<details><summary>{len(lines)} lines</summary>{text}</details>"


def section(result: Checked) -> Iterator[str]:
    library = result.library
    yield f"### {result.title}\n"
    if library.note:
        yield f"{library.note}\n"
    if library.scenes is not None:
        yield f"It is slow, and is checked with `--scenes {library.scenes}`.\n"
    yield "".join(diagnosis_line(task, library) for task in result.check.tasks if not task.conforms)
    rows = (
        [d.rule, d.kind, f"{d.says}<br>`{d.source}`", example_cell(example_of(d, result.task(d.task)))]
        for d in library.differences
    )
    yield table(["Rule", "Kind", "What it does", "Example"], rows)


def hazard_rows(results: Iterable[Checked]) -> Iterator[list[str]]:
    for result in results:
        for task in result.check.tasks:
            for line in words.describe_hazards(task):
                rule, _, outcome = line.partition(": ")
                yield [result.title, task.run.evaluator.task, rule.replace("  ", " "), shortened(outcome, 60)]


def page(results: Sequence[Checked]) -> Iterator[str]:
    yield INTRODUCTION
    heads = ["Library", "Release", "Oldest", "Protocol", "Verdict", "Rules that differ", "Cannot be given"]
    yield table(heads, map(summary, results))
    unsectioned = [r.library for r in results if r.library.note and not r.library.differences]
    yield "".join(f"- {library.name}: {library.note}\n" for library in unsectioned)
    yield "## Differences\n"
    yield JUDGING
    yield table(["Kind", "Meaning"], KINDS.items())
    for result in results:
        if result.library.differences:
            yield from section(result)
    yield "## Hazards\n"
    yield HAZARDS
    yield table(["Library", "Task", "Rule", "Outcome"], hazard_rows(results))
    yield "## Repeating the comparison\n"
    yield REPEATING


def split_page() -> tuple[str, str]:
    """The page as it stands: the comparison, and the history that follows it."""
    comparison, heading, history = PAGE.read_text("utf-8").partition(HISTORY_HEADING)
    return comparison, heading + history


def main() -> None:
    results = [checked(library) for library in LISTING.libraries]
    _, history = split_page()
    PAGE.write_text("\n".join([*page(results), history]), "utf-8")
    if found := [gap for result in results for gap in gaps(result)]:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
