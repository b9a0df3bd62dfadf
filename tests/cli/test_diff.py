import json
from xml.etree import ElementTree

import pytest

from tests.conftest import ROOT, Shell
from tests.documents import documents

QUICK = "--scenes", 0
FEW = "--cases", ROOT / "cases" / "crowds"
SAMPLES = ROOT / "tests" / "formats" / "samples"


def side(shell, name, *faults):
    return shell.glue(
        "return {k: v for k, v in seeded(gt, dt).items() if k[0] == 'A'}", *faults, name=f"{name}.py"
    )


def test_changes_are_judged_grouped_by_rule_and_reduced(shell):
    old, new = side(shell, "old", "crowd_dropped"), side(shell, "new", "overlap_tie_first")
    objects = [(1, 1, [0, 0, 10, 10], {}), (1, 1, [100, 100, 50, 50], {"iscrowd": 1})]
    gt, dt = documents(objects, [(1, 1, [110, 110, 9, 9], 0.9), (1, 1, [0, 0, 10, 10], 0.8)])
    data = "--gt", shell.write("gt.json", gt), "--dt", shell.write("dt.json", dt)
    files = "--json", "d.json", "--junit", "d.xml", "--html", "d.html", "--markdown", "d.md"
    done = shell("diff", old, new, *QUICK, *data, *files)
    assert done.returncode == 1
    assert done.stdout.splitlines()[1] == "On your data, AP: was 0.5, is 1; the oracle gives 1."
    report = json.loads((shell.folder / "d.json").read_text())
    assert [(group["kind"], group["rule"]) for group in report["groups"]] == [
        ("broken", "M6"),
        ("fixed", "C1"),
    ]
    assert all(
        len(g["example"]["input"]["objects"] + g["example"]["input"]["detections"]) <= 4
        for g in report["groups"]
    )
    assert all(entry["new"] == pytest.approx(entry["expected"]) for entry in report["fixed"])
    assert (
        "#### Fixed: C1" in (shell.folder / "d.md").read_text()
        and "<svg" in (shell.folder / "d.html").read_text()
    )
    assert len(ElementTree.parse(shell.folder / "d.xml").findall(".//failure")) > len(report["fixed"])


@pytest.mark.slow
def test_wrong_before_and_after_can_still_move_and_a_hazard_counts(shell):
    old, new = (
        side(shell, "old", "sloped_tail", "crash_without_detections"),
        side(shell, "new", "trapezoid_101"),
    )
    cases = [f"--cases={ROOT / 'cases' / topic}" for topic in ("curves", "hazards")]
    report = shell.json("diff", old, new, *cases)
    assert report["moved"] and not report["broken"]
    assert [entry["case"] for entry in report["fixed"] if isinstance(entry["old"], str)] == [
        "hazards/no-boxes-at-all",
        "hazards/no-detections",
    ]


@pytest.mark.slow
def test_a_baseline_is_stable_and_fails_only_on_a_change(shell):
    target = side(shell, "ours", "crowd_dropped")
    for name, run in (("baseline.json", shell), ("again.json", Shell(shell.folder))):
        run("check", target, *FEW, "--set", "max_dets=none", "--json", name)
    baseline = (shell.folder / "baseline.json").read_text()
    assert baseline == (shell.folder / "again.json").read_text() and len(baseline) < 8_000
    assert shell.json("diff", "baseline.json", "again.json")["verdict"] == "same"
    wider = shell.json("diff", "baseline.json", target, *FEW, "--scenes", 3)
    assert wider["verdict"] == "same" and f"the {wider['shared']} inputs that both share" in wider["notes"][0]
    assert shell.json("diff", "baseline.json", side(shell, "ours"), *FEW)["fixed"]
    assert "was made under coco max_dets=none" in shell.error(
        "diff", "baseline.json", target, "--protocol", "voc2007", *FEW
    )


@pytest.mark.slow
def test_a_renamed_case_is_paired_by_its_input(shell):
    shell("check", side(shell, "old", "crowd_dropped"), *FEW, "--json", "old.json")
    before = shell.json("diff", "old.json", side(shell, "new"), *FEW)
    shell.write("renamed.json", (shell.folder / "old.json").read_text().replace("on-a-crowd", "on-a-throng"))
    after = shell.json("diff", "renamed.json", "new.py:evaluate", *FEW)
    assert any("on-a-crowd" in entry["case"] for entry in after["fixed"])
    assert (after["shared"], after["fixed"]) == (before["shared"], before["fixed"])


def test_a_figure_that_is_gone_is_a_change(shell):
    fewer = shell.glue("return seeded(gt, dt)['AP']")
    assert shell.json("diff", side(shell, "old"), fewer, *FEW)["broken"]
    assert shell.json("diff", fewer, side(shell, "old"), *FEW)["verdict"] == "same"


def test_files_of_format_1_still_open(shell):
    target = f"{ROOT / 'examples' / 'in_house.py'}:evaluate"
    report = shell.json("diff", SAMPLES / "report-1.json", target, "--cases", SAMPLES / "case-1.yaml")
    assert (report["verdict"], report["shared"]) == ("same", 1)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not a report that can be read"),
        ("[" * 100_000, "not a report"),
        ('{"command": "eval"}', "not from `detoracle check"),
        ('{"command": "check", "format": 2}', "this release reads 1"),
    ],
    ids=range(4),
)
def test_what_is_no_report_is_refused(shell, content, message):
    assert message in shell.error("diff", shell.write("old.json", content), "pycocotools")


@pytest.mark.libraries
def test_a_release_that_does_not_install_is_no_change(shell):
    assert "cannot be installed" in shell.error("diff", "pycocotools==0.0.99", "pycocotools")
