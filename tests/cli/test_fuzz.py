"""`detoracle fuzz`, as a user runs it."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(folder, *arguments, code):
    command = [sys.executable, "-m", "detoracle", *map(str, arguments)]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, capture_output=True, text=True, cwd=folder, env=env)
    assert done.returncode == code and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout or done.stderr


def seeded(folder, *faults, protocol="coco", pause=0):
    (folder / "mine.py").write_text(
        "import time\nfrom tests.seeded.evaluator import make\n"
        f"inner = make(*{faults}, protocol={protocol!r})\n"
        f"def evaluate(gt, dt):\n    time.sleep({pause})\n    return inner(gt, dt, float('-inf'))\n"
    )
    return "mine.py:evaluate"


def test_pycocotools_conforms_and_nothing_is_left_behind(tmp_path):
    arguments = "pycocotools", "--task", "evaluate", "--seconds", 1, "--seed", 1, "--json", "-"
    report = json.loads(run(tmp_path, "fuzz", *arguments, code=0))
    assert (report["verdict"], report["counterexample"], report["format"]) == ("conforms", None, 1)
    assert report["signature"].startswith("coco (") and report["tasks"]["evaluate"]["passed"]
    assert not any(tmp_path.iterdir())


def test_a_find_is_reduced_and_saved_as_a_case(tmp_path):
    target = seeded(tmp_path, "crowd_dropped")
    report = json.loads(run(tmp_path, "fuzz", target, "--seed", 1, "--json", "-", code=1))
    found = report["counterexample"]
    assert len(found["gt"]["annotations"]) + len(found["dt"]) <= 5 and found["expected"] != found["actual"]
    assert "crowd: true" in (tmp_path / report["saved"][0]).read_text()
    run(tmp_path, "check", target, "--cases", "detoracle-finds", "--set", "crowd=dropped", code=0)


def test_a_crash_is_a_find(tmp_path):
    target = seeded(tmp_path, "crash_on_background_image")
    assert "empty sequence" in run(tmp_path, "fuzz", target, "--seed", 1, "--save", "finds", code=1)
    assert len(list((tmp_path / "finds").iterdir())) == 1


def test_a_target_that_never_works_could_not_run(tmp_path):
    (tmp_path / "mine.py").write_text("def evaluate(gt, dt):\n    raise KeyError('always')\n")
    assert "fails on every input" in run(tmp_path, "fuzz", "mine.py:evaluate", code=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "protocol", "arguments"),
    [
        ("crowd_dropped", "coco", "--without crowd"),
        ("crowd_dropped", "coco", "--set crowd=dropped"),
        ("unstable_sort", "coco", "--set score_tie=any"),
        ("crash_without_detections", "coco", ""),
        ("id_zero_unmatched", "coco", ""),
        (None, "voc2007", ""),
    ],
)
def test_it_blames_nobody_unfairly(tmp_path, fault, protocol, arguments):
    target = seeded(tmp_path, *filter(None, [fault]), protocol=protocol)
    run(
        tmp_path,
        "fuzz",
        target,
        "--protocol",
        protocol,
        "--seconds",
        4,
        "--seed",
        2,
        *arguments.split(),
        code=0,
    )


@pytest.mark.slow
def test_a_free_choice_passes_and_is_never_the_example(tmp_path):
    source = (
        "import detoracle\ndef evaluate(gt, dt):\n    chosen = ['class_without_objects=zero', *{}]\n"
        "    return detoracle.evaluate(gt, dt, 'voc2010', settings=chosen).figures\n"
    )
    arguments = "fuzz", "mine.py:evaluate", "--protocol", "voc2010", "--seed", 1
    (tmp_path / "mine.py").write_text(source.format([]))
    run(tmp_path, *arguments, "--seconds", 3, code=0)
    (tmp_path / "mine.py").write_text(source.format(["difficult=ordinary"]))
    assert "difficult object" in run(tmp_path, *arguments, code=1)


@pytest.mark.slow
def test_the_same_seed_finds_the_same(tmp_path):
    arguments = "fuzz", seeded(tmp_path, "image_ids_as_text"), "--seed", 3, "--seconds", 120
    assert run(tmp_path, *arguments, code=1) == run(tmp_path, *arguments, code=1)


@pytest.mark.slow
def test_reducing_keeps_to_the_time_budget(tmp_path):
    target, start = seeded(tmp_path, "divided_by_100", pause=1), time.monotonic()
    run(tmp_path, "fuzz", target, "--seconds", 4, "--seed", 1, code=1)
    assert time.monotonic() - start < 15
