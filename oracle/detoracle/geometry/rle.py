"""COCO's run-length encoding of a mask: down the columns, background and mask in turn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from detoracle.reference.beyond.masks import COLUMN, Mask
from detoracle.reference.scene import Box

LONGEST_SIDE = 2**15
MOST_DIGITS = 7  # Of five bits each, which holds any count of such an image.
Encoded = tuple[bytes, int, int]  # The counts as text, and the image's height and width.


class Malformed(ValueError):
    pass


@lru_cache(maxsize=4096)
def encode_counts(mask: Mask, height: int, width: int) -> tuple[int, ...]:
    counts, done = list[int](), 0
    for x, top, bottom in mask.runs():
        if counts and x * height + top == done:
            counts[-1] += bottom - top
        else:
            counts += [x * height + top - done, bottom - top]
        done = x * height + bottom
    return (*counts, height * width - done) if done < height * width else tuple(counts)


@lru_cache(maxsize=4096)
def write_counts(counts: tuple[int, ...]) -> str:
    """The counts as text. From the fourth on, each is its difference from the one two places back."""
    letters = []
    for k, count in enumerate(counts):
        rest, more = count - counts[k - 2] if k > 2 else count, True
        while more:
            rest, digit = divmod(rest, 32)
            more = rest != -(digit >= 16)
            letters.append(chr(48 + digit + 32 * more))
    return "".join(letters)


def accumulate_by_mask(values: Any, firsts: Any, lengths: Any) -> Any:
    """The running sums, which start afresh with each mask."""
    sums = values.cumsum()
    return sums - (sums[firsts] - values[firsts]).repeat(lengths)


def read_numbers(texts: Sequence[bytes]) -> tuple[Any, Any]:
    """All the numbers of all the texts, and how many each text has."""
    import numpy as np

    digits = np.frombuffer(b"".join(texts), np.uint8) - np.uint8(48)
    text_ends = np.cumsum([len(text) for text in texts]) - 1
    if not all(texts) or digits.max() > 63 or (digits[text_ends] >= 32).any():
        raise Malformed("its counts are not run-length text")
    lasts = np.flatnonzero(digits < 32)
    widths = np.diff(lasts, prepend=-1)
    if widths.max() > MOST_DIGITS:
        raise Malformed("a count is too large")
    numbers = (digits[lasts].astype(np.int64) ^ 16) - 16  # The last digit is the highest, and has the sign.
    for back in range(1, widths.max()):
        longer = np.flatnonzero(widths > back)
        numbers[longer] = numbers[longer] * 32 + (digits[lasts[longer] - back] & 31)
    return numbers, np.diff(np.searchsorted(lasts, text_ends), prepend=-1)


def read_pixel_runs(batch: Sequence[Encoded]) -> tuple[Any, Any, Any]:
    """Each run's mask, its first pixel, and the pixel after its last."""
    import numpy as np

    numbers, lengths = read_numbers([text for text, _, _ in batch])
    odd = lengths % 2 == 1
    gaps, runs = np.insert(numbers, lengths.cumsum()[odd], 0).reshape(-1, 2).T.copy()
    pairs = (lengths + 1) // 2
    lasts = pairs.cumsum() - 1
    firsts = lasts + 1 - pairs
    leading, gaps[firsts] = gaps[firsts], 0
    gaps, runs = accumulate_by_mask(gaps, firsts, pairs), accumulate_by_mask(runs, firsts, pairs)
    gaps[firsts], runs[lasts[odd]] = leading, 0
    ends = accumulate_by_mask(gaps + runs, firsts, pairs)
    in_range = min(gaps.min(), runs.min()) >= 0 and max(gaps.max(), runs.max()) <= LONGEST_SIDE**2
    if not in_range or ends[lasts].tolist() != [height * width for _, height, width in batch]:
        raise Malformed("its counts do not add up to its size")
    real = runs > 0
    return np.arange(len(batch)).repeat(pairs)[real], (ends - runs)[real], ends[real]


def decode_masks(batch: Sequence[Encoded]) -> list[Mask]:
    """The masks, decoded together, since one is too little work for numpy. None is laid out in pixels."""
    import numpy as np

    owners, starts, ends = read_pixel_runs(batch)
    heights = np.array([height for _, height, _ in batch])[owners]
    xs = starts // heights
    pieces = (ends - 1) // heights - xs + 1
    if pieces.sum() > len(pieces):  # A run that passes the foot of a column is cut there.
        owners, starts, ends, heights, xs = (
            part.repeat(pieces) for part in (owners, starts, ends, heights, xs)
        )
        xs += np.arange(len(xs)) - (pieces.cumsum() - pieces).repeat(pieces)
    tops, bottoms = np.maximum(starts - xs * heights, 0), np.minimum(ends - xs * heights, heights)
    masks = [Mask.of([])] * len(batch)
    if len(owners):
        firsts = np.flatnonzero(np.diff(owners, prepend=-1))
        stops = np.append(firsts[1:], len(owners))
        top, left = np.minimum.reduceat(tops, firsts), xs[firsts]
        bounds = np.stack(
            [left, top, xs[stops - 1] + 1 - left, np.maximum.reduceat(bottoms, firsts) - top], 1
        )
        areas = np.add.reduceat(bottoms - tops, firsts)
        start, end = ((xs * COLUMN + rows).astype(np.uint32).tobytes() for rows in (tops, bottoms))
        columns = (owners[firsts], 4 * firsts, 4 * stops, areas, bounds.astype(float))
        for owner, a, b, area, box in zip(*(column.tolist() for column in columns), strict=True):
            masks[owner] = Mask(start[a:b], end[a:b], area, Box(*box))
    return masks
