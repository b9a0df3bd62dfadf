"""Times detoracle beside its peers, and writes the table of docs/benchmarks.md.

Usage: python benchmarks/run.py [PART...] [--scale SHARE]. Without parts it runs all, and rewrites the page.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import datasets

ROOT = Path(__file__).parents[1]
DETORACLE = [sys.executable, "-m", "detoracle"]
PEER = """
import importlib, sys
coco, evaluation, name = (sys.argv[k] for k in (1, 2, 3))
truth = importlib.import_module(coco).COCO(sys.argv[4])
run = getattr(importlib.import_module(evaluation), name)(truth, truth.loadRes(sys.argv[5]), "bbox")
run.evaluate(); run.accumulate(); run.summarize()
"""
PYCOCOTOOLS = ["pycocotools.coco", "pycocotools.cocoeval", "COCOeval"]
PORTS = {
    "faster-coco-eval": ["faster_coco_eval", "faster_coco_eval", "COCOeval_faster"],
    "hotcoco": ["hotcoco", "hotcoco", "COCOeval"],
}
WRONG = """
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

def evaluate(gt, dt):
    truth = COCO()
    truth.dataset = gt | {"annotations": [row for row in gt["annotations"] if not row["iscrowd"]]}
    truth.createIndex()
    run = COCOeval(truth, truth.loadRes(dt), "bbox")
    run.params.recThrs = run.params.recThrs[::10]
    run.params.iouThrs = run.params.iouThrs[:-1]
    run.evaluate(); run.accumulate(); run.summarize()
    return run.stats

def with_a_plain_bug(gt, dt):
    return evaluate(gt, [row | {"bbox": [*row["bbox"][:3], row["bbox"][2]]} for row in dt])

