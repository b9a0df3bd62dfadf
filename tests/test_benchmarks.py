import subprocess
import sys

import pytest

from tests.conftest import ROOT


@pytest.mark.slow
def test_the_benchmark_runs():
    command = [sys.executable, "benchmarks/run.py", "eval", "harness", "--scale", "0.01"]
    table = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "| `eval` | P/" in table and "| `--help` |" in table
