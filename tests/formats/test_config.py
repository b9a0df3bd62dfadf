"""Options in pyproject.toml."""

import pytest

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
