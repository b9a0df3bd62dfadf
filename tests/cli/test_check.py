import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import detoracle
from examples import in_house
from tests.conftest import ROOT
from tests.documents import documents
from tests.seeded.evaluator import make

EXAMPLE = f"{ROOT / 'examples' / 'in_house.py'}:evaluate"
FEW = "--cases", ROOT / "cases" / "crowds"


def run_saved_tests(shell):
    """As the program `pytest` does, which leaves the current folder off the path."""
    command, env = [sys.executable, "-Pm", "pytest", "proofs"], {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=shell.folder, env=os.environ | env, capture_output=True, text=True)


def test_the_example_differs_and_every_report_says_so(shell):
    shutil.copy(ROOT / "examples" / "in_house.py", shell.folder)
    target = f"{shell.write('tools/no-identifier.v2.py', 'from in_house import evaluate')}:evaluate"
    done = shell("check", target, "--scenes", 0, "--json", "r.json", "--junit", "r.xml", "--save", "proofs")
    assert done.returncode == 1 and done.stdout.startswith("DIFFERS from coco")
    shown = (ROOT / "README.md").read_text().partition("```text\n")[2].partition("```")[0]
    assert all(part in done.stdout for part in shown.split("..."))
    suite = ElementTree.parse(shell.folder / "r.xml").find("testsuite")
    assert int(suite.get("failures")) == len(suite.findall("*/failure")) > 1

    assert shell.json("check", "pycocotools", "--cases", "proofs")["verdict"] == "conforms"
    (case,) = detoracle.load_cases(cases=shell.folder / "proofs")
    with pytest.raises(AssertionError, match=r"expected 1, got 0\.5"):
        case.check(in_house.evaluate)
    test = run_saved_tests(shell)
    assert "Obtained: 0.5" in test.stdout and "Expected: 1.0" in test.stdout


@pytest.mark.slow
def test_a_saved_test_of_an_adapter_stands_alone(shell):
    shell(
        "check",
        "pycocotools",
        "--cases",
        ROOT / "cases/hazards/annotation-id-zero.yaml",
        "--strict",
        "--save",
        "proofs",
    )
    test = run_saved_tests(shell)
    assert "Obtained: 0.0" in test.stdout and "Expected: 1.0" in test.stdout


def test_a_signature_is_taken_back_and_pyproject_gives_defaults(shell):
    report = shell.json("check", EXAMPLE, *FEW, "--set", "crowd_overlap=iou")
    assert shell.json("check", EXAMPLE, *FEW, "--protocol", report["signature"]) == report
    shell.write("pyproject.toml", f"[tool.detoracle]\ntarget = '{EXAMPLE}'\nset = {{crowd_overlap = 'iou'}}")
    assert (
        shell.json("check", *FEW) == report | {"config": "pyproject.toml"} and report["verdict"] == "conforms"
    )
    shell.write("pyproject.toml", "[tool.detoracle]\nprotocl = 'coco'")
    assert "'protocl', which is not an option" in shell.error("check", EXAMPLE)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "pycoco"], "Did you mean pycocotools"),
        (["check", "absent.py:evaluate"], "absent.py: no such file"),
        (["check", "glue.py"], "name the function or class too"),
        (["diff", "glue.py", "pycocotools"], "name the function or class too"),
        (["check", "glue.py:absent"], "has no attribute 'absent'"),
        (["check", "broken.py:evaluate"], "No module named 'absent_library' (broken.py, line 1)"),
        (
            ["check", "glue.py:odd"],
            "asks for 'truth', which is not an input of the task evaluate. The names are: gt,",
        ),
        (["check", "glue.py:unnamed"], "not a dict with any of AP"),
        (["check", "cmd:./absent {gt_file}"], "cannot be run"),
        (["check", "serve:echo hello"], "printed 'hello'"),
        (["check", "pycocotools", "--timeout", "nan"], "at least 0.001"),
        (["check", "pycocotools", "--task", "nms"], "has no task nms"),
        (["check", "pycocotools", "--protocol", "waymo"], "no protocol 'waymo'"),
        (["check", "pycocotools", "--without", "crowds"], "Did you mean crowd"),
        (
            [
                "check",
                "pycocotools",
                "--cases",
                ROOT / "tests/formats/samples/case-1.yaml",
                "--without",
                "crowd",
            ],
            "Nothing was compared",
        ),
        (["check", "pycocotools", "--gt", "gt.json"], "--gt and --dt go together"),
        (["check", "pycocotools", "--cases", "wrong.yaml"], "the case is wrong, not the evaluator"),
        (["check", "glue.py:odd", "--json", "glue.py"], "would overwrite"),
        (["eval", "gt.json", "dt.json", "--json", "gt.json"], "would overwrite"),
        (["eval", "gt.json", "absent.json"], "absent.json"),
        (["eval", "gt.json", "stray.json"], "stray.json, detection 0: image_id 9 is not in gt.json."),
        (["eval", "gt.json", "dt.json", "--iou", "0.5"], "--set iou_thresholds=0.5"),
        (["eval", "gt.json", "dt.json", "--iou-thr=0.5"], "--set iou_thresholds=0.5"),
        (["eval", "gt.json", "dt.json", "--conf", "0.5"], "--score-threshold"),
        (["explain", "M44"], "Did you mean M4? See `detoracle list rules`"),
        (["list", "things"], "Choose from: adapters"),
    ],
)
def test_bad_input_gets_one_message_and_exit_code_2(shell, arguments, message):
    gt, dt = documents([(1, 1, [0, 0, 9, 9], {})], [(1, 1, [0, 0, 9, 9], 0.9)])
    for name, content in {
        "gt.json": gt,
        "dt.json": dt,
        "stray.json": [dt[0] | {"image_id": 9}],
        "glue.py": "def odd(truth, dt): pass\ndef unnamed(gt, dt): return {'score': 1}",
        "broken.py": "import absent_library",
        "wrong.yaml": "format: 1\nranking: {outcomes: T, objects: 1}\nexpect: {coco: {AP: 1/2}}",
    }.items():
        shell.write(name, content)
    assert message in shell.error(*arguments)


