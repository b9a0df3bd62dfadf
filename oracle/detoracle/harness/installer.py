"""Running uv on the user's package index, with none of the settings that would choose other releases."""

import os
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import platformdirs
import tomli_w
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
INDEX_VARIABLES = ("INDEX", "INDEX_URL", "FIND_LINKS", "CONFIG_FILE", "TORCH_BACKEND")  # Their ends.


class UvError(InputError):
    """What uv said when it failed."""


@dataclass(frozen=True)
class Installer:
    project: Path  # Every uv command takes its settings from the root of the workspace that --project is in.

    def run(self, *arguments: str, requirements: Sequence[str] = ()) -> bytes:
        return run_uv(f"--project={self.project}", *arguments, requirements=requirements)

    def resolve(self, requirements: Sequence[str], python: str, *options: str) -> list[dict[str, Any]]:
        """The packages that uv would install, as pylock.toml lists them."""
        if python.replace(".", "").isdigit():  # It need not be installed.
            python, options = sys.executable, (*options, f"--python-version={python}")
        command = ("pip", "compile", "-", "--format=pylock.toml", f"--python={python}", *options)
        return list(tomllib.loads(self.run(*command, requirements=requirements).decode())["packages"])


@contextmanager
def open_installer() -> Iterator[Installer]:
    """An installer whose project is a new folder in the cache, which is deleted afterwards."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache_folder()) as project:
        settings = {"tool": {"uv": {**read_project_index(), "workspace": {}}}}
        Path(project, "pyproject.toml").write_text(tomli_w.dumps(settings), "utf-8")
        yield Installer(Path(project))


def cache_folder() -> Path:
    return platformdirs.user_cache_path("detoracle", appauthor=False) / "environments"


def run_uv(*arguments: str, requirements: Sequence[str] = ()) -> bytes:
    """What uv prints, with the requirements as its standard input. Raises UvError."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(IGNORED_VARIABLES)}
    command, listing = [find_uv_bin(), "--quiet", *arguments], "\n".join(requirements).encode()
    done = subprocess.run(command, capture_output=True, input=listing, env=env)
    if done.returncode:
        raise UvError(done.stderr.decode(errors="replace").strip()[-1500:])
    return done.stdout


def identify_index() -> str:
    """A text that changes with the places that packages come from."""
    names = [name for name in sorted(os.environ) if name.startswith("UV_") and name.endswith(INDEX_VARIABLES)]
    return repr((read_project_index(), {name: os.environ[name] for name in names}))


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
