"""Every format, in the ways that people save it, gives the same scene; what is unclear is refused."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.formats.data import DataOptions, read_data
from tests.formats.scene_files import (
    CUP,
    DETECTIONS,
    FILES,
    HEADER,
    LIGHT,
    OBJECTS,
    RESULTS,
    TRUTHS,
    results,
    truth,
    write,
    xml,
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    monkeypatch.chdir(tmp_path / "data")
    write(FILES)


def load(gt, dt, **options):
    """With the options that the two samples need, unless others are given."""
    options = TRUTHS.get(str(gt), {}) | RESULTS.get(str(dt), {}) | options
    options = {
        key: Path(value) if key.endswith(("names", "images", "sizes")) else value
        for key, value in options.items()
        if value
    }
    return read_data(
        *(Path(side) if isinstance(side, str) else side for side in (gt, dt)), DataOptions(**options)
    )


def content(loaded):
    scene = loaded.problem.scene

    def row(thing):
        return Path(scene.images[thing.image].name).stem, scene.classes[thing.label], thing.box

    return [row(obj) for obj in scene.objects], [(*row(d), d.score) for d in scene.detections]


def ap(loaded, variant="coco"):
    return float(Variant.parse(variant).evaluate(loaded.problem.scene).figures["AP"])


@pytest.mark.parametrize("gt", TRUTHS)
@pytest.mark.parametrize("dt", RESULTS)
def test_any_two_formats_mix(gt, dt):
    loaded = load(gt, dt)
    assert content(loaded) == (OBJECTS, DETECTIONS)
    assert (ap(loaded), loaded.in_pixels) == (0.55, True)


def separated(name, text, separator):
    if name.endswith(".csv"):
        return text.replace(",", separator)
    if name.endswith(".txt") and "/" in name:
        for digit in "0123456789":
            text = text.replace(f" {digit}", f"{separator}{digit}")
    return text


def in_capitals(name, text):
    header, _, rest = text.partition("\n")
    return f"{header.upper()}\n{rest}" if name.endswith(".csv") else text.replace("xmin>", "XMin>")


HABITS = {
    "byte-order mark": lambda name, text: "\ufeff" + text,
    "Windows line ends": lambda name, text: text.replace("\n", "\r\n"),
    "blank lines": lambda name, text: "\n" + text.replace("\n", "\n \n"),
    "tabs": lambda name, text: separated(name, text, "\t"),
    "commas": lambda name, text: separated(name, text, ", "),
    "decimal commas": lambda name, text: (
        text if name.endswith(".json") else separated(name, text, ";").replace("0.", "0,")
    ),
    "other spaces and accents": lambda name, text: text.replace(CUP, "cafe\u0301\xa0cup"),
    "capitals": in_capitals,
    "title": lambda name, text: "Boxes, second run\n\n" * name.endswith(".csv") + text,
}


@pytest.mark.parametrize("habit", HABITS)
def test_the_way_of_saving_changes_nothing(habit):
    write({name: HABITS[habit](name, text) for name, text in FILES.items()})
    for gt, dt in zip(TRUTHS, RESULTS, strict=True):
        assert content(load(gt, dt)) == (OBJECTS, DETECTIONS)


def test_two_coco_documents_keep_their_ids():
    loaded = load(truth(), results(bbox=np.array([16, 8, 32, 16]), score=np.float32(0.5)))
    assert [(d.image, d.label) for d in loaded.problem.scene.detections] == [(7, 1), (8, 2)]
    assert (loaded.notes, loaded.checksum, loaded.problem.omit) == ([], "", {"area", "iscrowd"})


def test_ids_written_as_text_are_still_ids():
    assert content(load("gt.json", results(("7", "8"), ("1", "2")))) == (OBJECTS, DETECTIONS)


def test_no_detections_score_0():
    Path("empty").mkdir()
    write({"none.csv": HEADER})
    assert {ap(load(gt, dt)) for gt in TRUTHS for dt in ([], "empty", "none.csv")} == {0}


def test_the_checksum_follows_the_content_and_not_the_place():
    before = load("voc", "found").checksum
    Path("voc").rename("moved")
    assert load("moved", "found").checksum == before
    write({"found/a.txt": f"{CUP} 0.5 16 8 32 16"})
    assert load("moved", "found").checksum != before


def test_an_image_list_orders_and_selects():
    write({"list.txt": "b\nimages/a.jpg\n", "one.txt": "b\n"})
    images = load("voc", "found", images="list.txt").problem.scene.images
    assert {key: image.name for key, image in images.items()} == {1: "b", 2: "a"}
    loaded = load("gt.json", "dt.csv", images="one.txt")
    assert content(loaded) == (OBJECTS[1:], DETECTIONS[1:])
    assert "'a.jpg'" in loaded.notes[0]


@pytest.mark.parametrize("options", [{"images": "list.txt"}, {"sizes": "more.json"}])
def test_an_image_without_objects_needs_no_label_file(options):
    sizes = json.dumps({name: [128, 64] for name in "abc"})
    write({"list.txt": "a\nb\nc\n", "more.json": sizes, "found/c.txt": f"{CUP} 0.9 1 1 9 9"})
    assert ap(load("truth", "found", **options)) == 0.3


def test_difficult_and_crowd_flags():
    write({"truth/a.txt": "x 1 1 9 9 difficult\nx 1 1 9 9 1\nx 1 1 9 9 0"})
    write({"voc/a.xml": xml("x", 1, 1, 9, 9, more="<difficult>1</difficult>")})
    write({"open.csv": FILES["open.csv"].replace("-1", "1")})
    assert [obj.difficult for obj in load("truth", []).problem.scene.objects] == [True, True, False, False]
    assert [obj.difficult for obj in load("voc", []).problem.scene.objects] == [True, False]
    assert [obj.crowd for obj in load("open.csv", []).problem.scene.objects] == [False, True]


@pytest.mark.parametrize("line", ['"Boeing 737" 1 2 3 4', "Boeing 737\t1\t2\t3\t4", "Boeing 737,1,2,3,4"])
def test_a_class_name_may_end_in_a_number(line):
    write({"truth/a.txt": line})
    assert content(load("truth", []))[0][0] == ("a", "Boeing 737", (1, 2, 2, 2))


def test_boxes_that_are_commented_out_get_one_note():
    write({"truth/a.txt": "# Second run\n" + FILES["truth/a.txt"] + "# x 1 1 9 9\n" * 3})
    loaded = load("truth", "dt.csv")
    (note,) = loaded.notes
    assert content(loaded) == (OBJECTS, DETECTIONS) and "3 lines" in note and "a.txt, line 3" in note


def test_yolo_without_sizes_stays_normalised():
    loaded = load("labels", "predictions", sizes=None, gt_names=None, dt_names=None)
    assert (ap(loaded), loaded.in_pixels) == (0.55, False)


@pytest.mark.parametrize("extension", ["jpg", "png", "tif"])
def test_yolo_finds_its_names_and_its_pictures_turned_upright(extension):
    write({"data.yaml": f"names:\n  0: {CUP}\n  1: {LIGHT}\n"})
    Path("images").mkdir()
    turned = Image.Exif()
    turned[274] = 6
    Image.new("L", (64, 128)).save(f"images/a.{extension}", exif=turned)
    Image.new("L", (128, 64)).save(f"images/b.{extension}")
    assert content(load("labels", "dt.csv", gt_names=None, sizes=None)) == (OBJECTS, DETECTIONS)


def test_yolo_keypoints_are_not_a_polygon():
    write(
        {
            "pose.yaml": f"kpt_shape: [1, 2]\nnames: [{CUP}, {LIGHT}]",
            "labels/a.txt": "0 .25 .25 .25 .25 .3 .3",
        }
    )
    assert content(load("labels", [], gt_names="pose.yaml"))[0][0] == OBJECTS[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("n.csv", f"0,{CUP}\n1,{LIGHT}\n"),
        ("n.csv", f"\ufeff0;{CUP};\r\n1;{LIGHT};\r\n"),
        ("n.tsv", f"1\t{LIGHT}\n0\t{CUP}\n"),
        ("n.csv", f"{CUP},0\n{LIGHT},1\n"),
        ("n.csv", f"Our classes\n\nName,Colour,Class ID\n{CUP},red,0\n{LIGHT},green,1\n"),
        ("n.json", json.dumps({CUP: 0, LIGHT: 1})),
        ("n.json", json.dumps({"names": [CUP, LIGHT]})),
        ("n.json", json.dumps(truth(((0, CUP), (1, LIGHT))))),
        ("n.yml", f"- {CUP}\n- {LIGHT}\n"),
    ],
)
def test_every_kind_of_names_file(name, text):
    write({name: text})
    assert content(load("labels", [], gt_names=name))[0] == OBJECTS


def test_a_layout_stands_wherever_the_score_is():
    write({"found/a.txt": f"{CUP} 16 8 32 16 0.75", "found/b.txt": f"{LIGHT} 64 32 32 32 0.875"})
    for loaded in (load("voc", "found"), load("voc", "predictions", dt_boxes="normalised-cxcywh")):
        assert content(loaded) == (OBJECTS, DETECTIONS)


def test_pixels_that_the_user_states_stay_pixels():
    write({"small.csv": f"{HEADER}a,{CUP},.5,.25,.25,.5,.5\nb,{CUP},.5,.25,.25,.5,.5"})
    with pytest.raises(InputError, match="--dt-boxes normalised-xyxy, or --dt-boxes xyxy"):
        load("voc", "small.csv")
    assert content(load("voc", "small.csv", dt_boxes="xyxy"))[1][0][2] == (0.25,) * 4
    write({"found/a.txt": f"{CUP} .5 .25 .25 .25 .25", "found/b.txt": ""})
    assert content(load("voc", "found", dt_boxes="cxcywh"))[1][0][2] == (0.125, 0.125, 0.25, 0.25)


def test_a_pipe_is_read_like_a_file():
    reader, writer = os.pipe()
    os.write(writer, FILES["dt.json"].encode())
    os.close(writer)
    with open(reader):
        assert content(load("gt.json", f"/dev/fd/{reader}")) == (OBJECTS, DETECTIONS)


def test_what_matches_on_one_side_only_is_said():
    write({"found/b.txt": "zebra 0.5 1 1 9 9"})
    for gt in ("gt.json", "voc"):
        loaded = load(gt, "found")
        assert ap(loaded) == 0.5
        assert "zebra" in loaded.notes[0]
        assert LIGHT in loaded.notes[1]


@pytest.mark.parametrize("name", ["class,name", "name,class", "label,name", "class,label"])
def test_a_table_with_class_numbers_and_names_matches_by_name(name):
    cells = ["{1},{0}", "{0},{1}"][name != "name,class"].format
    rows = f"a,{cells(5, CUP)},0.75,16,8,48,24\nb,{cells(0, LIGHT)},0.875,64,32,96,64\n"
    write({"dt.csv": HEADER.replace("class", name) + rows})
    assert content(load("gt.json", "dt.csv")) == (OBJECTS, DETECTIONS)


def test_ids_off_by_one_are_settled_by_names():
    shifted = results(labels=(0, 1))
    with pytest.raises(InputError, match=r"off by one.*--dt-names"):
        load("gt.json", shifted)
    assert content(load("gt.json", shifted, dt_names="names.txt")) == (OBJECTS, DETECTIONS)
    assert "Left out 1 detection" in load("gt.json", shifted, dt_names="gt.json").notes[0]
    assert content(load("gt.json", shifted, class_offset=1)) == (OBJECTS, DETECTIONS)


def test_a_parent_category_does_not_take_its_childs_detections():
    assert ap(load(truth(((0, CUP), (1, CUP), (2, LIGHT))), "dt.csv")) == 0.55


def test_images_with_one_name_are_told_apart_by_folder():
    gt = truth(names=("day/a.jpg", "night/a.jpg"))
    assert ap(load(gt, results(("/data/day/a.jpg", "night/a")))) == 0.55
    with pytest.raises(InputError, match="fits several"):
        load(gt, results(("a", "a")))
    with pytest.raises(InputError, match=r"dusk/a\.jpg' is not in"):
        load(gt, results(("dusk/a.jpg", "night/a.jpg")))


POSE_WITHOUT_SCORE = {
    "n.yaml": "kpt_shape: [2, 3]\nnames: [x]",
    "predictions/a.txt": "0 .2 .2 .2 .2 .1 .1 .9 .3 .3 .8",
    "predictions/b.txt": "",
}
NAMES_OF_OBJECTS = f"name,{HEADER}Tom,a,0,1,1,1,9,9\nFelix,a,0,1,1,1,9,9"
EITHER_ORDER = {"predictions/a.txt": "0 .5 .25 .25 .25 .25", "predictions/b.txt": ""}


@pytest.mark.parametrize(
    ("gt", "dt", "files", "options", "message"),
    [
        ("missing.json", [], {}, {}, "missing.json: No such file"),
        ("x" * 300, [], {}, {}, "too long"),
        ("gt.json", "dt.json", {"dt.json": "[\n{"}, {}, "dt.json, line 2, column 2: not JSON"),
        ("dt.json", "gt.json", {}, {}, "ground truth comes first"),
        ("gt.json", results(score=float("nan")), {}, {}, "detection 0: the score is nan"),
        ("gt.json", results(bbox=[0, 0, -1, 1]), {}, {}, "detection 0: .* negative size"),
        ("gt.json", results(bbox=[0, float("nan"), 1, 1]), {}, {}, "detection 0: .* NaN"),
        ("gt.json", results(bbox=None), {}, {}, "detection 0: it has no bbox"),
        ("gt.json", results((7, 9001)), {}, {}, "detection 1: image_id 9001 is not in gt.json"),
        ("voc", results(("a", "b")), {}, {}, "--dt-names"),
        ("voc", results(("a", "b"), (1, 1)), {}, {"dt_names": "names.txt"}, "from 0 or from 1"),
        ("voc", [], {"voc/a.xml": "<annotation>\n<"}, {}, "a.xml: not XML.*line 2"),
        ("voc", [], {"voc/a.xml": xml("x", 1, 1, "", 9)}, {}, "a.xml, object 1: '' is not a number"),
        ("voc", [], {"voc/a.txt": ""}, {}, "both XML and text"),
        ("voc", [], {}, {"gt_boxes": "xywh"}, "holds corners"),
        ("voc", [], {"list.txt": "a\nc"}, {"images": "list.txt"}, "list.txt, line 2: .*'c' is not in voc"),
        ("voc", "found", {}, {"dt_boxes": None}, "Give --dt-boxes"),
        ("voc", "found", {}, {"dt_boxes": "ltrb"}, "not a layout"),
        ("voc", "found", {}, {"dt_boxes": "xyxy"}, "b.txt, line 1: .*negative size.*--dt-boxes"),
        ("voc", "found", {}, {"dt_boxes": "normalised-xywh"}, "a.txt, line 1: .*too large"),
        ("voc", "found", {"found/c.txt": "\nx 1 1 1 9 9"}, {}, "c.txt, line 2: the image 'c' is not in voc"),
        ("voc", "found", {"found/a.txt": "x 1 1 1 9 9", "found/b.txt": ""}, {}, "No class of found"),
        ("voc", "found", {"found/a.txt": FILES["found/a.txt"].encode("cp1252")}, {}, "a.txt: not UTF-8"),
        ("found", [], {}, {"gt_boxes": "xywh"}, "a.txt, line 1: 5 numbers.*swapped"),
        ("voc", "predictions", EITHER_ORDER, {}, "--dt-boxes yolo"),
        ("voc", "predictions", {}, {"dt_names": None}, "--dt-names"),
        ("voc", "predictions", {"names.txt": CUP}, {}, "b.txt, line 1: class 1 has no name"),
        ("labels", "labels", {}, {}, r"a.txt, line 1: 4 numbers.*no scores.*save_conf=True\.$"),
        ("predictions", "labels", {}, {}, r"a.txt, line 1: 5 numbers.*swapped.*results\.$"),
        ("voc", "truth", {}, {"dt_boxes": "xyxy"}, r"a.txt, line 1: 4 numbers.*no scores\.$"),
        ("truth", [], {"truth/a.txt": "Boeing 737 1 2 3 4"}, {}, "needs quotes"),
        ("voc", "dt.csv", {"dt.csv": NAMES_OF_OBJECTS}, {}, "line 3: two columns could be the class"),
        ("labels", "dt.csv", {}, {"sizes": None}, "--sizes"),
        ("labels", "dt.csv", {}, {"gt_names": None}, "--gt-names"),
        ("labels", [], {"labels/b.txt": "1 .5 .5 nan .5 .7 1"}, {}, "b.txt, line 1: .*NaN"),
        ("labels", [], {"sizes.csv": "image,width,height\na,0,64"}, {}, "sizes.csv, line 2: 0 x 64"),
        ("labels", [], {"images/a.jpg": "text"}, {"sizes": "images"}, "a.jpg: its size cannot be read"),
        ("voc", "dt.csv", {"dt.csv": "a,x,1,1,1,9,9"}, {}, "header"),
        ("voc", "dt.csv", {"dt.csv": "image,class,score,x,y,w,h\n"}, {}, "xywh or cxcywh.*--dt-boxes"),
        ("voc", "dt.csv", {"dt.csv": HEADER + "a,x,0,5,1,1,9,9"}, {}, "line 2: it has 8 cells"),
        ("voc", "dt.csv", {"dt.csv": HEADER + 'a,x,1,1,1,"1,234",9'}, {}, "line 2: 1,234 may have"),
        ("voc", "dt.csv", {"dt.csv": (HEADER + "a,x,1,1,1,1.234,9").replace(",", ";")}, {}, "1.234 may have"),
        ("labels", [], {"sizes.csv": "image,width,height\na,1.280,64"}, {}, "line 2: .*whole pixels"),
        ("labels", [], {"n.csv": "0,a\n1,b\n0,c"}, {"gt_names": "n.csv"}, "class 0 has two names"),
        ("labels", [], {"n.csv": "0,a\n1,b,c"}, {"gt_names": "n.csv"}, "n.csv, line 2: it has 3 cells"),
        ("labels", [], {"s.json": '{"a": [9]}'}, {"sizes": "s.json"}, r"image 'a'.*\[width, height\]"),
        ("voc", "predictions", POSE_WITHOUT_SCORE, {"dt_names": "n.yaml"}, "line 1: .*keypoints score"),
        ("gt.json", results(bbox=None, keypoints=[1, 2]), {}, {}, "detection 0: .*in threes"),
        ("voc", "gt.csv", {}, {}, "no column called score.*swapped"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_or_unclear_input_is_refused_with_its_place(gt, dt, files, options, message):
    write(files)
    with pytest.raises(InputError, match=message):
        load(gt, dt, **options)