def test_a_pack_that_cannot_be_run_says_which_format_can(shell):
    shell("generate", "golden", "--cases", ROOT / "cases/crowds", "--format", "coco")
    assert "--format yaml" in shell.error("check", "pycocotools", "--cases", "golden")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([None], 0.5), "lists of numbers"),
        (([1], 0.5, [[1]]), "lists of numbers"),
        (([1], 0.5, None, "high"), "lists of numbers"),
        (([1], None), "between 0 and 1"),
        (([1], 1.5), "between 0 and 1"),
        (([float("nan")], 0.5), "must be finite"),
    ],
)
def test_bad_values_for_nms_are_input_errors(arguments, message):
    with pytest.raises(detoracle.InputError, match=message):
        detoracle.nms([[0, 0, 1, 1]], *arguments)


def test_a_setting_may_be_an_array():
    gt, dt = documents([(1, 1, [0, 0, 10, 10], {})], [(1, 1, [0, 0, 10, 6], 0.9)])
    result = detoracle.evaluate(gt, dt, settings={"iou_thresholds": np.array([0.5, 0.75])})
    assert result.figures["AP"] == 0.5  # An IoU of 0.6 passes one of the two.


def test_a_crash_widens_no_column_of_the_table():
    def evaluate(gt, dt):
        assert len(dt) != 3, "a long message " * 10
        return in_house.evaluate(gt, dt)

    text = str(detoracle.check(evaluate, cases=FEW[1], quick=True))
    assert "plain IoU.  -0.0008\n      It fails on" in text


def test_a_negative_count_of_scenes_is_an_input_error():
    with pytest.raises(detoracle.InputError, match="0 or more"):
        detoracle.check(make(), scenes=-1)


def test_explain_prints_a_rule_and_walks_through_a_case(shell):
    rule = shell("explain", "m5").stdout
    assert "coco: free; voc2007: all" in rule and "Authority: definition" in rule
    walk = shell("explain", "duplicate-before-a-hit", "--protocol", "voc2010").stdout
    assert "Rank 2: FP, detection 1 (score 0.8) finds object 0 taken (M4)." in walk and "= 5/6" in walk


@pytest.mark.parametrize(
    ("what", "entry"),
    [("adapters", "torchvision"), ("protocols", "voc2010"), ("rules", "M4"), ("cases", "ap/perfect")],
)
def test_list(shell, what, entry):
    assert entry in shell("list", what).stdout


def test_a_failing_case_reads_well_in_pytest():
    (case,) = [case for case in detoracle.load_cases("coco") if str(case).endswith("/duplicate-before-a-hit")]
    case.check(make())
    with pytest.raises(
        AssertionError, match=r"(?s)second detection.*AP: expected 253/303 = 0.834983, got 1.*explain M4"
    ):
        case.check(make("duplicates_ignored"))
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        case.check(lambda gt, dt: 1 / 0)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_when_installed_outside_the_checkout(tmp_path, source):
    def uv(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "uv", *arguments], cwd=tmp_path, check=True, capture_output=True, text=True
        )

    if source == "wheel":
        uv("build", ROOT, "--out-dir", tmp_path)
    elif not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    requirement = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    done = uv("tool", "run", "--from", requirement, "detoracle", "check", "pycocotools", "--scenes=0")
    assert done.stdout.startswith("CONFORMS")
