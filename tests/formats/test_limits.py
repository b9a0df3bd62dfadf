"""Input past a limit is refused quickly, with its place, by a process that has little memory."""

import json
import os
import subprocess
import sys
import zlib
from contextlib import chdir

import pytest

from tests.formats.scene_files import FILES, HEADER, results, write, xml

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")

# One process runs every command, since starting Python would take most of the time.
CAPPED = """
import contextlib, io, json, os, resource, sys, time
resource.setrlimit(resource.RLIMIT_AS, (768 << 20, 768 << 20))
from detoracle.cli.app import run
outcomes = {}
for folder, arguments in json.load(sys.stdin).items():
    start, said = time.process_time(), io.StringIO()
    with contextlib.chdir(folder), contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        outcomes[folder] = run(arguments), said.getvalue(), time.process_time() - start
print(json.dumps(outcomes))
"""
HUGE, DEEP, SIDE = "1e999999999", "[" * 200_000, 2**15
ALIASES = "a0: &a0 x\n" + "".join(f"a{k + 1}: &a{k + 1} [{f'*a{k}, ' * 9}]\n" for k in range(15))
PILE = "{box: [0, 0, 9, 9], repeat: 50000}"
BLANK = f"{{mask: ['{'.' * 30_000}'], repeat: 50000, step: {{y: 1}}}}"
LAUGHS = "".join(f'<!ENTITY e{k + 1} "{f"&e{k};" * 9}">' for k in range(15))
ENTITIES = f'<!DOCTYPE a [<!ENTITY e0 "x">{LAUGHS}]><annotation>&e15;</annotation>'


def sized(side):
    return FILES["gt.json"].replace("128", str(side)).replace('"height": 64', f'"height": {side}')


def masks(segmentation, side=SIDE):
    gt = json.loads(sized(side))
    for row in gt["annotations"]:
        row["segmentation"] = [[0, 0, 5, 0, 5, 5]]
    files = {"gt.json": json.dumps(gt), "dt.json": json.dumps(results(segmentation=segmentation) * 5000)}
    return "eval gt.json dt.json --protocol coco-segm", files


def label_map(side, colour=0):
    """Only the header says how large it is."""
    parts = b"IHDR" + side.to_bytes(4) * 2 + bytes([8, colour, 0, 0, 0]), b"IDAT", b"IEND"
    chunks = ((len(part) - 4).to_bytes(4) + part + zlib.crc32(part).to_bytes(4) for part in parts)
    return "eval maps maps --protocol miou", {"maps/a.png": b"\x89PNG\r\n\x1a\n" + b"".join(chunks)}


def video(start, stop):
    meta = f"<meta><job><start_frame>{start}</start_frame><stop_frame>{stop}</stop_frame></job></meta>"
    return "eval a.xml dt.json", {"a.xml": f"<annotations>{meta}</annotations>"}


def tool(text):
    return "eval gt.json a.json", {"a.json": text}


def frames(protocol, gt, dt=""):
    return f"eval g d --protocol {protocol}", {"g/a.txt": gt, "d/a.txt": dt}


def case(text):
    return "check pycocotools --cases c.yaml", {"c.yaml": f"format: 1\n{text}"}


def names(name, text):
    return f"eval labels predictions --gt-names {name}", {name: text}


def report(text):
    return "diff old.json old.json", {"old.json": text}


def answering(kind, script):
    files = {"c.yaml": "format: 1\nranking: {outcomes: T, objects: 1}", "deep": DEEP + "\n", "t.sh": script}
    return ["check", f"{kind}:sh t.sh {{gt_file}}", "--cases", "c.yaml"], files


def server(script):
    return answering("serve", f"""echo '{{"protocol": 1, "inputs": ["gt"]}}'; read line; {script}""")


