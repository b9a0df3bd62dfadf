"""`eval` explains a score, on a scene with one error of every kind."""

import csv
import json
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

DATA = Path(__file__).resolve().parents[3] / "shared" / "data" / "coco-val2017-yolov8n"
EVAL = "eval", "gt.json", "dt.json"
CAT, DOG = 1, 2
# Image, class, x, width. Every box is 10 high, at y = 0.
OBJECTS = [
    (1, CAT, 0, 10),
    (1, CAT, 100, 10),
    (2, DOG, 0, 10),
    (2, DOG, 100, 10),
    (3, CAT, 0, 10),
    (3, CAT, 100, 10),
]
DETECTIONS = [
    (1, CAT, 300, 10, 0.9),  # background
    (1, CAT, 0, 10, 0.8),  # a hit
    (1, CAT, 0, 8, 0.7),  # its duplicate, at IoU 0.8
    (1, CAT, 100, 4, 0.6),  # poorly placed, at IoU 0.4
    (2, CAT, 0, 10, 0.5),  # on a dog
    (2, CAT, 100, 3, 0.4),  # poorly placed on a dog
    (3, CAT, 0, 10, 0.3),  # a hit
    (2, DOG, 100, 10, 0.2),  # a hit
]
# The cats rank F T F F F F T with 4 to find, and the dogs T with 2 to find.
ALL_POINT = ("--set", "integration=all-point", "--set", "iou_thresholds=0.5")
CAT_AP, DOG_AP = (1 / 2 + 2 / 7) / 4, 1 / 2


def write(folder, objects=OBJECTS, detections=DETECTIONS, names=("cat", "dog"), crowds=()):
    def row(image, label, x, width):
        return {"image_id": image, "category_id": label, "bbox": [x, 0, width, 10]}

    gt = {
        "images": [{"id": k, "file_name": f"p{k}.jpg", "width": 640, "height": 480} for k in (1, 2, 3)],
        "categories": [{"id": k, "name": name} for k, name in enumerate(names, 1)],
        "annotations": [
            row(*each) | {"id": k + 1, "iscrowd": int(k in crowds)} for k, each in enumerate(objects)
        ],
    }
    (folder / "gt.json").write_text(json.dumps(gt))
    (folder / "dt.json").write_text(json.dumps([row(*each[:4]) | {"score": each[4]} for each in detections]))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path)
    return tmp_path


@pytest.fixture
def run(shell):
    return partial(shell, *EVAL)


@pytest.fixture
def report(shell):
    return partial(shell.json, *EVAL)


def rows(found, table):
    return [tuple(row.values()) for row in found[table]["rows"]]


def test_plain_eval_explains_nothing_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "detoracle", *EVAL, "--json", "-"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert set(json.loads(done.stdout)) == {"format", "command", "signature", "figures", "per_class", "notes"}
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and not imported & {"matplotlib", "jinja2", "numpy", "rich", "hypothesis"}


def test_each_cause_is_counted_and_costed(report):
    gains = {
        "localisation": ((1 / 2 + 1 / 2 + 3 / 7) / 4 - CAT_AP) / 2,  # F T F T F F T
        "class": ((1 / 2 + 2 / 6) / 4 - CAT_AP + 1 - DOG_AP) / 2,  # The dogs gain a hit too.
        "both": (2 / 6 - 2 / 7) / 4 / 2,
        "duplicate": (2 / 6 - 2 / 7) / 4 / 2,
        "background": ((1 + 2 / 6) / 4 - CAT_AP) / 2,
        "missed": (CAT_AP * 4 / 3 - CAT_AP) / 2,  # Only the last cat has no detection near it.
    }
    ap = (CAT_AP + DOG_AP) / 2
    assert rows(report(*ALL_POINT, "--show", "errors"), "errors") == [
        (cause, 1, pytest.approx(ap + gain), pytest.approx(gain)) for cause, gain in gains.items()
    ]


