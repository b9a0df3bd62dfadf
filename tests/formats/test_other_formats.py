"""The files of labelling tools and trackers, and tables with columns of their own."""

import json

import numpy as np
import pytest
from PIL import Image
from pycocotools import mask as codec
from pycocotools.coco import COCO

from detoracle.errors import InputError
from tests.formats.scene_files import CUP, DETECTIONS, FILES, LIGHT, OBJECTS, RESULTS, TRUTHS, truth, write
from tests.formats.test_data import ap, content, folder, load

__all__ = ["folder"]


def labelme(*shapes, path="..\\pictures\\a.jpg"):
    rows = [dict(zip(("label", "shape_type", "points", "group_id"), s, strict=False)) for s in shapes]
    return json.dumps({"shapes": rows, "imagePath": path, "imageWidth": 128, "imageHeight": 64})


def cvat(**shapes):
    images = (f'<image name="{n}.jpg" width="128" height="64">{s}</image>' for n, s in shapes.items())
    return f"<annotations><version>1.1</version>{''.join(images)}</annotations>"


def studio_result(label, x, y, width, height, rotation=0, **more):
    value = {
        "x": x,
        "y": y,
        "width": width,
        "height": height,
        "rotation": rotation,
        "rectanglelabels": [label],
    }
    size = {"original_width": 128, "original_height": 64}
    return {"result": [{"type": "rectanglelabels", "value": value, **size, **more}]}


def darknet(name, label, box, score):
    centre = dict(zip(("center_x", "center_y", "width", "height"), box, strict=True))
    found = {"class_id": 0, "name": label, "relative_coordinates": centre, "confidence": score}
    return {"frame_id": 1, "filename": name, "objects": [found]}


