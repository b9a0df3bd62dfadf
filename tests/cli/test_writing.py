"""A run that cannot finish writing leaves every folder as it found it."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.conftest import ROOT
from tests.documents import documents

resource = pytest.importorskip("resource")
FEW = "--cases", ROOT / "cases" / "crowds"
EVAL = "eval", "gt.json", "dt.json"
WRONG = "glue.py:evaluate"
SLOW = pytest.mark.slow


@pytest.fixture(autouse=True)
def inputs(shell):
    gt, dt = documents([(1, 1, [0, 0, 9, 9], {})], [(1, 1, [0, 0, 9, 9], 0.9)])
    shell.write("gt.json", gt)
    shell.write("dt.json", dt)
    shell.glue("return seeded(gt, dt)['AP']", "crowd_dropped")
    (shell.folder / "tmp").mkdir()


def contents(shell):
    found = (path for path in shell.folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in found}


def start(shell, *arguments, largest=resource.RLIM_INFINITY, ignoring=(), **streams):
    """With its temporary files in sight, and no file larger than `largest`."""

    def prepare():
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest, largest))
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_IGN if number in ignoring else signal.SIG_DFL)

    command = [sys.executable, "-B", "-m", "detoracle", *map(str, arguments)]
    env = os.environ | {"TMPDIR": str(shell.folder / "tmp"), "PYTHONUNBUFFERED": ""}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.Popen(command, cwd=shell.folder, env=env, text=True, preexec_fn=prepare, **streams)


def finish(run):
    out, err = run.communicate(timeout=60)
    return run.returncode, out, err


def wait_for(run, shell, pattern):
    while not any(shell.folder.glob(pattern)):
        assert run.poll() is None
        time.sleep(0.001)


@pytest.mark.parametrize(
    ("arguments", "largest"),
    [
        ((*EVAL, "--json", "old.json", "--csv", "new/tables", "--html", "new/r.html"), 4000),
        (("init", "new/glue.py"), 100),
        pytest.param((*EVAL, "--plots", "new/plots"), 20_000, marks=SLOW),
        pytest.param(("check", WRONG, *FEW, "--json", "old.json", "--junit", "new/r.xml"), 100, marks=SLOW),
        pytest.param(("check", WRONG, *FEW, "--save", "new/proofs"), 100, marks=SLOW),
        pytest.param(("diff", WRONG, WRONG, *FEW, "--markdown", "old.json"), 100, marks=SLOW),
        pytest.param(("fuzz", WRONG, "--seed", 1, "--save", "new/finds"), 100, marks=SLOW),
    ],
)
def test_a_full_disk(shell, arguments, largest):
    shell.write("old.json", "{}")
    before = contents(shell)
    code, out, err = finish(start(shell, *arguments, largest=largest))
    assert code == 2 and err.endswith("cannot be written: File too large.\n") and "Traceback" not in err
    assert "coco (detoracle" in out + err or arguments[0] == "init"
    assert contents(shell) == before


def test_a_full_disk_keeps_the_earlier_pack(shell):
    shell("generate", "pack", "--cases", ROOT / "cases" / "iou", "--format", "json")
    before = contents(shell)
    code, _, err = finish(start(shell, "generate", "pack", *FEW, "--format", "coco", largest=2000))
    assert code == 2 and "cannot be written" in err and contents(shell) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--json", "gt.json/r.json"), "gt.json is not a folder"),
        (("--csv", "glue.py"), "glue.py is not a folder"),
        (("--json", "r.json", "--html", "tmp"), "tmp: cannot be written: Is a directory"),
        (("--json", "new", "--html", "new/r.html"), "new: cannot be written: Is a directory"),
        (("--json", "r.json", "--html", "x" * 300), "File name too long"),
    ],
)
def test_a_place_that_cannot_be_written(shell, options, message):
    before, done = contents(shell), shell(*EVAL, *options)
    assert done.returncode == 2 and message in done.stderr and contents(shell) == before


def test_a_replaced_file_keeps_its_mode_and_its_link(shell):
    (real := shell.write("x" * 250, "old")).chmod(0o600)
    (shell.folder / "link").symlink_to(real)
    shell(*EVAL, "--json", "link")
    assert "figures" in real.read_text() and real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["stdout", "stderr"])
def test_a_report_to_a_standard_stream_keeps_the_log_behind_it(shell, name):
    with (log := shell.write("log", "earlier\n")).open("a") as file:
        assert finish(start(shell, *EVAL, "--json", f"/dev/{name}", **{name: file}))[0] == 0
    assert json.loads(log.read_text().removeprefix("earlier"))["command"] == "eval"
    assert log.read_text().startswith("earlier")


def test_a_closed_pipe_changes_no_verdict_and_no_file(shell):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        assert finish(start(shell, *EVAL, "--json", "r.json", stdout=pipe)) == (0, None, "")
    assert (shell.folder / "r.json").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("arguments", [EVAL, ["--help"]])
def test_output_that_is_lost_is_an_error(shell, arguments):
    with open("/dev/full", "w") as full:
        code, _, err = finish(start(shell, *arguments, stdout=full))
        assert code == 2 and err.count("\n") == 1 and "No space left" in err
        assert finish(start(shell, *arguments, stdout=full, stderr=full))[0] == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_signal_after_signal_leaves_nothing_behind(shell, stop):
    target = shell.glue("open('tmp/called', 'w').close()\ntime.sleep(60)", asks="gt_file, dt_file")
    before = contents(shell)
    run = start(shell, "check", target, *FEW, "--json", "r.json")
    wait_for(run, shell, "tmp/called")
    while run.poll() is None:
        run.send_signal(stop)
        time.sleep(0.002)
    (shell.folder / "tmp/called").unlink()
    assert finish(run) == (128 + stop, "", "") and contents(shell) == before


def test_a_signal_among_the_files_leaves_none(shell):
    os.mkfifo(shell.folder / "unread")  # It holds the run after the deeper files are staged.
    before = contents(shell)
    run = start(shell, *EVAL, "--csv", "new/tables", "--json", "unread")
    wait_for(run, shell, "new/tables/.*")
    run.terminate()
    assert finish(run)[::2] == (143, "") and contents(shell) == before


@SLOW
@pytest.mark.parametrize("delay", [0, 0.7, 1.4])
def test_a_fuzz_stops_at_any_moment(shell, delay):
    before, run = contents(shell), start(shell, "fuzz", "pycocotools")
    wait_for(run, shell, "tmp/*")
    time.sleep(delay)
    run.terminate()
    assert finish(run) == (143, "", "") and contents(shell) == before


def test_a_run_under_nohup_outlives_its_terminal(shell):
    target = shell.glue("open('called', 'w').close()\ntime.sleep(0.02)\nreturn seeded(gt, dt)")
    run = start(shell, "check", target, *FEW, ignoring=[signal.SIGHUP])
    wait_for(run, shell, "called")
    run.send_signal(signal.SIGHUP)
    assert finish(run)[0] == 0
