"""Environments with given packages, built by uv. None is changed once a run can use it."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import platformdirs
import tomli_w
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin

from detoracle.errors import InputError
from detoracle.formats.files import read_toml

# Of a project's settings for uv, only these are used: where packages come from, and how to get there.
LOCATIONS = ("url", "index-url", "extra-index-url", "find-links")
ACCESS = (
    "no-index",
    "index-strategy",
    "keyring-provider",
    "allow-insecure-host",
    "native-tls",
    "system-certs",
)
# The starts of the variables with which uv would choose other releases.
IGNORED_VARIABLES = ("UV_OVERRIDE", "UV_CONSTRAINT", "UV_BUILD_CONSTRAINT", "UV_EXCLUDE", "UV_RESOLUTION")


@contextmanager
def open_environment(requirements: Sequence[str], python: str | None) -> Iterator[str]:
    """The interpreter of an environment that has these packages, and numpy.

    A folder, a file or a URL can hold other code the next time, so such an environment lasts one run.
    """
    if all(map(parse_release, requirements)):
        yield find_environment(requirements, python)
    else:
        with build_environment(requirements, python) as folder:
            yield find_interpreter(folder)


def find_environment(requirements: Sequence[str], python: str | None) -> str:
    """The interpreter of a lasting environment that has these releases, and numpy."""
    base = os.path.realpath(found) if (found := shutil.which(python or sys.executable)) else python
    indexes = sorted(item for item in os.environ.items() if item[0].startswith("UV_") and is_index(item[0]))
    key = repr((base, sorted(requirements), read_project_index(), indexes))
    folder = cache_folder() / hashlib.sha256(key.encode()).hexdigest()[:16]
    if folder.exists() and not os.path.exists(find_interpreter(folder)):  # Its Python was uninstalled.
        shutil.rmtree(folder, ignore_errors=True)
    if not folder.exists():
        with build_environment(requirements, python) as built, suppress(OSError):
            built.rename(folder)  # It fails if another run was first, and then that one's is used.
    check_versions(requirements, folder)
    return find_interpreter(folder)


def is_index(variable: str) -> bool:
    return variable.endswith(("INDEX", "INDEX_URL", "FIND_LINKS", "CONFIG_FILE", "TORCH_BACKEND"))


@contextmanager
def build_environment(requirements: Sequence[str], python: str | None) -> Iterator[Path]:
    """The folder of a new environment, which is deleted afterwards unless it was moved."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache_folder()) as project:
        # Every uv command takes its settings from the root of the workspace that --project is in.
        settings = {"tool": {"uv": {**read_project_index(), "workspace": {}}}}
        Path(project, "pyproject.toml").write_text(tomli_w.dumps(settings), "utf-8")
        folder, options = Path(project, "environment"), ("--quiet", f"--project={project}")
        base = f"--python={python or sys.executable}"
        run_uv(requirements, *options, "venv", "--no-project", "--relocatable", base, str(folder))
        into = f"--python={find_interpreter(folder)}"
        run_uv(requirements, *options, "pip", "install", into, "--", "numpy", *requirements)
        check_versions(requirements, folder)
        yield folder


def cache_folder() -> Path:
    return platformdirs.user_cache_path("detoracle", appauthor=False) / "environments"


def find_interpreter(folder: Path) -> str:
    scripts = sysconfig.get_path("scripts", "venv", {"base": str(folder)})
    return os.path.join(scripts, "python" + sysconfig.get_config_var("EXE"))


def run_uv(requirements: Sequence[str], *arguments: str) -> bytes:
    """What uv prints. Its failure is an error that names the requirements."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(IGNORED_VARIABLES)}
    done = subprocess.run([find_uv_bin(), *arguments], capture_output=True, stdin=subprocess.DEVNULL, env=env)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip()[-1500:]
        hint = (
            "\nAn old release may need an older Python, such as --python 3.11."
            if "to build" in reason
            else ""
        )
        raise InputError(f"{' '.join(requirements)} cannot be installed:\n{reason}{hint}")
    return done.stdout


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
    listing = json.loads(run_uv(requirements, "--no-config", "pip", "list", "--format=json", python))
    installed = {canonicalize_name(package["name"]): package["version"] for package in listing}
    for asked in filter(None, map(parse_release, requirements)):
        version = installed.get(canonicalize_name(asked.name))
        if not asked.marker and not (version and asked.specifier.contains(version, prereleases=True)):
            raise InputError(
                f"{asked} was asked for, but {folder} has {version or 'no such package'}."
                " Look for an override in your own uv.toml, or delete that folder."
            )


def read_project_index() -> dict[str, Any]:
    """The index settings of the nearest project, at or above the current folder, that has any."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "uv.toml").is_file():
            settings = read_toml(folder / "uv.toml")
        elif (folder / "pyproject.toml").is_file():
            settings = read_toml(folder / "pyproject.toml", "tool", "uv")
        else:
            continue
        if index := select_index_settings(settings, folder):
            return index
    return {}


def select_index_settings(settings: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Those of uv's settings that are about the index, with their paths made absolute."""

    def anchor(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: anchor(name, item) for name, item in value.items()}
        if isinstance(value, list):
            return [anchor(key, item) for item in value]
        return str(folder / value) if key in LOCATIONS and os.path.exists(folder / str(value)) else value

    kept = {
        key: anchor(key, value) for key, value in settings.items() if key in ("index", *LOCATIONS, *ACCESS)
    }
    pip = select_index_settings(settings["pip"], folder) if isinstance(settings.get("pip"), dict) else {}
    return kept | {"pip": pip} if pip else kept
