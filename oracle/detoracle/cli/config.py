"""Defaults from `[tool.detoracle]` in the nearest pyproject.toml."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from detoracle.errors import InputError

REPEATABLE = ("set", "without", "with", "rule", "show", "why")
PATHS = (
    "cases",
    "gt",
    "dt",
    "gt-names",
    "dt-names",
    "images",
    "sizes",
    "json",
    "junit",
    "html",
    "markdown",
    "save",
    "csv",
    "plots",
)
# One command's report is not to be overwritten by another's, and `generate` takes no source unasked.
ONLY_FOR = dict.fromkeys(("json", "junit", "html"), ("check",)) | dict.fromkeys(
    ("cases", "gt", "dt"), ("check", "diff")
)


def table() -> tuple[Path, dict[str, Any]]:
    path = next(
        (p for folder in (Path.cwd(), *Path.cwd().parents) if (p := folder / "pyproject.toml").is_file()),
        None,
    )
    if path is None or b"detoracle" not in (data := path.read_bytes()):
        return Path(), {}
    import tomllib

    try:
        return path, dict(tomllib.loads(data.decode("utf-8-sig")).get("tool", {}).get("detoracle", {}))
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: {error}.") from None


def value_for(key: str, value: Any, folder: Path) -> Any:
    """Paths are relative to the file. `set` may be a table, and a repeatable option one value."""
    if isinstance(value, dict):
        value = [f"{k}={','.join(map(str, v)) if isinstance(v, list) else v}" for k, v in value.items()]
    if key in REPEATABLE:
        return [str(item) for item in (value if isinstance(value, list) else [value])]
    is_path = (
        key in PATHS
        or (key == "python" and "/" in str(value))
        or re.fullmatch(r"[^:]*\.py:[\w.]+", str(value))
    )
    if is_path and value != "-" and folder != Path.cwd():
        return str(folder / str(value))
    return value if isinstance(value, bool) else str(value)


def defaults(commands: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """For each command, by parameter name. Keys are the options' long names, and `target`."""
    path, given = table()
    found: dict[str, dict[str, Any]] = {name: {} for name in commands}
    for written, value in given.items():
        key = written.replace("_", "-")
        spelled = key if key == "target" else f"--{key}"
        takers = [
            (name, p) for name, command in commands.items() for p in command.params if spelled in p.opts
        ]
        if not takers:
            raise InputError(f"{path}: [tool.detoracle] has {written!r}, which is not an option.")
        for name, parameter in takers:
            if name in ONLY_FOR.get(key, [name]):
                found[name][parameter.name] = value_for(key, value, path.parent)
    return found
