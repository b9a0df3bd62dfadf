"""Metric objects, the shapes that they ask for, their result keys, options and half precision."""

import json
import runpy
import shutil
from functools import partial
from itertools import chain

import numpy as np
import pytest
from pycocotools import mask as mask_tools

import detoracle
from tests.conftest import ROOT
from tests.seeded import kitti, metrics
from tests.seeded.evaluator import make

CASES = ROOT / "cases"
METRICS = "tests.seeded.metrics"


@pytest.fixture(scope="module")
def several(tmp_path_factory):
    """A few cases with several images, and with crowds, ties and classes among them."""
    folder = tmp_path_factory.mktemp("several")
    names = ["selection/empty-images", "selection/image-without-detections", "crowds/image-with-only-a-crowd"]
    for name in [*names, "matching/other-image", "matching/other-class", "thresholds/exactly-65"]:
        shutil.copy(CASES / f"{name}.yaml", folder)
    rows = "objects: [{box: [0, 0, 9, 9], repeat: 5, step: {image: 1}}]\n"
    rows += "detections: [{box: [0, 0, 9, 9], image: 3, repeat: 2, step: {image: 1, score: -0.1}}]"
    (folder / "five-images.yaml").write_text(f"format: 1\n{rows}\n")
    return folder


@pytest.fixture
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def failing_uses(report):
    return [use["use"] for use in report.diagnosis["uses"]]


@pytest.mark.parametrize("metric", metrics.RIGHT)
def test_a_right_class_conforms(several, metric):
    report = detoracle.check(metric, cases=several)
    assert report and ("refuses merge" in str(report)) == (metric is metrics.CannotMerge)
    assert any(name.endswith("/merge") for name in report.tasks["evaluate"]["results"]) != (
        metric is metrics.CannotMerge
    )


@pytest.mark.parametrize("merge", [lambda self: None, classmethod(lambda cls, metrics: cls())])
def test_a_merge_of_another_form_is_not_blamed(several, merge):
    report = detoracle.check(type("Gathers", (metrics.Right,), {"merge": merge}), cases=several)
    assert report and "not of the form merge(self, other)" in str(report)


@pytest.mark.parametrize(("metric", "uses"), metrics.FAULTS.items())
def test_a_fault_of_use_is_caught_and_named(several, metric, uses):
    report = detoracle.check(metric, cases=several)
    assert report.verdict == "differs" and failing_uses(report) == uses
    assert not report.diagnosis["complete"] and not report.diagnosis["findings"]
    assert "update(" in report.counterexample["how"]
    assert ("a mean over the batches" in str(report)) == (metric is metrics.MeanOfBatches)


@pytest.mark.exhaustive
@pytest.mark.parametrize("metric", [*metrics.RIGHT, *metrics.FAULTS])
def test_the_whole_suite_says_the_same(metric):
    report = detoracle.check(metric)
    assert (failing_uses(report) if report.diagnosis else []) == metrics.FAULTS.get(metric, [])
    assert bool(report) == (metric in metrics.RIGHT)


def test_state_that_all_objects_share_is_blamed_on_no_use(several):
    class Leaks(metrics.Right):
        preds, target = [], []
        reset = merge = None

        def __init__(self):
            pass

        def update(self, preds, target):
            self.preds.extend(preds), self.target.extend(target)

        def compute(self):
            return metrics.score(self.preds[-50:], self.target[-50:])

    report = detoracle.check(Leaks, cases=several)
    assert not report and failing_uses(report) == []


def test_a_use_that_spoils_every_later_object_is_blamed_alone(several):
    class SpoilsDefaults(metrics.Right):
        preds, target = [], []

        def __init__(self):
            pass

        def update(self, preds, target):
            self.preds, self.target = self.preds + preds, self.target + target

        def compute(self):
            return metrics.score(self.preds[-50:], self.target[-50:])

    assert failing_uses(detoracle.check(SpoilsDefaults, cases=several)) == ["merge"]


class KeepsById:
    def __init__(self):
        self.images, self.categories = {}, []

    def update(self, gt, dt):
        self.categories = gt["categories"]
        for image in gt["images"]:
            rows = (
                [row for row in side if row["image_id"] == image["id"]] for side in (gt["annotations"], dt)
            )
            self.images[image["id"]] = image, *rows

    def compute(self):
        images, objects, found = zip(*self.images.values(), strict=True)
        truth = {"images": [*images], "categories": self.categories, "annotations": [*chain(*objects)]}
        return make()(truth, [*chain(*found)])["AP"]


