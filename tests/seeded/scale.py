"""Evaluators that are right on small inputs, and switch to other code past some size."""

from collections import Counter
from operator import itemgetter

cell_of = itemgetter("image_id", "category_id")


def count_most(rows, key):
    return max(Counter(map(key, rows)).values(), default=0)


SIZES = {
    "objects": lambda gt, dt: count_most(gt["annotations"], cell_of),  # Of one class in one image.
    "detections": lambda gt, dt: count_most(dt, cell_of),
    "ranks": lambda gt, dt: count_most(dt, itemgetter("category_id")),
    "images": lambda gt, dt: len(gt["images"]),
    "classes": lambda gt, dt: len(gt["categories"]),
}


def switch(right, wrong, size, limit):
    """`right` up to the limit, and `wrong` past it."""
    return lambda gt, dt, **more: (wrong if SIZES[size](gt, dt) > limit else right)(gt, dt, **more)


def through_an_index(evaluate, leaf):
    """Past one leaf, objects come out of a spatial index from right to left, and no longer as listed."""

    def indexed(gt, dt):
        return evaluate(gt | {"annotations": sorted(gt["annotations"], key=lambda row: -row["bbox"][0])}, dt)

    return switch(evaluate, indexed, "objects", leaf)


def in_chunks(evaluate, chunk):
    """The objects of an image and class are read in whole chunks, and the rest after the last is lost."""

    def chunked(gt, dt):
        counts, seen, kept = Counter(map(cell_of, gt["annotations"])), Counter(), []
        for row in gt["annotations"]:
            cell = cell_of(row)
            seen[cell] += 1
            if counts[cell] <= chunk or seen[cell] <= counts[cell] // chunk * chunk:
                kept.append(row)
        return evaluate(gt | {"annotations": kept}, dt)

    return chunked
