"""The ways in which training loops use a metric object. Its answer must be the same under all."""

from collections.abc import Callable, Sequence
from itertools import accumulate, cycle, pairwise, takewhile
from typing import NamedTuple

from detoracle.reference.scene import Id

Images = Sequence[Id]
BATCH_SIZES = (2, 1, 3)
SHARDS = 3
LETTERS = "abc"  # For the objects.
MOST_CALLS = 10  # That a report lists.


class Step(NamedTuple):
    """One call. The last step's result is the answer."""

    call: str  # new, update, compute, reset or merge
    metric: int = 0  # The object that it makes or is called on.
    images: Images | None = None  # The batch of an update.
    other: int | None = None  # The object that is merged in.
    may_fail: bool = False  # It is about a part of the images, on which an error says nothing of this use.
    has_new_ids: bool = False  # Its batch comes under ids that no other image has.


class Use(NamedTuple):
    says: str  # It starts the sentence "... changes the result".
    list_steps: Callable[[Images], list[Step]]
    needs: str = "update"  # The method that it takes.
    is_batched: bool = False  # Whether it has batches too, whose effect is not its own.
    keeps_order: bool = True  # If not, tied scores may go either way.


NEW, COMPUTE = Step("new"), Step("compute")
PEEK = Step("compute", may_fail=True)


def update_in_batches(images: Images) -> list[Step]:
    """Updates with batches of uneven size. Two images make two batches."""
    ends = accumulate(cycle(BATCH_SIZES if len(images) > 2 else (1,)), initial=0)
    cuts = [*takewhile(lambda end: end < len(images), ends), len(images)]
    return [Step("update", images=images[start:end]) for start, end in pairwise(cuts)]


def update_with_others(images: Images, metric: int = 0) -> Step:
    """An update with other data than the whole: the later half of the images."""
    return Step("update", metric, images[len(images) // 2 :], may_fail=True)


def feed_at_once(images: Images) -> list[Step]:
    return [NEW, Step("update", images=images), COMPUTE]


def feed_batches(images: Images) -> list[Step]:
    return [NEW, *update_in_batches(images), COMPUTE]


def feed_empty_batches(images: Images) -> list[Step]:
    *earlier, last = update_in_batches(images)
    empty = Step("update", images=())
    return [NEW, empty, *earlier, *([empty] if earlier else []), last, COMPUTE]


def compute_midway(images: Images) -> list[Step]:
    first, *rest = update_in_batches(images)
    return [NEW, first, *([PEEK, *rest] if rest else []), COMPUTE]


def compute_twice(images: Images) -> list[Step]:
    return [*feed_at_once(images), COMPUTE]


def reuse_after_reset(images: Images) -> list[Step]:
    """Two epochs come first, since a `reset` that hands out one shared list works once.

    Some images have new ids, since the last epoch would overwrite what is left under its own.
    """
    update, end = update_with_others(images), [PEEK, Step("reset")]
    epochs = [update, *end, update, update._replace(has_new_ids=True), *end]
    return [NEW, *epochs, Step("update", images=images), COMPUTE]


def use_two_objects(images: Images) -> list[Step]:
    return [NEW, Step("update", images=images), Step("new", 1), update_with_others(images, 1), COMPUTE]


def merge_shards(images: Images) -> list[Step]:
    """The batches go to a few objects, in order. With too few batches, the first objects stay empty."""
    batches = update_in_batches(images)
    shards = [((k + 1) * SHARDS - 1) // len(batches) for k in range(len(batches))]
    return [
        *(Step("new", shard) for shard in range(SHARDS)),
        *(step._replace(metric=shard) for step, shard in zip(batches, shards, strict=True)),
        *(Step("merge", other=shard) for shard in range(1, SHARDS)),
        COMPUTE,
    ]


def describe_argument(step: Step) -> str:
    if step.images is None:
        return "" if step.other is None else LETTERS[step.other]
    if not step.images:
        return "no image"
    first, last = step.images[0], step.images[-1]
    batch = f"image {first}" if first == last else f"images {first} to {last}"
    return f"{batch}, renumbered" if step.has_new_ids else batch


def describe_steps(steps: Sequence[Step]) -> str:
    """The calls, such as `update(image 1), compute()`. Where there are several objects, each has a letter."""
    has_several, calls = any(step.metric for step in steps), []
    for step in steps:
        call = f"{step.call}({describe_argument(step)})"
        calls += [] if step.call == "new" else [f"{LETTERS[step.metric]}.{call}" if has_several else call]
    return ", ".join(calls if len(calls) <= MOST_CALLS else [*calls[: MOST_CALLS - 2], "...", *calls[-2:]])


AT_ONCE = Use("Feeding all images at once", feed_at_once)
BATCHES = Use("Cutting the images into batches", feed_batches)
USES = {
    "batches": BATCHES,
    "empty-batches": Use("An empty batch", feed_empty_batches, is_batched=True),
    "compute-midway": Use("Calling compute midway", compute_midway, is_batched=True),
    "compute-twice": Use("Calling compute twice", compute_twice),
    "second-object": Use("Using a second object of the class", use_two_objects),
    "reset": Use("Using it again after reset", reuse_after_reset, "reset"),
    "merge": Use("Scoring shards apart, then a merge,", merge_shards, "merge", True, keeps_order=False),
}
