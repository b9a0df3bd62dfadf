"""Signs that boxes were read in the wrong layout or unit. Valid data may show them too, so they are notes."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from detoracle.formats.data.side import Side, Thing, look_normalised
from detoracle.reference.boxes import Layout
from detoracle.reference.scene import Id, Image

SAMPLE = 1000
MANY_OVERHANG = 0.2


def sample(side: Side) -> Sequence[Thing]:
    return side.things[:: 1 + len(side.things) // SAMPLE]


def share_like_corners(things: Sequence[Thing]) -> float:
    """Corners that are read as xywh always give a width of at least x, and a height of at least y."""
    return fmean(t.box.width >= t.box.x and t.box.height >= t.box.y for t in things)


def share_like_centres(things: Sequence[Thing]) -> float:
    """Centres that are read as xywh keep nearly half a box away from the left and the top."""
    return fmean(t.box.x >= 0.4 * t.box.width and t.box.y >= 0.4 * t.box.height for t in things)


def likely_layout(own: Sequence[Thing], theirs: Sequence[Thing], overhang: bool) -> Layout:
    """Of boxes read as xywh. A sign counts if every box bears it, and many on the other side do not."""
    fewest = min(len(own), len(theirs))
    if share_like_corners(own) == 1 and (overhang or (fewest >= 10 and share_like_corners(theirs) < 0.5)):
        return "xyxy"
    if share_like_centres(own) == 1 and fewest >= 100 and share_like_centres(theirs) < 0.9:
        return "cxcywh"
    return "xywh"


def share_overhanging(things: Sequence[Thing], images: Mapping[Id, Image]) -> float:
    def overhangs(thing: Thing) -> bool:
        (x, y, w, h), (width, height, _) = thing.box, images[thing.image]
        return bool(width and height and (x + w > 1.1 * width or y + h > 1.1 * height))

    return fmean(map(overhangs, things))


def doubt(side: Side, other: Side, images: Mapping[Id, Image]) -> str | None:
    own, option, likely = sample(side), f"--{side.role}-boxes", side.boxes
    overhanging = share_overhanging(own, images)
    if likely.layout == "xywh":
        likely = likely._replace(layout=likely_layout(own, sample(other), overhanging > MANY_OVERHANG))
    if not side.boxes.normalised and look_normalised([*map(float, t.box)] for t in own):
        return (
            f"The boxes in {side.name} are no larger than a pixel or so. "
            f"If they are fractions of the image, give {option} normalised-{likely.layout}."
        )
    if likely != side.boxes:
        return (
            f"The boxes in {side.name} were read as {side.boxes}, but look like {likely}. "
            f"If they are, give {option} {likely}."
        )
    if overhanging > MANY_OVERHANG:
        return (
            f"About {overhanging:.0%} of the boxes in {side.name} reach well out of their images, "
            f"read as {side.boxes}. {option} sets the layout."
        )
    return None


def doubts(truth: Side, results: Side, images: Mapping[Id, Image]) -> Iterator[str]:
    for side, other in ((truth, results), (results, truth)):
        if side.things and (note := doubt(side, other, images)):
            yield note
