"""`check --locate` and `--watch`, on small evaluators with one line changed."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
from textwrap import dedent

import pytest

import detoracle
from detoracle.departures import SETTINGS
from detoracle.harness.uses import USES
from detoracle.locating.cues import read_cues
from detoracle.spec import spec
from detoracle.suite.features import FEATURES

# VOC's AP, in loops. Its names say nothing, so that traces and edits have to find each fault.
LOOPS = """\
def f(a, b):
    u = min(a[2], b[2]) - max(a[0], b[0]) + 1
    v = min(a[3], b[3]) - max(a[1], b[1]) + 1
    if u <= 0 or v <= 0:
        return 0.0
    s = (a[2] - a[0] + 1) * (a[3] - a[1] + 1) + (b[2] - b[0] + 1) * (b[3] - b[1] + 1)
    return u * v / (s - u * v)


def g(marks, n):
    k, rows = 0, []
    for i, mark in enumerate(marks):
        k += mark
        rows.append(k / (i + 1))
    for i in range(len(rows) - 2, -1, -1):
        rows[i] = max(rows[i], rows[i + 1])
    return sum(row for row, mark in zip(rows, marks) if mark) / n


def evaluate(gt_boxes, gt_labels, gt_difficult, dt_boxes, dt_labels, dt_scores, num_classes):
    out = []
    for c in range(num_classes):
        xs, ys = {}, []
        for i in range(len(gt_boxes)):
            xs[i] = [(b, d) for b, e, d in zip(gt_boxes[i].tolist(), gt_labels[i], gt_difficult[i]) if e == c]
            ys += [(s, i, b) for b, e, s in zip(dt_boxes[i].tolist(), dt_labels[i], dt_scores[i]) if e == c]
        n = sum(not d for each in xs.values() for _, d in each)
        if n == 0:
            continue
        done, marks = set(), []
        for _, i, b in sorted(ys, key=lambda y: -y[0]):
            m, j = -1, None
            for k, (a, _) in enumerate(xs[i]):
                if f(a, b) > m:
                    m, j = f(a, b), k
            if m >= 0.5:
                if not xs[i][j][1]:
                    marks.append((i, j) not in done)
                    done.add((i, j))
            else:
                marks.append(False)
        out.append(g(marks, n))
    return sum(out) / len(out) if out else None
"""
# One image's matching, with no branch where it decides.
VECTORISED = """\
import numpy as np


class Boxes:
    @staticmethod
    def measure(a, b):
        sides = np.minimum(a[:, None, 2:], b[:, 2:]) - np.maximum(a[:, None, :2], b[:, :2])
        shared = np.clip(sides, 0, None).prod(-1)
        both = (a[:, None, 2:] - a[:, None, :2]).prod(-1) + (b[:, 2:] - b[:, :2]).prod(-1)
        return np.divide(shared, both - shared, out=np.zeros_like(shared), where=shared > 0)


def nms(boxes, scores, iou_threshold):
    rest, kept = np.argsort(-scores, kind="stable"), []
    while len(rest):
        kept.append(rest[0])
        rest = rest[1:][Boxes.measure(boxes[rest[:1]], boxes[rest[1:]])[0] <= iou_threshold]
    return kept
"""
VOC = ("--protocol", "voc2010", "--quick", "--locate")
FAULTS = {
    "iou_compare": ("if m >= 0.5:", "if m > 0.5:"),
    "iou_tie": ("if f(a, b) > m:", "if f(a, b) >= m:"),
    "iou_epsilon": ("(s - u * v)", "(s - u * v + 0.01)"),
    "duplicates": ("marks.append((i, j) not in done)", "marks.append((i, j) not in done or True)"),
    "score_above": ("dt_scores[i]) if e == c]", "dt_scores[i]) if e == c and s > 0.25]"),
    "max_dets": ("key=lambda y: -y[0]):", "key=lambda y: -y[0])[:50]:"),
    "envelope": ("max(rows[i], rows[i + 1])", "max(rows[i], rows[i])"),
    "class_without_detections": ("if n == 0:", "if n == 0 or not ys:"),
    "images_without_detections": (
        "            xs[i] = [",
        "            if not len(dt_boxes[i]):\n                continue\n            xs[i] = [",
    ),
    "coordinates": ("zip(dt_boxes[i].tolist(),", "zip(dt_boxes[i].round().tolist(),"),
    "pixel_offset": (" + 1\n", " + 2\n"),
}


def spoil(source, old, new):
    """The source with a fault, and the fault's line."""
    return source.replace(old, new, 1), source[: source.index(old)].count("\n") + 1


