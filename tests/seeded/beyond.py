"""An evaluator for LVIS, Open Images, masks and keypoints, with faults to switch on.

It works in floats on COCO's documents, and shares no code with the oracle.
"""

from collections import defaultdict

import numpy as np
from pycocotools import mask as codec

# Each fault, with the setting that a diagnosis should name if it is a coherent rule.
FAULTS = {
    "lvis": {
        "unverified_count": "unverified=false-positive",
        "negatives_unread": "unverified=negatives-too",
        "filter_before_cap": "unverified=dropped-before-cap",
        "exhaustive": "not_exhaustive=unread",
        "partial_dropped": "not_exhaustive=dropped",
        "cap_by_class": "cap_scope=image-and-class",
        "cap_100": "max_dets=100",
        "crowds_ignored": "crowd=ignored",
        "ignore_unread": "ignore_field=unread",
        "flat_detections_count": "empty_detections=false-positive",
        "flat_objects_count": "empty_objects=kept",
        "frequency_counted": "frequencies=counted",
        "negatives_pooled": None,
    },
    "openimages": {
        "unverified_count": "unverified=false-positive",
        "negatives_unread": "unverified=negatives-too",
        "flat_detections_count": "empty_detections=false-positive",
        "no_group_credit": "group_credit=none",
        "groups_ordinary": "crowd=ordinary",
        "crowd_iou": "crowd_overlap=iou",
        "second_choice": "candidates=free",
        "strict": "iou_compare=strict",
        "negatives_pooled": None,
        "every_member_hits": None,
        "duplicates_skip_groups": None,
    },
    "coco-segm": {
        "by_boxes": "mask_overlap=boxes",
        "dice": "mask_overlap=dice",
        "sum_for_union": "mask_overlap=iosum",
        "crowd_iou": "mask_crowd_overlap=iou",
        "size_from_shape": "detection_area=shape",
        "size_from_bounds": "mask_area=box",
        "object_size_from_box": "object_area=box",
        "strict": "iou_compare=strict",
        "holes_filled": None,
        "pixels_in_a_byte": None,
        "boxes_first": None,
    },
    "coco-keypoints": {
        "oks_box_area": "oks_area=box",
        "oks_53": "oks_area=0.53-box",
        "plain_sigma": "oks_spread=sigma",
        "visible_only": "oks_keypoints=visible",
        "all_keypoints": "oks_keypoints=all",
        "unlabelled_wanted": "unlabelled_poses=ordinary",
        "unlabelled_dropped": "unlabelled_poses=dropped",
        "cap_100": "max_dets=100",
        "size_from_shape": "detection_area=shape",
        "one_sigma": None,
        "predicted_visibility": None,
        "box_not_grown": None,
    },
}
SIZES = {"": (0, 1e10), "s": (0, 1024), "m": (1024, 9216), "l": (9216, 1e10)}
THRESHOLDS = np.linspace(0.5, 0.95, 10)


def encoded(row):
    code = row["segmentation"]
    return codec.frPyObjects(code, *code["size"]) if isinstance(code["counts"], list) else code


def filled_columns(code):
    pixels = codec.decode(code)
    between = np.maximum.accumulate(pixels) & np.maximum.accumulate(pixels[::-1])[::-1]
    return codec.encode(np.asfortranarray(between))


