"""Whatever a target does is a result for that case, and none of its processes outlives the run."""

import json
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import psutil
import pytest

from tests.conftest import ROOT

FEW = "--cases", ROOT / "cases" / "crowds"
ON_SOME = "if len(dt) == 2 and len(gt['annotations']) == 2:"
SPAWN = """
import subprocess
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"], start_new_session=True)
with open("pids", "a") as file: print(child.pid, os.getpid(), file=file)
"""


@pytest.mark.parametrize(
    ("misdeed", "error"),
    [
        ("raise ValueError('no luck')", "ValueError: no luck (glue.py"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("print('last words', file=sys.stderr); os._exit(7)", "exit code 7: last words"),
        ("os.kill(os.getpid(), 11)", "signal 11"),
        ("time.sleep(60)", "no answer within 1 s"),
        ("return 'high'", "returned 'high'"),
        ("return float('inf')", "not a finite number"),
    ],
)
def test_a_failure_is_the_result_of_its_case(shell, misdeed, error):
    target = shell.glue(f"{ON_SOME}\n    {misdeed}\nreturn seeded(gt, dt)['AP']")
    report = shell.json("check", target, *FEW, "--timeout", 1)
    assert report["cases"]["passed"] and report["cases"]["failed"]
    assert error in report["counterexample"]["error"] and report["diagnosis"]["complete"]


def test_noise_reading_stdin_and_editing_the_input_do_no_harm(shell):
    body = """
        os.write(1, b'{"result": 0}\\n\\xff' * 100_000); os.write(2, b'x' * 1_000_000); sys.stdin.read()
        figures = seeded(gt, dt)
        gt.clear(); dt.clear()
        return figures
    """
    assert shell.json("check", shell.glue(body), *FEW)["verdict"] == "conforms"


@pytest.mark.parametrize("body", ["time.sleep(60)", "os.kill(os.getpid(), 11)", "return 1 / 0"])
def test_a_target_that_always_fails_could_not_run(shell, body):
    calls = shell.folder / "calls"
    target = shell.glue(f"open('calls', 'a').write('x')\n{body}")
    assert "fails on every case" in shell.error("check", target, "--timeout", 0.5)
    assert "1 / 0" in body or len(calls.read_text()) <= 10


def survivors(shell):
    found = [
        psutil.Process(int(pid))
        for pid in (shell.folder / "pids").read_text().split()
        if psutil.pid_exists(int(pid))
    ]
    return [p for p in psutil.wait_procs(found, timeout=3)[1] if p.status() != psutil.STATUS_ZOMBIE]


def test_no_process_outlives_the_run(shell):
    shell("check", shell.glue(SPAWN + "return seeded(gt, dt)"), *FEW)
    assert survivors(shell) == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_nor_an_interrupted_one(shell, stop):
    command = [
        sys.executable,
        "-m",
        "detoracle",
        "check",
        shell.glue(SPAWN + "time.sleep(300)"),
        "--json",
        "r.json",
    ]
    with subprocess.Popen(
        command, cwd=shell.folder, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)
    ) as run:
        while not ((pids := shell.folder / "pids").exists() and pids.read_text()):
            assert run.poll() is None
            time.sleep(0.05)
        run.send_signal(stop)
        assert b"Traceback" not in run.communicate(timeout=30)[1]
    assert run.returncode == 128 + stop and survivors(shell) == [] and not (shell.folder / "r.json").exists()


@pytest.mark.parametrize(
    "garbage", ["loading...", "[1, 2]", '{"result": ', "[" * 100_000, "{}"], ids=lambda text: text[:9]
)
def test_garbage_from_a_server_is_the_result_of_its_case(shell, garbage):
    shell.glue("return seeded(gt, dt)['AP']")
    server = f"""
        import json, sys, glue
        print('{{"protocol": 1, "inputs": ["gt", "dt"]}}', flush=True)
        for line in sys.stdin:
            inputs = json.loads(line)["inputs"]
            odd = len(inputs["dt"]) == 2
            print({garbage!r} if odd else json.dumps({{"result": glue.evaluate(**inputs)}}), flush=True)
    """
    shell.write("server.py", server)
    report = shell.json("check", f"serve:{sys.executable} server.py", *FEW)
    assert report["cases"]["passed"] and report["cases"]["failed"] and report["counterexample"]["error"]


def test_what_a_target_says_stays_text(shell):
    words = "\x1b[2J]]></failure><script>\0"
    target = shell.glue(f"{ON_SOME}\n    raise ValueError({words!r})\nreturn seeded(gt, dt)['AP']")
    done = shell("check", target, *FEW, "--junit", "r.xml", "--html", "r.html", "--json", "r.json")
    assert "\x1b" not in done.stdout and "\\x1b[2J" in done.stdout
    assert "<script" not in (shell.folder / "r.html").read_text()
    assert words in json.loads((shell.folder / "r.json").read_text())["counterexample"]["error"]
    assert "</failure><script>" in ElementTree.parse(shell.folder / "r.xml").find(".//error").get("message")
