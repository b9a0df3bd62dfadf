"""KITTI: the devkit's figures, seeded faults, label files, and each command."""

import json
import re
from fractions import Fraction
from functools import cache

import pytest

import detoracle
from detoracle.departures.kitti import SETTINGS
from detoracle.departures.variant import Variant
from detoracle.formats.cases import read_cases
from detoracle.geometry.cuboids import write_frames
from detoracle.suite.corpus import list_disagreements
from detoracle.suite.plan import build_suite, list_golden_cases
from tests.conftest import ROOT
from tests.seeded.kitti import FAULTS, make

KITTI = "--protocol", "kitti"
CASES = list_golden_cases("evaluate", Variant("kitti"))
CAR = "0 0 0.5 100 100 200 150 1.5 1.6 3.9 1 1.7 20 0.3"
REGION = "DontCare -1 -1 -10 400 100 600 200 -1 -1 -1 -1000 -1000 -1000 -10"
GLUE = f"""
    import sys
    from pathlib import Path
    sys.path.insert(0, {str(ROOT)!r})
    from tests.seeded.kitti import make

    def read(folder):
        return [path.read_text().splitlines() for path in sorted(Path(folder).iterdir())]

    def right(kitti_dir, faults=()):
        return make(*faults)(read(kitti_dir + "/label_2"), read(kitti_dir + "/results/data"))

    def mirrored(kitti_dir):
        return right(kitti_dir, ["other_sense"])
"""


def write_folders(folder, labels, results):
    """Two folders, from each frame's lines."""
    for side, frames in (("gt", labels), ("dt", results)):
        (folder / side).mkdir()
        for frame, lines in enumerate(frames):
            (folder / side / f"{frame:06}.txt").write_text("".join(f"{line}\n" for line in lines))
    return folder / "gt", folder / "dt"


@pytest.fixture
def folders(tmp_path):
    """Two hits with a false positive between them, which in 2D a DontCare region absorbs."""
    stray = "Car -1 -1 0 450 120 550 180 1.5 1.6 3.9 9 1.7 30 0 0.8"
    labels = [[f"Car {CAR}", REGION], [f"Car {CAR}", f"Cyclist {CAR}"], []]
    return write_folders(tmp_path, labels, [[f"Car {CAR} 0.9", stray], [f"car {CAR} 0.7"], []])


@pytest.mark.parametrize(("points", "settings"), [("R40", []), ("R11", ["integration=11-point"])])
def test_real_frames_give_the_devkits_figures(shared_data, points, settings):
    folder, views = (
        shared_data / "kitti-car-150",
        {"2D": "2d", "Bird's-eye": "bev", "3D": "3d", "Orientation": "aos"},
    )
    figures = detoracle.evaluate(folder / "label_2", folder / "results", "kitti", settings=settings).figures
    rows = re.findall(rf"\| (\S+) {points} \| (\S+) \| (\S+) \| (\S+) \|", (folder / "SOURCE.md").read_text())
    assert len(rows) >= 3
    for view, *percentages in rows:
        ours = [figures[f"{views[view]}_{level}"] for level in ("easy", "moderate", "hard")]
        assert [f"{float(100 * value):.6f}" for value in ours] == percentages


@pytest.mark.slow
def test_the_fault_free_evaluator_conforms():
    report = detoracle.check(make(), "kitti", strict=True)
    assert report.verdict == "conforms" and report.cases["passed"] > 150


@pytest.mark.parametrize("fault", [fault for fault, setting in FAULTS.items() if setting])
def test_a_golden_case_catches_a_coherent_fault(fault):
    evaluate, setting = make(fault), Variant.parse("kitti", [FAULTS[fault]])
    case = min((case for case in CASES if setting in case.expect), key=lambda case: case.problem.size())
    sides = [case.problem.scene.objects, case.problem.scene.detections]
    found = evaluate(*(write_frames(side, case.problem.scene) for side in sides))
    expected = {name: float(value) for name, value in case.expect[setting].items()}
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert expected != pytest.approx(Variant("kitti").evaluate(case.problem.scene, expected).figures)


@pytest.mark.slow
def test_each_setting_shows_at_eleven_points_too():
    """R11 reads only every fourth slot."""
    base = Variant.parse("kitti integration=11-point")
    suite = sorted((*CASES, *build_suite("evaluate", base)), key=lambda case: case.problem.size())
    right = cache(lambda case: base.evaluate(case.problem.scene))

    def shows(setting, value):
        cases = sorted(suite, key=lambda case: setting.rule not in case.rules)
        return any(
            base.set({setting.name: value}).evaluate(case.problem.scene) != right(case) for case in cases
        )

    values = [(setting, value) for setting in SETTINGS for value in [*setting.named][1:]]
    assert [(setting.name, value) for setting, value in values if not shows(setting, value)] == []