COCO, VOC = "eval gt.json dt.json", "eval voc dt.csv"
TEXT, YOLO = "eval voc found --dt-boxes xywh", "eval labels dt.csv --gt-boxes yolo --sizes sizes.csv"
LISTED = f"{VOC} --dt-columns image,class,score,x1,y1,x2,y2"
POLYGON = {"score": 1, "value": {"points": [[1, 1], [900, 2]] * 20_000, "polygonlabels": ["x"] * 20_000}}
LABELLED = json.dumps([{"data": {"image": "a"}, "predictions": [{"result": [POLYGON]}]}])
SAVED = '{"command": "check", "format": 1, "target": "t", "signature": "coco", "tasks": {"evaluate": %s}}'
TASK = (
    '{"rules": "coco", "figures": [], "tolerance": 0, "results": {"c": {"input": "", "actual": {"AP": %s}}}}'
)
# A number in place of a file's content is its size.
PAST_A_LIMIT = {
    "empty JSON": (COCO, {"dt.json": ""}, "dt.json, line 1, column 1: not JSON"),
    "large JSON": (COCO, {"dt.json": 5 << 30}, "dt.json: larger than the limit"),
    "nested JSON": (COCO, {"dt.json": '[{"a":' + DEEP}, "dt.json: nested too deeply"),
    "nested JSON with NaN": (COCO, {"dt.json": '[{"b": NaN, "a":' + DEEP}, "dt.json: nested too deeply"),
    "number in JSON": (COCO, {"dt.json": FILES["dt.json"].replace("0.75", HUGE)}, "detection 0, score"),
    "image size in JSON": (COCO, {"gt.json": sized(10**200)}, "gt.json, image 0: "),
    "large XML": (VOC, {"voc/a.xml": 17 << 20}, "a.xml: larger than the limit"),
    "nested XML": (VOC, {"voc/a.xml": "<annotation>" * 200_000}, "a.xml: not XML: Excessive depth"),
    "deep XML": (VOC, {"voc/a.xml": "<a>" * 21 + "</a>" * 21}, "a.xml: nested more than 20"),
    "XML entities": (VOC, {"voc/a.xml": ENTITIES}, "a.xml: not XML: Maximum entity"),
    "an XML entity": (VOC, {"voc/a.xml": ENTITIES.replace("&e15;", "&e1;")}, "a.xml: XML entities"),
    "number in XML": (VOC, {"voc/a.xml": xml("x", 0, 0, HUGE, 1)}, "a.xml, object 1: the box"),
    "image size in XML": (VOC, {"voc/a.xml": FILES["voc/a.xml"].replace("128", HUGE)}, "a.xml: inf x 64"),
    "large text": (TEXT, {"found/a.txt": 2 << 30}, "a.txt: larger than the limit"),
    "long line": (TEXT, {"found/a.txt": "x" * (2 << 20)}, "a.txt, line 1: reaches the limit"),
    "number in text": (TEXT, {"found/a.txt": f"x 1 0 0 {HUGE} 9"}, "a.txt, line 1: the box"),
    "number in YOLO": (YOLO, {"labels/b.txt": f"1 0 0 1 0 {HUGE} 1"}, "b.txt, line 1: the box"),
    "number in a table": (VOC, {"dt.csv": f"{HEADER}a,x,{HUGE},0,0,9,9"}, "dt.csv, line 2: the score"),
    "wide table": (VOC, {"dt.csv": HEADER.strip() + "," * 200_000}, "dt.csv, line 1: more than the limit"),
    "wide listed table": (LISTED, {"dt.csv": "a,x,1,0,0,9,9" + "," * 200_000}, "line 1: more than the limit"),
    "long video": (*video(0, 10**9), "a.xml: the video has more than the limit"),
    "number of a frame": (*video(10**400, 10**400 + 10**5), "a.xml, range of frames"),
    "number in LabelMe": (*tool(f'{{"shapes": [{{"label": "x", "points": [[{HUGE}, 1]]}}]}}'), "shapes[0]"),
    "nested LabelMe": (*tool('{"shapes": [], "flags": ' + DEEP), "a.json: nested too deeply"),
    "nested Label Studio": (*tool('[{"data": {"image": ' + DEEP), "a.json: nested too deeply"),
    "many labels on a long polygon": (*tool(LABELLED), "a.json, task 0, result 0: the box"),
    "nested darknet": (*tool('[{"frame_id": 1, "a": ' + DEEP), "a.json: nested too deeply"),
    "large DOTA labels": (*frames("dota", 2 << 30), "a.txt: larger than the limit"),
    "number in DOTA": (*frames("dota", f"0 0 9 0 9 {HUGE} 0 9 x"), "a.txt, line 1: the box"),
    "number in oriented YOLO": (*frames("dota", "", f"0 0 0 .5 0 .5 .5 0 .5 {HUGE}"), "line 1: the score"),
    "long line in KITTI": (*frames("kitti", "Car" + " 1" * (1 << 20)), "a.txt, line 1: reaches the limit"),
    "number in KITTI": (*frames("kitti", "Car" + " 1" * 13 + f" {HUGE}"), "a.txt, line 1: a value is"),
    "image size in a table": (YOLO, {"sizes.csv": f"image,width,height\na,{HUGE},9"}, "sizes.csv, line 2: "),
    "aliases in names": (*names("n.yaml", ALIASES), "n.yaml, line 2: aliases"),
    "nested YAML names": (*names("n.yaml", "- " * 200_000), "n.yaml, line 1: nested more than 20"),
    "nested JSON names": (*names("n.json", DEEP), "n.json: nested too deeply"),
    "number in names": (*names("n.csv", f"{HUGE},x"), "class 0 has no name in n.csv"),
    "large mask": (*masks([[0, 0, 5, 0, 5, 5]], 10**6), "annotation 0: its image is"),
    "long polygon": (*masks([[0, 0, 0, 1e9, 1, 1e9]]), "detection 0: the polygon is too long"),
    "many wide polygons": (*masks([[0, 0, SIDE, 0, SIDE, 9]]), "limit on runs"),
    "many full masks": (*masks({"size": [SIDE, SIDE], "counts": [0, SIDE**2]}), "limit on runs"),
    "large label map": (*label_map(100_000), "a.png: has more than the limit"),
    "large picture as a label map": (*label_map(11_000, colour=6), "a.png: its pixels are RGBA"),
    "aliases in a case": (*case(ALIASES), "c.yaml, line 3: aliases"),
    "nested case": (*case("rules: " + DEEP), "c.yaml, line 2: "),
    "number in a case": (*case(f"expect: {{coco: {{AP: {HUGE}}}}}"), "not a fraction or a decimal"),
    "repeat": (*case("objects: [{box: [0, 0, 1, 1], repeat: 1000000000}]"), "objects[0].repeat"),
    "zoomed mask": (*case("objects: [{mask: ['#'], zoom: 32768, repeat: 100000}]"), "limit of 2,000,000"),
    "repeated pose": (*case(f"objects: [{{keypoints: {[[1, 1]] * 999}, repeat: 99999}}]"), "of 2,000,000"),
    "repeated blank mask": (*case(f"objects: [{BLANK}]"), "from 0 to 32768 - at `objects[0]`"),
    "pairs": (*case(f"objects: [{PILE}]\ndetections: [{PILE}]"), "limit of 10,000,000 pairs"),
    "image size in a case": (*case(f"images: [{{id: 1, size: [{10**400}, 1]}}]"), "side beyond the limit"),
    "long key in a case": (*case(f"? {'x' * 10**6}\n: 1"), "unknown field `xxx"),
    "number in a setting": (f"{COCO} --set score_floor={HUGE}", {}, f"score_floor={HUGE}: the value"),
    "number in a signature": (["eval", "a", "b", "--protocol", f"coco max_dets={HUGE}"], {}, "max_dets="),
    "many thresholds": (f"{COCO} --set iou_thresholds=0.5:1e-12:1", {}, "the value must be"),
    "many recall points": (f"{COCO} --set integration=1000000000-point", {}, "the value must be"),
    "nested TOML": (COCO, {"pyproject.toml": "tool.detoracle.set = " + DEEP}, "toml: nested too deeply"),
    "large TOML": (COCO, {"pyproject.toml": 2 << 20}, "toml: larger than the limit"),
    "number in TOML": (COCO, {"pyproject.toml": f"tool.detoracle.scenes = {HUGE}"}, "detoracle], scenes: "),
    "large report": (*report(257 << 20), "old.json: larger than the limit"),
    "nested report": (*report(DEEP), "old.json: not a report that can be read"),
    "number in a report": (*report(SAVED % TASK % HUGE), "'AP' of 'c' cannot be inf"),
    "long signature": (*report((SAVED % TASK % 1).replace("coco", "x" + " " * 10**6 + "x")), "no protocol"),
    "nested reply": (*server("cat deep"), "in place of a JSON object"),
    "number in a reply": (*server(f"""echo '{{"result": {HUGE}}}'"""), "not a finite number"),
    "endless reply": (*server("cat /dev/zero"), "reaches the limit of 64 MiB"),
    "nested output": (*answering("cmd", "cat deep"), "no JSON"),
    "number in output": (*answering("cmd", f"echo {HUGE}"), "not a finite number"),
}


def outcomes_in(root):
    commands = {}
    for name, (command, files, _) in PAST_A_LIMIT.items():
        commands[name] = command.split() if isinstance(command, str) else command
        (root / name).mkdir()
        with chdir(root / name):
            write(FILES | {path: "" if isinstance(c, int) else c for path, c in files.items()})
            for path, size in files.items():
                if isinstance(size, int):
                    os.truncate(path, size)  # It takes no room on the disk.
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # Each thread would reserve address space.
    given = json.dumps(commands).encode()
    return json.loads(
        subprocess.check_output([sys.executable, "-c", CAPPED], input=given, cwd=root, env=env, timeout=300)
    )


@pytest.mark.slow
def test_input_past_a_limit_is_refused_quickly(tmp_path):
    def is_refused(name, code, said, seconds):
        return code == 2 and PAST_A_LIMIT[name][2] in said and len(said) < 1000 and seconds < 5

    outcomes = outcomes_in(tmp_path)
    assert {name: outcome for name, outcome in outcomes.items() if not is_refused(name, *outcome)} == {}