def test_images_that_outlive_reset_under_their_ids_are_caught(several):
    assert detoracle.check(type("Resets", (KeepsById,), {"reset": KeepsById.__init__}), cases=several)
    report = detoracle.check(type("Keeps", (KeepsById,), {"reset": lambda self: None}), cases=several)
    assert failing_uses(report) == ["reset"] and "renumbered" in str(report)


def test_a_static_reset_is_called(several):
    kind = type("Static", (KeepsById,), {"reset": staticmethod(lambda: None)})
    assert failing_uses(detoracle.check(kind, cases=several)) == ["reset"]


def test_an_option_without_meaning_keeps_its_default():
    def evaluate(gt_lines, dt_lines, iou_thresholds=(0.7, 0.5, 0.5)):
        assert iou_thresholds == (0.7, 0.5, 0.5)
        return kitti.make()(gt_lines, dt_lines)

    assert detoracle.check(evaluate, "kitti", cases=CASES / "kitti" / "car-at-the-threshold.yaml")


def test_one_case_tries_the_uses(several):
    case = next(case for case in detoracle.load_cases(cases=several) if str(case) == "five-images")
    case.check(metrics.Right)
    with pytest.raises(AssertionError, match="after reset changes the result"):
        case.check(metrics.ResetKeepsCount)


def test_documents_come_in_batches_with_the_ids_of_the_whole(several):
    class FromDocuments:
        def __init__(self, class_names, scale=1):
            self.gt, self.dt, self.scale = {"images": [], "annotations": []}, [], scale

        def update(self, gt_file, dt):
            with open(gt_file) as file:
                batch = json.load(file)
            self.gt = batch | {key: self.gt[key] + batch[key] for key in ("images", "annotations")}
            self.dt += dt

        def compute(self):
            assert len({row["id"] for row in self.gt["annotations"]}) == len(self.gt["annotations"])
            return self.scale * make()(self.gt, self.dt)["AP"]

    assert detoracle.check(partial(FromDocuments, scale=100), cases=several, percent=True)


@pytest.mark.parametrize(
    ("target", "message"),
    [(type("Plain", (), {}), "needs the methods update and compute"), (metrics.Right(), "by its class")],
)
def test_what_is_no_metric_class_is_refused(target, message):
    with pytest.raises(detoracle.InputError, match=message):
        detoracle.check(target)


def test_the_starter_class_conforms(shell, several):
    assert "check glue.py:Metric" in shell("init", "glue.py", "--class").stdout
    assert shell("check", "glue.py:Metric", "--cases", several).stdout.startswith("CONFORMS")


def test_a_saved_proof_fails_until_the_class_is_mended(shell, several, importable, monkeypatch):
    shell("check", f"{METRICS}:MergeOverwrites", "--cases", several, "--save", "proofs")
    assert not detoracle.check(metrics.MergeOverwrites, cases=shell.folder / "proofs")
    test = runpy.run_path(shell.folder / "proofs" / "test_evaluate_merge.py")["test_merge"]
    with pytest.raises(AssertionError):
        test(shell.folder)
    monkeypatch.setattr(metrics.MergeOverwrites, "merge", metrics.Right.merge)
    test(shell.folder)


@pytest.mark.slow
def test_diff_and_fuzz_name_the_use(shell, several, importable):
    right, wrong = f"{METRICS}:Right", f"{METRICS}:ResetKeepsCount"
    shell("check", right, "--cases", several, "--json", "old.json")
    assert "Broken: reset, " in shell("diff", "old.json", wrong, "--cases", several).stdout
    found = shell.json("fuzz", wrong, "--seed", 1, "--seconds", 30)
    assert "after reset changes the result" in found["counterexample"]["how"]


def test_tables_hold_box_score_and_class(several):
    def evaluate(gt_tables, dt_tables, gt_crowd, gt_areas):
        preds = [{"boxes": t[:, :4], "scores": t[:, 4], "labels": t[:, 5]} for t in dt_tables]
        target = [
            {"boxes": table[:, :4], "labels": table[:, 4], "iscrowd": crowd, "area": area}
            for table, crowd, area in zip(gt_tables, gt_crowd, gt_areas, strict=True)
        ]
        return metrics.score(preds, target)

    assert detoracle.check(evaluate, cases=several)


