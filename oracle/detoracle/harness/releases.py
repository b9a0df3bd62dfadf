"""The releases that the package index has, and their dates. uv asks, so the user's own index answers."""

import sys
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from packaging.version import Version

from detoracle.errors import InputError
from detoracle.harness.installer import Installer, UvError, open_installer
from detoracle.progress import Progress

# Oldest first, from the one that the worker needs to a few after ours.
PYTHONS = [f"3.{minor}" for minor in range(8, sys.version_info.minor + 5)]


class Release(NamedTuple):
    version: Version
    uploaded: datetime | None  # Its first file. Not every index tells.


def find_release(installer: Installer, requirement: str, *options: str) -> Release:
    """The newest release that meets the requirement, on any system and Python. Raises UvError."""

    def resolve_from(python: str) -> Release:
        # It gives the newest release for this Python and for each later one, and fails if one has none.
        found = installer.resolve([requirement], python, "--no-deps", "--universal", *options)
        newest = max(found, key=lambda package: Version(package["version"]))
        files = [newest.get("sdist", {}), *newest.get("wheels", [])]
        times = [file["upload-time"] for file in files if "upload-time" in file]
        return Release(Version(newest["version"]), min(times, default=None))

    for python in PYTHONS[:-1]:
        with suppress(UvError):
            return resolve_from(python)
    return resolve_from(PYTHONS[-1])


def list_versions(package: str, old: Version, new: Version, progress: Progress) -> list[Version]:
    """The two versions and those between them, from old to new, without pre-releases and yanked ones."""
    lowest, highest = sorted([old, new])
    versions = [highest]
    with open_installer() as installer:
        try:
            for end in (old, new):
                find_release(installer, f"{package}=={end}")
        except UvError as error:
            raise InputError(f"{package}=={end} cannot be found:\n{error}") from None
        options = list[str]()
        with suppress(UvError):  # uv has just cached the index's page, unless it keeps no cache.
            find_release(installer, f"{package}=={new}", "--offline")
            options = ["--offline"]
        while versions[-1] > lowest:
            progress(f"Listing {package} {versions[-1]}", 0, 0)
            try:
                version = find_release(installer, f"{package}<{versions[-1].public}", *options).version
            except UvError:  # None is left, since the lowest is yanked, unless the index stopped answering.
                find_release(installer, f"{package}=={lowest}")
                version = lowest
            versions.append(max(version, lowest))
    return sorted(versions, reverse=new < old)
