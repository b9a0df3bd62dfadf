"""Masks, keypoints and federated labels in users' files."""

import json

import numpy as np
import pytest
from pycocotools import mask as codec

import detoracle
from detoracle.formats.data.coco_masks import rasterise_polygons, unite_masks
from detoracle.geometry import rle
from detoracle.reference.beyond.masks import count_shared

RUNS = [
    ("coco-val2014-fake100", "dt_segm.json", "coco-segm"),
    ("coco-val2017-yolact", "dt_segm.json", "coco-segm"),
    ("coco-val2017-yolact", "dt_segm_resnet50.json", "coco-segm"),
    ("coco-val2017-keypoints", "dt_keypoints.json", "coco-keypoints"),
    ("lvis-val100", "dt.json", "lvis"),
]


@pytest.mark.parametrize(("name", "dt", "protocol"), RUNS)
def test_real_data_gives_the_official_figures(shared_data, shell, name, dt, protocol):
    folder = shared_data / name
    runs = json.loads((folder / "expected.json").read_text())["runs"]
    run = next(r for r in runs if r["dt"] == dt and (r["iou_type"] != "bbox" or protocol == "lvis"))
    report = shell.json(
        "eval",
        folder / "gt.json",
        folder / dt,
        "--protocol",
        protocol,
        "--show",
        "all",
        "--html",
        "page.html",
    )
    assert report["figures"] == pytest.approx(run["stats"], abs=1e-9, rel=0)


def test_the_codec_and_the_overlap_agree_with_pixels():
    rng = np.random.default_rng(0)
    for _ in range(200):
        size = rng.integers(1, 40, 2).tolist()
        arrays = [
            np.asfortranarray(rng.random(size) < rng.choice([0, 0.02, 0.5, 0.98, 1]), np.uint8)
            for _ in range(3)
        ]
        texts = [codec.encode(array)["counts"] for array in arrays]
        masks = rle.decode_masks([(text, *size) for text in texts])
        for text, array, mask in zip(texts, arrays, masks, strict=True):
            assert rle.write_counts(rle.encode_counts(mask, *size)).encode() == text
            assert (mask.area, list(mask.bounds)) == (array.sum(), codec.toBbox(codec.encode(array)).tolist())
        assert count_shared(*masks[:2]) == (arrays[0] & arrays[1]).sum()
        polygons = (rng.random((3, 8)) * 45 - 2).tolist()
        merged = codec.merge(codec.frPyObjects(polygons, *size))["counts"]
        parts = rle.decode_masks(rasterise_polygons(polygons, *size, ""))
        assert [unite_masks(parts)] == rle.decode_masks([(merged, *size)])


def documents(obj, found, side=4):
    place = {"image_id": 1, "category_id": 1}
    gt = {
        "images": [{"id": 1, "width": side, "height": side}],
        "categories": [{"id": 1, "name": "cat"}],
        "annotations": [{**place, "id": 1, "bbox": [0, 0, 2, 2], **obj}],
    }
    return gt, [{**place, "score": 0.5, **found}]


SQUARE = {"segmentation": [[0, 0, 2, 0, 2, 2, 0, 2]]}
POSE = {"keypoints": [1, 1, 2] * 17}


def counted(counts, side=4):
    return {"segmentation": {"size": [side, side], "counts": counts}}


@pytest.mark.parametrize(
    ("protocol", "given", "message"),
    [
        ("coco-segm", (SQUARE, {"bbox": [0, 0, 2, 2]}), "dt, detection 0.*segmentation"),
        ("coco-segm", (SQUARE, counted([3, 4])), "detection 0.*do not add up"),
        ("coco-segm", (SQUARE, counted("é")), "detection 0.*not run-length text"),
        ("coco-segm", (SQUARE, counted("")), "detection 0.*not run-length text"),
        ("coco-segm", (SQUARE, counted("o" * 30 + "0")), "detection 0.*too large"),
        ("coco-segm", (SQUARE, counted([25], 5)), "detection 0.*its image's is"),
        ("coco-segm", (SQUARE, SQUARE, 10**6), "annotation 0.*whole sides"),
        ("coco-segm", ({"segmentation": [[0, 0, 1e8, 0, 5, 1e8]]}, SQUARE), "annotation 0.*too long"),
        ("coco-segm", ({"segmentation": [[0, 0, 2, 2]]}, SQUARE), "annotation 0.*three points"),
        ("coco-keypoints", (POSE, {"keypoints": [1, 1, 2]}), "detection 0.*sigmas"),
        ("coco-keypoints", (POSE, {"keypoints": [float("nan")] * 51}), "detection 0"),
        ("coco-keypoints", (POSE | {"num_keypoints": 0}, POSE), "annotation 0.*contradict"),
        ("lvis", ({}, {"bbox": [0, 0, 2, 2]}), "image 0.*neg_category_ids"),
        ("openimages", ({}, {"bbox": [0, 0, 2, 2]}), "image 0.*neg_category_ids"),
    ],
)
def test_bad_input_is_refused_with_its_place(protocol, given, message):
    with pytest.raises(detoracle.InputError, match=message):
        detoracle.evaluate(*documents(*given), protocol)


def test_the_largest_mask_is_never_laid_out():
    side = rle.LONGEST_SIDE
    whole = counted([0, side**2], side)
    assert detoracle.evaluate(*documents(whole, whole, side), "coco-segm").figures["AP"] == 1


def test_boxes_are_scored_without_reading_masks():
    broken = {"segmentation": 7, "bbox": [0, 0, 2, 2]}
    assert detoracle.evaluate(*documents(broken, broken)).figures["AP"] == 1
