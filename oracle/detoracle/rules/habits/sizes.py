"""Other ways to draw the size ranges, and to treat what falls outside one."""

from collections.abc import Callable
from dataclasses import replace
from math import inf, nextafter

from detoracle.reference.evaluate import Result
from detoracle.reference.matching import SizeRange, areas, is_flagged
from detoracle.reference.protocols import Protocol
from detoracle.rules.habits.inputs import changing, keeping
from detoracle.rules.options import Job, Run


def moved(low: Callable[[float], float], high: Callable[[float], float]) -> Callable[[Protocol], Protocol]:
    def tune(protocol: Protocol) -> Protocol:
        ranges = {name: SizeRange(low(r.low), high(r.high)) for name, r in protocol.area_ranges.items()}
        return replace(protocol, area_ranges=ranges)

    return tune


def with_limits(new: dict[float, float]) -> Callable[[Protocol], Protocol]:
    return moved(lambda limit: new.get(limit, limit), lambda limit: new.get(limit, limit))


def excluding(low: bool, high: bool) -> Callable[[Protocol], Protocol]:
    """A range that excludes a limit is a closed one that stops one double short of it."""
    return moved(
        lambda limit: nextafter(limit, inf) if low and limit else limit,
        lambda limit: nextafter(limit, 0) if high else limit,
    )


def for_each_size(rewrite: Callable[[Job, str], Job]) -> Callable[[Run, Job], Result]:
    """Each size range's figures come from an input rewritten for that range."""

    def around(run: Run, job: Job) -> Result:
        size_of = {name: getattr(job.protocol.figures.get(name), "size", "all") for name in job.names}
        result = Result(dict.fromkeys(job.names), {})
        for size in dict.fromkeys(size_of.values()):
            part = run(
                rewrite(job, size)._replace(names=[name for name in job.names if size_of[name] == size])
            )
            result.figures.update(part.figures)
            for label, figures in part.per_class.items():
                result.per_class.setdefault(label, {}).update(figures)
        return result

    return around


def dropping(side: str, spare_flagged: bool = False) -> Callable[[Job, str], Job]:
    def rewrite(job: Job, size: str) -> Job:
        things = getattr(job.scene, side)
        area = dict(zip(things, areas(things, job.protocol), strict=True))
        holds = job.protocol.area_ranges[size].holds
        return keeping(lambda t: holds(area[t]) or (spare_flagged and is_flagged(t, job.protocol)), side)(job)

    return rewrite


def detections_inside(job: Job, size: str) -> Job:
    return changing(lambda d: replace(d, area=job.protocol.area_ranges[size].low), "detections")(job)