class Evaluator:
    def __init__(self, protocol, fault=None):
        self.protocol, self.fault = protocol, fault
        self.lvis, self.open_images = protocol == "lvis", protocol == "openimages"

    def is_crowd(self, obj):
        return (
            obj["iscrowd"]
            and (self.fault == "crowds_ignored" or not self.lvis)
            and self.fault != "groups_ordinary"
        )

    def mask_overlap(self, d, obj):
        codes = [encoded(d), encoded(obj)]
        if self.fault == "by_boxes":
            return codec.iou([codec.toBbox(codes[0])], [codec.toBbox(codes[1])], [obj["iscrowd"]])[0, 0]
        if (
            self.fault == "boxes_first"
            and "bbox" in d
            and not codec.iou([d["bbox"]], [obj["bbox"]], [0])[0, 0]
        ):
            return 0
        if self.fault == "holes_filled":
            codes = [*map(filled_columns, codes)]
        if not codec.iou(codes[:1], codes[1:], [0])[0, 0]:
            return 0
        a, b, both = (int(codec.area(code)) for code in (*codes, codec.merge(codes, intersect=True)))
        if obj["iscrowd"]:
            return both / (a + b - both if self.fault == "crowd_iou" else a)
        whole = {"dice": (a + b) / 2, "sum_for_union": a + b}.get(self.fault, a + b - both)
        return (both % 256 if self.fault == "pixels_in_a_byte" else both) / whole

    def similarity(self, d, obj):
        found, wanted = (np.reshape(row["keypoints"], (-1, 3)) for row in (d, obj))
        corner, sides = np.reshape(obj["bbox"], (2, 2))
        counted = wanted[:, 2] > {"visible_only": 1, "all_keypoints": -1}.get(self.fault, 0)
        aims = wanted[:, :2]
        if not counted.any():
            margin = sides * (self.fault != "box_not_grown")
            aims, counted = np.clip(found[:, :2], corner - margin, corner + sides + margin), ~counted
        area = {"oks_box_area": sides.prod(), "oks_53": 0.53 * sides.prod()}.get(self.fault, obj["area"])
        widths = np.array(self.sigmas) * (1 if self.fault == "plain_sigma" else 2)
        widths = widths.mean() if self.fault == "one_sigma" else widths
        scores = np.exp(-((found[:, :2] - aims) ** 2).sum(1) / widths**2 / (area + np.spacing(1)) / 2)
        return (scores * (found[:, 2] > 0 if self.fault == "predicted_visibility" else 1))[counted].mean()

    def overlap(self, d, obj):
        if "keypoints" in obj:
            return self.similarity(d, obj)
        if "segmentation" in obj:
            return self.mask_overlap(d, obj)
        return codec.iou([d["bbox"]], [obj["bbox"]], [self.is_crowd(obj) and self.fault != "crowd_iou"])[0, 0]

    def size(self, d):
        if "bbox" in d and self.fault != "size_from_shape":
            return d["bbox"][2] * d["bbox"][3]
        if "keypoints" in d:
            return np.ptp(d["keypoints"][0::3]) * np.ptp(d["keypoints"][1::3])
        code = encoded(d)
        return codec.toBbox(code)[2:].prod() if self.fault == "size_from_bounds" else codec.area(code)

    def is_wanted(self, obj, low, high):
        area = obj["bbox"][2] * obj["bbox"][3] if self.fault == "object_size_from_box" else obj["area"]
        marked = self.lvis and obj.get("ignore") and self.fault != "ignore_unread"
        unlabelled = obj.get("num_keypoints") == 0 and self.fault != "unlabelled_wanted"
        optional = self.is_crowd(obj) and (not self.open_images or self.fault == "no_group_credit")
        return low <= area <= high and not (marked or unlabelled or optional)

    def coco_marks(self, table, objects, wanted, threshold):
        """For each detection: True for a hit, None if it is absorbed, and False if it takes nothing."""
        taken = set()
        for row in table:
            able = [(wanted[k], v, k) for k, v in row if self.reaches(v, threshold) and k not in taken]
            if able and not self.is_crowd(objects[max(able)[2]]):
                taken.add(max(able)[2])
            yield (max(able)[0] or None) if able else False

    def group_marks(self, table, objects, wanted, threshold):
        taken = set()
        for row in table:
            able = [k for k, v in sorted(row, key=lambda pair: -pair[1]) if self.reaches(v, threshold)]
            singles, groups = (
                [k for k in able if bool(self.is_crowd(objects[k])) == kind] for kind in (False, True)
            )
            free = [k for k in singles[: None if self.fault == "second_choice" else 1] if k not in taken]
            if singles and self.fault == "duplicates_skip_groups":
                groups = []
            if chosen := (free + groups)[:1]:
                yield (
                    wanted[chosen[0]] and (chosen[0] not in taken or self.fault == "every_member_hits")
                ) or None
                taken.update(chosen)
            else:
                yield False

    def reaches(self, overlap, threshold):
        return overlap > round(threshold, 2) if self.fault == "strict" else overlap >= threshold

    def scored(self, gt, dt, objects):
        images = {image["id"]: image for image in gt["images"]}
        pooled = {c for image in gt["images"] for c in image.get("neg_category_ids", ())}

        def is_verified(d):
            listed = images[d["image_id"]].get("neg_category_ids")
            if listed is None or self.fault == "unverified_count":
                return True
            listed = {"negatives_unread": (), "negatives_pooled": pooled}.get(self.fault, listed)
            return d["category_id"] in listed or objects[d["category_id"]].get(d["image_id"])

        cap = {"lvis": 300, "openimages": 10_000, "coco-segm": 100, "coco-keypoints": 20}[self.protocol]
        places, found = defaultdict(int), defaultdict(lambda: defaultdict(list))
        for d in sorted(dt, key=lambda d: -d["score"]):
            if self.fault == "filter_before_cap" and not is_verified(d):
                continue
            rivals = d["image_id"], (not self.lvis or self.fault == "cap_by_class") and d["category_id"]
            partial = self.lvis and d["category_id"] in images[d["image_id"]]["not_exhaustive_category_ids"]
            if partial and self.fault == "partial_dropped":
                continue
            places[rivals] += 1
            flat = (
                (self.lvis or self.open_images) and not self.size(d) and self.fault != "flat_detections_count"
            )
            if places[rivals] <= (100 if self.fault == "cap_100" else cap) and is_verified(d) and not flat:
                excused = partial and self.fault != "exhaustive"
                found[d["category_id"]][d["image_id"]].append((d, self.size(d), excused))
        return found

    def class_figures(self, objects, found):
        """By size, AP and recall at each threshold."""
        tables = {
            image: [
                [(k, v) for k, o in enumerate(objects[image]) if (v := self.overlap(d, o)) > 0.4]
                for d, *_ in rows
            ]
            for image, rows in sorted(found.items())
        }
        marks_of = self.group_marks if self.open_images else self.coco_marks
        for size, (low, high) in {"": (0, np.inf)}.items() if self.open_images else SIZES.items():
            wanted = {image: [self.is_wanted(o, low, high) for o in rows] for image, rows in objects.items()}
            count, results = sum(map(sum, wanted.values())), []
            for threshold in THRESHOLDS[: 1 if self.open_images else None] if count else ():
                ranks = [
                    (d["score"], mark)
                    for image, table in tables.items()
                    for (d, area, excused), mark in zip(
                        found[image], marks_of(table, objects[image], wanted[image], threshold), strict=True
                    )
                    if mark or (mark is False and low <= area <= high and not excused)
                ]
                hits = np.array([mark for _, mark in sorted(ranks, key=lambda pair: -pair[0])], bool)
                best = np.maximum.accumulate((hits.cumsum() / np.arange(1, len(hits) + 1))[::-1])[::-1]
                on_grid = np.append(best, 0)[np.searchsorted(hits.cumsum() / count, np.linspace(0, 1, 101))]
                results.append(
                    (best[hits].sum() / count if self.open_images else on_grid.mean(), hits.sum() / count)
                )
            if results:
                yield size, np.array(results)

    def __call__(self, gt, dt, sigmas):
        self.sigmas, objects = sigmas, defaultdict(lambda: defaultdict(list))
        for obj in gt["annotations"]:
            flat = self.lvis and not obj["area"] and self.fault != "flat_objects_count"
            if not (flat or (obj.get("num_keypoints") == 0 and self.fault == "unlabelled_dropped")):
                objects[obj["category_id"]][obj["image_id"]].append(obj)
        found, values = self.scored(gt, dt, objects), defaultdict(list)
        for category in gt["categories"]:
            label, frequency = category["id"], category.get("frequency")
            if self.fault == "frequency_counted":
                frequency = "rcf"[np.searchsorted([10, 100], len(objects[label]))]
            for size, results in self.class_figures(objects[label], found[label]):
                values[f"AP{size}"].append(results[:, 0].mean())
                if not size:
                    values["AP50"].append(results[0, 0])
                    values[f"AP{frequency}"].append(results[:, 0].mean())
                    values["AR"].append(results[:, 1].mean())
        names = ["AP", "AP50", "APs", "APm", "APl", "APr", "APc", "APf", "AR"]
        return {name: np.mean(values[name]) if values[name] else None for name in names}


def make(protocol, fault=None):
    evaluator = Evaluator(protocol, fault)
    return lambda gt, dt, sigmas: evaluator(gt, dt, sigmas)
