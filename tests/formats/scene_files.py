"""One small scene, in every format."""

import json
from pathlib import Path

CUP, LIGHT = "café cup", "traffic light"
OBJECTS = [("a", CUP, (16, 8, 32, 16)), ("b", LIGHT, (64, 32, 64, 32))]
DETECTIONS = [("a", CUP, (16, 8, 32, 16), 0.75), ("b", LIGHT, (64, 32, 32, 32), 0.875)]


def xml(name, *corners, more=""):
    box = "".join(f"<{t}>{v}</{t}>" for t, v in zip(("xmin", "ymin", "xmax", "ymax"), corners, strict=True))
    return (
        "<annotation>\n<size><width>128</width><height>64</height></size>\n"
        f"<object><name>{name}</name>{more}<bndbox>{box}</bndbox></object>\n</annotation>\n"
    )


def truth(categories=((1, CUP), (2, LIGHT)), names=("a.jpg", "b.jpg")):
    return {
        "images": [
            {"id": k, "file_name": name, "width": 128, "height": 64} for k, name in enumerate(names, 7)
        ],
        "categories": [{"id": label, "name": name} for label, name in categories],
        "annotations": [
            {"image_id": 7, "category_id": 1, "bbox": [16, 8, 32, 16]},
            {"image_id": 8, "category_id": 2, "bbox": [64, 32, 64, 32]},
        ],
    }


def results(images=(7, 8), labels=(1, 2), **changes):
    return [
        {"image_id": image, "category_id": label, "bbox": box, "score": score} | changes
        for image, label, (_, _, box, score) in zip(images, labels, DETECTIONS, strict=True)
    ]


HEADER = "image,class,score,xmin,ymin,xmax,ymax\n"
FILES = {
    "names.txt": f"{CUP}\n{LIGHT}\n",
    "sizes.csv": "image,width,height\na.jpg,128,64\nb.jpg,128,64\n",
    "gt.json": json.dumps(truth()),
    "voc/a.xml": xml(CUP, 16, 8, 48, 24),
    "voc/b.xml": xml(LIGHT, 64, 32, 128, 64),
    "labels/a.txt": "0 0.25 0.25 0.25 0.25\n",
    "labels/b.txt": "1 0.5 0.5 1 0.5 0.75 1\n",
    "truth/a.txt": f"{CUP} 16 8 48 24\n",
    "truth/b.txt": f"{LIGHT} 64 32 128 64\n",
    "gt.csv": f"filename,width,height,class,xmin,ymin,xmax,ymax\na.jpg,128,64,{CUP},16,8,48,24\n"
    f"b.jpg,128,64,{LIGHT},64,32,128,64\n",
    "open.csv": f"ImageID,LabelName,Confidence,XMin,XMax,YMin,YMax,IsGroupOf\n"
    f"a,{CUP},1,0.125,0.375,0.125,0.375,0\n"
    f"b,{LIGHT},1,0.5,1,0.5,1,-1\n",
    "dt.json": json.dumps(results(("a", "b.jpg"), (CUP, LIGHT))),
    "set.json": json.dumps(
        {
            "images": [{"id": 8, "file_name": "val/a.jpg"}, {"id": 7, "file_name": "val\\b.jpg"}],
            "categories": [{"id": 2, "name": CUP}, {"id": 1, "name": LIGHT}],
            "annotations": results((8, 7), (2, 1)),
        }
    ),
    f"devkit/comp4_det_test_{CUP}.txt": "a 0.75 16 8 48 24\n",
    "devkit/comp4_det_test_traffic_light.txt": "b 0.875 64 32 96 64\n",
    "predictions/a.txt": "0 0.25 0.25 0.25 0.25 0.75\n",
    "predictions/b.txt": "1 0.625 0.75 0.25 0.5 0.875\n",
    "found/a.txt": f"{CUP} 0.75 16 8 32 16\n",
    "found/b.txt": f"{LIGHT} 0.875 64 32 32 32\n",
    "dt.csv": f"{HEADER}a,{CUP},0.75,16,8,48,24\nb,{LIGHT},0.875,64,32,96,64\n",
}
TRUTHS = {
    "gt.json": {},
    "voc": {},
    "labels": {"gt_names": "names.txt", "sizes": "sizes.csv"},
    "truth": {"gt_boxes": "xyxy", "sizes": "sizes.csv"},
    "gt.csv": {},
    "open.csv": {"sizes": "sizes.csv"},
}
RESULTS = {
    "dt.json": {},
    "set.json": {},
    "devkit": {},
    "predictions": {"dt_names": "names.txt"},
    "found": {"dt_boxes": "xywh"},
    "dt.csv": {},
}


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