def score_masks(preds, target):
    def list_rows(images, **keys):
        return [
            {"image_id": number, "category_id": int(image["labels"][k])}
            | {"segmentation": mask_tools.encode(np.asfortranarray(mask, np.uint8))}
            | {ours: image[theirs][k].item() for ours, theirs in keys.items()}
            for number, image in enumerate(images)
            for k, mask in enumerate(image["masks"])
        ]

    for image in (*preds, *target):  # Each mask lies inside its box, so rows are y.
        for mask, (x1, y1, x2, y2) in zip(image["masks"], image["boxes"].astype(int), strict=True):
            assert mask.dtype == bool and mask[y1:y2, x1:x2].sum() == mask.sum()
    objects, found = list_rows(target, area="area", iscrowd="iscrowd"), list_rows(preds, score="scores")
    for row in objects + found:
        row["segmentation"]["counts"] = row["segmentation"]["counts"].decode()
    sizes = [image["masks"].shape[1:] for image in target]
    truth = {
        "images": [{"id": k, "height": height, "width": width} for k, (height, width) in enumerate(sizes)],
        "categories": [{"id": label, "name": f"c{label}"} for label in range(9)],
        "annotations": [row | {"id": k, "bbox": [0, 0, 1, 1]} for k, row in enumerate(objects, 1)],
    }
    return detoracle.evaluate(truth, found, "coco-segm").figures


def test_dense_masks_carry_the_whole_problem():
    report = detoracle.check(score_masks, "coco-segm", cases=CASES / "masks")
    assert report and report.cases["passed"] > 10


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        (("map", "map_75", "mar_small"), {}),
        (("coco/bbox_mAP", "coco/bbox_mAP_75", "ARs"), {}),
        (("metrics/mAP50-95(B)", "metrics/mAP75(B)", "ars"), {}),
        (("MaP", "MaP@[IoU=75]", "DetectionBoxes_Recall/AR@100 (small)"), {}),
        (("score", "mAP", "ARs"), {"keys": {"AP": "score", "AP75": "mAP"}}),
    ],
)
def test_result_keys_as_libraries_spell_them(several, keys, options):
    def evaluate(gt, dt):
        figures = make()(gt, dt)
        others = {"segm_mAP": 0.123, "metrics/precision(B)": 0.123, "map_per_class": -1, "classes": [1]}
        return dict(zip(keys, map(figures.get, ("AP", "AP75", "ARs")), strict=True)) | others

    report = detoracle.check(evaluate, cases=several, **options)
    assert report and report.tasks["evaluate"]["figures"] == ["AP", "AP75", "ARs"]
    assert "segm_mAP" in str(report)


def test_nested_results_and_classes_listed_apart(several):
    def evaluate(gt, dt):
        figures = make()(gt, dt)
        by_class = dict(reversed(figures["per_class"].items()))
        listed = {"classes": np.squeeze([*by_class]), "map_per_class": np.squeeze([*by_class.values()])}
        return {"bbox": {"AP": figures["AP"]}, "segm": {"AP": 0.123}, **listed}

    report = detoracle.check(evaluate, cases=several)
    assert report and report.tasks["evaluate"]["figures"] == ["AP", "per_class"]


def test_keys_of_single_classes_are_not_taken_for_figures(several):
    def evaluate(gt, dt):
        numbered = {f"{kind}_{label}": 0.123 for kind in ("AP", "AR") for label in range(80)}
        figures = make()(gt, dt)
        return {"mAP": figures["AP"], "mAP_75": figures["AP75"], "ap": [0.123], **numbered}

    report = detoracle.check(evaluate, cases=several)
    assert report and report.tasks["evaluate"]["figures"] == ["AP", "AP75"]


def test_a_curve_under_the_name_of_a_figure_says_what_to_do(several):
    def evaluate(gt, dt):
        return {"AP": make()(gt, dt)["AP"], "precision": [1, 0.5]}

    with pytest.raises(detoracle.InputError, match="--key precision= "):
        detoracle.check(evaluate, cases=several)
    assert detoracle.check(evaluate, cases=several, keys={"precision": ""})


def test_a_target_of_only_per_class_is_tried_with_options(several):
    def evaluate(gt, dt, class_agnostic=False):
        return {"per_class": make()(gt, dt)["per_class"]}

    assert detoracle.check(evaluate, cases=several)


