"""Which Python, and which day's packages, let an old release run as it did."""

import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from packaging.requirements import Requirement

from detoracle.harness.installer import Installer, UvError
from detoracle.harness.releases import PYTHONS, find_release

# A Python suits a date if these had wheels for it then. From source they take long to build, or fail to.
COMPILED = (
    *("numpy", "scipy", "pandas", "matplotlib", "pillow", "opencv-python", "opencv-python-headless"),
    *("scikit-image", "scikit-learn", "shapely", "pyyaml", "pycocotools"),
)
GRACE = timedelta(days=1)  # Packages that belong together are uploaded one after the other.
DELAY = timedelta(days=90)  # If a date suits no Python, the one so much later is tried.


class Plan(NamedTuple):
    python: str
    options: Sequence[str] = ()  # For `uv pip install`.
    caveat: str = ""  # Why the dependencies are not those of the release's date.


def list_dates(installer: Installer, pins: Sequence[str]) -> Iterator[tuple[datetime | None, str]]:
    """The dates to resolve at, best first and each with its caveat. None is today."""
    uploads = [find_release(installer, pin).uploaded for pin in pins]
    if None in uploads:
        yield None, "The index has no upload times, so old releases run with the newest dependencies."
        return
    released = max(filter(None, uploads))
    date, caveat = released + GRACE, ""
    while date < datetime.now(UTC):
        yield date, caveat
        date += DELAY
        caveat = (
            f"{' '.join(pins)} runs with later dependencies than those of its date, {released:%Y-%m-%d}:"
            " those suit no Python at hand, or not the other packages."
        )
    yield None, caveat


def list_options(requirements: Sequence[str], date: datetime | None) -> list[str]:
    """uv's options for resolving as of the date. What is asked for by name may be of any date."""
    if date is None:
        return []
    pinned = {Requirement(text).name.lower() for text in requirements if "==" in text}
    return [
        f"--exclude-newer={date.isoformat()}",
        *(f"--exclude-newer-package={Requirement(text).name}=false" for text in requirements),
        *(f"--only-binary={name}" for name in COMPILED if name not in pinned),
    ]


def list_plans(
    installer: Installer, requirements: Sequence[str], python: str | None, pins: Sequence[str]
) -> Iterator[Plan]:
    """The plans that resolve, best first: by date; then our own Python, older ones, and newer ones.

    Each Python is offered once, with the earliest date that suits it.
    """
    ours = PYTHONS.index(f"3.{sys.version_info.minor}")
    others = [*reversed(PYTHONS[:ours]), *PYTHONS[ours + 1 :]]
    choices = [python] if python else [sys.executable, *others]

    def resolves(choice: str, date: datetime | None) -> bool:
        try:
            if date:  # numpy alone rules out most at once, where the whole would try every old release.
                installer.resolve(["numpy"], choice, *list_options([], date))
            installer.resolve(["numpy", *requirements], choice, *list_options(requirements, date))
        except UvError:
            return False
        return True

    for number, (date, caveat) in enumerate(list_dates(installer, pins)):
        if number == 1 and not any(resolves(choice, None) for choice in choices):
            return  # No date will help.
        for choice in list(choices):
            if resolves(choice, date):
                choices.remove(choice)
                yield Plan(choice, list_options(requirements, date), caveat)
