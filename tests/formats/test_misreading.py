"""Files that could be read in two ways give the right figure or a refusal, and a poor model is scored."""

import json
import re
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

import detoracle
from detoracle.formats.export import make_documents
from detoracle.layouts import to_layout
from detoracle.reference.scene import Box, normalise
from tests.formats.scene_files import write, xml

NAMES = ["ant", "bee", "fly"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def perfect(images=15, each=3, seed=0):
    """COCO's two documents. The file names are the ids, backwards."""
    rng = Random(seed)
    rows = [
        {
            "image_id": image,
            "category_id": 1 + k % 3,
            "bbox": [rng.randrange(60, 700), rng.randrange(60, 500), *rng.sample(range(30, 100), 2)],
        }
        for image in range(1, images + 1)
        for k in range(each)
    ]
    gt = {
        "images": [
            {"id": k, "file_name": f"{images + 1 - k:03}.jpg", "width": 800, "height": 600}
            for k in range(1, images + 1)
        ],
        "categories": [{"id": k, "name": name} for k, name in enumerate(NAMES, 1)],
        "annotations": rows,
    }
    return gt, [row | {"score": rng.random()} for row in rows]


def change(rows, **how):
    return [row | {key: make(row) for key, make in how.items()} for row in rows]


def lay_out(rows, layout):
    def convert(row):
        box = Box(*row["bbox"])
        return to_layout(normalise(box, 800, 600) if "-" in layout else box, layout.rpartition("-")[2])

    return change(rows, bbox=convert)


def ap(gt, dt, *protocol, **options):
    return float(detoracle.evaluate(gt, dt, *protocol, **options).figures["AP"])


def refusal(gt, dt, *protocol, **options):
    with pytest.raises(detoracle.InputError) as error:
        detoracle.evaluate(gt, dt, *protocol, **options)
    return str(error.value)


@pytest.mark.parametrize("role", ["gt", "dt"])
@pytest.mark.parametrize("layout", ["xyxy", "cxcywh", "yxyx", "normalised-xywh", "normalised-cxcywh"])
def test_another_layout_is_refused_and_either_option_stands(layout, role):
    gt, dt = perfect(4)
    if role == "gt":
        gt["annotations"] = lay_out(gt["annotations"], layout)
    else:
        dt = lay_out(dt, layout)
    assert re.findall(rf"--{role}-boxes ([-\w]+)", refusal(gt, dt)) == [layout, "xywh"]
    assert ap(gt, dt, **{f"{role}_boxes": layout}) == 1
    assert ap(gt, dt, **{f"{role}_boxes": "xywh"}) < 0.1


def test_corners_on_both_sides_show_by_leaving_the_image():
    gt, dt = perfect()
    gt["annotations"], dt = lay_out(gt["annotations"], "xyxy"), lay_out(dt, "xyxy")
    assert "--gt-boxes xyxy" in refusal(gt, dt)
    assert "--gt-boxes xyxy" in refusal(gt, dt[::2])
    assert ap(gt, dt, gt_boxes="xyxy", dt_boxes="xyxy") == 1


def test_fractions_on_both_sides_show_by_their_size():
    gt, dt = perfect()
    gt["annotations"], dt = lay_out(gt["annotations"], "normalised-xywh"), lay_out(dt, "normalised-xywh")
    assert re.findall(r"--gt-boxes ([-\w]+)", refusal(gt, dt)) == ["normalised-xywh", "xywh"]
    for layout, small in (("normalised-xywh", None), ("xywh", 1)):
        assert detoracle.evaluate(gt, dt, gt_boxes=layout, dt_boxes=layout).figures["APs"] == small


def test_a_file_name_outranks_an_image_id():
    gt, dt = perfect()
    dt = change(dt, image_id=lambda r: 16 - r["image_id"], file_name=lambda r: f"{16 - r['image_id']:03}.jpg")
    assert ap(gt, dt) == 1
    assert ap(gt, change(dt, image_id=lambda r: 0)) == 1
    assert ap(gt, dt, match_images="id") < 0.1


def test_ids_settle_a_file_name_that_fits_several_images():
    gt, dt = perfect()
    gt["images"] = change(gt["images"], file_name=lambda r: f"clip{r['id']}/first.jpg")
    assert ap(gt, change(dt, file_name=lambda r: "first.jpg")) == 1
    assert "--match-images id" in refusal(gt, change(dt, file_name=lambda r: f"{r['image_id']}.png"))


def test_masks_follow_their_file_names_too():
    gt, _ = perfect(2, 1)
    gt["annotations"] = change(gt["annotations"], segmentation=lambda r: [[0, 0, 9 * r["image_id"], 0, 0, 9]])
    named = change(gt["annotations"], score=lambda r: 1, file_name=lambda r: f"00{3 - r['image_id']}.jpg")
    assert ap(gt, change(named, image_id=lambda r: 3 - r["image_id"]), "coco-segm") == 1


@pytest.mark.parametrize("moved", [15, 4])
def test_ids_that_are_file_names_are_refused_without_the_names(moved):
    gt, dt = perfect()

    def number(image):
        return moved + 1 - image if image <= moved else image

    gt["images"] = change(gt["images"], file_name=lambda r: f"{number(r['id'])}.jpg")
    assert ap(gt, dt) == 1
    dt = change(dt, image_id=lambda r: number(r["image_id"]))
    assert "--match-images name, or --match-images id" in refusal(gt, dt)
    assert ap(gt, dt, match_images="name") == 1 > ap(gt, dt, match_images="id")


def test_a_category_name_outranks_a_category_id():
    gt, dt = perfect()
    dt = change(
        dt, category_id=lambda r: 4 - r["category_id"], category_name=lambda r: NAMES[r["category_id"] - 1]
    )
    assert ap(gt, dt) == 1
    assert ap(gt, change(dt, category_id=lambda r: 0)) == 1
    assert ap(gt, dt, class_offset=0) < 0.5


def test_another_name_under_the_same_id_is_not_dropped():
    gt, dt = perfect()
    dt = change(dt, category_name=lambda r: ["ant", "bee", "housefly"][r["category_id"] - 1])
    assert "'housefly' here and 'fly'" in refusal(gt, dt)
    assert (ap(gt, dt, class_offset=0), ap(gt, dt, class_map="housefly=housefly")) == (1, 2 / 3)


def test_a_parent_category_takes_no_detections():
    gt, dt = perfect(1, 1)
    gt["categories"] = [{"id": 0, "name": "ant"}, {"id": 1, "name": "ant", "supercategory": "ant"}]
    write({"names.txt": "ant"})
    dt = change(dt, category_id=lambda r: 0)
    assert ap(gt, dt, dt_names="names.txt") == ap(gt, change(dt, category_name=lambda r: "ant")) == 1
    assert "--class-offset 1" in refusal(gt, dt)


def test_shifted_classes_are_refused_though_the_model_knows_more_classes():
    gt, dt = perfect(1)
    dt = [*change(dt, category_id=lambda r: r["category_id"] - 1), dt[0] | {"category_id": 40, "score": 0}]
    assert re.findall(r"--class-offset (\d)", refusal(gt, dt)) == ["1", "0"]
    assert (ap(gt, dt, class_offset=1), ap(gt, dt, class_offset=0)) == (1, 0)


def write_yolo(folder, rows, label=lambda k: k - 1, tail=lambda row: ""):
    files = {}
    for row in lay_out(rows, "normalised-cxcywh"):
        line = " ".join(map(str, [label(row["category_id"]), *row["bbox"], tail(row)]))
        name = f"{folder}/{row['image_id']}.txt"
        files[name] = f"{files.get(name, '')}{line}\n"
    write(files)


def test_yolo_classes_in_another_order_are_refused():
    _, dt = perfect()
    write_yolo("truth", dt)
    write_yolo("found", dt, lambda k: 3 - k, lambda r: r["score"])
    assert "another order" in refusal("truth", "found")


@pytest.mark.parametrize(("images", "name"), [(15, "gnat"), (1, "fly-like")])
def test_another_name_for_a_class_is_refused_until_it_is_paired(images, name):
    gt, dt = perfect(images)
    gt["images"] = change(gt["images"], file_name=lambda r: f"{r['id']}.jpg")
    write_yolo("found", dt, tail=lambda r: r["score"])
    write({"classes.txt": f"ant\nbee\n{name}"})
    assert f"--class-map '{name}=fly'" in refusal(gt, "found")
    assert [ap(gt, "found", class_map=f"{name}={new}") for new in ("fly", name)] == [1, 2 / 3]
    assert "--class-map" in refusal(gt, "found", class_map=f"{name}=flea")
    write({"classes.txt": f"ant\nbee\n{name}\nfly"})  # A model that knows both has confused them.
    assert ap(gt, "found") == 2 / 3


def test_one_class_under_a_number_that_the_ground_truth_lacks_is_refused():
    _, dt = perfect()
    write_yolo("truth", dt)
    write_yolo("found", dt, lambda k: [0, 1, 14][k - 1], lambda r: r["score"])
    assert "14 here and 2 in truth" in refusal("truth", "found")
    assert ap("truth", "found", class_offset=0) == 2 / 3


def test_a_few_fractions_in_the_ground_truth_are_refused():
    gt, dt = perfect(1, 2)
    gt["annotations"] = lay_out(gt["annotations"], "normalised-xywh")
    assert "--gt-boxes normalised-xywh" in refusal(gt, lay_out(dt, "normalised-xywh"))
    assert "--gt-boxes normalised-xywh" in refusal(gt | {"annotations": gt["annotations"][:1]}, dt)


@pytest.mark.parametrize("sides", range(3, 13))
def test_a_lone_polygon_is_no_pose(sides):
    turns = 0.8 + np.arange(sides) * 2 * np.pi / sides
    line = " ".join(f"{0.4 + 0.1 * np.cos(turn)} {0.4 + 0.1 * np.sin(turn)}" for turn in turns)
    write({"truth/a.txt": f"0 {line}", "found/a.txt": f"0 {line} .9"})
    assert ap("truth", "found") == 1


@pytest.mark.parametrize("scores", [[0.2], [-9, 9], [1, 34, 67, 100]])
def test_a_miss_is_scored_whatever_its_score(scores):
    write({"truth/a.txt": "0 .1 .1 .1 .1", "found/a.txt": "".join(f"0 .5 .5 .4 .3 {s}\n" for s in scores)})
    assert ap("truth", "found") == 0


def corners(row, visibility=""):
    cx, cy, w, h = row["bbox"]
    return " ".join(f"{cx + x * w} {cy + y * h} {visibility}" for x in (-0.4, 0.4) for y in (-0.4, 0.4))


@pytest.mark.parametrize("visibility", ["", "2"])
@pytest.mark.parametrize("owner", ["gt", "dt"])
def test_poses_are_not_taken_for_polygons(visibility, owner):
    _, dt = perfect(2)
    write_yolo("truth", dt, tail=lambda r: corners(r, visibility))
    write_yolo("found", dt, tail=lambda r: f"{corners(r, visibility)} {r['score']}")
    assert "kpt_shape" in refusal("truth", "found")
    write({"pose.yaml": f"kpt_shape: [4, {2 + len(visibility)}]\nnames: {NAMES}"})
    assert ap("truth", "found", **{f"{owner}_names": "pose.yaml"}) == 1


def test_poses_of_one_keypoint_show_by_their_matches():
    _, dt = perfect(2)
    write_yolo("truth", dt, tail=lambda r: "{} {}".format(*r["bbox"]))
    write_yolo("found", dt, tail=lambda r: r["score"])
    assert "kpt_shape" in refusal("truth", "found")


def test_poses_of_one_keypoint_on_both_sides_are_no_triangles():
    write({"truth/a.txt": "0 .7 .6 .1 .2 .72 .55", "found/a.txt": "0 .7 .6 .1 .2 .69 .64 .9"})
    assert "kpt_shape" in refusal("truth", "found")


def test_class_numbers_that_the_user_confirms_stand_though_none_is_shared():
    write({"truth/a.txt": "0 .2 .3 .1 .1", "found/a.txt": "5 .2 .3 .1 .1 .9"})
    assert "--class-offset" in refusal("truth", "found")
    assert ap("truth", "found", class_offset=0) == 0


def test_a_tracks_id_is_no_score():
    write(
        {
            "truth/a.txt": "0 .2 .3 .1 .1",
            "ids/a.txt": "0 .2 .3 .1 .1 0\n0 .8 .6 .1 .1 5",
            "both/a.txt": "0 .2 .3 .1 .1 .8 2\n0 .8 .6 .1 .1 .4 5\n0 .5 .5 .1 .1 .3",
        }
    )
    assert "--dt-boxes yolo" in refusal("truth", "ids")
    assert (ap("truth", "ids", dt_boxes="yolo"), ap("truth", "both")) == (0.5, 1)


def test_matches_settle_where_the_score_stands():
    write(
        {"truth/a.txt": "0 .5 .5 .4 .3", "last/a.txt": "0 .5 .5 .4 .3 .2", "second/a.txt": "0 .6 .5 .5 .4 .3"}
    )
    assert ap("truth", "last") == ap("truth", "second", dt_columns="class,score,cx,cy,w,h") == 1
    assert "second or last" in refusal("truth", "second")


@pytest.mark.parametrize(
    ("header", "first", "second", "columns"),
    [
        ("sequence,frame,class", "s1,4,ant", "s2,4,ant", "image=sequence,image=frame"),
        ("path,image,class", "test,p.png,ant", "test,q.png,ant", "image=image"),
        ("file,category,label", "p.png,insect,ant", "p.png,insect,bee", "class=label"),
    ],
)
@pytest.mark.parametrize("rows", [1, 2])
def test_a_coarser_column_is_not_taken_for_the_image_or_class(header, first, second, columns, rows):
    def table(*names):
        lines = [f"{name},.5,{k}00,0,{k}50,50" for k, name in enumerate(names, 1)]
        return "\n".join([f"{header},score,x1,y1,x2,y2", *lines[:rows]])

    write({"gt.csv": table(first, second), "dt.csv": table(second, first)})
    assert "two columns could be" in refusal("gt.csv", "dt.csv")
    if rows == 2:
        assert ap("gt.csv", "dt.csv", gt_columns=columns, dt_columns=columns) == 0


@pytest.mark.parametrize("protocol", ["coco", "voc2010"])
@pytest.mark.parametrize(("tool", "bbox"), [("detectron2", [30, 20, 5, 5]), ("ultralytics", [30, 20, 4, 4])])
def test_vocs_origin(tool, bbox, protocol):
    write({"voc/p.xml": xml("ant", 31, 21, 35, 25)})
    dt = [{"image_id": "p", "category_id": "ant", "bbox": bbox, "score": 1}]
    strict = {"settings": {"iou_thresholds": 1}}
    plain = detoracle.evaluate("voc", dt, protocol, **strict)
    assert (plain.figures["AP"], "--voc-origin" in plain.notes[0]) == (0, True)
    moved = detoracle.evaluate("voc", dt, protocol, voc_origin=tool, **strict)
    assert (moved.figures["AP"], moved.notes) == (1, [])


def test_label_maps_with_another_ignore_label_and_shifted_labels(shell):
    true = np.repeat(np.arange(4, dtype=np.uint8), 16).reshape(8, 8)
    for name, labels in (("gt", true), ("dt", np.maximum(true, 1)), ("reduced", np.maximum(true, 1) - 1)):
        Path(name).mkdir()
        Image.fromarray(labels).save(f"{name}/p.png")
    ignoring = "--protocol", "miou", "--ignore-label", 0
    assert shell.json("eval", "gt", "dt", *ignoring[:2])["figures"]["mIoU"] == (0 + 0.5 + 1 + 1) / 4
    assert [*shell.json("eval", "gt", "dt", *ignoring)["per_class"]] == ["1", "2", "3"]
    assert "--class-offset 1" in shell.error("eval", "gt", "reduced", *ignoring)
    for dt in (["dt"], ["reduced", "--class-offset", 1]):
        assert shell.json("eval", "gt", *dt, *ignoring)["figures"]["mIoU"] == 1


def test_a_binary_mask_is_not_scored_on_its_background_alone(shell):
    for name, row in (("gt", [0, 0, 255, 255]), ("dt", [0, 0, 0, 255])):
        Path(name).mkdir()
        Image.fromarray(np.array([row], np.uint8)).save(f"{name}/p.png")
    command = "eval", "gt", "dt", "--protocol", "miou"
    assert "--ignore-label 1" in shell.error(*command)
    assert shell.json(*command, "--ignore-label", 1)["figures"]["mIoU"] == 7 / 12


def test_large_corners_show_by_leaving_the_image():
    gt, _ = perfect(12, 1)
    gt["annotations"] = change(gt["annotations"], bbox=lambda r: [r["image_id"] + 100] * 2 + [600, 440])
    dt = lay_out(change(gt["annotations"], score=lambda r: 1), "xyxy")
    assert "--dt-boxes xyxy" in refusal(gt, dt)


def test_rotated_boxes_get_a_note():
    write({"truth/a.txt": "0 .1 .2 .2 .1 .9 .8 .8 .9", "found/a.txt": "0 .8 .1 .9 .2 .2 .9 .1 .8 .7"})
    assert "upright box around 1 polygon" in detoracle.evaluate("truth", "found").notes[0]


def test_an_object_without_area_gets_a_note():
    gt, dt = perfect(1, 1)
    gt["annotations"][0]["bbox"][2] = 0
    assert "1 object without area" in detoracle.evaluate(gt, dt).notes[0]
    assert detoracle.evaluate(gt, dt, "voc2010").notes == []


@pytest.mark.parametrize("seed", range(12))
def test_a_poor_model_is_scored(seed):
    rng, (gt, dt) = Random(seed), perfect(3 + seed**2, 1 + seed % 4, seed)
    elsewhere = change(dt * 5, bbox=lambda r: [rng.uniform(0, 400) for _ in range(4)])
    guessing = change(dt * 3, category_id=lambda r: rng.randint(1, 3), score=lambda r: rng.random())
    assert ap(gt, elsewhere) < 0.1
    assert ap(gt, guessing) < 1


def test_every_case_is_scored():
    cases = detoracle.load_cases()
    assert (
        all(detoracle.evaluate(*make_documents(c.case.problem)).figures for c in cases) and len(cases) > 100
    )


@pytest.mark.parametrize(
    "command", [["check", "pycocotools"], ["diff", "a.py:f", "b.py:f"], ["generate", "out"]]
)
def test_every_command_refuses_alike(shell, command):
    gt, dt = perfect(4)
    write({"gt.json": json.dumps(gt), "dt.json": json.dumps(lay_out(dt, "xyxy"))})
    assert shell.error(*command, "--gt", "gt.json", "--dt", "dt.json") == shell.error(
        "eval", "gt.json", "dt.json"
    )


def test_check_in_python_takes_the_options_that_its_refusal_names():
    def evaluate(gt, dt):
        return float(detoracle.evaluate(gt, dt, dt_boxes="xywh").figures["AP"])

    gt, dt = perfect(4)
    write({"c.yaml": "format: 1\nobjects: [{box: [0, 0, 9, 9]}]"})
    given = {"gt": gt, "dt": lay_out(dt, "xyxy"), "cases": "c.yaml"}
    with pytest.raises(detoracle.InputError, match="--dt-boxes xyxy"):
        detoracle.check(evaluate, **given)
    assert detoracle.check(evaluate, dt_boxes="xyxy", **given).data["expected"]["AP"] == 1


def test_eval_says_how_it_read_each_side(shell):
    gt, dt = perfect(4)
    write({"gt.json": json.dumps(gt), "dt.json": json.dumps(lay_out(dt, "xyxy"))})
    said = "Read gt.json as coco (xywh) and dt.json as coco (xyxy); images match by id, classes by number."
    assert said in shell("eval", "gt.json", "dt.json", "--dt-boxes", "xyxy").stdout
