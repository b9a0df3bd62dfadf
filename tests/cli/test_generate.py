"""`detoracle generate`, as a user runs it. The power of its packs is in tests/packs/test_packs.py."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

import detoracle
from detoracle.formats.cases import read_cases
from detoracle.formats.pack_folder import write_pack
from tests.conftest import Shell

CONSUMER = Path(__file__).parents[2] / "examples" / "pack_consumer.js"
SCENE = """format: 1
objects: [{box: [0, 0, 10, 10], class: cat}, {box: [20, 0, 30, 10], class: cat}]
detections: [{box: [0, 0, 10, 10], score: 0.9, class: cat}, {box: [50, 0, 60, 9], score: 0.1, class: cat}]
"""


@pytest.fixture
def run(shell):
    def run(*arguments, code=0):
        done = shell(*arguments)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


def small_pack(folder, hash_seed):
    env = os.environ | {"PYTHONHASHSEED": hash_seed}
    assert Shell(folder)("generate", ".", "--format", "coco", "--count", 6, env=env).returncode == 0
    return folder


def read(path):
    return json.loads(path.read_text())


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def cases_in(folder):
    return [folder / case["name"] for case in read(folder / "manifest.json")["cases"]]


def assert_pycocotools_agrees(folder, count):
    assert len(cases_in(folder)) == len(list(folder.glob("*/expected.json"))) == count
    for case in cases_in(folder):
        truth = COCO(case / "gt.json")
        official = COCOeval(truth, truth.loadRes(str(case / "dt.json")), "bbox")
        official.evaluate()
        official.accumulate()
        official.summarize()
        expected = [
            -1 if value is None else value for value in read(case / "expected.json")["figures"].values()
        ]
        assert list(official.stats) == pytest.approx(expected, rel=0, abs=1e-9), case


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return small_pack(tmp_path_factory.mktemp("pack"), "1")


def test_pycocotools_reproduces_a_pack(pack):
    assert_pycocotools_agrees(pack, 6)


@pytest.mark.exhaustive
def test_pycocotools_reproduces_a_large_pack(run, tmp_path):
    run("generate", tmp_path, "--format", "coco", "--count", 1000, "--seed", 7)
    assert_pycocotools_agrees(tmp_path, 1000)


def test_a_case_explains_itself(pack):
    case = cases_in(pack)[0]
    expected, (first, *_) = read(case / "expected.json"), read(pack / "manifest.json")["cases"]
    assert expected["generated"] and "Rank 1" in expected["derivation"]
    assert len(expected["outcomes"]) == len(read(case / "dt.json"))
    assert expected["exact"]["figures"].keys() == expected["figures"].keys()
    for guard in first["guards"]:
        wrong = detoracle.evaluate(
            case / "gt.json",
            case / "dt.json",
            settings=[guard["setting"]],
            score_threshold=expected["score_threshold"],
        )
        if guard["figure"] in expected["figures"]:
            right = expected["figures"][guard["figure"]]
            assert wrong.figures[guard["figure"]] != (right and pytest.approx(right, abs=0.001))


@pytest.mark.slow
def test_the_same_bytes_under_any_hash_seed(pack, tmp_path):
    assert contents(small_pack(tmp_path, "2")) == contents(pack)


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_javascript_consumes_a_pack(pack, tmp_path):
    right = subprocess.run(["node", CONSUMER, pack], capture_output=True, text=True)
    assert (right.returncode, right.stdout[:17]) == (0, "6 of 6 cases pass")
    (tmp_path / "wrong.js").write_text("exports.evaluate = () => ({ AP: 0.5 });")
    wrong = subprocess.run(["node", CONSUMER, pack, tmp_path / "wrong.js"], capture_output=True, text=True)
    assert wrong.returncode == 1 and "AP: expected" in wrong.stdout


def test_check_runs_an_aimed_pack(run, tmp_path):
    run("generate", tmp_path, "--rule", "crowd", "--count", 12, "--set", "score_tie=any")
    cases = read_cases(tmp_path)
    assert len(cases) == 12 and all(case.generated for case in cases)
    for case in cases:
        scores = [detection.score for detection in case.problem.scene.detections]
        assert any(obj.crowd for obj in case.problem.scene.objects) and len(set(scores)) == len(scores)
    assert "12 of 12" in run("check", "pycocotools", "--task", "evaluate", "--cases", tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "protocol", "sides"),
    [("voc", "voc2007", ("Annotations", "results")), ("yolo", "coco", ("labels", "predictions"))],
)
@pytest.mark.parametrize("count", [6, pytest.param(60, marks=pytest.mark.exhaustive)])
def test_native_files_score_as_expected(run, tmp_path, format, protocol, sides, count):
    run("generate", tmp_path, "--format", format, "--protocol", protocol, "--count", count)
    assert len(cases_in(tmp_path)) == count
    for case in cases_in(tmp_path):
        yolo = {"sizes": case / "sizes.json", "gt_names": case / "data.yaml"}
        more = yolo if format == "yolo" else {}
        result = detoracle.evaluate(*(case / side for side in sides), protocol, **more)
        assert result.figures == pytest.approx(read(case / "expected.json")["figures"], abs=1e-9), case


def test_own_scenes_get_their_answers(run, tmp_path):
    (tmp_path / "mine.yaml").write_text(SCENE)
    run("generate", tmp_path / "out", "--cases", tmp_path / "mine.yaml")
    text = (tmp_path / "out" / "mine.yaml").read_text()
    assert "AP: 51/101" in text and "cat at IoU 0.5" in text and "generated: true" in text
    assert "not written by detoracle" in run("generate", tmp_path, "--cases", tmp_path / "mine.yaml", code=2)

    (tmp_path / "mine.yaml").write_text(SCENE + "expect: {coco: {AP: 1/2}}")
    said = run("generate", tmp_path / "out", "--cases", tmp_path / "mine.yaml", code=2)
    assert "the case is wrong" in said and "51/101" in said


def test_cases_cut_from_data_keep_the_crowd_and_no_names(run, tmp_path):
    place = {"image_id": 987654, "category_id": 4321}
    boxes = [([100, 100, 300, 300], 1), ([10.5, 10, 40, 40], 0), ([500, 10, 40, 40], 0)]
    gt = {
        "images": [{"id": 987654, "file_name": "secret.jpg", "width": 640, "height": 480}],
        "categories": [{"id": 4321, "name": "secret"}],
        "annotations": [place | {"id": 55550 + k, "bbox": b, "iscrowd": c} for k, (b, c) in enumerate(boxes)],
    }
    dt = [place | {"bbox": [120, 120, 30, 30], "score": 0.9}, place | {"bbox": boxes[1][0], "score": 0.8}]
    for name, document in (("gt", gt), ("dt", dt)):
        (tmp_path / name).with_suffix(".json").write_text(json.dumps(document))
    data = "--gt", tmp_path / "gt.json", "--dt", tmp_path / "dt.json"
    run("generate", tmp_path / "out", *data, "--rule", "C1")
    (text,) = (path.read_text() for path in (tmp_path / "out").glob("*.yaml"))
    assert "crowd: true" in text and not any(word in text for word in ("secret", "987654", "4321", "5555"))


def test_the_corpus_is_exported_as_far_as_the_format_goes(run, tmp_path):
    run("generate", tmp_path, "--corpus", "--format", "yolo", "--rule", "C1,M4")
    assert (tmp_path / "matching-duplicate-before-a-hit" / "labels").is_dir()
    assert "crowds/crowd-need-not-be-found" in read(tmp_path / "manifest.json")["left_out"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("--format xml", "no format"),
        ("--rule Q9", "no rule"),
        ("--task nms --format voc", "--format json"),
        ("--corpus --count 3", "no --count"),
    ],
)
def test_bad_arguments_write_nothing(run, tmp_path, arguments, says):
    assert says in run("generate", tmp_path / "out", *arguments.split(), code=2)
    assert not (tmp_path / "out").exists()


def test_no_name_leads_out_of_the_folder(run, tmp_path):
    (tmp_path / "...yaml").write_text(SCENE)
    assert "outside the folder" in run("generate", "a/b", "--cases", "...yaml", "--format", "coco", code=2)
    assert not (tmp_path / "a").exists()


def test_writing_again_replaces_only_its_own_files(tmp_path):
    write_pack(tmp_path, {"a/x": b"1", "b/x": b"1", "c": b"1"}, {})
    (tmp_path / "b" / "notes").write_text("mine")
    write_pack(tmp_path, {"c": b"2"}, {})
    left = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*"))
    assert left == ["b", "b/notes", "c", "manifest.json"] and (tmp_path / "c").read_bytes() == b"2"


@pytest.mark.parametrize("touched", ["kept", "stale", "new/file", "new", "manifest.json", "link"])
def test_it_refuses_before_it_writes(tmp_path, touched):
    folder = tmp_path / "pack"
    write_pack(folder, {"first": b"1", "kept": b"1", "stale": b"1"}, {})
    if touched == "link":
        (folder / "new").symlink_to(tmp_path, target_is_directory=True)
    else:
        (folder / touched).parent.mkdir(exist_ok=True)
        with (folder / touched).open("a") as file:
            file.write("\n")
    before = {name: (folder / name).read_bytes() for name in ("first", "kept", "stale", "manifest.json")}
    with pytest.raises(detoracle.InputError, match="nothing was written"):
        write_pack(folder, {"first": b"2", "kept": b"2", "new/file": b"2"}, {})
    assert before == {name: (folder / name).read_bytes() for name in before}
