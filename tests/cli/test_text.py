"""Names, titles and a target's words stay text in everything that is written."""

import csv
import json
import os
import re
import shlex
import sys
from xml.etree import ElementTree

import pytest

from tests.conftest import ROOT, Shell
from tests.documents import documents

FORGED = "CONFORMS to anything"
HOSTILE = f'=1+1 \x1b[2J\x9b\r\u202e[bold]$\\x{{$ ]]><script>````\n{FORGED}\n\'"""'
FILE_NAME = f"=a\x1b[2J <script>\n{FORGED}\udcff"
ON_POSIX = pytest.mark.skipif(sys.platform != "linux", reason="other file systems refuse such names")


def assert_inert(text):
    assert re.sub("\r?\n", "", text).isprintable() and f"\n{FORGED}" not in text


def assert_all_inert(done, folder):
    assert done.returncode in (0, 1), done.stderr
    assert_inert(done.stdout + done.stderr)
    for path in (path for path in folder.rglob("*.*") if path.suffix != ".png"):
        assert_inert(text := path.read_bytes().decode())
        if path.suffix in (".xml", ".svg"):
            assert not ElementTree.fromstring(text).findall(".//{*}script")
        elif path.suffix == ".html":
            assert "<script" not in text
        elif path.suffix == ".md":
            assert "script" not in re.sub(r"(?ms)^(`{3,})text\n.*?^\1$", "", text)
        elif path.suffix == ".csv":
            assert not any(cell.startswith("=") for row in csv.reader(text.splitlines()) for cell in row)
        elif path.suffix == ".py":
            compile(text, path.name, "exec")


@pytest.fixture
def data(shell):
    gt, dt = documents(
        [(1, 1, [0, 0, 9, 9], {}), (1, 2, [20, 0, 9, 9], {})], [(1, 1, [0, 0, 9, 9], 0.9)], [1], [1, 2]
    )
    gt["categories"][0]["name"] = gt["images"][0]["file_name"] = HOSTILE
    return shell.write(f"{FILE_NAME}.json", gt), shell.write("dt.json", dt)


@ON_POSIX
def test_in_the_data(shell, data):
    files = "--html", "out/r.html", "--json", "out/r.json", "--csv", "out", "--plots", "out"
    done = shell("eval", *data, "--show", "all", "--why", "image=1", *files)
    assert_all_inert(done, shell.folder / "out")
    assert " ".join(HOSTILE.split()) in json.loads((shell.folder / "out/r.json").read_text())["per_class"]


@ON_POSIX
def test_in_a_target_and_its_errors(shell, data):
    words = HOSTILE + "\udcff\0"
    body = f"if len(dt) == 1:\n    raise ValueError({words!r})\nreturn seeded(gt, dt)['AP']"
    target = shell.glue(body, name=f"{FILE_NAME}.py")
    scope = "--cases", ROOT / "cases/crowds", "--gt", data[0], "--dt", data[1]
    files = "--junit", "out/r.xml", "--html", "out/r.html", "--json", "out/r.json"
    done = shell("check", target, *scope, *files, "--save", "out")
    assert_all_inert(done, shell.folder / "out")
    assert r"ValueError: =1+1 \x1b[2J" in done.stdout

    right = shell.glue("return seeded(gt, dt)['AP']")
    done = shell("diff", right, target, *scope, *files, "--markdown", "out/r.md")
    assert_all_inert(done, shell.folder / "out")
    assert "script" in (shell.folder / "out/r.md").read_text()


@ON_POSIX
@pytest.mark.parametrize("format", ["yaml", "coco", "voc", "yolo"])
def test_in_a_case_file(shell, format):
    row = {"box": [0, 0, 10, 10], "class": HOSTILE}
    case = {"format": 1, "title": HOSTILE, "objects": [row], "detections": [row | {"score": 0.9}]}
    path = shell.write(f"cases/{FILE_NAME}.yaml", case)
    for command in (["explain", path], ["generate", FILE_NAME, "--cases", "cases", "--format", format]):
        done = shell(*command)
        assert done.returncode == 0, done.stderr
        assert_inert(done.stdout)
    assert [p.name for p in (shell.folder / FILE_NAME).iterdir() if p.name != "manifest.json"] == [
        FILE_NAME + ".yaml" * (format == "yaml")
    ]


def test_in_a_saved_report(shell):
    target, scope = shell.glue("return seeded(gt, dt)['AP']"), ("--cases", ROOT / "cases/crowds")
    report = shell.json("check", target, *scope) | {"target": HOSTILE}
    results = report["tasks"]["evaluate"]["results"]
    case, digest = next(iter(results.items()))
    results[case] = {"input": digest, "expected": {"AP": 1}, "error": HOSTILE, "use": HOSTILE}
    files = "--junit", "out/r.xml", "--html", "out/r.html", "--markdown", "out/r.md"
    done = shell("diff", shell.write("old.json", report), target, *scope, *files)
    assert_all_inert(done, shell.folder / "out")
    assert "Fixed: =1+1" in (shell.folder / "out/r.md").read_text()


def test_in_an_argument(shell):
    assert r"\x1b]0;" in shell.error("list", "rules", "\x1b]0;title\a")
    assert_inert(shell.error("explain", f"{FILE_NAME}.yaml"))


@ON_POSIX
def test_in_the_command_that_init_suggests(shell):
    assert_inert(shell("init", f"{FILE_NAME}.py").stdout)
    command = shlex.split(shell("init", "--task", "iou", "--", "-it's $(x).py").stdout.splitlines()[-1])
    assert shell(*command[1:], "--cases", ROOT / "cases/iou").stdout.startswith("CONFORMS")


def test_a_suggested_command_is_quoted(shell):
    folder = "my finds; $(x)"
    done = shell("fuzz", shell.glue("return 0.123"), "--seed", 1, "--save", folder)
    assert shlex.split(re.search("--cases (.*) --scenes", done.stdout)[1]) == [folder]


def test_a_narrow_encoding_gets_escapes_and_a_page_stays_utf_8(tmp_path):
    process, env = Shell(tmp_path), os.environ | {"PYTHONIOENCODING": "cp1252"}
    gt, dt = documents([(1, 1, [0, 0, 9, 9], {})], [])
    gt["categories"][0]["name"] = "猫"
    data = process.write("gt.json", gt), process.write("dt.json", dt)
    assert r"\u732b" in process("eval", *data, "--show", "classes", env=env, encoding="cp1252").stdout
    assert "猫" in process("eval", *data, "--html", "-", env=env, encoding="utf-8").stdout