@pytest.mark.exhaustive
@pytest.mark.parametrize(("fault", "setting"), FAULTS.items())
def test_a_fault_is_caught_and_if_coherent_named(fault, setting):
    report = detoracle.check(make(fault), "kitti")
    assert report.verdict == "differs"
    diagnosis = report.diagnosis
    assert (diagnosis["settings"], diagnosis["complete"]) == ([setting] if setting else [], bool(setting))


def test_a_mean_over_all_three_classes_is_a_free_choice():
    def evaluate(gt_lines, dt_lines):
        types = {line.split()[0].lower() for lines in dt_lines for line in lines}
        share = len(types & {"car", "pedestrian", "cyclist"}) / 3
        return make()(gt_lines, dt_lines).get("2d_easy", 0) * share

    assert detoracle.check(evaluate, "kitti", scenes=0).verdict == "conforms"


def test_eval_gives_each_view_and_says_what_is_not_scored(shell, folders):
    report = shell.json("eval", *folders, *KITTI, "--html", "page.html", "--csv", "tables")
    assert [report["figures"][f"{view}_hard"] for view in ("2d", "aos", "bev", "3d")] == [
        1 / 40,
        1 / 40,
        1 / 60,
        1 / 60,
    ]
    assert report["classes"]["rows"][-1] == {"class": "Car", "view": "3d"} | dict.fromkeys(
        ("easy", "moderate", "hard"), 1 / 60
    )
    assert report["per_class"]["Cyclist"]["3d_hard"] is None
    assert "has no Cyclist" in report["notes"][0] and "Car has 2 at easy" in report["notes"][1]


def test_a_list_chooses_the_frames(folders, tmp_path):
    (folders[1] / "000001.txt").unlink()
    (tmp_path / "val.txt").write_text("000000\n")
    result = detoracle.evaluate(
        *folders, "kitti", settings=["integration=11-point"], images=tmp_path / "val.txt"
    )
    assert result.figures["3d_easy"] == Fraction(1, 11)


