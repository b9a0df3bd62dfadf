"""An independent KITTI evaluator in floats, on shapely, with faults that can be switched on."""

from collections import defaultdict
from math import cos
from typing import NamedTuple

import numpy as np
import shapely

# Each fault, with the setting that names it. None is a plain bug.
FAULTS = {
    "eleven_points": "integration=11-point",
    "height_inclusive": "object_height=at-least",
    "no_neighbours": "neighbours=unread",
    "dontcare_by_iou": "dontcare=iou",
    "class_before_height": "short_detections=own-class",
    "other_sense": "footprint=mirrored",
    "y_is_centre": "vertical_span=centre",
    "loose": "min_overlaps=loose",
    "reaches_threshold": "min_overlap_compare=inclusive",
    "one_pass": "second_pass=score",
    "exact_steps": "kept_scores=exact",
    "identical_is_a_third": "identical_footprints=missed",
    "added_pixel": "pixel_offset=1",
    "no_envelope": "slot_envelope=no",
    "cap_of_100": None,
    "lost_frames": None,
    "half_angle": None,
    "region_absorbs_one": None,
}
LIMITS = {"easy": (40, 0, 0.15), "moderate": (25, 1, 0.3), "hard": (25, 2, 0.5)}
NEIGHBOURS = {"car": "van", "pedestrian": "person_sitting", "cyclist": None}


class Line(NamedTuple):
    type: str
    truncation: float
    occlusion: float
    alpha: float
    left: float
    top: float
    right: float
    bottom: float
    h: float
    w: float
    l: float  # noqa: E741
    x: float
    y: float
    z: float
    ry: float
    score: float = 0


def parse(lines):
    return [Line(name.lower(), *map(float, rest)) for name, *rest in map(str.split, lines)]


