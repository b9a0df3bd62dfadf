"""`check --quick`: the main findings, and no verdict that could pass for a whole check's."""

import json
from xml.etree import ElementTree

import detoracle
from tests.seeded.evaluator import make


def test_a_quick_pass_is_no_certificate_in_any_report(shell):
    target = shell.glue("return seeded(gt, dt)['AP']")
    done = shell("check", target, "--quick", "--json", "a.json", "--junit", "a.xml", "--html", "a.html")
    assert done.returncode == 0
    assert done.stdout.startswith("QUICK-PASS")
    files = {name: (shell.folder / name).read_text("utf-8") for name in ("a.json", "a.xml", "a.html")}
    assert not any("conforms" in text.lower() for text in (done.stdout, *files.values()))
    assert json.loads(files["a.json"])["verdict"] == "quick-pass"
    assert ElementTree.fromstring(files["a.xml"]).find(".//testcase[@name='verdict']/skipped") is not None
    assert "without --quick" in shell.error("diff", "a.json", target)


def test_the_probes_find_what_no_small_scene_shows():
    right = make()

    def evaluate(gt, dt):
        return right(gt, sorted(dt, key=lambda row: -row["score"])[:60] if len(dt) > 60 else dt, -1e300)["AP"]

    report = detoracle.check(evaluate, quick=True)
    assert not report
    assert (report.verdict, report.quick) == ("differs", True)
    assert "max_dets=60" in report.diagnosis["settings"]
