"""Cached environments with given packages, built by uv."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from detoracle.errors import InputError


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "detoracle"


def environment(requirements: Sequence[str], python: str | None) -> str:
    """The interpreter of an environment that has these packages, and numpy."""
    from uv import find_uv_bin

    def uv(*arguments: str) -> None:
        done = subprocess.run(
            [find_uv_bin(), "--quiet", *arguments], capture_output=True, stdin=subprocess.DEVNULL
        )
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip()
            older = "\nAn old release may need an older Python, such as --python 3.11." * (
                "to build" in reason
            )
            raise InputError(f"{' '.join(requirements)} cannot be installed:\n{reason[-1500:]}{older}")

    base = python or sys.executable
    key = hashlib.sha256(repr((python or sys.version, sorted(requirements))).encode()).hexdigest()[:16]
    folder = cache_folder() / "environments" / key
    interpreter = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not interpreter.exists():
        uv("venv", "--no-project", "--allow-existing", f"--python={base}", str(folder))
    # This is quick when all is there. It also mends an interrupted install, and rebuilds a local folder.
    uv("pip", "install", f"--python={interpreter}", "--", "numpy", *requirements)
    return str(interpreter)