def test_the_confusion_matrix_adds_up_to_the_counts(report):
    found = report("--score-threshold", "0.3", "--show", "confusion,images")
    assert [found["figures"][name] for name in ("TP", "FP", "FN", "F1")] == [2, 5, 4, 4 / 13]
    assert set(rows(found, "confusion")) == {
        ("cat", "cat", 2),
        ("dog", "cat", 1),
        ("(background)", "cat", 4),
        ("cat", "(background)", 2),
        ("dog", "(background)", 1),
    }
    assert rows(found, "images") == [("p1.jpg", 1, 3, 1), ("p2.jpg", 0, 2, 2), ("p3.jpg", 1, 0, 1)]


def test_the_terminal_shows_a_small_matrix_whole(run):
    lines = [
        line.split() for line in run("--score-threshold", "0.3", "--show", "confusion").stdout.splitlines()
    ]
    assert ["dog", "1", "0", "1"] in lines
    assert ["(background)", "4", "0", "0"] in lines


def test_the_best_f1_is_the_default_threshold(report):
    found = report("--show", "f1", "--show", "confusion")
    best = [(row["class"], row["score_threshold"], row["F1"]) for row in found["f1"]["rows"]]
    assert best == [("(all)", 0.2, 6 / 14), ("cat", 0.3, 4 / 11), ("dog", 0.2, 2 / 3)]
    assert found["confusion"]["score_threshold"] == 0.2


@pytest.mark.parametrize(("other", "printed"), [(0.5, "0.899"), (0.89991, "0.89999")])
def test_a_threshold_has_only_the_digits_that_it_needs(run, folder, other, printed):
    write(folder, OBJECTS[:1], [(1, CAT, 0, 10, 0.8999999761581421), (2, CAT, 0, 10, other)])
    assert f"scores from {printed}." in run("--show", "images", "--html", "page.html").stdout
    assert "0.8999999" not in (folder / "page.html").read_text()


def test_tied_scores_pass_a_threshold_together(report, folder):
    write(folder, OBJECTS[:2], [(1, CAT, 0, 10, 0.9), (1, CAT, 100, 10, 0.5), *[(2, CAT, 0, 10, 0.5)] * 3])
    assert rows(report("--show", "f1"), "f1")[0][:5] == ("(all)", 0.9, 1, 0, 1)  # 2/3, against 4/7 at 0.5.


def test_a_detection_on_a_crowd_is_no_error(report, folder):
    write(folder, [(1, CAT, 0, 10), (1, CAT, 200, 200)], DETECTIONS[:2], crowds=[1])
    found = report("--show", "all", "--why", "detection=0")
    assert [count for _, count, *_ in rows(found, "errors")] == [0] * 6
    assert rows(found, "confusion") == [("cat", "cat", 1)]
    assert rows(found, "why")[0][5:7] == ("ignored", "C1")


def test_why_names_each_outcome_even_after_nms(report):
    found = report("--set", "nms=0.7", "--why", "image=p1", "--why", "detection=4")["why"]["rows"]
    assert [(row["what"], row["outcome"], row["rule"]) for row in found] == [
        ("detection 0", "FP: background", "M1"),
        ("detection 1", "TP", "M3"),
        ("detection 2", "dropped", ""),
        ("detection 3", "FP: localisation", "M2"),
        ("object 0", "found", ""),
        ("object 1", "FN", ""),
        ("detection 4", "FP: class", "M1"),
    ]
    assert "IoU 1 with object 2, dog" in found[-1]["why"]


def test_protocols_stand_side_by_side(report):
    found = report("--show", "protocols")
    ap50 = found["protocols"]["rows"][1]
    assert ap50["voc2010"] == pytest.approx((CAT_AP + DOG_AP) / 2)
    assert ap50["voc2007"] == pytest.approx((3 / 2 + 3 * 2 / 7 + 6) / 11 / 2)
    assert ap50["coco"] == pytest.approx((26 / 2 + 25 * 2 / 7 + 51) / 101 / 2)
    assert ("pixel_offset", "0", "1", "1") in [row[:4] for row in rows(found, "protocol_settings")]


def test_class_weights_change_the_mean_and_the_explanation_says_what_it_leaves_out(report):
    found = report(*ALL_POINT, "--set", "class_weights=cat:3", "--show", "errors")
    assert found["figures"]["AP"] == pytest.approx((3 * CAT_AP + DOG_AP) / 4)
    assert "class_weights=cat:3" in found["notes"][0]


