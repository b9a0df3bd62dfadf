"""Other ways to draw the size ranges, and to treat what falls outside one."""

from collections.abc import Callable
from dataclasses import replace
from math import inf, nextafter
from operator import attrgetter
from typing import Any

from detoracle.reference.boxes import Number
from detoracle.reference.evaluate import Result
from detoracle.reference.flags import is_flagged
from detoracle.reference.protocols import Figure, Protocol
from detoracle.reference.ranking import capped
from detoracle.reference.scene import grouped
from detoracle.reference.sizes import SizeRange, areas
from detoracle.rules.habits.inputs import BOTH, changing, keeping, with_protocol, with_scene
from detoracle.rules.options import Around, Job, Rewrite, Run, Tune

ForSize = Callable[[Job, str], Job]  # A rewrite of the input for one size range.
EVERY_SIZE = SizeRange(0, inf)


def moved(low: Callable[[float], float], high: Callable[[float], float]) -> Tune:
    def tune(protocol: Protocol) -> Protocol:
        ranges = {name: SizeRange(low(r.low), high(r.high)) for name, r in protocol.area_ranges.items()}
        return replace(protocol, area_ranges=ranges)

    return tune


def with_limits(new: dict[float, float]) -> Tune:
    return moved(lambda limit: new.get(limit, limit), lambda limit: new.get(limit, limit))


def excluding(low: bool, high: bool) -> Tune:
    """A range that excludes a limit is a closed one that stops one double short of it. The outermost stay."""
    return moved(
        lambda limit: nextafter(limit, inf) if low and limit else limit,
        lambda limit: nextafter(limit, 0) if high and limit < 10**10 - 1 else limit,
    )


def in_parts(part_of: Callable[[Figure], Any], rewrite: Callable[[Job, Any], Job]) -> Around:
    """Each part of the figures comes from an input rewritten for that part."""

    def around(run: Run, job: Job) -> Result:
        parts = grouped(job.names, lambda name: part_of(job.protocol.figures.get(name, Figure("AP"))))
        result = Result(dict.fromkeys(job.names), {})
        for key, names in parts.items():
            part = run(rewrite(job, key)._replace(names=names))
            result.figures.update(part.figures)
            for label, figures in part.per_class.items():
                result.per_class.setdefault(label, {}).update(figures)
        return result

    return around


def for_each_size(rewrite: ForSize, but: str = "") -> Around:
    return in_parts(attrgetter("size"), lambda job, size: job if size == but else rewrite(job, size))


def after_cap(rewrite: ForSize) -> ForSize:
    def capped_first(job: Job, size: str) -> Job:
        scored = capped(job.scene.detections, job.protocol)
        return rewrite(keeping(scored.__contains__, "detections")(job), size)

    return capped_first


def dropping(side: str, spare_flagged: bool = False) -> ForSize:
    def rewrite(job: Job, size: str) -> Job:
        things = getattr(job.scene, side)
        area = dict(zip(things, areas(things, job.protocol), strict=True))
        holds = job.protocol.area_ranges[size].holds
        return keeping(lambda t: holds(area[t]) or (spare_flagged and is_flagged(t, job.protocol)), side)(job)

    return rewrite


def detections_inside(job: Job, size: str, within: SizeRange = EVERY_SIZE) -> Job:
    """Each detection, if it is within that other range, is given a size inside this one."""
    inside, found = job.protocol.area_ranges[size].low, job.scene.detections
    sized = zip(found, areas(found, job.protocol), strict=True)
    return with_scene(job, detections=[replace(d, area=inside) if within.holds(a) else d for d, a in sized])


def measured_by(side: Callable[[Number, Number], Number]) -> Rewrite:
    return changing(
        lambda thing: replace(thing, area=float(side(thing.box.width, thing.box.height)) ** 2), *BOTH
    )


def capped_inside(job: Job, size: str) -> Job:
    inside = dropping("detections")(job, size).scene.detections
    cut_off = set(inside) - capped(inside, job.protocol).keys()
    kept = keeping(lambda detection: detection not in cut_off, "detections")(job)
    return with_protocol(kept, max_dets=None)