TASKS = [
    {
        "data": {"image": "/data/upload/3/0a1b2c3d-a.jpg"},
        "annotations": [studio_result(CUP, 12.5, 12.5, 25, 25), {"result": [], "was_cancelled": True}],
        "predictions": [studio_result(CUP, 12.5, 12.5, 25, 25, score=0.75)],
    },
    {
        "data": {"picture": "/data/local-files/?d=my%20set/b.jpg"},
        "annotations": [studio_result(LIGHT, 50, 50, 50, 50)],
        "predictions": [studio_result(LIGHT, 50, 50, 25, 50, score=0.875)],
    },
]
TOOL_FILES = {
    "labelme/a.json": labelme((CUP, "rectangle", [[48, 24], [16, 8]]), (CUP, "point", [[1, 1]])),
    "labelme/b.json": labelme((LIGHT, "polygon", [[64, 32], [128, 32], [99, 64]])),
    "cvat.xml": cvat(
        a=f'<tag label="x"/><box label="{CUP}" xtl="16.00" ytl="8" xbr="48" ybr="24"/>',
        b=f'<polygon label="{LIGHT}" points="64,32;128,32;99,64"/>',
    ),
    "studio.json": json.dumps(TASKS),
    "result.json": json.dumps(
        [
            darknet("data/a.jpg", CUP, [0.25] * 4, 0.75),
            darknet("b.jpg", LIGHT, [0.625, 0.75, 0.25, 0.5], 0.875),
        ]
    ),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_tools_files_in_any_unicode(encoding):
    write({name: text.encode(encoding) for name, text in (FILES | TOOL_FILES).items()})
    tools = [("labelme", "result.json"), ("cvat.xml", "studio.json"), ("studio.json", "dt.csv")]
    for gt, dt in [*tools, *zip(TRUTHS, RESULTS, strict=True)]:
        assert content(load(gt, dt)) == (OBJECTS, DETECTIONS)


@pytest.mark.parametrize("encoding", ["GBK", "Shift_JIS", "Big5"])
def test_xml_in_the_encoding_that_it_declares(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + FILES["voc/a.xml"].replace(CUP, "茶杯")
    write({"voc/a.xml": text.encode(encoding)})
    assert content(load("voc", []))[0][0] == ("a", "茶杯", (16, 8, 32, 16))


def test_an_upload_to_label_studio_is_known_with_its_prefix_too():
    write(TOOL_FILES | {"dt.csv": FILES["dt.csv"].replace("\na,", "\n0a1b2c3d-a.jpg,")})
    assert content(load("studio.json", "dt.csv")) == (OBJECTS, DETECTIONS)


def test_label_studios_labels_as_a_control_of_their_own():
    box = {"x": 25, "y": 25, "width": 25, "height": 25}
    region = {"id": "r", "type": "rectangle", "value": box, "original_width": 128, "original_height": 64}
    result = [region, region | {"type": "labels", "value": box | {"labels": ["x"]}}]
    write({"a.json": json.dumps([{"data": {"image": "a.jpg"}, "annotations": [{"result": result}]}])})
    assert content(load("a.json", []))[0] == [("a", "x", (32, 16, 32, 16))]


def test_label_studios_picture_need_not_be_a_tasks_first_value():
    tasks = [
        task | {"data": {"batch": "may", "img": f"{k}.jpg"}} for task, k in zip(TASKS, "ab", strict=True)
    ]
    write({"a.json": json.dumps(tasks)})
    assert content(load("a.json", "a.json")) == (OBJECTS, DETECTIONS)


def test_label_studios_picture_may_be_embedded():
    write({"a.json": json.dumps([TASKS[0] | {"data": {"image": "data:image/png;base64," + "A" * 10**6}}])})
    assert ap(load("a.json", "a.json")) == 1


def test_label_studios_tracks_are_left_out_with_a_note():
    track = {"type": "videorectangle", "value": {"sequence": [], "labels": [CUP]}}
    write({"a.json": json.dumps([{"data": {"video": "a.mp4"}, "annotations": [{"result": [track]}]}])})
    assert "videorectangle" in load("a.json", []).notes[0]


TURNED = [{"data": {"image": "a.jpg"}, "annotations": [studio_result("x", 25, 25, 12.5, 12.5, 90)]}]
ELLIPSE = json.dumps(TURNED).replace('"width"', '"radiusX"').replace('"height"', '"radiusY"')
CORNER = 'xtl="20" ytl="20" xbr="36" ybr="28"'
TRACK = f'<track label="x"><box frame="0" outside="0" {CORNER}/><box frame="1" outside="1" {CORNER}/></track>'


@pytest.mark.parametrize(
    ("name", "text", "box"),
    [
        ("a.json", labelme(("x", "circle", [[20, 30], [23, 34]])), (15, 25, 10, 10)),
        (
            "a.json",
            labelme(*[("x", "polygon", [[k, 1], [k + 2, 1], [k, 5]], 7) for k in (1, 9)]),
            (1, 1, 10, 4),
        ),
        ("a.xml", cvat(a=f'<box label="x" {CORNER} rotation="90"/>'), (24, 16, 8, 16)),
        (
            "a.xml",
            cvat(a='<ellipse label="x" cx="20" cy="20" rx="8" ry="3" rotation="90"/>'),
            (17, 12, 6, 16),
        ),
        ("a.xml", cvat(a='<mask label="x" rle="0, 6" left="4" top="5" width="2" height="3"/>'), (4, 5, 2, 3)),
        ("a.xml", f"<annotations>{TRACK}</annotations>", (20, 20, 16, 8)),
        ("a.json", json.dumps(TURNED), (24, 16, 8, 16)),
        ("a.json", ELLIPSE.replace("rectangle", "ellipse"), (24, 0, 16, 32)),
    ],
    ids=["circle", "group", "turned", "ellipse", "mask", "track", "turned about a corner", "radii"],
)
def test_the_box_around_a_shape(name, text, box):
    write({name: text})
    assert [obj.box for obj in load(name, []).problem.scene.objects] == [pytest.approx(box)]


@pytest.mark.parametrize(
    ("files", "columns"),
    [
        ({"t.csv": f"a.jpg,16,8,48,24,{CUP}\nb.jpg,64,32,128,64,{LIGHT}\n"}, "image,x1,y1,x2,y2,class"),
        ({"t.csv": f"f;k;l;o;r;u\na;{CUP};16,0;8;48;24\nb;{LIGHT};64;32;128;64"}, "image,class,x1,y1,x2,y2"),
        (
            {"t.csv": f"shot,species,label,x0,y0,x1,y1\na,{CUP},ok,16,8,48,24\nb,{LIGHT},ok,64,32,128,64"},
            "image=shot,class=species,left=x0,top=y0,right=x1,bottom=y1",
        ),
        (
            {
                "t/a.txt": f'"{CUP}" 0.0 1 -2.1 16 8 48 24 1.5 9',
                "t/b.txt": f'"{LIGHT}" 0 0 3 64 32 128 64 2 9',
            },
            "class,_,_,_,left,top,right,bottom",
        ),
        (
            {"t/a.txt": f"16,8,32,16,1,{CUP},0,0,\n", "t/b.txt": f"64,32,64,32,1,{LIGHT},0,1\n"},
            "left,top,width,height,score,class,_,_",
        ),
    ],
    ids=["no header", "header skipped", "own header", "like KITTI", "like VisDrone"],
)
def test_columns_that_the_user_names(files, columns):
    write(files)
    loaded = load(next(iter(files)).partition("/")[0], "dt.csv", gt_columns=columns)
    assert content(loaded) == (OBJECTS, DETECTIONS)


def test_a_trackers_frames_stay_in_their_video_and_unconsidered_objects_are_ignored():
    write(
        {
            "gt/s1.txt": "1,1,10,10,20,40,1,1,0.8\n1,2,90,10,20,40,0,7,1",
            "gt/s2.txt": "1,1,50,10,20,40,1,1,1",
            "dt/s1.txt": "1.00,5,10,10,20,40,0.9,-1,-1,-1\n1,6,50,10,20,40,0.8,-1,-1,-1",
        }
    )
    columns = "frame,_,left,top,width,height,score"
    assert ap(load("gt", "dt", gt_columns=columns, dt_columns=columns)) == 51 / 101


def test_images_without_objects_are_known_from_a_videos_range_or_labelmes_pictures():
    meta = "<meta><task><start_frame>0</start_frame><stop_frame>4</stop_frame></task></meta>"
    write(TOOL_FILES | {"video.xml": f"<annotations>{meta}{TRACK}</annotations>"})
    Image.new("L", (128, 64)).save("labelme/c.jpg")
    for gt, image, label in (("video.xml", "frame_000004.PNG", "x"), ("labelme", "c", CUP)):
        assert (
            ap(load(gt, [{"image_id": image, "category_id": label, "bbox": [1, 1, 9, 9], "score": 1}])) == 0
        )


def test_labelling_tools_can_mark_an_object_as_difficult():
    marks = [f'<attribute name="difficult">{text}</attribute>' for text in ("true", "false")]
    shapes = [{"label": "x", "points": [[1, 1], [5, 5]], "difficult": mark} for mark in (True, False)]
    write({"a.xml": cvat(a="".join(f'<box label="x" {CORNER}>{mark}</box>' for mark in marks))})
    flagged = [shape | {"difficult": None, "flags": {"difficult": shape["difficult"]}} for shape in shapes]
    write({"a.json": json.dumps({"shapes": shapes}), "b.json": json.dumps({"shapes": flagged})})
    for name in ("a.xml", "a.json", "b.json"):
        assert [obj.difficult for obj in load(name, []).problem.scene.objects] == [True, False]


def test_a_mask_without_a_bbox_has_pycocotools_box_and_area():
    pixels = np.asfortranarray(np.pad(np.tri(16, 32, dtype=np.uint8), ((8, 40), (16, 80))))
    encoded = codec.encode(pixels)
    rows = [
        {
            "image_id": 7,
            "category_id": 1,
            "score": 1,
            "segmentation": encoded | {"counts": encoded["counts"].decode()},
        }
    ]
    (ours,) = load(truth(), rows).problem.scene.detections
    official = COCO()
    official.dataset = truth() | {"annotations": [], "info": {}}
    official.createIndex()
    (theirs,) = official.loadRes(rows).anns.values()
    assert (list(ours.box), ours.area) == (list(theirs["bbox"]), theirs["area"])


UNLABELLED = json.dumps(TURNED).replace("rectanglelabels", "rectangle")
TWICE = json.dumps([TASKS[0] | {"annotations": TASKS[1]["annotations"] * 2}])
UNSIZED = json.dumps(TURNED).replace("original_", "")
MINIMAL = json.dumps([{"image": "a.jpg", "label": [studio_result(CUP, 1, 1, 9, 9)["result"][0]["value"]]}])
TWO_LAYOUTS = {"t/a.csv": "image,kind,x1,y1,x2,y2", "t/b.csv": "image,kind,left,top,w,h"}


@pytest.mark.parametrize(
    ("gt", "dt", "files", "options", "message"),
    [
        ("result.json", [], {}, {}, "swapped"),
        ("gt.json", "labelme", {}, {}, "a.json, shape 0: it has no score"),
        ("studio.json", [], {"studio.json": TWICE}, {}, "task 0: it is labelled 2 times"),
        ("a.json", [], {"a.json": json.dumps(TASKS * 2)}, {}, "task 2: an earlier task has the same image"),
        ("a.json", [], {"a.json": UNSIZED}, {}, "task 0, result 0: .* needs original_width"),
        ("a.json", [], {"a.json": MINIMAL}, {}, "JSON-MIN"),
        ("t", [], TWO_LAYOUTS, {"gt_columns": "class=kind"}, "b.csv: its boxes are xywh"),
        ("t.txt", [], {"t.txt": "a:1:1:9:9"}, {"gt_columns": "image,x1,y1,x2,y2"}, "line 1: .* not fit"),
        ("cvat.xml", [], {"cvat.xml": cvat(a='<box label="x" xtl="nan"/>')}, {}, "shape 1, xtl"),
        ("gt.csv", [], {}, {"gt_columns": "image,klass"}, "'klass' is not one of"),
        ("gt.csv", [], {}, {"gt_columns": "image,class"}, "lists no box"),
        ("gt.csv", [], {}, {"gt_columns": "class=species"}, "names the columns class=species"),
        ("gt.csv", [], {}, {"gt_columns": "x1,y1,x2,y2"}, "line 2: .* does not fit"),
        (
            "t.csv",
            [],
            {"t.csv": "a,,2,3,4\na,1,2,3,4"},
            {"gt_columns": "image,x1,y1,x2,y2"},
            "line 1: .* not fit",
        ),
        ("studio.json", [], {"studio.json": UNLABELLED}, {}, "task 0, result 0: the class has no name"),
        ("gt.json", [], {}, {"gt_columns": "class=species"}, "for tables and text files"),
        ("gt.json", [], {}, {"voc_origin": "detectron2"}, "needs VOC's files"),
        ("voc", [], {}, {"voc_origin": "1"}, "not one of: devkit"),
        ("voc", "dt.csv", {}, {"class_offset": 1}, "classes that are numbers"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_input_is_refused(gt, dt, files, options, message):
    write(TOOL_FILES | files)
    with pytest.raises(InputError, match=message):
        load(gt, dt, **options)
