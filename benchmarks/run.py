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
UNITS = {"seconds": "{:.2f} s", "megabytes": "{:.0f} MB", "each": "{:.2f} ms"}
SERIAL = count()


class Cost(NamedTuple):
    seconds: float  # Of CPU time.
    megabytes: float
    each: float  # Milliseconds, for each input that passed if the command prints their number.


def spend(words):
    """The cost of a whole process, with the children that it waited for. OUT is a new path."""
    words = [re.sub("^OUT", f"out{next(SERIAL)}", word) for word in words]
    with TemporaryFile("w+") as output:
        process = subprocess.Popen(words, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        printed = output.read()
    meant_to_differ = bool({"diff", WRONG, BUGGY} & set(words))
    if process.returncode != meant_to_differ:
        sys.exit(f"{printed[-2000:]}\nThis ended with {process.returncode}: {shlex.join(words)}")
    cpu, passed = usage.ru_utime + usage.ru_stime, re.search(r'"passed": (\d+)', printed)
    return Cost(cpu, usage.ru_maxrss / 1024, 1000 * cpu / (int(passed[1]) if passed else 1))


@cache
def cost(command, scale):
    """A short command runs up to five times, and its best run counts."""
    first, *words = shlex.split(command)
    for word in words:
        # Data is made in a process of its own, since a child's peak memory starts from its parent's.
        if "/" in word and (name := word.split("/")[0]) in SETS and not Path(name).exists():
            spend([sys.executable, "datasets.py", name, str(scale)])
        if word in (OLD, NEW):
            find_environment([word], None)
    start = STARTS.get(first) or [find_environment([f"{first}=={PORTS[first]}"], None), *PROGRAM]
    runs = []
    while len(runs) < 5 and sum(run.seconds for run in runs) < 1:
        runs.append(spend([*start, *words]))
    return min(runs)


def outcome(ratio, goal):
    return "" if goal is None else "met" if ratio <= goal else "**missed**"


def shape_lines(scale):
    for name, data, ours, theirs in ((*shape, "", "")[:4] for shape in SHAPES):
        spent = cost(f"detoracle eval {files(data)} {ours}".strip(), scale).seconds
        ratios = [
            spent / cost(f"{start} score {library} {files(data)} {theirs}".strip(), scale).seconds
            for start, library in (("program", "pycocotools"), *zip(PORTS, PORTS, strict=True))
        ]
        yield name, f"{spent:.2f} s", *(f"{ratio:.2f}" for ratio in ratios), outcome(ratios[0], 1)


def work_lines(parts, scale):
    for work, command, peer, goal, measure in (row for part in parts for row in PARTS[part]):
        figure = getattr(cost(command, scale), measure)
        ratio = figure / (sum(getattr(cost(each, scale), measure) for each in peer.commands) or 1)
        if peer is P:
            against, aim = f"P/{1 / ratio:.1f}", goal and f"P/{1 / goal}"
        elif peer.commands:
            against, aim = f"{ratio:.2f} x {peer.name}", goal
        else:
            against, aim = "", goal and UNITS[measure].format(goal)
        yield work, UNITS[measure].format(figure), against, aim or "", outcome(ratio, goal)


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
            tables.append(table(["Work", "Measured", "Ratio", "Goal", ""], work_lines(rest, scale)))
    if not arguments.parts and scale == 1:
        machine = f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}"
        measured = f"Measured on {machine}. P was {cost(*P.commands, scale).seconds:.1f} s."
        text = re.sub(r"(?m)^Measured on .*", measured, PAGE.read_text())
        PAGE.write_text(re.sub(r"(?m)^\| (Input|Work) \|.*\n(\|.*\n)+", lambda _: tables.pop(0), text))


if __name__ == "__main__":
    main()
