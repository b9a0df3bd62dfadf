"""Several small scenes as one case. Each has its own images and classes, so each shows in the mean."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from detoracle.formats.cases import Case
from detoracle.geometry.federated import find_coverage
from detoracle.packs.request import PackRequest
from detoracle.problem import Problem, rename_coverage
from detoracle.reference.beyond.federated import Coverage
from detoracle.reference.scene import Detection, Id, Object, Scene

MOST_PARTS = 14


class Bundle(NamedTuple):
    problem: Problem
    parts: list[tuple[Case, list[Id]]]  # Each with its classes.


def topic(case: Case) -> str:
    return case.name.partition("/")[0]


def free_ids(taken: Collection[Id | None]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)


def renumbered(listings: Sequence[Collection[Id]]) -> list[dict[Id, Id]] | None:
    """Ids from 1 move to free ones. Any others are the point of their scene and stay; None if those clash."""
    plain = [set(ids) == set(range(1, len(ids) + 1)) for ids in listings]
    kept = [old for ids, moves in zip(listings, plain, strict=True) if not moves for old in ids]
    if len(set(kept)) < len(kept):
        return None
    free = free_ids(set(kept))
    return [
        {old: next(free) if moves else old for old in sorted(ids)}
        for ids, moves in zip(listings, plain, strict=True)
    ]


def joint_coverage(
    scenes: Sequence[Scene], images: list[dict[Id, Id]], labels: list[dict[Id, Id]]
) -> Coverage | None:
    if not any(scene.coverage for scene in scenes):
        return None
    filled = (replace(scene, coverage=find_coverage(scene)) for scene in scenes)
    parts = list(filter(None, map(rename_coverage, filled, images, labels)))
    return Coverage(
        frozenset(cell for part in parts for cell in part.negative),
        frozenset(cell for part in parts for cell in part.partial),
        {label: frequency for part in parts for label, frequency in part.frequencies.items()},
    )


def joined(parts: Sequence[Case], untied: bool) -> Bundle | None:
    scenes = [part.problem.scene for part in parts]
    images, labels = renumbered([s.images for s in scenes]), renumbered([s.classes for s in scenes])
    # I3: one file of results gives every detection a box, or none.
    mixed = len({d.area is None for scene in scenes for d in scene.detections}) > 1
    if images is None or labels is None or mixed:
        return None
    given = {obj.id for scene in scenes for obj in scene.objects} - {None}
    ids, objects, detections = free_ids(given), list[Object](), list[Detection]()
    for k, (scene, image, label) in enumerate(zip(scenes, images, labels, strict=True)):
        for o in scene.objects:
            number = next(ids) if given and o.id is None else o.id
            objects.append(replace(o, image=image[o.image], label=label[o.label], id=number))
        factor = 1 - k / 1024 if untied else 1
        detections += [
            replace(d, image=image[d.image], label=label[d.label], score=d.score * factor, id=None)
            for d in scene.detections
        ]
    whole = Scene(
        {image[old]: size for s, image in zip(scenes, images, strict=True) for old, size in s.images.items()},
        {new[old]: f"class{new[old]}" for s, new in zip(scenes, labels, strict=True) for old in s.classes},
        objects,
        detections,
        joint_coverage(scenes, images, labels),
    )
    thresholds = (part.problem.score_threshold for part in parts if part.problem.score_threshold is not None)
    return Bundle(
        Problem("evaluate", whole, score_threshold=next(thresholds, None)),
        [(part, list(label.values())) for part, label in zip(parts, labels, strict=True)],
    )


def dealt(parts: Sequence[Case], places: int, request: PackRequest) -> list[list[Case]]:
    """Parts of one topic go to different bundles, since their errors could cancel. The last may not fit."""
    hands: list[list[Case]] = [[] for _ in range(min(places, len(parts)))]
    most = MOST_PARTS if request.task == "evaluate" and request.variant.protocol.geometry != "maps" else 1
    for part in parts:
        open_hands = (hand for hand in hands if len(hand) < most)
        for hand in sorted(open_hands, key=lambda h: (sum(topic(c) == topic(part) for c in h), len(h))):
            if not hand or (
                (new := joined([*hand, part], request.untied)) and not request.input_flaw(new.problem)
            ):
                hand.append(part)
                break
    return hands


def bundles(parts: Sequence[Case], places: int, request: PackRequest) -> Iterator[Bundle]:
    for hand in dealt(parts, places, request):
        while len(hand) > 1:
            if (bundle := joined(hand, request.untied)) and (held := request.admitted(bundle.problem)):
                yield bundle._replace(problem=held)
                break
            hand.pop()
        else:
            yield Bundle(hand[0].problem, [(hand[0], [])])
