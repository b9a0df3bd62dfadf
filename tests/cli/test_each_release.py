"""Histories of a library that the tests publish, under the name of one that has an adapter."""

import json
from xml.etree import ElementTree

import pytest

from tests.conftest import ROOT
from tests.local_index import Index

FEW = "--each-release", "--cases", ROOT / "cases" / "iou"
LIBRARY = """
import numpy as np
with open("started.txt", "a") as log:
    print({version!r}, file=log)
def iou_distance(a, b):
    def area(low, high):
        return np.clip(high - low + {pixel}, 0, None).prod(-1)
    shared = area(np.maximum(a[:, None, :2], b[:, :2]), np.minimum(a[:, None, 2:], b[:, 2:]))
    return 1 - shared / (area(a[:, :2], a[:, 2:])[:, None] + area(b[:, :2], b[:, 2:]) - shared)
"""


@pytest.fixture
def index(shell, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(shell.folder / "cache"))
    (index := Index(shell.folder)).publish_our_numpy()
    return index


def publish(index, version, pixel=0, **more):
    return index.publish("powerboxes", version, code=LIBRARY.format(version=version, pixel=pixel), **more)


def list_steps(report):
    return [
        (*(s[side].partition("==")[2] for side in ("old", "new")), s["verdict"]) for s in report["releases"]
    ]


def take_started(shell):
    """The releases that were imported since the last call."""
    started = set((log := shell.folder / "started.txt").read_text().split())
    log.unlink()
    return started


def test_a_fault_that_came_and_went_is_found_past_releases_that_do_not_run(shell, index):
    for version, pixel in [
        ("0.1", 1),
        ("0.8", 0),
        ("0.9", 0),
        ("0.10", 1),
        ("1.0rc1", 0),
        ("1.0", 0),
        ("2", 1),
    ]:
        publish(index, version, pixel)
    publish(index, "0.11", metadata="Requires-Dist: numpy>9\n")
    publish(index, "0.12", python="3.50")
    publish(index, "0.13").write_text("not a wheel")
    index.publish("powerboxes", "0.14", code="raise ImportError('broken')")
    files = "--json", "d.json", "--junit", "d.xml", "--html", "d.html", "--markdown", "d.md"
    done = shell("diff", "powerboxes==0.8", "powerboxes==1.0", *FEW, *files)
    assert done.returncode == 1 and done.stdout.startswith("CHANGED on the way"), done.stderr
    assert done.stdout.count("The index has no upload times") == 1
    report = json.loads((shell.folder / "d.json").read_text())
    assert list_steps(report) == [
        ("0.8", "0.9", "same"),
        ("0.9", "0.10", "changed"),
        ("0.10", "1.0", "changed"),
    ]
    groups = [(group["kind"], group["rule"]) for step in report["releases"] for group in step["groups"]]
    assert groups == [("broken", "B4"), ("fixed", "B4")]
    assert [each["release"] for each in report["unchecked"]] == [f"powerboxes==0.{n}" for n in range(11, 15)]
    assert all("0.10: Broken: B4" in (shell.folder / name).read_text() for name in ("d.md", "d.html"))
    assert len(ElementTree.parse(shell.folder / "d.xml").findall(".//skipped")) == 4


@pytest.mark.slow
def test_reports_are_kept_by_release_and_suite(shell, index):
    for version, pixel in [("1", 0), ("2", 1), ("3", 1)]:
        publish(index, version, pixel)
    first = shell.json("diff", "powerboxes==1", "powerboxes==2", *FEW)
    assert take_started(shell) == {"1", "2"}
    longer = shell.json("diff", "powerboxes==1", "powerboxes==3", *FEW)
    assert longer["releases"][0] == first["releases"][0] and take_started(shell) == {"3"}
    back = shell.json("diff", "powerboxes==2", "powerboxes==1", *FEW, "--scenes", 1)
    assert back["releases"][0]["fixed"] and take_started(shell) == {"1", "2"}


@pytest.mark.slow
def test_a_step_passes_over_releases_and_still_names_the_one_that_changed(shell, index):
    for version in range(1, 13):
        publish(index, str(version), pixel=int(version >= 8))
    report = shell.json("diff", "powerboxes==1", "powerboxes==12", *FEW, "--step", 5)
    assert [step for step in list_steps(report) if step[2] == "changed"] == [("7", "8", "changed")]
    assert sum(step["passed_over"] for step in report["releases"]) == 12 - len(take_started(shell)) >= 5


@pytest.mark.slow
def test_a_new_side_that_does_not_run_is_not_called_the_same(shell, index):
    publish(index, "1"), publish(index, "2")
    index.publish("powerboxes", "3", code="raise ImportError('broken')")
    done = shell("diff", "powerboxes==1", "powerboxes==3", *FEW)
    assert done.returncode == 2 and "ImportError: broken" in done.stdout
    assert "fewer than two releases run" in shell.error("diff", "powerboxes==2", "powerboxes==3", *FEW)
    assert "powerboxes==4 cannot be found" in shell.error("diff", "powerboxes==1", "powerboxes==4", *FEW)


@pytest.mark.parametrize("new", ["powerboxes", "supervision==2", "powerboxes==1.0"])
def test_both_sides_must_be_releases_of_one_adapter(shell, new):
    assert "two releases of one adapter" in shell.error("diff", "powerboxes==1", new, "--each-release")