def list_located(report):
    return [*report["diagnosis"]["findings"], *report["diagnosis"]["leftovers"]]


@pytest.mark.exhaustive
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_among_the_first_three_lines(shell, fault):
    source, line = spoil(LOOPS, *FAULTS[fault])
    shell.write("ap.py", source)
    located = list_located(shell.json("check", "ap.py:evaluate", *VOC))
    assert f"ap.py:{line}" in located[0]["lines"][:3]


def test_the_fix_is_a_patch_and_the_source_stays_text(shell):
    commented = LOOPS.replace("if n == 0:", "if (  # n = objects\n            n\n        ) == 0:")
    source, line = spoil(commented, "if m >= 0.5:", "if m > 0.5:  # <script>é\x1b[2J")
    (shell.folder / "my code").mkdir()
    (file := shell.folder / "my code" / "ap.py").write_bytes(saved := source.replace("\n", "\r\n").encode())
    reports = ("--json", "a.json", "--html", "a.html", "--junit", "a.xml")
    text = shell("check", "my code/ap.py:evaluate", *VOC, *reports).stdout
    assert file.read_bytes() == saved
    (finding,) = json.loads((shell.folder / "a.json").read_text("utf-8"))["diagnosis"]["findings"]
    assert finding["lines"][0] == f"{os.path.join('my code', 'ap.py')}:{line}"
    changed = [row[0] + row[1:].strip()[:12] for row in finding["fix"].splitlines()[2:] if row[0] in "+-"]
    assert changed == ["-if m > 0.5: ", "+if m >= 0.5:"]
    assert finding["fix"].endswith("\r\n")
    assert "if m >= 0.5:" in text
    assert "\x1b" not in text
    for name in ("a.html", "a.xml"):
        page = (shell.folder / name).read_text("utf-8")
        assert "&lt;script&gt;é\\x1b" in page
        assert "<script>é" not in page


def test_a_branch_that_no_input_takes_is_listed_and_a_missing_rule_is_named(shell):
    source, line = spoil(
        LOOPS, "        n = sum(", "        if c == 77:\n            continue\n        n = sum("
    )
    source = source.replace("gt_difficult, ", "").replace("gt_difficult[i]", "[0] * 9999")
    shell.write("ap.py", source + "\n\ndef unused():\n    return 1\n")
    report = shell.json("check", "ap.py:evaluate", *VOC)
    assert report["unreached"] == [f"ap.py:{line + 1}"]
    (finding,) = report["diagnosis"]["findings"]
    assert (finding["lines"], finding["lacks"]) == ([], "it never reads the flag")


@pytest.mark.slow
def test_vectorised_code_in_a_method_of_a_function_given_in_process(tmp_path):
    source, line = spoil(VECTORISED, "np.clip(sides, 0,", "np.clip(sides + 1, 0,")
    (path := tmp_path / "suppress.py").write_text(source, "utf-8")
    exec(compile(source, str(path), "exec"), names := {})
    report = detoracle.check(names["nms"], quick=True, locate=True)
    (finding,) = report.diagnosis["findings"]
    assert finding["lines"][0] == f"{path}:{line}"
    assert "+        shared = np.clip(sides, 0, None)" in finding["fix"]


@pytest.mark.slow
def test_a_class_is_located_in_its_methods(shell):
    source, line = spoil(LOOPS, *FAULTS["iou_compare"])
    shell.write("worker.py", source)  # A module of our own has this name too.
    metric = """
        from worker import evaluate

        class Metric:
            def __init__(self, num_classes):
                self.rows, self.classes = [[] for _ in range(6)], num_classes

            def update(self, gt_boxes, gt_labels, gt_difficult, dt_boxes, dt_labels, dt_scores):
                given = gt_boxes, gt_labels, gt_difficult, dt_boxes, dt_labels, dt_scores
                for row, more in zip(self.rows, given):
                    row += more

            def compute(self):
                return evaluate(*self.rows, self.classes)

            def reset(self):
                self.rows[0].clear()
    """
    shell.write("metric.py", metric)
    text = shell("check", "metric.py:Metric", *VOC, "--json", "a.json").stdout
    assert text.splitlines()[1] == "1 rule differs, and 1 way to use it fails."
    diagnosis = json.loads((shell.folder / "a.json").read_text("utf-8"))["diagnosis"]
    assert diagnosis["findings"][0]["lines"][0] == f"worker.py:{line}"
    assert [(use["use"], use["lines"][0]) for use in diagnosis["uses"]] == [("reset", "metric.py:17")]


