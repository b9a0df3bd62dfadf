import gc
import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parents[1]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each child process compiles numpy afresh.
os.environ["UV_PYTHON_DOWNLOADS"] = "never"  # Old releases run on a Python that is here.
gc.set_threshold(100_000)  # As the command line does, since a check keeps many small objects.


def sample(rows, every):
    """The rows as parameters of a long test. CI runs one in so many, and the marker exhaustive the others."""
    return [
        pytest.param(
            *(row if isinstance(row, tuple) else [row]),
            marks=pytest.mark.exhaustive if k % every else pytest.mark.slow,
        )
        for k, row in enumerate(rows)
    ]


class Shell:
    """The command line, in a folder of the test's own."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, **more):
        command = [sys.executable, "-m", "detoracle", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=self.folder, timeout=600, **more)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def json(self, *arguments):
        done = self(*arguments, "--json", "-")
        assert done.returncode in (0, 1), done.stderr
        report = json.loads(done.stdout)
        assert done.returncode == (report.get("verdict") in ("differs", "changed"))
        return report

    def error(self, *arguments):
        done = self(*arguments)
        assert (done.returncode, done.stdout) == (2, ""), done.stdout + done.stderr
        return done.stderr

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(content) if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    def glue(self, body, *faults, name="glue.py", asks="gt, dt"):
        """A target whose body can call `seeded(gt, dt)`: the test evaluator, with these faults."""
        head = f"""
            import os, sys, time
            sys.path.insert(0, {str(ROOT)!r})
            from tests.seeded.evaluator import make
            inner = make(*{faults!r})
            def seeded(gt, dt):
                return inner(gt, dt, -float("inf"))
            def evaluate({asks}):
        """
        lines = [f"    {line}" for line in dedent(body).strip().splitlines()]
        self.write(name, dedent(head).rstrip() + "\n" + "\n".join(lines) + "\n")
        return f"{name}:evaluate"


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path)


@pytest.fixture
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder
