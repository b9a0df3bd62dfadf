import re
import subprocess
import sys

import pytest

from tests.conftest import ROOT


def benchmark(*parts):
    command = [sys.executable, "benchmarks/run.py", *parts, "--scale", "0.002"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


@pytest.mark.slow
def test_the_benchmark_runs():
    table = benchmark("eval", "formats", "start", "boxes")
    assert all(text in table for text in ("| P/", "YOLO", "| `--help` |", "x a numpy loop"))


@pytest.mark.libraries
def test_the_benchmark_puts_three_peers_beside_eval():
    assert "| pycocotools | faster-coco-eval | hotcoco |" in benchmark("shapes")


@pytest.mark.slow
def test_the_cases_kill_every_mutant_of_the_ranking():
    command = [sys.executable, "benchmarks/mutation.py", "ranking.py"]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert re.fullmatch(r"ranking.py: ([1-9]\d*) of \1 mutants killed\n", report)
