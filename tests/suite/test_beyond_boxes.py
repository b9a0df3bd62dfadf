"""LVIS, Open Images, masks and keypoints: outside confirmation, seeded faults, and each command."""

import json

import pytest

import detoracle
from detoracle.checking.check import Scope, check_task
from detoracle.departures.variant import Variant
from detoracle.formats.cases import read_cases
from detoracle.harness.targets import Target, connect_target
from detoracle.progress import silent
from detoracle.suite.corpus import list_disagreements, load_corpus
from detoracle.tasks import compute_answer
from tests.conftest import ROOT, sample
from tests.seeded.beyond import FAULTS, make
from tests.suite.catching import is_caught, list_cases

# pycocotools' own `decode` raises it under numpy 2.
pytestmark = pytest.mark.filterwarnings("ignore:__array__ implementation:DeprecationWarning")

SEEDED = [(protocol, fault) for protocol, faults in FAULTS.items() for fault in faults]
OFFICIAL = [
    pytest.param("pycocotools", "coco-segm", None, marks=pytest.mark.slow),
    pytest.param("pycocotools", "coco-keypoints", None, marks=pytest.mark.slow),
    ("pycocotools", "coco-keypoints sigmas=0.1,0.1", 0),
    pytest.param("lvis==0.5.3", "lvis", None, marks=pytest.mark.libraries),
]


@pytest.mark.parametrize(("target", "protocol", "scenes"), OFFICIAL)
def test_the_official_tool_confirms_every_case_and_scene(target, protocol, scenes):
    """The corpus test holds the oracle to the written values, and this holds the tool to the oracle."""
    variant = Variant.parse(protocol)
    with connect_target(Target(target), variant) as (evaluator,):
        run = check_task(evaluator, Scope(variant, scenes=scenes), silent, diagnose=False).run
    assert [trial.case.name for trial in run.trials if trial.failed] == []
    passed = {trial.case.name for trial in run.trials if trial.status == "passed"}
    assert {case.name for case in load_corpus() if variant in case.expect} <= passed
    assert run.judge.tolerance <= 1e-6 and run.judge.names == tuple(variant.protocol.figures)


@pytest.mark.slow
@pytest.mark.parametrize("protocol", FAULTS)
def test_the_fault_free_evaluator_conforms(protocol):
    assert detoracle.check(make(protocol), protocol, strict=True).verdict == "conforms"


@pytest.mark.slow
@pytest.mark.parametrize(("protocol", "fault"), SEEDED)
def test_a_fault_is_caught(protocol, fault):
    assert is_caught(make(protocol, fault), protocol)


@pytest.mark.parametrize(("protocol", "fault"), sample([(p, f) for p, f in SEEDED if FAULTS[p][f]], 3))
def test_a_coherent_fault_is_named(protocol, fault):
    diagnosis = detoracle.check(make(protocol, fault), protocol, scenes=0).diagnosis
    assert (diagnosis["settings"], diagnosis["complete"]) == ([FAULTS[protocol][fault]], True)


@pytest.mark.slow
@pytest.mark.parametrize("protocol", FAULTS)
def test_generated_cases_read_back_in_both_formats(shell, protocol):
    for format, source in (("yaml", "--count=3"), ("coco", "--cases=yaml")):
        done = shell("generate", format, "--protocol", protocol, source, "--format", format)
        assert done.returncode == 0, done.stderr
    cases = read_cases(shell.folder / "yaml")
    assert len(cases) == 3 and not any(map(list_disagreements, cases))
    assert detoracle.check(make(protocol), protocol, cases=shell.folder / "yaml").cases["passed"] == 3
    for path in (shell.folder / "coco").glob("*/expected.json"):
        figures = detoracle.evaluate(path.with_name("gt.json"), path.with_name("dt.json"), protocol).figures
        assert figures == pytest.approx(json.loads(path.read_text())["figures"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("protocol", "fault", "drawn"),
    [
        ("lvis", "exhaustive", "not exhaustive"),
        ("coco-segm", "by_boxes", ' mask"'),
        ("coco-keypoints", "visible_only", ' keypoint"'),
    ],
)
def test_a_diff_names_the_change_and_a_report_draws_it(shell, protocol, fault, drawn):
    head = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\nfrom tests.seeded.beyond import make\n"
    shell.write("both.py", f"{head}old, new = make({protocol!r}), make({protocol!r}, {fault!r})\n")
    setting = Variant.parse(protocol, [FAULTS[protocol][fault]])

    def moves_ap(case):
        right, wrong = (compute_answer(case.problem, each, ["AP"]) for each in (Variant(protocol), setting))
        return right != wrong

    case = next(case for case in list_cases(protocol) if setting in case.expect and moves_ap(case))
    options = "--protocol", protocol, "--cases", case.path
    report = shell.json("diff", "both.py:old", "both.py:new", *options)
    assert report["broken"] and not report["fixed"]
    assert shell("check", "both.py:new", *options, "--html", "page.html").returncode == 1
    assert drawn in (shell.folder / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check pycocotools --protocol lvis", "cannot be given lvis"),
        ("check pycocotools --protocol coco-segm --task nms", "only the task evaluate"),
        ("check pycocotools --protocol coco-segm --set pixel_offset=1", "no meaning under coco-segm"),
        ("check pycocotools --set sigmas=0.1", "no meaning under coco"),
        ("check arrays.py:evaluate --protocol coco-keypoints", "must ask for gt and dt"),
        ("generate out --protocol lvis --format yolo", "cannot carry lvis"),
    ],
)
def test_what_cannot_be_served_is_refused(shell, arguments, message):
    shell.write("arrays.py", "def evaluate(gt_boxes, dt_boxes, dt_labels): return 0")
    assert message in " ".join(shell.error(*arguments.split()).split())
