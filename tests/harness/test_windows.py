"""What differs on Windows, simulated."""

import os
import subprocess
import sys
import venv
from types import SimpleNamespace

import pytest

from detoracle.harness import targets
from tests.conftest import ROOT

PRINT_AP = "import json, sys, glue\nprint(glue.evaluate(*(json.load(open(name)) for name in sys.argv[1:3])))"


def test_a_command_loses_its_quotes_and_keeps_its_backslashes(shell, few, monkeypatch):
    monkeypatch.setattr(targets, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    shell.glue("return seeded(gt, dt)['AP']")
    shell.write(r"tools\my eval.py", PRINT_AP)
    command = rf'cmd:"{sys.executable}" tools\"my eval.py" {{gt_file}} "{{dt_file}}"'
    assert shell.json("check", command, *few)["verdict"] == "conforms"


@pytest.mark.parametrize("program", ["python", "score"])
def test_a_program_is_found_though_the_childs_path_is_not_searched(shell, monkeypatch, program):
    class Popen(subprocess.Popen):
        def __init__(self, command, env, **more):
            super().__init__(command, env=env | {"PATH": os.environ["PATH"]}, **more)

    venv.create(other := shell.folder / "other", symlinks=True)
    script = f"#!{other}/bin/python\nimport sys\nassert sys.prefix.endswith('other')\nprint(1)"
    shell.write("other/bin/score", script).chmod(0o755)
    monkeypatch.setattr(subprocess, "Popen", Popen)
    command = f"cmd:{program} other/bin/score {{gt_file}} {{dt_file}}"
    few = "--cases", ROOT / "cases" / "curves" / "perfect-result.yaml"
    assert shell.json("check", command, "--python", "other/bin/python", *few)["verdict"] == "conforms"
    assert "no such program" in shell.error("check", command, "--python", "absent/python", *few)


@pytest.mark.parametrize(
    "target", ["glue.py:evaluate", f"cmd:{sys.executable} run.py {{gt_file}} {{dt_file}}"]
)
def test_a_target_may_print_an_emoji_under_cp1252(shell, few, monkeypatch, target):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    shell.glue("print('\N{ROCKET}')\nreturn seeded(gt, dt)['AP']")
    shell.write("run.py", PRINT_AP)
    assert shell.json("check", target, *few)["verdict"] == "conforms"


def test_a_hang_is_ended_without_process_groups(shell, few, monkeypatch):
    monkeypatch.delattr(os, "killpg")
    assert "no answer within" in shell.error("check", shell.glue("time.sleep(60)"), *few, "--timeout", 0.1)


def test_a_pack_that_was_checked_out_with_crlf_is_still_ours(shell, few):
    assert shell("generate", "pack", *few).returncode == 0
    for path in (shell.folder / "pack").iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert shell("generate", "pack", *few, "--format", "coco").returncode == 0
    assert not any(shell.folder.glob("pack/*.yaml"))