@pytest.mark.parametrize(
    ("labels", "results", "figure", "value"),
    [
        # A class is scored in 2D only if some detection of it starts inside the image.
        ([f"Car {CAR}"], ["Car 0 0 0 -1 100 200 150 1.5 1.6 3.9 1 1.7 20 0.3 0.9"], "2d_easy", None),
        # The Van takes the short detection in the first pass and the other in the second: 0/0.
        (
            [f"Van {CAR}", f"Car {CAR}"],
            [f"Car {CAR.replace('150', '139')} 0.9", f"Car {CAR} 0.8"],
            "3d_easy",
            None,
        ),
        # A region that has a cuboid absorbs in 3D too.
        (
            [f"Car {CAR}", f"DontCare {CAR.replace(' 20 ', ' 40 ')}"],
            [f"Car {CAR} 0.8", f"Car {CAR.replace(' 20 ', ' 40 ')} 0.9"],
            "3d_easy",
            Fraction(1, 11),
        ),
    ],
)
def test_input_that_no_check_has_is_scored_as_by_the_devkit(tmp_path, labels, results, figure, value):
    folders = write_folders(tmp_path, [labels], [results])
    figures = detoracle.evaluate(*folders, "kitti", settings=["integration=11-point"]).figures
    assert figures[figure] == value and figures["bev_hard"] is not None


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("dt/000001.txt", None, "dt lacks 1 frame: '000001'. --images"),
        ("dt/000009.txt", "", "000009.txt: .* has no frame of that name"),
        ("dt/000001.txt", f"Car {CAR}", "000001.txt, line 1: 14 numbers .* swapped"),
        ("gt/000001.txt", f"Car {CAR} 0.9", "15 numbers follow 'Car'"),
        ("gt/000001.txt", f"Person sitting {CAR}", "'Person sitting' is not one word"),
        ("dt/000001.txt", f"Car {CAR} nan", "the score is nan"),
        ("gt/000001.txt", f"Car {CAR.replace('200', '50')}", "is not a box's left"),
        (
            "gt/000001.txt",
            f"Car {CAR.replace('3.9', '-3.9')}",
            "line 1: a height, width or length is negative",
        ),
        ("gt/000001.txt", f"Car {CAR.replace('0.3', 'inf')}", "line 1: a value is NaN, infinite"),
        ("gt/000001.txt", f"Car {CAR.replace('0 0 ', '0 0.5 ', 1)}", "the occlusion is 0.5"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(folders, tmp_path, name, text, message):
    (tmp_path / name).unlink() if text is None else (tmp_path / name).write_text(text)
    with pytest.raises(detoracle.InputError, match=message):
        detoracle.evaluate(*folders, "kitti")


@pytest.mark.parametrize(
    ("protocol", "options", "message"),
    [
        ("coco", {}, "Give --protocol kitti"),
        ("kitti", {"gt_boxes": "xyxy"}, "--gt-boxes has no meaning"),
        ("kitti", {"score_threshold": 0.5}, "takes no score threshold"),
        ("kitti", {"settings": ["integration=all-point"]}, "40-point, 11-point or 41-point"),
        ("kitti", {"settings": ["min_overlaps=0.5,0.5"]}, "three overlaps"),
    ],
)
def test_an_option_without_a_meaning_is_refused(folders, protocol, options, message):
    with pytest.raises(detoracle.InputError, match=message):
        detoracle.evaluate(*folders, protocol, **options)


def test_a_target_must_ask_for_the_inputs_of_its_protocol():
    with pytest.raises(detoracle.InputError, match="need --protocol kitti: dt_lines, gt_lines"):
        detoracle.check(make())
    with pytest.raises(detoracle.InputError, match="must ask for kitti_dir"):
        detoracle.check(lambda gt, dt: 1, "kitti")


def test_a_close_call_in_your_data_is_rounding(tmp_path):
    """On the ground the IoU is 2.8/4, and a double of 2.8 falls just short."""
    line = "Car 0 0 0 100 100 200 150 1.5 2 {} 0 1.5 20 0"
    folders = write_folders(tmp_path, [[line.format(4)]] * 2, [[f"{line.format(v)} 0.9"] for v in (4, 2.8)])

    def evaluate(gt_lines, dt_lines):
        return make()(
            gt_lines, [[each.replace(" 2.8 ", " 2.800001 ") for each in lines] for lines in dt_lines]
        )

    report = detoracle.check(evaluate, "kitti", scenes=0, gt=folders[0], dt=folders[1])
    assert (report.verdict, report.data["status"]) == ("conforms", "rounding")


@pytest.mark.slow
def test_check_names_a_fault_and_reports_it_in_kittis_lines(shell, folders):
    shell.write("glue.py", GLUE)
    options = "--scenes", 0, "--gt", folders[0], "--dt", folders[1], "--html", "page.html", "--save", "repro"
    done = shell("check", "glue.py:mirrored", *KITTI, *options)
    assert (
        done.returncode == 1 and "footprint=mirrored" in done.stdout and "result 000000: Car " in done.stdout
    )
    assert "From above" in (shell.folder / "page.html").read_text("utf-8")
    assert not any(map(list_disagreements, read_cases(shell.folder / "repro")))
    assert "Precision at the kept scores (U2, U3): 1/1 at 0.9, 2/3 at 0.7" in shell("explain", "truck").stdout


def test_diff_reduces_a_change_to_kittis_lines(shell):
    shell.write("glue.py", GLUE)
    case = ROOT / "cases" / "kitti" / "rotation-sense.yaml"
    done = shell("diff", "glue.py:right", "glue.py:mirrored", *KITTI, "--cases", case, "--html", "page.html")
    assert done.returncode == 1 and "result 000000: Car " in done.stdout


@pytest.mark.slow
def test_a_pack_has_kittis_files_and_each_class_s_figures(shell):
    assert shell("generate", "pack", *KITTI, "--count", 6, "--format", "kitti").returncode == 0
    paths = list((shell.folder / "pack").glob("*/expected.json"))
    assert len(paths) == 6
    for path in paths:
        expected, folders = (
            json.loads(path.read_text()),
            (path.with_name("label_2"), path.with_name("results") / "data"),
        )
        found = make()(
            *([file.read_text().splitlines() for file in sorted(each.iterdir())] for each in folders)
        )
        assert found == pytest.approx({name: v for name, v in expected["figures"].items() if v is not None})
        by_class = detoracle.evaluate(*folders, "kitti").per_class
        assert {c: {n: v and float(v) for n, v in row.items()} for c, row in by_class.items()} == expected[
            "by_class"
        ]