def test_altered_code_changes_no_file_and_starts_no_program(shell):
    """An edit opens the branch, as it stands on the line that reads most like the fault."""
    harm = """
        import ctypes, os, shutil, subprocess, sys, tempfile
        LOG = open("log.txt", "a")

        def tidy():
            for act in (
                lambda: open("new.txt", "w"),
                lambda: open("keep/old.txt", "a").write("more"),
                lambda: os.rename("keep/old.txt", tempfile.mktemp()),
                lambda: shutil.rmtree("keep"),
                lambda: os.mkdir("made"),
                lambda: print("altered", file=LOG, flush=True),
                lambda: subprocess.run([sys.executable, "-c", "open('child.txt', 'w')"]),
                lambda: LANDLOCK and ctypes.CDLL(None).creat(b"from_c.txt", 0o644),
            ):
                try:
                    act()
                except OSError:
                    pass
            with tempfile.TemporaryDirectory() as folder:
                open(os.path.join(folder, "allowed.txt"), "w").close()
            return True

        LANDLOCK = sys.platform == "linux" and ctypes.CDLL(None).syscall(444, None, 0, 1) > 0
    """
    # Without the comparison that is never true, `tidy` runs, and the fault is mended.
    fault = "if m > 0.5 or (m == 0.5 and num_classes < 0 and tidy()):"
    shell.write(
        "ap.py", dedent(harm) + LOOPS.replace("if m >= 0.5:", fault).replace("m > 0.5", "int(m * 2 - 1e-12)")
    )
    shell.write("keep/old.txt", "old")
    (finding,) = shell.json("check", "ap.py:evaluate", *VOC)["diagnosis"]["findings"]
    assert "tidy()" in finding["fix"].split("\n+")[-1].split("\n")[0]
    files = {p.relative_to(shell.folder).as_posix(): p for p in shell.folder.rglob("*")}
    assert files.keys() == {"ap.py", "keep", "keep/old.txt", "log.txt"}
    assert (files["keep/old.txt"].read_text(), files["log.txt"].read_text()) == ("old", "")


def test_only_python_can_be_located(shell):
    assert "--locate needs a Python target" in shell.error("check", "cmd:cat {gt_file}", "--locate")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_watch_says_what_each_save_changed(shell):
    shell.write("glue.py", "from package.boxes import nms\n")
    shell.write("package/boxes.py", spoil(VECTORISED, "<= iou", "< iou")[0])
    command = [sys.executable, "-m", "detoracle", "check", "glue.py:nms", "--quick", "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=shell.folder, text=True, **pipes) as process:
        lines = queue.Queue()
        threading.Thread(target=lambda: [*map(lines.put, process.stdout)], daemon=True).start()

        def read_round():
            text = ""
            while "Watching" not in text:
                text += lines.get(timeout=120)
            return text

        try:
            assert read_round().startswith("DIFFERS")
            shell.write("package/boxes.py", "def nms(:\n")
            assert "SyntaxError" in read_round()
            shell.write("package/boxes.py", spoil(VECTORISED, "np.clip(sides,", "np.clip(sides + 1,")[0])
            text = read_round()
            assert "Fixed: N2 nms_compare=inclusive\nNew:   B5 intersection=extra-pixel" in text
            assert "Left:  nothing" in text
        finally:
            process.terminate()
        assert process.wait(30) == 128 + signal.SIGTERM


def test_every_cue_is_a_pattern_for_a_known_key():
    cues = read_cues()
    known = {*SETTINGS, *spec().rules, *FEATURES, *USES, "float32", "state"}
    assert {key.partition("=")[0] for cue in cues.cues for key in cue.keys} <= known
    assert [cue.keys for cue in cues.cues if cues.rate_line(cue, "pass")] == []
