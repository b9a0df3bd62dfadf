"""Whatever a target does is a result for that case, and none of its processes outlives the run."""

import json
import signal
import subprocess
import sys
import time
from contextlib import suppress
from xml.etree import ElementTree

import psutil
import pytest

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
        pytest.param("os.kill(os.getpid(), 11)", "signal 11", marks=pytest.mark.slow),
        pytest.param("time.sleep(60)", "no answer within 1 s", marks=pytest.mark.slow),
        ("return 'high'", "returned 'high'"),
        ("return True", "returned True"),
        ("return 10**5000", "a huge int"),
    ],
)
def test_a_failure_is_the_result_of_its_case(shell, few, misdeed, error):
    target = shell.glue(f"{ON_SOME}\n    {misdeed}\nreturn seeded(gt, dt)['AP']")
    report = shell.json("check", target, *few, "--timeout", 1)
    assert report["cases"]["passed"] and report["cases"]["failed"]
    assert error in report["counterexample"]["error"] and report["diagnosis"]["complete"]


def test_noise_reading_stdin_and_editing_the_input_do_no_harm(shell, few):
    body = """
        os.write(1, b'{"result": 0}\\n\\xff' * 100_000); os.write(2, b'x' * 1_000_000); sys.stdin.read()
        figures = seeded(gt, dt)
        gt.clear(); dt.clear()
        return figures
    """
    assert shell.json("check", shell.glue(body), *few)["verdict"] == "conforms"


@pytest.mark.parametrize(
    "body",
    ["time.sleep(60)", pytest.param("os.kill(os.getpid(), 11)", marks=pytest.mark.slow), "return 1 / 0"],
)
def test_a_target_that_always_fails_could_not_run(shell, body):
    calls = shell.folder / "calls"
    target = shell.glue(f"open('calls', 'a').write('x')\n{body}")
    assert "fails on every case" in shell.error("check", target, "--timeout", 0.2, "--scenes", 0)
    assert "1 / 0" in body or len(calls.read_text()) <= 10


def survivors(shell):
    def lives(pid):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE

    pids, deadline = (shell.folder / "pids").read_text().split(), time.monotonic() + 3
    while (pids := [*filter(lives, pids)]) and time.monotonic() < deadline:
        time.sleep(0.02)
    return pids


def test_no_process_outlives_the_run(shell, few):
    shell("check", shell.glue(SPAWN + "return seeded(gt, dt)"), *few)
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
    "garbage", ["loading...", "[1, 2]", '{"result": ', '{"level": "info"}'], ids=lambda text: text[:9]
)
def test_a_stray_line_from_a_server_costs_one_case_and_shifts_no_answer(shell, few, garbage):
    shell.glue("return seeded(gt, dt)['AP']")
    server = f"""
        import json, os, sys, glue
        print('{{"protocol": 1, "inputs": ["gt", "dt"]}}', flush=True)
        for line in sys.stdin:
            if not os.path.exists("printed"):
                open("printed", "w")
                print({garbage!r}, flush=True)
            print(json.dumps({{"result": glue.evaluate(**json.loads(line)["inputs"])}}), flush=True)
    """
    shell.write("server.py", server)
    report = shell.json("check", f"serve:{sys.executable} server.py", *few)
    assert report["cases"] == {"passed": 2, "failed": 1, "skipped": 0}
    assert garbage[2:7] in report["tasks"]["evaluate"]["results"]["barely-on-a-crowd"]["error"]


@pytest.mark.parametrize(
    ("greeting", "says"),
    [
        ({"protocol": 2}, '"protocol": 1'),
        ({"protocol": "\ud800"}, "no greeting"),
        ({"protocol": 1, "inputs": ["gt"], "versions": {"x": "1\n2"}}, "one line of printable text"),
        ({"protocol": 1, "tasks": {"score": {}}}, "no task that is known. It has: 'score'"),
    ],
)
def test_a_bad_greeting_is_refused(shell, few, greeting, says):
    shell.write("greeting", greeting)
    assert says in shell.error("check", "serve:cat greeting", *few)


def test_what_a_target_says_stays_text(shell, few):
    words = "\x1b[2J]]></failure><script>\0"
    target = shell.glue(f"{ON_SOME}\n    raise ValueError({words!r})\nreturn seeded(gt, dt)['AP']")
    done = shell("check", target, *few, "--junit", "r.xml", "--html", "r.html", "--json", "r.json")
    assert "\x1b" not in done.stdout and "\\x1b[2J" in done.stdout
    assert "<script" not in (shell.folder / "r.html").read_text()
    assert words in json.loads((shell.folder / "r.json").read_text())["counterexample"]["error"]
    assert "</failure><script>" in ElementTree.parse(shell.folder / "r.xml").find(".//error").get("message")


@pytest.mark.parametrize(("call", "delay"), [(0, 0), (0, 0.2), (2, 0.2)])
def test_an_extra_reply_is_an_error_that_says_so(shell, few, call, delay):
    shell.glue("return seeded(gt, dt)['AP']")
    server = f"""
        import json, sys, time, glue
        print('{{"protocol": 1, "inputs": ["gt", "dt"]}}', flush=True)
        for call, line in enumerate(sys.stdin):
            reply = json.dumps({{"result": glue.evaluate(**json.loads(line)["inputs"])}})
            print(reply, flush=True)
            if call == {call}:
                time.sleep({delay})
                print(reply, flush=True)
    """
    shell.write("server.py", server)
    assert "extra reply" in shell.error("check", f"serve:{sys.executable} server.py", *few)


@pytest.mark.parametrize(
    ("then", "error"), [("time.sleep(60)", "within 1 s"), ("os._exit(3)", "exit code 3")]
)
def test_a_detached_child_that_holds_the_pipes_delays_nothing(shell, few, then, error):
    body = f"""
        {ON_SOME}
            if os.fork() == 0:
                os.setsid(); print(os.getpid(), file=open("pids", "a"), flush=True)
                time.sleep(60); os._exit(0)
            {then}
        return seeded(gt, dt)['AP']
    """
    started = time.monotonic()
    done = shell("check", shell.glue(body), "--cases", few[1] / "barely-on-a-crowd.yaml", "--timeout", 1)
    assert error in done.stderr and time.monotonic() - started < 30 and survivors(shell) == []