def make(*faults):
    def find_footprint(row):
        angle = row.ry if "other_sense" in faults else -row.ry
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        corners = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]]) * [row.l / 2, row.w / 2]
        return shapely.Polygon(corners @ turn + [row.x, row.z])

    def measure(g, d):
        """The overlap in each view."""
        one = 1 if "added_pixel" in faults else 0
        across = min(g.right, d.right) - max(g.left, d.left) + one
        flat = max(0, across) * max(0, min(g.bottom, d.bottom) - max(g.top, d.top) + one)
        areas = [(r.right - r.left + one) * (r.bottom - r.top + one) for r in (g, d)]
        is_region = g.type == "dontcare" and "dontcare_by_iou" not in faults
        in_image = flat and flat / (areas[1] if is_region else sum(areas) - flat)
        if g.type == "dontcare" or max(abs(g.x - d.x), abs(g.z - d.z)) > g.l + g.w + d.l + d.w:
            return {"2d": in_image, "bev": 0, "3d": 0}
        ground = shapely.intersection(find_footprint(g), find_footprint(d), grid_size=1e-9).area
        if "identical_is_a_third" in faults and g[8:15] == d[8:15]:
            ground /= 2
        lows = [r.y + r.h / 2 if "y_is_centre" in faults else r.y for r in (g, d)]
        volume = ground * max(0, min(lows) - max(lows[0] - g.h, lows[1] - d.h))
        return {
            "2d": in_image,
            "bev": ground / (g.l * g.w + d.l * d.w - ground),
            "3d": volume / (g.l * g.w * g.h + d.l * d.w * d.h - volume),
        }

    def sort_out(frame, kind, view, level):
        """Whether each object and detection counts; each object's options; and each region's detections."""
        (truth, found, overlaps), (height, occlusion, truncation) = frame, LIMITS[level]
        least = 0.7 if kind == "car" else 0.5
        if "loose" in faults and view != "2d":
            least = 0.5 if kind == "car" else 0.25
        counts = {j: d.bottom - d.top >= height for j, d in enumerate(found)}
        counts = {
            j: tall
            for j, tall in counts.items()
            if found[j].type == kind or not (tall or "class_before_height" in faults)
        }
        objects, regions = [], []
        for g, row in zip(truth, overlaps, strict=True):
            near = {j: row[j][view] for j in counts if row[j][view] >= least}
            near = {j: v for j, v in near.items() if v > least or "reaches_threshold" in faults}
            tall = g.bottom - g.top >= height if "height_inclusive" in faults else g.bottom - g.top > height
            if g.type == "dontcare":
                regions.append(near)
            elif g.type == kind or (g.type == NEIGHBOURS[kind] and "no_neighbours" not in faults):
                visible = g.occlusion <= occlusion and g.truncation <= truncation
                objects.append((g, g.type == kind and tall and visible, near))
        return found, counts, objects, regions

    def match(sorted_out, floor):
        """The hits as (score, similarity), and the number of false positives. No floor is the first pass."""
        found, counts, objects, regions = sorted_out
        left, hits = {j for j in counts if floor is None or found[j].score >= floor}, []
        for g, wanted, near in objects:
            if not (options := [j for j in near if j in left]):
                continue
            if floor is None or "one_pass" in faults:
                j = max(options, key=lambda j: found[j].score)
            else:
                j = max(options, key=lambda j: near[j] if counts[j] else 0)
            left.remove(j)
            if wanted and counts[j]:
                delta = (g.alpha - found[j].alpha) / (2 if "half_angle" in faults else 1)
                hits.append((found[j].score, (1 + cos(delta)) / 2))
        for near in regions:
            left -= set([j for j in near if j in left][: 1 if "region_absorbs_one" in faults else None])
        return hits, sum(counts[j] for j in left)

    def score_level(frames):
        """AP and AOS."""
        total = sum(wanted for _, _, objects, _ in frames for _, wanted, _ in objects)
        scores = sorted((score for frame in frames for score, _ in match(frame, None)[0]), reverse=True)
        slots, filled, target = np.zeros((2, 41)), 0, 0
        for k, score in enumerate(scores):
            is_early = (k + 2) / total - target < target - (k + 1) / total
            if "exact_steps" in faults:
                is_early = 20 * (2 * k + 3) < filled * total
            if is_early and k + 1 < len(scores):
                continue
            matched = [match(frame, score) for frame in frames]
            hits = [similarity for own, _ in matched for _, similarity in own]
            whole = len(hits) + sum(false for _, false in matched)
            slots[:, filled] = (len(hits) / whole, sum(hits) / whole) if whole else np.nan
            filled, target = filled + 1, target + 1 / 40
        if "no_envelope" not in faults:
            slots = np.maximum.accumulate(slots[:, ::-1], axis=1)[:, ::-1]
        return (slots[:, ::4] if "eleven_points" in faults else slots[:, 1:]).mean(axis=1)

    def evaluate(gt_lines, dt_lines):
        frames, figures = [], defaultdict(list)
        for truth, found in zip(map(parse, gt_lines), map(parse, dt_lines), strict=True):
            if "cap_of_100" in faults and len(found) > 100:
                found = sorted(found, key=lambda d: -d.score)[:100]
            frames.append((truth, found, [[measure(g, d) for d in found] for g in truth]))
        if "lost_frames" in faults and len(frames) > 50:  # They are split into 50 equal parts.
            frames = frames[: len(frames) // 50 * 50]
        detections = [d for _, found, _ in frames for d in found]
        for kind in NEIGHBOURS:
            own = [d for d in detections if d.type == kind]
            placed = [d for d in own if d.x != -1000]
            usable = {"2d": own, "bev": placed, "3d": [d for d in placed if d.y != -1000 and d.h > 0]}
            for view in filter(usable.get, usable):
                for level in LIMITS:
                    ap, aos = score_level([sort_out(frame, kind, view, level) for frame in frames])
                    figures[f"{view}_{level}"].append(ap)
                    if view == "2d" and all(d.alpha != -10 for d in detections):
                        figures[f"aos_{level}"].append(aos)
        return {name: np.mean(values) for name, values in figures.items()}

    return evaluate


evaluate = make()
