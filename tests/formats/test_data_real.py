"""Public data sets give their known figures from their native files."""

import json
from pathlib import Path

import pytest

from detoracle.departures.variant import Variant
from detoracle.errors import InputError
from detoracle.formats.data import DataOptions, read_data

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are not in ../shared/data")


def load(folder, gt, dt, **options):
    root = DATA / folder
    options = {key: value if key.endswith("boxes") else root / value for key, value in options.items()}
    return read_data(root / gt, root / dt, DataOptions(**options))


def figures(loaded, variant="coco", names=None):
    found = Variant.parse(variant).evaluate(loaded.problem.scene, names).figures
    return {name: -1 if value is None else float(value) for name, value in found.items()}


def ap(loaded, variant="coco"):
    return figures(loaded, variant, ["AP"])["AP"]


def expected(folder, dt="dt.json"):
    """Where annotation id 0 misleads pycocotools, the last run is the one with ids renumbered."""
    runs = json.loads((DATA / folder / "expected.json").read_text())["runs"]
    return [run["stats"] for run in runs if run.get("dt") == dt and run.get("iou_type") == "bbox"][-1]


@pytest.mark.parametrize(
    ("folder", "dt"),
    [
        ("coco-val2014-fake100", "dt.json"),
        ("coco-val2017-keypoints", "dt.json"),
        ("coco-val2017-yolact", "dt.json"),
        ("coco-val2017-yolact", "dt_resnet50.json"),
        ("coco-val2017-yolov8n", "dt.json"),
        ("coco-val2017-yolov8n", "dt_onnx320.json"),
        ("padilla-toy", "dt.json"),
        ("visdrone-sahi", "dt.json"),
        ("voc2012-formats", "dt.json"),
        ("yolo-lab-polygons", "dt.json"),
    ],
)
def test_coco_files_give_all_twelve_figures(folder, dt):
    assert figures(load(folder, "gt.json", dt)) == pytest.approx(expected(folder, dt), abs=1e-9)


@pytest.mark.parametrize(
    ("folder", "gt"),
    [("padilla-toy", "gt.json"), ("voc2012-formats", "gt.json"), ("voc2012-formats", "gt_v2.json")],
)
def test_results_saved_as_a_data_set_are_matched_by_name(folder, gt):
    assert figures(load(folder, gt, "dt_as_dataset.json")) == pytest.approx(expected(folder), abs=1e-9)


def test_voc_annotations_with_devkit_results():
    loaded = load("voc2007-yolov2", "Annotations", "results", images="ImageSets/Main/test.txt")
    assert ap(loaded, "voc2007") == pytest.approx(0.7375523456879336, abs=1e-9)
    assert ap(loaded, "voc2010") == pytest.approx(0.7613548012976425, abs=1e-9)
    assert sum(obj.difficult for obj in loaded.problem.scene.objects) == 290


def test_cartucho():
    loaded = load("cartucho", "ground-truth", "detection-results", gt_boxes="xyxy", dt_boxes="xyxy")
    assert ap(loaded, "voc2010") == pytest.approx(0.3105, abs=5e-5)
    assert any("refrigerator" in note for note in loaded.notes)


def test_tied_scores_keep_the_order_of_their_files():
    loaded = load("padilla-sample", "groundtruths", "detections", gt_boxes="xywh", dt_boxes="xywh")
    assert ap(loaded, "voc2010 iou_thresholds=0.3") == pytest.approx(0.24568668046928915, abs=1e-9)
    assert ap(loaded, "voc2007 iou_thresholds=0.3") == pytest.approx(0.26839826839826836, abs=1e-9)


@pytest.mark.parametrize("gt", ["gts_vocpascal_format", "gt.json"])
@pytest.mark.parametrize("classes", ["classname", "classid"])
@pytest.mark.parametrize(
    ("form", "layout"), [("abs_xywh", "xywh"), ("abs_xyx2y2", "xyxy"), ("rel_xcycwh", "normalised-cxcywh")]
)
def test_every_layout_of_the_toy_set(gt, classes, form, layout):
    names = {"dt_names": "voc.names"} if classes == "classid" else {}
    loaded = load("padilla-toy", gt, f"dets_{classes}_{form}", dt_boxes=layout, **names)
    assert ap(loaded, "voc2010") == pytest.approx(0.8958333333333334, abs=1e-9)
    assert ap(loaded, "voc2007") == pytest.approx(0.8863636363636364, abs=1e-9)


