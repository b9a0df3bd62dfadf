"""`detoracle fuzz`, as a user runs it."""

import time

import pytest

from tests.conftest import Shell


def seeded(shell, *faults):
    return shell.glue("return seeded(gt, dt)", *faults)


def test_pycocotools_conforms_and_nothing_is_left_behind(tmp_path):
    report = Shell(tmp_path).json("fuzz", "pycocotools", "--task", "evaluate", "--seconds", 0.3, "--seed", 1)
    assert (report["verdict"], report["counterexample"], report["format"]) == ("conforms", None, 1)
    assert report["signature"].startswith("coco (") and report["tasks"]["evaluate"]["passed"]
    assert not any(tmp_path.iterdir())


def test_a_find_is_reduced_and_saved_as_a_case(shell):
    target = seeded(shell, "crowd_dropped")
    report = shell.json("fuzz", target, "--seed", 1)
    found = report["counterexample"]
    assert len(found["gt"]["annotations"]) + len(found["dt"]) <= 5 and found["expected"] != found["actual"]
    assert "crowd: true" in (shell.folder / report["saved"][0]).read_text()
    assert shell("check", target, "--cases", "detoracle-finds", "--set", "crowd=dropped").returncode == 0


def test_a_result_may_leave_out_what_is_undefined_but_not_everything(shell):
    target = shell.glue("ap = seeded(gt, dt)['AP']\nreturn {} if ap in (None, -1) else {'AP': ap}")
    assert shell.json("fuzz", target, "--seconds", 0.3, "--seed", 1)["verdict"] == "conforms"
    assert "returns no figure" in shell.error("fuzz", shell.glue("return {}"), "--seconds", 0.3)


def test_a_crash_is_a_find(shell):
    done = shell("fuzz", seeded(shell, "crash_on_background_image"), "--seed", 1, "--save", "finds")
    assert done.returncode == 1 and "empty sequence" in done.stdout
    assert len(list((shell.folder / "finds").iterdir())) == 1


def test_a_target_that_never_works_could_not_run(shell):
    assert "fails on every input" in shell.error("fuzz", shell.glue("raise KeyError('always')"))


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
def test_it_blames_nobody_unfairly(shell, fault, protocol, arguments):
    faults = [fault] if fault else []
    target = shell.glue(f"return make(*{faults}, protocol={protocol!r})(gt, dt, -float('inf'))")
    done = shell("fuzz", target, "--protocol", protocol, "--seconds", 2, "--seed", 2, *arguments.split())
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
def test_a_free_choice_passes_and_is_never_the_example(shell):
    def fuzz(*settings, seconds):
        chosen = ["class_without_objects=zero", *settings]
        options = f"settings={chosen}, gt_boxes='xywh', dt_boxes='xywh'"
        body = f"import detoracle\nreturn detoracle.evaluate(gt, dt, 'voc2010', {options}).figures"
        return shell("fuzz", shell.glue(body), "--protocol", "voc2010", "--seed", 1, "--seconds", seconds)

    assert fuzz(seconds=3).returncode == 0
    assert "difficult object" in fuzz("difficult=ordinary", seconds=60).stdout


@pytest.mark.slow
def test_the_same_seed_finds_the_same(tmp_path):
    process = Shell(tmp_path)
    arguments = "fuzz", seeded(process, "image_ids_as_text"), "--seed", 3, "--seconds", 120
    first = process(*arguments)
    assert first.returncode == 1 and first.stdout == process(*arguments).stdout


@pytest.mark.slow
def test_reducing_keeps_to_the_time_budget(shell):
    target, start = shell.glue("time.sleep(1)\nreturn seeded(gt, dt)", "divided_by_100"), time.monotonic()
    assert shell("fuzz", target, "--seconds", 4, "--seed", 1).returncode == 1
    assert time.monotonic() - start < 15