def test_a_bad_key_option_is_refused():
    with pytest.raises(detoracle.InputError, match="FIGURE=KEY"):
        detoracle.check(metrics.Right, keys=["score"])


def take_options(fault=None):
    def evaluate(gt, dt, max_dets=100, iou_thresholds=None, class_agnostic=False):
        settings = {"max_dets": max_dets, "labels": "merged" if class_agnostic else "apart"}
        settings |= {"iou_thresholds": iou_thresholds} if iou_thresholds else {}
        settings.pop(fault, None)
        if fault == "refuses" and max_dets != 100:
            raise ValueError("only 100")
        figures = detoracle.evaluate(gt, dt, settings=settings).figures
        return figures | ({"AP": -1} if fault == "minus-one" and max_dets > 100 else {})

    return evaluate


@pytest.mark.parametrize(
    ("fault", "uses"),
    [
        ("max_dets", ["max_dets=20", "max_dets=300"]),
        ("minus-one", ["max_dets=300"]),
        ("iou_thresholds", ["iou_thresholds=0.25,0.5,0.75", "iou_thresholds=0.625"]),
        ("labels", ["labels=unread"]),
    ],
)
def test_other_values_of_an_option_are_tried(several, fault, uses):
    assert failing_uses(detoracle.check(take_options(fault), cases=several)) == uses


def test_a_target_may_take_or_refuse_an_option(several):
    settings = {"max_dets": 1, "iou_thresholds": [0.3, 0.6], "class_agnostic": True}
    assert detoracle.check(take_options(), cases=several, settings=settings)
    report = detoracle.check(take_options("refuses"), cases=several)
    assert report and "refuses max_dets=20: ValueError: only 100" in str(report)


def test_none_and_a_list_of_caps_keep_their_defaults(several):
    given = set()

    def evaluate(gt, dt, iou_thresholds=None, max_dets=(1, 10, 100)):
        given.add((iou_thresholds and tuple(iou_thresholds), max_dets))
        return take_options()(gt, dt, iou_thresholds=iou_thresholds)

    assert detoracle.check(evaluate, cases=several)
    assert given == {(each, (1, 10, 100)) for each in (None, (0.25, 0.5, 0.75), (0.625,))}


@pytest.mark.slow
def test_an_adapter_passes_options_or_says_that_it_cannot(shell, several):
    options = "--set", "iou_thresholds=0.3,0.5", "--set", "class_agnostic=true"
    assert shell("check", "pycocotools", "--cases", several, *options).returncode == 0
    said = shell.error("check", "pycocotools", "--set", "max_dets=none")
    assert "cannot pass max_dets to its library, which has max_dets=100" in said


def measure_iou(a, b):
    with np.errstate(all="ignore"):
        shared = np.prod(np.clip(np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2]), 0, None))
        return shared / (np.prod(a[2:] - a[:2]) + np.prod(b[2:] - b[:2]) - shared)


def test_float16_may_round_the_result_but_not_overflow():
    types = set()

    def widened(a, b):
        types.add(a.dtype.name)
        return measure_iou(a.astype(float), b.astype(float)).astype(a.dtype)

    assert detoracle.check(widened, dtype="float16", cases=CASES / "iou") and types == {"float16"}
    report = detoracle.check(measure_iou, dtype="float16", cases=CASES / "iou")
    assert failing_uses(report) == ["float16"] and "overflow float16" in str(report)
    assert not report.diagnosis["findings"] and not report.diagnosis["wiring"]


def test_classes_that_are_shifted_aside_in_float16_are_caught():
    def nms(boxes, scores, labels, iou_threshold):
        shifted = boxes + (labels.astype(boxes.dtype) * (boxes.max() + 1))[:, None]
        return detoracle.nms(shifted, scores, iou_threshold)

    case = CASES / "nms" / "eighty-classes.yaml"
    assert detoracle.check(nms, dtype="float32", cases=case)
    assert not detoracle.check(nms, dtype="float16", cases=case)


def test_a_class_in_float16_is_given_exact_inputs():
    assert detoracle.check(metrics.Right, dtype="float16", cases=CASES / "boxes")
    with pytest.raises(detoracle.InputError, match="--arrays torch"):
        detoracle.check(metrics.Right, dtype="bfloat16")