@pytest.mark.parametrize(
    ("dt", "options"),
    [
        ("results", {"images": "val.txt"}),
        ("dt_as_dataset.json", {}),
        ("dets/abs_xywh", {"dt_boxes": "xywh", "dt_names": "dets/voc.names"}),
        ("dets/abs_xyx2y2", {"dt_boxes": "xyxy", "dt_names": "dets/voc.names"}),
        ("dets/rel_xywh", {"dt_boxes": "normalised-cxcywh", "dt_names": "dets/voc.names"}),
    ],
)
def test_every_form_of_the_voc2012_detections(dt, options):
    loaded = load("voc2012-formats", "gts/pascalvoc_format", dt, **options)
    assert ap(loaded, "voc2010") == pytest.approx(0.6138747922842811, abs=1e-9)


@pytest.mark.parametrize(
    ("gt", "tolerance"),
    [
        ("gt_v2.json", 1e-9),
        ("gts/pascalvoc_format", 1e-9),
        ("gts/imagenet_format", 1e-9),
        ("gts/cvat_format", 1e-9),
        ("gts/openimages_format", 1e-3),  # Rounding moves the overlaps that equal a threshold.
        ("gts/yolo_format/obj_train_data", 1e-3),
    ],
)
def test_every_form_of_the_voc2012_truth(gt, tolerance):
    loaded = load("voc2012-formats", gt, "results", sizes="gt.json")
    assert ap(loaded) == pytest.approx(expected("voc2012-formats")["AP"], abs=tolerance)


@pytest.mark.parametrize(
    ("gt", "dt", "options", "message"),
    [
        ("gts/yolo_format/obj_train_data", "dets/rel_xywh", {}, "--dt-boxes"),
        ("gts/yolo_format/obj_train_data", "dets/rel_xywh", {"dt_boxes": "normalised-cxcywh"}, "--dt-names"),
        ("gts/yolo_format/obj_train_data", "results", {}, "--sizes"),
        ("gts/pascalvoc_format", "dt.json", {}, "image_id .* is not in"),
    ],
)
def test_the_traps_of_voc2012_are_refused(gt, dt, options, message):
    with pytest.raises(InputError, match=message):
        load("voc2012-formats", gt, dt, **options)


@pytest.mark.parametrize(
    ("gt", "dt", "options"),
    [
        ("labels", "predictions", {"sizes": "sizes.json"}),
        ("labels", "predictions.json", {"sizes": "sizes.json", "dt_names": "data.yaml"}),
        ("gt.json", "predictions.json", {"dt_names": "data.yaml"}),
        ("gt.json", "predictions", {}),
    ],
)
def test_yolo_labels_with_polygons(gt, dt, options):
    loaded = load("yolo-lab-polygons", gt, dt, **options)
    assert figures(loaded) == pytest.approx(expected("yolo-lab-polygons"), abs=1e-9)


def test_yolo_without_sizes():
    loaded = load("yolo-lab-polygons", "labels", "predictions")
    assert not loaded.in_pixels
    assert ap(loaded) == pytest.approx(expected("yolo-lab-polygons")["AP"], abs=1e-9)


@pytest.mark.parametrize("gt", ["labels", "gt.json"])
def test_ultralytics_ids_from_1_are_not_guessed(gt):
    with pytest.raises(InputError, match="--dt-names"):
        load("yolo-lab-polygons", gt, "predictions.json", sizes="sizes.json")


@pytest.mark.parametrize(
    "name",
    [
        "area_is_image_area",
        "crowdpose_no_area",
        "cvat_coco",
        "labelstudio",
        "results_as_dataset",
        "roboflow_chess",
        "taco_duplicate_ids",
        "voc2coco_big_ids",
    ],
)
def test_odd_coco_files_score_1_against_their_own_boxes(name):
    path = DATA / "odd" / f"{name}.json"
    rows = json.loads(path.read_text())["annotations"]
    loaded = read_data(path, [row | {"score": 1} for row in rows])
    assert [list(obj.box) for obj in loaded.problem.scene.objects] == [row["bbox"] for row in rows]
    assert ap(loaded) == 1


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("bccd_point_box.xml", 14, (453, 81, 102, 101)),
        ("floats_no_difficult.xml", 1, (174, 101, 175, 250)),
        ("voc_nested_parts.xml", 1, (174, 101, 175, 250)),
        ("openimages_decimal_commas.csv", 273, (174 / 486, 101 / 500, 175 / 486, 250 / 500)),
    ],
)
def test_other_odd_files(name, count, first):
    objects = read_data(DATA / "odd" / name, []).problem.scene.objects
    assert (len(objects), objects[0].box) == (count, pytest.approx(first))


def test_a_pose_has_the_box_around_its_keypoints():
    loaded = load("odd", "crowdpose_no_area.json", "crowdpose_results.json")
    xs = json.loads((DATA / "odd" / "crowdpose_results.json").read_text())[0]["keypoints"][::3]
    box = loaded.problem.scene.detections[0].box
    assert (box.x, box.width) == (min(xs), max(xs) - min(xs))
