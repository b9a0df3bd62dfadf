"""From ranked hits to average precision."""

from functools import lru_cache

import numpy as np

GRID_101 = np.linspace(0, 1, 101)
GRID_11 = np.arange(11) * 0.1  # one ulp above 0.3, 0.6 and 0.7, as in Octave


def curve(hits, total, on):
    if "curve_cut_at_1000" in on:
        hits = hits[:1000]
    found = np.cumsum(hits, dtype=np.uint8 if "uint8_hit_count" in on else np.int64)
    seen = np.arange(1, len(hits) + 1) + (1e-5 if "precision_epsilon" in on else 0)
    return found / total, found / seen


def envelope(precision, on):
    if "no_envelope" in on:
        return precision
    if "envelope_from_left" in on:
        return np.maximum.accumulate(precision)
    if "envelope_one_step" in on:
        return np.maximum(precision, np.append(precision[1:], 0))
    best = np.maximum.accumulate(precision[::-1])[::-1]
    return np.append(precision[:1], best[1:]) if "envelope_skips_first" in on else best


def sampled(recall, precision, grid, on):
    if "float32_recall_grid" in on:
        grid = grid.astype(np.float32).astype(np.float64)
    # A wrapped hit count makes recall fall, and a binary search needs it sorted.
    reached = np.maximum.accumulate(recall)
    ranks = np.searchsorted(reached, grid, side="right" if "recall_must_exceed" in on else "left")
    samples = np.append(envelope(precision, on), 0)[ranks]
    return samples.sum() / (len(grid) - 1 if "divided_by_100" in on else len(grid))


def steps(recall, precision):
    return np.diff(recall, prepend=0) @ precision


def trapezoids(recall, precision):
    return np.diff(recall) @ (precision[1:] + precision[:-1]) / 2


def interpolated_trapezoids(recall, precision, on):
    if "sloped_tail" not in on:
        recall, precision = np.append(recall, recall[-1]), np.append(precision, 0)
    recall, precision = np.concatenate([[0], recall, [1]]), np.concatenate([[1], precision, [0]])
    return trapezoids(GRID_101, np.interp(GRID_101, recall, envelope(precision, on)))


def integrate(recall, precision, on):
    if "non_interpolated" in on:
        return steps(recall, precision)
    if "trapezoid_raw" in on:
        return trapezoids(np.append(0, recall), np.append(1, precision))
    if "trapezoid_101" in on or "sloped_tail" in on:
        return interpolated_trapezoids(recall, precision, on)
    if "all_point" in on:
        return steps(recall, envelope(precision, on))
    if "eleven_point" in on:
        return sampled(recall, precision, GRID_11, on)
    return sampled(recall, precision, np.arange(101) / 100 if "ideal_recall_grid" in on else GRID_101, on)


@lru_cache(maxsize=4096)
def average_precision(hits, total, tied_scores, on):
    """AP of a tuple of hits. Where `tied_scores` gives their scores, equal ones make a single point."""
    if not hits:
        return 0.0
    recall, precision = curve(hits, total, on)
    if tied_scores:
        last = np.append(np.diff(tied_scores[: len(recall)]) != 0, True)
        recall, precision = recall[last], precision[last]
    return float(integrate(recall, precision, on))
