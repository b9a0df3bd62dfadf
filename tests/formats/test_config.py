"""Options in pyproject.toml."""

import pytest

from tests.conftest import ROOT
from tests.documents import documents
from tests.formats.scene_files import FILES


def test_paths_are_relative_to_the_file_and_a_table_is_settings(shell):
    table = 'images = "list.txt"\nset = {iou_thresholds = [0.5, 0.75]}\nsplit = "a.py:f"'
    for name, text in (FILES | {"pyproject.toml": f"[tool.detoracle]\n{table}", "list.txt": "a"}).items():
        shell.write(name, text)
    shell.folder /= "voc"
    report = shell.json("eval", ".", "../dt.csv")
    assert report["figures"]["AP"] == 1
    assert report["signature"].startswith("coco iou_thresholds=0.5,0.75 ")
    assert report["signature"].endswith("split a.py:f)")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("detoracle = [['scenes', 3]]", "[tool.detoracle] must be a table"),
        ("detoracle.scenes =", "not TOML: Invalid value (at line 2"),
        ("detoracle.scenes = 2.5", "[tool.detoracle], scenes: '2.5' is not a valid integer"),
        ("detoracle.strict = 'maybe'", "[tool.detoracle], strict: "),
        ("detoracle.protocol = ['coco']", "[tool.detoracle], protocol: it must be one"),
        ('detoracle.images = "\\u0000"', "[tool.detoracle], images: it must be one"),
    ],
)
def test_a_bad_value_is_refused_with_its_key(shell, line, says):
    shell.write("pyproject.toml", f"[tool]\n{line}\n")
    assert f"pyproject.toml: {says}" in shell.error("list", "protocols")


def test_an_error_says_where_options_came_from(shell):
    shell.write("pyproject.toml", '[tool.detoracle]\nprotocol = "cocoa"\n')
    said = shell.error("check", "pycocotools")
    assert "cocoa" in said and str(shell.folder / "pyproject.toml") in said


def test_a_key_of_very_many_parts_is_refused(shell):
    shell.write("pyproject.toml", f"[tool.detoracle]\n{'a.' * 400_000}a = 1\n")
    assert "nested too deeply" in shell.error("list", "protocols")


OWN = "[tool.detoracle]\ntarget = 'own.py:evaluate'\nset = ['integration=11-point']\npercent = true\n"
CASE = "--cases", ROOT / "cases" / "curves" / "two-of-three-found.yaml"


@pytest.fixture
def project(shell):
    """A project whose target returns percentages of an 11-point AP, seen from a folder below it."""
    shell.write("pyproject.toml", OWN)
    glue = "import detoracle as d\ndef evaluate(gt, dt): return {} * d.evaluate(gt, dt, {!r}).figures['AP']"
    shell.write("own.py", glue.format(100, "coco integration=11-point"))
    shell.write("below/other.py", glue.format(1, "coco"))
    shell.write("below/eleven.py", glue.format(1, "coco integration=11-point"))
    shell.folder /= "below"
    return shell


@pytest.mark.parametrize("target", [[], ["../below/../own.py:evaluate"]])
def test_its_own_target_gets_the_options_and_the_report_names_the_file(project, target):
    report = project.json("check", *target, *CASE)
    assert (report["verdict"], report["config"]) == ("conforms", "../pyproject.toml")
    assert "integration=11-point" in report["signature"]


@pytest.mark.parametrize("more", ["", "protocol = 'coco integration=11-point'"])
def test_another_target_gets_none_of_them(project, more):
    project.write("../pyproject.toml", OWN + more)
    report = project.json("check", "other.py:evaluate", *CASE)
    assert (
        report["verdict"] == "conforms" and "config" not in report and "11-point" not in report["signature"]
    )


def test_in_a_diff_only_its_own_side_gets_the_wiring(project):
    done = project("diff", "eleven.py:evaluate", "../own.py:evaluate", *CASE)
    assert done.returncode == 0 and "Options from ../pyproject.toml." in done.stdout


def test_eval_and_generate_take_settings_only_from_a_file_without_a_target(project):
    def outputs(*options):
        runs = project("generate", "pack", *CASE, *options), project("eval", "gt.json", "dt.json", *options)
        assert [run.returncode for run in runs] == [0, 0]
        return [("11-point" in run.stdout, "Options from ../pyproject.toml" in run.stderr) for run in runs]

    gt, dt = documents([(1, 1, [0, 0, 9, 9], {})], [(1, 1, [0, 0, 9, 9], 0.9)])
    project.write("gt.json", gt)
    project.write("dt.json", dt)
    assert outputs() == [(False, False)] * 2
    project.write("../pyproject.toml", OWN.replace("target", "# target"))
    assert outputs() == [(True, True)] * 2
    assert outputs("--protocol", "coco (detoracle 0.1.0)") == [(False, False)] * 2
