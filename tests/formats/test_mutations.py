"""Whatever is done to good input, it is either read or refused with a message."""

import json
import re
from pathlib import Path
from random import Random
from unittest import SkipTest

import pytest

import detoracle
from tests.conftest import ROOT
from tests.formats.scene_files import CUP, FILES, LIGHT, RESULTS, TRUTHS, results, truth, write
from tests.formats.test_other_formats import TOOL_FILES
from tests.formats.test_rotated import LABELS, SHIP, normalise

NUMBERS = ["0", "-1", "0.5", "1,5", "1/0", "1e-320", "1e99", "1e308", "1e999999999", "NaN", "9" * 400, "²"]
VALUES = ["", "null", "true", "[]", "{}", "[[]]", '{"a": 1}', '""', '"x"', '"\\ud800"', '"\\u0000"', "*a"]
ODD = [*NUMBERS, *VALUES, *"\0\x1b\r\n\t \"'#<&,;"]
# A string, a word or a number; or a bracket or an XML element with what it holds; or a line.
PARTS = (r'"[^"\n]*"|[-\w.]+', r"-?\d[\d.]*", r"\[[^][]*\]|\{[^{}]*\}|<(\w+)>.*?</\1>", r".*\n")


def mutated(text, rng):
    for _ in range(rng.choice([1, 1, 2])):
        if parts := list(re.finditer(rng.choice(PARTS), text)):
            part = rng.choice(parts)
            new = rng.choice([rng.choice(ODD), rng.choice(ODD), rng.choice(parts)[0], part[0] * 2, ""])
            text = text[: part.start()] + new + text[part.end() :]
    return text


def with_shapes():
    gt, pose = truth(), {"keypoints": [20, 10, 2]}
    for row in gt["annotations"]:
        row |= pose | {"area": 512, "iscrowd": 0, "segmentation": [[16, 8, 48, 8, 48, 24]]}
    for row in gt["images"]:
        row |= {"neg_category_ids": [1], "not_exhaustive_category_ids": [2]}
    for row in gt["categories"]:
        row["frequency"] = "r"
    dt = results(segmentation={"size": [64, 128], "counts": "T3b1Zk7"}, **pose)
    return {"shapes.json": json.dumps(gt), "found.json": json.dumps(dt)}


CAR = "Car 0.0 0 1.8 387 181 423 233 1.6 1.8 3.7 -16.5 2.4 58.5 1.5"
SAMPLES = ROOT / "tests" / "formats" / "samples"
ALL_FILES = {
    **FILES,
    **with_shapes(),
    **TOOL_FILES,
    **dict.fromkeys(["old.json", "new.json"], (SAMPLES / "report-1.json").read_text("utf-8")),
    "names.yaml": f"names:\n  0: {CUP}\n  1: {LIGHT}\n",
    "names.csv": f"id,name\n0,{CUP}\n1,{LIGHT}\n",
    "sizes.json": '{"a": [128, 64], "b": [128, 64]}',
    "list.txt": "a\nb\n",
    "dota/a.txt": LABELS,
    "task1/Task1_ship.txt": f"a 0.8 {SHIP}\n",
    "oriented/a.txt": f"0 {normalise(SHIP)}\n",
    "oriented-found/a.txt": f"0 {normalise(SHIP)} 0.8\n",
    "kitti/a.txt": f"{CAR}\n",
    "kitti-found/a.txt": f"{CAR} 0.8\n",
}
SETTINGS = 'set = {crowd = "ordinary", iou_thresholds = [0.5, 0.75]}'
CONFIG = f'[tool.detoracle]\n{SETTINGS}\nscore-threshold = 0.5\nstrict = true\nimages = "list.txt"\n'
SIGNATURE = "coco iou_thresholds=0.5:0.05:0.95 max_dets=10 size_limits=9,99 integration=7-point (detoracle 1)"


def flags(options):
    return [word for key, value in options.items() for word in ("--" + key.replace("_", "-"), value)]