def idle(gt, dt):
    return 0.5
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def cost(*command, cwd=None):
    """Of a whole process, with the children that it waited for."""
    start = time.perf_counter()
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, cwd=cwd)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1) or (process.returncode and "detoracle" not in command):
        sys.exit(f"This failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, usage.ru_maxrss / 1024)


class Bench:
    def __init__(self, folder, scale):
        self.folder, self.scale = folder, scale
        self.files = self.data("val2017", images=5000, objects=36_000, detections=500_000)
        self.peer = cost(sys.executable, "-c", PEER, *PYCOCOTOOLS, *self.files)
        (folder / "wrong.py").write_text(WRONG)

    def data(self, name, **shape):
        """Made in a process of its own: a child's peak memory starts from its parent's."""
        scaled = {k: max(1, round(v * self.scale)) if k in datasets.COUNTS else v for k, v in shape.items()}
        (folder := self.folder / name).mkdir()
        cost(
            sys.executable,
            "-c",
            f"import datasets; datasets.write({str(folder)!r}, **{scaled})",
            cwd=Path(__file__).parent,
        )
        return folder / "gt.json", folder / "dt.json"

    def ours(self, *arguments):
        return cost(*DETORACLE, *arguments, cwd=self.folder)

    def of_p(self, work, spent, goal=None):
        share = self.peer.cpu / spent.cpu
        return (
            work,
            f"P/{share:.1f} ({spent.cpu:.1f} s)",
            f"P/{goal}" if goal else "",
            not goal or share >= goal,
        )

    def eval(self):
        spent = self.ours("eval", *self.files)
        yield "pycocotools on the set: P", f"{self.peer.cpu:.1f} s, {self.peer.megabytes:.0f} MB", "", True
        yield self.of_p("`eval`", spent, 5)
        share = spent.megabytes / self.peer.megabytes
        yield (
            "`eval`, memory",
            f"{share:.2f} of pycocotools' ({spent.megabytes:.0f} MB)",
            "1/3",
            share <= 1 / 3,
        )
        yield self.of_p("`eval --html`", self.ours("eval", *self.files, "--html", "report.html"), 2)
        call = "import detoracle, sys; detoracle.evaluate(*sys.argv[1:])"
        yield self.of_p("`detoracle.evaluate`", cost(sys.executable, "-c", call, *self.files), 5)

    def ports(self):
        for name, modules in PORTS.items():
            python = [
                sys.executable,
                "-m",
                "uv",
                "run",
                "--quiet",
                "--no-project",
                "--with",
                name,
                "--with",
                "numpy",
                "python",
            ]
            cost(*python, "-c", "pass", cwd=self.folder)
            yield self.of_p(
                f"{name} on the set", cost(*python, "-c", PEER, *modules, *self.files, cwd=self.folder)
            )

    def tenfold(self):
        small = self.ours("eval", *self.files)
        large = self.ours("eval", *self.data("tenfold", images=50_000, objects=360_000, detections=5_000_000))
        times = large.cpu / small.cpu, large.megabytes / small.megabytes
        yield (
            "`eval` at ten times the size",
            "{:.1f} times the time, {:.1f} the memory".format(*times),
            "12",
            max(times) <= 12,
        )

    def beyond(self):
        for kind, shape in {
            "segm": {"objects": 7200, "detections": 100_000},
            "keypoints": {"classes": 1, "objects": 2200, "detections": 20_000},
        }.items():
            files, protocol = self.data(kind, kind=kind, images=1000, **shape), f"--protocol=coco-{kind}"
            peer = cost(sys.executable, "-c", PEER.replace("bbox", kind), *PYCOCOTOOLS, *files)
            ours = self.ours("eval", *files, protocol)
            measured = f"{ours.cpu:.1f} s, against pycocotools' {peer.cpu:.1f} s"
            yield f"`eval {protocol}`, 1,000 images", measured, "no more", ours.cpu <= peer.cpu
            yield self.of_p(f"`check pycocotools {protocol}`", self.ours("check", "pycocotools", protocol), 5)

    def shapes(self):
        base = {"images": 300, "objects": 2200, "detections": 30_000}
        for name, shape in {
            "one image and 10 boxes": {"images": 1, "objects": 3, "detections": 7, "classes": 2},
            "1,200 classes": base | {"classes": 1200},
            "2,000 objects of one class in one image": {
                "images": 1,
                "classes": 1,
                "objects": 2000,
                "detections": 2000,
            },
            "all scores equal": base | {"scores": -1},
            "coordinates with 17 digits": base | {"decimals": 17},
        }.items():
            files = self.data(name, **shape)
            ratio = self.ours("eval", *files).cpu / cost(sys.executable, "-c", PEER, *PYCOCOTOOLS, *files).cpu
            yield f"`eval`, {name}", f"{ratio:.2f} of pycocotools' time", "1", ratio <= 1

    def check(self):
        yield self.of_p("`check pycocotools`", self.ours("check", "pycocotools"), 5)
        yield self.of_p("`check`, four rules differ", self.ours("check", "wrong.py:evaluate"), 2)
        yield self.of_p("`check`, and a plain bug too", self.ours("check", "wrong.py:with_a_plain_bug"), 2)
        yield self.of_p(
            "`generate --count 1000`",
            self.ours("generate", "pack", "--count", round(1000 * self.scale), "--format", "coco"),
            2,
        )

    def diff(self):
        sides = "pycocotools==2.0.10", "pycocotools==2.0.11"
        self.ours("diff", *sides, "--scenes", 0)  # It fills the cache.
        for old, new in (sides, ("wrong.py:evaluate", "pycocotools")):
            ratio = self.ours("diff", old, new).cpu / (
                self.ours("check", old).cpu + self.ours("check", new).cpu
            )
            yield f"`diff {old} {new}`", f"{ratio:.2f} of the two checks", "1", ratio <= 1

    def harness(self):
        timing = """
import time
from detoracle.harness.targets import Target, connected
from detoracle.rules.ruleset import Rules
from detoracle.suite.plan import golden
problems = [case.problem for case in golden("evaluate", Rules("coco"))] * 10
with connected(Target("wrong.py:idle"), Rules("coco")) as (evaluator,):
    start = time.perf_counter()
    assert all(evaluator.ask(evaluator.seen(problem) or problems[0]).answer for problem in problems)
    print((time.perf_counter() - start) / len(problems) * 1000)
"""
        each = float(subprocess.check_output([sys.executable, "-c", timing], cwd=self.folder))
        yield "The harness, for one case", f"{each:.2f} ms of wall time", "1 ms", each < 1
        (self.folder / "busy.py").write_text("sum(range(3_000_000)); print(1)")
        (self.folder / "cases").mkdir()
        for k in range(40):
            (self.folder / "cases" / f"{k}.yaml").write_text("format: 1\nranking: {outcomes: T, objects: 1}")
        spent, cores = (
            self.ours("check", f"cmd:{sys.executable} -S busy.py {{gt_file}}", "--cases", "cases"),
            os.cpu_count(),
        )
        yield (
            "A `cmd:` target",
            f"{spent.cpu / spent.wall:.1f} of {cores} cores busy",
            "all",
            spent.cpu / spent.wall > 0.75 * cores,
        )
        ours, numpy = (
            min(cost(*c).cpu for _ in range(7))
            for c in ([*DETORACLE, "--help"], [sys.executable, "-c", "import numpy"])
        )
        yield "`--help`", f"{ours / numpy:.1f} times `import numpy`", "2", ours <= 2 * numpy


PARTS = ("eval", "ports", "shapes", "beyond", "check", "diff", "harness", "tenfold")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=" ".join(PARTS))
    parser.add_argument("--scale", type=float, default=1, help="shrinks the data, to try the script out")
    arguments = parser.parse_args()
    lines = ["| Work | Measured | Goal | |", "|---|---|---|---|"]
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), arguments.scale)
        for part in arguments.parts or PARTS:
            for work, measured, goal, met in getattr(bench, part)():
                lines.append(
                    f"| {work} | {measured} | {goal} | {'' if not goal else 'met' if met else '**missed**'} |"
                )
                print(lines[-1], flush=True)
    if not arguments.parts and arguments.scale == 1:
        machine = (
            f"Measured on {os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}."
        )
        page = ROOT / "docs" / "benchmarks.md"
        table = "\n".join([machine, "", *lines, ""])
        page.write_text(re.sub(r"Measured on .*?\n\n(\|.*\n)+", lambda _: table, page.read_text()))


if __name__ == "__main__":
    main()
