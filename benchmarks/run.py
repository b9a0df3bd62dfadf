"""Times detoracle beside its peers, and writes the tables of docs/benchmarks.md.

Without parts it runs all, and rewrites the page.
"""

import argparse
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import chdir
from functools import cache
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from datasets import SETS
from work import BUGGY, NEW, OLD, PARTS, SHAPES, WRONG, P, files

from detoracle.harness.environments import find_environment

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs" / "benchmarks.md"
PORTS = {"faster-coco-eval": "1.8.1", "hotcoco": "1.3.0"}
PROGRAM = ["-W", "ignore", "programs.py"]
STARTS = {
    "node": ["node"],
    "python": [sys.executable],
    "detoracle": [sys.executable, "-m", "detoracle"],
    "program": [sys.executable, *PROGRAM],
}
UNITS = {
    "wall": "{:.2f} s",
    "cpu": "{:.2f} s",
    "added": "{:.2f} s",
    "megabytes": "{:.0f} MB",
    "each": "{:.2f} ms",
}
SERIAL = count()
CALLS = Path("calls.txt")


class Cost(NamedTuple):
    wall: float  # Seconds.
    cpu: float
    added: float  # The wall time, less that of the calls that the target wrote into CALLS.
    megabytes: float
    each: float  # Milliseconds of CPU time, for each input that passed if the command prints their number.


def spend(words):
    """The cost of a whole process, with the children that it waited for. OUT is a new path."""
    words = [re.sub("^OUT", f"out{next(SERIAL)}", word) for word in words]
    CALLS.write_text("")
    with TemporaryFile("w+") as output:
        started, process = time.monotonic(), subprocess.Popen(words, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.monotonic() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        printed = output.read()
    meant_to_differ = bool({"diff", WRONG, BUGGY} & set(words))
    if process.returncode != meant_to_differ:
        sys.exit(f"{printed[-2000:]}\nThis ended with {process.returncode}: {shlex.join(words)}")
    cpu, passed = usage.ru_utime + usage.ru_stime, re.search(r'"passed": (\d+)', printed)
    added = wall - sum(map(float, CALLS.read_text().split()))
    return Cost(wall, cpu, added, usage.ru_maxrss / 1024, 1000 * cpu / (int(passed[1]) if passed else 1))


@cache
def cost(command, scale):
    """A short command runs up to five times, and its best run counts. A trial of the script runs it once."""
    first, *words = shlex.split(command)
    for word in words:
        # Data is made in a process of its own, since a child's peak memory starts from its parent's.
        if "/" in word and (name := word.split("/")[0]) in SETS and not Path(name).exists():
            spend([sys.executable, "datasets.py", name, str(scale)])
        if word in (OLD, NEW):
            find_environment([word], None)
    start = STARTS.get(first) or [find_environment([f"{first}=={PORTS[first]}"], None), *PROGRAM]
    runs = []
    while len(runs) < (5 if scale == 1 else 1) and sum(run.wall for run in runs) < 1:
        runs.append(spend([*start, *words]))
    return min(runs)


def outcome(ratio, goal):
    return "met" if ratio <= goal else "**missed**"


def shape_lines(scale):
    for name, data, ours, theirs in ((*shape, "", "")[:4] for shape in SHAPES):
        spent = cost(f"detoracle eval {files(data)} {ours}".strip(), scale)
        peers = [
            cost(f"{start} score {library} {files(data)} {theirs}".strip(), scale)
            for start, library in (("program", "pycocotools"), *zip(PORTS, PORTS, strict=True))
        ]
        ratios = (f"{spent.wall / peer.wall:.2f} ({spent.cpu / peer.cpu:.2f})" for peer in peers)
        yield name, f"{spent.wall:.2f} s", *ratios, outcome(spent.wall / peers[0].wall, 1)


def compare(row, measure, scale):
    """The row's figure as text, its ratio to the peer's, and that as text."""
    figure = getattr(cost(row.command, scale), measure)
    ratio = figure / (sum(getattr(cost(each, scale), measure) for each in row.peer.commands) or 1)
    against = f"P/{1 / ratio:.1f}" if row.peer is P else f"{ratio:.2f} x" if row.peer.commands else ""
    return UNITS[measure].format(figure), ratio, against


def work_lines(parts, scale):
    for row in (row for part in parts for row in PARTS[part]):
        figure, ratio, against = compare(row, row.measure, scale)
        aim = f"P/{1 / row.goal}" if row.goal and row.peer is P else row.goal or ""
        goals, in_cpu = [f"{aim}: {outcome(ratio, row.goal)}"] if row.goal else [], ""
        if row.measure == "wall":
            _, ratio, in_cpu = compare(row, "cpu", scale)
        if row.cpu_goal:
            goals.append(f"P/{1 / row.cpu_goal} of CPU: {outcome(ratio, row.cpu_goal)}")
        against += f" {row.peer.name}" if row.peer is not P else ""
        yield row.work, figure, against.strip(), in_cpu, "; ".join(goals)


def table(heads, lines):
    """It is printed as it grows."""
    text = ""
    for cells in chain([heads, ["---"] * len(heads)], lines):
        print(line := "| " + " | ".join(map(str, cells)) + " |", flush=True)
        text += line + "\n"
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=" ".join(known := ["shapes", *PARTS]))
    parser.add_argument("--scale", type=float, default=1, help="shrinks the data, to try the script out")
    arguments = parser.parse_args()
    parts, scale = arguments.parts or known, arguments.scale
    if strays := set(parts) - set(known):
        parser.error(f"there is no part {min(strays)}")
    if "node" in parts and not shutil.which("node"):
        parser.error("the part node needs Node.js")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is not compiled at each start.
    tables, root = [], HERE.parent
    with TemporaryDirectory() as folder, chdir(folder):
        for path in (
            *HERE.glob("*.py"),
            *root.glob("adapters/starters/*.py"),
            root / "examples/evaluator.js",
            root / "tests/seeded/rotated.py",
            root / "tests/seeded/kitti.py",
        ):
            shutil.copy(path, ".")
        shutil.copytree(root / "cases/matching", "matching")
        if "shapes" in parts:
            tables.append(table(["Input", "`eval`", "pycocotools", *PORTS, "Goal"], shape_lines(scale)))
        if rest := [part for part in parts if part in PARTS]:
            tables.append(
                table(["Work", "Measured", "Ratio", "In CPU time", "Goal"], work_lines(rest, scale))
            )
    if not arguments.parts and scale == 1:
        machine = f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}"
        measured = f"Measured on {machine}. P was {cost(*P.commands, scale).wall:.1f} s."
        text = re.sub(r"(?m)^Measured on .*", measured, PAGE.read_text())
        PAGE.write_text(re.sub(r"(?m)^\| (Input|Work) \|.*\n(\|.*\n)+", lambda _: tables.pop(0), text))


if __name__ == "__main__":
    main()