COMMANDS = {
    **{
        f"{gt} and {dt}": ["eval", gt, dt, *flags(TRUTHS[gt] | RESULTS[dt])]
        for gt, dt in zip(TRUTHS, RESULTS, strict=True)
    },
    **{
        variant: ["eval", "shapes.json", "found.json", "--protocol", variant]
        for variant in ("coco-segm", "coco-keypoints sigmas=0.1", "lvis")
    },
    "LabelMe and darknet": ["eval", "labelme", "result.json"],
    "CVAT and Label Studio": ["eval", "cvat.xml", "studio.json"],
    "DOTA": ["eval", "dota", "task1", "--protocol", "dota"],
    "oriented YOLO": ["eval", "oriented", "oriented-found", "--geometry", "rotated"],
    "KITTI": ["eval", "kitti", "kitti-found", "--protocol", "kitti"],
    "columns": ["eval", "voc", "dt.csv", "--dt-columns", "image,class,score,x1,y1,x2,y2"],
    "names.yaml": ["eval", "labels", "dt.csv", "--gt-names", "names.yaml", "--sizes", "sizes.json"],
    "names.csv": ["eval", "voc", "predictions", "--dt-names", "names.csv", "--images", "list.txt"],
    "report": ["diff", "old.json", "new.json", "--cases", SAMPLES / "case-1.yaml", "--scenes", "0"],
}


@pytest.fixture(
    params=[pytest.param(30, id="few"), pytest.param(1000, id="many", marks=pytest.mark.exhaustive)]
)
def rounds(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(ALL_FILES)
    return [Random(seed) for seed in range(request.param)]


def survives(shell, *arguments):
    """The shell itself refuses a traceback."""
    done = shell(*arguments, "--json", "-")
    return 0 < len(done.stderr) < 2000 if done.returncode == 2 else "signature" in json.loads(done.stdout)


@pytest.mark.parametrize("command", COMMANDS.values(), ids=list(COMMANDS))
def test_files(shell, rounds, command):
    assert shell(*command).returncode == 0
    names = [name for name in ALL_FILES if name.partition("/")[0] in command]
    for rng in rounds:
        name = rng.choice(names)
        write({name: (text := mutated(ALL_FILES[name], rng))})
        assert survives(shell, *command), text
        write({name: ALL_FILES[name]})


def test_signatures_and_pyproject(shell, rounds):
    command = "eval", "gt.json", "dt.json"
    write({"pyproject.toml": CONFIG})
    assert shell(*command, "--protocol", SIGNATURE).returncode == 0
    for rng in rounds:
        write({"pyproject.toml": (text := mutated(CONFIG, rng))})
        assert survives(shell, *command), text
        Path("pyproject.toml").unlink()
        assert survives(shell, *command, "--protocol", text := mutated(SIGNATURE, rng)), text


def test_cases(rounds):
    paths, read = sorted((ROOT / "cases").rglob("*.yaml")), 0
    for rng in rounds * 3:
        text = re.sub(r"derivation: \|\n(  .*\n)*", "", rng.choice(paths).read_text("utf-8"))
        write({"case.yaml": mutated(text, Random(rng.random()))})
        try:
            read += len(detoracle.load_cases(cases="case.yaml"))
        except detoracle.InputError as error:
            assert str(error).startswith(("case.yaml", "No case is left")), error
    assert read


def test_results(rounds):
    (case,) = detoracle.load_cases(cases=SAMPLES / "case-1.yaml")
    verdicts = set()
    for rng in rounds * 3:
        try:
            result = json.loads(mutated('{"AP": 1, "AP50": [1.0], "per_class": {"1": 1}}', rng))
            case.check(lambda gt, dt, answer=result: answer)
            verdicts.add("right")
        except (AssertionError, SkipTest):
            verdicts.add("wrong")
        except (json.JSONDecodeError, detoracle.InputError):
            continue
    assert verdicts == {"right", "wrong"}
