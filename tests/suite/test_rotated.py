"""Checks of rotated boxes: a sound clipper, seeded faults, wiring, packs and reports."""

import json
from math import radians

import pytest

import detoracle
from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.harness.targets import Target, connect_target
from tests.conftest import ROOT
from tests.seeded import rotated
from tests.seeded.rotated import FAULTS, find_corners, make, measure_iou
from tests.suite.catching import is_caught

SEEDED = ROOT / "tests" / "seeded" / "rotated.py"


@pytest.mark.slow
@pytest.mark.parametrize("task", ["iou", "nms", "evaluate"])
def test_a_sound_clipper_in_float32_conforms(task):
    report = detoracle.check(getattr(rotated, task), "dota", dtype="float32")
    assert report.verdict == "conforms" and report.cases["passed"] > 200


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught(fault):
    assert is_caught(make(fault), "dota")


@pytest.mark.exhaustive
@pytest.mark.parametrize("fault", [fault for fault, setting in FAULTS.items() if setting])
def test_a_coherent_fault_is_named(fault):
    diagnosis = detoracle.check(
        make(fault), "dota", scenes=None if fault in ("capped", "floor", "duplicates_ignored") else 0
    ).diagnosis
    assert (diagnosis["settings"], diagnosis["complete"]) == ([FAULTS[fault]], True)


@pytest.mark.parametrize("fault", ["hulls", "contained_is_one"])
def test_a_wrong_measure_is_named_with_two_boxes(fault):
    report = detoracle.check(lambda a, b: measure_iou(a, b, fault, float), "dota", quick=True)
    assert report.diagnosis["settings"] == [FAULTS[fault]]
    assert [len(report.counterexample[side]) for side in ("boxes_a", "boxes_b")] == [1, 1]


@pytest.mark.parametrize(
    ("read", "options"),
    [
        (lambda x, y, w, h, a: (x, y, w, h, radians(a)), ["--angle degrees"]),
        (lambda x, y, w, h, a: (x, y, w, h, -a), ["--angle radians-ccw"]),
        (lambda x, y, w, h, a: (x + w / 2, y + h / 2, w, h, a), ["--boxes xywha"]),
    ],
)
def test_another_convention_is_told_by_its_option(read, options):
    def iou(a, b):
        return measure_iou(find_corners(*read(*a)), find_corners(*read(*b)))

    report = detoracle.check(iou, "dota", boxes="cxcywha", quick=True)
    assert (report.verdict, report.diagnosis["wiring"], report.diagnosis["settings"]) == (
        "differs",
        options,
        [],
    )


def test_a_target_that_wants_five_numbers_is_told_the_option():
    with pytest.raises(InputError, match="give --boxes cxcywha"):
        detoracle.check(lambda a, b: measure_iou(find_corners(*a), find_corners(*b)), "dota", scenes=0)


def test_an_empty_array_has_the_columns_of_its_layout():
    widths = set()

    def evaluate(gt_boxes, gt_rows, dt_boxes):
        widths.update((boxes.shape[1], gt_rows.shape[1]) for boxes in [*gt_boxes, *dt_boxes])
        return 0

    empty = [case for case in detoracle.load_cases() if case.case.name == "selection/empty-images"]
    with connect_target(Target(evaluate), Variant("dota")) as (evaluator,):
        evaluator.ask(evaluator.view(empty[0].case.problem))
    assert widths == {(8, 10)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("format", "gt", "dt"),
    [("dota", "labelTxt", "results"), ("yolo", "labels", "predictions"), ("coco", "gt.json", "dt.json")],
)
def test_generated_files_score_as_expected(shell, format, gt, dt):
    options = "--cases", ROOT / "cases" / "rotated", "--task", "evaluate", "--format", format
    assert shell("generate", "pack", "--protocol", "dota", *options).returncode == 0
    folders = [path.parent for path in (shell.folder / "pack").glob("*/expected.json")]
    assert len(folders) >= 10
    for folder in folders:
        figures = detoracle.evaluate(folder / gt, folder / dt, "dota").figures
        assert figures == pytest.approx(json.loads((folder / "expected.json").read_text())["figures"])


def test_a_report_draws_rotated_boxes_and_saves_a_case_that_reads_back(shell):
    glue = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\nfrom tests.seeded.rotated import make\n"
    shell.write("glue.py", f"{glue}evaluate = make('hulls')\n")
    options = "--protocol", "dota", "--scenes", 0
    assert (
        shell("check", "glue.py:evaluate", *options, "--html", "page.html", "--save", "saved").returncode == 1
    )
    assert "<polygon" in (shell.folder / "page.html").read_text("utf-8")
    assert shell("check", f"{SEEDED}:evaluate", "--cases", "saved").returncode == 0


@pytest.mark.parametrize(
    ("protocol", "geometry", "base"),
    [
        ("coco", "masks", "coco-segm"),
        ("coco-segm", "boxes", "coco"),
        ("voc2010", "rotated", "voc2010-rotated"),
        ("dota", "rotated", "dota"),
        ("lvis", "boxes", "lvis"),
    ],
)
def test_a_geometry_gives_a_protocol_whose_signature_reads_back(protocol, geometry, base):
    variant = Variant.parse(protocol, geometry=geometry)
    assert variant == Variant.parse(variant.signature()) == Variant(base)


def test_vocs_rules_hold_on_masks():
    """The second mask overlaps the first object most, and that is taken. COCO gives it the other."""

    def make_row(rows, **more):
        return {
            "image_id": 1,
            "category_id": 1,
            "segmentation": {"size": [10, 1], "counts": [0, rows, 10 - rows]},
        } | more

    objects = [make_row(rows, id=rows, bbox=[0, 0, 1, rows]) for rows in (10, 6)]
    gt = {"images": [{"id": 1, "width": 1, "height": 10}], "categories": [{"id": 1}], "annotations": objects}
    dt = [make_row(10, score=0.9), make_row(9, score=0.8)]
    scored = (detoracle.evaluate(gt, dt, name, geometry="masks") for name in ("voc2010", "coco"))
    assert [result.figures["AP50"] for result in scored] == [0.5, 1]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"protocol": "miou", "geometry": "rotated"}, "cannot take --geometry"),
        ({"geometry": "round"}, "no geometry"),
        ({"boxes": "corners"}, "--geometry rotated"),
        ({"protocol": "dota", "boxes": "xyxy"}, "which has corners"),
        ({"protocol": "dota", "angle": "turns"}, "no angle"),
        ({"protocol": "dota", "task": "ap"}, "only the tasks evaluate, iou, nms"),
    ],
)
def test_what_has_no_meaning_is_refused(options, says):
    with pytest.raises(InputError, match=says):
        detoracle.check(rotated.iou, **options)
