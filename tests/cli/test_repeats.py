"""No repeated option is dropped silently."""

import click
import pytest

from detoracle.cli.app import app

CASE = """
    format: 1
    title: One object
    objects: [{box: [0, 0, 10, 10]}]
    detections: [{box: %s, score: 0.5}]
"""


@pytest.mark.parametrize("name", app.commands)
def test_an_option_with_one_value_is_refused_twice(shell, name):
    options = [p for p in app.commands[name].params if isinstance(p, click.Option)]
    single = [option.opts[0] for option in options if not (option.multiple or option.is_flag)]
    assert single
    for flag in single:
        assert f"{flag} is given 2 times" in shell.error(name, flag, "1", "word", f"{flag}=2")


def test_a_rule_takes_one_value(shell):
    said = shell.error("explain", "M2", "--set", "iou_thresholds=0.5", "--set", "IoU-thresholds=0.75")
    assert "A rule takes one value" in said


def test_cases_add_up_though_their_files_have_one_name(shell):
    shell.write("misses/one.yaml", CASE % [20, 20, 30, 30])
    shell.write("hits/one.yaml", CASE % [0, 0, 10, 10])
    paths = "--cases=misses", "--cases=hits", "--cases=hits/one.yaml"
    report = shell.json("check", shell.glue("return seeded(gt, dt)['AP']"), *paths)
    assert report["cases"] == {"passed": 2, "failed": 0, "skipped": 0}
    assert set(report["tasks"]["evaluate"]["results"]) == {"misses/one", "hits/one"}
    shell("generate", "pack", *paths)
    assert len([*shell.folder.glob("pack/*/one.yaml")]) == 2
    assert "would overwrite" in shell.error("check", "glue.py:evaluate", *paths, "--json", "hits/one.yaml")
