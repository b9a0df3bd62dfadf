"""Environments with given packages, built by uv. Their packages never change once a run can use them."""

import hashlib
import json
import logging
import os
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from detoracle.errors import InputError
from detoracle.harness.dating import Plan, list_plans
from detoracle.harness.installer import (
    Installer,
    UvError,
    cache_folder,
    identify_index,
    open_installer,
    run_uv,
)

CAVEAT = "caveat.txt"  # In each environment. It is empty if the dependencies are those that were wanted.


@contextmanager
def open_environment(requirements: Sequence[str], python: str | None, library: str = "") -> Iterator[str]:
    """The interpreter of an environment that has these packages, and numpy."""
    if folder := locate_environment(requirements, python, library):
        interpreter = find_environment(requirements, python, library)
        if caveat := read_caveat(folder):
            logging.getLogger("detoracle").warning(caveat)
        yield interpreter
    else:
        with build_environment(requirements, python, []) as folder:
            yield find_interpreter(folder)


def locate_environment(requirements: Sequence[str], python: str | None, library: str = "") -> Path | None:
    """The folder of the lasting environment, built or not.

    A folder, a file or a URL can hold other code the next time, so with one of those there is none.
    """
    if not all(map(parse_release, requirements)):
        return None
    base = os.path.realpath(found) if (found := shutil.which(python or sys.executable)) else python
    key = (base, bool(python), sorted(requirements), list_pins(requirements, library), identify_index())
    return cache_folder() / hashlib.sha256(repr(key).encode()).hexdigest()[:16]


def find_environment(requirements: Sequence[str], python: str | None, library: str = "") -> str:
    """The interpreter of a lasting environment that has these releases, and numpy."""
    folder = locate_environment(requirements, python, library)
    assert folder
    if folder.exists() and not os.path.exists(find_interpreter(folder)):  # Its Python was uninstalled.
        shutil.rmtree(folder, ignore_errors=True)
    if not folder.exists():
        pins = list_pins(requirements, library)
        with build_environment(requirements, python, pins) as built, suppress(OSError):
            built.rename(folder)  # It fails if another run was first, and then that one's is used.
    check_versions(requirements, folder)
    return find_interpreter(folder)


def read_caveat(folder: Path) -> str:
    return (folder / CAVEAT).read_text("utf-8") if (folder / CAVEAT).exists() else ""


def list_pins(requirements: Sequence[str], library: str) -> list[str]:
    """The releases that date an environment: the library's if one is named, else all if all are pinned."""
    parsed = [*filter(None, map(parse_release, requirements))]
    pins = [
        f"{canonicalize_name(each.name)}=={clause.version}"
        for each in parsed
        for clause in each.specifier
        if clause.operator == "==" and "*" not in clause.version
    ]
    if library:
        return [pin for pin in pins if pin.startswith(f"{library}==")]
    return sorted(pins) if len(pins) == len(requirements) else []


@contextmanager
def build_environment(requirements: Sequence[str], python: str | None, pins: Sequence[str]) -> Iterator[Path]:
    """The folder of a new environment, which is deleted afterwards unless it was moved."""
    with open_installer() as installer:
        folder = installer.project / "environment"
        try:
            plans = list_plans(installer, requirements, python, pins) if pins else []
            plan = create_environment(installer, folder, plans, Plan(python or sys.executable))
            into = f"--python={find_interpreter(folder)}"
            installer.run("pip", "install", into, *plan.options, "--", "numpy", *requirements)
        except UvError as error:
            hint = (
                "\nIt may build on another Python, such as --python 3.10." if "to build" in str(error) else ""
            )
            raise InputError(f"{' '.join(requirements)} cannot be installed:\n{error}{hint}") from None
        check_versions(requirements, folder)
        (folder / CAVEAT).write_text(plan.caveat, "utf-8")
        yield folder


def create_environment(installer: Installer, folder: Path, plans: Iterable[Plan], last: Plan) -> Plan:
    """The first plan whose Python uv finds or can download. The folder is then an empty environment of it."""
    command = ("venv", "--no-project", "--relocatable", str(folder))
    for plan in plans:
        with suppress(UvError):
            installer.run(*command, f"--python={plan.python}")
            return plan
    installer.run(*command, f"--python={last.python}")
    return last


def find_interpreter(folder: Path) -> str:
    scripts = sysconfig.get_path("scripts", "venv", {"base": str(folder)})
    return os.path.join(scripts, "python" + sysconfig.get_config_var("EXE"))


def parse_release(text: str) -> Requirement | None:
    """The requirement, if it names a release in an index and not a folder, a file or a URL."""
    with suppress(InvalidRequirement):
        requirement = Requirement(text)
        if not (requirement.url or os.path.isfile(requirement.name)):
            return requirement
    return None


def check_versions(requirements: Sequence[str], folder: Path) -> None:
    """Refuse an environment in which a package is not at the version asked for."""
    python = f"--python={find_interpreter(folder)}"
    listing = json.loads(run_uv("--no-config", "pip", "list", "--format=json", python))
    installed = {canonicalize_name(package["name"]): package["version"] for package in listing}
    for asked in filter(None, map(parse_release, requirements)):
        version = installed.get(canonicalize_name(asked.name))
        if not asked.marker and not (version and asked.specifier.contains(version, prereleases=True)):
            raise InputError(
                f"{asked} was asked for, but {folder} has {version or 'no such package'}."
                " Look for an override in your own uv.toml, or delete that folder."
            )