def test_a_size_range_has_its_own_threshold(report):
    cat = report(*ALL_POINT, "--set", "size_thresholds=small:0.4", "--show", "classes")["classes"]["rows"][0]
    assert (cat["objects"], cat["small"], cat["medium"]) == (4, 4, 0)
    assert (cat["AP"], cat["APs"]) == pytest.approx((CAT_AP, (1 / 2 + 1 / 2 + 3 / 7) / 4))


@pytest.mark.parametrize(("threshold", "false_positives"), [(0.7, 4), (0.8, 5)])
def test_nms_has_a_threshold_of_its_own(report, threshold, false_positives):
    assert report("--set", f"nms={threshold}", "--score-threshold", "0")["figures"]["FP"] == false_positives


def test_the_signature_with_a_split_is_taken_back(report):
    first = report("--set", "class_weights=cat:2", "--split", "val (night) a=b")
    assert first["signature"].endswith(", split val (night) a=b)")
    assert report("--protocol", first["signature"])["figures"] == first["figures"]


def test_files_carry_the_signature_and_keep_names_as_text(report, folder):
    names = ("=1+1;@x", r"_$\nope{$ <b>猫")
    write(folder, names=names)
    signature = report("--csv", "out", "--plots", "out", "--html", "r.html", "--split", "$a_$")["signature"]
    tables = {p.stem: [*csv.DictReader(p.read_text("utf-8").splitlines())] for p in folder.glob("out/*.csv")}
    assert set(tables) == {"figures", "errors", "f1", "confusion", "images", "classes"}
    assert {row["signature"] for table in tables.values() for row in table} == {signature}
    assert [row["class"] for row in tables["classes"]] == ["'=1+1;'@x", names[1]]
    for name in ("precision_recall", "f1", "confusion", "errors"):
        with Image.open(f"out/{name}.png") as picture:
            assert picture.info["Description"] == signature
    for name in ("precision_recall", "confusion"):
        assert {*names, signature} <= set(ElementTree.parse(f"out/{name}.svg").getroot().itertext())
    page = Path("r.html").read_text("utf-8")
    assert signature in page
    assert "&lt;b&gt;猫" in page
    assert "<b>猫" not in page


@pytest.mark.parametrize(("objects", "detections"), [(OBJECTS, []), ([], DETECTIONS)])
def test_an_empty_side_is_explained_too(report, folder, objects, detections):
    write(folder, objects, detections)
    found = report("--show", "all", "--why", "image=1", "--html", "r.html")
    assert sum(count for _, count, *_ in rows(found, "errors")) == len(objects) + len(detections)


def test_a_thousand_classes_make_a_small_page(report, folder):
    objects = [(1 + k % 3, k + 1, 20 * k, 10) for k in range(1200)]
    write(folder, objects, [(*each, 0.5) for each in objects[::2]], [f"kind {k}" for k in range(1200)])
    assert len(rows(report("--html", "r.html"), "classes")) == 1200
    assert Path("r.html").stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--show", "eror"), "Did you mean errors?"),
        (("--why", "detection=8"), "8 detections"),
        (("--why", "image=p9"), "no image"),
        (("--why", "1"), "image=NAME"),
        (("--split", "a\nb"), "one line"),
        (("--html", "gt.json"), "overwrite"),
        (("--csv", ".", "--json", "errors.csv"), "overwrite"),
        (("--plots", "out", "--show", "classes"), "a part that has a chart"),
    ],
)
def test_bad_requests_are_refused(run, options, message):
    done = run(*options)
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are absent")
def test_real_detections_agree_with_tidecv(shell):
    """The counts are tidecv 1.0.1's, given the detections that no crowd absorbs."""
    found = shell.json(
        "eval", DATA / "gt.json", DATA / "dt.json", "--show", "all", "--score-threshold", "0.4"
    )
    assert [count for _, count, *_ in rows(found, "errors")] == [210, 116, 92, 99, 206, 1714]
    objects = Counter()
    for actual, _, count in rows(found, "confusion"):
        objects[actual] += count
    assert all(objects[row["class"]] == row["objects"] for row in found["classes"]["rows"])
    assert sum(row["FP"] for row in found["images"]["rows"]) == found["figures"]["FP"]
