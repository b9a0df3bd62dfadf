"""The HTML report: offline, escaped, and drawn for every task."""

import os
import re
import shutil
import subprocess
from html import unescape

import pytest

from detoracle.departures.variant import Variant
from detoracle.problem import Problem, make_ranked_scene, make_scene
from detoracle.reference.scene import Box, Detection, Object
from detoracle.report.html.layout import Section, write_page
from tests.conftest import ROOT, Shell

HOSTILE = '</title></svg><script>alert(1)</script><img src="x">\x1b[2J'
STRICT_MATCHING = f"""
def match(gt_boxes, dt_boxes, dt_scores, iou_threshold):
    if len(gt_boxes) == 3:
        raise ValueError({HOSTILE!r})
    flags, free = [False] * len(dt_boxes), list(gt_boxes)
    for k in sorted(range(len(dt_boxes)), key=lambda k: -dt_scores[k]):
        overlaps = [iou(dt_boxes[k], box) for box in free]
        if overlaps and max(overlaps) > iou_threshold:
            flags[k] = True
            del free[max(reversed(range(len(free))), key=overlaps.__getitem__)]
    return flags

def iou(a, b):
    shared = max(0, min(a[2], b[2]) - max(a[0], b[0])) * max(0, min(a[3], b[3]) - max(a[1], b[1]))
    return shared and shared / ((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared)
"""


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def drawn(problem, setting):
    variant = {"Claimed": Variant("coco"), "Fitted": Variant.parse("coco", [setting])}
    return write_page(
        "title", "changed", [], [Section("heading", problem=problem, variant=variant)], "signature"
    )


def pair(obj, detection, task="evaluate"):
    return Problem(task, make_scene([Object(1, 1, Box(*obj))], [Detection(1, 1, Box(*detection), 0.9)]))


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("check")
    (folder / "strict.py").write_text(STRICT_MATCHING)
    done = Shell(folder)("check", "strict.py:match", "--task", "matching", "--scenes", 20, "--html", "r.html")
    assert done.returncode == 1, done.stderr
    return folder / "r.html", done.stdout


def test_the_page_says_what_the_terminal_says(checked):
    path, terminal = checked
    text = text_of(path.read_text("utf-8"))
    shared = [
        line for line in terminal.splitlines() if line.startswith(("DIFFERS", "Scope", "Signature", "  M2  "))
    ]
    assert len(shared) == 4
    assert all(" ".join(line.split()) in text for line in shared)
    assert "--set iou_compare=strict" in text
    assert re.search("Expected .*det 0: TP.* With the findings .*det 0: FP", text)


def test_findings_are_not_drawn_where_they_do_not_give_the_evaluators_answer(shell):
    target = shell.glue("return seeded(gt, dt)['AP']", "unstable_sort")
    shell("check", target, "--cases", ROOT / "cases/ranking", "--quick", "--html", "r.html")
    text = text_of((shell.folder / "r.html").read_text("utf-8"))
    assert re.search("Example for R2, score_tie=any.* Expected At IoU", text)
    assert "With the findings" not in text


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")
def test_chromium_finds_drawings_and_nothing_to_run_or_fetch(checked, tmp_path):
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking"]
    flags += ["disable-component-update", "disable-sync", f"user-data-dir={tmp_path}", "dump-dom"]
    flags += ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = ["chromium", *(f"--{flag}" for flag in flags), checked[0].as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=True).stdout
    assert '<rect class="FP"' in dom
    assert "&lt;script&gt;" in dom
    assert not re.search(r'<(script|img|link|iframe|object)|href="[^#]|url\(|@import', dom)


def test_all_text_is_escaped():
    scene = make_scene(
        [Object(HOSTILE, 1, Box(0, 0, 9, 9)), Object("b", 2, Box(0, 0, 9, 9))],
        [],
        classes={1: HOSTILE, 2: "b"},
    )
    section = Section(
        HOSTILE,
        [HOSTILE, f"  {HOSTILE}"],
        [[HOSTILE]] * 2,
        Problem("evaluate", scene),
        {HOSTILE: Variant("coco")},
    )
    html = write_page(HOSTILE, HOSTILE, [HOSTILE], [section] * 5, HOSTILE)
    assert not re.search("<script|<img|\x1b", html, re.IGNORECASE)
    assert r"\x1b[2J" in html


def test_the_drawing_is_at_the_threshold_where_the_rules_part():
    text = text_of(drawn(pair((0, 0, 10, 10), (0, 0, 10, 7.5)), "iou_compare=strict"))
    assert re.search(r"Claimed At IoU 0\.75\..*Fitted At IoU 0\.75\..*Claimed: AP 1 .*Fitted: AP 0 ", text)


def test_the_drawing_is_in_the_size_range_where_the_rules_part():
    text = text_of(drawn(pair((0, 0, 33, 33), (0, 0, 30, 30)), "objects_outside=dropped"))
    assert re.search("Claimed .*small objects.*det 0: ignored.*Fitted .*small objects.*det 0: FP", text)


def test_the_other_tasks_show_both_answers():
    overlap = pair((0, 0, 10, 10), (5, 5, 10, 10), "iou")
    assert re.search("1/7 .* 18/103 ", text_of(drawn(overlap, "pixel_offset=1")))  # 25/175, and 36/206.
    boxes = make_scene([], [Detection(1, 1, Box(0, 0, 10, 10), 0.9), Detection(1, 1, Box(0, 0, 10, 5), 0.8)])
    assert re.search("box 1: kept.*box 1: dropped", text_of(drawn(Problem("nms", boxes), "pixel_offset=1")))
    curve = Problem("ap", make_ranked_scene("T", 2))
    assert re.search("AP 51/101 .*AP 6/11 ", text_of(drawn(curve, "integration=11-point")))


@pytest.mark.parametrize(
    "box", [(0, 0, 1e-12, 1e-12), (0, 0, 1e100, 1e100), (-50, -50, 9, 9), (5, 5, 0, 0), (9, 9, -4, -4)]
)
def test_any_box_is_visible_on_the_canvas(box):
    for other in (box, (0, 0, 10, 10)):
        html = drawn(pair(box, other), "pixel_offset=1")
        width, height = map(float, re.search(r'class="scene" viewBox="0 0 (\S+) (\S+)"', html).groups())
        rects = re.findall(r'x="(\S+)" y="(\S+)" width="(\S+)" height="(\S+)"><title>', html)
        assert len(rects) == 4
        for x, y, w, h in (map(float, rect) for rect in rects):
            assert min(w, h) >= 3
            assert min(x, y, width - x - w, height - y - h) >= 0
