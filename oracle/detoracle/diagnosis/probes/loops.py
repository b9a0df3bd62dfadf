"""Questions about the loop around the metric. They come first, since its faults spoil any other probe."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from detoracle.diagnosis.probes.mean import read_scene
from detoracle.diagnosis.probes.question import Bench, Change, Question, combine
from detoracle.diagnosis.probes.scenes import build_scene
from detoracle.reference.scene import Scene

LARGEST_BATCH = 256  # Above the batches in use. Images without boxes cost little.


def probe_lost_figures(bench: Bench) -> Iterator[Change]:
    """The figures that one hit defines, and that the evaluator has never given."""
    evidence, seen = bench.evidence, bench.ask(read_scene(bench, "11T"), "one hit")
    defined = evidence.predict(bench.variant, seen, evidence.names) if seen else {}
    lost = [
        name
        for name in evidence.names
        if name in bench.variant.protocol.figures
        and defined.get(name) is not None
        and all(each.actual.get(name) is None for each in (*bench.observations, *evidence.observations))
    ]
    if bench.name not in lost:  # Then the other questions explain this answer.
        bench.observations.clear()
    return combine(always_undefined=[",".join(lost)])


def probe_joined_images(bench: Bench) -> Iterator[Change]:
    """The first image's object is detected in ever later images, until that is no hit."""
    plain = read_scene(bench, "11T")

    def build_apart(image: int) -> Scene:
        return build_scene(plain.objects, [replace(plain.detections[0], image=image)])

    def is_hit(image: int) -> bool:
        seen = bench.evidence.ask(bench.pose(build_apart(image)))
        figure = seen and seen.actual.get(bench.evidence.ap_name or "")
        return isinstance(figure, float) and figure > 0.5  # Any curve gives a lone hit about 1.

    if not is_hit(2):
        return iter(())
    size = 1 + bisect_left(range(2, LARGEST_BATCH + 2), True, key=lambda image: not is_hit(image))
    for image in (2, size, size + 1):
        bench.ask(build_apart(image), f"an object in image 1, detected in image {image}")
    return combine(joined_images=[str(size), "all"])


LOST_FIGURES = Question("mean", "why a figure is never defined", probe_lost_figures, "always_undefined")
JOINED_IMAGES = Question("matching", "how it keeps images apart", probe_joined_images, "joined_images")
