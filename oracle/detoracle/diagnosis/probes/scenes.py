"""The scenes that probes are made of: squares in one row, each found exactly or missed by far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, log2

from detoracle.departures.variant import Variant
from detoracle.reference.scene import Box, Detection, Id, Image, Object, Scene

MARGIN = 40  # From the image's edges, where some evaluators clip.
IMAGE_RANKS = 20  # No cap in use is lower, so a longer ranking goes on in another image.
LOWEST_SCORE = 0.6  # Above every score floor in use.
BOX_SIDE = 160  # A pixel hardly counts in such a box, and its area still fits 16 bits.
SHAPE_SIDE = 40  # Where no pixel can be added, as to a mask, a smaller one does.


def assign_scores(detections: Sequence[Detection]) -> list[Detection]:
    """The detections with falling scores, 0.05 apart where they fit, and none a round number."""
    step = min(0.05, (0.975 - LOWEST_SCORE) / max(1, len(detections) - 1))
    return [replace(d, score=round(0.975 - step * rank, 5)) for rank, d in enumerate(detections)]


def build_scene(
    objects: Sequence[Object], detections: Sequence[Detection], images: int = 1, classes: int = 1
) -> Scene:
    """A scene whose images hold all its boxes. Their sides are powers of two, which normalise exactly."""
    things: list[Object | Detection] = [*objects, *detections]
    far = [max((t.box[k] + t.box[k + 2] for t in things), default=0) + MARGIN for k in (0, 1)]
    size = Image(*(2 ** ceil(log2(side)) for side in far))
    images = max([images, *(int(thing.image) for thing in things)])
    classes = max([classes, *(int(thing.label) for thing in things)])
    names: dict[Id, str] = {label: f"class{label}" for label in range(1, classes + 1)}
    return Scene(dict.fromkeys(range(1, images + 1), size), names, objects, detections)


@dataclass(frozen=True)
class Layout:
    """Places squares of one size in numbered slots."""

    side: int

    @classmethod
    def for_variant(cls, variant: Variant) -> "Layout":
        return cls(SHAPE_SIDE if "pixel_offset" in variant.list_unsuited() else BOX_SIDE)

    def place(self, slot: int, shift: int = 0) -> Box:
        """A square, this far to the right of its slot. It can shift by its side, and touch no other."""
        return Box(
            float(MARGIN + slot * self.side * 9 // 4 + shift),
            float(MARGIN),
            float(self.side),
            float(self.side),
        )

    def lay_out(self, cells: Sequence[tuple[int, int, str]]) -> Scene:
        """The scene of (image, class, mark), in rank order: T a hit, F a false positive, N a miss."""
        objects, detections, used = [], [], dict[int, int]()
        for image, label, mark in cells:
            box = self.place(slot := used.get(image, 0))
            used[image] = slot + 1
            if mark in "TN":
                objects.append(Object(image, label, box))
            if mark in "TF":
                detections.append(Detection(image, label, box, 0))
        return build_scene(objects, assign_scores(detections))

    def rank(self, marks: str, objects: int) -> Scene:
        """The plain scene of a ranking such as TFT."""
        images = max(1, ceil(len(marks) / IMAGE_RANKS))
        missed = [(1 + k % images, 1, "N") for k in range(objects - marks.count("T"))]
        return self.lay_out([*((1 + k // IMAGE_RANKS, 1, mark) for k, mark in enumerate(marks)), *missed])

    def surround(
        self, objects: Sequence[Object], detections: Sequence[Detection], first_slot: int = 0
    ) -> Scene:
        """These boxes, between two hits and before a false positive, so that any curve shows them."""
        before, after, miss = (Detection(1, 1, self.place(first_slot + k), 0) for k in range(3))
        found = [Object(1, 1, before.box), Object(1, 1, after.box)]
        return build_scene([*found, *objects], assign_scores([before, *detections, after, miss]))
